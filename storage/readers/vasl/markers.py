"""Our markers, from VASL's marker counters and from the layers on a vehicle's own counter."""

import re
from collections.abc import Iterator, Sequence

from rules.core.text import fold
from rules.units.markers import AMMO_TYPES, FIRE_MARKERS, MOUNTS, Marker
from rules.units.personnel import SMC
from storage.readers.vasl.counters import VaslCounter
from storage.readers.vasl.troops import Troop

NOT_EMPLACED = "not-emplaced"
# The keys are the folded name of the picture that is showing, or else the counter's title, or else its plain name.
_MARKERS = {
    **{"blaze": "burning", "scrounged": "scrounged", "ammo": "ammo-supply", "lowammo": "low-ammo"},
    **{"immob": "immobilized", "aband": "abandoned", "motion": "motion", "bog": "bogged", "mired": "mired"},
    **{"shock": "shocked", "uk": "uk"},
    **{"stun": "stunned", "stunb": "stun+1", "stunr": "stunned recalled", "recall": "recalled"},
    **{f"no{ammo}": f"no-{ammo}" for ammo in AMMO_TYPES},
    **{f"malf{weapon}": f"{weapon}-malfunctioned" for weapon in MOUNTS},
    **{f"dis{weapon}": f"{weapon}-disabled" for weapon in MOUNTS},
    **{"malfgun": "ma-malfunctioned", "disgun": "ma-disabled", "limbered": "limbered", "nonemplgun": NOT_EMPLACED},
    **{"pin": "pinned", "dm": "dm", "cx": "cx", "ti": "ti", "melee": "melee", "hthmelee": "melee"},
    **{"disrupt": "disrupted", "berserk": "berserk", "wounded": "wounded", "fanatic": "fanatic"},
    **{"heroicb": "heroic wounded", "heroic": "heroic", "encircled": "encircled", "walladvan": "wall-advantage"},
    **dict.fromkeys(("prepfire", "advfire", "intfire", "nofire", "vehprepfire"), "prep-fire"),
    **dict.fromkeys(("bndfire", "oppfire"), "bounding-fire"),
    **dict.fromkeys(("firstfire", "vehfirstfire"), "first-fire"),
    **dict.fromkeys(("finalfire", "intdeffire", "nodeffire", "vehfinalfire"), "final-fire"),
}
FOR_INFANTRY = (
    *("encircled", "pinned", "dm", "cx", "ti", "melee"),
    *("disrupted", "berserk", "wounded", "fanatic", "heroic"),
)
# These fire markers serve only some kinds of counter.
_FIRED_BY = {
    **{"First Fire IFP": ("infantry",), "First Fire SW": ("weapon", "gun")},
    **dict.fromkeys(("Veh Prep Fire", "Veh First Fire", "Veh Final Fire"), ("vehicle",)),
}
# The damage layers have no names, only pictures.
_LAYERS = {
    **{"mimmo": "immobilized", "mbog": "bogged", "mired": "mired"},
    **{f"m{weapon}ma?lf": f"{weapon}-malfunctioned" for weapon in MOUNTS},
    **{f"m{weapon}x": f"{weapon}-disabled" for weapon in MOUNTS},
}
_FOR_GUNS = frozenset(marker.value for marker in Marker if "gun" in marker.bearers)
_ONLY_FOR_GUNS = ("limbered", NOT_EMPLACED)
_ONLY_FOR_VEHICLES = ("burning", "scrounged")  # Any other could be meant for a Gun or Infantry.


def markers_of(counter: VaslCounter) -> list[str]:
    """What a marker counter stands for. Any other counter stands for nothing.

    Three things are no markers of ours: `bu` for shut hatches, a turret's facing such as `tca3`, and `NOT_EMPLACED`.
    """
    if counter.vehicle or counter.unit:
        return []
    if fold(counter.face.name).startswith("buce") or counter.face.name in ("CE", "BU"):
        return [word.lower() for word in counter.title.split() if re.fullmatch("CE|BU|tca[1-6]", word)]
    showing = next((layer.image for layer in counter.layers if layer.image), counter.face.image)
    names = (showing, counter.title, counter.face.name)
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
        firers = _FIRED_BY.get(counters[at].title, Marker(marker).bearers)
        return [i for i in under if _kind(counters[i], troops[i]) in firers]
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


def _kind(counter: VaslCounter, troop: Troop | None) -> str | None:
    return troop.kind if troop else "vehicle" if counter.vehicle and not counter.wreck else None


def on_troops(marker: str) -> str:
    """What a marker means on Infantry, a SW or a Gun. A Bounding Fire counter there is Opportunity Fire (A7.25)."""
    return Marker.OPPORTUNITY.value if marker == Marker.BOUNDING_FIRE else marker


def _goes_on(troop: Troop, marker: str) -> bool:
    if troop.kind != "infantry":
        return False
    if marker == "heroic":
        return troop.unit_kind == "leader"
    if marker == "wounded":
        return troop.unit_kind in SMC
    return marker in ("melee", "encircled") or ("broken" in troop.markers) == (marker in ("dm", "disrupted"))


def _armed_bearer(marker: str, at: int, counters: Sequence[VaslCounter], troops: Sequence[Troop | None]) -> int | None:
    """The index of the marker's bearer: the nearest vehicle or Gun under it in its stack, or else over it, or else
    the only one there.
    """
    stack = [i for i, counter in enumerate(counters) if counter.stack == counters[at].stack]
    fit = [i for i, counter in enumerate(counters) if counter.vehicle and can_bear(counter, marker)]
    if marker in _ONLY_FOR_GUNS:
        fit = []
    if marker == NOT_EMPLACED or marker in _FOR_GUNS:
        fit += [i for i, troop in enumerate(troops) if troop and troop.kind == "gun"]
    if stacked := set(stack).intersection(fit):
        return min(stacked, key=lambda i: (i > at, abs(i - at)))
    if marker not in _ONLY_FOR_VEHICLES and any(counters[i].unit for i in stack):
        return None
    return fit[0] if len(fit) == 1 else None
