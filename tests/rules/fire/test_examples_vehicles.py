"""A vehicle's weapons and armor: the rulebook's examples in D1 to D4 and D8, and the boundaries of those rules."""

import pytest

NOTHING, POINT_BLANK = "6,5", -1


def drm(t, order):
    return t(f"aim {order}").answer["drm"]


@pytest.fixture
def panzer(plain):
    plain("place PzKpfwIVH X5 id:pz vca:X6/Y6 tca:W6/X6 aamg; expose pz; place 4-4-7 Z5 id:a nation:russian")
    plain("place 6-2-8 Z3 id:b nation:russian; place 5-2-7 V5 id:c nation:russian; start phase:PFPh")
    return plain


def test_d3_51_ex_each_turret_weapon_pays_for_the_same_turn(panzer):
    assert (drm(panzer, "pz c weapon:aamg"), drm(panzer, "pz a weapon:cmg")) == (0, 2)
    panzer(f"fire pz a weapon:cmg dice:{NOTHING}")
    assert drm(panzer, "pz a") == 2 + POINT_BLANK
    panzer("fire pz a dice:1,6,6,5")
    assert (drm(panzer, "pz a"), drm(panzer, "pz b")) == (-1 + POINT_BLANK, 1)


def test_d3_51_ex_a_turn_of_the_hull_costs_the_turret_too(panzer):
    assert drm(panzer, "pz b weapon:bmg") == 4
    panzer(f"fire pz b weapon:bmg dice:{NOTHING}")
    assert drm(panzer, "pz b") == 5


def test_d2_321_ex_the_turret_of_a_vehicle_in_bypass(plain):
    plain("define Puma like:PzKpfwIVH turret:ST; place Puma K5 id:psw bypass:L4 vca:se; expose psw; start phase:PFPh")
    ahead, beside, also_beside, behind = "L5", "K8", "I7", "K4"
    assert [drm(plain, f"psw {hex} weapon:cmg") for hex in (ahead, beside, behind)] == [0, 3, 4]
    plain(f"place 4-4-7 {beside} id:a nation:russian; place 6-2-8 {also_beside} id:b nation:russian")
    plain("fire psw a dice:1,6,6,5")
    assert drm(plain, "psw a") == -1
    assert drm(plain, "psw b") == 2


def test_d2_35_in_bypass_a_bow_weapon_has_the_narrow_arc(plain):
    plain("place PzKpfwIVH K5 id:pz bypass:L4 vca:se; start phase:PFPh; aim pz L7 weapon:bmg")
    plain.refuses("aim pz K7 weapon:bmg", "D2.35")


@pytest.mark.parametrize(("hex", "facing"), [("L7", "front"), ("K7", "side"), ("J2", "rear"), ("J4", "side")])
def test_d2_32_the_target_facing_in_bypass_goes_by_the_firers_hex(plain, hex, facing):
    plain(f"place PzKpfwIVH K5 id:pz bypass:L4 vca:se; place T-34/85 {hex} id:t34; start side:allied phase:PFPh")
    assert f"{facing} armor" in plain("aim t34 pz").text


@pytest.mark.parametrize(("marker", "fp"), [("ce", 24), ("immobilized", 15), ("bogged", 15)])
def test_d8_5_a_stuck_tank_cannot_use_its_bmg_in_its_own_hex(plain, marker, fp):
    plain(f"place PzKpfwIVH K5 id:pz vca:ne; mark pz {marker}; place 4-4-7 K5 id:ivan nation:russian; start phase:PFPh")
    assert plain("aim pz ivan weapon:mg").answer["fp"] == fp


def test_d8_5_the_bmg_still_bears_in_the_phase_in_which_it_is_immobilized(plain):
    plain("place PzKpfwIVH K5 id:pz vca:ne; place 4-4-7 K5 id:ivan nation:russian; start phase:PFPh")
    plain("mark pz immobilized; aim pz ivan weapon:bmg; next to:AFPh")
    plain.refuses("aim pz ivan weapon:bmg", "D8.5")


@pytest.mark.parametrize(("origin", "bears"), [("K4", True), ("K6", False)])
def test_d8_5_a_bow_gun_meets_only_what_comes_in_from_ahead(plain, origin, bears):
    plain(f"place StuGIIIG K5 id:stug vca:ne; mark stug immobilized; place T-34/85 {origin} id:t34")
    plain("start side:allied phase:MPh; move t34 K5")
    assert plain.send("aim stug t34").ok == bears
    plain("next")
    plain.refuses("aim stug t34", "D8.5")


