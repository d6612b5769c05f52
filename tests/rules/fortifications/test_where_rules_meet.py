"""Where "?", floors, fortifications and Infantry's weapons meet."""

import pytest


@pytest.fixture
def tower(plain):
    """A stone building of three hexes and two upper floors, with its stairwell in K5."""
    plain("terrain K5 stone-building floors:2 stairwell; terrain K6 stone-building floors:2")
    plain("terrain K7 stone-building floors:2")
    return plain


@pytest.fixture
def trenches(plain):
    """Trenches from K5 to K7, which lead to the woods in K8."""
    plain("terrain K8 woods")
    for row in (5, 6, 7):
        plain(f"place trench K{row} id:t{row} side:axis")
    plain("place 4-6-7 K5 id:sq nation:german inside:t5")
    return plain


@pytest.fixture
def ambush(plain):
    plain("terrain K5 woods; place 4-4-7 K5 id:ivan nation:russian concealed")
    return plain


@pytest.mark.parametrize(
    ("ground", "to", "plain_mf"),
    [
        ("terrain K6 stone-building floors:2", "K5h1", 1),
        ("terrain K5 factory", "K6", 1),
        ("hexside K5 K6 rowhouse", "K6", 3),
    ],
)
def test_a7_7_an_encircled_unit_pays_double_indoors_too(tower, ground, to, plain_mf):
    tower(f"{ground}; place 4-6-7 K5 id:sq nation:german; mark sq encircled")
    tower("start phase:MPh")
    assert tower(f"cost sq {to}").answer["total"] == 2 * plain_mf


def test_a7_72_a_unit_with_no_way_down_pays_double_only_for_its_first_location(tower):
    tower("place 4-6-7 K5h1 id:sq nation:german; place 4-4-7 K5 id:ivan nation:russian; start phase:MPh")
    tower("move sq K5h2")
    assert tower["sq"].mp_spent == 2 and tower.has("sq", "encircled")
    assert tower("cost sq K6h2").answer["total"] == 2


def test_b27_54_there_is_no_snap_shot_along_a_trench(trenches):
    trenches("place 4-4-7 O6 id:ivan nation:russian; start phase:MPh; move sq K6")
    trenches.refuses("aim ivan sq snap", "B27.54")
    trenches("move sq L6")
    assert trenches("aim ivan sq snap").answer["fp"] == 2


@pytest.mark.parametrize("obstacle", ["mines K6 factors:6", "wire K6"])
def test_b27_54_a_rout_keeps_to_its_trench_past_mines_and_wire(trenches, obstacle):
    trenches(f"place {obstacle} side:axis; mark sq broken; place 4-4-7 K4 id:ivan nation:russian")
    trenches("start phase:RtPh; rout sq")
    assert trenches["sq"].hex == "K8"


def test_b27_54_a_far_move_keeps_to_its_trench_past_mines(trenches):
    trenches("place mines K6 side:axis factors:6; place 8-0 K5 id:ldr nation:german inside:t5")
    trenches("start phase:MPh; move sq,ldr K7")
    assert (trenches["sq"].mp_spent, trenches["sq"].inside) == (2, "t7")


def test_b28_44_a_far_move_keeps_indoors_past_mines(tower):
    tower("place mines K6 side:axis factors:6; place 4-6-7 K5 id:sq nation:german; start phase:MPh")
    assert "K7 by K6" in tower("move sq K7").text


@pytest.mark.parametrize(("check", "state"), [("2,3", "concealed"), ("3,4", "concealed pinned"), ("4,4", "broken")])
def test_b28_411_mines_take_a_question_mark_only_from_a_unit_that_they_break(plain, check, state):
    plain("terrain K5 woods; place mines K5 side:allied factors:6; place 4-4-7 K1 id:ivan nation:russian")
    plain(f"place 4-6-7 K6 id:sq nation:german concealed; start phase:MPh; move sq K5 assault dice:3,4,{check}")
    assert [each for each in ("concealed", "pinned", "broken") if plain.has("sq", each)] == state.split()


def test_b28_411_dummies_among_mines_take_a_check_as_the_unit_with_them_does(plain):
    plain("terrain K5 woods; place mines K5 side:allied factors:6; place 4-4-7 K1 id:ivan nation:russian")
    plain("place 4-6-7 K6 id:sq nation:german concealed; place dummy K6 id:bluff side:axis; start phase:MPh")
    plain("move sq,bluff K5 assault dice:3,4,2,3,2,3")
    assert "bluff" in plain


