"""Ambush (A11.4)."""

from collections.abc import Sequence

from rules.board.location import Location
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import bold
from rules.engine.drm import RollContext, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.concealed import any_concealed, by_strength, reveal_all
from rules.melee.drm import AMBUSH_DRM
from rules.melee.forces import force
from rules.melee.progress import ambusher_in, fight_so_far, note_fight
from rules.movement.stacking import on_foot
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker

AMBUSH_MARGIN = 3


def ambush_possible(game: Game, location: Location) -> bool:
    """Whether the Location's Ambush drs are due, and yet to be rolled."""
    if fight_so_far(game, location):
        return False
    terrain, there = game.terrain_at(location.hex), game.at(location, Infantry)
    advanced = any(unit.activity.advanced and unit.side == game.side for unit in there)
    cover = terrain.woods or terrain.building or any_concealed(there)
    return (
        ((advanced and cover) or any(unit.activity.sprang_up for unit in there))
        and all(force(game, location, side) or any_concealed(on_foot(game, location, side)) for side in SIDES)
        and not any(unit.has(Marker.MELEE) for unit in game.at(location, Infantry))
    )


def ambush_drm(game: Game, location: Location, side: Side) -> list[Modifier]:
    return gather(AMBUSH_DRM, RollContext(RollKind.AMBUSH, game, _ambushing(game, location, side)))


def _ambushing(game: Game, location: Location, side: Side) -> Sequence[Unit]:
    """The side's force. In its enemy's view that may be no more than a "?"."""
    return force(game, location, side) or on_foot(game, location, side)


def roll_for_ambush(play: Play, location: Location) -> Side | None:
    """Rolls for Ambush, and returns the side that springs one. The ATTACKER rolls first.

    The drs stand for the whole CCPh.
    """
    game = play.game
    if not ambush_possible(game, location):
        return ambusher_in(game, location)
    drms = {side: ambush_drm(game, location, side) for side in (game.side, game.defender)}
    rolls = {side: play.dice(_ambushing(game, location, side)[0], about=())(RollKind.AMBUSH, 1) for side in drms}
    finals = {side: rolls[side].total + total(drm) for side, drm in drms.items()}
    lower, higher = sorted(finals, key=finals.__getitem__)
    ambusher = lower if finals[higher] - finals[lower] >= AMBUSH_MARGIN else None
    sums = (f"{side.title()} {rolls[side].modified(total(drm))}{in_brackets(drm)}" for side, drm in drms.items())
    verdict = f"The {ambusher.title()} side springs an {bold('Ambush')}." if ambusher else "No Ambush."
    play.announce(by_strength(game, f"{location}: {'; '.join(sums)}. {verdict}"), "A11.4")
    if ambusher:
        reveal_all(play, on_foot(game, location, enemy_of(ambusher)))
    note_fight(play, location, ambusher=ambusher)
    return ambusher
