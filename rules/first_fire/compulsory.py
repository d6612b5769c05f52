"""The shot that Infantry must take at a MMC that comes into its Location in the MPh (A8.312)."""

from rules.core.refusal import Refused
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step, when_the_order_is_done
from rules.fire.commands.orders import Fire, worth
from rules.units.counters import Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.vehicle_type import MissingFigure
from rules.units.weapons import is_mg

Group = tuple[Infantry | Weapon, ...]


def call_for_compulsory_fire(play: Play, event: Entered) -> None:
    game, mover = play.game, play.get(event.counter)
    if not (isinstance(mover, Infantry) and game.phase == "MPh" and game.battle and mover.activity.moving):
        return
    came_in = not (event.by_hand or mover.activity.bypass) and CompulsoryFire() not in play.steps
    if came_in and any(each.side != mover.side for each in game.at(mover.location, Infantry)):
        when_the_order_is_done(play, CompulsoryFire())


class CompulsoryFire(Step, frozen=True):
    """Fires all that may join in, from each Location that a moving MMC has entered. It follows any Residual FP."""

    name = "compulsory-fire"

    def resolve(self, play: Play) -> None:
        game = play.scope_of(play.game.defender).game
        intruders = {each.location: each for each in reversed(game.movers) if each.type in MMC}
        shots = [shot for mover in intruders.values() if isinstance(mover, Infantry) and (shot := _shot(game, mover))]
        if shots:
            play.announce("Infantry must fire at a MMC that comes into its own Location.", "A8.312", kind="idle")
            play.answer = {}  # Its figures are no part of the answer to the move.
            play.then(*shots)


def _shot(game: Game, mover: Infantry) -> Fire | None:
    """The attack by each unit there with as many of its MG as it can use, under whichever leader helps most."""
    hosts = [each for each in game.at(mover.location, Infantry) if each.side != mover.side and not each.holder]
    fit = [each for each in hosts if not each.has(Marker.BROKEN, Marker.MELEE, Marker.UNARMED)]
    group: Group = ()
    for unit in fit:
        group = next((more for part in _parts(game, unit) if _worth(game, more := (*group, *part), mover)), group)
    directed = [(*group, man) for man in fit if man.type == "leader" and man not in group]
    best = max([*directed, group], key=lambda each: _worth(game, each, mover)) if group else ()
    return Fire(best, mover) if best else None


def _parts(game: Game, unit: Infantry) -> list[Group]:
    """What the unit could add to the attack, the most first."""
    mgs = tuple(each for each in game.weapons_of(unit) if is_mg(each) and not each.has(Marker.MALFUNCTIONED))
    parts = [mgs[:2] if mgs[1:] else (), *((unit, mg) for mg in mgs), *((mg,) for mg in mgs), (unit,)]
    return [part for part in parts if part and not (unit.type == "leader" and unit in part)]


def _worth(game: Game, group: Group, mover: Infantry) -> float:
    """How much harm the group's attack could do, which is nothing if it may not be made."""
    try:
        shot = Fire(group, mover).shot(game)
        return 0 if any(shot.refusals()) else 1 + float(worth(shot.chances()))
    except MissingFigure:
        raise
    except Refused:
        return 0
