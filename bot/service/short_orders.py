"""What short orders have in common: each stands for an ordinary command, and a seat's voice remembers the last."""

from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from bot.service.dispatch import perform
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from bot.views.scene import scene
from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.text import code, series
from rules.engine.language import Call
from rules.move_orders.move import Move
from rules.scenario.director import decided
from rules.units.counters import Counter, Unit
from storage.journal import Entry
from storage.voice import Voice

MOST_OFFERED = 10


class Which(Refused):
    """A refusal that asks the player to choose, and has a button for each choice."""

    def __init__(self, question: str, commands: list[str]) -> None:
        self.commands = commands[:MOST_OFFERED]
        super().__init__(f"{question} Try {series(map(code, self.commands[:3]), 'or')}.")


def voice_of(visit: Visit) -> Voice:
    return visit.record.voices.get(visit.seat_name, Voice())


def keep_voice(visit: Visit, voice: Voice) -> None:
    if voice != voice_of(visit):
        visit.save(structs.replace(visit.record, voices=visit.record.voices | {visit.seat_name: voice}))


class ShortOrder(TableCommand):
    def in_full(self, visit: Visit, call: Call) -> Call:
        """The ordinary command that the short order stands for, with no dice."""
        raise NotImplementedError

    def to_repeat(self, visit: Visit, call: Call) -> str:
        """What `again` is to say, if that is not the ordinary command."""
        return ""

    def run(self, visit: Visit, call: Call) -> Reply:
        try:
            order, said = in_full(visit, call), self.to_repeat(visit, call)
        except Which as which:
            return replace(Reply.refusing(which.refusals), buttons=which.commands)
        before = visit.record.tally.seq
        mover = _mover(visit, order)
        reply = perform(visit, order)
        if mover:
            _tell_the_scene(visit, reply, mover)
        if not (reply.ok or reply.public):  # The player did not name the unit, so the refusal says which it was.
            reply.lines.insert(0, taken_as(order))
        if visit.record.tally.seq == before:  # It was refused, and `again` must not reach past it to an older order.
            last = last_entry(visit)
            keep_voice(visit, Voice(voice_of(visit).subject, said or str(order), last.tally.seq if last else 0))
        elif said:
            keep_voice(visit, Voice(voice_of(visit).subject, said, before + 1))
        return reply


def _mover(visit: Visit, order: Call) -> Counter | None:
    named = visit.scope.game.called(order.words["id"].split(",")[0]) if order.command is Move else []
    return named[0] if named else None


def _tell_the_scene(visit: Visit, reply: Reply, mover: Counter) -> None:
    """If the unit has got anywhere, its player sees the new place, just before whatever he is asked to do next."""
    game = visit.scope.game
    unit = game.counters.get(mover.serial)
    if isinstance(unit, Unit) and unit.hex not in (mover.hex, OFF) and not decided(game):
        place = len(reply.lines) - len(list(takewhile(lambda line: line.routine, reversed(reply.lines))))
        reply.lines = [*reply.lines[:place], *scene(game, unit), *reply.lines[place:]]


def last_entry(visit: Visit) -> Entry | None:
    entries = visit.draft.newest_first(visit.record)
    return next((each for each in entries if each.kind in ("action", "secret") and each.seat == visit.seat_name), None)


def in_full(visit: Visit, call: Call) -> Call:
    """The ordinary command for a short order. Any other command is as it was."""
    if not issubclass(call.command, ShortOrder):
        return call
    visit.need_play()
    if refusals := list(visit.unseated()):
        raise Refused(*refusals)
    return replace(call.command.read(call.words, visit.scope).in_full(visit, call), dice=call.dice)


def taken_as(order: Call) -> Line:
    return Line(f"I took that as {code(str(order))}.")
