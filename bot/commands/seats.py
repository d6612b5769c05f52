"""Who sits where."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.service.honest_game import for_a_referee
from bot.service.recording import reseat
from bot.service.reply import Reply
from bot.service.requests import BOTH_SIDES, THE_REFEREE, needs
from bot.service.visit import TableCommand, Visit, seat_names
from rules.core.lines import Line
from rules.core.refusal import Refusal, impossible
from rules.core.sides import ALL_SEATS, REFEREE, SEATS, SIDES, Seats
from rules.core.text import code, mention
from rules.engine.language import Call
from rules.engine.options import Choice, Scope, Text

DAYS_UNTIL_VANISHED = 14
Seat = Annotated[str, Choice("The seat", SEATS)]


class _User(Text):
    typed_as = "user"

    def read(self, word: str, name: str, scope: Scope) -> str:
        return re.sub(r"^<@!?([0-9]+)>$", r"\1", word)


def cannot_seat(visit: Visit, user: str, seat: str) -> Iterator[Refusal]:
    visit.need_play()
    holders, name, themselves = visit.record.seats, seat_names(frozenset({seat})), user == visit.visitor.user
    asks = f"asks to join as {name}" if themselves else f"asks to seat {mention(user)} as {name}"
    if holders.get(seat) == user:
        yield impossible(f"{mention(user)} has that seat already.")
    elif visit.is_honest and (seat == REFEREE or (seat in visit.computer_plays and user in holders.values())):
        yield for_a_referee("seeing both sides")
    elif not visit.occupied and visit.computer_plays and seat in SIDES and seat not in holders:
        return  # The computer will play anyone.
    elif not visit.occupied:
        if not visit.manages or themselves:  # A manager must not get to read what those who left had hidden.
            way_on = "Someone who can manage the channel may seat a player other than themselves, or end the game."
            yield impossible(f"Every seat is empty. {way_on}")
    elif ways := _who_can_give(visit, user, seat):
        yield from needs(visit, ways, f"{mention(visit.visitor.user)} {asks}.")
    elif seat == REFEREE:
        yield impossible("A new referee needs both sides' consent, and one side is empty. Seat an opponent first.")
    else:
        yield impossible("That side was left. It stays empty until you seat someone else.")


def _who_can_give(visit: Visit, user: str, seat: str) -> list[Seats]:
    """Each set of seats whose consent is enough. Whoever gets a seat gets its secrets too."""
    occupied, plays = visit.occupied, any(visit.record.seats.get(side) == user for side in SIDES)
    if seat == REFEREE:
        return [way for way in (BOTH_SIDES, THE_REFEREE) if way <= occupied]
    if seat not in occupied and REFEREE in occupied and seat in visit.game.has_secrets:
        return [THE_REFEREE]
    if seat not in occupied:
        return [frozenset({judge}) for judge in SEATS if judge in occupied and (judge == REFEREE or not plays)]
    ways, opponent = [BOTH_SIDES & occupied], BOTH_SIDES - {seat}
    if opponent <= occupied and REFEREE in occupied:
        ways.append(opponent | THE_REFEREE)
    elif opponent <= occupied and not plays and _has_vanished(visit, seat):
        ways.append(opponent)
    return ways


def _has_vanished(visit: Visit, side: str) -> bool:
    now = visit.visitor.now
    return now - visit.record.consent.waiting_since.get(side, now) >= DAYS_UNTIL_VANISHED * 24 * 3600


def give_seat(visit: Visit, user: str, seat: str) -> Reply:
    name = seat_names(frozenset({seat}))
    reseat(visit, visit.record.seats | {seat: user}, f"A new player takes the seat of {name}.")
    return Reply.open(f"{mention(user)} is now {name}.", *visit.visitor.cannot_remind)


class GiveSeat(TableCommand, verb="seat"):
    """Give someone a seat: a side, or the referee's.

    The referee or the opponent fills an empty side; if it has hidden anything, a sitting referee must agree. A player
    is replaced by both sides, or by the other side with the referee; with no referee, by the other side alone once the
    game has waited 14 days for him. A new referee takes both sides, or the word of the sitting one.
    """

    user: Annotated[str, _User("Who")]
    seat: Seat

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if not visit.visitor.in_terminal and not re.fullmatch("[0-9]{1,20}", self.user):
            yield impossible("Name the player with an @mention.")
        elif visit.seats or (visit.manages and not visit.occupied):
            yield from cannot_seat(visit, self.user, self.seat)
        else:
            yield from visit.unseated()

    def run(self, visit: Visit, call: Call) -> Reply:
        return give_seat(visit, self.user, self.seat)


class Join(TableCommand, verb="join"):
    """Ask for a seat at this game."""

    seat: Seat

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        return cannot_seat(visit, visit.visitor.user, self.seat)

    def run(self, visit: Visit, call: Call) -> Reply:
        return give_seat(visit, visit.visitor.user, self.seat)


class Leave(TableCommand, verb="leave"):
    """Give up your seat.

    It stays empty until the referee or your opponent seats someone.
    """

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        if visit.visitor.user not in visit.record.seats.values():
            yield impossible("You have no seat at this game.")

    def run(self, visit: Visit, call: Call) -> Reply:
        return Reply.open(_vacate(visit))


def _vacate(visit: Visit) -> str:
    holders = visit.record.seats
    staying = {seat: user for seat, user in holders.items() if user != visit.visitor.user}
    news = f"Now without a player: {seat_names(frozenset(holders.keys() - staying.keys()), 'and')}."
    reseat(visit, staying, news)
    return news


class ForgetMe(TableCommand, verb="forget-me"):
    """Erase your user id from every game that I store.

    You lose your seats, and any note that mentions you says "someone". The games themselves stay.
    """

    needs_game = False

    def run(self, visit: Visit, call: Call) -> Reply:
        user = visit.visitor.user
        news = [Line(_vacate(visit))] if visit.playing and user in visit.record.seats.values() else []
        visit.draft.forget(user)
        return Reply([Line("Your id is erased from every game, with all your seats.")], news, discreet=True)


class As(TableCommand, verb="as"):
    """Act and see as one seat, or as all of them. It works only in the terminal."""

    seat: Annotated[str, Choice("The seat, or all", (*SEATS, "all"))]
    needs_game, writes, terminal_only = False, False, True

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if not visit.visitor.in_terminal:
            yield impossible(f"Here you act from your own seat. To ask for another, {code('join')} it.")
        elif visit.is_honest and self.seat in (REFEREE, *visit.computer_plays):
            yield for_a_referee("seeing both sides")

    def run(self, visit: Visit, call: Call) -> Reply:
        visit.assumed = ALL_SEATS if self.seat == "all" else frozenset({self.seat})
        return Reply.private(f"You are now {seat_names(visit.seats, 'and')}.")
