"""A Gun's shots at a vehicle that overruns it: OVR Prevention before (C5.64), and Reaction Fire after (D7.22)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.refusal import Refusal, forbidden
from rules.core.roll_kinds import RollKind
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.firer.limits import is_marked_as_fired
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.reaction import awaits_overrun, has_just_overrun
from rules.fire.line.traverse import ArcChange, Traverse
from rules.fire.ordnance.main_armament import Ordnance
from rules.fire.ordnance.resolving import Landing
from rules.morale.checks import morale_check
from rules.morale.drm import CheckContext
from rules.movement.vehicles.turning import hexspines_between
from rules.units.counters import Crewed, Gun
from rules.units.markers import Marker


def ordnance_shot(line: LineOfFire, firer: Crewed, order: FireOptions) -> Ordnance:
    """The shot of a MA. For a Gun that is being overrun, a shot after its ROF is gone is Intensive Fire unasked."""
    if not (isinstance(firer, Gun) and line.first_fire and firer.location == line.location):
        return Ordnance(line, firer, order)
    desperate = order._replace(intensive=order.intensive or is_marked_as_fired(firer))
    if awaits_overrun(line.game, line.location):
        return OverrunPrevention(line, firer, desperate)
    return GunsReactionFire(line, firer, desperate) if line.reaction_fire else Ordnance(line, firer, order)


@dataclass(frozen=True)
class _AtOverrunner(Ordnance):
    """A shot whose To Hit DR may be a NMC for the crew too. It is void if that pins or breaks them (C5.64)."""

    @property
    def tries_its_crew(self) -> bool:
        return True

    def explain(self) -> Answer:
        answer, crew = super().explain(), self.line.game.holder_or_self(self.firer)
        risk = Line(f"The To Hit DR is a morale check for {crew} too. A pin or worse voids the shot.", ("C5.64",))
        return Answer([*answer.lines, risk], answer.data) if self.tries_its_crew else answer

    def _land(self, play: Play, roll: Roll) -> Landing:
        crew = play.game.user_of(self.firer) if isinstance(self.firer, Gun) else None
        if not (crew and self.tries_its_crew):
            return super()._land(play, roll)
        check = CheckContext(RollKind.FPF_CHECK, play.game, [crew])
        held = morale_check(play, check, "C5.64", roll) and crew in play
        if held and (crew.has(Marker.PINNED) or not play[crew].has(Marker.PINNED)):
            return super()._land(play, roll)
        play.announce(f"That voids the shot of {self.firer}.", "C5.64")
        return Landing(on_target=False, critical=False, went_off=False)


@dataclass(frozen=True)
class OverrunPrevention(_AtOverrunner):
    """A Gun that still has its ROF takes the shot without the penalties of Intensive Fire (C5.641)."""

    def refusals(self) -> Iterator[Refusal]:
        earlier = [shot for shot in self.firer.activity.shots if shot.overrun]
        if any(shot.intensive or shot.moment == self.line.moment for shot in earlier):
            yield forbidden(f"{self.firer} has had its shot to prevent an overrun.", "C5.64")
        else:
            yield from super().refusals()

    def resolve(self, play: Play) -> None:
        before = self.firer.activity.shots
        super().resolve(play)
        if self.firer in play and (shots := play[self.firer].activity.shots) != before:
            play.record(self.firer, shots=(*shots[:-1], replace(shots[-1], overrun=True)))


@dataclass(frozen=True)
class GunsReactionFire(_AtOverrunner):
    """The Gun turns to face as the vehicle does, with no Case A (D7.22). Intensive Fire is FPF (D7.221, D7.23)."""

    @property
    def tries_its_crew(self) -> bool:
        return self.order.intensive

    @cached_property
    def traverse(self) -> Traverse:
        game, gun = self.line.game, self.firer
        vehicle = has_just_overrun(game, self.line.location)
        arc = gun.vca if not vehicle or vehicle.vca is None else vehicle.vca
        hexspines = 0 if gun.vca is None or arc is None else hexspines_between(gun.vca, arc)
        return Traverse(game, gun, [self.weapon], ArcChange(arc, None, hexspines))
