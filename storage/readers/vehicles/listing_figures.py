"""Our figures, from the cells of one row of a VASL listing."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.core.refusal import Refused
from rules.units.columns import read_figure
from rules.units.figures import Figures
from rules.units.markers import MGS

ARMOR_FACTORS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 26)
TURRETS = ("", "T", "ST", "RST", "1MT", "NT")
AMMO_LETTERS = {"H": "heat", "A": "apcr", "D": "apds", "C": "canister", "HE": "he", "AP": "ap", "WP": "wp"}
MONTH_LETTERS = {"F": 2, "J": 6, "A": 8, "S": 9}

_TAG = re.compile(r"<[^<>]*>")
_SUPERSCRIPT = re.compile(r"<sup>([^<]*)</sup>")
_FOOTNOTE = re.compile(r"†(<sup>)*(?(1)[^<]*(</sup>)*)")


class Unreadable(Exception):
    """The cell is missing, odd, or defers to a vehicle note."""


def without_markup(cell: str) -> str:
    return _TAG.sub("", _SUPERSCRIPT.sub("", _FOOTNOTE.sub("", cell))).strip()


class ListingRow:
    """One vehicle's row, and the type code from its name."""

    def __init__(self, cells: Mapping[str, str], code: str) -> None:
        self.cells, self.code = dict(cells), code
        self.overrides = overrides(cells)
        # Some variants repeat their parent's cells, and give their own figures only as their counter prints them.
        for column, printed in (("mp", self.overrides.get("mp", "")), ("breakdown", self.overrides.get("mb", ""))):
            if column in cells and re.fullmatch("B?[0-9]+", without_markup(printed)):
                self.cells[column] = printed + "".join(re.findall("(?:†|<sup>).*", cells[column]))

    def raw(self, column: str) -> str:
        if column not in self.cells:
            raise Unreadable
        return self.cells[column]

    def __getitem__(self, column: str) -> str:
        return without_markup(self.raw(column))

    def stated(self, column: str) -> str:
        """For cells where a † by itself means "see the note", and not "none"."""
        if "†" in self.raw(column) and not self[column]:
            raise Unreadable
        return self[column]

    def armament(self, column: str) -> str:
        # A few rows have lost a cell, which leaves the MA in the turret's column and all after it adrift.
        if not set(without_markup(self.cells.get("gt", "")).split("-")) <= set(TURRETS):
            raise Unreadable
        return self[column]


def overrides(cells: Mapping[str, str]) -> dict[str, str]:
    pairs = (override.partition("=") for override in cells.get("overrides", "").split("|"))
    return {key: value for key, _, value in pairs}


def _match(pattern: str, text: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, text)):
        raise Unreadable
    return match


def _yes(condition: object) -> str:
    return "yes" if condition else ""


def _drive(row: ListingRow) -> str:
    marks = "".join(_SUPERSCRIPT.findall(row.raw("mp")))
    code = row.overrides.get("mt", row.code)
    if "t" in marks:
        return "truck"
    if "s" in marks or code.lower() in ("", "none"):  # It has skis, or no way to move.
        raise Unreadable
    drives = {"ht": "halftrack", "AC": "armored-car", "tr|SC": "truck", "mc": "motorcycle", "h-d": "wagon"}
    return next((drive for letters, drive in drives.items() if re.search(letters, code)), "tracked")


def _ground_pressure(row: ListingRow) -> str:
    return {"L": "low", "": "normal", "H": "high"}[_match("[LH]?", row.stated("gp"))[0]]


def _armor(row: ListingRow) -> str:
    if row["af"] == "★":
        return "none"
    _match(r"[0-9].*", row["af"])
    return "open" if _match("•?", row.stated("ot"))[0] else "closed"


def _rear_af(row: ListingRow) -> str:
    if "★" in row["af"]:
        return "none"
    hull = int(_match(r"([0-9]{1,2}/)?([0-9]{1,2})", row["af"])[2])
    if re.search(r"-[FS]{0,2}R", row["ta"]):
        return str(max((factor for factor in ARMOR_FACTORS if factor < hull), default=0))
    return str(hull)


def _pp(row: ListingRow) -> str:
    return _match(r"(?:([0-9]+) ?PP)?/?(T-?[0-9]+)?", row.stated("transport"))[1] or "0"


def _cs_kind(row: ListingRow) -> str:
    _match(r"[0-9].*", row["cs"])
    return "passengers" if "<i>" in row.raw("cs") else "red" if "<b>" in row.raw("cs") else "crew"


def _mgs(row: ListingRow) -> str:
    fitted = {mg: _match(r"-?|(Opt )?([0-9]).*", row.armament(mg)) for mg in MGS}
    return " ".join(mg + "?" * bool(cell[1]) for mg, cell in fitted.items() if cell[2])


def _gun(row: ListingRow) -> str:
    row.stated("ma")
    ma = row.armament("ma")
    if ma.lower() in MGS:
        return "" if row[ma.lower()].startswith("Opt") else ma.lower()
    if re.fullmatch(r"[TBRS]F[0-9]+", ma):
        return "ft"
    return ma and _match(r"[TBR]?([0-9]{2}[0-9.]*(\*|L|LL)?)", ma)[1]


def _rof(row: ListingRow) -> str:
    """A number in brackets is the gun's IFE."""
    return _gun(row) and (_match(r"([0-9])?( ?\([0-9]+\))?", row["rof_ife"])[1] or "")


