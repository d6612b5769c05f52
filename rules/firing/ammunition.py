"""Special ammunition: who has it, when it may be fired, and when it runs out (C8)."""

from collections.abc import Iterator

from rules.core.dates import Month, in_span, month_name
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.units.counters import Hulk, Vehicle
from rules.units.markers import DEPLETED, Ammo

HEAT_FROM: dict[str, Month] = {"german": (1942, 5), "american": (1943, 1), "british": (1943, 1), "russian": (1943, 1)}
SMOKE_PHASES: dict[Ammo, tuple[Phase, ...]] = {"smoke": ("PFPh", "DFPh"), "wp": ("PFPh", "DFPh", "AFPh")}


def depletion_number(game: Game, vehicle: Vehicle, ammo: Ammo, given: int | None) -> int | None:
    """The round's Depletion Number, or None if the gun never runs short of it."""
    entries = [entry for entry in vehicle.figures.ammo if entry.type == ammo]
    for entry in entries:
        if in_span(game.date, entry.dates, "C8.9"):
            printed = given if entry.depletion is None else entry.depletion
            if printed is None:
                ask = f"I lack that Depletion Number at this date. Add the printed one, like {code('depletion:5')}."
                raise Refused(impossible(ask, "C8.9"))
            return printed + vehicle.elite - vehicle.shortage  # C8.2, A19.131
    if ammo in ("he", "ap"):
        return None
    raise Refused(impossible(f"{vehicle} carries no {ammo.upper()}{' at this date' if entries else ''}.", "C8.9"))


def cannot_load(game: Game, vehicle: Vehicle, ammo: Ammo, given: int | None) -> Iterator[Refusal]:
    first = HEAT_FROM.get(vehicle.nation)
    if ammo == "heat" and first and game.date and game.date < first:
        yield forbidden(f"There is no {vehicle.nation.title()} HEAT before {month_name(first)}.", "C8.3")
    depletion_number(game, vehicle, ammo, given)
    if vehicle.has(DEPLETED[ammo]):
        yield forbidden(f"{vehicle} has run out of {ammo.upper()}.", "C8.9")
    if ammo in SMOKE_PHASES:
        yield from _too_late_for_smoke(game, vehicle, ammo)


def _too_late_for_smoke(game: Game, vehicle: Vehicle, ammo: Ammo) -> Iterator[Refusal]:
    name, rules = ("WP", ("C8.5", "C8.6")) if ammo == "wp" else ("Smoke", ("C8.5",))
    if game.phase not in SMOKE_PHASES[ammo]:
        yield forbidden(f"{name} is fired only in the {series(SMOKE_PHASES[ammo], 'or')}.", *rules)
        return
    for friend in game.every(Hulk, vehicle.side):
        if any(shot.phase == game.phase and not shot.smoke for shot in friend.activity.shots):
            yield forbidden(f"{name} comes before any other fire in the phase, and {friend} has fired.", *rules)
            return
