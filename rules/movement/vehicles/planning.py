"""Working out a drive in a battle, leg by leg, before any of it is driven."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, halves
from rules.engine.game import Game
from rules.engine.views import view
from rules.movement.allotment import mp_left, too_dear
from rules.movement.costs import road_rate
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.driving import OwnMp
from rules.movement.vehicles.legs import Leg, legs_to
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.starting import read_starting_figures
from rules.movement.vehicles.turning import VcaChange, facing, for_the_turret, turns_to
from rules.movement.vehicles.wayfinding import find_way
from rules.setup.facing import bypass_refusals
from rules.units.counters import Vehicle, VehicleOrWreck


@dataclass(frozen=True)
class Plan:
    game: Game
    vehicle: Vehicle
    waypoints: tuple[Hex, ...]
    manner: DriveOptions
    mp: OwnMp = None  # This is the player's own total for the terrain.
    vca: int | None = None  # The vehicle ends with this facing.
    overrun_mp: int = 0  # The vehicle spends these with the cost of its last hex (D7.1).

    @cached_property
    def legs(self) -> list[Leg]:
        """The legs of the drive.

        Where there is a choice, as of the first facing, the one that makes the whole drive cheapest is taken.
        """
        drives: list[list[Leg]] = [[]]
        for number, waypoint in enumerate(self.waypoints, 1):
            for hex in self._way(min(drives, key=self._rank), waypoint, last=number == len(self.waypoints)):
                last = (number, hex) == (len(self.waypoints), waypoint)
                manner = self.manner if last else self.manner._replace(bypass=None, all_mp=False)
                drives = [[*legs, leg] for legs in drives for leg in legs_to(self.game, self._after(legs), hex, manner)]
        return min(drives, key=lambda legs: (*self._rank(legs), len(self._last_turns(legs))))

    @property
    def last_turns(self) -> list[VcaChange]:
        return self._last_turns(self.legs)

    @property
    def arrived(self) -> Vehicle:
        return facing(self.legs[-1].arrived, self.legs[-1].vca if self.vca is None else self.vca)

    @property
    def own_figure(self) -> bool:
        """Whether the player answers for the terrain."""
        return self.mp not in (None, "all")

    def mp_for(self, index: int, leg: Leg) -> float:
        """What a leg's hex costs, without its Start and turns."""
        if not self.own_figure:
            return leg.crossing.mp_to_leave + leg.crossing.mp
        own = self.mp if index == 0 and isinstance(self.mp, int | float) else 0
        return own + sum(extra.value for extra in leg.crossing.extras)

    @property
    def cost(self) -> float:
        turning = sum(turn.mp for turns in (*(leg.turns for leg in self.legs), self.last_turns) for turn in turns)
        return (
            self.overrun_mp + turning + sum(leg.start + self.mp_for(index, leg) for index, leg in enumerate(self.legs))
        )

    @property
    def mp_to_spare(self) -> float:
        return 0 if self.takes_everything else round(mp_left(self.vehicle) - self.cost, 6)

    @property
    def turret_hexspines(self) -> float:
        """How far the vehicle's turret may turn on the way (D3.12)."""
        game, arrived = self.game, self.arrived
        rest = mp_left(self.vehicle) - self.cost if self.takes_everything else 0
        hexspines = for_the_turret(game, arrived, rest + sum(turn.mp for turn in self.last_turns))
        for index, leg in enumerate(self.legs):
            hexspines += for_the_turret(game, leg.vehicle, leg.start + sum(turn.mp for turn in leg.turns))
            hexspines += for_the_turret(game, leg.arrived, self.mp_for(index, leg))
        return hexspines

    @property
    def calls_for_a_roll(self) -> bool:
        return self.may_bog or bool(self.legs[0].start and self.vehicle.figures.known.red_mp)

    @property
    def may_bog(self) -> bool:
        return any(leg.may_bog for leg in self.legs) or any(turn.check for turn in self.last_turns)

    def idle_drm(self, drm: int) -> Iterator[Refusal]:
        if drm and not (self.may_bog or self.own_figure):
            yield impossible(f"{code('drm:')} is for Bog Checks, and there is none on that way.", "D8.21")

    @property
    def takes_everything(self) -> bool:
        return self.mp == "all" or (not self.own_figure and self.legs[-1].takes_everything)

    def refusals(self, rule: str, more_mp: float = 0) -> Iterator[Refusal]:
        """Yields every reason against the drive. `more_mp` are those that the vehicle will spend in its last hex."""
        if wrong := list(bypass_refusals(self.game, self.waypoints[-1], self.manner.bypass)):
            yield from wrong
            return
        if OFF in self.waypoints[:-1]:
            yield impossible("A vehicle that has left the map goes no further.", "A2.6")
            return
        if barred := [refusal for leg in self.legs for refusal in leg.refusals(any_terrain=self.own_figure)]:
            yield from barred
        else:
            yield from self._unaffordable(rule, more_mp)
        self._read_figures()

    def _unaffordable(self, rule: str, more_mp: float) -> Iterator[Refusal]:
        vehicle, legs = self.vehicle, self.legs
        if legs[-1].crossing.manner.bypass and self.last_turns:
            yield forbidden(f"In Bypass {vehicle} faces along its hexside, and cannot turn.", "D2.33")
        yield from no_room_to_turn(self.game, legs[-1].arrived, self.vca)
        costly = [] if self.own_figure else [leg for leg in legs if leg.takes_everything]
        if not costly:
            yield from too_dear(vehicle, self.cost + more_mp, mp_left(vehicle), rule)
            return
        did = vehicle.activity
        yield from too_dear(vehicle, 0.5, mp_left(vehicle), rule) if did.mp_to_start else ()
        otherwise = did.mp_spent - did.mp_to_start + more_mp + self.overrun_mp + len(self.last_turns) + len(legs) - 1
        yield from costly[0].not_with_mp_spent(otherwise)

    def _read_figures(self) -> None:
        """Asks for whatever the drive's rolls will need, before any is made."""
        if self.own_figure:
            return
        if self.legs[0].start:
            read_starting_figures(self.vehicle)
        if self.may_bog:
            self.vehicle.figures.need("ground_pressure")

    # Finding the legs

    def _after(self, legs: list[Leg]) -> Vehicle:
        return legs[-1].arrived if legs else self.vehicle

    def _way(self, legs: list[Leg], goal: Hex, *, last: bool) -> list[Hex]:
        here, map = self._after(legs), self.game.map
        if OFF in (here.hex, goal) or map.range(here.hex, goal) <= 1:
            return [goal]
        if self.own_figure:
            raise Refused(impossible(f"{goal} is not next to {here.hex}. With {code('mp:')}, name every hex.", "D2.1"))
        left = max(mp_left(self.vehicle) - sum(leg.mp for leg in legs), 0)
        seen = view(self.game, frozenset({here.side}))  # It must not steer round an enemy that is hidden.
        if way := self._search(seen, here, goal, left, last=last):
            return way
        # If only counters or fires are in the way, the way through them is refused as a named path is, by their names.
        in_the_way = {vehicle.serial for vehicle in seen.every(VehicleOrWreck) if vehicle.serial != here.serial}
        others = {serial: counter for serial, counter in seen.counters.items() if serial not in in_the_way}
        cleared = replace(seen, counters=others, blazes=Game().blazes)
        if (in_the_way or seen.blazes) and (way := self._search(cleared, here, goal, left, last=last)):
            return way
        text = f"{self.vehicle} has no way from {here.hex} to {goal} within {halves(left)} MP"
        if map.range(here.hex, goal) * road_rate(here) > left:
            raise Refused(impossible(f"{text}: it is too far.", "D2.1"))
        if self.manner.road:
            raise Refused(impossible(f"{text} by road.", "D2.1"))
        hint = "To try other ground, or to risk Bog, name the hexes on both sides of it in the path."
        raise Refused(impossible(f"{text} over ground that it can enter with no Bog Check. {hint}", "D2.1"))

    def _search(self, game: Game, here: Vehicle, goal: Hex, left: float, *, last: bool) -> list[Hex] | None:
        if not (last and self.manner.bypass):
            return find_way(game, here, goal, self.manner, left)
        # D2.3: a Bypass begins at either end of its hexside.
        ends = [hex for hex in game.map.around(goal) if game.map.adjacent(hex, self.manner.bypass)]
        ways = [way for end in ends if (way := find_way(game, here, end, self.manner, left))]
        return [*min(ways, key=len), goal] if ways else None

    def _rank(self, legs: list[Leg]) -> tuple[bool, float]:
        barred = any(any(leg.refusals()) for leg in legs[:1] + legs[-1:])
        return barred, sum(leg.mp for leg in legs)

    def _last_turns(self, legs: list[Leg]) -> list[VcaChange]:
        vehicle = self._after(legs)
        return [] if self.vca is None or vehicle.hex == OFF else turns_to(self.game, vehicle, self.vca)
