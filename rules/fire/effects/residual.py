"""Residual FP (A8.2)."""

from collections.abc import Sequence

from rules.board.layout import Hex
from rules.board.shelter import hexside_tem
from rules.core.modifiers import Modifier, total
from rules.core.text import series
from rules.damage.tables import IFT, column_for
from rules.engine.events import Happened
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fire.effects.harm import as_tem, has_exposed, strike_all, struck_by
from rules.fire.effects.ift_results import Reading
from rules.fire.line.cases import exposure
from rules.fire.line.line_of_fire import LineOfFire, Victim
from rules.sight.smoke import smoke_in
from rules.units.counters import Infantry, Unit, is_moving

MOST = 12


def leave_residual(play: Play, lines: Sequence[LineOfFire], victim: Victim | None, column: int, drm: int = 0) -> None:
    """A8.26: half the column, and one column less for each +1 that came from outside the hex."""
    hex = lines[0].hex
    if not lines[0].first_fire or column < 2:
        return
    index = IFT.index(column_for(column / 2)) - drm - max(_from_outside(line, victim) for line in lines)
    if index >= 0 and (fp := min(IFT[index].firepower, MOST)) > play.game.residual.get(hex, 0):
        play.set(residual=play.game.residual | {hex: fp})
        play.announce(f"It leaves {fp} Residual FP in {hex}.", "A8.2")


def _from_outside(line: LineOfFire, victim: Victim | None) -> int:
    game, cover = line.public, line.tem(victim, ordnance=False)
    wall = hexside_tem(game.ground, game.map.point(line.hex), game.map.point(line.firer.hex))
    on_the_way = total(line.sight.hindrances) - smoke_in(game, line.hex)
    return max(on_the_way, 0) + (wall.value if wall == cover else 0)


def meet_residual(play: Play, event: Happened) -> None:
    unit = play.get(event.counter)
    if unit and unit.hex in play.game.residual and unit.side == play.game.side:
        play.queue(ResidualAttack(unit.hex))


class ResidualAttack(Step, frozen=True):
    """A8.22: it attacks a moving unit once in a hex, and again only if it has grown."""

    name = "residual-attack"
    hex: Hex

    def resolve(self, play: Play) -> None:
        game, fp = play.game, play.game.residual.get(self.hex, 0)
        movers = [
            unit
            for unit in game.stack(self.hex)
            if isinstance(unit, Unit) and unit.side == game.side and is_moving(unit) and unit.activity.residual_met < fp
        ]
        lines = [(unit, LineOfFire(game, unit, unit, residual=True)) for unit in movers]
        lines = [
            (unit, line)
            for unit, line in lines
            if isinstance(unit, Infantry) or not unit.armored or has_exposed(line, unit)
        ]
        if not lines:
            return
        for unit, line in lines:
            line.need_figures(unit)
        struck = [struck_by(line, unit, Reading("infantry", fp, _drm(game, line, unit))) for unit, line in lines]
        units = [play.record(play.reveal(unit), residual_met=fp) for unit, _ in lines]
        dice = play.dice(units[0], against=True)
        roll = dice("Residual FP", 2)
        play.announce(f"The {fp} Residual FP in {self.hex} falls on {series(units)}: {roll}.", "A8.22")
        strike_all(play, struck, roll, dice)


def _drm(game: Game, line: LineOfFire, unit: Unit) -> tuple[Modifier, ...]:
    smoke = smoke_in(game, unit.hex)
    return (
        *as_tem(line.tem(unit)),
        *([Modifier(smoke, "smoke", "A24.2")] if smoke else []),
        *(exposure(line, unit, cases=False) if isinstance(unit, Infantry) else ()),
    )
