"""Finding a vehicle type by name, however players spell it."""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

from rules.core.refusal import Refused, unknown
from rules.core.text import code, fold, quoted, series
from rules.units.figures import GunType
from rules.units.vehicle_type import VehicleType

Catalogue = Sequence[VehicleType]

_PANZER = re.compile(r"(?:panzerkampfwagen|panzer|pzkpfw|pzkw|pz)(?:mark|mk)?(?:([1-6])(?![0-9])|(?=[iv3]))(.*)")
_PANZER_MARK = re.compile(r"PzKpfw ([IV]+)")
_MAKERS_MARK = re.compile(r" ?\([a-z]\)$")  # A lent or captured type's name ends in its maker's mark, like (a).
_CALIBRE = re.compile(r"([0-9]{2,3})(?:MM)?(\*|LL?)?")
_LISTED_AS = {"sdkfz25": "spw25", "sdkfz22": "psw22", "sdkfz23": "psw23", "t3476m": "t34m", "bussing": "buessing"}
_ROMAN = {"1": "i", "2": "ii", "3": "iii", "4": "iv", "5": "v", "6": "vi"}

# These are the names under which Chapter H lists what players call each vehicle.
NICKNAMES = {
    "brummbar": ("StuPz IV",),
    "chaffee": ("M24",),
    "elefant": ("PzJg Tiger",),
    "ferdinand": ("PzJg Tiger",),
    "firefly": ("Sherman IIC(a)", "Sherman VC(a)"),
    "greyhound": ("M8 AC", "M8"),
    "hellcat": ("M18 GMC",),
    "hetzer": ("JgdPz 38(t)",),
    "jackson": ("M36 GMC",),
    "jagdpanther": ("JgdPz V",),
    "jagdtiger": ("JgdPz VI",),
    "jumbo": ("M4A3E2",),
    "kingtiger": ("PzKpfw VIB",),
    "kubelwagen": ("Kfz 1",),
    "nashorn": ("PzJg III/IV",),
    "opelblitz": ("Opel 6700",),
    "pershing": ("M26",),
    "puma": ("PSW 234/2",),
    "t3476": ("T-34 M40", "T-34 M41", "T-34 M43"),
    "tigeri": ("PzKpfw VIE",),
    "tigerii": ("PzKpfw VIB",),
    "wolverine": ("M10 GMC",),
}


def nicknames(names: Sequence[str]) -> list[str]:
    """Those of a type's other names that are one plain word, such as Panther. Its own name comes first in `names`."""
    return [name for name in names[1:] if name.isalpha() and name.istitle() and name not in names[0]]


def types_called(word: str, catalogue: Iterable[VehicleType], nation: str | None = None) -> list[VehicleType]:
    """The best matches: the wanted nation beats another, and then a name beats an alias."""
    folded = fold(word)
    found = [type for type in catalogue if folded in type.folded_names and not type.infantry]
    found = [type for type in found if type.known.nation == nation] or found
    return [type for type in found if type.folded_names[0] == folded][:1] or found


def guns_labelled(label: str, catalogue: Iterable[VehicleType]) -> list[VehicleType]:
    """The Guns that a counter's label may mean.

    A label gives the calibre, the type and then the model, as in `75L AT PaK 40`. Of each nation's Guns whose names
    have all the model's words, those with the fewest other words are meant.
    """
    gun, kind, model = [*label.split(maxsplit=2), "", "", ""][:3]
    if not (wanted := _words(model)):
        return []
    kinds = (kind,) if kind in get_args(GunType) else get_args(GunType)
    alike = [type for type in catalogue if type.known.gun == gun and type.known.gun_type in kinds]
    spare = [
        (type, len(_words(type.name) - wanted)) for type in alike if any(wanted <= _words(name) for name in type.names)
    ]
    return [
        type
        for type, count in spare
        if not any(fewer < count and other.known.nation == type.known.nation for other, fewer in spare)
    ]


