"""Flamethrowers, Infantry's and vehicles' (A22, D3.6)."""

import pytest


@pytest.fixture
def flamer(plain):
    plain("place 8-3-8 K2 id:sq nation:german; place FT K2 id:ft holder:sq")
    return plain


def aim(t, more, order="ft ivan", phase="PFPh"):
    return t(f"{more}; start phase:{phase}; aim {order}").answer


@pytest.mark.parametrize(
    ("more", "phase", "fp", "drm"),
    [
        ("terrain K3 stone-building; place 4-4-7 K3 id:ivan nation:russian", "PFPh", 24, 0),
        ("place 4-4-7 K3 id:ivan nation:russian; mark sq cx", "AFPh", 24, 1),
        ("terrain K3 brush; place 4-4-7 K4 id:ivan nation:russian", "PFPh", 12, 1),
    ],
)
def test_a22_1_a22_2_a_ft_takes_hindrance_and_cx_but_no_tem_or_afph(flamer, more, phase, fp, drm):
    answer = aim(flamer, more, phase=phase)
    assert (answer["fp"], answer["drm"]) == (fp, drm)


def test_a22_32_two_levels_halve_a_ft_and_three_are_too_many(flamer):
    assert aim(flamer, "terrain K3 open level:2; place 4-4-7 K3 id:ivan nation:russian")["fp"] == 12
    flamer("terrain K3 open level:3")
    flamer.refuses("aim ft ivan", "A22.32")
    flamer.refuses("aim ft H2", "A22.1")


def test_b25_63_heavy_winds_allow_long_range_only_downwind(flamer):
    flamer("wind heavy toward:s; start phase:PFPh; aim ft K4; aim ft L2")
    flamer.refuses("aim ft M2", "B25.63")


def test_a22_31_a_ft_fires_alone_but_a_leader_keeps_it_from_cowering(flamer):
    flamer("place 9-2 K2 id:ldr nation:german; place 4-4-7 K3 id:ivan nation:russian; start phase:PFPh")
    flamer.refuses("fire sq,ft ivan", "A22.31")
    assert flamer("aim ft,ldr ivan").answer["drm"] == 0
    assert flamer("fire ft,ldr ivan dice:4,4,1,2").answer["column"] == 24
    assert flamer("undo; fire ft ivan dice:4,4,1,2").answer["column"] == 20
    flamer.refuses("aim sq ivan")


@pytest.mark.parametrize(
    ("holder", "captured", "x"),
    [("8-3-8", False, 10), ("4-6-7", False, 8), ("8-3-8", True, 8), ("4-6-7", True, 6), ("8-0", False, 10)],
)
def test_a22_3_a22_5_a_ft_runs_dry_sooner_in_untrained_or_strange_hands(plain, holder, captured, x):
    plain(f"place {holder} K2 id:sq nation:german; place FT K2 id:ft holder:sq{'; mark ft captured' * captured}")
    plain("start phase:PFPh")
    assert plain(f"fire ft K3 dice:{x - 5},4").answer["result"] == "none"
    assert plain(f"undo; fire ft K3 dice:{x - 5},5").answer["result"] == "disabled"
    assert "ft" not in plain


def test_a25_74_the_finnish_1st_line_counts_as_elite(plain):
    plain("place 6-4-8 K2 id:sq nation:finnish; place FT K2 id:ft holder:sq; start phase:PFPh")
    assert "On 10 or more" in plain("aim ft K3").text


def test_a22_3_a22_33_one_ft_or_dc_a_turn_and_none_while_pinned(flamer):
    flamer("place DC K2 id:dc holder:sq; start phase:PFPh; mark sq pinned")
    flamer.refuses("fire ft K3", "A22.33")
    flamer("unmark sq pinned; fire ft K3 dice:4,5")
    flamer.refuses("fire dc K3", "A22.3")
    flamer("aim sq K3")


@pytest.mark.parametrize(
    ("target", "kill"),
    [
        ("KV-1M42 K3 vca:ne", 8),
        ("KV-1M42 K3 vca:se", 9),
        ("KV-1M42 K4 vca:se", 5),
        ("KV-1M42 K3 vca:ne; expose afv", 9),
        ('"M3 ht" K3 vca:ne', 11),
        ('"M3 ht" K3 vca:ne wreck', 10),
    ],
)
def test_a22_34_c7_344_the_to_kill_number_of_a_ft(flamer, target, kill):
    assert aim(flamer, f"place {target.replace(' vca', ' id:afv vca')}", "ft afv")["kill"] == kill


@pytest.mark.parametrize(("dice", "effect"), [("4,3", "burn"), ("5,3,6,6", "eliminated"), ("5,4", "none")])
def test_a_ft_burns_below_its_number_and_never_immobilizes(flamer, dice, effect):
    flamer("place KV-1M42 K3 id:kv vca:ne; start phase:PFPh")
    assert flamer(f"fire ft kv dice:{dice}").answer["effect"] == effect


