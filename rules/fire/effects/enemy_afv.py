"""D2.6: a vehicle may stay in an enemy AFV's hex only if it could knock that AFV out."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from rules.core.refusal import Refused
from rules.core.text import series
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.effects.charts import Round, gun_round, mg_round
from rules.fire.effects.hit import Hit
from rules.fire.effects.kill import Impact
from rules.fire.firer.ammunition import depletion_number, has_rounds
from rules.fire.firer.limits import cannot_fire, done
from rules.fire.line.arcs import FACINGS
from rules.fire.line.line_of_fire import LineOfFire
from rules.movement.allotment import enemy_afv_with
from rules.units.counters import Vehicle

TEST_DR = 5


def judge_the_right_to_stay(play: Play, event: Entered) -> None:
    game, vehicle = play.game, play.get(event.counter)
    if not (isinstance(vehicle, Vehicle) and game.battle and game.phase == "MPh" and vehicle.activity.departures):
        return
    safe = safe_from(game, vehicle)
    if bool(safe) != vehicle.activity.must_leave:
        play.record(vehicle, must_leave=bool(safe))
    if safe and not vehicle.immobile:
        text = f"{vehicle} could not knock out {series(safe)}, so it may not stop or end its MPh in {vehicle.hex}."
        play.say([vehicle, *safe], text, "D2.6")


def safe_from(game: Game, vehicle: Vehicle) -> list[Vehicle]:
    """The enemy AFV in the vehicle's hex that it could not knock out."""
    return [afv for afv in enemy_afv_with(game, vehicle) if not _is_a_threat(game, vehicle, afv)]


def _is_a_threat(game: Game, vehicle: Vehicle, afv: Vehicle) -> bool:
    """Whether the vehicle could knock the AFV out.

    Where a figure is lacking, the vehicle has the benefit of the doubt.
    """
    with suppress(Refused):
        main, line = vehicle.figures.ma, LineOfFire(game, vehicle, afv)
        if vehicle.figures.has_a_bow_ft and not any(cannot_fire(game, vehicle, "ft", intensive=False)):
            return True
        if main not in vehicle.figures.weapons or any(cannot_fire(game, vehicle, main, done(vehicle, main))):
            return False
        hits = [Hit(part, facing=facing) for part in ("hull", "turret") for facing in FACINGS]
        kill_numbers = (
            Impact(line, afv, round, hit).to_kill_number for round, hit in product(_rounds(game, vehicle), hits)
        )
        harmful = any(to_kill.result(TEST_DR) in ("burn", "eliminated", "shocked") for to_kill in kill_numbers)
        return harmful or vehicle.figures.gun == "ft"
    return True


def _rounds(game: Game, vehicle: Vehicle) -> Iterator[Round]:
    figures = vehicle.figures
    if figures.ma != "ma":
        yield mg_round(figures.firepower(figures.ma))
    elif figures.ordnance:
        for ammo in ("ap", "he"):
            if has_rounds(game, vehicle, ammo) and depletion_number(game, vehicle, ammo, 0) is None:
                yield gun_round(figures, ammo)
