"""What has become of the counters between two positions, for someone who was not looking."""

from collections.abc import Iterable

from rules.core.outcomes import Loss, Outcome
from rules.core.text import series
from rules.engine.game import Game
from rules.units.counters import Counter, Wreck, holder_of
from rules.units.markers import DEPLETED, FIRE_MARKERS, MOUNT_OF, Marker

_NO_NEWS = frozenset(
    {
        *FIRE_MARKERS,
        Marker.OPPORTUNITY,
        Marker.DM,
        Marker.DISMANTLED,
        Marker.CX,
        Marker.EMPLACED,
        Marker.MOTION,
        Marker.CE,
        Marker.PAST_STUN,
    }
)


def what_changed(then: Game, now: Game, outcomes: Iterable[Outcome]) -> list[str]:
    """A sentence for each counter, the worst news first. Both positions must be as the reader sees them.

    The outcomes are those between the two, oldest first. They say where and how each counter was lost.
    """
    losses = {each.who.serial: each for each in outcomes if isinstance(each, Loss) and each.fate != "reduced"}
    news = [(0, _fate(old, losses.get(serial))) for serial, old in then.counters.items() if serial not in now.counters]
    for new in now.counters.values():
        if not (old := then.counters.get(new.serial)):
            news.append((1, f"{new} ({new.type}) has appeared in {new.hex}."))
        elif isinstance(new, Wreck) and not isinstance(old, Wreck):
            news.append((0, f"{new} is a {'burning ' if new.has(Marker.BURNING) else ''}wreck in {new.hex}."))
        elif facts := _facts(old, new):
            news.append((1 if new.markers - old.markers - _NO_NEWS else 2, f"{new} {series(facts)}."))
    return [text for _, text in sorted(news, key=lambda each: each[0])]


def _fate(counter: Counter, loss: Loss | None) -> str:
    if not loss:
        return f"{counter}, which was in {counter.hex}, is gone."
    return f"{counter} {'has surrendered' if loss.fate == 'surrendered' else 'is eliminated'} in {loss.hex}."


def _in_words(marker: Marker) -> str:
    if marker in DEPLETED.values():
        return f"has no {marker.removeprefix('no-').upper()} left"
    if mount := MOUNT_OF.get(marker):
        return f"has its {mount.upper()} {marker.rpartition('-')[2]}"
    return (
        f"is {marker}"
        if marker.endswith(("ed", "en", "ing")) and marker is not Marker.MALFUNCTIONED
        else f"is marked {marker}"
    )


def _facts(old: Counter, new: Counter) -> list[str]:
    facts = []
    if old.hex != new.hex and not holder_of(new):
        facts.append(f"went from {old.hex} to {new.hex}")
    if old.type != new.type:
        facts.append(f"is down to a {new.type}")
    if gained := sorted(new.markers - old.markers - _NO_NEWS):
        facts += map(_in_words, gained)
    if lost := sorted(old.markers - new.markers - _NO_NEWS - {Marker.PINNED, Marker.TI}):
        facts.append(f"is no longer marked {series(lost, 'or')}")
    return facts
