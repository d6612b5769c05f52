"""When the game waits for the DEFENDER: at a step of the MPh (A8.11), and before a phase ends."""

from collections.abc import Iterator
from itertools import islice

from rules.ammo.replenishment import Replenish
from rules.board.layout import OFF
from rules.core.lists import only_if
from rules.core.phases import Phase, phase_after
from rules.core.sides import BYSTANDER, Seating
from rules.core.text import code, series, some
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.game import Game
from rules.engine.judging import allowed_ideas
from rules.engine.language import written
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plotted
from rules.engine.views import view
from rules.fire.commands.orders import Fire
from rules.fire.commands.targets import has_a_shot
from rules.fire.firer.repair import Repair
from rules.first_fire.asking import is_asked
from rules.first_fire.bluffing import a_bluff_could_fire, known_defenders, sees_a_target
from rules.first_fire.chances import defenders_chances
from rules.first_fire.holding import end_pass, update_plot
from rules.first_fire.watch_fire import calls_for_the_defender, sightings
from rules.melee.forces import is_a_truck_passenger
from rules.melee.orders import CloseCombat
from rules.movement.carrying.manning import Give
from rules.rally_rout.rout import Rout
from rules.units.counters import Counter, Infantry, Placeholder, Unit, Wreck
from rules.units.markers import Marker

MOST_NAMED = 24
_CHOICES: dict[Phase, dict[type[Action], str]] = {
    "RPh": {Repair: "try a repair", Replenish: "begin to Replenish", Give: "pick a weapon up"},
    "DFPh": {Fire: "fire"},
    "RtPh": {Rout: "rout"},
    "CCPh": {CloseCombat: "declare its CC"},
}


def faces_a_defender(game: Game, seating: Seating) -> bool:
    """Whether there is another player to wait for, be he `away` or not. A lesson in First Fire waits for its pupil."""
    if (scenario := game.scenario) and scenario.teaches_first_fire and game.phase == "MPh":
        return game.defender == scenario.player
    return not seating.one_player and game.defender in seating.present


def targets_of_first_fire(game: Game) -> list[Unit]:
    return [mover for mover in game.movers if not mover.uses_hip and mover.hex != OFF]


def waits_at_this_step(play: Play, *, last: bool) -> bool:
    """Whether the game stops for the DEFENDER at the step just made. `last` is true of the step that ends an order."""
    game = play.game
    if not faces_a_defender(game, play.seating) or not (movers := targets_of_first_fire(game)):
        return False
    if _has_arrived(game, movers, last=last):
        return True
    if _use_pass(play, movers) or game.defender in game.away:
        return calls_for_the_defender(play)
    # While the ATTACKER is there to see it, a wait or the lack of one must say nothing of what is hidden.
    if not game.battle or (game.defender in game.has_hidden and game.defender not in play.present):
        return True
    if game.defender not in play.present and a_bluff_could_fire(game):
        return True
    scope = play.scope_of(game.defender) if game.defender in play.present else known_defenders(play)
    asked = is_asked(play, defenders_chances(scope), game.orders_of(game.defender).ask)
    return asked or calls_for_the_defender(play)


def _has_arrived(game: Game, movers: list[Unit], *, last: bool) -> bool:
    """Whether this is the very step that the DEFENDER has passed to."""
    if not (passing := game.passing) or passing.until == "all":
        return False
    same_mover = any(mover.serial in passing.movers for mover in movers)
    return passing.until == "step" or (
        same_mover and (last if passing.until == "move" else any(mover.hex == passing.until for mover in movers))
    )


def _use_pass(play: Play, movers: list[Unit]) -> bool:
    """Whether the DEFENDER has let this step go by. If not, his pass is used up."""
    if not (passing := play.game.passing) or passing.until == "all":
        return bool(passing)
    if play.game.plot.upset or not any(mover.serial in passing.movers for mover in movers):
        end_pass(play)
    return bool(play.game.passing)


def reason_to_hand_over(play: Play) -> str | None:
    """All that the DEFENDER has to do in this phase, if he is to be waited for."""
    game = play.game
    if game.passed or not faces_a_defender(game, play.seating):
        return None
    if game.defender in game.away:
        play.tested_a_secret |= game.phase == "DFPh"  # Whether he has a watch shows here.
        return "a watch calls for a shot" if game.phase == "DFPh" and calls_for_the_defender(play) else None
    if game.phase == "DFPh" and game.battle and game.defender not in game.has_hidden:
        # A DFPh that begins as he passes costs no hand-over, so any shot will do.
        ask = 0 if game.defender in play.present else game.orders_of(game.defender).ask
        business = defenders_business(game)
        play.tested_a_secret |= bool(business)  # The wait, or the lack of one, goes by his figure and his watches.
        asked = a_bluff_could_fire(game) or is_asked(play, defenders_chances(known_defenders(play)), ask)
        return business if asked or any(sightings(play)) else None
    return defenders_business(game)


