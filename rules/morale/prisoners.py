"""Prisoners and their Guards (A20.5 to A20.54)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.core.refusal import Refusal, impossible
from rules.core.sides import Side
from rules.core.text import bold, code, series
from rules.engine.events import CounterEvent, Entered, LeftBehind, Marked, Unmarked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.morale.left_out import has_a_player
from rules.units.counters import Counter, Dummy, Infantry, Prisoner, holder_of
from rules.units.ids import name_after
from rules.units.markers import Marker
from rules.units.personnel import MMC, SMC
from rules.units.places import footing

_MOST_PRISONERS = 5  # A Guard holds this many times its own US# (A20.51).
_CAPTIVE = frozenset({Marker.PRISONER, Marker.UNARMED})


def unit_size(unit: Counter) -> int:
    """The US# of Infantry (A1.6)."""
    return 1 if unit.type in SMC else 2 if unit.type in MMC and unit.type != "squad" else 3


def prisoners_of(game: Game, guard: Counter) -> list[Prisoner]:
    return [each for each in game.at(guard.location, Prisoner) if each.holder == guard.serial]


def is_outnumbered(game: Game, guard: Counter) -> bool:
    """Whether the unit is a Guard that is smaller than its prisoners, and so cannot fire or Interdict (A20.52)."""
    return sum(map(unit_size, prisoners_of(game, guard))) > unit_size(guard)


def has_room(game: Game, guard: Infantry, captive: Counter) -> bool:
    others = (each for each in prisoners_of(game, guard) if each.serial != captive.serial)
    return sum(map(unit_size, (captive, *others))) <= _MOST_PRISONERS * unit_size(guard)


def may_guard(unit: Infantry, captive: Counter) -> bool:
    """Whether the unit is an armed enemy of the captive that is neither berserk nor hidden (A20.2, A20.5)."""
    real = not (isinstance(unit, Dummy) or unit.uses_hip)
    return real and unit.side != captive.side and not unit.has(Marker.UNARMED, Marker.BERSERK)


def best_guard(game: Game, units: Iterable[Infantry], captive: Counter) -> Infantry | None:
    """The largest of these units that could guard the captive, and then the first placed."""
    able = (each for each in units if may_guard(each, captive) and has_room(game, each, captive))
    return min(able, key=lambda each: (-unit_size(each), each.serial), default=None)


def guards_at_hand(game: Game, captive: Counter) -> list[Infantry]:
    """The Infantry on foot in the captive's Location."""
    return [each for each in game.at(captive.location, Infantry) if not each.holder]


def same_men(unit: Infantry | Prisoner) -> dict[str, Any]:
    """The fields that stay the same as Infantry is captured or freed."""
    kept = ("name", "type", "side", "nation", "hex", "floor", "serial", "knowledge", "strength", "printed", "saved_as")
    return {name: getattr(unit, name) for name in (*kept, "group", "in_pillbox", "inside")}


def take_prisoner(play: Play, unit: Infantry, guard: Infantry | None) -> Infantry | Prisoner:
    """Exchanges a unit for an unarmed counter, which is with its Guard, or is free if it has none (A20.21, A20.5)."""
    unit = play.reveal(unit)
    fields, wounds = same_men(unit), unit.markers & {Marker.WOUNDED}
    fields["name"] = name_after(unit, "prisoner")
    play.emit(LeftBehind(unit, tuple(play.game.held_by(unit))))
    play.remove(unit, eliminated=False)
    if not guard:
        return play.add(Infantry(**fields, markers=wounds | {Marker.UNARMED}))
    fields |= footing(guard.location, guard.inside)
    return play.add(Prisoner(**fields, markers=wounds | _CAPTIVE, holder=guard.serial))


def set_free(play: Play, prisoner: Prisoner, why: str) -> None:
    """Gives a prisoner back to its own side. A MMC is still unarmed, but a SMC never is (A20.5, A20.551)."""
    markers = play[prisoner].markers - (_CAPTIVE if prisoner.type in SMC else {Marker.PRISONER})
    unit = play.swap(Infantry(**same_men(play[prisoner]), markers=markers))
    state = "" if unit.type in SMC else ", but unarmed"
    play.say(unit, f"{why}, so {unit} is {bold('free')}{state}.", "A20.5", outcome=became(unit, "freed"))


def put_under_guard(play: Play, prisoner: Prisoner, guard: Infantry) -> None:
    play.change(prisoner, holder=guard.serial)
    play.say(guard, f"{guard} now guards {prisoner}.", "A20.5", outcome=became([guard, prisoner], "guarding"))


