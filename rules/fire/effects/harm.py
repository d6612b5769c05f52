"""One IFT DR, applied to all that it strikes, and to those who are exposed aboard a vehicle (D.8)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets
from rules.core.text import bold
from rules.damage.damage import inflict, select
from rules.damage.tables import VERDICTS, Result, effect_on
from rules.engine.play import About, Play
from rules.fire.effects.ift_results import Reading
from rules.fire.effects.kill import facing_of
from rules.fire.line.arcs import FACINGS, in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire, Victim
from rules.morale.casualties import destroy_gun
from rules.morale.checks import morale_check
from rules.morale.crews import strike_crew
from rules.morale.results import strike_infantry
from rules.movement.passengers import get_out
from rules.units.counters import Gun, Infantry, Target, Vehicle
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.ratings import rating_of

CE = Modifier(+2, "CE", "D5.31")
TEM_RULE = "A7.6"


class Struck(NamedTuple):
    victim: Victim
    reading: Reading
    aboard: Reading | None = None  # Those aboard a vehicle read the DR so, before any CE DRM.
    shell: Literal["critical", "ap", "he"] | None = None  # A MG has none, and harms only a Gun's crew.
    soft: bool = False  # The fire reaches its crew through no armor (D5.311).
    overhead: bool = False  # It comes from the vehicle's own hex, and so in at an open top (A7.211).

    def felt(self, result: str) -> str:
        if isinstance(self.victim, Target) and self.reading.table != "infantry":
            return effect_on(self.victim, cast(Result, result))
        return result


class Once:
    """Dice that roll only once, for one dr serves every target of a shot."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def __call__(self, purpose: str, number: int) -> Roll:
        if not self.rolls:
            self.rolls.append(self._dice(purpose, number))
        return self.rolls[0]


def gunshield(line: LineOfFire, gun: Gun, tem: int, shield: int = 2) -> int:
    """C11.5: what it adds, against fire from within the Gun's arc. It is never on top of a TEM."""
    if gun.figures.known.gun_type not in ("AT", "INF") or not line.range or shield <= tem:
        return 0
    if gun.vca is None and (gun is not line.named or gun.hidden):
        return shield - tem  # Nobody has said how it faces, so it has the benefit of the doubt.
    facing_of(line, gun)  # This asks for a facing that is missing.
    return shield - tem if in_arc(gun.vca or 0, step_between(line.game, gun.hex, line.firer.hex)) else 0


