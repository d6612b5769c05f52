"""A version 1 position, as plain JSON data, turned into today's."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core.sides import enemy_of
from rules.engine.decisions import DefendersPhase
from rules.engine.game import Game
from rules.units.activity import Departure, InfantryActivity, VehicleActivity
from rules.units.columns import COLUMNS, read_figures
from rules.units.counters import AnyCounter, Dump, Hulk, Infantry, Vehicle, Weapon, Wreck
from rules.units.figures import Figures, VehicleType
from seeds import rows
from storage.changes import in_order
from storage.version1.scenario import convert_scenario

Data = dict[str, Any]
_KINDS: dict[str, type[AnyCounter]] = {kind.kind: kind for kind in (Vehicle, Wreck, Infantry, Weapon, Dump)}
_NEW_FIGURES = (
    *("turret", "red_mp", "ground_pressure", "hull_af", "turret_af", "no_ap", "no_he", "ife", "multiple_hits"),
    *("mg_fp", "fixed_bmg", "quirks"),
)


def convert_position(old: Data) -> Game:
    counters = {id: convert_counter(counter) for id, counter in old.get("counters", {}).items()}
    types = {name: convert_type(type) for name, type in old.get("types", {}).items()}
    return assemble(old, counters, types)


def assemble(old: Data, counters: dict[str, AnyCounter], types: dict[str, VehicleType]) -> Game:
    """The position, from counters and types that have been converted already."""
    game = msgspec.convert({k: v for k, v in old.items() if k not in ("counters", "types", "paused")}, Game)
    waiting = DefendersPhase(enemy_of(game.side), ("fire",) if game.phase == "DFPh" else ("repair", "replenish"))
    game = replace(
        game,
        counters=counters,
        types=types,
        decisions=(waiting,) if old.get("paused") else (),
        opened=game.ended,
        scenario=game.scenario and convert_scenario(game.scenario),
        placed=max((counter.serial + 1 for counter in counters.values()), default=0),
        has_hidden=frozenset(counter.side for counter in counters.values() if counter.hidden),
    )
    return in_order(game)


def convert_counter(old: Data) -> AnyCounter:
    """Version 1 had one record for every kind, so each kind now takes only its own fields."""
    kind, new = _KINDS[old["kind"]], old | {"serial": old.get("order", 0)}
    if issubclass(kind, Hulk):
        new["figures"] = msgspec.to_builtins(convert_type(old["figures"]))
    if old.get("supply"):
        new["supply"] = {"gun": old["supply"], "turns_unloaded": old.get("turns_unloaded", 0)}
    did = old.get("activity", {})
    if issubclass(kind, Hulk):  # In version 1, any vehicle that had spent MP could be fired on as it moved.
        did = did | {"departures": [_fields_of(Departure, stop) for stop in did.get("trail", ())]}
        did["moving"] = bool(did.get("mp_spent"))
    new["activity"] = _fields_of(VehicleActivity if issubclass(kind, Hulk) else InfantryActivity, did)
    return msgspec.convert(_fields_of(kind, new), kind)


def convert_type(old: Data) -> VehicleType:
    return VehicleType(old["name"], _figures(old["name"], tuple(old["given"].items())))


@lru_cache(maxsize=256)
def _figures(name: str, words: tuple[tuple[str, str], ...]) -> Figures:
    """A type from the shipped catalogue also gets the figures that the catalogue has gained."""
    shipped = next((row for row in rows("vehicles.csv") if row["name"] == name), {})
    gained = {
        name: word for name, word in shipped.items() if name in _NEW_FIGURES and (word or COLUMNS[name].may_be_empty)
    }
    return read_figures(gained | dict(words))


def _fields_of(struct: type[msgspec.Struct], data: Data) -> Data:
    return {name: value for name, value in data.items() if name in struct.__struct_fields__}
