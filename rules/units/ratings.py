"""The strengths of Infantry (A1)."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.sides import NATIONS
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.personnel import SMC
from rules.units.printed import GRADE, Printed, UnitKind, suits
from rules.units.vehicle_type import VehicleType
from seeds import chart

_FIRST_LINE = {"german": "4-6-7", "russian": "4-4-7", "american": "6-6-6", "british": "4-5-7"}
_OTHER_CREWS = {"crew": "2-2-7", "vehicle-crew": "1-2-6"}
_INEXPERIENCED = ("green", "conscript")
BERSERK_MORALE = 10
UNARMED_MORALE = 6
Types = Mapping[str, VehicleType]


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
    """The ratings with that name: those of that nation, if it has any.

    `6+1` and `9-1` differ, so punctuation counts.
    """
    name = word.upper().replace(" ", "")
    found = [each for each in RATINGS if each.name.replace(" ", "") == name]
    found = found or [each for each in RATINGS if each.strength == name]
    return [each for each in found if each.nation == nation] or found


def usual_rating(nation: str, kind: str) -> Rating | None:
    """What a bare counter stands for in a battle."""
    if kind in SMC:
        return ratings_called("8-0" if kind == "leader" else "1-4-9")[0]
    if nation in NATIONS and nation not in _FIRST_LINE and kind in _OTHER_CREWS:
        return _assumed(nation, "crew", _OTHER_CREWS[kind])
    if nation not in _FIRST_LINE or kind == "cavalry":
        return None
    squad = ratings_called(_FIRST_LINE[nation], nation)[0]
    if kind in ("squad", "half-squad"):
        return squad if kind == "squad" else ratings_called(squad.reduces_to, nation)[0]
    return next(each for each in RATINGS if (each.nation, each.kind) == (nation, kind))


def charted(nation: str, strength: str) -> Rating | None:
    """The chart's row for that nation. Another nation's unit of the same strength is not the same unit."""
    return next((each for each in ratings_called(strength, nation) if each.nation in (nation, "any")), None)


def likely_kind(strength: str) -> UnitKind:
    if GRADE.fullmatch(strength):
        return "leader"
    if strength in ("2-2-7", "2-2-8"):
        return "crew"
    return "squad" if int(strength[0]) >= 3 else "half-squad"


def _assumed(nation: str, type: str, strength: str) -> Rating:
    """The defaults for a strength that the chart lacks. They follow the pattern of most counters."""
    if grade := GRADE.fullmatch(strength):
        morale = int(grade[1])
        return Rating(nation, type, strength, "elite", 0, 0, morale, morale, int(grade[2]), False, "", "", "")
    firepower, range, morale = map(int, strength.split("-"))
    worse = f"{firepower}-{range}-{morale - 1}" if morale > 6 else "disrupted"
    return Rating(
        nation=nation,
        kind="vehicle-crew" if (type, firepower) == ("crew", 1) else type,
        name=strength,
        quality="elite" if morale >= 8 or type in ("crew", "hero") else "1st",
        firepower=firepower,
        range=range,
        morale=morale,
        broken_morale=max(morale - (type == "half-squad"), 1),
        leadership=0,
        underlined=False,
        assault_fire="",
        reduces_to=f"{max(firepower // 2, 1)}-{max(range - 1, min(range, 1))}-{morale}" if type == "squad" else "",
        replaced_by=worse if type in ("squad", "half-squad") else "",
    )


def replacement_suits(word: str, type: str) -> bool:
    return word in ("disrupted", "none") or (type == "squad" if word == "split" else suits(word, type))


def rated(nation: str, type: str, strength: str, printed: Printed | None = None) -> Rating | None:
    """The chart's figures, or else those that the players gave, with defaults for the rest."""
    if (row := charted(nation, strength)) and row.type == type:
        return row
    if not suits(strength := strength.removeprefix("SS "), type):
        return None
    usual = _assumed(nation, type, strength)
    if not printed or printed.kind not in (None, type):
        return usual
    worse = printed.replaced_by if replacement_suits(printed.replaced_by or "", type) else None
    return usual._replace(
        quality=printed.quality or usual.quality,
        broken_morale=printed.broken_morale or usual.broken_morale,
        underlined=bool(printed.underlined),
        assault_fire="yes" if printed.assault_fire else "",
        reduces_to=usual.reduces_to and (printed.half_squad or usual.reduces_to),
        replaced_by="" if worse == "none" else worse or usual.replaced_by,
    )


def type_name(nation: str, strength: str) -> str:
    """The name under which a game keeps a defined strength among its types."""
    return f"{nation.title()} {strength}"


def defined(types: Types, nation: str, strength: str | None) -> Printed | None:
    type = types.get(type_name(nation, strength or ""))
    return type.infantry if type else None


def rearmed_strength(types: Types, was: Rating) -> str:
    """The strength of a rearmed unit: its nation's Green or Conscript HS, or else the worst by which its own HS is
    Replaced (A20.552).
    """
    nation = was.nation
    halves = [each for each in RATINGS if (each.nation, each.kind) == (nation, "half-squad")]
    for type in types.values():
        strength = type.name.rpartition(" ")[2]
        if type.infantry and type.known.nation == nation and type.infantry.kind == "half-squad":
            halves += filter(None, [rated(nation, "half-squad", strength, type.infantry)])
    if green := next((each for each in halves if each.quality in _INEXPERIENCED), None):
        return green.name
    chain = [was.reduces_to or was.name]
    while half := rated(nation, "half-squad", chain[-1], defined(types, nation, chain[-1])):
        if half.replaced_by in chain or not suits(half.replaced_by, "half-squad"):
            break
        chain.append(half.replaced_by)
    return chain[-1]


def rating_of(unit: Infantry, battle: bool) -> Rating | None:
    """The unit's rating. On an own board bare Infantry has none, and the players apply its results."""
    if unit.strength:
        rating = rated(unit.nation, unit.type, unit.strength, unit.printed)
    else:
        rating = usual_rating(unit.nation, unit.type) if battle else None
    if rating and unit.type == "hero" and unit.has(Marker.WOUNDED):  # A15.2
        return rating._replace(range=max(rating.range - 1, 0))
    return rating


def morale_of(unit: Infantry, rating: Rating) -> int:
    if unit.has(Marker.BERSERK):  # A15.42
        return BERSERK_MORALE
    if unit.has(Marker.UNARMED) and unit.type not in SMC:  # A20.5
        return UNARMED_MORALE
    return (rating.broken_morale if unit.has(Marker.BROKEN) else rating.morale) - bool(unit.has(Marker.WOUNDED))


def leadership_of(leader: Infantry, rating: Rating) -> int:
    """The leader's DRM, which a wound makes worse (A17.3)."""
    return rating.leadership + bool(leader.has(Marker.WOUNDED))
