"""A fire group in which a vehicle's MG take part: a CE halftrack's, or the AAMG of an AFV with Riders (D6.64)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.core.dice import Roll, select_at_random
from rules.core.lines import Line
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.breakdown import break_down
from rules.fire.firer.discharge import Discharge
from rules.fire.firer.mounted import is_armored_halftrack
from rules.fire.ift.direct import DirectFire, FirepowerShare
from rules.fire.ift.fire_groups import Member
from rules.fire.ift.grouping import no_chain
from rules.fire.ift.mounted_groups import party_of
from rules.fire.ift.small_arms import SmallArms
from rules.fire.ift.vehicle_mg import VehicleMgFire
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.markers import MGS, Mount


def grouped_mgs(vehicle: Vehicle, units: Sequence[Counter]) -> Sequence[Mount]:
    """The MG that the vehicle could add to a group of these. Riders fire only with its AAMG."""
    with_riders = any(isinstance(unit, Infantry) and unit.rider for unit in units)
    return ("aamg",) if with_riders and not is_armored_halftrack(vehicle) else MGS


def _cannot_join(game: Game, fire: VehicleMgFire, users: Sequence[Infantry], *, others: bool) -> Iterator[Refusal]:
    vehicle = fire.firer
    assert isinstance(vehicle, Vehicle)
    aboard = users and not others and all(user.holder == vehicle.serial for user in users)
    if not aboard and (party_of(game, vehicle) or any(party_of(game, user) for user in users)):
        text = "Only an armored halftrack or a Carrier fires in a group with any but its own passengers or Riders."
        yield forbidden(text, "D6.64")
    elif not vehicle.exposed:
        yield forbidden(f"{vehicle} must be CE to fire in a group.", "D6.64")
    yield from fire.cannot_fire()


def _with_its_name(vehicle: Counter, shares: Sequence[FirepowerShare]) -> list[FirepowerShare]:
    return [each._replace(name=f"{vehicle} {each.name}") for each in shares]


def _spent_shares(play: Play, fires: Sequence[VehicleMgFire]) -> list[FirepowerShare]:
    return [share for fire in fires for share in _with_its_name(fire.firer, fire.spent_shares(play))]


def _joined(attack: DirectFire, mgs: Sequence[DirectFire]) -> DirectFire:
    """The attack with those of the vehicles' MG added. It takes the worst DRM that any part has (A7.52)."""
    context = attack.context
    turning = max((each.context.turning for each in (attack, *mgs)), key=total)
    context = replace(
        context, other_lines=[*context.other_lines, *(each.line for each in mgs)], turning=turning, sighted=False
    )
    shares = [share for each in mgs for share in _with_its_name(each.line.firer, each.shares)]
    sprayed = attack.sprayed and _joined(attack.sprayed, [each.sprayed for each in mgs if each.sprayed])
    return replace(attack, context=context, shares=[*attack.shares, *shares], sprayed=sprayed)


def _with_no_firepower(attack: DirectFire) -> DirectFire:
    return replace(attack, shares=(), sprayed=attack.sprayed and _with_no_firepower(attack.sprayed))


def _at_risk(fires: Sequence[VehicleMgFire], roll: Roll) -> list[Discharge]:
    return [each for fire in fires for each in fire.discharges if each.numbers.result(roll.total) != "none"]


def select_breakdowns(play: Play, at_risk: Sequence[Discharge | Member]) -> list[Discharge | Member]:
    """Random Selection among the vehicles' weapons and the SW that have reached their B# (A9.71)."""

    def owner(each: Discharge | Member) -> Counter:
        return each.firer if isinstance(each, Discharge) else each.counter

    def name(each: Discharge | Member) -> str:
        return f"{each.firer} {each.weapon.upper()}" if isinstance(each, Discharge) else str(each.counter)

    selection = select_at_random(at_risk, lambda each: play.dice(owner(each)))
    if selection.rolled:
        play.announce(f"Random Selection: {selection.drs(name)}.", "A9.71", kind="idle")
    return selection.chosen


