"""What a hit with smoke or WP does (C8.5, C8.6, A24.31)."""

from collections.abc import Callable, Collection, Sequence

from rules.core.dice import Dice
from rules.core.modifiers import Cause, Modifier
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.damage.fire_attack import FireAttack, Victim
from rules.damage.ift import CE, as_tem
from rules.engine.battlefield import SmokeCounter
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.effects.terrain_damage import tell_of_wp
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.aimed import AimedShot
from rules.fortifications.obstacles import in_view
from rules.fortifications.pillboxes import within_the_arc
from rules.fortifications.types import PILLBOX
from rules.morale.checks import in_checking_order, morale_check
from rules.morale.crews import check_crews_morale
from rules.morale.drm import CheckContext
from rules.morale.dummies import strike_dummies
from rules.morale.ift_result import IftResult
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.results import select
from rules.movement.vehicles.riders import bail_out_if_shaken
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Dummy, Infantry, Placeholder, Unit, Vehicle, is_moving
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.ratings import rating_of
from rules.units.serial import Serial

BEHIND_ARMOR = CE._replace(value=-CE.value)


def lay_smoke(play: Play, aimed: AimedShot, *, wp: bool, critical: bool) -> None:
    """Fills the target hex, at full strength only in the PFPh (C8.51, C8.52)."""
    line = aimed.line
    counter = SmokeCounter(line.hex, line.firer.side, wp, dispersed=play.game.phase != "PFPh")
    play.set(smoke=(*play.game.smoke, counter))
    what = f"{'Dispersed ' if counter.dispersed else ''}{'WP' if wp else 'smoke'}"
    play.announce(f"{line.hex} fills with {what}: Hindrance +{counter.hindrance}.", "A24.5")
    if wp:
        burn_with_wp(play, line, aimed.tem, play.dice(line.firer), critical=critical)
        tell_of_wp(play, line.hex)
        if critical and not aimed.mortar:
            _tell_of_a_pillbox(play, line, "the Critical Hit calls for a NMC from each")


def burn_with_wp(
    play: Play,
    line: FireAttack,
    tem: Callable[[Victim], Sequence[Modifier]],
    dice: Dice,
    *,
    critical: bool,
    only: Collection[Serial] = (),
) -> None:
    """Rolls the NMC for a WP shell, for all in its Location, or `only` for those with these serials."""
    rated = _check_crews(play, line, only)
    cover = {unit.serial: _cover(play.game, unit, tem(play.game.gun_or_self(unit))) for unit in rated}
    if critical and any(each.value < 0 for drm in cover.values() for each in drm if each.cause is Cause.TEM):
        for unit in select(play, rated, 1, dice):  # C3.74
            cover[unit.serial] = _reversed(cover[unit.serial])
    with checking_leader_loss(play, rated):
        for unit in rated:
            check = CheckContext(RollKind.WP_CHECK, play.game, [play[unit]], cover=cover[unit.serial])
            morale_check(play, check, "A24.31")
    bail_out_if_shaken(play, rated)


def burn_with_grenade(play: Play, line: LineOfFire) -> None:
    """Rolls the NMC for a WP grenade. A coloured 6 on a unit's own DR is a Critical Hit on it (A24.31)."""
    rated = _check_crews(play, line)
    with checking_leader_loss(play, rated):
        for unit in rated:
            cover = _cover(line.game, unit, as_tem(line.tem(line.game.gun_or_self(unit))))
            roll = play.dice(unit)(RollKind.WP_CHECK, 2)
            cover = _reversed(cover) if roll.faces[0] == 6 else cover
            morale_check(play, CheckContext(RollKind.WP_CHECK, play.game, [play[unit]], cover=cover), "A24.31", roll)
    bail_out_if_shaken(play, rated)
    _tell_of_a_pillbox(play, line, "each takes a NMC that counts only if its coloured die is a 6")


def _tell_of_a_pillbox(play: Play, line: LineOfFire, check: str) -> None:
    """Tells the players that a Critical Hit with WP reaches into a pillbox from within its Covered Arc (B30.34)."""
    box = in_view(play.game, line.hex, PILLBOX)
    if box and not line.location.floor and (not line.range or within_the_arc(play.game, box, line.firer.hex)):
        text = f"WP on any units in {box}: {check}, with the TEM of its front added. {code('roll')} that."
        play.leave_to_players(box, text, "B30.34", "A24.31")


def _check_crews(play: Play, line: FireAttack, only: Collection[Serial] = ()) -> list[Infantry]:
    """Rolls the NMC that WP causes each vehicle's crew, and gives the Infantry that must check, in order.

    WP reaches all in the Location but a BU closed-top AFV, and in First Fire only those who move (A24.31).
    """
    game = play.game

    def is_caught(unit: Unit) -> bool:
        carrier = game.holder_or_self(unit)
        if isinstance(unit, Placeholder):
            return False
        return carrier.serial in only if only else not line.first_fire or is_moving(carrier)

    for vehicle in filter(is_caught, game.at(line.location, Vehicle)):
        if vehicle.figures.has_crew and not vehicle.has(*HATCHES_SHUT) and not vehicle.sealed:
            armor, revealed = [BEHIND_ARMOR] if vehicle.armored else [], lose_concealment(play, vehicle, Case.E)
            check = CheckContext(RollKind.MC, play.game, [revealed], cover=armor)
            check_crews_morale(play, check, as_infantry=not vehicle.armored, rule="A24.31")
    units = [
        unit
        for unit in filter(is_caught, game.at(line.location, Infantry))
        if not unit.holder or unit.rider or not game.vehicle(unit.holder).sealed
    ]
    for unit in units:
        if not (rating_of(unit, game.battle) or isinstance(unit, Dummy)):
            text = f"{unit} has no strength here, so {code('roll')} its NMC for the WP, less its TEM."
            play.leave_to_players(unit, text, "A24.31")
    if dummies := [unit for unit in units if isinstance(unit, Dummy)]:
        strike_dummies(play, dummies, IftResult.NMC)
    rated = [lose_concealment(play, unit, Case.E) for unit in units if rating_of(unit, game.battle)]
    for unit in (unit for unit in rated if unit.has(Marker.BROKEN)):
        play.mark(unit, Marker.DM)  # A10.62
    return in_checking_order(play, rated)


def _cover(game: Game, unit: Infantry, tem: Sequence[Modifier]) -> list[Modifier]:
    """The unit's cover as DRM to its NMC, which a TEM lowers and Air Bursts raise."""
    if unit.holder and not unit.rider and game.vehicle(unit.holder).armored:
        return [BEHIND_ARMOR]
    return [Modifier(-each.value, each.why, cause=Cause.TEM) for each in tem]


def _reversed(cover: Sequence[Modifier]) -> list[Modifier]:
    """The cover as it counts after a Critical Hit."""
    return [each._replace(value=abs(each.value)) if each.cause is Cause.TEM else each for each in cover]
