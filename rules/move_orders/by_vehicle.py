"""The part of `move` that is for vehicles."""

import dataclasses
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.engine.command import Halts
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.move_orders.battle_drive import BattleDrive, OverrunInPlace
from rules.move_orders.column import Column, ColumnDrive
from rules.move_orders.routes import Routed
from rules.movement.allotment import mp_tally, too_dear
from rules.movement.carrying.armored_assault import ArmoredAssault
from rules.movement.infantry.marching import March
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.driving import OwnBoardDrive
from rules.movement.vehicles.hd_maneuver import maneuver_mp, no_such_crest
from rules.movement.vehicles.manoeuvre import Manoeuvre
from rules.movement.vehicles.motion import esb_refusals, needless_motion
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.platoons import mates_of, strays
from rules.movement.vehicles.recall import out_of_its_way
from rules.movement.vehicles.turning import turret_too_slow
from rules.overruns.declaring import overrun_mp
from rules.setup.facing import facings
from rules.units.counters import Vehicle
from rules.units.markers import Marker
from rules.units.places import whereabouts


class VehicleMove(Routed):
    """A move by a vehicle, in a battle or on an own board."""

    def _in_place(self, game: Game) -> OverrunInPlace | None:
        mover = self.id[0]
        if self.overrun and isinstance(mover, Vehicle) and self.hex == (mover.hex,):
            return OverrunInPlace(game, mover, self.with_)
        return None

    def _battle_drive(self, plan: Plan) -> BattleDrive:
        path = tuple(leg.crossing.hex for leg in plan.legs) if self._stack else ()
        march = March(
            plan.game, self._stack, path, self.road, self.assault, self.double, None, self.except_, self.bypass
        )
        return BattleDrive(plan, ArmoredAssault(plan.vehicle, march) if path else None, self.with_)

    def _in_a_battle(self, game: Game, vehicle: Vehicle, plan: Plan) -> Iterator[Refusal]:
        yield from (barred := list(plan.refusals("D10.2")))
        if any(not each.waivable for each in barred):
            return
        yield from plan.idle_drm(self.drm)
        yield from () if barred else out_of_its_way(plan)
        yield from strays(game, vehicle, [leg.crossing.hex for leg in plan.legs])
        if mates_of(game, vehicle) and (self.esb or any(leg.minimum_move for leg in plan.legs)):
            yield forbidden(f"{vehicle} is in a platoon, so it has no ESB and no Minimum Move.", "D14.21")
        if self.hull_down:
            yield from no_such_crest(game, plan.arrived, self.hull_down)
            yield from too_dear(vehicle, maneuver_mp(vehicle), plan.mp_to_spare, "D4.22")
        yield from self._battle_drive(plan).refusals()
        if self.esb:
            yield from esb_refusals(game, vehicle, self.esb, takes_everything=plan.takes_everything)
        if self.tca:
            yield from turret_too_slow(
                plan.arrived, game.map.read_facing(self._last_hex, self.tca), plan.turret_hexspines
            )
        if self.motion and not barred:
            yield from needless_motion(game, plan.arrived, plan.mp_to_spare)

    def _drive_on(self, play: Play, vehicle: Vehicle, halts: Halts) -> tuple[Hex, ...]:
        ahead = self._drive(vehicle).go(play, halts)
        if ahead == ():
            play.change(vehicle, **facings(play.game, vehicle, self._last_hex, self.vca, self.tca))
            play.record(vehicle, stays_in_motion=self.motion, under_way=self.motion or self.mp != "all")
        play.say(
            vehicle, f"It is {whereabouts(play[vehicle])}, with {mp_tally(play[vehicle])}.", "D10.2", kind="ledger"
        )
        return ahead or ()

    def _drive(self, vehicle: Vehicle) -> OwnBoardDrive:
        return OwnBoardDrive(vehicle, self.hex, self.mp, bool(self.road), self._side_bypassed, self.reverse)

    def _plan(self, game: Game, vehicle: Vehicle) -> Plan:
        manner = DriveOptions(self.road, self.reverse, self._side_bypassed, all_mp=self.mp == "all")
        vca = game.map.read_facing(self._last_hex, self.vca) if self.vca else None
        return Plan(
            game, vehicle, self._waypoints(game), manner, self.mp, vca, overrun_mp(vehicle) if self.overrun else 0
        )

    def _manoeuvre(self, play: Play, vehicle: Vehicle, halts: Halts) -> tuple[Hex, ...]:
        plan = self._plan(play.game, vehicle)
        manoeuvre = Manoeuvre(play, vehicle, self.drm, rolls=not plan.own_figure, leaving=brave_mines)
        drive = self._battle_drive(plan)
        if drive.go(play, manoeuvre, halts):
            play.change(vehicle, **facings(play.game, play[vehicle], self._last_hex, None, self.tca))
            if play[vehicle].hex != OFF and (self.motion or not plan.takes_everything):
                play.record(vehicle, stays_in_motion=self.motion or bool(vehicle.has(Marker.RECALLED)), under_way=True)
        manoeuvre.report("D10.2")
        drive.declare_overrun(play)
        return manoeuvre.ahead

    def _column(self, game: Game) -> Column | None:
        """The drive of a platoon, if the order names several vehicles and nobody else."""
        vehicles = [each for each in self.id if isinstance(each, Vehicle)]
        if not (game.battle and vehicles[1:] and len(vehicles) == len(self.id)):
            return None
        return Column(game, vehicles, self.hex, DriveOptions(self.road, self.reverse), self.motion, self.drm)

    def _drive_in_column(self, play: Play, column: Column, halts: Halts) -> Self | None:
        if not (ahead := ColumnDrive(play, column).go(halts)):
            return None
        rest = dataclasses.replace(self.with_counters(play.__getitem__), hex=ahead)
        onward = rest._column(play.game)
        return rest if not self.drm or (onward and onward.may_bog) else dataclasses.replace(rest, drm=0)

    def _cannot_duel(self, game: Game) -> Iterator[Refusal]:
        vehicles = [each for each in self.id if isinstance(each, Vehicle)]
        if not game.battle:
            yield not_built("Gun Duels on an own board", f"Give the first shot by {code('ruling')}.", "C2.2401")
        elif not any(each.figures.gun for each in vehicles):
            yield impossible("Only a vehicle with a MA is ordered to duel.", "C2.2401")

    def _order_duels(self, play: Play) -> None:
        """Notes in the plot that these vehicles are to duel, where the DEFENDER cannot see it."""
        plot = play.game.plot
        serials = (*plot.duellists, *(each.serial for each in self.id if isinstance(each, Vehicle)))
        play.change_orders(play.game.side, plot=replace(plot, duellists=tuple(dict.fromkeys(serials))))
