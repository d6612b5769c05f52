"""A version 2 position turned into today's. Both are plain JSON data."""

import re
from copy import deepcopy

import msgspec

from storage.old_journal import Data
from storage.version2.counters import (
    SerialOf,
    convert_counter,
    convert_survivor,
    convert_work,
    serial_of,
    shift,
    shifted,
)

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

        def serial(id: str) -> int | None:
            """A step could hold the id that a counter had before it was revealed."""
            found = counters.get(id) or counters.get(id.rpartition("/")[2])
            return serial_of(found) if found else None

        for id in changed:
            if id in counters:
                self._counters[id] = convert_counter(counters[id], serial)
            else:
                self._counters.pop(id, None)
        new = deepcopy(
            {name: value for name, value in old.items() if name not in (*_SECRET_ORDERS, "counters", "later")}
        )
        for declaration in new.get("declared", ()):
            shift(declaration, "units", "targets")
        for decision in new.get("decisions", ()):
            shift(decision.get("audience", {}), "until_revealed")
            for step in decision.get("then", ()):
                step["fields"] = _convert_step(step["name"], step["fields"], serial)
        if campaign := new.get("campaign"):
            campaign["resting"] = [convert_survivor(each) for each in campaign.get("resting", ())]
        return new | {
            "counters": {str(each["serial"]): each for each in self._counters.values()},
            "work": [convert_work(each, serial) for each in old.get("work", ())],
            "secret_orders": self._secret_orders(old),
            "later": [convert_position(battle) for battle in old.get("later", ())],
        }

    def _secret_orders(self, old: Data) -> Data:
        attacker = old.get("side", "axis")
        sides: dict[str, Data] = {}
        for key, watch in old.get("watches", {}).items():
            if "side" in watch:  # An undo could leave a part of one.
                terms = {name: value for name, value in watch.items() if name != "side"}
                shift(terms, "firers")
                sides.setdefault(watch["side"], {}).setdefault("watches", {})[str(int(key) + 1)] = terms
        if passing := old.get("passing"):
            sides.setdefault("allied" if attacker == "axis" else "axis", {})["passing"] = passing | {
                "movers": shifted(passing.get("movers", ()))
            }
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
        return {**order, "counters": {word: serial_of(counters[id]) for word, id in ids.items()}}


def _convert_step(name: str, text: str, serial: SerialOf) -> str:
    fields = msgspec.json.decode(text)
    if name in ("roll-for-shock", "try-to-rally", "rout-if-it-must"):
        fields["serial"] = serial(fields.pop("id")) or 0
    elif name in ("start-clock", "finish-moving"):
        fields["work"] = convert_work(fields["work"], serial)
    elif name == "explode":
        fields["supply"] = convert_counter(fields["supply"], serial)
    elif name == "fire-watch":
        fields["key"] = int(fields["key"]) + 1
    return msgspec.json.encode(fields).decode()
