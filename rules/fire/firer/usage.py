"""How much one Infantry unit can fire in a Player Turn (A7.35)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden
from rules.crews.readiness import busy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.activity import Volley
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker


def _room(unit: Infantry, more: Sequence[int] = ()) -> int:
    """A squad has two hands, as it were, and any other unit one. Its own firepower takes one, and so does each SW."""
    used = {each for volley in unit.activity.volleys for each in volley.used}
    return (2 if unit.type == "squad" else 1) - len(used.union(more))


def cannot_use(game: Game, unit: Infantry, used: Sequence[int]) -> Iterator[Refusal]:
    """`used` are the serials of the weapons that it would fire, with its own for its own firepower."""
    if state := unit.has(Marker.BROKEN, Marker.MELEE):
        yield forbidden(f"{unit} is marked {state}, so it cannot fire.", "A7.1")
    if unit.holder:
        yield forbidden(f"{unit} is aboard {game.counters[unit.holder]}, and must get down to fire.", "D6.1")
    yield from busy(game, unit)
    if _room(unit, used) < 0:
        most = "two SW, or one and its own firepower" if unit.type == "squad" else "one SW, or its own firepower"
        yield forbidden(f"In a Player Turn {unit} may fire only {most}.", "A7.35")
    elif unit.has(Marker.PREP_FIRE) and not any(each.phase == game.phase for each in unit.activity.volleys):
        yield forbidden(f"{unit} is marked Prep Fire, so it fires no more this turn.", "A7.1")


def fire_marker(game: Game, counter: Counter) -> Marker:
    if counter.side == game.side:
        return Marker.PREP_FIRE
    return Marker.FIRST_FIRE if game.phase == "MPh" and not counter.has(Marker.FINAL_FIRE) else Marker.FINAL_FIRE


def put_fire_marker(play: Play, counter: Counter, marker: Marker | None = None) -> None:
    marker = marker or fire_marker(play.game, play[counter])
    play.mark(counter if marker is Marker.FIRST_FIRE else play.unmark(counter, Marker.FIRST_FIRE), marker)


def note_volley(play: Play, unit: Infantry, volley: Volley) -> None:
    """A defending squad that has fired only a SW is not marked, for it still has its own firepower."""
    unit = play.record(unit, volleys=(*play[unit].activity.volleys, volley))
    if unit.side == play.game.side or unit.serial in volley.used or _room(unit) <= 0 or not volley.used:
        put_fire_marker(play, unit)
