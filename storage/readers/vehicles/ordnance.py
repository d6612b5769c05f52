"""A VASL ordnance listing: one nation's Guns."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.text import fold, plural, some
from rules.units.columns import BLANKS, MAX_NAME, read_type_name
from rules.units.figures import Figures
from rules.units.vehicle_type import VehicleType
from storage.readers.vasl.nations import NATION_CODES
from storage.readers.vehicles.csv_table import Row
from storage.readers.vehicles.listing import Listing, aliases, gaps_in, images_in, nation_of
from storage.readers.vehicles.listing_row import ListingRow, daggered, figures_in, without_markup
from storage.readers.vehicles.ordnance_figures import GUN_FIGURES, has_daggered_ammo

ORDNANCE_COLUMNS = ("gun_type", "caliber", "range", "target_size", "special", "reverse", "manhandling")
_NEVER_ASKED_FOR = ("min_range", "no_gunshield", "m_circled", "limbered_fire", "no_movement", "ma_notes", "quirks")
_NOT_FOR_GUNS = replace(BLANKS, mg_fp=(), **dict.fromkeys(GUN_FIGURES))


def read_ordnance(filename: str, rows: Sequence[Row]) -> Listing:
    nation = nation_of(filename, rows) or _nation_of_images(rows)
    guns: dict[str, VehicleType] = {}
    models: dict[tuple[str, Figures], str] = {}  # Each is the name given to a row's name and figures.
    skipped: dict[str, list[str]] = {}
    daggers, repeats = {}, 0
    for cells in (row.cells for row in rows if not row.cells.get("count", "").startswith("<b>")):
        name, listed = _name(cells), ListingRow(cells, nation)
        figures = replace(figures_in(listed, GUN_FIGURES).filled_from(_NOT_FOR_GUNS), nation=nation)
        if reason := _why_skipped(name, cells, figures):
            skipped.setdefault(reason, []).append(name or "(no name)")
            continue
        if (model := (fold(name), figures)) in models:
            repeats += 1
        else:
            models[model] = name = read_type_name(_told_apart(name, figures, guns))
            guns[fold(name)] = VehicleType(name, figures)
            marked = (*daggered(listed, GUN_FIGURES), *(["ammo"] if has_daggered_ammo(listed) else []))
            if columns := tuple(column for column in marked if column in figures.given):
                daggers[name] = columns
        gun = guns[fold(models[model])]
        guns[fold(gun.name)] = gun.updated(aka=aliases(gun.name, [*(gun.known.aka or ()), *images_in(cells)]))
    if guns and not nation:
        raise Refused("I cannot tell that listing's nation. Name the file for it, like german_ordnance.csv.")
    types = tuple(guns.values())
    return Listing(types, daggers, tuple(_notes(types, skipped, repeats)))


def _nation_of_images(rows: Sequence[Row]) -> str | None:
    """The nation of an ordnance listing.

    Few of these rows have a nation's code, but the name of a Gun's picture begins with one.
    """
    codes = (re.match("([a-z]{2})[A-Z0-9]", row.cells.get("piece", "")) for row in rows)
    nations = Counter(NATION_CODES[code[1]] for code in codes if code and code[1] in NATION_CODES)
    return max(nations, key=nations.__getitem__, default=None)


def _name(cells: Mapping[str, str]) -> str:
    """The Gun's name.

    A row with two values in each cell has its name twice. A counter in other colours is the same Gun.
    """
    name = re.sub(r'[“”"|]| \(\w+ colored\)', "", without_markup(cells["name"]))
    return re.sub(r"^(.{3,}) \1$", r"\1", name)[:MAX_NAME].strip()


def _why_skipped(name: str, cells: Mapping[str, str], figures: Figures) -> str | None:
    if name.startswith("Generic"):
        return "generic counters"
    if cells["target_size"] in ("–", "-") or re.match("[0-9]+ ?PP", cells.get("special", "")):
        return "SW, which are not Guns"
    if " " in cells.get("gun_type", "") or "or" in cells.get("rof_ife", ""):
        return "rows with two values in a cell"
    if not fold(name) or not figures.gun_type:
        return "rows with no name, or no type of Gun that I know"
    return None


def _told_apart(name: str, figures: Figures, guns: Mapping[str, VehicleType]) -> str:
    """A name that tells a Gun from its namesakes.

    A later row with the same name and other figures is a variant, named for what differs if it can be.
    """
    if not (first := guns.get(fold(name))):
        return name
    marks = []
    if figures.gun and figures.gun != first.known.gun:
        marks.append(figures.gun)
    if figures.max_range and figures.max_range != first.known.max_range:
        marks.append(f"range {figures.max_range}")
    endings = (f" ({', '.join(marks) or 'variant'})", f" (variant {len(guns)})")
    named, numbered = (name[: MAX_NAME - len(ending)] + ending for ending in endings)
    return numbered if fold(named) in guns else named


def _notes(types: Sequence[VehicleType], skipped: Mapping[str, list[str]], repeats: int) -> Iterator[str]:
    for reason, names in skipped.items():
        yield f"Skipped {reason}: {some(list(dict.fromkeys(names)))}."
    if repeats:
        yield f"Merged {plural(repeats, 'row')} for other counters of the same Guns."
    yield from gaps_in(types, [name for name in GUN_FIGURES if name not in _NEVER_ASKED_FOR])
