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
_BOOKKEEPING = re.compile(r"Label|Turn Track|^Game Turn|^Reinf|^North$|CVP|^$")
_ARTILLERY = re.compile(r"(?i)\b(SR|AR|OBA)\b|\bFFE|Spotting ?Round|Harass|Battery|\bBlast\b")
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
    (r"(?i)Fire ?Lane", "Fire Lanes", f"A save does not say whose they are: roll their attacks with {code('ift')}."),
    (
        r"(?i)\bSmoke\b|\bWP\b",
        "smoke that has drifted, is a grenade's, or that I cannot read",
        f"I drift smoke by the {code('wind')}. Allow for any other with {code('drm:')}.",
    ),
    (
        r"(?i)Rubble",
        "rubble that is upstairs, or that I cannot read",
        f"Type any on the ground with {code('terrain')}.",
    ),
    ("^Crest", "Crest counters", f"Give each unit there its Crest with {code('put <id> <hex> crest:')}."),
    ("^Phase Track", "the phase track", f"I cannot read its phase, so give that with {code('start phase:')}."),
    ("^(Wind|EC)$", "wind or EC counters that I cannot read", f"Give them with {code('wind')}."),
)


def unused_counters(counters: Sequence[tuple[VaslCounter, Hex]]) -> Iterator[str]:
    """Names the counters that do not come in.

    None is counted, for the number of “?” in a stack could tell a dummy from a unit.
    """
    kinds: dict[tuple[str, str], set[Hex]] = defaultdict(set)
    others: dict[str, set[Hex]] = defaultdict(set)
    shells: dict[str, set[Hex]] = defaultdict(set)
    for counter, hex in counters:
        name = counter.face.name[:MAX_NAME] or counter.image[:MAX_NAME]
        if shell := _artillery_shown(counter):
            shells[shell].add(hex)
        elif kind := next(((noun, advice) for pattern, noun, advice in _KINDS if re.search(pattern, name)), None):
            kinds[kind].add(hex)
        elif not _BOOKKEEPING.search(name):
            others[name].add(hex)
    for (noun, advice), hexes in sorted(kinds.items()):
        yield f"Left out {noun}{_where(hexes)}. {advice}"
    if shells:
        how = f"Make each {code('battery')}, and then put its counter down, like {code('place FFE2 K5 battery:arty')}."
        yield f"Left out offboard artillery: {_named(shells)}. A save says neither whose it is nor its calibre. {how}"
    if others:
        yield f"Left out counters that I do not know: {_named(others)}."


def _artillery_shown(counter: VaslCounter) -> str | None:
    """The name of a counter of offboard artillery. A layer's name comes first, for that tells a FFE's side."""
    names = (*(layer.name for layer in counter.layers), counter.face.name, counter.image)
    return None if counter.unit else next((name[:MAX_NAME] for name in names if _ARTILLERY.search(name)), None)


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
