"""What becomes of a battery that its player does not call (C1.22), and the call that is made for one who is away."""

from collections.abc import Iterator

from rules.artillery.choices import best_choice, friends_in
from rules.artillery.falling import fall
from rules.artillery.limits import BARE, as_command, cannot_call, must_fall, objections_to
from rules.artillery.missions import carry_through
from rules.artillery.observing import Observation, no_observer
from rules.artillery.radio import give_up_contact, take_off
from rules.core.text import code
from rules.engine.blasts import FFE_2, FFE_C, SR, battery_of, blast_around, blast_of, calling_side, point_of, shell_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.secret_orders import Request
from rules.engine.steps import Step
from rules.units.counters import Artillery, Battery
from rules.units.markers import Marker
from rules.units.serial import LastingSerial


def _uncalled(game: Game) -> list[Battery]:
    return [each for each in game.every(Battery) if each.side == calling_side(game) and each.called_when != game.clock]


def calls_for_the_absent(game: Game) -> list[Step]:
    """The steps that call the batteries of a DEFENDER who is not waited for."""
    return [CallForHim(each.serial) for each in _uncalled(game)] if game.phase == "DFPh" else []


class CallForHim(Step, frozen=True):
    name = "call-for-him"
    battery: LastingSerial

    def resolve(self, play: Play) -> None:
        battery = play.game.counters.get(self.battery)
        if not isinstance(battery, Battery) or any(cannot_call(play.game, battery)):
            return
        if play.rehearsal:  # The ATTACKER's view lacks any call for later, so it cannot tell what will be rolled.
            play.change(battery, called_when=play.game.clock)
            return
        game = play.scope_of(battery.side).game
        left = game.orders_of(battery.side).calls.get(battery.serial)
        if left and (refusal := next(objections_to(game, battery, left), None)):
            play.leave_word(battery.side, f"I could not give {code(as_command(game, battery, left))}. {refusal.text}")
        own_mind = battery.side in play.seating.computer and (best := best_choice(game, battery))
        wanted = [left, best.request if own_mind and best else None, *usual_requests(Observation(game, battery))]
        if request := next((each for each in wanted if each and not any(objections_to(game, battery, each))), None):
            answer, play.answer = play.answer, {}
            play.announce(f"The {battery.side.title()} side calls {battery}.", "C1.2")
            carry_through(play, battery, request)
            play.answer = answer


def usual_requests(seen: Observation) -> Iterator[Request]:
    """What a good player would usually ask for, the first that is allowed being the one."""
    game, battery = seen.game, seen.battery
    if not (shell := shell_of(game, battery)):
        return
    if shell.type == FFE_2:
        hexes = [] if shell.mission == "smoke" else blast_of(game, shell)
        only_friends = friends_in(game, battery, hexes) and not any(each.hex in hexes for each in seen.enemies)
        cancel = Request(cancel=True)
        yield from (cancel, BARE) if only_friends else (BARE, cancel)
        return
    if _has_a_target(seen, shell):
        yield Request(ffe="he")
    if shell.type == SR and battery.asked and not seen.needs_extra_chit(game.map.point(battery.asked)):
        yield Request(battery.asked)
    if shell.type == SR:
        yield BARE


def _has_a_target(seen: Observation, shell: Artillery) -> bool:
    """Whether HE there would fall on a Known enemy, and on no friend."""
    hexes = blast_around(seen.game, centre := point_of(seen.game, shell))
    return any(map(seen.knows, seen.enemies_near(centre))) and not friends_in(seen.game, seen.battery, hexes)


def leave_batteries_uncalled(play: Play) -> list[Step]:
    """As a PFPh or DFPh ends, gives a step for each battery that was not called, and drops the calls for later."""
    game = play.game
    if game.phase == "DFPh" and game.orders_of(game.defender).calls:
        play.change_orders(game.defender, calls={})
    return [LeaveUncalled(each.serial) for each in _uncalled(game)]


class LeaveUncalled(Step, frozen=True):
    name = "leave-uncalled"
    battery: LastingSerial

    def resolve(self, play: Play) -> None:
        game = play.game
        if not isinstance(battery := game.counters.get(self.battery), Battery):
            return
        shell = shell_of(game, battery)
        if shell and not any(no_observer(game, battery)) and not Observation(game, battery).sees_burst(shell):
            rule = "C1.335" if battery.observer else "C1.22"  # Contact is automatic, but what is unseen may not stay.
            give_up_contact(play, battery, "Its Observer has neither seen it nor called, so", rule)
            return
        if battery.has(Marker.CONTACT) and not battery.observer:
            play.unmark(battery, Marker.CONTACT)
            play.announce(f"{battery} was not called in this phase, so contact with it is lost.", "C1.22")
        if shell and must_fall(game, battery):
            fall(play, shell, first=False)
        elif shell and shell.type == FFE_C:
            play.change(shell, uncalled=True)


def end_fire_missions(play: Play) -> None:
    """As a RPh ends, takes Access from a battery with a FFE:C, and removes one that nobody directs (C1.21, C1.22)."""
    for ffe in (each for each in play.game.ffes if each.type == FFE_C):
        battery = play.unmark(battery_of(play.game, ffe), Marker.ACCESS)
        if ffe.uncalled or not (battery.observer or battery.has(Marker.CONTACT)):
            take_off(play, battery, "With nobody to direct it,", "C1.22")
