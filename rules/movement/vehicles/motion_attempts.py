"""The DEFENDER's attempt to put a vehicle in Motion as an enemy comes into its sight (D2.401, D14.211)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.dice import Dice
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import BYSTANDER, enemy_of
from rules.core.text import bold, code, halves, series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.options import Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.engine.views import view
from rules.movement.allotment import mp_by_now
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.platoons import no_platoon, those_that_start
from rules.movement.vehicles.radios import is_radioless
from rules.movement.vehicles.starting import read_starting_figures
from rules.movement.vehicles.turning import VcaChange, facing, turns_to, turret_too_slow
from rules.setup.facing import Tca, Vca, facing_refusals
from rules.sight.discovery import step_into_view
from rules.sight.line import Sight
from rules.units.activity import Departure
from rules.units.counters import Counter, Infantry, Unit, Vehicle
from rules.units.markers import Marker

ANY_TURN = 3  # No facing is more hexspines away than this.


def note_departure(play: Play, event: Entered) -> None:
    """Records the Location that Infantry has walked out of in its MPh, with the MF that it had spent by then."""
    game, unit, origin = play.game, play.get(event.counter), event.origin
    # An own board has no Motion attempts, and no count of MF to limit how long the record would grow.
    in_a_battles_mph = game.battle and game.phase == "MPh" and not event.by_hand
    if in_a_battles_mph and isinstance(unit, Infantry) and origin and unit.side == game.side:
        did = unit.activity
        left = Departure(origin.hex, max(did.mf_spent - did.mf_here, 0), origin.floor)
        play.record(unit, departures=(*did.departures, left))


def is_in_sight(game: Game, vehicle: Vehicle, place: Location | Counter) -> bool:
    return OFF not in (vehicle.hex, place.hex) and Sight(view(game, BYSTANDER), vehicle, place).clear


def spent_in_sight(game: Game, vehicle: Vehicle, mover: Unit) -> float:
    """The MP or MF that the mover has spent in the vehicle's LOS. One that began its MPh in that LOS has none."""
    left = mover.activity.departures
    seen = [is_in_sight(game, vehicle, Location(each.hex, each.floor)) for each in left]
    if not seen or seen[0]:
        return 0
    now = mp_by_now(mover) if isinstance(mover, Vehicle) else mover.activity.mf_spent
    ends = [*(each.mp_spent for each in left[1:]), now]
    stays = zip(left, ends, [*seen[1:], is_in_sight(game, vehicle, mover)], strict=True)
    return round(sum(end - before.mp_spent for before, end, in_sight in stays if in_sight), 6)


def _is_marked_as_fired(vehicle: Vehicle) -> bool:
    """Whether the rules would have a fire counter on the vehicle. A gun that has kept its ROF earns none (C2.24)."""
    if shots := vehicle.activity.shots:
        return not all(shot.kept_rof for shot in shots)
    return bool(vehicle.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE))