@pytest.mark.parametrize(("gun", "fires"), [("75L", False), ("bmg", True)])
def test_d4_223_a_wall_masks_a_bmg_unless_it_is_the_ma(plain, gun, fires):
    plain(f"define Box like:PzKpfwIVH gun:{gun}; place Box K5 id:v vca:se; hexside K5 K6 wall; start phase:PFPh")
    assert plain.send("aim v K8 weapon:bmg").ok == fires


@pytest.mark.parametrize(("weapon", "normal", "fp"), [("bmg", 8, 3), ("aamg", 8, 2), ("cmg", 12, 5)])
def test_d1_8_the_normal_range_of_each_mg(plain, weapon, normal, fp):
    plain("place PzKpfwIVH A5 id:pz vca:e aamg; expose pz; start phase:PFPh")
    hexes = [f"{chr(ord('A') + normal + more)}5" for more in (0, 1)]
    assert [plain(f"aim pz {hex} weapon:{weapon}").answer["fp"] for hex in hexes] == [fp, fp / 2]


@pytest.mark.parametrize(
    ("before", "fp"),
    [
        ("", 8),
        ("next to:AFPh", 4),
        ("next; move pz K3; stop pz", 4),
        ("next; move pz K3", 2),
        ("next; move pz K3; next to:AFPh", 4),
        ("next; move pz K3 mp:12; next to:AFPh", 2),
    ],
)
def test_d3_31_d3_53_d2_42_mg_are_halved_by_phase_and_by_motion(plain, before, fp):
    plain(f"place PzKpfwIVH K2 id:pz vca:se; start phase:PFPh; {before}")
    assert plain("aim pz K7 weapon:mg").answer["fp"] == fp


@pytest.mark.parametrize(("fixed", "moves", "expected"), [("yes", True, -1), ("no", True, -2), ("yes", False, 0)])
def test_d1_81_a_fixed_bmg_is_plus_1_against_a_mover(plain, fixed, moves, expected):
    plain(f"define Box like:PzKpfwIVH fixed_bmg:{fixed}; place Box K2 id:v vca:se; place 4-4-7 K7 id:a nation:russian")
    plain("start side:allied phase:MPh; move a K6" if moves else "start phase:PFPh")
    assert drm(plain, "v a weapon:bmg") == expected


def test_d1_82_a_cmg_that_fires_elsewhere_loses_the_acquisition(duel):
    duel("start phase:PFPh; fire pz t34 dice:5,6; fire pz K6 weapon:bmg dice:6,5")
    assert duel.game.find("pz").acquired
    duel("fire pz K5 weapon:cmg dice:6,5")
    assert not duel.game.find("pz").acquired


def test_d3_71_ex_an_is_3_runs_low_and_then_out(plain):
    plain("place IS-3 K2 id:js vca:se; start side:allied phase:PFPh")
    assert plain("fire js K7 dice:6,6").answer["result"] == "malfunction"
    assert plain("undo; fire js K7 dice:6,5").answer["result"] == "low-ammo"
    plain("undo; mark js low-ammo")
    assert plain("fire js K7 dice:6,4").answer["result"] == "malfunction"
    plain("undo; fire js K7 dice:6,5")
    assert plain.has("js", "ma-disabled", "recalled")


def test_d3_32_ex_a_turret_turned_to_fire_at_a_stone_building(plain):
    plain("place T-34/85 F7 id:t34 vca:E7/F6; terrain J5 stone-building; place 4-6-7 J5 id:sq nation:german")
    plain("start phase:DFPh")
    assert drm(plain, "t34 sq") == 1 + 1 + 3


def test_d9_4_ex_a_wreck_that_one_end_cannot_see_is_no_hindrance(plain):
    assert plain("place T-70 R1 wreck; los O2 S2").answer["hindrance"] == 1
    plain("terrain P1 stone-building")
    assert [plain(order).answer["hindrance"] for order in ("los O2 S2", "los S2 O2")] == [0, 0]


def test_d_8_ex_a_hmg_hits_a_halftrack_and_then_its_crew(plain):
    plain("place SPW251/1 K1 id:ht vca:se; place T-70 K4 wreck; place 7-4-7 K6 id:gi nation:american")
    plain("place HMG K6 id:hmg nation:american holder:gi; start phase:MPh; move ht K2")
    assert plain("aim hmg ht ammo:ap").answer["drm"] == 4
    reply = plain("fire hmg ht ammo:ap dice:1,4,2,3,2,2")
    assert "NMC" in reply.text and not plain.has("ht", "stunned")


