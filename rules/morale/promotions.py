"""The men who step out of a MMC: a new leader (A18), or a hero (A15.21)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.drm import DrmTable, RollContext, gather, special_rules
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.morale.leadership import morale_level
from rules.morale.traits import is_japanese
from rules.units.counters import Infantry
from rules.units.ids import name_after
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.nations import national
from rules.units.personnel import MMC
from rules.units.ratings import rating_of

_GRADES = {1: "8-1", 2: "8-0", 3: "8-0", 4: "7-0", 5: "7-0", 6: "6+1"}  # A18.2, by the Final dr.
# A new SMC has these of his MMC's markers (A10.8, A15.21).
_SHARED = frozenset({*FIRE_MARKERS, Marker.OPPORTUNITY, Marker.TI, Marker.CX, Marker.MELEE, Marker.FANATIC})


@dataclass(frozen=True, kw_only=True)
class PromotionContext(RollContext):
    morale: int  # The MMC had this Morale Level when it rolled its Original 2.
    in_cc: Modifier | None  # The odds of its attack, or an AFV, give this.


def _nation(promotion: PromotionContext) -> Iterator[Modifier]:
    if drm := int(national(nation := promotion.actor.nation, "leader_creation") or 0):
        yield Modifier(drm, nation.title())


def _long_odds(promotion: PromotionContext) -> Iterator[Modifier]:
    if promotion.in_cc and promotion.in_cc.value:
        yield promotion.in_cc


def _spirit(promotion: PromotionContext) -> Iterator[Modifier]:
    if promotion.morale != 7:
        yield Modifier(-1 if promotion.morale > 7 else +1, f"morale {promotion.morale}")
    if promotion.actor.has(Marker.BROKEN):
        yield Modifier(+1, "broken")


LEADER_CREATION_DRM: DrmTable[PromotionContext] = (_nation, _long_odds, _spirit, special_rules)


def creates_leaders(unit: Infantry) -> bool:
    """Whether the unit is a MMC whose nation rolls on the Leader Creation Table (A18.2, A25.71)."""
    return unit.type in MMC and national(unit.nation, "leader_creation") != "no" and not is_japanese(unit)


class Promotion(NamedTuple):
    """A Leader Creation dr that has given a leader, who is yet to be placed."""

    unit: Infantry
    grade: str
    sums: str
    rule: str


def roll_for_a_leader(
    play: Play, game: Game, unit: Infantry, rule: str, in_cc: Modifier | None = None
) -> Promotion | None:
    """Makes the Leader Creation dr, unless this is an own board.

    `game` and `unit` are as they were when the Original 2 was rolled.
    """
    if not (game.battle and creates_leaders(unit) and (strength := rating_of(unit, game.battle))):
        return None
    morale = morale_level(game, unit, strength)
    context = PromotionContext(RollKind.LEADER_CREATION, game, [unit], morale=morale, in_cc=in_cc)
    modifiers = gather(LEADER_CREATION_DRM, context)
    roll, drm = play.dice(unit)(RollKind.LEADER_CREATION, 1), total(modifiers)
    sums = f"Leader Creation for the Original 2 of {unit}: {roll.modified(drm)}{in_brackets(modifiers)}."
    if grade := _GRADES.get(max(roll.total + drm, 1)):
        return Promotion(unit, grade, sums, rule)
    play.say(unit, f"{sums} Nobody steps forward.", rule, "A18.2", kind="idle")
    return None


def create_leader(play: Play, promotion: Promotion) -> Infantry:
    unit, grade = promotion.unit, promotion.grade
    play.say(unit, promotion.sums, promotion.rule, kind="idle")
    man = step_forward(play, unit, "leader", grade)
    text = f"A {bold('new leader')} steps out of {unit}: {man}, of grade {grade}."
    play.say(man, text, "A18.2", outcome=became([unit, man], "promoted", grade))
    return man


def step_forward(play: Play, unit: Infantry, type: str, strength: str) -> Infantry:
    """Adds a SMC who has fired and moved as much as the MMC has."""
    unit = play[unit]
    return play.spawn(
        unit,
        Infantry,
        name_after(unit, type),
        type=type,
        strength=strength,
        markers=unit.markers & _SHARED,
        activity=replace(unit.activity, volleys=(), portaged=0, rally=None, rph_action=None),
        holder=unit.holder,
        seat=unit.seat,
        rider=unit.rider,
    )
