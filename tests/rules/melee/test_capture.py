"""Capturing a vehicle, and taking one over (A11.52, A21.2, D5.42), and Riders in CC (A11.611)."""

import pytest

from tests.support.fighting import MISS, end_ccph

TRUCK = 'place "SdKfz 7" K5 id:truck vca:K6/L5; place 4-4-7 K5 id:ivan nation:russian'
TANK = "place PzIVH K5 id:pz vca:K4/L4; mark pz abandoned"


def test_a11_52_an_ammo_vehicle_is_captured_with_its_load(plain):
    plain(f'place "PzA III/IV" K6 id:hummel; {TRUCK}; supply truck hummel ssr; start side:allied phase:CCPh')
    assert "Left to you" not in end_ccph(plain).text
    assert plain["truck"].side == "allied"
    assert plain.has("truck", "captured", "ammo-supply")
    plain.refuses("replenish hummel truck")


@pytest.mark.parametrize("why", ["mark truck motion", "mark ivan broken", "place PzIVH K5 id:pz; mark pz shocked"])
def test_a11_52_it_must_be_stopped_and_alone_with_unbroken_infantry(plain, why):
    plain(f"{TRUCK}; {why}; start side:allied phase:CCPh; next dice:6,5,6,5,6,5")
    assert plain["truck"].side == "axis"


def test_a11_52_capturing_passengers_is_announced(plain):
    plain(f"{TRUCK}; place 4-6-7 K5 id:sq nation:german; load sq truck; start side:allied phase:CCPh")
    assert "A11.52" in plain("next dice:3,4,3,4").rules
    assert plain["truck"].side == "axis"


def test_a21_21_a_lone_smc_captures_it_and_is_named_as_its_driver(plain):
    plain('place "SdKfz 7" K5 id:truck; place 8-0 K5 id:ldr nation:russian; start side:allied phase:CCPh')
    assert "becomes its driver" in end_ccph(plain).text
    assert plain["truck"].side == "allied"


def test_a21_2_an_abandoned_afv_is_taken_only_by_order(plain):
    plain(f"{TANK}; place 4-4-7 K5 id:ivan nation:russian; start side:allied phase:CCPh")
    end_ccph(plain)
    assert plain["pz"].side == "axis"
    plain("undo; load ivan pz crew")
    end_ccph(plain)
    assert (plain["pz"].side, plain["pz"].markers) == ("allied", ["captured", "concealed"])
    assert plain.game.find("ivan").type == "half-squad"


def test_a21_2_an_afv_with_its_own_infantry_is_left_to_the_players(plain):
    plain(f"{TANK}; place 4-4-7 K5 id:ivan nation:russian; place 4-6-7 K5 id:sq nation:german; start phase:CCPh")
    plain.refuses("load ivan pz crew", "A21.2", saying="I do not handle")


@pytest.fixture
def prize(plain):
    """A tank that a Russian HS has captured, in its next MPh."""
    plain(f"{TANK}; place 2-3-7 K5 id:hs nation:russian; place 4-6-7 K1 id:sq nation:german; start phase:CCPh")
    plain("load hs pz crew; next to:MPh dice:3,4")
    return plain


def test_a21_22_a_hs_has_half_the_mp_and_both_penalties(prize):
    assert prize("aim pz sq").answer["drm"] == 4 + 1 + 2 + 2  # These are Cases C, I and H twice.
    assert "of 6½ MP" in prize("move pz K4 dice:3").text
    prize("undo; abandon pz")
    crew = prize.game.find("pz-crew")
    assert (crew.type, crew.nation, crew.side) == ("half-squad", "russian", "allied")


@pytest.mark.parametrize(("dr", "hex", "bogged"), [(3, "K4", False), (4, "K5", False), (5, "K5", True)])
def test_a21_22_a_russian_captor_adds_1_to_the_dr_to_start(prize, dr, hex, bogged):
    prize(f"move pz K4 dice:{dr}")
    assert (prize["pz"].hex, prize.has("pz", "bogged")) == (hex, bogged)


def test_d5_42_its_crew_takes_a_whole_mph_to_get_back_in(plain):
    plain("place PzIVH K5 id:pz vca:K4/L4; start phase:MPh; abandon pz")
    plain.refuses("load pz-crew pz crew", "D5.42")
    plain("next to:RPh dice:3,4; next to:RPh dice:3,4; next to:MPh; load pz-crew pz crew")
    assert "pz-crew" not in plain
    assert plain["pz"].markers == []
    assert not plain.game.find("pz").crew
    plain.refuses("move pz K4", "A4.2")


@pytest.mark.parametrize(("dice", "abandoned"), [("6,5", False), ("4,5,6,5", True)])
def test_d5_43_a_new_crew_can_be_fired_on_as_it_climbs_in(plain, dice, abandoned):
    plain(f"{TANK}; place 2-4-7 K5 id:hs nation:german; place 4-4-7 K4 id:ivan nation:russian; start phase:MPh")
    plain(f"as axis; load hs pz crew; as allied; fire ivan hs dice:{dice}")
    if plain.game.waits_on_a_step:
        plain("pass")
    assert plain.has("pz", "abandoned") == ("hs" in plain) == abandoned


RIDERS = "place StuGIIIB K5 id:pz vca:K4/L4; place 4-6-7 K5 id:sq nation:german; load sq pz rider"


def test_a11_611_riders_attack_at_plus_1_and_are_attacked_at_minus_1(plain):
    plain(f"{RIDERS}; place 4-4-7 K5 id:ivan nation:russian; start phase:CCPh; cc ivan sq; cc sq ivan")
    text = end_ccph(plain, MISS, MISS).text
    assert "+1 Rider" in text
    assert "-1 Rider target" in text
    assert (plain.has("ivan", "melee"), plain.has("sq", "melee")) == (True, False)


def test_a11_71_those_aboard_an_immobile_vehicle_are_held_in_melee(plain):
    plain(f"{RIDERS}; mark pz immobilized; place 4-4-7 K5 id:ivan nation:russian; start phase:CCPh")
    end_ccph(plain, MISS, MISS)
    assert plain.has("sq", "melee")
