"""Our figures, from the cells of one row of a VASL listing."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.core.refusal import Refused
from rules.units.figures import MGS, read_figure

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


class Entry:
    """One vehicle's row, and the type code from its name."""

    def __init__(self, cells: Mapping[str, str], code: str) -> None:
        self.cells, self.code = cells, code
        self.overrides = overrides(cells)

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


def _drive(entry: Entry) -> str:
    marks = "".join(_SUPERSCRIPT.findall(entry.raw("mp")))
    code = entry.overrides.get("mt", entry.code)
    if "t" in marks:
        return "truck"
    if "s" in marks or code.lower() in ("", "none"):  # skis, or no way to move
        raise Unreadable
    drives = {"ht": "halftrack", "AC": "armored-car", "tr|SC": "truck", "mc": "motorcycle", "h-d": "wagon"}
    return next((drive for letters, drive in drives.items() if re.search(letters, code)), "tracked")


def _armor(entry: Entry) -> str:
    if entry["af"] == "★":
        return "none"
    _match(r"[0-9].*", entry["af"])
    return "open" if _match("•?", entry.stated("ot"))[0] else "closed"


def _rear_af(entry: Entry) -> str:
    if "★" in entry["af"]:
        return "none"
    hull = int(_match(r"([0-9]{1,2}/)?([0-9]{1,2})", entry["af"])[2])
    if re.search(r"-[FS]{0,2}R", entry["ta"]):
        return str(max((factor for factor in ARMOR_FACTORS if factor < hull), default=0))
    return str(hull)


def _pp(entry: Entry) -> str:
    return _match(r"(?:([0-9]+) ?PP)?/?(T-?[0-9]+)?", entry.stated("transport"))[1] or "0"


def _cs_kind(entry: Entry) -> str:
    _match(r"[0-9].*", entry["cs"])
    return "passengers" if "<i>" in entry.raw("cs") else "red" if "<b>" in entry.raw("cs") else "crew"


def _mgs(entry: Entry) -> str:
    fitted = {mg: _match(r"-?|(Opt )?([0-9]).*", entry.armament(mg)) for mg in MGS}
    return " ".join(mg + "?" * bool(cell[1]) for mg, cell in fitted.items() if cell[2])


def _gun(entry: Entry) -> str:
    entry.stated("ma")
    ma = entry.armament("ma")
    if ma.lower() in MGS:
        return "" if entry[ma.lower()].startswith("Opt") else ma.lower()
    if re.fullmatch(r"[TBRS]F[0-9]+", ma):
        return "ft"
    return ma and _match(r"[TBR]?([0-9]{2}[0-9.]*(\*|L|LL)?)", ma)[1]


def _rof(entry: Entry) -> str:
    """A number in brackets is the gun's IFE."""
    return _gun(entry) and (_match(r"([0-9])?( ?\([0-9]+\))?", entry["rof_ife"])[1] or "")


def _b(entry: Entry) -> str:
    """An X# is a flamethrower's, so it is the MA's only if the MA is one."""
    cell = entry.armament("breakdown")
    if "X" in cell and _gun(entry) == "ft":
        return _match(r"(B/)?X([0-9]+)(/[0-9]+)?", cell)[2]
    return _match(r"(X[0-9]+/?)?B?([0-9]*)", cell)[2] or "12"


def _circled(entry: Entry) -> str:
    _b(entry)
    return _yes("<i>" in entry.raw("breakdown") and _gun(entry) != "ft")


def _is_mortar(entry: Entry) -> bool:
    """The listing has no column for it, but only mortars have IR, or a short barrel and a least range."""
    gun = _gun(entry)
    signs = (
        re.search(r"\b(MC|MTR|Mtr)\b", entry["name"]),
        re.search(r"\bIR\b", entry.cells.get("ammunition", "")),
        "L" not in gun and re.match(r"\[[0-9]+-", entry.overrides.get("range", "")),
    )
    return gun[:1].isdigit() and any(signs)


def _salvage(entry: Entry) -> str:
    """D10.51."""
    entry.raw("overrides")
    ma = entry.armament("ma").lower()
    if ma in (*MGS, "mg"):
        ma = _gun(entry)
    barred = {"cmg", ma, "bmg" if "fixed_bmg" in entry.overrides else ""}
    mgs = [mg for mg in _mgs(entry).replace("?", "").split() if mg not in barred]
    mortar = any(map(str.isdigit, ma)) and _is_mortar(entry)
    return " ".join(["ma"] * mortar + mgs)


def _ammo(entry: Entry) -> str:
    found = []
    for column in ("ammunition", "smoke_depletion"):
        entry.armament(column)
        entry.stated(column)
        text = _TAG.sub("", _SUPERSCRIPT.sub(r"^\1", _FOOTNOTE.sub("", entry.raw(column))))
        for item in filter(None, re.sub(r"\^E|\[[0-9]+\]| ", "", text).split(";")):
            if re.fullmatch(r"(IR|HE|s[DMNP][0-9]+)(\^.*)?", item):  # no Depletion Number of ours
                continue
            letters, numbers = _match(r"([A-Z]{1,2}|s?)([0-9].*)", item).groups()
            kind = "smoke" if letters in ("", "s") else AMMO_LETTERS.get(letters, letters)
            for dated in numbers.split("/"):
                number, _, date = dated.partition("^")
                found.append(f"{kind}{number}{_dates(date)}")
            if last := re.search(r"(194[0-4])$", found[-1]):  # later years are in a chart that the file lacks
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


def _leaves(entry: Entry) -> str:
    """Only tiny unarmored vehicles ever lack a wreck side."""
    if entry["af"][:1].isdigit():
        return "own"
    if int(_match(r"[+-]?[0-9]", entry["size"])[0]) >= 2 or "mc" in entry.code.lower():
        raise Unreadable
    return "own"


class Figure(NamedTuple):
    read: Callable[[Entry], str]
    sources: tuple[str, ...] = ()  # the cells whose † bears on it


def _as_given(column: str) -> Figure:
    return Figure(lambda entry: entry[column], (column,))


FIGURES = {
    "weight": _as_given("weight"),
    "mp": _as_given("mp"),
    "drive": Figure(_drive),
    "armor": Figure(_armor, ("ot",)),
    "rear_af": Figure(_rear_af, ("af", "ta")),
    "size": _as_given("size"),
    "bpv": _as_given("bpv"),
    "pp": Figure(_pp, ("transport",)),
    "cs": _as_given("cs"),
    "cs_kind": Figure(_cs_kind),
    "gun": Figure(_gun, ("ma",)),
    "restricted": Figure(lambda entry: _yes(re.match("RST|1MT", entry.armament("gt"))), ("gt",)),
    "rof": Figure(_rof, ("rof_ife",)),
    "b": Figure(_b, ("breakdown",)),
    "circled": Figure(_circled),
    "no_if": Figure(lambda entry: _yes(_match("•?", entry.armament("intensive_fire"))[0]), ("intensive_fire",)),
    "mgs": Figure(_mgs, MGS),
    "salvage": Figure(_salvage),
    "ammo": Figure(_ammo, ("ammunition", "smoke_depletion")),
    "leaves": Figure(_leaves),
}


def read_figures(entry: Entry) -> dict[str, str]:
    """Every figure that the row gives for certain."""
    given = {}
    for name, figure in FIGURES.items():
        with suppress(Unreadable, Refused):
            given[name] = read_figure(name, figure.read(entry))
    return given


def daggered(entry: Entry) -> tuple[str, ...]:
    return tuple(
        name for name, figure in FIGURES.items() if any("†" in entry.cells.get(column, "") for column in figure.sources)
    )
