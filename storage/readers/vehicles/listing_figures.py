"""A vehicle's figures, from the cells of its row in a VASL listing."""

import re

from rules.units.markers import MGS
from storage.readers.vehicles.listing_ammo import dates_of, later_years, pacific_rounds, rounds_in
from storage.readers.vehicles.listing_armor import armor, hull_af, rear_af, turret_af
from storage.readers.vehicles.listing_row import (
    Figure,
    ListingRow,
    Unreadable,
    as_given,
    matched,
    superscripts,
    with_carets,
    without_markup,
    yes_if,
)

# These Chapter H notes give a nation's vehicle red To Hit numbers, at these dates.
RED_TO_HIT_NOTES = {"british": ("A", "..1943"), "german": ("I", "yes"), "russian": ("K", "yes")}
_NOTES_ON_THE_SA = {"×": "a third gun, like its SA", "overline": "its SA has no AP", "underline": "its SA has no HE"}
_DC = re.compile(r"DC\[[0-9]+\]")  # The Goliath has a charge where others have a gun.
_FT = re.compile(r"([TBRS])F([0-9]+)")  # These are a flamethrower's mount and its FP (D1.8).


def _drive(row: ListingRow) -> str:
    marks = superscripts(row.raw("mp"))
    code = row.overrides.get("mt", row.code)
    if "t" in marks:
        return "truck"
    if "s" in marks or code.lower() in ("", "none"):  # It has skis, or no way to move.
        raise Unreadable
    drives = {"ht": "halftrack", "AC": "armored-car", "tr|SC": "truck", "mc": "motorcycle", "h-d": "wagon"}
    return next((drive for letters, drive in drives.items() if re.search(letters, code)), "tracked")


def _ground_pressure(row: ListingRow) -> str:
    return {"L": "low", "": "normal", "H": "high"}[matched("[LH]?", row.stated("gp"))[0]]


def _pp(row: ListingRow) -> str:
    return matched(r"(?:([0-9]+) ?PP)?/?(T-?[0-9]+)?", row.stated("transport"))[1] or "0"


def _tow(row: ListingRow) -> str:
    """The row's T#. Any superscript after the number gives its dates."""
    row.stated("transport")
    found = re.search(r"T(-?[0-9]+)(?:\^([^/]*))?", with_carets(row.raw("transport")))
    return f"{found[1]}{dates_of(found[2] or '')}" if found else ""


def _dispensers(row: ListingRow) -> str:
    """The row's smoke dispensers. A bare number is a sD. One after a lone M is for S-Mines, not smoke."""
    row.armament("smoke_discharger")
    row.stated("smoke_discharger")
    entries = []
    for item in filter(None, with_carets(row.raw("smoke_discharger")).replace(" ", "").split(";")):
        letters, usage, mark = matched(r"(s[DMNP]|M|)([0-9]+)(?:\^(.*))?", item).groups("")
        # No dispenser went out of use. The sN came in the July of its year (D13.34).
        dates = "@7/1944.." if (letters, mark) == ("sN", "4") else dates_of(mark and f"{mark.rstrip('+E')}+")
        entries += [f"{letters or 'sD'}{usage}{dates}"] if letters != "M" else []
    return " ".join(entries)


def _radioless(row: ListingRow) -> str:
    """Whether the type has no radio. With a †, that hangs on the date or the scenario, and is the players' to mark."""
    return yes_if(row["radioless"] and "†" not in row.raw("radioless"))


def _is_a_charge(row: ListingRow) -> bool:
    return bool(_DC.fullmatch(row.armament("ma")))


def _cs(row: ListingRow) -> str:
    return row["cs"] or ("0" if _is_a_charge(row) else "")


def _cs_kind(row: ListingRow) -> str:
    if not row["cs"] and _is_a_charge(row):  # Nobody is aboard.
        return "passengers"
    matched(r"[0-9].*", row["cs"])
    return "passengers" if "<i>" in row.raw("cs") else "red" if "<b>" in row.raw("cs") else "crew"


