"""A scenario file: TOML that a referee can write by hand. docs/scenarios.md has the format."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import msgspec

from rules.board.layout import tidy_layout
from rules.board.sheet import Sheet
from rules.core.phases import PHASES
from rules.core.refusal import Refused, read_choice, unknown
from rules.core.sides import ALL_SEATS, SIDES
from rules.core.text import fold, tidy, tidy_lines
from rules.engine.command import COMMANDS
from rules.engine.decisions import FigureWanted
from rules.engine.language import Call
from rules.engine.limits import MAX_COUNTERS
from rules.engine.play import Play
from rules.engine.scenario import WINNERS, Scenario
from rules.scenario.director import judged
from rules.turn.referee import carry_out
from rules.units.vehicle_type import MissingFigure
from storage.files import MAX_DEPTH
from storage.readers.boards.described import built_in_map, built_in_map_names, described_board
from storage.readers.boards.description import KEYS
from storage.readers.script import at_place, check_script, proofread
from storage.readers.toml_text import reading, words_in
from storage.version1.scenario import convert_scenario

MAX_PROSE = 4000
_SCRIPT = ("title", "briefing", "missions", "player", "turns", "otherwise", "goals", "orders", "lessons", "brisk")
_SET_UP = (
    "first",
    "boards",
    "grain",
    "date",
    "wind",
    "toward",
    "ec",
    "terrain",
    "roads",
    "walls",
    "hedges",
    "barriers",
    "blazes",
    "types",
    "counters",
    "supplies",
)
_CHOICES = {
    "phase": PHASES,
    "side": SIDES,
    "player": SIDES,
    "first": SIDES,
    "winner": WINNERS,
    "otherwise": WINNERS,
    "result": ("win", "loss", "note"),
}
_LISTS = ("when", "done", "commands", "before", "also", "markers")


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    settings: dict[str, Any]  # These are fields of the position.
    steps: list[tuple[str, Call]]  # These commands set it up. Each has its place in the file.
    ground: Sheet | str = ""  # The ground is a described board, or else "boards", "none" or nothing.

    def set_up(self, play: Play) -> None:
        """Runs the scenario's set-up commands. The settings must have been made."""
        importers, play.seats = play.seats, ALL_SEATS
        for where, call in self.steps:
            with at_place(where), play.quietly():
                action, refusals = judged(play, call)
                if not action or refusals:
                    raise Refused(*refusals)
                carry_out(play, action)
                if isinstance(waiting := play.game.interrupted, FigureWanted):
                    raise MissingFigure(waiting.type, *waiting.figures)
        play.seats, play.answer = importers, {}
        play.set(scenario=self.scenario)
        check_script(play.game)
        proofread(self.scenario, play.scope)


def is_scenario(toml: dict[str, Any]) -> bool:
    """Whether the TOML is a scenario, and not a board.

    A board's description has none of the keys that only a scenario has, unless it says title for name.
    """
    only_a_boards, only_a_scenarios = (
        toml.keys() & {*KEYS} - {*_SET_UP},
        toml.keys() & {*_SCRIPT, *_SET_UP, "ground", "battles"} - {*KEYS},
    )
    return bool(only_a_scenarios - {"title"}) or not only_a_boards - ({"name"} if "title" in toml else set())


def scenario_from(toml: dict[str, Any]) -> ScenarioFile:
    with reading("scenario"):
        data = tidied({key: value for key, value in toml.items() if key != "ground"})
        if "level" in data:
            raise Refused("In a scenario, a board's levels go under [ground.level].")
        for key in sorted(data.keys() - {*_SCRIPT, *_SET_UP}):
            raise unknown("scenario key", key, (*_SCRIPT, *_SET_UP, "ground"))
        if "title" not in data:
            raise Refused('A scenario needs a title, on a line like title = "The Only Bridge".')
        if isinstance(data.get("missions"), dict):
            for key in data["missions"]:
                if key not in SIDES:
                    raise unknown("side called", key, SIDES)
        scenario = convert_scenario(
            msgspec.convert({key: data[key] for key in _SCRIPT if key in data}, Scenario, strict=False)
        )
        layout = msgspec.convert({key: data[key] for key in _SET_UP if key in data}, _Layout)
    first = layout.first or scenario.player or "axis"
    settings: dict[str, Any] = {"first": first, "side": first, "boards": tidy_layout(str(layout.boards))}
    alternate = read_choice(layout.grain, "grain", ("standard", "alternate")) == "alternate"
    ground = _ground(toml["ground"]) if "ground" in toml else ""
    if isinstance(ground, Sheet) and (layout.boards or alternate):
        raise Refused("A scenario on a built-in or described map has no boards or grain. Leave them out, or ground.")
    return ScenarioFile(scenario, settings | {"alternate_grain": alternate}, list(layout.steps()), ground)