def _b(row: ListingRow) -> str:
    """An X# is a flamethrower's, so it is the MA's only if the MA is one."""
    cell = row.armament("breakdown")
    if "X" in cell and _gun(row) == "ft":
        return _match(r"(B/)?X([0-9]+)(/[0-9]+)?", cell)[2]
    return _match(r"(X[0-9]+/?)?B?([0-9]*)", cell)[2] or "12"


def _circled(row: ListingRow) -> str:
    _b(row)
    return _yes("<i>" in row.raw("breakdown") and _gun(row) != "ft")


def _is_mortar(row: ListingRow) -> bool:
    """The listing has no column for it, but only mortars have IR, or a short barrel and a least range."""
    gun = _gun(row)
    signs = (
        re.search(r"\b(MC|MTR|Mtr)\b", row["name"]),
        re.search(r"\bIR\b", row.cells.get("ammunition", "")),
        "L" not in gun and re.match(r"\[[0-9]+-", row.overrides.get("range", "")),
    )
    return gun[:1].isdigit() and any(signs)


def _salvage(row: ListingRow) -> str:
    """D10.51."""
    row.raw("overrides")
    ma = row.armament("ma").lower()
    if ma in (*MGS, "mg"):
        ma = _gun(row)
    barred = {"cmg", ma, "bmg" if "fixed_bmg" in row.overrides else ""}
    mgs = [mg for mg in _mgs(row).replace("?", "").split() if mg not in barred]
    mortar = any(map(str.isdigit, ma)) and _is_mortar(row)
    return " ".join(["ma", *mgs] if mortar else mgs)


def _ammo(row: ListingRow) -> str:
    found = []
    for column in ("ammunition", "smoke_depletion"):
        row.armament(column)
        row.stated(column)
        text = _TAG.sub("", _SUPERSCRIPT.sub(r"^\1", _FOOTNOTE.sub("", row.raw(column))))
        for item in filter(None, re.sub(r"\^E|\[[0-9]+\]| ", "", text).split(";")):
            if re.fullmatch(r"(IR|HE|s[DMNP][0-9]+)(\^.*)?", item):  # We keep no number for these.
                continue
            letters, numbers = _match(r"([A-Z]{1,2}|s?)([0-9].*)", item).groups()
            kind = "smoke" if letters in ("", "s") else AMMO_LETTERS.get(letters, letters)
            for dated in numbers.split("/"):
                number, _, date = dated.partition("^")
                found.append(f"{kind}{number}{_dates(date)}")
            if last := re.search(r"(194[0-4])$", found[-1]):  # The file lacks the later years.
                found.append(f"{kind}?@{int(last[1]) + 1}..")
    return " ".join(found)


def _dates(mark: str) -> str:
    """`2` is 1942, `J4` June to December 1944, and `+` adds all later dates. `P`, the Pacific, is no date."""
    if mark in ("", "P"):
        return ""
    month, digit, onwards = _match(r"([FJAS]?)([0-5])(\+?)", mark).groups()
    year = f"194{digit}"
    if month:
        return f"@{MONTH_LETTERS[month]}/{year}..{'' if onwards else year}"
    return f"@{year}{'..' if onwards else ''}"


def _leaves(row: ListingRow) -> str:
    """Only tiny unarmored vehicles ever lack a wreck side."""
    if row["af"][:1].isdigit():
        return "own"
    if int(_match(r"[+-]?[0-9]", row["size"])[0]) >= 2 or "mc" in row.code.lower():
        raise Unreadable
    return "own"


class Figure(NamedTuple):
    read: Callable[[ListingRow], str]
    sources: tuple[str, ...] = ()  # A † in these cells bears on it.


def _as_given(column: str) -> Figure:
    return Figure(lambda row: row[column], (column,))


FIGURES = {
    "weight": _as_given("weight"),
    "mp": _as_given("mp"),
    "red_mp": Figure(lambda row: _yes("<b>" in row.raw("mp"))),
    "drive": Figure(_drive),
    "ground_pressure": Figure(_ground_pressure, ("gp",)),
    "armor": Figure(_armor, ("ot",)),
    "rear_af": Figure(_rear_af, ("af", "ta")),
    "size": _as_given("size"),
    "bpv": _as_given("bpv"),
    "pp": Figure(_pp, ("transport",)),
    "cs": _as_given("cs"),
    "cs_kind": Figure(_cs_kind),
    "gun": Figure(_gun, ("ma",)),
    "turret": Figure(lambda row: row.armament("gt").partition("-")[0] or "NT", ("gt",)),
    "restricted": Figure(lambda row: _yes(re.match("RST|1MT", row.armament("gt"))), ("gt",)),
    "rof": Figure(_rof, ("rof_ife",)),
    "b": Figure(_b, ("breakdown",)),
    "circled": Figure(_circled),
    "no_if": Figure(lambda row: _yes(_match("•?", row.armament("intensive_fire"))[0]), ("intensive_fire",)),
    "mgs": Figure(_mgs, MGS),
    "salvage": Figure(_salvage),
    "ammo": Figure(_ammo, ("ammunition", "smoke_depletion")),
    "leaves": Figure(_leaves),
}


def figures_in(row: ListingRow) -> Figures:
    """Every figure that the row gives for certain."""
    given = {}
    for name, figure in FIGURES.items():
        with suppress(Unreadable, Refused):
            given[name] = read_figure(name, figure.read(row))
    return Figures(**given)


def daggered(row: ListingRow) -> tuple[str, ...]:
    return tuple(
        name for name, figure in FIGURES.items() if any("†" in row.cells.get(column, "") for column in figure.sources)
    )
