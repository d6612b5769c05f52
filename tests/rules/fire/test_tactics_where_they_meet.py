"""Tactics of fire where they meet walls, floors, marsh, halftracks and a Human Wave."""

import re

import pytest

MISS = "drm:19 dice:1,5"


@pytest.mark.parametrize(
    ("entered", "firer", "drm"),
    [
        *(("O4", hex, 1) for hex in ("O5", "P3", "P5", "Q3", "Q4", "Q5")),
        *(("O4", hex, 0) for hex in ("N3", "N4", "O3", "P2")),
        *(("P3", hex, int(hex == "O5")) for hex in ("O5", "O3", "P2", "P5", "Q3")),
    ],
)
def test_b9_42_ex_a_snap_shot_meets_a_hedge_along_it_or_from_its_far_side(plain, entered, firer, drm):
    plain(f"hexside O4 P4 hedge; place 4-6-7 P4 id:sq nation:german; place 4-4-7 {firer} id:ivan nation:russian")
    assert plain(f"start phase:MPh; move sq {entered}; aim ivan sq snap").answer["drm"] == drm


@pytest.mark.parametrize(("terrain", "drm"), [("open", 0), ("woods", 2)])
def test_b9_41_ex_a_firer_with_wall_advantage_snaps_over_its_wall(plain, terrain, drm):
    plain(f"hexside K5 K6 wall; terrain K6 {terrain}")
    plain("place 4-6-7 J4 id:sq nation:german; place 4-4-7 K6 id:ivan nation:russian")
    plain("start phase:MPh")
    assert plain("move sq K5; aim ivan sq snap").answer["drm"] == drm


@pytest.fixture
def stairs(plain):
    plain("terrain K5 stone-building floors:2 stairwell; place 4-6-7 K5h1 id:sq nation:german")
    plain("place MMG K5h1 id:mg holder:sq; place 4-4-7 K5 id:low nation:russian")
    plain("place 4-4-7 K5h2 id:high nation:russian; place 4-4-7 K8 id:far nation:russian; start phase:PFPh")
    return plain


@pytest.mark.parametrize("first", ["low", "high", "far"])
def test_a9_21_a_shot_along_a_stairwell_fixes_a_vertical_arc(stairs, first):
    stairs(f"fire mg {first} {MISS}; aim mg {first}")
    for other in {"low", "high", "far"} - {first}:
        stairs.refuses(f"aim mg {other}", "A9.21")


@pytest.fixture
def team(plain):
    """A halftrack beside a squad with a MMG, and a Russian squad that has just entered K5."""
    plain('place "SPW 251/1" K2 id:ht vca:K3/L2; place "SPW 251/1" L2 id:other vca:K3/L3')
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mg holder:sq; place 4-4-7 J5 id:ivan nation:russian")
    plain("start side:allied phase:MPh; move ivan K5")
    return plain


@pytest.mark.parametrize(("group", "fp"), [("ht,sq,mg", 6), ("ht,other", 3)])
def test_a_group_with_a_halftrack_snaps_and_sprays_at_half(team, group, fp):
    assert team(f"aim {group} ivan snap").answer["fp"] == fp
    assert team(f"aim {group} ivan spray:K4").answer["fp"] == fp
    team(f"fire {group} ivan snap {MISS}")
    assert team("look K5").answer["residual"] == 0


def test_a8_24_a_halftracks_share_of_a_spray_leaves_residual_fp_in_both_hexes(team):
    team("fire ht,sq,mg ivan spray:K4 dice:6,5")
    assert [team(f"look {hex}").answer["residual"] for hex in ("K5", "K4")] == [2, 1]


def test_a9_22_only_infantrys_mg_in_a_group_with_a_halftrack_lays_a_lane(team):
    team.refuses("aim ht,other ivan lane:K10", "A9.22")
    team(f"fire ht,sq,mg ivan lane:K10 {MISS}")
    assert (len(team.game.lanes), team("look K8").answer["lane"]) == (1, 2)


def test_a9_222_a_new_lane_attacks_the_rest_of_an_impulse_and_then_each_impulse(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mg holder:sq; place 8-0 L9 id:ldr nation:russian")
    for id, hex in zip("abcdef", ("K10", "K10", "K9", "K9", "L9", "L9"), strict=True):
        plain(f"place 4-4-7 {hex} id:{id} nation:russian")
    plain("start side:allied phase:MPh; as allied; move a,b,c,d,e,f,ldr K2 wave")
    laid = plain("as axis; fire mg c lane:K10 dice:6,5,6,4")
    assert re.findall(r"Fire Lane in (K\d)", laid.text) == ["K9"]
    onward = plain("pass; as allied; resume dice:6,4,6,4")
    assert re.findall(r"Fire Lane in (K\d)", onward.text) == ["K7", "K8"]


@pytest.fixture
def pioneers(plain):
    plain("place 8-3-8 K2 id:sq nation:german; place FT K2 id:ft holder:sq; place DC K2 id:dc holder:sq")
    return plain


def test_d3_2_a_ft_in_an_afvs_own_hex_strikes_its_rear(pioneers):
    assert pioneers("place KV-1M42 K2 id:kv vca:K3/L2; start phase:PFPh; aim ft kv").answer["kill"] == 9
    pioneers("fire ft kv dice:6,2")
    assert pioneers.has("kv", "burning")


@pytest.mark.parametrize(("terrain", "fp"), [("open", (24, 30)), ("marsh", (12, 15))])
def test_b16_32_a_ft_or_dc_from_a_marsh_is_area_fire(pioneers, terrain, fp):
    pioneers(f"terrain K2 {terrain}; place 4-4-7 K3 id:ivan nation:russian; start phase:PFPh")
    assert tuple(pioneers(f"aim {each} ivan").answer["fp"] for each in ("ft", "dc")) == fp


def test_a7_7_an_encircled_unit_throws_a_dc_at_one_more(pioneers):
    pioneers("place 4-4-7 K3 id:ivan nation:russian; mark sq encircled; start phase:PFPh")
    assert pioneers("aim dc ivan").answer["drm"] == 3


def test_a9_74_loose_and_held_weapons_roll_in_the_order_placed(plain):
    plain('place "SPW 251/2" K2 id:ht vca:K3/L2; place LMG K8 id:loose nation:russian')
    plain("place 4-4-7 K8 id:ivan nation:russian; place MMG K8 id:held holder:ivan; start phase:PFPh")
    plain("fire ht ivan dice:3,2,1,1,1,6")
    assert ("ivan" in plain, "loose" in plain, "held" in plain) == (False, False, True)
