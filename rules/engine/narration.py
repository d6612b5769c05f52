"""What is said as an action is resolved, and who may hear each line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.lines import Audience, Line, LineKind, left_out
from rules.core.outcomes import Moved, Outcome
from rules.core.sides import Side
from rules.core.text import UNSEEN_MARKS
from rules.engine.audiences import audience_of, by_location, hidden_doers, named_in, tells_of_the_firer
from rules.engine.game import Game
from rules.engine.secret_set_up import setting_up_with
from rules.units.counters import (
    AnyCounter,
    Counter,
)
from rules.units.serial import Serial

About = Counter | Iterable[Counter]


def listed(about: About) -> list[Counter]:
    return [about] if isinstance(about, Counter) else list(about)


class Narration:
    """The part of a `Play` that collects its lines and its rolls."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.revealed: frozenset[int] = frozenset()  # These are the serials of the counters that it has revealed.
        self._removed: dict[Serial, AnyCounter] = {}
        self._said: list[tuple[Line, list[Counter]]] = []
        self._rolled: list[tuple[Roll, list[Counter]]] = []

    def audience(self, about: About) -> Audience:
        """Those who may see every one of these counters."""
        if sides := frozenset(each.side for each in listed(about) if setting_up_with(self.game, each)):
            return Audience(sides)
        return audience_of(listed(about), self.revealed, in_set_up=self.game.phase == "setup")

    @contextmanager
    def speaking_after(self, line: Line) -> Iterator[None]:
        """Puts whatever is said meanwhile straight after a line that was said earlier."""
        said = len(self._said)
        yield
        if new := self._said[said:]:
            place = next((index + 1 for index in range(said) if self._said[index][0] is line), said)
            self._said[place:] = [*new, *self._said[place:said]]

    def say(
        self,
        about: About,
        text: str,
        *rules: str,
        otherwise: str = "",
        kind: LineKind = "result",
        outcome: Outcome | None = None,
    ) -> None:
        """Says something to those who may see all these counters, and all that the text names."""
        self._said.append((Line(text, rules, otherwise=otherwise, kind=kind, outcome=outcome), listed(about)))

    def leave_to_players(self, about: About, text: str, *rules: str) -> None:
        """Says, once in a reply, that a rule which the bot does not apply could change the result."""
        self.give_notice(about, left_out(text, *rules))

    def give_notice(self, about: About, notice: Line) -> None:
        """Says a ready-made notice of a rule that is left out, such as one that a question shares."""
        if notice not in (line for line, _ in self._said):
            self._said.append((notice, listed(about)))

    def say_later(self, about: About, *rules: str) -> Callable[[str, Outcome], None]:
        """Keeps this place in the reply for a line whose words depend on what follows.

        A move that begins under a "?" is told as that of a "?", even if it ends by losing that.
        """
        place, subjects = len(self._said), listed(about)
        unknown = list(filter(self._is_still_concealed, subjects))

        def say(text: str, outcome: Outcome) -> None:
            line = Line(text, rules, outcome=outcome)
            if unknown and isinstance(outcome, Moved) and outcome.path[1:] and self.game.phase != "RtPh":
                line = replace(line, text=text.translate(UNSEEN_MARKS), audience=Audience(frozenset({unknown[0].side})))
                self._said.insert(place, (by_location(line, unknown), []))
            else:
                self._said.insert(place, (line, subjects))

        return say

    def announce(
        self, text: str, *rules: str, routine: bool = False, kind: LineKind = "result", outcome: Outcome | None = None
    ) -> None:
        """Says something to everyone."""
        line = Line(text, rules, routine=routine, kind=kind, outcome=outcome)
        self._said.append((line, hidden_doers(self.game, outcome)))

    def tell(self, line: Line) -> None:
        """Says a line that names its own audience."""
        self._said.append((line, []))

    def confide(self, side: Side, text: str, *rules: str) -> None:
        """Says something that only that side's own record holds."""
        self.tell(Line(text, rules, Audience(frozenset({side}))))

    def whisper(self, side: Side, text: str, *rules: str) -> None:
        """Says something of a side's secret orders."""
        self.tell(Line(text, rules, Audience(frozenset({side})), routine=True, kind="order"))

    def said_lately(self) -> Iterator[tuple[int, Line, bool]]:
        """Each line with its place, and whether everyone may hear it as things stand. The latest comes first."""
        for place in reversed(range(len(self._said))):
            line, about = self._said[place]
            yield place, line, line.audience.public and self.audience(about).public

    def retell(self, place: int, line: Line) -> None:
        self._said[place] = line, self._said[place][1]

    def preface(self, lines: Iterable[Line]) -> None:
        self._said[:0] = [(line, []) for line in lines]

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Drops whatever is said meanwhile, for setting up many counters at once."""
        said = len(self._said)
        yield
        del self._said[said:]

    @contextmanager
    def on_behalf_of(self, firers: Iterable[Counter]) -> Iterator[None]:
        """Keeps the sums of a shot from those who cannot see its firers, for they would show what fired."""
        said, unknown = len(self._said), [each for each in firers if each.hidden]
        yield
        self._said[said:] = [
            (line, [*about, *unknown] if tells_of_the_firer(line) else about) for line, about in self._said[said:]
        ]

    def keep_private(self) -> None:
        """Settles the audience of what has been said and rolled under a "?", which no later reveal then widens."""
        if not self.game.has_concealed:
            return
        for place, (line, about) in enumerate(self._said):
            if any(map(self._is_still_concealed, about)):
                self._said[place] = self._for_its_audience(line, about), []
        for place, (roll, about) in enumerate(self._rolled):
            if any(map(self._is_still_concealed, about)):
                self._rolled[place] = replace(roll, audience=self.audience(about)), []

    def _is_still_concealed(self, counter: Counter) -> bool:
        return counter.concealed and counter.serial not in self.revealed

    # Other audiences are settled last, because an action may go on to reveal a counter that it has spoken of.

    @property
    def rolls(self) -> list[Roll]:
        return [replace(roll, audience=self.audience(about)) if about else roll for roll, about in self._rolled]

    @property
    def lines(self) -> list[Line]:
        return [self._for_its_audience(line, about) for line, about in self._said]

    def _for_its_audience(self, line: Line, about: list[Counter]) -> Line:
        """Narrows a line's audience to those who may see all that it is about, and every hidden counter it names."""
        if self.game.has_secrets:
            about = [*about, *named_in(line, (*self.game.hidden, *(c for c in self._removed.values() if c.hidden)))]
            unknown = [each for each in about if each.hidden and each.serial not in self.revealed]
            line = by_location(replace(line, text=line.text.translate(UNSEEN_MARKS)), unknown)
        return replace(line, audience=self.audience(about)) if about else line
