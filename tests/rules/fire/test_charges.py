"""Demolition Charges, Placed and Thrown (A23, C7.346)."""

import pytest

from bot.panel.labels import label_of

IVAN = "place 4-4-7 K3 id:ivan nation:russian"


@pytest.fixture
def sapper(plain):
    plain("terrain K2 stone-building; place 4-6-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq")
    return plain


def purposes(t):
    return [roll.purpose for roll in t.reply.rolls]


def test_a23_3_ex_a_dc_is_placed_for_the_cost_of_entry_and_meets_no_wall(sapper):
    sapper(f"terrain K3 wooden-building; hexside K2 K3 wall; {IVAN}; start phase:MPh; fire dc K3")
    assert (sapper["sq"].mp_spent, sapper["dc"].hex, sapper["dc"].holder) == (3, "K3", None)
    sapper.refuses("fire dc", "A23.4")
    sapper("terrain K3 open; next to:AFPh")
    assert {"column": 30, "drm": 0}.items() <= sapper("aim dc").answer.items()


def test_a23_3_placing_takes_mf_and_an_adjacent_location(sapper):
    sapper("terrain J3 woods level:1; start phase:MPh; move sq K3")
    sapper.refuses("fire dc J3", "A23.3", saying="4 MF")
    sapper.refuses("fire dc K5", "A23.3")
    sapper.refuses("fire dc K3", "A23.61")


@pytest.mark.parametrize("dice", ["2,3,5,4", "2,3,4,4"])
def test_a23_3_a_placer_who_breaks_or_is_pinned_keeps_his_dc(sapper, dice):
    sapper(f"{IVAN}; start phase:MPh; fire dc K3; fire ivan sq dice:{dice}")
    assert (sapper["dc"].hex, sapper["dc"].holder) == ("K2", "sq")


def test_a23_3_a_placer_who_is_lost_leaves_his_dc_where_he_fell(sapper):
    sapper(f"{IVAN}; start phase:MPh; fire dc K3; eliminate sq")
    assert (sapper["dc"].hex, sapper["dc"].holder) == ("K2", None)


def test_a23_3_harm_on_a_later_step_leaves_the_dc_placed(sapper):
    sapper(f"{IVAN}; start phase:MPh; fire dc K3; move sq K1; mark sq broken")
    assert sapper["dc"].hex == "K3"


def test_a23_4_upkeep_sets_off_a_dc_with_the_cx_of_its_placing(sapper):
    sapper("place 4-4-7 K4 id:ivan nation:russian; start phase:MPh; move sq K3 double; fire dc K4; next to:AFPh")
    assert sapper("aim dc").answer["drm"] == 1
    sapper("next dice:4,4,1,2")
    assert "dc" not in sapper and purposes(sapper) == ["IFT", "Morale check"]


@pytest.mark.parametrize(
    ("unit", "dice", "dud"), [("4-6-8", "6,5", False), ("4-6-8", "6,6", True), ("4-6-7", "6,4", True)]
)
def test_a23_2_a23_4_a_dud_harms_nobody(plain, unit, dice, dud):
    plain(f"place {unit} K2 id:sq nation:german; place DC K2 id:dc holder:sq; {IVAN}; start phase:PFPh")
    reply = plain(f"fire dc ivan dice:{dice},1,2,6,6")
    assert (len(reply.rolls) == 1, "dc" in plain) == (dud, False)


def test_a23_2_a_half_squad_that_places_a_dc_has_no_fire_of_its_own(plain):
    plain(f"place 2-4-8 K2 id:hs nation:german; place DC K2 id:dc holder:hs; {IVAN}; start phase:MPh")
    plain("fire dc K3; next to:AFPh")
    plain.refuses("aim hs ivan", "A7.35")


def test_a23_1_concealment_counts_as_it_was_when_the_dc_was_placed(sapper):
    sapper(f"terrain K3 woods; {IVAN}; mark ivan concealed; start phase:MPh; fire dc K3; next to:AFPh")
    assert sapper("unmark ivan concealed; aim dc").answer["column"] == 12


@pytest.mark.parametrize(("phase", "drm"), [("PFPh", 2), ("AFPh", 3)])
def test_a23_6_a23_62_a_thrown_dc_is_at_plus_2_and_1_more_in_the_afph(sapper, phase, drm):
    assert sapper(f"{IVAN}; start phase:{phase}; aim dc ivan").answer["drm"] == drm
    assert f"with a DRM of +{drm + 4}" in sapper.last.text


def test_a23_6_the_second_dr_strikes_all_with_the_thrower_even_on_a_12(plain):
    plain(f"place 4-6-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq; {IVAN}")
    plain("place 4-6-7 K2 id:mate nation:german; start phase:PFPh; fire dc ivan dice:6,5,1,2,4,5,6,5,6,5")
    assert plain.has("sq", "broken") and plain.has("mate", "broken")


def test_a23_6_a_dc_is_never_thrown_uphill_and_spares_a_thrower_two_levels_up(sapper):
    sapper("terrain K2 open level:2; terrain K1 open level:3; start phase:PFPh")
    sapper.refuses("fire dc K1", "A23.6")
    sapper.refuses("fire dc K4", "A23.6")
    sapper(f"{IVAN}; fire dc ivan dice:6,5,1,2")
    assert purposes(sapper) == ["IFT", "Morale check"]


def test_a23_63_no_dc_is_thrown_after_first_fire(sapper):
    sapper("place 4-4-7 K5 id:ivan nation:russian; start side:allied phase:MPh; move ivan K4")
    sapper("fire sq ivan dice:6,5; move ivan K3")
    sapper.refuses("fire dc ivan", "A23.63")


