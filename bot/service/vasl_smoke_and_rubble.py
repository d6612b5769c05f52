"""Laying the smoke and rubble of a VASL save onto the table."""

from collections.abc import Sequence

from rules.core.sides import Side
from rules.core.text import code, some
from rules.engine.battlefield import SmokeCounter
from rules.engine.play import Play
from storage.readers.vasl.smoke_and_rubble import SavedRubble, SavedSmoke


def lay_smoke_and_rubble(play: Play, saved: Sequence[SavedSmoke | SavedRubble], attacker: Side) -> None:
    """Lays whatever is not there yet, for each player may import the same save."""
    game = play.game
    if saved and not game.battle:
        again = f"They are for battles: {code('import')} the boards, and then this save again."
        play.announce(f"Left out smoke and rubble ({some(sorted({each.hex for each in saved}))}). {again}")
        return
    _lay_rubble(play, [each for each in saved if isinstance(each, SavedRubble)])
    _lay_smoke(play, [each for each in saved if isinstance(each, SavedSmoke)], attacker)


def _lay_rubble(play: Play, saved: Sequence[SavedRubble]) -> None:
    if new := {each.hex: each.terrain for each in saved if play.game.terrain.get(each.hex) != each.terrain}:
        play.set(terrain=play.game.terrain | new)
        play.announce(f"Rubble: {some(sorted(new))}.", "B24.1")


def _lay_smoke(play: Play, saved: Sequence[SavedSmoke], attacker: Side) -> None:
    """A save does not say who fired its smoke, so it is taken as the ATTACKER's."""
    game = play.game
    there = {SavedSmoke(each.wp, each.dispersed, each.grenade, each.floor, each.hex) for each in game.smoke}
    if not (new := sorted(set(saved) - there, key=lambda each: (each.hex, each))):
        return
    counters = (SmokeCounter(each.hex, attacker, each.wp, each.dispersed, each.grenade, each.floor) for each in new)
    play.set(smoke=(*game.smoke, *counters))
    if hexes := sorted({each.hex for each in new if not each.grenade}):
        whose = f"I take it as the {attacker.title()} side's, so it thins in their PFPh."
        play.announce(f"Smoke: {some(hexes)}. {whose}", "A24.4")
    if hexes := sorted({each.hex for each in new if each.grenade}):
        play.announce(f"The smoke of grenades: {some(hexes)}.", "A24.11")
