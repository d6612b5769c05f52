"""Where the enemy is, what the card says, and who is winning."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from bot.commands.subject import Actor, subject_of
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from bot.views import outlook
from bot.views.card import card_as_data, one_area, one_group, whole_card
from bot.views.compass import POINTS
from bot.views.score import score, score_as_data
from rules.core.lines import Line
from rules.core.refusal import Refused, read_choice
from rules.core.sides import sides_of
from rules.core.text import code
from rules.engine.command import Answer, Question
from rules.engine.comparison import read_count
from rules.engine.language import Call
from rules.engine.options import Choice, Piece, Scope, Text
from rules.scenario.counts import figure_of, value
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


class Score(Question, verb="score", rules="A26"):
    """See what wins this scenario, how each goal stands, and each side's Victory Points.

    With a count, like `axis hexes K5,K6` or `allied lost squads`, it gives that one figure. It leaves out whatever is
    hidden or concealed from you.
    """

    count: Annotated[str | None, Text("One figure, like: axis buildings K5,M7", greedy=True)] = None

    def answer(self, scope: Scope) -> Answer:
        game = scope.game
        if not self.count:
            return Answer(score(game, sides_of(scope.seats)), score_as_data(game, sides_of(scope.seats)))
        if not game.battle:
            raise Refused("I keep Control and Victory Points only in a battle.")
        count = read_count(self.count)
        return Answer([Line(figure_of(game, count), ("A26",))], {"value": value(game, count)})


class _PartOfTheCard(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_choice(word, "group or area", self.offers(scope))

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*scope.game.card.groups, *scope.game.card.areas]


class ShowCard(Question, verb="card"):
    """See the scenario's card, or one of its groups or areas.

    It says which special rules are yours to apply.
    """

    name: Annotated[str | None, _PartOfTheCard("A group or an area")] = None

    def answer(self, scope: Scope) -> Answer:
        game = scope.game
        if not self.name:
            texts = (
                list(whole_card(game)) if game.scenario else [f"This game has no card. {code('import')} brings one in."]
            )
        else:
            group = game.card.groups.get(self.name)
            texts = list(one_group(game, group, sides_of(scope.seats))) if group else []
            texts += [one_area(game, self.name)] if self.name in game.card.areas else []
        return Answer([Line(text) for text in texts], card_as_data(game, sides_of(scope.seats)))
