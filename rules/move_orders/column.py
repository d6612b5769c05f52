"""A platoon that drives in column, an Impulse at a time (D14.21, D14.24, D14.31, D14.32)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.engine.command import Halts
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.fire.effects.enemy_afv import safe_from
from rules.morale.results import select
from rules.movement.allotment import cannot_spend_mp, driven, mp_left, too_dear
from rules.movement.entry import cannot_come_on
from rules.movement.infantry.marching import goes
from rules.movement.vehicles.bog import BOGS_ON, BogCheck, halt
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.driving import sets_out, stops_short
from rules.movement.vehicles.legs import Leg
from rules.movement.vehicles.manoeuvre import Manoeuvre
from rules.movement.vehicles.motion import needless_motion
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.platoons import form, mates_of, no_platoon, platoons_dice, those_that_start
from rules.movement.vehicles.starting import read_starting_figures
from rules.units.counters import Vehicle
from rules.units.markers import Marker

OPTIONS = ("id", "hex", "road", "reverse", "motion", "drm", "duel")  # A platoon's move takes no others.


def next_legs(game: Game, members: Sequence[Vehicle], hex: Hex, manner: DriveOptions) -> list[Plan | None]:
    """Each member's drive as the first enters this hex, or None for one that stays where it is."""
    plans: list[Plan | None] = []
    for member, goal in zip(members, (hex, *(each.hex for each in members)), strict=False):
        plans.append(plan := None if goal == member.hex else Plan(game, member, (goal,), manner))
        if plan:
            game = _with(game, plan.arrived)
    return plans


def _with(game: Game, *vehicles: Vehicle) -> Game:
    return replace(game, counters=game.counters | {each.serial: each for each in vehicles})


def _cost(legs: Sequence[Leg]) -> float:
    """The MP of the Impulses that take the column a hex further: any Start, each hexspine turned, and the hex."""
    turns = zip_longest(*([turn.mp for turn in leg.turns] for leg in legs), fillvalue=0)
    entering = max(leg.crossing.mp_to_leave + leg.crossing.mp for leg in legs)
    return max(leg.start for leg in legs) + sum(map(max, turns)) + entering


