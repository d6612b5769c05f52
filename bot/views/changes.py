"""What has become of the counters between two positions, for someone who was not looking."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.outcomes import Loss, Outcome
from rules.core.text import series, some
from rules.engine.game import Game
from rules.units.counters import Artillery, Counter, Placeholder, Wreck, holder_of
from rules.units.markers import DEPLETED, FIRE_MARKERS, MOUNT_OF, Marker
from rules.units.places import floor_of, from_to

_NO_NEWS = frozenset(
    {
        *FIRE_MARKERS,
        Marker.EXITED,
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
    gone = [old for serial, old in then.counters.items() if serial not in now.counters]
    gone = [old for old in gone if not isinstance(old, Placeholder | Artillery)]
    concealing = {each.side for each in now.every(Placeholder)}
    masked = [old for old in gone if old.side in concealing and old.serial not in losses]
    news = [(0, _fate(old, losses.get(old.serial))) for old in gone if old not in masked]
    news += ((2, text) for text in _of_concealment(then, now, masked))
    for new in (each for each in now.counters.values() if not isinstance(each, Placeholder)):
        if not (old := then.counters.get(new.serial)):
            news.append((1, f"{new} ({new.type}) has appeared in {floor_of(new)}."))
        elif isinstance(new, Wreck) and not isinstance(old, Wreck):
            news.append((0, f"{new} is a {'burning ' if new.has(Marker.BURNING) else ''}wreck in {new.hex}."))
        elif facts := _facts(old, new):
            news.append((1 if new.markers - old.markers - _NO_NEWS else 2, f"{new} {series(facts)}."))
    return [text for _, text in sorted(news, key=lambda each: each[0])]


def _of_concealment(then: Game, now: Game, masked: Sequence[Counter]) -> Iterator[str]:
    """What has become of the enemy's "?". One is known only by its place, so none is followed from hex to hex."""
    if units := [each for each in masked if not holder_of(each)]:
        yield f"{some(units)} {'are' if units[1:] else 'is'} no longer in view."
    before, after = ([str(each.location) for each in game.every(Placeholder)] for game in (then, now))
    if come := [place for place in after if place not in before]:
        yield f'There is now a "?" in {some(come)}.'
    if left := [place for place in before if place not in after]:
        yield f'There is no longer a "?" in {some(left)}.'


def _fate(counter: Counter, loss: Loss | None) -> str:
    if not loss:
        return f"{counter}, which was in {floor_of(counter)}, is gone."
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
    if floor_of(old) != floor_of(new) and not holder_of(new):
        facts.append(f"went {from_to(str(floor_of(old)), str(floor_of(new)))}")
    if old.concealed != new.concealed and not holder_of(new):
        facts.append('has gained a "?"' if new.concealed else 'has lost its "?"')
    if old.type != new.type:
        facts.append(f"is down to a {new.type}")
    if gained := sorted(new.markers - old.markers - _NO_NEWS):
        facts += map(_in_words, gained)
    if lost := sorted(old.markers - new.markers - _NO_NEWS - {Marker.PINNED, Marker.TI}):
        facts.append(f"is no longer marked {series(lost, 'or')}")
    return facts
