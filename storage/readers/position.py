"""Checks that a position from a file is one that the rules could have made."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rules.board.layout import OFF
from rules.board.terrain import TERRAIN
from rules.core.refusal import Refused
from rules.core.text import quoted, tidy
from rules.engine.game import Game
from rules.setup.marking import MARKERS
from rules.units.counters import ID, MAX_COUNTERS, PERSONNEL, Counter, Stop
from rules.units.figures import VehicleType, read_figure
from storage.readers.scenario import check_script

MAX_TEXT, MAX_NUMBER = 4000, 1_000_000


def check_position(game: Game) -> None:
    if len(game.counters) > 2 * MAX_COUNTERS or len(game.types) > MAX_COUNTERS:
        raise Refused(f"That export is over the limit of {MAX_COUNTERS:,} counters and types.")
    try:
        fault = next(_faults(game), None)
    except KeyError as missing:
        fault = f"it refers to {quoted(tidy(str(missing.args[0])))}, which it does not hold"
    if fault:
        raise Refused(f"That export has been altered or damaged: {fault}.")
    check_script(game)


def _faults(game: Game) -> Iterator[str]:
    if not _sane(msgspec.to_builtins(game)):
        yield "it holds text or numbers that no game could"
    hexes = [*game.terrain, *game.blazes, *(hex for side in game.barriers for hex in side)]
    if not all(_on_map(game, hex) for hex in hexes) or not set(game.terrain.values()) <= set(TERRAIN):
        yield "its terrain is wrong"
    for name, type in game.types.items():
        if name != type.name or VehicleType.read(name, type.given) != type:
            yield f"the figures of {quoted(name)} are wrong"
    for id, counter in game.counters.items():
        if id != counter.id or id not in (counter.name, f"{counter.side}/{counter.name}") or not _sound(game, counter):
            yield f"counter {quoted(id)} is wrong"
    for work in game.work:
        supply, *vehicle = (game.counters[id] for id in work.parties)
        if not supply.supply or [each.kind for each in vehicle] != ["vehicle"] * (work.job != "offload"):
            yield "one of its clocks is wrong"


def _sane(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_sane, [*value, *value.values()]))
    if isinstance(value, list | tuple):
        return all(map(_sane, value))
    if isinstance(value, str):
        return len(value) <= MAX_TEXT and all(tidy(line) == line for line in value.split("\n"))
    return value is None or abs(value) <= MAX_NUMBER


def _on_map(game: Game, hex: str) -> bool:
    return hex != OFF and game.map.read(hex) == hex


def _sound(game: Game, counter: Counter) -> bool:
    did, figures = counter.activity, counter.figures
    holder = game.counters[counter.holder] if counter.holder else None
    links = [game.counters[id] for id in (*did.pushing, *did.supplies, *filter(None, [did.left]))]
    places: list[Counter | Stop] = [counter, *did.trail]
    hulk = counter.kind in ("vehicle", "wreck")
    return all(
        (
            ID.fullmatch(counter.name),
            "\n" not in counter.type + counter.nation,
            counter.kind != "infantry" or counter.type in PERSONNEL,
            VehicleType.read(figures.name, figures.given) == figures if hulk else not figures.given,
            all(counter.kind in MARKERS.get(marker, ()) for marker in counter.markers),
            all(
                (place.hex == OFF or _on_map(game, place.hex))
                and {place.vca, place.tca} <= {None, *range(6)}
                and (not place.bypass or game.map.adjacent(place.hex, place.bypass))
                for place in places
            ),
            not holder or (counter.kind, holder.kind) in (("weapon", "infantry"), ("infantry", "vehicle")),
            not holder or (holder.hidden, holder.side) == (counter.hidden, counter.side),
            all(link.kind == "wreck" for link in links[: len(did.pushing)]),
            counter.supply or counter.kind != "dump",
            not counter.supply or (counter.kind in ("vehicle", "dump") and _is_gun(counter.supply)),
        )
    )


def _is_gun(word: str) -> bool:
    return word[0].isdigit() and read_figure("gun", word) == word
