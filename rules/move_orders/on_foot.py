"""The part of `move` that is for Infantry."""

import dataclasses
from collections.abc import Iterator
from typing import Self

from rules.artillery.entering import brave_blast
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Halts
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.move_orders.routes import Routed
from rules.move_orders.wave import form_wave, goes_on, surge
from rules.movement.infantry.advancing import Advance
from rules.movement.infantry.dash import begin_dash, cannot_dash, finish_dash
from rules.movement.infantry.marching import March
from rules.movement.infantry.walking import cannot_go, cannot_walk, not_on_foot, walk
from rules.movement.movers import could_move
from rules.units.markers import Marker
from rules.units.personnel import SMC


class FootMove(Routed):
    """A move by Infantry: a march, a Human Wave or an advance."""

    def _mf_to_spare(self, game: Game) -> float:
        march = self._march(game)
        return min(march.allotment().values()) - march.spent - sum(march.costs) if game.battle else 0

    def _on_foot(self, game: Game) -> Iterator[Refusal]:
        yield from not_on_foot(game, self.words(game))
        if self.bypass and game.battle and game.phase == "APh" and not self._march(game).steps[-1].round_a_corner:
            yield impossible("Bypass is for the MPh. An advance goes into the obstacle.", "A4.3", "A4.7")
        if self.except_ and not (
            self.double and {each.serial for each in self.except_} < {each.serial for each in self.id}
        ):
            yield impossible(f"{code('except')} goes with {code('double')}, and names a part of the stack.", "A4.52")
        if not game.battle and len({unit.hidden for unit in self._stack}) > 1:
            yield impossible("Hidden units move apart from those that can be seen.", "A4.2")
        if game.phase != "MPh" and (self.assault or self.double):
            yield impossible("Assault Movement and Double Time are for the MPh.", "A4.5", "A4.61")
        if self.dash and not (game.battle and game.phase == "MPh"):
            yield impossible(f"A Dash is for a battle's MPh. Elsewhere, halve the fire with {code('ift')}.", "A4.63")
        if not game.battle:
            yield from (refusal for unit in self._stack for refusal in cannot_walk(game, unit, self.hex))
            return
        yield from (held := [refusal for unit in self._stack for refusal in cannot_go(game, unit)])
        if game.phase == "APh":
            yield from self._advance(game).refusals()
        elif not held or game.phase == "MPh":
            yield from (march := self._march(game)).refusals()
            yield from cannot_dash(self._stack, march.steps, declared=self.dash)

    def _surge(self, play: Play, halts: Halts) -> Self | None:
        if not goes_on(play.game, self.id):
            form_wave(play, self._stack, Location.named(self.hex[0]))
        rest = surge(play, halts)
        return dataclasses.replace(self, id=tuple(rest)) if rest else None

    def _walk(self, play: Play, halts: Halts) -> tuple[Hex, ...]:
        game = play.game
        if game.battle and game.phase == "APh":
            self._advance(game).go(play, brave_mines, brave_blast)
            return ()
        if game.battle:
            march = self._march(game)
            if self.dash:
                begin_dash(play, self._stack, march.steps)
            ahead = march.go(play, halts, brave_mines)
            finish_dash(play, self._stack)
            return ahead
        for unit in self._stack:
            if self.assault:
                play.record(unit, assault=True)
            play.record(unit, by_road=bool(self.road))
            if self.double and unit not in self.except_:
                play.mark(unit, Marker.CX)
        return walk(play, self._stack, self.hex, halts)

    def _for_those_left(self, play: Play) -> Self | None:
        """The order without those whom wire or mines have stopped. A SMC stops if all its MMC have."""
        game, there = play.game, (unit for unit in self._stack if unit in play)
        # One that could not move before either is moving by a ruling.
        left = tuple(unit for unit in there if could_move(game, play[unit]) or not could_move(game, unit))
        if len(left) == len(self._stack):
            return self
        if all(unit.type in SMC for unit in left) and not (left and all(unit.type in SMC for unit in self._stack)):
            return None
        spared = tuple(unit for unit in self.except_ if unit in left)
        if len(spared) == len(left):
            return dataclasses.replace(self, id=left, except_=(), double=False)
        return dataclasses.replace(self, id=left, except_=spared)

    def _march(self, game: Game) -> March:
        return March(
            game,
            self._stack,
            self._waypoints(game),
            self.road,
            self.assault,
            self.double,
            self._own_mf,
            self.except_,
            self.bypass,
            self.crest,
            self.open,
        )

    def _advance(self, game: Game) -> Advance:
        return Advance(game, self._stack, self.hex, self.road, self._own_mf, self.crest)
