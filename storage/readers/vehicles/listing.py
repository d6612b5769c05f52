"""A VASL vehicle listing: one nation's part of Chapter H."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.sides import NATIONS
from rules.core.text import fold, plural, some
from rules.units.columns import MAX_FIGURE, MAX_NAME, read_type_name
from rules.units.figures import Figures
from rules.units.vehicle_type import VehicleType
from storage.readers.vasl.nations import NATION_CODES
from storage.readers.vehicles.csv_table import Row
from storage.readers.vehicles.listing_figures import EXTRAS, FIGURES
from storage.readers.vehicles.listing_row import ListingRow, daggered, figures_in, overrides, without_markup

LISTING_COLUMNS = (
    *("count", "name", "weight", "bpv", "size", "af", "ta", "ot", "cs", "mp", "gp", "gt", "ma", "rof_ife"),
    *("breakdown", "intensive_fire", "bmg", "cmg", "aamg", "sa", "ammunition", "smoke_depletion", "transport"),
    *("radioless", "smoke_discharger"),
    *("notes", "piece", "overrides"),
)
MAX_CODE = 10
# These make no variant: they follow the MG that `place` fits, or a counter's art, which its other rows may leave out.
_BY_COUNTER = ("mgs", "mg_fp", "salvage", "fixed_bmg", "multiple_hits", "no_ap", "no_he", *EXTRAS)
_NO_GUN = Figures(gun_type="", manhandling="", m_circled=False, qsu=False, limbered_fire=False, no_movement=False)


@dataclass(frozen=True)
class Listing:
    types: tuple[VehicleType, ...]
    daggers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # These are each type's columns with a †.
    notes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # The file has no column for these figures, so their blanks fill no known type's gaps.


@dataclass
class _Vehicle:
    name: str
    row: ListingRow
    figures: Figures
    images: list[str]


def read_listing(filename: str, rows: Sequence[Row]) -> Listing:
    vehicles: dict[tuple[str, str], _Vehicle] = {}
    skipped, two_sided, repeats = [], set(), 0
    nation = nation_of(filename, rows)
    for row in rows:
        cells = row.cells
        if cells.get("count", "").startswith("<b>") or cells["name"].startswith("<b>") or not cells["name"]:
            continue
        name, code = _name_and_code(cells)
        if "firing mode" in cells["name"].lower():
            two_sided.add((fold(name), code))
        if not fold(name) or name.startswith(("Generic", "(")) or not (cells.get("weight") or cells.get("bpv")):
            skipped.append((name, code))
            continue
        listed = ListingRow(cells, nation, code)
        figures = figures_in(listed, FIGURES | EXTRAS)
        first = vehicles.get((fold(name), code))
        if first and (fold(name), code) not in two_sided and _differ(first.figures, figures):
            name = f"{name} {_variant(cells)}"[: MAX_NAME - MAX_CODE - 1].strip()
        repeats += (fold(name), code) in vehicles
        vehicle = vehicles.setdefault((fold(name), code), _Vehicle(name, listed, figures, []))
        vehicle.images += images_in(cells)

    namesakes = Counter(name for name, _ in vehicles)
    types, daggers = [], {}
    for key, vehicle in vehicles.items():
        type = _type(vehicle, nation, ambiguous=namesakes[key[0]] > 1)
        types.append(type.updated(leaves="substitute") if key in two_sided else type)
        if columns := tuple(column for column in daggered(vehicle.row, FIGURES) if not type.lacks(column)):
            daggers[type.name] = columns
    left_out = [name for name, code in skipped if fold(name) and (fold(name), code) not in vehicles]
    return Listing(tuple(types), daggers, tuple(_notes(types, list(dict.fromkeys(left_out)), repeats)))


def images_in(cells: Mapping[str, str]) -> list[str]:
    return [image.partition("@")[0] for image in cells.get("piece", "").split("|")]


def _name_and_code(cells: Mapping[str, str]) -> tuple[str, str]:
    """A row's vehicle name and type code.

    What follows the code, such as `w/ Opt AAMG`, only tells one counter from another.
    """
    name, _, rest = re.sub('[“”"|]', "", cells["name"]).partition("<i>")
    code = without_markup(rest.partition("</i>")[0])[:MAX_CODE]
    name = without_markup(name).removesuffix(" w/")
    if "cap" in overrides(cells) and not name.endswith(")"):  # The plain name is left to its own nation.
        name += " (Captured)"
    return name[: MAX_NAME - MAX_CODE - 1].strip(), code


def _differ(first: Figures, other: Figures) -> bool:
    """Whether two rows are different variants.

    A row for another counter repeats the figures, but for the MG that `place` fits. A variant has its own.
    """
    ours = first.given
    return any(name not in _BY_COUNTER and ours.get(name) != figure for name, figure in other.given.items())


def _variant(cells: Mapping[str, str]) -> str:
    """What a row adds to the name, such as `w/out Trailer`."""
    return without_markup(cells["name"].partition("</i>")[2]).replace('"', "") or "(variant)"


def nation_of(filename: str, rows: Sequence[Row]) -> str | None:
    """The nation of a listing. The rows' own code comes first, because files get renamed."""
    codes = Counter(NATION_CODES.get(overrides(row.cells).get("nat", "")) for row in rows)
    coded = (nation for nation, _ in codes.most_common() if nation)
    words = re.findall("[a-z]+", re.split(r"[/\\]", filename.lower())[-1])
    named = (nation for nation in NATIONS if nation.removesuffix("-minor") in words)
    return next(coded, None) or next(named, None)


