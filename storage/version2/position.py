"""A version 2 position turned into today's. Both are plain JSON data."""

import re
from copy import deepcopy

from storage.old_journal import Data

_SECRET_ORDERS = ("plot", "passing", "watches")


def convert_position(old: Data) -> Data:
    return Converter().position(old, set(old.get("counters", ())))


class Converter:
    """Converts the positions of one game in turn. Games are long, so only what has changed is converted again."""

    def __init__(self) -> None:
        self._counters: dict[str, Data] = {}
        self._orders: list[tuple[Data, Data]] = []

    def position(self, old: Data, changed: set[str]) -> Data:
        """`changed` has the ids of the counters that differ from those of the last position."""
        counters = old.get("counters", {})
        for id in changed:
            if id in counters:
                self._counters[id] = deepcopy(counters[id])
            else:
                self._counters.pop(id, None)
        new = {name: value for name, value in old.items() if name not in (*_SECRET_ORDERS, "counters", "later")}
        return deepcopy(new) | {
            "counters": dict(self._counters),
            "secret_orders": self._secret_orders(old),
            "later": [convert_position(battle) for battle in old.get("later", ())],
        }

    def _secret_orders(self, old: Data) -> Data:
        attacker = old.get("side", "axis")
        sides: dict[str, Data] = {}
        for key, watch in old.get("watches", {}).items():
            if "side" in watch:  # An undo could leave a part of one.
                terms = {name: value for name, value in watch.items() if name != "side"}
                sides.setdefault(watch["side"], {}).setdefault("watches", {})[key] = terms
        if passing := old.get("passing"):
            sides.setdefault("allied" if attacker == "axis" else "axis", {})["passing"] = dict(passing)
        # An undo could also leave one side's plot in the other's Player Turn.
        plot = old.get("plot", {}) if old.get("phase") == "MPh" else {}
        parts = {part: [self._order(order, old) for order in plot.get(part, ())] for part in ("orders", "held")}
        self._orders = [pair for part in parts for pair in zip(plot.get(part, ()), parts[part], strict=True)]
        if parts["orders"] or parts["held"] or plot.get("upset"):
            sides.setdefault(attacker, {})["plot"] = parts | {"upset": plot.get("upset", False)}
        if why := plot.get("why"):
            sides.setdefault(attacker, {})["news"] = [why]
        return sides

    def _order(self, order: Data, old: Data) -> Data:
        """An order is tied to the counters that bore its names when it was given."""
        if earlier := next((new for was, new in self._orders if was == order), None):
            return earlier
        counters, side = old.get("counters", {}), old.get("side", "axis")
        words = re.findall(r"(?<=[ ,:\"])[\w/-]+(?![\w/:-])", order["command"].lower())
        ids = {word: id for word in words for id in (word, f"{side}/{word}") if id in counters}
        return {**order, "counters": {word: counters[id].get("serial", 0) for word, id in ids.items()}}
