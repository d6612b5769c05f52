"""Residual FP (A8.2)."""

from collections.abc import Sequence

from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import hex_tem, indirect_hexside_tem
from rules.core.dice import Roll
from rules.core.modifiers import Modifier, total
from rules.core.outcomes import ShotOutcome
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import series
from rules.damage.fire_attack import FireAttack, Victim
from rules.damage.ift import IftAttack, effect_chances
from rules.damage.ift_targets import IftTarget, strike_all
from rules.damage.tables import IFT, column_for
from rules.engine.drm import gather
from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became, close_shot, with_chances
from rules.fire.effects.drm import RESIDUAL_FP_DRM
from rules.fire.effects.harm import has_exposed, ift_target
from rules.fire.line.cases import AttackContext
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.cover import wall_tem
from rules.sight.smoke import smoke_at
from rules.units.counters import Infantry, Unit, Vehicle

MOST = 12


def leave_residual(
    play: Play,
    lines: Sequence[LineOfFire],
    victim: Victim | None,
    column: int,
    firers_drm: Sequence[Modifier],
    *,
    air_bursts: bool = False,
    area: bool = False,
) -> None:
    """Leaves half the column in the target Location, unless as much is there already (A8.2, A8.21).

    Each +1 that came from outside the hex, such as one of the `firers_drm`, takes one column off (A8.26).
    None is left in a pillbox. Only `area` fire at one, which falls on the whole hex, leaves any outside it (A8.22).
    """
    location = lines[0].location._replace(pillbox=False)
    if not lines[0].first_fire or column < 2 or (lines[0].location.pillbox and not area):
        return
    outside = total(each for each in firers_drm if each.value > 0)
    outside += max(map(_on_the_way, lines)) + max(_at_the_hexside(line, victim) for line in lines)
    index = IFT.index(column_for(column / 2)) - outside + air_bursts
    if index >= 0 and (fp := min(IFT[index].firepower, MOST)) > play.game.residual_in(location):
        play.set(residual=play.game.residual | {str(location): fp})
        play.announce(
            f"It leaves {fp} Residual FP in {location}.",
            "A8.2",
            *(["A8.26"] if outside else []),
            outcome=became([], "residual", str(location)),
        )


def _on_the_way(line: LineOfFire) -> int:
    return max(total(line.sight.hindrances) - smoke_at(line.public, line.location), 0)


def _at_the_hexside(line: LineOfFire, victim: Victim | None) -> int:
    """The TEM of a wall, hedge or bridge. That counts even where the target took the better TEM of its hex."""
    game = line.public
    ends = game.map.point(line.hex), game.map.point(line.firer.hex)
    if line.location.floor:
        return 0
    floor = line.firer.floor
    if line.indirect:  # A bridge is +1 against it from any side (B6.32).
        return 1 if game.terrain_at(line.hex).bridge else indirect_hexside_tem(game.ground, ends[0]).value
    if game.terrain_at(line.hex).bridge:
        return hex_tem(game.ground, *ends, on_foot=True, floor=floor).value
    return wall_tem(game, victim or line.location, line.firer).value


def meet_residual(play: Play, event: CounterEvent) -> None:
    """Queues the attack on a unit that has spent MF or MP in Residual FP, if only to stay there (A8.12)."""
    unit = play.get(event.counter)
    if unit and play.game.residual_in(unit.location) and unit.side == play.game.side:
        play.queue(ResidualAttack(*unit.location))


class ResidualAttack(Step, frozen=True):
    """One attack by Residual FP (A8.22).

    A moving unit is attacked once in a Location, and again if the FP has grown or its DRM has fallen. The attack never
    cowers, and is never halved (A8.224).
    """

    name = "residual-attack"
    hex: Hex
    floor: int = 0
    pillbox: bool = False

    def resolve(self, play: Play) -> None:
        attack_with_residual(
            play, FireAttack(play.game, Location(self.hex, self.floor, self.pillbox), play.game.defender)
        )


def attack_with_residual(play: Play, attack: FireAttack) -> None:
    location, fp = attack.location, play.game.residual_in(attack.location)
    struck: list[tuple[Unit, IftTarget]] = []
    for unit in attack.victims():
        if isinstance(unit, Infantry) or (isinstance(unit, Vehicle) and has_exposed(attack, unit)):  # A8.222
            each, did = ift_target(attack, unit, _on_the_ift(attack, unit, fp)), unit.activity
            if did.residual_met < fp or (did.residual_drm is not None and each.ift_attack.drm < did.residual_drm):
                attack.need_figures(unit)
                struck.append((unit, each))
    if not struck:
        return
    for unit, each in struck:
        play.record(unit, residual_met=fp, residual_drm=each.ift_attack.drm)
    fall_on(play, struck, f"The {fp} Residual FP in {location}", "A8.22")


def fall_on(play: Play, struck: Sequence[tuple[Unit, IftTarget]], what: str, rule: str, weapon: str = "") -> Roll:
    """Rolls and applies an attack by Residual FP. `what` names the attack, and `weapon` any special kind of it."""
    units = [unit if unit.concealed else play.reveal(unit) for unit, _ in struck]
    dice = play.dice(units[0], against=True)
    roll = dice(RollKind.RESIDUAL_FP, 2)
    shot = ShotOutcome((), enemy_of(units[0].side), units[0].named, units[0].hex, weapon)
    shot = with_chances(shot, {str(result): each for result, each in effect_chances(struck[0][1].ift_attack).items()})
    play.announce(f"{what} falls on {series(units)}: {roll}.", rule, outcome=shot)
    close_shot(play, strike_all(play, [each for _, each in struck], roll, dice)[units[0].serial])
    return roll


def _on_the_ift(attack: FireAttack, unit: Unit, fp: int) -> IftAttack:
    context = AttackContext(RollKind.RESIDUAL_FP, attack.game, (), line=attack, victim=unit)
    return IftAttack("infantry", fp, tuple(gather(RESIDUAL_FP_DRM, context)))
