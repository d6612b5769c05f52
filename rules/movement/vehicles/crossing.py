"""A vehicle crossing one hexside in a battle: what the ground charges, what it forbids, and where it may bog."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.board.terrain import BORDERS, OPEN_GROUND, Terrain, TerrainCost
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fortifications.obstacles import WIRE_BOG_DRM, in_view
from rules.fortifications.types import TRENCH, WIRE
from rules.movement.costs import Entering, road_rate
from rules.movement.towing import kept_out_by_the_graves, no_way_for_a_gun, trails_a_gun
from rules.movement.trail_breaks import enters_by_a_trail, is_on_a_trail, leaves_by_its_trail
from rules.movement.vehicles.bog import BogCheck, can_bog
from rules.movement.vehicles.one_lane import check_for_crushing, guns_in_the_way
from rules.setup.facing import no_room_to_bypass
from rules.units.counters import Vehicle


class DriveOptions(NamedTuple):
    """How a vehicle is told to go."""

    road: bool | None = None  # By default the vehicle takes any road.
    reverse: bool = False
    bypass: Hex | None = None
    all_mp: bool = False  # The vehicle enters woods at all its MP, and not at half.
    to_push: bool = False


def on_the_road(game: Game, vehicle: Vehicle) -> bool:
    """Whether the vehicle is on its hex's road, as it is unless it drove into the trees or the building (B13.31)."""
    return not (vehicle.off_road or vehicle.bypass) and bool(game.ground.roads_from(game.map.point(vehicle.hex)))


