"""Facing on a one-lane bridge, and the Gun that an AFV crushes there (B6.431)."""

import pytest

ROAD = "hexside K4 K5 road; hexside K5 K6 road"


@pytest.fixture
def bridge(plain):
    plain(f"terrain K5 one-lane-bridge; {ROAD}")
    return plain


@pytest.mark.parametrize("order", ["move pz K5,K4", "move pz K5 vca:e", "move pz K5 vca:ne"])
def test_b6_431_a_vehicle_keeps_facing_along_the_road(bridge, order):
    bridge("place M4 K4 id:pz vca:se; start side:allied phase:MPh")
    bridge.refuses(order, "B6.431")
    bridge("move pz K5 vca:sw")
    bridge.refuses("spend pz 2 vca:w", "B6.431")
    bridge("move pz K4 reverse")
    assert bridge["pz"].hex == "K4"


def test_b6_431_a_far_move_turns_round_beyond_the_bridge(bridge):
    bridge("place M4 K5 id:pz vca:se; start side:allied phase:MPh")
    assert "by K6, K5, K4" in bridge("move pz K3").text


def test_b6_431_a_wider_bridge_has_room_to_turn(plain):
    plain(f"terrain K5 bridge; {ROAD}; place M4 K5 id:pz vca:se; start side:allied phase:MPh; move pz K4")
    assert plain["pz"].hex == "K4"


def test_b6_431_a_vehicle_that_faces_no_road_may_turn_to_one(bridge):
    bridge("place M4 K5 id:pz vca:e; start side:allied phase:MPh; move pz K6")
    assert bridge["pz"].hex == "K6"


def test_b6_431_only_a_turret_turns_off_the_road_to_fire(bridge):
    bridge("place M4 K5 id:pz vca:se; place 4-6-7 K1 id:sq; start side:allied phase:PFPh; aim pz sq")
    for order in ("aim pz sq hull", "aim pz sq weapon:bmg", "face pz vca:e"):
        bridge.refuses(order, "B6.431")


@pytest.mark.parametrize(("dice", "bogged"), [("3,3", False), ("6,6", True)])
@pytest.mark.parametrize("gun", ['"PaK 38" K5', '"PaK 38" K5 hidden', '"45mm PTP obr. 32" K5'])
def test_b6_431_an_afv_crushes_a_gun_and_checks_for_bog(bridge, gun, dice, bogged):
    bridge(f"place {gun} id:gun; place M4 K4 id:pz vca:se; start side:allied phase:MPh; move pz K5 dice:{dice}")
    assert ("gun" in bridge, bridge.has("pz", "bogged")) == (False, bogged)


def test_b6_431_a_truck_crushes_nothing(bridge):
    bridge('place "PaK 38" K5 id:gun; place Blitz K4 id:truck vca:se; start phase:MPh')
    assert (bridge("move truck K5").rolls, "gun" in bridge) == ([], True)
