"""Looking a rule up."""

from collections.abc import Iterable
from typing import Annotated

from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from bot.views.rulebook import rulebook
from rules.core.lines import Line
from rules.core.refusal import unknown
from rules.core.text import bold, marked_up, series
from rules.engine.language import Call
from rules.engine.options import Scope, Text


class _RuleNumber(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        if word.upper() not in rulebook():
            raise unknown("rule", word, rulebook(), "I know D10, E10 and each rule that I cite.")
        return word.upper()

    def offers(self, scope: Scope) -> Iterable[str]:
        return rulebook()


class Rule(TableCommand, verb="rule"):
    """Read a rule in my own words, with my readings of it."""

    number: Annotated[str, _RuleNumber("Like D10.5")]
    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        rule = rulebook()[self.number]
        lines = [Line(bold(rule.title), (self.number,))]
        for clause in rule.clauses:
            lines.append(Line(marked_up(clause.text)))
            if clause.reading:
                lines.append(Line(f"Our reading, not official: {marked_up(clause.reading)}"))
        if parts := [number for number in rulebook() if number.startswith(f"{self.number}.")]:
            lines.append(Line(f"See {series(parts)}."))
        return Reply(lines, buttons=[f"rule {part}" for part in parts])
