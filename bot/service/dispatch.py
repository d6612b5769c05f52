"""The one path of a command: read it, authorise it, gather its refusals, and only then carry it out."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from bot.service.computer import Computer
from bot.service.dice_sources import BotsDice
from bot.service.failures import WENT_WRONG, log_failure
from bot.service.honest_game import referees_tools
from bot.service.plotting import add_to_plot, joins_the_plot
from bot.service.recording import check_room_for_rolls, dice_for, enact
from bot.service.reply import Reply
from bot.service.requests import Awaits, ask, needs_both_or_referee, unanswered
from bot.service.visit import TableCommand, Visit, seat_names, writes
from bot.views.plain.aiming import aim_in_plain_words
from bot.views.story import Beat
from rules.core.dice import MAX_DICE, MoreDice
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import sides_of
from rules.core.text import code
from rules.engine.command import Action, Command, Question
from rules.engine.judging import objections
from rules.engine.language import Call, read_faces, written
from rules.engine.play import Play
from rules.fire.commands.orders import Aim
from rules.scenario.lessons import ReviewScenario
from rules.turn.exchange import obey, say_who_reported
from rules.turn.passing import Pass
from rules.turn.referee import apply, carry_out
from rules.turn.sequence import Next, Start
from rules.units.counters import Fortification
from storage.faults import StorageFault
from storage.journal import EntryKind


def perform(visit: Visit, call: Call) -> Reply:
    """Carries out one command.

    A bug stops only this command, so that whatever a `do` has rolled before it is still committed.
    """
    if visit.visitor.give_way:
        visit.visitor.give_way(len(visit.game.counters))
    try:
        if joins_the_plot(visit, call):
            _check_dice(visit, call)
            return add_to_plot(visit, call)
        command = read(visit, call)
        refusals = refusals_of(visit, command, call)
        if firm := [refusal for refusal in refusals if not isinstance(refusal, Awaits)]:
            return Reply.refusing(firm)
        if refusals and isinstance(awaits := refusals[0], Awaits):
            return ask(visit, call, awaits)
        before, drafted = visit.game, len(visit.draft.entries)
        reply = _run(visit, command, call)
        if not (reply.ok and visit.computer_plays and writes(call.command)) or visit.is_the_computers:
            return reply
        entries = visit.draft.entries[drafted:]
        leads = isinstance(command, Action) and entries[0].kind == "action"
        return Computer(visit, perform).play(
            reply, Beat(entries[0], before, visit.game) if leads else None, passed=isinstance(command, Pass)
        )
    except MoreDice as short:
        reply = Reply.refusing(short.refusals)
        if len(short.typed) < MAX_DICE and not visit.granting:
            reply.buttons = [str(replace(call, dice=",".join(map(str, (*short.typed, n))))) for n in range(1, 7)]
        return reply
    except Refused as refused:
        return Reply.refusing(refused.refusals)
    except StorageFault as fault:
        return Reply.private(str(fault), ok=False)
    except Exception as error:
        log_failure(error)
        return Reply.private(WENT_WRONG, ok=False)


def read(visit: Visit, call: Call, *, in_a_ruling: bool = False) -> Command:
    if issubclass(call.command, Action) or (call.command.needs_game and not visit.current):
        visit.need_play()
    if call.command.rolls and visit.playing:
        check_room_for_rolls(visit.record)
    _check_dice(visit, call, in_a_ruling=in_a_ruling)
    return call.command.read(call.words, visit.scope)


def _check_dice(visit: Visit, call: Call, *, in_a_ruling: bool = False) -> None:
    if call.dice is not None:
        if not (in_a_ruling or (visit.playing and visit.game.table_dice)):
            own = f"To type your own, start a game with {code('new dice:table')}"
            raise Refused(f"I roll the dice here. {own}; a {code('ruling')} can take typed faces too.")
        read_faces(call.dice)


def refusals_of(visit: Visit, command: Command, call: Call) -> list[Refusal]:
    if refusals := list(referees_tools(visit, command, call)):
        return refusals
    try:
        if isinstance(command, Action):
            refusals.extend(_not_yours(visit, command))
            refusals.extend(unanswered(visit))
            refusals.extend(objections(command, visit.scope))
            if isinstance(command, Start) and visit.game.card.groups and command.takes_up(visit.game):
                refusals.extend(needs_both_or_referee(visit, "take the game up with no more set-up"))
            if call.dice and not refusals:
                refusals.extend(command.refusals_of_dice(visit.scope))
        elif isinstance(command, TableCommand):
            refusals.extend(command.refusals(visit))
    except MoreDice:
        raise
    except Refused as refused:
        refusals += refused.refusals
    return refusals


def act(visit: Visit, play: Play, action: Action) -> None:
    subject = next(iter(action.counters()), None)
    visit.focus = subject.serial if subject else None
    obey(play, action)
    if action.secret:
        return
    say_who_reported(play, action, visit.seats)
    if play.game.scenario:
        carry_out(play, ReviewScenario(action.verb))


def has_blind_spots(visit: Visit) -> bool:
    """Whether an action could meet something that its author cannot see, and he could still think better of it."""
    game, sides = visit.game, sides_of(visit.seats)
    may_be_watched = game.phase == "MPh" and game.defender not in sides
    return bool(may_be_watched or game.has_secrets.difference(sides)) and not game.interrupted


def rehearse(visit: Visit, call: Call, action: Action) -> bool:
    """Asks for any faces that the action needs on the visitor's own view. Gives False if the bot rolls them all."""
    if not (visit.game.table_dice or call.dice):
        return False
    dice, scope = dice_for(visit, call, visit.record), visit.scope
    dice.bots = dice.bots and BotsDice("a rehearsal")  # It draws on none of the game's own dice.
    apply(scope, action, dice, rehearsal=True)
    return True


