"""Types of vehicle and Gun from a CSV file: a referee's, in our catalogue's columns, or a VASL listing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.refusal import Refused, nearest
from rules.core.text import fold, quoted, series, some
from rules.engine.limits import MAX_COUNTERS
from rules.units.columns import BLANKS, COLUMNS, read_figures, read_type_name, with_blanks
from rules.units.vehicle_type import VehicleType
from storage.readers.vehicles.csv_table import CsvTable, Row, read_table, too_many_types
from storage.readers.vehicles.listing import LISTING_COLUMNS, Listing, read_listing
from storage.readers.vehicles.ordnance import ORDNANCE_COLUMNS, read_ordnance

_YES_OR_NO = [name for name, column in COLUMNS.items() if column.blank is False]
_OF_THE_MA = ("rof", "b", "circled", "no_if", "no_ap", "no_he", "ife", "ammo")
_OF_A_GUN = ("nation", "size", "bpv", "gun", "turret", "max_range", *_OF_THE_MA)
_SELDOM_GIVEN = (
    *("gun_type", "multiple_hits", "aa", "red_to_hit", "black_to_hit", "moving_drm", "min_range", "no_gunshield"),
    *("ft_fp", "ft_range", "ft_x", "tow", "dispensers", "radioless"),
    *("manhandling", "m_circled", "qsu", "limbered_fire", "no_movement"),
    *("sa", "riders", "fixed_bmg", "aamg_mount", "cmg_range", "rear_mg", "ma_notes", "mg_notes", "quirks", "aka"),
)
_TICKS = {"y": "yes", "x": "yes", "1": "yes", "n": "no", "0": "no"}


def read_vehicles(filename: str, blob: bytes) -> Listing:
    table = read_table(blob, {*COLUMNS, *LISTING_COLUMNS, *ORDNANCE_COLUMNS})
    if {"af", "ma"} <= {*table.columns}:
        listing = read_listing(filename, table.rows)
    elif {"caliber", "target_size"} <= {*table.columns}:
        listing = read_ordnance(filename, table.rows)
    elif {"piece", "overrides"} <= {*table.columns}:
        raise Refused(
            "That is one of VASL's tables, but not of vehicles or Guns. "
            "Their names end in _vehicles.csv and _ordnance.csv."
        )
    else:
        listing = _read_catalogue(table)
    if len(listing.types) > MAX_COUNTERS:
        raise too_many_types()
    if table.totals:
        return replace(listing, notes=(*listing.notes, f"Skipped lines of totals: {some(table.totals)}."))
    return listing


def _read_catalogue(table: CsvTable) -> Listing:
    if not COLUMNS.keys() & table.columns:
        raise Refused(f"That file has none of my columns but name. They are {series(COLUMNS)}.")
    found: dict[tuple[str, str | None], tuple[int, VehicleType]] = {}
    remarks = []
    for row in table.rows:
        if sum(map(bool, row.cells.values())) <= 1:
            remarks.append(row.line)
            continue
        type = _type(row)
        line, first = found.setdefault((fold(type.name), type.known.nation), (row.line, type))
        if first.known != type.known:
            raise Refused(f"Line {row.line} gives the {type.name} again, with other figures than line {line}.")
    if not found:
        raise Refused(f"That file has no type with both a name and a figure, from line {remarks[0]} on.")
    types = tuple(type for _, type in found.values())
    absent = tuple(column for column in COLUMNS if column not in table.columns)
    return Listing(types, notes=tuple(_notes(table, types, absent, remarks)), absent=absent)


def _type(row: Row) -> VehicleType:
    words = {column: word for column, word in row.cells.items() if word and column in COLUMNS}
    for column in words.keys() & _YES_OR_NO:
        words[column] = _TICKS.get(words[column].lower(), words[column])
    if words.get("armor", "").lower() == "none":
        words = dict.fromkeys(("rear_af", "hull_af", "turret_af"), "none") | words
    if words.get("mgs", "none").lower() == "none":
        words.setdefault("mg_fp", "")
    try:
        type = VehicleType(read_type_name(row.cells["name"]), with_blanks(read_figures(words)))
    except Refused as refused:
        raise Refused(f"Line {row.line}: {refused}") from None
    return type.updated(min_range=None) if type.mortar and "min_range" not in words else type  # Every mortar has one.


def _bears_on(column: str, type: VehicleType) -> bool:
    """Whether the file's author would want to hear that it has no such column."""
    if column in _SELDOM_GIVEN:
        return False
    if type.towed:
        return column in _OF_A_GUN
    if column in _OF_THE_MA:
        return bool(type.known.gun)
    return column != "max_range"


def _notes(table: CsvTable, types: Sequence[VehicleType], absent: Sequence[str], remarks: list[int]) -> Iterator[str]:
    if others := [*table.others, *(c for c in table.columns if c not in COLUMNS and c != "name")]:
        hints = [quoted(other) + "".join(f" ({near}?)" for near in nearest(other, absent, 1)) for other in others]
        yield f"Ignored columns that are not mine: {some(hints)}."
    if remarks:
        yield f"Skipped lines with no figures: {some(remarks)}."
    missed = {column: [type for type in types if _bears_on(column, type)] for column in absent}
    if blank := [column for column in absent if missed[column] and column in BLANKS.given]:
        yield f"Absent columns, taken as blank: {series(blank)}."
    if unknown := [column for column in absent if any(type.lacks(column) for type in missed[column])]:
        yield f"Absent columns, which I will ask for when a rule needs them: {series(unknown)}."
