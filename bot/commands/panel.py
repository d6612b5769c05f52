"""The `panel` command."""

from collections.abc import Iterator
from typing import Annotated

from bot.panel.screens import PAGES, screen_for
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.refusal import Refusal, impossible
from rules.core.text import bold
from rules.engine.language import Call
from rules.engine.options import Choice, Integer, Piece
from rules.turn import hints
from rules.units.counters import Battery, Dump, Gun, Unit


class ShowPanel(TableCommand, verb="panel"):
    """Open your private panel, and play by taps.

    It shows the map, the phase, the score and what is yours to do. With no game on, it offers the scenarios.
    """

    id: Annotated[Unit | Gun | Dump | Battery | None, Piece("Open it at this unit's orders", own=True)] = None
    show: Annotated[str | None, Choice("Open it at this screen", PAGES)] = None
    part: Annotated[int, Integer("Which part of a long list", 1)] = 1
    needs_game = writes = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if self.id and self.id.side not in hints.commanded(visit.scope):
            yield impossible(f"{self.id} does not take your orders.")

    def run(self, visit: Visit, call: Call) -> Reply:
        screen = screen_for(visit, self.id, self.show, self.part)
        return Reply.private(bold(screen.heading), *screen.texts, screen=screen, buttons=[self.verb])
