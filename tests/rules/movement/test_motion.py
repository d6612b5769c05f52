"""Motion, Delay, ESB, Recall and enemy AFV, and the options of a vehicle's orders."""

import pytest

LANE = "terrain L3 water; terrain J3 water; terrain K3 one-lane-bridge; hexside K2 K3 road; hexside K3 K4 road"


@pytest.mark.parametrize(
    ("ground", "order", "allowed"),
    [
        ("", "K3", False),
        ("", "K3 mp:11", False),
        ("", "K3 mp:11.5", True),
        ("terrain K4 woods;", "K3 mp:5.5", False),
        ("terrain K4 woods;", "K3 mp:6", True),
        ("terrain K4 water;", "K3", False),
        ("terrain K4 water; terrain L3 water;", "K3", False),
        ("put pz K5;", "K4 reverse mp:8", False),
        ("put pz K5;", "K4 reverse mp:9", True),
    ],
)
def test_d2_4_it_ends_in_motion_only_for_want_of_mp_for_a_hex_ahead(tank, ground, order, allowed):
    if allowed:
        tank(f"{ground} move pz {order} motion; next")
        assert tank.has("pz", "motion")
    else:
        tank(f"{ground} look")
        tank.refuses(f"move pz {order} motion", "D2.4")


def test_d2_18_a_hex_may_be_paid_for_dearly(tank):
    assert "Left to you" not in tank("move pz K3 mp:7").text
    assert tank["pz"].mp_spent == 8


def test_d2_17_only_a_stopped_vehicle_delays(tank):
    tank("spend pz 2; move pz K3")
    tank.refuses("spend pz 1", "D2.17")
    tank.refuses("spend pz 2 vca:sw", "D2.17")
    tank("spend pz 1 vca:sw; stop pz; spend pz 1")
    assert tank["pz"].mp_spent == 7


def test_d2_5_esb_is_tried_once_and_its_dr_is_left_to_the_players(tank):
    assert "the ESB DR, at +2 for 2 MP and +2 if it is German-built" in tank("move pz K3 esb:2").text
    tank.refuses("move pz K4 esb:3", "D2.5", saying="one ESB DR")
    assert "ESB" not in tank("move pz K4 mp:13").text


def test_d5_341_a_recalled_afv_stops_only_to_unload(plain):
    plain("place SPW251/1 K2 id:ht vca:se; mark ht recalled; start side:allied phase:CCPh; next dice:3,4; next to:MPh")
    plain.refuses("spend ht 1", "D5.341")
    plain.refuses("move ht K3 esb:1", "D5.341")
    assert "shortest way" in plain("move ht K3").text
    plain.refuses("stop ht", "D5.341")
    plain("next")
    assert plain.has("ht", "motion")


def test_d5_341_a_recalled_afv_with_passengers_may_stop(plain):
    plain("place SPW251/1 K2 id:ht vca:se; place 4-6-7 K2 id:sq nation:german; load sq ht; mark ht recalled")
    plain("start side:allied phase:CCPh; next dice:3,4; next to:MPh; move ht K3; stop ht; next")
    assert not plain.has("ht", "motion")


@pytest.mark.parametrize(
    ("mover", "enemy", "may_stay"),
    [
        ("PzKpfwIVH K2", "IS-2 K3", True),
        ("SPW251/1 K2", "IS-2 K3", False),
        ("SPW251/1 K2", "ZIS-5 K3", True),
        ("SPW251/1 K2", "IS-2 K3 wreck", True),
        ("Blitz K2", "T-70 K3", False),
        ("PzKpfwIIIN K2", "KV-1M42 K3", False),
        ("PzKpfwIIIN K2", "T-70 K3", True),
    ],
)
def test_d2_6_it_stays_with_an_enemy_afv_only_if_it_could_knock_that_out(plain, mover, enemy, may_stay):
    plain(f"place {mover} id:v vca:se; place {enemy} id:foe vca:nw; start phase:MPh")
    assert ("D2.6" not in plain("move v K3").rules) == may_stay == plain.send("stop v").ok
    if not may_stay:
        plain.refuses("next", "D2.6")
        assert "D2.6" not in plain("move v K4; stop v; next").rules


def test_d2_6_a_broken_gun_is_no_threat(tank):
    tank("place T-70 K3 id:foe; mark pz ma-malfunctioned; move pz K3")
    tank.refuses("stop pz", "D2.6")
    tank.refuses("move pz K4 esb:1", "D2.6")
    tank("eliminate foe burn; stop pz; next")


@pytest.mark.parametrize("marker", ["immobilized", "bogged", "mired", "dug-in"])
def test_d8_5_a_stuck_vehicle_still_turns_its_turret(plain, marker):
    plain(f"place PzKpfwIVH K2 id:pz vca:se; mark pz {marker}; start phase:MPh")
    plain.refuses("spend pz 1 vca:sw", "D.7")
    plain("spend pz 1 tca:sw")
    assert (plain["pz"].vca, plain["pz"].tca) == ("K3/L2", "J2/K3")


