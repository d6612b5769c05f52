"""The smoke and rubble in a saved game, by the names that VASL gives its counters."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from storage.readers.vasl.counters import VaslCounter


class SavedSmoke(NamedTuple):
    wp: bool
    dispersed: bool
    hex: Hex = ""


class SavedRubble(NamedTuple):
    terrain: str
    hex: Hex = ""


def _shown(counter: VaslCounter) -> str:
    """The words on a counter in view that is no unit."""
    if counter.vehicle or counter.unit or counter.hidden:
        return ""
    return " ".join([*(layer.name for layer in counter.layers), counter.face.name])


def smoke_of(counter: VaslCounter) -> SavedSmoke | None:
    """The smoke or WP that a shell has laid. The gray kind has drifted there, and a grenade's does not last."""
    if not (found := re.search(r"\bWhite (\+[23] Smoke|\+[12] WP)\b", _shown(counter))):
        return None
    return SavedSmoke(wp=found[1].endswith("WP"), dispersed=found[1] in ("+2 Smoke", "+1 WP"))


def rubble_of(counter: VaslCounter) -> SavedRubble | None:
    """Rubble on the ground. Rubble that lies on an upper floor has no rule here."""
    shown = _shown(counter).lower()
    if counter.floor or "rubble" not in shown or not (found := re.search(r"\b(stone|wood)", shown)):
        return None
    return SavedRubble("stone-rubble" if found[1] == "stone" else "wooden-rubble")
