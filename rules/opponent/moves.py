"""Choosing a unit's move, or its advance."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.engine.blasts import shelled_hexes
from rules.engine.game import Game
from rules.engine.judging import allowed, allowed_ideas
from rules.fire.line.arcs import facing_shown, nearest_arc, step_between
from rules.melee.forces import attacking_firepower
from rules.move_orders.move import Move
from rules.movement.allotment import mp_left
from rules.movement.reach import Way, within_reach
from rules.movement.vehicles.turning import hexspines_between
from rules.opponent.estimates import guessed_fp
from rules.opponent.fieldworks import ways_into_shelter
from rules.opponent.forethought import outlook_for
from rules.opponent.situation import Advice, Fighter, Situation
from rules.opponent.standing import Outlook, Standing
from rules.units.counters import Infantry, Placeholder, Unit, Vehicle, is_armored
from rules.wrecks.pushing import Push

BEST_AT_A_GLANCE, OTHERS = 6, 10  # It looks closely at this many hexes, or at half as many for a large force.
DETOUR = 4  # A vehicle drives no further from its goal than this many MP.
WORTH_THE_TROUBLE = 0.015


class RatedMove(NamedTuple):
    gain: float
    way: Way
    there: Standing
    here: Standing


def choices(outlook: Outlook, to_beat: float = 0) -> Iterator[RatedMove]:
    """The moves that gain more than that over staying, the best first."""
    game, unit, errand = outlook.situation.game, outlook.unit, outlook.errand
    haste = 2 if outlook.situation.is_large else 1
    farthest = errand.distance(unit.hex) + DETOUR / haste

    def leads_somewhere(hex: Hex) -> bool:
        near = game.map.range(unit.hex, hex) <= (2 if errand.goals else 4)
        return near or (bool(errand.goals) and errand.distance(hex) <= farthest)

    if outlook.is_content(to_beat):
        return iter(())
    spare = int(isinstance(unit, Vehicle))  # The vehicle keeps 1 MP, to stop with.
    ways = {way.path[-1]: way for way in within_reach(game, outlook.movers, leads_somewhere, spare)}
    taken = {str(each.location) for each in outlook.situation.enemies} | blasts_to_avoid(game, unit)
    hexes = sorted((hex for hex, way in ways.items() if taken.isdisjoint(way.path)), key=outlook.at_a_glance)[::-1]
    best, rest = hexes[: BEST_AT_A_GLANCE // haste], hexes[BEST_AT_A_GLANCE // haste :]
    looked_at = (*best, *rest[:: haste * len(rest) // OTHERS + 1])
    return _weighed(outlook, [ways[hex] for hex in looked_at], to_beat)


def blasts_to_avoid(game: Game, unit: Unit) -> set[Hex]:
    """The hexes of every blast, unless the unit must cross some of them to get out of one."""
    shelled = shelled_hexes(game)
    return set() if unit.hex in shelled else shelled


def _weighed(outlook: Outlook, ways: Sequence[Way], to_beat: float = 0) -> Iterator[RatedMove]:
    """The moves along these ways, with what each gains.

    The risk on the way takes many lines of sight, so it is reckoned only for a move that could be the best.
    """
    here = outlook.where_it_is
    hopes = [(outlook.standing(way.path[-1]), way, False) for way in ways]
    while hopes := sorted(hopes, key=lambda each: -each[0].total):
        there, way, reckoned = hopes.pop(0)
        if (gain := there.total - here.total) <= max(to_beat, WORTH_THE_TROUBLE):
            return
        if reckoned:
            yield RatedMove(gain, way, there, here)
        else:
            hopes.insert(0, (outlook.by_way_of(way.path, there), way, True))


def best_move(situation: Situation, movers: tuple[Unit, ...]) -> Advice | None:
    outlook = outlook_for(situation, movers)
    for choice in islice(choices(outlook), 3):
        for move in _orders(outlook, choice):
            if allowed(move, situation.scope):
                return Advice(move, why_go(outlook, choice.way.path[-1], choice.here, choice.there))
    return None


def _orders(outlook: Outlook, choice: RatedMove) -> Iterator[Move]:
    """The ways to give that move, the best first."""
    movers, path = tuple(outlook.movers), choice.way.path
    for shelter in ways_into_shelter(outlook.situation.game, movers, Location(path[-1]), None):
        yield from (Move(movers, (*path, shelter), assault=assault) for assault in (True, False))
    if isinstance(outlook.unit, Infantry) and len(path) == 1:
        yield Move(movers, path, assault=True)
    if turned := facing_the_enemy(outlook, choice.way, choice.there.threat):
        yield turned
    yield Move(movers, path)


def facing_the_enemy(outlook: Outlook, way: Way, threat: Fighter | None) -> Move | None:
    """An AFV's move along that way with a last turn towards the threat, or the nearest enemy, if it has the MP."""
    game, unit, end = outlook.situation.game, outlook.unit, way.path[-1]
    enemy = threat or next(iter(outlook.enemies), None)
    if isinstance(unit, Vehicle) and unit.armored and enemy and way.vca is not None:
        vca = nearest_arc(way.vca, step_between(game, end, enemy.hex))
        if 0 < hexspines_between(way.vca, vca) < mp_left(unit) - way.cost:
            return Move((unit,), way.path, vca=game.map.facing(end, vca))
    return None


