"""What `examine` says of a counter's figures in the plain voice: what each means in play."""

from collections.abc import Iterable, Iterator

from bot.views.plain.marks import MOUNTS_IN_WORDS
from bot.views.plain.terms import spelled_out
from bot.views.traits import figures_as_data, has_pf_now
from rules.core.dates import in_span
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fire.support_weapons.flamethrowers import ft_figures
from rules.setup.strengths import guessed_figures
from rules.setup.weapons import remarks_on, smoke_rounds
from rules.units.counters import Armed, Counter, Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.figures import Armoring, Figures, calibre
from rules.units.markers import Marker
from rules.units.ratings import Rating, is_hero, leadership_of, morale_of, rating_of
from rules.units.weapons import printed_on

_DRIVES = {"tracked": "on tracks", "halftrack": "on wheels and tracks", "motorcycle": "on two wheels"}
_ROUNDS = {
    "ap": "armor-piercing",
    "he": "high-explosive",
    "heat": "shaped-charge (HEAT)",
    "apcr": "hard-core (APCR)",
    "apds": "sabot (APDS)",
    "wp": "phosphorus (WP)",
}
_SIZES = {-2: "very large, and easy to hit", -1: "large, and easier to hit", 1: "small, and harder to hit"}


def figures_in_plain_words(game: Game, counter: Counter) -> list[str]:
    paragraphs: list[Iterable[str]] = []
    if isinstance(counter, Armed):
        known = counter.figures.known
        paragraphs = [_body(counter, known), _guns(game, counter, known), _notes(counter, known)]
    elif isinstance(counter, Weapon):
        paragraphs = [_weapon(game, counter), map(spelled_out, remarks_on(game, counter))]
    elif isinstance(counter, Infantry) and (rating := rating_of(counter, game.battle)):
        paragraphs = [_strength(game, counter, rating), _traits(game, counter)]
    return [text for sentences in paragraphs if (text := " ".join(sentences))]


def _body(armed: Armed, known: Figures) -> Iterator[str]:
    if isinstance(armed, Vehicle) and known.mp:
        yield f"It runs {_DRIVES.get(known.drive or '', 'on wheels')}, with {known.mp} movement points a turn."
    if known.armor == "none" and isinstance(armed, VehicleOrWreck):
        yield "It has no armor."
    elif known.hull_af and known.turret_af:
        upper = "upper works" if known.turret == "NT" else "turret"
        yield f"Its armor, front, side and rear, is {_armor(known.hull_af)} on the hull,"
        yield f"and {_armor(known.turret_af)} on the {upper}."
    if known.armor == "open":
        yield "Its top is open."
    if known.size:
        yield f"It is {_SIZES.get(known.size, 'very small, and hard to hit')}."
    if isinstance(armed, Vehicle) and (known.pp or known.riders):
        yield f"Men can ride {'in' if known.pp else 'on'} it{', and it can tow a gun' if known.tow else ''}."
    if isinstance(known.manhandling, int):
        yield "Its crew can try to push it."


def _armor(factors: Armoring) -> str:
    return series(map(str, factors))


def _guns(game: Game, armed: Armed, known: Figures) -> Iterator[str]:
    if known.gun and known.gun[0].isdigit():
        lacks = f" It has no shell for {'armor' if known.no_ap else 'Infantry'}." if known.no_ap or known.no_he else ""
        yield f"Its main gun is of {calibre(known.gun):g}mm.{lacks}"
    if known.gun == "ft" or armed.figures.has_a_bow_ft:
        fp, range, _ = ft_figures(armed.figures)
        yield f"It has a flamethrower, of firepower {fp} and range {range}."
    if known.gun and known.gun != "ft":
        yield from _reliability(known.rof, known.b)
    rounds = (each for each in known.ammo or () if not game.month or in_span(game.month, each.dates, "C8.9"))
    if names := list(dict.fromkeys(_ROUNDS.get(each.type, each.type) for each in rounds)):
        yield f"It may have a few {series(names)} rounds."
    fp_of = dict(known.mg_fp or ())
    mounts = [mg.mount for mg in known.mgs or () if not mg.optional]
    if mgs := [f"a {MOUNTS_IN_WORDS[each]}{f' (firepower {fp_of[each]})' if each in fp_of else ''}" for each in mounts]:
        yield f"It has {series(mgs)}."
    if armed.figures.secondary:
        yield f"It has a second gun, which {code('weapon:sa')} fires."
    if any(not game.month or in_span(game.month, each.dates, "D13.1") for each in known.dispensers or ()):
        yield f"It can try to hide itself with {code('smoke')}."


