"""The scene, and the counters in it."""

from itertools import islice
from typing import Annotated

from bot.commands.history import visible_entries
from bot.service import suggestions as offers
from bot.service.reply import Attachment, Reply
from bot.service.visit import NO_GAME, Sitting, TableCommand
from bot.views.counters import ground, pending, portrait, sketch
from rules.board.layout import OFF, Hex
from rules.core.dates import month_name
from rules.core.phases import PHASE_NAMES
from rules.core.sides import BYSTANDER, SEATS, SIDES, sides_of
from rules.core.text import bold, code, mention, plain, series
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import CounterOrHex, Flag, HexName, Piece, Scope
from rules.engine.play import Line
from rules.engine.views import view
from rules.movement.costs import overstacked
from rules.turn import director, hints
from rules.turn.sequence import defenders_business
from rules.units.counters import Counter

RECENT, LOOK_BACK = 3, 30


class Look(TableCommand, verb="look"):
    """See where things stand and what is waiting, or look into one hex."""

    hex: Annotated[Hex | None, HexName("One hex", off=True)] = None
    needs_game = writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        game = sitting.scope.game
        if not sitting.current:
            return Reply.private("An empty table.", NO_GAME)
        if not self.hex:
            scene = [*_heading(sitting), *_forces(game), *pending(game), *_lately(sitting), *_waiting(sitting)]
            return Reply(scene, buttons=[*offers.answers(sitting), *offers.buttons(sitting, public=False)])
        lines = [Line(f"{ground(game, self.hex)}.")]
        lines += [Line(sketch(game, c, placed=False)) for c in game.stacks.get(self.hex, ())] or [
            Line("Nobody is there.")
        ]
        if crowded := overstacked(game, self.hex):
            lines.append(Line("It is overstacked, even though wrecks do not count.", ("D10.2", "A5.1", "A5.2")))
        return Reply(lines, answer={"overstacked": crowded})


def _heading(sitting: Sitting) -> list[Line]:
    game = sitting.game
    facts = [
        PHASE_NAMES.get(game.phase),
        game.date and month_name(game.date),
        game.boards and f"boards {game.boards}",
    ]
    facts += [
        {"breeze": "Mild Breeze", "heavy": "Heavy Winds"}.get(game.wind),
        "table dice" * game.table_dice,
    ]
    texts = [" · ".join([bold("Ended at: " * game.ended + game.clock), *map(str, filter(None, facts))])]
    if not sitting.visit.in_terminal:
        holders = sitting.record.seats
        named = {seat: mention(holders[seat]) if seat in holders else "empty" for seat in SEATS}
        texts.append(", ".join(f"{seat.title()}: {named[seat]}" for seat in SEATS if seat in (*SIDES, *holders)))
    if scenario := game.scenario:
        outcome = {"win": "Won.", "loss": "Lost.", "time": "Time is up.", None: ""}[scenario.outcome]
        texts.append(
            f"{bold(scenario.title)}{f', {scenario.turns} turns' if scenario.turns else ''}. {outcome}".strip()
        )
        if scenario.briefing and not scenario.lessons:
            texts.append(scenario.briefing)
    return [Line(text) for text in texts]


def _forces(game: Game) -> list[Line]:
    groups: dict[str, list[Counter]] = {"Axis": [], "Allied": [], "Wrecks": []}
    for counter in game.counters.values():
        groups["Wrecks" if counter.kind == "wreck" else counter.side.title()].append(counter)
    texts = []
    for name, counters in groups.items():
        texts += [f"{name}:"] * bool(counters) + [f"• {sketch(game, counter)}" for counter in counters]
    texts += [f"Ablaze: {series(sorted(game.blazes, key=game.map.point))}."] * bool(game.blazes)
    return [Line(text) for text in texts or ["No counters are on the table."]]


def _lately(sitting: Sitting) -> list[Line]:
    """The last few things that happened, other than the phases passing."""
    news = (
        next((line for line in lines if not _routine(line)), None)
        for entry, lines, undone in islice(visible_entries(sitting), LOOK_BACK)
        if entry.kind != "new" and not undone
    )
    recent = [Line(f"• {line.text}") for line in islice(filter(None, news), RECENT)]
    return [Line("Lately:"), *reversed(recent)] if recent else []


def _routine(line: Line) -> bool:
    return line.rules == ("A3",) or plain(line.text).startswith(("To go on", "Step ", "Ruling", "Waived", "No rule"))


def _waiting(sitting: Sitting) -> list[Line]:
    scope = sitting.scope
    game, waiting = scope.game, scope.game.waiting_for
    texts = [
        f"{request.text} {code('agree')} or {code('decline')}?" for request in sitting.store.requests(sitting.record)
    ]
    if lesson := director.current_lesson(game):
        texts += [lesson.say, f"To go on: {code(director.way_on(game) or '')}"]
    elif waiting:
        business = f": {defenders_business(game) or 'it may end the phase'}" * game.paused
        scripted = game.scenario and game.scenario.player not in (None, waiting)
        texts.append(
            f"I play the {waiting.title()} side: {code('next')} moves on."
            if scripted
            else f"Waiting for the {waiting.title()} side{business}."
        )
        if deeds := list(islice(hints.deeds(scope, hints.own_counters(scope)), RECENT)):
            texts.append(f"You could {series(map(code, deeds), 'or')}.")
    elif not game.ended:
        texts.append(f"Waiting for set-up to end, with {code('start')}.")
    return [Line(text) for text in texts]


class Examine(Question, verb="examine"):
    """See all that is known of one counter."""

    id: Annotated[Counter, Piece("The counter")]

    def answer(self, scope: Scope) -> Answer:
        return Answer(portrait(scope.game, self.id), {"markers": self.id.all_markers})


class Inventory(Question, verb="inventory"):
    """List your own counters, and what they carry."""

    def answer(self, scope: Scope) -> Answer:
        game, sides = scope.game, sides_of(scope.seats)
        own = [counter for counter in game.counters.values() if counter.side in sides and counter.kind != "wreck"]
        lines = [Line(f"• {sketch(game, counter)}") for counter in own]
        return Answer(
            [Line("You have:" if own else "You have no counters here."), *lines],
            {"ids": [c.name for c in own]},
        )


class Map(TableCommand, verb="map"):
    """Draw the hexes around the action.

    In the terminal it writes `scrounger-map.png`.
    """

    around: Annotated[Counter | Hex | None, CounterOrHex("A counter or hex to centre on")] = None
    share: Annotated[bool, Flag("Show it to the channel, without anything hidden")] = False
    writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        game = view(sitting.game, BYSTANDER if self.share else sitting.seats)
        centre = self.around.hex if isinstance(self.around, Counter) else self.around
        if self.share and isinstance(self.around, Counter) and self.around.hidden:
            centre = None

        def draw() -> bytes:
            from bot.views.map.picture import draw_map  # Pillow loads only if someone wants a map

            return draw_map(game, None if centre == OFF else centre)

        reply = (Reply.open if self.share else Reply.private)(f"{game.clock}: the map.")
        reply.files = [Attachment("scrounger-map.png", draw, public=self.share)]
        return reply
