"""Heat of Battle: heroes, Battle Hardening, going berserk and losing heart (A15)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.core.dates import EARLIEST, in_span, read_dated
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.drm import DrmTable, RollContext, gather, special_rules
from rules.engine.events import LostHeart, WentBerserk
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.morale.casualties import become, rating
from rules.morale.promotions import step_forward
from rules.morale.traits import (
    class_of,
    free_of_heat_of_battle,
    inexperienced,
    is_japanese,
    never_surrenders,
    surrenders_on_10,
)
from rules.sight.enemies import enemy_locations_in_sight
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.personnel import MMC
from rules.units.ratings import Rating

HeatResult = Literal["hero", "hardening", "berserk", "surrender"]
_SHAKEN = (Marker.BROKEN, Marker.DM, Marker.DISRUPTED)
_SMG_SQUADS = ("6-2-8", "5-2-7", "3-2-8")  # The last is the HS of the first.


@dataclass(frozen=True, kw_only=True)
class HeatContext(RollContext):
    unit: Infantry
    broken: bool  # A unit that the Original 2 has just rallied still counts as broken (A15.1).


def _nation(heat: HeatContext) -> Iterator[Modifier]:
    if drm := int(national(heat.unit.nation, "heat_of_battle") or 0):
        yield Modifier(drm, heat.unit.nation.title())


def _quality(heat: HeatContext) -> Iterator[Modifier]:
    if class_of(heat.game, heat.unit) == "elite":
        yield Modifier(-1, "elite")
    if inexperienced(heat.game, heat.unit):
        yield Modifier(+1, "Inexperienced")


def _broken(heat: HeatContext) -> Iterator[Modifier]:
    if heat.broken:
        yield Modifier(+1, "broken")


HEAT_OF_BATTLE_DRM: DrmTable[HeatContext] = (_nation, _quality, _broken, special_rules)


def _modifiers(game: Game, unit: Infantry, *, was_broken: bool = False) -> list[Modifier]:
    broken = was_broken or bool(unit.has(Marker.BROKEN))
    return gather(HEAT_OF_BATTLE_DRM, HeatContext(RollKind.HEAT_OF_BATTLE, game, [unit], unit=unit, broken=broken))


def heat_of_battle_drm(game: Game, unit: Infantry) -> int | None:
    """The unit's Heat of Battle DRM as it now stands, if the chart has its nation's (A15.1)."""
    return total(_modifiers(game, unit)) if national(unit.nation, "heat_of_battle") else None


def rolls_for_heat(game: Game, unit: Infantry) -> bool:
    """Whether the bot rolls for the unit's Heat of Battle. On an own board, and for the Japanese, the players do."""
    return game.battle and not (free_of_heat_of_battle(unit) or is_japanese(unit))


def heat_results(game: Game, unit: Infantry, final: int) -> list[HeatResult]:
    """What a Final Heat of Battle DR does to the unit (A15.1, A15.4, A15.5).

    The hero comes first, for he is Fanatic only if his MMC already was (A10.8).
    """
    if final <= 8:
        return ["hero"] if final <= 4 else ["hero", "hardening"] if final <= 6 else ["hardening"]
    gives_up = final >= (10 if surrenders_on_10(game, unit) else 12)
    return ["surrender" if gives_up and not never_surrenders(game, unit) else "berserk"]


def roll_heat_of_battle(play: Play, unit: Infantry, *, was_broken: bool) -> None:
    """Rolls and applies the Heat of Battle DR that a unit's Original 2 calls for, unless the unit is exempt."""
    if unit not in play or not rolls_for_heat(play.game, unit := play[unit]):
        return
    modifiers = _modifiers(play.game, unit, was_broken=was_broken)
    roll, drm = play.dice(unit)(RollKind.HEAT_OF_BATTLE, 2), total(modifiers)
    play.say(unit, f"Heat of Battle for {unit}: {roll.modified(drm)}{in_brackets(modifiers)}.", "A15.1", kind="idle")
    for result in heat_results(play.game, unit, roll.total + drm):
        _EFFECTS[result](play, play[unit])


def _create_hero(play: Play, unit: Infantry) -> None:
    if unit.type in MMC:
        hero = step_forward(play, unit, "hero", "1-4-9")
        play.say(hero, f"A {bold('hero')} steps out of {unit}: {hero}.", "A15.21", outcome=became([unit, hero], "hero"))
        return
    play.mark(play.unmark(unit, *_SHAKEN, Marker.PINNED), Marker.HEROIC)
    play.say(unit, f"{unit} turns {bold('hero')}, and is still a leader.", "A15.21", outcome=became(unit, "heroic"))


def _harden(play: Play, unit: Infantry) -> None:
    """Battle Hardens the unit, which is then neither broken nor pinned (A15.3)."""
    recovers = " It is back in Good Order." if unit.has(Marker.BROKEN) else ""
    unit = play.unmark(unit, *_SHAKEN, Marker.PINNED, Marker.GREEN)
    if better := hardens_to(play.game, unit, rating(play, unit)):
        become(play, unit, unit.type, better)
        text = f"{unit} is {bold('Battle Hardened')} to a {better}."
        play.say(unit, text + recovers, "A15.3", outcome=became(unit, "hardened", better))
        return
    text = "is Fanatic already, and can be no better" if unit.has(Marker.FANATIC) else f"becomes {bold('Fanatic')}"
    play.mark(unit, Marker.FANATIC)
    play.say(unit, f"Battle Hardened, {unit} {text}.{recovers}", "A15.3", "A10.8", outcome=became(unit, "fanatic"))


def hardens_to(game: Game, unit: Infantry, was: Rating) -> str | None:
    """The next better unit, or None for one that can only become Fanatic (A15.3, A25.211).

    A strength that the chart lacks gains 1 morale, until that makes it elite.
    """
    if not was.hardens_to:
        firepower_and_range = was.strength.rpartition("-")[0]
        return None if was.quality == "elite" or was.morale >= 8 else f"{firepower_and_range}-{was.morale + 1}"
    if "@" not in was.hardens_to:
        return None if was.hardens_to == "fanatic" else was.hardens_to
    dated = [read_dated(each) for each in was.hardens_to.split()]
    if any(each.strength in _SMG_SQUADS for each in game.every(Infantry, unit.side) if each.nation == unit.nation):
        return dated[-1][0]
    return next(name for name, dates in dated if in_span(game.month or EARLIEST, dates, "A25.211"))


def _go_berserk(play: Play, unit: Infantry) -> None:
    """A leader is marked only after the task checks that he causes, for until then he still leads (A15.41)."""
    if not enemy_locations_in_sight(play.game, unit.side, unit.location):
        play.say(unit, f"{unit} would go berserk, but has no Known enemy in sight.", "A15.44", kind="idle")
        _harden(play, unit)
        return
    unit = play.unmark(play.reveal(unit), *_SHAKEN, Marker.PINNED)
    play.say(unit, f"{unit} goes {bold('berserk')}.", "A15.4", outcome=became(unit, "berserk"))
    if unit.type == "leader":
        play.emit(WentBerserk(unit))
    else:
        play.mark(unit, Marker.BERSERK)


def _lose_heart(play: Play, unit: Infantry) -> None:
    unit = play.mark(play.reveal(unit), Marker.BROKEN, Marker.DISRUPTED)
    play.say(unit, f"{unit} is broken and {bold('Disrupted')}.", "A15.5", outcome=became(unit, "disrupted"))
    play.emit(LostHeart(unit))


_EFFECTS = {"hero": _create_hero, "hardening": _harden, "berserk": _go_berserk, "surrender": _lose_heart}
