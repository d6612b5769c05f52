"""The strengths of Infantry (A1)."""

from typing import NamedTuple

from rules.units.counters import Infantry
from rules.units.markers import Marker
from seeds import chart

_FIRST_LINE = {"german": "4-6-7", "russian": "4-4-7", "american": "6-6-6", "british": "4-5-7"}


class Rating(NamedTuple):
    nation: str
    kind: str
    name: str
    quality: str
    firepower: int
    range: int
    morale: int
    broken_morale: int
    leadership: int
    underlined: bool
    assault_fire: str  # This is yes, the dates for it, or nothing.
    reduces_to: str
    replaced_by: str  # This is a name, or `split` or `disrupted`.

    @property
    def type(self) -> str:
        return self.kind.removeprefix("vehicle-")

    @property
    def strength(self) -> str:
        return self.name.removeprefix("SS ")


RATINGS = [
    Rating(
        row["nation"],
        row["kind"],
        row["name"],
        row["class"],
        int(row["firepower"] or 0),
        int(row["range"] or 0),
        int(row["morale"]),
        int(row["broken_morale"] or row["morale"]),
        int(row["leadership"] or 0),
        bool(row["underlined_morale"]),
        row["assault_fire"],
        row["reduces_to"],
        row["replaced_by"],
    )
    for row in chart("units")
]


def ratings_called(word: str, nation: str | None = None) -> list[Rating]:
    """Those of that nation, if it has any. `6+1` and `9-1` differ, so punctuation counts."""
    name = word.upper().replace(" ", "")
    found = [each for each in RATINGS if each.name.replace(" ", "") == name]
    found = found or [each for each in RATINGS if each.strength == name]
    return [each for each in found if each.nation == nation] or found


def usual_rating(nation: str, kind: str) -> Rating | None:
    """What a bare counter stands for in a battle."""
    if kind in ("leader", "hero"):
        return ratings_called("8-0" if kind == "leader" else "1-4-9")[0]
    if nation not in _FIRST_LINE or kind == "cavalry":
        return None
    squad = ratings_called(_FIRST_LINE[nation], nation)[0]
    if kind in ("squad", "half-squad"):
        return squad if kind == "squad" else ratings_called(squad.reduces_to, nation)[0]
    return next(each for each in RATINGS if (each.nation, each.kind) == (nation, kind))


def rating_of(unit: Infantry, battle: bool) -> Rating | None:
    """On an own board bare Infantry has none, and the players apply its results."""
    if unit.strength:
        return next((each for each in ratings_called(unit.strength, unit.nation) if each.type == unit.type), None)
    return usual_rating(unit.nation, unit.type) if battle else None


def morale_of(unit: Infantry, rating: Rating) -> int:
    return (rating.broken_morale if unit.has(Marker.BROKEN) else rating.morale) - bool(unit.has(Marker.WOUNDED))


def leadership_of(leader: Infantry, rating: Rating) -> int:
    """A17.3"""
    return rating.leadership + bool(leader.has(Marker.WOUNDED))
