"""Counters in words."""

from rules.ammo import clock
from rules.board.layout import OFF
from rules.core.text import halves, plural, series
from rules.engine.game import RULE_OF, Game
from rules.engine.play import Line
from rules.setup.placing import whereabouts
from rules.units.counters import Counter

_FIGURES = (("weight", "{} tons"), ("mp", "{} MP"), ("drive", "{}"), ("size", "size {}"), ("bpv", "BPV {}"))


def sketch(game: Game, counter: Counter, *, placed: bool = True) -> str:
    """One line."""
    what = f"{counter.type} wreck" if counter.kind == "wreck" else counter.type
    if counter.holder:
        how = "held by" if counter.kind == "weapon" else "on" if counter.rider else "aboard"
        where = f", {how} {game.counters[counter.holder]}"
    else:
        where = f" {whereabouts(counter)}" if placed else ", in Bypass" * bool(counter.bypass)
    notes = counter.all_markers
    if counter.activity.mp_spent and game.phase == "MPh" and counter.kind == "vehicle":
        notes.append(f"{halves(counter.activity.mp_spent)} MP spent")
    return " · ".join(filter(None, [f"{counter}: {what}{where}", ", ".join(notes)]))


def portrait(game: Game, counter: Counter) -> list[Line]:
    """All that is known of it. It needs no figure that nobody has given."""
    lines = [Line(sketch(game, counter))]
    nation = f", {counter.nation.title()}" * (counter.nation != counter.side)
    facings = {"VCA": counter.vca, "TCA": counter.tca}
    facing = "".join(
        f" {name} {game.map.facing(counter.hex, way)}." for name, way in facings.items() if way is not None
    )
    lines.append(Line(f"{counter.side.title()}{nation}.{facing}"))
    if counter.kind in ("vehicle", "wreck"):
        lines += map(Line, _figures(counter))
    if counter.supply:
        lines.append(Line(f"It holds ammunition for {counter.supply} guns, and serves two at a time.", ("E10.2",)))
    if held := game.held_by(counter):
        lines.append(Line(f"It carries {series(f'{each} ({each.type})' for each in held)}."))
    if kept := counter.turns_replenished or counter.turns_unloaded:
        lines.append(Line(f"{plural(kept, 'Game Turn')} of work on its ammunition completed.", ("E10.3",)))
    return lines + [line for line in pending(game) if str(counter) in line.text]


def pending(game: Game) -> list[Line]:
    """Every running clock, and every wreck about to go."""
    lines = [Line(f"{clock.describe(game, w)}, until {clock.ends(game, w)}.", (RULE_OF[w.job],)) for w in game.work]
    for afv in game.counters.values():
        for id in afv.activity.pushing:
            lines.append(Line(f"{afv} is pushing {game.counters[id]}, which goes when this MPh ends.", ("D10.42",)))
    return lines


def ground(game: Game, hex: str) -> str:
    if hex == OFF:
        return "Off board"
    facts = [game.terrain_at(hex).replace("open", "Open Ground"), *["ablaze"] * (hex in game.blazes)]
    if barred := [other for other in game.map.around(hex) if game.barred(hex, other)]:
        facts.append(f"with a barrier towards {series(barred)}")
    return f"{hex}: {', '.join(facts)}"


def _figures(counter: Counter) -> list[str]:
    given = counter.figures.given
    hull = [form.format(given[name]) for name, form in _FIGURES if name in given]
    if armor := given.get("armor"):
        hull.append("unarmored" if armor == "none" else f"{armor}-top, rear AF {given.get('rear_af', '?')}")
    if "cs" in given:
        hull.append({"red": "red CS", "passengers": "cs"}.get(given.get("cs_kind", ""), "CS") + f" {given['cs']}")
    if given.get("pp", "0") != "0" and counter.kind == "vehicle":
        hull.append(f"{counter.pp} PP")
    arms = []
    if gun := given.get("gun"):
        circled = counter.circled_b if {"circled", "b"} <= given.keys() else None
        b = f"circled B{circled}" if circled else f"B{given.get('b', '?')}"
        extras = [f"ROF {given['rof']}"] if given.get("rof") else []
        extras += ["No IF"] * bool(given.get("no_if")) + ["restricted turret"] * bool(given.get("restricted"))
        arms.append(", ".join([f"MA {gun.upper()}", b, *extras]))
    fitted = [mg.upper() for mg in given.get("mgs", "").split() if "?" not in mg]
    arms += [", ".join(fitted)] * bool(fitted) + ["elite"] * counter.elite + ["Ammunition Shortage"] * counter.shortage
    lists = [
        f"{title}: {given[name]}"
        for name, title in (("ammo", "Ammunition"), ("salvage", "Salvage, if fitted"))
        if given.get(name)
    ]
    if given.get("salvage") == "":
        lists.append("Salvage: none")
    parts = [", ".join(hull), "; ".join(arms), *lists]
    return [f"{part}." for part in parts if part] or [
        "None of its figures are known; I will ask for each as it is needed."
    ]
