"""The top of the panel: the turn, the phase and the score, in plain words."""

from bot.panel.labels import PHASES_IN_WORDS
from bot.views.score import leader
from rules.board.layout import OFF
from rules.core.sides import SIDES, Side, enemy_of
from rules.engine.options import Scope
from rules.engine.scenario import Winner
from rules.opponent.situation import Situation
from rules.scenario.director import decided
from rules.turn import hints
from rules.units.counters import Placeholder


def own_side_of(scope: Scope) -> Side | None:
    """The side that is "yours", unless the reader plays both or neither."""
    sides = hints.commanded(scope)
    return sides[0] if len(sides) == 1 else None


def heading(scope: Scope) -> str:
    game, own = scope.game, own_side_of(scope)
    if game.phase == "setup":
        return game.scenario.title if game.scenario else "Set-up"
    if game.scenario and decided(game):
        return _result(game.winner or game.scenario.won_by, own)
    limit = f" of {game.scenario.turns}" if game.scenario and game.scenario.turns else ""
    whose = "Your" if game.side == own else "The enemy's" if own else game.side.title()
    return f"{whose} turn ({game.turn}{limit}): {PHASES_IN_WORDS[game.phase]}"


def _result(winner: Winner | None, own: Side | None) -> str:
    if not winner:
        return "Time is up"
    if winner == "draw":
        return "It is a draw"
    return "You have won" if winner == own else "You have lost" if own else f"The {winner.title()} side has won"


def score_line(scope: Scope) -> str:
    """The units and ground of each side that the reader knows of, and who would win if time ran out now."""
    game, own = scope.game, own_side_of(scope)
    if not (game.scenario and game.scenario.two_sided) or game.phase == "setup":
        return ""
    situation = Situation(scope, own or SIDES[0])
    names = ("you", "the enemy") if own else tuple(side.title() for side in SIDES)
    forces = situation.own, situation.enemies

    def tally(counts: list[int]) -> str:
        return ", ".join(f"{name} {count}" for name, count in zip(names, counts, strict=True))

    parts = [f"You are the {own.title()} side." if own else "", f"Units: {tally([len(each) for each in forces])}."]
    if places := situation.objectives.places:
        holders = [*places.values()]
        held = tally([holders.count(side) for side in (situation.side, enemy_of(situation.side))])
        parts.append(f"Objectives held, of {len(places)}: {held}.")
    elif objective := situation.objective:
        parts.append(f"In the objective: {tally([sum(unit.hex in objective for unit in each) for each in forces])}.")
    if game.scenario.turns and not decided(game):
        parts.append(_forecast(situation, own))
    return " ".join(filter(None, parts))


def _forecast(situation: Situation, own: Side | None) -> str:
    ahead = leader(situation.game, hints.commanded(situation.scope))
    if own and ahead != enemy_of(own) and _may_be_overturned(situation):
        return """Who is ahead depends on what is under the enemy's "?"."""
    if ahead == "draw":
        return "If time ran out now, it would be a draw."
    result = f"you would {'win' if ahead == own else 'lose'}" if own else f"the {ahead.title()} side would win"
    return f"If time ran out now, {result}."


def _may_be_overturned(situation: Situation) -> bool:
    """Whether the enemy's "?", which the reader's score leaves out (A26.15), could be what decides the game.

    They cannot if the reader holds most of the objective, in places that have no "?".
    """
    unknown = {each.hex for each in situation.game.every(Placeholder, enemy_of(situation.side)) if each.hex != OFF}
    places = situation.objectives.places
    safe = [place for place, holder in places.items() if holder == situation.side and unknown.isdisjoint(place)]
    return bool(unknown) and 2 * len(safe) <= len(places)
