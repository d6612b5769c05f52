"""What a crew takes with it from a vehicle, and what it is worth when it dies there (D5.34, D5.311, A26.213)."""

import pytest

from rules.scenario.victory_points import cvp

TANKS = "place PzIVH K2 id:a vca:K3/L2; place PzIVH K2 id:b vca:K3/L2; mark b abandoned"
TO_THE_CCPH = "next; next; next; next; next"


@pytest.mark.parametrize("stunned", [True, False])
def test_d5_34_a_crew_takes_its_plus_one_into_another_vehicle(plain, stunned):
    plain(f"{TANKS}; {'mark a stun+1; ' * stunned}start phase:MPh; abandon a; {TO_THE_CCPH}")
    plain("load a-crew b crew; next dice:3,4")
    assert not plain.has("b", "abandoned")
    assert bool(plain.has("b", "stun+1")) == stunned
    assert not plain.has("a", "stun+1")


def test_d5_34_survivors_keep_it_too_and_suffer_nothing_for_it_on_foot(plain):
    plain(f"{TANKS}; mark a stun+1; start phase:MPh; eliminate a dice:1,2")
    assert "It holds" in plain("check a-crew mc dice:3,3").text
    plain(f"{TO_THE_CCPH}; load a-crew b crew; next dice:3,4")
    assert plain.has("b", "stun+1")


MARDER = 'place "Marder II" K5 id:m vca:K6/L5; place 6-2-8 K4 id:ivan nation:russian'


@pytest.mark.parametrize(("leader", "vp"), [("none", 2), ("9-1", 4)])
def test_a26_213_a_crew_that_is_killed_in_its_vehicle_scores_once(plain, leader, vp):
    plain(f"{MARDER}; put m K5 leader:{leader}; mark m broken; start side:allied phase:PFPh")
    plain("fire ivan m dice:4,5,6,5")
    assert plain.has("m", "abandoned")
    assert cvp(plain.game, "allied") == vp
    plain("eliminate m")
    assert cvp(plain.game, "allied") == vp + 3


def test_a26_213_a_hs_that_is_killed_in_a_vehicle_scores_1_and_is_forgotten(plain):
    plain(f"{MARDER}; mark m abandoned; place 2-4-7 K5 id:hs nation:german; load hs m crew; mark m broken")
    plain("start side:allied phase:PFPh; fire ivan m dice:4,5,6,5")
    assert cvp(plain.game, "allied") == 1
    marder = plain.game.called("m")[0]
    assert (marder.crew, marder.crew_morale) == (None, None)


def test_a26_221_a_gun_that_its_crew_destroys_scores_for_the_enemy(plain):
    plain('place "PaK 40" K2 id:a vca:K3/L2; place "PaK 40" O2 id:b vca:O3/P2; start phase:PFPh; spike a malfunction')
    assert cvp(plain.game, "allied") == 0
    plain("spike b")
    assert cvp(plain.game, "allied") == 2
