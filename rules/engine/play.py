"""One action being resolved: the position as it develops, the dice, the events, and what is said."""

from collections import deque
from itertools import count, takewhile
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from msgspec.structs import replace

from rules.board.location import Location
from rules.core.dice import Dice, DiceSource, Faces, Roll
from rules.core.lines import EVERYONE, Audience
from rules.core.lists import only_if
from rules.core.roll_kinds import RollKind
from rules.core.sides import ALL_SEATS, ONE_PLAYER, Seating, Seats, Side, enemy_of
from rules.core.text import code, plain
from rules.engine.drm import RollContext
from rules.engine.events import Entered, Event, LeftBehind, LoadLeft, Lost, Marked, Revealed, Rolled, Settled, Unmarked
from rules.engine.game import Game
from rules.engine.narration import About, Narration, listed
from rules.engine.options import Scope
from rules.engine.secret_orders import MAX_NEWS, MOST_NEWS
from rules.engine.views import noting_hidden, view, without
from rules.units.catalogue import Catalogue
from rules.units.counters import AnyCounter, Armed, Counter, Dummy, Gun, Infantry, Placeholder, carrier_of, holder_of
from rules.units.markers import Marker
from rules.units.places import footing
from rules.units.records import Knowledge
from rules.units.serial import Serial

C = TypeVar("C", bound=Counter)
Active = TypeVar("Active", bound=Armed | Infantry)


class Resolvable(Protocol):
    """An action, or a step of one."""

    def resolve(self, play: "Play") -> None: ...


class Checkpoint(NamedTuple):
    game: Game
    steps: tuple[Resolvable, ...]
    said: int
    revealed: frozenset[int]


