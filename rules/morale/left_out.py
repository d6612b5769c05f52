"""Notices of the rules of morale that the bot leaves to the players."""

from rules.core.roll_kinds import MORALE_CHECKS, RollKind
from rules.core.sides import Side
from rules.core.text import code
from rules.engine.events import Settled
from rules.engine.play import Play
from rules.morale.drm import CheckContext
from rules.morale.heat_of_battle import heat_of_battle_drm, rolls_for_heat
from rules.morale.promotions import creates_leaders
from rules.morale.traits import free_of_heat_of_battle, is_commissar, surrenders_on_10
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.nations import national


def has_a_player(play: Play, side: Side) -> bool:
    """Whether a person plays the side, and not the computer or a scenario's script."""
    scenario = play.game.scenario
    scripted = scenario is not None and scenario.player not in (None, side)
    return not scripted and side not in play.seating.computer


def leave_to_owner(play: Play, unit: Infantry, what: str, how: str, *rules: str) -> None:
    """Names a rule that is the owner's to apply. Nobody is asked to apply one for the computer."""
    if has_a_player(play, unit.side):
        play.leave_to_players(unit, f"{what}. {how}", *rules)
    else:
        play.say(unit, f"I do not handle {what} yet, so my side goes without.", *rules)


def tell_of_heat_of_battle(play: Play, event: Settled) -> None:
    """Tells of a Heat of Battle DR that the bot does not make: on an own board, or for the Japanese (A15.1)."""
    check = event.context
    if not (event.roll.total == 2 and isinstance(check, CheckContext) and isinstance(unit := check.unit, Infantry)):
        return
    called_for = check.kind in MORALE_CHECKS or (check.kind is RollKind.RALLY and check.leaders)
    if called_for and not (free_of_heat_of_battle(unit) or rolls_for_heat(play.game, unit)):
        drm = heat_of_battle_drm(play.game, unit)
        how = f"Its Original 2 calls for a DR{f' at {drm:+}' if drm else ''}"
        how += f": {code('roll')} it, and use {code('mark')} or {code('place')}."
        how += " It surrenders on 10 or more." if surrenders_on_10(play.game, unit) else ""
        leave_to_owner(play, unit, f"Heat of Battle for {unit}", how, "A15.1")


def tell_of_promotion(play: Play, unit: Infantry, rule: str) -> None:
    """Tells the players on an own board that a unit's Original 2 may create a leader (A18.2)."""
    drm = national(unit.nation, "leader_creation")
    if creates_leaders(unit) and not play.game.battle:
        how = f"Its Original 2 calls for a dr: {code('roll')} it, and {code('place')} any leader."
        how += f" Its nation's drm is {int(drm):+}." if drm not in ("", "0") else ""
        leave_to_owner(play, unit, f"Leader Creation for {unit}", how, rule, "A18.2")


def commissar_with(play: Play, unit: Infantry) -> Infantry | None:
    """The unbroken, unpinned Commissar who stands with the unit on an own board, and can be named with it."""
    if play.game.battle:
        return None
    friends = (
        each for each in play.game.at(unit.location, Infantry) if each.side == unit.side and each.serial != unit.serial
    )
    fit = (each for each in friends if not each.has(Marker.BROKEN, Marker.PINNED) and (unit.hidden or not each.hidden))
    return next(filter(is_commissar, fit), None)


def tell_of_commissar(play: Play, unit: Infantry) -> None:
    if man := commissar_with(play, unit):
        how = f"Those with him have 1 more morale, and no other leader's DRM. {code('unmark')} what that would spare."
        leave_to_owner(play, man, f"the effect of Commissar {man}", how, "A25.221")
