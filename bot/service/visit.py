"""One visit to one table, inside one transaction: who is acting, what they see, and how a play is recorded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.service.dice_sources import ChainCup, TableCup
from bot.service.reply import Reply, Visit
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import ALL_SEATS, BYSTANDER, REFEREE, SEATS, SIDES, Seats
from rules.core.text import code, series
from rules.engine.command import Command, Question
from rules.engine.game import Game
from rules.engine.language import Call, read_faces
from rules.engine.options import Scope
from rules.engine.play import Line, Play
from rules.engine.views import view
from rules.units.catalogue import Catalogue
from storage.changes import differences
from storage.dice_chain import Chain, Draw, hash_of, new_code, new_secret
from storage.journal import Entry, EntryKind, Record, Tally
from storage.store import Store

NO_GAME = f"No game is on here. {code('new')} starts one, and {code('new tutorial')} teaches you how to play."
_EMPTY = Game()


@dataclass(frozen=True)
class Awaits(Refusal):
    """Not yet: one of these seats must agree. The text says to what, and is fit for the channel."""

    seats: Seats = frozenset()
    lapses: bool = False  # when the game moves on


class Sitting:
    def __init__(self, store: Store, visit: Visit, record: Record | None, library: Catalogue) -> None:
        self.store, self.visit, self.library = store, visit, library
        self.current = record
        self.assumed = visit.seats  # seats taken with `as`
        self.backing: Seats = frozenset()  # the seats that have agreed to this command
        self.entries: list[Entry] = []
        self.focus: str | None = None  # the counter last given an order
        self._scope: tuple[Record | None, Seats | None, Scope | None] = None, None, None

    @property
    def record(self) -> Record:
        if not self.current:
            raise Refused(NO_GAME)
        return self.current

    @property
    def game(self) -> Game:
        """The whole position. Only resolving may look at it."""
        return self.current.game if self.current else _EMPTY

    @property
    def playing(self) -> bool:
        return bool(self.current and not self.current.game.ended)

    @property
    def seats(self) -> Seats:
        return self.scope.seats

    @property
    def sight(self) -> Seats:
        """The seats whose secrets the visitor may read. An ended game has none."""
        return ALL_SEATS if self.game.ended else self.seats

    @property
    def seat_name(self) -> str:
        held = [seat for seat in SEATS if seat in self.seats]
        return "both sides" if set(SIDES) <= self.seats else held[-1] if held else "bystander"

    @property
    def occupied(self) -> Seats:
        return ALL_SEATS if self.visit.in_terminal else frozenset(self.record.seats)

    @property
    def scope(self) -> Scope:
        """The visitor's seats and view, worked out again only when the game or the seats have changed."""
        record, assumed, scope = self._scope
        if not scope or record is not self.current or assumed is not self.assumed:
            holders = self.current.seats if self.current else {}
            seats = self.assumed or frozenset(seat for seat, user in holders.items() if user == self.visit.user)
            scope = Scope(view(self.game, seats), seats, self.library)
            self._scope = self.current, self.assumed, scope
        return scope

    def earlier(self, code: str | None) -> "Sitting":
        """The same visitor at an earlier game of this table; or, for None, this sitting."""
        if code is None or code.lower() == self.record.code:
            return self
        if not (record := self.store.find(self.visit.table, code.lower())):
            raise Refused("No game with that code is stored here.")
        other = Sitting(self.store, self.visit, record, self.library)
        other.assumed = self.assumed
        return other

    def need_play(self) -> None:
        if not self.playing:
            raise Refused(NO_GAME)

    def unseated(self) -> Iterator[Refusal]:
        if not self.seats:
            yield impossible(f"You have no seat at this game. Ask for one with {code('join')}.")

    def without_consent(self, what: str, *, lapses: bool = True) -> Iterator[Refusal]:
        """For what needs the referee, or both sides."""
        backed = self.seats | self.backing
        if not self.seats:
            yield from self.unseated()
        elif REFEREE not in backed and not set(SIDES) <= backed:
            if others := self.occupied - backed:
                yield Awaits(f"{who(self.seat_name)} asks to {what}.", seats=others, lapses=lapses)
            else:
                yield impossible(
                    f"That needs the referee or both sides, and the other seat is empty: {code('seat')} someone."
                )

    def enact(self, call: Call, deed: Callable[[Play], None], kind: EntryKind = "action", undoes: int = 0) -> Reply:
        """Resolves a deed on the whole position, and journals it. A refusal leaves no trace."""
        before = after = self.record
        chain = None
        if not before.game.table_dice and before.secret is None:
            after = replace(before, chain=new_code() if before.id else before.code, secret=new_secret())
            chain = Chain(after.chain, hash_of(after.secret or ""))
        cup = self.cup(call, after)
        play = Play(before.game, cup, self.seats, self.library)
        deed(play)
        if chain and before.id:
            play.say("This game was restored from a backup, so its dice start a new chain here.")

        draw = None
        if play.rolls and isinstance(cup, ChainCup):
            after = replace(after, secret=new_secret())
            draw = Draw(cup.secret, cup.interaction, hash_of(after.secret or ""))
        tally = self._tally(kind, len(play.rolls), undoes)
        changes = tuple(differences(before.game if before.id else _EMPTY, play.game))
        entry = Entry(
            kind,
            tally,
            self.seat_name,
            str(call),
            before.game.clock,
            lines=tuple(play.lines),
            rolls=tuple(play.rolls),
            changes=changes,
            chain=chain,
            draw=draw,
            revealed=bool(play.revealed),
            undoes=undoes,
        )
        self.write(replace(after, game=play.game), entry)

        reply = told(entry, self.sight)
        reply.answer = play.answer
        if isinstance(cup, TableCup) and cup.spare:
            spare = Line(f"Not needed, and ignored: {series(cup.spare)}.")
            reply.lines.append(spare)
            reply.public.append(spare)
        return reply

    def reseat(self, seats: dict[str, str], text: str) -> None:
        """The journal gets the news, but no user's id."""
        entry = Entry("note", self._tally("note"), self.seat_name, "seat", self.game.clock, (Line(text),))
        self.write(replace(self.record, seats=seats), entry)

    def write(self, after: Record, entry: Entry) -> None:
        self.current = self.store.append(self.record, replace(after, tally=entry.tally), entry)
        self.entries.append(entry)

    def cup(self, call: Call, record: Record) -> TableCup | ChainCup:
        if record.game.table_dice:
            return TableCup(read_faces(call.dice) if call.dice is not None else (), self.seats)
        return ChainCup(record.secret or "", record.chain, str(self.visit.interaction or ""), record.tally.rolled)

    def _tally(self, kind: EntryKind, rolls: int = 0, undoes: int = 0) -> Tally:
        old, seq = self.record.tally, self.record.tally.seq + 1
        if kind == "undo":
            undoable = self.store.entry(self.record.id, undoes - 1).tally.undoable
        else:
            undoable = {"action": seq, "note": old.undoable}.get(kind, 0)
        return Tally(seq, old.version if kind == "note" else seq, undoable, old.rolled + rolls)


