"""The computer's three levels."""

from importlib.resources import files
from unittest.mock import patch

from rules.opponent.player import Opponent

BATTLE = files("seeds") / "scenarios" / "crossroads.toml"


def test_the_level_is_normal_unless_another_is_asked_for(bare):
    bare("new crossroads")
    assert bare.game.level == "normal"
    bare("end")
    assert "at the hard level" in bare("new crossroads level:hard").text
    assert bare.game.level == "hard"


def test_a_rematch_keeps_the_level(bare):
    bare("new crossroads level:easy; end; rematch swap")
    assert bare.game.level == "easy"


def test_an_import_takes_a_level_or_keeps_the_tables(bare):
    bare(f"new level:hard; import {BATTLE}")
    assert bare.game.level == "hard"
    bare(f"end; new; import {BATTLE} play:axis level:easy")
    assert bare.game.level == "easy"


def test_autos_level_is_for_the_players_side_alone(bare):
    bare("new crossroads play:axis level:easy")
    with patch("bot.service.computer.Opponent", wraps=Opponent) as made:
        bare("auto level:hard")
    assert {call.args[:2] for call in made.call_args_list[:2]} == {("axis", "hard"), ("allied", "easy")}
    assert bare.game.level == "easy"
