"""What a broken unit fears: the enemies that it can see, and the ground that they sweep (A10.5)."""

from collections.abc import Container, Iterator
from functools import cache

from msgspec.structs import replace

from rules.board.corner import Corner
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import height_advantage, hexside_tem
from rules.core.sides import BYSTANDER
from rules.engine.game import Game
from rules.engine.views import view
from rules.fire.ift.fire_groups import are_adjacent, armed_enemies
from rules.fire.ift.vehicle_mg import NORMAL_RANGE
from rules.fire.line.arcs import in_arc, step_between
from rules.fire.line.cases import is_open_ground
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.fortifications.obstacles import hazards
from rules.fortifications.occupancy import entrenchment_of
from rules.morale.prisoners import is_outnumbered
from rules.movement.infantry.rowhouses import between_rowhouses, corners_between
from rules.sight.corners import standpoints
from rules.sight.cover import tem, tem_against_fire
from rules.sight.line import Sight
from rules.units.counters import Crewed, Gun, Infantry, Unit, Vehicle, Weapon, carrier_of
from rules.units.markers import MOUNTS, SHAKEN, Marker, Mount
from rules.units.personnel import SMC
from rules.units.places import footing
from rules.units.ratings import has_own_firepower, rating_of
from rules.units.weapons import firearm_of

FARTHEST = 16  # A10.532


