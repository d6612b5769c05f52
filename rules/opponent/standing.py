"""What it is worth to a unit to end its move in a hex. The scale is that of `Situation.value`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules.ammo.benefit import supplies_for
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.fire.line.cases import is_open_ground
from rules.fortifications.obstacles import hazards
from rules.opponent.artillery import risks_from_shells
from rules.opponent.errands import Errand, errand_of
from rules.opponent.estimates import expected_harm
from rules.opponent.fieldworks import HAZARD_RISK, shelter_for
from rules.opponent.situation import Fighter, Situation
from rules.sight.cover import tem_against_fire
from rules.sight.smoke import smoke_in
from rules.units.counters import Infantry, Unit, Vehicle, Wreck
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.places import footing
from rules.units.records import Knowledge
from rules.wrecks.scrounging import salvage

MOST_WATCHED = 6  # A unit reckons with this many enemies, the nearest.
PULL, LATENESS = 0.2, 0.7  # These are for each Player Turn from its goal, and for each that it would be late.
IN_THE_OBJECTIVE, THERE_AT_THE_END = 0.15, 0.9
UNSETTLED = 0.7  # A unit that moves gives up this turn's good shot.
SHARED = 0.7  # The enemy cannot fire at everyone at once.
STAY_PUT = 0.12  # A unit with no errand moves only for a good reason.
A_TRUCKS_MOVE = 5  # A gun keeps within this many hexes of its supply, which can then catch up.
A_BETTER_SHOT = 0.12  # A drive seldom gains more than this by a better shot alone.
ON_THE_MOVE = 3  # C6.11
CAUGHT_IN_THE_OPEN = -2  # A4.6


class Standing(NamedTuple):
    progress: float
    offence: float = 0
    safety: float = 0
    pickings: float = 0
    # The quarry is the unit's best target from there, and the next field its worst threat.
    quarry: Fighter | None = None
    threat: Fighter | None = None

    @property
    def total(self) -> float:
        return self.progress + self.offence + self.safety + self.pickings


@dataclass(frozen=True)
class Outlook:
    """Weighs hexes for one vehicle, or one stack of Infantry."""

    situation: Situation
    movers: Sequence[Unit]
    advancing: bool = False

    @cached_property
    def unit(self) -> Unit:
        return min(self.movers, key=lambda each: each.type == "leader")

    @cached_property
    def errand(self) -> Errand:
        return errand_of(self.situation, self.unit)

    @cached_property
    def enemies(self) -> list[Fighter]:
        return self.situation.nearest_enemies(self.unit.hex, MOST_WATCHED)

    def at_a_glance(self, hex: Hex) -> float:
        """A quick estimate of a hex's worth, which traces no line of sight."""
        safety = 0.03 * self.situation.game.terrain_at(hex).tem - self._shelled.get(hex, 0) * self.at_stake
        return self._progress(hex) + self._salvage_value(hex) + safety

    def standing(self, hex: Hex, floor: int = 0) -> Standing:
        situation, game, there = self.situation, self.situation.game, self._placed(Location(hex, floor))
        kill_numbers, threats = [], []
        for enemy in self.enemies:
            if (hindrance := situation.land.hindrance(there, enemy)) is not None:
                drm = hindrance + smoke_in(game, hex) + smoke_in(game, enemy.hex)
                harm = expected_harm(game, there, enemy, drm + tem_against_fire(game, enemy, there).value)
                kill_numbers.append((harm * situation.prize(enemy), enemy))
                threats.append(
                    (expected_harm(game, enemy, there, drm + tem_against_fire(game, there, enemy).value), enemy)
                )
        offence, quarry = max(kill_numbers, key=lambda each: each[0], default=(0, None))
        danger = 1 - prod(1 - harm for harm, _ in threats) * (1 - self._shelled.get(hex, 0))
        threat = max(threats, key=lambda each: each[0], default=(0, None))[1]
        moves = there.location != self.unit.location and not self.advancing
        offence *= 0 if situation.must_leave(self.unit) else UNSETTLED if moves else 1
        return Standing(self._progress(hex), offence, -danger * self.at_stake, self._salvage_value(hex), quarry, threat)

    def _placed(self, location: Location) -> Unit:
        """The unit as it would be there, in any shelter that has room."""
        there = self.unit
        if location[:2] != (there.hex, there.floor):
            dug = shelter_for(self.situation.game, self.movers, location, None)
            there = replace(there, **footing(location, dug.serial if dug else None))
        there = replace(there, vca=None) if isinstance(there, Vehicle) else there
        if there.concealed and not self._keeps_concealment(location.hex):
            there = replace(there, knowledge=Knowledge.SEEN)
        return there

    @property
    def where_it_is(self) -> Standing:
        return self.standing(self.unit.hex, self.unit.floor)

    def is_content(self, gain: float) -> bool:
        """Whether no drive could gain that much, so that the search for one can be spared."""
        if not isinstance(self.unit, Vehicle) or self.errand.must_arrive:
            return False
        here = self.where_it_is
        to_be_had = PULL * self.errand.turns_from(self.unit.hex) - here.safety - min(here.pickings, 0)
        return to_be_had + (0 if self.unit.supply else A_BETTER_SHOT) <= gain + 0.03

    def _keeps_concealment(self, hex: Hex) -> bool:
        """Whether the unit would keep its "?" there in an enemy's sight, as it does by creeping into cover."""
        game = self.situation.game
        creeps = isinstance(self.unit, Infantry) and game.map.range(self.unit.hex, hex) == 1
        return hex == self.unit.hex or (creeps and not is_open_ground(game, hex))

    def by_way_of(self, path: Sequence[Hex], there: Standing) -> Standing:
        """The same standing, less the risk of getting there."""
        risk = min(self._exposure(path) + HAZARD_RISK * len(self._hazards.intersection(path)), 1)
        return there._replace(safety=there.safety - (self.at_stake + there.safety) * risk)

    @cached_property
    def _hazards(self) -> set[Hex]:
        return hazards(self.situation.game, self.unit)

    @cached_property
    def _shelled(self) -> dict[Hex, float]:
        return risks_from_shells(self.situation.game)

    @cached_property
    def at_stake(self) -> float:
        return sum(map(self.situation.value, self.movers)) * SHARED

    def _exposure(self, path: Sequence[Hex]) -> float:
        """The worst First Fire that the unit would draw on its way."""
        game, land = self.situation.game, self.situation.land
        if self.advancing:
            return 0
        path = [name for name in path if not Location.named(name).floor]
        if isinstance(self.unit, Vehicle):
            seen = (
                (hex, enemy) for hex in path[-2::-2] for enemy in self.enemies if land.hindrance(hex, enemy) is not None
            )
            return max(
                (expected_harm(game, enemy, replace(self.unit, hex=hex, vca=None), ON_THE_MOVE) for hex, enemy in seen),
                default=0,
            )
        return max(
            (
                expected_harm(game, enemy, replace(self.unit, hex=hex, floor=0), CAUGHT_IN_THE_OPEN + (len(path) == 1))
                for hex in path
                if is_open_ground(game, hex)
                for enemy in self.enemies
                if land.hindrance(hex, enemy) == 0
            ),
            default=0,
        )

    def _progress(self, hex: Hex) -> float:
        errand, left = self.errand, self.situation.moves_left
        turns = min(errand.turns_from(hex), 12)
        progress = -PULL * turns - self._crowding(Location(hex)) + self.situation.fancy(self.unit, Location(hex))
        if not errand.goals and hex != self.unit.hex:
            return progress - STAY_PUT
        if not errand.must_arrive:
            return progress
        can_advance = isinstance(self.unit, Infantry) and not self.advancing
        progress -= LATENESS * max(turns - 0.4 * can_advance - 0.6 * left, 0)
        if hex in self.situation.objective and not self.situation.must_leave(self.unit):
            return progress + (IN_THE_OBJECTIVE if left else THERE_AT_THE_END)
        next_to_it = can_advance and any(self.situation.game.map.adjacent(hex, goal) for goal in errand.goals)
        return progress + (0.8 * (IN_THE_OBJECTIVE if left else THERE_AT_THE_END) if next_to_it else 0)

    def _crowding(self, location: Location) -> float:
        """The cost of sharing the hex with friends.

        One shot can catch all who stand together, and too many are overstacked (A5.1).
        """
        if location.hex not in self.situation.game.stacks:
            return 0
        own, there = {each.serial for each in self.movers}, self.situation.game.stack(location)
        friends = [each for each in there if each.side == self.unit.side and each.serial not in own]
        if isinstance(self.unit, Vehicle):
            return sum(isinstance(each, Vehicle) for each in friends)
        squads = sum(each.type in MMC for each in friends) if self.unit.type in MMC else 0
        return 0.05 * squads if not squads or squads + sum(each.type in MMC for each in self.movers) <= 3 else 1

    def _salvage_value(self, hex: Hex) -> float:
        """The worth of a wreck to search in the hex, or of shells to draw on."""
        situation, game, unit = self.situation, self.situation.game, self.unit
        if isinstance(unit, Vehicle):
            if not (unit.circled_b and (supplies := [each for each in supplies_for(game, unit) if each.hex != OFF])):
                return 0
            if any(game.accessible(Location(hex), each.location) for each in supplies):
                return 0.3 if unit.serial in situation.objectives.gunners else 0.08
            return -0.1 * max(min(game.map.range(hex, each.hex) for each in supplies) - A_TRUCKS_MOVE, 0)
        if hex not in game.stacks or unit.type not in MMC or self.errand.turns_from(hex) > situation.moves_left - 1:
            return 0
        taken = any(each.type in MMC and each.serial != unit.serial for each in game.in_hex(hex))
        return (
            0 if taken else max((worth_a_search(situation, unit, each) for each in game.in_hex(hex, Wreck)), default=0)
        )


def worth_a_search(situation: Situation, unit: Infantry, vehicle: Vehicle | Wreck) -> float:
    if vehicle.has(Marker.BURNING, Marker.SCROUNGED) or vehicle.figures.lacks("salvage", "armor", "mgs", "gun"):
        return 0
    each = 0.16 if unit.serial in situation.objectives.collectors else 0.06
    small_arms = 0.15 if unit.has(Marker.UNARMED) and vehicle.armored else 0
    return each * min(len(salvage(situation.game, vehicle)), 2) + small_arms
