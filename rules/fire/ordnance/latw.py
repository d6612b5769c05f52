"""Light anti-tank weapons: PF, PSK, BAZ, PIAT and ATR (C13)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.dates import LATEST, in_span, month_name
from rules.core.dice import Roll, merged
from rules.core.lines import Line
from rules.core.lists import only_if
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.effects.charts import TargetType, atr_round, basic_to_hit, launcher_round
from rules.fire.effects.hit import ToHitNumber
from rules.fire.firer.limits import not_its_phase
from rules.fire.firer.mounted import transport_of
from rules.fire.firer.usage import cannot_use, lowered_by, put_fire_marker, record_infantry_shot
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.desperation import WARNING, desperation_refusals, suffer_backblast
from rules.fire.ordnance.drm import LATW_DRM, ToHitContext
from rules.fire.ordnance.explaining import explain
from rules.fire.ordnance.latw_limits import ATR_RANGE, cannot_direct_a_sw, has_fired_its_last, no_room_to_fire
from rules.fire.ordnance.panzerfausts import Panzerfaust
from rules.fire.ordnance.residual import leave_residual_of_hit
from rules.fire.ordnance.resolving import NO_SHOT, land
from rules.morale.traits import class_of
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Infantry, Weapon, is_armored
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.personnel import SMC
from rules.units.ratings import is_hero
from rules.units.weapons import LAUNCHERS, NEVER, Launcher, breaks_on, launcher_of, model_of


def is_latw(weapon: Weapon) -> bool:
    return model_of(weapon) in ("ATR", "BAZ", *LAUNCHERS)


@dataclass(frozen=True)
class LightWeapon:
    line: LineOfFire
    user: Infantry
    weapon: Weapon | None  # A PF has no counter.
    helper: Infantry | None  # The helper is a leader who directs, or the second of two SMC who share the weapon.
    order: FireOptions

    @cached_property
    def launcher(self) -> Launcher | None:
        """The figures of the PF, PSK, BAZ or PIAT. An ATR has none."""
        return launcher_of(self.weapon, self.line.game.month) if self.weapon else LAUNCHERS["PF"]

    @property
    def _takes_two(self) -> bool:
        """Whether a SMC holds a BAZ or PSK, which he cannot work alone as he could a PIAT (C13.45, C13.48, C13.62)."""
        return bool(self.weapon and self.launcher and self.launcher.backblast and self.user.type in SMC)

    @property
    def panzerfaust(self) -> Panzerfaust | None:
        return None if self.weapon else Panzerfaust(self.line, self.user)

    @property
    def target_type(self) -> TargetType:
        return "vehicle" if self.line.at_a_vehicle else "infantry"

    @cached_property
    def aimed(self) -> AimedShot:
        line, launcher = self.line, self.launcher
        if launcher:  # C13.32, C13.33, C13.34, C13.42, C13.43, C13.6
            basic, round = launcher.to_hit(line.range, line.game.month), launcher_round(launcher)
            numbers = f"the {launcher.name}'s own table"
        else:  # C13.2, C13.22
            red = bool(line.firer.has(Marker.CAPTURED))
            basic = basic_to_hit(self.target_type, line.range, red) if line.range <= ATR_RANGE else None
            round, numbers = atr_round(line.firer.nation), f"{self.target_type.title()}, {'red' if red else 'black'}"
        if basic is None:
            raise Refused(impossible(f"{line.target} is {line.range} hexes off, which is beyond its range.", "C13.1"))
        misfires = self.panzerfaust.misfires_on if self.panzerfaust else NEVER
        return AimedShot(
            self._context,
            LATW_DRM,
            round._replace(basic_tk=self.order.tk) if self.order.tk else round,
            ToHitNumber(
                self.target_type,
                basic,
                0,
                may_be_critical=not self.order.immobilize,
                highest_dr=misfires - 1,
                lower_die_twice=under_way(transport_of(line.game, self.user)),
            ),
            [Modifier(basic, numbers, "C13.1")],
            only_one=not launcher,
            panzerfaust=not self.weapon,
        )

    @property
    def _context(self) -> ToHitContext:
        """A leader may direct the shot, unless he helps to work the weapon (C13.25, C13.35, C13.44)."""
        user, helper, launcher = self.user, self.helper, self.launcher
        return ToHitContext(
            RollKind.TO_HIT,
            self.line.game,
            [user, helper] if helper else [user],
            line=self.line,
            directed=[(helper, user)] if helper and not self._takes_two else [],
            immobilize=self.order.immobilize,
            own_table=bool(launcher),
            backblast=bool(launcher and launcher.backblast) and not self.order.desperation,
            short_handed=self._takes_two and not helper,
            own_drm=self.order.drm,
        )

    @property
    def _mishaps(self) -> tuple[int, int]:
        """The lowest Original DR that malfunctions the weapon, and the lowest that removes it.

        A lowered B# destroys it too (A.11).
        """
        if not self.weapon:
            return NEVER, NEVER
        lowered = lowered_by(self.line.game, self.weapon, self.user)
        if self.launcher and self.launcher.removed_on < NEVER:  # C13.47
            return NEVER, self.launcher.removed_on - lowered
        b = self.launcher.malfunctions_on if self.launcher else breaks_on(self.weapon)  # C13.26, C13.63
        return b - lowered, b if lowered else NEVER

    def refusals(self) -> Iterator[Refusal]:
        line, game, launcher = self.line, self.line.game, self.launcher
        if unusable := list(self._idle_options()):
            yield from unusable
            return
        yield from not_its_phase(game, line.firer)
        yield from cannot_use(game, self.user, self._used)  # C13.21, C13.41
        yield from has_fired_its_last(game, self.user)
        if self.weapon and (
            state := self.weapon.has(Marker.MALFUNCTIONED, Marker.DISMANTLED, Marker.TI, *FIRE_MARKERS)
        ):
            yield forbidden(f"{self.weapon} is marked {state}.", "A9.7" if state is Marker.MALFUNCTIONED else "A7.1")
        yield from self.panzerfaust.refusals() if self.panzerfaust else ()
        if launcher and not in_span(game.month, (launcher.since, LATEST), "C13.1"):
            yield forbidden(f"There is no {launcher.name} before {month_name(launcher.since)}.", "C13.1")
        yield from self._short_handed() if self._takes_two else self._cannot_direct()
        yield from no_room_to_fire(line, launcher) if launcher else ()
        backblast = bool(launcher and launcher.backblast)
        yield from desperation_refusals(game, self.user, backblast=backblast, declared=self.order.desperation)
        yield from line.refusals()
        yield from self.aimed.refusals()

    def _idle_options(self) -> Iterator[Refusal]:
        order, named = self.order, self.line.named
        if order.ammo == "wp" and self.launcher == LAUNCHERS["BAZ 45"]:
            yield not_built(
                "WP from a BAZ", f"Roll for it with {code('roll')}, and add its Hindrance by {code('drm:')}.", "C13.46"
            )
        elif order.ammo not in (None, "heat" if self.launcher else "ap"):
            rule = "C13.9" if self.launcher else "C13.2"
            yield impossible(f"That weapon fires only {'HEAT' if self.launcher else 'AP'}.", rule)
        if order.area:
            yield impossible("A light anti-tank weapon never uses the Area Target Type.", "C13.1")
        yield from order.has_no_use_for("A light anti-tank weapon", "intensive", "supply", "depletion")
        if not (named and is_armored(named)):
            yield from order.has_no_use_for("A shot that is not at armor", "tk")

    def _short_handed(self) -> Iterator[Refusal]:
        user, helper = self.user, self.helper
        if helper and helper.location != user.location:
            yield forbidden(f"To share {self.weapon}, {helper} must be in the hex of {user}.", "C13.45")
        elif helper:
            yield from cannot_use(self.line.game, helper, self._used)
        elif not is_hero(user):
            yield forbidden(f"{user} cannot fire {self.weapon} alone. Name a second SMC of his hex with it.", "C13.45")

    def _cannot_direct(self) -> Iterator[Refusal]:
        if self.helper:
            yield from cannot_direct_a_sw(self.line.game, self.helper, self.user, self.weapon)

    @property
    def _used(self) -> tuple[int]:
        """The serial of the weapon that is used.

        Each PF is a weapon of its own with no counter, so it takes a negative serial.
        """
        return (self.weapon.serial if self.weapon else -1 - len(self.user.activity.volleys),)

    def chances(self) -> dict[str, Fraction]:
        found = self.panzerfaust.chance if self.panzerfaust else Fraction(1)
        return merged(
            [("none", 1 - found), *((effect, chance * found) for effect, chance in self.aimed.chances().items())]
        )

    def explain(self) -> Answer:
        answer, (malfunction, removal) = explain(self.aimed), self._mishaps
        risks = [
            f"It {fate} on {dr} or more."
            for fate, dr in (("malfunctions", malfunction), ("is lost", removal))
            if dr < NEVER
        ]
        more = self.panzerfaust.explained() if self.panzerfaust else Line(" ".join(risks), ("A9.7",))
        return Answer([*answer.lines, more, *only_if(self.order.desperation, WARNING)], answer.data)

    def resolve(self, play: Play) -> None:
        aimed, user, panzerfaust = self.aimed, self.user, self.panzerfaust
        aimed.need_figures()
        play.answer |= NO_SHOT | {"result": "none", "benefit": False, "fired": False, "rof": False}
        record_infantry_shot(
            play, lose_concealment(play, user, Case.B), InfantryShotRecord(play.game.phase, self._used)
        )
        if panzerfaust and not panzerfaust.is_found(play):  # C13.35: a leader is committed only to a PF that is found.
            return
        if self.helper and self._takes_two:
            record_infantry_shot(
                play, lose_concealment(play, self.helper, Case.B), InfantryShotRecord(play.game.phase, self._used)
            )
        for each in filter(None, [self.weapon, self.helper]):
            put_fire_marker(play, lose_concealment(play, each, Case.B))
        play.answer["fired"] = True
        roll = play.dice(user)(RollKind.TO_HIT, 2)
        landing = land(play, aimed, roll)
        if panzerfaust:
            panzerfaust.apply_to_firer(play, roll)
        elif self.weapon:
            self._tell_of_finnish_limits(play, self.weapon)
            self._apply_to_firers(play, self.weapon, roll)
            if landing.went_off and roll.total < min(self._mishaps):  # C8.31
                leave_residual_of_hit(play, aimed, self.order)
        if self.order.desperation:
            suffer_backblast(play, user, roll)

    def _tell_of_finnish_limits(self, play: Play, weapon: Weapon) -> None:
        game, user = self.line.game, self.user
        early = game.month is not None and game.month < (1944, 7)
        if (user.nation, model_of(weapon)) == ("finnish", "PSK") and (
            early or class_of(game, user) not in ("elite", "1st")
        ):
            text = "Finns have no PSK before 7/1944, and all but the elite and 1st Line use one as captured."
            play.leave_to_players(user, text, "A25.77")

    def _apply_to_firers(self, play: Play, weapon: Weapon, roll: Roll) -> None:
        malfunction, removal = self._mishaps
        if roll.total >= removal:
            play.answer["result"] = "disabled"
            play.announce(f"That was the last shot of {weapon}, which is removed.", "A9.7")
            play.remove(weapon)
        elif roll.total >= malfunction:
            play.answer["result"] = "malfunction"
            play.say(
                play.mark(weapon, Marker.MALFUNCTIONED),
                f"{weapon} malfunctions, though the shot counts.",
                "A9.7",
                outcome=became(weapon, "malfunctioned"),
            )
