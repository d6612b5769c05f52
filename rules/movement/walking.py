"""Infantry on foot. It moves on trust: the players count its MF."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.costs import ablaze, extras_on_foot
from rules.movement.driving import sets_out
from rules.setup.discovery import enter
from rules.units.counters import Infantry


def cannot_walk(game: Game, unit: Infantry, path: tuple[Hex, ...]) -> Iterator[Refusal]:
    if game.phase != "RtPh":
        yield from game.wrong_phase(f"Unless it routs, {unit} may move", unit.side, ("MPh", "APh"), "D10.2")
    yield from busy(game, unit, "D10.5")
    if unit.holder:
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}. It must {code('unload')}.", "D6.1")
    if path == (unit.hex,):
        yield impossible(f"{unit} is in {unit.hex} already.")
    for origin, hex in zip((unit.hex, *path), path, strict=False):
        yield from ablaze(game, hex)
        if game.phase == "APh" and game.barred(origin, hex):
            yield forbidden(f"Infantry cannot advance across the barrier from {origin} to {hex}.", "A3")


def walk(play: Play, unit: Infantry, path: tuple[Hex, ...]) -> None:
    play.say(unit, sets_out(unit, path))
    if play.game.phase == "MPh":
        play.record(unit, path=tuple(dict.fromkeys((*unit.activity.path, unit.hex, *path))))
    play.answer["extra"] = 0
    for hex in path:
        enter(play, play.shift(unit, hex), hex)
        for extra in extras_on_foot(play.game, hex):
            play.say(unit, f"{hex} costs {extra.value} more MF for {extra.why}.", *extra.rules)
            play.answer["extra"] += extra.value
