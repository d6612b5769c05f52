"""What each seat may see. Everything shown to a seat is made from its view."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.core.sides import Seats, sides_of
from rules.engine.game import Game
from rules.units.counters import ID, Counter


def view(game: Game, seats: Seats) -> Game:
    """The position without the hidden counters that these seats may not know of, or any trace of them."""
    if game.ended or not game.hidden:
        return game
    sides = sides_of(seats)
    unseen = {id: None for id in game.hidden if game.counters[id].side not in sides}
    if not unseen:
        return game
    work = tuple(work for work in game.work if not any(party in unseen for party in work.parties))
    return relinked(replace(game, work=work), unseen)


def names_a_secret(game: Game, text: str) -> bool:
    """Whether a player's text holds the name of a hidden counter."""
    words = ID.findall(text.lower()) if game.hidden else []
    return any(game.counters[id].name in words for id in game.hidden)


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


def _relinked(counter: Counter, ids: Mapping[str, str | None]) -> Counter:
    def each(links: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (ids.get(link, link) for link in links)))

    if counter.holder is not None and counter.holder in ids:
        counter = replace(counter, holder=ids[counter.holder])
    did = counter.activity
    if (did.left or did.pushing or did.supplies) and any(id in ids for id in (did.left, *did.pushing, *did.supplies)):
        left = did.left and ids.get(did.left, did.left)
        did = replace(did, left=left, pushing=each(did.pushing), supplies=each(did.supplies))
        counter = replace(counter, activity=did)
    return counter