def relieve_guards(play: Play, event: CounterEvent | None = None) -> None:
    """Finds another Guard for each prisoner whose own is gone or is now too small, or else frees it (A20.5)."""
    if not (prisoners := play.game.every(Prisoner)):
        return
    for prisoner in reversed(prisoners):
        guard = play.game.counters.get(prisoner.holder or 0)
        if isinstance(guard, Infantry) and guard.side != prisoner.side and not has_room(play.game, guard, prisoner):
            play.change(prisoner, holder=None)
    for prisoner in play.game.every(Prisoner):
        if (guard := play.game.counters.get(prisoner.holder or 0)) and guard.side != prisoner.side:
            continue
        if relief := best_guard(play.game, guards_at_hand(play.game, prisoner), prisoner):
            put_under_guard(play, prisoner, relief)
        else:
            set_free(play, prisoner, "Nobody is left to guard it")


def bring_prisoners_along(play: Play, event: Entered) -> None:
    """Keeps each prisoner with its Guard, however the Guard has moved (A20.53)."""
    for prisoner in play.game.every(Prisoner):
        if (guard := play.game.counters.get(prisoner.holder or 0)) and guard.location != prisoner.location:
            play.change(prisoner, hex=guard.hex, floor=guard.floor)


def cannot_be_marked(game: Game, counter: Counter, marker: Marker) -> Iterator[Refusal]:
    """Refuses a marker that no prisoner bears, and a new prisoner that nobody could guard."""
    if isinstance(counter, Prisoner):
        if marker not in (Marker.WOUNDED, *_CAPTIVE):
            yield impossible(f"{counter} is a prisoner, and the {marker} marker does not go on one.", "A20.54")
    elif not game.battle:
        yield impossible("On an own board, prisoners are yours to keep track of.", "A20.5")
    elif holder_of(counter) or not best_guard(game, guards_at_hand(game, counter), counter):
        yield impossible(f"A prisoner needs a Guard, and no enemy Infantry with {counter} could be one.", "A20.5")


def capture_by_hand(play: Play, event: Marked) -> None:
    """Makes a prisoner of Infantry that a player has marked as one. It keeps its name."""
    if event.marker is Marker.PRISONER and isinstance(unit := play.get(event.counter), Infantry):
        guard = best_guard(play.game, guards_at_hand(play.game, unit), unit)
        prisoner = play.rename(take_prisoner(play, unit, guard), unit.name)
        if guard and isinstance(prisoner, Prisoner):
            put_under_guard(play, prisoner, guard)


def free_by_hand(play: Play, event: Unmarked) -> None:
    if event.marker is Marker.PRISONER and isinstance(prisoner := play.get(event.counter), Prisoner):
        set_free(play, prisoner, "It has no Guard")


def _as_a_target(play: Play, prisoner: Prisoner, attacker: Side | None) -> Infantry:
    unit = play.swap(Infantry(**same_men(prisoner), markers=prisoner.markers))
    return play.record(unit, under_own_fire=attacker == prisoner.side)


def lose_with_a_vehicle(play: Play, prisoner: Prisoner) -> None:
    """Eliminates a prisoner aboard a vehicle that is destroyed, which is taken to be its own side's doing (D6.9)."""
    play.remove(_as_a_target(play, prisoner, prisoner.side))


@contextmanager
def under_fire_with(
    play: Play, guards: Iterable[Infantry], attacker: Side | None
) -> Iterator[list[tuple[Infantry, Infantry]]]:
    """Gives each prisoner that is under fire with its Guard, as unarmed Infantry until the attack is over (A20.54).

    Fire from within the Location spares prisoners, so it is taken to be such if their friends are there, and are not
    held in Melee.
    """
    game = play.game
    pairs = [
        (_as_a_target(play, prisoner, attacker), guard)
        for guard in guards
        for prisoner in prisoners_of(game, guard)
        if all(each.side == guard.side or each.has(Marker.MELEE, *_CAPTIVE) for each in guards_at_hand(game, guard))
    ]
    yield pairs
    for unit, guard in pairs:
        if isinstance(left := play.get(unit), Infantry):
            holder = guard.serial if guard in play else None
            play.swap(Prisoner(**same_men(left), markers=left.markers, holder=holder))


def tell_of_the_unarmed(play: Play, event: Entered) -> None:
    """Tells the players of the CC that armed Infantry may make at once on the unarmed whom it walks in on (A20.54)."""
    game, mover = play.game, play.get(event.counter)
    if not (game.battle and game.phase == "MPh" and isinstance(mover, Infantry) and mover.activity.moving):
        return
    met = [each for each in game.at(mover.location, Infantry) if each.has(Marker.UNARMED) and may_guard(mover, each)]
    if met and has_a_player(play, mover.side):
        text = f"a CC on unarmed {series(met)} in this MPh. {code('roll')} it now, or leave it for the CCPh."
        play.leave_to_players(met, text, "A20.54")
