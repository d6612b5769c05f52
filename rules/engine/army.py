"""What a position keeps for a whole side."""

from typing import Literal

from msgspec import Struct


class Army(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    elr: int = 5
    sniper: int = 0
    # The side will reject the "next" surrender, or has brought No Quarter "in-force" by doing so (A20.3).
    no_quarter: Literal["next", "in-force"] | None = None
    squads: float = 0  # The side has had this many German squads in view at once, and fired this many PF (C13.31).
    panzerfausts: int = 0
    squads_of: dict[str, float] = {}  # These two count the same for each other nation that has PF (A25.76, A25.85).
    panzerfausts_of: dict[str, int] = {}
    broken: int = 0  # The broken morale of the side's MMC is this much higher than printed (A25.8, A25.9).
    has_tried_a_rally: bool = False  # One of the side's MMC has tried to rally in this RPh (A10.63).
    has_routed: bool = False  # A unit that did not break by choice has routed in this RtPh (A10.41).
