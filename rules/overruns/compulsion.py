"""The Reaction Fire that an overrun compels, which the bot makes if the DEFENDER has not (D7.212, D7.221, D7.23)."""

from collections.abc import Iterator

from rules.core.text import series
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fire.commands.groups import choices_of, led_or_not
from rules.fire.commands.orders import Fire
from rules.fire.firer.limits import cannot_fire, is_marked_as_fired
from rules.fire.firer.usage import put_fire_marker
from rules.melee.orders import CloseCombat
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import SMC
from rules.units.serial import Serial


def compel(play: Play, vehicle: Vehicle) -> tuple[Serial, ...]:
    """The serials of those who must attack the vehicle: units marked Final Fire, and the crews of marked Guns.

    A crew whose Gun cannot Intensive Fire attacks as if it were marked Final Fire, so it is given that marker.
    """
    game, compelled = play.game, []
    if not (vehicle.armored or vehicle.figures.has_crew or game.passengers(vehicle)):
        return ()
    for unit in game.at(vehicle.location, Infantry):
        if unit.side != game.defender or unit.holder or unit.has(Marker.BROKEN):
            continue
        gun = game.gun_of(unit)
        if gun and is_marked_as_fired(gun):
            compelled.append(unit.serial)
            if _cannot_fire_again(game, unit):
                put_fire_marker(play, unit, Marker.FINAL_FIRE)
        elif unit.has(Marker.FINAL_FIRE):
            compelled.append(unit.serial)
    return tuple(compelled)


def _cannot_fire_again(game: Game, crew: Infantry) -> bool:
    gun = game.gun_of(crew)
    if not gun or gun.has(Marker.FINAL_FIRE) or any(shot.intensive for shot in gun.activity.shots):
        return True
    return any(cannot_fire(game, gun, "ma", intensive=True))


def _yet_to_attack(game: Game, vehicle: Vehicle) -> list[Infantry]:
    """The compelled units that are still there and unbroken, and have made no Reaction Fire at this step."""
    now = vehicle.serial, vehicle.activity.mp_spent
    units = []
    for unit in game.at(vehicle.location, Infantry):
        gun = game.gun_of(unit)
        by_gun = gun and any(shot.moment == now and not shot.overrun for shot in gun.activity.shots)
        fired = by_gun or any(volley.moment == now for volley in unit.activity.volleys)
        if game.overrun and unit.serial in game.overrun.compelled and not (fired or unit.has(Marker.BROKEN)):
            units.append(unit)
    return sorted(units, key=lambda unit: unit.type in SMC)


class EndOverrun(Step, frozen=True):
    """Makes each compulsory attack that is left, one to a step, and then the overrun is over."""

    name = "end-overrun"
    tried: tuple[Serial, ...] = ()

    def resolve(self, play: Play) -> None:
        game = play.game
        vehicle = game.counters.get(game.overrun.vehicle) if game.overrun else None
        units = _yet_to_attack(game, vehicle) if isinstance(vehicle, Vehicle) else []
        units = [unit for unit in units if unit.serial not in self.tried]
        if not (units and isinstance(vehicle, Vehicle)):
            play.set(overrun=None)
            return
        play.then(EndOverrun((*self.tried, units[0].serial)))
        if attack := next((each for each in _attacks(play, units, vehicle) if allowed(each, play.scope)), None):
            attackers = attack.counters(own=True)
            play.say(attackers, f"The overrun compels {series(attackers)} to attack {vehicle}.", "D7.212", "D7.23")
            play.answer = {}  # Its figures are no part of the answer to the move.
            attack.resolve(play)


def _attacks(play: Play, units: list[Infantry], vehicle: Vehicle) -> Iterator[Action]:
    """The ways for the first of these units to attack, the usual one first: CC against an AFV, or else small arms."""
    game, unit = play.game, units[0]
    if (gun := game.gun_of(unit)) and not unit.has(Marker.FINAL_FIRE):
        yield Fire((gun,), vehicle, intensive=True)
    if gun and not unit.has(Marker.FINAL_FIRE):  # The Gun cannot fire after all, as when it cannot turn.
        put_fire_marker(play, unit, Marker.FINAL_FIRE)
        game, unit = play.game, play[unit]
    if not vehicle.armored:
        others = [arm for other in units[1:] for choice in choices_of(game, other, vehicle)[:1] for arm in choice]
        for own in choices_of(game, unit, vehicle):
            for group in ((*own, *others), own):
                yield from (Fire(each, vehicle) for each in led_or_not(game, group))
    yield from (CloseCombat((unit, man), (vehicle,)) for man in units[1:] if man.type in SMC)
    yield CloseCombat((unit,), (vehicle,))
