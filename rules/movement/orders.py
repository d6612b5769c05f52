"""Moving, as far as D10.2 and E10 need it: the MP that vehicles spend, and where everyone is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible, read_number
from rules.core.text import code, halves
from rules.crews.harm import busy
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Flag, Number, Path, Piece, Scope, Text
from rules.engine.play import Play
from rules.movement.costs import Entry, Reverse, Road
from rules.movement.trail import leaving
from rules.setup.placing import Bypass, Tca, Vca, check_bypass, reveal_enemies, turned, whereabouts
from rules.units.counters import Counter

OwnMp = float | Literal["all"] | None


class TerrainMp(Text):
    def read(self, word: str, name: str, scope: Scope) -> OwnMp:
        return "all" if word.lower() == "all" else read_number(word, name, whole=False)


def mp_left(vehicle: Counter) -> float:
    return round(vehicle.figures.mp + vehicle.activity.esb - vehicle.activity.mp_spent, 6)


def pay(play: Play, vehicle: Counter, mp: float) -> Counter:
    return play.note(vehicle, mp_spent=round(play[vehicle].activity.mp_spent + mp, 6))


def mp_tally(vehicle: Counter) -> str:
    return f"{halves(vehicle.activity.mp_spent)} of {halves(vehicle.figures.mp + vehicle.activity.esb)} MP spent"


def held_fast(game: Game, vehicle: Counter, rule: str) -> Iterator[Refusal]:
    """Every reason why a vehicle may spend no MP now."""
    yield from game.wrong_phase(f"{vehicle} may spend MP", vehicle.side, ("MPh",), rule)
    if vehicle.immobile:
        yield forbidden(f"{vehicle} is {vehicle.immobile}, so it is Immobile.", rule, "D.7")
    yield from busy(game, vehicle, rule, work_too=False)
    if vehicle.has("prep-fire") and vehicle.supply:
        yield forbidden(f"{vehicle} is marked Prep Fire, for its ammunition was used, and stays put.", "E10.21", "D.3")
    elif vehicle.has("prep-fire"):
        yield forbidden(f"{vehicle} is marked Prep Fire, so it spends no MP.", rule, "D.3")
    if vehicle.activity.changed_role:
        yield forbidden(f"{vehicle} became, or ceased to be, an Ammo Vehicle in this Player Turn.", "E10.4")


def too_dear(vehicle: Counter, mp: float, left: float, *rules: str) -> Iterator[Refusal]:
    if round(mp, 6) > left:
        yield forbidden(f"That takes {halves(mp)} MP, and {vehicle} has {halves(max(left, 0))} left.", *rules, "D2.1")


def will_stop(vehicle: Counter) -> bool:
    """Whether it is stopped, or would be if the MPh ended now."""
    did = vehicle.activity
    if not did.under_way:
        return not vehicle.has("motion")
    return not did.stays_in_motion and (vehicle.figures.drive == "wagon" or mp_left(vehicle) >= 1)


def come_to_rest(play: Play, vehicle: Counter) -> None:
    """D2.4: a moving vehicle pays 1 MP to stop, or stays in Motion."""
    did = vehicle.activity
    if not did.under_way and not vehicle.has("motion"):
        return
    stop = 0 if vehicle.figures.drive == "wagon" else 1
    if did.stays_in_motion or mp_left(vehicle) < stop or vehicle.has("prep-fire"):
        play.mark(vehicle, "motion")
        play.say(f"{vehicle} does not stop: it is in Motion.", "D2.4")
    else:
        play.unmark(pay(play, vehicle, stop), "motion")
        if not did.under_way:
            play.say(f"{vehicle} was in Motion and has not moved on, so it stops.", "D2.4")
    play.note(vehicle, under_way=False, stays_in_motion=False)


@dataclass(frozen=True)
class Drive:
    """A vehicle's way along a path."""

    vehicle: Counter
    path: tuple[Hex, ...]
    mp: OwnMp = None
    road: bool = False
    bypass: Hex | None = None
    reverse: bool = False

    def entries(self, game: Game) -> list[Entry]:
        return [self._entry(game, self.vehicle, index) for index in range(len(self.path))]

    @property
    def start(self) -> int:
        vehicle = self.vehicle
        rolling = vehicle.activity.under_way or vehicle.has("motion") or vehicle.hex == OFF
        return 0 if rolling or vehicle.figures.drive == "wagon" else 1

    def cost(self, game: Game) -> float:
        entries = self.entries(game)
        terrain = sum(entry.rate or 0 for entry in entries) if self.mp in (None, "all") else float(self.mp or 0)
        return self.start + terrain + sum(self._extra(entry, index) for index, entry in enumerate(entries))

    def refusals(self, game: Game, *, to_push: bool = False) -> Iterator[Refusal]:
        check_bypass(game, self.path[-1], self.bypass)
        for origin, entry in zip((self.vehicle.hex, *self.path), self.entries(game), strict=False):
            hex = entry.hex
            if hex == origin and not entry.bypass:
                yield impossible(f"{self.vehicle} is in {hex} already. To use MP there, {code('spend')} them.")
                continue
            yield from entry.blocks(to_push=to_push)
            if self.mp is not None:
                continue
            if OFF not in (origin, hex) and game.map.range(origin, hex) > 1:
                fix = f"Give the whole path, or your own total as {code('mp:')}"
                yield impossible(f"{hex} is not next to {origin}. {fix}.", "D10.2", "D2.1")
            elif entry.rate is None:
                fix = f"Give it as {code('mp:')}, or go by {code('road')}"
                yield impossible(f"I don't know the cost of {entry.terrain} in {hex}. {fix}.", "D10.2", "D2.1")

    def go(self, play: Play) -> int:
        """Drives it there, and gives the extra that it paid."""
        vehicle, extra = play[self.vehicle], 0
        allotment = vehicle.activity.mp_spent + mp_left(vehicle)
        vehicle = pay(play, vehicle, self.start)
        for index, hex in enumerate(self.path):
            reveal_enemies(play, vehicle, hex)
            entry = self._entry(play.game, vehicle, index)
            own = self.mp if isinstance(self.mp, int | float) else None
            rate = (entry.rate or 0) if own is None else own * (index == 0)
            if owed := self._extra(entry, index):
                extra += owed
                for cost, what, rules in entry.charges:
                    play.say(f"{hex} costs {cost} more for {what}.", *rules)
            vehicle = play.note(vehicle, trail=(*vehicle.activity.trail, leaving(vehicle)), under_way=True)
            vehicle = play.shift(pay(play, vehicle, rate + owed), hex, bypass=entry.bypass)
        if self.mp == "all":
            play.unmark(play.note(vehicle, mp_spent=allotment, under_way=False), "motion")
        elif vehicle.activity.mp_spent > allotment and play.revealed:  # it could not have known
            play.note(vehicle, mp_spent=allotment)
        return extra

    def _entry(self, game: Game, vehicle: Counter, index: int) -> Entry:
        bypass = self.bypass if index == len(self.path) - 1 else None
        return Entry(game, vehicle, self.path[index], self.road, bypass, self.reverse)

    def _extra(self, entry: Entry, index: int) -> int:
        """Nothing is owed for going on round a hex that it is in."""
        return 0 if entry.hex == (self.vehicle.hex, *self.path)[index] else entry.extra


