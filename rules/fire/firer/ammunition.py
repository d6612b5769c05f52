"""Special ammunition: who has it, when it may be fired, and when it runs out (C8)."""

from collections.abc import Iterator

from rules.core.dates import Month, in_span, month_name
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, series
from rules.engine.blasts import battery_of
from rules.engine.game import Game
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Armed, Battery, Counter, Crewed, Infantry
from rules.units.figures import UNLIMITED, SpecialAmmo
from rules.units.markers import DEPLETED, Ammo

HEAT_FROM: dict[str, Month] = {"german": (1942, 5), "american": (1943, 1), "british": (1943, 1), "russian": (1943, 1)}
SMOKE_PHASES: dict[Ammo, tuple[Phase, ...]] = {"smoke": ("PFPh", "DFPh"), "wp": ("PFPh", "MPh", "DFPh", "AFPh")}


def round_name(ammo: Ammo) -> str:
    return ammo if ammo in ("smoke", "canister") else ammo.upper()


def has_rounds(game: Game, firer: Crewed, ammo: Ammo) -> bool:
    """Whether the firer has that round at the game's date, and has not run out (C8.1, C8.11, C8.12)."""
    if firer.has(DEPLETED[ammo]) or _too_early_for_heat(game, firer, ammo):
        return False
    return _is_usual(firer, ammo) or any(in_span(game.month, entry.dates, "C8.9") for entry in _entries(firer, ammo))


def _is_usual(firer: Crewed, ammo: Ammo) -> bool:
    return ammo in ("he", "ap") and not (firer.figures.no_he if ammo == "he" else firer.figures.no_ap)


def _entries(firer: Crewed, ammo: Ammo) -> list[SpecialAmmo]:
    """What the `ammo` figure says of that round. Plain AP and HE are fired without asking for it."""
    if firer.figures.known.ammo is None and _is_usual(firer, ammo):
        return []
    return [entry for entry in firer.figures.ammo if entry.type == ammo]


def reach_of(game: Game, firer: Crewed, ammo: Ammo) -> int:
    """The round's own longest range, or 0 if it has none."""
    limited = (entry for entry in firer.figures.known.ammo or () if entry.type == ammo and entry.max_range)
    return next((entry.max_range for entry in limited if in_span(game.month, entry.dates, "C8.9")), 0)


def _too_early_for_heat(game: Game, firer: Crewed, ammo: Ammo) -> bool:
    first = HEAT_FROM.get(firer.nation)
    return bool(ammo == "heat" and first and game.month and game.month < first)


def depletion_number(game: Game, firer: Crewed, ammo: Ammo, given: int | None) -> int | None:
    """The round's Depletion Number, or None if the gun never runs short of it (C8.8, C8.91, C8.92)."""
    entries = _entries(firer, ammo)
    for entry in entries:
        if in_span(game.month, entry.dates, "C8.9"):
            printed = given if entry.depletion is None else entry.depletion
            if printed is None:
                ask = f"I lack that Depletion Number at this date. Add the printed one, like {code('depletion:5')}."
                raise Refused(impossible(ask, "C8.9"))
            if printed == UNLIMITED:
                return None
            return printed + firer.elite - firer.shortage  # C8.2, A19.131
    if ammo in ("he", "ap"):
        return None
    raise Refused(impossible(f"{firer} carries no {round_name(ammo)}{' at this date' if entries else ''}.", "C8.9"))


def cannot_load(game: Game, firer: Crewed, ammo: Ammo, given: int | None) -> Iterator[Refusal]:
    if _too_early_for_heat(game, firer, ammo):
        first = HEAT_FROM[firer.nation]
        yield forbidden(f"There is no {firer.nation.title()} HEAT before {month_name(first)}.", "C8.3")
    depletion_number(game, firer, ammo, given)
    if firer.has(DEPLETED[ammo]):
        yield forbidden(f"{firer} has run out of {ammo.upper()}.", "C8.9")
    if ammo in SMOKE_PHASES:
        yield from too_late_for_smoke(game, firer, ammo)


def too_late_for_smoke(game: Game, firer: Counter, ammo: Ammo) -> Iterator[Refusal]:
    name, rules = ("WP", ("C8.5", "C8.6")) if ammo == "wp" else ("Smoke", ("C8.5",))
    if game.phase not in SMOKE_PHASES[ammo]:
        yield forbidden(f"{name} is fired only in the {series(SMOKE_PHASES[ammo], 'or')}.", *rules)
        return
    fired: list[Counter] = [
        friend
        for friend in game.every(Armed, firer.side)
        if any(shot.phase == game.phase and not shot.smoke for shot in friend.activity.shots)
    ]
    fired += (
        unit
        for unit in game.every(Infantry, firer.side)
        if any(v.phase == game.phase and v.bars_smoke and not _from_a_gun(game, unit, v) for v in unit.activity.volleys)
        if not any(each.called_by == unit.serial and each.called_when == game.clock for each in game.every(Battery))
    )
    shelling = (each for each in game.ffes if each.side == firer.side and each.mission in ("he", "harass"))
    fired += (battery_of(game, each) for each in shelling if each.fell_when == game.clock)
    if fired:
        yield forbidden(f"{name} comes before any other fire in the phase, and {fired[0]} has fired.", *rules)


def _from_a_gun(game: Game, unit: Infantry, volley: InfantryShotRecord) -> bool:
    gun = game.gun_of(unit)
    return bool(gun and volley.used == (gun.serial,))
