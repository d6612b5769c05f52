"""Which of VASL's counters are Infantry, SW and Guns, and who holds what."""

import re
from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rules.core.sides import side_of
from rules.core.text import fold
from rules.units.columns import MAX_NAME
from rules.units.personnel import SMC
from rules.units.printed import GRADE, STRENGTH, Printed, Quality, UnitKind, suits
from rules.units.weapons import SW_CALLED, SW_TYPES, family_of, has_model, mortar_of
from storage.readers.vasl.counters import CounterFace, VaslCounter
from storage.readers.vasl.nations import owner

_KINDS: dict[str, UnitKind] = {
    **{"sq": "squad", "hs": "half-squad", "cr": "crew"},  # A name ends in one of these.
    **{"S": "squad", "H": "half-squad", "C": "crew"},  # A picture's name has one of these.
}
_QUALITIES: dict[str, Quality] = {"E": "elite", "1": "1st", "2": "2nd", "G": "green", "C": "conscript"}
_OTHER_SW = re.compile(r"\b(radio|phone|dc|ft|mtr|mortar|mol|atmm|pfk?|rcl|inf|atr|baz|psk|[lmh]mg)\b", re.IGNORECASE)
_LAYERS = {
    "broken": "broken",
    "berserk": "berserk",
    "wnd": "wounded",
    "wounded": "wounded",
    "fanatic": "fanatic",
    "heroic": "heroic",
}
_LENDERS = {"a": "american", "b": "british", "f": "french", "g": "german", "i": "italian", "r": "russian"}


class Troop(NamedTuple):
    kind: Literal["infantry", "weapon", "gun"]
    name: str  # For Infantry, this is its strength.
    nation: str | None
    markers: frozenset[str]
    printed: Printed | None = None
    lender: str | None = None  # A lent SW has this nation's figures.

    @property
    def unit_kind(self) -> UnitKind | None:
        return self.printed.kind if self.printed else None


def troop_of(counter: VaslCounter) -> Troop | None:
    if counter.vehicle or not counter.unit:
        return None
    shown = _shown(counter)
    nation = counter.painted or counter.maker or counter.colours
    if found := _strength(counter):
        markers = frozenset(_LAYERS[word] for word in shown & _LAYERS.keys())
        return Troop("infantry", found[0], nation, markers, found[1])
    name = counter.face.name.replace('"', "")[:MAX_NAME].strip()
    if "ca" in shown:  # Only a Gun has a Covered Arc.
        nation = owner(counter.maker or counter.painted, counter.colours) or nation
        return Troop(
            "gun",
            name if fold(name) else "Unnamed Gun",
            nation,
            frozenset({"ma-malfunctioned"} if "malf" in shown else ()),
        )
    lent = re.fullmatch(r"(.*?) ?\(([a-z])\)", name)
    markers = frozenset(_weapon_markers(shown | {name.partition(" ")[0]}))
    if lent and (model := _model(lent[1], _LENDERS.get(lent[2]))) and model in SW_TYPES:
        if nation and has_model(nation, variant := f"{family_of(model)}({lent[2]})") and model != ".50 HMG":
            return Troop("weapon", variant, nation, markers)
        return Troop("weapon", model, nation, markers, lender=_LENDERS.get(lent[2]))
    return Troop("weapon", model, nation, markers) if (model := _model(name, nation)) else None


def is_limbered(counter: VaslCounter) -> bool:
    return not _shown(counter).isdisjoint(("lmbd", "limbered"))


def gun_picture(counter: VaslCounter) -> str:
    """The picture of the Gun's plain side. That of a limbered side adds an l, which is no length of barrel."""
    image = re.sub("-?b$", "", counter.image) if "malf" in _shown(counter) else counter.image
    return re.sub("-?l$", "", image) if is_limbered(counter) else image


def _shown(counter: VaslCounter) -> set[str]:
    return {word for layer in counter.layers for word in re.findall("[a-z]+", layer.name.lower())}


