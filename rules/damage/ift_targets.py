"""One IFT DR, applied to all that it strikes, and to those who are exposed aboard a vehicle (A7.3, A7.308, D.8)."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.dice import Dice, Roll, merged
from rules.core.modifiers import Cause, Modifier, in_brackets
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.crews.hatches import is_carrier
from rules.damage.damage import inflict, select_victims
from rules.damage.guns import GunHit, Shell, gun_at_risk, strike_on_foot
from rules.damage.hidden_cover import behind_hidden_walls, claim_shelter
from rules.damage.ift import Effect, IftAttack, behind_armor, effect_chances
from rules.damage.tables import VERDICTS, effect_on
from rules.damage.weapon_loss import WeaponAtRisk, roll_for_weapons
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fortifications.occupancy import fortified
from rules.morale.crews import strike_crew
from rules.morale.ift_result import IftResult
from rules.morale.results import Dropped
from rules.movement.vehicles.riders import bail_out_if_shaken
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Counter, Gun, Infantry, Target, Vehicle
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.ratings import rating_of


class IftTarget(NamedTuple):
    victim: Target | Infantry | Gun
    ift_attack: IftAttack
    aboard: IftAttack | None = None  # Those aboard a vehicle take this attack, before any CE DRM.
    shell: Shell | None = None  # A MG fires no shell, and harms only a Gun's crew.
    soft: bool = False  # The fire reaches the vehicle's crew through no armor (D5.311).
    overhead: bool = False  # The fire comes from the vehicle's own hex, and so in at an open top (A7.211).
    weapon_drm: int = 0  # The dr for the weapon of a unit that it kills has this drm (A9.74).

    def felt(self, result: Effect) -> Effect:
        if isinstance(self.victim, Target) and not isinstance(result, IftResult):
            return effect_on(self.victim, result)
        return result

    def chances(self) -> dict[str, Fraction]:
        """The chance of each effect on the victim."""
        return merged((self.felt(result), chance) for result, chance in effect_chances(self.ift_attack).items())


class SharedDice:
    """Dice that roll only once, for one dr serves every target of a shot."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def __call__(self, kind: RollKind, number: int) -> Roll:
        if not self.rolls:
            self.rolls.append(self._dice(kind, number))
        return self.rolls[0]


def read_all(struck: Sequence[IftTarget], roll: Roll, dice: Dice) -> tuple[dict[int, Effect], Roll | None]:
    """Each victim's result by its serial, and the Unlikely Kill dr if there was one."""
    shared = SharedDice(dice)
    results = {each.victim.serial: each.ift_attack.result(roll, shared) for each in struck}
    return results, next(iter(shared.rolls), None)


def strike_all(
    play: Play,
    struck: Sequence[IftTarget],
    roll: Roll,
    dice: Dice,
    further: Sequence[Roll] = (),
    *,
    loose: Sequence[WeaponAtRisk] = (),
) -> dict[int, Effect]:
    """Reads the DR for each victim, tells the results and applies them. Gives each result by the victim's serial.

    The `loose` weapons take their drs in turn with those that the attack makes its victims drop.
    """

    def show(each: IftTarget, result: Effect) -> None:
        if each.victim.serial in spared:  # Random Selection has passed it over, so the result is not its own.
            return
        if result != "none" and each.victim in play:
            lose_concealment(play, each.victim, Case.E)
        if not (isinstance(each.victim, Target) and isinstance(result, IftResult)):
            tell(play, str(each.victim), each.victim, each.ift_attack, roll, result, further)

    struck = _with_hidden_cover(play, struck, roll) if play.game.has_fortified else struck
    results, unlikely = read_all(struck, roll, dice)
    if unlikely:
        play.announce(f"An Original 2 may be an Unlikely Kill: {unlikely}.", "A7.309")
    in_order = sorted(struck, key=lambda each: each.victim.serial)
    spared = spare_vehicles(play, in_order, results)
    return apply_all(play, in_order, results, roll, dice, spared=spared, show=show, loose=loose)


def _with_hidden_cover(play: Play, struck: Sequence[IftTarget], roll: Roll) -> list[IftTarget]:
    game, covered = play.game, []
    for each in struck:
        if any(modifier.cause is Cause.TEM for modifier in each.ift_attack.modifiers):
            claim_shelter(play, each.victim)
        if (fort := fortified(game, each.victim.location)) and fort.hidden:
            covered.append(each._replace(ift_attack=behind_hidden_walls(play, each.victim, each.ift_attack, roll)))
        else:
            covered.append(each)
    return covered