def _mgs(row: ListingRow) -> str:
    fitted = {mg: matched(r"-?|(Opt )?([0-9]).*", row.armament(mg)) for mg in MGS}
    return " ".join(f"{mg}?" if cell[1] else mg for mg, cell in fitted.items() if cell[2])


def _gun(row: ListingRow) -> str:
    row.stated("ma")
    ma = row.armament("ma")
    if ma.lower() in MGS:
        return "" if row[ma.lower()].startswith("Opt") else ma.lower()
    if _FT.fullmatch(ma):
        return "ft"
    if _is_a_charge(row):
        return ""
    if re.fullmatch("[TBR]?ATR", ma):
        return "ATR"
    return ma and matched(r"[TBR]?([0-9]{2}[0-9.]*(\*|L|LL)?)", ma)[1]


def _rof(row: ListingRow) -> str:
    """The row's ROF. A number in brackets is the gun's IFE."""
    return _gun(row) and (matched(r"([0-9])?( ?\([0-9]+\))?", row["rof_ife"])[1] or "")


def _b(row: ListingRow) -> str:
    """The row's B#. An X# is a flamethrower's, so it is the MA's only if the MA is one."""
    cell = row.armament("breakdown")
    if "X" in cell and _gun(row) == "ft":
        return matched(r"(B/)?X([0-9]+)(/[0-9]+)?", cell)[2]
    return matched(r"(X[0-9]+/?)?B?([0-9]*)", cell)[2] or "12"


def _circled(row: ListingRow) -> str:
    _b(row)
    return yes_if("<i>" in row.raw("breakdown") and _gun(row) != "ft")


def _is_mortar(row: ListingRow) -> bool:
    """Whether the MA is a mortar.

    The listing has no column for that, but only mortars have IR, or a short barrel and a least range.
    """
    gun = _gun(row)
    signs = (
        re.search(r"\b(MC|MTR|Mtr)\b", row["name"]),
        re.search(r"\bIR\b", row.cells.get("ammunition", "")),
        "L" not in gun and re.match(r"\[[0-9]+-", row.overrides.get("range", "")),
    )
    return gun[:1].isdigit() and any(signs)


def _salvage(row: ListingRow) -> str:
    """The weapons that can be scrounged from the vehicle (D10.51)."""
    row.raw("overrides")
    ma = row.armament("ma").lower()
    if ma in (*MGS, "mg"):
        ma = _gun(row)
    barred = {"cmg", ma, "bmg" if "fixed_bmg" in row.overrides else ""}
    mgs = [mg for mg in _mgs(row).replace("?", "").split() if mg not in barred]
    mortar = any(map(str.isdigit, ma)) and _is_mortar(row)
    return " ".join(["ma", *mgs] if mortar else mgs)


def _ammo(row: ListingRow) -> str:
    """The row's special ammunition. A † by itself in the smoke column leaves the number for smoke to a note."""
    row.armament("ammunition")
    row.stated("ammunition")
    found = ["smoke?"] if "†" in row.raw("smoke_depletion") and not row["smoke_depletion"] else []
    for item in _ammo_items(row):
        if rounds := rounds_in(item):
            found += rounds + later_years(rounds[-1], row.nation, row["ma"].lstrip("TBR"))
    return " ".join(found)


def _ammo_items(row: ListingRow) -> list[str]:
    return [item for column in ("ammunition", "smoke_depletion") for item in with_carets(row.raw(column)).split(";")]


def _lined(row: ListingRow, line: str) -> bool:
    """Whether the calibre has that line.

    A calibre is overlined for no AP, and underlined for no HE (C2.21). A flamethrower's line is for its range.
    """
    return _gun(row)[:1].isdigit() and line in row.raw("ma") + row.overrides.get("ma", "")


def _ife(row: ListingRow) -> str:
    row.stated("rof_ife")
    return matched(r"[^()]*(?:\(([0-9]+)\))?", row.armament("rof_ife"))[1] or ""


def _red_to_hit(row: ListingRow) -> str:
    if row.nation not in RED_TO_HIT_NOTES:
        return ""
    letter, dates = RED_TO_HIT_NOTES[row.nation]
    return dates if letter in (without_markup(note) for note in row.raw("notes").split(",")) else ""