@dataclass(frozen=True)
class Crossing:
    """One vehicle crossing one hexside.

    Off the map, the ground is open to one that comes on, and mirrors the last hex of one that leaves (A2.6).
    """

    game: Game
    vehicle: Vehicle  # The vehicle is as it stands before it crosses.
    origin: Point
    to: Point
    manner: DriveOptions

    @cached_property
    def hex(self) -> Hex:
        return self.game.map.name(self.to) or OFF

    @cached_property
    def by_road(self) -> bool:
        manner = self.manner
        return manner.road is not False and not manner.bypass and self.game.ground.road(self.origin, self.to)

    @cached_property
    def terrains(self) -> list[Terrain]:
        """The terrains that the vehicle must pay for."""
        if self.by_road or self.manner.bypass:
            return [] if self.by_road else [OPEN_GROUND]
        ground = self.game.ground
        return ground.underfoot(self.origin) if self.hex == OFF else ground.underfoot(self.to, self.origin)

    @cached_property
    def by_trail(self) -> bool:
        """Whether the vehicle enters the woods along a Trail Break (B13.421)."""
        return bool(self.game.trail_breaks and self.terrains) and enters_by_a_trail(self.game, self.vehicle, self.hex)

    @cached_property
    def _levels_between(self) -> tuple[int, int]:
        on_the_map = OFF not in (self.hex, self.vehicle.hex)
        return self.game.ground.levels_between(self.origin, self.to) if on_the_map else (0, 0)

    @cached_property
    def climb(self) -> int:
        return 0 if OFF in (self.hex, self.vehicle.hex) else self.game.ground.climb(self.origin, self.to)

    @property
    def abrupt(self) -> bool:
        """Whether the step enters two levels or more, on one slope or through a dip (B10.5)."""
        return abs(self.climb) > 1 or self._through_a_dip

    @property
    def _through_a_dip(self) -> bool:
        return self.climb > 0 and self._levels_between[1] > 0

    @cached_property
    def entering(self) -> Entering:
        manner = self.manner
        return Entering(self.game, self.vehicle, self.hex, self.by_road, manner.bypass, manner.reverse, manner.to_push)

    @property
    def extras(self) -> list[Modifier]:
        """What wrecks, vehicles and smoke add. Nothing is owed for going on round a hex that the vehicle is in."""
        return [] if self.origin == self.to else self.entering.extras

    @cached_property
    def border(self) -> Terrain | None:
        """The wall, hedge or cliff that is crossed, if any. A road goes through a gap in any wall or hedge."""
        if self.by_road or self.origin == self.to:
            return None
        return BORDERS.get(self.game.ground.hexside(self.origin, self.to).border)

    # What it costs

    @property
    def takes_all(self) -> bool:
        return "all" in map(self._cost, self.terrains)

    @cached_property
    def mp(self) -> float:
        """The whole cost of the hex, with Bypass and Reverse, but without any Start or turning."""
        vehicle, allotment, multiplier = self.vehicle, self.vehicle.allotment, self.entering.multiplier
        costs = [self._cost(each) for each in (*self.terrains, *filter(None, [self.border]))]
        mp = sum(allotment / 2 if cost == "half" else cost for cost in costs if cost != "all" and cost != "no")
        if len(self.terrains) > 1 and self.terrains[0].name == "gully" and vehicle.figures.drive != "wagon":
            mp -= float(OPEN_GROUND.costs[vehicle.figures.drive])  # B19.4: the other terrain replaces Open Ground.
        mp = (mp + self._road_rate) * multiplier + total(self.extras)
        up, down = self._levels_between
        between = 4 * up + 2 * down  # B10.51
        if vehicle.figures.drive == "wagon":  # D12.1
            mp = mp * (2 if self.climb > 0 else 1) + between / 2 * multiplier
        else:
            mp += (between + (0 if self.climb <= 0 else 2 if self.by_road else 4)) * multiplier  # B10.4
        return mp + (allotment if self.takes_all else 0)

    @property
    def _road_rate(self) -> float:
        if not self.by_road:
            return 0
        in_a_graveyard = self.game.ground.terrain(self.to).name == "graveyard"  # B18.41
        return road_rate(self.vehicle) * (2 if in_a_graveyard else 1)

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """What made the cost, each with its rule."""
        named = [*(each for each in self.terrains if each.name not in ("open", "road")), self.border]
        reasons = [(str(terrain), terrain.rule) for terrain in named if terrain]
        for applies, why, rule in (
            (self.by_road, "road", "D2.16"),
            (self.by_trail and not self.manner.bypass, "Trail Break", "B13.421"),
            (self.climb > 0, "uphill", "B10.4"),
            (abs(self.climb) > 1, f"{abs(self.climb)} levels", "B10.51"),
            (self._through_a_dip, "through a dip", "B10.51"),
            (not self.abrupt and any(self._levels_between), "over the bank", "B19.4"),
            (self.manner.bypass, "Bypass", "D2.3"),
            (self.manner.reverse, "Reverse", "D2.21"),
        ):
            if applies:
                reasons.append((why, rule))
        return reasons

    @property
    def terrain_left(self) -> Terrain | None:
        """The terrain that the vehicle must drive into in order to leave a road through trees or a building, if any
        (B13.421).
        """
        if self.vehicle.hex == OFF or self.origin == self.to or self.game.ground.road(self.origin, self.to):
            return None
        terrain = self.game.ground.terrain(self.origin)
        return terrain if (terrain.woods or terrain.building) and on_the_road(self.game, self.vehicle) else None

    @property
    def mp_to_leave(self) -> float:
        return self.vehicle.allotment / 2 if self.terrain_left else 0

    def _cost(self, terrain: Terrain) -> TerrainCost:
        cost = terrain.costs[self.vehicle.figures.drive]
        # B13.41: twice its allotment would be too much, so in Reverse it takes all that it has.
        return "all" if cost == "half" and terrain.woods and (self.manner.all_mp or self.manner.reverse) else cost

    # What is forbidden

    def all_refusals(self, *, any_terrain: bool = False) -> Iterator[Refusal]:
        """Everything that bars the crossing. With `any_terrain` the player answers for the ground."""
        if self.manner.bypass:
            yield from no_room_to_bypass(self.game, self.hex, self.manner.bypass, "D2.31", "D2.3")
        yield from self.entering.refusals()
        if not any_terrain:
            yield from self.refusals()

    def refusals(self) -> Iterator[Refusal]:
        """What the ground forbids."""
        vehicle, where = self.vehicle, "off the map" if self.hex == OFF else f"in {self.hex}"
        if self.manner.road and not self.by_road:
            ends = ("the map's edge" if hex == OFF else hex for hex in (vehicle.hex, self.hex))
            yield forbidden(f"No road leads from {series(ends, 'to')}.", "D2.16")
        for terrain in self.terrains:
            if self._cost(terrain) == "no" and (really := self.game.ground.plot(self.to).really):
                yield not_built(
                    f"driving into {really}",
                    f"If the rules allow it, give your own {code('mp:')}.",
                    "B.1",
                    waivable=True,
                )
            elif self._cost(terrain) == "no":
                by_road = ", but by the road" if terrain.narrow else ""
                yield forbidden(f"{vehicle} cannot enter the {terrain} {where}{by_road}.", terrain.rule)
            elif terrain.building and not vehicle.sealed:
                text = f"Only a buttoned-up, closed-top AFV can drive into the {terrain} {where}."
                yield forbidden(text, terrain.rule)
        if self.border and self._cost(self.border) == "no":
            between = series([vehicle.hex, self.hex])
            yield forbidden(f"{vehicle} cannot cross the {self.border} between {between}.", self.border.rule)
        ground, manner = [self.border, *self.terrains], self.manner
        yield from no_way_for_a_gun(vehicle, ground, reverse=manner.reverse, bypass=bool(manner.bypass))
        if trails_a_gun(vehicle):
            yield from kept_out_by_the_graves(self.terrains, by_road=self.by_road)
        yield from self._cannot_leave()

    def _cannot_leave(self) -> Iterator[Refusal]:
        vehicle, ground = self.vehicle, self.game.ground
        if vehicle.hex == OFF or self.origin == self.to or ground.road(self.origin, self.to):
            return
        here = ground.terrain(self.origin)
        cost = here.costs[vehicle.figures.drive]
        stuck_on_the_road = self.terrain_left and (cost != "half" or (here.building and not vehicle.sealed))
        if stuck_on_the_road and cost == "all":
            how = f"It takes all its MP and a Bog Check. Roll that, and give its next move your own {code('mp:')}."
            yield not_built(
                f"{vehicle} leaving the road for the woods in {vehicle.hex}", how, here.rule, "B13.41", waivable=True
            )
        elif (here.narrow and cost == "no") or stuck_on_the_road:  # B4.42, B5.42, B6.4
            yield forbidden(f"{vehicle} can leave the {here} in {vehicle.hex} only by the road.", here.rule)

    # Where it may bog

    @property
    def checks_to_leave(self) -> list[BogCheck]:
        """The Bog Checks that bog the vehicle, if it fails one, in the hex that it is leaving."""
        drive, hex, checks = self.vehicle.figures.drive, self.vehicle.hex, list[BogCheck]()
        if not can_bog(self.vehicle):
            return checks
        if left := self.terrain_left:
            checks.append(BogCheck(f"leaving the road in {hex}", left.rule, self._at_half(left)))
        if is_on_a_trail(self.game, self.vehicle) and not leaves_by_its_trail(self.game, self.vehicle, self.hex):
            checks.append(BogCheck(f"leaving the Trail Break in {hex}", "B13.421"))
        here = self.game.ground.terrain(self.origin)
        climbs = self.climb > 0 or self._levels_between[0]
        if climbs and (here.name == "stream" or (here.name, drive) == ("gully", "truck")):  # B20.46
            checks.append(BogCheck(f"climbing out of the {here} in {hex}", here.rule, self._abrupt))
        if self.border and self.border.name == "hedge" and drive in ("halftrack", "armored-car"):
            checks.append(BogCheck(f"the hedge between {hex} and {self.hex}", "B9"))
        return checks

    @property
    def check_to_enter(self) -> BogCheck | None:
        """The one Bog Check for the hex's ground, and for any wire or trench there (B26.43, B27.55)."""
        check = self._check_for_the_ground or self._check_for_a_gun
        fort = in_view(self.game, self.hex, WIRE) or in_view(self.game, self.hex, TRENCH)
        if not fort or self.origin == self.to or not can_bog(self.vehicle):
            return check
        check = check or BogCheck(
            f"the {fort.type} in {self.hex}", "B26.43" if fort.type == WIRE else "B27.55", self._abrupt
        )
        return check._replace(modifiers=(*check.modifiers, WIRE_BOG_DRM)) if fort.type == WIRE else check

    @property
    def _check_for_a_gun(self) -> BogCheck | None:
        guns = guns_in_the_way(self.game, self.vehicle, self.hex) if self.by_road else []
        known = any(not gun.hidden or gun.side == self.vehicle.side for gun in guns)
        return check_for_crushing(self.hex) if known else None

    @property
    def _check_for_the_ground(self) -> BogCheck | None:
        if self.by_road or self.hex == OFF or not can_bog(self.vehicle):
            return None
        unbroken = (terrain for terrain in self.terrains if not (terrain.woods and self.by_trail))
        if boggy := [terrain for terrain in unbroken if terrain.bog_drm is not None]:
            modifiers = self._abrupt + max(map(self._at_half, boggy), key=total)
            if self.climb > 0 and any(terrain.woods for terrain in boggy):
                modifiers += (Modifier(+1, "uphill into woods"),)
            return BogCheck(f"the {series(boggy)} in {self.hex}", boggy[0].rule, modifiers)
        ground = self.game.ground
        low = self.origin != self.to and ground.level(self.to) in (0, -1)
        if low and any(ground.terrain(point).name == "marsh" for point in geometry.around(self.to)):  # B16.43
            return BogCheck(f"the soft ground by the marsh in {self.hex}", "B16", self._abrupt)
        return None

    @property
    def _abrupt(self) -> tuple[Modifier, ...]:
        return (Modifier(+1, "across two levels"),) if self.abrupt else ()

    def _at_half(self, terrain: Terrain) -> tuple[Modifier, ...]:
        at_half = self._cost(terrain) == "half" and not (terrain.woods and self.mp > self.vehicle.allotment)
        return (Modifier(terrain.bog_drm or 0, "at half its MP"),) if at_half else ()
