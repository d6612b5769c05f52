"""A version 2 position turned into today's. Both are plain JSON data."""

from copy import deepcopy

import msgspec

from storage.old_journal import Data
from storage.version2.activity import carried_weapons, implied_activity
from storage.version2.counters import (
    SerialOf,
    convert_counter,
    convert_survivor,
    convert_work,
    first_at_a_wall,
    serial_of,
    shift,
)
from storage.version2.secret_orders import SecretOrdersConverter

_SECRET_ORDERS = ("plot", "passing", "watches")


def convert_position(old: Data) -> Data:
    ids = set(old.get("counters", ()))
    new = Converter().position(old, ids)
    if len(new["counters"]) < len(ids):
        raise ValueError("Two counters share a serial.")
    return new


class Converter:
    """Converts the positions of one game in turn. Games are long, so only what has changed is converted again."""

    def __init__(self) -> None:
        self._counters: dict[str, Data] = {}
        self._secret_orders = SecretOrdersConverter()

    def position(self, old: Data, changed: set[str]) -> Data:
        """Converts one position. `changed` has the ids of the counters that differ from those of the last position."""
        counters = old.get("counters", {})

        def serial(id: str) -> int | None:
            """The serial of the counter with that id.

            A step could hold the id that a counter had before it was revealed.
            """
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
            "counters": self._counters_now(old),
            "work": [convert_work(each, serial) for each in old.get("work", ())],
            "secret_orders": self._secret_orders.convert(old),
            "later": [convert_position(battle) for battle in old.get("later", ())],
        }

    def _counters_now(self, old: Data) -> Data:
        """The counters by serial, with the records that depend on the phase or on another counter."""
        counters = dict(self._counters)
        for id, gained in implied_activity(old):
            counters[id] = counters[id] | {"activity": counters[id]["activity"] | gained}
        for id in carried_weapons(old):
            counters[id] = counters[id] | {"portage": "carried"}
        for id in first_at_a_wall(old):
            counters[id] = counters[id] | {"markers": sorted([*counters[id].get("markers", ()), "wall-advantage"])}
        return {str(each["serial"]): each for each in counters.values()}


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
