"""What we need of each counter in a saved game. Owners and labels go no further than this module."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2s
from typing import NamedTuple

from rules.board.layout import Hex
from rules.core.text import tidy
from storage.readers.vasl.commands import damaged, split, unchain
from storage.readers.vasl.nations import NATION_CODES

MAX_TEXT, MAX_LEVEL = 200, 50


class CounterFace(NamedTuple):
    """A picture on a counter: its own, or that of a layer which is showing."""

    image: str  # The name has no folder or extension.
    name: str


class ScreenSpot(NamedTuple):
    map: str
    x: int
    y: int


@dataclass(frozen=True)
class VaslCounter:
    face: CounterFace
    layers: tuple[CounterFace, ...]  # The topmost layer comes first.
    wreck: bool
    vehicle: bool  # A wreck counts too.
    unit: bool  # The counter can be concealed, as Infantry and Guns can too.
    maker: str | None  # This nation's folder holds the counter's picture.
    colours: str | None  # This nation's ? counter conceals the counter.
    hidden: bool
    turns: int  # Each turn is 60 degrees clockwise.
    spot: ScreenSpot | None
    stack: str
    painted: str | None = None  # This nation's folder holds the picture of a layer that is showing.
    id: str = ""  # VASSAL gives a piece this id for life.
    concealed: bool = False  # The counter is hidden only by a "?", and not by HIP.
    floor: int = 0
    leader: str | None = None  # This is the grade of the Armor Leader on a vehicle.

    @property
    def image(self) -> str:
        return self.face.image or next((layer.image for layer in self.layers if layer.image), "")

    @cached_property
    def title(self) -> str:
        """The name that VASL shows for the counter as it lies, such as `2S Foxhole` or `Red OBA FFE:2`.

        Each layer that has a name, from the lowest up, replaces the name so far. If it has a bare +, that stands for
        the name so far.
        """
        title = self.face.name
        for layer in reversed(self.layers):
            before, *after = re.split(r"(?<!\\)\+", layer.name, maxsplit=1)
            title = f"{before}{title}{after[0]}"[:MAX_TEXT] if after else before or title
        return tidy(title.replace("\\+", "+"))

    @property
    def in_view_as(self) -> str:
        """The title of a counter in view that is no unit. Any other has none."""
        return "" if self.vehicle or self.unit or self.hidden else self.title

    def key_in(self, hex: Hex) -> str:
        """A key that is the same in every save that has this counter in this hex."""
        return blake2s(f"{self.id} {self.face.name} {hex}".encode(), digest_size=8).hexdigest()


def whole_number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"-?[0-9]{1,9}", word := word.strip()) else None


def read_counters(commands: Iterable[str]) -> list[VaslCounter]:
    """The counters in a save. Each stack's counters come together, from the bottom up."""
    loose: dict[str, VaslCounter] = {}
    stacks = []
    for command in commands:
        if command.startswith("+/"):
            id, kind, state = split(command[2:], "/", 3)
            if kind == "stack":
                stacks.append((id, state))
            elif counter := _counter(id, unchain(kind), unchain(state)):
                loose[id] = counter
    stacked = [
        replace(loose.pop(member), spot=spot, stack=id)
        for id, state in stacks
        for spot in [_spot(state)]
        for member in state.split(";")[3:]
        if member in loose
    ]
    return [*stacked, *loose.values()]


def _counter(id: str, traits: list[str], states: list[str]) -> VaslCounter | None:
    if not traits[-1].startswith("piece;"):
        return None
    *_, path, name = (field[:MAX_TEXT] for field in split(traits[-1], ";", 5))
    wreck = "Wreck" in name
    vehicle = (
        wreck
        or bool(re.search("(^|/)veh(icles)?/", path))
        or any(trait.startswith("replace;Wreck;") for trait in traits)
    )
    if len(traits) != len(states):
        if vehicle:
            raise damaged()
        return None

    layers, folders, codes, secrets, turns = [], [], [], set(), 0
    for trait, state in zip(traits, states, strict=True):
        kind, value = trait.partition(";")[0], state.partition(";")[0]
        if kind in ("hide", "conceal", "obs") and value != "null":
            secrets.add(kind)
        if kind == "conceal":
            codes.append(split(trait, ";", 4)[3])
        elif kind == "rotate" and trait.startswith("rotate;6;"):
            turns = whole_number(value) or 0
        elif kind == "emb2" and 0 < (level := whole_number(value) or 0) <= MAX_LEVEL:
            images, names = split(trait, ";", 18)[16:]
            layers.append(_face(image := split(images, ",", level)[-1], split(names, ",", level)[-1]))
            folders.append(image.partition("/")[0])
    return VaslCounter(
        _face(path, name),
        tuple(layers),
        wreck,
        vehicle,
        bool(codes),
        NATION_CODES.get(path.partition("/")[0]),
        next(filter(None, map(NATION_CODES.get, codes)), None),
        bool(secrets),
        turns,
        _spot(states[-1]),
        id,
        next(filter(None, map(NATION_CODES.get, folders)), None),
        id,
        bool(secrets) and "hide" not in secrets,
    )


def _face(path: str, name: str) -> CounterFace:
    image = re.sub(r"\.(gif|png|svg|jpg)$", "", path[:MAX_TEXT].rpartition("/")[2])
    return CounterFace(tidy(image), tidy(name[:MAX_TEXT]))


def _spot(state: str) -> ScreenSpot | None:
    map, *place = split(state, ";", 3)
    x, y = (whole_number(word) for word in place)
    return None if x is None or y is None or map == "null" else ScreenSpot(map, x, y)