def test_b28_51_a_vehicle_that_nobody_sees_is_immobilized_under_its_question_mark(plain):
    plain("terrain K3 woods; place at-mines K6 side:allied factors:5; place 4-4-7 K1 id:ivan nation:russian")
    plain("place PzIVH K7 id:pz vca:K6/L6 concealed; start phase:MPh; move pz K6 dice:1,6,5,2,3")
    assert plain.has("pz", "immobilized") and plain.has("pz", "concealed")


def test_a22_4_mines_attack_a_unit_with_a_ft_at_minus_1(plain):
    plain("place mines K5 side:allied factors:6; place 8-3-8 K6 id:sq nation:german; place FT K6 holder:sq")
    plain("place 8-3-8 K6 id:other nation:german; start phase:MPh; move sq,other K5 dice:4,5,6,5")
    assert plain.has("sq", "pinned") and not plain.has("other", "pinned")


def test_a12_15_mines_attack_a_unit_again_as_it_is_turned_back(ambush):
    ambush("place mines K4 side:allied factors:6; place 4-6-7 K4 id:sq nation:german; start phase:MPh")
    ambush("move sq K5 dice:6,5,3,4,4,4")
    assert ambush.has("sq", "broken") and ambush["sq"].hex == "K4"


@pytest.mark.parametrize(
    "dug", ["foxhole K4 id:dug side:axis", "trench K4 id:dug side:axis; place trench K5 side:allied"]
)
def test_a12_15_a_unit_that_is_turned_back_has_its_entrenchment_only_after_first_fire(ambush, dug):
    ambush(f"place {dug}; place 4-6-7 K4 id:sq nation:german inside:dug; start phase:MPh; move sq K5")
    assert ambush("aim ivan sq").answer["drm"] == -2
    ambush("next")
    assert ambush("aim ivan sq").answer["drm"] == 2


def test_a12_15_a_unit_that_is_turned_back_has_no_crest_status(ambush):
    ambush("terrain K4 gully; place 4-6-7 K4 id:sq nation:german crest:K5; start phase:MPh; move sq K5")
    assert (ambush["sq"].hex, ambush["sq"].crest) == ("K4", None)


@pytest.mark.parametrize(("dr", "searches"), [(2, True), (3, False), (4, False)])
def test_b26_4_a_search_is_made_only_from_beneath_wire_and_with_the_mf_for_it(ambush, dr, searches):
    ambush("place wire K4 id:coil side:allied; place 4-6-7 K3 id:sq nation:german; start phase:MPh")
    ambush.refuses("move sq K4 search:K5 dice:1,6", "B26.4")
    ambush(f"move sq K4,coil search:K5 dice:{dr},1,6")
    assert ambush.has("ivan", "concealed") != searches


def test_b26_4_a_unit_on_wire_makes_no_search_in_place(ambush):
    ambush("place wire K4 side:allied; place 4-6-7 K3 id:sq nation:german; start phase:MPh; move sq K4")
    ambush.refuses("move sq K4 search:K5 dice:1,6", "B26.4")


@pytest.mark.parametrize(("phase", "thrown"), [("MPh", 0), ("PFPh", 2)])
@pytest.mark.parametrize(("hex", "tem"), [("K4", 3), ("K6", 5)])
def test_b30_31_a_dc_reaches_a_pillbox_from_any_side(plain, phase, thrown, hex, tem):
    plain("place pillbox K5 id:box side:allied factors:1+3+5 vca:K4/L4")
    plain(f"place 4-4-7 K5 nation:russian inside:box; place 8-3-8 {hex} id:sq nation:german")
    plain(f"place DC {hex} id:dc holder:sq; start phase:{phase}")
    assert plain("aim dc box").answer["drm"] == tem + thrown


def test_b30_31_a_dc_that_was_placed_from_behind_goes_off_against_the_walls(plain):
    plain("place pillbox K5 id:box side:allied factors:1+3+5 vca:K4/L4")
    plain("place 4-4-7 K5 id:ivan nation:russian inside:box; place 8-3-8 K6 id:sq nation:german")
    plain("place DC K6 id:dc holder:sq; start phase:MPh; fire dc box; next to:AFPh")
    assert plain("fire dc dice:4,4,2,3").answer["effect"] == "NMC"


