"""A shot that must hit before it can harm: what it needs against each target, and its chances."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.core.dice import Dice, Roll, chances_of, merged
from rules.core.modifiers import Cause, Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.damage.fire_attack import Victim
from rules.damage.guns import GUNSHIELD, gun_at_risk
from rules.damage.ift import IftAttack, as_tem, behind_armor, effect_chances
from rules.damage.ift_targets import IftTarget, SharedDice
from rules.damage.tables import effect_on
from rules.engine.drm import DrmTable, gather
from rules.fire.effects.charts import Round, TargetType
from rules.fire.effects.harm import gunshield, has_exposed, ift_target
from rules.fire.effects.hit import Hit, ToHitNumber, hit_chances
from rules.fire.effects.kill import Impact, kill_chances
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.drm import TARGETS_DRM, ToHitContext
from rules.fire.ordnance.hit_drm import HIT_DRM, HitContext, armor_factors, tem_against_a_shell
from rules.fire.ordnance.indirect import indirect_tem, open_to_air_bursts
from rules.fire.ordnance.near_miss import crowded_with
from rules.fire.ordnance.other_floors import lines_to_other_floors
from rules.sight.cover import tem as hex_cover
from rules.sight.walls import behind_a_wall, holds_the_wall
from rules.units.counters import Gun, Placeholder, Target, Vehicle, VehicleOrWreck, is_armored
from rules.units.markers import Marker
from rules.units.serial import Serial

IMMOBILIZING_RANGE = 6


class ShotTarget(NamedTuple):
    """One target of a shot. With no victim, the target is the hex itself."""

    victim: Victim | None
    modifiers: list[Modifier]
    need: ToHitNumber


@dataclass(frozen=True)
class AimedShot:
    context: ToHitContext
    firers_table: DrmTable[ToHitContext]
    round: Round
    base: ToHitNumber  # The base lacks the DRM, and all that depends on the target.
    to_hit: Sequence[Modifier]  # The Basic TH# comes first, and then its modifications.
    mortar: bool = False
    only_one: bool = False  # The shot harms none but its named target.
    panzerfaust: bool = False  # A PF harms one of those that it hits, and may be a dud (C13.31, C13.36).

    @property
    def target_type(self) -> TargetType:
        return self.base.target_type

    @property
    def area(self) -> bool:
        return self.target_type == "area"

    @property
    def line(self) -> LineOfFire:
        return self.context.line

    @property
    def immobilize(self) -> bool:
        return self.context.immobilize

    @property
    def smoke(self) -> bool:
        return self.context.smoke

    @property
    def own_table(self) -> bool:
        return self.context.own_table

    @property
    def pierces(self) -> bool:
        """Whether solid shot has a Basic TK# of more than twice the TEM of the target's pillbox (B30.35)."""
        solid = self.line.location.pillbox and self.round.projectile == "ap"
        return solid and (self.round.basic_tk or 0) > 2 * self.line.tem(None).value

    @cached_property
    def firers_cases(self) -> list[Modifier]:
        return gather(self.firers_table, self.context)

    @cached_property
    def shot_targets(self) -> list[ShotTarget]:
        """The shot's targets, each with its own DRM (C3.4, C3.41).

        The answer is about the first, which is never hidden unless named.
        """
        line = self.line
        if self.smoke:
            return [self._mark(None)]
        if self.target_type == "vehicle" and not line.named:
            unknown = [each for each in line.victims() if isinstance(each, Vehicle) and each.hidden]
            return [self._mark(None), *map(self._mark, unknown[:1])]
        if self.target_type == "vehicle" or (self.only_one and line.named):
            return [self._mark(line.named)]
        victims = [each for each in line.victims(friends_too=self.area) if self.area or self._has_soft_parts(each)]
        seen = [each for each in victims if each is line.named or not (each.hidden or self._only_its_crew(each))]
        marks = [
            *([*map(self._mark, seen)] or [self._mark(None)]),
            *(self._mark(each) for each in victims if each not in seen and not isinstance(each, Placeholder)),
        ]
        return [*marks, *self._on_other_floors(marks)] if self.area else marks

    def _on_other_floors(self, marks: list[ShotTarget]) -> list[ShotTarget]:
        """The targets on other floors. One out of a mortar's sight is hit only with the hardest in sight (C3.33)."""
        lines = lines_to_other_floors(self.line)
        others = [
            (each, self.along(each)._mark(victim))
            for each in lines
            for victim in each.victims(friends_too=True)
            if not isinstance(victim, Placeholder)
        ]
        in_sight = [*marks, *(mark for each, mark in others if each.sight.clear)]
        known = [mark for mark in in_sight if mark.victim and not mark.victim.hidden] or marks[:1]
        hardest = max(known, key=lambda mark: mark.need.drm)
        return [mark if each.sight.clear else hardest._replace(victim=mark.victim) for each, mark in others]

    def along(self, line: LineOfFire) -> "AimedShot":
        """The same shot, at another target in the hex."""
        return replace(self, context=replace(self.context, line=line))

    @property
    def near_misses(self) -> dict[Serial, "AimedShot"]:
        """The shot as it would fall on each other vehicle of an overstacked target's (A5.132)."""
        line = self.line
        others = crowded_with(line) if self.target_type == "vehicle" and not self.immobilize else ()
        return {each.serial: self.along(line.towards(each)) for each in others}

    def _only_its_crew(self, victim: Victim) -> bool:
        return not self.area and is_armored(victim)

    def _has_soft_parts(self, victim: Victim) -> bool:
        return not (isinstance(victim, Vehicle) and victim.armored) or has_exposed(self.line, victim)

    def _mark(self, victim: Victim | None) -> ShotTarget:
        line = self.line
        on_foot = None if self.smoke or self.target_type == "vehicle" else line.question_mark
        modifiers = [
            *self.firers_cases,
            *gather(TARGETS_DRM, replace(self.context, victim=victim or on_foot, pierces=self.pierces)),
        ]
        hull = self.target_type == "vehicle" or bool(victim and not self.mortar and self._is_located(victim))
        need = self.base._replace(
            drm=total(modifiers),
            has_a_hull=hull,
            hull_down=bool(hull and victim and line.hull_down(victim)),
            same_hex=line.range == 0,
            own_table=self.own_table,
        )
        return ShotTarget(victim, modifiers, need)

    def _is_located(self, victim: Victim) -> bool:
        """Whether it matters where a hit that is read on the IFT lands."""
        return (self.area and is_armored(victim)) or (not is_armored(victim) and self.line.hull_down(victim))

    def hits(self, roll: Roll, dice: SharedDice) -> list[Hit]:
        """The hit on each target. A shot with a Critical Hit in it is no Multiple Hit."""
        hits = [mark.need.hit(roll, dice) for mark in self.shot_targets]
        multiple = any(hit.multiple for hit in hits) and not any(hit.critical for hit in hits)
        return [hit._replace(multiple=multiple and hit.lands) for hit in hits]

    # What a hit does

    def impact(self, hit: Hit) -> Impact:
        target = self.line.named or self.shot_targets[-1].victim
        assert isinstance(target, Target)
        if hit not in self._impacts:
            self._impacts[hit] = Impact(self.line, target, self.round, hit)
        return self._impacts[hit]

    @cached_property
    def _impacts(self) -> dict[Hit, Impact]:
        """The refusals, the odds and the words all ask for the same hits."""
        return {}

    @cached_property
    def _ift_attacks(self) -> dict[tuple[Serial | None, Hit], IftAttack]:
        return {}

    @property
    def firepower(self) -> float:
        """The FP of a hit on the IFT (C.4, C3.5, C3.51, C3.53).

        Only Area fire and a marsh (B16.31) lessen a hit, and never the range.
        """
        smothered = self.round.projectile == "he" and self.line.game.terrain_at(self.line.hex).name == "marsh"
        return self.round.fp / (2 if self.area else 1) / (2 if smothered else 1)

    def tem(self, victim: Victim | None) -> tuple[Modifier, ...]:
        return tem_against_a_shell(self.line, victim, mortar=self.mortar)

    def _lies_open(self, victim: Victim | None) -> bool:
        return self.mortar and open_to_air_bursts(self.line, victim)

    def ift_attack(self, victim: Victim | None, hit: Hit) -> IftAttack:
        """The IFT attack that a hit makes on the victim."""
        if (key := (victim.serial if victim else None, hit)) not in self._ift_attacks:
            self._ift_attacks[key] = self._work_out_ift_attack(victim, hit)
        return self._ift_attacks[key]

    def _work_out_ift_attack(self, victim: Victim | None, hit: Hit) -> IftAttack:
        line, lies_open = self.line, self._lies_open(victim)
        fp = 2 * self.round.fp if hit.critical else self.firepower
        on_armor = isinstance(victim, VehicleOrWreck) and victim.armored and self.area and not lies_open  # C7.345
        context = HitContext(
            RollKind.IFT,
            line.game,
            self.context.actors,
            line=line,
            victim=victim,
            fp=fp,
            critical=hit.critical,
            area=self.area,
            mortar=self.mortar,
            pierces=self.pierces,
            on_armor=on_armor,
        )
        modifiers = tuple(gather(HIT_DRM, context))
        if lies_open:
            return IftAttack("vehicle-line", fp, modifiers)
        if on_armor:
            return IftAttack("afv", fp, modifiers, turret=None if self.mortar else hit.location == "turret")
        shield = 0
        if isinstance(victim, Gun) and not hit.critical:
            tem = total(each for each in modifiers if each.cause is Cause.TEM and each.value > 0)
            shield = gunshield(line, victim, tem, GUNSHIELD - self.mortar)  # C11.4
        return IftAttack("infantry", fp, modifiers, shield, may_be_a_dud=self.panzerfaust)

    def struck(self, victim: Victim, hit: Hit) -> IftTarget:
        aboard = self._aboard(victim) if isinstance(victim, Vehicle) else None
        solid = self.round.projectile == "ap"
        struck = ift_target(self.line, victim, self.ift_attack(victim, hit), aboard)
        if aboard and self._lies_open(victim):
            struck = struck._replace(aboard=behind_armor(aboard), soft=True)
        return struck._replace(shell="critical" if hit.critical else "ap" if solid else "he")

    def _aboard(self, vehicle: Vehicle) -> IftAttack:
        """The IFT attack on those aboard the vehicle.

        Those aboard take an ordinary hit (C3.74), with no TEM for a wall or hedge (C3.332).
        """
        if self.mortar:
            return IftAttack("infantry", self.firepower, indirect_tem(self.line, vehicle, aboard=True))
        in_the_hex = hex_cover(self.line.public, vehicle, self.line.firer)
        return IftAttack("infantry", self.firepower, as_tem(in_the_hex) if self.area else ())

    # Its chances

    def chances(self) -> dict[str, Fraction]:
        """The chance of each effect on the first target."""
        return merged(
            (effect, chance * given)
            for hit, chance in self.hit_chances().items()
            for effect, given in self._effects(hit).items()
        )

    def hit_chances(self) -> Mapping[Hit, Fraction]:
        if all(mark.victim and mark.victim.hidden for mark in self.shot_targets[1:]):
            return hit_chances(self.shot_targets[0].need)

        def first(dice: Dice) -> tuple[Hit, int]:
            hits = self.hits(dice(RollKind.TO_HIT, 2), SharedDice(dice))
            return hits[0], sum(hit.critical for hit in hits[1:])

        shares = []
        for (hit, rivals), chance in chances_of(first).items():
            highest = sum(Fraction(face, 6) ** rivals for face in range(1, 7)) / Fraction(6)  # C3.74
            chosen = highest if hit.critical else 1
            shares += [(hit, chance * chosen), (hit._replace(critical=False), chance * (1 - chosen))]
        return merged(shares)

    def _effects(self, hit: Hit) -> Mapping[str, Fraction]:
        victim = self.shot_targets[0].victim
        if not hit.lands or self.smoke:
            return {"none": Fraction(1)}
        if self.target_type == "vehicle" and not victim:
            return {"hit": Fraction(1)}
        if self.immobilize:
            return {"immobilized" if hit.location == "hull" else "none": Fraction(1)}
        if isinstance(victim, Target) and self.target_type == "vehicle":
            return merged(
                (effect_on(victim, each), chance)
                for each, chance in kill_chances(self.impact(hit).to_kill_numbers).items()
            )
        struck = self.struck(victim, hit) if victim else None
        chances = effect_chances(struck.ift_attack if struck else self.ift_attack(None, hit), twice=hit.multiple)
        return merged((struck.felt(each) if struck else each, chance) for each, chance in chances.items())

    # Whether it may be fired

    def refusals(self) -> Iterator[Refusal]:
        line, target = self.line, self.line.named
        self.need_figures_of_all()
        if self.immobilize:
            yield from self._cannot_immobilize()
        elif self.target_type == "vehicle" and target and is_armored(target) and self.round.basic_tk is None:
            yield impossible(
                f"I have no Basic To Kill number for its {self.round.name}. Add it, like {code('tk:12')}.",
                "C7.3",
            )
        if self.smoke and line.game.wind == "heavy":
            yield forbidden("No smoke stays in Heavy Winds.", "B25.63")
        if self.smoke and line.location.pillbox:
            yield forbidden(f"A pillbox holds no smoke. Fire at its hex, {line.hex}.", "B30.34")
        if self.smoke and (terrain := line.game.terrain_at(line.hex)).name in ("water", "marsh"):
            yield forbidden(f"Smoke cannot be laid in the {terrain} in {line.hex}.", "A24.1")
        afv = [each for each in line.victims() if is_armored(each) and not each.hidden]
        if self.target_type == "infantry" and afv and not self.shot_targets[0].victim and not line.is_unseen(None):
            yield forbidden(f"Only {afv[0]} is in {line.hex}, and its crew is no target. Fire at it by name.", "D5.32")
        heat_at_infantry = self.round.projectile == "heat" and self.target_type == "infantry"
        first = self.shot_targets[0].victim
        if heat_at_infantry and not (gun_at_risk(line.game, first) or _has_hard_cover(line, first)):
            yield forbidden(
                "HEAT fires at Infantry only behind a wall, or in a building, rubble or a pillbox.", "C8.31"
            )

    def need_figures(self) -> None:
        """Asks for whatever any result could need, before any roll."""
        if self.round.name == "WP":
            for vehicle in self.line.game.at(self.line.location, Vehicle):
                self.line.need_figures(vehicle)
        for victim in [mark.victim for mark in self.shot_targets if mark.victim]:
            self.line.need_figures(victim)
            if isinstance(victim, VehicleOrWreck) and victim.armored and self.target_type != "infantry":
                victim.figures.need("hull_af", "turret_af", "turret")
            if self.target_type != "vehicle":
                self.struck(victim, Hit("hit"))
            elif not self.immobilize:
                for hit in (Hit("hull"), Hit("turret")):
                    self.impact(hit).to_kill_number.result(2)

    def need_figures_of_all(self) -> None:
        """Asks for those figures, and for those of each vehicle that a near miss could hit."""
        for shot in (self, *self.near_misses.values()):
            shot.need_figures()

    def _cannot_immobilize(self) -> Iterator[Refusal]:
        line, target = self.line, self.line.named
        if not (isinstance(target, Vehicle) and target.armored and self.target_type == "vehicle"):
            yield impossible("Deliberate Immobilization is for an AFV, on the Vehicle Target Type.", "C5.7")
            return
        if self.round.projectile == "mg":
            yield forbidden("A MG may not try Deliberate Immobilization.", "C5.71")
        if line.range > IMMOBILIZING_RANGE:
            yield forbidden(
                f"Deliberate Immobilization reaches {IMMOBILIZING_RANGE} hexes, and {target} is at {line.range}.",
                "C5.71",
            )
        if line.hull_down(target) or target.has(Marker.IMMOBILIZED):
            yield forbidden(f"{target} is {'hull down' if line.hull_down(target) else 'immobilized already'}.", "C5.71")
        if (self.round.basic_tk or 0) <= (lowest := min(armor_factors(target.figures.hull_af))):
            yield forbidden(f"It takes a Basic TK# above {lowest}, the thinnest hull armor of {target}.", "C5.71")


def _has_hard_cover(line: LineOfFire, victim: Victim | None) -> bool:
    """Whether the target has the TEM of a building, rubble or a wall."""
    terrain = line.game.terrain_at(line.hex)
    walled = line.range and behind_a_wall(line.game, line.hex, line.firer)
    denied = victim and holds_the_wall(line.game, line.firer, victim)
    return bool(terrain.building or terrain.rubble or line.location.pillbox or (walled and not denied))
