"""Taking back, overruling, and the consent that they need."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from bot.service.dispatch import act, perform, read, seat_names
from bot.service.reply import Reply
from bot.service.visit import Sitting, TableCommand, who
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import BYSTANDER, SIDES, sides_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.language import Call, parse
from rules.engine.options import Integer, Text
from rules.engine.play import Line, Play
from rules.engine.views import names_a_secret
from rules.turn.referee import carry_out, objections
from storage.changes import reverted
from storage.journal import Entry, Request


def inner(text: str, dice: str | None = None) -> Call:
    """The one command inside `why`, `odds` or `ruling`."""
    call = parse(text)
    if call.command.wraps:
        raise Refused(f"{call.command.verb} cannot go inside another command.")
    return call if dice is None else replace(call, dice=dice)


class Undo(TableCommand, verb="undo"):
    """Take back the last action.

    A side may take back its own, if no dice have been seen since and it revealed nothing. Any other takes the
    referee or both sides. Rolls that are undone stay in the log.
    """

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        sitting.need_play()
        entry = self._entry(sitting)
        unseen = sitting.record.tally.rolled < entry.first_roll and not entry.revealed
        if not (unseen and entry.seat == sitting.seat_name and sitting.seats):
            gist = next((line.text for line in entry.lines_for(BYSTANDER)), f"{who(entry.seat)} has acted.")
            yield from sitting.without_consent(f"take back “{gist.rstrip('.')}”")

    def run(self, sitting: Sitting, call: Call) -> Reply:
        entry = self._entry(sitting)

        def take_back(play: Play) -> None:
            play.game = reverted(play.game, entry.changes)
            for line in entry.lines_for(BYSTANDER)[:1] or entry.lines[:1]:
                play.tell(Line(f"Taken back: “{line.text}”", secret=line.secret))
                stays = " Its dice stay in the log." * bool(entry.rolls)
                play.tell(Line(f"{bold(play.game.clock)}.{stays}", secret=line.secret))

        return sitting.enact(call, take_back, "undo", entry.tally.seq)

    def _entry(self, sitting: Sitting) -> Entry:
        if not (seq := sitting.record.tally.undoable):
            raise Refused("There is nothing to take back.")
        return sitting.store.entry(sitting.record.id, seq)


class Ruling(TableCommand, verb="ruling"):
    """Carry out a command that the rules refuse.

    It takes the referee or both sides, and shows its reason and what it waived. It cannot do the impossible.
    """

    command: Annotated[str, Text("The command, as text")]
    reason: Annotated[str, Text("Why the rules are set aside")]
    dice: Annotated[str | None, Text("With table dice, the faces, the coloured die first: 3,4")] = None
    wraps = True

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        action, scope = self._action(sitting), sitting.scope
        if firm := [refusal for refusal in objections(action, scope) if not refusal.waivable]:
            raise Refused(*firm)
        if sides_of(sitting.seats) != SIDES and (action.conceals or names_a_secret(scope.game, self.command)):
            yield impossible("Asking for consent would give a hidden counter away. Ask the referee, or reveal it.")
        if scope.game.table_dice:  # ask for any dice now, and not of whoever agrees
            carry_out(Play(scope.game, sitting.cup(self._call, sitting.record), scope.seats, scope.library), action)
        yield from sitting.without_consent(f"overrule the rules for {code(str(self._call))}, because “{self.reason}”")

    def run(self, sitting: Sitting, call: Call) -> Reply:
        action = self._action(sitting)
        waived = list(dict.fromkeys(objections(action, sitting.scope)))

        def overrule(play: Play) -> None:
            act(sitting, play, action)
            lines = [Line(f"{bold('Ruling')}: “{self.reason}”")]
            lines += [Line(f"Waived: {r.text}", r.rules) for r in waived] or [Line("No rule needed waiving.")]
            play.preface(lines, action.subjects())

        return sitting.enact(replace(call, dice=self._call.dice), overrule)

    def _action(self, sitting: Sitting) -> Action:
        action = read(sitting, self._call)
        if not isinstance(action, Action):
            raise Refused(f"No rule stands in the way of {action.verb}, so there is nothing to waive.")
        return action

    @property
    def _call(self) -> Call:
        return inner(self.command, self.dice)


class _Answering(TableCommand):
    request: Annotated[int | None, Integer("Which request, if several are waiting", 1, 999_999_999)] = None

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        request = self._request(sitting)
        if not self._may_answer(sitting, request):
            yield impossible(f"That is for {seat_names(request.awaiting)} to answer, so nothing was done.")

    def _may_answer(self, sitting: Sitting, request: Request) -> bool:
        return bool(sitting.seats & request.awaiting)

    def _request(self, sitting: Sitting) -> Request:
        waiting = [r for r in sitting.store.requests(sitting.record) if self.request in (None, r.number)]
        if not waiting:
            raise Refused("No such request is waiting: it was answered, or the game has moved on.")
        return max(waiting, key=lambda request: (self._may_answer(sitting, request), request.number))


class Agree(_Answering, verb="agree"):
    """Consent to what another player has asked for."""

    def run(self, sitting: Sitting, call: Call) -> Reply:
        request, visit = self._request(sitting), sitting.visit
        theirs = replace(visit, user=request.user, manager=False, seats=request.seats if visit.in_terminal else None)
        asker = Sitting(sitting.store, theirs, sitting.current, sitting.library)
        asker.backing = request.agreed | sitting.seats
        outcome = perform(asker, parse(request.command))
        sitting.entries += asker.entries
        if not (outcome.ok or outcome.public):  # its reasons are from the asker's view
            raise Refused("That cannot be done as it was asked. Its author can try it again, to see why.")
        sitting.store.withdraw([request])
        sitting.current = asker.current
        reply = Reply.open(f"{who(sitting.seat_name)} agrees." if not asker.entries else "Agreed.")
        rolls = [roll for entry in asker.entries for roll in entry.rolls_for(sitting.seats)]
        reply.extend(replace(outcome, lines=outcome.public, rolls=rolls))
        return reply


class Decline(_Answering, verb="decline"):
    """Turn down what another player has asked for, or withdraw your own request."""

    def _may_answer(self, sitting: Sitting, request: Request) -> bool:
        return super()._may_answer(sitting, request) or request.user == sitting.visit.user

    def run(self, sitting: Sitting, call: Call) -> Reply:
        request = self._request(sitting)
        sitting.store.withdraw([request])
        return Reply.open(f"Declined: {request.text}")
