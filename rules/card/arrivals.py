"""A card's reinforcements: calling them up, holding the phase for them, and delaying those that are blocked (A2.5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.card.forming import members_of, share_out
from rules.core.refusal import Refusal, Refused, forbidden
from rules.core.text import bold, code, some
from rules.engine.card import Delay, Group
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.move_orders.move import Move
from rules.movement.carrying.hooking import hook_up_arrivals
from rules.movement.entry import WIDER_BY, arriving_with, entry_hexes, may_come_on
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.serial import Serial

_LAST_CHANCE = {"MPh": Vehicle, "APh": Infantry}  # Each kind must have come on by the end of this phase.


def groups_due(game: Game) -> list[Group]:
    """The ATTACKER's groups whose turn this is."""
    own = (each for each in game.card.groups.values() if each.side == game.side)
    return [group for group in own if group.turn == game.turn and group.name not in game.card.earlier]


def call_up(play: Play) -> None:
    """Announces each group whose turn this is, and hands out its weapons, and hooks up its Guns."""
    for group in groups_due(play.game):
        members = [each for each in members_of(play.game, group) if each.hex == OFF]
        share_out(play, members, members)
        when = "may come on from this turn" if group.later else "comes on this turn"
        how = ", all by one hex" if group.one_hex else ""
        play.announce(f"{bold(group.name)} {when}, by {group.where}{how}: {group.listed}.", "A2.5")
        hook_up_arrivals(play, members)
        for unit in (play[each] for each in members if isinstance(each, Unit)):
            if unit.concealed:  # What it has just been given goes under its "?" too.
                play.conceal(unit)


def conceal_arrivals(play: Play) -> None:
    for group in groups_due(play.game):
        for counter in members_of(play.game, group):
            if counter.hex == OFF and isinstance(counter, Unit) and not play[counter].hidden:
                play.conceal(counter)


def _waiting(game: Game) -> Iterator[tuple[Unit, Group]]:
    """The ATTACKER's units that may come on now by a move of their own."""
    for unit in game.stacks.get(OFF, ()) if game.card.groups else ():
        moves_itself = isinstance(unit, Vehicle) or (isinstance(unit, Infantry) and not unit.holder)
        if moves_itself and unit.side == game.side and (group := arriving_with(game, unit)) and may_come_on(game, unit):
            assert isinstance(unit, Unit)
            yield unit, group


def _overdue(game: Game) -> list[tuple[Unit, Group]]:
    """The units for which this phase is the last in which to come on."""
    kind = _LAST_CHANCE.get(game.phase)
    return [(unit, group) for unit, group in _waiting(game) if type(unit) is kind and not group.later]


def must_come_on(scope: Scope) -> Iterator[Refusal]:
    """Refuses to end a phase while a unit that must enter in it still can."""
    game = scope.game
    able = ((unit, hex) for unit, group in _overdue(game) for hex in entry_hexes(game, unit, group))
    if way := next((each for each in able if _can_enter(scope, *each)), None):
        units, example = some([unit for unit, _ in _overdue(game)]), code(f"move {way[0].name} {way[1]}")
        yield forbidden(f"{units} must come on before this {game.phase} ends, as by {example}.", "A2.5")


def _can_enter(scope: Scope, unit: Unit, hex: Hex) -> bool:
    try:
        return allowed(Move.read({"id": scope.game.label(unit), "hex": hex}, scope), scope)
    except Refused:
        return False


def delay_the_blocked(play: Play) -> None:
    """Delays each unit to which every entry hex is closed as its MPh begins."""
    game = play.game
    _delay(
        play,
        [
            unit
            for unit, group in _waiting(game)
            if all(_is_closed(game, hex, unit) for hex in entry_hexes(game, unit, group))
        ],
    )


def _is_closed(game: Game, hex: Hex, unit: Unit) -> bool:
    if hex in game.blazes:
        return True
    if isinstance(unit, Vehicle):
        terrain = game.terrain_at(hex)
        return terrain.rubble and terrain.costs.get(unit.figures.known.drive or "") == "no"
    others = (each for each in game.in_hex(hex) if isinstance(each, Unit) and not each.floor)
    return any(each.side != unit.side and not each.uses_hip for each in others)  # A4.14


def delay_the_rest(play: Play) -> None:
    """Delays the units that have found no way on by the end of their last phase."""
    _delay(play, [unit for unit, _ in _overdue(play.game)])


def _delay(play: Play, units: list[Unit]) -> None:
    if not units:
        return
    card, delays = play.game.card, dict[Serial, Delay]()
    for unit in units:
        wider = WIDER_BY + (card.delays[unit.serial].wider if unit.serial in card.delays else 0)
        delays |= {each.serial: Delay(play.game.turn + 1, wider) for each in (unit, *play.game.passengers(unit))}
    play.set(card=replace(card, delays=card.delays | delays))
    way = f"by any edge hex within {wider} of it"
    play.say(units, f"The way on is closed to {some(units)}. It must wait a turn, and then enter {way}.", "A2.5")
