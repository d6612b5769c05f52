"""What Infantry does by itself as phases begin and end."""

from msgspec.structs import replace

from rules.engine.events import Marked
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.movement.one_at_a_time import end_march
from rules.rally_rout.danger import Danger
from rules.rally_rout.rally import rallies_left
from rules.rally_rout.rout_phase import RoutTheRest, mark_dm_in_danger
from rules.units.counters import Infantry
from rules.units.markers import Marker


def remove_cx(play: Play) -> None:
    """Takes CX off the ATTACKER's Infantry (A4.51)."""
    game = play.game
    for unit in game.every(Infantry, game.side):
        if unit.has(Marker.CX):
            play.record(play.unmark(unit, Marker.CX), winded=True)


def catch_breath(play: Play, event: Marked) -> None:
    """Takes CX off a unit that gives up its MPh before that begins, for Opportunity Fire or a task (A4.51)."""
    game, unit = play.game, play.get(event.counter)
    rests = event.marker in (Marker.OPPORTUNITY, Marker.TI) and game.battle and game.phase in ("RPh", "PFPh")
    if rests and isinstance(unit, Infantry) and unit.side == game.side and unit.has(Marker.CX):
        play.record(play.unmark(unit, Marker.CX), winded=True)


def despair_in_danger(play: Play) -> None:
    if play.game.battle:
        mark_dm_in_danger(play)


def end_marches(play: Play) -> None:
    for unit in play.game.every(Infantry, play.game.side):
        end_march(play, unit)


def rally_the_rest(play: Play) -> list[Step]:
    """Tries the rallies that nobody has ordered or declined, and then removes DM."""
    return [*(rallies_left(play.game) if play.game.battle else []), EndDesperation()]


def rout_the_rest(play: Play) -> list[Step]:
    return [RoutTheRest()] if play.game.battle else []


class EndDesperation(Step, frozen=True):
    """Takes DM off as a RPh ends, unless an enemy is ADJACENT or the unit has chosen to keep it (A10.62)."""

    name = "end-desperation"

    def resolve(self, play: Play) -> None:
        game = play.game
        for unit in (unit for unit in game.every(Infantry) if game.battle and unit.has(Marker.DM)):
            danger = Danger(game, unit)
            if not (unit.activity.keeps_dm or danger.beside(unit.location, danger.enemies)):
                play.unmark(unit, Marker.DM)
        rested = {side: replace(army, has_tried_a_rally=False) for side, army in game.armies.items()}
        play.set(armies=rested)
