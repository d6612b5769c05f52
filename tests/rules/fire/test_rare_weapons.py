"""A RCL (C12), and an ATR that is a vehicle's MA (C13.2)."""

import pytest


@pytest.fixture
def recoilless(plain):
    plain('define Recoilless like:"PaK 38" gun_type:RCL gun:75*; place T-34/85 K9 id:t34 vca:ne')
    return plain


def test_c12_3_the_backblast_is_announced(recoilless):
    recoilless("place Recoilless K5 id:rcl vca:se; start phase:PFPh")
    assert "C12.3" in recoilless("aim rcl t34").rules
    assert "Left to you: the backblast" in recoilless("fire rcl t34 dice:6,5").text
    assert not recoilless.has("rcl", "emplaced")


@pytest.mark.parametrize(("terrain", "allowed"), [("woods", True), ("wooden-building", False)])
def test_c12_23_a_rcl_does_not_fire_from_a_building(recoilless, terrain, allowed):
    recoilless(f"place Recoilless K5 id:rcl vca:se; terrain K5 {terrain}; start phase:PFPh")
    reply = recoilless.send("aim rcl t34")
    assert (reply.ok, "C12.23" in reply.rules) == (allowed, not allowed)


def test_c12_2_a_squad_fires_a_rcl_badly(recoilless):
    recoilless("place Recoilless K5 id:rcl vca:se; place 4-6-7 K5 id:sq nation:german; give rcl sq; start phase:PFPh")
    assert recoilless("aim rcl t34").answer["drm"] == 2


@pytest.mark.parametrize(("start", "acquires"), [("phase:PFPh", True), ("side:allied phase:MPh; move t34 K8", False)])
def test_c12_24_a_rcl_acquires_no_moving_target(recoilless, start, acquires):
    recoilless(f"place Recoilless K5 id:rcl vca:se; start {start}; fire rcl t34 dice:6,5")
    assert bool(recoilless.game.find("rcl").acquired) == acquires


@pytest.fixture
def car(plain):
    """The Russian car has an ATR for its MA, and a ROF of 2."""
    plain("define Car like:T-34/85 gun:ATR rof:2 ammo:none; place Car A5 id:car vca:e; expose car")
    plain("place PzKpfwIVH H5 id:pz vca:e; place 4-6-7 F4 id:sq nation:german; start side:allied phase:PFPh")
    return plain


def test_an_atr_ma_hits_on_black_numbers_and_acquires_nothing(car):
    answer = car("aim car pz").answer
    assert (answer["to_hit"], answer["kill"]) == (9, 4)
    answer = car("fire car pz dice:2,2,1,2,6,6").answer
    assert (answer["effect"], answer["rof"], car.game.find("car").acquired) == ("eliminated", True, None)


def test_an_atr_ma_is_1_fp_against_infantry(car):
    assert car("aim car sq").answer["fp"] == 1
    answer = car("fire car sq dice:2,3,1,2").answer
    assert (answer["effect"], answer["rof"]) == ("PTC", True)


@pytest.mark.parametrize("target", ["pz", "sq"])
@pytest.mark.parametrize(("hex", "allowed"), [("M5", True), ("N5", False)])
def test_an_atr_ma_reaches_12_hexes(car, target, hex, allowed):
    car(f"put {target} {hex}")
    assert car.send(f"aim car {target}").ok == allowed


@pytest.mark.parametrize("option", ["ammo:he", "area", "intensive", "depletion:5", "weapon:ife"])
def test_an_atr_ma_refuses_what_only_a_gun_can_do(car, option):
    car.refuses(f"fire car pz {option}")
