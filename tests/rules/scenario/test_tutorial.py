import re

import pytest

from rules.scenario.conditions import holds
from tests.scripts.seeded_tutorial import Pupil

STEPS = 15
UNHURRIED = """
title = "Drill"
player = "axis"
counters = [{ type = "Panther", hex = "D2", id = "pz", vca = "se" }]
lessons = [{ say = "Drive.", command = "move pz D3", phase = "MPh" }]
"""


def at_step(desk, number):
    pupil = Pupil(desk, 0, faces="3")
    while f"Step {number} of" not in pupil.said:
        pupil.obey()
    return pupil


@pytest.mark.parametrize("faces", ["1", "6", "34", "56", "12"])
def test_the_tutorial_is_finished_in_its_own_words_whatever_the_dice(desk, faces):
    pupil = Pupil(desk, 0, faces)
    assert pupil.finish() == "win", pupil.said
    assert "The bridge is clear" in pupil.said


@pytest.mark.parametrize("seed", range(6))
def test_every_step_is_told_and_no_phase_has_to_be_ended(desk, seed):
    pupil = Pupil(desk, seed)
    assert pupil.finish() == "win", pupil.said
    assert re.findall(rf"Step (\d+) of {STEPS}", pupil.said) == [str(step + 1) for step in range(STEPS)]
    assert not re.search("> (next|wait)|skip that step|lapses", pupil.said), pupil.said


@pytest.mark.parametrize("seed", [1, 3, 9, 15, 47, 50])
def test_the_tutorial_copes_with_wandering_off(desk, seed):
    pupil = Pupil(desk, seed)
    assert pupil.finish(whims=25) == "win", pupil.said


def test_the_game_waits_for_the_pupils_first_fire(desk):
    pupil = at_step(desk, 10)
    table = pupil.table
    assert table.game.waits_on_a_step
    assert table.game.waiting_for == "axis"
    assert "Step 11" in pupil.type("pass").text
    assert table.game.waits_on_a_step
    assert "Step 12" in pupil.type("shoot the T-70").text
    assert table["t70"].kind == "wreck"


def test_a_pupil_who_never_fires_lets_the_enemy_go(desk):
    pupil = at_step(desk, 10)
    assert "Step 12" in pupil.type("pass all").text
    assert "t70" not in pupil.table


def test_any_command_that_does_the_thing_will_do(desk):
    pupil = Pupil(desk, 0)
    assert "Step 2" in pupil.type("move panther D3,D4").text
    assert not holds(pupil.table.game, "panther faces H4")
    assert "Step 3" in pupil.type("spend panther 1 vca:se").text
    assert holds(pupil.table.game, "panther faces H4")


def test_a_lessons_words_work_though_their_noun_fits_nothing(desk):
    pupil = at_step(desk, 3)
    pupil.type("remove pz4")
    assert "Step 4" in pupil.type("move the squad to the wreck").text


def test_a_refusal_says_how_to_go_on(desk):
    answer = Pupil(desk, 0).type("rally squad")
    assert not answer.ok
    assert "To go on: `drive the panther to D4`" in answer.text


def test_a_pupil_may_go_on_to_move_when_the_lesson_is_to_fire(desk):
    pupil = at_step(desk, 7)
    assert "Do as you like" in pupil.type("next").text
    pupil.type("move panther E5")
    assert (pupil.table["panther"].hex, pupil.table.game.phase) == ("E5", "PFPh")


def test_a_lesson_whose_unit_is_lost_is_skipped(desk):
    said = Pupil(desk, 0).type("eliminate panther burn").text
    assert "skip that step" in said
    assert "Step 3" in said


def test_the_clock_stands_still_unless_the_tutorial_is_brisk(bare, tmp_path):
    (file := tmp_path / "drill.toml").write_text(UNHURRIED)
    assert "To go on: `next to:MPh`" in bare(f'new; import "{file}"').text
    assert "whole tutorial" in bare("wait; move pz D3").text


def test_an_order_that_names_nobody_goes_to_the_lessons_unit(desk):
    pupil = Pupil(desk, 0)
    pupil.type("go south")
    assert "Step 2" in pupil.type("go south").text
    pupil.obey()
    pupil.type("go northeast")
    assert (pupil.table["panther"].hex, pupil.table["squad"].hex) == ("D4", "D5")


def test_a_plain_refusal_names_the_phase_and_explains_its_terms(bare):
    bare("new crossroads")
    said = bare.send("move grom O8 reverse").text
    assert "the Allied Rally Phase" in said
    assert "MP (Movement Point): " in said
    bare("voice full")
    assert "Movement Point" not in bare.send("move grom O8 reverse").text


def test_only_the_first_turn_against_the_computer_says_what_each_phase_is_for(bare):
    assert "time for chores" in bare("new crossroads").text
    assert "shoots at its best" in bare("next").text
    assert "`done` ends" not in bare("away; next to:RPh").text
    assert bare.game.turn == 2


def test_the_push_that_the_briefing_suggests_is_offered_with_its_phase(bare):
    assert "boris, push the wreck" in bare("new crossroads").text
    assert "Shall I end" in bare.send("boris, push the wreck").text
    assert "sets its nose" in bare("yes").text


def test_a_shot_in_the_rph_is_offered_with_the_pfph(desk):
    pupil = at_step(desk, 5)
    assert "Shall I end the Rally Phase, and then `fire panther t34" in pupil.type("fire panther t34").text
