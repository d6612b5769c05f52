"""Ground on a board that the bot takes as the ordinary terrain most like it, and the notices that say so."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.board import geometry
from rules.board.buildings import connected
from rules.board.geometry import Point
from rules.board.ground import Ground
from rules.board.sheet import FACTORY, ROWHOUSE
from rules.board.sightline import Sightline
from rules.board.terrain import BORDERS
from rules.core.lines import Line, left_out
from rules.core.text import code

SLOPE, POND, MARKETPLACE = "a slope", "a pond hexside", "a marketplace"


class Differences(NamedTuple):
    """How some ground differs from what it is taken as. Each is a sentence, or nothing where the two are alike."""

    rule: str = "B.1"
    sight: str = ""  # This sentence is for a line that passes through it or across it.
    cover: str = ""  # This sentence is for fire at a unit in it or behind it.
    on_foot: str = ""
    driving: str = ""


_COST = "Its own cost may differ."
_ANY_OTHER = Differences("B.1", "It may block or hinder otherwise.", "Its TEM may differ.", _COST, _COST)
_DEARER = Differences(on_foot=_COST, driving=_COST)
DIFFERENCES = {
    "bocage": Differences(
        "B9.5",
        sight="It stands a level high, and only a unit with Wall Advantage sees or is seen through it from afar.",
        on_foot="Crossing it costs 1 MF more than a wall, and Cavalry cannot.",
        driving="Only a fully-tracked AFV crosses it, at half its MP and with a Bog Check.",
    ),
    "a cactus hedge": Differences("B9.7", on_foot="Infantry crosses only by Minimum Move, Low Crawl or advance."),
    "a roadblock": Differences("B29.4", driving="No vehicle may cross it."),
    ROWHOUSE: Differences("B23.711", driving="An AFV that drives through it makes a Breach."),
    FACTORY: Differences("B23.742", driving="For a vehicle it has its own entrances, costs and Bog Checks."),
    MARKETPLACE: Differences("B23.73", sight="Its upper floor is an obstacle to a line that is above the ground."),
    "a runway": Differences("B7.3", cover="An unarmored unit there has a TEM of -1 against IFT fire."),
    "a deep stream": Differences("B20.43", on_foot="It costs 4 MF, and makes the unit CX."),
    "a ford": Differences("B20.8", on_foot="It costs 2 MF.", driving="Leaving it takes no Bog Check."),
    "a railroad": Differences("B32", driving="A vehicle pays more to cross the rails or follow them."),
    "a plowed field": Differences("B15.6", on_foot="It costs as grain does.", driving="It costs as grain does."),
    "a vineyard": _ANY_OTHER._replace(rule="B12.7", cover="", on_foot="", driving="It takes a Bog Check."),
    "an olive grove": _DEARER._replace(rule="B14.8", sight="It is in leaf all year.", cover="Its TEM is +1."),
    "a cactus patch": _ANY_OTHER._replace(rule="B14.7", cover="Its TEM is +1."),
    "forest": Differences("B13.7", cover="Its TEM is +2.", driving="A vehicle may enter only by a road."),
    "pine woods": Differences("B13.82", on_foot="It costs 1½ MF."),
    "light woods": _ANY_OTHER._replace(rule="B35", sight="On the level it only hinders, by +2.", cover=""),
    "a tower": _ANY_OTHER._replace(rule="B34"),
    "debris": Differences("B37", driving="A fully-tracked vehicle may enter, at ¼ of its MP and with a Bog Check."),
    POND: Differences("B21.13", on_foot="It cannot be crossed.", driving="Only an amphibian can cross it."),
    SLOPE: Differences(cover="A unit up the slope sees further, and may have a TEM."),
}


def sight_notices(line: Sightline) -> Iterator[Line]:
    """The notices of stand-in ground that could change a line of sight. A line that ordinary ground blocks has none."""
    ground, thread = line.ground, line.thread
    first, last = ground.plot(thread.start), ground.plot(thread.end)
    if thread.range == 1 and first.level != last.level and connected(ground, thread.start, thread.end):
        text = "that is a split-level building, where I join the floors that have the same number."
        yield left_out(f"{text} By the rules only those at the same height see each other. {_BY_HAND}", "B23.72")
    if line.surely_blocked:
        if SLOPE in (first.really, last.really):
            yield _in_hex(
                ground, thread.start if first.really == SLOPE else thread.end, SLOPE, _of(SLOPE).cover, _BY_HAND
            )
        return
    met = {
        ink.really: stretch.point
        for stretch in thread.between[::-1]
        for ink in sorted(thread.inks(stretch), key=lambda ink: ink.really)
        if ink.really and ink.terrain not in BORDERS
    }
    for really, point in met.items():
        if (text := _of(really).sight) and not (really == MARKETPLACE and line.is_level_with(point)):
            yield _in_hex(ground, point, really, text, _BY_HAND)
    if thread.range > 1:
        for steps in geometry.hexsides_met(geometry.minus(thread.end, thread.start)):
            one, other = (geometry.plus(thread.start, step) for step in steps)
            if (really := ground.hexside(one, other).really) and (text := _of(really).sight):
                yield _on_hexside(ground, one, other, text, _BY_HAND)
                break


def cover_notices(ground: Ground, target: Point) -> Iterator[Line]:
    if (really := ground.plot(target).really) and (text := _of(really).cover):
        yield _in_hex(ground, target, really, text, f"Correct a shot with {code('drm:')}.")


def step_notices(ground: Ground, origin: Point, to: Point, *, driving: bool, by_road: bool) -> Iterator[Line]:
    """The notices of stand-in ground that could change a step into the next hex.

    A road is a road through any such ground.
    """
    if by_road or origin == to:
        return
    how = f"Give your own cost with {code('mp:')}."
    across, inside = ground.hexside(origin, to).really, ground.plot(to).really
    if across and (text := _of(across).driving if driving else _of(across).on_foot):
        yield _on_hexside(ground, origin, to, text, how)
    if inside and (text := _of(inside).driving if driving else _of(inside).on_foot):
        yield _in_hex(ground, to, inside, text, how)


def street_notices(ground: Ground, point: Point, across: Point, *, driving: bool) -> Iterator[Line]:
    """The notice for Bypass along a hexside that is a narrow street."""
    if ground.narrow_street(point, across):
        hexside = "/".join(ground.map.name(each) or "the edge" for each in sorted((point, across)))
        how = (
            f"A vehicle always has room there, and pays half for Bypass: give that with {code('mp:')}. "
            "It has one lane, and hampers turrets and CC."
            if driving
            else f"Infantry on it may still earn the road bonus, by {code('ruling')}."
        )
        text = f"{hexside} is a narrow street, which I take as any other Bypass. {how}"
        yield left_out(f"{text} Smoke, mines and Residual FP in either hex reach it.", "B31.1")


def building_notices(ground: Ground, origin: Point, to: Point) -> Iterator[Line]:
    """The notices of what is left out of the rules for buildings, and could change a step on foot."""
    if origin == to or not ground.terrain(to).roofed:
        return
    name, inside = ground.map.name(to), connected(ground, origin, to)
    if inside and ground.level(origin) != ground.level(to):
        text = f"{name} is in a split-level building, where I join each floor to the one with the same number."
        yield left_out(f"{text} The rules join those at the same height: use {code('put')}.", "B23.72")


_BY_HAND = f"Correct a shot with {code('drm:')} or {code('ruling')}."


def _of(really: str) -> Differences:
    return DIFFERENCES.get(really, _ANY_OTHER)


def _in_hex(ground: Ground, point: Point, really: str, difference: str, how: str) -> Line:
    text = f"{ground.map.name(point) or 'The next hex'} has {really}, whose rules I do not apply. {difference} {how}"
    return left_out(text, _of(really).rule)


def _on_hexside(ground: Ground, one: Point, other: Point, difference: str, how: str) -> Line:
    really = ground.hexside(one, other).really
    hexside = "/".join(ground.map.name(point) or "the edge" for point in sorted((one, other)))
    return left_out(f"{hexside} is {really}, whose rules I do not apply. {difference} {how}", _of(really).rule)