def _reliability(rof: int | None, jams_on: int | None) -> Iterator[str]:
    if rof:
        yield f"It fires again if the coloured die shows {rof}{' or less' if rof > 1 else ''}."
    if jams_on:
        yield f"It jams on a roll of {jams_on}{' or more' if jams_on < 12 else ''}."


def _notes(armed: Armed, known: Figures) -> Iterator[str]:
    if not known.given:
        yield "None of its figures are known; I will ask for each as it is needed."
    if armed.shortage or (known.gun and known.circled):
        yield "It may run short of ammunition."
    if known.salvage and isinstance(armed, VehicleOrWreck):
        parts = (MOUNTS_IN_WORDS.get(each.name) or spelled_out(each.name.upper()) for each in known.salvage)
        yield f"A search of its wreck may turn up its {series(dict.fromkeys(parts), 'or')}."
    if notes := "; ".join(filter(None, (known.ma_notes, known.mg_notes, known.quirks))):
        yield f"Left to you: {spelled_out(notes)}."


def _weapon(game: Game, weapon: Weapon) -> Iterator[str]:
    printed = printed_on(weapon, game.month)
    if printed.calibre:
        reach = f"from {printed.min_range} to {printed.range}" if printed.range else f"at least {printed.min_range}"
        yield f"It lobs {printed.calibre}mm shells, {reach} hexes off."
    elif printed.firepower:
        yield f"It has firepower {printed.firepower} and range {printed.range}."
    if rounds := [_ROUNDS.get(name.lower(), name) for name, _ in smoke_rounds(game, weapon)]:
        yield f"It may have a few {series(rounds)} rounds."
    if printed.contact:
        yield f"It gets through on a roll of {printed.contact} or less."
    yield from _reliability(printed.rof, printed.b)
    if printed.x:
        yield f"It fails for good on {printed.x}{' or more' if printed.x < 12 else ''}."
    if printed.pp:
        yield f"It is a load of {printed.pp}; a squad carries 3 without slowing."


def _strength(game: Game, unit: Infantry, rating: Rating) -> Iterator[str]:
    morale, berserk = morale_of(unit, rating), unit.has(Marker.BERSERK)
    if unit.type == "leader":
        drm = 0 if berserk else leadership_of(unit, rating)  # A15.41
        by = f"he {'helps' if drm < 0 else 'hinders'} the rolls of those with him by {abs(drm)}"
        yield f"His morale is {morale}, and {by if drm else 'he changes no rolls'}."
        yield from () if berserk else ["He rallies the broken, and men who keep with him move faster."]
    else:
        yield f"Firepower {rating.firepower}, range {rating.range} and morale {morale}."
    if berserk:
        yield "The berserk charge the nearest enemy, and never break: a roll above morale means losses."
    elif not is_hero(unit):
        yield "Under fire, a roll above morale means breaking."
    if guessed_figures(game, unit):
        yield f"My chart lacks this unit, so its other figures are guesses. {code('voice full')} shows them."


def _traits(game: Game, unit: Infantry) -> Iterator[str]:
    has, is_one_man = figures_as_data(game, unit), unit.type == "leader" or is_hero(unit)
    deeds = [
        game.battle and has["smoke"] and "throw smoke",
        game.battle and has["spraying_fire"] and "fire at two neighbouring hexes at once",
        game.battle and has["deploys"] and "split into two half-squads",
        has["self_rally"] and not is_one_man and "rally with no leader",
        has_pf_now(game, unit) and "look for a Panzerfaust to fire at a tank",
    ]
    subject = "He" if is_one_man else "It"
    if any(deeds):
        yield f"{subject} can {series(deed for deed in deeds if isinstance(deed, str))}."
    if has["paatc"] and not is_one_man:
        yield "It is slow to close with armor."
    if has["ambush"]:
        yield f"{subject} is {'easily ambushed' if has['ambush'] > 0 else 'good at an ambush'}."
