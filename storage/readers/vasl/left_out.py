"""Naming the counters in view that do not come in from a saved game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rules.board.layout import OFF, Hex
from rules.core.text import code, plural, some
from rules.units.columns import MAX_NAME
from storage.readers.vasl.counters import VaslCounter
from storage.readers.vasl.troops import troop_of

MOST_NAMED = 40
# These bear on no rule: labels, and what players keep track of the game with.
_BOOKKEEPING = re.compile(r"Label|Turn Track|^Game Turn|^Reinf|^North$|CVP|^CC$|H-t-H|^$")
_IN_PART = ("Int. Fire", "Veh Prep Fire", "Veh First Fire")
# Each has a pattern for VASL's name, our name for the kind, and what the players can do.
_KINDS = (
    ("Sniper", "snipers of no nation that I know", f"Put each down with {code('place sniper')}."),
    (r"^\?", "the enemy’s “?” and dummies", "In a battle each side brings in its own, by importing this save."),
    (
        r"\bAL\b|Armor Leader",
        "Armor Leaders that are on no vehicle",
        f"Give each to his AFV, like {code('put pz K5 leader:9-1')}.",
    ),
    (r"\bAcq", "Acquisition", f"A save does not say whose it is: add it to that gun's next shot with {code('drm:')}."),
    (
        r"^Smoke$",
        "smoke that has drifted, or that I cannot read",
        f"I drift smoke by the {code('wind')}. Allow for any other with {code('drm:')}.",
    ),
    (
        r"Rubble|^Shellholes",
        "shellholes, and rubble that is upstairs or that I cannot read",
        f"Type any on the ground with {code('terrain')}.",
    ),
    ("^Flame$|-level Blaze$", "Flames and terrain Blazes", f"Report each with {code('blaze')}."),
    ("^Building$", "cellars and roofs", "Whoever is stacked on one comes in without it."),
    ("^Roadblock", "roadblocks", f"Put each down with {code('place roadblock <hex> across:')}."),
    ("Minefield", "mines that are face down or hidden", f"Their owner puts them down with {code('place mines')}."),
    (
        "^(Foxhole|Trench|Wire|Fort Bldg|Fortified Building)|Pillbox|PTObox",
        "fortifications that are hidden or off board, or that I cannot read",
        f"Put each down with {code('place')}.",
    ),
    ("^Crest", "Crest counters", f"Give each unit there its Crest with {code('put <id> <hex> crest:')}."),
    ("^Hull-Down", "Hull-Down counters", f"Give each vehicle its own with {code('mark <id> hull-down')}."),
    (
        "^POW",
        "captured leaders, unarmed units and prisoners of no nation that I know",
        f"{code('place')} each, and then {code('mark')} it {code('prisoner')} or {code('unarmed')}.",
    ),
    ("^No Quarter", "No Quarter", f"Bring it into force with {code('army <side> no-quarter')}."),
    (
        "^(OBA|AR|SR|FFE|RC|FO|Pre-Register)$",
        "requests, radio contact, Observers and other counters of offboard artillery",
        f"{code('battery')} makes a battery, with any Offboard Observer or Pre-Registered hex.",
    ),
    ("^Phase Track", "the phase track", f"I cannot read its phase, so give that with {code('start phase:')}."),
    ("^(Wind|EC)$", "wind or EC counters that I cannot read", f"Give them with {code('wind')}."),
)


def unused_counters(counters: Sequence[tuple[VaslCounter, Hex]]) -> Iterator[str]:
    """Names the counters that do not come in.

    None is counted, for the number of “?” in a stack could tell a dummy from a unit.
    """
    kinds: dict[tuple[str, str], set[Hex]] = defaultdict(set)
    others: dict[str, set[Hex]] = defaultdict(set)
    for counter, hex in counters:
        name = counter.face.name[:MAX_NAME] or counter.image[:MAX_NAME]
        if kind := next(((noun, advice) for pattern, noun, advice in _KINDS if re.search(pattern, name)), None):
            kinds[kind].add(hex)
        elif not _BOOKKEEPING.search(name):
            others[counter.title[:MAX_NAME] or name].add(hex)
    for (noun, advice), hexes in sorted(kinds.items()):
        yield f"Left out {noun}{_where(hexes)}. {advice}"
    if others:
        yield f"Left out counters that I do not know: {_named(others)}."


def in_part(counters: Sequence[tuple[VaslCounter, Hex]]) -> Iterator[str]:
    """Names the fire markers that say more than ours can."""
    if hexes := {hex for counter, hex in counters if counter.face.name in _IN_PART}:
        what = f"Intensive Fire, No Fire and the counters for a vehicle's single weapons{_where(hexes)}"
        yield f"{what} come in as plain fire markers, so keep track yourselves of what may still fire."


def _named(counters: Mapping[str, set[Hex]]) -> str:
    return some([f"{name}{_where(hexes)}" for name, hexes in sorted(counters.items())], MOST_NAMED)


def _where(hexes: set[Hex]) -> str:
    return f" ({some(on_board, MOST_NAMED)})" if (on_board := sorted(hexes - {OFF})) else ""


def other_windows(counters: Sequence[VaslCounter]) -> Iterator[str]:
    vehicles, others = sum(each.vehicle for each in counters), sum(bool(troop_of(each)) for each in counters)
    if left := [plural(number, noun) for number, noun in ((vehicles, "vehicle"), (others, "other counter")) if number]:
        yield f"Left out {' and '.join(left)} in the Casualties bin or another window."


def stray_markers(strays: Sequence[tuple[str, Hex]]) -> Iterator[str]:
    if hexes := [hex for marker, hex in strays if marker == "burning"]:
        yield f"I cannot tie the Blaze in {some(hexes)} to a wreck. For a terrain Blaze, use {code('blaze')}."
    if hexes := [hex for marker, hex in strays if marker == "ammo-supply"]:
        yield f"I cannot tie the Ammo in {some(hexes)} to a vehicle. For an Ammo Dump, use {code('dump')}."
    if rest := [f"{marker} in {hex}" for marker, hex in strays if marker not in ("burning", "ammo-supply")]:
        yield f"Left out markers that I cannot tie to one counter in view: {some(rest)}."
