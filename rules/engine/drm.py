"""How a roll gathers its DRM, and the sources that several kinds of roll share.

A source is a small function that takes a `RollContext` and yields whatever modifiers apply. Each kind of roll has a
table of sources, in the order that players read them. The tables are in the files that are named `*drm.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

from rules.core.modifiers import Modifier, players_own
from rules.core.roll_kinds import RollKind
from rules.engine.game import Game
from rules.engine.special_rules import holds_for, special_rules_of
from rules.units.counters import Counter
from rules.units.markers import Marker


@dataclass(frozen=True)
class RollContext:
    """Who makes a roll, and in what position. A kind of roll that depends on more has a subclass."""

    kind: RollKind
    game: Game
    actors: Sequence[Counter]  # These make the roll, with any leader who directs them. The main one is first.
    _: KW_ONLY
    own_drm: int = 0  # The player gave this with `drm:`.

    @property
    def actor(self) -> Counter:
        return self.actors[0]

    @property
    def range(self) -> int:
        """The range of an attack, or 0 for any other roll."""
        return 0


Context = TypeVar("Context", bound=RollContext)
Source = Callable[[Context], Iterable[Modifier]]
DrmTable = Sequence[Source[Context]]


def gather(table: DrmTable[Context], context: Context) -> list[Modifier]:
    """Every modifier that applies, in the table's order."""
    return [modifier for source in table for modifier in source(context)]


def worded(source: Source[Context], **words: str) -> Source[Context]:
    """A shared source, with the `why` or the `rule` that one kind of roll shows for it."""
    return lambda context: (
        each._replace(why=words.get("why", each.why), rule=words.get("rule", each.rule)) for each in source(context)
    )


def cx(context: RollContext) -> Iterator[Modifier]:
    if any(actor.has(Marker.CX) for actor in context.actors):
        yield Modifier(+1, "CX", "A4.51")


def encircled(context: RollContext) -> Iterator[Modifier]:
    if any(actor.has(Marker.ENCIRCLED) for actor in context.actors):
        yield Modifier(+1, "Encircled", "A7.7")


def stunned_before(context: RollContext) -> Iterator[Modifier]:
    if context.actor.has(Marker.PAST_STUN):
        yield Modifier(+1, "stunned before", "D5.34")


def special_rules(context: RollContext) -> Iterator[Modifier]:
    for number, rule in special_rules_of(context.game):
        if context.kind in rule.rolls and context.range >= rule.range and holds_for(context.game, rule, context.actor):
            yield Modifier(rule.drm, f"special rule {number}")


def own_drm(context: RollContext) -> list[Modifier]:
    return players_own(context.own_drm)
