"""Bog Checks (D8.2, D8.21). Ground pressure is a figure of the type (D1.41, D1.42, D1.43)."""

from typing import NamedTuple

from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import WIRE
from rules.fortifications.wire import flatten
from rules.movement.drm import BOG_DRM, BogContext
from rules.units.counters import Vehicle
from rules.units.markers import Marker

BOGS_ON = 12


class BogCheck(NamedTuple):
    why: str
    rule: str
    modifiers: tuple[Modifier, ...] = ()  # These DRM are the ground's, and not the vehicle's own.

    def all_modifiers(self, game: Game, vehicle: Vehicle, own_drm: int = 0) -> list[Modifier]:
        return gather(BOG_DRM, BogContext(RollKind.BOG, game, [vehicle], ground=self.modifiers, own_drm=own_drm))

    def least_dr(self, game: Game, vehicle: Vehicle) -> int:
        """The lowest Original DR that bogs the vehicle."""
        return BOGS_ON - total(self.all_modifiers(game, vehicle))

    def passed_by(self, play: Play, vehicle: Vehicle, own_drm: int = 0) -> bool:
        modifiers = self.all_modifiers(play.game, vehicle, own_drm)
        roll = play.dice(vehicle)(RollKind.BOG, 2)
        passes = roll.total + total(modifiers) < BOGS_ON
        over = ", and its MPh is over" if play.game.phase == "MPh" and vehicle.side == play.game.side else ""
        result = "It gets through." if passes else f"{play[vehicle]} is {bold('bogged')}{over}."
        sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}"
        needs = BOGS_ON - 1 - total(modifiers)
        check = checked(RollKind.BOG, vehicle, roll, needs, "passed" if passes else "bogged", self.why)
        play.say(
            vehicle,
            f"Bog Check for {self.why}: {sums}. {result}",
            "D8.21",
            self.rule,
            kind="idle" if passes else "result",
            outcome=check,
        )
        if not passes:
            halt(play, vehicle, Marker.BOGGED)
        elif (
            roll.faces[0] == 1
            and vehicle.figures.drive == "tracked"
            and (wire := in_view(play.game, play[vehicle].hex, WIRE))
        ):
            flatten(play, play[vehicle], wire)
        return passes


def can_bog(vehicle: Vehicle) -> bool:
    return vehicle.figures.drive != "motorcycle"  # D15.47


def halt(play: Play, vehicle: Vehicle, marker: Marker) -> None:
    """Marks a vehicle that the ground or its own engine has stopped. It pays no Stop."""
    play.mark(play.unmark(play.record(vehicle, under_way=False, stays_in_motion=False), Marker.MOTION), marker)