@dataclass(frozen=True)
class Column:
    """A platoon's drive, worked out before any of it is driven. The members are in order, the first ahead."""

    game: Game
    members: Sequence[Vehicle]
    waypoints: tuple[Hex, ...]
    manner: DriveOptions
    motion: bool = False
    drm: int = 0

    @cached_property
    def path(self) -> tuple[Hex, ...]:
        """The hexes that the first AFV enters."""
        return tuple(leg.crossing.hex for leg in Plan(self.game, self.members[0], self.waypoints, self.manner).legs)

    @cached_property
    def _stages(self) -> list[list[Leg]]:
        """For each hex of the path, the legs of the members that move."""
        game, stages = self.game, []
        for hex in self.path:
            members = [game.vehicle(each.serial) for each in self.members]
            stages.append([plan.legs[0] for plan in next_legs(game, members, hex, self.manner) if plan])
            game = _with(game, *(leg.arrived for leg in stages[-1]))
        return stages

    @property
    def may_bog(self) -> bool:
        return any(leg.may_bog for legs in self._stages for leg in legs)

    def refusals(self, words: Mapping[str, str]) -> Iterator[Refusal]:
        if others := [code(name) for name in words if name not in OPTIONS]:
            yield impossible(f"A platoon in column has no use for {series(others, 'or')}.", "D14.21")
            return
        yield from (unformed := [*no_platoon(self.game, self.members), *self._not_in_column(), *self._not_free()])
        for member in self.members:
            yield from cannot_spend_mp(self.game, member, "D14.2")
        if OFF in self.waypoints[:-1]:
            yield impossible("A vehicle that has left the map goes no further.", "A2.6")
        elif all(each.waivable for each in unformed):
            yield from (barred := list(dict.fromkeys(self._barred())))
            yield from () if barred else self._unaffordable()

    def _not_in_column(self) -> Iterator[Refusal]:
        for ahead, behind in pairwise(self.members):
            if behind.hex != OFF and (ahead.hex == OFF or self.game.map.range(ahead.hex, behind.hex) > 1):
                text = f"{behind} is not next to {ahead}. Name a platoon from the head of its column to the tail."
                yield impossible(f"{text} To close a gap, move one of them by itself.", "D14.21", "D14.22")
        if aside := [each for each in self.members if each.bypass]:
            yield impossible(f"{aside[0]} is in Bypass, so it cannot drive in column.", "D14.21")

    def _not_free(self) -> Iterator[Refusal]:
        """Refuses a platoon that is formed late, or that drives on without one of its members."""
        named = {each.serial for each in self.members}
        if left := [mate for mate in mates_of(self.game, self.members[0]) if mate.serial not in named]:
            yield forbidden(f"{series(left)} set out in this platoon, and must go along.", "D14.2")
        begun = [each for each in self.members if each.activity.mp_spent > each.activity.mp_loading]
        platoons = {each.activity.platoon for each in self.members}
        if begun and (len(platoons) > 1 or None in platoons):
            yield forbidden(f"A platoon forms as its MPh begins, and that of {begun[0]} has begun.", "D14.2")

    def _barred(self) -> Iterator[Refusal]:
        for leg in (leg for legs in self._stages for leg in legs):
            vehicle = leg.vehicle
            yield from leg.refusals()
            if vehicle.hex == OFF:
                yield from cannot_come_on(self.game, [vehicle, *self.game.passengers(vehicle)], leg.crossing.hex)
            if leg.minimum_move:
                yield forbidden(f"{leg.crossing.hex} would take a Minimum Move, and a platoon makes none.", "D14.21")
            if safe := safe_from(self.game, leg.arrived):
                text = f"{vehicle} could not stay with {series(safe)}, so it does not enter that hex in column."
                yield forbidden(text, "D2.6")
            if leg.start:
                read_starting_figures(vehicle)
            if leg.may_bog:
                vehicle.figures.need("ground_pressure")

    def _unaffordable(self) -> Iterator[Refusal]:
        slowest, legs = min(self.members, key=mp_left), [leg for legs in self._stages for leg in legs]
        if dear := next((leg for leg in legs if leg.takes_everything), None):
            spent = max(each.activity.mp_spent - each.activity.mp_to_start for each in self.members)
            yield from dear.not_with_mp_spent(spent + len(self.path) - 1 + sum(len(leg.turns) for leg in legs))
            return
        cost = sum(map(_cost, self._stages))
        yield from too_dear(slowest, cost, mp_left(slowest), "D14.31")
        if self.drm and not self.may_bog:
            yield impossible(f"{code('drm:')} is for Bog Checks, and there is none on that way.", "D8.21")
        if self.motion:  # One member that lacks the MP for its next hex holds up them all.
            spare = mp_left(slowest) - cost
            needless = [list(needless_motion(self.game, leg.arrived, spare)) for leg in self._stages[-1]]
            yield from needless[0] if all(needless) and self._stages[-1][0].crossing.mp <= spare else ()


class _Member(Manoeuvre):
    """One AFV's part in its platoon's drive. The platoon makes the rolls."""

    fails: Sequence[BogCheck] = ()  # The platoon's DR has failed these checks of the present Impulse.

    @property
    def drives_on(self) -> bool:
        return not (self.wrecked or self.vehicle.immobile or self.vehicle.activity.move_over)

    def enter(self, plan: Plan) -> bool:
        leg = plan.legs[0]
        entered = (
            self._affords(leg.mp) and not stops_short(self.play, self._entering(leg)) and self._enter(plan, 0, leg)
        )
        if entered and leg.crossing.hex == OFF:
            self.play.unmark(self.play.record(self.vehicle, under_way=False, move_over=True), Marker.MOTION)
        return entered

    def use_the_rest(self) -> None:
        self._use_the_rest(minimum_move=False)

    def _passes(self, check: BogCheck | None) -> bool:
        if not check or check not in self.fails:
            return True
        self.play.say(
            self.vehicle,
            f"{self.vehicle} fails the check for {check.why}, and is {bold('bogged')}.",
            "D8.21",
            check.rule,
        )
        halt(self.play, self.vehicle, Marker.BOGGED)
        return False


