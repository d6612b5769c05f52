"""`python -m tests.scripts.manual` writes the pages of docs/ that are made from the code. A test keeps them current."""

from bot.commands.catalog import TOPICS
from bot.views.rulebook import rulebook
from rules.engine.language import ALIASES, usage
from rules.engine.options import Choice
from rules.units.markers import Marker
from tests.support.paths import DOCS

NOTICE = "<!-- Made by `python -m tests.scripts.manual`. Edit {}, not this page. -->\n"


def commands_page():
    lines = [
        NOTICE.format("the commands' declarations"),
        "# Commands\n",
        "`<required>` options go by position or by name, `[optional]` ones as `name:value`, and a `[flag?]`",
        "as its bare name. [Playing](playing.md) explains the text form, dice and limits.\n",
        "Short forms in text: " + ", ".join(f"`{alias}` for `{verb}`" for alias, verb in ALIASES.items()) + ".\n",
    ]
    for topic, commands in TOPICS.items():
        lines.append(f"## {topic}\n")
        for command in commands:
            rules = f" ({', '.join(command.rules)})" if command.rules else ""
            lines.append(f"### {command.verb}\n\n`{usage(command)}`\n\n{command.help()}{rules}\n")
            options = [
                f"- `{name}`: {option.kind.help}{_choices(option.kind)}" for name, option in command.options().items()
            ]
            lines += ["\n".join(options) + "\n"] * bool(options)
    lines += ["## Markers\n", "| On | Markers |", "|---|---|"]
    for kinds in dict.fromkeys(marker.bearers for marker in Marker):
        lines.append(f"| {', '.join(kinds)} | {', '.join(f'`{m}`' for m in Marker if m.bearers == kinds)} |")
    return "\n".join(lines) + "\n"


def _choices(kind):
    return f" (`{'`, `'.join(kind.choices)}`)" if isinstance(kind, Choice) and len(kind.choices) <= 25 else ""


def rules_page():
    lines = [
        NOTICE.format("bot/views/rulebook.toml"),
        "# The rules\n",
        "Every clause of D10 and E10 in our own words, with the command that applies it and the test that",
        "holds it. You need the rulebook. The readings are ours, where the text is silent or unclear: **none",
        "is official**, for the Q&A and Clarifications were not available, and a referee can overrule any with",
        "`ruling`. A figure marked † comes from other programs' transcriptions or common knowledge of the game,",
        "and was not checked against the rulebook.\n",
    ]
    ours = {number: rule for number, rule in rulebook().items() if number.startswith(("D10.", "E10."))}
    for number, rule in ours.items():
        lines += [
            f"## {number} {rule.title}\n",
            "| Clause | Our reading | Command | Test |",
            "|---|---|---|---|",
        ]
        lines += [f"| {c.text} | {c.reading} | `{c.command}` | `{c.test}` |" for c in rule.clauses] + [""]
    lines += ["## What they lean on\n", "| Rule | As the bot applies it |", "|---|---|"]
    for number, rule in rulebook().items():
        if not number.startswith(("D10", "E10")):
            (clause,) = rule.clauses
            reading = f" *Our reading:* {clause.reading}" if clause.reading else ""
            lines.append(f"| {number} {rule.title} | {clause.text}{reading} |")
    return "\n".join(lines) + "\n"


PAGES = {"commands.md": commands_page, "rules.md": rules_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
