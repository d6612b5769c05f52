"""Answering a request for consent."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import structs

from bot.service.dispatch import perform
from bot.service.reply import Reply
from bot.service.requests import answers_to, put_to
from bot.service.visit import TableCommand, Visit, seat_names, who
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import code
from rules.engine.language import Call, parse
from rules.engine.options import Integer
from storage.consent import Request


class _Answering(TableCommand):
    request: Annotated[int | None, Integer("Which request, by its number", 1, 999_999_999)] = None

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        request = self._request(visit)
        if not self._may_answer(visit, request):
            yield impossible(f"That is for {seat_names(request.awaiting)} to answer, so nothing was done.")

    def _may_answer(self, visit: Visit, request: Request) -> bool:
        return bool(visit.seats & request.awaiting)

    def _request(self, visit: Visit) -> Request:
        waiting = [request for request in visit.record.consent.requests if self.request in (None, request.number)]
        if not waiting:
            raise Refused("No such request is waiting: it was answered, or the game has moved on.")
        return max(waiting, key=lambda request: (self._may_answer(visit, request), request.number))


class Agree(_Answering, verb="agree"):
    """Consent to what another player has asked for.

    With no number it works only if one request, and no more, has been put to you since you last answered or acted.
    """

    def run(self, visit: Visit, call: Call) -> Reply:
        request, visitor = self._request(visit), visit.visitor
        if self.request is None and _heard_since(visit) != {request.number}:
            return _which(visit)
        theirs = replace(
            visitor, user=request.user, manager=False, seats=request.seats if visitor.in_terminal else None
        )
        asker = Visit(visit.draft, theirs, visit.current, visit.library)
        asker.granting = structs.replace(request, agreed=request.agreed | visit.seats)
        game, done_before = visit.record.code, len(visit.draft.entries)
        outcome = perform(asker, parse(request.command))
        if not (outcome.ok or outcome.public):  # Its reasons are from the asker's view, so they are not passed on.
            raise Refused("That cannot be done as it was asked. Its author can try it again, to see why.")
        visit.current, entries = asker.current, visit.draft.entries[done_before:]
        if visit.current and visit.current.code == game:  # It may have been erased.
            consent = visit.record.consent.heard_from(visit.seats)
            still_waits = "request" in outcome.answer
            visit.save_consent(consent if still_waits else consent.without(lambda each: each.number == request.number))
        reply = Reply.open("Agreed." if entries else f"{who(visit.seat_name)} agrees.")
        rolls = [roll for entry in entries for roll in entry.rolls_for(visit.seats)]
        reply.extend(replace(outcome, lines=outcome.public, rolls=rolls, discreet=False))
        return reply


def _heard_since(visit: Visit) -> set[int]:
    """The requests put to the visitor since he last answered or acted, whether or not they still stand."""
    return {number for seat in visit.seats for number in visit.record.consent.put_to.get(seat, ())}


def _which(visit: Visit) -> Reply:
    requests = put_to(visit)
    choices = [f"• {code(answers_to(request)[0])}: {request.text}" for request in requests]
    buttons = [answer for request in requests for answer in answers_to(request)]
    lead = "That could be meant for another request than you think. Say which you agree to:"
    return Reply.private(lead, *choices, ok=False, buttons=buttons)


class Decline(_Answering, verb="decline"):
    """Turn down what another player has asked for, or withdraw your own request."""

    def _may_answer(self, visit: Visit, request: Request) -> bool:
        return super()._may_answer(visit, request) or request.user == visit.visitor.user

    def run(self, visit: Visit, call: Call) -> Reply:
        request = self._request(visit)
        consent = visit.record.consent.without(lambda other: other.number == request.number)
        visit.save_consent(consent.heard_from(visit.seats & request.awaiting))
        return Reply.open(f"Declined: {request.text}")
