"""What a unit's nation, class or state makes of its checks (A15, A19.3, A25)."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.units.counters import Counter, Infantry, Unit
from rules.units.markers import Marker
from rules.units.nations import is_minor
from rules.units.personnel import MMC
from rules.units.ratings import rating_of

_COMMISSARS = ("9-0", "10-0", "8+1")
_NOT_MINORS = ("partisan", "swedish", "un", "communist", "unknown", "axis", "allied")


def _quality(game: Game, unit: Infantry) -> str:
    rating = rating_of(unit, game.battle)
    if unit.has(Marker.GREEN) and unit.type in ("squad", "half-squad"):  # A19.2
        return "green"
    return rating.quality if rating else ""


def inexperienced(game: Game, unit: Infantry, among: Sequence[Infantry] = ()) -> bool:
    """Whether the unit is Inexperienced (A19.3).

    While a unit moves, only a leader `among` those who move with it counts.
    """
    if unit.type in MMC and unit.has(Marker.UNARMED):
        return True
    quality = "" if unit.nation == "partisan" else _quality(game, unit)  # A25.24
    leaders = (
        each
        for each in among or game.at(unit.location, Infantry)
        if each.type == "leader" and each.side == unit.side and (unit.hidden or not each.hidden)
    )
    return quality == "conscript" or (quality == "green" and all(each.has(Marker.BROKEN) for each in leaders))


def is_japanese(unit: Counter) -> bool:
    """Whether the unit is Infantry that chapter G governs."""
    return isinstance(unit, Infantry) and unit.nation == "japanese"


def is_commissar(unit: Infantry) -> bool:
    """Whether the unit is a Commissar (A25.22)."""
    return unit.type == "leader" and unit.nation in ("russian", "partisan") and unit.strength in _COMMISSARS


def never_breaks(unit: Infantry) -> bool:
    """Whether the unit cannot break (A15.2, A15.42, A20.54)."""
    return unit.type == "hero" or bool(unit.has(Marker.BERSERK, Marker.UNARMED))


def never_pinned(unit: Counter) -> bool:
    """Whether the unit cannot be pinned (A15.2, A15.42)."""
    return isinstance(unit, Infantry) and (unit.type == "hero" or bool(unit.has(Marker.BERSERK)))


def never_gives_up(game: Game, unit: Infantry) -> bool:
    """Whether the unit is never Disrupted, and never surrenders in a rout (A19.12, A20.21, A25.11, A25.24)."""
    if unit.nation in ("partisan", "japanese") or is_commissar(unit):
        return True
    enemies = (each for each in game.counters.values() if isinstance(each, Unit) and each.side != unit.side)
    return (unit.strength or "").startswith("SS ") and any(each.nation == "russian" for each in enemies)


def rallies_itself(game: Game, unit: Infantry) -> bool:
    """Whether the unit is capable of Self-Rally (A10.63, A25.7)."""
    return unit.type in ("leader", "crew") or (unit.nation == "finnish" and _quality(game, unit) != "conscript")


def is_lax(game: Game, unit: Infantry) -> bool:
    """Whether the unit is Lax (A11.18, A15.432, A19.36, A25.64)."""
    italian = unit.nation == "italian" and _quality(game, unit) != "elite"
    return italian or bool(unit.has(Marker.BERSERK)) or inexperienced(game, unit)


def is_stealthy(game: Game, unit: Infantry) -> bool:
    """Whether the unit is Stealthy (A11.17, A25.7)."""
    finn = unit.nation == "finnish" and _quality(game, unit) in ("elite", "1st")
    by_nature = finn or unit.type == "hero" or unit.nation == "partisan"
    return by_nature and not unit.has(Marker.BROKEN) and not is_lax(game, unit)


def paatc_is_a_1tc(game: Game, unit: Infantry) -> bool:
    """Whether the unit's nation and class make its PAATC a 1TC (A25.65, A25.81, A25.91)."""
    quality = _quality(game, unit)
    if unit.nation == "romanian" and quality == "1st" and game.month and game.month >= (1943, 7):
        return False
    minor = is_minor(unit.nation) and unit.nation not in _NOT_MINORS
    return (minor or unit.nation == "italian") and quality != "elite"