class MotionAttempt(Action, verb="motion", rules="D2.401 D14.211", rolls=True):
    """Try to get a vehicle moving in the enemy's MPh, as a unit comes into its sight.

    The dr must be no higher than the MP or MF that the unit which made the last step has spent in the vehicle's LOS,
    having begun its MPh out of it. The vehicle is then in Motion, and faces as you like. It has one try in each
    MPh. A radioless AFV adds 1, and a platoon, `a,b`, adds 1 for each AFV. The game never stops for this, so
    `watch <id> motion` leaves a standing order. Rolls: the dr; the Start of an AFV with red MP; Bog Checks for turning.
    """

    id: Annotated[tuple[Vehicle, ...], Pieces("The vehicle, or a platoon like a,b", own=True, rule="D2.401")]
    vca: Vca = None
    tca: Tca = None

    keeps_concealment = True
    can_be_plotted = False
    suggested_in = ("MPh",)

    def spent_in_sight(self, game: Game) -> float:
        return max((spent_in_sight(game, each, mover) for each in self.id for mover in game.movers), default=0)

    @property
    def drm(self) -> int:
        return len(self.id) if self.id[1:] or is_radioless(self.id[0]) else 0  # D14.211, D14.23

    def need(self, game: Game) -> int:
        """The highest Original dr that succeeds."""
        return int(self.spent_in_sight(game)) - self.drm

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, first = scope.game, self.id[0]
        if not game.battle:
            instead = f"{code('roll')} the dr, and on success {code('mark')} the vehicle {code('motion')}."
            yield not_built("Motion attempts on an own board", instead, "D2.401")
            return
        if off := [each for each in self.id if each.hex == OFF]:
            yield impossible(f"{off[0]} is off board.", "D2.401")
            return
        yield from (no_facing := list(facing_refusals(game, first, first.hex, self.vca, self.tca)))
        yield from no_platoon(game, self.id) if self.id[1:] else ()
        for vehicle in self.id:
            yield from _cannot_try(game, vehicle)
            yield from () if no_facing else self._cannot_face(game, vehicle)
        if early := list(game.wrong_phase(f"{first} may try for Motion", enemy_of(first.side), ("MPh",), "D2.401")):
            yield from early
        else:
            yield from self._no_cause(game)

    def _no_cause(self, game: Game) -> Iterator[Refusal]:
        who = series(self.id, "or")
        if not game.movers:
            yield forbidden("A Motion attempt answers an enemy's step, and nobody is moving.", "D2.401")
        elif not (spent := self.spent_in_sight(game)):
            text = f"The unit that is moving must have begun its MPh out of the sight of {who}, and have come into it."
            yield forbidden(text, "D2.401")
        elif self.need(game) < 1:
            yield forbidden(f"The mover has spent only {halves(spent)} in the sight of {who}: no dr will do.", "D2.401")

    def _cannot_face(self, game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
        turns = self._turns(game, vehicle)
        if turns and vehicle.bypass:
            yield forbidden(f"In Bypass {vehicle} faces along its hexside, and cannot turn.", "D2.33")
        yield from no_room_to_turn(game, vehicle, self._read(game, self.vca))
        if (tca := self._read(game, self.tca)) is not None:
            yield from turret_too_slow(facing(vehicle, turns[-1].vca) if turns else vehicle, tca, ANY_TURN)
        read_starting_figures(vehicle)
        if any(turn.check for turn in turns):
            vehicle.figures.need("ground_pressure")

    def _read(self, game: Game, word: str | None) -> int | None:
        """The hexspine that a facing means in the first vehicle's hex. The rest of a platoon faces the same way."""
        return game.map.read_facing(self.id[0].hex, word) if word else None

    def _turns(self, game: Game, vehicle: Vehicle) -> list[VcaChange]:
        return [] if (vca := self._read(game, self.vca)) is None else turns_to(game, vehicle, vca)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return "motion" if dice(RollKind.MOTION_ATTEMPT, 1).total <= self.need(scope.game) else "none"

    def resolve(self, play: Play) -> None:
        game, first, need = play.game, self.id[0], self.need(play.game)
        roll = play.dice(first, about=self.id)(RollKind.MOTION_ATTEMPT, 1)
        succeeds = roll.total <= need
        sums = f"{roll.modified(self.drm)}, against the {halves(self.spent_in_sight(game))} spent in sight"
        check = checked(RollKind.MOTION_ATTEMPT, first, roll, need, "motion" if succeeds else "none")
        text = f"Motion attempt by {series(self.id)}: {sums}. It {'succeeds' if succeeds else 'fails'}."
        play.say(self.id, text, "D2.401", outcome=check)
        tried = [play.record(vehicle, tried_motion=True) for vehicle in self.id]
        for vehicle in those_that_start(play, tried) if succeeds else ():
            self._get_under_way(play, vehicle)
        play.answer |= {"need": need, "motion": succeeds and bool(play[first].has(Marker.MOTION))}

    def _get_under_way(self, play: Play, vehicle: Vehicle) -> None:
        game = play.game
        step_into_view(play, play.mark(vehicle, Marker.MOTION))
        if not vehicle.has(Marker.MOTION):
            play.change(vehicle, gear="forward")
        for turn in self._turns(game, vehicle):
            if turn.check and not turn.check.passed_by(play, play[vehicle]):
                return
            play.swap(facing(play[vehicle], turn.vca))
        if (vca := self._read(game, self.vca)) is not None:
            play.swap(facing(play[vehicle], vca))
        if (tca := self._read(game, self.tca)) is not None:
            play.change(vehicle, tca=tca)
        now = play[vehicle]
        faces = "" if now.vca is None else f", facing {game.map.facing(now.hex, now.vca)}"
        play.say(now, f"{now} is {bold('in Motion')}{faces}.", "D2.401")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Vehicle) and counter.side == game.defender and game.movers and not counter.in_motion:
            yield cls((counter,))


def _cannot_try(game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
    if immobile := vehicle.immobile:
        yield forbidden(f"{vehicle} is {immobile}, so it is Immobile.", "D2.401", "D.7")
    yield from busy(game, vehicle, "D2.401", work_too=False)
    if vehicle.activity.tried_motion:
        yield forbidden(f"{vehicle} has had its one Motion attempt in this MPh.", "D2.401")
    if _is_marked_as_fired(vehicle):
        yield forbidden(f"{vehicle} has used First Fire, so it makes no Motion attempt.", "D2.401")
