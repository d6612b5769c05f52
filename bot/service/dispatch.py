"""The one path of a command: read it, authorise it, gather its refusals, and only then carry it out."""

from collections.abc import Iterator
from dataclasses import replace

from bot.service.dice_sources import MoreDice
from bot.service.reply import Reply
from bot.service.visit import Awaits, Sitting, TableCommand
from rules.core.dice import MAX_DICE
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import REFEREE, SEATS, Seats, sides_of
from rules.core.text import code, series
from rules.engine.command import Action, Command, Question
from rules.engine.language import Call, read_faces
from rules.engine.play import Line, Play
from rules.turn import director
from rules.turn.referee import carry_out, objections
from storage.journal import Request


def perform(sitting: Sitting, call: Call) -> Reply:
    try:
        command = read(sitting, call)
        refusals = refusals_of(sitting, command)
        if firm := [refusal for refusal in refusals if not isinstance(refusal, Awaits)]:
            return Reply.refusing(firm)
        if refusals and isinstance(awaits := refusals[0], Awaits):
            return _ask(sitting, call, awaits)
        return _run(sitting, command, call)
    except MoreDice as short:
        reply = Reply.refusing(short.refusals)
        if len(short.typed) < MAX_DICE and not sitting.backing:
            reply.buttons = [str(replace(call, dice=",".join(map(str, (*short.typed, n))))) for n in range(1, 7)]
        return reply
    except Refused as refused:
        return Reply.refusing(refused.refusals)


def read(sitting: Sitting, call: Call) -> Command:
    if issubclass(call.command, Action) or (call.command.needs_game and not sitting.current):
        sitting.need_play()
    if call.dice is not None:
        if not (sitting.playing and sitting.game.table_dice):
            raise Refused(f"I roll the dice here. To type your own, start a game with {code('new dice:table')}.")
        read_faces(call.dice)
    return call.command.read(call.words, sitting.scope)


def refusals_of(sitting: Sitting, command: Command) -> list[Refusal]:
    refusals: list[Refusal] = []
    try:
        if isinstance(command, Action):
            refusals.extend(_not_yours(sitting, command))
            refusals.extend(objections(command, sitting.scope))
        elif isinstance(command, TableCommand):
            refusals.extend(command.refusals(sitting))
    except MoreDice:
        raise
    except Refused as refused:
        refusals += refused.refusals
    return refusals


def act(sitting: Sitting, play: Play, action: Action) -> None:
    named, sides = action.subjects(), sides_of(sitting.seats)
    sitting.focus = next((counter.id for counter in named), None)
    carry_out(play, action)
    if any(counter.side not in sides and counter.kind != "wreck" for counter in named[:1]):
        play.say(f"Reported by the {sitting.seat_name.title()} side.")
    director.review(play, action.verb)


def seat_names(seats: Seats, last: str = "or") -> str:
    return series((f"the {s}" if s == REFEREE else f"the {s.title()} side" for s in SEATS if s in seats), last)


def _run(sitting: Sitting, command: Command, call: Call) -> Reply:
    if isinstance(command, Action):
        return sitting.enact(call, lambda play: act(sitting, play, command))
    if isinstance(command, Question):
        answer = command.answer(sitting.scope)
        sitting.focus = next((counter.id for counter in command.counters()), None)
        return Reply(answer.lines, answer=answer.data)
    assert isinstance(command, TableCommand)
    return command.run(sitting, call)


def _not_yours(sitting: Sitting, action: Action) -> Iterator[Refusal]:
    yield from sitting.unseated()
    if sitting.seats and (others := set(action.orders(sitting.scope)) - set(sides_of(sitting.seats))):
        mine = seat_names(sitting.seats, "and")
        yield impossible(f"That is for {seat_names(frozenset(others))} to do, and you play {mine}.")


def _ask(sitting: Sitting, call: Call, awaits: Awaits) -> Reply:
    record, user = sitting.record, sitting.visit.user
    version = record.tally.version if awaits.lapses else None
    request = Request(str(call), user, sitting.seats, awaits.seats, sitting.backing, version, awaits.text)
    earlier = sitting.store.requests(record)
    sitting.store.withdraw(old for old in earlier if (old.user, old.command.split()[0]) == (user, call.command.verb))
    number = sitting.store.ask(record, request).number
    lines = [
        Line(awaits.text),
        Line(f"It waits for {seat_names(awaits.seats)} to {code('agree')} or {code('decline')}."),
    ]
    buttons = [f"agree request:{number}", f"decline request:{number}"]
    return Reply(lines, list(lines), ok=False, answer={"request": number}, buttons=buttons)
