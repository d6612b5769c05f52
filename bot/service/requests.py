"""Asking for consent, and keeping track of whom a game waits for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.service.reply import Reply
from bot.service.visit import Visit, seat_names, who
from rules.core.refusal import Refusal, impossible
from rules.core.sides import REFEREE, SIDES, Seats
from rules.core.text import code
from rules.engine.language import Call
from storage.consent import Request

BOTH_SIDES: Seats = frozenset(SIDES)
THE_REFEREE: Seats = frozenset({REFEREE})


@dataclass(frozen=True)
class Awaits(Refusal):
    """The command needs consent. The text says to what, and is fit for the channel."""

    ways: tuple[Seats, ...] = ()  # The command goes ahead once all the seats of any one of these have agreed.
    lapses: bool = False  # The request lapses when the game moves on.

    @property
    def whom(self) -> str:
        names = [seat_names(way, "and") for way in self.ways]
        return (", or " if any(len(way) > 1 for way in self.ways) else " or ").join(names)


def needs(visit: Visit, ways: Iterable[Seats], text: str, *, lapses: bool = False) -> Iterator[Refusal]:
    """Asks for consent, unless the command has that of all the seats of any one way. There must be a way."""
    missing = list(dict.fromkeys(way - visit.backing for way in ways))
    if all(missing):
        shortest = tuple(way for way in missing if not any(other < way for other in missing))
        yield Awaits(text, ways=shortest, lapses=lapses)


def needs_both_or_referee(visit: Visit, what: str, *, lapses: bool = True) -> Iterator[Refusal]:
    ways = [way for way in (BOTH_SIDES, THE_REFEREE) if way <= visit.occupied]
    if not visit.seats:
        yield from visit.unseated()
    elif ways:
        yield from needs(visit, ways, f"{who(visit.seat_name)} asks to {what}.", lapses=lapses)
    else:
        yield impossible(f"That needs the referee or both sides, and the other seat is empty: {code('seat')} someone.")


def ask(visit: Visit, call: Call, awaits: Awaits) -> Reply:
    record, user, consent = visit.record, visit.visitor.user, visit.record.consent
    awaiting = frozenset().union(*awaits.ways)
    earlier = [r for r in consent.requests if (r.user, r.seats, _verb(r)) == (user, visit.seats, call.command.verb)]
    same = visit.granting or next((request for request in earlier if request.command == str(call)), None)
    request = Request(
        same.number if same else consent.asked + 1,
        str(call),
        user,
        visit.seats,
        awaiting,
        visit.granting.agreed if visit.granting else frozenset(),
        record.tally.version if awaits.lapses else None,
        awaits.text,
    )
    visit.save_consent(consent.without(earlier.__contains__).with_request(request))
    reply = Reply.open(awaits.text, f"It waits for {awaits.whom} to {code('agree')} or {code('decline')}.", ok=False)
    reply.answer, reply.buttons = {"request": request.number}, answers_to(request)
    if visit.granting or not same:  # Asking again does not ping again.
        reply.pings = [record.seats[seat] for seat in sorted(awaiting) if seat in record.seats]
    return reply


def answers_to(request: Request) -> list[str]:
    return [f"agree request:{request.number}", f"decline request:{request.number}"]


def put_to(visit: Visit) -> list[Request]:
    """The requests that the visitor can answer."""
    return [request for request in visit.record.consent.requests if request.awaiting & visit.seats]


def unanswered(visit: Visit) -> Iterator[Refusal]:
    """Refuses an action by a side that owes an answer.

    A side that a seated player has asked must answer before it acts, or it could kill the request by acting.
    """
    if visit.granting or REFEREE in visit.seats:
        return
    for request in put_to(visit):
        if request.seats and not request.seats <= visit.seats:
            agree, decline = map(code, answers_to(request))
            yield impossible(f"{request.text} Answer that first: {agree} or {decline}.")


def note_waiting(visit: Visit) -> None:
    """Keeps the time since which the game has waited for each side. A side's own command starts it afresh.

    The game does not wait for a side whose own request is unanswered.
    """
    consent, now = visit.record.consent, visit.visitor.now
    awaited = {seat for request in consent.requests if request.seats for seat in request.awaiting}
    asking = {seat for request in consent.requests for seat in request.seats}
    waiting_since = {
        str(side): now if side in visit.seats else consent.waiting_since.get(side, now)
        for side in SIDES
        if side not in asking and (side in awaited or side == visit.game.waiting_for)
    }
    visit.save_consent(consent.waiting(waiting_since))


def _verb(request: Request) -> str:
    return request.command.partition(" ")[0]