@pytest.mark.parametrize(
    ("afv", "drm", "kill"),
    [
        ("KV-1M42 K3 id:afv vca:ne", 3, 5),
        ("KV-1M42 K3 id:afv vca:e; expose afv", 3, 5),
        ("KV-1M42 K3 id:afv vca:se; mark afv immobilized", -1, 6),
        ("KV-1M42 K3 id:afv vca:e; mark afv motion", 4, 5),
        ("KV-1M42 K3 id:afv vca:e wreck", 0, 5),
        ('"M3 ht" K3 id:afv vca:e', 1, 16),
    ],
)
def test_a23_5_c7_346_the_position_drm_and_the_to_kill_number(sapper, afv, drm, kill):
    answer = sapper(f"place {afv}; start phase:PFPh; aim dc afv").answer
    assert (answer["drm"], answer["kill"]) == (drm, kill)


@pytest.mark.parametrize(("af", "aerial"), [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3), (6, 3), (8, 4), (11, 4)])
def test_c7_12_the_aerial_af_goes_by_the_worst_af(sapper, af, aerial):
    sapper(f"define Box like:KV-1M42 hull_af:18/14/{af} turret_af:18/14/14; place Box K3 id:afv vca:ne")
    assert f"Aerial AF of {aerial}." in sapper("start phase:PFPh; aim dc afv").text


@pytest.mark.parametrize(
    ("dice", "effect", "rolls"),
    [
        ("2,2,3,3", "burn", 2),  # 5 is optimal: 16 less 4.
        ("3,2,3,3", "immobilized", 3),  # 6 meets the front's 11, and one over the number still stops it.
        ("4,3,6,5", "none", 2),
        ("4,4", "none", 1),  # 9 could harm only a crew that is exposed, so nothing more is rolled.
    ],
)
def test_c7_346_each_row_of_the_position_table(sapper, dice, effect, rolls):
    sapper("place KV-1M42 K3 id:kv vca:ne; start phase:MPh; fire dc kv dice:1,2; next to:AFPh")
    reply = sapper(f"fire dc dice:{dice},1,2")
    assert (reply.answer["effect"], len(reply.rolls)) == (effect, rolls)


def test_c7_346_a_dc_that_falls_wide_has_half_its_fp_against_the_rest(sapper):
    sapper(f"place KV-1M42 K3 id:kv vca:ne; {IVAN}; start phase:PFPh")
    assert sapper("fire dc kv dice:5,4,6,5,6,6").answer["column"] == 12


def test_a23_3_a_failed_paatc_pins_the_placer(sapper):
    sapper("place KV-1M42 K3 id:kv vca:ne; start phase:MPh; fire dc K3 dice:5,4")
    assert (sapper.has("sq", "pinned"), sapper["dc"].holder) == (True, "sq")


def test_e10_5_the_explosion_comes_after_the_throwers_dr(sapper):
    sapper("place SU-152 A1 id:su; place ZIS-5 K3 id:truck; supply truck su ssr; start phase:PFPh")
    sapper("fire dc truck dice:1,2,6,5,6,6")
    assert purposes(sapper) == ["IFT", "IFT", "explosion"]


def test_d10_1_a_placed_dc_sets_a_wreck_alight(sapper):
    sapper("place ZIS-5 K3 id:w wreck; start phase:MPh; fire dc w; next to:AFPh; fire dc dice:2,3")
    assert sapper.has("w", "burning")


def test_a23_41_a_dc_brings_a_house_down_whether_or_not_its_target_is_concealed(sapper):
    sapper(f"terrain K3 wooden-building; {IVAN}; mark ivan concealed; start phase:PFPh; fire dc K3 dice:3,2,1,6,5")
    assert "ivan" not in sapper
    assert sapper("look K3").answer["terrain"] == "wooden-rubble"


@pytest.mark.parametrize(("words", "rule"), [("set", "A23.7"), ("molotov", "A22.6")])
def test_a23_7_a22_6_set_dc_and_molotov_cocktails_are_named_as_left_out(sapper, words, rule):
    sapper("start phase:PFPh")
    sapper.refuses(f"fire dc K3 {words}", rule, saying="I do not handle")


def test_a23_6_a_throw_from_a_vehicle_is_named_as_left_out(plain):
    plain('place "SPW 251/1" K2 id:ht vca:se; place 4-6-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq')
    plain("load sq ht; start phase:PFPh")
    plain.refuses("fire dc K3", "A23.6", saying="I do not handle")


@pytest.mark.parametrize(("afv", "drm"), [("KV-1M42", 1), ('"M3 ht"', -1)])
def test_c7_22_a_dc_from_above_is_easier_to_position(sapper, afv, drm):
    sapper(f"terrain K2 open level:1; place {afv} K3 id:afv vca:e; start phase:PFPh")
    assert sapper("aim dc afv").answer["drm"] == drm


def test_a23_4_detonate_sets_off_only_a_placed_dc_and_is_what_the_panel_offers(plain):
    plain("place 4-6-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq; place 4-4-7 K3 id:ivan nation:russian")
    plain("start phase:MPh")
    plain.refuses("detonate dc", "A23.4")
    plain("fire dc K3")
    plain.refuses("detonate dc", "A23.4")
    assert "`detonate dc`" in plain("next to:AFPh; hint dc").text
    assert label_of("detonate dc") == "Set off dc"
    assert plain("detonate dc dice:1,2").answer["column"] == 30
    assert "ivan" not in plain
