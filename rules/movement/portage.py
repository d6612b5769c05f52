"""How many MF Infantry has, and what it carries (A4.1, A4.4, A4.5)."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.morale.checks import inexperienced
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC, PERSONNEL, SMC
from rules.units.weapons import portage_of

SMC_CARRIES = 2
WOUNDED_MF = 3


def load_of(game: Game, unit: Infantry) -> int:
    return sum(map(portage_of, game.weapons_of(unit)))


def free_load(unit: Infantry) -> int:
    """A4.42, A17.2"""
    if unit.has(Marker.WOUNDED):
        return 0
    return (1 if unit.type in SMC else 3) - bool(unit.has(Marker.CX))


def allotments(game: Game, stack: Sequence[Infantry]) -> dict[int, int]:
    """Each one's MF by its serial, as they move together, without the road bonus or Double Time."""
    excess = {unit.serial: max(_paid_for(game, unit) - free_load(unit), 0) for unit in stack}
    for man in (unit for unit in stack if unit.type in SMC):  # He lends his free PP to the most laden.
        if (spare := free_load(man) - _paid_for(game, man)) > 0 and (laden := [u for u in stack if u.type in MMC]):
            most = max(laden, key=lambda unit: excess[unit.serial]).serial
            excess[most] = max(excess[most] - spare, 0)
    return {unit.serial: _unladen(game, unit, stack) - excess[unit.serial] for unit in stack}


def _paid_for(game: Game, unit: Infantry) -> int:
    """To drop a load in the MPh gives no MF back."""
    return max(load_of(game, unit), unit.activity.portaged if game.phase == "MPh" else 0)


def _unladen(game: Game, unit: Infantry, stack: Sequence[Infantry]) -> int:
    if unit.type not in MMC:
        return WOUNDED_MF if unit.has(Marker.WOUNDED) else PERSONNEL[unit.type].mf
    led = any(each.type == "leader" and each.nation == unit.nation for each in stack)  # A4.12
    return PERSONNEL[unit.type].mf - inexperienced(game, unit, among=stack) + 2 * led
