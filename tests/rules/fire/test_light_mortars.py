"""Mortars that are SW, and Spotters (C9.2, C9.3)."""

import pytest

from seeds import chart

MISS = "dice:3,6"  # Its coloured die would keep a ROF of 3, and no less.


@pytest.fixture
def mortar(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place MTR K2 id:mtr holder:sq; place 4-4-7 K8 id:ivan nation:russian")
    return plain


@pytest.fixture
def blind(mortar):
    """Woods hide the target from the mortar, but not from `eyes` or `spare`."""
    mortar("terrain K3 woods; place 2-4-7 K3 id:eyes nation:german; place 2-4-7 K3 id:spare nation:german")
    return mortar


def drm(t, order="mtr ivan"):
    return t(f"aim {order}").answer["drm"]


@pytest.mark.parametrize(("hex", "allowed"), [("L2", False), ("K4", True), ("X2", True), ("Y2", False)])
def test_c9_4_a_light_mortar_has_a_least_and_a_greatest_range(mortar, hex, allowed):
    mortar("start phase:PFPh")
    assert mortar.send(f"aim mtr {hex}").ok == allowed


def test_c9_2_a_light_mortar_keeps_its_rof_its_leader_and_its_acquisition(mortar):
    mortar(f"place 9-1 K2 id:ldr nation:german; start phase:PFPh; fire mtr,ldr ivan {MISS}")
    assert drm(mortar, "mtr,ldr ivan") == -2
    mortar(f"fire mtr,ldr ivan {MISS},6,6")
    assert drm(mortar) == -2
    mortar("fire mtr ivan dice:6,5")
    mortar.refuses("fire mtr ivan", "A7.1")


@pytest.mark.parametrize(
    ("then", "acquired"),
    [
        ("next", True),
        ("fire sq ivan dice:6,5", False),
        ("mark sq broken", False),
        ("next to:APh; move sq K1", False),
        ("next to:APh; give mtr", False),
    ],
)
def test_c6_5_a_light_mortar_loses_its_acquisition_as_a_gun_does(mortar, then, acquired):
    mortar(f"start phase:PFPh; fire mtr ivan {MISS}; {then}")
    assert ("acquired K8" in mortar("examine mtr").text) == acquired


def test_c9_2_a_lone_leader_has_no_rof_but_two_have(plain):
    plain("place 8-0 K2 id:a nation:german; place 7-0 K2 id:b nation:german; place MTR K2 id:mtr holder:a")
    assert not plain(f"start phase:PFPh; fire mtr K8 {MISS}").answer["rof"]
    assert plain(f"undo; fire mtr,b K8 {MISS}").answer["rof"]


@pytest.mark.parametrize(
    ("captured", "dice", "result"),
    [(0, "6,5", "none"), (0, "6,6", "malfunction"), (1, "6,4", "malfunction"), (1, "6,6", "disabled")],
)
def test_a_light_mortar_breaks_down(mortar, captured, dice, result):
    mortar(f"{'mark mtr captured; ' * captured}start phase:PFPh")
    assert drm(mortar) == 2 * captured
    assert mortar(f"fire mtr ivan dice:{dice}").answer["result"] == result


def test_a4_41_a_mortar_fires_in_the_afph_only_if_it_has_not_moved(mortar):
    mortar("start phase:MPh; next to:AFPh")
    assert drm(mortar) == 2
    mortar("undo; move sq K3; next to:AFPh")
    mortar.refuses("fire mtr ivan", "A4.41")


def test_b23_423_no_mortar_fires_from_a_building(mortar):
    mortar("terrain K2 wooden-building; start phase:PFPh")
    mortar.refuses("fire mtr ivan", "B23.423")


def test_c6_17_a_mortar_has_one_shot_for_each_mf(mortar):
    mortar("start side:allied phase:MPh; move ivan K7; fire mtr ivan dice:3,6,6,6")
    mortar.refuses("fire mtr ivan", "C6.17")


def test_c9_31_spotted_fire_is_plus_2_with_one_less_rof(blind):
    blind("start phase:PFPh")
    blind.refuses("aim mtr ivan", "A6.1")
    assert drm(blind, "mtr ivan spotter:eyes") == 2
    assert blind("fire mtr ivan spotter:eyes dice:2,6").answer["rof"]
    assert not blind(f"fire mtr ivan spotter:eyes {MISS}").answer["rof"]
    blind.refuses("aim eyes ivan")


def test_c9_3_a_pinned_spotter_pins_the_crew(blind):
    blind("start phase:PFPh; mark eyes pinned")
    assert drm(blind, "mtr ivan spotter:eyes") == 4
    assert not blind("fire mtr ivan spotter:eyes dice:1,6").answer["rof"]


def test_c9_3_only_the_first_shot_need_name_the_spotter(blind):
    blind("place 4-4-7 O2 id:seen nation:russian; start phase:PFPh")
    blind.refuses("aim mtr ivan", "A6.1")
    blind("fire mtr ivan spotter:eyes dice:2,6")
    assert [drm(blind, "mtr ivan"), drm(blind, "mtr seen")] == [2 - 1, 0]


def test_c9_3_a_spotter_is_replaced_only_after_its_loss_and_the_next_mph(blind):
    blind("start phase:PFPh; fire mtr ivan spotter:eyes dice:2,6")
    blind.refuses("aim mtr ivan spotter:spare", "C9.3", saying="keeps eyes")
    blind("remove eyes")
    blind.refuses("aim mtr ivan spotter:spare", "C9.3")
    assert "may have a new Spotter" in blind("next").text


def test_c9_3_a_spotter_is_a_friend_nearby_and_only_a_mortar_has_one(blind):
    blind("place 2-4-7 K4 id:far nation:german; start phase:PFPh")
    for order in ("mtr ivan spotter:far", "mtr ivan spotter:sq", "far ivan spotter:eyes"):
        blind.refuses(f"aim {order}", "C9.3")


def test_c9_3_one_spotter_for_two_mortars_is_named_as_left_out(blind):
    blind("place MTR K2 id:other holder:sq; start phase:PFPh; fire mtr ivan spotter:eyes dice:2,6")
    blind.refuses("fire other ivan spotter:eyes", saying="I do not handle one Spotter for several mortars")


def test_a12_141_a_spotter_keeps_his_concealment(blind):
    blind("mark eyes concealed; start phase:PFPh; fire mtr ivan spotter:eyes dice:2,6")
    assert blind.has("eyes", "concealed")
    assert "eyes" not in blind("as allied; log").text.partition("PFPh")[2] + blind("examine mtr").text


def test_c9_3_a_vehicles_mortar_has_a_spotter_too(blind):
    blind('place "SPW 251/2" K2 id:ht vca:K3/L2; start phase:PFPh')
    assert drm(blind, "ht ivan spotter:eyes") == 2
    assert not blind(f"fire ht ivan spotter:eyes {MISS}").answer["rof"]


@pytest.mark.parametrize(("unit", "case_h", "rof"), [("4-6-7", 2, 2), ("2-2-8", 0, 3)])
def test_d10_51_a_scrounged_mortar_wants_a_crew_and_moves_only_dismantled(plain, unit, case_h, rof):
    plain(f'place "SPW 251/2" K5 id:w wreck; place {unit} K5 id:sq nation:german; start phase:RPh')
    plain("scrounge sq w dice:3; next to:RPh dice:3,3; next to:DFPh; assemble mtr1; next to:RPh dice:3,3; next")
    assert drm(plain, "mtr1 K10") == case_h
    assert plain.last.answer["column"] == 8
    assert f"ROF {rof}." in plain.last.text
    plain.refuses("aim mtr1 K6", "C9.4")
    plain("next")
    plain.refuses("move sq K6", "C9.2")


def test_c9_31_ex_a_squad_that_spots_may_fire_but_costs_the_mortar_its_acquisition(blind):
    blind("place 4-6-7 K3 id:big nation:german; remove spare; start phase:PFPh; fire mtr ivan spotter:big dice:2,6")
    assert drm(blind, "mtr ivan spotter:big") == 1
    blind("fire big ivan dice:6,5")
    assert drm(blind, "mtr ivan spotter:big") == 2


def test_c9_3_targets_offers_a_spotted_shot_only_where_it_is_the_better(blind):
    assert blind("start phase:PFPh; targets mtr").answer["commands"] == ["fire mtr ivan spotter:eyes"]
    assert blind("terrain K3 open; targets mtr").answer["commands"] == ["fire mtr ivan"]


SMOKE = "ammo:smoke depletion:7"


def test_c8_5_a_light_mortar_fires_smoke_on_its_counters_number_and_keeps_its_rof(blind):
    blind("start phase:PFPh")
    blind.refuses("fire mtr K8 ammo:smoke spotter:eyes", "C8.9", saying="depletion:7")
    assert blind(f"aim mtr K8 {SMOKE} spotter:eyes").answer["to_hit"] == 9
    assert blind(f"fire mtr K8 {SMOKE} spotter:eyes dice:1,5").answer["rof"]
    assert blind("look K8").answer["smoke"] == 3
    blind(f"fire mtr K6 {SMOKE} spotter:eyes dice:2,5")
    assert blind.has("mtr", "no-smoke")
    blind.refuses(f"fire mtr K6 {SMOKE} spotter:eyes", "C8.9")


def test_c8_9_a_mortar_that_finds_no_smoke_has_not_fired(mortar):
    assert not mortar(f"start phase:PFPh; fire mtr K8 {SMOKE} dice:4,4").answer["fired"]
    assert mortar.has("mtr", "no-smoke")
    assert mortar("look K8").answer["smoke"] == 0
    mortar("next; move sq K3")


def test_c8_5_a_mortars_smoke_comes_after_dismantling_but_not_after_he(mortar):
    mortar("place 4-6-7 A1 id:far nation:german; place MMG A1 id:mg holder:far; start phase:PFPh; dismantle mg")
    mortar(f"aim mtr K8 {SMOKE}; fire mtr ivan {MISS}")
    mortar.refuses(f"aim mtr K8 {SMOKE}", "C8.5")


def test_d10_51_a_scrounged_mortar_keeps_its_vehicles_smoke(plain):
    plain('place "SPW 251/2" K5 id:w wreck; place 2-2-8 K5 id:crew nation:german; place 4-4-7 K1 nation:russian')
    plain("start phase:RPh; scrounge crew w dice:2; next to:RPh dice:3,3; next to:DFPh; assemble mtr1")
    plain("next to:RPh dice:3,3; next")
    plain.refuses("aim mtr1 K9 ammo:wp", "C8.9")
    plain.refuses("aim mtr1 K9 ammo:smoke depletion:11", "C8.9")
    plain("fire mtr1 K9 ammo:smoke dice:4,4")
    assert (plain("look K9").answer["smoke"], plain.has("mtr1", "no-smoke")) == (3, True)


def test_the_chart_of_light_mortars_smoke():
    rounds = {(row["nation"], row["type"]): row["smoke"] for row in chart("weapons") if row["calibre"]}
    assert {mortar: smoke for mortar, smoke in rounds.items() if smoke != "none"} == {
        ("american", "MTR"): "wp7@1945..",
        ("american", "M19 MTR"): "wp6@1945..",
        ("british", "MTR"): "smoke7",
        ("british", "Airborne MTR"): "smoke7",
        ("chinese", "MTR(j)"): "smoke5 wp5",
        **dict.fromkeys([("british", "MTR(a)"), ("russian", "37mm MTR")], ""),
        **dict.fromkeys([("allied-minor", "MTR"), ("allied-minor", "50mm MTR")], ""),
    }


@pytest.mark.parametrize(
    ("nation", "date", "ammo", "has_it"),
    [
        ("british", "7/1944", "smoke", True),
        ("british", "7/1944", "wp", False),
        ("american", "12/1944", "wp", False),
        ("american", "1/1945", "wp", True),
    ],
)
def test_c8_9_a_light_mortar_has_the_rounds_of_its_date(plain, nation, date, ammo, has_it):
    placed = plain(f"date {date}; place squad K2 id:sq nation:{nation}; place MTR K2 id:mtr holder:sq")
    assert (f"{ammo} 7" in placed.text.lower()) == has_it
    plain("start side:allied phase:PFPh")
    reply = plain.send(f"aim mtr K8 ammo:{ammo}")
    assert (reply.ok, "Depletion Number 7" in reply.text) == (has_it, has_it)
