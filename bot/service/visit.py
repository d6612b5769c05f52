"""One visit to one table: who is acting, what they see, and the draft of what they change."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from bot.service.reply import Reply, Visitor
from bot.views.first_fire import Prompt
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import ALL_SEATS, REFEREE, SEATS, SIDES, TWO_PLAYERS, Seating, Seats, Side, enemy_of
from rules.core.text import code, series
from rules.engine.command import Command, Question
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import Scope
from rules.engine.views import view
from rules.units.catalogue import Catalogue
from rules.units.serial import Serial
from storage.consent import Consent, Request
from storage.draft import Draft
from storage.journal import COMPUTER, Entry, Record

NO_GAME = f"No game is on here. {code('new')} starts one, and {code('new tutorial')} teaches you how to play."
NO_POSITION = Game()


class Visit:
    def __init__(self, draft: Draft, visitor: Visitor, record: Record | None, library: Catalogue) -> None:
        self.draft, self.visitor, self.library = draft, visitor, library
        self.current = record
        self.assumed = visitor.seats  # These seats were taken with `as`.
        self.granting: Request | None = None  # The command is this request's, with the consent that it has so far.
        self.is_the_computers = False  # The computer gives this command, from the seat that is assumed.
        self.focus: Serial | None = None  # This counter was the last to be named.
        self.prompts: dict[tuple[int, bool], Prompt] = {}  # Each is worked out once, for a version and a reader.
        self._scope: tuple[Record | None, Seats | None, Scope | None] = None, None, None

    @property
    def record(self) -> Record:
        if not self.current:
            raise Refused(NO_GAME)
        return self.current

    @property
    def game(self) -> Game:
        """The whole position. Only resolving may look at it."""
        return self.current.game if self.current else NO_POSITION

    @property
    def playing(self) -> bool:
        return bool(self.current and not self.current.game.ended)

    @property
    def seats(self) -> Seats:
        return self.scope.seats

    @property
    def backing(self) -> Seats:
        """The visitor's seats, and those that have agreed to this command. The computer agrees with its opponent."""
        backing = self.seats | self.granting.agreed if self.granting else self.seats
        return backing.union(self.computer_plays) if backing else backing

    @property
    def computer_plays(self) -> list[Side]:
        holders = self.current.seats if self.current else {}
        return [side for side in SIDES if holders.get(side) == COMPUTER]

    @property
    def players_side(self) -> Side | None:
        """The side that is "yours" to every reader, in a game that has only one player."""
        if self.computer_plays:
            return enemy_of(self.computer_plays[0])
        return self.game.scenario.player if self.game.scenario else None

    @property
    def is_honest(self) -> bool:
        """Whether this is a game against the computer that is under way, and is not practice."""
        game = self.game
        return bool(self.computer_plays) and self.playing and game.phase != "setup" and not game.practice

    @property
    def sight(self) -> Seats:
        """The seats whose secrets the visitor may read."""
        return ALL_SEATS if self.game.opened else self.seats

    @property
    def seat_name(self) -> str:
        held = [seat for seat in SEATS if seat in self.seats]
        return "both sides" if set(SIDES) <= self.seats else held[-1] if held else "bystander"

    @property
    def occupied(self) -> Seats:
        if self.visitor.in_terminal:
            return ALL_SEATS
        return frozenset(self.record.seats if set(self.record.seats.values()) != {COMPUTER} else ())

    @property
    def manages(self) -> bool:
        """Whether the visitor may act as the channel's manager. One who is seated has a player's rights only."""
        return self.visitor.manager and not self.seats

    @property
    def scope(self) -> Scope:
        """The visitor's seats and view, worked out again only when the game or the seats have changed."""
        record, assumed, scope = self._scope
        if not scope or record is not self.current or assumed is not self.assumed:
            holders = self.current.seats if self.current else {}
            seats = self.assumed or frozenset(seat for seat, user in holders.items() if user == self.visitor.user)
            keeps_to_his_side = self.assumed == ALL_SEATS or (self.assumed and self.is_honest)
            if keeps_to_his_side and self.playing and self.computer_plays and not self.is_the_computers:
                seats = frozenset(SIDES).difference(self.computer_plays)
            scope = Scope(view(self.game, seats), seats, self.library, self._seating(holders))
            self._scope = self.current, self.assumed, scope
        return scope

    def _seating(self, holders: dict[str, str]) -> Seating:
        """Who is at the table.

        In the terminal, `as all` is one player, and any other seat one of two. A scenario's script is no player.
        """
        scenario = self.game.scenario
        sides = (scenario.player,) if scenario and scenario.player else SIDES
        if self.visitor.in_terminal:
            alone, present = self.assumed == ALL_SEATS and not self.computer_plays, frozenset(sides)
        else:
            alone, present = holders.get("axis") == holders.get("allied"), frozenset(sides).intersection(holders)
        computer = frozenset(self.computer_plays)
        if alone and self.is_the_computers:
            return TWO_PLAYERS._replace(computer=computer)  # It plays both sides, and each gets its First Fire.
        return Seating(alone, present, computer)

    def earlier(self, code: str | None) -> "Visit":
        """The same visitor at an earlier game of this channel; or, for None, this visit."""
        if code is None or code.lower() == self.record.code:
            return self
        if not (record := self.draft.find(code.lower())):
            raise Refused("No game with that code is stored here.")
        other = Visit(self.draft, self.visitor, record, self.library)
        other.assumed = self.assumed
        return other

    def need_play(self) -> None:
        if not self.playing:
            raise Refused(NO_GAME)

    def unseated(self) -> Iterator[Refusal]:
        if not self.seats:
            yield impossible(f"You have no seat at this game. Ask for one with {code('join')}.")

    def save(self, after: Record, entry: Entry | None = None) -> None:
        if after.server is None:
            after = replace(after, server=self.visitor.server)
        self.draft.save(self.record, after, entry)
        self.current = after

    def save_consent(self, consent: Consent) -> None:
        if consent != self.record.consent:
            self.save(replace(self.record, consent=consent))


class TableCommand(Command):
    """A command that needs more than the position: seats, the journal, files."""

    writes: ClassVar[bool] = True
    terminal_only: ClassVar[bool] = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        return iter(())

    def run(self, visit: Visit, call: Call) -> Reply:
        raise NotImplementedError


def writes(command: type[Command]) -> bool:
    return command.writes if issubclass(command, TableCommand) else not issubclass(command, Question)


def terminal_only(command: type[Command]) -> bool:
    return issubclass(command, TableCommand) and command.terminal_only


def who(seat: str) -> str:
    """The subject of a sentence, for a visit's `seat_name`."""
    return f"The {seat.title()} side" if seat in SIDES else "The player of both sides" if " " in seat else f"The {seat}"


def seat_names(seats: Seats, last: str = "or") -> str:
    return series((f"the {s}" if s == REFEREE else f"the {s.title()} side" for s in SEATS if s in seats), last)
