"""Against the computer, the referee's tools wait for `practice`."""

import pytest

from bot.service.honest_game import OWN_FIGURES, TOOLS
from rules.engine.command import COMMANDS


@pytest.fixture
def game(bare):
    bare("new crossroads")
    return bare


@pytest.mark.parametrize(
    "command",
    [
        "eliminate boris",
        "tokill boris 30",
        "remove grom",
        "put grom K8",
        "mark boris shocked",
        "place Tiger K8",
        "terrain K8 woods",
        "ruling next reason:because",
        "as referee",
        "as axis",
        "join referee",
    ],
)
def test_a_referees_tool_is_refused_until_the_game_is_practice(game, command):
    game.refuses(command, saying="`practice` allows it")
    game(f"practice; {command}")


def test_a_players_own_figures_are_refused_but_not_his_orders(game):
    game("next to:MPh")
    game.refuses("move grom Q7 mp:1", saying="your own `mp`")
    game.refuses("move grom Q7 mp:0", saying="your own `mp`")
    game.refuses("move grom Q7 esb:2", saying="your own `esb`")
    game.refuses("fire grom need:12", saying="your own `need`")
    game("watch grom need:7")
    game.refuses("fire grom F7 drm:-5", saying="your own `drm`")
    game("spend grom 1")


def test_only_an_undo_of_a_roll_is_refused(game):
    game("rename grom thunder; undo; next to:PFPh; fire grom Q5")
    game.refuses("undo", saying="taking back a roll")
    game("practice; undo")
    assert game.game.practice
    assert not game.game.find("grom").activity.shots


def test_the_ending_says_that_it_was_practice(bare):
    bare("new crossroads practice; as referee; remove anton; remove bruno; remove dora")
    assert "It was only practice" in bare("remove stug").text
    assert "decided. The Allied side wins" in bare("games").text


def test_between_people_the_tools_are_open(t):
    t.refuses("practice", saying="open already")


def test_the_lists_name_real_commands_and_options():
    assert set(TOOLS) <= COMMANDS.keys()
    assert set(OWN_FIGURES) <= {name for command in COMMANDS.values() for name in command.options()}


def test_a_rule_that_is_left_to_the_player_says_that_it_takes_practice(bare):
    bare("new ground:plain play:allied; place 6-2-8 K5 id:ivan; place 4-6-7 K1 id:hans; terrain K6 stone-building")
    bare("place T-34/85 K7 id:t34 vca:K6/L6; start side:allied phase:MPh")
    assert "say `practice` first" in bare("move t34 K6").text
