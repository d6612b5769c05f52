"""A SW's figures in words, with what is borrowed and what is left out."""

from collections.abc import Iterator

from rules.core.dates import in_span
from rules.core.text import code
from rules.engine.game import Game
from rules.units.counters import Battery, Weapon
from rules.units.figures import UNLIMITED
from rules.units.weapons import IN_BATTLES_ONLY, RADIOS, borrowing, lone_family, model_of, mortar_figures, printed_on


def figures_in_words(game: Game, weapon: Weapon) -> str:
    """The weapon's printed figures as a sentence, or nothing if none are known."""
    printed = printed_on(weapon, game.month)
    facts = [
        printed.calibre and f"{printed.calibre}mm",
        printed.firepower and f"{printed.firepower} FP",
        printed.range and f"range {f'{printed.min_range} to ' if printed.min_range else ''}{printed.range}",
        printed.min_range and not printed.range and f"least range {printed.min_range}",
        printed.rof and f"ROF {printed.rof}",
        printed.contact and f"contact on {printed.contact} or less",
        printed.b and f"B{printed.b}",
        printed.x and f"X{printed.x}",
        printed.pp and f"{printed.pp} PP",
        *(name if not number else f"{name} {number}" for name, number in smoke_rounds(game, weapon)),
    ]
    return f"Its counter: {', '.join(fact for fact in facts if fact)}." if any(facts) else ""


def smoke_rounds(game: Game, weapon: Weapon) -> Iterator[tuple[str, int | None]]:
    """A mortar's smoke and WP at the game's date, each with any Depletion Number."""
    figures = mortar_figures(weapon)
    for each in figures.smoke or () if figures else ():
        if not each.dates or (game.month and in_span(game.month, each.dates, "C8.9")):
            yield "WP" if each.type == "wp" else each.type, None if each.depletion == UNLIMITED else each.depletion


def weapon_in_words(game: Game, weapon: Weapon) -> str:
    return " ".join(filter(None, [figures_in_words(game, weapon), *remarks_on(game, weapon)]))


def remarks_on(game: Game, weapon: Weapon) -> list[str]:
    """What the weapon's owner should know: whether its figures are borrowed, and whether the bot fires it."""
    if model_of(weapon) in RADIOS:
        battery = next((each for each in game.every(Battery) if each.radio == weapon.serial), None)
        use = f"It reaches {battery}." if battery else f"In a battle, {code('battery')} gives its holder guns to call."
        return list(filter(None, [borrowing(weapon), use]))
    unbuilt = None if game.battle else IN_BATTLES_ONLY.get(lone_family(weapon))
    notice = f"I handle {unbuilt[0]} only in a battle, so here its use is yours to resolve." if unbuilt else ""
    return list(filter(None, [borrowing(weapon), notice]))
