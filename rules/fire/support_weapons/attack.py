"""The one DR of a FT or a DC, which is read on the IFT and, against an AFV that is named, To Kill (A22.34, A23.5)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rules.core.dice import Dice, Roll, merged
from rules.core.lines import Line
from rules.core.lists import only_if
from rules.core.modifiers import Cause, Modifier, total
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.damage.damage import inflict
from rules.damage.fire_attack import Victim
from rules.damage.ift import Effect, IftAttack, effect_chances
from rules.damage.ift_targets import (
    IftTarget,
    destroy_weapons,
    put_passengers_under_dm,
    strike_aboard,
    strike_all,
    tell,
    unseat_riders,
)
from rules.damage.tables import ToKillNumber, VehicleResult, effect_on
from rules.engine.drm import DrmTable, gather
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.effects.demolition import blow_roadblock, blow_wire, roadblocks_at, tell_of_breach, wreck_pillbox
from rules.fire.effects.harm import gunshield, has_exposed, ift_target
from rules.fire.effects.residual import leave_residual
from rules.fire.effects.terrain_damage import TerrainDamage, effect_of_rubble
from rules.fire.ift.drm import IftContext
from rules.fire.line.dash import dashes_past
from rules.fire.line.encirclement import count_one_attack
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.explaining import column_of, listed
from rules.fire.support_weapons.handling import wet_footing
from rules.morale.results import strike_infantry
from rules.units.counters import Counter, Gun, Vehicle, Wreck, is_armored

Afv = Vehicle | Wreck


class KillAttempt(NamedTuple):
    """What the DR must be to harm the AFV that the attack names."""

    afv: Afv
    to_kill: ToKillNumber
    sum: str

    def effect(self, roll: Roll) -> VehicleResult:
        return effect_on(self.afv, self.to_kill.result(roll.total))

    def resolve(self, play: Play, roll: Roll) -> VehicleResult:
        afv, to_kill = self.afv, self.to_kill
        words, rule = to_kill.verdict(roll.total)
        needs = max((dr for dr in range(2, 13) if to_kill.result(dr) in ("burn", "eliminated")), default=0)
        check = checked(RollKind.TO_KILL, afv, roll, needs, self.effect(roll))
        play.announce(f"To Kill {bold(to_kill.number)} ({self.sum}): {roll}. {words}", rule, outcome=check)
        inflict(play, afv, to_kill.result(roll.total), checks=True)
        return self.effect(roll)


def named_afv(line: LineOfFire) -> Afv | None:
    """The AFV that the attack is declared against. With `vehicle`, that is the first under a "?" or hidden there."""
    named: Counter | None = line.named
    if line.at_a_vehicle and not named:
        unknown = (each for each in line.game.at(line.location, Vehicle) if each.hidden)
        named = next((each for each in unknown if each.side != line.firer.side), None)
    return named if isinstance(named, Afv) and named.armored else None


@dataclass(frozen=True)
class CloseAttack:
    """A FT or a DC as it falls on the IFT. An AFV that is named is left out of its victims."""

    context: IftContext
    table: DrmTable[Any]  # The table's sources take the context's own class.
    fp: float
    flame: bool = False
    cowers: int = 0
    friends_too: bool = False
    charge: Literal["placed", "thrown"] | None = None  # The attack is a DC's at its target.
    encircles: bool = False  # The attack comes from within Normal Range, and so counts towards Encirclement (A7.7).

    @property
    def line(self) -> LineOfFire:
        return self.context.line

    @cached_property
    def victims(self) -> list[Victim]:
        line, afv = self.line, named_afv(self.line)
        others = (each for each in line.victims(friends_too=self.friends_too) if each is not afv)
        return [
            each for each in others if not is_armored(each) or (isinstance(each, Vehicle) and has_exposed(line, each))
        ]

    @cached_property
    def first(self) -> Victim | None:
        """The victim that the answer is about, unless that is an AFV."""
        return next((victim for victim in self.victims if not victim.hidden or victim is self.line.named), None)

    def _halvings(self, victim: Victim | None) -> list[str]:
        """Why the attack is Area Fire against the victim. A Dash does not make it so for a DC (A4.63, A23.1)."""
        dashes = self.flame and dashes_past(self.line, victim)
        wet = wet_footing(self.line) if self.charge else []  # A FT's `fp` is halved for that already.
        behind = self.charge == "thrown" and self.line.behind_the_crest(self.line.firer)  # B20.94
        unseen = only_if(self.line.is_unseen(victim), "a target not in view")
        return [*unseen, *only_if(dashes, "a Dash"), *wet, *only_if(behind, "being away from its Crest's front")]

    def ift_attack(self, victim: Victim | None) -> IftAttack:
        modifiers = tuple(gather(self.table, replace(self.context, victim=victim)))
        tem = total(each for each in modifiers if each.cause is Cause.TEM)
        shield = gunshield(self.line, victim, tem) if isinstance(victim, Gun) and not self.flame else 0  # C11.51
        fp = self.fp / 2 ** len(self._halvings(victim))
        return IftAttack("infantry", fp, modifiers, shield, cowers=self.cowers, flame=self.flame)

    def struck(self, victim: Victim) -> IftTarget:
        return ift_target(self.line, victim, self.ift_attack(victim))._replace(shell=None if self.flame else "he")

    @cached_property
    def first_reading(self) -> IftAttack:
        return self.struck(self.first).ift_attack if self.first else self.ift_attack(None)

    def need_figures(self) -> None:
        for victim in self.victims:
            self.line.need_figures(victim)
            self.struck(victim)
        if afv := named_afv(self.line):
            self.line.need_figures(afv)

    def effect(self, roll: Roll, dice: Dice) -> Effect:
        result = self.first_reading.result(roll, dice)
        return self.struck(self.first).felt(result) if self.first else result

    def chances(self) -> dict[str, Fraction]:
        return self.struck(self.first).chances() if self.first else merged(effect_chances(self.first_reading).items())

    def explained(self, whom: str = "It attacks") -> list[Line]:
        reading = self.first_reading
        halved = f", halved for {series(why)}" if (why := self._halvings(self.first)) else ""
        text = f"{whom} on {bold(column_of(reading))} FP{halved}, with a DRM of {bold(f'{reading.drm:+}')}."
        return [Line(text, ("A7.3",)), *listed(reading.modifiers)]

    @property
    def figures(self) -> dict[str, Any]:
        reading = self.first_reading
        fp = int(reading.fp) if reading.fp == int(reading.fp) else reading.fp
        return {"range": self.line.range, "drm": reading.drm, "fp": fp, "column": column_of(reading)}

    def _terrain_damage(self, roll: Roll) -> TerrainDamage | None:
        """What the DR may do to the ground. A DR that is only To Kill does nothing to it (B25.13)."""
        line = self.line
        if named_afv(line) and not self.victims:
            return None
        if self.flame:
            return TerrainDamage.by_flamethrower(
                line.location, self.context.actor.side, roll, self.first_reading.after(roll).fp
            )
        return TerrainDamage.by_shell(line.location, self.context.actor.side, roll, self.fp, full_fp=int(2 * self.fp))

    def strike(
        self, play: Play, roll: Roll, dice: Dice, kill: KillAttempt | None = None, *, crew: bool = True
    ) -> Effect:
        """Applies the DR to the whole Location, and gives its effect on the first target.

        Without `crew`, those aboard the AFV that is named take no Collateral Attack.
        """
        line, afv, damage = self.line, named_afv(self.line), self._terrain_damage(roll)
        if not self.friends_too:
            count_one_attack(play, line, valid=self.encircles and self.first_reading.could_call_for_a_check)
        rubbled = self._demolishes(play, roll) or bool(damage and damage.makes_rubble(play))
        effect = effect_of_rubble(play, afv or self.first) if rubbled else "none"
        if kill and type(play.get(kill.afv)) is type(kill.afv):
            effect = kill.resolve(play, roll)
        if rubbled:
            return effect
        if crew and isinstance(afv, Vehicle):
            self._strike_those_aboard(play, afv, roll, dice)
        if not (afv or self.first):
            effect = self.first_reading.result(roll, dice)
            tell(play, f"Any Infantry in {line.location}", None, self.first_reading, roll, effect)
        results = strike_all(play, [self.struck(victim) for victim in self.victims], roll, dice)
        if damage:
            damage.roll_for_flame(play)
        return results[self.first.serial] if self.first and not afv else effect

    def _demolishes(self, play: Play, roll: Roll) -> bool:
        """Applies a DC's DR to wire, a roadblock or a pillbox. Returns whether the target's pillbox is gone."""
        placed, line = self.charge == "placed", self.line
        if not self.charge:
            return False
        if placed and line.range and not line.location.pillbox:
            tell_of_breach(play, line.location)
            blow_wire(play, line.hex, roll, self.fp)
            for block in (
                each for each in roadblocks_at(line.game, line.hex) if line.firer.hex in (each.hex, each.across)
            ):
                blow_roadblock(play, block, roll, self.fp)
        tem = total(each for each in self.first_reading.modifiers if each.cause is Cause.TEM)
        return wreck_pillbox(play, line.location, roll, self.fp, tem, placed=placed)

    def _strike_those_aboard(self, play: Play, afv: Vehicle, roll: Roll, dice: Dice) -> None:
        """Resolves the Specific Collateral Attack, whose only DRM is for being CE (D.8A)."""
        attack = IftAttack("infantry", self.fp, cowers=self.cowers)
        on_foot = strike_aboard(play, struck := ift_target(self.line, afv, attack), roll)
        dropped = strike_infantry(play, on_foot, dice, roll.side)
        unseat_riders(play, on_foot)
        destroy_weapons(play, [struck], dropped, roll, dice)
        put_passengers_under_dm(play, afv)

    def leave_residual(self, play: Play, roll: Roll, firers_drm: Sequence[Modifier]) -> None:
        column = column_of(self.ift_attack(self.first).after(roll))
        leave_residual(play, [self.line], self.first, column, firers_drm)
