"""A leader who is created by an Original 2 in Close Combat, and joins the fight at once (A18.12)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.modifiers import Modifier
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.table import COLUMNS, OddsColumn, column_for
from rules.morale.promotions import Promotion, create_leader, creates_leaders, roll_for_a_leader
from rules.units.counters import Counter, Infantry, is_armored
from rules.units.ratings import rating_of

_EVEN = COLUMNS.index(column_for(1, 1))


def for_the_odds(column: OddsColumn) -> Modifier:
    """The drm of -1 for each column below 1-1."""
    return Modifier(min(COLUMNS.index(column) - _EVEN, 0), f"odds of {column.odds}")


def for_armor(target: Counter) -> Modifier:
    return Modifier(-1 if is_armored(target) else 0, "against an AFV")


def promotion_after(
    play: Play, game: Game, roll: Roll, attackers: Sequence[Counter], drm: Modifier
) -> Promotion | None:
    """Makes the dr that an Original 2 calls for, for the best MMC of the attack. `game` is as the attack was made."""

    def strength(unit: Infantry) -> int:
        rating = rating_of(unit, game.battle)
        return rating.firepower + rating.range + 2 * rating.morale if rating else 0

    mmcs = [unit for unit in attackers if isinstance(unit, Infantry) and creates_leaders(unit)]
    return roll_for_a_leader(play, game, max(mmcs, key=strength), "A18.12", drm) if mmcs and roll.total == 2 else None


def join_the_fight(play: Play, promotion: Promotion) -> Infantry:
    """Creates the leader, who attacks and defends with his MMC."""
    man = play.record(create_leader(play, promotion), promoted=True)
    play.set(declared=tuple(with_leader(each, promotion.unit, man) for each in play.game.declared))
    return man


def with_leader(attack: Declaration, base: Infantry, man: Infantry) -> Declaration:
    """The declaration with the new leader on whichever side of it his MMC is."""
    units = (*attack.units, man.serial) if base.serial in attack.units else attack.units
    targets = (*attack.targets, man.serial) if base.serial in attack.targets else attack.targets
    return replace(attack, units=units, targets=targets)
