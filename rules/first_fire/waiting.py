"""When the game waits for the DEFENDER: at a step of the MPh (A8.11), and before a phase ends."""

from collections.abc import Iterator

from rules.ammo.replenishment import Replenish
from rules.board.layout import OFF
from rules.core.phases import Phase
from rules.core.sides import BYSTANDER, Seating
from rules.core.text import code, some
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.game import Game
from rules.engine.judging import allowed_ideas
from rules.engine.language import written
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.views import view
from rules.fire.commands.orders import Fire
from rules.fire.commands.targets import has_a_shot
from rules.fire.firer.repair import Repair
from rules.first_fire.chances import could_first_fire
from rules.first_fire.holding import end_pass
from rules.first_fire.watch_fire import calls_for_the_defender
from rules.melee.orders import CloseCombat
from rules.movement.manning import Give
from rules.rally_rout.rout import Rout
from rules.units.counters import Counter, Infantry, Unit, Wreck
from rules.units.markers import Marker

_CHOICES: dict[Phase, dict[type[Action], str]] = {
    "RPh": {Repair: "try a repair", Replenish: "begin to Replenish", Give: "pick a weapon up"},
    "DFPh": {Fire: "fire"},
    "RtPh": {Rout: "rout"},
    "CCPh": {CloseCombat: "declare its CC"},
}


def faces_a_defender(game: Game, seating: Seating) -> bool:
    """Whether there is another player to wait for, be he `away` or not."""
    return not seating.one_player and game.defender in seating.present


def targets_of_first_fire(game: Game) -> list[Unit]:
    return [mover for mover in game.movers if not mover.hidden and mover.hex != OFF]


def waits_at_this_step(play: Play, *, last: bool) -> bool:
    """Whether the game waits for the DEFENDER at this step. `last` is true of the step that ends an order."""
    game = play.game
    if not faces_a_defender(game, play.seating) or not (movers := targets_of_first_fire(game)):
        return False
    if _use_pass(play, movers, last=last) or game.defender in game.away:
        return calls_for_the_defender(play)
    return not game.battle or game.defender in game.has_hidden or could_first_fire(play.scope_of(game.defender))


def _use_pass(play: Play, movers: list[Unit], *, last: bool) -> bool:
    """Whether the DEFENDER has let this step go by. If not, his pass is used up."""
    if not (passing := play.game.passing) or passing.until == "all":
        return bool(passing)
    arrived = last if passing.until == "move" else movers[0].hex == passing.until
    if arrived or play.game.plot.upset or not any(mover.serial in passing.movers for mover in movers):
        end_pass(play)
    return bool(play.game.passing)


def reason_to_hand_over(play: Play) -> str | None:
    """What the DEFENDER has to do in this phase, if he is to be waited for."""
    game = play.game
    if game.passed or not faces_a_defender(game, play.seating):
        return None
    if game.defender not in game.away:
        return defenders_business(game)
    play.tested_a_secret |= game.phase == "DFPh"  # Whether he has a watch shows here.
    return "a watch calls for a shot" if game.phase == "DFPh" and calls_for_the_defender(play) else None


def hand_over(play: Play, reason: str) -> None:
    game = play.game
    play.set(decisions=(DefendersPhase(game.defender, tuple(each.verb for each in _CHOICES[game.phase])),))
    play.announce(f"Over to the {game.defender.title()} side, to end the {game.phase}: {reason}.", "A3", routine=True)


def defenders_business(game: Game) -> str | None:
    """Something that the DEFENDER could do in this phase. It goes only by what everyone knows."""
    if game.phase not in _CHOICES:
        return None
    scope = Scope(view(game, BYSTANDER), BYSTANDER)
    for counter in scope.game.every(Counter, game.defender):
        if what := _could_do(scope, counter):
            return f"{counter} could {what}"
    if game.phase == "DFPh" and game.defender in game.has_hidden:
        return "anything that it has hidden could fire"
    return "it may fire at whatever it sees" if game.phase == "DFPh" and not game.battle else None


def _could_do(scope: Scope, counter: Counter) -> str | None:
    game = scope.game
    if game.phase == "DFPh":
        return "fire" if has_a_shot(scope, counter) else None
    if game.phase == "RtPh" and not game.battle:
        return "rout" if isinstance(counter, Infantry) and counter.has(Marker.BROKEN) and not counter.holder else None
    return next((_CHOICES[game.phase][type(idea)] for idea in _business_of(scope, counter)), None)


def _business_of(scope: Scope, counter: Counter) -> Iterator[Action]:
    """The counter's possible orders that this phase waits for. A wreck will keep until its side's own turn."""
    ideas = allowed_ideas(scope, _CHOICES[scope.game.phase], counter)
    return (idea for idea in ideas if not any(isinstance(each, Wreck) for each in idea.counters()))


def offer_hidden_repairs(play: Play) -> None:
    """Tells the new DEFENDER what his hidden counters could do in this RPh, for a wait would give them away."""
    game = play.game
    if game.defender not in game.has_hidden or not faces_a_defender(game, play.seating):
        return
    scope = play.scope_of(game.defender)
    hidden = (each for each in scope.game.every(Counter, game.defender) if each.hidden)
    if ideas := [code(written(idea, scope.game)) for each in hidden for idea in _business_of(scope, each)]:
        play.whisper(game.defender, f"This RPh will not wait for what you have hidden, so do it now: {some(ideas)}.")