def could_tell_a_secret(visit: Visit, command: Command, call: Call) -> bool:
    """Whether the command's own words must be kept from the channel, which Discord would show them to.

    If a public action can name a hidden counter, the answer goes by whether its side has ever hidden one. Going by
    whether it does name one would tell the other side just that.
    """
    if isinstance(command, Action) and command.confides:
        return True
    if not visit.game.has_secrets.intersection(sides_of(visit.seats)):
        return False
    options = call.command.options()  # The words may have been read as another command, with other options.
    may_name_one = any(options[name].kind.discreet for name in call.words)
    on_a_path = (each for word in call.words.get("hex", "").split(",") for each in visit.game.called(word.strip()))
    may_name_one |= any(isinstance(each, Fortification) for each in on_a_path)
    return may_name_one or any(counter.hidden for counter in command.counters())


def _run(visit: Visit, command: Command, call: Call) -> Reply:
    discreet = could_tell_a_secret(visit, command, call)
    if isinstance(command, Action):
        rehearsed = has_blind_spots(visit) and rehearse(visit, call, command)
        kind: EntryKind = "secret" if command.secret else "action"
        reply = enact(visit, call, lambda play: act(visit, play, command), kind, rehearsed=rehearsed)
    elif isinstance(command, Question):
        answer = command.answer(visit.scope)
        visit.focus = next((counter.serial for counter in command.counters()), None)
        reply = Reply(
            answer.lines, answer=answer.data, buttons=[written(step, visit.scope.game) for step in answer.next_steps]
        )
        if isinstance(command, Aim) and visit.game.voice == "plain":
            reply.cited, reply.lines = reply.rules, aim_in_plain_words(visit.scope.game, answer)
    else:
        assert isinstance(command, TableCommand)
        reply = command.run(visit, call)
    reply.discreet |= discreet
    if reply.ok and not writes(type(command)):
        reply.lines = [structs.replace(line, kind="answer", outcome=None) for line in reply.lines]
    return reply


def _not_yours(visit: Visit, action: Action) -> Iterator[Refusal]:
    yield from visit.unseated()
    if visit.seats and (others := set(action.orders(visit.scope)) - set(sides_of(visit.seats))):
        mine = seat_names(visit.seats, "and")
        text = f"That is for {seat_names(frozenset(others))} to do, and you play {mine}."
        if isinstance(action, Pass):
            text += f" The turn is yours: {code('next')} ends this phase, and {code('end turn')} ends them all."
        elif isinstance(action, Next) and visit.game.waits_on_a_step and visit.game.defender in visit.seats:
            text += f" Here {code('pass')} holds your fire, and {code('pass until:all')} lets them all move."
        yield impossible(text)
