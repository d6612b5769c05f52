"""The phases of a Player Turn (A3)."""

from typing import Literal

Phase = Literal["setup", "RPh", "PFPh", "MPh", "DFPh", "AFPh", "RtPh", "APh", "CCPh"]

PHASE_NAMES: dict[Phase, str] = {
    "RPh": "Rally",
    "PFPh": "Prep Fire",
    "MPh": "Movement",
    "DFPh": "Defensive Fire",
    "AFPh": "Advancing Fire",
    "RtPh": "Rout",
    "APh": "Advance",
    "CCPh": "Close Combat",
}
PHASES = tuple(PHASE_NAMES)


def phase_after(phase: Phase) -> Phase:
    return PHASES[(PHASES.index(phase) + 1) % len(PHASES)]
