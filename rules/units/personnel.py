"""The kinds of Infantry."""

from typing import NamedTuple

from rules.core.text import fold
from seeds import chart


class Personnel(NamedTuple):
    squads: float  # A5.1
    pp: int  # D6.1
    ccv: int  # A11.5
    mf: int  # A4.11, A13.34


PERSONNEL = {
    row["type"]: Personnel(float(row["squads"]), int(row["pp"]), int(row["ccv"]), int(row["mf"]))
    for row in chart("personnel")
}
PERSONNEL_CALLED = {fold(name): name for name in PERSONNEL} | {"hs": "half-squad"}
MMC = ("squad", "half-squad", "crew")
SMC = ("leader", "hero")
SMC_IN_A_HS = 5  # This many SMC count as a half-squad (A5.5).
CONVEYED_MF = 4  # Any unit has this many in a Player Turn in which it is in or on a vehicle (A4.11).