def hand_over(play: Play, reason: str, on_to: Phase | None = None) -> None:
    """Gives the phase to the DEFENDER to end. In a battle the ATTACKER's `next to:` goes on afterwards."""
    game = play.game
    play.set(decisions=(DefendersPhase(game.defender, tuple(each.verb for each in _CHOICES[game.phase])),))
    play.announce(
        f"Over to the {game.defender.title()} side, to end the {game.phase}: {reason}.",
        "A3",
        routine=True,
        kind="phase-end",
    )
    after = phase_after(game.phase)
    if game.battle and game.side in play.seats and on_to not in (None, after) and game.phase != "CCPh":
        rest = Plotted(f"next to:{on_to}", phase=after, begun=True)
        update_plot(play, orders=(rest, *game.plot.orders))


def defenders_business(game: Game) -> str | None:
    """All that the DEFENDER could do in this phase, in words. It goes only by what everyone knows."""
    if game.phase not in _CHOICES:
        return None
    scope = Scope(view(game, BYSTANDER), BYSTANDER)
    doers: dict[str, list[Counter]] = {}
    able = ((each, what) for each in scope.game.every(Counter, game.defender) for what in _could_do(scope, each))
    for counter, what in islice(able, MOST_NAMED):
        doers.setdefault(what, []).append(counter)
    more = ", and perhaps others" if next(able, None) else ""
    if doers:
        return "; ".join(f"{series(counters)} could {what}" for what, counters in doers.items()) + more
    if game.phase == "DFPh" and game.defender in game.has_hidden:
        return "anything that it has hidden could fire"
    return "it may fire at whatever it sees" if game.phase == "DFPh" and not game.battle else None


def _could_do(scope: Scope, counter: Counter) -> list[str]:
    game = scope.game
    if isinstance(counter, Placeholder):
        fights = game.phase == "CCPh" and any(each.side == game.side for each in game.at(counter.location, Infantry))
        return ["fire"] if game.phase == "DFPh" and sees_a_target(game, counter) else only_if(fights, "declare its CC")
    if game.phase == "DFPh":
        return ["fire"] if has_a_shot(scope, counter) else []
    if game.phase == "RtPh" and not game.battle:
        return ["rout"] if isinstance(counter, Infantry) and counter.has(Marker.BROKEN) and not counter.holder else []
    return list(dict.fromkeys(_CHOICES[game.phase][type(idea)] for idea in _business_of(scope, counter)))


def _business_of(scope: Scope, counter: Counter) -> Iterator[Action]:
    """The counter's possible orders that this phase waits for.

    A wreck will keep until its side's own turn, and truck passengers fight unasked.
    """
    if scope.game.phase == "CCPh" and is_a_truck_passenger(scope.game, counter):
        return iter(())
    ideas = allowed_ideas(scope, _CHOICES[scope.game.phase], counter)
    return (idea for idea in ideas if not any(isinstance(each, Wreck) for each in idea.counters()))


def offer_the_rph(play: Play) -> None:
    """Tells the new DEFENDER what he could do in this RPh, so that it need not come back to him.

    The RPh never waits for a hidden counter, since that would give it away.
    """
    game = play.game
    if not faces_a_defender(game, play.seating) or game.defender in play.seating.computer:
        return
    scope = play.scope_of(game.defender)
    own = scope.game.every(Counter, game.defender)
    for hidden in (False, True) if game.battle and game.defender in play.present else (True,):
        ideas = [idea for each in own if each.hidden == hidden for idea in _business_of(scope, each)]
        if not (orders := some([code(written(idea, scope.game)) for idea in ideas]) if ideas else ""):
            continue
        if hidden:
            play.leave_word(
                game.defender, f"This RPh will not wait for what you have hidden or concealed, so do it now: {orders}."
            )
        else:
            then = f"Do what you wish now, and then {code('pass')}, so that it need not come back to you"
            play.whisper(game.defender, f"In this RPh you could {orders}. {then}.", "A3.1")
