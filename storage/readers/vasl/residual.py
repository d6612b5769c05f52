"""The Residual FP and Fire Lane counters in a saved game (A8.2, A9.22)."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from storage.readers.vasl.counters import VaslCounter


class SavedResidual(NamedTuple):
    fp: int
    floor: int
    hex: Hex = ""


class SavedLane(NamedTuple):
    """The counter at the far end of a Fire Lane. It does not say which MG has laid the lane."""

    fp: int
    alternate: bool  # The lane follows an Alternate Hex Grain (A9.221).
    hex: Hex = ""


def residual_of(counter: VaslCounter) -> SavedResidual | SavedLane | None:
    if not (found := re.fullmatch(r"(1|2|4|6|8|12) FP( FL)?", counter.in_view_as)):
        return None
    if found[2]:
        return SavedLane(int(found[1]), alternate=any(layer.image == "FL1A" for layer in counter.layers))
    return SavedResidual(int(found[1]), counter.floor)
