"""Giving a counter another name."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import bold
from rules.engine.command import Action
from rules.engine.condition import OR, ids_in
from rules.engine.game import Game
from rules.engine.language import Call, parse
from rules.engine.options import NewId, Piece, Scope
from rules.engine.play import Play
from rules.engine.scenario import Scenario
from rules.units.counters import Counter
from rules.units.ids import MAX_ID

Renamed = Callable[[str], str]
_NAME = re.compile(r"(?<![\w-])(?!axis/|allied/)[\w-]+")


class _NewName(NewId):
    def read(self, word: str, name: str, scope: Scope) -> str:
        """Checks only the form of the name. A clash is refused later, in words that suit this command."""
        return super().read(word, name, Scope(Game(), scope.seats))


class Rename(Action, verb="rename"):
    """Give one of your counters another id.

    It works in any phase. A hidden counter stays hidden, and a scenario's goals and orders follow the counter.
    """

    id: Annotated[Counter, Piece("The counter", own=True)]
    name: Annotated[str, _NewName("Its new id")]

    keeps_concealment = for_dummies = True

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if any(counter.name == self.name for counter in scope.game.counters.values()):
            yield impossible(f"There is already a counter called {self.name}. Choose another id.")
        if (scenario := scope.game.scenario) and scenario.lesson < len(scenario.lessons):
            yield impossible("The lessons call the counters by their ids, so those stay until the lessons are over.")

    def resolve(self, play: Play) -> None:
        before = play.game
        counter = play.rename(self.id, self.name)
        play.say(counter, f"{self.id} is now called {bold(self.name)}.")
        if before.scenario:
            play.set(scenario=_reworded(before.scenario, self._renamed(play, before)))

    def _renamed(self, play: Play, before: Game) -> Renamed:
        """The scenario after the renaming.

        If the script has its own use for the new name, that gives way, for a refusal would betray it.
        """
        changed = {each.name: play[each].name for each in before.counters.values() if play[each].name != each.name}
        on_table = {counter.name for counter in before.counters.values()}
        if self.name not in on_table:
            changed[self.name] = _spare(self.name, f"{before.scenario} {on_table}".lower())

        def renamed(word: str) -> str:
            name = word.lower()
            if name in changed or name in on_table:
                return changed.get(name, word)
            parent, dash, rest = name.rpartition("-")  # A crew that is yet to get out will be named after its vehicle.
            return f"{renamed(parent)}{dash}{rest}" if parent else word

        return renamed


def _spare(name: str, taken: str) -> str:
    names = (f"{name[: MAX_ID - 10]}-{number}" for number in range(2, len(taken)))
    return next(each for each in names if each not in taken)


def _reworded(scenario: Scenario, renamed: Renamed) -> Scenario:
    def ids(text: str) -> str:
        return _NAME.sub(lambda name: renamed(name[0]), text)

    def conditions(texts: tuple[str, ...]) -> tuple[str, ...]:
        """The conditions with the new names.

        A condition begins with its ids, after any `not`, unless it is about a whole side.
        """
        first = re.compile(r"(\s*(?:not\s+)*)((?:, |\S)+)", re.IGNORECASE)

        def reworded(text: str) -> str:
            return first.sub(lambda found: found[1] + ids(found[2]), text, count=1) if ids_in([text]) else text

        return tuple(" or ".join(map(reworded, OR.split(text))) for text in texts)

    goals = tuple(replace(goal, when=conditions(goal.when)) for goal in scenario.goals)
    orders = tuple(
        replace(
            each, when=conditions(each.when), by=ids(each.by), commands=tuple(_command(c, ids) for c in each.commands)
        )
        for each in scenario.orders
    )
    rules = tuple(replace(rule, names=tuple(map(ids, rule.names))) for rule in scenario.special_rules)
    return replace(scenario, goals=goals, orders=orders, special_rules=rules)


def _command(text: str, ids: Renamed) -> str:
    """The command with the new names.

    Only the options that name counters change, for a name may look like a hex or a marker.
    """
    try:
        call = parse(text)
    except Refused:
        return text
    options = call.command.options()
    words = {
        name: ids(word) if isinstance(options[name].kind, Piece | NewId) else word for name, word in call.words.items()
    }
    return text if words == call.words else str(Call(call.command, words, call.dice))