def _weapon_markers(shown: set[str]) -> Iterator[str]:
    if "malf" in shown:
        yield "malfunctioned"
    if shown & {"dm", "dismantled"}:
        yield "dismantled"


def _model(name: str, nation: str | None) -> str | None:
    calibre = re.search(r"\b([3-6][0-9])(?![0-9])", name)
    if calibre and re.search(r"(?i)\b(mtr|mortar)\b", name):
        return mortar_of(nation or "", calibre[1]) or name
    if fold(name).startswith("50cal"):
        return ".50 HMG"
    return SW_CALLED.get(fold(name)) or (name if _OTHER_SW.search(name) else None)


def _strength(counter: VaslCounter) -> tuple[str, Printed] | None:
    """The counter's strength and printed figures.

    A counter keeps the name of its best side, so the topmost picture that has a strength counts.
    """
    if re.search(r"\bAL\b", counter.face.name):  # An Armor Leader is no Infantry.
        return None
    for face in (*counter.layers, counter.face):
        if (found := _by_name(face) or _by_picture(face)) and suits(found[0], found[1].kind or ""):
            is_ss = "SS" in (face.name or counter.face.name)
            return f"SS {found[0]}" if is_ss else found[0], found[1]
    return ("1-4-9", Printed("hero")) if "hero" in counter.face.name.lower() else None


def _by_name(face: CounterFace) -> tuple[str, Printed] | None:
    first, _, rest = face.name.replace("\\", "").partition(" ")
    if GRADE.fullmatch(first):
        return first, Printed("leader")
    if STRENGTH.fullmatch(first) and "hero" in rest.lower():
        return first, Printed("hero")
    if STRENGTH.fullmatch(first) and (label := re.search(r"(\w?)(sq|hs|cr)\b", rest)):
        return first, Printed(_KINDS[label[2]], _QUALITIES.get(label[1]) if label[2] != "cr" else None)
    return None


def _by_picture(face: CounterFace) -> tuple[str, Printed] | None:
    if unit := re.match(r"[a-z]{2}([0-9]{3})([SHC])", face.image):
        return "-".join(unit[1]), Printed(_KINDS[unit[2]])
    if leader := re.fullmatch(r"[a-z]{2}L(10|[6-9])([0-3])", face.image):
        return f"{leader[1]}{'+' if leader[1] == '6' else '-'}{leader[2]}", Printed("leader")
    return None


def holders(counters: Sequence[VaslCounter], troops: Sequence[Troop | None]) -> dict[int, int]:
    """Who holds each SW and Gun among the counters in one place, by index.

    Players stack a weapon on its holder (A4.43), so one that is under it comes before one that is over it.
    """
    units = {at: troop for at, troop in enumerate(troops) if troop and troop.kind == "infantry" and troop.nation}
    loads = [(at, troop) for at, troop in enumerate(troops) if troop and troop.kind != "infantry" and troop.nation]
    held: dict[int, int] = {}
    burden, manning = Tally[int](), set[int]()
    for at, load in sorted(loads, key=lambda each: each[1].kind != "gun"):
        choices = [
            (
                counters[index].stack != counters[at].stack,
                _unsuited(unit, load),
                index in manning,
                index > at,
                burden[index],
                abs(index - at),
                index,
            )
            for index, unit in units.items()
            if side_of(unit.nation or "") == side_of(load.nation or "")
            and counters[index].hidden == counters[at].hidden
            and not (load.kind == "gun" and index in manning)
        ]
        if choices:
            held[at] = holder = min(choices)[-1]
            burden[holder] += 1
            if load.kind == "gun":
                manning.add(holder)
    return held


def _unsuited(unit: Troop, load: Troop) -> int:
    """How badly the unit suits the weapon. A Gun wants a crew, a radio a leader, and any other weapon a MMC."""
    one_man = unit.unit_kind in SMC
    if load.kind == "gun":
        return one_man + (unit.unit_kind != "crew")
    return one_man != bool(re.search("radio|phone", load.name.lower()))
