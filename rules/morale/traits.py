"""What a unit's nation, class or state makes of its checks (A15, A19.3, A25)."""

from collections.abc import Sequence

from rules.core.sides import enemy_of
from rules.engine.game import Game
from rules.units.counters import Counter, Infantry, Unit
from rules.units.markers import Marker
from rules.units.nations import class_has, national
from rules.units.personnel import MMC
from rules.units.ratings import is_hero, rating_of


def class_of(game: Game, unit: Infantry) -> str:
    """The unit's class, which is blank for a vehicle's crew and for any Partisan (A1.25, A25.24)."""
    rating = rating_of(unit, game.battle)
    quality = rating.quality if rating else ""
    if unit.nation == "partisan":
        return ""
    rearmed = unit.has(Marker.GREEN) and unit.type in ("squad", "half-squad")  # A19.2, A20.552
    return "green" if rearmed and quality != "conscript" else quality


def _chart_row(unit: Infantry) -> str:
    """The name of the unit's row in the chart of nations."""
    return "ss" if unit.nation == "german" and (unit.strength or "").startswith("SS ") else unit.nation


def _has_trait(game: Game, unit: Infantry, column: str) -> bool:
    return class_has(_chart_row(unit), column, class_of(game, unit), game.month)


def inexperienced(game: Game, unit: Infantry, among: Sequence[Infantry] = ()) -> bool:
    """Whether the unit is Inexperienced (A19.3).

    While a unit moves, only a leader `among` those who move with it counts.
    """
    if "inexperienced" in unit.given:
        return True
    if unit.nation == "partisan":  # A25.24
        return False
    if unit.type in MMC and unit.has(Marker.UNARMED):
        return True
    quality = class_of(game, unit)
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
    rating = rating_of(unit, battle=False) if unit.type == "leader" else None
    return rating is not None and rating.commissar


def never_breaks(unit: Infantry) -> bool:
    """Whether the unit cannot break (A15.2, A15.42, A20.54)."""
    return is_hero(unit) or bool(unit.has(Marker.BERSERK, Marker.UNARMED))


def in_a_wave(unit: Infantry) -> bool:
    """Whether the unit is still part of a Human Wave (A25.234)."""
    return bool(unit.activity.wave and unit.activity.moving and not unit.has(Marker.BROKEN))


def never_pinned(unit: Counter) -> bool:
    """Whether the unit cannot be pinned (A15.2, A15.42, A20.54, A25.23)."""
    return isinstance(unit, Infantry) and (
        is_hero(unit) or bool(unit.has(Marker.BERSERK, Marker.PRISONER)) or in_a_wave(unit)
    )


def never_gives_up(game: Game, unit: Infantry) -> bool:
    """Whether the unit is never Disrupted, and never surrenders in a rout (A10.8, A19.12, A20.21, A25.11)."""
    against = national(_chart_row(unit), "never_disrupted")
    if against == "all" or is_japanese(unit) or is_commissar(unit) or unit.has(Marker.FANATIC):
        return True
    enemies = (each for each in game.counters.values() if isinstance(each, Unit) and each.side != unit.side)
    return bool(against) and any(each.nation == against for each in enemies)


def faces_no_quarter(game: Game, unit: Infantry) -> bool:
    """Whether the unit's enemy has brought No Quarter into force (A20.3)."""
    return game.army(enemy_of(unit.side)).no_quarter == "in-force"


def never_surrenders(game: Game, unit: Infantry) -> bool:
    """Whether the unit surrenders neither in a rout nor in the Heat of Battle (A15.5, A20.21)."""
    return faces_no_quarter(game, unit) or never_gives_up(game, unit)


def rallies_itself(game: Game, unit: Infantry) -> bool:
    """Whether the unit is capable of Self-Rally (A10.63, A25.7)."""
    rating = rating_of(unit, game.battle)
    return rating.self_rally if rating else unit.type in ("leader", "crew")


def cowers(game: Game, unit: Infantry) -> bool:
    """Whether the unit cowers when no leader directs it (A7.9, A10.8, A25.45, A25.7)."""
    if "no-cower" in unit.given:
        return False
    return unit.type in MMC and not (unit.has(Marker.BERSERK, Marker.FANATIC) or _has_trait(game, unit, "no_cowering"))


def deploys(game: Game, unit: Infantry) -> bool:
    """Whether the unit is a squad whose nation and class let it Deploy (A1.31, A25.2, A25.61)."""
    return unit.type == "squad" and _has_trait(game, unit, "deploys")


def is_lax(game: Game, unit: Infantry) -> bool:
    """Whether the unit is Lax (A11.18, A15.432, A19.36, A25.23, A25.64)."""
    return (
        _has_trait(game, unit, "lax")
        or bool(unit.has(Marker.LAX, Marker.BERSERK, Marker.WAVE))
        or inexperienced(game, unit)
    )


def is_stealthy(game: Game, unit: Infantry) -> bool:
    """Whether the unit is Stealthy: only in Good Order, and never if Lax or Green (A11.17, A25.44, A25.7)."""
    able = is_hero(unit) or unit.has(Marker.STEALTHY) or _has_trait(game, unit, "stealthy")
    barred = unit.has(Marker.BROKEN, Marker.MELEE) or is_lax(game, unit) or class_of(game, unit) == "green"
    return bool(able and not barred)


def paatc_is_a_1tc(game: Game, unit: Infantry) -> bool:
    """Whether the unit's nation and class make its PAATC a 1TC (A25.65, A25.81, A25.91)."""
    return _has_trait(game, unit, "paatc")


def surrenders_on_10(game: Game, unit: Infantry) -> bool:
    """Whether a Heat of Battle DR of 10 or 11 makes the unit surrender, and not go berserk (A15.4, A25.82)."""
    return _has_trait(game, unit, "surrenders_on_10")


def free_of_heat_of_battle(unit: Infantry) -> bool:
    """Whether Heat of Battle never befalls the unit (A15.1, A25.23)."""
    return in_a_wave(unit) or bool(
        is_hero(unit) or unit.type in ("crew", "cavalry") or unit.holder or unit.has(Marker.BERSERK, Marker.UNARMED)
    )
