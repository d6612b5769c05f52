"""One IFT DR, applied to all that it strikes, and to those who are exposed aboard a vehicle (D.8)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from rules.combat.damage import inflict, select
from rules.combat.tables import VERDICTS, Result, effect_on
from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets
from rules.core.text import bold
from rules.engine.play import About, Play
from rules.gunnery.arcs import in_arc, step_between
from rules.gunnery.kill import facing_of
from rules.gunnery.line_of_fire import LineOfFire, Victim
from rules.gunnery.readings import Reading
from rules.morale.casualties import destroy_gun
from rules.morale.crews import strike_crew
from rules.morale.results import strike_infantry
from rules.units.counters import Gun, Infantry, Target, Vehicle
from rules.units.markers import HATCHES_SHUT, Marker

CE = Modifier(+2, "CE", "D5.31")
TEM_RULE = "A7.6"


class Struck(NamedTuple):
    victim: Victim
    reading: Reading
    aboard: Reading | None = None  # Those aboard a vehicle read the DR so, before any CE DRM.
    shell: Literal["critical", "ap", "he"] | None = None  # A MG has none, and harms only a Gun's crew.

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
    facing_of(line, gun)  # This asks for a facing that is missing.
    return shield - tem if in_arc(gun.vca or 0, step_between(line.game, gun.hex, line.firer.hex)) else 0


def has_exposed(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether fire that cannot harm its armor could harm anyone aboard."""
    return _crew_is_exposed(line, vehicle, through_no_armor=False) or any(
        unit.rider or vehicle.exposed for unit in line.game.passengers(vehicle)
    )


def _crew_is_exposed(line: LineOfFire, vehicle: Vehicle, *, through_no_armor: bool) -> bool:
    if not vehicle.figures.has_crew or vehicle.has(*HATCHES_SHUT):
        return False
    return vehicle.exposed or through_no_armor or (vehicle.figures.open_top and line.range == 0)  # A7.211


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
    column, modifiers = reading.column, reading.modifiers
    if reading.shielded(roll):
        modifiers += (Modifier(reading.gunshield, "gunshield"),)
    final = roll.total + sum(each.value for each in modifiers)
    words = VERDICTS.get(cast(Result, result)) or bold(result)
    line = f", against {column.vehicle_line}" if column and reading.table == "vehicle-line" else ""
    rule = {"infantry": "A7.3", "vehicle-line": "A7.308", "afv": "C1.55"}[reading.table]
    text = f"{who}: {final}{in_brackets(modifiers)} on {column.firepower if column else 0} FP{line}. {words}."
    play.say(victim, text, rule, *(["C11.5"] if reading.shielded(roll) else []))


def strike_aboard(
    play: Play, line: LineOfFire, vehicle: Vehicle, reading: Reading, roll: Roll, *, soft: bool = False
) -> list[tuple[Infantry, str]]:
    """Resolves it on the crew, and gives the passengers' results. With `soft` it has met no armor (D5.311)."""
    if not isinstance(now := play.get(vehicle), Vehicle):
        return []
    soft, dice = soft or not vehicle.armored, play.dice(line.firer)
    sheltered = reading if soft else behind_armor(reading)
    if _crew_is_exposed(line, now, through_no_armor=soft):
        result = sheltered.result(roll, dice)
        tell(play, f"The crew of {vehicle}", vehicle, sheltered, roll, result)
        strike_crew(play, play.reveal(vehicle) if result != "none" else vehicle, result, as_infantry=soft)
    results = []
    for unit in play.game.passengers(play[vehicle]) if vehicle in play else ():
        if unit.rider or soft or (now.exposed and not now.has(*HATCHES_SHUT)):
            own = reading if unit.rider else sheltered
            results.append((unit, own.result(roll, dice)))
            tell(play, str(unit), unit, own, roll, results[-1][1])
    return results


def strike_all(play: Play, line: LineOfFire, struck: Sequence[Struck], roll: Roll) -> dict[int, str]:
    """Gives each victim's result by its serial. The vehicles are settled first, and then the Infantry."""
    dice, on_foot = play.dice(line.firer), []
    shared = Once(dice)
    results = {each.victim.serial: each.reading.result(roll, shared) for each in struck}
    for dr in shared.rolls:
        play.announce(f"An Original 2 may be an Unlikely Kill: {dr}.", "A7.309")
    spared = _spared(play, line, struck, results)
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
        if isinstance(victim, Vehicle) and each.aboard:
            on_foot += strike_aboard(play, line, victim, each.aboard, roll)
    strike_infantry(play, [(unit, result) for unit, result in on_foot if unit in play], dice)
    return results


def as_tem(cover: Modifier) -> tuple[Modifier, ...]:
    return (cover._replace(rule=TEM_RULE),) if cover.value else ()


def _spared(play: Play, line: LineOfFire, struck: Sequence[Struck], results: dict[int, str]) -> set[int]:
    """A7.308: one roll affects only so many vehicles."""
    soft = [each for each in struck if each.reading.table == "vehicle-line" and results[each.victim.serial] != "none"]
    targets = sorted((each.victim for each in soft if isinstance(each.victim, Target)), key=lambda each: each.serial)
    most = max((each.reading.column.most_vehicles for each in soft if each.reading.column), default=0)
    return {each.serial for each in targets} - {
        each.serial for each in select(play, targets, most, line.firer, against=False)
    }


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
