"""The strengths of Infantry (A1)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.core.sides import NATIONS
from rules.units.counters import Counter, Infantry, Prisoner
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.personnel import SMC
from rules.units.printed import GRADE, Printed, UnitKind, suits
from rules.units.vehicle_type import VehicleType
from seeds import chart

_MAIN_ARMIES = ("german", "russian", "american", "british")
_KINDS_FIRST = ("crew", "half-squad", "vehicle-crew")  # Of a nation's units of one strength, the earlier is meant.
_OTHER_CREWS = {"crew": "2-2-7", "vehicle-crew": "1-2-6"}
_INEXPERIENCED = ("green", "conscript")
HIGHEST_MORALE = 10  # A.18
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
    spraying_fire: bool = False
    smoke: int = 0  # This is the Smoke Placement Exponent (A1.21).
    self_rally: bool = False
    commissar: bool = False
    hardens_to: str = ""  # This is `fanatic`, or a name, or several names with their dates (A15.3).

    @property
    def type(self) -> str:
        return self.kind.removeprefix("vehicle-")

    @property
    def strength(self) -> str:
        return self.name.rpartition(" ")[2]

    @property
    def standard(self) -> bool:
        """Whether this is a usual SMC or a unit of a main army. Its strength means it first, and is never defined."""
        return self.nation in (*_MAIN_ARMIES, "any") and not self.commissar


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
        bool(row["spraying_fire"]),
        int(row["smoke"] or 0),
        bool(row["self_rally"]),
        bool(row["commissar"]),
        row["hardens_to"],
    )
    for row in chart("units")
]
_HERO = next(each for each in RATINGS if each.kind == "hero")


def ratings_called(word: str) -> list[Rating]:
    """The ratings with that name, or else with that strength.

    `6+1` and `9-1` differ, so punctuation counts.
    """
    name = word.upper().replace(" ", "").removesuffix("COMMISSAR")
    found = [each for each in RATINGS if each.name.upper().replace(" ", "") == name]
    return found or [each for each in RATINGS if each.strength == name]


@lru_cache(maxsize=64)
def _army(nation: str) -> tuple[Rating, ...]:
    """The nation's own rows, then those of the nation that it is like, and then everybody's."""
    return tuple(
        each for whose in (nation, national(nation, "like"), "any") for each in RATINGS if each.nation == whose
    )


def usual_rating(nation: str, kind: str) -> Rating | None:
    """What a bare counter stands for in a battle."""
    if kind in SMC:
        return charted(nation, "8-0" if kind == "leader" else "1-4-9")
    if not (squad := charted(nation, national(nation, "squad"))):
        return _assumed(nation, "crew", _OTHER_CREWS[kind]) if nation in NATIONS and kind in _OTHER_CREWS else None
    if kind in ("squad", "half-squad"):
        return squad if kind == "squad" else charted(nation, squad.reduces_to, kind)
    return next((each for each in _army(nation) if each.kind == kind), None)


@lru_cache(maxsize=1024)
def charted(nation: str, strength: str, type: str | None = None) -> Rating | None:
    """The chart's row for that nation. Another nation's unit of the same strength is not the same unit."""
    called = ratings_called(strength)
    rows = [each for each in _army(nation) if each in called and type in (None, each.type)]
    return min(rows, key=lambda row: _KINDS_FIRST.index(row.kind) if row.kind in _KINDS_FIRST else 0, default=None)


def charted_as(nation: str, strength: str, printed: Printed) -> Rating | None:
    """The chart's row for a counter of a known kind. Its class tells apart two of one strength."""
    row = charted(nation, strength, printed.kind)
    if row and printed.quality and row.quality != printed.quality and not row.standard:
        alike = (each for each in _army(nation) if (each.kind, each.strength) == (row.kind, row.strength))
        return next((each for each in alike if each.quality == printed.quality), row)
    return row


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
    """The figures that the players gave, with the chart's or else defaults for the rest.

    A standard row is taken as it is.
    """
    row = charted(nation, strength, type)
    given = printed if printed and printed.kind in (None, type) else None
    if row and (row.standard or not given):
        return row
    if not suits(strength := strength.rpartition(" ")[2], type):
        return None
    usual = row or _assumed(nation, type, strength)
    rating = _as_given(usual, given) if given else usual
    classmates = (each for each in _army(nation) if (each.type, each.quality) == (type, rating.quality))
    return rating._replace(self_rally=type in ("leader", "crew") or any(each.self_rally for each in classmates))


