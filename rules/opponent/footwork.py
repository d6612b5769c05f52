"""How the levels that plan move Infantry. A move is weighed together with the advance that will follow it.

So one search finds every script: a rush, a creep by Assault Movement, a fall back, and a skulk out of sight and back.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.engine.judging import allowed
from rules.move_orders.move import Move
from rules.movement.portage import conveyed, free_load, load_of, mf_left
from rules.opponent.artillery import risks_from_shells
from rules.opponent.fieldworks import ways_into_shelter
from rules.opponent.forethought import Forethought
from rules.opponent.moves import WORTH_THE_TROUBLE, blasts_to_avoid, into_shelter, why_go
from rules.opponent.screens import smoke_for
from rules.opponent.situation import Advice
from rules.opponent.standing import Standing
from rules.units.counters import Infantry
from rules.units.markers import Marker

DOUBLE_TIME = 2  # A4.5
WINDED = 0.05  # Double Time costs this much, for the unit then fights worse, and cannot do it again next turn.
FIRED_AGAIN = 0.35  # Besides the worst hex of a path, each other counts for this share of its risk.
STOPPED = 1.2  # Fire stops a unit this many times as often as its expected harm.
MOST_TRIED = 4


class Walk(NamedTuple):
    """A MPh's path, which begins where the stack stands."""

    path: tuple[Location, ...]
    mf: float = 0
    worst: float = 0
    in_all: float = 0
    assault: bool = False

    @property
    def risk(self) -> float:
        return min(self.worst + FIRED_AGAIN * (self.in_all - self.worst), 0.9)


class Script(NamedTuple):
    worth: float
    walk: Walk
    end: Location  # The stack means to be here after its advance.
    there: Standing


