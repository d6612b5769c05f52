"""One screen of a player's panel, as the fronts get it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

PANEL = "panel"
# An item is a unit, an order or a scenario. An onward choice moves the game along, and a link leads to another screen.
Role = Literal["item", "onward", "link"]


class Choice(NamedTuple):
    label: str
    command: str
    note: str = ""  # The note says what the choice is, and what it would give up.
    role: Role = "item"

    def __str__(self) -> str:
        return f"{self.label}: {self.note}" if self.note else self.label


@dataclass(frozen=True)
class Screen:
    heading: str
    texts: Sequence[str]
    choices: Sequence[Choice]
    picture: Callable[[], bytes] | None = None  # Drawing is slow, so a front calls this only if it shows the map.
    is_a_list: bool = False  # The items are many and alike, so none deserves more room than the others.
    command: str = PANEL  # This command gives the screen again.
