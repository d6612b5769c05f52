"""Asking about a line of sight."""

from typing import Annotated, Any

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.modifiers import total
from rules.core.refusal import Refused, impossible
from rules.core.text import bold
from rules.engine.command import Answer, Question
from rules.engine.options import CounterOrLocation, Scope
from rules.sight.corners import is_off_centre
from rules.sight.line import Sight
from rules.sight.notices import los_notices
from rules.units.counters import Counter
from rules.units.places import Locatable, hex_of, whereabouts


def on_the_map(place: Locatable, rule: str = "A6.1") -> Locatable:
    if hex_of(place) == OFF:
        raise Refused(impossible("Both ends of a line of sight must be on the map.", rule))
    return place


class _End(CounterOrLocation):
    """One end of a line of sight. A "?" is seen at its corner or Crest, and otherwise stands for its Location."""

    def read(self, word: str, name: str, scope: Scope) -> Any:
        found = scope.game.find(word) if scope.game.called(word) else None
        return found if is_off_centre(scope.game, found) else super().read(word, name, scope)


class Los(Question, verb="los", rules="A6.1 A6.7 D9.4"):
    """Ask whether one hex or counter can see another, and what is in the way.

    In a battle I trace the line over the ground. On an own board obstacles are yours to judge, and I count only
    wrecks, AFV, smoke and the terrain that you have typed.
    """

    from_: Annotated[Counter | Location, _End("The counter or hex that looks; K5h1 is upstairs")]
    to: Annotated[Counter | Location, _End("The hex or counter that it looks at")]

    def answer(self, scope: Scope) -> Answer:
        sight = Sight(scope.game, on_the_map(self.from_), on_the_map(self.to))
        hindrance, close = total(sight.hindrances), sight.close
        verdict = bold("blocked")
        if sight.clear:
            verdict = f"{bold('clear')}, with Hindrance {bold(f'+{hindrance}')}" if hindrance else bold("clear")
        lines = [Line(f"From {_named(self.from_)} to {_named(self.to)}, range {sight.range}: {verdict}.", ("A6.1",))]
        lines += sight.explained()
        lines += los_notices(sight)
        if close:
            lines.append(Line("It is close: a pixel either way would change that.", ("A6.1",)))
        if not scope.game.battle:
            lines.append(Line("This is an own board, so whether an obstacle or a hill blocks it is yours to judge."))
        return Answer(lines, {"clear": sight.clear, "range": sight.range, "hindrance": hindrance, "close": close})


def _named(place: Counter | Location) -> str:
    return f"{place} {whereabouts(place)}" if isinstance(place, Counter) else str(place)
