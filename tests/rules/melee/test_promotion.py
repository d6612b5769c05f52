"""New leaders, heroic leaders and Guards in Close Combat (A15.21, A18.12, A20.52)."""

import pytest

RUSSIAN = "nation:russian"
WIND = "3,4"


def test_a18_2_ex_conscripts_at_1_to_4_roll_at_minus_2_and_their_leader_fights_at_once(plain):
    plain("place 4-3-6 K5 id:sq nation:german; " + f"place 4-4-7 K5 {RUSSIAN}; " * 3 + "start phase:CCPh")
    reply = plain(f"next dice:1,1,3,3,5,{WIND}")
    assert (plain["sq-leader"].strength, plain["sq"].strength, plain.counters(side="allied")) == ("8-1", "4-3-6", [])
    assert "12 to 5 is 2-1" in reply.text


def test_the_defenders_new_leader_has_the_attack_on_him_figured_again(plain):
    plain(f"place 4-6-7 K5 id:sq; place 4-4-7 K5 id:foe {RUSSIAN}; start phase:CCPh")
    # At 1-1 the 4 eliminates. At 1-2 it only Reduces, and Random Selection takes the squad.
    reply = plain(f"next dice:1,3,1,1,3,6,1,{WIND}")
    assert (plain["foe"].strength, plain["foe-leader"].strength, "sq" in plain) == ("2-3-7", "7-0", False)
    assert "4 to 4" not in reply.text


def test_a_new_leaders_plus_1_cannot_be_left_out(plain):
    plain(f"place 4-4-7 K5 id:sq {RUSSIAN}; place 4-6-7 K5 id:foe; start side:allied phase:CCPh; cc sq foe drm:2")
    plain(f"next dice:1,1,5,6,5,{WIND}")
    assert (plain["sq-leader"].strength, plain["foe"].strength) == ("6+1", "2-4-7")


def test_a_dr_that_gives_no_leader_leaves_the_fight_as_it_was(plain):
    plain(f"place 4-6-7 K5 id:sq; place 4-4-7 K5 id:foe {RUSSIAN}; start phase:CCPh")
    plain(f"next dice:1,3,1,1,6,{WIND}")
    assert plain.counters() == []


def test_a_leader_who_is_created_against_an_afv_adds_to_that_attack(plain):
    plain("place 4-6-7 K5 id:sq; place T-34/85 K5 id:t; start phase:CCPh")
    assert plain("cc sq t drm:5 dice:1,1,3,6").answer["result"] != "none"
    assert plain["sq-leader"].strength == "8-1"


@pytest.mark.parametrize(("leader", "drm"), [("8-0", -1), ("8-1", -1), ("9-2", -2)])
def test_a_heroic_leader_gives_one_of_his_two_drm(plain, leader, drm):
    plain(f"place 4-6-7 K5 id:sq; place {leader} K5 id:ldr; mark ldr heroic; place T-34/85 K5 id:t; start phase:CCPh")
    assert plain("cc sq,ldr t dice:6,5").answer["drm"] == drm


def test_a_guard_attacks_with_half_its_firepower(plain):
    plain(f"place 4-6-7 K5 id:sq; place 2-3-7 K5 id:pow {RUSSIAN}; mark pow prisoner")
    plain(f"place 4-4-7 K5 id:foe {RUSSIAN}; start phase:CCPh")
    assert (plain("cc sq foe").answer["odds"], plain("cc foe sq").answer["odds"]) == ("1-2", "1-1")
