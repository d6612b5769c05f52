"""Dummies that are found out (A12.11)."""

from collections.abc import Sequence

from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.units.counters import Dummy
from rules.units.serial import Serial


def remove_dummies(play: Play, dummies: Sequence[Dummy], rule: str = "A12.11") -> None:
    """Takes dummies off the table, and tells everyone how many went from each Location."""
    dummies = [play[each] for each in dummies if each in play]
    for location in dict.fromkeys(each.location for each in dummies):
        number = sum(each.location == location for each in dummies)
        gone = "a dummy, which is" if number == 1 else f"{number} dummies, which are"
        play.announce(f'The "?" in {location} hid {gone} removed.', rule)
    for dummy in dummies:
        play.remove(dummy)


def call_the_bluff(play: Play, event: CounterEvent) -> None:
    """Queues the removal of a dummy that would have been revealed, had it been a unit."""
    if isinstance(dummy := play.get(event.counter), Dummy):
        play.record(dummy, move_over=True)
        queued = [each for each in play.steps if isinstance(each, RemoveDummies)]
        play.steps = tuple(each for each in play.steps if not isinstance(each, RemoveDummies))
        play.then(RemoveDummies((*(serial for step in queued for serial in step.dummies), dummy.serial)))


class RemoveDummies(Step, frozen=True):
    name = "remove-dummies"
    dummies: tuple[Serial, ...]

    def resolve(self, play: Play) -> None:
        remove_dummies(play, [each for each in play.game.numbered(self.dummies) if isinstance(each, Dummy)], "A12.14")
