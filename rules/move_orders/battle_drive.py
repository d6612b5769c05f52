"""A vehicle's move in a battle, with the Infantry that goes beside it and the overrun that ends it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, halves, series
from rules.engine.command import Halts
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.effects.enemy_afv import safe_from
from rules.movement.allotment import mp_left, mp_tally, pay, too_dear
from rules.movement.carrying.armored_assault import ArmoredAssault, beyond_its_escort
from rules.movement.vehicles.manoeuvre import Manoeuvre
from rules.movement.vehicles.motion import legs_onward
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.riders import cannot_ride
from rules.overruns.declaring import OverrunOrder, may_overrun_in_place, overrun_mp
from rules.units.counters import Infantry, Vehicle, Weapon


@dataclass(frozen=True)
class BattleDrive:
    plan: Plan
    assault: ArmoredAssault | None = None
    joined_by: Sequence[Infantry | Weapon] = ()  # These passengers, Riders and SW join the overrun.

    @cached_property
    def overrun(self) -> OverrunOrder | None:
        plan = self.plan
        if not plan.overrun_mp:
            return None
        return OverrunOrder(plan.game, plan.vehicle, plan.arrived.hex, plan.legs[-1].vehicle.hex, self.joined_by)

    def refusals(self) -> Iterator[Refusal]:
        """Yields what stands against a drive that the plan itself allows."""
        plan = self.plan
        yield from self.assault.refusals() if self.assault else beyond_its_escort(plan.game, plan.vehicle, plan.legs)
        if self.assault and plan.own_figure:
            yield impossible(f"{code('mp:')} cannot be both MP and MF. Move the two apart.", "D9.31")
        if self.overrun:
            yield from self.overrun.refusals(reverse=plan.manner.reverse, bypass=bool(plan.manner.bypass))
            if plan.last_turns:
                yield impossible(f"The overrun comes before any turn. Turn afterwards, with {code('spend')}.", "D7.1")
        yield from cannot_ride(plan.game, plan.legs, self.joined_by)
        yield from self._no_way_out()

    def _no_way_out(self) -> Iterator[Refusal]:
        """Refuses a hex where D2.6 bars the vehicle from staying, if it would lack the MP to leave."""
        game, arrived, left = self.plan.game, self.plan.arrived, self.plan.mp_to_spare
        if (safe := safe_from(game, arrived)) and not any(
            leg.mp <= left and not leg.takes_everything for leg in legs_onward(game, arrived)
        ):
            text = f"{arrived} could not knock out {series(safe)}, and with {halves(left)} MP left could not drive on"
            yield forbidden(f"{text} from {arrived.hex}.", "D2.6")

    def go(self, play: Play, manoeuvre: Manoeuvre, halts: Halts) -> bool:
        """Drives the plan, and returns whether the vehicle got all the way."""
        if not (assault := self.assault):
            return manoeuvre.drive(self.plan, halts)
        arrived = manoeuvre.drive(self.plan, assault.in_step(play, halts, manoeuvre.leaving))
        assault.keep_up(play, manoeuvre.leaving)
        if any(unit not in play for unit in assault.march.stack):  # Mines have killed it, and the order ends there.
            manoeuvre.ahead = ()
        return arrived

    def declare_overrun(self, play: Play) -> None:
        """Declares any overrun, if the vehicle has entered its last hex. It goes ahead even if that bogged it."""
        plan, now = self.plan, play.get(self.plan.vehicle)
        if self.overrun and isinstance(now, Vehicle) and len(now.path) == len(plan.vehicle.path) + len(plan.legs):
            self.overrun.declare(play)


@dataclass(frozen=True)
class OverrunInPlace:
    """An overrun of enemies who were unknown until the vehicle entered their hex (D7.1)."""

    game: Game
    vehicle: Vehicle
    joined_by: Sequence[Infantry | Weapon]

    @cached_property
    def overrun(self) -> OverrunOrder:
        vehicle = self.vehicle
        if not may_overrun_in_place(vehicle):
            text = f"An overrun is declared on the way in, so {vehicle} must leave {vehicle.hex} and enter it again."
            raise Refused(impossible(text, "D7.1", "D7.13", "D7.14"))
        return OverrunOrder(self.game, vehicle, vehicle.hex, vehicle.path[-2], self.joined_by)

    def refusals(self) -> Iterator[Refusal]:
        vehicle = self.vehicle
        yield from self.overrun.refusals(reverse=vehicle.gear == "reverse", bypass=bool(vehicle.bypass))
        yield from too_dear(vehicle, overrun_mp(vehicle), mp_left(vehicle), "D7.1")

    def resolve(self, play: Play) -> None:
        vehicle = pay(play, self.vehicle, overrun_mp(self.vehicle))
        play.say(vehicle, f"That makes {mp_tally(vehicle)}.", "D7.1", kind="ledger")
        self.overrun.declare(play)