@dataclass(frozen=True)
class MixedGroup(SmallArms):
    """Infantry, on foot or aboard, with the MG of one or more vehicles."""

    fires: Sequence[VehicleMgFire] = ()

    @cached_property
    def attack(self) -> DirectFire:
        return _joined(super().attack, [fire.attack for fire in self.fires])

    def _opening(self, verb: str) -> Line:
        firers = series([*(fire.firer for fire in self.fires), *(each.counter for each in self.members)])
        under = f", under {series(self.directors)}," if self.directors else ""
        return Line(f"{firers}{under} {verb} at {self.target}, at range {self.attack.context.range}.", ("D6.64",))

    @property
    def _chain(self) -> Sequence[Counter]:
        return [*self.users, *(fire.firer for fire in self.fires)]

    def refusals(self) -> Iterator[Refusal]:
        yield from super().refusals()
        for fire in self.fires:
            yield from _cannot_join(self.game, fire, self.users, others=bool(self.fires[1:]))

    def _reveal(self, play: Play) -> None:
        super()._reveal(play)
        for fire in self.fires:
            fire.traverse.make(play)
            lose_concealment(play, fire.firer, Case.B)

    def _break_down(self, play: Play, roll: Roll) -> list[Member]:
        at_risk = [each for each in self.members if roll.total >= each.mishaps[0] and each.counter in play]
        chosen = select_breakdowns(play, [*_at_risk(self.fires, roll), *at_risk])
        for fire in self.fires:
            fire.discharges[0].goes_off(play, roll)
            fire.use_up(play, roll, [each for each in chosen if isinstance(each, Discharge)])
        broken = [each for each in chosen if isinstance(each, Member)]
        for each in broken:
            break_down(play, each.counter, for_good=roll.total >= each.mishaps[1])
        return broken

    def _leave_residual(self, play: Play, roll: Roll, spent: Sequence[Member]) -> None:
        self.attack.leave_residual(play, roll, [*(each.share for each in spent), *_spent_shares(play, self.fires)])


@dataclass(frozen=True)
class HalftrackGroup(VehicleMgFire):
    """The MG of several halftracks, with no Infantry. The fields are those of the first."""

    others: Sequence[VehicleMgFire] = ()

    @cached_property
    def _fires(self) -> list[VehicleMgFire]:
        return [VehicleMgFire(self.line, self.firer, self.weapons, self.order), *self.others]

    @cached_property
    def attack(self) -> DirectFire:
        return _joined(_with_no_firepower(self._fires[0].attack), [fire.attack for fire in self._fires])

    def _opening(self, verb: str) -> Line:
        firers, verb = series(fire.firer for fire in self._fires), verb.removesuffix("s")
        return Line(
            f"{firers} {verb} their MG at {self.line.target}, at range {self.attack.context.range}.", ("D6.64",)
        )

    def refusals(self) -> Iterator[Refusal]:
        for fire in self._fires:
            yield from _cannot_join(self.line.game, fire, (), others=True)
        yield from no_chain(self.line.game, [fire.firer for fire in self._fires])
        yield from self.attack.refusals()

    def resolve(self, play: Play) -> None:
        attack = self.attack
        attack.need_figures()
        roll = play.dice(self.firer)(RollKind.IFT, 2)
        for fire in self._fires:
            fire.discharges[0].goes_off(play, roll)
            fire.traverse.make(play)
        attack.announce(play, self._opening("fires"), roll, [fire.firer for fire in self._fires], "MG")
        attack.strike(play, roll)
        chosen = [each for each in select_breakdowns(play, _at_risk(self._fires, roll)) if isinstance(each, Discharge)]
        for fire in self._fires:
            fire.use_up(play, roll, chosen)
        attack.leave_residual(play, roll, _spent_shares(play, self._fires))