class Play(Narration):
    """One action as it is resolved. Methods look a counter up afresh, so an out-of-date copy may be passed."""

    def __init__(
        self, game: Game, dice_source: DiceSource, seats: Seats, library: Catalogue, seating: Seating = ONE_PLAYER
    ) -> None:
        super().__init__(game)
        self.seats, self.library, self.seating = seats, library, seating
        self.present = seats  # These seats gave the command. `seats` changes while another side's plot runs.
        self.binding = False  # The other player has seen a step or a pass, so its author alone cannot take it back.
        self.tested_a_secret = False  # Its outcome hung on a secret, so its author alone cannot take it back either.
        self.rehearsal = False  # The action is only tried on one side's view, to learn what dice it needs.
        self.step_by_step = False  # A move halts after every step, even where nobody could fire.
        self.answer: dict[str, Any] = {}
        self.events: deque[Event] = deque()  # No rule has reacted to these yet.
        self.steps: tuple[Resolvable, ...] = ()  # These are yet to be taken, the first next.
        self.rolled_ahead: dict[tuple[Side, RollKind], Roll] = {}  # Each stands for a side's next roll of that kind.
        self.settled: dict[Seats, Game] = {}  # The rules have reviewed this position, and changed nothing.
        self._dice_source = dice_source

    def __getitem__(self, counter: C) -> C:
        """The counter as it is now. A vehicle that has been killed comes back as its wreck."""
        return counter if isinstance(counter, Placeholder) else cast(C, self.game.counters[counter.serial])

    def __contains__(self, counter: Counter) -> bool:
        return self.get(counter) is not None

    def get(self, counter: Counter) -> AnyCounter | None:
        """The counter as it is now, or None if it has left the table."""
        return self.game.counters.get(counter.serial)

    def last_seen(self, serial: Serial) -> AnyCounter:
        """The counter with that serial, even if this action has removed it."""
        return self.game.counters.get(serial) or self._removed[serial]

    @property
    def scope(self) -> Scope:
        """The whole position, for reading and judging what the rules or a scenario order by themselves."""
        return Scope(self.game, ALL_SEATS, self.library)

    def scope_of(self, side: Side) -> Scope:
        """One side's view, for reading and judging the orders that it gave ahead of time."""
        seats = frozenset({side})
        return Scope(view(self.game, seats), seats, self.library, self.seating)

    # What comes next

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def then(self, *steps: Resolvable) -> None:
        """Takes these steps, in this order, as soon as the rules have reacted to the present one."""
        self.steps = (*steps, *self.steps)

    def queue(self, step: Resolvable) -> None:
        """Takes this step next, but after any of its own kind that are waiting."""
        ahead = tuple(takewhile(lambda other: type(other) is type(step), self.steps))
        self.steps = (*ahead, step, *self.steps[len(ahead) :])

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.game, self.steps, len(self._said), self.revealed)

    def go_back(self, checkpoint: Checkpoint) -> None:
        """Takes back everything since the checkpoint but the dice."""
        self.game, self.steps, said, self.revealed = checkpoint
        del self._said[said:]
        self.events.clear()

    def take_back_typed_faces(self, rolls_to_keep: int) -> Faces:
        """Takes back typed faces, which will be typed again for a step that must be taken again."""
        faces = tuple(face for roll, _ in self._rolled[rolls_to_keep:] for face in roll.faces)
        del self._rolled[rolls_to_keep:]
        return faces

    def swap_faces(self, faces: Faces) -> Faces:
        """Goes on with another order's typed faces, and gives back those that were left over."""
        return self._dice_source.swap(faces)

    # Changing the position

    def set(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def change_orders(self, side: Side, **changes: Any) -> None:
        self.game = self.game.with_orders(side, **changes)

    def change_army(self, side: Side, **changes: Any) -> None:
        self.set(armies=self.game.armies | {side: replace(self.game.army(side), **changes)})

    def change(self, counter: C, **changes: Any) -> C:
        return self.swap(replace(self[counter], **changes))

    def swap(self, counter: C) -> C:
        """Puts the counter in the place of the one with its serial."""
        self.set(counters={**self.game.counters, counter.serial: counter})
        return counter

    def record(self, counter: Active, **activity: Any) -> Active:
        """Records something that the counter has done in this Player Turn."""
        return self.change(counter, activity=replace(self[counter].activity, **activity))

    def mark(self, counter: C, *markers: Marker) -> C:
        had = self[counter].markers
        counter = self.change(counter, markers=had.union(markers))
        self.events += (Marked(counter, marker) for marker in markers if marker not in had)
        return counter

    def unmark(self, counter: C, *markers: Marker) -> C:
        had = self[counter].markers
        counter = self.change(counter, markers=had.difference(markers))
        self.events += (Unmarked(counter, marker) for marker in markers if marker in had)
        return counter

    def add(self, counter: C, *, hidden: bool = False) -> C:
        """Adds a counter under its name, or the nearest that is free. One that comes `concealed` stays so."""
        hidden |= counter.concealed
        name = free_name(self.game, counter.name, counter.side if hidden else None)
        if not hidden:
            self._make_way(name)
        knowledge = counter.knowledge if counter.concealed else Knowledge.UNSEEN if hidden else Knowledge.SEEN
        counter = replace(counter, name=name, serial=self.game.placed + 1, knowledge=knowledge)
        self.set(placed=counter.serial)
        if counter.concealed:
            self.set(has_concealed=self.game.has_concealed | {counter.side})
        elif hidden:
            self.game = noting_hidden(self.game, counter)
        return self.swap(counter)

    def spawn(self, parent: Counter, kind: type[C], name: str, **fields: Any) -> C:
        """Adds a counter of the parent's side, in its hex, and hidden or concealed if it is."""
        parent = self[parent]
        fields = {"side": parent.side, "nation": parent.nation, **footing(parent.location, parent.inside), **fields}
        if kind is Infantry:
            fields |= {"shortage": parent.shortage, "group": parent.group, "crest": parent.crest}
        if kind is type(parent):  # Both halves of a squad are its veterans.
            fields["role"] = parent.role
        name = free_name(self.game, name, parent.side, keeps_stem=True) if parent.concealed else name
        return self.add(kind(name=name, **{"knowledge": parent.knowledge, **fields}), hidden=parent.hidden)

    def remove(self, counter: Counter, *, eliminated: bool = True) -> None:
        """Takes the counter off the table. Whatever it held stays in the hex. See `Lost`."""
        gone = self._removed[counter.serial] = self.game.counters[counter.serial]
        if eliminated and isinstance(gone, Infantry) and (weapons := self.game.held_by(gone)):
            self.emit(LeftBehind(gone, tuple(weapons)))
        self.game = without(self.game, {gone.serial})
        self.emit(Lost(gone, eliminated))
        if holder := holder_of(gone):
            self.emit(LoadLeft(self.game.counters[holder]))

    def carried(self, counter: Counter) -> list[Counter]:
        """A vehicle's passengers, their weapons and its Gun in tow, or a unit's own weapons."""
        held, gun = self.game.held_by(self[counter]), self.game.towed_by(self[counter])
        return [*held, *(weapon for unit in held for weapon in self.game.held_by(unit)), *([gun] if gun else [])]

    def shift(self, counter: C, to: Location, *, by_hand: bool = False, **changes: Any) -> C:
        """Moves the counter to a Location, with its load. A crew leaves behind a Gun that has not gone ahead."""
        if (origin := self[counter].location) == to:
            return self.change(counter, **changes)
        place = footing(to, changes.pop("inside", None))
        for load in self.carried(counter):
            stays = isinstance(load, Gun) and not load.tow and load.location != to
            self.change(load, **({"holder": None} if stays else place))
        place["markers"] = self[counter].markers - {Marker.WALL_ADVANTAGE}  # B9.41
        counter = self.change(counter, **place | changes)
        self.emit(Entered(counter, by_hand, origin))
        return counter

    # Names, and what the enemy knows

    def hide(self, counter: Counter) -> None:
        """Hides the counter and its load."""
        self.game = noting_hidden(self.game, counter)
        for each in (counter, *self.carried(counter)):
            self.change(each, knowledge=Knowledge.UNSEEN, was_seen=False)

    def conceal(self, counter: C) -> C:
        """Puts the counter and its load under a "?"."""
        self.set(has_concealed=self.game.has_concealed | {counter.side})
        top: Counter = self[counter]
        for each in (top, *self.carried(top)):
            self.change(each, knowledge=Knowledge.CONCEALED, was_seen=each.was_seen or not each.hidden)
        return self[counter]

    def reveal(self, counter: C) -> C:
        """Makes the counter Known, with whatever carries it and whatever that carries. A dummy goes after this step.

        Where that hangs on an enemy's LOS, call `lose_concealment`.
        """
        top: Counter = self[counter]
        if isinstance(top, Dummy):
            self.emit(Revealed(top))
        if isinstance(top, Dummy) or not top.hidden:
            return self[counter]
        while (holder := carrier_of(top)) and self.game.counters[holder].hidden:
            top = self.game.counters[holder]
        for each in (top, *self.carried(top)):
            name = self[each].name if self[each].was_seen else free_name(self.game, self[each].name)
            self.change(
                each, name=name, knowledge=Knowledge.SEEN, was_seen=False, markers=each.markers - {Marker.QUIET}
            )
            self._make_way(name)
            self.revealed |= {each.serial}
        self.emit(Revealed(self[top]))
        opens = top.uses_hip and self.game.phase != "setup"
        history = f" Anything done to it in hiding is now in the {code('log')}." if opens else ""
        what = f"{top.strength} {top.type}" if isinstance(top, Infantry) and top.strength else top.type
        text = f"{self[top]} ({what}) is revealed in {top.location}.{history}"
        self.say(self[top], text, *only_if(top.concealed, "A12.14"))
        return self[counter]

    def rename(self, counter: C, name: str) -> C:
        """Gives the counter another name. The name must be free among the counters that its side can see."""
        if not self[counter].hidden:
            self._make_way(name)
        return self.change(counter, name=name)

    def _make_way(self, name: str) -> None:
        """Renames any hidden counter that has this name, which a public counter must be free to take."""
        if self.game.has_secrets:
            for namesake in self.game.called(name):
                if namesake.hidden:
                    namesake = self.change(namesake, name=free_name(self.game, f"{name}-hidden", namesake.side))
                    self.say(namesake, f"Your hidden counter {name} now goes by {namesake}.")

    # Dice and news

    def dice(self, counter: Counter, *, against: bool = False, about: About | None = None, purpose: str = "") -> Dice:
        """The dice as that counter's side rolls them, or its enemy. They are about that counter, unless told.

        A `purpose` takes the place of the kind's own word.
        """
        side = enemy_of(counter.side) if against else counter.side
        subjects = listed(counter if about is None else about)

        def roll(kind: RollKind, number: int) -> Roll:
            if self.rolled_ahead and (made := self.rolled_ahead.pop((side, kind), None)):
                return made
            faces, typed = self._dice_source(purpose or str(kind), number, self.audience(subjects))
            return self._note_roll(kind, Roll(purpose or str(kind), faces, side, typed=typed), subjects)

        return roll

    def roll_freely(
        self, kind: RollKind, number: int, side: Side | None, audience: Audience, purpose: str = ""
    ) -> Roll:
        """Makes a roll that is about no counter. One that is not for everyone is secret, faces and all."""
        purpose = purpose or str(kind)
        faces, typed = self._dice_source(purpose, number, EVERYONE)
        return self._note_roll(kind, Roll(purpose, faces, side, audience, not audience.public, typed), [])

    def _note_roll(self, kind: RollKind, roll: Roll, about: list[Counter]) -> Roll:
        self._rolled.append((roll, about))
        self.emit(Rolled(kind, roll, tuple(about)))
        return roll

    def settle(self, context: RollContext, roll: Roll) -> None:
        """Emits that the roll's result has been told. Whatever the reactions say of it goes here in the reply."""
        self.emit(Settled(context, roll, self.game, self._said[-1][0]))

    def leave_word(self, side: Side, text: str) -> None:
        """Tells a side what has become of an order. Its player may be away, so the news is kept until he acts."""
        self.whisper(side, text, "A8.1")
        self.change_orders(side, news=(*self.game.orders_of(side).news, plain(text)[:MAX_NEWS].strip())[-MOST_NEWS:])

    @property
    def roll_count(self) -> int:
        return len(self._rolled)


def free_name(game: Game, name: str, hidden_by: Side | None = None, *, keeps_stem: bool = False) -> str:
    """An unused name: `name`, `name-2` and so on, or for `name#` the first free of `name1`, `name2`.

    Only counters that can be seen by all who will see this one have a say in it.
    """
    if name.endswith("#"):
        stem = name[:-1] if keeps_stem or name == "dummy#" else hidden_by or name[:-1]
        names = (f"{stem}{number}" for number in count(1))
    else:
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    taken = {each.name for each in game.counters.values() if each.was_seen or not each.hidden or each.side == hidden_by}
    return next(name for name in names if name not in taken)
