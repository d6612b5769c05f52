"""Ambush (A11.4)."""

from rules.board.location import Location
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import SIDES, Side
from rules.core.text import bold
from rules.engine.drm import RollContext, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.drm import AMBUSH_DRM
from rules.melee.forces import fighters, force
from rules.melee.progress import ambusher_in, fight_so_far, note_fight
from rules.units.counters import Infantry
from rules.units.markers import Marker

AMBUSH_MARGIN = 3


def ambush_possible(game: Game, location: Location) -> bool:
    """Whether the Location's Ambush drs are due, and yet to be rolled."""
    if fight_so_far(game, location):
        return False
    terrain = game.terrain_at(location.hex)
    return (
        (terrain.woods or terrain.building)
        and any(unit.activity.advanced for unit in fighters(game, location, game.side))
        and all(force(game, location, side) for side in SIDES)
        and not any(unit.has(Marker.MELEE) for unit in game.at(location, Infantry))
    )


def ambush_drm(game: Game, location: Location, side: Side) -> list[Modifier]:
    return gather(AMBUSH_DRM, RollContext(RollKind.AMBUSH, game, force(game, location, side)))


def roll_for_ambush(play: Play, location: Location) -> Side | None:
    """Rolls for Ambush, and returns the side that springs one. The ATTACKER rolls first.

    The drs stand for the whole CCPh.
    """
    game = play.game
    if not ambush_possible(game, location):
        return ambusher_in(game, location)
    drms = {side: ambush_drm(game, location, side) for side in (game.side, game.defender)}
    rolls = {side: play.dice(force(game, location, side)[0])(RollKind.AMBUSH, 1) for side in drms}
    finals = {side: rolls[side].total + total(drm) for side, drm in drms.items()}
    lower, higher = sorted(finals, key=finals.__getitem__)
    ambusher = lower if finals[higher] - finals[lower] >= AMBUSH_MARGIN else None
    sums = (f"{side.title()} {rolls[side].modified(total(drm))}{in_brackets(drm)}" for side, drm in drms.items())
    verdict = f"The {ambusher.title()} side springs an {bold('Ambush')}." if ambusher else "No Ambush."
    play.announce(f"{location}: {'; '.join(sums)}. {verdict}", "A11.4")
    note_fight(play, location, ambusher=ambusher)
    return ambusher
