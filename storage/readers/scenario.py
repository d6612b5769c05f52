"""A scenario file: TOML that a referee can write by hand. docs/scenarios.md has the format."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.core.phases import PHASES
from rules.core.refusal import Refused, read_choice, unknown
from rules.core.sides import SIDES
from rules.core.text import fold, quoted, tidy, tidy_lines
from rules.engine.command import COMMANDS, Action
from rules.engine.game import Game
from rules.engine.language import Call, parse
from rules.engine.options import Piece
from rules.engine.play import Play
from rules.engine.scenario import Scenario
from rules.turn.conditions import holds, named_in
from rules.turn.referee import decree
from rules.units.counters import MAX_COUNTERS
from storage.readers.files import MAX_DEPTH, decode_text

MAX_SCENARIO, MAX_PROSE, MAX_SCRIPT = 1 << 20, 4000, 200
_SCRIPT = ("title", "briefing", "player", "turns", "goals", "orders", "lessons")
_SET_UP = (
    "first",
    "boards",
    "grain",
    "date",
    "wind",
    "terrain",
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
    "result": ("win", "loss", "note"),
}
_LISTS = ("when", "done", "commands", "before", "also", "markers")
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    settings: dict[str, Any]  # fields of the position
    steps: list[tuple[str, Call]]  # the commands that set it up, each with where in the file it comes from

    def set_up(self, play: Play) -> None:
        play.set(**self.settings)
        for where, call in self.steps:
            try:
                with play.quietly():
                    decree(play, call)
            except Refused as refused:
                raise Refused(f"In {where}: {refused}") from None
        play.set(scenario=self.scenario)
        check_script(play.game)
        _check_names(play.game, self.scenario)


def read_scenario(blob: bytes) -> ScenarioFile:
    if len(blob) > MAX_SCENARIO:
        raise Refused("That file is over the limit of 1 MiB for a scenario.")
    text = "\n".join(decode_text(blob).replace("\u00a0", " ").splitlines())  # as pasted from a web page
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        data = _tidied(tomllib.loads(text))
        for key in data.keys() - {*_SCRIPT, *_SET_UP}:
            raise unknown("scenario key", key, (*_SCRIPT, *_SET_UP))
        if "title" not in data:
            raise Refused('A scenario needs a title, on a line like title = "The Only Bridge".')
        scenario = msgspec.convert({key: data[key] for key in _SCRIPT if key in data}, Scenario, strict=False)
        layout = msgspec.convert({key: data[key] for key in _SET_UP if key in data}, _Layout)
    except RecursionError:
        raise Refused(f"That scenario is nested more than {MAX_DEPTH} deep.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Refused(f"That scenario cannot be read: {tidy(str(error))[:200].replace('$.', '')}.") from None
    first = layout.first or scenario.player or "axis"
    settings = {"first": first, "side": first, "boards": str(layout.boards).lower().replace(" ", "")}
    alternate = read_choice(layout.grain, "grain", ("standard", "alternate")) == "alternate"
    return ScenarioFile(scenario, settings | {"alternate_grain": alternate}, list(layout.steps()))


def check_script(game: Game) -> None:
    """Finds a scenario's mistakes now, and not in the middle of a game."""
    game.map  # noqa: B018 (it refuses a bad layout)
    if not (scenario := game.scenario):
        return
    if len(scenario.goals) + len(scenario.orders) + len(scenario.lessons) > MAX_SCRIPT:
        raise Refused(f"A scenario holds at most {MAX_SCRIPT} goals, orders and lessons.")
    if any(part.phase == "setup" for part in scenario.orders) or scenario.lesson < 0 or (scenario.turns or 1) < 1:
        raise Refused("That scenario's turns or phases are out of range.")
    for condition in _conditions(scenario):
        holds(game, condition)
    for text in _commands(scenario):
        command = _parsed(text).command
        if not issubclass(command, Action) or command.verb in ("next", "start"):
            raise Refused(f"In {quoted(text)}: a scenario cannot carry out {command.verb}.")
    for lesson in scenario.lessons:
        for text in (lesson.command, *lesson.also):
            _parsed(text)


