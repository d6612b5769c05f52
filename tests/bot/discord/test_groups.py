"""Slash commands in groups, and options that are typed together."""

from typing import Annotated

import pytest

from bot.commands.catalog import TOPICS
from bot.discord.groups import EVERYDAY, GROUPS, slash_name
from bot.discord.tree import as_words, packed_options
from rules.core.refusal import Refused
from rules.engine.command import COMMANDS, Command
from rules.engine.options import Flag, Text
from tests.support.fake_discord.limits import tree_problems
from tests.support.players import Player


def test_no_verb_is_in_two_groups_and_no_group_has_a_commands_name():
    named = [*EVERYDAY, *(verb for group in GROUPS for verb in group.verbs.split())]
    assert len(named) == len(set(named))
    assert set(named) <= COMMANDS.keys()
    assert {topic for group in GROUPS for topic in group.topics} <= TOPICS.keys()
    assert not {group.name for group in GROUPS} & COMMANDS.keys()


@pytest.mark.parametrize("name", ["fire", "pass", "setup terrain", "setup place", "referee blaze", "orders watch"])
def test_a_command_has_its_topics_group_unless_it_is_named(name):
    assert slash_name(COMMANDS[name.split()[-1]]) == name


async def test_a_subcommand_runs_and_completes_its_options(fake, running):
    player = Player(fake, 10**17 + 11)
    async with running():
        assert len(fake.commands[None]) <= 70
        await player("new")
        await (await fake.slash("setup place", ctx=player.context, type="Tiger", hex="K5", id="tom")).settled()
        assert await player.choices("setup put", "id") == ["tom"]
        assert "K6" in (await player.choices("setup put", "hex", id="tom"))[:6]


def node(name, type, *options):
    return {"name": name, "type": type, "description": "d", "options": list(options)}


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ([node("a", 2, node("b", 1, node("c", 3))), node("d", 1)], None),
        ([node("a", 1), node("b", 3)], "both subcommands and plain options"),
        ([node("a", 2, node("b", 3))], "both subcommands and plain options"),
        ([node("a", 1, node("b", 1))], "nested too deep"),
        ([node("a", 1), node("a", 1)], "repeated option name"),
        ([node(f"a{n}", 1) for n in range(26)], "more than 25 options"),
    ],
)
def test_the_stand_in_rejects_badly_nested_commands(options, problem):
    assert [each.partition(": ")[2] for each in tree_problems([node("top", 1, *options)])] == [problem] * bool(problem)


def with_flags(count, *, rolls=False):
    flags = {f"flag{chr(96 + n)}": False for n in range(1, count + 1)}
    kinds = {"id": Annotated[str, Text("Who")]} | dict.fromkeys(flags, Annotated[bool, Flag("Whether")])
    return type("Wide", (Command,), {"__annotations__": kinds, "verb": "wide", "rolls": rolls, **flags})


def test_the_last_options_are_packed_only_when_there_are_too_many():
    assert packed_options(with_flags(24)) == ()
    assert packed_options(with_flags(25)) == ("flagx", "flagy")
    assert packed_options(with_flags(24, rolls=True)) == ("flagw", "flagx")


def test_packed_options_are_read_as_in_the_text_form():
    wide = with_flags(25)
    assert as_words(wide, {"id": "a", "more": "flagy flagx:no"}) == {"id": "a", "flagy": "yes", "flagx": "no"}
    with pytest.raises(Refused, match="Give flaga by itself"):
        as_words(wide, {"id": "a", "more": "flaga"})
