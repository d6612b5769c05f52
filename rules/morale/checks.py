"""Morale checks and task checks (A7.8, A10). Infantry and vehicle crews roll them alike."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rules.core.dice import Roll
from rules.core.modifiers import in_brackets, total
from rules.core.outcomes import CheckOutcome
from rules.core.roll_kinds import MORALE_CHECKS, RollKind
from rules.core.text import bold
from rules.engine.blasts import under_own_shells
from rules.engine.drm import DrmTable, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.morale.casualties import kill, rating, reduce, replace_with_worse, wound
from rules.morale.drm import CHECK_DRM, CheckContext
from rules.morale.heat_of_battle import roll_heat_of_battle
from rules.morale.japanese import left_to_chapter_g
from rules.morale.leadership import acts_as_commissar, best_leader, commissars_over, morale_level
from rules.morale.left_out import tell_of_commissar
from rules.morale.traits import inexperienced as inexperienced
from rules.morale.traits import is_japanese, never_breaks, never_pinned
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.nations import crew_morale
from rules.units.personnel import MMC, SMC
from rules.units.ratings import is_hero, leadership_of, morale_of, rating_of

UNDERLINED_ELR = 5
# An Encircled unit has 1 less morale in these checks, which an attack on it calls for (A7.7).
_FROM_AN_ATTACK = (RollKind.MC, RollKind.PTC, RollKind.WP_CHECK, RollKind.LLMC, RollKind.LLTC)
Failure = Literal["failed", "broken", "pinned", "shocked", "bailed-out"]
_WORDS = {
    "held": "It holds.",
    "failed": "It fails.",
    "broken": f"It {bold('breaks')}.",
    "pinned": f"It is {bold(Marker.PINNED)}.",
    "shocked": f"It is {bold('shocked')}.",
    "bailed-out": "It bails out.",
}


class CheckRoll(NamedTuple):
    roll: Roll
    over: int  # The Final DR is this much above the unit's morale.
    sums: str
    context: CheckContext
    spared: bool = False  # Random Selection gave the Original 2 or 12 of a shared DR to another unit (A8.31).

    @property
    def casualty(self) -> bool:
        """Whether the roll is a Casualty MC (A10.31)."""
        return self.roll.total == 12 and not self.spared

    @property
    def fails_mc(self) -> bool:
        return self.over > 0 or self.casualty

    @property
    def barely_passes_mc(self) -> bool:
        """Whether the MC was passed with the highest DR that could pass, which pins the unit (A7.8)."""
        return self.over == 0 and not self.casualty

    def outcome(self, result: str) -> CheckOutcome:
        kind, needs = self.context.kind, self.roll.total - self.over
        fails_on_12 = kind in MORALE_CHECKS or kind is RollKind.RALLY
        return checked(kind, self.context.unit, self.roll, min(needs, 11) if fails_on_12 else needs, result)


def in_checking_order(play: Play, units: Iterable[Infantry]) -> list[Infantry]:
    """The units in the order that they check: Commissars, then other leaders, the best first, and then the rest as
    they were placed, with prisoners last (A10.2, A25.221).
    """

    def order(unit: Infantry) -> tuple[int, ...]:
        strength = rating(play, unit)
        best = (not acts_as_commissar(play.game, unit), -morale_of(unit, strength), leadership_of(unit, strength))
        if unit.has(Marker.PRISONER):
            return 2, unit.serial
        return (0, *best, unit.serial) if unit.type == "leader" else (1, unit.serial)

    return sorted((play[unit] for unit in units if unit in play), key=order)


def roll_against_morale(
    play: Play,
    context: CheckContext,
    table: DrmTable[CheckContext] = CHECK_DRM,
    *,
    rolled: Roll | None = None,
    name: str = "",
) -> CheckRoll:
    """Rolls any check, for Infantry or a vehicle's crew. `rolled` is a DR that was made for something else.

    A `name` takes the place of the kind's own word.
    """
    unit, modifiers = play[context.unit], gather(table, context)
    if isinstance(unit, Vehicle):
        who, morale = f"the crew of {unit}", crew_morale(unit) - under_own_shells(play.game, unit)
    else:
        who, morale = str(unit), morale_level(play.game, unit, rating(play, unit))
    encircled = context.kind in _FROM_AN_ATTACK and unit.has(Marker.ENCIRCLED)
    morale -= bool(encircled)
    roll = rolled or play.dice(unit, purpose=name)(context.kind, 2)
    sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}, against {morale}"
    if isinstance(unit, Infantry) and not unit.hidden and commissars_over(play.game, unit):
        sums += " under a Commissar"
    if under_own_shells(play.game, unit):
        sums += " under its own side's shells"
    if encircled:
        sums += ", as it is Encircled"
    return CheckRoll(
        roll, roll.total + total(modifiers) - morale, f"{name or context.kind} for {who}: {sums}.", context
    )


def tell_of_check(play: Play, check: CheckRoll, result: Failure | Literal["held"], rule: str) -> None:
    play.say(check.context.unit, f"{check.sums} {_WORDS[result]}", rule, outcome=check.outcome(result))
    play.settle(check.context, check.roll)


def task_check(play: Play, context: CheckContext, failure: Failure, rule: str) -> bool:
    """Rolls a task check, and returns whether the unit passed. `failure` is what comes of failing."""
    unit, check = context.unit, roll_against_morale(play, context)
    tell_of_check(play, check, failure if check.over > 0 else "held", rule)
    if isinstance(unit, Infantry) and check.over > 0:
        tell_of_commissar(play, play[unit])
    return check.over <= 0


def morale_check(
    play: Play,
    context: CheckContext,
    rule: str = "A10.1",
    rolled: Roll | None = None,
    *,
    name: str = "",
    routing: bool = False,
    spared: bool = False,
) -> bool:
    """Rolls and applies a MC, and returns whether the unit passed.

    A broken unit can be pinned only if it is `routing` (A10.53).
    """
    unit = play[context.unit]
    assert isinstance(unit, Infantry)
    check = roll_against_morale(play, context, rolled=rolled, name=name)._replace(spared=spared)
    broken = unit.has(Marker.BROKEN)
    pins = check.barely_passes_mc and (routing or not broken) and not never_pinned(unit)
    if check.fails_mc:
        tell_of_check(play, check, "failed" if broken or never_breaks(unit) or is_japanese(unit) else "broken", rule)
    else:
        tell_of_check(play, check, "pinned" if pins and not is_japanese(unit) else "held", rule)
    if check.fails_mc or pins or best_leader(play.game, unit):
        tell_of_commissar(play, unit)
    if pins:
        _pin(play, unit)
    elif check.fails_mc and not left_to_chapter_g(play, unit, "the failed check"):
        _suffer_failure(play, play.reveal(unit) if play.game.battle else unit, check)  # A12.14
    if check.roll.total == 2 and not spared:
        roll_heat_of_battle(play, unit, was_broken=bool(broken))
    return not check.fails_mc


def _suffer_failure(play: Play, unit: Infantry, check: CheckRoll) -> None:
    """Applies a failed MC to the unit (A10.3, A10.31)."""
    if is_hero(unit) and unit.has(Marker.WOUNDED):
        kill(play, unit, "A15.2")
    elif is_hero(unit) or (unit.type in SMC and unit.has(Marker.BERSERK)):
        wound(play, unit, grave=check.casualty)
    elif unit.has(Marker.BROKEN) or never_breaks(unit):  # A19.11: none of these is Replaced.
        if check.casualty:
            kill(play, unit, "A10.31")
        else:
            reduce(play, unit)
    else:
        elr = _elr(play, unit)
        play.mark(unit, Marker.BROKEN)
        if check.casualty:
            reduce(play, unit)
        if unit in play and check.over > elr:
            replace_with_worse(play, unit)


def _elr(play: Play, unit: Infantry) -> int:
    """The unit's ELR (A19.1). Partisans and underlined morale have their own (A25.12, A25.24, A25.31, A25.42)."""
    if rating(play, unit).underlined or unit.nation == "partisan":
        return UNDERLINED_ELR
    group = play.game.card.groups.get(unit.group)
    return group.elr if group and group.elr is not None else play.game.army(unit.side).elr


