"""A Gun's figures, from the cells of its row in a VASL ordnance listing."""

import re

from storage.readers.vehicles.listing_ammo import pacific_rounds, rounds_in
from storage.readers.vehicles.listing_row import (
    Figure,
    ListingRow,
    Unreadable,
    as_given,
    matched,
    with_carets,
    without_markup,
    yes_if,
)

MOUNTS = ("T", "ST", "NT")
_AMMO = re.compile(r"(HE|AP|WP|[ACDHSs])([0-9^].*)?")
_NOT_ABOUT_ITS_SHOTS = re.compile(r"(QSU|NM|RFNM|LF|IR|h-d|tow\w*|[0-9]+ ?PP)\b", re.IGNORECASE)
_ITEM = re.compile(r"(?:\[[^\[\]]*\]|[^,])+")  # A comma in square brackets does not end it.


def _special(row: ListingRow) -> list[str]:
    return [item.strip() for item in _ITEM.findall(with_carets(row.raw("special")))]


def _mount(row: ListingRow) -> str:
    if not (items := _special(row)) or items[0] not in MOUNTS:
        raise Unreadable
    return items[0]


def _ammo(row: ListingRow) -> str:
    """The Gun's special ammunition. Unlike a vehicle's, a Gun's row gives all the years."""
    _mount(row)
    return " ".join(entry for item in _special(row) if _AMMO.fullmatch(item) for entry in rounds_in(item))


def _no_if(row: ListingRow) -> str:
    _mount(row)
    return yes_if("no IF" in _special(row))


def _listed(*words: str) -> Figure:
    """A figure that is `yes` if an item of the Special column begins with one of these words."""

    def read(row: ListingRow) -> str:
        _mount(row)
        return yes_if(any(re.match(rf"({'|'.join(words)})\b", item) for item in _special(row)))

    return Figure(read)


def _other_items(row: ListingRow) -> list[str]:
    """What the Gun's Special column has besides the items that become figures."""
    rest = [item for item in _special(row) if item.lower() not in ("t", "st", "nt", "no if", "no gunshield", "qsu", "")]
    return [item.partition("^")[0] for item in rest if not _AMMO.fullmatch(item)]


def _ma_notes(row: ListingRow) -> str:
    """The notes on the Gun, such as `uses APCR TK Table`."""
    return "; ".join(item for item in _other_items(row) if not _NOT_ABOUT_ITS_SHOTS.match(item))


def _quirks(row: ListingRow) -> str:
    return "; ".join([*filter(_NOT_ABOUT_ITS_SHOTS.match, _other_items(row)), *pacific_rounds(_special(row))])


def _gun(row: ListingRow) -> str:
    return matched(r"[0-9].*", row["caliber"])[0]


def _lined(row: ListingRow, line: str) -> bool:
    """Whether the calibre has that line. A calibre is overlined for no AP, and underlined for no HE (C2.21)."""
    _gun(row)
    return line in row.raw("caliber") + row.overrides.get("ma", "")


def _rof_and_ife(row: ListingRow) -> tuple[str, ...]:
    return matched(r"([0-9])?(?: ?\(([0-9]+)\))?", row.stated("rof_ife")).groups("")


def _b(row: ListingRow) -> str:
    return matched(r"B?([0-9]*)", row.stated("breakdown"))[1] or "12"


def _circled(row: ListingRow) -> str:
    _b(row)
    return yes_if("<i>" in row.raw("breakdown"))


def _ranges(row: ListingRow) -> tuple[str, ...]:
    """The Gun's least and greatest range.

    A variant may repeat its parent's cell, and give its own only as it is printed.
    """
    printed = without_markup(row.overrides.get("range", ""))
    cell = printed if re.fullmatch(r"[0-9]+-[0-9]+", printed) else row.stated("range")
    return matched(r"(?:(?:\(?([0-9]+)\)?-)?([0-9]+))?", cell).groups("")


GUN_FIGURES = {
    "gun_type": Figure(lambda row: matched(".+", row["gun_type"])[0]),
    "size": as_given("target_size"),
    "bpv": as_given("bpv"),
    "gun": Figure(_gun, ("caliber",)),
    "turret": Figure(_mount),
    "rof": Figure(lambda row: _rof_and_ife(row)[0], ("rof_ife",)),
    "b": Figure(_b, ("breakdown",)),
    "circled": Figure(_circled),
    "no_if": Figure(_no_if),
    "no_ap": Figure(lambda row: yes_if(_lined(row, "overline"))),
    "no_he": Figure(lambda row: yes_if(_lined(row, "underline"))),
    "ife": Figure(lambda row: _rof_and_ife(row)[1]),
    "black_to_hit": Figure(lambda row: yes_if("black_th" in row.cells.get("reverse", ""))),
    "min_range": Figure(lambda row: _ranges(row)[0]),
    "max_range": Figure(lambda row: _ranges(row)[1], ("range",)),
    "no_gunshield": Figure(lambda row: yes_if("no gunshield" in map(str.lower, _special(row)))),
    "manhandling": Figure(lambda row: matched("M?(-?[0-9]+)", row["manhandling"])[1], ("manhandling",)),
    "m_circled": Figure(lambda row: yes_if("<b>" in row.raw("manhandling"))),
    "qsu": _listed("QSU"),
    "limbered_fire": _listed("LF"),
    "no_movement": _listed("NM", "RFNM"),
    "ma_notes": Figure(_ma_notes),
    "ammo": Figure(_ammo),
    "quirks": Figure(_quirks),
}


def has_daggered_ammo(row: ListingRow) -> bool:
    """Whether the Gun's ammunition has a †. Most † in `special` belong to other things, such as fire while limbered."""
    items = _ITEM.findall(row.cells.get("special", ""))
    return any("†" in item and _AMMO.fullmatch(with_carets(item)) for item in items)
