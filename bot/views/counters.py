"""Counters in words."""

from collections.abc import Iterator

from bot.views import compass
from bot.views.plain.figures import figures_in_plain_words
from bot.views.plain.marks import MARKERS_IN_WORDS
from bot.views.traits import traits_in_words
from rules.ammo import clock
from rules.artillery.falling import MISSIONS
from rules.artillery.standing import about_battery
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.text import code, halves, plural, series
from rules.engine.blasts import SR, battery_of
from rules.engine.game import Game
from rules.engine.work import RULE_OF
from rules.fire.firer.ammunition import round_name
from rules.fire.ift.fixed_arc import arcs_in_words, fixed_arcs
from rules.fire.support_weapons.flamethrowers import ft_figures
from rules.fortifications.occupancy import shelter_of, wire_under
from rules.fortifications.types import described, within
from rules.morale.prisoners import prisoners_of
from rules.setup.strengths import guessed_figures, in_words, rules_left_out
from rules.setup.weapons import weapon_in_words
from rules.units.armor_leaders import INEXPERIENCED
from rules.units.catalogue import nicknames
from rules.units.columns import write_figures
from rules.units.counters import (
    Armed,
    Artillery,
    Battery,
    Counter,
    Fortification,
    Gun,
    Gunfire,
    Infantry,
    Placeholder,
    Portable,
    Prisoner,
    Sniper,
    Supply,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    Wreck,
)
from rules.units.figures import Figures
from rules.units.markers import DEPLETED, DISABLED, MALFUNCTIONED, Marker
from rules.units.places import part_of_the_hex, whereabouts
from rules.units.ratings import rating_of

_TURRETS = {"T": "fast traverse", "ST": "slow traverse", "NT": "no turret"}
_MARKER_NAMES = {
    **{each: each.replace("-", " ").title() for each in Marker if "-" in each},
    **{each: each.upper() for each in (Marker.CE, Marker.CX, Marker.DM, Marker.TI, Marker.UK)},
    **{marker: f"no {round_name(ammo)}" for ammo, marker in DEPLETED.items()},
    **{marker: f"{mount.upper()} malfunctioned" for mount, marker in MALFUNCTIONED.items()},
    **{marker: f"{mount.upper()} disabled" for mount, marker in DISABLED.items()},
    Marker.MOTION: "in Motion",
    Marker.DISMANTLED: "dismantled",
    Marker.OPPORTUNITY: "Opportunity Fire",
}
_FIGURES = (("weight", "{} tons"), ("mp", "{} MP"), ("drive", "{}"), ("size", "size {}"), ("bpv", "BPV {}"))


def what_it_is(game: Game, counter: Counter) -> str:
    if isinstance(counter, Placeholder):
        return plural(counter.count, "unknown counter" if game.voice == "plain" else "concealed counter")
    if isinstance(counter, Infantry | Prisoner) and (rating := rating_of(counter, game.battle)):
        return f"{rating.name} {counter.type}"
    if isinstance(counter, Artillery):
        return "Spotting Round" if counter.type == SR else f"{counter.type} of {MISSIONS[counter.mission]}"
    if isinstance(counter, Fortification):
        return described(counter)
    return f"{counter.type} wreck" if isinstance(counter, Wreck) else counter.type


def is_named_for_its_place(counter: Counter) -> bool:
    return isinstance(counter, Placeholder) and counter.name == f"?{counter.location}" and counter.hex != OFF


def marker_in_words(game: Game, marker: Marker, *, prose: bool = False) -> str:
    """The marker in the game's voice. The full voice has it as it is typed, or in `prose` by the rulebook's name."""
    names = MARKERS_IN_WORDS if game.voice == "plain" else _MARKER_NAMES if prose else {}
    return names.get(marker) or str(marker)


def how_held(counter: Counter) -> str:
    """The words that come before the name of the counter's holder."""
    if isinstance(counter, Infantry):
        return "on" if counter.rider else "aboard"
    return "guarded by" if isinstance(counter, Prisoner) else "held by"


