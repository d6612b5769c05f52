"""What the players say is printed on an Infantry counter that the chart lacks."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules.core.refusal import Refused, read_choice, read_number, read_yes
from rules.core.text import quoted

UnitKind = Literal["squad", "half-squad", "crew", "leader", "hero"]
Quality = Literal["elite", "1st", "2nd", "green", "conscript"]
UNIT_KINDS: tuple[UnitKind, ...] = get_args(UnitKind)
STRENGTH = re.compile(r"([1-9])-([0-9])-([1-9]|10)")  # These are firepower, range and morale.
GRADE = re.compile(r"([6-9]|10)([-+][0-3])")  # These are a leader's morale and leadership.
NO_REPLACEMENT = ("disrupted", "split", "none")


class Printed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figures on an Infantry counter. None leaves a figure at its default."""

    kind: UnitKind | None = None
    quality: Quality | None = None
    broken_morale: Annotated[int, Meta(ge=1, le=10)] | None = None
    half_squad: Annotated[str, Meta(pattern=f"^{STRENGTH.pattern}$")] | None = None
    replaced_by: str | None = None
    assault_fire: bool | None = None
    underlined: bool | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: figure for name, figure in asdict(self).items() if figure is not None}

    def filled_from(self, other: "Printed | None") -> "Printed":
        return replace(other or Printed(), **self.given)


PRINTED_HELP = {
    "kind": "For Infantry: squad, half-squad, crew, leader or hero",
    "quality": "For Infantry: elite, 1st, 2nd, green or conscript",
    "broken_morale": "For Infantry: the morale on its broken side",
    "half_squad": "For a squad: the strength of its HS, like 1-3-7",
    "replaced_by": "For Infantry that fails its ELR: a strength, disrupted, split or none",
    "assault_fire": "For a squad: yes if its firepower is underlined",
    "underlined": "For Infantry: yes if its morale is underlined",
}


def is_strength(word: str) -> bool:
    return bool(STRENGTH.fullmatch(word) or GRADE.fullmatch(word))


def suits(strength: str, kind: str) -> bool:
    """Whether that kind of unit writes its strength in that way."""
    return kind in UNIT_KINDS and bool((GRADE if kind == "leader" else STRENGTH).fullmatch(strength))


def _read_half_squad(word: str, what: str) -> str:
    if not STRENGTH.fullmatch(word):
        raise Refused(f"{what} is a strength like 1-3-7, not {quoted(word)}.")
    return word


def _read_replacement(word: str, what: str) -> str:
    if not is_strength(word) and word.lower() not in NO_REPLACEMENT:
        raise Refused(f"{what} is a strength like 3-3-6, or disrupted, split or none, not {quoted(word)}.")
    return word.lower()


_READERS: dict[str, Callable[[str, str], Any]] = {
    "kind": lambda word, what: read_choice("half-squad" if word.lower() == "hs" else word, what, UNIT_KINDS),
    "quality": partial(read_choice, choices=get_args(Quality)),
    "broken_morale": partial(read_number, low=1, high=10),
    "half_squad": _read_half_squad,
    "replaced_by": _read_replacement,
    "assault_fire": read_yes,
    "underlined": read_yes,
}


def read_printed(words: Mapping[str, str]) -> Printed:
    return Printed(**{name: read(words[name], name) for name, read in _READERS.items() if name in words})


def write_printed(printed: Printed) -> dict[str, str]:
    given = printed.given.items()
    return {name: ("no", "yes")[figure] if isinstance(figure, bool) else str(figure) for name, figure in given}
