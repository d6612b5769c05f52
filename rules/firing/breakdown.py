"""What a shot's Original DR does to the weapon and its ammunition (D3.7, D3.71, C8.9)."""

from typing import Literal, NamedTuple

from rules.core.refusal import Refused, impossible
from rules.core.text import code
from rules.engine.game import Game
from rules.units.counters import Counter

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


def breakdown(vehicle: Counter, weapon: str, *, benefit: bool, intensive: bool) -> Breakdown:
    circled = vehicle.circled_b if weapon == "ma" and not benefit else None
    if circled is None:
        b = int(vehicle.figures["b"]) if weapon == vehicle.figures.ma and not benefit else 12
        if intensive:
            return Breakdown(f"B{b}, Intensive Fire", "C5.6", malfunction=b - 2, disabled=b)
        return Breakdown(f"B{b}", "D3.7", malfunction=b)
    name = f"Circled B{circled}{', Intensive Fire' * intensive}"
    if vehicle.has("low-ammo"):
        return Breakdown(f"{name} with Low Ammo", "D3.71", NEVER, circled - (3 if intensive else 1), circled)
    if intensive:
        return Breakdown(name, "D3.71", low_ammo=circled - 2, disabled=circled)
    return Breakdown(name, "D3.71", low_ammo=circled, malfunction=12)


def depletion_number(game: Game, vehicle: Counter, ammo: str, given: int | None) -> int | None:
    """None if the gun never runs short of that type."""
    entries = vehicle.figures.depletion_numbers(ammo)
    for number, entry in entries:
        if entry.holds(game.date, "C8.9"):
            if number == "?" and given is None:
                ask = f"I lack that Depletion Number at this date. Add the printed one, like {code('depletion:5')}."
                raise Refused(impossible(ask, "C8.9"))
            printed = (given or 0) if number == "?" else int(number)
            return printed + vehicle.elite - vehicle.shortage  # C8.2, A19.131
    if ammo in ("he", "ap"):
        return None
    raise Refused(impossible(f"{vehicle} carries no {ammo.upper()}{' at this date' * bool(entries)}.", "C8.9"))
