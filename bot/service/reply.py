"""What a front asks of the desk, and what it gets back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.service.uploads import Upload
from rules.core.dice import Roll
from rules.core.refusal import Refusal
from rules.core.sides import Seats
from rules.engine.game import Game
from rules.engine.play import Line, by_name


class Moment(NamedTuple):
    """The game, and the state of it, that a button is made for."""

    code: str = ""
    version: int = 0
    seq: int = 0

    def stamp(self, command: str) -> str:
        """A free roll stales no other button, but must stale its own, or a double click would roll twice."""
        return f"{self.code}:{self.seq if command.startswith('roll') else self.version}"


@dataclass(frozen=True)
class Visit:
    """Who gives a command, and where."""

    table: str
    user: str
    seats: Seats | None = None  # in the terminal; in Discord the game's seats decide
    manager: bool = False  # of the channel
    interaction: int | None = None
    pressed: str | None = None  # the stamp of the button
    fetch: Callable[[str], Upload] | None = None  # opens the file that an `import` names

    @property
    def in_terminal(self) -> bool:
        return self.seats is not None


@dataclass(frozen=True)
class Attachment:
    name: str
    make: Callable[[], bytes]  # slow, so the front calls it, away from the desk's thread
    public: bool = False


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)  # for whoever gave the command
    public: list[Line] = field(default_factory=list)  # for the channel; none if the reply is private
    ok: bool = True
    discreet: bool = False  # the command itself must not be shown to the channel
    repeated: bool = False
    rolls: list[Roll] = field(default_factory=list)
    proofs: list[str] = field(default_factory=list)  # public small print
    answer: dict[str, Any] = field(default_factory=dict)
    files: list[Attachment] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)  # commands; under the public lines, if there are any
    own_buttons: list[str] = field(default_factory=list)  # under the private lines of a reply that has both
    moment: Moment = field(default_factory=Moment)
    ping: str | None = None
    seats: Seats = frozenset()  # as the command left them
    game: Game | None = None  # as those seats see it

    @classmethod
    def private(cls, *texts: str, **fields: Any) -> "Reply":
        return cls([Line(text) for text in texts], **fields)

    @classmethod
    def open(cls, *texts: str, **fields: Any) -> "Reply":
        return cls([Line(text) for text in texts], [Line(text) for text in texts], **fields)

    @classmethod
    def refusing(cls, refusals: Iterable[Refusal]) -> "Reply":
        return cls(lines_of(refusals), ok=False)

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for line in self.lines for rule in line.rules))

    def extend(self, other: "Reply") -> None:
        self.lines += other.lines
        self.public += other.public
        self.discreet |= other.discreet
        self.rolls += other.rolls
        self.proofs += other.proofs
        self.answer |= other.answer
        self.files += other.files
        self.buttons, self.own_buttons = (other.buttons, []) if other.public else ([], other.buttons)


def lines_of(refusals: Iterable[Refusal]) -> list[Line]:
    return list(dict.fromkeys(Line(refusal.text, refusal.rules) for refusal in refusals))


def narrate(lines: Iterable[Line]) -> str:
    """The lines as text, each with its rule numbers."""
    cited = (f"{line.text} ({', '.join(dict.fromkeys(line.rules))})" if line.rules else line.text for line in lines)
    return by_name("\n".join(cited))
