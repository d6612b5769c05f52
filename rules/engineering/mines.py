"""Minefield attacks on those who enter or leave (B28.4, B28.5)."""

import re
from collections.abc import Sequence

from rules.board.layout import Hex
from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import BYSTANDER
from rules.core.text import series
from rules.crews.harm import need_stun_figures
from rules.damage.damage import figures_to_kill, inflict
from rules.damage.fire_attack import with_fuel_tanks
from rules.damage.ift import IftAttack, behind_armor
from rules.damage.ift_targets import IftTarget, apply_all, destroy_weapons, passenger_is_exposed, tell, unseat_riders
from rules.damage.tables import IFT, VERDICTS, VehicleResult, aerial_af, verdict
from rules.engine.events import Crossed, Descended
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.engine.views import view
from rules.fortifications.obstacles import mines_met
from rules.fortifications.types import AT_MINES
from rules.morale.results import strike_infantry
from rules.movement.stacking import overstacked_target_drm
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Dummy, Fortification, Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.serial import Serial

AT_COLUMN, AT_COLLATERAL_FP, BURNING_KIA = IFT[-1], 16, 4  # B28.52
_FLAIL_TANKS = re.compile(r"flail|crab|scorpion|T1E3", re.IGNORECASE)  # A listing shows a flail only by the name.


def meet_mines(play: Play, event: Crossed) -> None:
    """Queues the attack on those who have come into a minefield."""
    # Whoever comes from Bypass comes from out of doors, even across a building's hexside (B28.44).
    _queue_attack(play, event.units, event.units[0].hex if event.from_bypass else event.origin)


def meet_mines_below(play: Play, event: Descended) -> None:
    _queue_attack(play, event.units, event.units[0].hex)


def _queue_attack(play: Play, units: Sequence[Unit], origin: Hex) -> None:
    if any(mines_met(play.game, unit, unit.hex, origin) for unit in units):
        play.queue(MineAttack(tuple(unit.serial for unit in units), units[0].hex, origin))


class MineAttack(Step, frozen=True):
    name = "mine-attack"
    units: tuple[Serial, ...]
    hex: Hex
    origin: Hex

    def resolve(self, play: Play) -> None:
        there = [each for each in play.game.numbered(self.units) if isinstance(each, Unit) and each.hex == self.hex]
        brave_mines(play, there, self.origin, "enter")


def brave_mines(play: Play, units: Sequence[Unit], across: Hex, doing: str = "leave") -> None:
    """Resolves the attacks of the mines in the units' hex, as they cross its side with `across`.

    A vehicle that A-P mines have stopped meets no A-T mines (B28.42).
    """
    if not units or not (fields := mines_met(play.game, play[units[0]], play[units[0]].hex, across)):
        return
    if all(isinstance(unit, Dummy) for unit in units):  # A12.11: they go before the mines are announced.
        for unit in units:
            play.reveal(unit)
        return
    first = play[units[0]]
    if unknown := [mines for mines in fields if not mines.factors]:  # One side's export lacks the enemy's strengths.
        play.leave_to_players(units, f"the attack of {series(unknown)}, whose strength I do not know.", "B28.41")
        return
    if isinstance(first, Vehicle):
        _need_figures(play.game, first)
    for mines in fields:
        if isinstance(first, Infantry):
            _attack_infantry(play, mines, [play[each] for each in units if isinstance(each, Infantry)], doing)
        elif _rolls_on(play, first):
            (_attack_with_at_mines if mines.type == AT_MINES else _attack_vehicle)(play, mines, play[first], doing)
    if isinstance(first, Vehicle) and doing == "enter" and _FLAIL_TANKS.search(first.type):
        text = f"{first} could instead have flailed its way in unharmed, for all its MP. I play it as any tank."
        play.leave_to_players(first, text, "B28.7")
    if isinstance(first, Vehicle) and first.figures.drive == "tracked" and doing == "leave" and _rolls_on(play, first):
        text = f"{first} may leave a Trail Break through the mines in {first.hex}. I attack whoever follows it."
        play.leave_to_players(first, text, "B28.61")


def _need_figures(game: Game, vehicle: Vehicle) -> None:
    vehicle.figures.need(*figures_to_kill(game, vehicle))
    _lowest_hull_af(vehicle)
    if vehicle.figures.has_crew:
        need_stun_figures(vehicle)


def _rolls_on(play: Play, vehicle: Vehicle) -> bool:
    return isinstance(now := play.get(vehicle), Vehicle) and not now.has(Marker.IMMOBILIZED)


def _lowest_hull_af(vehicle: Vehicle) -> int:
    """The vehicle's thinnest hull armor. At 0 it is an unarmored vehicle to mines (B28.42)."""
    return min(af if isinstance(af, int) else 0 for af in vehicle.figures.hull_af) if vehicle.armored else 0


def _roll(play: Play, mines: Fortification, units: Sequence[Unit], kind: RollKind, number: int) -> tuple[Roll, Dice]:
    """Makes a roll for the minefield's owner, which shows the enemy that it is there."""
    dice = play.dice(play.reveal(mines), about=units)
    return dice(kind, number), dice


