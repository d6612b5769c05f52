"""VASL's two-letter nationalities."""

from rules.core.sides import AXIS_NATIONS, NATIONS

NATION_CODES = {
    **{"ge": "german", "ss": "german", "it": "italian", "ja": "japanese", "fi": "finnish"},
    **{"ax": "axis-minor", "hu": "hungarian", "ro": "romanian"},
    **{"ru": "russian", "am": "american", "br": "british", "fr": "french", "ch": "chinese"},
    **{"al": "allied-minor", "pa": "partisan", "sv": "swedish", "sw": "swedish"},
    **{"us": "un", "un": "un", "sk": "un", "nk": "communist", "cc": "communist"},  # These fought in Korea.
}
_AXIS_MINORS = AXIS_NATIONS[AXIS_NATIONS.index("axis-minor") :]
_ALLIED_MINORS = NATIONS[NATIONS.index("allied-minor") :]


def kin(nation: str) -> tuple[str, ...]:
    """The other nations under which a vehicle in this one's colours may be listed."""
    if nation == "un":
        return ("american", "british")
    if nation in ("american", "british"):
        return ("un",)
    return next((minors for minors in (_AXIS_MINORS, _ALLIED_MINORS) if nation in minors), ())


def owner(maker: str | None, colours: str | None) -> str | None:
    """Whose a vehicle is, if its counter tells. VASL conceals many nations' vehicles under a German ? counter."""
    if colours in (None, "german"):
        return maker
    lent = maker in (None, "american", "british", "german") or maker in kin(colours or "")
    return colours if lent else maker
