"""A scenario file: TOML that a referee can write by hand. docs/scenarios.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any

import msgspec

from rules.board.edges import MAP_SIDES
from rules.board.layout import tidy_layout
from rules.board.sheet import Sheet
from rules.core.phases import PHASES
from rules.core.refusal import Refused, read_choice, read_number, unknown
from rules.core.sides import ALL_SEATS, SIDES
from rules.core.text import fold, quoted, tidy, tidy_lines
from rules.engine.limits import MAX_COUNTERS
from rules.engine.play import Play
from rules.engine.scenario import WINNERS, Scenario
from storage.files import MAX_DEPTH
from storage.readers.boards.described import built_in_map, built_in_map_names, described_board
from storage.readers.boards.description import KEYS
from storage.readers.card import CardFile, CardKeys, card_from
from storage.readers.script import at_place, check_script, proofread
from storage.readers.set_up import SetUpStep, not_redefined, run, step
from storage.readers.toml_text import lower_keys, reading, words_in
from storage.version1.scenario import convert_scenario

MAX_PROSE = 4000
MAX_TURNS = 999
_SCRIPT = ("title", "briefing", "missions", "player", "victory", "otherwise", "goals", "orders", "lessons", "brisk")
_CARD = ("turns", *CardKeys.__struct_fields__)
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
    "first": (*SIDES, "roll"),
    "sets_up_first": SIDES,
    "defender": SIDES,
    "north": MAP_SIDES,
    "winner": WINNERS,
    "otherwise": WINNERS,
    "result": ("win", "loss", "note"),
}
_WINDS = {"nowind": "none", "mild": "breeze", "mildbreeze": "breeze", "heavywinds": "heavy"}  # A card words them so.
_LISTS = ("when", "done", "commands", "before", "also", "markers")


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    settings: dict[str, Any]  # These are fields of the position.
    card: CardFile
    ground_steps: list[SetUpStep]  # These commands give the date, the weather, the terrain and the types.
    counter_steps: list[SetUpStep]
    ground: Sheet | str = ""  # The ground is a described board, or else "boards", "none" or nothing.

    def set_up(self, play: Play) -> None:
        """Runs the scenario's set-up commands. The settings must have been made."""
        importers, play.seats = play.seats, ALL_SEATS
        library, play.library = play.library, not_redefined(play.library, self.ground_steps)
        self.card.lay_the_ground(play)
        run(play, self.ground_steps)
        self.card.swap_terrain(play)
        self.card.form_the_forces(play, self.scenario.turns)
        run(play, [*self.counter_steps, *self.card.batteries()])
        play.set(scenario=self.scenario)
        self.card.special_rules(play)
        play.seats, play.library, play.answer = importers, library, {}
        check_script(play.game)
        proofread(self.scenario, play.scope)


def is_scenario(toml: dict[str, Any]) -> bool:
    """Whether the TOML is a scenario, and not a board.

    A board's description has none of the keys that only a scenario has, unless it says title for name.
    """
    only_a_boards = toml.keys() & {*KEYS} - {*_SET_UP}
    only_a_scenarios = toml.keys() & {*_SCRIPT, *_CARD, *_SET_UP, "ground", "battles"} - {*KEYS}
    return bool(only_a_scenarios - {"title"}) or not only_a_boards - ({"name"} if "title" in toml else set())


def _check_keys(data: dict[str, Any]) -> None:
    if "level" in data:
        raise Refused("In a scenario, a board's levels go under [ground.level].")
    if strange := data.keys() - {*_SCRIPT, *_CARD, *_SET_UP}:
        raise unknown("scenario key", min(strange), (*_SCRIPT, *_CARD, *_SET_UP, "ground"))
    if "title" not in data:
        raise Refused('A scenario needs a title, on a line like title = "The Only Bridge".')
    for key in data["missions"] if isinstance(data.get("missions"), dict) else ():
        if key not in SIDES:
            raise unknown("side called", key, SIDES)


