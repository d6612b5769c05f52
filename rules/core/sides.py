"""Sides, nations and seats."""

from functools import cache
from typing import Literal, NamedTuple

from rules.core.refusal import read_choice
from rules.core.text import fold

Side = Literal["axis", "allied"]
SIDES: tuple[Side, Side] = ("axis", "allied")
REFEREE = "referee"
SEATS = (*SIDES, REFEREE)
Seats = frozenset[str]
ALL_SEATS: Seats = frozenset(SEATS)
BYSTANDER: Seats = frozenset()


class Seating(NamedTuple):
    """Who is at the table. The game waits for a DEFENDER only if he is there, and is not the ATTACKER too."""

    one_player: bool = True
    present: frozenset[Side] = frozenset(SIDES)
    computer: frozenset[Side] = frozenset()  # The computer plays these sides.


ONE_PLAYER, TWO_PLAYERS = Seating(), Seating(one_player=False)

AXIS_NATIONS = (
    *("german", "italian", "japanese", "finnish"),
    *("axis-minor", "bulgarian", "croatian", "hungarian", "romanian", "slovakian"),
)
NATIONS = (
    *AXIS_NATIONS,
    *("russian", "american", "british", "anzac", "french", "chinese", "partisan", "swedish", "un", "communist"),
    *("allied-minor", "belgian", "danish", "dutch", "greek", "norwegian", "polish", "yugoslavian"),
)
UNKNOWN_NATION = "unknown"  # A saved game can hold a counter that does not say whose it is.
_OTHER_NAMES = {
    **{"soviet": "russian", "us": "american", "usa": "american", "uk": "british", "canadian": "british"},
    **{"australian": "anzac", "newzealand": "anzac"},
    **{"axis": "axis-minor", "allied": "allied-minor"},
}


def read_nation(word: str) -> str:
    return _OTHER_NAMES.get(fold(word)) or read_choice(word, "nation", NATIONS)


def side_of(nation: str) -> Side:
    return "axis" if nation in AXIS_NATIONS else "allied"


def enemy_of(side: Side) -> Side:
    return "allied" if side == "axis" else "axis"


@cache
def sides_of(seats: Seats) -> tuple[Side, ...]:
    """The sides for which these seats act and see. The referee does for both."""
    return SIDES if REFEREE in seats else tuple(side for side in SIDES if side in seats)


def may_know(seats: Seats, secret: Seats) -> bool:
    """Whether someone in these seats may see what is kept to the `secret` ones."""
    return secret <= seats or REFEREE in seats


def own_side(seats: Seats, otherwise: Side) -> Side:
    """The one side that these seats play. A referee, or a player of both sides, is taken to mean `otherwise`."""
    sides = sides_of(seats)
    return sides[0] if len(sides) == 1 else otherwise
