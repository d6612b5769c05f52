"""`python -m tests.scripts.manual` writes the pages of docs/ that are made from the code. A test keeps them current."""

from collections import Counter
from itertools import groupby

from bot.commands.catalog import TOPICS
from bot.discord.groups import slash_name
from bot.discord.tree import packed_options, packing_option
from bot.service.visit import terminal_only
from bot.views.glossary import TERMS
from bot.views.rulebook import MEANINGS, rulebook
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
            lines.append(f"### {command.verb}\n\n`{usage(command)}`\n\n{_in_discord(command)}\n")
            lines.append(f"{command.help()}{rules}\n")
            options = [
                f"- `{name}`: {option.kind.help}{_choices(option.kind)}" for name, option in command.options().items()
            ]
            lines += ["\n".join(options) + "\n"] * bool(options)
    lines += ["## Markers\n", "| On | Markers |", "|---|---|"]
    for kinds in dict.fromkeys(marker.bearers for marker in Marker):
        lines.append(f"| {', '.join(kinds)} | {', '.join(f'`{m}`' for m in Marker if m.bearers == kinds)} |")
    return "\n".join(lines) + "\n"


def _in_discord(command):
    if terminal_only(command):
        return "In the terminal only."
    packed = ", ".join(f"`{name}`" for name in packed_options(command))
    together = f", with {packed} typed into `{packing_option(command).name}`" if packed else ""
    return f"In Discord: `/{slash_name(command)}`{together}."


def _choices(kind):
    return f" (`{'`, `'.join(kind.choices)}`)" if isinstance(kind, Choice) and len(kind.choices) <= 25 else ""


def clauses():
    return [clause for each in rulebook().values() for clause in each]


def is_the_heart(clause):
    return clause.rule.startswith(("D10.", "E10."))


def rules_page():
    lines = [
        NOTICE.format("seeds/rules.csv"),
        "# The rules\n",
        "Every clause of D10 and E10 in our own words, with the command that applies it and the test that",
        "holds it. You need the rulebook. The readings are ours, where the text is silent or unclear: **none",
        "is official**, for the Q&A and Clarifications were not available, and a referee can overrule any with",
        "`ruling`. A figure marked † comes from other programs' transcriptions or common knowledge of the game,",
        "and was not checked against the rulebook.\n",
    ]
    for (number, title), rows in groupby(filter(is_the_heart, clauses()), lambda each: (each.rule, each.title)):
        lines += [f"## {number} {title}\n", "| Clause | Our reading | Command | Test |", "|---|---|---|---|"]
        lines += [f"| {c.text} | {c.reading} | `{c.command}` | `{c.test}` |" for c in rows] + [""]
    lines += ["## Our readings of other rules\n", "| Rule | Our reading |", "|---|---|"]
    lines += [f"| {c.rule} {c.title} | {c.reading} |" for c in clauses() if c.reading and not is_the_heart(c)]
    return "\n".join(lines) + "\n"


COVERAGE = """# What the bot rules on

The bot works out whatever it has the figures for, and the players report the rest. [One table](../seeds/rules.csv) has
every numbered rule of chapters A to D and E10 in our own words, and `rule A8.1` shows one.

| Rules | In a battle | On an own board |
|---|---|---|
| Wrecks (D10) and Ammo Vehicles (E10) | every sentence | every sentence |
| the sequence of play, and [Defensive First Fire](first-fire.md) | enforced | enforced |
| [terrain and lines of sight](battles.md) | enforced | on trust, but for wrecks, AFV, smoke and typed terrain |
| movement | costs, turning, Bog and one mover at a time | a vehicle's MP are counted; the rest is on trust |
| [gunnery](gunnery.md), and [Infantry](infantry.md) | enforced | fire and morale, for counters with figures |
| rally, rout, [Close Combat](close-combat.md) and [fires](fires.md) | enforced, and rolled | as you order them |
| [concealment](concealment.md), [snipers](snipers.md) and [artillery](artillery.md) | enforced | yours to play |
| [fortifications](fortifications.md), [overruns](vehicles.md) and [towing](guns.md) | enforced | yours to play |

For a rule that is left to you, `tokill`, `ift` and `check` roll an attack or a check that you have worked out. `mark`,
`put` and `eliminate` record a result, `mp:` and `drm:` take your own figure, and `ruling` sets a refusal aside. The
computer uses none of those rules.
"""
CHAPTERS = {"A": "Infantry", "B": "Terrain", "C": "Ordnance", "D": "Vehicles"}


def coverage_page():
    counts = Counter(status for each in rulebook().values() for status in {clause.status for clause in each})
    lines = [
        NOTICE.format("seeds/rules.csv"),
        COVERAGE,
        "| Status | Rules with such a clause | Meaning |",
        "|---|--:|---|",
    ]
    lines += [f"| {status} | {counts[status]} | {meaning} |" for status, meaning in MEANINGS.items()]
    for letter, name in CHAPTERS.items():
        chapter = [clause for clause in clauses() if clause.rule.startswith(letter)]
        lines += [f"\n## {name}\n", f"These rules of chapter {letter} are left to you.\n"]
        lines += ["| Rule | A reply says when | What it is |", "|---|---|---|"]
        left = (clause for clause in chapter if clause.status in ("announced", "by-hand"))
        lines += [f"| {c.rule} {c.title} | {'yes' * (c.status == 'announced')} | {c.text} |" for c in left]
        if absent := list(_absent_sections(chapter)):
            lines.append(f"\nNothing in these sections can come up: {', '.join(absent)}.")
    return "\n".join(lines) + "\n"


def _absent_sections(chapter):
    for _, section in groupby(chapter, lambda clause: clause.rule.partition(".")[0]):
        rows = list(section)
        if {row.status for row in rows} - {"no-ruling"} == {"absent"}:
            yield f"{rows[0].rule} {rows[0].title}"


def glossary_page():
    lines = [
        NOTICE.format("seeds/words/glossary.csv"),
        "# Glossary\n",
        "The game's terms and abbreviations, in our own words. `help MPh` or `what is FFMO` explains one in play.\n",
        "| Term | Also | Meaning | Rule |",
        "|---|---|---|---|",
    ]
    terms = sorted(TERMS, key=lambda term: term.name.lower())
    lines += [f"| {term.name} | {', '.join(term.also)} | {term.text} | {term.rule} |" for term in terms]
    return "\n".join(lines) + "\n"


PAGES = {
    "glossary.md": glossary_page,
    "commands.md": commands_page,
    "coverage.md": coverage_page,
    "rules.md": rules_page,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
