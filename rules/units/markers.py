"""Every marker, who may bear it, and when it comes off by itself."""

from enum import StrEnum
from typing import Literal, Self

from rules.core.phases import Phase
from rules.core.refusal import read_choice
from rules.core.text import fold

Kind = Literal[
    "vehicle", "wreck", "infantry", "weapon", "dump", "gun", "dummy", "concealed", "sniper", "fortification",
    "battery", "artillery",
]  # fmt: skip
KINDS: tuple[Kind, ...] = ("vehicle", "wreck", "infantry", "weapon", "dump", "gun", "fortification")

_VEHICLE: tuple[Kind, ...] = ("vehicle",)
_INFANTRY: tuple[Kind, ...] = ("infantry",)
_VEHICLE_OR_WRECK: tuple[Kind, ...] = ("vehicle", "wreck")
_UNIT: tuple[Kind, ...] = ("vehicle", "infantry")
_LOADED: tuple[Kind, ...] = ("vehicle", "gun")
_FIRER: tuple[Kind, ...] = ("vehicle", "infantry", "weapon", "gun")


class Marker(StrEnum):
    bearers: tuple[Kind, ...]
    # The marker comes off as this phase ends, or at the latest with the Player Turn (A3.4, A3.5, A3.8).
    until: Phase | None

    def __new__(cls, word: str, bearers: tuple[Kind, ...] = (), until: Phase | None = None) -> Self:
        marker = str.__new__(cls, word)
        marker._value_, marker.bearers, marker.until = word, bearers, until
        return marker

    def __str__(self) -> str:
        """The word that players read and type. The game's counters say "dm" for a dismantled weapon too."""
        return "dm" if self is Marker.DISMANTLED else self.value

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def meant_for(self, kind: Kind) -> "Marker":
        """The marker that a player means by this one's word, on a counter of that kind."""
        return Marker.DISMANTLED if self is Marker.DM and kind != "infantry" else self

    BROKEN = "broken", _UNIT
    BERSERK = "berserk", _UNIT
    MELEE = "melee", _UNIT
    PINNED = "pinned", (*_UNIT, "dummy", "sniper"), "CCPh"
    UNARMED = "unarmed", _INFANTRY
    PRISONER = "prisoner", _INFANTRY
    FANATIC = "fanatic", _INFANTRY
    HEROIC = "heroic", _INFANTRY  # A leader has become a hero too (A15.21).
    GREEN = "green", _INFANTRY
    DM = "dm", _INFANTRY  # It is Desperation Morale (A10.62).
    CX = "cx", (*_INFANTRY, "dummy")
    WOUNDED = "wounded", _INFANTRY
    DISRUPTED = "disrupted", _INFANTRY
    STEALTHY = "stealthy", _INFANTRY  # A scenario's special rule gives this or the next (A11.17, A11.18).
    LAX = "lax", _INFANTRY
    WAVE = "wave", _INFANTRY, "CCPh"  # The unit has been part of a Human Wave in this Player Turn (A25.23).
    TI = "ti", (*_UNIT, "weapon", "dump", "gun"), "CCPh"

    MOTION = "motion", _VEHICLE
    IMMOBILIZED = "immobilized", _VEHICLE
    BOGGED = "bogged", _VEHICLE
    MIRED = "mired", _VEHICLE
    SHOCKED = "shocked", _VEHICLE
    UK = "uk", _VEHICLE
    STUNNED = "stunned", _VEHICLE, "CCPh"
    PAST_STUN = "stun+1", _VEHICLE
    RECALLED = "recalled", _VEHICLE
    LOW_AMMO = "low-ammo", _LOADED
    CE = "ce", _VEHICLE
    ABANDONED = "abandoned", _VEHICLE
    RADIOLESS = "radioless", _VEHICLE  # D14.1

    NO_HEAT = "no-heat", _LOADED
    NO_APCR = "no-apcr", _LOADED
    NO_APDS = "no-apds", _LOADED
    NO_SMOKE = "no-smoke", (*_LOADED, "weapon")
    NO_WP = "no-wp", (*_LOADED, "weapon")
    NO_CANISTER = "no-canister", _LOADED
    NO_HE = "no-he", _LOADED
    NO_AP = "no-ap", _LOADED

    PREP_FIRE = "prep-fire", _FIRER, "AFPh"
    FIRST_FIRE = "first-fire", _FIRER, "DFPh"
    FINAL_FIRE = "final-fire", _FIRER, "DFPh"
    BOUNDING_FIRE = "bounding-fire", _FIRER, "AFPh"
    OPPORTUNITY = "opportunity", ("infantry", "weapon", "gun"), "AFPh"  # A7.25
    ENCIRCLED = "encircled", _UNIT  # A7.7

    WALL_ADVANTAGE = "wall-advantage", (*_UNIT, "dummy")  # B9.32

    DUG_IN = "dug-in", _VEHICLE_OR_WRECK
    DISABLED = "disabled", _VEHICLE_OR_WRECK
    SCROUNGED = "scrounged", _VEHICLE_OR_WRECK
    MA_MALFUNCTIONED = "ma-malfunctioned", (*_VEHICLE_OR_WRECK, "gun")
    MA_DISABLED = "ma-disabled", (*_VEHICLE_OR_WRECK, "gun")
    SA_MALFUNCTIONED = "sa-malfunctioned", _VEHICLE_OR_WRECK
    SA_DISABLED = "sa-disabled", _VEHICLE_OR_WRECK
    BMG_MALFUNCTIONED = "bmg-malfunctioned", _VEHICLE_OR_WRECK
    BMG_DISABLED = "bmg-disabled", _VEHICLE_OR_WRECK
    CMG_MALFUNCTIONED = "cmg-malfunctioned", _VEHICLE_OR_WRECK
    CMG_DISABLED = "cmg-disabled", _VEHICLE_OR_WRECK
    AAMG_MALFUNCTIONED = "aamg-malfunctioned", _VEHICLE_OR_WRECK
    AAMG_DISABLED = "aamg-disabled", _VEHICLE_OR_WRECK
    FT_MALFUNCTIONED = "ft-malfunctioned", _VEHICLE_OR_WRECK
    FT_DISABLED = "ft-disabled", _VEHICLE_OR_WRECK
    BURNING = "burning", ("wreck",)
    DISMANTLED = "dismantled", ("weapon",)  # A9.8
    MALFUNCTIONED = "malfunctioned", ("weapon",)
    LIMBERED = "limbered", ("gun",)  # C10.2
    HULL_DOWN = "hull-down", _VEHICLE_OR_WRECK  # D4.221
    EMPLACED = "emplaced", ("gun",)
    CAPTURED = "captured", ("weapon", "gun", *_VEHICLE_OR_WRECK)

    CONTACT = "contact", ("battery",)  # C1.2
    ACCESS = "access", ("battery",)
    SPENT = "spent", ("battery",)  # The battery has drawn its second red chit, and never fires again (C1.21).

    QUIET = "quiet", _UNIT  # Under a "?" the unit poses as a dummy, and so strips no "?" from an enemy (A12.14).
    EXITED = "exited", KINDS  # The counter has left the map for good (A2.6).

    # These are shown and typed as markers, but a counter's own fields hold them.
    AMMO_SUPPLY = "ammo-supply", ("vehicle", "dump")
    HIDDEN = "hidden", KINDS
    CONCEALED = "concealed", (*_FIRER, "dummy")


