"""A hex in words."""

from typing import Any

from rules.board import geometry
from rules.board.buildings import has_stairs, stairs_unknown
from rules.board.layout import OFF, Hex, hexside
from rules.board.location import Location
from rules.board.sheet import FACTORY
from rules.core.lines import Line
from rules.core.text import series
from rules.engine.blasts import SR, battery_of, ffes_over
from rules.engine.fire_lanes import lane_fp
from rules.engine.game import Game
from rules.setup.buildings import floors_in_words
from rules.sight.notices import ask_for_stairwells
from rules.sight.smoke import smoke_at
from rules.units.counters import Artillery


def survey(game: Game, location: Location) -> list[Line]:
    hex, name = location.hex, str(location)
    if hex == OFF:
        return [Line("Off board.")]
    ground, point = game.ground, game.map.point(hex)
    facts = [series(ground.terrains(point))]
    if game.battle and ground.terrain(point).name == "grain" and not ground.season.grain_stands:
        facts.append("out of season")
    if (really := ground.plot(point).really) and really != FACTORY:
        facts.append(f"standing in for {really}")
    if floors := floors_in_words(game, hex):
        facts.append(floors)
    if level := ground.level(point) + location.floor:
        facts.append(f"at level {level}")
    if name in game.blazes:
        facts.append("ablaze")
    if flames := game.fires.flames.get(name):
        facts.append("with a Flame" if flames == 1 else f"with {flames} Flames")
    if barred := [other for other in game.map.around(hex) if hexside(hex, other) in game.barriers]:
        facts.append(f"with a barrier towards {series(barred)}")
    lines = [Line(f"{location}: {', '.join(facts)}."), *_hexsides(game, hex)]
    if stairs_unknown(ground, point):
        lines.append(Line(ask_for_stairwells(game, hex), ("B23.23",)))
    if smoke := smoke_at(game, location):
        lines.append(Line(f"Smoke hinders by +{smoke}.", ("B25.2",)))
    if residual := game.residual_in(location):
        lines.append(Line(f"{residual} Residual FP attacks whoever moves here in this MPh.", ("A8.2",)))
    for shell in game.every(Artillery):
        if shell.type == SR and shell.hex == hex:
            lines.append(Line(f"The Spotting Round of {battery_of(game, shell)} is here. It harms nobody.", ("C1.3",)))
        elif shell in ffes_over(game, hex):
            lines.append(Line(f"It is in the blast of {shell}, which attacks whoever enters.", ("C1.51",)))
    for lane in (lane for lane in game.lanes if location.hex in lane.fp and not location.floor):
        text = f"The Fire Lane of {game.counters[lane.mg]} attacks whoever moves here with {lane.fp[location.hex]} FP."
        lines.append(Line(text, ("A9.22",)))
    return lines


def figures_of(game: Game, location: Location) -> dict[str, Any]:
    hex, name = location.hex, str(location)
    if hex == OFF:
        return {}
    plot = game.ground.plot(point := game.map.point(hex))
    return {
        "terrain": plot.terrain,
        "level": plot.level + location.floor,
        "floors": game.ground.upper_floors(point),
        "stairwell": has_stairs(game.ground, point),
        "smoke": smoke_at(game, location),
        "residual": game.residual_in(location),
        "lane": 0 if location.floor else lane_fp(game.lanes, location.hex),
        "fire": "blaze" if name in game.blazes else "flame" if name in game.fires.flames else "none",
    }


def _hexsides(game: Game, hex: Hex) -> list[Line]:
    point, towards = game.map.point(hex), dict[str, list[str]]()
    for other in geometry.around(point):
        name = game.map.name(other) or "the edge"
        side = game.ground.hexside(point, other)
        if game.ground.road(point, other):
            towards.setdefault("Paved road to" if side.paved else "Road to", []).append(name)
        if side.path:
            towards.setdefault("Path to", []).append(name)
        if border := side.really or side.border:
            towards.setdefault(f"{border.capitalize()} towards", []).append(name)
    sentences = [f"{what} {series(dict.fromkeys(names))}." for what, names in sorted(towards.items())]
    return [Line(" ".join(sentences))] if sentences else []
