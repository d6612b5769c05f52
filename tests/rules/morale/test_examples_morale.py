"""The rulebook's worked examples of morale and rout, on typed terrain."""

import pytest

from tests.support.turns import faces

GERMAN, RUSSIAN = "nation:german", "nation:russian"


@pytest.mark.parametrize(("leader", "checks"), [("8-0", ["-"]), ("8-1", ["+1"]), ("9-1", ["+1", "+1"])])
def test_a10_21_ex_those_of_lower_morale_check_at_the_dead_leaders_drm_reversed(plain, leader, checks):
    plain(f"place {leader} K5 id:ldr {GERMAN}; place 4-6-8 K5 id:elite; place 4-6-7 K5 id:line; mark ldr broken")
    reply = plain(f"start; ift ldr,elite,line 4 dice:2,3,{faces(11)},5,{faces(3, 3, *[3] * len(checks))}")
    lines = [line for line in reply.text.splitlines() if "Leader Loss Morale" in line]
    assert ["+1" if "+1 for" in line else "-" for line in lines] == checks
    assert "line" in lines[-1]


@pytest.mark.parametrize(("other", "best"), [("10-2", 11), ("9-2", 9)])
def test_a10_22_ex_only_a_leader_of_higher_morale_helps_a_leader(plain, other, best):
    plain(f"place 9-1 K5 id:ldr {GERMAN}; place {other} K5 {GERMAN}; start phase:PFPh")
    assert plain(f"check ldr dice:{faces(best)}").answer["passed"]
    assert not plain(f"check ldr drm:1 dice:{faces(best)}").answer["passed"]


def test_a10_22_ex_a_leader_who_stands_still_does_not_help_one_who_moves(plain):
    plain(f"place 9-1 K4 id:ldr {GERMAN}; place 10-2 K5 {GERMAN}; start phase:MPh; move ldr K5")
    assert not plain("check ldr dice:5,5").answer["passed"]


@pytest.fixture
def street(plain):
    """A broken squad between two Germans, with a building behind which a third may stand."""
    plain("terrain K3 stone-building; terrain M4 stone-building; terrain L2 stone-building; terrain N3 stone-building")
    plain(f"place 4-4-7 L2 id:r {RUSSIAN}; mark r broken; place 4-6-7 K2; place 4-6-7 M2; mark r dm")
    return plain


def test_a10_5_ex_a_rout_that_finds_a_new_enemy_runs_on(street):
    street("terrain L3 woods; terrain K3 woods; place 4-6-7 K4 id:third; start phase:RtPh")
    street("rout r L3,M4,N3; next")
    assert street["r"].hex == "N3"


@pytest.mark.parametrize("hex", ["L3", "L4"])
def test_a10_5_ex_with_the_enemy_in_its_way_it_is_captured(street, hex):
    reply = street(f"terrain L1 stone-building; place 4-6-7 {hex}; start phase:RtPh; next")
    assert ("r" in street, "A20.21" in reply.rules) == (False, True)


@pytest.fixture
def cornered(plain):
    """A German stands next to a broken squad, whose way to the woods is by an open hex."""
    plain(f"terrain K6 woods; place 4-6-8 K3 id:g; place 4-4-7 K4 id:r {RUSSIAN}; mark r broken; start phase:RtPh")
    return plain


def test_a10_531_ex_a_squad_that_could_only_crawl_or_be_interdicted_surrenders(cornered):
    cornered.refuses("rout r K5 crawl", "A20.21")
    cornered.refuses("rout r K5,K6", "A20.21")
    reply = cornered("rout r")
    assert ("r" in cornered, reply.rolls, "surrenders to g" in reply.text) == (False, [], True)


def test_a10_531_ex_under_no_quarter_it_crawls(cornered):
    cornered("ruling rout r K5 crawl reason:quarter; next")
    assert cornered["r"].hex == "K5"


def test_a10_531_ex_a_building_no_farther_from_the_enemy_may_be_passed_over(plain):
    plain(f"terrain L4 stone-building; terrain K7 woods; place 4-6-7 K1; place 4-4-7 K5 id:r {RUSSIAN}; mark r broken")
    plain("start phase:RtPh; rout r K6,K7 dice:1,2")
    assert plain["r"].hex == "K7"


def test_a10_533_ex_a_rout_onto_a_hidden_enemy_is_turned_back_and_lost(plain):
    plain(f"terrain K5 stone-building; place 4-6-7 K1; place 4-6-7 K5 id:lurker hidden; place 4-4-7 K4 id:r {RUSSIAN}")
    assert "A10.533" in plain("mark r broken; start phase:RtPh; rout r K5").rules
    assert (plain["r"].hex, plain["lurker"].markers) == ("K4", [])
    plain("next")
    assert "r" not in plain


def test_a10_8_ex_a_disrupted_squad_surrenders_as_the_phase_begins_though_it_has_a_way_out(plain):
    plain(f"terrain K5 woods; place 4-6-7 K3; place 4-2-6 K4 id:r {RUSSIAN}; mark r broken; mark r disrupted")
    assert "A19.12" in plain("start phase:AFPh; next").rules
    assert "r" not in plain


def test_a10_8_ex_a_pinned_half_squad_breaks_by_choice_and_keeps_its_lmg(plain):
    plain(f"terrain K5 woods; place 4-6-7 K3; place 2-3-7 K4 id:r {RUSSIAN}; place LMG K4 id:lmg holder:r")
    plain("start side:allied phase:RtPh; mark r pinned; rout r")
    assert (plain["r"].hex, plain["lmg"].hex, plain["r"].markers) == ("K5", "K5", ["broken", "dm"])


def test_a10_8_ex_a_squad_with_no_dm_stays(plain):
    plain(f"terrain K5 woods; place 4-6-7 K2; place 4-4-7 K5 id:r {RUSSIAN}; mark r broken; start phase:AFPh; next")
    plain.refuses("rout r K6", "A10.5", saying="no DM")


@pytest.mark.parametrize(("men", "rolls"), [(1, 0), (2, 1)])
def test_a10_8_ex_one_man_at_a_mg_forces_a_rout_but_it_takes_two_to_interdict(plain, men, rolls):
    plain(f"terrain K7 woods; place 4-6-7 K5 id:g; mark g broken; place 9-1 K1 id:ldr {RUSSIAN}")
    plain("place HMG K1 holder:ldr" + f"; place 8-0 K1 {RUSSIAN}" * (men - 1))
    reply = plain("start phase:RtPh; next" + " dice:1,2" * rolls)
    assert (plain["g"].hex, len(reply.rolls)) == ("K7", rolls)


def test_a10_8_ex_a_squad_in_the_open_with_nowhere_to_go_is_eliminated(plain):
    plain(f"place 4-4-7 K5 id:r {RUSSIAN}; mark r broken; place 4-6-7 K2; place 4-6-7 H6; place 4-6-7 N6")
    plain("place 4-6-7 H3; place 4-6-7 N3; place 4-6-7 K8")
    assert "failed to rout" in plain("start phase:RtPh; next").text
    assert "r" not in plain
