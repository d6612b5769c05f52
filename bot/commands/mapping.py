"""The `map` command."""

from collections.abc import Iterator
from typing import Annotated

from bot.service.last_moves import before_the_last_moves
from bot.service.reply import Attachment, Reply
from bot.service.visit import TableCommand, Visit
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.sides import BYSTANDER, SIDES, sides_of
from rules.core.text import code
from rules.engine.language import Call
from rules.engine.options import CounterOrLocation, Flag
from rules.engine.views import view
from rules.sight.asking import on_the_map
from rules.units.counters import Counter
from rules.units.places import location_of


class ShowMap(TableCommand, verb="map"):
    """Draw your units and the objective, or the hexes around a place.

    In a battle it is drawn on the boards, and can shade what a counter cannot see. In the terminal it writes
    `scrounger-map.png`.
    """

    around: Annotated[Counter | Location | None, CounterOrLocation("A counter or hex to centre on", discreet=True)] = (
        None
    )
    from_: Annotated[Counter | Location | None, CounterOrLocation("Shade what this cannot see", discreet=True)] = None
    whole: Annotated[bool, Flag("Draw all of a battle's boards")] = False
    share: Annotated[bool, Flag("Show it to the channel, without anything hidden")] = False
    writes = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if (self.from_ or self.whole) and not visit.game.battle:
            yield impossible(f"That takes a battle, whose ground I know. {code('help ground')} says how to have one.")
        if self.from_:
            on_the_map(self.from_)
        if self.share and isinstance(self.from_, Counter) and self.from_.hidden:
            yield impossible(f"That would show everyone where {self.from_} is hidden.")

    def run(self, visit: Visit, call: Call) -> Reply:
        seats = BYSTANDER if self.share else visit.seats
        game, earlier = view(visit.game, seats), before_the_last_moves(visit, seats)
        centre = self.around.hex if self.around else None
        if centre == OFF or (self.share and isinstance(self.around, Counter) and self.around.hidden):
            centre = None
        lookout = location_of(self.from_) if self.from_ else None

        def draw(limit: int) -> bytes:
            from bot.views.map.picture import draw_map  # Pillow loads only if someone wants a map.

            return draw_map(game, centre, lookout, whole=self.whole, sides=sides_of(seats) or SIDES, earlier=earlier)

        reply = (Reply.open if self.share else Reply.private)(f"{game.clock}: the map.")
        reply.files = [Attachment("scrounger-map.png", draw, public=self.share)]
        return reply