class Danger:
    """The threats to one broken unit.

    They go by what both sides can see, for a hidden enemy frightens nobody (A10.533).
    """

    def __init__(self, game: Game, unit: Infantry, *, over_shellholes: bool = False) -> None:
        self.game, self.unit = view(game, BYSTANDER), unit
        self.over_shellholes = over_shellholes  # The unit's rout takes them as Open Ground (B2.4).
        self.hazards = hazards(game, unit)
        self.enemies = armed_enemies(self.game, unit)
        self.enemy_locations = list(dict.fromkeys(each.location for each in self.enemies))
        self.unbroken = [each for each in self.enemies if not each.has(*SHAKEN, Marker.MELEE)]
        # The search for a rout asks these again and again.
        self.sees, self._sweepers = cache(self._sees), cache(self._find_enemies_with_ffmo)

    def _sees(self, location: Location, other: Location) -> bool:
        return any(Sight(self.game, each, location).clear for each in standpoints(self.game, other, self.enemies))

    def beside(self, location: Location, enemies: list[Unit]) -> list[Unit]:
        """The enemies in that Location, or ADJACENT to it."""
        around = self.game.locations_around(location._replace(pillbox=False))
        around += [each.location for each in enemies if each.in_pillbox or location.pillbox]  # B30.2
        return [
            each
            for each in enemies
            if (there := each.location) == location or (there in around and are_adjacent(self.game, location, there))
        ]

    def threatening(self, location: Location) -> list[Unit]:
        return self.beside(location, self.unbroken)

    def covering(self, location: Location) -> Iterator[Unit]:
        """The unbroken enemies that have the Location in sight and in Normal Range."""
        ranges = {each.hex: self.game.map.range(location.hex, each.hex) for each in self.enemy_locations}
        for enemy in self.unbroken:
            range = ranges[enemy.hex]
            if range <= FARTHEST and range <= self._reach(enemy) and self.sees(location, enemy.location):
                yield enemy

    def _find_enemies_with_ffmo(self, location: Location, below: Hex | None) -> list[Unit]:
        """The enemies that would get FFMO in the hex (A10.531).

        The unit has climbed from the hex `below`, if that is given.
        """
        there = replace(self.unit, **footing(location))
        game = self.game
        if (
            self.over_shellholes
            and location != self.unit.location
            and game.terrain_at(location.hex).name == "shellhole"
        ):
            game = replace(game, terrain=game.terrain | {location.hex: "open"})
        enemies = self.covering(location) if is_open_ground(game, location.hex) else ()
        lines = ((enemy, line) for enemy in enemies if (line := LineOfFire(game, enemy, there)).sight.clear)
        return [enemy for enemy, line in lines if not (self._has_tem(line, there, below) or line.sight.hindrances)]

    def _has_tem(self, line: LineOfFire, there: Infantry, below: Hex | None) -> bool:
        """Whether the hex gives a TEM against fire along this line (B10.31).

        Height Advantage is lost against fire across the hexside by which the unit climbs.
        """
        ground, point = self.game.ground, self.game.map.point
        ends = point(there.hex), point(line.firer.hex)
        floor = line.firer.floor
        if below and height_advantage(ground, *ends, None, floor) != height_advantage(
            ground, *ends, point(below), floor
        ):
            return bool(tem(line.game, there, line.firer).value or hexside_tem(ground, *ends, floor=floor).value)
        return bool(line.tem(there).value)

    def _below(self, location: Location, came_from: Location | None) -> Hex | None:
        level, point = self.game.ground.level, self.game.map.point
        return came_from.hex if came_from and level(point(came_from.hex)) < level(point(location.hex)) else None

    def is_open(self, location: Location, came_from: Location | None = None) -> bool:
        return bool(self._sweepers(location, self._below(location, came_from)))

    def interdicted(self, location: Location, came_from: Location | None = None) -> bool:
        """Whether the unit is Interdicted in the hex (A10.532).

        An enemy cannot Interdict if its fire would be halved or hampered, or if it would have to turn.
        """
        return any(self._interdictors(location, came_from))

    def _interdictors(self, location: Location, came_from: Location | None) -> Iterator[Unit]:
        for enemy in self._sweepers(location, self._below(location, came_from)):
            in_range = self.game.map.range(enemy.hex, location.hex) <= self._reach(enemy, at=location.hex)
            if in_range and not self._hampered(enemy):
                yield enemy

    def interdicted_corner(self, start: Location, end: Location) -> Corner | None:
        """The corner at which a step between rowhouses is Interdicted, if the other way round is no safer (B23.71)."""
        if not between_rowhouses(self.game, start.hex, end.hex):
            return None
        corners = corners_between(self.game, start.hex, end.hex)
        swept = all(any(self._sweeps(enemy, corner) for enemy in self.unbroken) for corner in corners)
        return corners[0] if corners and swept else None

    def _sweeps(self, enemy: Unit, corner: Corner) -> bool:
        sight = Sight(self.game, enemy, corner)
        if sight.range > self._reach(enemy, at=corner.hex) or self._hampered(enemy):
            return False
        return sight.clear and not (sight.hindrances or tem_against_fire(self.game, corner, enemy).value)

    def gun_that_loses_acquisition(self, location: Location, came_from: Location) -> Crewed | None:
        """The gun that gives up its Acquisition to Interdict there, if nobody can Interdict for nothing (C6.5)."""
        guns = []
        for enemy in self._interdictors(location, came_from):
            gun = self.game.gun_or_self(enemy)
            if isinstance(gun, Infantry) or not self._would_lose_acquisition(gun, location.hex):
                return None
            guns.append(gun)
        return next(iter(guns), None)

    def _would_lose_acquisition(self, gun: Crewed, hex: Hex) -> bool:
        """A gun keeps it against the same target, and so does a vehicle that can use its BMG or AAMG instead."""
        if not gun.acquired or gun.acquired.follows == self.unit.serial or gun.acquired.hex == hex:
            return False
        others = self._ranges_of_vehicle(gun, hex, ("bmg", "aamg")) if isinstance(gun, Vehicle) else ()
        return self.game.map.range(gun.hex, hex) > max(others, default=-1)

    def _hampered(self, enemy: Unit) -> bool:
        if isinstance(enemy, Vehicle):
            pinned = enemy.has(Marker.PINNED) and enemy.figures.known.armor != "closed"
            return under_way(enemy) or bool(pinned or enemy.has(Marker.MOTION, Marker.PAST_STUN, Marker.ENCIRCLED))
        if is_outnumbered(self.game, enemy):  # A20.52
            return True
        smc = [each for each in self.unbroken if each.location == enemy.location and each.type in SMC]
        in_water = self.game.terrain_at(enemy.hex).name in ("marsh", "stream")
        return (
            bool(enemy.has(Marker.CX, Marker.PINNED, Marker.ENCIRCLED))
            or in_water
            or (not has_own_firepower(enemy) and len(smc) < 2)
        )

    def _bears(self, enemy: Vehicle | Gun, weapon: Mount, at: Hex | None) -> bool:
        if at is None or at == enemy.hex:
            return True
        # No rout stops the game to ask for a figure, so a turret that is not known is taken to be one.
        turreted = weapon in ("ma", "cmg") and enemy.figures.known.turret != "NT" and enemy.tca is not None
        arc = enemy.tca if turreted else enemy.vca
        return weapon == "aamg" or arc is None or in_arc(arc, step_between(self.game, enemy.hex, at))

    def _reach(self, enemy: Unit, at: Hex | None = None) -> int:
        """The enemy's longest Normal Range. Given a hex, only weapons that could fire there with no DRM count."""
        if isinstance(enemy, Vehicle):
            return max(self._ranges_of_vehicle(enemy, at), default=-1)
        rating = rating_of(enemy, self.game.battle)
        held = [each for each in self.game.stack(enemy.location) if carrier_of(each) == enemy.serial]
        firearms = (
            firearm_of(each) for each in held if isinstance(each, Weapon) and not each.has(Marker.MALFUNCTIONED)
        )
        working = (
            each for each in held if isinstance(each, Gun) and not (each.fault("ma") or each.has(Marker.LIMBERED))
        )
        guns = (FARTHEST for gun in working if self._bears(gun, "ma", at))
        own = rating.range if rating and rating.firepower else -1
        return min(max([own, *guns, *(each.range for each in firearms if each)]), FARTHEST)

    def _ranges_of_vehicle(self, enemy: Vehicle, at: Hex | None, among: Container[Mount] = MOUNTS) -> Iterator[int]:
        """The Normal Range of each of the vehicle's weapons that counts.

        Being BU costs the gun +1 and puts the AAMG out of reach, but does nothing to the other MG.
        """
        known = enemy.figures.known
        exposed = known.armor == "none" or enemy.has(Marker.CE)
        if "ma" in among and (known.gun or "")[:1].isdigit() and not enemy.fault("ma") and self._bears(enemy, "ma", at):
            yield FARTHEST if exposed or at is None else -1
        for mg in (mg for mg in known.mgs or () if mg.mount in among):
            manned = exposed or mg.mount != "aamg" or at is None
            if manned and not (mg.optional or enemy.fault(mg.mount)) and self._bears(enemy, mg.mount, at):
                yield NORMAL_RANGE[mg.mount]

    def must_rout(self) -> bool:
        here = self.unit.location
        if here.pillbox:  # B25.4, B30.5
            return here.hex in self.game.blazes
        return str(here) in self.game.blazes or bool(self.threatening(here)) or self.is_exposed

    @property
    def is_exposed(self) -> bool:
        """Whether the unit is in Open Ground where it stands, as it is not in an entrenchment (B27.41)."""
        return not entrenchment_of(self.game, self.unit) and self.is_open(self.unit.location)

    def may_break(self) -> bool:
        """Whether the unit may break voluntarily (A10.41)."""
        return bool(self.threatening(self.unit.location) or any(self.covering(self.unit.location)))
