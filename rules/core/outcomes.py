"""What happened, as data. A line of the journal carries the outcome that it tells, so the two share an audience."""

from typing import Literal

from msgspec import Struct

from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold

Gait = Literal["drive", "walk", "assault", "double", "dash", "wave", "advance", "rout", "crawl"]
MoveEnding = Literal["within", "halted", "moving", "motion", "stuck", "left"]
Fate = Literal["wrecked", "burnt", "destroyed", "eliminated", "reduced", "surrendered", "caught"]
State = Literal[
    "malfunctioned", "disabled", "low-ammo", "depleted", "kept-rof", "cowered", "residual",
    "opportunity", "encircled", "lane", "lane-ended",
    "broken", "replaced", "disrupted", "stunned", "recalled", "buttoned-up", "opened-up", "pushing", "closed-with",
    "supplied", "nobody-out", "replenishing", "shifting-ammo", "broken-off", "replenished", "restocked", "emptied",
    "unsupplied", "exploded", "blasted", "crew-blasted", "blast-around", "wind", "same-wind", "wind-toward", "gusts",
    "rubble", "flame", "dc-placed", "dc-dud", "dc-not-placed", "out-of-fuel", "own-blast",
    "hero", "heroic", "hardened", "fanatic", "berserk", "calmed", "charging", "promoted", "guarding", "freed",
    "sniped", "sniper-silent", "sniper-lost", "pinned",
    "duel", "deployed", "recombined", "wave",
    "mined", "missed-mines", "clearing", "sheltered", "unsheltered", "demolished",
]  # fmt: skip


class Named(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A counter as it was at the time. It may since have been renamed, or have left the table."""

    serial: int
    name: str
    side: Side
    kind: str
    type: str

    def __str__(self) -> str:
        return bold(self.name)


OVERRUN = "overrun"  # The shot of an overrun has this for its weapon.


class _Outcome(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="is"):
    pass


class Moved(_Outcome, frozen=True, tag="move"):
    """A move, or as much of one as was made before the game paused."""

    who: tuple[Named, ...]
    # The path begins with the hex that the movers set out from, which is all of it if they stayed there.
    path: tuple[str, ...]
    gait: Gait
    ending: MoveEnding = "halted"
    spent: float = 0  # These are the MP or MF of the whole MPh so far.
    allotment: float = 0  # The allotment is 0 where none are counted.
    points: Literal["MP", "MF"] = "MP"
    facing: str = ""
    followers: tuple[tuple[Named, str], ...] = ()  # The rest of a platoon has come to these hexes.


class CheckOutcome(_Outcome, frozen=True, tag="check"):
    """A roll that had to be no higher than some number."""

    kind: RollKind
    who: Named | None  # This is whom it was for or against. Fire at an empty hex has nobody.
    faces: tuple[int, ...]
    needs: int  # This is the highest total of the dice that would succeed, with every modifier allowed for.
    result: str
    what: str = ""  # This is the weapon, round, wreck or ground that it concerned.
    further: tuple[tuple[int, ...], ...] = ()  # These are the faces of any other rolls that helped to settle it.
    typed: bool = False
    firepower: int = 0  # A DR on the IFT was read in this column, with this DRM.
    drm: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces)


class ShotOutcome(_Outcome, frozen=True, tag="shot"):
    """An attack, as far as its effect on the target. Checks and losses follow as outcomes of their own."""

    who: tuple[Named, ...]  # Residual FP has no firer.
    side: Side
    target: Named | None  # With none, it was at the hex.
    hex: str
    weapon: str = ""  # This is the round or the MG. Infantry's weapons are among the firers.
    range: int = 0
    chances: tuple[tuple[str, float], ...] = ()  # Each result has the chance that it had before the roll.
    rolls: tuple[CheckOutcome, ...] = ()
    result: str = "none"

    @property
    def chance_of_effect(self) -> float:
        return sum(chance for result, chance in self.chances if result != "none")


class Loss(_Outcome, frozen=True, tag="loss"):
    who: Named
    hex: str
    fate: Fate


class SalvageOutcome(_Outcome, frozen=True, tag="salvage"):
    """Something that a unit has taken from a wreck."""

    who: Named
    found: str
    name: str = ""  # The new counter has this name. Small arms have no counter.


class Became(_Outcome, frozen=True, tag="became"):
    """A change in the weather or in what some counters can do, which no roll of theirs had to pass."""

    who: tuple[Named, ...]
    state: State
    what: str = ""  # This is the weapon, round, counter, place, time or result that it concerns.


Outcome = Moved | CheckOutcome | ShotOutcome | Loss | SalvageOutcome | Became
