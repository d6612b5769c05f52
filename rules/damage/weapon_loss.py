"""Random destruction of the weapons of a unit that a KIA eliminates (A9.74)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.dice import Dice, Roll
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.damage.ift import IftAttack
from rules.damage.tables import IftColumn
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, lost
from rules.units.counters import Gun, Weapon
from rules.units.markers import Marker
from rules.units.weapons import has_only_an_x


class WeaponAtRisk(NamedTuple):
    weapon: Weapon | Gun
    column: IftColumn  # The KIA was read on this column.
    drm: int = 0


def roll_for_weapons(play: Play, at_risk: Sequence[WeaponAtRisk], dice: Dice) -> None:
    """Makes a dr for each weapon, in the order placed. A KIA destroys the weapon, and a K makes it malfunction."""
    for weapon, column, drm in sorted(at_risk, key=lambda each: each.weapon.serial):
        if weapon not in play:
            continue
        weapon, roll = play.reveal(weapon), dice(RollKind.WEAPON_DESTRUCTION, 1)
        result = column.against_infantry(roll.total + drm)
        jammed = Marker.MALFUNCTIONED if isinstance(weapon, Weapon) else Marker.MA_MALFUNCTIONED
        frail = weapon.has(jammed) or (isinstance(weapon, Weapon) and has_only_an_x(weapon))
        sums = f"{weapon}: {roll.modified(drm)} on {column.firepower} FP"
        if result.kind == "KIA" or (result.kind == "K" and frail):
            play.say(weapon, f"{sums}. It is {bold('destroyed')}.", "A9.74", outcome=lost(weapon, "destroyed"))
            play.remove(weapon)
        elif result.kind == "K":
            play.mark(weapon, jammed)
            play.say(weapon, f"{sums}. It malfunctions.", "A9.74", outcome=became(weapon, "malfunctioned"))
        else:
            play.say(weapon, f"{sums}. It is unharmed.", "A9.74", kind="idle")


def loose_weapons_at_risk(
    game: Game, weapons: Iterable[Weapon | Gun], attack: IftAttack, roll: Roll, drm: int = 0
) -> list[WeaponAtRisk]:
    """Those of the weapons that nobody holds, if Indirect Fire or an OVR has a KIA in their Location."""
    if not (game.battle and attack.column and attack.on_infantry(roll).kind == "KIA"):
        return []
    return [WeaponAtRisk(each, attack.column, drm) for each in weapons if not each.holder]
