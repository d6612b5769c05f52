"""Help on the commands and the rules."""

from collections.abc import Iterable
from typing import Annotated

from bot.commands.seats import As
from bot.service.reply import Reply
from bot.service.visit import Sitting, TableCommand
from bot.views.rulebook import rulebook
from rules.core.refusal import unknown
from rules.core.text import bold, code, series
from rules.engine.command import COMMANDS, Command
from rules.engine.language import Call, find_command, usage
from rules.engine.options import Scope, Text
from rules.engine.play import Line


class _Verb(Text):
    def read(self, word: str, name: str, scope: Scope) -> type[Command]:
        return find_command(word)

    def offers(self, scope: Scope) -> Iterable[str]:
        return sorted(COMMANDS.keys() - {As.verb})


class _RuleNumber(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        if word.upper() not in rulebook():
            raise unknown("rule", word, rulebook(), "I know D10, E10 and the rules that they lean on.")
        return word.upper()

    def offers(self, scope: Scope) -> Iterable[str]:
        return rulebook()


def _marked_up(text: str) -> str:
    """Our own prose, in which backticks mark what to type."""
    parts = " ".join(text.split()).split("`")
    return "".join(code(part) if index % 2 else part for index, part in enumerate(parts))


class Help(TableCommand, verb="help"):
    """List the commands, or explain one."""

    command: Annotated[type[Command] | None, _Verb("The command to explain")] = None
    needs_game = writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        if command := self.command:
            options = [Line(f"• {bold(name)}: {option.kind.help}") for name, option in command.options().items()]
            return Reply([Line(code(usage(command))), Line(_marked_up(command.help()), command.rules), *options])
        from bot.commands.catalog import TOPICS  # which lists this command too

        absent = [] if sitting.visit.in_terminal else [As]
        verbs = {topic: [each.verb for each in commands if each not in absent] for topic, commands in TOPICS.items()}
        return Reply.private(
            "I referee wrecks (D10) and Ammo Vehicles (E10). I am an unofficial aid: you need the rulebook.",
            *(f"{bold(topic)}: {', '.join(verbs[topic])}" for topic in verbs),
            f"{code('help scrounge')} explains one, {code('hint')} says what you can do now, "
            f"and {code('new tutorial')} teaches the rest.",
        )


class Rule(TableCommand, verb="rule"):
    """Read a rule in my own words, with my readings of it."""

    number: Annotated[str, _RuleNumber("Like D10.5")]
    needs_game = writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        rule = rulebook()[self.number]
        lines = [Line(bold(rule.title), (self.number,))]
        for clause in rule.clauses:
            lines.append(Line(_marked_up(clause.text)))
            lines += [Line(f"Our reading, not official: {_marked_up(clause.reading)}")] * bool(clause.reading)
        if parts := [number for number in rulebook() if number.startswith(f"{self.number}.")]:
            lines.append(Line(f"See {series(parts)}."))
        return Reply(lines, buttons=[f"rule {part}" for part in parts])
