"""The counters that a condition speaks of, and how a side's are counted."""

from collections.abc import Iterable

from rules.board.layout import OFF
from rules.core.sides import SIDES, Side
from rules.engine.condition import CounterSet
from rules.engine.game import Game
from rules.engine.scenario import Strength
from rules.units.categories import Category, belongs, counts_as
from rules.units.counters import Armed, Counter, Dummy, Gun, Infantry, Vehicle, Wreck
from rules.units.markers import OUT_OF_ACTION, Marker

_UNFIT = (*OUT_OF_ACTION, Marker.BERSERK, Marker.MELEE, Marker.RECALLED)


def counters_called(game: Game, names: Iterable[str]) -> list[Counter]:
    return [counter for name in dict.fromkeys(names) for counter in game.called(name)]


def members(game: Game, who: CounterSet) -> list[Counter]:
    """The counters that a condition speaks of.

    An id gives its counter even as a wreck. A side's category has no wrecks, no prisoners and nothing abandoned.
    """
    if not who.side:
        return [each for each in counters_called(game, who.ids) if not isinstance(each, Dummy)]
    return [each for each in game.every(Counter, who.side) if _in_service(each) and belongs(each, who.category)]


def firers(game: Game, who: CounterSet) -> list[Armed]:
    """The counters whose rounds count. What a gun has fired still counts once it is knocked out."""
    if not who.side:
        return [each for each in members(game, who) if isinstance(each, Armed)]
    return [each for each in game.every(Armed, who.side) if belongs(each, who.category)]


def is_fit(game: Game, counter: Counter) -> bool:
    """Whether the counter is on board and in Good Order. A Gun is as fit as whoever mans it."""
    if isinstance(counter, Gun):
        crew = game.user_of(counter)
        return bool(crew and is_fit(game, crew))
    return not isinstance(counter, Wreck) and counter.hex != OFF and not counter.has(*_UNFIT)


def count(counters: Iterable[Counter], category: Category = "units") -> float:
    return sum(counts_as(each, category) for each in counters)


def could_fight(game: Game, side: Side) -> bool:
    """Whether the side has anything that could fight.

    Broken Infantry could, for it may rally, and so could a vehicle that may repair a weapon.
    """
    return not all(isinstance(unit, Vehicle) and _is_disarmed(unit) for unit in members(game, CounterSet(side=side)))


def _is_disarmed(vehicle: Vehicle) -> bool:
    figures = vehicle.figures
    return not figures.lacks("gun", "mgs") and all(vehicle.fault(weapon) == "disabled" for weapon in figures.weapons)


def strengths(game: Game) -> dict[Side, Strength]:
    return {side: _strength(game, side) for side in SIDES}


def _strength(game: Game, side: Side) -> Strength:
    return Strength(
        vehicles=sum(map(_in_service, game.every(Vehicle, side))),
        guns=len(game.every(Gun, side)),
        squads=count(members(game, CounterSet(side=side, category="squads"))),
        leaders=sum(unit.type == "leader" for unit in game.every(Infantry, side)),
    )


def _in_service(counter: Counter) -> bool:
    return not isinstance(counter, Wreck) and not counter.has(Marker.ABANDONED)