def test_a23_6_a_dc_is_thrown_past_the_floors_between_to_the_ground(tower):
    tower("place 8-3-8 K6h2 id:sq nation:german; place DC K6h2 id:dc holder:sq")
    tower("place 4-4-7 K6 id:ivan nation:russian; place 4-4-7 K6h1 id:boris nation:russian; start phase:PFPh")
    tower.refuses("aim dc boris", "A23.6")
    assert tower("fire dc ivan dice:4,4,5,4").answer["effect"] == "NMC"
    assert tower.has("ivan", "broken")


def test_a24_1_a_grenade_drops_to_the_ground_floor_but_in_an_interior_hex(tower):
    tower("place 8-3-8 K6h2 id:a nation:german; place 8-3-8 K7h2 id:b nation:german")
    for hex in ("J5", "J6", "L5", "L6"):
        tower(f"terrain {hex} stone-building floors:2")
    tower("start phase:MPh")
    tower.refuses("smoke a K6 dice:1", "A24.1")
    assert tower("smoke b K7 dice:1").answer["placed"]


@pytest.mark.parametrize(("squads", "pinned"), [(2, False), (3, True)])
def test_a5_131_mines_attack_an_overstacked_unit_at_minus_1(plain, squads, pinned):
    plain("; ".join(["place 4-6-7 K5 nation:german"] * squads))
    plain("place mines K5 side:allied factors:6; place 4-6-7 K6 id:sq nation:german; start phase:MPh")
    plain("move sq K5 dice:4,5,6,5")
    assert plain.has("sq", "pinned") == pinned


def test_the_owner_of_mines_hears_that_they_attack_a_question_mark(plain):
    plain("terrain K5 woods; place mines K5 side:allied factors:6; place 4-4-7 K1 id:ivan nation:russian")
    plain("as axis; place 4-6-7 K6 id:zorro nation:german concealed; as all; start phase:MPh")
    log = plain("as axis; move zorro K5 assault dice:3,4,2,3; as allied; log").text
    assert 'The mines in K5 attack a "?"' in log and "zorro" not in log


@pytest.mark.parametrize(("shot", "outside"), [("sq ivan dice:6,5", 0), ("mtr ivan dice:4,1,6,5", 1)])
def test_a8_22_fire_at_a_pillbox_leaves_no_residual_fp_in_it(plain, shot, outside):
    plain("place pillbox K5 id:box side:allied factors:1+3+5 vca:K4/L4; place 4-4-7 K5 id:ivan nation:russian")
    plain("place 4-6-7 K1 id:sq nation:german; place MTR K1 id:mtr holder:sq; start side:allied phase:MPh")
    plain(f"move ivan box; fire {shot}")
    assert [plain(f"look {where}").answer["residual"] for where in ("box", "K5")] == [0, outside]


@pytest.fixture
def lane(plain):
    """A Fire Lane from K1 to K9, and a Russian squad in J5 that has yet to move."""
    plain("terrain L5 woods; place 4-6-7 L5 nation:german concealed")
    plain("place 4-6-7 K1 id:sq nation:german; place HMG K1 id:hmg holder:sq")
    plain("place 4-4-7 J3 id:bait nation:russian; place 4-4-7 J5 id:ivan nation:russian")
    plain("start side:allied phase:MPh; move bait K3; fire hmg bait lane:K9 dice:6,5")
    return plain


def test_a12_15_a_fire_lane_attacks_a_unit_again_as_it_is_turned_back(lane):
    lane("move ivan K5 dice:6,4; move ivan L5 dice:4,4,5,4")
    assert lane.has("ivan", "broken")


def test_a12_154_a_search_of_a_fire_lane_may_cost_a_casualty(lane):
    lane("move ivan J5 search:K5 dice:2,1")
    assert lane["ivan"].type == "half-squad"


def test_a11_2_plain_words_withdraw_a_unit_from_melee(tower):
    tower("place 4-6-7 K5 id:sq nation:german; place 4-4-7 K5 id:ivan nation:russian; mark sq melee; mark ivan melee")
    tower("start phase:CCPh; withdraw sq to K5h1; next dice:6,5,3,4")
    assert tower["sq"].floor == 1


@pytest.mark.parametrize(("inside", "mf"), [("inside:t5", 1), ("", 2)])
def test_a23_3_a_dc_is_placed_along_a_trench_for_the_mf_of_that_step(plain, inside, mf):
    plain("terrain K6 woods; place trench K5 id:t5 side:allied; place trench K6 id:t6 side:allied")
    plain(f"place 8-3-8 K5 id:sq nation:german {inside}; place DC K5 id:dc holder:sq")
    plain("place 4-4-7 K6 nation:russian inside:t6; start phase:MPh")
    assert plain("aim dc K6").answer["mf"] == mf
