"""A run of orders told as a short story. The log has each of them in full."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.views.changes import only_moved, what_changed
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.sides import Seats, Side, enemy_of, sides_of
from rules.core.text import bold, code, halves, series
from rules.engine.game import Game
from rules.engine.language import parse
from rules.engine.views import view
from rules.first_fire.plotted import in_a_list
from rules.movement.allotment import mp_tally
from rules.movement.marching import goes
from rules.scenario.director import decided
from rules.units.counters import Armed, Infantry, Vehicle, holder_of
from storage.journal import Entry

_GOING = ("move", "pass", "next", "stop", "resume", "start")
_ON_THE_WAY = ("Mechanical Reliability", "Bog Check")
_ON_FOOT = {"APh": "advance", "RtPh": "rout"}


class Beat(NamedTuple):
    entry: Entry
    before: Game
    after: Game


def story(beats: Sequence[Beat], seats: Seats, player: Seats, *, led: bool) -> list[Line]:
    """What the seats may read of the beats. The channel's story is in the player's words, so that he reads it once.

    With `led`, the first beat is the player's own action, and any dice of that are told in full.
    """
    lines: list[Line] = []
    for (uneventful, _), run in groupby(beats, lambda beat: (_is_uneventful(beat, seats), beat.before.clock)):
        together = list(run)
        if uneventful:
            lines += _travel(view(together[0].before, seats), view(together[-1].after, seats), player)
            if rolls := [roll for beat in together for roll in beat.entry.rolls_for(seats)]:
                lines.append(Line(f"On the way, to no effect: {_dice(rolls)}."))
        for beat in () if uneventful else together:
            brief = beat.entry.command.startswith("fire") and not (led and beat is beats[0])
            lines += _shot(beat, seats) if brief else _without_sums(beat, seats, player)
        then, now = together[0].before, together[-1].after
        if now.side != then.side and together[-1] is not beats[-1]:
            lines.append(Line(bold(f"Turn {now.turn}, the {now.side.title()} side's."), routine=True))
    return [*lines, *_where_it_stands(beats, seats, told=bool(lines))] if beats else []


def _without_sums(beat: Beat, seats: Seats, player: Seats) -> list[Line]:
    """A move's lines without its sums.

    The reader is spared the reckoning of another side's MP, unless its move has run into something.
    """
    lines = _in_full(beat.entry, seats)
    if sides_of(player) == (beat.before.side,) or beat.entry.revealed or beat.before.phase != "MPh":
        return lines
    return [line for line in lines if line.rules[:1] not in (("D10.2",), ("D2.13",))]


def _in_full(entry: Entry, seats: Seats) -> list[Line]:
    """An entry's lines, without the passing of phases and steps."""
    lines = entry.told_to(seats)
    return [line for line in lines if not (line.routine and line.rules in (("A3",), ("A8.1",)))]


def _where_it_stands(beats: Sequence[Beat], seats: Seats, *, told: bool) -> list[Line]:
    """The lines that say where the game stands.

    A story is never left empty, since the next player's mention goes out with it.
    """
    game = view(beats[-1].after, seats)
    lines = [line for line in beats[-1].entry.lines_for(seats) if line.routine and line.rules == ("A3",)]
    if game.plot.held and not game.plot.orders:
        held = in_a_list(game.plot.held, game)
        lines.append(Line(f"Held back until you {code('resume')}: {held}.", routine=True))
    elif not lines and not (told and (game.decision or decided(game))):
        when = "still" if game.clock == beats[0].before.clock else "now"
        lines.append(Line(f"It is {when} the {game.side.title()} {game.phase}.", routine=True))
    return lines


def _is_uneventful(beat: Beat, seats: Seats) -> bool:
    """Whether units have moved, or phases have passed, and that is all."""
    entry, before, after = beat.entry, view(beat.before, seats), view(beat.after, seats)
    same = (before.scenario, before.work) == (after.scenario, after.work) and only_moved(before, after)
    harmless = all(roll.purpose in _ON_THE_WAY for roll in entry.rolls)
    return entry.kind == "action" and entry.command.startswith(_GOING) and same and harmless


def _travel(then: Game, now: Game, player: Seats) -> Iterator[Line]:
    trips: dict[object, list[Vehicle | Infantry]] = {}
    for unit in now.counters.values():
        old = then.counters.get(unit.serial)
        if old and old.hex != unit.hex and isinstance(unit, Vehicle | Infantry) and not holder_of(unit):
            trips.setdefault((old.hex, unit.hex, isinstance(unit, Vehicle) and unit.serial), []).append(unit)
    if trips:
        yield Line(" ".join(_trip(then, now, units, player) for units in trips.values()))


def _trip(then: Game, now: Game, units: list[Vehicle | Infantry], player: Seats) -> str:
    first = units[0]
    verb = "drive" if isinstance(first, Vehicle) else _ON_FOOT.get(then.phase, "move")
    text = f"{goes(units, verb)} from {then.counters[first.serial].hex} to {first.hex}"
    if sides_of(player) != (first.side,) or now.phase != "MPh":
        return f"{text}."
    return (
        f"{text}: {mp_tally(first) if isinstance(first, Vehicle) else f'{halves(first.activity.mf_spent)} MF spent'}."
    )


def _shot(beat: Beat, seats: Seats) -> list[Line]:
    """A shot's lines. A shot that decides the battle, or sets off an explosion, is told in full."""
    entry, before, after = beat
    purposes = {roll.purpose for roll in entry.rolls}
    if before.scenario != after.scenario or not purposes or any("explosion" in each for each in purposes):
        return _in_full(entry, seats)
    words = parse(entry.command).words
    firers = words["id"].split(",")
    weapon = "".join(f" {words[name].upper()}" for name in ("weapon", "ammo") if name in words)
    then, now = view(before, seats), view(after, seats)
    side: Side = "axis" if entry.seat == "axis" else "allied"
    harm = what_changed(then, now, enemy_of(side)) or ["A miss." if purposes <= {"To Hit", "PF"} else "No effect."]
    if "ammo" in words and _rounds_fired(then) == _rounds_fired(now):  # C8.9
        harm = ["It finds no such round."]
    dice, outcome = _dice(entry.rolls_for(seats)), " ".join([*harm, *what_changed(then, now, side)])
    opening = f"{series(map(bold, firers))} {'fire' if firers[1:] else 'fires'}{weapon} at {bold(words['target'])}"
    return [Line(f"{opening}: {dice}. {outcome}", ("C3.3" if "To Hit" in purposes else "A7.3",))]


def _rounds_fired(game: Game) -> int:
    return sum(len(each.activity.shots) for each in game.every(Armed))


def _dice(rolls: Sequence[Roll]) -> str:
    return ", ".join(f"{roll.purpose} {roll}" for roll in rolls)
