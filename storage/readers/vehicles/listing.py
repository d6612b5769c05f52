"""A VASL vehicle listing: one nation's part of Chapter H."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.refusal import Refused
from rules.core.sides import NATIONS
from rules.core.text import fold, plural, series
from rules.units.figures import MAX_FIGURE, MAX_NAME, VehicleType, read_type_name
from storage.readers.vasl.nations import NATION_CODES
from storage.readers.vehicles.csv_table import Row
from storage.readers.vehicles.listing_figures import FIGURES, Entry, daggered, overrides, read_figures, without_markup

LISTING_COLUMNS = (
    *("count", "name", "weight", "bpv", "size", "af", "ta", "ot", "cs", "mp", "gt", "ma", "rof_ife"),
    *("breakdown", "intensive_fire", "bmg", "cmg", "aamg", "ammunition", "smoke_depletion", "transport"),
    *("piece", "overrides"),
)
MAX_CODE, MOST_NAMED = 10, 8


@dataclass(frozen=True)
class Listing:
    types: tuple[VehicleType, ...]
    daggers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by type, the columns that had a †
    notes: tuple[str, ...] = ()


@dataclass
class _Vehicle:
    name: str
    entry: Entry
    images: list[str]


def some(names: Sequence[object]) -> str:
    """A series that stays short."""
    rest = len(names) - MOST_NAMED
    return series([*names[:MOST_NAMED], f"{rest} more"] if rest > 1 else names)


def read_listing(filename: str, rows: Sequence[Row]) -> Listing:
    vehicles: dict[tuple[str, str], _Vehicle] = {}
    skipped, two_sided, repeats = [], set(), 0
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
        repeats += (fold(name), code) in vehicles
        vehicle = vehicles.setdefault((fold(name), code), _Vehicle(name, Entry(cells, code), []))
        vehicle.images += [image.partition("@")[0] for image in cells.get("piece", "").split("|")]

    nation = _nation(filename, rows)
    namesakes = Counter(name for name, _ in vehicles)
    types, daggers = [], {}
    for key, vehicle in vehicles.items():
        type = _type(vehicle, nation, ambiguous=namesakes[key[0]] > 1)
        types.append(type.updated(leaves="substitute") if key in two_sided else type)
        if columns := tuple(column for column in daggered(vehicle.entry) if column in type.given):
            daggers[type.name] = columns
    left_out = [name for name, code in skipped if fold(name) and (fold(name), code) not in vehicles]
    return Listing(tuple(types), daggers, tuple(_notes(types, list(dict.fromkeys(left_out)), repeats)))


def _name_and_code(cells: Mapping[str, str]) -> tuple[str, str]:
    """What follows the code, such as `w/ Opt AAMG`, only tells one counter from another."""
    name, _, rest = re.sub('[“”"|]', "", cells["name"]).partition("<i>")
    code = without_markup(rest.partition("</i>")[0])[:MAX_CODE]
    name = without_markup(name).removesuffix(" w/")
    if "cap" in overrides(cells) and not name.endswith(")"):  # leave the plain name to its own nation
        name += " (Captured)"
    return name[: MAX_NAME - MAX_CODE - 1].strip(), code


def _nation(filename: str, rows: Sequence[Row]) -> str | None:
    """The rows' own code comes first, because files get renamed."""
    codes = Counter(NATION_CODES.get(overrides(row.cells).get("nat", "")) for row in rows)
    coded = (nation for nation, _ in codes.most_common() if nation)
    words = re.findall("[a-z]+", re.split(r"[/\\]", filename.lower())[-1])
    named = (nation for nation in NATIONS if nation.removesuffix("-minor") in words)
    return next(coded, None) or next(named, None)


def _type(vehicle: _Vehicle, nation: str | None, ambiguous: bool) -> VehicleType:
    coded = f"{vehicle.name} {vehicle.entry.code}".strip()
    name = read_type_name(coded if ambiguous else vehicle.name)
    aliases, room = {fold(name): name}, MAX_FIGURE
    for alias in (vehicle.name, coded, *vehicle.images):
        if len(alias) < room and fold(alias) and fold(alias) not in aliases:
            aliases[fold(alias)] = alias.strip()
            room -= len(alias) + 1
    figures = ({"nation": nation} if nation else {}) | read_figures(vehicle.entry)
    return VehicleType(name, figures | {"aka": "|".join(list(aliases.values())[1:])})


def _notes(types: Sequence[VehicleType], left_out: Sequence[str], repeats: int) -> Iterator[str]:
    if left_out:
        yield f"Skipped, as generic or part entries or for want of a weight and BPV: {some(left_out)}."
    if repeats:
        yield f"Merged {plural(repeats, 'row')} for other counters of the same vehicles."
    if not types:
        return
    if "nation" not in types[0].given:
        raise Refused("I cannot tell that listing's nation. Name the file for it, like german_vehicles.csv.")
    yield (
        "A listing lacks the vehicle notes, so salvage follows D10.51 alone. "
        "Nor does it say which counters have a wreck side: I assume that they do."
    )
    if tiny := [type.name for type in types if "leaves" not in type.given]:
        yield f"Tiny unarmored vehicles may leave no wreck, so I will ask about the {some(tiny)}."
    gaps = [
        f"{type.name} ({', '.join(lacks)})"
        for type in types
        if (lacks := [name for name in FIGURES if name not in type.given and name != "leaves"])
    ]
    if gaps:
        yield f"I will ask when a rule needs a figure that it does not give plainly: {some(gaps)}."
    if any(re.search(r"@[0-9]{4}( |$)", type.given.get("ammo", "")) for type in types):
        yield "A listing often gives only the first year of dated ammunition. For later years I will ask."
