"""The attack of a FFE on those who enter its blast, or leave cover within it (C1.51)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.artillery.drm import cover_from_shells
from rules.artillery.falling import Salvo
from rules.board.layout import Hex
from rules.engine.blasts import battery_of, ffes_over
from rules.engine.events import Crossed, Marked, Shifted
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.units.counters import Counter, Infantry, Unit, is_moving
from rules.units.markers import Marker
from rules.units.serial import Serial

MOVING_PHASES = ("MPh", "RtPh", "APh", "CCPh")


def meet_blast(play: Play, event: Crossed) -> None:
    """Queues the attack on those who have come into a hex of a blast, or have got down from a vehicle in one.

    A Rider who Bails Out had no cover to lose.
    """
    if play.game.ffes:
        _queue(
            play, [each for each in event.units if each.hex != event.origin or is_moving(each) or each.type == "crew"]
        )


def shift_in_blast(play: Play, event: Shifted) -> None:
    _queue(play, _more_exposed(play.game, event.before))


def open_up_in_blast(play: Play, event: Marked) -> None:
    """Queues the attack on a crew that opens its hatches, or on Infantry that leaves better cover for a wall."""
    game, unit = play.game, event.counter
    if not game.ffes:
        return
    if event.marker is Marker.CE:
        _queue(play, [unit])
    elif event.marker is Marker.WALL_ADVANTAGE and isinstance(unit, Infantry) and game.phase != "setup":
        was = replace(unit, markers=unit.markers - {Marker.WALL_ADVANTAGE})
        if _more_exposed(game, [was]):
            play.queue(BlastAttack((unit.serial,), unit.hex))


def _queue(play: Play, units: Sequence[Counter]) -> None:
    """Makes the attack the next step. All who enter a hex together share one DR."""
    if not (units and play.game.phase in MOVING_PHASES and ffes_over(play.game, hex := units[0].hex)):
        return
    waiting = [each for each in play.steps if isinstance(each, BlastAttack) and each.hex == hex]
    serials = {*(each.serial for each in units), *(serial for each in waiting for serial in each.units)}
    play.steps = tuple(each for each in play.steps if each not in waiting)
    play.queue(BlastAttack(tuple(sorted(serials)), hex))


def _more_exposed(game: Game, before: Sequence[Infantry]) -> list[Infantry]:
    """Those of the units, as they now are, that a step has brought into a hex of a blast, or out of cover in one."""
    found = []
    for was in before:
        now = game.counters.get(was.serial)
        if isinstance(now, Infantry) and (ffes := ffes_over(game, now.hex)):
            battery = battery_of(game, ffes[0])
            if now.hex != was.hex or cover_from_shells(game, now, battery) < cover_from_shells(game, was, battery):
                found.append(now)
    return found


class BlastAttack(Step, frozen=True):
    name = "blast-attack"
    units: tuple[Serial, ...]
    hex: Hex

    def resolve(self, play: Play) -> None:
        _attack(play, [each for each in play.game.numbered(self.units) if isinstance(each, Unit)], self.hex)


def brave_blast(play: Play, before: Sequence[Infantry]) -> None:
    """Resolves any attack at once, for a way of moving that does not stop between steps. The units are as they were."""
    if play.game.ffes and (units := _more_exposed(play.game, before)):
        _attack(play, units, units[0].hex)


def _attack(play: Play, units: Sequence[Unit], hex: Hex) -> None:
    for ffe in ffes_over(play.game, hex):
        Salvo(play, battery_of(play.game, ffe), ffe.mission, hex, {each.serial for each in units}).resolve()