def test_d8_21_bogging_ends_its_mph_and_its_fire(tank):
    tank("terrain K3 woods; place T-70 K7 id:foe vca:se; move pz K3 dice:6,6")
    tank.refuses("spend pz 2 tca:sw", "D8.21")
    tank.refuses("aim pz foe", "D8.21")
    tank("next to:AFPh; aim pz foe")


def test_d3_3_bounding_first_fire_ends_when_another_unit_moves(tank):
    tank("place T-70 K7 id:foe vca:se; place M4 A1 id:b nation:german; move pz K3; aim pz foe; move b A2")
    tank.refuses("aim pz foe", "D3.3")


def test_d3_12_the_turret_turns_with_a_stop_and_at_half_the_rate_in_woods(tank):
    tank("move pz K3")
    tank.refuses("stop pz tca:w", "D3.12")
    assert tank("stop pz tca:sw").state["counters"]["pz"]["tca"] == "J3/K4"
    tank("terrain K4 woods")
    tank.refuses("move pz K4 mp:3 tca:ne", "D3.12")
    tank("move pz K4 mp:4 tca:ne")


def test_d1_33_there_is_no_turret_to_turn(plain):
    plain("place StuGIIIB K2 id:stug vca:se; start phase:MPh")
    plain.refuses("move stug K3 tca:sw", "D1.33")
    plain.refuses("spend stug 1 tca:sw", "D1.33")


def test_a_far_move_names_the_counter_that_closes_the_only_way(plain):
    plain(f"define Slow like:PzKpfwIVH mp:4; place Slow K2 id:pz vca:se; {LANE}")
    plain("place StuGIIIB K3 id:stug; start phase:MPh")
    assert "push" not in plain.refuses("move pz K4", "B6.431", saying="closed by stug").text


def test_a_far_move_by_road_keeps_to_the_road(tank):
    tank.refuses("move pz K4 road", saying="by road")
    tank("hexside K2 L2 road; hexside L2 L3 road; hexside L3 K4 road")
    assert tank("move pz K4 road").text.startswith("pz moves to K4 by L2, L3.")


@pytest.mark.parametrize(
    "order",
    ["move pz K3 mp:2 drm:1", "spend pz 1 drm:1", "push pz here mp:1", "push pz here road", "push pz there mp:1 drm:1"],
)
def test_an_option_that_could_do_nothing_is_refused(tank, order):
    tank("place T-70 K2 id:here wreck; place T-70 K3 id:there wreck")
    tank.refuses(order)
    tank(" ".join(word for word in order.split() if word != order.split()[-1]))


def test_there_is_no_bog_drm_on_an_own_board(t):
    t("place PzKpfwIVH K2 id:pz; start phase:MPh")
    t.refuses("move pz K3 drm:1", saying="own board")


def test_a_sw_has_no_other_weapon_to_repair(t):
    t("place squad K2 id:sq nation:german; place LMG K2 id:lmg nation:german; mark lmg malfunctioned; start")
    t.refuses("repair lmg weapon:cmg dice:1", saying="has no CMG")


def test_d2_3_room_for_bypass_is_left_to_the_players(tank):
    assert "Left to you: whether K3/L2 has room" in tank("terrain K3 woods; move pz K3 bypass:L2").text
    assert "Left to you" not in tank("move pz L3").text


def test_d15_47_a_motorcycle_never_bogs_and_its_wreck_check_is_announced(plain):
    plain("define Bike like:Kfz1 drive:motorcycle; place Bike K2 id:bike vca:se; terrain K4 stream; start phase:MPh")
    assert "D15.46" not in plain("move bike K3").rules
    assert "D15.46" in plain("move bike K4").rules
    assert plain("move bike K5").rolls == []
    plain.refuses("move bike K4 reverse", "D15.42")


def test_cost_judges_a_bypass_as_move_does(tank):
    assert tank("cost pz K3 bypass:L2").answer["blocked"]
    assert tank("terrain K3 woods; cost pz K3 bypass:K4").answer["blocked"]
    assert "has room for Bypass" in tank("cost pz K3 bypass:L2").text


def test_d2_33_a_vehicle_stands_in_bypass_but_cannot_turn_there(tank):
    tank("terrain K3 woods; move pz K3 bypass:L2; stop pz")
    tank.refuses("spend pz 1 vca:sw", "D2.33")
    tank("next")
    assert tank.game.find("pz").bypass == "L2"


def test_d12_1_a_wagon_pays_nothing_to_start_or_stop(plain):
    plain("define Cart like:Kfz1 drive:wagon mp:8; place Cart K2 id:cart vca:se; terrain K4 open level:1")
    assert "3 of 8 MF" in plain("start phase:MPh; move cart K3,K4; stop cart").text


@pytest.mark.parametrize(("mover", "armor", "may_stay"), [("PzKpfwIVH", 14, True), ("T-70", 8, False)])
def test_d2_6_a_final_to_kill_number_of_5_is_a_threat_and_4_is_not(plain, mover, armor, may_stay):
    plain(f"define Box like:T-70 hull_af:{armor}/{armor}/{armor} turret_af:{armor}/{armor}/{armor}")
    plain(f"place {mover} K2 id:v vca:se nation:german; place Box K3 vca:nw; start phase:MPh; move v K3")
    assert plain.send("stop v").ok == may_stay