class Move(Action, verb="move", rules="D10.2 D2.1 D2.14"):
    """Move a vehicle or Infantry.

    A vehicle moves in its own MPh, and pays Start, the Open Ground or road rate, and the extra for wrecks,
    vehicles and smoke. For other terrain, or a hex that is not adjacent, give your own terrain total as `mp`;
    `mp:all` takes all it has and stops it. When the MPh ends it pays 1 to stop, or is marked in Motion.
    Infantry moves on trust in its own MPh and APh and in either RtPh.
    """

    id: Annotated[Counter, Piece("Who moves", ("vehicle", "infantry"), own=True, rule="D10.2")]
    hex: Annotated[tuple[Hex, ...], Path("The hex, or a path: K5,K6,L6", off=True)]
    mp: Annotated[OwnMp, TerrainMp("Your own total for the terrain, or all")] = None
    road: Road = False
    bypass: Bypass = None
    reverse: Reverse = False
    motion: Annotated[bool, Flag("It will not stop when the MPh ends")] = False
    esb: Annotated[float, Number("Extra MP from an Excessive Speed Breakdown DR that it passed")] = 0
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, mover = scope.game, self.id
        turned(game, mover, self.hex[-1], self.vca, self.tca)
        if mover.kind == "infantry":
            yield from self._on_foot(game)
            return
        yield from held_fast(game, mover, "D10.2")
        yield from self._drive.refusals(game)
        cost = self._drive.cost(game)
        if self.mp == "all":  # the last hex takes whatever is left, so long as something is
            cost = (replace(self._drive, path=self.hex[:-1], bypass=None).cost(game) if self.hex[1:] else 0) + 0.5
        yield from too_dear(mover, cost, self._mp_left, "D10.2")

    def resolve(self, play: Play) -> None:
        mover, hex = self.id, self.hex[-1]
        by_way_of = f" by {', '.join(self.hex[:-1])}" if len(self.hex) > 1 else ""
        play.say(f"{mover} {'leaves the map' if hex == OFF else f'moves to {hex}'}{by_way_of}.")
        if mover.kind == "infantry":
            play.answer["extra"] = self._walk(play)
            return
        play.note(mover, esb=max(self.esb, mover.activity.esb))
        play.answer["extra"] = self._drive.go(play)
        play.change(mover, **turned(play.game, mover, hex, self.vca, self.tca))
        mover = play.note(mover, stays_in_motion=self.motion, under_way=self.motion or self.mp != "all")
        play.say(f"It is {whereabouts(mover)}, with {mp_tally(mover)}.", "D10.2")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        on_foot = counter.kind == "infantry" and game.phase in ("MPh", "APh") and not counter.holder
        if counter.side == game.side and (on_foot or (counter.kind == "vehicle" and game.phase == "MPh")):
            for hex in game.map.around(counter.hex):
                yield cls(counter, (hex,), road=not on_foot and game.terrain_at(hex) == "woods-road")

    @property
    def _drive(self) -> Drive:
        return Drive(self.id, self.hex, self.mp, self.road, self.bypass, self.reverse)

    @property
    def _mp_left(self) -> float:
        return mp_left(self.id) + max(self.esb - self.id.activity.esb, 0)

    def _on_foot(self, game: Game) -> Iterator[Refusal]:
        unit = self.id
        if game.phase != "RtPh":
            yield from game.wrong_phase(f"Unless it routs, {unit} may move", unit.side, ("MPh", "APh"), "D10.2")
        yield from busy(game, unit, "D10.5")
        if unit.holder:
            yield impossible(f"{unit} is aboard {game.counters[unit.holder]}. It must {code('unload')}.", "D6.1")
        if self.hex == (unit.hex,):
            yield impossible(f"{unit} is in {unit.hex} already.")
        for origin, hex in zip((unit.hex, *self.hex), self.hex, strict=False):
            yield from Entry(game, unit, hex).blocks()
            if game.phase == "APh" and game.barred(origin, hex):
                yield forbidden(f"Infantry cannot advance across the barrier from {origin} to {hex}.", "A3")

    def _walk(self, play: Play) -> int:
        extra = 0
        for hex in self.hex:
            reveal_enemies(play, self.id, hex)
            for cost, what, rules in Entry(play.game, self.id, hex).charges:
                play.say(f"{hex} costs {cost} more MF for {what}.", *rules)
                extra += cost
        play.shift(self.id, self.hex[-1])
        return extra


class Spend(Action, verb="spend", rules="D2.1"):
    """Spend a vehicle's MP without leaving its hex.

    For turning, loading and the like. No Start is added.
    """

    id: Annotated[Counter, Piece("The vehicle", ("vehicle",), own=True, rule="D2.1")]
    mp: Annotated[float, Number("How many MP")]
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        turned(scope.game, self.id, self.id.hex, self.vca, self.tca)
        yield from held_fast(scope.game, self.id, "D2.1")
        yield from too_dear(self.id, self.mp, mp_left(self.id))

    def resolve(self, play: Play) -> None:
        play.change(self.id, **turned(play.game, self.id, self.id.hex, self.vca, self.tca))
        vehicle = pay(play, self.id, self.mp)
        play.say(f"{vehicle} spends {halves(self.mp)} MP {whereabouts(vehicle)}: {mp_tally(vehicle)}.", "D2.1")
