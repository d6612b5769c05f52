"""What is under a "?" never decides a hand-over."""

import pytest

UNDER = ["place dummy K5 side:allied", "place 4-4-7 K5 nation:russian concealed"]
GROUND = "terrain K5 woods; terrain K3 woods; place 4-6-7 K1 id:g nation:german"


@pytest.mark.parametrize("under", UNDER)
@pytest.mark.parametrize(("path", "waiting"), [("K2", "axis"), ("L1,M2,N2", "allied")])
def test_a_step_waits_just_where_a_question_mark_sees_it(plain, under, path, waiting):
    assert plain(f"{GROUND}; {under}; start phase:MPh; as axis; move g {path}").state["waiting"] == waiting


@pytest.mark.parametrize("under", UNDER)
@pytest.mark.parametrize(("hex", "phase"), [("K1", "AFPh"), ("EE5", "DFPh")])
def test_the_dfph_waits_just_where_a_question_mark_sees_an_enemy(plain, under, hex, phase):
    assert plain(f"{GROUND}; put g {hex}; {under}; start phase:MPh; as axis; next to:AFPh").state["phase"] == phase


def test_the_rph_never_waits_for_a_repair_under_one(plain):
    plain(f"{GROUND}; {UNDER[1]} id:r; place LMG K5 id:mg holder:r; mark mg malfunctioned; start phase:RPh; as axis")
    assert plain("next").state["phase"] == "PFPh"


def test_a_ccph_waits_for_a_question_mark_that_fights(plain):
    plain(f"{GROUND}; put g K5; {UNDER[1]}; start phase:CCPh; as axis")
    assert plain("next").state["waiting"] == "allied"
