"""Naming the counters in view that do not come in from a saved game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.board.layout import OFF, Hex
from rules.core.text import code, plural, some
from rules.units.columns import MAX_NAME
from storage.readers.vasl.counters import VaslCounter
from storage.readers.vasl.troops import troop_of

MOST_NAMED = 40
# These bear on no rule: labels, and what players keep track of the game with.
_BOOKKEEPING = re.compile(r"Label|Turn Track|^Game Turn|^Reinf|^North$|CVP|^$")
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
        r"^(SR|AR|FFE)\b|Spotting Round|Battery (Access|Contact)|\bOBA\b",
        "offboard artillery",
        f"A save gives no calibre: make each {code('battery')}, and {code('place')} its SR, FFE2 or FFEC.",
    ),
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
    for counter, hex in counters:
        name = counter.face.name[:MAX_NAME] or counter.image[:MAX_NAME]
        if kind := next(((noun, advice) for pattern, noun, advice in _KINDS if re.search(pattern, name)), None):
            kinds[kind].add(hex)
        elif not _BOOKKEEPING.search(name):
            others[name].add(hex)
    for (noun, advice), hexes in sorted(kinds.items()):
        yield f"Left out {noun}{_where(hexes)}. {advice}"
    if others:
        named = some([f"{name}{_where(hexes)}" for name, hexes in sorted(others.items())], MOST_NAMED)
        yield f"Left out counters that I do not know: {named}."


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
