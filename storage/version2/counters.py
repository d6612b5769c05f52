"""Version 2's counters, and its mentions of them, turned into today's. All of it is plain JSON data.

Version 2 numbered counters from 0, and mostly knew them by an id, which was `side/name` for a hidden one.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy

from storage.old_journal import Data

SerialOf = Callable[[str], int | None]  # The function takes an id.


def serial_of(old: Data) -> int:
    return int(old.get("serial", 0)) + 1


def shifted(serials: Iterable[int]) -> list[int]:
    """The serials as version 3 numbers them. A negative serial stands for no counter."""
    return [serial + 1 if serial >= 0 else serial for serial in serials]


def shift(data: Data, *names: str) -> None:
    """Renumbers these fields, each of which holds a serial or a list of them, where they are given."""
    for name in names:
        if isinstance(old := data.get(name), int):
            (data[name],) = shifted([old])
        elif old:
            data[name] = shifted(old)


def convert_counter(old: Data, serial: SerialOf) -> Data:
    new = deepcopy(old)
    side, _, new["name"] = new.pop("id").rpartition("/")
    new["serial"] = serial_of(old)
    if side:
        new["knowledge"] = "unseen"
    if new.get("holder"):
        new["holder"] = serial(new["holder"])
    if new.get("kind") == "weapon" and "markers" in new:  # Desperation Morale had the same marker.
        new["markers"] = ["dismantled" if marker == "dm" else marker for marker in new["markers"]]
    new.pop("came_after", None)
    shift(new.get("acquired") or {}, "follows")
    _convert_activity(new.get("activity", {}), serial)
    return new


def _convert_activity(did: Data, serial: SerialOf) -> None:
    shift(did, "stack", "tried", "passed_paatc")
    for name in ("pushing", "supplies"):
        if name in did:
            did[name] = list(filter(None, map(serial, did[name])))
    if did.get("left"):
        did["left"] = serial(did["left"])
    for attack in (*did.get("shots", ()), *did.get("volleys", ())):
        shift(attack, "used", "firers")
        if moment := attack.get("moment"):
            attack["moment"] = [*shifted(moment[:1]), moment[1]]


def first_at_a_wall(position: Data) -> list[str]:
    """The ids of the units that had Wall Advantage over an enemy, which version 2 gave to whoever came first.

    Its record outlasted a vehicle that was wrecked, and a wreck has no part in Wall Advantage.
    """
    units = {id: each for id, each in position.get("counters", {}).items() if each["kind"] != "wreck"}
    first = {serial for each in units.values() for serial in each.get("came_after", ())}
    return [id for id, each in units.items() if first and each.get("serial", 0) in first and not each.get("came_after")]


def convert_work(old: Data, serial: SerialOf) -> Data:
    return old | {name: serial(old[name]) for name in ("supply", "vehicle") if old.get(name)}


def convert_survivor(old: Data) -> Data:
    unit, *weapons = (convert_counter(each, lambda id: 1) for each in (old["unit"], *old.get("weapons", ())))
    return {"unit": unit, "weapons": weapons}
