"""Infantry that becomes the crew of an abandoned vehicle, its own or the enemy's (D5.42, A21.2, A21.22)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.sides import Side, side_of
from rules.core.text import bold, code, series
from rules.crews.readiness import busy
from rules.engine.events import Lost, Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.morale.casualties import become, rating
from rules.movement.infantry.marching import cannot_set_out
from rules.movement.portage import mf_left
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import rating_of, usual_rating
from rules.units.records import TemporaryCrew


def cannot_take_over(game: Game, units: Sequence[Infantry], vehicle: Vehicle) -> Iterator[Refusal]:
    unit, by_hand = units[0], f"{code('remove')} the unit, and {code(f'unmark {game.label(vehicle)} abandoned')}."
    if not vehicle.has(Marker.ABANDONED):
        yield impossible(f"{vehicle} is not abandoned, so it needs no crew.", "D5.42", "A21.2")
    elif not game.battle:
        yield not_built("a new crew on an own board", by_hand, "D5.42")
    elif not any(each.type in MMC for each in units):
        yield not_built("a SMC as a crew", by_hand, "A21.22")
    elif units[1:] or not rating_of(unit, game.battle):
        yield impossible(f"One squad, HS or crew takes {vehicle} over.", "A21.22")
    elif unit.holder or unit.location != vehicle.location:
        yield impossible(f"{unit} must be on foot with {vehicle}, in {vehicle.hex}.", "D5.42", "A21.2")
    else:
        yield from _not_now(game, unit, vehicle)


def _not_now(game: Game, unit: Infantry, vehicle: Vehicle) -> Iterator[Refusal]:
    yield from busy(game, unit)
    if state := unit.has(Marker.BROKEN, Marker.BERSERK):
        yield forbidden(f"{unit} is {state}, and takes no vehicle over.", "D5.43")
    if unit.recalled_in == vehicle.serial:
        yield forbidden(f"{unit} was Recalled in {vehicle}, and does not man it again.", "D5.341")
    if game.phase == "CCPh":
        if enemies := _enemies_with(game, unit):
            how = f"{code('roll')} the attempt, and {code('put')} the vehicle with {code('side:')}."
            yield not_built(f"capturing a vehicle that has {series(enemies)} with it", how, "A21.2")
    elif vehicle.side != unit.side:
        yield impossible(f"{vehicle} is an enemy vehicle, and is captured only in a CCPh.", "A21.2")
    elif game.phase != "setup":
        yield from game.wrong_phase(f"But for a CCPh, {unit} may take over {vehicle}", unit.side, ("MPh",), "D5.42")
        yield from cannot_set_out(game, [unit])
        if unit.activity.mf_spent or unit.activity.move_over or unit.has(Marker.PREP_FIRE, Marker.OPPORTUNITY):
            yield forbidden(f"That takes the whole MPh of {unit}, which has moved or fired already.", "D5.42")
        if vehicle.activity.crew_left:
            yield forbidden(f"The last crew of {vehicle} left it in this Player Turn.", "D5.42")


def _enemies_with(game: Game, unit: Infantry) -> list[Infantry]:
    return [each for each in game.at(unit.location, Infantry) if each.side != unit.side]


def begin_to_take_over(play: Play, unit: Infantry, vehicle: Vehicle) -> None:
    """In the MPh the unit spends all its MF, and must come through any First Fire (D5.43)."""
    game, unit = play.game, play.record(unit, takes_over=vehicle.serial)
    if game.phase == "CCPh":
        play.say([unit, vehicle], f"Declared: {unit} will take over {vehicle} as the CCPh ends.", "A21.2")
    elif game.phase == "MPh":
        mf = max(mf_left(game, [unit])[unit.serial], 1)
        play.emit(Walked(play.record(unit, mf_spent=mf, mf_here=mf, moving=True, move_over=True, stack=unit.serial)))
        play.say([unit, vehicle], f"{unit} spends all its MF to climb into {vehicle}.", "D5.42")
    else:
        play.then(TakeOver())


def is_taking_over(unit: object) -> bool:
    return isinstance(unit, Infantry) and unit.activity.takes_over is not None


class TakeOver(Step, frozen=True):
    """Makes each unit that has been ordered to take over a vehicle its crew, if it still can."""

    name = "take-over"

    def resolve(self, play: Play) -> None:
        for unit in filter(is_taking_over, play.game.every(Infantry)):
            vehicle = play.game.counters.get(unit.activity.takes_over or 0)
            unit = play.record(unit, takes_over=None)
            if isinstance(vehicle, Vehicle) and _gets_in(play.game, unit, vehicle):
                _man(play, play.reveal(unit), play.reveal(vehicle))
            else:
                play.say(unit, f"{unit} does not take the vehicle over.", "D5.43", "A21.2")


def _gets_in(game: Game, unit: Infantry, vehicle: Vehicle) -> bool:
    stopped = _enemies_with(game, unit) if game.phase == "CCPh" else unit.has(Marker.PINNED)
    fit = not (stopped or unit.has(Marker.BROKEN, Marker.BERSERK))
    return fit and unit.location == vehicle.location and bool(vehicle.has(Marker.ABANDONED))


def _man(play: Play, unit: Infantry, vehicle: Vehicle) -> None:
    """Takes the unit off the table as the vehicle's crew. A squad leaves a HS behind, with its SW."""
    half = rating(play, unit).reduces_to if unit.type == "squad" else None
    trained = rating(play, unit) == usual_rating(unit.nation, "vehicle-crew")
    crew = TemporaryCrew("half-squad" if half else unit.type, unit.nation, half or unit.strength, trained)
    own = trained and side_of(vehicle.nation) == unit.side
    morale = vehicle.crew_morale if own else None if trained else rating(play, unit).morale
    verb = "takes over" if vehicle.side == unit.side else bold("captures")
    play.say([unit, vehicle], f"{unit} {verb} {vehicle}, and becomes its crew.", "D5.42" if own else "A21.22")
    if half:
        play.say(become(play, unit, "half-squad", half), f"Half of {unit} stays outside, as a {half}.", "A21.22")
    else:
        play.remove(unit, eliminated=False)
    change_sides(
        play, play.change(vehicle, crew=None if own else crew, leader=unit.leader, crew_morale=morale), unit.side
    )
    if play.game.phase == "MPh":
        play.record(vehicle, move_over=True)
    if vehicle.figures.open_top:
        play.mark(vehicle, Marker.CE)
    if unit.stunned_before:
        play.say(play.mark(vehicle, Marker.PAST_STUN), "Its crew has been stunned before, and keeps its +1.", "D5.34")
    if not trained:
        play.say(vehicle, f"With that crew {vehicle} has half its MP, and needs a dr to start.", "A21.22")


def change_sides(play: Play, vehicle: Vehicle, side: Side) -> None:
    """Gives the vehicle, with any ammunition that it carries, to that side. Taken back, it is no longer captured."""
    play.unmark(vehicle, Marker.ABANDONED, Marker.RECALLED)
    if vehicle.side != side:
        play.emit(Lost(play[vehicle], eliminated=False))
        play.change(vehicle, side=side, acquired=None)
        (play.unmark if side_of(vehicle.nation) == side else play.mark)(vehicle, Marker.CAPTURED)
