"""What a shot's Original DR does to the weapon (D3.7, D3.71)."""

from typing import Literal, NamedTuple

from rules.engine.play import Play
from rules.engine.telling import became
from rules.units.counters import Armed, Counter
from rules.units.markers import Marker, Mount
from rules.units.weapons import NEVER

Mishap = Literal["none", "low-ammo", "malfunction", "disabled"]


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


def breakdown(
    firer: Armed, weapon: Mount, *, benefit: bool, intensive: bool, lowered: int = 0, sustained: bool = False
) -> Breakdown:
    """The Original DRs at which the weapon breaks down (A.11).

    When a B# is lowered, the unlowered one disables the weapon.
    """
    circled = firer.circled_b if weapon == "ma" and not benefit else None
    why = (", Intensive Fire" if intensive else "") + (", Sustained Fire" if sustained else "")
    why += ", in strange hands" if lowered else ""
    rule = "C5.6" if intensive else "A9.3" if sustained else "A21.11"
    lowered += 2 * (intensive or sustained)  # C5.62, A9.3
    if circled is None:
        b = firer.figures.b if weapon == firer.figures.ma and not benefit else 12
        if lowered:
            return Breakdown(f"B{b}{why}", rule, malfunction=b - lowered, disabled=b)
        return Breakdown(f"B{b}", "D3.7", malfunction=b)
    name = f"Circled B{circled}{why}"
    if firer.has(Marker.LOW_AMMO):
        return Breakdown(f"{name} with Low Ammo", "D3.71", NEVER, circled - 1 - lowered, circled)
    if lowered:
        return Breakdown(name, "D3.71", low_ammo=circled - lowered, disabled=circled)
    return Breakdown(name, "D3.71", low_ammo=circled, malfunction=12)


def break_down(play: Play, weapon: Counter, *, for_good: bool) -> None:
    """Makes a SW malfunction, or removes it."""
    play.answer["result"] = "disabled" if for_good else "malfunction"
    if for_good:
        play.announce(f"{weapon} is ruined, and is removed.", "A9.7", "A.11")
        play.remove(weapon)
    else:
        play.announce(
            f"{play.mark(weapon, Marker.MALFUNCTIONED)} malfunctions.", "A9.7", outcome=became(weapon, "malfunctioned")
        )