class TableCommand(Command):
    """A command that needs more than the position: seats, the journal, files."""

    writes: ClassVar[bool] = True
    terminal_only: ClassVar[bool] = False

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        return iter(())

    def run(self, sitting: Sitting, call: Call) -> Reply:
        raise NotImplementedError


def writes(command: type[Command]) -> bool:
    return command.writes if issubclass(command, TableCommand) else not issubclass(command, Question)


def who(seat: str) -> str:
    return f"The {seat.title()} side" if seat in SIDES else "The player of both sides" if " " in seat else f"The {seat}"


def told(entry: Entry, seats: Seats) -> Reply:
    """An entry as its author and as the channel may hear it."""
    public = entry.told_to(BYSTANDER)
    if not entry.lines_for(BYSTANDER):
        deed = "rolled in secret" if entry.sealed_from(BYSTANDER) else "acted"
        public.insert(0, Line(f"{who(entry.seat)} has {deed}."))
    return Reply(entry.told_to(seats) or list(public), public, rolls=entry.rolls_for(seats), proofs=_proofs(entry))


def _proofs(entry: Entry) -> list[str]:
    proofs = [f"dice chain {entry.chain.code} · first hash {entry.chain.first_hash}"] if entry.chain else []
    if draw := entry.draw:
        first, last = entry.first_roll, entry.tally.rolled
        parts = [f"roll {first}" if first == last else f"rolls {first}-{last}"]
        if not entry.sealed_from(BYSTANDER):  # the secret would give the faces away
            parts.append(
                f"secret {draw.secret} · id {draw.interaction}" if draw.interaction else f"secret {draw.secret}"
            )
        proofs.append(" · ".join([*parts, f"next {draw.next_hash}"]))
    return proofs
