"""When and where a card's reinforcements may come on (A2.5), and that nobody who has left comes back (A2.6)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.text import some
from rules.engine.card import Area, Group
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter
from rules.units.markers import Marker

MOST_SUGGESTED = 8
WIDER_BY = 4  # Each turn of delay lets a unit enter this many hexes farther off.


def arriving_with(game: Game, counter: Counter) -> Group | None:
    """The group by whose turn and hexes a counter has yet to enter. One that may come later always has time."""
    group = game.card.groups.get(counter.group) if counter.hex == OFF and not counter.has(Marker.EXITED) else None
    return group if group and group.turn and (group.later or group.name not in game.card.earlier) else None


def turn_due(game: Game, counter: Counter, group: Group) -> int:
    delay = game.card.delays.get(counter.serial)
    return delay.turn if delay else group.turn


def may_come_on(game: Game, counter: Counter) -> bool:
    """Whether a counter that is off board may enter in this Game Turn."""
    group = arriving_with(game, counter)
    return turn_due(game, counter, group) <= game.turn if group else not counter.has(Marker.EXITED)


def entry_hexes(game: Game, counter: Counter, group: Group) -> list[Hex]:
    """The hexes by which the counter may come on now, in map order."""
    area: Area = group.later if group.later and game.turn > group.turn else group.enter
    if group.one_hex and (taken := game.card.entered_by.get(group.name)) in area:
        area = frozenset({taken})
    if delay := game.card.delays.get(counter.serial):
        area = frozenset(filter(game.map.on_the_edge, game.map.within(delay.wider, area)))
    return sorted(area, key=game.map.point)


def some_entry_hexes(game: Game, counter: Counter) -> list[Hex]:
    """A few of the hexes by which a counter of a card's group may come on, for a suggestion."""
    hexes = entry_hexes(game, counter, group) if (group := arriving_with(game, counter)) else []
    return hexes[:: len(hexes) // MOST_SUGGESTED + 1]


def cannot_come_on(game: Game, movers: Sequence[Counter], hex: Hex) -> Iterator[Refusal]:
    """Refuses the first of these units that may not enter by that hex, or not yet, or ever again."""
    for unit in movers:
        group = arriving_with(game, unit)
        if unit.has(Marker.EXITED):
            yield forbidden(f"{unit} has left the map, and cannot return.", "A2.6")
        elif group and (due := turn_due(game, unit, group)) > game.turn:
            yield forbidden(f"{unit} comes on in turn {due}, and this is turn {game.turn}.", "A2.5")
        elif group and hex not in (hexes := entry_hexes(game, unit, group)):
            why = ", as the first of its group did" if game.card.entered_by.get(group.name) in hexes[:1] else ""
            choice = hexes[0] if len(hexes) == 1 else f"one of {some(hexes, 12)}"
            yield forbidden(f"{unit} must come on by {choice}{why}. Begin its path there.", "A2.5")
        else:
            continue
        return


def note_entry(play: Play, event: Entered) -> None:
    """Notes the hex that the first of a group takes, if the rest must follow it."""
    card, unit = play.game.card, event.counter
    group = card.groups.get(unit.group) if event.origin and event.origin.hex == OFF else None
    if group and group.one_hex and not event.by_hand and unit.serial not in card.delays:
        play.set(card=replace(card, entered_by=card.entered_by | {group.name: unit.hex}))
