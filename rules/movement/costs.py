"""What it costs to enter a hex, and what wrecks, vehicles and smoke add to that (D2.14, D10.2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.board.layout import Hex, hexside
from rules.board.location import Location
from rules.board.terrain import OPEN_GROUND, Terrain
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.options import Flag
from rules.fortifications.obstacles import cannot_drive, cost_to_drive
from rules.movement.stacking import excess_on_the_map
from rules.movement.towing import cost_of_towing
from rules.sight.smoke import smoke_at
from rules.units.counters import Vehicle, VehicleOrWreck, Wreck
from rules.units.figures import MovementType
from rules.units.places import location_of

REVERSE: dict[MovementType, int] = {"tracked": 4, "halftrack": 4, "truck": 3, "armored-car": 2}  # D2.21

Road = Annotated[bool | None, Flag("It goes by road; in a battle it does wherever it can, unless this is no")]
Reverse = Annotated[bool, Flag("It goes in Reverse")]


def smoke_cost(game: Game, place: Location | Hex, multiplier: int = 1) -> list[Modifier]:
    """The cost of the smoke in a hex, which is paid once, however many wrecks burn there (B25.141)."""
    if smoke_at(game, location_of(place)) and str(place) not in game.blazes:
        return [Modifier(multiplier, "smoke", "D10.2 B25.141")]
    return []


def road_rate(vehicle: Vehicle) -> float:
    """The MP that the vehicle pays for a road hex (D2.16)."""
    return 1 if vehicle.figures.drive == "wagon" or (vehicle.armored and not vehicle.exposed) else 0.5


def extras_on_foot(game: Game, place: Location | Hex) -> list[Modifier]:
    return [] if game.phase == "APh" else smoke_cost(game, place)  # A24.7


def ablaze(game: Game, place: Location | Hex) -> Iterator[Refusal]:
    if game.blazes and str(place) in game.blazes:
        yield forbidden(f"{place} is a terrain Blaze, which nothing may enter.", "B25.4", "D10.41")


@dataclass(frozen=True)
class Entering:
    """One vehicle entering one hex."""

    game: Game
    vehicle: Vehicle
    hex: Hex
    road: bool = False
    bypass: Hex | None = None
    reverse: bool = False
    to_push: bool = False

    @property
    def terrain(self) -> Terrain:
        return self.game.terrain_at(self.hex)

    @property
    def multiplier(self) -> int:
        drive = self.vehicle.figures.drive
        if self.reverse and drive == "motorcycle":
            raise Refused(impossible(f"{self.vehicle} is a motorcycle, and has no Reverse.", "D2.2", "D15.42"))
        if self.reverse and drive not in REVERSE:
            raise Refused(not_built("a wagon's Reverse", f"Turn it, or {code('put')} it there.", "D2.21"))
        return (2 if self.bypass else 1) * (REVERSE[drive] if self.reverse else 1)

    @property
    def rate(self) -> float | None:
        """The cost of the terrain itself, where the bot knows it on an own board."""
        if not self.bypass and (self.road or self.terrain.narrow):
            return road_rate(self.vehicle) * self.multiplier
        if self.bypass or self.terrain.name in ("open", "road", "orchard"):
            return float(OPEN_GROUND.costs[self.vehicle.figures.drive]) * self.multiplier
        return None

    @property
    def obstacles(self) -> list[VehicleOrWreck]:
        """The wrecks and vehicles that this one must reckon with (D2.14)."""
        if self.vehicle.figures.drive == "motorcycle":
            return []
        others = (other for other in self.game.in_hex(self.hex, VehicleOrWreck) if other.serial != self.vehicle.serial)
        # Paying for a hidden counter would give it away. An enemy's has been found by the time that this one pays.
        return [other for other in others if not other.hidden and _takes_room(other)]

    @property
    def extras(self) -> list[Modifier]:
        extras = smoke_cost(self.game, self.hex, self.multiplier)
        if obstacles := self.obstacles:
            extras.insert(0, Modifier(len(obstacles) * self._each * self.multiplier, series(obstacles), "D10.2 D2.14"))
        if self.game.battle and (excess := excess_on_the_map(self.game, Location(self.hex), self.vehicle.side)):
            extras.append(Modifier(excess, "overstacked Infantry", "A5.11"))
        dug = cost_to_drive(self.game, self.vehicle, self.hex)
        return [
            *extras,
            *(each._replace(value=each.value * self.multiplier) for each in dug),
            *cost_of_towing(self.vehicle),
        ]

    @property
    def blockers(self) -> list[VehicleOrWreck]:
        """The wrecks and vehicles that close this way in."""
        return self._in_the_bypass + self._in_the_lane

    def refusals(self) -> Iterator[Refusal]:
        yield from ablaze(self.game, self.hex)
        yield from cannot_drive(self.game, self.vehicle, self.hex, self.bypass)
        for other in self._in_the_bypass:
            yield forbidden(f"{other} fills the Bypass along {self.hex}/{self.bypass}.", "D10.2", "D2.31")
        if (blockers := self._in_the_lane) and (rule := self.terrain.closed_by):
            way = "one-lane bridge" if self.terrain.bridge else "sunken lane"
            pushable = self.terrain.bridge and any(isinstance(each, Wreck) for each in blockers)
            way_out = " A tracked AFV can push a wreck off it." if pushable else ""
            yield forbidden(f"The {way} in {self.hex} is closed by {series(blockers)}.{way_out}", "D10.2", rule)

    @property
    def _in_the_bypass(self) -> list[VehicleOrWreck]:
        """The wrecks and vehicles that close this Bypass (D2.31)."""
        if not self.bypass:
            return []
        side = hexside(self.hex, self.bypass)
        near = self.game.in_hex(self.hex, VehicleOrWreck) + self.game.in_hex(self.bypass, VehicleOrWreck)
        return [o for o in near if o.serial != self.vehicle.serial and o.bypass and hexside(o.hex, o.bypass) == side]

    @property
    def _in_the_lane(self) -> list[VehicleOrWreck]:
        """The wrecks and vehicles that close a way with room for only one (B6.431, B4.43)."""
        terrain = self.terrain
        if not terrain.closed_by or (self.to_push and terrain.bridge) or self.vehicle.figures.drive == "motorcycle":
            return []
        if self.vehicle.figures.size >= 2:
            return []
        return [
            o for o in self.game.in_hex(self.hex, VehicleOrWreck) if o.serial != self.vehicle.serial and _takes_room(o)
        ]

    @property
    def _each(self) -> int:
        """What each obstacle costs (D2.14, B3.42)."""
        woods = any(each.woods for each in self.game.ground.terrains(self.game.map.point(self.hex)))
        if self.bypass:
            return 1
        if (self.terrain.narrow and (self.road or not self.game.battle)) or (woods and self.road):
            return 4
        return 2 if woods or self.road else 1


def _takes_room(vehicle: VehicleOrWreck) -> bool:
    """Whether the vehicle or wreck is an obstacle to others. A motorcycle is in nobody's way (D15.3)."""
    return isinstance(vehicle, Wreck) or vehicle.figures.drive != "motorcycle"
