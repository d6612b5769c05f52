"""Every abbreviation and game term that a reply can hold is in the glossary."""

import ast
import re

import pytest

from bot.views.glossary import TERMS, term_called
from bot.views.rulebook import rulebook
from rules.core.phases import PHASES
from tests.support.paths import DOCS

ROOT = DOCS.parent
ABBREVIATION = re.compile(r"\b(?:[A-Z]{2,}(?:Ph|s)?|[A-Z]t?Ph|[A-Z]+#)(?![\w#])")
TERM = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?:[ -][A-Z][a-z]+)*(?![\w#])")  # The game's terms have capitals.
# These are names, and not terms of the game.
NAMES = """ASCII CSV PNG JSON TOML IIC III IV IVH VI VIB VIE GMC PSW SPW LL NO BLANKS GROUNDS Discord Chapter
False None True Refused Allied Axis German Germans Russian Russians
Finns Hungarians Romanians Czech Chinese Japanese Partisans Cavalry Goliath Panther Panzer Tiger"""


def texts():
    """The strings of the code that makes replies, without its docstrings."""
    for folder in ("rules", "bot/commands", "bot/service", "bot/views"):
        for path in (ROOT / folder).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            strings = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
            yield from (node.value for node in strings if isinstance(node.value, str) and " " in node.value)


def is_explained(term):
    """A run of terms, such as "German Infantry", is explained if each is. So is a part of a longer term."""
    words = term.split()
    names = (name for each in TERMS for name in (each.name, *each.also))
    if (
        term in NAMES.split()
        or term_called(term)
        or any(re.search(rf"\b{term.removesuffix('s')}s?\b", name) for name in names)
    ):
        return True
    return any(is_explained(" ".join(words[:at])) and is_explained(" ".join(words[at:])) for at in range(1, len(words)))


def test_the_glossary_has_every_term_that_a_reply_uses():
    used = {term for text in texts() for pattern in (ABBREVIATION, TERM) for term in pattern.findall(text)}
    assert {"FFMO", "Double Time"} <= used
    assert sorted(term for term in used | {*PHASES} if not is_explained(term)) == []


def test_each_name_leads_to_its_own_term_and_each_rule_exists():
    assert [name for term in TERMS for name in (term.name, *term.also) if term_called(name) != term] == []
    assert [term.name for term in TERMS if term.rule and term.rule not in rulebook()] == []


@pytest.mark.parametrize("asking", ["help FFMO", "help ffmo", "rule FFMO", "what is FFMO?", "what does ffmo mean"])
def test_a_term_is_explained_with_no_game(bare, asking):
    assert "moving in the open" in bare(asking).text


def test_a_verb_is_a_command_and_its_capitals_a_term(bare):
    assert "cc <unit>" in bare("help cc").text and "hand to hand" in bare("help CC").text
