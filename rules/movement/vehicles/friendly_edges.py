"""A side's Friendly Board Edges, as a card names or implies them (A20.53)."""

from rules.board.edges import edges_of
from rules.core.sides import Side, enemy_of
from rules.engine.card import NOWHERE, Area
from rules.engine.game import Game


def friendly_edge(game: Game, side: Side) -> Area:
    """The hexes of all the side's Friendly Board Edges. With no card there are none."""
    if not (game.card.groups or game.card.friendly_edges):
        return NOWHERE
    return game.card.friendly_edges.get(side) or NOWHERE.union(*(_entered_by(game, side) or _behind(game, side)))


def _entered_by(game: Game, side: Side) -> list[Area]:
    """The edges of the side's groups that have been due by now. A corner counts only if an entry has no other hex."""
    edges, found = edges_of(game.map).values(), []
    for group in game.card.groups.values():
        if group.side == side and 0 < group.turn <= game.turn:
            clear = {hex for hex in group.enter if sum(hex in edge for edge in edges) == 1}
            found += [edge for edge in edges if edge & (clear or group.enter)]
    return found


def _behind(game: Game, side: Side) -> list[Area]:
    """The edges by which no enemy has entered, and to which he may set up no nearer than the side itself."""
    own, others = _set_up(game, side), _set_up(game, enemy_of(side))
    if not own:
        return []
    free = (edge for edge in edges_of(game.map).values() if edge not in _entered_by(game, enemy_of(side)))
    return [edge for edge in free if _meets_first(game, edge, own, others)]


def _set_up(game: Game, side: Side) -> Area:
    return NOWHERE.union(*(group.setup for group in game.card.groups.values() if group.side == side))


def _meets_first(game: Game, edge: Area, own: Area, others: Area) -> bool:
    """Whether a line that comes in from the edge meets the first area no later than the second."""
    while others and not edge & (own | others) and (wider := game.map.within(1, edge)) != edge:
        edge = wider
    return not others or bool(edge & own)
