"""Choosing a game's ground."""

from collections.abc import Iterator
from typing import Annotated

from bot.commands.importing import outside_set_up
from bot.service.laying_ground import GROUNDS, lay_ground
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.refusal import Refusal
from rules.engine.language import Call
from rules.engine.options import Choice


class ChooseGround(TableCommand, verb="ground"):
    """Choose the ground, in set-up.

    With ground the game is a battle, and I work out terrain, lines of sight and the cost of driving. Name one of my
    own boards; or `boards`, to take the game's VASL boards from those that the host has installed; or `none`.
    """

    name: Annotated[str, Choice("One of my built-in maps, or boards, or none", GROUNDS)]

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        return outside_set_up(visit, self.verb, "The ground is chosen")

    def run(self, visit: Visit, call: Call) -> Reply:
        return enact(visit, call, lambda play: lay_ground(play, self.name, visit.draft.store.boards))
