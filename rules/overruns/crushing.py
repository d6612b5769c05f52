"""The weapons that an AFV grinds under its tracks, where it ends its MPh after an overrun (A9.74)."""

from collections.abc import Sequence

from rules.core.text import series
from rules.damage.ift import IftAttack
from rules.damage.weapon_loss import WeaponAtRisk, roll_for_weapons
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Gun, Unit, Vehicle, Weapon
from rules.units.markers import Marker

TRACKS_DRM = -1


def weapons_beneath(game: Game, vehicle: Vehicle) -> list[Gun | Weapon]:
    """The enemy's Known Guns and unpossessed SW in the vehicle's Location, but for the entrenched or travelling."""
    here = (each for each in game.stack(vehicle.location) if each.side != vehicle.side)
    in_the_open = (each for each in here if not (each.hidden or each.inside or each.has(Marker.LIMBERED)))
    return [
        each
        for each in in_the_open
        if (isinstance(each, Gun) and not each.tow) or (isinstance(each, Weapon) and not each.holder)
    ]


def crush_weapons(play: Play, movers: Sequence[Unit]) -> None:
    """Rolls for each AFV whose MPh has ended where it overran. With no movers, the MPh is ending for all."""
    going_on = {each.serial for each in movers}
    for vehicle in play.game.every(Vehicle, play.game.side):
        did = vehicle.activity
        if not did.overran_on or vehicle.serial in going_on or (movers and not (did.move_over or vehicle.immobile)):
            continue
        play.record(vehicle, overran_on=0)
        column, weapons = IftAttack("infantry", did.overran_on).column, weapons_beneath(play.game, vehicle)
        if weapons and column and column.against_infantry(1 + TRACKS_DRM).casualties:
            play.say([vehicle, *weapons], f"{vehicle} ends its MPh on top of {series(weapons)}.", "A9.74")
            roll_for_weapons(play, [WeaponAtRisk(each, column, TRACKS_DRM) for each in weapons], play.dice(vehicle))
