"""Who sits where."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.service.dispatch import seat_names
from bot.service.reply import Reply
from bot.service.visit import Awaits, Sitting, TableCommand
from rules.core.refusal import Refusal, impossible
from rules.core.sides import ALL_SEATS, REFEREE, SEATS, SIDES
from rules.core.text import code, mention
from rules.engine.language import Call
from rules.engine.options import Choice, Scope, Text
from rules.engine.play import Line

Seat = Annotated[str, Choice("The seat", SEATS)]


class _User(Text):
    typed_as = "user"

    def read(self, word: str, name: str, scope: Scope) -> str:
        return re.sub(r"^<@!?([0-9]+)>$", r"\1", word)


def cannot_seat(sitting: Sitting, user: str, seat: str) -> Iterator[Refusal]:
    sitting.need_play()
    holders, backed = sitting.record.seats, sitting.seats | sitting.backing
    if holders.get(seat) == user:
        yield impossible(f"{mention(user)} has that seat already.")
        return
    if not holders and sitting.visit.manager:
        return
    asks = f"{mention(sitting.visit.user)} asks to seat {mention(user)} as {seat_names(frozenset({seat}))}."
    if user == sitting.visit.user:
        asks = f"{mention(user)} asks to join as {seat_names(frozenset({seat}))}."
    sides_held = frozenset(SIDES) & sitting.occupied
    plays = any(holders.get(side) == user for side in SIDES)
    if not sitting.occupied:
        yield impossible("Every seat is empty. Someone who can manage the channel may seat a player, or end the game.")
    elif seat in SIDES and seat not in sitting.occupied:
        # A player must not get to see an absent opponent's hidden counters on their own say-so.
        judges = sitting.occupied & {REFEREE} if plays else sitting.occupied
        if not judges:
            yield impossible("That side was left. It stays empty until you seat someone else.")
        elif not judges & backed:
            yield Awaits(asks, seats=judges)
    elif plays and len(sides_held) == 1:
        yield impossible("That needs both sides' consent, and the other side is empty. Seat an opponent first.")
    elif missing := (sides_held or sitting.occupied) - backed:
        yield Awaits(asks, seats=missing)


def give_seat(sitting: Sitting, user: str, seat: str) -> Reply:
    name = seat_names(frozenset({seat}))
    _reseat(sitting, sitting.record.seats | {seat: user}, f"A new player takes the seat of {name}.")
    return Reply.open(f"{mention(user)} is now {name}.")


def _reseat(sitting: Sitting, seats: dict[str, str], news: str) -> None:
    """What was asked or agreed from a seat does not pass to its next holder."""
    sitting.store.withdraw(r for r in sitting.store.requests(sitting.record) if r.seats or r.agreed)
    sitting.reseat(seats, news)


class GiveSeat(TableCommand, verb="seat"):
    """Give someone a seat: a side, or the referee's.

    The referee or the opponent fills an empty side. A new referee, or a change of side, needs both sides' consent.
    """

    user: Annotated[str, _User("Who")]
    seat: Seat

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        if not sitting.visit.in_terminal and not re.fullmatch("[0-9]{1,20}", self.user):
            yield impossible("Name the player with an @mention.")
        elif sitting.seats or (sitting.visit.manager and not sitting.record.seats):
            yield from cannot_seat(sitting, self.user, self.seat)
        else:
            yield from sitting.unseated()

    def run(self, sitting: Sitting, call: Call) -> Reply:
        return give_seat(sitting, self.user, self.seat)


class Join(TableCommand, verb="join"):
    """Ask for a seat at this game."""

    seat: Seat

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        return cannot_seat(sitting, sitting.visit.user, self.seat)

    def run(self, sitting: Sitting, call: Call) -> Reply:
        return give_seat(sitting, sitting.visit.user, self.seat)


class Leave(TableCommand, verb="leave"):
    """Give up your seat.

    It stays empty until the referee or your opponent seats someone.
    """

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        sitting.need_play()
        if sitting.visit.user not in sitting.record.seats.values():
            yield impossible("You have no seat at this game.")

    def run(self, sitting: Sitting, call: Call) -> Reply:
        return Reply.open(_vacate(sitting))


def _vacate(sitting: Sitting) -> str:
    holders = sitting.record.seats
    staying = {seat: user for seat, user in holders.items() if user != sitting.visit.user}
    news = f"Now without a player: {seat_names(frozenset(holders.keys() - staying.keys()), 'and')}."
    _reseat(sitting, staying, news)
    return news


class ForgetMe(TableCommand, verb="forget-me"):
    """Erase your user id from every game that I store.

    You lose your seats. The games themselves hold no ids, and stay.
    """

    needs_game = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        user = sitting.visit.user
        news = [Line(_vacate(sitting))] if sitting.playing and user in sitting.record.seats.values() else []
        sitting.store.forget(user)
        sitting.current = sitting.current and sitting.store.load(sitting.visit.table)
        return Reply([Line("Your id is erased from every game, with all your seats.")], news)


class As(TableCommand, verb="as"):
    """Act and see as one seat, or as all of them. Only in the terminal."""

    seat: Annotated[str, Choice("The seat, or all", (*SEATS, "all"))]
    needs_game, writes, terminal_only = False, False, True

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        if not sitting.visit.in_terminal:
            yield impossible(f"Here you act from your own seat. To ask for another, {code('join')} it.")

    def run(self, sitting: Sitting, call: Call) -> Reply:
        sitting.assumed = ALL_SEATS if self.seat == "all" else frozenset({self.seat})
        return Reply.private(f"You are now {seat_names(sitting.assumed, 'and')}.")