def _type(vehicle: _Vehicle, nation: str | None, ambiguous: bool) -> VehicleType:
    coded = f"{vehicle.name} {vehicle.row.code}".strip()
    name = read_type_name(coded if ambiguous else vehicle.name)
    aka = aliases(name, [vehicle.name, vehicle.name.replace("w/out", "w/o"), coded, *vehicle.images])
    return VehicleType(name, replace(vehicle.figures, nation=nation, aka=aka).filled_from(_NO_GUN))


def aliases(name: str, others: Sequence[str]) -> tuple[str, ...]:
    """As many of a type's other names as the figure has room for."""
    kept, room = {fold(name): name}, MAX_FIGURE
    for alias in others:
        if len(alias) < room and fold(alias) and fold(alias) not in kept:
            kept[fold(alias)] = alias.strip()
            room -= len(alias) + 1
    return tuple(kept.values())[1:]


def _notes(types: Sequence[VehicleType], left_out: Sequence[str], repeats: int) -> Iterator[str]:
    if left_out:
        yield f"Skipped, as generic or part entries or for want of a weight and BPV: {some(left_out)}."
    if repeats:
        yield f"Merged {plural(repeats, 'row')} for other counters of the same vehicles."
    if not types:
        return
    if types[0].lacks("nation"):
        raise Refused("I cannot tell that listing's nation. Name the file for it, like german_vehicles.csv.")
    yield (
        "A listing lacks the vehicle notes, so salvage follows D10.51 alone. "
        "Nor does it say which counters have a wreck side: I assume that they do."
    )
    if tiny := [type.name for type in types if type.lacks("leaves")]:
        yield f"Tiny unarmored vehicles may leave no wreck, so I will ask about the {some(tiny)}."
    yield from gaps_in(types, [name for name in FIGURES if name != "leaves"])
    if armed := [type.name for type in types if type.known.sa and not type.secondary]:
        yield f"I show this secondary armament, but do not fire it: {some(armed)}."
    if unnumbered := [type.name for type in types if any(each.depletion is None for each in type.known.ammo or ())]:
        yield f"It lacks some Depletion Numbers, which I will ask for as each is fired: {some(unnumbered)}."


def gaps_in(types: Sequence[VehicleType], figures: Collection[str]) -> Iterator[str]:
    if gaps := [f"{type.name} ({', '.join(lacks)})" for type in types if (lacks := type.lacks(*figures))]:
        yield f"I will ask when a rule needs a figure that it does not give plainly: {some(gaps)}."
