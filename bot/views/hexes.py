"""A hex in words."""

from typing import Any

from rules.board import geometry
from rules.board.layout import OFF, Hex, hexside
from rules.core.lines import Line
from rules.core.text import plural, series
from rules.engine.game import Game
from rules.sight.smoke import smoke_in


def survey(game: Game, hex: Hex) -> list[Line]:
    if hex == OFF:
        return [Line("Off board.")]
    ground, point = game.ground, game.map.point(hex)
    facts = [series(ground.terrains(point))]
    if game.battle and ground.terrain(point).name == "grain" and not ground.season.grain_stands:
        facts.append("out of season")
    if really := ground.plot(point).really:
        facts.append(f"standing in for {really}")
    if floors := ground.upper_floors(point):
        facts.append(f"with {plural(floors, 'upper floor')} that no unit can enter yet")
    if ground.level(point):
        facts.append(f"at level {ground.level(point)}")
    if hex in game.blazes:
        facts.append("ablaze")
    if flames := game.fires.flames.get(hex):
        facts.append("with a Flame" if flames == 1 else f"with {flames} Flames")
    if barred := [other for other in game.map.around(hex) if hexside(hex, other) in game.barriers]:
        facts.append(f"with a barrier towards {series(barred)}")
    lines = [Line(f"{hex}: {', '.join(facts)}."), *_hexsides(game, hex)]
    if smoke := smoke_in(game, hex):
        lines.append(Line(f"Smoke hinders by +{smoke}.", ("B25.2",)))
    if residual := game.residual.get(hex):
        lines.append(Line(f"{residual} Residual FP attacks whoever moves here in this MPh.", ("A8.2",)))
    return lines


def figures_of(game: Game, hex: Hex) -> dict[str, Any]:
    if hex == OFF:
        return {}
    plot = game.ground.plot(game.map.point(hex))
    return {
        "terrain": plot.terrain,
        "level": plot.level,
        "smoke": smoke_in(game, hex),
        "residual": game.residual.get(hex, 0),
        "fire": "blaze" if hex in game.blazes else "flame" if hex in game.fires.flames else "none",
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
