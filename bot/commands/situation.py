"""Where the enemy is, and who is winning."""

from contextlib import suppress
from typing import Annotated

from bot.commands.subject import Actor, subject_of
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from bot.views import outlook
from bot.views.compass import POINTS
from bot.views.score import score
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.engine.command import Answer, Question
from rules.engine.language import Call
from rules.engine.options import Choice, Piece, Scope
from rules.turn import hints


class Scan(TableCommand, verb="scan"):
    """See where the enemy is, or what lies in one direction.

    Distances are from the unit that you last looked through with `look`.
    """

    toward: Annotated[str | None, Choice("The direction", tuple(POINTS.values()), noun="direction")] = None
    id: Annotated[Actor | None, Piece("Who looks, if not the unit that you last looked through", own=True)] = None
    writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        game, viewer = visit.scope.game, self.id
        if self.toward:
            return Reply(outlook.toward(game, viewer or subject_of(visit), self.toward))
        with suppress(Refused):
            viewer = viewer or subject_of(visit)
        sides = hints.commanded(visit.scope)
        side = viewer.side if viewer else sides[0] if len(sides) == 1 else game.side
        return Reply(outlook.enemies(game, viewer, side))


class Score(Question, verb="score"):
    """See what wins this scenario, and how each goal stands."""

    def answer(self, scope: Scope) -> Answer:
        lines, goals = score(scope.game, sides_of(scope.seats))
        return Answer(lines, {"goals": goals})
