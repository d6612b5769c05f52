"""The German anti-tank magnetic mine, which Infantry may try for in CC against a vehicle (C13.7)."""

from collections.abc import Iterator, Sequence

from rules.core.dates import LATEST, in_span
from rules.core.dice import Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.drm import DrmTable, cx, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.drm import CcAtVehicle
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import SMC

_FIRST_ATMM = (1944, 1)
_FOUND_ON, PINNED_ON = 3, 6


def no_atmm(game: Game, unit: Infantry, target: Counter) -> Iterator[Refusal]:
    if not isinstance(target, Vehicle) or target.figures.known.drive in ("wagon", "motorcycle"):
        yield impossible("An ATMM is only for a vehicle, and not for a wagon or a motorcycle.", "C13.7")
    elif unit.nation != "german" or not in_span(game.month, (_FIRST_ATMM, LATEST), "C13.7"):
        yield forbidden("Only German Infantry has the ATMM, and only from 1944.", "C13.7")
    elif unit.has(Marker.PINNED):
        yield forbidden(f"{unit} is pinned, so it cannot try for an ATMM.", "C13.7")


def who_checks(game: Game, units: Sequence[Infantry], target: Counter) -> Infantry:
    """The attacker that makes the ATMM Check: the main one if it may, and otherwise a SMC with it (C13.73)."""
    return next((unit for unit in units if not any(no_atmm(game, unit, target))), units[0])


def few_men(cc: CcAtVehicle) -> Iterator[Modifier]:
    if cc.actor.type != "squad":
        yield Modifier(+2 if cc.actor.type in SMC else +1, cc.actor.type)


def soft_target(cc: CcAtVehicle) -> Iterator[Modifier]:
    if isinstance(cc.target, Vehicle) and not cc.target.armored:
        yield Modifier(+1, "unarmored")


ATMM_DRM: DrmTable[CcAtVehicle] = (few_men, cx, soft_target)


def finds_atmm(cc: CcAtVehicle, roll: Roll) -> bool:
    return roll.total + total(gather(ATMM_DRM, cc)) <= _FOUND_ON


def check_for_atmm(play: Play, cc: CcAtVehicle) -> Roll:
    """Rolls the attacker's ATMM Check dr, and pins it on an Original 6."""
    roll, drm = play.dice(cc.actor, about=[cc.actor, cc.target])(RollKind.ATMM_CHECK, 1), gather(ATMM_DRM, cc)
    result = "A man is there to place one" if finds_atmm(cc, roll) else "Nobody can place one"
    if roll.total == PINNED_ON:
        play.mark(cc.actor, Marker.PINNED)
        result += f", and it is {bold(Marker.PINNED)}"
    play.say(cc.actor, f"ATMM Check for {cc.actor}: {roll.modified(total(drm))}{in_brackets(drm)}. {result}.", "C13.7")
    return roll