def _pin(play: Play, unit: Unit) -> None:
    if not (isinstance(unit, Infantry) and left_to_chapter_g(play, unit, "any pin")):
        play.mark(unit, Marker.PINNED)


def takes_no_ptc(unit: Unit) -> bool:
    return bool(unit.has(Marker.BROKEN, Marker.PINNED)) or never_pinned(unit)


def pin_check(play: Play, context: CheckContext, rule: str = "A7.8") -> bool:
    """Rolls a PTC, and returns whether the unit passed or had no need to."""
    unit = context.unit
    if takes_no_ptc(play[unit]):
        return True
    if not (passed := task_check(play, context, "failed" if is_japanese(unit) else "pinned", rule)):
        _pin(play, unit)
    return passed


def needs_paatc(game: Game, unit: Infantry, vehicle: Vehicle) -> bool:
    """Whether the unit must take a PAATC for this vehicle (A11.6).

    Only a MMC takes one, and only once for each manned AFV.
    """
    manned_afv = vehicle.armored and vehicle.side != unit.side and not vehicle.has(Marker.ABANDONED)
    bold_enough = (
        unit.type not in MMC or unit.has(Marker.BERSERK, Marker.FANATIC) or vehicle.serial in unit.activity.passed_paatc
    )
    return manned_afv and not bold_enough and bool(rating_of(unit, game.battle))


def passes_paatc(play: Play, unit: Infantry, vehicles: Sequence[Vehicle]) -> bool:
    """Rolls a PAATC, and returns whether the unit passed.

    A unit that fails is pinned.
    """
    unit = play[unit]
    check = roll_against_morale(play, CheckContext(RollKind.PAATC, play.game, [unit]))
    if check.over > 0 and is_japanese(unit):
        play.say(unit, f"{check.sums} It fails, and goes in all the same.", "A11.6")
        play.settle(check.context, check.roll)
        left_to_chapter_g(play, unit, "the failed check")
    elif check.over > 0:
        play.say(
            play.mark(unit, Marker.PINNED),
            f"{check.sums} It is {bold(Marker.PINNED)}, and stays.",
            "A11.6",
            outcome=check.outcome("pinned"),
        )
        play.record(unit, failed_paatc=(*unit.activity.failed_paatc, *(each.serial for each in vehicles)))
        play.settle(check.context, check.roll)
        tell_of_commissar(play, unit)
        return False
    else:
        play.say(unit, f"{check.sums} It goes in.", "A11.6", outcome=check.outcome("held"))
        play.settle(check.context, check.roll)
    play.record(unit, passed_paatc=(*unit.activity.passed_paatc, *(each.serial for each in vehicles)))
    return True