def apply_all(
    play: Play,
    struck: Sequence[IftTarget],
    results: Mapping[int, Effect],
    roll: Roll,
    dice: Dice,
    *,
    spared: set[int],
    checks: bool = True,
    show: Callable[[IftTarget, Effect], None] | None = None,
    loose: Sequence[WeaponAtRisk] = (),
) -> dict[int, Effect]:
    """Settles the vehicles first, and then the Infantry of each Location. Gives what each victim felt.

    `show` tells each result just before it is applied. Without `checks`, a crew's task check is left to the players.
    """
    on_foot: list[tuple[Infantry, IftResult]] = []
    guns: list[GunHit] = []
    for each in struck:
        victim, result = each.victim, results[each.victim.serial]
        if show:
            show(each, result)
        if isinstance(victim, Target):
            if not isinstance(result, IftResult) and victim.serial not in spared:
                inflict(play, victim, result, checks=checks)
        elif isinstance(result, IftResult):
            unit = play.game.user_of(play[victim]) if isinstance(victim, Gun) else victim
            if each.shell and (gun := gun_at_risk(play.game, victim)):
                guns.append(GunHit(gun, each.shell, result, each.ift_attack.near_miss(roll)))
            elif unit:
                on_foot.append((unit, result))
            if unit and _can_gain_dm(play, unit) and each.ift_attack.could_call_for_a_check:  # A10.62
                play.mark(unit, Marker.DM)
        on_foot += strike_aboard(play, each, roll)
    dropped: Dropped = []
    for location in sorted(dict.fromkeys(each.victim.location for each in struck), key=lambda each: each.floor):
        here = [(unit, result) for unit, result in on_foot if unit.location == location and unit in play]
        dropped += strike_on_foot(play, here, [hit for hit in guns if hit.gun.location == location], dice, roll.side)
    unseat_riders(play, on_foot)
    destroy_weapons(play, struck, dropped, roll, dice, loose)
    return {
        each.victim.serial: "none" if each.victim.serial in spared else each.felt(results[each.victim.serial])
        for each in struck
    }


def destroy_weapons(
    play: Play,
    struck: Sequence[IftTarget],
    dropped: Dropped,
    roll: Roll,
    dice: Dice,
    loose: Sequence[WeaponAtRisk] = (),
) -> None:
    """Rolls for each dropped weapon, on the column that killed its holder, and for the `loose` ones (A9.74)."""
    attacks = {each.victim.serial: each.aboard or each.ift_attack for each in struck}
    at_risk = list(loose)
    for unit, weapon in dropped:
        # A passenger was struck with its vehicle, and a crew with its Gun.
        serials = (unit.serial, unit.holder, *(held.serial for holder, held in dropped if holder is unit))
        attack = next((attacks[serial] for serial in serials if serial in attacks), None)
        if attack and (column := attack.after(roll).column):
            at_risk.append(WeaponAtRisk(weapon, column, struck[0].weapon_drm))
    roll_for_weapons(play, at_risk, dice)


def _can_gain_dm(play: Play, unit: Infantry) -> bool:
    return bool(unit in play and unit.has(Marker.BROKEN) and rating_of(unit, play.game.battle))


def broken_inside(game: Game, vehicle: Counter) -> list[Infantry]:
    """The broken passengers of an AFV, whom fire puts under DM though it cannot reach them (D6.66)."""
    inside = game.passengers(vehicle) if game.battle and isinstance(vehicle, Vehicle) and vehicle.armored else ()
    return [unit for unit in inside if unit.has(Marker.BROKEN) and not (unit.rider or unit.hidden)]


def put_passengers_under_dm(play: Play, vehicle: Counter) -> None:
    for unit in broken_inside(play.game, play[vehicle]) if vehicle in play else ():
        if not unit.has(Marker.DM):
            play.mark(unit, Marker.DM)
            play.say([unit, vehicle], f"The fire on {vehicle} puts {unit} under DM.", "D6.66")


def spare_vehicles(
    play: Play,
    struck: Sequence[IftTarget],
    results: Mapping[int, Effect],
    roller: Counter | None = None,
    *,
    against: bool = True,
) -> set[int]:
    """The serials of the vehicles in a Location beyond the number that one roll can affect (A7.308, C1.55)."""
    harmed = [
        (each.victim, column.most_vehicles)
        for each in struck
        if isinstance(each.victim, Target) and each.ift_attack.table != "infantry"
        if results[each.victim.serial] != "none" and (column := each.ift_attack.column)
    ]
    spared: set[int] = set()
    for location in dict.fromkeys(target.location for target, _ in harmed):
        targets = [target for target, _ in harmed if target.location == location]
        most = max(most for target, most in harmed if target.location == location)
        chosen = select_victims(play, targets, most, roller or targets[0], against=against)
        spared |= {each.serial for each in targets} - {each.serial for each in chosen}
    return spared


