"""Crew exposed (CE) and buttoned up (BU): D5.33."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.command import Action
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import became
from rules.units.counters import Counter, Vehicle
from rules.units.markers import HATCHES_SHUT, Marker


def is_carrier(vehicle: Vehicle) -> bool:
    """Whether the vehicle is a Carrier (D6.8). No figure tells a Carrier, but the name of each one does."""
    return "carrier" in vehicle.figures.name.lower() and vehicle.figures.known.drive == "tracked"


def force_hatches_shut(play: Play, event: CounterEvent) -> None:
    if event.counter not in play or not (afv := play[event.counter]).has(Marker.CE):
        return
    if play.game.battle and isinstance(afv, Vehicle) and is_carrier(afv) and not afv.has(Marker.ABANDONED):
        return  # D6.84
    pinned_inside = isinstance(afv, Vehicle) and afv.has(Marker.PINNED) and afv.figures.known.armor == "closed"
    if pinned_inside or afv.has(*HATCHES_SHUT):
        play.unmark(afv, Marker.CE)
        play.say(afv, f"{afv} is forced to button up.", "D5.33", outcome=became(afv, "buttoned-up"))


def _is_free(game: Game, afv: Vehicle) -> bool:
    """Whether the AFV is yet to be set up or to come on, and so may be CE or BU as its owner likes (A2.52)."""
    return game.phase == "setup" or (game.battle and afv.hex == OFF and not afv.has(Marker.EXITED))


class _Hatches(Action):
    id: Annotated[Vehicle, Piece("The AFV", own=True, rule="D5.33")]
    opens: ClassVar[bool]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, afv = scope.game, self.id
        if not afv.armored:
            yield impossible(f"{afv} is unarmored: it has no hatches, and always counts as CE.", "D5.2")
            return
        if self.opens:
            yield from self._kept_shut()
        elif game.battle and is_carrier(afv):
            yield forbidden(f"{afv} is a Carrier, and is always CE.", "D6.84")
        if _is_free(game, afv):
            return
        if afv.exposed == self.opens:
            yield impossible(f"{afv} is {'CE' if self.opens else 'BU'} already.", "D5.33")
        yield from game.wrong_phase(f"{afv} may open or close its hatches", afv.side, ("MPh", "APh"), "D5.33")
        if afv.activity.hatch_used == game.phase:
            yield forbidden(f"{afv} has changed between CE and BU once in this phase.", "D5.33")
        if game.phase == "MPh" and afv.activity.move_over:
            yield forbidden(f"The MPh of {afv} is over, so it must wait for the APh.", "D5.33", "A4.2")
        if game.phase == "MPh" and afv.activity.shots:
            yield forbidden(f"{afv} has fired in this Player Turn, so it must wait for the APh.", "D5.33")

    def resolve(self, play: Play) -> None:
        (play.mark if self.opens else play.unmark)(self.id, Marker.CE)
        if not _is_free(play.game, self.id):
            play.record(self.id, hatch_used=play.game.phase)
        play.say(
            self.id,
            f"{self.id} {'opens up: CE' if self.opens else 'buttons up: BU'}.",
            "D5.33",
            outcome=became(self.id, "opened-up" if self.opens else "buttoned-up"),
        )

    def _kept_shut(self) -> Iterator[Refusal]:
        afv = self.id
        if state := afv.has(*HATCHES_SHUT):
            yield impossible(f"{afv} is {state}, so it cannot be CE.", "D5.33")
        if afv.has(Marker.PINNED) and not afv.figures.open_top:
            yield impossible(f"{afv} is pinned, which keeps a closed-top AFV BU.", "D5.33")
        if afv.has(Marker.RECALLED) and afv.figures.one_man_turret:
            yield forbidden(f"{afv} is Recalled, and with a one-man turret it stays BU.", "D1.322")


class Expose(_Hatches, verb="expose", rules="D5.33"):
    """Open an AFV's hatches (CE).

    It may do so once in its own MPh and once in its own APh, and freely in set-up and before it enters.
    """

    opens = True
    suggested_in = ("setup", "MPh", "APh")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests the order only where it matters to E10."""
        if isinstance(counter, Vehicle) and counter.circled_b and not counter.exposed:
            yield cls(counter)


class Button(_Hatches, verb="button", rules="D5.33"):
    """Button an AFV up (BU).

    It may do so once in its own MPh and once in its own APh, and freely in set-up and before it enters.
    """

    opens = False
