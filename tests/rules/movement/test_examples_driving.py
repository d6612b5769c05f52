"""The rulebook's examples of driving (D2, D3, D8), on typed terrain."""

import pytest


def spent(t, order, id="v"):
    return t(order).state["counters"][id]["mp_spent"]


def test_d2_11_ex_two_turns_a_hex_and_another_turn(plain):
    plain("place PzKpfwIVH M3 id:v vca:L2/M2; mark v motion; start phase:MPh")
    assert (spent(plain, "move v N3"), plain["v"].vca) == (3, "O3/O4")
    assert spent(plain, "move v N4") == 5


@pytest.fixture
def bt(plain):
    plain("define BT like:PzKpfwIVH mp:22; place BT FF5 id:v vca:FF4/GG5")
    return plain


def test_d2_21_ex_backing_round_woods(bt):
    bt("terrain FF6 woods; start phase:MPh")
    assert spent(bt, "move v FF6 bypass:EE6 reverse") == 9
    assert spent(bt, "move v EE7 reverse") == 13


def test_d2_22_ex_only_the_hexside_behind_it_is_bypassed_with_no_turn(bt):
    bt("terrain FF6 woods; start phase:MPh; move v FF6 bypass:GG6 reverse")
    assert bt["v"].mp_spent == 9 + 1


def test_d2_24_ex_backing_uphill_into_reverse_motion(bt):
    bt("terrain EE6 open level:1; mark v motion; start phase:MPh")
    assert spent(bt, "move v EE6 reverse; next") == 22
    assert bt.has("v", "motion")


def test_d2_3_ex_bypass_doubles_a_climb(tank):
    tank("terrain K3 wooden-building level:1")
    assert tank("cost pz K3 bypass:L2").answer["total"] == 10


def test_d2_3_ex_a_hexside_holds_one_vehicle_in_bypass(tank):
    tank("terrain K3 wooden-building; terrain L2 woods; place T-70 L2 bypass:K3")
    tank.refuses("move pz K3 bypass:L2", "D2.31")


@pytest.mark.parametrize(
    ("order", "mp"),
    [("move v K2 bypass:J2", 6.5), ("move v J2 bypass:J1", 6.5), ("move v K1 reverse", 9.5)],
)
def test_d2_33_ex_the_ways_on_from_bypass(plain, order, mp):
    plain("define Cat like:Tiger red_mp:no; place Cat L0 id:v vca:w; mark v motion; expose v; hexside L0 K1 road")
    plain("terrain K2 wooden-building; terrain J2 stone-building; start phase:MPh")
    assert spent(plain, "move v K1; move v K2 bypass:J1") == 3.5
    plain.refuses("move v J1 bypass:J2", "D2.31")
    assert spent(plain, order) == mp


def test_d2_33_ex_from_bypass_into_a_building(plain):
    plain("define Cat like:Tiger red_mp:no; place Cat L0 id:v vca:w; mark v motion; expose v; hexside L0 K1 road")
    plain("terrain K2 wooden-building; terrain J2 stone-building; start phase:MPh")
    plain("move v K1; move v K2 bypass:J1; button v")
    assert "+5 makes" in plain("move v J2 dice:1,1").text
    assert plain["v"].mp_spent == 9.5


def test_d8_2_ex_out_of_a_stream_into_woods(plain):
    plain("define Light like:PzKpfwIVH mp:14 ground_pressure:low; place Light K2 id:v vca:se")
    text = plain("terrain K2 stream; terrain K3 woods; start phase:MPh; cost v K3").text
    assert "stream in K2, and bogs on 12" in text and "woods in K3, and bogs on 8" in text