def test_an_afv_is_attacked_only_by_name_and_then_the_dr_serves_for_all(flamer):
    flamer("place KV-1M42 K3 id:kv vca:ne; place 4-4-7 K3 id:ivan nation:russian; start phase:PFPh")
    flamer("fire ft K3 dice:4,3,6,5")
    assert (flamer["kv"].kind, flamer.has("ivan", "broken")) == ("vehicle", True)
    flamer("undo; fire ft kv dice:4,3,6,5")
    assert flamer.has("kv", "burning") and flamer.has("ivan", "broken")


@pytest.mark.parametrize(("dice", "burns"), [("4,3", True), ("5,3", False)])
def test_d10_1_a_ft_can_only_set_a_wreck_alight(flamer, dice, burns):
    flamer(f"place KV-1M42 K3 id:w vca:ne wreck; start phase:PFPh; fire ft w dice:{dice}")
    assert flamer.has("w", "burning") == burns


def test_e10_5_a_ft_sets_off_a_supply_on_any_dr_below_the_vehicle_line(flamer):
    flamer("place SU-152 A1 id:su; place ZIS-5 K4 id:truck; supply truck su ssr; start phase:PFPh")
    assert "E10.5" in flamer("fire ft truck dice:4,3,6,5").rules
    assert "E10.5" not in flamer("undo; fire ft truck dice:5,3").rules
    assert flamer["truck"].kind == "wreck"


def test_a22_4_a_unit_with_a_ft_is_fired_on_at_minus_1(flamer):
    flamer("place 4-4-7 K5 id:ivan nation:russian; start side:allied phase:PFPh")
    assert flamer("aim ivan sq").answer["drm"] == -1


@pytest.mark.parametrize(("dice", "fire"), [("2,3,4,5", "flame"), ("2,3,4,4", "none"), ("2,4", "none")])
def test_b25_12_an_original_k_may_start_a_flame(flamer, dice, fire):
    flamer(f"terrain K3 woods; start phase:PFPh; fire ft K3 dice:{dice}")
    assert flamer("look K3").answer["fire"] == fire


def test_a_ft_in_first_fire_leaves_residual_fp(flamer):
    flamer("place 4-4-7 K4 id:ivan nation:russian; start side:allied phase:MPh; move ivan K3")
    assert flamer("aim ft ivan").answer["drm"] == -2
    assert flamer("fire ft ivan dice:5,4,1,2; look K3").answer["residual"] == 12


def test_d3_6_a_ft_that_is_the_ma_turns_as_a_gun_and_is_lost_on_its_x_number(plain):
    plain('define Flamm like:"PzKpfw IVH" gun:ft ft_fp:30 ft_range:2 ft_x:11; place Flamm K2 id:pz vca:K3/L2')
    plain("start phase:PFPh")
    assert [plain(f"aim pz {hex}").answer["fp"] for hex in ("K4", "K5")] == [30, 15]
    assert plain("aim pz J2").answer["drm"] == 1
    plain.refuses("aim pz K6", "A22.1")
    assert plain("fire pz K4 dice:6,4").answer["result"] == "none"
    plain.refuses("fire pz K4", "C2.24")
    plain("undo; fire pz K4 dice:6,5")
    assert plain.has("pz", "ma-disabled", "recalled")


def test_d1_8_a_bow_ft_is_halved_only_while_under_way(plain):
    plain("define Zippo like:M4 ft_fp:30; place Zippo K2 id:m4 vca:K3/L2; start side:allied phase:MPh; move m4 K3")
    assert plain("aim m4 K4 weapon:ft").answer["fp"] == 15
    assert plain("stop m4; aim m4 K4 weapon:ft").answer["fp"] == 30
    plain("fire m4 K4 weapon:ft dice:6,4")
    assert plain.has("m4", "ft-disabled") and not plain.has("m4", "recalled")


def test_a_watch_fires_a_ft_that_it_names_and_never_a_dc(bare):
    bare("new ground:plain date:7/1944; place 8-3-8 K2 id:sq nation:german; place FT K2 id:ft holder:sq")
    bare("place DC K2 id:dc holder:sq; place 4-4-7 K5 id:ivan nation:russian; start side:allied phase:MPh")
    bare.refuses("watch dc", "A23.6")
    assert "A22.1" in bare("watch ft need:7; move ivan K4").rules


def test_an_own_board_leaves_these_weapons_to_the_players(t):
    t("place 8-3-8 K2 id:sq nation:german; place FT K2 id:ft holder:sq; start phase:PFPh")
    t.refuses("fire ft K3", saying="I do not handle flamethrowers on an own board")
    t.refuses("fire sq K3 ammo:smoke", saying="I do not handle smoke grenades on an own board")


def test_c11_51_a_gunshield_stops_no_flame(flamer):
    flamer('place "45mm PTP obr. 32" K3 id:gun vca:ne; start phase:PFPh')
    assert flamer("fire ft gun dice:5,4,1,2").answer["effect"] == "2MC"


@pytest.mark.parametrize(("hex", "encircled"), [("K3", True), ("K4", False)])
def test_a7_7_a_ft_encircles_only_within_its_normal_range(flamer, hex, encircled):
    flamer(f"place 4-4-7 {hex} id:ivan nation:russian; place 4-6-7 K6 id:b nation:german; start phase:PFPh")
    flamer("fire b ivan dice:6,5; fire ft ivan dice:5,4,1,2")
    assert flamer.has("ivan", "encircled") == encircled