def shows_no_armor(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether the hull or the turret has none on the side that faces the firer."""
    if not vehicle.armored or vehicle.vca is None or not line.range:
        return not vehicle.armored
    known = vehicle.figures.known
    sides = ((known.hull_af, False), (known.turret_af, known.turret != "NT"))
    return any(af and af[FACINGS.index(facing_of(line, vehicle, turret=turret))] == "none" for af, turret in sides)


def has_exposed(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether fire that cannot harm its armor could harm anyone aboard."""
    crew = _crew_is_exposed(vehicle, shows_no_armor(line, vehicle), line.range == 0 and not line.residual)
    return crew or any(unit.rider or _looks_out(unit, vehicle) for unit in line.game.passengers(vehicle))


def _looks_out(passenger: Infantry, vehicle: Vehicle) -> bool:
    """D6.62: in an AFV, one that is broken or pinned is BU."""
    return vehicle.exposed and not (vehicle.armored and passenger.has(Marker.BROKEN, Marker.PINNED))


def _crew_is_exposed(vehicle: Vehicle, soft: bool, overhead: bool) -> bool:
    if not vehicle.figures.has_crew or vehicle.has(*HATCHES_SHUT):
        return False
    return vehicle.exposed or soft or (overhead and vehicle.figures.open_top)


def struck_by(line: LineOfFire, victim: Victim, reading: Reading, aboard: Reading | None = None) -> Struck:
    """A reading for Infantry becomes one for the Vehicle line, or for an AFV's crew."""
    if not isinstance(victim, Vehicle):
        soft_target = isinstance(victim, Target) and reading.table == "infantry"
        return Struck(victim, reading._replace(table="vehicle-line") if soft_target else reading)
    soft, aboard = shows_no_armor(line, victim), aboard or reading
    if reading.table == "infantry":
        reading = (
            reading._replace(table="vehicle-line") if not victim.armored else aboard if soft else behind_armor(aboard)
        )
    return Struck(victim, reading, aboard, soft=soft, overhead=line.range == 0 and not line.residual)


def behind_armor(reading: Reading) -> Reading:
    """D5.31: the CE DRM is never added to a TEM."""
    tem = sum(each.value for each in reading.modifiers if each.rule == TEM_RULE)
    return (
        reading._replace(modifiers=(*reading.modifiers, CE._replace(value=CE.value - tem)))
        if tem < CE.value
        else reading
    )


def tell(play: Play, who: str, victim: About, reading: Reading, roll: Roll, result: str) -> None:
    """A hidden victim that it does nothing to stays hidden."""
    column, modifiers = reading.after(roll).column, reading.modifiers
    if reading.shielded(roll):
        modifiers += (Modifier(reading.gunshield, "gunshield"),)
    final = roll.total + sum(each.value for each in modifiers)
    words = VERDICTS.get(cast(Result, result)) or bold(result)
    line = f", against {column.vehicle_line}" if column and reading.table == "vehicle-line" else ""
    rule = {"infantry": "A7.3", "vehicle-line": "A7.308", "afv": "C1.55"}[reading.table]
    text = f"{who}: {final}{in_brackets(modifiers)} on {column.firepower if column else 0} FP{line}. {words}."
    play.say(victim, text, rule, *(["C11.5"] if reading.shielded(roll) else []))


def strike_aboard(play: Play, struck: Struck, roll: Roll, dice: Dice) -> list[tuple[Infantry, str]]:
    """Resolves it on the crew, and gives the passengers' results."""
    vehicle, reading, soft = struck.victim, struck.aboard, struck.soft
    if not (reading and isinstance(vehicle, Vehicle) and isinstance(now := play.get(vehicle), Vehicle)):
        return []
    sheltered = reading if soft else behind_armor(reading)
    if _crew_is_exposed(now, soft, struck.overhead):
        result = sheltered.result(roll, dice)
        tell(play, f"The crew of {vehicle}", vehicle, sheltered, roll, result)
        strike_crew(play, play.reveal(vehicle) if result != "none" else vehicle, result, as_infantry=soft)
    results = []
    for unit in play.game.passengers(play[vehicle]) if vehicle in play else ():
        if unit.rider or soft or (_looks_out(unit, now) and not now.has(*HATCHES_SHUT)):
            own = reading if unit.rider else sheltered
            results.append((unit, own.result(roll, dice)))
            tell(play, str(unit), unit, own, roll, results[-1][1])
    return results


def strike_all(play: Play, struck: Sequence[Struck], roll: Roll, dice: Dice) -> dict[int, str]:
    """Gives each victim's result by its serial. The vehicles are settled first, and then the Infantry."""
    on_foot: list[tuple[Infantry, str]] = []
    shared = Once(dice)
    results = {each.victim.serial: each.reading.result(roll, shared) for each in struck}
    for dr in shared.rolls:
        play.announce(f"An Original 2 may be an Unlikely Kill: {dr}.", "A7.309")
    spared = _spared(play, struck, results)
    for each in sorted(struck, key=lambda each: each.victim.serial):
        victim, result = each.victim, results[each.victim.serial]
        if result != "none" and victim in play:
            play.reveal(victim)
        if isinstance(victim, Target) and each.reading.table != "infantry":
            tell(play, str(victim), victim, each.reading, roll, result)
            if victim.serial not in spared:
                inflict(play, victim, cast(Result, result), checks=True)
            results[victim.serial] = each.felt(result)
        elif isinstance(victim, Infantry | Gun):
            tell(play, str(victim), victim, each.reading, roll, result)
            on_foot += _at_a_gun(play, victim, result, each) if isinstance(victim, Gun) else [(victim, result)]
            if isinstance(victim, Infantry) and victim.has(Marker.BROKEN) and each.reading.could_call_for_a_check:
                play.mark(victim, Marker.DM)
        on_foot += strike_aboard(play, each, roll, dice)
    strike_infantry(play, [(unit, result) for unit, result in on_foot if unit in play], dice)
    unseat_riders(play, on_foot)
    return results


def unseat_riders(play: Play, results: Sequence[tuple[Infantry, str]]) -> None:
    """D6.24: a Rider that is pinned or broken gets off, with a NMC."""
    for unit in (play[unit] for unit, result in results if unit.rider and result != "none" and unit in play):
        if unit.holder and unit.has(Marker.PINNED, Marker.BROKEN) and rating_of(unit, play.game.battle):
            play.say(unit, f"{unit} tumbles off.", "D6.24")
            morale_check(play, get_out(play, unit, play.game.vehicle(unit.holder)), "Morale check", [], "D6.24")


def as_tem(cover: Modifier) -> tuple[Modifier, ...]:
    return (cover._replace(rule=TEM_RULE),) if cover.value else ()


def _spared(play: Play, struck: Sequence[Struck], results: dict[int, str]) -> set[int]:
    """A7.308: one roll affects only so many vehicles."""
    soft = [each for each in struck if each.reading.table == "vehicle-line" and results[each.victim.serial] != "none"]
    targets = sorted((each.victim for each in soft if isinstance(each.victim, Target)), key=lambda each: each.serial)
    most = max((each.reading.column.most_vehicles for each in soft if each.reading.column), default=0)
    chosen = select(play, targets, most, targets[0], against=True) if targets else []
    return {each.serial for each in targets} - {each.serial for each in chosen}


def _at_a_gun(play: Play, gun: Gun, result: str, struck: Struck) -> list[tuple[Infantry, str]]:
    if struck.shell == "critical" or (struck.shell and "KIA" in result) or (struck.shell == "ap" and "K" in result):
        destroy_gun(play, gun, "C11.4")
        return []
    if struck.shell and result.startswith("K/"):
        play.say(
            play.mark(gun, Marker.MA_MALFUNCTIONED), f"The hit knocks {gun} out of action: it malfunctions.", "C11.4"
        )
    crew = play.game.user_of(play[gun])
    return [(crew, result)] if crew else []
