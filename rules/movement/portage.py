"""How many MF Infantry has, and what it carries (A4.1, A4.4, A4.5)."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.text import code
from rules.engine.game import Game
from rules.morale.checks import inexperienced
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.personnel import CONVEYED_MF, MMC, PERSONNEL, SMC
from rules.units.weapons import is_medium_mortar, portage_of

SMC_CARRIES = 2
WOUNDED_MF, WOUNDED_PP = 3, 5  # A17.2
BERSERK_MF = 8  # A15.431


def load_of(game: Game, unit: Infantry) -> int:
    return sum(map(portage_of, game.weapons_of(unit)))


def too_bulky(game: Game, unit: Infantry) -> Iterator[Refusal]:
    """Refuses to move a unit that holds a medium mortar which is not dismantled (C9.2)."""
    for weapon in game.weapons_of(unit):
        if game.battle and is_medium_mortar(weapon) and not weapon.has(Marker.DISMANTLED):
            ways = f"{code(f'dismantle {game.label(weapon)}')} in a fire phase, or {code(f'give {game.label(weapon)}')}"
            yield forbidden(f"{weapon} moves only dismantled. Use {ways} to leave it.", "C9.2")


def free_load(unit: Infantry) -> int:
    """The unit's IPC: the PP that it carries at no cost in MF (A4.42, A4.52, A17.2)."""
    if unit.has(Marker.WOUNDED):
        return 0
    return (1 if unit.type in SMC else 3) - bool(unit.has(Marker.CX))


def allotments(game: Game, stack: Sequence[Infantry], *, boarding: bool = False) -> dict[int, int]:
    """Each unit's MF by its serial, as they move together, without the road bonus or Double Time."""
    excess = {unit.serial: max(_paid_for(game, unit) - free_load(unit), 0) for unit in stack}
    unladen = {unit.serial: CONVEYED_MF if boarding else _unladen(game, unit, stack) for unit in stack}
    helped: set[int] = set()
    for man in (unit for unit in stack if unit.type in SMC):  # A4.42: he lends his free PP to the most laden.
        laden = [unit for unit in stack if excess[unit.serial] and unit.serial not in helped]
        if free_load(man) > _paid_for(game, man) and laden:
            most = min(laden, key=lambda unit: unladen[unit.serial] - excess[unit.serial]).serial
            excess[most] -= 1
            helped.add(most)
    return {unit.serial: unladen[unit.serial] - excess[unit.serial] for unit in stack}


def could_be_carried(
    game: Game, stack: Sequence[Infantry], allotment: Mapping[int, int], mf: float
) -> Iterator[Refusal]:
    """Names the way for a stack to spend these MF, if only a wounded man whom a MMC could carry is too slow (A17.2)."""
    slow = [unit for unit in stack if allotment[unit.serial] < mf]
    if len(slow) != 1 or not slow[0].has(Marker.WOUNDED) or game.weapons_of(slow[0]):
        return
    for bearer in (unit for unit in stack if unit.type in MMC):
        spare = max(free_load(bearer) - load_of(game, bearer), 0)
        if allotment[bearer.serial] - (WOUNDED_PP - spare) >= mf:
            how = f"{bearer} has the MF to carry {slow[0]} that far, so give the move by {code('ruling')}."
            yield not_built("carrying a wounded man", how, "A17.2", waivable=True)
            return


def mf_left(game: Game, stack: Sequence[Infantry], *, boarding: bool = False) -> dict[int, float]:
    """The MF that each unit can still spend, by its serial, without the road bonus or any Double Time yet to be
    declared.
    """
    each = allotments(game, stack, boarding=boarding)
    return {unit.serial: each[unit.serial] + unit.activity.double_time - unit.activity.mf_spent for unit in stack}


def conveyed(unit: Infantry) -> bool:
    """Whether the unit has been in or on a vehicle in this Player Turn."""
    return bool(unit.holder or unit.activity.left)


def _paid_for(game: Game, unit: Infantry) -> int:
    """The PP that the unit pays for (A4.4). To drop a load in the MPh gives no MF back."""
    return max(load_of(game, unit), unit.activity.portaged if game.phase == "MPh" else 0)


def _unladen(game: Game, unit: Infantry, stack: Sequence[Infantry]) -> int:
    if conveyed(unit) and (game.phase == "MPh" or unit.type in SMC):  # A4.11, A4.12
        return CONVEYED_MF
    if unit.has(Marker.BERSERK) and not unit.has(Marker.WOUNDED):
        return BERSERK_MF
    if unit.type not in MMC:
        return WOUNDED_MF if unit.has(Marker.WOUNDED) else PERSONNEL[unit.type].mf
    led = any(each.type == "leader" and each.nation == unit.nation for each in stack)  # A4.12
    raw = inexperienced(game, unit, among=stack) and not conveyed(unit)  # A19.31
    return PERSONNEL[unit.type].mf - raw + 2 * led