class _Layout(msgspec.Struct):
    first: str = ""
    boards: str | int = ""
    grain: str = "standard"
    date: str = ""
    wind: str = ""
    terrain: dict[str, list[str] | str] = {}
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
        if self.wind:
            yield _step("wind", "wind", {"force": self.wind})
        for kind, hexes in self.terrain.items():
            for hex in hexes.replace(",", " ").split() if isinstance(hexes, str) else hexes:
                yield _step("terrain", "terrain", {"hex": hex, "kind": kind})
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
            for marker in counter.get("markers", ()):
                shut = str(marker).lower() == "bu"
                later.append(
                    _step(where, "button" if shut else "mark", {"id": id} | ({} if shut else {"marker": marker}))
                )
        for number, supply in enumerate(self.supplies, 1):
            yield _step(f"supply {number}", "dump" if "hex" in supply else "supply", supply)
        yield from sorted(later, key=lambda step: step[1].command.verb != "load")  # D8.1 needs the loads first


def _step(where: str, verb: str, values: dict[str, Any]) -> tuple[str, Call]:
    command = COMMANDS[verb]
    names, words = {fold(name): name for name in command.options()}, {}
    try:
        for key, value in values.items():
            if fold(key) not in names:
                raise unknown("key", key, names.values())
            words[names[fold(key)]] = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return where, Call.of(command, words)
    except Refused as refused:
        raise Refused(f"In {where}: {refused}") from None


def _tidied(value: Any, key: str = "", depth: int = 0) -> Any:
    """Keys and set words in any letter case, and a lone value where a list is meant."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {(name := tidy(k).lower()): _tidied(v, name, depth + 1) for k, v in value.items()}
    if isinstance(value, list):
        return [_tidied(each, "", depth + 1) for each in value]
    if isinstance(value, str):
        if len(value) > MAX_PROSE:
            raise Refused(f"A text in that scenario is over the limit of {MAX_PROSE:,} characters.")
        value = read_choice(tidy(value), key, _CHOICES[key]) if key in _CHOICES else value
        value = tidy_lines(value) if key in ("briefing", "say") else tidy(value)
    return [value] if key in _LISTS or (key == "turns" and depth > 1) else value


def _parsed(text: str) -> Call:
    try:
        return parse(text)
    except Refused as refused:
        raise Refused(f"In {quoted(text)}: {refused}") from None


def _conditions(scenario: Scenario) -> list[str]:
    groups = [
        *(g.when for g in scenario.goals),
        *(o.when for o in scenario.orders),
        *(s.done for s in scenario.lessons),
    ]
    return [condition for group in groups for condition in group]


def _commands(scenario: Scenario) -> list[str]:
    groups = [*(order.commands for order in scenario.orders), *(lesson.before for lesson in scenario.lessons)]
    return [command for group in groups for command in group]


def _check_names(game: Game, scenario: Scenario) -> None:
    """A misspelt id would make an order lapse, or a goal unreachable, without a word."""
    calls = [parse(text) for text in _commands(scenario)]
    known = [counter.name for counter in game.counters.values()]
    known += [
        call.words["id"].lower() for call in calls if call.command.verb in ("place", "dump") and "id" in call.words
    ]
    used = [name for condition in _conditions(scenario) for name in named_in(condition)]
    for call in calls:
        pieces = (
            word
            for name, word in call.words.items()
            if isinstance(call.command.options()[name].kind, Piece) and name != "for"
        )
        used += [name for word in pieces for name in word.lower().split(",")]
    for name in used:
        if name not in known and re.sub("-(crew|dump|a|b)$", "", name) not in known:
            raise unknown("counter in this scenario called", name, known)
