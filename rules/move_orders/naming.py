"""Whom a move names, and whether they can go together."""

from collections.abc import Container, Iterator, Mapping, Sequence

from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.movement.by_hand import INFANTRY_OVERRUN, OWN_BOARD_OVERRUN
from rules.movement.movers import could_move
from rules.units.counters import Counter, Gun, Infantry, Unit, Vehicle, is_moving
from rules.units.markers import Marker


def movers_in_a_hex(game: Game, there: list[Counter]) -> list[Counter]:
    """All the Infantry that could go together, or else the one vehicle that could. A Gun keeps its crew."""
    able = [each for each in there if could_move(game, each) and not each.has(Marker.TI)]
    able = [each for each in able if not (game.phase == "MPh" and each.has(Marker.PREP_FIRE, Marker.OPPORTUNITY))]
    able = [each for each in able if not each.uses_hip] or able
    able = [each for each in able if not (isinstance(each, Infantry) and game.gun_of(each))] or able
    able = [each for each in able if is_moving(each) and game.phase == "MPh"] or able
    if able[1:] and any(isinstance(each, Vehicle) for each in able):
        raise Refused(impossible(f"A vehicle moves by itself. Which of {series(able, 'or')}?", "A4.2"))
    return able or there[:1]


def names_a_gun(words: Mapping[str, str], game: Game, options: Container[str]) -> bool:
    """Whether the order is for a Gun. One that is, but has more than these options, is refused."""
    names = words.get("id", "").replace(",", " ").split()
    if not any(isinstance(each, Gun) for name in names for each in game.called(name)):
        return False
    if idle := [code(name) for name in words if name not in options]:
        raise Refused(impossible(f"A Gun that is pushed has no use for {series(idle, 'or')}.", "C10.3"))
    return True


def with_passengers_apart(words: dict[str, str], scope: Scope) -> dict[str, str]:
    """The options of a move with its vehicle named first. Those aboard it go under `with`, or just ride along."""
    names, game = words.get("id", "").replace(",", " ").split(), scope.game
    found = {name: game.called(name) for name in names} if names[1:] and game.battle else {}
    vehicles = [name for name, each in found.items() if len(each) == 1 and isinstance(each[0], Vehicle)]
    if len(vehicles) != 1:
        return words
    passengers = game.passengers(found[vehicles[0]][0])
    load = [*passengers, *(weapon for unit in passengers for weapon in game.weapons_of(unit))]
    aboard = [name for name in names if any(each in load for each in found[name])]
    words = words | {"id": ",".join([*vehicles, *(name for name in names if name not in (*vehicles, *aboard))])}
    if aboard and "overrun" in words:
        words["with"] = ",".join(filter(None, [*aboard, words.get("with")]))
    return words


def ill_assorted(
    game: Game, movers: Sequence[Unit], *, on_foot: bool, overrun: bool, joined: bool
) -> Iterator[Refusal]:
    """Refuses movers that cannot go together, and options that are not for them.

    `on_foot` says that the move has an option that is for Infantry, and `joined` that it names some who are aboard.
    """
    vehicles, by_vehicle = sum(isinstance(each, Vehicle) for each in movers), isinstance(movers[0], Vehicle)
    if vehicles and movers[1:] and not (game.battle and by_vehicle and vehicles == 1):
        yield impossible(
            "Only Infantry moves as a stack. In a battle it may go with one AFV, and AFV may form a platoon.",
            "A4.2",
            "D9.31",
        )
    elif vehicles == len(movers) and on_foot:
        yield impossible("Only Infantry moves with assault or double.", "A4.2")
    if overrun and not (game.battle and by_vehicle):
        yield OWN_BOARD_OVERRUN if by_vehicle else INFANTRY_OVERRUN
    elif joined and not overrun:
        yield impossible(f"{code('with')} goes with {code('overrun')}.", "D7.11")
