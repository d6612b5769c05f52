"""Rolling a declared overrun, and what its DR does to the vehicle (D7.1, D7.17)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rules.core.dice import Dice, Roll
from rules.core.lines import EVERYONE
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.events import Fired
from rules.engine.game import Game
from rules.engine.overrun import Overrun
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fire.firer.breakdown import Breakdown, break_down
from rules.fire.firer.discharge import Discharge
from rules.fire.firer.limits import handicaps
from rules.fire.ift.fire_groups import Member
from rules.fire.ift.vehicle_groups import select_breakdowns
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.support_weapons.flamethrowers import ft_figures
from rules.movement.vehicles.bog import halt
from rules.overruns.attack import OverrunAttack
from rules.overruns.compulsion import compel
from rules.units.activity import ShotRecord
from rules.units.counters import Vehicle, Weapon
from rules.units.markers import Marker


def overrunner(game: Game) -> Vehicle | None:
    """The vehicle that has declared an overrun, unless it has since been destroyed."""
    found = game.counters.get(game.overrun.vehicle) if game.overrun else None
    return found if isinstance(found, Vehicle) else None


class RollOverrun(Step, frozen=True):
    name = "roll-overrun"

    def resolve(self, play: Play) -> None:
        if not (overrun := play.game.overrun) or overrun.rolled:
            return
        attack, vehicle = OverrunAttack(play.game, overrun), overrunner(play.game)
        attack.read_figures()
        weapons = list(_weapons(play.game, overrun))
        compelled = compel(play, vehicle) if vehicle else ()
        roll = attack.resolve(play, _attackers_dice(play))
        play.set(overrun=replace(overrun, rolled=True, compelled=compelled) if vehicle else None)
        if vehicle and overrunner(play.game):
            _record(play, vehicle, overrun)
            _suffer(play, vehicle, weapons, roll, at_nobody=not attack.victims())


def _attackers_dice(play: Play) -> Dice:
    """The ATTACKER's dice. They are about no counter, for the vehicle may be gone."""

    def roll(kind: RollKind, number: int) -> Roll:
        return play.roll_freely(kind, number, play.game.side, EVERYONE)

    return roll


@dataclass(frozen=True)
class _Flame(Discharge):
    """A flamethrower, which has an X# and no B#."""

    @cached_property
    def numbers(self) -> Breakdown:
        x = ft_figures(self.firer.figures).x - 2 * len(handicaps(self.game, self.firer))
        return Breakdown(f"X{x}", "D3.6", disabled=x)


def _weapons(game: Game, overrun: Overrun) -> Iterator[Discharge | Member]:
    """The weapons that have added to the overrun's firepower."""
    if vehicle := overrunner(game):
        for mount in overrun.weapons:
            flame = mount == "ft" or (mount == "ma" and vehicle.figures.gun == "ft")
            yield _Flame(game, vehicle, mount) if flame else FireOptions().discharge(game, vehicle, mount, None)
    for weapon in game.numbered(overrun.joined_by):
        if isinstance(weapon, Weapon) and (user := game.user_of(weapon)):
            yield Member(LineOfFire(game, user, overrun.hex), weapon, user, [weapon])


def _record(play: Play, vehicle: Vehicle, overrun: Overrun) -> None:
    did = play[vehicle].activity
    shots = (
        ShotRecord(weapon, "MPh", mp_spent=did.mp_spent, hex=overrun.hex, at=overrun.hex, overrun=True)
        for weapon in overrun.weapons
    )
    play.emit(Fired(play.record(vehicle, shots=(*did.shots, *shots), overran_at=did.mp_spent)))


def _suffer(play: Play, vehicle: Vehicle, weapons: list[Discharge | Member], roll: Roll, *, at_nobody: bool) -> None:
    """Breaks a weapon that reaches its B#. With no weapon, or nobody to attack, a 12 immobilizes instead (D7.17)."""
    if at_nobody or not weapons:
        if roll.total == 12 and not play[vehicle].has(Marker.IMMOBILIZED):
            play.say(vehicle, f"On that 12, {vehicle} is {bold('immobilized')}.", "D7.17")
            halt(play, vehicle, Marker.IMMOBILIZED)
        return
    for each in select_breakdowns(play, [each for each in weapons if _is_at_risk(each, roll)]):
        if isinstance(each, Discharge):
            each.suffer(play, vehicle, each.numbers.result(roll.total))
        else:
            break_down(play, each.counter, for_good=roll.total >= each.mishaps[1])


def _is_at_risk(weapon: Discharge | Member, roll: Roll) -> bool:
    if isinstance(weapon, Discharge):
        return weapon.numbers.result(roll.total) != "none"
    return roll.total >= weapon.mishaps[0]