def tell(
    play: Play,
    who: str,
    victim: Counter | None,
    ift_attack: IftAttack,
    roll: Roll,
    result: Effect,
    further: Sequence[Roll] = (),
) -> None:
    """Tells how one victim reads the DR. A hidden victim that it does nothing to stays hidden."""
    column, modifiers = ift_attack.after(roll).column, ift_attack.modifiers
    if ift_attack.shielded(roll):
        modifiers += (Modifier(ift_attack.gunshield, "gunshield"),)
    final = roll.total + sum(each.value for each in modifiers)
    words = (
        VERDICTS["none"] if result == "none" else bold(result) if isinstance(result, IftResult) else VERDICTS[result]
    )
    line = f", against {column.vehicle_line}" if column and ift_attack.table == "vehicle-line" else ""
    if ift_attack.meets_armor(roll):
        line = f", but on its armored {ift_attack.armored}"
    rule = {"infantry": "A7.3", "vehicle-line": "A7.308", "afv": "C1.55"}[ift_attack.table]
    text = f"{who}: {final}{in_brackets(modifiers)} on {column.firepower if column else 0} FP{line}. {words}."
    crew = "crew" if isinstance(victim, Vehicle) and ift_attack.table == "infantry" else ""
    check = checked(RollKind.IFT, victim, roll, ift_attack.after(roll).highest_with_effect, result, crew, further)
    check = replace(check, firepower=column.firepower if column else 0, drm=final - roll.total)
    play.say(victim or [], text, rule, *(["C11.5"] if ift_attack.shielded(roll) else []), outcome=check)


def passenger_is_exposed(passenger: Infantry, vehicle: Vehicle, soft: bool, overhead: bool) -> bool:
    """Whether fire reaches the passenger. In an AFV, one that is broken or pinned is BU (A7.821, D6.61, D6.62).

    Fire from the vehicle's own hex comes in at an open top, even on those who are BU (A7.211).
    """
    if passenger.rider or soft or (overhead and vehicle.figures.open_top):
        return True
    ducks = vehicle.has(*HATCHES_SHUT) or (vehicle.armored and passenger.has(Marker.BROKEN, Marker.PINNED))
    return vehicle.exposed and not ducks


def crew_is_exposed(vehicle: Vehicle, soft: bool, overhead: bool) -> bool:
    """Whether fire reaches the vehicle's crew.

    A crew with no armor round it always is (D6.7), and a Carrier's is even when it is shaken (D6.84).
    """
    if not vehicle.figures.has_crew or vehicle.has(*HATCHES_SHUT):
        return is_carrier(vehicle) and vehicle.exposed and not vehicle.has(Marker.ABANDONED)
    return vehicle.exposed or soft or (overhead and vehicle.figures.open_top)


def strike_aboard(play: Play, struck: IftTarget, roll: Roll) -> list[tuple[Infantry, IftResult]]:
    """Resolves the Collateral Attack on a vehicle's crew, and gives its passengers' results."""
    vehicle, ift_attack, soft = struck.victim, struck.aboard, struck.soft
    if not (ift_attack and isinstance(vehicle, Vehicle) and isinstance(now := play.get(vehicle), Vehicle)):
        return []
    sheltered = ift_attack if soft else behind_armor(ift_attack)
    if crew_is_exposed(now, soft, struck.overhead):
        result = sheltered.on_infantry(roll)
        tell(play, f"The crew of {vehicle}", vehicle, sheltered, roll, result)
        strike_crew(
            play, vehicle if result == "none" else lose_concealment(play, vehicle, Case.E), result, as_infantry=soft
        )
    results = []
    if vehicle in play:
        for unit in play.game.passengers(play[vehicle]):
            own = ift_attack if unit.rider else sheltered
            if _can_gain_dm(play, unit) and own.could_call_for_a_check:  # D6.66
                play.mark(unit, Marker.DM)
            if passenger_is_exposed(unit, now, soft, struck.overhead):
                results.append((unit, own.on_infantry(roll)))
                tell(play, str(unit), unit, own, roll, results[-1][1])
    return results


def unseat_riders(play: Play, results: Sequence[tuple[Infantry, IftResult]]) -> None:
    """Takes each Rider that is pinned or broken off its vehicle, with a NMC (D6.24)."""
    bail_out_if_shaken(play, [unit for unit, result in results if result != "none"])