def _tell(play: Play, mines: Fortification, units: Sequence[Unit], text: str, rule: str, *, harm: bool) -> None:
    """Tells of a roll. Only one that does harm gives the minefield's strength away (B28.1)."""
    if harm:
        play.change(mines, secret_strength=False)
    unknown = f'The mines in {mines.hex} attack a "?".{"" if harm else " No effect."}'
    outcome = became(units, "mined" if harm else "missed-mines", mines.hex)
    play.say(units, text, rule, outcome=outcome, otherwise=unknown if any(each.concealed for each in units) else "")


def _opening(mines: Fortification, units: Sequence[Unit], doing: str, roll: Roll) -> str:
    when = f"they {doing}" if units[1:] else f"it {doing}s"
    return f"The mines in {mines.hex} attack {series(units)}, as {when}: {roll}."


def _attack_infantry(play: Play, mines: Fortification, units: Sequence[Infantry], doing: str) -> None:
    attack = IftAttack("infantry", mines.factors[0], overstacked_target_drm(view(play.game, BYSTANDER), units[0]))
    attacks = [(unit, with_fuel_tanks(play.game, unit, attack)) for unit in sorted(units, key=lambda each: each.serial)]
    roll, dice = _roll(play, mines, units, RollKind.IFT, 2)
    if not any(own.has_effect_on(roll) for _, own in attacks):
        _tell(play, mines, units, f"{_opening(mines, units, doing, roll)} No effect.", "B28.41", harm=False)
        return
    _tell(play, mines, units, _opening(mines, units, doing, roll), "B28.41", harm=True)
    for unit, own in attacks:
        tell(play, str(unit), unit, own, roll, own.on_infantry(roll))
    results = [(unit, own.on_infantry(roll)) for unit, own in attacks]
    dropped = strike_infantry(play, results, dice, roll.side, by_mines=True)
    destroy_weapons(play, [IftTarget(unit, own) for unit, own in attacks], dropped, roll, dice)


def _attack_vehicle(play: Play, mines: Fortification, vehicle: Vehicle, doing: str) -> None:
    """Resolves A-P mines against a vehicle. Those aboard suffer only if it is stopped (B28.43)."""
    attack, soft = IftAttack("infantry", mines.factors[0]), not _lowest_hull_af(vehicle)
    roll, dice = _roll(play, mines, [vehicle], RollKind.IFT, 2)
    result: VehicleResult = "immobilized" if attack.on_infantry(roll).kind == "KIA" else "none"
    unlikely = None
    if soft:
        result, unlikely = attack.on_vehicle_line(roll, dice)
    strength = "" if result == "none" else f" They have {mines.factors[0]} FP."
    text = f"{_opening(mines, [vehicle], doing, roll)}{strength} {verdict(result, unlikely)}"
    _tell(play, mines, [vehicle], text, "B28.42", harm=result != "none")
    if result != "none":
        vehicle = lose_concealment(play, vehicle, Case.E)
        struck = IftTarget(vehicle, attack, attack if result == "immobilized" else None, soft=soft)
        apply_all(play, [struck], {vehicle.serial: result}, roll, dice, spared=set())


def _attack_with_at_mines(play: Play, mines: Fortification, vehicle: Vehicle, doing: str) -> None:
    dr, dice = _roll(play, mines, [vehicle], RollKind.AT_MINE, 1)
    opening = f"{vehicle} {doing}s the A-T mines in {mines.hex}: {dr}."
    if dr.total > mines.factors[0]:
        _tell(play, mines, [vehicle], f"{opening} None goes off.", "B28.51", harm=False)
        return
    roll, armor = dice(RollKind.IFT, 2), _lowest_hull_af(vehicle)
    modifiers = [Modifier(drm, "Aerial AF")] if (drm := aerial_af(armor)) else []
    result = _blown_up(roll.total + total(modifiers), armored=bool(armor))
    sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)} on {AT_COLUMN.firepower} FP"
    text = f"{opening} With a strength of {mines.factors[0]}, one goes off: {sums}. {VERDICTS[result]}."
    _tell(play, mines, [vehicle := lose_concealment(play, vehicle, Case.E)], text, "B28.52", harm=True)
    inflict(play, vehicle, result, checks=True)
    if result == "immobilized":
        _strike_passengers(play, vehicle, roll, dice)


def _blown_up(final: int, *, armored: bool) -> VehicleResult:
    result = AT_COLUMN.against_infantry(final)
    kia = result.number if result.kind == "KIA" else 0
    if not armored:
        return "burn" if kia else "eliminated"
    return "burn" if kia >= BURNING_KIA else "eliminated" if kia else "immobilized"


def _strike_passengers(play: Play, vehicle: Vehicle, roll: Roll, dice: Dice) -> None:
    attack, results = IftAttack("infantry", AT_COLLATERAL_FP), []
    for unit in play.game.passengers(vehicle):
        if passenger_is_exposed(unit, vehicle, soft=False, overhead=False):
            own = attack if unit.rider else behind_armor(attack)
            results.append((unit, own.on_infantry(roll)))
            tell(play, str(unit), unit, own, roll, results[-1][1])
    strike_infantry(play, results, dice, roll.side)
    unseat_riders(play, results)
