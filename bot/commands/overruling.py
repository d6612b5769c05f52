"""Taking an action back, and overruling the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Annotated

from bot.commands.reopening import cannot_reopen, reopen, the_end
from bot.service.dispatch import act, could_tell_a_secret, has_blind_spots, read, rehearse
from bot.service.honest_game import for_a_referee
from bot.service.plotting import last_plotted
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import needs_both_or_referee, unanswered
from bot.service.short_orders import ShortOrder
from bot.service.visit import TableCommand, Visit, who
from rules.core.lines import EVERYONE, Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import BYSTANDER, SIDES, sides_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.decisions import DiceWanted
from rules.engine.judging import objections
from rules.engine.language import Call, parse
from rules.engine.options import Scope, Text
from rules.engine.play import Play
from rules.engine.views import view
from rules.first_fire.holding import update_plot
from rules.first_fire.plotted import in_a_list
from rules.setup.defining import Define
from rules.turn.undoing import take_back
from storage.changes import reverted
from storage.journal import Entry, Tally

_A_PASS = [Line("The DEFENDER passes.")]


def inner(text: str, dice: str | None = None) -> Call:
    """The one command inside `why`, `odds` or `ruling`."""
    call = parse(text)
    if call.command.wraps:
        raise Refused(f"{call.command.verb} cannot go inside another command.")
    return call if dice is None else replace(call, dice=dice)


class Undo(TableCommand, verb="undo"):
    """Take back the last action.

    A side may take back its own, if no dice have been seen since and it tested no secret. Any other takes the
    referee or both sides, as does a step or a `pass` between two players. Rolls that are undone stay in the log.
    While you are plotting, it takes back your last plotted order. Against the computer, it takes back your last
    action with all its answer; but one that rolled or revealed anything only in `practice`. It takes back
    an `end` too, until another game begins in the channel.
    """

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if the_end(visit):
            yield from cannot_reopen(visit)
            return
        visit.need_play()
        if not visit.granting and last_plotted(visit):
            return
        entry = self._entry(visit)
        while entry.seat in visit.computer_plays:
            entry = self._entry(visit, visit.draft.entry(visit.record, entry.tally.seq - 1).tally)
        unseen = visit.record.tally.rolled < entry.first_roll and not (entry.revealed or entry.binding)
        if visit.is_honest and not self._is_free(visit, entry):
            raise Refused(for_a_referee("taking back a roll or a discovery"))
        waiting = visit.game.interrupted
        if isinstance(waiting, DiceWanted) or (waiting and not waiting.audience.includes(visit.seats)):
            unseen = False  # The action has run into something hidden, and its author now knows that.
        if unseen and entry.seat == visit.seat_name and visit.seats:
            yield from unanswered(visit)
        else:
            lines = entry.lines_for(BYSTANDER) or (_A_PASS if entry.untold else ())
            gist = _gist(lines) or Line(f"{who(entry.seat)} has acted.")
            yield from needs_both_or_referee(visit, f"take back “{gist.text.rstrip('.')}”")

    def run(self, visit: Visit, call: Call) -> Reply:
        if end := the_end(visit):
            return reopen(visit, call, end)
        if not visit.granting and last_plotted(visit):
            return enact(visit, call, _unplot, "secret")
        while self._entry(visit).seat in visit.computer_plays:  # It would only give the same order again.
            self._take_back(visit, call)
        return self._take_back(visit, call)

    def _take_back(self, visit: Visit, call: Call) -> Reply:
        entry = self._entry(visit)

        find = visit.draft.store.boards.find
        since = takewhile(lambda later: later.tally.seq > entry.tally.seq, visit.draft.newest_first(visit.record))
        # Only secret orders can differ from how the action left them.
        secret = [change for later in since for change in later.changes if change.path[0] == "secret_orders"]
        after = reverted(visit.game, secret, find)
        before = reverted(after, entry.changes, find)

        def deed(play: Play) -> None:
            stays = " Its dice stay in the log." if entry.rolls else ""
            if line := _gist(entry.lines_for(BYSTANDER) or (_A_PASS if entry.untold else entry.lines)):
                play.tell(Line(f"Taken back: “{line.text}”", audience=line.audience))
                play.tell(Line(f"{bold(before.clock)}.{stays}", audience=line.audience))
            take_back(play, before, after)

        return enact(visit, call, deed, "undo", entry.tally.seq)

    def _is_free(self, visit: Visit, entry: Entry) -> bool:
        """Whether nothing has been rolled or revealed in this entry, or since."""
        since = takewhile(lambda each: each.tally.seq >= entry.tally.seq, visit.draft.newest_first(visit.record))
        return not any(each.revealed or (each.rolls and each.kind == "action") for each in since)

    def _entry(self, visit: Visit, tally: Tally | None = None) -> Entry:
        if not (seq := (tally or visit.record.tally).undoable):
            raise Refused("There is nothing to take back.")
        return visit.draft.entry(visit.record, seq)


def _gist(lines: Sequence[Line]) -> Line | None:
    """The line that best says what an action was. For a `next`, that is the phase that it reached."""
    phases = [line for line in lines if line.kind == "phase"]
    return phases[-1] if phases else next(iter(lines), None)


def _unplot(play: Play) -> None:
    *orders, last = play.game.plot.orders
    update_plot(play, orders=tuple(orders))
    play.whisper(play.game.side, f"Taken out of your plot: {in_a_list([last], play.game)}.")


class Ruling(TableCommand, verb="ruling"):
    """Carry out a command that the rules refuse.

    It takes the referee or both sides, and shows its reason and what it waived. It cannot do the impossible.
    In any game it can take typed faces, such as those of a roll that was undone; I roll any more that it needs.
    """

    command: Annotated[str, Text("The command, as text")]
    reason: Annotated[str, Text("Why the rules are set aside")]
    dice: Annotated[str | None, Text("The faces to use, the coloured die first: 3,4")] = None
    wraps = True

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        action, scope = self._action(visit), visit.scope
        if firm := [refusal for refusal in objections(action, scope) if not refusal.waivable]:
            raise Refused(*firm)
        if action.secret:
            yield impossible(f"No rule stands in the way of {action.verb}, so there is nothing to waive.")
        if sides_of(visit.seats) != SIDES and self._is_secret(visit, action):
            yield impossible("Asking for consent would give a hidden counter away. Ask the referee, or reveal it.")
        rehearse(visit, self._call, action)  # Any missing faces are asked for now, and not of whoever agrees.
        yield from needs_both_or_referee(
            visit, f"overrule the rules for {code(str(self._call))}, because “{self.reason}”"
        )

    def run(self, visit: Visit, call: Call) -> Reply:
        action, before = self._action(visit), visit.game
        discreet = could_tell_a_secret(visit, action, self._call)

        def overrule(play: Play) -> None:
            act(visit, play, action)
            heard = min((line.audience for line in play.lines), key=lambda each: len(each.seats), default=EVERYONE)
            audience = heard if not heard.public else play.audience(action.counters())
            # What was waived is worked out from its hearers' view, so that it names nothing that they cannot see.
            seats = audience.seats | {counter.side for counter in action.counters() if counter.hidden}
            seen = view(before, seats)
            waived = objections(
                action.with_counters(lambda each: seen.counters[each.serial]),
                Scope(seen, seats, play.library, play.seating),
            )
            said = [(f"Waived: {refusal.text}", refusal.rules) for refusal in dict.fromkeys(waived)]
            said = [(f"{bold('Ruling')}: “{self.reason}”", ()), *(said or [("No rule needed waiving.", ())])]
            play.preface(Line(text, rules, audience, routine=True) for text, rules in said)

        reply = enact(visit, replace(call, dice=self._call.dice), overrule, rehearsed=has_blind_spots(visit))
        reply.discreet |= discreet or action.conceals
        return reply

    def _is_secret(self, visit: Visit, action: Action) -> bool:
        if action.conceals or any(counter.hidden for counter in action.counters()):
            return True
        return isinstance(action, Define) and action.is_secret(visit.scope)

    def _action(self, visit: Visit) -> Action:
        action = read(visit, self._call, in_a_ruling=True)
        if isinstance(action, ShortOrder):  # Its meaning could change before the other side has agreed.
            raise Refused(f"A ruling takes the command in full. {code(f'why {self._call}')} gives it.")
        if not isinstance(action, Action):
            raise Refused(f"No rule stands in the way of {action.verb}, so there is nothing to waive.")
        return action

    @property
    def _call(self) -> Call:
        return inner(self.command, self.dice)