def sketch(game: Game, counter: Counter, *, placed: bool = True) -> str:
    """The counter in one line."""
    if isinstance(counter, Portable) and counter.holder:
        where = f", {how_held(counter)} {game.counters[counter.holder]}"
    elif placed and not is_named_for_its_place(counter):
        where = f" {whereabouts(counter)}"
    else:
        where = f", {part}" if (part := part_of_the_hex(counter)) else ""
    if isinstance(counter, Gun) and counter.tow:
        where += f", towed by {game.counters[counter.tow]}"
    elif isinstance(counter, Gun) and counter.holder:
        where += f", manned by {game.counters[counter.holder]}"
    named = f"{counter}: {what_it_is(game, counter)}{where}"
    return " · ".join(filter(None, [named, ", ".join(notes_on(game, counter))]))


def notes_on(game: Game, counter: Counter, *, prose: bool = False) -> list[str]:
    if isinstance(counter, Placeholder):
        return []
    plain = game.voice == "plain"
    notes = [marker_in_words(game, marker, prose=prose) for marker in counter.all_markers]
    if isinstance(counter, Vehicle) and counter.activity.mp_spent and game.phase == "MPh":
        notes.append(f"{halves(counter.activity.mp_spent)} MP spent")
    if isinstance(counter, Armed | Weapon) and counter.acquired:
        hex = Location(counter.acquired.hex, counter.acquired.floor)
        notes.append(f"has the range to {hex}" if plain else f"acquired {hex} {counter.acquired.drm}")
    if isinstance(counter, Battery):
        notes.append(f"chits: {counter.black} black, {counter.red} red")
    if isinstance(counter, Sniper):
        notes.append(f"sniper number {game.army(counter.side).sniper or 'not given'}")
    if isinstance(counter, Armed | Weapon) and (spotter := game.counters.get(counter.spotter or 0)):
        notes.append(f"spotted for by {spotter}")
    if isinstance(counter, Weapon) and counter.placement:
        notes.append("laid, and about to explode" if plain else "Placed")
    notes += _on_record(game, counter)
    if isinstance(counter, Gun) and not (counter.holder or counter.tow):
        # An enemy who is setting up sees only the top of a stack, and so no crew (A2.9).
        notes += [] if any(group.side != counter.side for group in game.card.setting_up) else ["unmanned"]
    if (shelter := shelter_of(game, counter)) and not (isinstance(counter, Weapon) and counter.holder):
        notes.append(within(shelter))
    elif wire := wire_under(game, counter):
        notes.append(f"on {wire}")
    return notes


def _on_record(game: Game, counter: Counter) -> Iterator[str]:
    """What a player would keep on a side record, or under the counter."""
    if gun := game.towed_by(counter):
        yield f"tows {gun}"
    if isinstance(counter, Vehicle) and counter.leader:
        yield "Inexperienced crew" if counter.leader == INEXPERIENCED else f"{counter.leader} armor leader"
    if isinstance(counter, Armed | Weapon) and counter.sighted:
        yield f"Bore Sighted on {counter.sighted.hex}"
    if isinstance(counter, Armed) and counter.sa_acquired:
        yield f"SA acquired {counter.sa_acquired.hex} {counter.sa_acquired.drm}"
    if isinstance(counter, VehicleOrWreck) and counter.hd_counter and counter.hd_counter.lower:
        yield f"behind the crest from {series(counter.hd_counter.lower)}"