def _ground(value: object) -> Sheet | str:
    with at_place("ground"):
        if isinstance(value, dict):
            return described_board(value)
        name = read_choice(tidy(str(value)), "ground", (*built_in_map_names(), "boards", "none"))
        return built_in_map(name) if name in built_in_map_names() else name


class _Layout(msgspec.Struct):
    first: str = ""
    boards: str | int = ""
    grain: str = "standard"
    date: str = ""
    wind: str = ""
    toward: str = ""
    ec: str = ""
    terrain: dict[str, list[str] | str] = {}
    roads: list[list[str] | str] | str = []
    walls: list[str] | str = []
    hedges: list[str] | str = []
    barriers: list[tuple[str, str]] = []
    blazes: list[str] = []
    types: list[dict[str, Any]] = []
    counters: list[dict[str, Any]] = []
    supplies: list[dict[str, Any]] = []

    def steps(self) -> Iterator[tuple[str, Call]]:
        if max(len(self.counters) + len(self.supplies), len(self.types)) > MAX_COUNTERS:
            raise Refused(f"That scenario is over the limit of {MAX_COUNTERS:,} counters and types.")
        if self.date:
            yield _step("date", "date", {"when": self.date})
        if weather := {
            key: word for key, word in (("force", self.wind), ("toward", self.toward), ("ec", self.ec)) if word
        }:
            yield _step("wind", "wind", {"force": "none"} | weather)
        for kind, hexes in self.terrain.items():
            for hex in words_in(hexes):
                yield _step("terrain", "terrain", {"hex": hex, "kind": kind})
        for road in [self.roads] if isinstance(self.roads, str) else self.roads:
            for hex, other in pairwise(words_in(road)):
                yield _step("roads", "hexside", {"hex": hex, "other": other, "kind": "road"})
        for kind, sides in (("wall", self.walls), ("hedge", self.hedges)):
            for hex, _, other in (side.partition("-") for side in words_in(sides)):
                yield _step(f"{kind}s", "hexside", {"hex": hex, "other": other, "kind": kind})
        for hex, other in self.barriers:
            yield _step("barriers", "barrier", {"hex": hex, "other": other})
        for hex in self.blazes:
            yield _step("blazes", "blaze", {"hex": hex})
        for number, figures in enumerate(self.types, 1):
            yield _step(f"type {number}", "define", figures)
        later = []
        for number, counter in enumerate(self.counters, 1):
            where, id = f"counter {number}", counter.get("id")
            yield _step(where, "place", {k: v for k, v in counter.items() if k not in ("markers", "aboard")})
            if not id and counter.keys() & {"markers", "aboard"}:
                raise Refused(f"In {where}: give it an id, so that it can have markers or be aboard.")
            if "aboard" in counter:
                later.append(_step(where, "load", {"unit": id, "vehicle": counter["aboard"]}))
            later += [_step(where, "mark", {"id": id, "marker": marker}) for marker in counter.get("markers", ())]
        for number, supply in enumerate(self.supplies, 1):
            yield _step(f"supply {number}", "dump" if "hex" in supply else "supply", supply)
        # D8.1 needs the loads first, and a burning wreck can no longer be hidden.
        later.sort(key=lambda step: (step[1].command.verb != "load", step[1].words.get("marker") != "hidden"))
        yield from later


def _step(where: str, verb: str, values: dict[str, Any]) -> tuple[str, Call]:
    command = COMMANDS[verb]
    names, words = {fold(name): name for name in command.options()}, {}
    with at_place(where):
        for key, value in values.items():
            if fold(key) not in names:
                raise unknown("key", key, names.values())
            words[names[fold(key)]] = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return where, Call.of(command, words)


def tidied(value: Any, key: str = "", depth: int = 0) -> Any:
    """The value as the strict reader wants it.

    People write keys and set words in any letter case, and a lone value where a list is meant.
    """
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {(name := tidy(k).lower()): tidied(v, name, depth + 1) for k, v in value.items()}
    if isinstance(value, list):
        return [tidied(each, "", depth + 1) for each in value]
    if isinstance(value, str):
        if len(value) > MAX_PROSE:
            raise Refused(f"A text in that scenario is over the limit of {MAX_PROSE:,} characters.")
        value = read_choice(tidy(value), key, _CHOICES[key]) if key in _CHOICES else value
        value = tidy_lines(value) if key in ("briefing", "say", *SIDES) else tidy(value)
    return [value] if key in _LISTS or (key == "turns" and depth > 1) else value
