"""Our markers, from VASL's marker counters and from the layers on a vehicle's own counter."""

import re
from collections.abc import Iterator, Sequence

from rules.core.text import fold
from rules.units.markers import AMMO_TYPES, FIRE_MARKERS, MOUNTS, Marker
from rules.units.personnel import SMC
from storage.readers.vasl.counters import VaslCounter
from storage.readers.vasl.troops import Troop

# The keys are the folded name of the picture that is showing, or else of the counter.
_MARKERS = {
    **{"blaze": "burning", "scrounge": "scrounged", "scrounged": "scrounged"},
    **dict.fromkeys(("ammo", "ammob", "ammosupply"), "ammo-supply"),
    **dict.fromkeys(("immob", "immobile", "immobilized"), "immobilized"),
    **dict.fromkeys(("abandon", "aband", "abandoned"), "abandoned"),
    **{"motion": "motion", "bog": "bogged", "mired": "mired", "shock": "shocked", "lowammo": "low-ammo"},
    **{"stun": "stunned", "stunb": "stun+1", "stunr": "stunned recalled", "recall": "recalled"},
    **{f"no{ammo}": f"no-{ammo}" for ammo in AMMO_TYPES},
    **{f"malf{weapon}": f"{weapon}-malfunctioned" for weapon in MOUNTS},
    **{f"dis{weapon}": f"{weapon}-disabled" for weapon in MOUNTS},
    **{"nocannister": "no-canister", "malfgun": "ma-malfunctioned", "disgun": "ma-disabled"},
    **{"pin": "pinned", "pinned": "pinned", "dm": "dm", "cx": "cx", "ti": "ti", "melee": "melee"},
    **{
        "disrupt": "disrupted",
        "disrupted": "disrupted",
        "berserk": "berserk",
        "wound": "wounded",
        "fanatic": "fanatic",
    },
    **dict.fromkeys(("encirc", "encircle", "encircled", "encirclement"), "encircled"),
    **dict.fromkeys(("walladv", "walladvan", "walladvantage"), "wall-advantage"),
    **{"prep": "prep-fire", "prepfire": "prep-fire", "firstfire": "first-fire", "1stfire": "first-fire"},
    **{"finalfire": "final-fire", "boundfire": "bounding-fire", "boundingfire": "bounding-fire"},
}
FOR_INFANTRY = ("encircled", "pinned", "dm", "cx", "ti", "melee", "disrupted", "berserk", "wounded", "fanatic")
# The damage layers have no names, only pictures.
_LAYERS = {
    **{"mimmo": "immobilized", "mbog": "bogged", "mired": "mired"},
    **{f"m{weapon}ma?lf": f"{weapon}-malfunctioned" for weapon in MOUNTS},
    **{f"m{weapon}x": f"{weapon}-disabled" for weapon in MOUNTS},
}
_ONLY_FOR_VEHICLES = ("burning", "scrounged")  # Any other could be meant for a Gun or Infantry.


def markers_of(counter: VaslCounter) -> list[str]:
    """What a marker counter stands for, with `bu` for shut hatches. Any other counter stands for nothing."""
    if counter.vehicle or counter.unit:
        return []
    if fold(counter.face.name).startswith("buce") or counter.face.name in ("CE", "BU"):
        hatch = re.search(r"\b(CE|BU)\b", " ".join([*(layer.name for layer in counter.layers), counter.face.name]))
        return [hatch[1].lower()] if hatch else []
    showing = next((layer.image for layer in counter.layers if layer.image), counter.face.image)
    names = (showing, *(layer.name for layer in counter.layers[:1]), counter.face.name)
    return next(filter(None, (_MARKERS.get(fold(name)) for name in names)), "").split()


def damage(vehicle: VaslCounter) -> Iterator[str]:
    for image in {fold(layer.image) for layer in vehicle.layers if layer.image.startswith("m")}:
        yield from (marker for pattern, marker in _LAYERS.items() if re.match(pattern, image))


def can_bear(vehicle: VaslCounter, marker: str) -> bool:
    if marker == "scrounged" or marker.endswith(("-malfunctioned", "-disabled")):
        return True
    return vehicle.wreck == (marker == "burning")


def bearers(marker: str, at: int, counters: Sequence[VaslCounter], troops: Sequence[Troop | None]) -> list[int]:
    """Which of the counters in one place bear the marker at index `at`."""
    if marker in FIRE_MARKERS:  # One of these serves all that is under it.
        under = [i for i in range(at) if counters[i].stack == counters[at].stack]
        return [i for i in under if troops[i] or (counters[i].vehicle and not counters[i].wreck)]
    if marker == Marker.WALL_ADVANTAGE:
        under = [i for i in range(at) if counters[i].stack == counters[at].stack and not counters[i].wreck]
        return [i for i in under if counters[i].vehicle or ((troop := troops[i]) and troop.kind == "infantry")]
    if marker not in FOR_INFANTRY:
        index = _armed_bearer(marker, at, counters, troops)
        return [] if index is None else [index]
    fit = [i for i, troop in enumerate(troops) if troop and _goes_on(troop, marker)]
    if marker in ("melee", "encircled"):
        return fit
    stacked = [i for i in fit if counters[i].stack == counters[at].stack]
    if under := [i for i in stacked if i < at]:
        return under if marker in ("pinned", "dm", "cx", "ti") else under[-1:]  # One of these serves a whole stack.
    return stacked[:1] or (fit if len(fit) == 1 else [])


def on_troops(marker: str) -> str:
    """What a marker means on Infantry, a SW or a Gun. A Bounding Fire counter there is Opportunity Fire (A7.25)."""
    return Marker.OPPORTUNITY.value if marker == Marker.BOUNDING_FIRE else marker


def _goes_on(troop: Troop, marker: str) -> bool:
    if troop.kind != "infantry":
        return False
    if marker == "wounded":
        return troop.unit_kind in SMC
    return marker in ("melee", "encircled") or ("broken" in troop.markers) == (marker in ("dm", "disrupted"))


def _armed_bearer(marker: str, at: int, counters: Sequence[VaslCounter], troops: Sequence[Troop | None]) -> int | None:
    """The index of the marker's bearer: the nearest vehicle or Gun under it in its stack, or else over it, or else
    the only one there.
    """
    stack = [i for i, counter in enumerate(counters) if counter.stack == counters[at].stack]
    fit = [i for i, counter in enumerate(counters) if counter.vehicle and can_bear(counter, marker)]
    if marker != "bu" and "gun" in Marker(marker).bearers:
        fit += [i for i, troop in enumerate(troops) if troop and troop.kind == "gun"]
    if stacked := set(stack).intersection(fit):
        return min(stacked, key=lambda i: (i > at, abs(i - at)))
    if marker not in _ONLY_FOR_VEHICLES and any(counters[i].unit for i in stack):
        return None
    return fit[0] if len(fit) == 1 else None
