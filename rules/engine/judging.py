"""Whether an action is allowed, and what its chances are."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.sides import sides_of
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.secret_set_up import set_up_is_closed
from rules.engine.special_rules import forbids_anything, prohibitions
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.vehicle_type import MissingFigure


def objections(action: Action, scope: Scope) -> Iterator[Refusal]:
    """Yields every refusal of an action: first those of a pending decision, and then the action's own."""
    if scope.game.decision and (held_up := list(scope.game.decision.refusals(action.verb, scope.seats))):
        yield from held_up
        return
    if scope.game.between_battles and not scope.game.interrupted and action.verb not in ("next", "rename", "refit"):
        yield forbidden(f"This battle is over. {code('next')} begins the next one.")
        return
    if scope.game.has_concealed and (unreal := list(action.refusals_for_dummies())):
        yield from unreal
        return
    if scope.game.card.ready and action.verb != "rename" and not action.secret:
        yield from set_up_is_closed(scope.game, sides_of(scope.seats), action.counters())
    try:
        possible = True
        for refusal in action.refusals(scope):
            possible &= refusal.waivable
            yield refusal
        if possible and scope.game.phase == "MPh":  # An action that is impossible may have no movers to ask for.
            yield from _unfinished_move(action, scope.game)
            yield from _without_a_radio(action)
            yield from _unfinished_bypass(action, scope.game)
        if forbids_anything(game := scope.game, action.verb):
            actors = action.counters(own=True) or action.counters()
            yield from prohibitions(game, action.verb, action.words(game), actors, action.hexes_entered(game))
    except Refused as refused:
        yield from refused.refusals


def _unfinished_move(action: Action, game: Game) -> Iterator[Refusal]:
    """Refuses to go on with the MPh while an overrun waits (D7.1), or a vehicle must yet leave its hex (D2.6)."""
    bound = [each for each in game.movers if isinstance(each, Vehicle) and each.activity.must_leave]
    if not (game.overrun or bound):
        return
    movers = {each.serial for each in action.movers(game) if each.side == game.side}
    if not (movers or action.verb == "next"):
        return
    if game.overrun:
        yield impossible(f"The overrun in {game.overrun.hex} waits for the DEFENDER to {code('pass')}.", "D7.1")
    for vehicle in (each for each in bound if each.activity.can_leave and each.serial not in movers):
        yield impossible(
            f"{vehicle} may not end its MPh with the enemy AFV in {vehicle.hex}: move it on first.", "D2.6"
        )


def _unfinished_bypass(action: Action, game: Game) -> Iterator[Refusal]:
    """Refuses to end the MPh of Infantry that must yet leave its Bypass. The rest of its stack may move first."""
    if not (bound := [each for each in game.bypassing if each.activity.must_go_on]):
        return
    movers = [each for each in action.movers(game) if each.side == game.side]
    part_way = (each for each in movers if isinstance(each, Infantry) and each.activity.mf_spent)
    if action.verb == "next" or (movers and all(each.activity.move_over for each in part_way)):
        text = f"{bound[0]} may not end its MPh in Bypass, and cannot enter {bound[0].hex}: move it on first."
        yield forbidden(text, "A4.32")


def _without_a_radio(action: Action) -> Iterator[Refusal]:
    """Refuses all but unloading to a radioless AFV that has failed its NTC (D14.23)."""
    for each in () if action.secret or action.verb == "unload" else action.counters(own=True):
        if isinstance(each, Vehicle) and each.activity.may_move_alone is False:
            yield forbidden(f"{each} has no radio and has failed its task check, so its MPh is lost.", "D14.23")


def allowed(action: Action, scope: Scope) -> bool:
    return next(objections(action, scope), None) is None


def allowed_ideas(scope: Scope, actions: Iterable[type[Action]], counter: Counter) -> Iterator[Action]:
    for action in actions:
        if scope.game.phase in action.suggested_in:
            with suppress(MissingFigure):
                yield from (idea for idea in action.ideas(scope.game, counter) if allowed(idea, scope))


def no_odds(verb: str) -> Refused:
    return Refused(f"{verb} leaves nothing to chance that I can put odds on.")


def odds(action: Action, scope: Scope) -> dict[str, Fraction]:
    if not (chances := {outcome: chance for outcome, chance in action.chances(scope).items() if outcome is not None}):
        raise no_odds(action.verb)
    return chances