class ColumnDrive:
    """A platoon's drive as it is carried out. Each Impulse is a step."""

    def __init__(self, play: Play, column: Column) -> None:
        self.play, self.column = play, column
        if not column.members[0].activity.platoon:
            form(play, column.members)
        self.members = [_Member(play, each, rolls=False, leaving=brave_mines) for each in column.members]

    def go(self, halts: Halts) -> tuple[Hex, ...]:
        """Drives on until `halts` says to stop, and returns the hexes that the first AFV has yet to enter."""
        play, ahead = self.play, self.column.path
        play.answer["extra"] = 0
        opening = play.say_later([each.vehicle for each in self.members])
        while ahead:
            before = len(self.members[0].vehicle.path)
            whole = self._impulse(ahead[0])
            if self.members[0].wrecked or len(self.members[0].vehicle.path) > before:
                ahead = ahead[1:]
            if not whole:
                ahead = ()
            elif ahead and halts():
                break
        for member in (each for each in self.members if each.drives_on and each.vehicle.hex != OFF):
            play.record(member.vehicle, stays_in_motion=self.column.motion and not ahead)
        if left := [each for each in self.members if not each.wrecked]:
            vehicle, origin = left[0].vehicle, left[0].set_out.hex
            entered = tuple(vehicle.path[len(left[0].set_out.path) :])
            words = sets_out(vehicle, entered) if entered else f"{vehicle} gets under way."
            behind = [each.vehicle for each in left[1:]]
            following = f" {goes(behind, 'follow')}." if behind else ""
            followers = tuple((each.vehicle.named, each.vehicle.hex) for each in left[1:])
            opening(words + following, replace(driven(play, vehicle, (origin, *entered)), followers=followers))
        for member in left:
            member.report("D14.31")
        return ahead

    def _impulse(self, hex: Hex) -> bool:
        """Makes the next Impulse towards this hex, and returns whether the whole platoon can go on."""
        plans = next_legs(self.play.game, [each.vehicle for each in self.members], hex, self.column.manner)
        moving = [(member, plan) for member, plan in zip(self.members, plans, strict=True) if plan]
        legs = [(member, plan.legs[0]) for member, plan in moving]
        if start := max(leg.start for _, leg in legs):
            done = [self._start(start, legs[0][1])]
        elif turns := [(member, leg.turns[0]) for member, leg in legs if leg.turns]:
            self._check_for_bog({member: [turn.check] for member, turn in turns})
            done = [member.turn([turn]) for member, turn in turns]
        else:
            self._check_for_bog({m: [*leg.crossing.checks_to_leave, leg.crossing.check_to_enter] for m, leg in legs})
            done = [member.start(0) and member.enter(plan) for member, plan in moving]
        self._even_up(everything=all(done) and not start and any(leg.takes_everything for _, leg in legs))
        return all(done)

    def _start(self, mp: int, leg: Leg) -> bool:
        starters = [each for each in self.members if each.vehicle.hex != OFF]
        for member in starters:
            member.start(mp, leg.gear)
        return len(those_that_start(self.play, [each.vehicle for each in starters])) == len(starters)

    def _check_for_bog(self, checks: Mapping[_Member, Sequence[BogCheck | None]]) -> None:
        """Makes the Impulse's one Bog DR. Of those that it would bog, Random Selection says which it does."""
        play, due = self.play, {member: list(filter(None, each)) for member, each in checks.items() if any(each)}
        for member in self.members:
            member.fails = ()
        if not due:
            return
        vehicles = [member.vehicle for member in due]
        roll = (dice := platoons_dice(play, vehicles))(RollKind.BOG, 2)

        def least_dr(member: _Member, check: BogCheck) -> int:
            return BOGS_ON - total(check.all_modifiers(play.game, member.vehicle, self.column.drm))

        failed = {member: [each for each in its if roll.total >= least_dr(member, each)] for member, its in due.items()}
        risks = series(f"{each.vehicle} on {min(least_dr(each, check) for check in its)}" for each, its in due.items())
        text = f"One Bog Check for the platoon, which bogs {risks} or more: {roll}."
        play.say(vehicles, text, "D8.21", "D14.21", kind="result" if any(failed.values()) else "idle")
        unlucky = select(play, [member.vehicle for member, its in failed.items() if its], 1, dice)
        for member in (each for each in due if each.vehicle in unlucky):
            member.fails = failed[member]

    def _even_up(self, *, everything: bool) -> None:
        """Has every member spend as much as the one that has spent most (D14.31)."""
        most = max((each.vehicle.activity.mp_spent for each in self.members if not each.wrecked), default=0)
        for member in (each for each in self.members if each.drives_on):
            member.spend("to keep in step", min(most - member.vehicle.activity.mp_spent, mp_left(member.vehicle)))
            self.play.record(member.vehicle, moving=True)
            if everything:
                member.use_the_rest()
