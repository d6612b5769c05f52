"""CC Reaction Fire by a unit that is marked Final Fire, whose DR is its NMC too (D7.212)."""

from collections.abc import Sequence

from rules.core.dice import Roll
from rules.core.roll_kinds import RollKind
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.checks import in_checking_order, morale_check
from rules.morale.drm import CheckContext
from rules.morale.leader_loss import checking_leader_loss
from rules.units.counters import Infantry
from rules.units.markers import Marker


def is_compelled(game: Game, unit: Infantry) -> bool:
    """Whether an overrun compels the unit to attack, even if it is pinned or fails its PAATC."""
    return bool(game.overrun and unit.serial in game.overrun.compelled)


def risking_themselves(game: Game, units: Sequence[Infantry]) -> list[Infantry]:
    """Those of the reacting units for whom the attack is Final Protective Fire."""
    return [unit for unit in units if game.battle and (unit.has(Marker.FINAL_FIRE) or is_compelled(game, unit))]


def check_morale(play: Play, units: Sequence[Infantry], roll: Roll) -> None:
    """Applies the Original DR as a NMC. A leader who took part checks first, and may help the other."""
    leaders = [unit for unit in units if unit.type == "leader" and unit in play]
    with checking_leader_loss(play, leaders):
        for unit in in_checking_order(play, units):
            helpers = [play[man] for man in leaders if man in play and man.serial != unit.serial]
            check = CheckContext(RollKind.FPF_CHECK, play.game, [play[unit]], leaders=helpers)
            morale_check(play, check, "D7.212", roll)
