"""The smoke and rubble in a saved game, by the names that VASL gives its counters."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from storage.readers.vasl.counters import VaslCounter


class SavedSmoke(NamedTuple):
    wp: bool
    dispersed: bool
    grenade: bool = False
    floor: int = 0
    hex: Hex = ""


class SavedRubble(NamedTuple):
    terrain: str
    hex: Hex = ""


_SMOKE = {
    "White +3 Smoke": SavedSmoke(wp=False, dispersed=False),
    "White +2 Smoke": SavedSmoke(wp=False, dispersed=True),
    "White +2 WP": SavedSmoke(wp=True, dispersed=False),
    "White +1 WP": SavedSmoke(wp=True, dispersed=True),
    "Smoke grenade +2": SavedSmoke(wp=False, dispersed=False, grenade=True),
    "WP grenade +1": SavedSmoke(wp=True, dispersed=False, grenade=True),
}


def smoke_of(counter: VaslCounter) -> SavedSmoke | None:
    """The smoke or WP that a shell or a grenade has laid. The gray kind has only drifted there."""
    smoke = _SMOKE.get(counter.in_view_as)
    return smoke._replace(floor=counter.floor) if smoke and smoke.grenade else smoke


def rubble_of(counter: VaslCounter) -> SavedRubble | None:
    """Rubble on the ground. Rubble that lies on an upper floor has no rule here."""
    if counter.floor or not (found := re.fullmatch(r"(Stone|Wood) Rubble( Ground Level)?", counter.in_view_as)):
        return None
    return SavedRubble("stone-rubble" if found[1] == "Stone" else "wooden-rubble")