def portrait(game: Game, counter: Counter) -> list[Line]:
    """All that is known of the counter. That needs no figure that nobody has given."""
    allegiance = ", ".join(dict.fromkeys([counter.side.title(), counter.nation.title()]))
    lines = [Line(sketch(game, counter)), Line(" ".join([f"{allegiance}.", *_facings(game, counter)]))]
    if isinstance(counter, Placeholder):
        lines.append(Line("Those may be units, weapons, Guns or dummies. Orders name it by its Location.", ("A12.11",)))
    if isinstance(counter, Armed) and (names := nicknames(counter.figures.names)):
        lines.append(Line(f"Also known as the {series(names, 'or')}."))
    lines += map(Line, figures_in_plain_words(game, counter)) if game.voice == "plain" else _in_full(game, counter)
    if isinstance(counter, Infantry) and rating_of(counter, game.battle):
        lines += filter(None, [rules_left_out(game, counter)])
    if isinstance(counter, Weapon) and (arcs := fixed_arcs(game, counter)):
        lines.append(Line(f"For now its Covered Arc is fixed: {arcs_in_words(arcs)}.", ("A9.21",)))
    if counter.shortage and not isinstance(counter, Armed):
        lines.append(Line("It has an Ammunition Shortage.", ("A19.131",)))
    kept = counter.turns_replenished if isinstance(counter, Vehicle) else 0
    if isinstance(counter, Supply) and counter.supply:
        lines.append(Line(f"It holds ammunition for {counter.supply.gun} guns, and serves two at a time.", ("E10.2",)))
        kept = kept or counter.supply.turns_unloaded
    if held := game.held_by(counter):
        verb = "has" if isinstance(counter, Infantry) else "carries"
        lines.append(Line(f"It {verb} {series(f'{each} ({each.type})' for each in held)}."))
    if isinstance(counter, Sniper):
        text = "He attacks on a dr of 1 or 2, whenever an enemy's DR equals his number. I never forfeit an attack"
        lines.append(
            Line(f"{text} to move him: to do that, {code('undo')} it and {code('put')} him.", ("A14.1", "A14.2"))
        )
    if isinstance(counter, Gunfire):
        lines += map(Line, about_battery(game, counter if isinstance(counter, Battery) else battery_of(game, counter)))
    if prisoners := prisoners_of(game, counter):
        lines.append(Line(f"It guards {series(prisoners)}.", ("A20.5",)))
    if kept:
        lines.append(Line(f"{plural(kept, 'Game Turn')} of work on its ammunition completed.", ("E10.3",)))
    return lines + pending(game, counter)


def _facings(game: Game, counter: Counter) -> Iterator[str]:
    facings = {"VCA": counter.vca, "TCA": counter.tca} if isinstance(counter, VehicleOrWreck) else {}
    facings |= {"CA": counter.vca} if isinstance(counter, Gun | Fortification) else {}
    for name, way in facings.items():
        if way is not None and game.voice != "plain":
            yield f"{name} {game.map.facing(counter.hex, way)}."
        elif way is not None and not (name == "TCA" and way == facings["VCA"]):
            yield f"{'Its turret' if name == 'TCA' else 'It'} faces {compass.facing(way)}."


def _in_full(game: Game, counter: Counter) -> Iterator[Line]:
    """The counter's figures in the rulebook's terms."""
    if isinstance(counter, Armed):
        yield from map(Line, _figures(counter))
    if isinstance(counter, Infantry) and (rating := rating_of(counter, game.battle)):
        yield Line(guessed_figures(game, counter) or f"Its counter: {in_words(rating)}.")
        yield from traits_in_words(game, counter, rating)
    if isinstance(counter, Weapon) and (figures := weapon_in_words(game, counter)):
        yield Line(figures)


def pending(game: Game, about: Counter | None = None) -> list[Line]:
    """Every running clock and every wreck about to go, or only those that concern one counter."""
    lines = [
        Line(
            f"{clock.describe(work, clock.parties(game, work))}, until {clock.ends(game, work)}.", (RULE_OF[work.job],)
        )
        for work in (game.work_of(about) if about else game.work)
    ]
    for afv in game.every(VehicleOrWreck):
        for serial in afv.activity.pushing:
            if not about or about.serial in (afv.serial, serial):
                lines.append(
                    Line(f"{afv} is pushing {game.counters[serial]}, which goes when this MPh ends.", ("D10.42",))
                )
    return lines