def scenario_from(toml: dict[str, Any]) -> ScenarioFile:
    with reading("scenario"):
        data = tidied({key: value for key, value in toml.items() if key not in ("ground", "areas")})
        if "areas" in toml:  # An area may have any name, even that of a key.
            areas = msgspec.convert(toml["areas"], dict[str, Any])
            data["areas"] = {name: tidied(area, depth=1) for name, area in lower_keys(areas).items()}
        _check_keys(data)
        scenario = convert_scenario(
            msgspec.convert({key: data[key] for key in _SCRIPT if key in data}, Scenario, strict=False)
        )
        layout = msgspec.convert({key: data[key] for key in _SET_UP if key in data}, _Layout)
    scenario = with_turns(scenario, read_turns(data["turns"])) if "turns" in data else scenario
    card = card_from(data, first_by_roll=layout.first == "roll")
    first = layout.first.replace("roll", "axis") or scenario.player or "axis"
    settings: dict[str, Any] = {"first": first, "side": first, "boards": tidy_layout(str(layout.boards))}
    alternate = read_choice(layout.grain, "grain", ("standard", "alternate")) == "alternate"
    ground = _ground(toml["ground"]) if "ground" in toml else ""
    if isinstance(ground, Sheet) and (layout.boards or alternate):
        raise Refused("A scenario on a built-in or described map has no boards or grain. Leave them out, or ground.")
    settings["alternate_grain"] = alternate
    return ScenarioFile(scenario, settings, card, list(layout.ground_steps()), list(layout.counter_steps()), ground)


def read_turns(value: object) -> float:
    """A scenario's length, which may end with half a turn (A3.9)."""
    turns = read_number(tidy(str(value)), "turns", 0.5, MAX_TURNS, whole=False)
    if turns % 0.5:
        raise Refused(f"turns is a whole number, or one and a half like 6.5; not {turns:g}.")
    return turns


def with_turns(scenario: Scenario, turns: float) -> Scenario:
    return msgspec.structs.replace(scenario, turns=ceil(turns), half_turn=bool(turns % 1))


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

    def ground_steps(self) -> Iterator[SetUpStep]:
        if max(len(self.counters) + len(self.supplies), len(self.types)) > MAX_COUNTERS:
            raise Refused(f"That scenario is over the limit of {MAX_COUNTERS:,} counters and types.")
        if self.date:
            yield step("date", "date", {"when": self.date})
        if weather := {
            key: word
            for key, word in (
                ("force", _WINDS.get(fold(self.wind), self.wind)),
                ("toward", self.toward),
                ("ec", self.ec),
            )
            if word
        }:
            yield step("wind", "wind", {"force": "none"} | weather)
        for kind, hexes in self.terrain.items():
            for hex in words_in(hexes):
                yield step("terrain", "terrain", {"hex": hex, "kind": kind})
        for road in [self.roads] if isinstance(self.roads, str) else self.roads:
            for hex, other in pairwise(words_in(road)):
                yield step("roads", "hexside", {"hex": hex, "other": other, "kind": "road"})
        for kind, sides in (("wall", self.walls), ("hedge", self.hedges)):
            for hex, _, other in (side.partition("-") for side in words_in(sides)):
                yield step(f"{kind}s", "hexside", {"hex": hex, "other": other, "kind": kind})
        for hex, other in self.barriers:
            yield step("barriers", "barrier", {"hex": hex, "other": other})
        for hex in self.blazes:
            yield step("blazes", "blaze", {"hex": hex})
        for number, figures in enumerate(self.types, 1):
            yield step(f"type {number}", "define", figures)

    def counter_steps(self) -> Iterator[SetUpStep]:
        later = []
        for number, counter in enumerate(self.counters, 1):
            where, id = f"counter {number}", counter.get("id")
            yield step(where, "place", {k: v for k, v in counter.items() if k not in ("markers", "aboard")})
            if not id and counter.keys() & {"markers", "aboard"}:
                raise Refused(f"In {where}: give it an id, so that it can have markers or be aboard.")
            if "aboard" in counter:
                later.append(step(where, "load", {"unit": id, "vehicle": counter["aboard"]}))
            later += [step(where, "mark", {"id": id, "marker": marker}) for marker in counter.get("markers", ())]
        for number, supply in enumerate(self.supplies, 1):
            yield step(f"supply {number}", "dump" if "hex" in supply else "supply", supply)
        # D8.1 needs the loads first, and a burning wreck can no longer be hidden.
        later.sort(key=lambda step: (step[1].command.verb != "load", step[1].words.get("marker") != "hidden"))
        yield from later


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
        value = tidy_lines(value) if key in ("briefing", "victory", "say", *SIDES) else tidy(value)
        if key == "when" and " and " in value.lower():
            if " or " in value.lower():
                raise Refused(f"{quoted(value)} has both and and or. Write a list: each of its texts must hold.")
            return re.split("(?i) and ", value)
    return [value] if key in _LISTS or (key == "turns" and depth > 1) else value
