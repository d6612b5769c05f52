"""Finds the mistakes in a scenario's goals, orders and lessons when it is read, and not in the middle of a game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.core.refusal import Refused, unknown
from rules.core.sides import read_nation
from rules.core.text import fold, quoted
from rules.engine.command import Action
from rules.engine.condition import alternatives, ids_in
from rules.engine.game import Game
from rules.engine.language import Call, parse
from rules.engine.options import NewId, Piece, Scope, TypeName
from rules.engine.scenario import Scenario
from rules.scenario.conditions import condition_holds
from rules.setup.defining import Define
from rules.units.catalogue import find_type
from rules.units.counters import Vehicle
from rules.units.figures import Figures
from rules.units.personnel import PERSONNEL_CALLED
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import SW_CALLED

MAX_PARTS = 200
MAX_COMMANDS_IN_AN_ORDER = 100
_PLACE = re.compile(r"In [a-z]+( [0-9]+)?[:,] ")


@contextmanager
def at_place(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        text = str(refused)  # A place within a place reads "In battle 2, counter 3".
        raise Refused(f"In {where}, {text[3:]}" if _PLACE.match(text) else f"In {where}: {text}") from None


def check_script(game: Game) -> None:
    """Checks that the script can be run at all. An export's script gets only this check."""
    _ = game.map  # Laying the map out refuses a bad layout.
    if not (scenario := game.scenario):
        return
    if len(scenario.goals) + len(scenario.orders) + len(scenario.lessons) > MAX_PARTS:
        raise Refused(f"A scenario holds at most {MAX_PARTS} goals, orders and lessons.")
    if any(part.phase == "setup" for part in scenario.orders) or scenario.lesson < 0 or (scenario.turns or 1) < 1:
        raise Refused("That scenario's turns or phases are out of range.")
    for where, condition in _conditions(scenario):
        with at_place(where):
            for each in alternatives(condition):
                condition_holds(game, each)
    for where, text in _commands(scenario):
        with at_place(where):
            command = parse(text).command
            if not issubclass(command, Action) or command.verb in ("next", "start"):
                raise Refused(f"a scenario cannot carry out {command.verb}.")
    for number, lesson in enumerate(scenario.lessons, 1):
        if lesson.phase == "setup":
            raise Refused(f"In lesson {number}: a lesson cannot be in set-up.")
        for text in (lesson.command, *lesson.also):
            with at_place(f"lesson {number}, {quoted(text)}"):
                parse(text)


def proofread(scenario: Scenario, scope: Scope) -> None:
    """Checks the names in a script.

    A misspelt word would make an order lapse, or a goal unreachable, and nobody would be told.
    """
    if scenario.two_sided:
        _check_two_sided(scenario)
    for where, commands in _command_lists(scenario):
        if len(commands) > MAX_COMMANDS_IN_AN_ORDER:
            raise Refused(f"In {where}: that is over the limit of {MAX_COMMANDS_IN_AN_ORDER} commands.")
    calls = [(where, parse(text)) for where, text in _commands(scenario)]
    reader = _Proofreader(scope, [call for _, call in calls])
    for where, condition in _conditions(scenario):
        with at_place(where):
            reader.check_ids(ids_in([condition]))
    for number, order in enumerate(scenario.orders, 1):
        with at_place(f"order {number}"):
            reader.check_ids(order.by.lower().split())
    for where, call in calls:
        with at_place(where):
            reader.check(call)


def _check_two_sided(scenario: Scenario) -> None:
    if scenario.player:
        raise Refused("A scenario that names winners is for either side. Leave out player, or winner and otherwise.")
    if not scenario.turns and (scenario.otherwise or any(goal.at_end for goal in scenario.goals)):
        raise Refused("at_end and otherwise wait until time is up, so that scenario needs turns.")
    for number, goal in enumerate(scenario.goals, 1):
        if goal.result == "loss" or (goal.result == "note") == bool(goal.winner):
            raise Refused(f'In goal {number}: give it either a winner, or result = "note".')


class _Proofreader:
    """Checks a script against the counters and types that are on the table, and those that the script itself will
    bring.
    """

    def __init__(self, scope: Scope, calls: list[Call]) -> None:
        defined = [VehicleType(call.words["name"], Figures()) for call in calls if call.command is Define]
        self.scope = replace(scope, library=[*scope.library, *defined])
        placed = [call.words.get("id", "").lower() for call in calls if call.command.verb in ("place", "dump")]
        placed += [call.words["name"].lower() for call in calls if call.command.verb == "rename"]
        self.ids = dict.fromkeys([*(counter.name for counter in scope.game.counters.values()), *filter(None, placed)])

    def check_ids(self, ids: list[str]) -> None:
        for id in ids:
            if id not in self.ids and re.sub("-(crew|dump|a|b)$", "", id) not in self.ids:
                raise unknown("counter in this scenario called", id, self.ids)

    def check(self, call: Call) -> None:
        if call.command is Define:
            Define.read(call.words, self.scope)
        for name, word in call.words.items():
            kind = call.command.options()[name].kind
            if isinstance(kind, TypeName) or name == "for":
                self._check_type(word, call.words.get("nation"), may_be_an_id=name == "for")
            elif isinstance(kind, Piece):
                self._check_counters(kind, name, word)
            elif isinstance(kind, NewId):
                kind.read(word, name, replace(self.scope, game=Game()))  # The id may be free by then.
            elif name in ("vca", "tca") and ("hex" in call.words or "/" not in word):
                map = self.scope.game.map
                map.read_facing(map.read(call.words.get("hex", "off").replace(",", " ").split()[-1]), word)
            else:
                kind.read(word, name, self.scope)

    def _check_type(self, word: str, nation: str | None, *, may_be_an_id: bool) -> None:
        on_foot = fold(word) in (*PERSONNEL_CALLED, *SW_CALLED) or re.fullmatch(
            r"(?i)(ss ?|green ?)?[0-9]+[-+][-0-9]+", word
        )
        if not on_foot and not (may_be_an_id and word.lower() in self.ids):
            find_type(word, self.scope.catalogue, nation and read_nation(nation))

    def _check_counters(self, kind: Piece, name: str, word: str) -> None:
        ids = [id for id in word.lower().replace(",", " ").split() if id != "none"]
        self.check_ids(ids)
        for id in ids:
            counter = next((each for each in self.scope.game.called(id) if not each.hidden), None)
            if counter and not isinstance(counter, Vehicle):  # A vehicle may be a wreck by then.
                kind.read(id, name, self.scope)


def _conditions(scenario: Scenario) -> Iterator[tuple[str, str]]:
    for part, lists in (
        ("goal", [goal.when for goal in scenario.goals]),
        ("order", [order.when for order in scenario.orders]),
        ("lesson", [lesson.done for lesson in scenario.lessons]),
    ):
        for number, conditions in enumerate(lists, 1):
            yield from ((f"{part} {number}", condition) for condition in conditions)


def _command_lists(scenario: Scenario) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield from ((f"order {number}", order.commands) for number, order in enumerate(scenario.orders, 1))
    yield from (
        (f"lesson {number}", (*lesson.before, *filter(None, [lesson.enemy_move])))
        for number, lesson in enumerate(scenario.lessons, 1)
    )


def _commands(scenario: Scenario) -> Iterator[tuple[str, str]]:
    return ((f"{where}, {quoted(text)}", text) for where, texts in _command_lists(scenario) for text in texts)
