"""Armor Leader counters, each of which goes to the vehicle that it is stacked on (D3.41)."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.core.sides import side_of
from rules.units.armor_leaders import GRADES
from storage.readers.vasl.counters import VaslCounter
from storage.readers.vasl.nations import owner


def _grade_of(counter: VaslCounter) -> str | None:
    """The grade that an Armor Leader's counter shows. Any other counter has none."""
    if counter.vehicle or not re.search(r"\bAL\b", counter.face.name):
        return None
    shown = (face.name.partition(" ")[0] for face in (*counter.layers, counter.face))
    return next((grade for grade in shown if grade in GRADES), None)


def _could_lead(leader: VaslCounter, vehicle: VaslCounter) -> bool:
    nations = leader.painted or leader.maker, owner(vehicle.maker, vehicle.colours)
    enemies = len({side_of(nation) for nation in nations if nation}) > 1
    return not (vehicle.wreck or vehicle.leader or enemies)


def with_armor_leaders(counters: Iterable[VaslCounter]) -> list[VaslCounter]:
    """The counters, with each Armor Leader that is on a vehicle made a part of that vehicle.

    A hidden counter is never tied to one in view, for what is said of the second would tell of the first.
    """
    kept: list[VaslCounter] = []
    topmost: dict[tuple[str, bool], int] = {}  # Each is the index of the topmost vehicle so far in a stack.
    for counter in counters:
        at = topmost.get((counter.stack, counter.hidden))
        if at is not None and (grade := _grade_of(counter)) and _could_lead(counter, kept[at]):
            kept[at] = replace(kept[at], leader=grade)
            continue
        if counter.vehicle:
            topmost[counter.stack, counter.hidden] = len(kept)
        kept.append(counter)
    return kept
