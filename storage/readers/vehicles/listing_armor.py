"""A vehicle's armor, from the `af`, `ta` and `ot` cells of a VASL listing."""

import re

from storage.readers.vehicles.listing_row import ListingRow, Unreadable, matched

ARMOR_FACTORS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 26)


def armor(row: ListingRow) -> str:
    """The kind of armor. Only a dot makes an open top: a † with none points to a note on a closed one."""
    if row["af"] == "★":
        return "none"
    matched(r"[0-9].*", row["af"])
    return "open" if matched("•?", row["ot"])[0] else "closed"


def rear_af(row: ListingRow) -> str:
    if "★" in row["af"]:
        return "none"
    hull = int(matched(r"([0-9]{1,2}/)?([0-9]{1,2})", row["af"])[2])
    if re.search(r"-[FS]{0,2}R", row["ta"]):
        return str(max((factor for factor in ARMOR_FACTORS if factor < hull), default=0))
    return str(hull)


def hull_af(row: ListingRow) -> str:
    return "/".join(_printed(row, unarmored_rear=("★",)))


def turret_af(row: ListingRow) -> str:
    """The turret's armor.

    `-F/+SR` makes the front one step weaker than the hull's, and the side and rear one step stronger (D1.6).
    """
    steps: dict[str, int] = {}
    for part in filter(None, row.stated("ta").split("/")):
        sign, facings = matched(r"([+-])([FSR]+)", part).groups()
        steps |= dict.fromkeys(facings, int(f"{sign}1"))
    if steps and row["af"] == "★":
        raise Unreadable
    factors = _printed(row, unarmored_rear=("★", "★T"))
    return "/".join(_stepped(factor, steps.get(facing, 0)) for facing, factor in zip("FSR", factors, strict=True))


def _printed(row: ListingRow, unarmored_rear: tuple[str, ...]) -> list[str]:
    """The front, side and rear. A third part of ★ leaves all the rear unarmored, and ★T only the turret's (D1.22)."""
    front, side, star = matched(r"([0-9]+|★)(?:/([0-9]+|★)(?:/(★T?))?)?", row["af"]).groups()
    side = side or front
    return [factor.replace("★", "none") for factor in (front, side, "★" if star in unarmored_rear else side)]


def _stepped(factor: str, step: int) -> str:
    if factor == "none" or not step:
        return factor
    scale = ARMOR_FACTORS[::step]
    if int(factor) not in scale[:-1]:
        raise Unreadable
    return str(scale[scale.index(int(factor)) + 1])