def _as_on_the_counter(row: ListingRow, mg: str) -> str:
    """A MG's cell. Of a choice such as `4 or 6` it is the FP that the row's own counter prints, if the row says.

    An optional MG that the counter does not print takes the first of its choices.
    """
    on_the_counter = zip(MGS, without_markup(row.overrides.get("mgs", "")).split("/"), strict=False)
    printed = next((fp for mount, fp in on_the_counter if mount == mg), "")
    choices = row[mg].removeprefix("Opt ").split(" or ")
    if choices[1:] and printed in choices:
        return printed
    return choices[0] if choices[1:] and row[mg].startswith("Opt ") else row[mg]


def _mg_fp(row: ListingRow) -> str:
    """The FP of the vehicle's MG. Twin MG fire together."""
    mgs = _mgs(row).replace("?", "").split()
    fitted = {mg: matched(r"(?:Opt )?([0-9]+)(?:×([0-9]))?", _as_on_the_counter(row, mg)) for mg in mgs}
    return " ".join(f"{mg}{int(cell[1]) * int(cell[2] or 1)}" for mg, cell in fitted.items())


def _quirks(row: ListingRow) -> str:
    quirks = pacific_rounds(_ammo_items(row))
    for mg in MGS:
        if twins := re.search("([0-9]+)×([0-9])", row.armament(mg)):
            quirks.append(f"its {mg.upper()} is {twins[2]} of {twins[1]} FP, which I fire as one")
        if " or " in row.armament(mg) and (taken := _as_on_the_counter(row, mg)) != row[mg]:
            quirks.append(f"its {mg.upper()} has {row[mg].removeprefix('Opt ')} FP, and I take {taken}")
        if rear := re.search("(Opt )?R([0-9])", superscripts(row.raw(mg))):
            quirks.append(f"{'an optional' if rear[1] else 'a'} rear MG of {rear[2]} FP")
    sa = row.cells.get("sa", "")
    quirks += [note for sign, note in _NOTES_ON_THE_SA.items() if sign in sa and not _FT.fullmatch(without_markup(sa))]
    if _is_a_charge(row):
        quirks.append("a remote-controlled charge, whose blast is for the players to apply")
    if "†" in row.cells.get("radioless", ""):
        quirks.append("radioless only as its note says, so mark it when it is")
    return "; ".join(quirks)


def _rear_mg(row: ListingRow) -> str:
    """The FP of the rear MG in the hull and the turret. An optional one is not fitted."""
    found = (re.search("(Opt )?R([0-9])", superscripts(row.raw(mg))) for mg in MGS)
    return str(sum(int(each[2]) for each in found if each and not each[1]) or "")


def _min_range(row: ListingRow) -> str:
    """The gun's least range. Every mortar has one, whether or not its row gives it."""
    if printed := re.match(r"\[([0-9]+)-[0-9]+\]", row.overrides.get("range", "")):
        return printed[1]
    if _is_mortar(row):
        raise Unreadable
    return ""


def _max_range(row: ListingRow) -> str:
    """The gun's greatest range, which the counter prints like [50] or [3-75]."""
    printed = re.findall(r"^\[(?:[0-9]+-)?([0-9]+)\](?!TH)", row.overrides.get("range", ""))
    return "".join(printed) if _gun(row)[:1].isdigit() else ""


def _ft_column(row: ListingRow) -> str:
    """The column that holds the row's flamethrower. A row with none says nothing of its figures."""
    for column in ("ma", "sa"):
        if _FT.fullmatch(row.armament(column)):
            return column
    raise Unreadable


def _ft_range(row: ListingRow) -> str:
    """The flamethrower's Normal Range, which is 2 if its FP is underlined (A22.1)."""
    return "2" if "underline" in row.raw(_ft_column(row)) else "1"


def _ft_x(row: ListingRow) -> str:
    _ft_column(row)
    return "".join(re.findall("X([0-9]+)", row.armament("breakdown"))[:1])


