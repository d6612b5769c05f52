"""What digging and clearing have in common: who may work, and Labor status (B24.8)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.board.layout import OFF
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.drm import RollContext
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.leadership import leader_drm
from rules.units.counters import Infantry
from rules.units.markers import FIRE_MARKERS, PINNED_OR_NOT_IN_GOOD_ORDER
from rules.units.personnel import MMC
from rules.units.records import Labor, Task

BEST_LABOR = -2


@dataclass(frozen=True, kw_only=True)
class LaborContext(RollContext):
    task: Task

    @property
    def party(self) -> list[Infantry]:
        return [each for each in self.actors if isinstance(each, Infantry)]

    @property
    def workers(self) -> list[Infantry]:
        """The MMC of the party."""
        return [unit for unit in self.party if unit.type in MMC]


def labor(work: LaborContext) -> Iterator[Modifier]:
    earned = (unit.labor.drm for unit in work.workers if unit.labor and unit.labor.task == work.task)
    if drm := min(earned, default=0):
        yield Modifier(drm, "Labor", "B24.8")


def foreman(work: LaborContext) -> list[Modifier]:
    """The DRM of the best leader who takes part."""
    offers = (leader_drm(man, work.workers[0], work.game.battle) for man in work.party if work.workers)
    return [each for each in min(filter(None, offers), key=total, default=[]) if each.value]


def cannot_work(game: Game, party: Sequence[Infantry], rule: str) -> Iterator[Refusal]:
    """Refuses a party that is not together, on foot and in Good Order."""
    first = party[0]
    if not game.battle:
        yield impossible("That work is for battles. On an own board, keep count of it yourselves.", rule)
    if len({unit.uses_hip for unit in party}) > 1:
        yield impossible("Hidden units work apart from those that can be seen.", rule)
    for unit in party:
        if (unit.location, unit.side) != (first.location, first.side):
            yield impossible(f"{unit} is not with {first}.", rule)
        if unit.holder or unit.hex == OFF or unit.type == "cavalry":
            yield impossible(f"{unit} must be on foot, and on the map.", rule)
        if state := unit.has(*PINNED_OR_NOT_IN_GOOD_ORDER):
            yield forbidden(f"{unit} is marked {state}, so it cannot work.", rule)


def not_fresh(party: Sequence[Infantry], rule: str) -> Iterator[Refusal]:
    """Refuses a party that has no MMC, or in which anyone has moved or fired in this Player Turn."""
    if not any(unit.type in MMC for unit in party):
        yield impossible(f"That takes a squad, a half-squad or a crew, and not only {series(party)}.", rule)
    for unit in party:
        if unit.has(*FIRE_MARKERS) or unit.activity.volleys or unit.activity.mf_spent:
            yield forbidden(f"{unit} has moved or fired in this Player Turn.", rule)


def note_labor(play: Play, work: LaborContext, *, done: bool) -> str:
    """Gives or takes away the Labor status of those who have rolled. Returns a sentence for any that they now have."""
    status = None if done else Labor(work.task, max(total(labor(work)) - 1, BEST_LABOR))
    for unit in work.workers:
        play.change(unit, labor=status)
    return f" Labor gives the next try {status.drm}." if status else ""


def lose_labor(play: Play, event: CounterEvent) -> None:
    if isinstance(event.counter, Infantry) and event.counter.labor and event.counter in play:
        play.change(event.counter, labor=None)
