"""One leg of a drive in a battle: any Start, the turns that it needs, and one new hex."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, halves, series
from rules.engine.game import Game
from rules.movement.allotment import rolling, stop_cost
from rules.movement.trail_breaks import leaves_by_its_trail
from rules.movement.vehicles.crossing import Crossing, DriveOptions
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.turning import VcaChange, bypass_facing, ends_of_bypass, facing, facings_for, turns_to
from rules.units.counters import Vehicle
from rules.units.markers import Marker
from rules.units.records import Gear


@dataclass(frozen=True)
class Leg:
    crossing: Crossing
    turns: list[VcaChange]
    vca: int  # The vehicle crosses with this facing.
    astray: Refusal | None = None  # This says why the vehicle's facing does not allow the leg, where no turn can help.

    @property
    def vehicle(self) -> Vehicle:
        return self.crossing.vehicle

    @property
    def start(self) -> int:
        """The MP for any Start (D2.12).

        To change between forward and Reverse, a vehicle first stops (D2.23), even from Motion (D2.24).
        """
        vehicle = self.vehicle
        if not rolling(vehicle):
            return 0 if vehicle.hex == OFF else stop_cost(vehicle)
        gear = vehicle.gear or ("forward" if vehicle.has(Marker.MOTION) else None)
        return 2 * stop_cost(vehicle) if gear not in (None, self.gear) else 0

    @property
    def gear(self) -> Gear:
        return "reverse" if self.crossing.manner.reverse else "forward"

    @property
    def mp(self) -> float:
        return self.start + sum(turn.mp for turn in self.turns) + self.crossing.mp_to_leave + self.crossing.mp

    @property
    def minimum_move(self) -> bool:
        """Whether the leg is a Minimum Move: the hex costs more than the vehicle's whole allotment (D2.15)."""
        return self.crossing.mp > self.vehicle.allotment

    @property
    def takes_everything(self) -> bool:
        return self.minimum_move or self.crossing.takes_all

    @property
    def may_bog(self) -> bool:
        crossing = self.crossing
        return bool(any(turn.check for turn in self.turns) or crossing.checks_to_leave or crossing.check_to_enter)

    @property
    def arrived(self) -> Vehicle:
        """The vehicle once the leg is driven, but for the MP. It stays in any Bypass until it drives on (D2.34)."""
        crossing = self.crossing
        return replace(
            facing(self.vehicle, self.vca),
            hex=crossing.hex,
            bypass=crossing.manner.bypass,
            off_road=not crossing.by_road and any(each.bog_drm is not None for each in crossing.terrains),
            into_woods_from=self.vehicle.hex if any(each.woods for each in crossing.terrains) else None,
            gear=self.gear,
            activity=replace(self.vehicle.activity, under_way=True),
        )

    def refusals(self, *, any_terrain: bool = False) -> Iterator[Refusal]:
        """What bars the leg, whether a player named its hex or a search found it."""
        yield from filter(None, [self.astray])
        if self.turns:
            yield from no_room_to_turn(self.crossing.game, self.vehicle, self.vca)
        yield from self.crossing.all_refusals(any_terrain=any_terrain)

    def not_with_mp_spent(self, spent: float) -> Iterator[Refusal]:
        """Refuses a hex that takes all the vehicle's MP, if it has spent any but for a Start (D2.7, D2.15)."""
        if self.takes_everything and (spent or self.turns or self.crossing.mp_to_leave):
            crossing = self.crossing
            cost = "all its MP" if crossing.takes_all else f"{halves(crossing.mp)} MP, which is more than it has"
            text = (
                f"{crossing.hex} costs {self.vehicle} {cost}, so it can go there only as its whole move, with no turn."
            )
            yield forbidden(text, "D2.7" if crossing.takes_all else "D2.15")


def legs_to(game: Game, vehicle: Vehicle, hex: Hex, manner: DriveOptions) -> list[Leg]:
    """Each way to make one leg. There are several for a vehicle with no facing, or at the edge of the map."""
    map = game.map
    if vehicle.hex == OFF:
        if hex == OFF or not map.on_the_edge(hex):
            raise Refused(impossible(f"{vehicle} must come on in a hex at the edge of the map.", "A2.6"))
        free = replace(vehicle, vca=None, tca=None) if vehicle.vca is not None else vehicle
        return [leg for outside in _beyond(game, hex) for leg in _legs(game, free, outside, map.point(hex), manner)]
    if hex == OFF and not map.on_the_edge(vehicle.hex):
        raise Refused(
            impossible(f"{vehicle} can leave only from the edge of the map, and is in {vehicle.hex}.", "A2.6")
        )
    ends = _beyond(game, vehicle.hex) if hex == OFF else [map.point(hex)]
    return [leg for end in ends for leg in _legs(game, vehicle, map.point(vehicle.hex), end, manner)]


def _beyond(game: Game, hex: Hex) -> list[Point]:
    return [point for point in geometry.around(game.map.point(hex)) if not game.map.name(point)]


def _legs(game: Game, vehicle: Vehicle, origin: Point, to: Point, manner: DriveOptions) -> list[Leg]:
    crossing = Crossing(game, vehicle, origin, to, manner)
    if vehicle.bypass:
        return [_out_of_bypass(crossing)]
    if origin == to:
        raise Refused(f"{vehicle} is in {vehicle.hex} already. To use MP there, {code('spend')} them.")
    if manner.bypass:
        return [_into_bypass(crossing, game.map.point(manner.bypass))]
    wanted = facings_for(geometry.side_towards(origin, to), manner.reverse)
    if vehicle.vca is None:
        return [Leg(crossing, [], vca) for vca in wanted]
    turns = turns_to(game, vehicle, *wanted)
    if game.trail_breaks and leaves_by_its_trail(game, vehicle, crossing.hex):
        turns = [turn._replace(check=None) for turn in turns]
    return [Leg(crossing, turns, turns[-1].vca if turns else vehicle.vca)]


def _into_bypass(crossing: Crossing, other: Point) -> Leg:
    vehicle, manner = crossing.vehicle, crossing.manner
    vca = bypass_facing(crossing.origin, crossing.to, other, manner.reverse)
    if vca is None:
        text = f"The side {crossing.hex}/{manner.bypass} does not begin at a corner of {vehicle.hex}."
        return Leg(crossing, [], vehicle.vca or 0, forbidden(text, "D2.3"))
    return Leg(crossing, turns_to(crossing.game, vehicle, vca), vca)


def _out_of_bypass(crossing: Crossing) -> Leg:
    """The leg that leaves a Bypass: straight on into the hex at the end of the hexside, or along one of that hex's
    sides (D2.33).
    """
    game, vehicle, manner = crossing.game, crossing.vehicle, crossing.manner
    straddled = {crossing.origin, game.map.point(vehicle.bypass or "")}
    ends = ends_of_bypass(game, vehicle, manner.reverse)
    for end, vca in ends:
        if not manner.bypass and crossing.to == end:
            return Leg(crossing, [], vca)
        if manner.bypass:
            for corner in straddled:
                other = game.map.point(manner.bypass or "")
                turned = bypass_facing(corner, crossing.to, other, manner.reverse)
                if turned is not None and {crossing.to, other} == straddled - {corner} | {end}:
                    return Leg(crossing, [VcaChange(turned, 1)], turned)
    onward = series((game.map.name(end) or OFF for end, _ in ends), "or")
    text = f"From Bypass {vehicle} can only go on into {onward}, or along one of its sides."
    return Leg(crossing, [], vehicle.vca or 0, forbidden(text, "D2.33"))