def _guns_described(word: str, catalogue: Catalogue, nation: str | None) -> list[VehicleType]:
    """The Guns that a card's words may mean: `81* MTR`, `PaK 40 75L AT`, or a name without its calibre."""
    guns = [type for type in catalogue if type.towed and nation in (None, type.known.nation)]
    words = word.upper().replace("MORTAR", "MTR").split()
    at = next((at for at, each in enumerate(words) if at and each in get_args(GunType)), 0)
    if not (at and (size := _CALIBRE.fullmatch(words[at - 1]))):
        return [type for type in guns if type.name[0].isdigit() and fold(type.name.partition(" ")[2]) == fold(word)]
    model = _words(" ".join([*words[: at - 1], *words[at + 1 :]])) - {"gun"}
    alike = (type for type in guns if type.known.gun_type == words[at] and model <= _words(" ".join(type.names)))
    return [
        type for type in alike if re.fullmatch(size[1] + (re.escape(size[2] or "") or r"\D*"), type.known.gun or "")
    ]


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]+", name.lower().replace("pdr", "pounder")))


def _own_versions(word: str, found: Catalogue, catalogue: Catalogue, nation: str) -> list[VehicleType]:
    """The nation's own types that the word may mean, where it has found only those of other nations."""
    own = [type for type in catalogue if type.known.nation == nation and not type.infantry]
    names = {fold(word), *(fold(name) for name in NICKNAMES.get(fold(word), ()))}
    if lent := [type for type in own if fold(_MAKERS_MARK.sub("", type.name)) in names]:
        return lent
    if any(type.folded_names[0] == fold(word) for type in found):
        return []
    names.update(type.folded_names[0] for type in found)
    lent = [type for type in own if fold(_MAKERS_MARK.sub("", type.name)) in names]
    return lent or [type for type in own if fold(type.name.split()[0]) == fold(word)]


def find_type(word: str, catalogue: Catalogue, nation: str | None = None, also: Sequence[str] = ()) -> VehicleType:
    """The one type of that name, and of that nation if it has one. `also` are other words to suggest in its place."""
    listed_as = NICKNAMES.get(fold(word), ())
    called = types_called(word, catalogue, nation)
    meant = [type for name in listed_as or [_spelt_out(word)] for type in types_called(name, catalogue, nation)]
    found = called or meant
    if nation and not any(type.known.nation == nation for type in called):
        own = [type for type in meant if type.known.nation == nation]
        own = own or _own_versions(word, found, catalogue, nation)
        found = own if len(own) == 1 or (own and len(called) != 1) else found  # A name of one type is never in doubt.
    found = found or _guns_described(word, catalogue, nation)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"{quoted(word)} could be the {series(found, 'or')}. Which?")
    remedy = f"Make your own with {code('define')}, or {code('import')} a listing."
    if listed_as:
        raise Refused(f"{quoted(word)} is the {series(listed_as, 'or')}, for which I have no figures. {remedy}")
    if models := [type for type in catalogue if (mark := _PANZER_MARK.match(type.name)) and _is_mark(word, mark[0])]:
        raise Refused(f"{quoted(word)} came in several models. I know the {series(models)}; name the one you mean.")
    names = [*also, *(name for type in catalogue if not type.infantry for name in type.names)]
    raise unknown("type", word, [] if _PANZER.fullmatch(fold(word)) else names, remedy)


def _spelt_out(word: str) -> str:
    """Turns `PzIVH` and `Panzer 4H` into the listing's own `PzKpfw IVH`, and `SdKfz 251` into `SPW 251`."""
    for said, listed in _LISTED_AS.items():
        if fold(word).startswith(said):
            return fold(word).replace(said, listed, 1)
    match = _PANZER.fullmatch(fold(word))
    return f"pzkpfw{_ROMAN.get(match[1], '')}{match[2]}" if match else word


def _is_mark(word: str, mark: str) -> bool:
    """Whether the word names that mark of Panzer, with or without a model letter."""
    return bool(re.fullmatch(f"{fold(mark)}(?![iv]).*", _spelt_out(word)))
