"""Where a unit could go, and what each place is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from bot.panel.driving import bypass_moves, in_place, reverse_moves
from bot.service.screen import Choice
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.text import some
from rules.engine.game import Game
from rules.engine.judging import allowed, allowed_ideas
from rules.engine.options import Scope
from rules.fortifications.types import described
from rules.move_orders.at_the_edge import bypasses, crest_moves
from rules.move_orders.move import Move
from rules.move_orders.wave_forming import targets_of, wave_around
from rules.movement.infantry.dash import ways_to_dash
from rules.movement.infantry.footpaths import footpaths
from rules.movement.movers import could_move
from rules.movement.portage import mf_left
from rules.movement.reach import Way, within_reach
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.planning import Plan
from rules.opponent.entering import come_on
from rules.opponent.moves import facing_the_enemy, way_off
from rules.opponent.situation import Situation
from rules.opponent.standing import Outlook, Standing
from rules.sight.line import is_blocked
from rules.units.counters import Fortification, Infantry, Unit, Vehicle, Wreck
from rules.units.markers import Marker

FEW = 4
LIKELIEST, OTHERS = 8, 12  # This many hexes are weighed for the few.
MOST_WATCHERS = 12  # Sight is traced to this many enemies, the nearest.
OVERRUN_REACH = 4  # Overruns are offered at this range or less.
DOUBLE_TIME_MF = 2  # A4.5
# Each of these picks one of the few: the best in all, the furthest on, the best shot, the most salvage, the safest.
_MERITS: tuple[Callable[[Standing], tuple[float, ...]], ...] = (
    lambda there: (there.total,),
    lambda there: (there.progress, there.total),
    lambda there: (there.offence, there.total),
    lambda there: (there.pickings, there.total),
    lambda there: (there.safety, there.total),
)


@dataclass(frozen=True)
class Destinations:
    """The allowed moves of a vehicle or a stack, in the MPh or the APh."""

    scope: Scope
    movers: tuple[Unit, ...]

    @property
    def game(self) -> Game:
        return self.scope.game

    @cached_property
    def _situation(self) -> Situation:
        return Situation(self.scope, self.movers[0].side)

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self._situation, self.movers)

    @property
    def reaches_far(self) -> bool:
        """Whether there are more hexes to go to than the few. Otherwise the adjacent ones are all offered."""
        return self.game.battle and self.game.phase == "MPh"

    @cached_property
    def _ways(self) -> dict[Hex, Way]:
        """The ways that keep out of the enemy's hexes. A vehicle keeps 1 MP, to stop with."""
        taken = {str(each.location) for each in self._situation.enemies}
        ways = within_reach(self.game, self.movers, spare=int(isinstance(self.movers[0], Vehicle)))
        return {way.path[-1]: way for way in ways if taken.isdisjoint(way.path)}

    def few(self) -> list[Move]:
        """Some moves that are good for different reasons."""
        if not self.reaches_far:
            return self._adjacent()
        is_off = self.movers[0].hex == OFF
        advised = (come_on if is_off else way_off)(self._situation, self.movers)
        moves = [advised.action] if advised and isinstance(advised.action, Move) else []
        if is_off:
            others = (move for move in self._adjacent() if move.hex not in (each.hex for each in moves))
            return [*moves, *islice(others, FEW)]
        found = (self._by(self._ways[hex], there) for hex, there in self._picked())
        return [*moves, *islice(filter(None, found), FEW)] or self._adjacent()

    def _picked(self) -> Iterator[tuple[Hex, Standing]]:
        outlook, map = self._outlook, self.game.map
        hexes = sorted(self._ways, key=outlook.at_a_glance, reverse=True)
        rest = hexes[LIKELIEST:]
        weighed = {
            hex: outlook.by_way_of(self._ways[hex].path, outlook.standing(hex))
            for hex in (*hexes[:LIKELIEST], *rest[:: len(rest) // OTHERS + 1])
        }
        picked = list(dict.fromkeys(max(weighed, key=lambda hex: merit(weighed[hex])) for merit in _MERITS if weighed))
        for hex in sorted(weighed, key=lambda hex: -weighed[hex].total):
            if all(map.range(hex, other) > 1 for other in picked):
                picked.append(hex)
        return ((hex, weighed[hex]) for hex in picked)

    def _by(self, way: Way, there: Standing | None = None) -> Move | None:
        """The move along that way. An AFV ends it facing the enemy, if it has the MP."""
        turned = facing_the_enemy(self._outlook, way, there.threat if there else None)
        return next(
            (move for move in (turned, Move(self.movers, way.path)) if move and allowed(move, self.scope)), None
        )

    def _adjacent(self) -> list[Move]:
        moves = (each for each in allowed_ideas(self.scope, [Move], self.movers[0]) if isinstance(each, Move))
        roads = {move.hex: move.road for move in moves}
        own = (Move(self.movers, hex, road=road) for hex, road in roads.items())
        return [move for move in own if allowed(move, self.scope)]

    def every(self) -> list[Move]:
        """A move to each hex that can be reached, in the order of the map."""
        if not self.reaches_far:
            return self._adjacent()
        entries = self._situation.land.edge if self.movers[0].hex == OFF else []
        moves = [*self._adjacent(), *filter(None, map(self._by, self._ways.values()))]
        moves += (move for hex in entries if allowed(move := Move(self.movers, (hex,)), self.scope))
        return self._in_order(moves)

    def by_assault_movement(self) -> Iterator[Move]:
        if self._stack and self.game.phase == "MPh":
            moves = (replace(move, assault=True) for move in self._adjacent())
            yield from (move for move in moves if allowed(move, self.scope))

    def by_dash(self) -> Iterator[Move]:
        if self._stack and self.game.battle and self.game.phase == "MPh":
            moves = (Move(self.movers, way, dash=True) for way in ways_to_dash(self.game, self._stack[0]))
            yield from (move for move in moves if allowed(move, self.scope))

    def by_bypass(self) -> Iterator[Move]:
        first = self.movers[0]
        return bypass_moves(self.scope, first) if isinstance(first, Vehicle) else bypasses(self.scope, self._stack)

    def in_reverse(self) -> Iterator[Move]:
        first = self.movers[0]
        return reverse_moves(self.scope, first) if isinstance(first, Vehicle) else iter(())

    def in_place(self) -> Iterator[Choice]:
        first = self.movers[0]
        return in_place(self.scope, first) if isinstance(first, Vehicle) else iter(())

    def by_crest(self) -> Iterator[Move]:
        return crest_moves(self.scope, self._stack) if self._stack else iter(())

    def by_human_wave(self) -> Iterator[Move]:
        """The widest wave that the stack could be part of, at each enemy in its sight."""
        game = self.game
        if self._stack and game.battle and game.phase == "MPh" and (units := wave_around(game, self._stack[0])):
            moves = (Move(tuple(units), (target.hex,), wave=True) for target in targets_of(game, units))
            yield from (move for move in moves if allowed(move, self.scope))

    def by_overrun(self) -> Iterator[Move]:
        """An overrun of each enemy hex that the vehicle can reach, with all aboard who can join in."""
        game, vehicle = self.game, self.movers[0]
        if not (isinstance(vehicle, Vehicle) and self.reaches_far) or vehicle.hex == OFF:
            return
        aboard = tuple(unit for unit in game.passengers(vehicle) if not unit.has(Marker.BROKEN, Marker.PINNED))
        held = (each.hex for each in self._situation.enemies if each.hex != OFF)
        near = (hex for hex in dict.fromkeys(held) if game.map.range(vehicle.hex, hex) <= OVERRUN_REACH)
        for hex in near:
            moves = (Move(self.movers, (hex,), overrun=True, with_=each) for each in ([aboard, ()] if aboard else [()]))
            yield from islice((move for move in moves if allowed(move, self.scope)), 1)

    def by_armored_assault(self) -> Iterator[Move]:
        """The stack's moves, with an AFV of its hex going along."""
        if self._stack and self.reaches_far:
            for afv in self.game.at(self._stack[0].location, Vehicle):
                if afv.side == self.game.side and afv.figures.known.armor != "none" and could_move(self.game, afv):
                    moves = (Move((afv, *self.movers), way.path) for way in self._ways.values())
                    yield from (move for move in moves if allowed(move, self.scope))

    def by_double_time(self) -> Iterator[Move]:
        """The moves that only Double Time makes possible."""
        if (stack := self._stack) and self.reaches_far and stack[0].hex != OFF:
            mf = min(mf_left(self.game, stack).values()) + DOUBLE_TIME_MF
            for way in islice(footpaths(self.game, stack, stack[0].location, mf), 1, None):
                move = Move(self.movers, tuple(map(str, way.locations[1:])), double=True)
                if not way.locations[-1].floor and move.hex[-1] not in self._ways and allowed(move, self.scope):
                    yield move

    @property
    def _stack(self) -> list[Infantry]:
        return [each for each in self.movers if isinstance(each, Infantry)]

    def _in_order(self, moves: list[Move]) -> list[Move]:
        by_end: dict[Location, dict[str, Move]] = {}  # A foxhole is a second place to go within its Location.
        for move in moves:
            by_end.setdefault(Location.named(move.hex[-1]), {})[move.hex[-1]] = move
        return [move for end in self.game.in_map_order(by_end) for move in by_end[end].values()]

    def describe(self, move: Move) -> str:
        """What the move's last hex is, and who could see the mover there."""
        game, end = self.game, Location.named(move.hex[-1])
        if (hex := end.hex) == OFF:
            return "off the map"
        if move.bypass or move.crest:
            return "; ".join(
                filter(None, ["in the open" if move.bypass else "cover +2 from its front", self._progress(hex)])
            )
        terrain = game.terrain_at(hex)
        place = [f"{terrain} (cover +{terrain.tem})" if terrain.tem > 0 else str(terrain), *self._company(end)]
        place[:0] = ["upstairs"] if end.floor else []
        if not game.battle:
            return ", ".join(place)
        mover = self.movers[0]
        if (
            isinstance(mover, Vehicle)
            and Plan(game, mover, move.hex, DriveOptions(move.road, move.reverse), None).may_bog
        ):
            place.append("may bog")
        return "; ".join(filter(None, [", ".join(place), self._progress(hex), self._watchers(end)]))

    def _company(self, end: Location) -> Iterator[str]:
        yield from map(described, self.game.at(end, Fortification))
        if wrecks := self.game.at(end, Wreck):
            yield f"{'behind' if self._stack else 'beside'} a wreck ({wrecks[0].name})"
        if enemies := [each.name for each in self._situation.enemies if each.location == end]:
            yield f"at close quarters with {some(enemies, 2)}"

    def _progress(self, hex: Hex) -> str:
        if not (objective := self._situation.objective):
            return ""
        far = min(self.game.map.range(hex, goal) for goal in objective)
        return {0: "in the objective", 1: "next to the objective"}.get(far, f"{far} hexes from the objective")

    def _watchers(self, end: Location) -> str:
        enemies = self._situation.nearest_enemies(end.hex, MOST_WATCHERS)
        if watchers := [each.name for each in enemies if not is_blocked(self.game, each.location, end)]:
            return f"{some(watchers, 2)} can see it"
        if len(enemies) < len(self._situation.enemies):
            return "no enemy nearby can see it"
        return "out of the enemy's sight" if enemies else ""
