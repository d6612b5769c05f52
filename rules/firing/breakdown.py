"""What a shot's Original DR does to the weapon (D3.7, D3.71)."""

from typing import Literal, NamedTuple

from rules.units.counters import Vehicle
from rules.units.markers import Marker, Mount

Mishap = Literal["none", "low-ammo", "malfunction", "disabled"]
NEVER = 13


class Breakdown(NamedTuple):
    """The lowest Original DR for each mishap."""

    name: str
    rule: str
    low_ammo: int = NEVER
    malfunction: int = NEVER
    disabled: int = NEVER

    def result(self, dr: int) -> Mishap:
        if dr >= self.disabled:
            return "disabled"
        return "malfunction" if dr >= self.malfunction else "low-ammo" if dr >= self.low_ammo else "none"

    def __str__(self) -> str:
        bands, top = [], 12
        for what, low in (
            ("disabled", self.disabled),
            ("malfunction", self.malfunction),
            ("Low Ammo", self.low_ammo),
        ):
            if low <= top:
                bands.append(f"{what} on {low}{f'-{top}' if top > low else ''}")
                top = low - 1
        return f"{self.name}: {', '.join(reversed(bands))}"


def breakdown(vehicle: Vehicle, weapon: Mount, *, benefit: bool, intensive: bool) -> Breakdown:
    circled = vehicle.circled_b if weapon == "ma" and not benefit else None
    if circled is None:
        b = vehicle.figures.b if weapon == vehicle.figures.ma and not benefit else 12
        if intensive:
            return Breakdown(f"B{b}, Intensive Fire", "C5.6", malfunction=b - 2, disabled=b)
        return Breakdown(f"B{b}", "D3.7", malfunction=b)
    name = f"Circled B{circled}, Intensive Fire" if intensive else f"Circled B{circled}"
    if vehicle.has(Marker.LOW_AMMO):
        return Breakdown(f"{name} with Low Ammo", "D3.71", NEVER, circled - (3 if intensive else 1), circled)
    if intensive:
        return Breakdown(name, "D3.71", low_ammo=circled - 2, disabled=circled)
    return Breakdown(name, "D3.71", low_ammo=circled, malfunction=12)
