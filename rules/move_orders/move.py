"""The order to move."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Self, cast

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, Refused, impossible
from rules.engine.command import Halts, never
from rules.engine.game import Game
from rules.engine.limits import hex_is_full
from rules.engine.options import Scope, waypoint_of
from rules.engine.play import Play
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import ENTRENCHMENTS, WIRE
from rules.move_orders.by_vehicle import VehicleMove
from rules.move_orders.manhandling import Manhandle
from rules.move_orders.naming import ill_assorted, names_a_gun
from rules.move_orders.on_foot import FootMove
from rules.move_orders.searching import (
    cannot_search,
    cannot_search_in_place,
    cannot_search_on_wire,
    end_with_a_search,
    is_stopped_by_wire,
    wire_at_the_end,
    worth_searching,
)
from rules.move_orders.wave import cannot_surge, goes_on, last_to_move
from rules.movement.allotment import cannot_spend_mp
from rules.movement.by_hand import WAYS_OF_MOVING
from rules.movement.charges_due import must_charge
from rules.movement.entry import cannot_come_on, some_entry_hexes
from rules.movement.infantry.charging import Charge
from rules.movement.infantry.shellholes import cannot_keep_to_the_open
from rules.movement.infantry.walking import not_on_wheels
from rules.movement.movers import could_move, only_by_road, stack_of
from rules.movement.vehicles.hd_maneuver import HullDown, end_hull_down
from rules.movement.vehicles.notices import esb_dr
from rules.movement.vehicles.recall import as_far_as_its_mp_go, way_home
from rules.movement.vehicles.starting import idle_drm
from rules.overruns.declaring import overruns_in_reach
from rules.setup.buildings import not_upstairs
from rules.setup.facing import facing_refusals
from rules.units.counters import Counter, Infantry, Unit, Vehicle
from rules.units.places import bypass_side


class Move(FootMove, VehicleMove, verb="move", rules="D10.2 D2.1 D2.14", rolls=True):
    """Move a vehicle or Infantry.

    A vehicle moves in its own MPh, and pays Start and the extra for wrecks, vehicles and smoke. When the MPh ends
    it pays 1 to stop, or is marked in Motion. In a battle I turn it, charge for the ground, and find the way to a
    far hex. On an own board I know only the Open Ground and road rates; for other terrain, or a hex that is not
    adjacent, give your own terrain total as `mp`. `mp:all` takes all that it has, and stops it. Infantry moves alone
    or as a stack, `sq,ldr`, and in the APh advances; in a battle I count its MF, and on an own board it goes on trust.
    An AFV named with Infantry on foot, `pz,sq`, is Armored Assault. `overrun` attacks the last hex, with any
    passengers and LMG that are named. A fortification's id in the path takes Infantry into it, or beneath wire, and
    its own hex brings it out. So it does from `crest`, and after `bypass` it enters the obstacle.
    Two or three AFV, `a,b,c`, are a platoon in column, and each follows the one ahead.
    A Gun is pushed by its crew, as by `manhandle`, and `hull-down` ends a move with a HD Maneuver.
    Rolls, as they fall due: the NTC of a radioless AFV alone, the Start of an AFV with red MP,
    Riders who Bail Out, Wire Exit drs, mines,
    Bog Checks, Residual FP, PAATC, the overrun, and any attack that it compels.
    """

    suggested_in = ("MPh", "APh")
    keeps_concealment = for_dummies = True
    by_hand = WAYS_OF_MOVING

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        """A plain move by a berserk unit is its charge, and that of a Gun is a push.

        A Recalled AFV that is sent off the map goes as far along its way there as it can.
        """
        if names_a_gun(words, scope.game, Manhandle.options()):
            return cast(Self, Manhandle.read(words, scope))
        move = super().read(words, scope)
        if set(words) == {"id", "hex"} and any(must_charge(scope.game, unit) for unit in move._stack):
            return cast(Self, Charge.read(words, scope))
        if move.hex == (OFF,) and isinstance(mover := move.id[0], Vehicle):
            return dataclasses.replace(move, hex=as_far_as_its_mp_go(mover, way_home(scope.game, mover)) or move.hex)
        return move

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.search is not None and (
            self._stack != list(self.id) or self.wave or self.dash or self.assault or self.bypass
        ):
            raise Refused(
                impossible("Only Infantry Searches, and not in Bypass, Assault Movement or a charge.", "A12.152")
            )
        if self.search is not None and self._stays:
            yield from cannot_search_in_place(scope.game, self._stack, self.search)
            return
        yield from (of_the_move := list(self._cannot_move(scope.game)))
        if self.search is not None and not of_the_move:
            end = Location.named(self.hex[-1])
            yield from cannot_search(scope.game, self._stack, end, self.search, self._mf_to_spare(scope.game))
            if scope.game.battle and scope.game.phase == "MPh":
                last = self._march(scope.game).steps[-1]
                yield from cannot_search_on_wire(self._stack, wire_at_the_end(scope.game, last))

    @property
    def _stays(self) -> bool:
        """Whether the order is a Search from where the stack stands."""
        here = self.hex == (str(self.id[0].location),)
        return self.search is not None and here and not (self.crest or bypass_side(self.id[0]))

    def _cannot_move(self, game: Game) -> Iterator[Refusal]:
        mover = self.id[0]
        yield from (no_facing := list(facing_refusals(game, mover, self._last_hex, self.vca, self.tca)))
        yield from hex_is_full(game, self._last_hex)
        yield from self._cannot_duel(game) if self.duel else ()
        yield from cannot_keep_to_the_open(game, self.id[:1]) if self.open else ()
        if (column := self._column(game)) and all(name == Location.named(name).hex for name in self.hex):
            yield from column.refusals(self.words(game))
            return
        if mover.hex == OFF:
            riding = (unit for each in self.id for unit in game.passengers(each))
            yield from cannot_come_on(game, [*self.id, *riding], self.hex[0])
        self._check_its_manner(game)
        if self.wave:
            yield from cannot_surge(game, self._stack, self.words(game))
        elif mismatched := self._ill_assorted(game):
            yield from mismatched
        elif isinstance(mover, Infantry):
            yield from self._on_foot(game)
        else:
            yield from self._cannot_drive(game, mover, has_a_facing=not no_facing)

    def _check_its_manner(self, game: Game) -> None:
        """Refuses a Dash, a Human Wave or a HD Maneuver by units that cannot make one."""
        if (self.dash or self.wave) and len(self._stack) != len(self.id):
            raise Refused(impossible("Only Infantry Dashes, or makes a Human Wave.", "A4.63", "A25.23"))
        if self.hull_down and (self._stack or self.id[1:] or self.overrun or self.motion or not game.battle):
            raise Refused(impossible("A HD Maneuver ends a battle's plain move, by a vehicle alone.", "D4.22"))

    def _ill_assorted(self, game: Game) -> list[Refusal]:
        on_foot = bool(self.assault or self.double or self.except_)
        return list(ill_assorted(game, self.id, on_foot=on_foot, overrun=self.overrun, joined=bool(self.with_)))

    def _cannot_drive(self, game: Game, mover: Vehicle, *, has_a_facing: bool) -> Iterator[Refusal]:
        yield from not_on_wheels(self.bypass, self.crest)
        if named := [name for name in self.hex if "-" in name]:
            yield impossible(
                f"A vehicle goes to a hex, like {Location.named(named[0]).hex}, and into no fortification.", "B27.1"
            )
            return
        if upstairs := [refusal for name in self.hex for refusal in not_upstairs(mover, Location.named(name))]:
            yield upstairs[0]
            return
        yield from cannot_spend_mp(game, mover, "D10.2")
        yield from idle_drm(game, self.drm, own_figure=self._own_mf is not None)
        faster = replace(mover, activity=replace(mover.activity, esb=max(self.esb, mover.activity.esb)))
        if not game.battle:
            yield from self._drive(faster).refusals(game, "D10.2")
        elif in_place := self._in_place(game):
            yield from in_place.refusals()
        elif has_a_facing:
            yield from self._in_a_battle(game, mover, self._plan(game, faster))

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        game, mover = scope.game, self.id[0]
        if self.hull_down and isinstance(mover, Vehicle):
            return HullDown(mover, self.hull_down).chances(scope)
        drive = (
            isinstance(mover, Vehicle)
            and self.overrun
            and (self._in_place(game) or self._battle_drive(self._plan(game, mover)))
        )
        return dict(drive.overrun.attack.chances().items()) if drive and drive.overrun else super().chances(scope)

    def hexes(self, game: Game) -> tuple[str, ...]:
        """The name of every Location that the move would enter, in a battle's MPh."""
        if self._stays or self.wave:  # No danger turns a Human Wave aside.
            return ()
        if column := self._column(game):
            return column.path
        if isinstance(mover := self.id[0], Vehicle):
            return () if self._in_place(game) else tuple(leg.crossing.hex for leg in self._plan(game, mover).legs)
        return tuple(str(step.end) for step in self._march(game).steps)

    def hexes_entered(self, game: Game) -> Sequence[Hex]:
        path = self.hexes(game) if game.battle and game.phase == "MPh" else self.hex
        return [Location.named(name).hex for name in path]

    def movers(self, game: Game) -> Sequence[Unit]:
        if self.wave and goes_on(game, self.id):
            return last_to_move(game)
        return self.id

    def resolve(self, play: Play) -> None:
        self.go(play, never)

    def go(self, play: Play, halts: Halts) -> Self | None:
        if self.search is None:
            return self._travel(play, halts) or cast(Self, end_hull_down(play, self.id[0], self.hull_down, halts))
        if not self._stays and (rest := self._travel(play, halts)):
            return rest
        if not (order := self if self._stays else self._for_those_left(play)):
            return None
        stack = tuple(play[unit] for unit in order._stack)
        if not self._stays and is_stopped_by_wire(play, stack, self.search):
            return None
        if not self._stays and halts():
            return type(self)(stack, (str(stack[0].location),), search=self.search)
        end_with_a_search(play, [play[unit] for unit in stack], self.search)
        return None

    def _travel(self, play: Play, halts: Halts) -> Self | None:
        if self.wave:
            return self._surge(play, halts)
        mover = self.id[0]
        if self.duel:
            self._order_duels(play)
        if column := self._column(play.game):
            return self._drive_in_column(play, column, halts)
        if in_place := self._in_place(play.game):
            in_place.resolve(play)
            return None
        bypass = self.bypass
        if isinstance(mover, Infantry):
            before = play.game
            ahead = self._walk(play, halts)
            bypass = self._march(before).bypass_for(len(ahead)) if ahead and bypass else ()
        else:
            if play.game.battle and self.esb > mover.activity.esb:
                play.leave_to_players(mover, esb_dr(play.game, mover, self.esb), "D2.5")
            mover = play.record(mover, esb=max(self.esb, mover.activity.esb))
            ahead = self._manoeuvre(play, mover, halts) if play.game.battle else self._drive_on(play, mover, halts)
        if not (ahead and (order := self._for_those_left(play) if play.game.battle else self)):
            return None
        has_entered = isinstance(mover, Infantry) or len(ahead) < len(self.hex)
        paid = has_entered and self.mp not in (None, "all")  # The player's own total goes to the first hex.
        rest = dataclasses.replace(
            order.with_counters(play.__getitem__), hex=ahead, mp=0 if paid else self.mp, bypass=bypass
        )
        if rest.drm and isinstance(mover := rest.id[0], Vehicle) and not rest._plan(play.game, mover).may_bog:
            return dataclasses.replace(rest, drm=0)  # Its Bog Checks are behind it.
        return rest

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if not (isinstance(counter, Unit) and could_move(game, counter)):
            return
        if isinstance(counter, Vehicle):
            if way := way_home(game, counter):
                if path := as_far_as_its_mp_go(counter, way):
                    yield cls((counter,), path)
                return
            yield from (cls((counter,), (hex,), overrun=True) for hex in overruns_in_reach(game, counter))
        stack = stack_of(game, counter)
        if isinstance(counter, Infantry) and (wanted := worth_searching(game, counter)):
            yield cls(stack, (str(counter.location),), search=wanted)
        yield from cls._single_steps(game, counter, stack)
        if stack[1:]:
            yield from cls._single_steps(game, counter, (counter,))

    @classmethod
    def _single_steps(cls, game: Game, unit: Unit, movers: tuple[Unit, ...]) -> Iterator[Self]:
        """The moves into each Location next to the unit, and for Infantry into a fortification in its hex."""
        around = game.locations_around(unit.location) or map(Location, some_entry_hexes(game, unit))
        if isinstance(unit, Infantry):
            forts = (in_view(game, unit.hex, *types) for types in (ENTRENCHMENTS, [WIRE]))
            yield from (cls(movers, (waypoint_of(fort),)) for fort in forts if fort)
            yield from (cls(movers, (str(there),)) for there in around)
        else:
            hexes = (there.hex for there in around if not there.floor)
            yield from (cls(movers, (hex,), road=only_by_road(game, hex)) for hex in hexes)