def test_d_6_an_exposed_crew_takes_no_drm_for_moving(plain):
    plain("place SPW251/1 K1 id:ht vca:se; place 4-4-7 K5 id:ivan nation:russian; start phase:MPh; move ht K2")
    assert drm(plain, "ivan ht") == 2


@pytest.mark.parametrize("size", [-2, -1, 0, 1, 2])
def test_d1_7_target_size_is_a_drm_to_hit(duel, size):
    duel(f"define Box like:T-34/85 size:{size}; place Box K8 id:box vca:ne nation:russian; start phase:PFPh")
    assert drm(duel, "pz box") == 1 + size


@pytest.mark.parametrize(
    ("terrain", "bypass", "tem"), [("woods", "", 1), ("stone-building", "", 3), ("woods", "bypass:L8", 0)]
)
def test_d4_1_d2_38_a_vehicle_has_its_hexs_tem_but_not_in_bypass(duel, terrain, bypass, tem):
    duel(f"terrain K9 {terrain}; remove t34; place T-34/85 K9 id:t34 vca:ne {bypass}; start phase:PFPh")
    assert drm(duel, "pz t34") == 1 + tem


def test_d2_41_motion_is_plus_2_to_hit_in_any_phase(duel):
    duel("mark t34 motion; start phase:PFPh")
    assert drm(duel, "pz t34") == 1 + 2


def test_d8_4_a_vehicle_that_bogs_as_it_moves_is_a_moving_target_but_not_as_it_tries_to_get_out(duel):
    duel("terrain L7 marsh; start side:allied phase:MPh; move t34 K8 dice:6,6")
    assert duel.has("t34", "bogged") and drm(duel, "pz t34") == 1 + 2
    duel("undo; mark t34 bogged; unbog t34 dice:5,1")
    assert drm(duel, "pz t34") == 1


def test_d9_54_a_dug_in_afv_is_small_and_hull_down(duel):
    duel("mark t34 dug-in; start phase:PFPh")
    assert drm(duel, "pz t34") == 1 + 1
    assert "To Kill" not in str(duel("fire pz t34 dice:3,2").rolls)


def test_d_3_a_vehicle_that_prep_fires_neither_moves_nor_fires_again(duel):
    duel("start phase:PFPh; fire pz K5 weapon:cmg dice:6,5; next")
    duel.refuses("move pz K3", "D.3")
    duel("next to:AFPh")
    duel.refuses("aim pz t34", "D.3")


def test_d3_32_only_a_ma_that_alone_fired_and_kept_its_rof_fires_in_the_afph(duel):
    duel("start phase:MPh; fire pz t34 dice:1,6,6,6; next to:AFPh; aim pz t34")
    duel.refuses("aim pz K5 weapon:cmg", "D3.32")


def test_d3_54_only_a_mg_that_is_the_ma_tries_to_kill(duel):
    duel("place SPW251/1 K5 id:ht vca:se; start phase:PFPh; aim ht t34")
    duel.refuses("aim pz t34 weapon:cmg", "D3.54")


def test_d3_51_after_turning_to_fire_at_nobody_the_turret_turns_no_more(panzer):
    panzer(f"fire pz Z6 weapon:cmg dice:{NOTHING}; aim pz Z7")
    panzer.refuses("aim pz b", "D3.51")


@pytest.mark.parametrize(
    ("ground", "announced"),
    [
        ("hexside K9 K8 wall", True),
        ("terrain K9 gully", True),
        ("hexside K9 K8 hedge", False),
        ("hexside K9 K8 wall; put pz K1", False),
        ("hexside K9 K8 wall; put pz F8", False),
    ],
)
def test_d4_3_an_underbelly_hit_is_announced(duel, ground, announced):
    duel(f"{ground}; start side:allied phase:MPh; move t34 K8")
    assert ("D4.3" in duel("aim pz t34").rules) == announced


def test_d15_5_fire_at_a_motorcycle_is_announced(duel):
    duel("define Bike like:GAZ-67B drive:motorcycle; place Bike K5 id:bike; start phase:PFPh")
    assert all("D15.5" in duel(order).rules for order in ("aim pz bike", "aim pz bike weapon:cmg"))