def way_off(situation: Situation, movers: tuple[Unit, ...]) -> Advice | None:
    if not situation.must_leave(movers[0]) or movers[0].hex not in situation.way_out(movers[0]):
        return None
    leave = Move(movers, (OFF,))
    return Advice(leave, "It has to leave the map.") if allowed(leave, situation.scope) else None


def best_push(situation: Situation, afv: Vehicle) -> Advice | None:
    """Advice to push a wreck that closes the AFV's own best way, if one does."""
    game = situation.game
    for push in allowed_ideas(situation.scope, [Push], afv):
        assert isinstance(push, Push)
        errand, hex = Outlook(situation, [afv]).errand, push.wreck.hex
        claimed = any(push.wreck.serial in each.activity.pushing for each in game.every(Vehicle, afv.side))
        closes = game.terrain_at(hex).closed_by and errand.distance(afv.hex) > errand.distance(hex) + errand.pace
        if closes and not claimed and situation.moves_left:
            return Advice(push, f"{push.wreck} closes the best way to {errand.why}.")
    return None


def best_advance(situation: Situation, movers: tuple[Unit, ...]) -> Advice | None:
    game, outlook = situation.game, Outlook(situation, movers, advancing=True)
    if any(each.location == outlook.unit.location for each in situation.enemies):
        return None
    around = game.locations_around(outlook.unit.location)
    around = [there for there in around if there.hex not in shelled_hexes(game)]
    open_to_it = [there for there in around if allowed(Move(movers, (str(there),)), situation.scope)]
    held = {each.location for each in situation.enemies}
    for there in open_to_it:
        if there in held and (reason := _worth_closing(outlook, there)):
            return Advice(Move(movers, (str(there),)), reason)
    free = (there.hex for there in open_to_it if there == Location(there.hex) and there not in held)
    for choice in _weighed(outlook, [Way(0, (hex,)) for hex in free]):
        return Advice(
            into_shelter(outlook, choice.way.path) or Move(movers, choice.way.path),
            why_go(outlook, choice.way.path[-1], choice.here, choice.there),
        )
    move = into_shelter(outlook, ())
    return Advice(move, "It is safer in there.") if move else None


def into_shelter(outlook: Outlook, path: tuple[str, ...]) -> Move | None:
    """An advance along the path that ends in an entrenchment or a pillbox, if there is one."""
    end, threat = Location(path[-1]) if path else outlook.unit.location, next(iter(outlook.enemies), None)
    shelters = ways_into_shelter(outlook.situation.game, outlook.movers, end, threat.hex if threat else None)
    moves = (Move(tuple(outlook.movers), (*path, shelter)) for shelter in shelters)
    return next((move for move in moves if allowed(move, outlook.situation.scope)), None)


def _worth_closing(outlook: Outlook, there: Location) -> str | None:
    situation, game, hex = outlook.situation, outlook.situation.game, there.hex
    enemies = [each for each in game.stack(there) if isinstance(each, Unit) and each.side != situation.side]
    friends = [each for each in game.at(there, Infantry) if each.side == situation.side]
    ours = sum(attacking_firepower(game, each) for each in (*outlook.movers, *friends))
    theirs = sum(attacking_firepower(game, each) for each in enemies if isinstance(each, Infantry))
    theirs += sum(guessed_fp(each) for each in enemies if isinstance(each, Placeholder))
    if outlook.unit.type == "leader" or not ours:
        return None
    if not theirs and any(isinstance(each, Vehicle) for each in enemies):
        return f"{enemies[0]} has no Infantry to guard it in Close Combat." if outlook.unit.type == "squad" else None
    if ours >= 2 * theirs:
        return f"It has the better of a Close Combat in {there}."
    contests = hex in situation.objective and outlook.unit.hex not in situation.objective and not situation.moves_left
    return f"This is the last chance to contest {hex}." if contests else None


def why_go(outlook: Outlook, hex: Hex, here: Standing, there: Standing) -> str:
    flank = _shown(outlook, hex, there)
    inside = hex in outlook.situation.objective
    reasons = (
        (
            there.progress - here.progress,
            f"That {'puts it in' if inside else 'brings it nearer'} {outlook.errand.why}.",
        ),
        (there.offence - here.offence, f"From {hex} it has a better shot at {flank}{there.quarry}."),
        (there.safety - here.safety, f"In {hex} it is safer from {here.threat or 'the artillery'}."),
        (there.pickings - here.pickings, _salvage_value(outlook, hex)),
    )
    gains = [text for gain, text in sorted(reasons, reverse=True) if gain > WORTH_THE_TROUBLE][:2]
    unseen = ["No enemy that I know of can see it there."] if outlook.enemies and not there.threat else []
    return " ".join([*(gains or [max(reasons)[1]]), *unseen][:2])


def _shown(outlook: Outlook, hex: Hex, there: Standing) -> str:
    afv = there.quarry
    if not (isinstance(afv, Vehicle) and is_armored(afv) and afv.vca is not None):
        return ""
    facing = facing_shown(afv.vca, step_between(outlook.situation.game, afv.hex, hex))
    return "" if facing == "front" else f"the {facing} of "


def _salvage_value(outlook: Outlook, hex: Hex) -> str:
    if isinstance(outlook.unit, Vehicle):
        return f"In {hex} its supply is in reach (E10.2)."
    return f"In {hex} there is a wreck to search in its next RPh (D10.5)."
