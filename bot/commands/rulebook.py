"""Looking a rule up."""

from collections.abc import Iterable
from typing import Annotated

from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from bot.views.glossary import term_called
from bot.views.rulebook import Status, rulebook
from rules.core.lines import Line
from rules.core.refusal import unknown
from rules.core.text import bold, marked_up, series
from rules.engine.language import Call
from rules.engine.options import Scope, Text

_LEADS: dict[Status, str] = {
    "announced": "Left to you, and I say when: ",
    "by-hand": "No command does this yet: ",
    "absent": "It cannot come up here: ",
}


class _RuleNumber(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        if word.upper() not in rulebook() and not term_called(word):
            raise unknown("rule", word, rulebook(), "I know chapters A to D, and E10.")
        return word.upper() if word.upper() in rulebook() else word

    def offers(self, scope: Scope) -> Iterable[str]:
        return rulebook()


class Rule(TableCommand, verb="rule"):
    """Read a rule in my own words, with my readings of it and whether I apply it."""

    number: Annotated[str, _RuleNumber("Like D10.5; or a term, like FFMO")]
    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        term = None if self.number in rulebook() else term_called(self.number)
        if term and not term.rule:
            return Reply([term.line])
        number = term.rule if term else self.number
        clauses = rulebook()[number]
        lines = [*([term.line] if term else []), Line(bold(clauses[0].title), (number,))]
        for clause in clauses:
            lines.append(Line(f"{_LEADS.get(clause.status, '')}{marked_up(clause.text)}"))
            if clause.reading:
                lines.append(Line(f"Our reading, not official: {marked_up(clause.reading)}"))
        if parts := _parts_of(number):
            lines.append(Line(f"See {series(parts)}."))
        return Reply(lines, buttons=[f"rule {part}" for part in parts])


def _parts_of(number: str) -> list[str]:
    """The rules one level down: A7.1 for A7, and A7.21 for A7.2."""
    stem = number if "." in number else f"{number}."
    below = [each for each in rulebook() if each.startswith(stem) and each != number and stem[1] != "."]
    return [each for each in below if not any(each.startswith(other) for other in below if other != each)]