@dataclass(frozen=True)
class Footwork:
    outlook: Forethought

    @cached_property
    def _stack(self) -> tuple[Infantry, ...]:
        return tuple(each for each in self.outlook.movers if isinstance(each, Infantry))

    @cached_property
    def _here(self) -> Location:
        return self.outlook.unit.location._replace(pillbox=False)

    @cached_property
    def _mf(self) -> float:
        """The MF at a walk. It takes 1 to get out of a fortification."""
        return min(mf_left(self.outlook.situation.game, self._stack).values()) - bool(self.outlook.unit.inside)

    @cached_property
    def _most_mf(self) -> float:
        game, stack = self.outlook.situation.game, self._stack
        tired = (each.has(Marker.CX, Marker.WOUNDED) or each.activity.winded or conveyed(each) for each in stack)
        if any(tired) or any(each.activity.mf_spent for each in stack):
            return self._mf
        return self._mf + DOUBLE_TIME - any(load_of(game, each) >= free_load(each) for each in stack)

    @cached_property
    def _held(self) -> set[Location]:
        return {each.location for each in self.outlook.situation.enemies}

    @cached_property
    def _closed(self) -> set[Location]:
        game = self.outlook.situation.game
        return {*map(Location, blasts_to_avoid(game, self.outlook.unit)), *map(Location.named, game.blazes)}

    def _steps(self, location: Location) -> list[tuple[Location, float]]:
        steps = self.outlook.situation.land.steps_on_foot(self._stack[0], location)
        return [each for each in steps if each[0] not in self._closed]

    def _ends(self) -> list[Location]:
        """The Locations to weigh: at each range the best at a glance, with the stack's own and the best upstairs."""
        outlook, map = self.outlook, self.outlook.situation.game.map

        def onward(way: tuple[Location, float]) -> list[tuple[Location, float]]:
            here, mf = way
            goes_on = mf <= self._most_mf and (here not in self._held or not mf)
            return [(there, mf + cost) for there, cost in self._steps(here)] if goes_on else []

        rings: dict[object, list[tuple[float, Location]]] = {}
        for there, _ in islice(
            cheapest_ways([(self._here, 0.0)], onward, cost=itemgetter(1), end=itemgetter(0)), 1, None
        ):
            ring = "upstairs" if there.floor else map.range(self._here.hex, there.hex)
            rings.setdefault(ring, []).append((outlook.at_a_glance(there.hex), there))
        most = (3 if outlook.situation.skill.thorough else 2) - outlook.situation.is_large
        best = (
            each for ring, all in rings.items() for _, each in sorted(all, reverse=True)[: most * (1 + (ring == 1))]
        )
        return [self._here, *best]

    def _standing(self, end: Location) -> Standing | None:
        return self.outlook.close_combat(end) if end in self._held else self.outlook.standing(end.hex, end.floor)

    def _script(self, walk: Walk, end: Location, there: Standing) -> Script:
        stopped = min(STOPPED * walk.risk, 0.9) * (there.total > self.outlook.where_it_is.total)
        worth = (1 - stopped) * there.total + stopped * self.outlook.where_it_is.total
        worth -= self._shells_on(walk, end) * self.outlook.at_stake
        return Script(worth - walk.risk * self.outlook.at_stake - WINDED * (walk.mf > self._mf), walk, end, there)

    @cached_property
    def _shelled(self) -> dict[Hex, float]:
        return risks_from_shells(self.outlook.situation.game)

    def _shells_on(self, walk: Walk, end: Location) -> float:
        """The risk from artillery in the hexes on the way, and in the last, where the DFPh comes before the advance."""
        hexes = {each.hex for each in (*walk.path[1:], walk.path[-1])} - {end.hex}
        return min(sum(self._shelled.get(hex, 0) for hex in hexes), 1) if self._shelled else 0

    @cached_property
    def _known_fire(self) -> dict[Location, float]:
        return {}

    def _longer(self, walk: Walk, there: Location, mf: float) -> Walk:
        if (fire := self._known_fire.get(there)) is None:
            fire = self._known_fire[there] = self.outlook.fire_at(there)
        return Walk((*walk.path, there), walk.mf + mf, max(walk.worst, fire), walk.in_all + fire)

    def _walks_to(self, end: Location) -> Iterator[Walk]:
        """The ways to get within an advance of a Location: by Assault Movement, at a walk, and at the double."""
        outlook, map = self.outlook, self.outlook.situation.game.map
        near = {end, *(there for there, _ in self._steps(end))} - self._held
        for there, mf in self._steps(self._here):
            if there in near and mf < self._mf and not self._stack[0].activity.mf_spent:
                fire = outlook.fire_at(there, hurried=False)
                yield Walk((self._here, there), mf, fire, fire, assault=True)
        for budget in dict.fromkeys((self._mf, self._most_mf)):

            def onward(walk: Walk, budget: float = budget) -> Iterator[Walk]:
                for there, mf in self._steps(walk.path[-1]):
                    rest = max(map.range(there.hex, end.hex) - 1, 0)
                    if walk.mf + mf + rest <= budget and there not in self._held and there not in walk.path:
                        yield self._longer(walk, there, mf)

            def cost(walk: Walk) -> tuple[float, float]:
                return round(walk.risk, 2), walk.mf + map.range(walk.path[-1].hex, end.hex)

            walks = cheapest_ways(
                [Walk((self._here,))],
                onward,
                cost=cost,
                end=lambda each: each.path[-1],
                improves=lambda a, b: a.mf < b.mf,
            )
            if walk := next((each for each in walks if each.path[-1] in near and each.path[1:]), None):
                yield walk
                if walk.risk < WINDED:
                    return

    @cached_property
    def _weighed(self) -> list[tuple[Location, Standing]]:
        found = ((end, there) for end in self._ends() if (there := self._standing(end)))
        return sorted(found, key=lambda each: -each[1].total)

    @cached_property
    def _staying(self) -> float:
        """The worth of making no move, and then the best advance."""
        fire = self.outlook.fire_at(self._here, moving=False)
        near = {self._here, *(there for there, _ in self._steps(self._here))}
        ends = [each for each in self._weighed if each[0] in near] or [(self._here, self.outlook.where_it_is)]
        return self._script(Walk((self._here,), 0, fire, fire), *ends[0]).worth

    def scripts(self, to_beat: float = 0) -> Iterator[Script]:
        """The moves that gain more than that over staying, the best first. Paths are sought only while they could."""
        least, found = self._staying + max(to_beat, WORTH_THE_TROUBLE), list[Script]()
        for end, there in self._weighed:
            while found and found[-1].worth >= there.total:
                yield found.pop()
            if there.total <= least:
                break
            scripts = (self._script(walk, end, there) for walk in self._walks_to(end))
            found = sorted(
                [*found, *(each for each in scripts if each.worth > least)],
                key=lambda each: (each.worth, each.walk.assault),
            )
        yield from reversed(found)

    def best_move(self) -> Advice | None:
        outlook = self.outlook
        for script in islice(self.scripts(), MOST_TRIED):
            for move in self._orders(script):
                if allowed(move, outlook.situation.scope):
                    screen = smoke_for(outlook, script.walk.path, self._mf - script.walk.mf)
                    return screen or Advice(move, self._why(script))
        return None

    def _orders(self, script: Script) -> Iterator[Move]:
        walk, game = script.walk, self.outlook.situation.game
        path, double = tuple(map(str, walk.path[1:])), walk.mf > self._mf
        if walk.path[-1] == script.end:
            for shelter in ways_into_shelter(game, self._stack, script.end, None):
                yield Move(self._stack, (*path, shelter), assault=walk.assault, double=double)
        yield Move(self._stack, path, assault=walk.assault, double=double)

    def _why(self, script: Script) -> str:
        if script.end == self._here:
            return f"In {script.walk.path[-1]} it draws less fire, and it can advance back."
        reason = self._why_there(script.end, script.there)
        return reason if script.walk.path[-1] == script.end else f"From there it can advance to {script.end}. {reason}"

    def _why_there(self, end: Location, there: Standing) -> str:
        if end in self._held:
            return f"A Close Combat in {end} is worth the risk."
        return why_go(self.outlook, end.hex, self.outlook.where_it_is, there)

    def best_advance(self) -> Advice | None:
        outlook, scope = self.outlook, self.outlook.situation.scope
        if outlook.unit.location in self._held:
            return None
        around = (each for each in scope.game.locations_around(self._here) if each not in self._closed)
        hopes = sorted((each for each in around if not each.pillbox), key=lambda each: -outlook.at_a_glance(each.hex))
        weighed = (
            (there, end) for end in hopes[: 3 if outlook.situation.is_large else None] if (there := self._standing(end))
        )
        for there, end in sorted(weighed, key=lambda each: -each[0].total):
            if there.total <= outlook.where_it_is.total + WORTH_THE_TROUBLE:
                break
            if allowed(move := Move(self._stack, (str(end),)), scope):
                sheltered = None if end in self._held else into_shelter(outlook, move.hex)
                return Advice(sheltered or move, self._why_there(end, there))
        sheltered = into_shelter(outlook, ())
        return Advice(sheltered, "It is safer in there.") if sheltered else None
