"""What happens by itself as each phase begins and ends, in order."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.ammo.clock import tick
from rules.ammo.replenishment import finish_replenishing
from rules.ammo.transfer import finish_moving
from rules.artillery.uncalled import end_fire_missions, leave_batteries_uncalled
from rules.blazes.caught import burn_loose_weapons
from rules.blazes.upkeep import age_fires, blow_gusts, burn_those_who_stay, roll_for_wind, spread_fires
from rules.card.arrivals import call_up, conceal_arrivals, delay_the_blocked, delay_the_rest
from rules.card.gifts import give_gifts
from rules.card.opening import take_up
from rules.concealment.detection import reveal_beside_bypass
from rules.concealment.gain import gain_concealment
from rules.concealment.review import spot_hidden_guns
from rules.core.phases import Phase
from rules.damage.guns import settle_emplacements
from rules.damage.shock import recover
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.work import Work
from rules.engineering.clearance import finish_clearing
from rules.engineering.lifting import take_lifted_mines_away
from rules.fire.commands.turning import ready_for_the_afph
from rules.fire.line.cut_off import judge_all_ways_down
from rules.fire.line.encirclement import forget_encircling_fire
from rules.fire.line.spotting import release_lost_spotters
from rules.fire.ordnance.panzerfausts import count_squads
from rules.fire.support_weapons.placing import set_off_charges
from rules.melee.captured import captures
from rules.melee.concealed import face_the_enemy
from rules.melee.pillboxes import open_pillboxes
from rules.melee.upkeep import fights
from rules.movement.allotment import come_to_rest
from rules.movement.infantry.charging import calm_those_with_no_target, tell_of_massacres
from rules.movement.infantry.cresting import drop_the_broken
from rules.rally_rout.upkeep import (
    despair_in_danger,
    end_marches,
    rally_the_rest,
    remove_cx,
    rout_the_rest,
)
from rules.scenario.control import judge_all_control
from rules.scenario.victory_points import note_owners
from rules.setup.buildings import come_down
from rules.sight.fortifications import look_for_fortifications
from rules.sight.smoke import clear_grenade_smoke, drift, thin_out
from rules.units.activity import IDLE_INFANTRY, IDLE_VEHICLE
from rules.units.counters import Armed, Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.wrecks.pushing import clear_pushed_wrecks

# A task rolls no dice. One that must roll returns steps, which are taken in order once the whole row is done.
Task = Callable[[Play], Iterable[Step] | None]


def _bring_to_rest(play: Play) -> None:
    for vehicle in play.game.every(Vehicle, play.game.side):
        if not vehicle.activity.move_over:
            come_to_rest(play, vehicle)


def _note_motion(play: Play) -> None:
    for vehicle in play.game.every(Vehicle):
        if vehicle.has(Marker.MOTION):
            play.record(vehicle, was_in_motion=True)


def _remove_residual(play: Play) -> None:
    play.set(residual={}, lanes=())


def _remove_what_a_save_left(play: Play) -> None:
    """Removes what an imported save had of its MPh, unless play starts in one. Only the DEFENDER has Fire Lanes."""
    game = play.game
    if game.phase == "MPh":
        play.set(lanes=tuple(lane for lane in game.lanes if game.counters[lane.mg].side != game.side))
    else:
        _remove_residual(play)
        clear_grenade_smoke(play)
    if (game.residual, game.lanes) != (play.game.residual, play.game.lanes):
        play.announce("Residual FP and Fire Lanes last only for the MPh that they were laid in.", "A8.2", "A9.223")


def _tick_clocks(play: Play) -> list[Step]:
    return [TickClocks()]


AS_IT_BEGINS: dict[Phase, tuple[Task, ...]] = {
    "RPh": (
        judge_all_ways_down,
        call_up,
        conceal_arrivals,
        give_gifts,
        spot_hidden_guns,
        age_fires,
        burn_loose_weapons,
        roll_for_wind,
    ),
    "PFPh": (thin_out, look_for_fortifications, tell_of_massacres, burn_loose_weapons),
    "MPh": (delay_the_blocked, remove_cx, release_lost_spotters, burn_loose_weapons),
    "DFPh": (
        tell_of_massacres,
        burn_loose_weapons,
    ),
    "AFPh": (tell_of_massacres, drift, burn_loose_weapons, blow_gusts),
    "RtPh": (drop_the_broken, despair_in_danger, burn_loose_weapons),
    "APh": (burn_loose_weapons,),
    "CCPh": (open_pillboxes, face_the_enemy, burn_loose_weapons),
}

AS_IT_ENDS: dict[Phase, tuple[Task, ...]] = {
    "RPh": (rally_the_rest, end_fire_missions, recover, count_squads),
    "PFPh": (
        leave_batteries_uncalled,
        forget_encircling_fire,
    ),
    "MPh": (
        delay_the_rest,
        clear_pushed_wrecks,
        take_lifted_mines_away,
        ready_for_the_afph,
        _bring_to_rest,
        reveal_beside_bypass,
        _note_motion,
        _remove_residual,
        clear_grenade_smoke,
        end_marches,
        calm_those_with_no_target,
        burn_those_who_stay,
    ),
    "DFPh": (
        leave_batteries_uncalled,
        forget_encircling_fire,
    ),
    "AFPh": (
        forget_encircling_fire,
        set_off_charges,
        spread_fires,
    ),
    "RtPh": (
        drop_the_broken,
        rout_the_rest,
    ),
    "APh": (delay_the_rest,),
    "CCPh": (fights, captures, finish_clearing, _tick_clocks, gain_concealment),
}

# Play may start in any phase. The position is taken as it was set up, so its smoke, wind and CX markers stay.
AS_PLAY_STARTS: tuple[Task, ...] = (
    _remove_what_a_save_left,
    come_down,
    look_for_fortifications,
    take_up,
    call_up,
    give_gifts,
    note_owners,
    judge_all_control,
    drift,
    count_squads,
    settle_emplacements,
    judge_all_ways_down,
)
AS_PLAY_STARTS_IN: dict[Phase, tuple[Task, ...]] = {
    "RPh": (spot_hidden_guns,),
    "MPh": (delay_the_blocked,),
    "PFPh": (tell_of_massacres,),
    "RtPh": (drop_the_broken, despair_in_danger),
    "CCPh": (
        open_pillboxes,
        face_the_enemy,
    ),
}


def do_upkeep(play: Play, tasks: Iterable[Task]) -> list[Step]:
    """Does the tasks in order, and returns the steps that they leave to be taken."""
    return [step for task in tasks for step in task(play) or ()]


class Upkeep(Step, frozen=True):
    """The upkeep as a phase ends."""

    name = "do-upkeep"

    def resolve(self, play: Play) -> None:
        play.then(*do_upkeep(play, (judge_all_control, *AS_IT_ENDS.get(play.game.phase, ()))))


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
