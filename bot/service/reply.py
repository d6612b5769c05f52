"""What a front asks of the desk, and what it gets back."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple

from bot.service.screen import Screen
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.refusal import Refusal
from rules.core.sides import Seats
from rules.core.text import code
from rules.engine.game import Game
from storage.dice_chain import small_print
from storage.export import TooLarge
from storage.journal import Record
from storage.outbox import Post
from storage.readers.any_file import Contents


class ButtonMoment(NamedTuple):
    """The game, and the state of it, that a button is made for."""

    code: str = ""
    version: int = 0
    rolled: int = 0
    plotted: int = 0  # The presser's own plot has this many orders.

    @classmethod
    def of(cls, record: Record | None, plotted: int = 0) -> "ButtonMoment":
        return cls(record.code, record.tally.version, record.tally.rolled, plotted) if record else cls()

    def stamp(self, command: str) -> str:
        """The stamp for a button with this command.

        A free roll or a plotted order stales nobody else's buttons. But a double click must not give it twice.
        """
        if command.startswith("roll"):
            return f"{self.code}:{self.version + self.rolled}"
        return f"{self.code}:{self.version}+{self.plotted}" if self.plotted else f"{self.code}:{self.version}"


class Seal(NamedTuple):
    """The seal that a game had after some of its rolls."""

    game: str
    first_roll: int
    last_roll: int
    text: str

    def __str__(self) -> str:
        return small_print(self.first_roll, self.last_roll, self.text)


@dataclass(frozen=True)
class Visitor:
    """Who gives a command, and where."""

    channel: str
    user: str
    seats: Seats | None = None  # Only the terminal gives the seats. In Discord the game's own seats decide.
    server: str = ""
    manager: bool = False  # This user can manage the channel.
    interaction: int | None = None
    sent_at: float | None = None  # Discord gives this time by its own clock, which is right even if the host's is not.
    pressed: str | None = None  # This is the stamp of the button.
    at_the_panel: bool = False  # The command is a tap on a panel, which will show what is next.
    fetch: Callable[[str], Contents] | None = None  # This opens the file that an `import` names.
    posts_for: "Callable[[Reply], list[Post]] | None" = None  # This gives the messages that the channel is owed.
    to_let_me_post: str = ""  # Where the bot cannot post unasked, this is the cure.
    give_way: Callable[[int], None] | None = None  # Before an order, this lets quicker commands elsewhere go first.

    @property
    def cannot_remind(self) -> list[str]:
        """The warning, if one is due, that no reminder would reach this channel."""
        warning = f"I cannot post here unasked, so no reminder would arrive. {self.to_let_me_post}"
        return [warning] if self.to_let_me_post else []

    @property
    def in_terminal(self) -> bool:
        return self.seats is not None

    @property
    def now(self) -> int:
        return int(self.sent_at or time.time())


@dataclass(frozen=True)
class Attachment:
    name: str
    make: Callable[[int], bytes]  # This function takes the most bytes allowed. It is slow, so the front calls it.
    public: bool = False
    # This function serves if no one file can hold the attachment.
    make_parts: Callable[[int], list[bytes]] | None = None

    def files(self, limit: int) -> list[tuple[str, bytes]]:
        """The file with its name, or else its parts with theirs."""
        try:
            return [(self.name, self.make(limit))]
        except TooLarge:
            if not self.make_parts:
                raise
        parts, path = self.make_parts(limit), PurePath(self.name)
        return [
            (str(path.with_stem(f"{path.stem}-part-{number}-of-{len(parts)}")), part)
            for number, part in enumerate(parts, 1)
        ]


def in_parts(count: int) -> Line:
    use = f"Part 1 has the position and every roll, for {code('import')} and {code('scrounger verify')}"
    return Line(f"It is too large for one file, so it comes in {count} parts. {use}; the rest is the log.")


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)  # These lines are for whoever gave the command.
    public: list[Line] = field(default_factory=list)  # These lines are for the channel. A private reply has none.
    ok: bool = True
    discreet: bool = False  # The command itself must not be shown to the channel.
    rolls: list[Roll] = field(default_factory=list)
    seals: list[Seal] = field(default_factory=list)  # There is one seal for each game in which the command rolled.
    cited: list[str] = field(default_factory=list)  # These rules were applied, though no line names them.
    answer: dict[str, Any] = field(default_factory=dict)
    files: list[Attachment] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)  # These commands go under the public lines, if there are any.
    # These buttons go under the private lines of a reply that has both.
    own_buttons: list[str] = field(default_factory=list)
    # Under a private reply, these commands are offered after its buttons.
    menu: list[str] = field(default_factory=list)
    puts_choices: bool = False  # The buttons are the command's own, and not the desk's usual suggestions.
    offers_the_panel: bool = False  # A button under the public lines opens the reader's panel.
    screen: Screen | None = None  # The reply is this screen of the panel.
    moment: ButtonMoment = field(default_factory=ButtonMoment)
    pings: list[str] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)  # These posts were put in the outbox as the command was committed.
    posts_elsewhere: list[Post] = field(default_factory=list)  # These posts are owed to other channels.
    unposted: bool = False  # The command acted, but the channel will hear of that only with the next news.
    seats: Seats = frozenset()  # The seats are as the command left them.
    game: Game | None = None  # The game is as those seats see it.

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
        return list(dict.fromkeys([*(rule for line in self.lines for rule in line.rules), *self.cited]))

    @property
    def asides(self) -> list[Line]:
        """The lines that the channel does not get."""
        if self.lines == self.public:
            return []
        public = set(self.public)
        return [line for line in self.lines if line not in public]

    def add(self, text: str) -> None:
        """Adds a line for everyone who gets this reply."""
        self.lines.append(Line(text))
        if self.public:
            self.public.append(Line(text))

    def extend(self, other: "Reply") -> None:
        self.lines += other.lines
        # One notice serves for a run of secret actions, so that the channel cannot count them.
        if other.rolls or other.lines == other.public or other.public != self.public[-1:]:
            self.public += other.public
        self.discreet |= other.discreet
        self.unposted |= other.unposted
        self.rolls += other.rolls
        self.cited += other.cited
        self.answer |= other.answer
        self.files += other.files
        self.pings += other.pings
        self.menu, self.screen = other.menu, other.screen
        self.buttons, self.own_buttons = (other.buttons, []) if other.public else ([], other.buttons)
        for seal in other.seals:
            if self.seals and self.seals[-1].game == seal.game:  # A seal covers every roll before it.
                seal = seal._replace(first_roll=self.seals.pop().first_roll)
            self.seals.append(seal)


def lines_of(refusals: Iterable[Refusal]) -> list[Line]:
    return list(dict.fromkeys(Line(refusal.text, refusal.rules) for refusal in refusals))


def narrate(lines: Iterable[Line]) -> str:
    """The lines as text, each with its rule numbers."""
    cited = (f"{line.text} ({', '.join(dict.fromkeys(line.rules))})" if line.rules else line.text for line in lines)
    return "\n".join(cited)
