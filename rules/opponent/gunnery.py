"""What the computer does with Guns besides firing them: it Bore Sights, unhooks and unlimbers them."""

from collections import Counter as Tally
from collections.abc import Iterator

from rules.board.layout import OFF, Hex
from rules.core.sides import enemy_of
from rules.engine.judging import allowed
from rules.fire.line.arcs import nearest_arc, step_between
from rules.fire.line.bore_sighting import BoreSight, ranges_for_sighting
from rules.movement.allotment import mp_left, rolling, stop_cost
from rules.movement.carrying.hooking import Unhook, hooking_mp
from rules.movement.carrying.limbering import Limber
from rules.movement.vehicles.starting import Halt
from rules.opponent.situation import Advice, Situation
from rules.setup.gun_sites import no_site_for
from rules.units.counters import Counter, Crewed, Gun, Infantry, Vehicle, Weapon
from rules.units.markers import STUCK, Marker

MOST_WAYS = 12
GUN_RANGE, NEAR_THE_OBJECTIVE = 18, 3


def bore_sight(situation: Situation) -> Advice | None:
    """Advice to sight the next weapon on the hex in its LOS that the enemy's shortest ways use most."""
    game, side = situation.game, situation.side
    if not game.battle or game.card.defender != side:
        return None
    own = (each for each in game.every(Counter, side) if isinstance(each, Crewed | Weapon) and each.hex != OFF)
    weapons = [each for each in own if not each.sighted and ranges_for_sighting(each)]
    traffic = _traffic(situation) if weapons else Tally[Hex]()
    for weapon in weapons:
        ranges = {hex: game.map.range(weapon.hex, hex) for hex in traffic}
        hexes = (hex for hex in traffic if ranges[hex] in ranges_for_sighting(weapon))
        seen = (hex for hex in hexes if situation.land.hindrance(weapon.location, hex) is not None)
        for hex in sorted(seen, key=lambda hex: (-traffic[hex], -ranges[hex]))[:2]:
            if allowed(order := BoreSight(weapon, hex), situation.scope):
                return Advice(order, f"The enemy's shortest ways lead through {hex}.")
    return None


def _traffic(situation: Situation) -> Tally[Hex]:
    """How many of the enemy's shortest ways on foot, to the objective or else to our own men, go through each hex."""
    game, enemy = situation.game, enemy_of(situation.side)
    groups = (each for each in game.card.groups.values() if each.side == enemy)
    starts = {each.hex for each in situation.enemies} | {hex for each in groups for hex in each.setup or each.enter}
    origins = sorted((starts - {OFF}) or situation.land.edge, key=game.map.point)
    goals = situation.objective or [each.hex for each in situation.own if each.hex != OFF]
    walker = Infantry(name="", type="squad", side=enemy, nation=enemy, hex=OFF)
    distances, traffic = situation.land.distances(walker, tuple(goals), {}), Tally[Hex]()
    for hex in origins[:: len(origins) // (MOST_WAYS + 1) + 1]:
        while nearer := [each for each in game.map.around(hex) if distances.get(each, 999) < distances.get(hex, 0)]:
            traffic[hex] += 1
            hex = min(nearer, key=distances.__getitem__)
    return traffic


def gun_drill(situation: Situation, counter: Counter) -> Iterator[Advice]:
    """Advice to unhook a Gun where it is of use, and to unlimber it."""
    game = situation.game
    if isinstance(counter, Gun) and counter.has(Marker.LIMBERED) and not counter.tow and counter.hex != OFF:
        yield Advice(Limber(counter, off=True), "It cannot fire while it is limbered.")
    gun = game.towed_by(counter)
    if not (gun and isinstance(counter, Vehicle) and (game.phase, game.side) == ("MPh", counter.side)):
        return
    if counter.hex == OFF or not (why := _why_here(situation, counter, gun)):
        return
    if rolling(counter) and mp_left(counter) >= stop_cost(counter) + hooking_mp(counter, gun):
        yield Advice(Halt(counter), f"{gun} can be unhooked only once it has stopped.")
    towards = [*(each.hex for each in situation.nearest_enemies(gun.hex, 1)), *situation.objective]
    hex = next((hex for hex in towards if hex not in (gun.hex, OFF)), None)
    vca = hex and game.map.facing(gun.hex, nearest_arc(gun.vca, step_between(game, gun.hex, hex)))
    yield Advice(Unhook(gun, vca), why)


def _why_here(situation: Situation, vehicle: Vehicle, gun: Gun) -> str | None:
    """The reason to unhook the Gun where it is, if there is one."""
    game, here = situation.game, gun.hex
    if any(no_site_for(game, gun, here)):
        return None
    if vehicle.has(Marker.RECALLED, *STUCK):
        return f"{vehicle} will take it no farther."
    if situation.must_leave(vehicle):
        return None

    def covers(hex: Hex) -> bool:
        return hex != OFF and game.map.range(here, hex) <= GUN_RANGE and situation.land.hindrance(here, hex) is not None

    if enemy := next((each for each in situation.nearest_enemies(here, 6) if covers(each.hex)), None):
        return f"From {here} it has {enemy} in its sights."
    near = any(game.map.range(here, hex) <= NEAR_THE_OBJECTIVE and covers(hex) for hex in situation.objective)
    return f"From {here} it covers the objective." if near else None


def waits_to_unhook(situation: Situation, vehicle: Counter) -> bool:
    """Whether the vehicle has brought its Gun to a good place, and should stay there until it can unhook it."""
    gun = situation.game.towed_by(vehicle)
    if not (gun and gun.holder and isinstance(vehicle, Vehicle) and gun.hex != OFF):
        return False
    return bool(_why_here(situation, vehicle, gun))
