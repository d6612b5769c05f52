"""What `examine` says of an Infantry unit's traits, in words and as data."""

from typing import Any

from rules.core.lines import Line
from rules.core.text import series
from rules.engine.game import Game
from rules.fire.ordnance.panzerfausts import first_month_of_pf, may_have_pf
from rules.fire.support_weapons.grenades import exponent_of
from rules.morale import traits
from rules.morale.heat_of_battle import heat_of_battle_drm
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import HIGHEST_MORALE, Rating, is_hero, rating_of
from rules.units.weapons import printed_on

_AMBUSH = {1: "is Lax, so is ambushed more easily (+1)", -1: "is Stealthy, so springs an Ambush more easily (-1)"}


def figures_as_data(game: Game, counter: Counter) -> dict[str, Any]:
    """A weapon's printed figures, or the traits of Infantry that has a strength."""
    if isinstance(counter, Weapon):
        return printed_on(counter, game.month)._asdict()
    if isinstance(counter, Infantry) and (rating := rating_of(counter, game.battle)):
        return _traits(game, counter, rating)
    return {}


def _traits(game: Game, unit: Infantry, rating: Rating) -> dict[str, Any]:
    raised = (game.army(unit.side).broken if unit.type in MMC else 0) + bool(unit.has(Marker.FANATIC))
    return {
        "class": traits.class_of(game, unit) or None,
        "broken_morale": None if is_hero(unit) else min(rating.broken_morale + raised, HIGHEST_MORALE),
        "smoke": rating.smoke,
        "spraying_fire": rating.spraying_fire,
        "cowers": traits.cowers(game, unit),
        "self_rally": traits.rallies_itself(game, unit),
        "deploys": traits.deploys(game, unit),
        "paatc": int(traits.inexperienced(game, unit) or traits.paatc_is_a_1tc(game, unit)),
        "ambush": traits.is_lax(game, unit) - traits.is_stealthy(game, unit),
        "heat_of_battle": heat_of_battle_drm(game, unit),
    }


def traits_in_words(game: Game, unit: Infantry, rating: Rating) -> list[Line]:
    """What sets the unit apart, and then what it could do by rules that are the players' to apply."""
    has, mmc = _traits(game, unit, rating), unit.type in MMC
    heat = None if traits.free_of_heat_of_battle(unit) else has["heat_of_battle"]
    played = [
        unit.has(Marker.FANATIC) and "is Fanatic, with 1 more morale than printed",
        unit.has(Marker.HEROIC) and "is a hero too, who never breaks, and may fire in place of directing",
        game.battle and heat and f"rolls for Heat of Battle at {heat:+}",
        mmc and not has["cowers"] and "never cowers",
        mmc and has["self_rally"] and "may rally itself with no leader, in either side's RPh",
        traits.inexperienced(game, unit) and "is Inexperienced",
        mmc and has["paatc"] and "takes a PAATC at +1",
        _AMBUSH.get(has["ambush"]),
        not is_hero(unit) and traits.never_gives_up(game, unit) and "is never Disrupted and never surrenders",
        has["broken_morale"] not in (None, rating.broken_morale)
        and f"has a broken morale of {has['broken_morale']} in this game",
        game.battle and has["smoke"] and f"throws smoke on a dr of {has['smoke']} or less",
        game.battle and (wp := exponent_of(game, unit, wp=True)) and f"throws WP on {wp} or less",
        game.battle and has["spraying_fire"] and "has Spraying Fire",
        game.battle and has["deploys"] and "may Deploy",
        has_pf_now(game, unit) and "may look for a PF",
        rating.commissar and "gives those with him 1 more morale, and punishes any that fail to rally",
    ]
    by_hand = [
        not game.battle and has["deploys"] and "may Deploy",
        not game.battle and has["smoke"] and f"has a smoke exponent of {has['smoke']}",
        not game.battle and has["spraying_fire"] and "has Spraying Fire",
        not game.battle and heat and f"rolls for Heat of Battle at {heat:+}",
    ]
    subject = "It" if mmc else "He"
    traits_played = " ".join(f"{subject} {fact}." for fact in played if fact)
    left = (
        f"By rules that are yours to apply, {subject.lower()} {series(filter(None, by_hand))}." if any(by_hand) else ""
    )
    return [Line(text) for text in (traits_played, left) if text]


def has_pf_now(game: Game, unit: Infantry) -> bool:
    return may_have_pf(game, unit) and game.month is not None and game.month >= first_month_of_pf(unit.nation)