def _sa(row: ListingRow) -> str:
    """The row's SA, unless that is a flamethrower. Of twin guns one is kept. A gun with no letter is in a turret."""
    cell = row.armament("sa")
    if gun := re.fullmatch(r"\*?([BT]?)([0-9]{2,3}(?:\*|L|LL)?)(?:×[0-9])?", cell):
        return f"{gun[1] or 'T'}{gun[2]}"
    return "" if _FT.fullmatch(cell) else cell


def _side_mount(row: ListingRow) -> str:
    if _ft_column(row) != "ma" or row.armament("ma")[0] not in "RS":
        raise Unreadable
    return "its flamethrower is not in the bow, but I give it the bow's arc"


def _flagged(override: str) -> Figure:
    return Figure(lambda row: yes_if(override in row.raw("overrides").split("|")))


def _riders(row: ListingRow) -> str:
    """The PP of Riders, which go by the vehicle's type (D6.2, D6.81)."""
    if "carrier" in row.raw("name").lower() and not row.code.endswith(("ht", "tr", "AC", "SC")):
        return "8"
    return "14" if re.fullmatch(r"a?(LT|MT|HT|TD|AG|AG/TD|SPA|SPAA)v?", row.code) else "0"


def _leaves(row: ListingRow) -> str:
    """What the vehicle leaves when it is destroyed. Only tiny unarmored vehicles ever lack a wreck side."""
    if row["af"][:1].isdigit():
        return "own"
    if int(matched(r"[+-]?[0-9]", row["size"])[0]) >= 2 or "mc" in row.code.lower():
        raise Unreadable
    return "own"


FIGURES = {
    "weight": as_given("weight"),
    "mp": as_given("mp"),
    "red_mp": Figure(lambda row: yes_if("<b>" in row.raw("mp"))),
    "drive": Figure(_drive),
    "ground_pressure": Figure(_ground_pressure, ("gp",)),
    "armor": Figure(armor, ("ot",)),
    "rear_af": Figure(rear_af, ("af", "ta")),
    "hull_af": Figure(hull_af, ("af",)),
    "turret_af": Figure(turret_af, ("af", "ta")),
    "size": as_given("size"),
    "bpv": as_given("bpv"),
    "pp": Figure(_pp, ("transport",)),
    "cs": Figure(_cs, ("cs",)),
    "cs_kind": Figure(_cs_kind),
    "gun": Figure(_gun, ("ma",)),
    "turret": Figure(lambda row: row.armament("gt").partition("-")[0] or "NT", ("gt",)),
    "restricted": Figure(lambda row: yes_if(re.match("RST|1MT", row.armament("gt"))), ("gt",)),
    "rof": Figure(_rof, ("rof_ife",)),
    "b": Figure(_b, ("breakdown",)),
    "circled": Figure(_circled),
    "no_if": Figure(lambda row: yes_if(matched("•?", row.armament("intensive_fire"))[0]), ("intensive_fire",)),
    "no_ap": Figure(lambda row: yes_if(_lined(row, "overline"))),
    "no_he": Figure(lambda row: yes_if(_lined(row, "underline"))),
    "ife": Figure(_ife),
    "multiple_hits": _flagged("multi_hits"),
    "red_to_hit": Figure(_red_to_hit),
    "mgs": Figure(_mgs, MGS),
    "mg_fp": Figure(_mg_fp),
    "fixed_bmg": _flagged("fixed_bmg"),
    "salvage": Figure(_salvage),
    "ammo": Figure(_ammo, ("ammunition", "smoke_depletion")),
    "leaves": Figure(_leaves),
}
# No shot or move ever asks for one of these.
EXTRAS = {
    "riders": Figure(_riders),
    "tow": Figure(_tow),
    "dispensers": Figure(_dispensers),
    "radioless": Figure(_radioless),
    "moving_drm": Figure(lambda row: "1" if "ma_movt" in row.overrides else ""),
    "min_range": Figure(_min_range),
    "max_range": Figure(_max_range),
    "sa": Figure(_sa),
    "ft_fp": Figure(lambda row: row.armament(_ft_column(row))[2:]),
    "ft_range": Figure(_ft_range),
    "ft_x": Figure(_ft_x),
    "rear_mg": Figure(_rear_mg),
    "ma_notes": Figure(_side_mount),
    "quirks": Figure(_quirks),
}
