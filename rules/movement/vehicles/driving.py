"""A vehicle's way along a path on an own board, where the players answer for the terrain."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.modifiers import total
from rules.core.refusal import Refusal, impossible
from rules.core.sides import sides_of
from rules.core.text import code, series
from rules.engine.command import Halts
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.allotment import driven, leave_hex, mp_left, pay, rolling, stop_cost, too_dear
from rules.movement.costs import Entering
from rules.setup.facing import bypass_refusals
from rules.sight.discovery import enter, tell_of_passengers
from rules.units.counters import Unit, Vehicle, VehicleOrWreck
from rules.units.markers import Marker

OwnMp = float | Literal["all"] | None


@dataclass(frozen=True)
class OwnBoardDrive:
    vehicle: Vehicle
    path: tuple[Hex, ...]
    mp: OwnMp = None  # This is the player's own total for the terrain.
    road: bool = False
    bypass: Hex | None = None
    reverse: bool = False
    to_push: bool = False

    @property
    def start(self) -> int:
        return 0 if rolling(self.vehicle) or self.vehicle.hex == OFF else stop_cost(self.vehicle)

    def cost(self, game: Game) -> float:
        steps = [self._entering(game, self.vehicle, index) for index in range(len(self.path))]
        return self.start + sum(self._rate(step, index) + self._extra(step, index) for index, step in enumerate(steps))

    def refusals(self, game: Game, rule: str, more_mp: float = 0) -> Iterator[Refusal]:
        """Yields every reason against the drive. `more_mp` are those that the vehicle will spend in its last hex."""
        yield from self._barred(game)
        cost = self.cost(game)
        if self.mp == "all":  # The last hex takes whatever is left, so long as something is.
            cost = (replace(self, path=self.path[:-1], bypass=None).cost(game) if self.path[1:] else 0) + 0.5
        yield from too_dear(self.vehicle, cost + more_mp, mp_left(self.vehicle), rule)

    def _barred(self, game: Game) -> Iterator[Refusal]:
        yield from bypass_refusals(game, self.path[-1], self.bypass)
        for index, (origin, hex) in enumerate(zip((self.vehicle.hex, *self.path), self.path, strict=False)):
            entering = self._entering(game, self.vehicle, index)
            if hex == origin and not entering.bypass:
                yield impossible(f"{self.vehicle} is in {hex} already. To use MP there, {code('spend')} them.")
                continue
            yield from entering.refusals()
            if self.mp is not None:
                continue
            if OFF not in (origin, hex) and game.map.range(origin, hex) > 1:
                fix = f"Give the whole path, or your own total as {code('mp:')}"
                yield impossible(f"{hex} is not next to {origin}. {fix}.", "D10.2", "D2.1")
            elif entering.rate is None:
                fix = f"Give it as {code('mp:')}, or go by {code('road')}"
                yield impossible(f"I don't know the cost of {entering.terrain.name} in {hex}. {fix}.", "D10.2", "D2.1")

    def go(self, play: Play, halts: Halts) -> tuple[Hex, ...] | None:
        """Drives along the path. Returns the hexes that are yet to be entered, or None if the way was closed."""
        vehicle, done = play[self.vehicle], 0
        opening, play.answer["extra"] = play.say_later(vehicle), 0
        pay(play, play.record(vehicle, under_way=True), self.start)
        closed = False
        while done < len(self.path) and not ((done or self.start) and halts()):
            if closed := stops_short(play, self._entering(play.game, play[vehicle], done)):
                break
            self._enter(play, done)
            done += 1
        if self.mp == "all" and done == len(self.path):
            pay(play, vehicle, mp_left(play[vehicle]))
            play.unmark(play.record(vehicle, under_way=False), Marker.MOTION)
        elif mp_left(play[vehicle]) < 0 and play.revealed:  # It could not have known of the extra cost.
            pay(play, vehicle, mp_left(play[vehicle]))
        text = sets_out(play[vehicle], self.path[:done]) if done else f"{play[vehicle]} gets under way."
        opening(text, driven(play, vehicle, (vehicle.hex, *self.path[:done])))
        tell_of_passengers(play, vehicle, self.vehicle.hex)
        return None if closed else self.path[done:]

    def _enter(self, play: Play, index: int) -> None:
        vehicle, hex = leave_hex(play, self.vehicle), self.path[index]
        bypass = self._entering(play.game, vehicle, index).bypass
        enter(play, play.shift(vehicle, Location(hex), bypass=bypass), Location(hex))
        entering = self._entering(play.game, play[vehicle], index)
        owed = self._extra(entering, index) and tell_of_extras(play, entering)
        play.answer["extra"] += owed
        pay(play, vehicle, self._rate(entering, index) + owed)

    def _entering(self, game: Game, vehicle: Vehicle, index: int) -> Entering:
        bypass = self.bypass if index == len(self.path) - 1 else None
        return Entering(game, vehicle, self.path[index], self.road, bypass, self.reverse, self.to_push)

    def _rate(self, entering: Entering, index: int) -> float:
        if self.mp is None or self.mp == "all":
            return entering.rate or 0
        return self.mp if index == 0 else 0

    def _extra(self, entering: Entering, index: int) -> int:
        """What wrecks, vehicles and smoke add. Nothing is owed for going on round a hex that the vehicle is in."""
        return 0 if entering.hex == (self.vehicle.hex, *self.path)[index] else total(entering.extras)


def stops_short(play: Play, entering: Entering) -> bool:
    """Whether the way is closed by something that the vehicle's side could not see."""
    blockers: list[VehicleOrWreck] = entering.blockers if play.game.hidden else []
    if unseen := [other for other in blockers if other.hidden and other.side not in sides_of(play.seats)]:
        vehicle, found = play.reveal(entering.vehicle), series(map(play.reveal, unseen))
        play.announce(f"The way into {entering.hex} is closed by {found}: {vehicle} stops short.", "D10.2")
    return bool(unseen)


def tell_of_extras(play: Play, entering: Entering) -> int:
    """Tells what wrecks, vehicles and smoke add to the cost, and returns the total."""
    for each in entering.extras:
        about = [entering.vehicle, *entering.obstacles]
        step = "Leaving the map" if entering.hex == OFF else entering.hex
        play.say(about, f"{step} costs {each.value} more for {each.why}.", *each.rules, kind="toll")
    return total(entering.extras)


def sets_out(mover: Unit, path: tuple[Hex, ...]) -> str:
    goes = "leaves the map" if path[-1] == OFF else f"moves to {path[-1]}"
    return f"{mover} {goes} by {', '.join(path[:-1])}." if len(path) > 1 else f"{mover} {goes}."
