"""The To Hit and To Kill charts (C3, C4, C7)."""

from functools import cache
from typing import Literal, NamedTuple

from rules.core.modifiers import Modifier
from rules.core.text import fold
from rules.damage.tables import Projectile, column_for
from rules.fire.firer.ammunition import round_name
from rules.units.figures import calibre
from rules.units.markers import Ammo
from rules.units.nations import is_minor
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import Launcher
from seeds import chart

TargetType = Literal["vehicle", "infantry", "area"]
SQUEEZE_BORE = ("28LL", "40LL")  # The AP of these guns is APCR, and all their rounds lose accuracy as APCR does.
_CHARTS = {name: chart(name) for name in ("to-hit", "to-kill", "to-kill-range", "by-calibre")}


@cache
def _band(name: str, figure: int) -> dict[str, str]:
    """The row for a range or a calibre. Anything smaller than the first row takes that."""
    return next(row for row in _CHARTS[name] if not row["to"] or figure <= int(row["to"]))


def basic_to_hit(target_type: TargetType, range: int, red: bool) -> int:
    colour = "" if target_type == "area" else "_red" if red else "_black"
    return int(_band("to-hit", range)[target_type + colour])


def to_hit_modifications(gun: str, ammo: Ammo, range: int) -> list[Modifier]:
    """The changes that a gun and its ammunition make to the Basic TH# (C4)."""
    row, mm, barrel = _band("to-hit", range), calibre(gun), gun.lstrip("0123456789.")
    squeezed = gun in SQUEEZE_BORE
    cases = (
        (barrel, barrel, "short barrel" if barrel == "*" else f"{barrel} barrel"),  # C4.1, C4.11, C4.12, C4.13
        (ammo in ("apcr", "apds") or squeezed, "apcr", "squeeze bore" if squeezed else round_name(ammo)),  # C4.3
        (ammo in ("smoke", "wp"), "smoke", round_name(ammo)),  # C4.4
        (mm <= 57, "to_57mm", "57mm or less"),  # C4.2
        (mm <= 40, "to_40mm", "40mm or less"),
    )
    return [Modifier(int(row[column]), why, "C4.5") for applies, column, why in cases if applies and int(row[column])]


class Round(NamedTuple):
    """A kind of round, and what one hit by it can do."""

    name: str
    projectile: Projectile
    basic_tk: int | None  # The chart has no Basic TK# for some guns.
    range_column: str  # Without a column, range changes nothing.
    unarmored_tk: int  # For AP, APCR and APDS alike this TK# goes by calibre alone (C7.311, C7.321).
    fp: int

    def for_range(self, range: int) -> int | None:
        """The Case D change to the TK#, which HE and HEAT lack (C7.24, C7.332, C7.341).

        None means that the round cannot harm armor from so far.
        """
        cell = _band("to-kill-range", range)[self.range_column] if self.range_column else "0"
        return None if cell == "NA" else int(cell)


def _basic_tk(ammo: str, gun: str, nation: str, type_name: str = "") -> int | None:
    """The round's Basic TK#. A row that names the nation or the gun beats the blank one (C7.31)."""

    def fits(word: str) -> bool:
        return word in (nation, "minor" if is_minor(nation) else nation) or (
            word[:1].isupper() and fold(word) in fold(type_name)
        )

    rows = [row for row in _CHARTS["to-kill"] if (row["ammo"], row["gun"]) == (ammo, gun)]
    best = [row for row in rows if any(map(fits, row["only_for"].split("|")))] or [
        row for row in rows if not row["only_for"]
    ]
    return int(best[0]["basic_tk"]) if best else None


@cache
def _gun_round(gun: str, ammo: Ammo, nation: str, type_name: str) -> Round:
    mm, name = calibre(gun), round_name(ammo)
    row = _band("by-calibre", int(mm))
    if ammo == "heat":  # C7.33, C7.331
        return Round(name, "heat", _basic_tk(ammo, f"{mm:g}", nation), "", 11, int(row["heat_fp"] or 0))
    if ammo not in ("ap", "apcr", "apds"):  # C7.34, C7.342
        return Round(name, "he", int(row["he_tk"]), "", int(row["he_unarmored"]), int(row["he_fp"]))
    if ammo == "ap" and gun in SQUEEZE_BORE:  # C7.32
        ammo = "apcr"
    column = ammo if ammo == "apds" or mm > 57 else "ap_to_25mm" if ammo == "ap" and mm <= 25 else f"{ammo}_to_57mm"
    fp = int(row["ap_fp" if ammo == "ap" else "apcr_fp"])
    return Round(name, "ap", _basic_tk(ammo, gun, nation, type_name), column, int(row["ap_unarmored"]), fp)


def gun_round(type: VehicleType, ammo: Ammo) -> Round:
    return _gun_round(type.ordnance, ammo, type.known.nation or "", type.name)


def he_round(gun: str) -> Round:
    return mortar_round(gun, "he")


def mortar_round(gun: str, ammo: Ammo) -> Round:
    return _gun_round(gun, ammo, "", "")


def mg_round(fp: int) -> Round:
    """The round that stands for a MG's attempt to kill an AFV (A9.61)."""
    return Round("its MG", "mg", _basic_tk("ap", "MG", ""), "ap_to_25mm", column_for(fp).vehicle_line, fp)


def atr_round(nation: str) -> Round:
    return Round("AP", "ap", _basic_tk("ap", "ATR", nation), "ap_to_25mm", 7, 1)


def launcher_round(launcher: Launcher) -> Round:
    return Round(f"a {launcher.name} round", "heat", launcher.basic_tk, "", launcher.unarmored_tk, launcher.fp)
