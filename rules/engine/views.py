"""What each seat may see. Everything shown to a seat is made from its view."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.sides import SIDES, Seats, sides_of
from rules.engine.decisions import AnyDecision, DiceWanted, FigureWanted
from rules.engine.game import Game
from rules.units.counters import AnyCounter, Gun, Hulk, Infantry, Portable


def view(game: Game, seats: Seats) -> Game:
    """The position without the hidden counters and secret orders that these seats may not know of."""
    sides = sides_of(seats)
    if game.opened or sides == SIDES:
        return game
    if any(side not in sides for side in game.secret_orders):
        game = replace(game, secret_orders={side: each for side, each in game.secret_orders.items() if side in sides})
    if game.has_hidden.issubset(sides):
        return game
    unseen = {id: None for id in game.hidden if game.counters[id].side not in sides}
    work = tuple(work for work in game.work if not any(party in unseen for party in work.parties))
    decisions = tuple(_as_seen(decision, seats) for decision in game.decisions)
    return relinked(replace(game, work=work, decisions=decisions), unseen)


def _as_seen(decision: AnyDecision, seats: Seats) -> AnyDecision:
    if not isinstance(decision, FigureWanted | DiceWanted):
        return decision
    if decision.audience.includes(seats):
        return replace(decision, then=())  # The steps may name either side's hidden counters.
    return FigureWanted(decision.side, audience=decision.audience)


def relinked(game: Game, ids: Mapping[str, str | None]) -> Game:
    """The position with these counters renamed, or removed for None, and every mention of them to match."""
    counters = {}
    for id, counter in game.counters.items():
        if new_id := ids.get(id, id):
            counter = _relinked(counter, ids)
            counters[new_id] = counter if new_id == id else replace(counter, id=new_id)
    work = tuple(
        replace(w, supply=ids.get(w.supply) or w.supply, vehicle=ids.get(w.vehicle or "") or w.vehicle)
        for w in game.work
    )
    return replace(game, counters=counters, work=work)


def _relinked(counter: AnyCounter, ids: Mapping[str, str | None]) -> AnyCounter:
    def each(links: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (ids.get(link, link) for link in links)))

    if isinstance(counter, Hulk):
        did = counter.activity
        if any(id in ids for id in did.pushing + did.supplies):
            return replace(counter, activity=replace(did, pushing=each(did.pushing), supplies=each(did.supplies)))
    if isinstance(counter, Portable | Gun) and counter.holder and counter.holder in ids:
        counter = replace(counter, holder=ids[counter.holder])
    if isinstance(counter, Infantry) and (left := counter.activity.left) and left in ids:
        counter = replace(counter, activity=replace(counter.activity, left=ids[left]))
    return counter
