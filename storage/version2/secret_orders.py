"""Version 2's plot, pass and watches, sorted into each side's secret orders."""

import re
from typing import NamedTuple

from storage.old_journal import Data
from storage.version2.counters import serial_of, shift, shifted

_ENEMY = {"axis": "allied", "allied": "axis"}
# The first word after each of these verbs names the author's own counters.
_ORDER_TO_A_UNIT = re.compile(
    r"(?:abandon|button|cc|expose|face|fire|load|move|offload|push|rally|rename|repair|replenish|rout|scrounge|spend"
    r"|stop|supply|transfer|unbog|unload) \"?([\w/-]+)"
)
_VOID = "An undo has made some of your plotted orders void, so they are dropped."


class _Order(NamedTuple):
    old: Data
    new: Data
    side: str | None  # The order is to a unit of this side.


class SecretOrdersConverter:
    """Converts the secret orders of one game's positions in turn."""

    def __init__(self) -> None:
        self._orders: list[_Order] = []

    def convert(self, old: Data) -> Data:
        attacker = old.get("side", "axis")
        sides: dict[str, Data] = {"axis": {}, "allied": {}}
        for key, watch in old.get("watches", {}).items():
            if "side" in watch:  # An undo could leave a part of one.
                terms = {name: value for name, value in watch.items() if name != "side"}
                shift(terms, "firers")
                sides[watch["side"]].setdefault("watches", {})[str(int(key) + 1)] = terms
        if (passing := old.get("passing")) and "until" in passing:
            sides[_ENEMY[attacker]]["passing"] = passing | {"movers": shifted(passing.get("movers", ()))}
        # An undo could also leave a plot in another phase, or in the hands of the other side.
        plot = old.get("plot", {}) if old.get("phase") == "MPh" else {}
        parts = {part: [self._order(order, old) for order in plot.get(part, ())] for part in ("orders", "held")}
        self._orders = parts["orders"] + parts["held"]
        own = {part: [each.new for each in orders if each.side in (None, attacker)] for part, orders in parts.items()}
        if own["orders"] or own["held"] or plot.get("upset"):
            sides[attacker]["plot"] = own | {"upset": plot.get("upset", False)}
        if any(each.side == _ENEMY[attacker] for each in self._orders):
            sides[_ENEMY[attacker]]["news"] = [_VOID]
        if why := plot.get("why"):
            sides[attacker]["news"] = [why]
        return {side: orders for side, orders in sides.items() if orders}

    def _order(self, order: Data, old: Data) -> _Order:
        """Converts one plotted order. An order is tied to the counters that bore its names when it was given."""
        if earlier := next((each for each in self._orders if each.old == order), None):
            return earlier
        counters, side, command = old.get("counters", {}), old.get("side", "axis"), order["command"].lower()
        words = re.findall(r"(?<=[ ,:\"])[\w/-]+(?![\w/:-])", command)
        ids = {word: id for word in words for id in (word, f"{side}/{word}") if id in counters}
        new = {**order, "counters": {word: serial_of(counters[id]) for word, id in ids.items()}}
        name = named[1] if (named := _ORDER_TO_A_UNIT.match(command)) else ""
        unit = counters.get(ids.get(name, f"{_ENEMY[side]}/{name}"))
        return _Order(order, new, unit and unit["side"])
