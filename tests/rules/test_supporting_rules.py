"""The rules outside D10 and E10 that those two lean on. test_charts.py has the charts."""

import pytest


def test_a19_131_a_shortage_lowers_a_b_that_is_circled_already(t):
    t("place IS-2 K5 id:is shortage; start side:allied phase:PFPh")
    assert t("fire is dice:4,4").answer["result"] == "none"
    assert t("undo; fire is dice:5,4").answer["result"] == "malfunction"
    assert t("undo; fire is dice:5,5").answer["result"] == "disabled"


@pytest.fixture
def melee(t):
    t("place T-70 K5 id:t; place squad K5 id:sq nation:german; start phase:CCPh")
    return t


def test_d5_5_no_task_check_after_cc(melee):
    assert "D5.5" in melee("tokill t 5 dice:3,2").rules
    reply = melee("undo; cc sq t dice:2,3")
    assert (reply.answer["result"], "D5.5" in reply.rules) == ("immobilized", False)


def test_a11_5_a_pinned_attackers_ccv_is_1_lower(melee):
    assert melee("mark sq pinned; cc sq t dice:1,3").answer["result"] == "immobilized"


@pytest.mark.parametrize(
    ("before", "costs"),
    [("look", True), ("mark t stunned", False), ("mark t shocked", False), ("eliminate t no_survivors", False)],
)
def test_a11_621_an_original_12_costs_the_attacker(melee, before, costs):
    assert ("A11.621" in melee(f"{before}; cc sq t drm:-1 dice:6,6").rules) == costs


@pytest.mark.parametrize(("type", "recalled"), [("T-70", True), ("T-34/85", False)])
def test_d1_322_a_one_man_turrets_first_stun_is_a_recall(t, type, recalled):
    t(f"place {type} K5 id:t; start; tokill t 4 weapon:mg dice:2,2")
    assert (t.has("t", "stunned"), t.has("t", "recalled")) == (True, recalled)


def test_c2_24_bounding_first_fire_shots_are_1_mp_apart(t):
    t("place Panther K5 id:t; start phase:MPh; move t K6; fire t dice:1,2")
    t.refuses("fire t dice:1,2", "C2.24")
    t("spend t 1; fire t dice:1,2")


@pytest.mark.parametrize("phase", ["MPh", "AFPh"])
def test_c8_5_smoke_only_in_the_pfph_or_dfph(t, phase):
    t(f"place PzKpfwIVH K5 id:t; start phase:{phase}")
    t.refuses("fire t ammo:smoke dice:1,2", "C8.5")


def test_c8_5_smoke_comes_before_other_fire(t):
    t("place PzKpfwIVH K5 id:a; place PzKpfwIVH K6 id:b; place PzKpfwIVH K7 id:c; start phase:PFPh")
    t("fire a ammo:smoke dice:1,2; fire b ammo:smoke dice:1,2; undo; fire b dice:1,2")
    t.refuses("fire c ammo:smoke dice:1,2", "C8.5")


@pytest.mark.parametrize(("phase", "extra"), [("MPh", 1), ("APh", 0)])
def test_a24_7_smoke_costs_nothing_in_the_aph(t, phase, extra):
    t(f"place T-70 K5 id:w; place squad K4 id:sq nation:german; eliminate w burn; start phase:{phase}")
    assert t("move sq K5").answer["extra"] == extra


def test_b6_31_a_bridge_has_no_tem_along_its_road(t):
    t("terrain K5 bridge; hexside K5 K4 road; hexside K5 K6 road")
    assert [t(f"cover K5 {firer}").answer["tem"] for firer in ("K1", "K9", "G5", "M4")] == [0, 0, 1, 1]


def test_d9_31_infantry_that_moves_with_an_afv_keeps_its_tem(t):
    t("place Tiger K5 id:t; place squad K5 id:with nation:german; place squad K7 id:late nation:german")
    t("start phase:MPh; move t K6; move with K6; move late K6")
    assert [t(f"cover {unit} A1").answer["tem"] for unit in ("with", "late")] == [1, 0]


def test_b25_14_a_wrecks_fire_makes_a_flame_and_needs_no_roll_in_heavy_winds(t):
    t("terrain K5 woods; place T-70 K5 id:w; start; eliminate w burn; next to:RPh; next to:AFPh")
    (calm,) = [line for line in t("next").text.splitlines() if "B25.14" in line]
    (gale,) = [line for line in t("undo; wind heavy; next").text.splitlines() if "B25.14" in line]
    assert ("Flame" in calm, "Roll" in calm, "Flame" in gale, "no roll" in gale) == (True,) * 4


@pytest.mark.parametrize("phase", ["look", "start"])
def test_e10_1_no_supply_for_an_enemys_counter(t, phase):
    t(f"place Wespe K9 id:foe; place ZIS-5 K6 id:truck; {phase}")
    t.refuses("supply truck foe", "E10.1")


@pytest.mark.parametrize("phase", ["look", "start"])
def test_d3_71_no_low_ammo_without_a_circled_b(t, phase):
    t(f"place PzKpfwIVH K5 id:t; {phase}")
    t.refuses("mark t low-ammo", "D3.71")


@pytest.mark.parametrize(("given", "asked"), [("restricted:yes", True), ("", False)])
@pytest.mark.parametrize(("turret", "recalled"), [("1MT", True), ("RST", False)])
def test_d1_322_the_turret_can_be_given_later(t, given, asked, turret, recalled):
    t(f"define Foo nation:russian armor:closed cs:4 {given}; place Foo K5 id:t; start")
    assert t("why tokill t 4 weapon:mg").answer["allowed"] != asked
    t(f"define Foo turret:{turret}; tokill t 4 weapon:mg dice:2,2")
    assert t.has("t", "recalled") == recalled


@pytest.mark.parametrize(("change", "may_fire"), [("mp:9", False), ("turret:T", True), ("restricted:no", True)])
def test_d1_321_a_variant_can_have_another_turret(t, change, may_fire):
    t(f"define Foo like:T-70 {change}; place Foo K5 id:t; expose t; start side:allied phase:PFPh")
    assert t("why fire t").answer["allowed"] == may_fire


@pytest.mark.parametrize(("type", "when"), [("IS-2", "look"), ("PzKpfwIVH", "start")])
def test_a19_131_low_ammo_goes_with_a_shortage_that_was_a_mistake(t, type, when):
    t(f"place {type} K5 id:t shortage; {when}")
    t.send("mark t low-ammo")
    assert t.has("t", "low-ammo")
    t("put t K5 shortage:no")
    assert not t.has("t", "low-ammo")
