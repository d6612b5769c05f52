"""Adding a file's types to a catalogue, and filling the gaps in those that it has, without replacing a figure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

from msgspec.structs import replace

from rules.core.text import fold, series
from rules.setup.defining import completed
from rules.units.columns import COLUMNS, MAX_NAME, write_figures
from rules.units.figures import SpecialAmmo
from rules.units.personnel import PERSONNEL_CALLED
from rules.units.vehicle_type import VehicleType
from storage.readers.vehicles.listing import Listing

_IN_ANY_ORDER = ("mgs", "salvage")


@dataclass(frozen=True)
class Adoption:
    added: tuple[VehicleType, ...]
    known: tuple[VehicleType, ...]  # These are the catalogue's own types, with the file's figures in their gaps.
    filled: tuple[VehicleType, ...]  # These are the known types that gained a figure.
    differences: tuple[str, ...]
    daggers: dict[str, tuple[str, ...]]  # These are for the added types, under the names that they got.


def adopt(listing: Listing, catalogue: Sequence[VehicleType], shipped: Collection[VehicleType] = ()) -> Adoption:
    """Adds a listing's types to a catalogue.

    The shipped types are left as they are: a copy of one would hide any later correction to it.
    """
    called: dict[str, list[VehicleType]] = defaultdict(list)
    for old in catalogue:
        for name in old.folded_names:
            called[name].append(old)
    named = {old.folded_names[0]: old for old in reversed(catalogue)}  # A game's own type hides the host's.
    taken = {*called, *PERSONNEL_CALLED}
    wanted = {fold(type.name) for type in listing.types}

    known: dict[str, VehicleType] = {}
    added, filled, differences, daggers = [], {}, [], {}
    for type in listing.types:
        # Sharing an alias, as M3 LT and M3 ht do, is not enough: one must go by the other's own name.
        namesakes = [named[name] for name in type.folded_names if name in named]
        if same := _same_vehicle(type, namesakes + called.get(fold(type.name), [])):
            had = known.setdefault(same.name, same)
            figures = completed(had.known, replace(type.known, **dict.fromkeys(listing.absent)))
            if figures != had.known and same not in shipped:
                known[same.name] = filled[same.name] = VehicleType(same.name, figures)
            if disputes := list(_disputes(same, type, listing.absent)):
                differences.append(f"The {same.name} keeps its {series(disputes)}.")
            continue
        new = _renamed(type, taken, wanted) if fold(type.name) in taken else type
        taken.add(fold(new.name))
        added.append(new)
        if type.name in listing.daggers:
            daggers[new.name] = listing.daggers[type.name]
    return Adoption(tuple(added), tuple(known.values()), tuple(filled.values()), tuple(differences), daggers)


def with_installed(shipped: Sequence[VehicleType], installed: Sequence[VehicleType]) -> tuple[VehicleType, ...]:
    """The shipped types and the host's.

    A type that the host installed before one of that name was shipped keeps its figures, and gains those that it lacks.
    """
    hosts = {type.folded_names[0]: type for type in installed}
    merged = [_in_place_of(type, own) if (own := hosts.pop(type.folded_names[0], None)) else type for type in shipped]
    return *merged, *hosts.values()


def _in_place_of(shipped: VehicleType, own: VehicleType) -> VehicleType:
    return VehicleType(own.name, completed(own.known, shipped.known)) if _same_vehicle(shipped, [own]) else own


def _same_vehicle(new: VehicleType, namesakes: Sequence[VehicleType]) -> VehicleType | None:
    """The known type that is the same vehicle, if there is one.

    Where only an alias joins them, the two must also be alike.
    """
    for old in namesakes:
        tests = ("nation",) if fold(old.name) == fold(new.name) else ("nation", "drive", "gun")
        if old.towed == new.towed and all(_agree(old, new, column) for column in tests):
            return old
    return None


def _agree(old: VehicleType, new: VehicleType, column: str) -> bool:
    ours, theirs = getattr(old.known, column), getattr(new.known, column)
    if ours is None or theirs is None:
        return True
    if column == "ammo":
        return _same_ammo(ours, theirs)
    return bool(set(ours) == set(theirs) if column in _IN_ANY_ORDER else ours == theirs)


def _same_ammo(old: Sequence[SpecialAmmo], new: Sequence[SpecialAmmo]) -> bool:
    """Whether two types have the same ammunition. Either may give more years of dated ammunition than the other."""
    ours, theirs = ({each for each in rounds if each.depletion is not None or not each.dates} for rounds in (old, new))
    fewer, more = sorted((ours, theirs), key=len)
    dated = {each.type for each in fewer if each.dates}
    return fewer <= more and all(each.type in dated for each in more - fewer)


def _disputes(old: VehicleType, new: VehicleType, absent: Collection[str]) -> Iterator[str]:
    ours, theirs = write_figures(old.known), write_figures(new.known)
    for column in COLUMNS:
        if column not in ("aka", "ma_notes", "mg_notes", "quirks", *absent) and not _agree(old, new, column):
            yield f"{column} {ours[column] or 'blank'} (the file has {theirs[column] or 'none'})"


def _renamed(type: VehicleType, taken: Collection[str], wanted: Collection[str]) -> VehicleType:
    """The type under a name that is free.

    Its old name becomes an alias, by which saved games and a second import still find it.
    """
    nation = type.known.nation or "other"
    nation = nation.upper() if nation == "un" else nation.replace("-", " ").title()
    marks = chain([f" ({nation})"], (f" ({nation} {number})" for number in count(2)))
    names = (type.name[: MAX_NAME - len(mark)].rstrip() + mark for mark in marks)
    name = next(name for name in names if fold(name) not in taken and fold(name) not in wanted)
    return VehicleType(name, type.updated(aka=tuple(type.names)).known)
