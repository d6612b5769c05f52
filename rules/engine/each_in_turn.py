"""Orders that take a list of units, each of which obeys by itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from rules.core.refusal import Refusal, Refused
from rules.engine.command import COMMANDS, Action
from rules.engine.judging import allowed, objections
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.units.counters import Counter
from rules.units.serial import Serial


class EachInTurn(Action):
    """An order whose `id` is a list. Its rules are written for one unit, which is `id[0]`."""

    id: tuple[Any, ...]

    def refusals_of_one(self, scope: Scope) -> Iterator[Refusal]:
        raise NotImplementedError

    def resolve_one(self, play: Play) -> None:
        raise NotImplementedError

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        """The units that could obey. If none could, all are named, so that the refusal says why."""
        able = [each for each in there if allowed(cls.read({**words, "id": scope.game.label(each)}, scope), scope)]
        return able or there

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        for unit in self.id:
            yield from self._for(unit).refusals_of_one(scope)

    def resolve(self, play: Play) -> None:
        words = {name: word for name, word in self.words(play.game).items() if name != "id"}
        play.then(*(NextInTurn(self.verb, words, unit.serial) for unit in self.id[1:]))
        self._for(self.id[0]).resolve_one(play)

    def _for(self, unit: Counter) -> Self:
        return replace(self, id=(unit,))


class NextInTurn(Step, frozen=True):
    """One later unit's part in an order for several. What the earlier ones did may have made it illegal."""

    name = "next-in-turn"
    verb: str
    words: dict[str, str]
    serial: Serial

    def resolve(self, play: Play) -> None:
        if not (unit := play.game.counters.get(self.serial)):
            return
        scope = play.scope_of(unit.side)
        try:
            action = COMMANDS[self.verb].read(self.words | {"id": scope.game.label(unit)}, scope)
            assert isinstance(action, Action)
            if refusal := next(objections(action, scope), None):
                raise Refused(refusal)
        except Refused as refused:
            play.say(unit, f"{unit} is passed over. {refused.refusals[0].text}", *refused.refusals[0].rules)
        else:
            play.then(action)
