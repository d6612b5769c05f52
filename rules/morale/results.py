"""An IFT result, applied to the Infantry of one hex (A7.3)."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules.core.dice import Dice, select_at_random
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import code, series
from rules.engine.play import Play
from rules.morale.casualties import break_outright, kill, reduce
from rules.morale.checks import in_checking_order, morale_check, pin_check
from rules.morale.drm import CheckContext
from rules.morale.dummies import strike_dummies
from rules.morale.ift_result import IftResult
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.prisoners import under_fire_with
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Counter, Dummy, Gun, Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import SMC
from rules.units.ratings import rating_of

C = TypeVar("C", bound=Counter)
Dropped = list[tuple[Infantry, Weapon | Gun]]  # Each is a unit that a KIA has eliminated, and a weapon that it held.


def select(play: Play, candidates: Sequence[C], number: int, dice: Dice) -> list[C]:
    """Random Selection, unless there are no more than `number` to choose from (A.9)."""
    selection = select_at_random(candidates, lambda _: dice, number)
    if selection.rolled:
        play.say(candidates, f"Random Selection: {selection.drs()}; so {series(selection.chosen)}.", "A.9", kind="idle")
    return selection.chosen


def strike_infantry(
    play: Play,
    results: Sequence[tuple[Infantry, IftResult]],
    dice: Dice,
    attacker: Side | None,
    picked: Mapping[int, bool] | None = None,
    *,
    by_mines: bool = False,
) -> Dropped:
    """Applies IFT results to Infantry, and gives the weapons of those whom a KIA eliminates.

    Each unit has its own result, for their DRM can differ. The dice are the attacker's, if the attack has one.

    `picked` says, by serial, whom any Random Selection that has been rolled already chose and spared.
    An attack `by_mines` takes a "?" only from a unit that it breaks or Reduces (B28.411).
    """
    rated: dict[int, IftResult] = {}
    dummies = {unit: result for unit, result in results if isinstance(unit, Dummy) and result != "none"}
    results = [(unit, result) for unit, result in results if not isinstance(unit, Dummy)]
    for unit, result in results:
        if result != "none" and not by_mines:
            lose_concealment(play, unit, Case.E)
        if result != "none" and rating_of(play[unit], play.game.battle):
            rated[unit.serial] = result
        elif result != "none":
            play.leave_to_players(unit, f"{unit} takes a {result}, and has no strength here.", "A7.3")
    units = sorted((play[unit] for unit, _ in results if unit.serial in rated), key=lambda unit: unit.serial)
    wounded: list[Infantry] = []
    dropped: Dropped = []
    with under_fire_with(play, units, attacker) as prisoners, checking_leader_loss(play, units):
        rated |= {prisoner.serial: rated[guard.serial] for prisoner, guard in prisoners}
        units = [*units, *(prisoner for prisoner, _ in prisoners)]
        for result in dict.fromkeys(rated.values()):
            alike = [unit for unit in units if rated[unit.serial] is result]
            chosen = _victims(play, alike, result, dice, picked or {})
            if result.kind == "KIA" and play.game.battle:
                dropped += [(unit, weapon) for unit in chosen for weapon in held_weapons(play, unit)]
            wounded += _casualties(play, alike, result, chosen)
        _checks(play, [unit for unit in units if unit not in wounded], rated)
    if dummies:
        strike_dummies(play, list(dummies), next(iter(dummies.values())), by_mines=by_mines)
    return dropped


def held_weapons(play: Play, unit: Infantry) -> list[Weapon | Gun]:
    return [each for each in play.game.held_by(play[unit]) if isinstance(each, Weapon | Gun)]


def _victims(
    play: Play, units: list[Infantry], result: IftResult, dice: Dice, picked: Mapping[int, bool]
) -> list[Infantry]:
    if not result.casualties:
        return []
    if units[0].serial in picked:
        return [unit for unit in units if picked.get(unit.serial)]
    return select(play, units, result.casualties, dice)


def _casualties(play: Play, units: list[Infantry], result: IftResult, chosen: list[Infantry]) -> list[Infantry]:
    """Applies a KIA or K result. Returns the SMC that a K has wounded, who take no morale check as well (A7.302)."""
    if result.kind == "KIA":
        for unit in chosen:
            dropped = held_weapons(play, unit)
            kill(play, unit, "A7.301")
            if dropped and not play.game.battle:
                text = f"the KIA may destroy {series(dropped)} too. {code('roll')} a dr for each, on the same column."
                play.leave_to_players(dropped, text, "A9.74")
        for unit in [unit for unit in units if unit in play]:
            break_outright(play, unit, "A7.301")
    elif result.kind == "K":
        for unit in chosen:
            reduce(play, unit)
        return [unit for unit in chosen if unit.type in SMC]
    return []


def _checks(play: Play, units: list[Infantry], results: Mapping[int, IftResult]) -> None:
    """Rolls each unit's NMC, numbered MC or PTC (A7.303, A7.304, A7.305)."""
    for unit in in_checking_order(play, units):
        result = results[unit.serial]
        if unit.has(Marker.BROKEN):
            play.mark(unit, Marker.DM)
        if result is IftResult.PTC:
            pin_check(play, CheckContext(RollKind.PTC, play.game, [play[unit]]))
        elif result.kind != "KIA":
            morale_check(play, CheckContext(RollKind.MC, play.game, [play[unit]], result=result))
