"""Infantry on foot: what keeps it where it is, and moving on trust on an own board."""

from collections.abc import Iterator, Mapping, Sequence

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.outcomes import Gait
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Halts, never
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.pillboxes import tell_of_bunker
from rules.movement.allotment import walked
from rules.movement.charges_due import charge_comes_first
from rules.movement.costs import ablaze, extras_on_foot
from rules.movement.infantry.footstep import Footstep
from rules.movement.portage import mf_left
from rules.movement.vehicles.driving import sets_out
from rules.sight.discovery import enter, step_into_view
from rules.units.activity import Departure
from rules.units.counters import Gun, Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC


def carry_into(play: Play, unit: Infantry, to: Location) -> Infantry:
    """Puts a unit and its SW in the next Location."""
    gun = next((each for each in play.game.held_by(play[unit]) if isinstance(each, Gun)), None)
    if gun and play[unit].activity.pushing and play.game.phase == "MPh" and not play[unit].has(Marker.BERSERK):
        _bring_along(play, gun, to)
    elif gun and to != play[unit].location and play.game.battle:
        play.say([unit, gun], f"{unit} leaves {gun} behind. To push a Gun, {code('move')} the Gun itself.", "C10.3")
    elif gun and to != play[unit].location:
        how = f"roll for it yourself, {code('put')} the Gun in {to}, and {code('give')} it back by {code('ruling')}"
        play.leave_to_players([unit, gun], f"{unit} leaves {gun} behind. To push it instead, {how}.", "C2.1", "C10.3")
    if play.game.battle and play.game.map.adjacent(play[unit].hex, to.hex):
        for notice in Footstep(play.game, play[unit], play[unit].location, to).notices():
            play.give_notice(unit, notice)
    if to.pillbox != play[unit].in_pillbox:
        tell_of_bunker(play, play[unit])
    if play.game.phase == "MPh":
        for weapon in play.game.weapons_of(play[unit]):
            play.change(weapon, portage="carried")
    return play.shift(unit, to)


def _bring_along(play: Play, gun: Gun, to: Location) -> None:
    """Moves a Gun that is pushed, which is then no longer Emplaced and does not fire in this Player Turn (C2.8)."""
    play.record(play.unmark(gun, Marker.EMPLACED), departures=(*gun.activity.departures, Departure(gun.hex, 0)))
    play.shift(gun, to)


def not_on_foot(game: Game, options: Mapping[str, str]) -> Iterator[Refusal]:
    """Refuses those options of `move` and `cost` that would do nothing for Infantry."""
    if "bypass" in options and not game.battle:
        instead = f"Move it into the hex, and correct any fire at it there with {code('drm:')}."
        yield not_built("Bypass by Infantry on an own board", instead, "A4.3")
    if "crest" in options and not game.battle:
        yield not_built("Crest status on an own board", f"Correct any fire at it with {code('drm:')}.", "B20.9")
    for name in (name for name in ("reverse", "motion", "esb", "drm") if name in options):
        yield impossible(f"{code(name)} is for a vehicle, and not for Infantry.", "A4.1")
    if options.get("mp") == "all":
        yield impossible(f"{code('mp:all')} is for a vehicle. For Infantry, give a number of MF.", "A4.11")
    elif "mp" in options and not game.battle:
        yield impossible(f"On an own board I do not count Infantry's MF, so leave {code('mp:')} out.", "A4.11")


def not_on_wheels(bypass: Sequence[Hex], crest: Hex | None) -> Iterator[Refusal]:
    """Refuses a vehicle what `bypass` and `crest` do only for Infantry."""
    if bypass[1:]:
        yield impossible(f"A vehicle Bypasses one hexside at a time. Begin with {code(f'bypass:{bypass[0]}')}.", "D2.3")
    if crest:
        yield impossible("Only Infantry takes Crest status.", "B20.9")


def cannot_go(game: Game, unit: Infantry) -> Iterator[Refusal]:
    """The refusals that keep a unit where it is, in either kind of game."""
    if game.phase != "RtPh" or game.battle:
        but = f"Unless it uses {code('rout')}" if game.battle else "Unless it routs"
        yield from game.wrong_phase(f"{but}, {unit} may move", unit.side, ("MPh", "APh"), "D10.2")
    yield from busy(game, unit, "C10.3" if unit.activity.pushing else "D10.5")
    yield from charge_comes_first(game)
    if unit.holder:
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}. It must {code('unload')}.", "D6.1")


def leaders_needed(game: Game, stack: Sequence[Infantry]) -> Iterator[Refusal]:
    """Refuses a move that leaves a needed leader behind (A4.12).

    A MMC that has spent its leader's bonus must end its MPh with him.
    """
    first, going = stack[0], {unit.serial for unit in stack}
    if first.activity.stack is None or not any(unit.type == "leader" for unit in stack):
        return
    with_them = (each for each in game.at(first.location, Infantry) if each.activity.stack == first.activity.stack)
    able = (each for each in with_them if not (each.holder or each.has(Marker.BROKEN, Marker.PINNED)))
    staying = [each for each in able if each.serial not in going]
    left = mf_left(game, staying)
    for unit in staying:
        if unit.type in MMC and left[unit.serial] + (not unit.activity.off_road) < 0:
            yield forbidden(f"{unit} has used its leader's MF, so he stays with it to the end of its MPh.", "A4.12")


def cannot_walk(game: Game, unit: Infantry, path: tuple[Hex, ...]) -> Iterator[Refusal]:
    """The refusals of a path on foot on an own board."""
    yield from cannot_go(game, unit)
    if game.phase == "MPh" and unit.has(Marker.PREP_FIRE) and unit.activity.volleys:
        yield forbidden(f"{unit} is marked Prep Fire, so it does not move.", "A4.1")
    if path == (unit.hex,):
        yield impossible(f"{unit} is in {unit.hex} already.")
    for origin, hex in zip((unit.hex, *path), path, strict=False):
        yield from ablaze(game, hex)
        if game.phase == "APh" and game.barred(origin, hex):
            yield forbidden(f"Infantry cannot advance across the barrier from {origin} to {hex}.", "A3")


def walk(play: Play, stack: Sequence[Infantry], path: tuple[Hex, ...], halts: Halts = never) -> tuple[Hex, ...]:
    """Walks along the path, and returns the hexes that are yet to be entered."""
    opening, done, play.answer["extra"] = play.say_later(stack), 0, 0
    while done < len(path) and not (done and halts()):
        for unit in stack:
            _walk_into(play, play[unit], path[done])
        for extra in extras_on_foot(play.game, path[done]):
            play.say(stack, f"{path[done]} costs {extra.value} more MF for {extra.why}.", *extra.rules, kind="ledger")
            play.answer["extra"] += extra.value
        done += 1
    gait: Gait = "advance" if play.game.phase == "APh" else "rout" if play.game.phase == "RtPh" else "walk"
    outcome = walked([play[unit] for unit in stack], (stack[0].hex, *path[:done]), gait)
    opening(" ".join(sets_out(play[unit], path[:done]) for unit in stack), outcome)
    return path[done:]


def _walk_into(play: Play, unit: Infantry, hex: Hex) -> None:
    if play.game.phase == "MPh":
        play.record(unit, path=tuple(dict.fromkeys((*unit.activity.path, unit.hex, hex))), moving=True, residual_met=0)
    enter(play, carry_into(play, unit, Location(hex)), Location(hex))
    step_into_view(play, unit)
    play.emit(Walked(play[unit]))
