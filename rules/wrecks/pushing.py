"""D10.42: pushing a wreck out of the way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Self

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import halves, one
from rules.engine.command import Action, Halts, never
from rules.engine.game import Game
from rules.engine.options import Number, Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import became
from rules.movement.allotment import cannot_spend_mp, mp_left, mp_tally, pay, too_dear
from rules.movement.costs import Road
from rules.movement.movers import only_by_road
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.driving import OwnBoardDrive
from rules.movement.vehicles.manoeuvre import Manoeuvre
from rules.movement.vehicles.motion import cannot_linger
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.starting import OwnDrm, idle_drm
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Vehicle, VehicleOrWreck, Wreck
from rules.units.vehicle_type import MissingFigure


def tracked_afv(vehicle: Vehicle) -> bool:
    return vehicle.armored and vehicle.figures.drive in ("tracked", "halftrack")


def tons_to_push(wreck: Wreck) -> float:
    return round(0.9 * wreck.figures.weight, 9)  # Rounding makes 27.9 enough for 31.


class Push(Action, verb="push", rules="D10.42", rolls=True):
    """Shove a wreck out of the way with a tracked AFV.

    It takes half the AFV's MP, and 90% of the wreck's weight. From an adjacent hex it first enters, paying as
    `move` does. The wreck goes when the MPh ends, if the AFV is still Mobile. Rolls: as for `move`.
    """

    afv: Annotated[Vehicle, Piece("The AFV that pushes", own=True, rule="D10.42")]
    wreck: Annotated[Wreck, Piece("The wreck", rule="D10.42")]
    mp: Annotated[float | None, Number("Your own cost for the terrain it enters")] = None
    road: Road = None
    drm: OwnDrm = 0

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, afv, wreck = scope.game, self.afv, self.wreck
        if not tracked_afv(afv):
            what = one(afv.figures.drive.replace("-", " ")) if afv.armored else "unarmored"
            yield forbidden(f"{afv} is {what}, and only a tracked AFV can push.{self._instead(game)}", "D10.42")
        if afv.figures.weight < tons_to_push(wreck):
            yield forbidden(
                f"{afv} cannot shift {wreck}: it weighs {afv.figures.weight:g} tons and needs "
                f"{tons_to_push(wreck):g}, 90% of the {wreck.type}'s {wreck.figures.weight:g}." + self._instead(game),
                "D10.42",
            )
        yield from cannot_spend_mp(game, afv, "D10.42")
        if game.terrain_at(wreck.hex).name == "sunken-lane":
            yield forbidden(f"There is nowhere to push {wreck} in a sunken lane.", "D10.42", "B4.43")
        if wreck.bypass and game.ground.narrow_street(game.map.point(wreck.hex), game.map.point(wreck.bypass)):
            yield forbidden(f"There is nowhere to push {wreck} in a narrow street.", "D10.42", "B31.126")
        if wreck.serial in afv.activity.pushing:
            yield impossible(f"{afv} has pushed {wreck} already; it goes when the MPh ends.", "D10.42")
        if OFF in (afv.hex, wreck.hex) or game.map.range(afv.hex, wreck.hex) > 1:
            yield impossible(f"{afv} must be in or next to the hex of {wreck}, {wreck.hex}.", "D10.42")
            return
        half = afv.allotment / 2
        if afv.location == wreck.location:
            if self.mp is not None or self.road is not None or self.drm:
                yield impossible(f"{afv} enters no hex, so mp, road and drm have nothing to apply to.", "D10.42")
            yield from cannot_linger(game, afv)
            yield from too_dear(afv, half, mp_left(afv), "D10.42")
            return
        yield from idle_drm(game, self.drm, own_figure=self.mp is not None)
        if game.battle:
            yield from (barred := list((plan := self._plan(game)).refusals("D10.42", half)))
            yield from () if barred else plan.idle_drm(self.drm)
        else:
            yield from self._drive.refusals(game, "D10.42", half)

    def movers(self, game: Game) -> Sequence[Vehicle]:
        return [self.afv]

    def sets_in_motion(self, game: Game) -> bool:
        return True

    def resolve(self, play: Play) -> None:
        self.go(play, never)

    def go(self, play: Play, halts: Halts) -> Self | None:
        if self.afv.hex != self.wreck.hex:
            ahead = self._enter(play, halts)
            if ahead is None:
                return None
            if ahead or halts():
                rest = self.with_counters(play.__getitem__)
                return rest if ahead else replace(rest, mp=None, road=None, drm=0)
        self._heave(play)
        return None

    def _heave(self, play: Play) -> None:
        afv, wreck, half = self.afv, self.wreck, self.afv.allotment / 2
        if half > mp_left(play[afv]):  # Something hidden has made the hex dearer.
            play.say(afv, f"{afv} has too few MP left to push.", "D10.42")
            return
        if barred := next(cannot_linger(play.game, play[afv]), None):
            play.say(afv, f"{afv} cannot wait to push {wreck}.", "D10.42", *barred.rules)
            return
        afv = play.record(pay(play, afv, half), pushing=(*play[afv].activity.pushing, play[wreck].serial))
        play.say(
            [afv, wreck],
            f"{afv} sets its nose against {wreck} and heaves, for {halves(half)} MP ({mp_tally(afv)}). "
            "The wreck goes when the MPh ends, if it is still Mobile.",
            "D10.42",
            otherwise="" if afv.hidden else f"{afv} heaves at something hidden, for {halves(half)} MP.",
            outcome=became(afv, "pushing", wreck.name),
        )
        step_into_view(play, afv)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.side == game.side and isinstance(counter, Vehicle) and tracked_afv(counter):
            for hex in (counter.hex, *game.map.around(counter.hex)):
                road = None if hex == counter.hex else only_by_road(game, hex)
                strong_enough = (w for w in game.in_hex(hex, Wreck) if counter.figures.weight >= tons_to_push(w))
                yield from (cls(counter, wreck, road=road) for wreck in strong_enough)

    @property
    def _drive(self) -> OwnBoardDrive:
        return OwnBoardDrive(self.afv, (self.wreck.hex,), self.mp, bool(self.road), to_push=True)

    def _plan(self, game: Game) -> Plan:
        return Plan(game, self.afv, (self.wreck.hex,), DriveOptions(self.road, to_push=True), self.mp)

    def _enter(self, play: Play, halts: Halts) -> tuple[Hex, ...] | None:
        """Drives into the wreck's hex.

        Returns that hex if the AFV has halted before entering it, and None if it has failed to enter.
        """
        if not play.game.battle:
            return self._drive.go(play, halts)
        manoeuvre = Manoeuvre(play, self.afv, self.drm, rolls=self.mp is None)
        arrived = manoeuvre.drive(self._plan(play.game), halts)
        manoeuvre.report("D10.2")
        return manoeuvre.ahead if arrived or manoeuvre.ahead else None

    def _instead(self, game: Game) -> str:
        for other in game.every(Vehicle, self.afv.side):
            with suppress(MissingFigure):
                strong = tracked_afv(other) and other.figures.weight >= tons_to_push(self.wreck)
                if strong and not other.immobile and other.hex != OFF:
                    return f" {other} in {other.hex} could."
        return ""


def clear_pushed_wrecks(play: Play) -> None:
    """Removes, as the MPh ends, each wreck that a Mobile AFV has pushed (D10.4)."""
    pushers = [afv for afv in play.game.every(VehicleOrWreck) if afv.activity.pushing]
    for afv in sorted(pushers, key=lambda afv: bool(_why_stuck(afv))):
        if afv in play:
            for wreck in [play.game.counters[serial] for serial in play[afv].activity.pushing]:
                if stuck := _why_stuck(afv):
                    play.say([afv, wreck], f"{afv} is {stuck}, so {wreck} stays where it is.", "D10.42", "D.7")
                else:
                    play.say(wreck, f"{wreck} is shoved clear of {wreck.hex}, and removed.", "D10.42")
                    play.remove(wreck)
        if afv in play:
            play.record(afv, pushing=())


def _why_stuck(pusher: VehicleOrWreck) -> str | None:
    return pusher.immobile if isinstance(pusher, Vehicle) else pusher.noun