def _figures(armed: Armed) -> list[str]:
    given = write_figures(armed.figures.known)
    parts = [", ".join(_hull(armed, given)), "; ".join(_arms(armed, given))]
    if armed.figures.has_a_bow_ft or given.get("gun") == "ft":
        fp, range, x = ft_figures(armed.figures)
        parts.append(f"Flamethrower{' in the bow' if armed.figures.has_a_bow_ft else ''}: {fp} FP, range {range}, X{x}")
    if given.get("ammo"):
        parts.append(f"Ammunition: {given['ammo']}")
    if given.get("dispensers"):
        parts.append(f"Smoke dispensers, used with {code('smoke')}: {given['dispensers']}")
    if given.get("sa"):
        whose = f"fired with {code('weapon:sa')}" if armed.figures.secondary else "whose fire is yours to resolve"
        parts.append(f"Secondary armament, {whose}: {given['sa']}")
    if notes := "; ".join(filter(None, map(given.get, ("ma_notes", "mg_notes", "quirks")))):
        parts.append(f"Notes, which are yours to apply: {notes}")
    if "salvage" in given and isinstance(armed, VehicleOrWreck):
        parts.append(f"Salvage, if fitted: {given['salvage']}" if given["salvage"] else "Salvage: none")
    unknown = "None of its figures are known; I will ask for each as it is needed."
    return [f"{part}." for part in parts if part] or [unknown]


def _hull(armed: Armed, given: dict[str, str]) -> Iterator[str]:
    known = armed.figures.known
    if known.gun_type:
        yield f"{known.gun_type} Gun"
    yield from (form.format(given[name]) for name, form in _FIGURES if name in given)
    if known.red_mp:
        yield "red MP"
    if known.ground_pressure in ("low", "high"):
        yield f"{known.ground_pressure} ground pressure"
    if known.armor == "none":
        yield "unarmored"
    elif known.armor and known.hull_af and known.turret_af:
        yield f"{known.armor}-top, hull AF {given['hull_af']}, turret AF {given['turret_af']}"
    elif known.armor:
        yield f"{known.armor}-top, rear AF {given.get('rear_af', '?')}"
    if known.cs is not None:
        yield {"red": "red CS", "passengers": "cs"}.get(known.cs_kind or "", "CS") + f" {known.cs}"
    if known.pp and isinstance(armed, Vehicle):
        yield f"{armed.pp} PP"
    if known.tow:
        yield f"T# {given['tow']}"
    if isinstance(known.manhandling, int):
        yield f"{'circled ' if known.m_circled else ''}M# {known.manhandling}{', QSU' if known.qsu else ''}"
    if known.riders:
        yield f"{known.riders} PP of Riders"
    if isinstance(armed, Vehicle) and armed.crew and not armed.crew.trained:
        yield f"half its MP, for a {armed.crew.type} is its Temporary Crew"


def _arms(armed: Armed, given: dict[str, str]) -> Iterator[str]:
    known = armed.figures.known
    if known.gun:
        circled = None if armed.figures.lacks("circled", "b") else armed.circled_b
        facts = [
            f"MA {known.gun.upper()}",
            f"circled B{circled}" if circled else f"B{given.get('b', '?')}",
            f"ROF {known.rof}" if known.rof else "",
            "No IF" if known.no_if else "",
            "no AP" if known.no_ap else "",
            "no HE" if known.no_he else "",
            f"IFE {known.ife}" if known.ife else "",
            "black To Hit numbers" if known.black_to_hit else "",
            f"+{known.moving_drm} To Hit at a moving target" if known.moving_drm else "",
            "no gunshield" if known.no_gunshield else "",
            _turret(known),
        ]
        yield ", ".join(filter(None, facts))
    fp = dict(known.mg_fp or ())
    if fitted := [f"{mg.mount.upper()} {fp.get(mg.mount, '')}".strip() for mg in known.mgs or () if not mg.optional]:
        yield ", ".join(fitted)
    if armed.elite:
        yield "elite"
    if armed.shortage:
        yield "Ammunition Shortage"


def _turret(known: Figures) -> str:
    restricted = known.turret == "RST" if known.turret else known.restricted
    return (
        "one-man turret"
        if known.turret == "1MT"
        else "restricted turret"
        if restricted
        else _TURRETS.get(known.turret or "", "")
    )
