"""A version 1 position turned into one of version 2. Both are plain JSON data."""

from copy import deepcopy
from functools import lru_cache

import msgspec

from rules.core.sides import enemy_of
from rules.engine.scenario import Scenario
from rules.units.columns import COLUMNS, read_figures
from rules.units.figures import Figures
from seeds import rows
from storage.old_journal import Data
from storage.version1.scenario import convert_scenario

_COUNTER = ("kind", "id", "type", "side", "nation", "hex", "markers")
_HULK = (*_COUNTER, "vca", "tca", "elite", "shortage", "rounds_fired", "bypass")
_FIELDS = {
    "vehicle": (*_HULK, "turns_replenished"),
    "wreck": _HULK,
    "infantry": (*_COUNTER, "holder", "seat", "rider"),
    "weapon": (*_COUNTER, "holder"),
    "dump": _COUNTER,
}
_ACTIVITY = (
    *("arrived", "mp_spent", "esb", "under_way", "stays_in_motion", "was_in_motion", "pushing", "shots", "repairs"),
    *("hatch_used", "set_alight", "supplies", "cut_off", "changed_role"),
)
_NEW_FIGURES = (
    *("turret", "red_mp", "ground_pressure", "hull_af", "turret_af", "no_ap", "no_he", "ife", "multiple_hits"),
    *("mg_fp", "fixed_bmg", "moving_drm", "ma_notes", "mg_notes", "quirks"),
)


def convert_position(old: Data) -> Data:
    counters = {id: convert_counter(counter) for id, counter in old.get("counters", {}).items()}
    types = {name: convert_type(type) for name, type in old.get("types", {}).items()}
    return assemble(old, counters, types)


def assemble(old: Data, counters: dict[str, Data], types: dict[str, Data]) -> Data:
    """The position, from counters and types that have been converted already."""
    new = deepcopy({name: value for name, value in old.items() if name not in ("counters", "types", "paused")})
    if old.get("paused"):
        verbs = ["fire"] if old.get("phase") == "DFPh" else ["repair", "replenish"]
        new["decisions"] = [{"kind": "phase", "side": enemy_of(old.get("side", "axis")), "verbs": verbs}]
    if old.get("scenario"):
        new["scenario"] = msgspec.to_builtins(convert_scenario(msgspec.convert(old["scenario"], Scenario)))
    return new | {
        "counters": counters,
        "types": types,
        "opened": old.get("ended", False),
        "placed": max((counter["serial"] + 1 for counter in counters.values()), default=0),
        "has_hidden": sorted({counter["side"] for id, counter in counters.items() if "/" in id}),
    }


def convert_counter(old: Data) -> Data:
    """Converts one counter. Version 1 had one record for every kind, so each kind now takes only its own fields."""
    kind, did = old["kind"], old.get("activity", {})
    new = _only(_FIELDS[kind], old) | {"serial": old.get("order", 0)}
    if kind in ("vehicle", "dump") and old.get("supply"):
        new["supply"] = {"gun": old["supply"], "turns_unloaded": old.get("turns_unloaded", 0)}
    if kind in ("vehicle", "wreck"):  # In version 1, any vehicle that had spent MP could be fired on as it moved.
        departures = [_only(("hex", "mp_spent"), stop) for stop in did.get("trail", ())]
        new["figures"] = convert_type(old["figures"])
        new["activity"] = _only(_ACTIVITY, did) | {"departures": departures, "moving": bool(did.get("mp_spent"))}
    elif kind == "infantry":
        new["activity"] = _only(("left",), did)
    return new


def convert_type(old: Data) -> Data:
    return {"name": old["name"], "known": msgspec.to_builtins(_figures(old["name"], tuple(old["given"].items())))}


@lru_cache(maxsize=256)
def _figures(name: str, words: tuple[tuple[str, str], ...]) -> Figures:
    """A type's figures. A type from the shipped catalogue also gets the figures that the catalogue has gained."""
    shipped = next((row for row in rows("vehicles.csv") if row["name"] == name), {})
    gained = {
        name: word for name, word in shipped.items() if name in _NEW_FIGURES and (word or COLUMNS[name].may_be_empty)
    }
    return read_figures(gained | dict(words))


def _only(names: tuple[str, ...], data: Data) -> Data:
    return deepcopy({name: data[name] for name in names if name in data})
