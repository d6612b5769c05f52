"""The To Kill number of a hit, and its DR (C7, C3.8)."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.board.layout import Hex
from rules.core.dice import Dice, Roll, chances_of
from rules.core.modifiers import total
from rules.core.refusal import Refused, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.damage.tables import BEST_FIRST, ToKillNumber, VehicleResult
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.fire.effects.charts import Round
from rules.fire.effects.drm import TO_KILL_MODIFICATIONS, ToKillContext
from rules.fire.effects.hit import Hit
from rules.fire.line.arcs import FACINGS, bypass_facing_shown, facing_shown, step_between
from rules.fire.line.elevation import plunge
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Armed, Target, VehicleOrWreck, is_armored
from rules.units.figures import ArmorFactor, Facing


class NoFacing(Refused):
    """The shot depends on a facing that nobody has given."""


def facing_of(game: Game, target: Armed, origin: Hex, *, turret: bool = False) -> Facing:
    """The side that the target shows to fire from that hex."""
    if in_bypass := bypass_facing_shown(game, target, origin, turret=turret):
        return in_bypass
    hexspine = target.tca if turret and target.tca is not None else target.vca
    if hexspine is None and game.counters.get(target.serial, target).hidden:
        return "front"  # To ask would give it away, so it has the benefit of the doubt.
    if hexspine is None:
        put = code(f"put {game.label(target)} {target.hex} vca:{game.map.facing(target.hex, 0)}")
        raise NoFacing(impossible(f"That depends on how {target} faces. Tell me, like this: {put}.", "D3.2"))
    return facing_shown(hexspine, step_between(game, target.hex, origin))


@dataclass(frozen=True)
class Impact:
    """One hit on the Vehicle Target Type (C7.1)."""

    line: LineOfFire
    target: Target
    round: Round
    hit: Hit

    @property
    def turret(self) -> bool:
        return self.hit.location == "turret"

    @cached_property
    def facing(self) -> Facing:
        assert isinstance(self.target, VehicleOrWreck)
        if self.line.reaction_fire:  # D7.22
            return "rear"
        turret = self.turret and self.target.figures.turret != "NT"
        if self.line.range == 0 and not bypass_facing_shown(self.line.game, self.target, self.line.hex, turret=turret):
            return self.hit.facing or "front"
        return facing_of(self.line.game, self.target, self.line.firer.hex, turret=turret)

    @property
    def facing_if_known(self) -> Facing | None:
        return self.facing if isinstance(self.target, VehicleOrWreck) and self.target.vca is not None else None

    @cached_property
    def armor(self) -> ArmorFactor:
        if not (isinstance(self.target, VehicleOrWreck) and is_armored(self.target)) or plunge(self.line, self.target):
            return "none"
        figures = self.target.figures
        return (figures.turret_af if self.turret else figures.hull_af)[FACINGS.index(self.facing)]

    @cached_property
    def sum(self) -> tuple[int | None, str]:
        """The Final TK#, and how it comes about (C7.11, C7.21, C7.23, C7.24)."""
        round, armor, times = self.round, self.armor, 2 if self.hit.critical else 1
        doubled = " doubled" if self.hit.critical else ""
        if armor == "none":
            return round.unarmored_tk * times, f"{round.unarmored_tk}{doubled}, with no armor"
        if round.for_range(self.line.range) is None or round.basic_tk is None:
            return None, "too far to harm armor"
        line = self.line
        context = ToKillContext(
            RollKind.TO_KILL, line.game, [line.firer], line=line, victim=self.target, round=round, facing=self.facing
        )
        changes = gather(TO_KILL_MODIFICATIONS, context)
        added = "".join(f" {each}," for each in changes)
        number = round.basic_tk * times + total(changes) - armor
        return number, f"{round.basic_tk} basic{doubled},{added} -{armor} {self.facing} armor"

    @property
    def to_kill_number(self) -> ToKillNumber:
        return ToKillNumber.on(
            self.target, self.round.projectile, self.sum[0], turret=self.turret, soft=self.armor == "none"
        )

    def elsewhere(self, *, turret: bool) -> "Impact":
        return Impact(self.line, self.target, self.round, self.hit._replace(location="turret" if turret else "hull"))

    @property
    def to_kill_numbers(self) -> "ToKillNumbers":
        if not self.hit.multiple:
            return ToKillNumbers(self.to_kill_number)
        hull = None if self.line.hull_down(self.target) else self.elsewhere(turret=False).to_kill_number
        return ToKillNumbers(self.to_kill_number, hull, self.elsewhere(turret=True).to_kill_number)


class ToKillNumbers(NamedTuple):
    """The TK# of a hit, and for a Multiple Hit that of the second hit on the hull and on the turret."""

    first: ToKillNumber
    hull: ToKillNumber | None = None
    turret: ToKillNumber | None = None

    def roll(self, dice: Dice) -> list[tuple[ToKillNumber, Roll]]:
        """Makes the To Kill DR of each hit (C3.8). The first To Kill DR's dice say where the second hit lands."""
        rolled = [(self.first, roll := dice(RollKind.TO_KILL, 2))]
        if second := self.turret if roll.hits_turret else self.hull:
            rolled.append((second, dice(RollKind.TO_KILL, 2)))
        return rolled


def best(rolled: list[tuple[ToKillNumber, Roll]]) -> tuple[ToKillNumber, Roll]:
    return min(rolled, key=lambda each: (BEST_FIRST.index(each[0].result(each[1].total)), each[1].total))


@lru_cache(maxsize=512)
def kill_chances(kill_numbers: ToKillNumbers) -> Mapping[VehicleResult, Fraction]:
    def result(dice: Dice) -> VehicleResult:
        to_kill, roll = best(kill_numbers.roll(dice))
        return to_kill.result(roll.total)

    return chances_of(result)
