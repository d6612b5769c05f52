"""A vehicle's crew: hatches, stun, Recall and abandonment."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.command import Action
from rules.engine.game import RULE_OF, Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.units.counters import OUT_OF_ACTION, Counter


def busy(game: Game, counter: Counter, *rules: str, work_too: bool = True) -> Iterator[Refusal]:
    """A4.8. Moving or firing may break off work on a supply, so those pass `work_too=False`."""
    if not counter.has("ti"):
        return
    if not (work := game.work_of(counter)):
        yield forbidden(f"{counter} is TI until the Player Turn ends.", *rules, "A4.8")
    elif work_too:
        yield forbidden(f"{counter} is TI, handling ammunition.", *rules, RULE_OF[work[0].job], "A4.8")


def unfit(vehicle: Counter, *rules: str) -> Iterator[Refusal]:
    if state := vehicle.has(*OUT_OF_ACTION):
        yield forbidden(f"{vehicle} is {state}, so nobody can work it.", *rules, *["D5.34"] * (state == "stunned"))


def bail_out(play: Play, vehicle: Counter) -> Counter:
    vehicle = play[vehicle]
    markers = vehicle.markers & {"broken"}
    crew = play.spawn(vehicle, f"{vehicle.name}-crew", kind="infantry", type="crew", markers=markers)
    return play.note(crew, left=vehicle.id, got_out=len(vehicle.activity.trail))


def abandon(play: Play, vehicle: Counter, *rules: str) -> None:
    crew = bail_out(play, vehicle) if vehicle.figures.has_crew else None
    play.mark(play.unmark(vehicle, "ce", "broken", "shocked", "stunned", "stun+1", "pinned"), "abandoned")
    play.say(f"{vehicle} is abandoned in {vehicle.hex}{f'; {crew} climbs out' if crew else ''}.", *rules)


def stun(play: Play, vehicle: Counter) -> None:
    if play[vehicle].has("stun+1"):
        recall(play, vehicle, "is stunned a second time")
    else:
        play.mark(vehicle, "stunned", "stun+1")
        play.say(f"{vehicle} is stunned until the Player Turn ends, and keeps a +1 after that.", "D5.34")


def recall(play: Play, vehicle: Counter, why: str, *rules: str) -> None:
    play.mark(vehicle, "recalled", "stunned", "stun+1")
    play.say(f"{vehicle} {why}: Recalled. It is stunned for now, and must then leave the map.", *rules, "D5.341")


def disable(play: Play, vehicle: Counter, weapon: str) -> None:
    vehicle = play.mark(play.unmark(vehicle, f"{weapon}-malfunctioned"), f"{weapon}-disabled")
    manned = vehicle.kind == "vehicle" and not vehicle.has("abandoned", "recalled")
    if manned and weapon == vehicle.figures.ma and not vehicle.figures.pp:
        recall(play, vehicle, "has lost its MA", "D3.7")


class _Hatches(Action):
    id: Annotated[Counter, Piece("The AFV", ("vehicle",), own=True, rule="D5.33")]
    opens: ClassVar[bool]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, afv = scope.game, self.id
        if not afv.armored:
            yield impossible(f"{afv} is unarmored: it has no hatches, and always counts as CE.", "D5.2")
            return
        if self.opens and (state := afv.has("abandoned", "shocked", "stunned")):
            yield impossible(f"{afv} is {state}, so it cannot be CE.", "D5.33")
        if self.opens and afv.has("pinned") and not afv.figures.open_top:
            yield impossible(f"{afv} is pinned, which keeps a closed-top AFV BU.", "D5.33")
        if game.phase == "setup":
            return
        if afv.exposed == self.opens:
            yield impossible(f"{afv} is {'CE' if self.opens else 'BU'} already.", "D5.33")
        yield from game.wrong_phase(f"{afv} may open or close its hatches", afv.side, ("MPh", "APh"), "D5.33")
        if afv.activity.hatch_used == game.phase:
            yield forbidden(f"{afv} has changed between CE and BU once in this phase.", "D5.33")
        if game.phase == "MPh" and afv.activity.shots:
            yield forbidden(f"{afv} has fired in this Player Turn, so it must wait for the APh.", "D5.33")

    def resolve(self, play: Play) -> None:
        (play.mark if self.opens else play.unmark)(self.id, "ce")
        if play.game.phase != "setup":
            play.note(self.id, hatch_used=play.game.phase)
        play.say(f"{self.id} {'opens up: CE' if self.opens else 'buttons up: BU'}.", "D5.33")


class Expose(_Hatches, verb="expose", rules="D5.33"):
    """Open an AFV's hatches (CE).

    In its own MPh or APh, once a phase. Free in set-up.
    """

    opens = True

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Only where it matters to E10."""
        in_time = game.phase in ("setup", "MPh", "APh")
        if in_time and counter.kind == "vehicle" and counter.circled_b and not counter.exposed:
            yield cls(counter)


class Button(_Hatches, verb="button", rules="D5.33"):
    """Button an AFV up (BU).

    In its own MPh or APh, once a phase. Free in set-up.
    """

    opens = False


class Abandon(Action, verb="abandon", rules="D5.4"):
    """Abandon a vehicle, and place its crew in the hex.

    `unmark <id> abandoned` reports a new crew.
    """

    id: Annotated[Counter, Piece("The vehicle", ("vehicle",), own=True, rule="D5.4")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        self.id.figures.need("cs_kind")
        if self.id.has("abandoned"):
            yield impossible(f"{self.id} is abandoned already.", "D5.4")

    def resolve(self, play: Play) -> None:
        abandon(play, self.id, "D5.4")