Mount = Literal["ma", "sa", "bmg", "cmg", "aamg", "ft"]
MGS: tuple[Mount, ...] = ("bmg", "cmg", "aamg")
GUNS: tuple[Mount, ...] = ("ma", "sa")
MOUNTS: tuple[Mount, ...] = (*GUNS, *MGS, "ft")
MALFUNCTIONED = {mount: Marker(f"{mount}-malfunctioned") for mount in MOUNTS}
DISABLED = {mount: Marker(f"{mount}-disabled") for mount in MOUNTS}
MOUNT_OF = {marker: mount for faults in (MALFUNCTIONED, DISABLED) for mount, marker in faults.items()}

Ammo = Literal["heat", "apcr", "apds", "smoke", "wp", "canister", "he", "ap"]
AMMO_TYPES: tuple[Ammo, ...] = ("heat", "apcr", "apds", "smoke", "wp", "canister", "he", "ap")
DEPLETED = {ammo: Marker(f"no-{ammo}") for ammo in AMMO_TYPES}

NOT_IN_GOOD_ORDER = (Marker.BROKEN, Marker.BERSERK, Marker.MELEE)  # These take Infantry out of Good Order (A.7).
PINNED_OR_NOT_IN_GOOD_ORDER = (*NOT_IN_GOOD_ORDER, Marker.PINNED)
SHAKEN = (Marker.BROKEN, Marker.SHOCKED, Marker.UK, Marker.STUNNED)
OUT_OF_ACTION = (Marker.ABANDONED, *SHAKEN)  # With any of these markers, no crew is fit to work the vehicle.
STUCK = (Marker.IMMOBILIZED, Marker.BOGGED, Marker.MIRED)
IMMOBILE = (*STUCK, Marker.DUG_IN, *OUT_OF_ACTION)  # D.7, D9.54
HATCHES_SHUT = (Marker.ABANDONED, Marker.SHOCKED, Marker.UK, Marker.STUNNED)  # D5.33

FIRE_MARKERS = (Marker.PREP_FIRE, Marker.FIRST_FIRE, Marker.FINAL_FIRE, Marker.BOUNDING_FIRE)

TYPED_MARKERS = tuple(marker for marker in Marker if marker is not Marker.DISMANTLED)  # Each has a word of its own.
_SHORT_FORMS = {
    "pin": Marker.PINNED,
    "immob": Marker.IMMOBILIZED,
    "immobilised": Marker.IMMOBILIZED,
    "bog": Marker.BOGGED,
    "shock": Marker.SHOCKED,
    "stun": Marker.STUNNED,
    "recall": Marker.RECALLED,
    "malf": Marker.MA_MALFUNCTIONED,
    "hip": Marker.HIDDEN,
    "wa": Marker.WALL_ADVANTAGE,
}


def read_marker(word: str) -> Marker:
    return _SHORT_FORMS.get(fold(word)) or read_choice(word, "marker", TYPED_MARKERS)
