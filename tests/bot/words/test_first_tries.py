"""What someone new to the game is likely to type, and could be misread."""

import pytest

from tests.support.scenes import FIELD


@pytest.fixture
def field(bare):
    bare(FIELD.replace("\n", " "))
    return bare


@pytest.mark.parametrize("phrase", ["drive the tank to K8", "anton, go to K8", "move hans to the wreck"])
def test_a_unit_that_is_sent_to_its_own_hex_is_there_already(field, phrase):
    field("start phase:MPh; look anton")
    field.refuses(phrase, saying="is there already")


def test_behind_a_wreck_is_in_its_hex(field):
    field("put hans F7; start phase:MPh")
    field("move hans behind the wreck")
    assert field["hans"].hex == "F5"


@pytest.mark.parametrize(
    ("phrase", "order"),
    [
        *((each, "rout hans") for each in ("run away", "flee", "retreat", "take cover")),
        ("run to the woods", "rout hans F3"),
    ],
)
def test_a_broken_unit_that_is_told_to_run_routs(field, phrase, order):
    field("remove ivan; put hans F4; mark hans broken; mark hans dm; start phase:RtPh; look hans")
    assert field(phrase).answer["understood"] == [order]


@pytest.mark.parametrize("word", ["yes", "No"])
def test_an_answer_with_no_question(field, word):
    field.refuses(word, saying="No question of mine is open")


def test_the_defender_who_would_end_the_turn_is_told_how_to_pass(field):
    field("start side:allied phase:MPh; as allied; move ivan K2,K3; as axis")
    field.refuses("end turn", saying="`pass until:all` lets them all move")
