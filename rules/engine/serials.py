"""Giving a position's counters new serials, with every mention of them to match."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.engine.game import Game
from rules.engine.secret_orders import Plotted, SecretOrders
from rules.units.activity import Moment
from rules.units.counters import AnyCounter, Armed, Infantry


def renumbered(game: Game, serials: Mapping[int, int]) -> Game:
    """A mention of a counter that has no new serial is left out."""
    new = _Serials(serials)
    declared = (replace(each, units=new.each(each.units), targets=new.each(each.targets)) for each in game.declared)
    counters = {id: new.counter(counter) for id, counter in game.counters.items()}
    orders = {side: new.secret_orders(each) for side, each in game.secret_orders.items()}
    return replace(game, counters=counters, declared=tuple(declared), secret_orders=orders)


class _Serials:
    def __init__(self, serials: Mapping[int, int]) -> None:
        self.serials = serials

    def each(self, old: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.serials[serial] for serial in old if serial in self.serials)

    def moment(self, old: Moment | None) -> Moment | None:
        return (self.serials[old[0]], old[1]) if old and old[0] in self.serials else None

    def secret_orders(self, old: SecretOrders) -> SecretOrders:
        kept = [replace(watch, firers=firers) for watch in old.watches.values() if (firers := self.each(watch.firers))]
        plot = replace(old.plot, orders=self._plotted(old.plot.orders), held=self._plotted(old.plot.held))
        passing = old.passing and replace(old.passing, movers=self.each(old.passing.movers))
        return replace(old, plot=plot, passing=passing, watches={str(watch.firers[0]): watch for watch in kept})

    def _plotted(self, orders: Iterable[Plotted]) -> tuple[Plotted, ...]:
        """A counter that has left the table takes a serial that none has."""

        def renumber(serial: int | None) -> int | None:
            return None if serial is None else self.serials.get(serial, -1)

        return tuple(
            replace(order, counters={name: renumber(serial) for name, serial in order.counters.items()})
            for order in orders
        )

    def counter(self, counter: AnyCounter) -> AnyCounter:
        counter = replace(counter, serial=self.serials[counter.serial], came_after=self.each(counter.came_after))
        if isinstance(counter, Armed):
            acquired, did = counter.acquired, counter.activity
            if acquired and acquired.follows is not None:
                acquired = replace(acquired, follows=self.serials.get(acquired.follows))
            shots = tuple(replace(shot, moment=self.moment(shot.moment)) for shot in did.shots)
            return replace(counter, acquired=acquired, activity=replace(did, shots=shots))
        return self._infantry(counter) if isinstance(counter, Infantry) else counter

    def _infantry(self, unit: Infantry) -> Infantry:
        """A weapon that it has used and lost still counts against it, so that takes a negative serial, as a PF does."""
        did = unit.activity
        lost = dict.fromkeys(serial for each in did.volleys for serial in each.used if serial not in self.serials)
        weapons = {**{serial: -1 - number for number, serial in enumerate(lost)}, **self.serials}
        volleys = tuple(
            replace(
                each,
                used=tuple(weapons[serial] for serial in each.used),
                moment=self.moment(each.moment),
                firers=self.each(each.firers),
            )
            for each in did.volleys
        )
        did = replace(did, volleys=volleys, tried=self.each(did.tried), passed_paatc=self.each(did.passed_paatc))
        return replace(unit, activity=replace(did, stack=None if did.stack is None else self.serials.get(did.stack)))
