"""The way that a far move takes, round known dangers."""

import dataclasses
from collections.abc import Callable
from typing import Self

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.sides import ALL_SEATS
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.views import view
from rules.fortifications.obstacles import hazards, passes_safely
from rules.move_orders.move_options import MoveOptions
from rules.movement.detours import detour, swept
from rules.movement.infantry.footpaths import steps_along
from rules.movement.vehicles.crossing import DriveOptions
from rules.units.counters import Infantry


class Routed(MoveOptions):
    """A move that can find its way."""

    def fears_residual(self, game: Game) -> bool:
        """Whether Residual FP could harm the mover, or anyone aboard it (A8.2)."""
        mover = self.id[0]
        return (
            isinstance(mover, Infantry)
            or bool(self._stack)
            or mover.exposed
            or any(each.rider for each in game.passengers(mover))
        )

    def way_round(self, game: Game, avoided: Callable[[Hex], bool]) -> Self | None:
        """A far move with its path named, so as to keep out of those hexes, if its MF or MP allow that."""
        if not (path := detour(game, self.id, self.hex, avoided, DriveOptions(self.road, self.reverse))):
            return None
        other = dataclasses.replace(self, hex=path)
        return other if allowed(other, Scope(game, ALL_SEATS)) else None

    def _waypoints(self, game: Game) -> tuple[Hex, ...]:
        """The hexes that were named. A far move goes round known mines, wire and Residual FP if it can."""
        if game.phase != "MPh" or not game.battle:
            return self.hex
        obstacles, named = hazards(game, self.id[0]), {Location.named(name).hex for name in self.hex}
        fire = set(swept(game)) if swept(game) and self.fears_residual(game) else set()
        most_careful_first = [obstacles | fire, obstacles] if fire else [obstacles]
        for dangers in filter(None, most_careful_first):
            if way := self.way_round(view(game, frozenset({self.id[0].side})), (dangers - named).__contains__):
                return self.hex if self._is_safe_as_it_is(game, obstacles, fire) else way.hex
        return self.hex

    def _is_safe_as_it_is(self, game: Game, obstacles: set[Hex], fire: set[str]) -> bool:
        """Whether Infantry's cheapest way is clear of fire, and passes any obstacles only in a trench or indoors."""
        if not (obstacles and isinstance(self.id[0], Infantry)):
            return False
        steps = steps_along(view(game, frozenset({self.id[0].side})), self._stack, self.hex, self.road)
        near = [step for step in steps if obstacles & {step.origin, step.hex}]
        safe = all(passes_safely(game, step.origin, step.hex, by_trench=step.by_trench) for step in near)
        return safe and bool(near) and not any(str(step.end) in fire for step in steps)
