"""What happens by itself as each phase ends."""

from msgspec.structs import replace

from rules.ammo.clock import tick
from rules.ammo.replenishment import finish_replenishing
from rules.ammo.transfer import finish_moving
from rules.blazes import upkeep as fires
from rules.core.phases import Phase
from rules.damage.shock import recover
from rules.engine.game import Work
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fire.commands.turning import ready_for_the_afph
from rules.fire.ordnance.panzerfausts import count_squads
from rules.melee.upkeep import fights
from rules.movement.allotment import come_to_rest
from rules.rally_rout import upkeep as infantry
from rules.units.activity import IDLE_INFANTRY, IDLE_VEHICLE
from rules.units.counters import Armed, Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.wrecks.pushing import clear_pushed_wrecks


class Upkeep(Step, frozen=True):
    name = "do-upkeep"

    def resolve(self, play: Play) -> None:
        if play.game.phase == "RPh":
            play.then(*recover(play))
            count_squads(play)
        elif play.game.phase == "MPh":
            clear_pushed_wrecks(play)
            ready_for_the_afph(play)
            for vehicle in play.game.every(Vehicle, play.game.side):
                if not vehicle.activity.move_over:
                    come_to_rest(play, vehicle)
            for vehicle in play.game.every(Vehicle):
                if vehicle.has(Marker.MOTION):
                    play.record(vehicle, was_in_motion=True)
        elif play.game.phase == "CCPh":
            play.then(*fights(play), TickClocks())
        play.then(*infantry.as_phase_ends(play), *fires.as_phase_ends(play))


class TickClocks(Step, frozen=True):
    name = "tick-clocks"

    def resolve(self, play: Play) -> None:
        finished = tick(play)
        finish_replenishing(play, [work for work in finished if work.job == "replenish"])
        play.then(*(FinishMoving(work) for work in finished if work.job != "replenish"))


class FinishMoving(Step, frozen=True):
    name = "finish-moving"
    work: Work

    def resolve(self, play: Play) -> None:
        finish_moving(play, self.work)


def clear_markers(play: Play, phase: Phase) -> None:
    """Takes off the markers whose time is up (A3). TI stays on whoever is still handling ammunition."""
    expiring = {marker for marker in Marker if marker.until and phase in (marker.until, "CCPh")}
    if not expiring:
        return
    at_work = {serial for work in play.game.work for serial in work.parties}
    counters = dict(play.game.counters)
    for serial, counter in play.game.counters.items():
        if gone := counter.markers & (expiring - {Marker.TI} if serial in at_work else expiring):
            counter = counters[serial] = replace(counter, markers=counter.markers - gone)
        if phase == "CCPh" and isinstance(counter, Armed | Infantry):
            idle = IDLE_VEHICLE if isinstance(counter, Armed) else IDLE_INFANTRY
            if counter.activity != idle:
                counters[serial] = replace(counter, activity=idle)
        elif phase == "CCPh" and isinstance(counter, Weapon) and counter.portage:
            counters[serial] = replace(counter, portage=None)
    play.set(counters=counters)