def _as_given(usual: Rating, printed: Printed) -> Rating:
    worse = printed.replaced_by if replacement_suits(printed.replaced_by or "", usual.type) else None
    return usual._replace(
        quality=printed.quality or usual.quality,
        broken_morale=printed.broken_morale or usual.broken_morale,
        underlined=usual.underlined if printed.underlined is None else printed.underlined,
        assault_fire={None: usual.assault_fire, True: "yes", False: ""}[printed.assault_fire],
        reduces_to=usual.reduces_to and (printed.half_squad or usual.reduces_to),
        replaced_by="" if worse == "none" else worse or usual.replaced_by,
    )


def type_name(nation: str, strength: str) -> str:
    """The name under which a game keeps a defined strength among its types."""
    return f"{nation.title()} {strength}"


def defined(types: Types, nation: str, strength: str | None) -> Printed | None:
    type = types.get(type_name(nation, strength or ""))
    return type.infantry if type else None


def rearmed_strength(types: Types, nation: str, was: Rating) -> str:
    """The strength of a rearmed unit: its nation's Green or Conscript HS, or else the worst by which its own HS is
    Replaced (A20.552). Finns have both, and theirs is the Conscript (A25.72).
    """
    halves: list[Rating] = []
    for type in types.values():
        strength = type.name.rpartition(" ")[2]
        if type.infantry and type.known.nation == nation and type.infantry.kind == "half-squad":
            halves += filter(None, [rated(nation, "half-squad", strength, type.infantry)])
    own = (each for each in _army(nation) if each.kind == "half-squad")
    halves += sorted(own, key=lambda each: each.quality != "conscript")
    if green := next((each for each in halves if each.quality in _INEXPERIENCED), None):
        return green.name
    chain = [was.reduces_to or was.name]
    while half := rated(nation, "half-squad", chain[-1], defined(types, nation, chain[-1])):
        if half.replaced_by in chain or not suits(half.replaced_by, "half-squad"):
            break
        chain.append(half.replaced_by)
    return chain[-1]


def is_hero(unit: Counter) -> bool:
    """Whether the counter is a hero or a heroic leader (A15.21)."""
    return unit.type == "hero" or Marker.HEROIC in unit.markers


def squads_that_reduce_to(types: Types, nation: str, half: Rating) -> list[Rating]:
    """The nation's squads, charted or defined, that have this half-squad (A1.3)."""
    squads = [each for each in _army(nation) if each.kind == "squad"]
    for type in types.values():
        if type.infantry and type.known.nation == nation and type.infantry.kind in (None, "squad"):
            squads += filter(None, [rated(nation, "squad", type.name.rpartition(" ")[2], type.infantry)])
    return [squad for squad in squads if squad.reduces_to == half.name]


def has_own_firepower(unit: Infantry) -> bool:
    """Whether the unit can fire with no weapon, as all can but a leader who is not heroic (A15.21)."""
    return unit.type != "leader" or is_hero(unit)


def rating_of(unit: Infantry | Prisoner, battle: bool) -> Rating | None:
    """The unit's rating. On an own board bare Infantry has none, and the players apply its results."""
    if unit.strength:
        rating = rated(unit.nation, unit.type, unit.strength, unit.printed)
    else:
        rating = usual_rating(unit.nation, unit.type) if battle else None
    if rating and unit.has(Marker.HEROIC):  # A15.21
        rating = rating._replace(firepower=_HERO.firepower, range=_HERO.range, morale=max(rating.morale, _HERO.morale))
    if rating and is_hero(unit) and unit.has(Marker.WOUNDED):  # A15.2
        return rating._replace(range=max(rating.range - 1, 0))
    return rating


def morale_of(unit: Infantry, rating: Rating) -> int:
    if unit.has(Marker.BERSERK):  # A15.42
        return BERSERK_MORALE
    if unit.has(Marker.UNARMED) and unit.type not in SMC:  # A20.5
        return UNARMED_MORALE
    printed = rating.broken_morale if unit.has(Marker.BROKEN) else rating.morale
    return min(printed + bool(unit.has(Marker.FANATIC)), HIGHEST_MORALE) - bool(unit.has(Marker.WOUNDED))


def leadership_of(leader: Infantry, rating: Rating) -> int:
    """The leader's DRM, which a wound makes worse (A17.3)."""
    return rating.leadership + bool(leader.has(Marker.WOUNDED))
