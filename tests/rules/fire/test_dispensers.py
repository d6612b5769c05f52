import pytest


def smoke_in(t, hex):
    return t(f"look {hex}").answer["smoke"]


@pytest.fixture
def pair(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; place M4 K8 id:m4 vca:K7/L7")
    return plain


@pytest.mark.parametrize(("dice", "smoke", "mp"), [("1,3", 2, 1), ("2,3", 0, 0)])
def test_d13_3_a_discharger_costs_1_mp_only_if_it_fires(pair, dice, smoke, mp):
    assert pair(f"start phase:MPh; smoke pz dice:{dice}").answer == {"need": 4, "placed": bool(smoke)}
    assert (pair["pz"].mp_spent, smoke_in(pair, "K2")) == (mp, smoke)
    pair.refuses("smoke pz dice:1,1", saying="its one try")


def test_d13_2_not_after_firing_nor_with_an_unfit_crew_nor_outside_the_mph(pair):
    pair("start phase:PFPh")
    pair.refuses("smoke pz dice:1,1", saying="MPh")
    pair("next; fire pz m4 drm:9 dice:1,6; mark m4 stunned")
    pair.refuses("smoke pz dice:1,1", saying="has fired")
    pair.refuses("smoke m4 K7 dice:1,1", saying="stunned")


def test_the_defender_needs_a_step_in_sight_and_his_smoke_is_his_own(pair):
    pair("terrain K5 woods; start side:allied phase:MPh; move m4 K7")
    pair.refuses("smoke pz dice:1,1", saying="in its sight")
    pair("move m4 L6,M6; smoke pz dice:1,1; next to:CCPh")
    assert (pair["pz"].mp_spent, smoke_in(pair, "K2")) == (0, 2)
    pair("next to:PFPh dice:3,4")
    assert smoke_in(pair, "K2") == 0


def test_d13_1_a_dispenser_goes_by_the_date(pair):
    assert "sm5@1944" in pair("examine m4").text
    pair("date 7/1943; start side:allied phase:MPh")
    pair.refuses("smoke m4 K7 dice:1,1", "D13.1", saying="smoke m4 grenade")


@pytest.mark.parametrize(
    ("before", "hex", "need"),
    [("", "K5", 5), ("button m4;", "K5", 4), ("move m4 K7;", "K5", 3), ("terrain K6 brush;", "K5", 4), ("", "K10", 3)],
)
def test_d13_32_the_modifiers_of_a_smoke_mortar(pair, before, hex, need):
    assert pair(f"expose m4; start side:allied phase:MPh; {before} smoke m4 {hex} dice:1,2").answer["need"] == need
    assert smoke_in(pair, hex) == 2


def test_a_smoke_mortar_needs_range_and_sight(pair):
    pair("terrain K7 woods; start side:allied phase:MPh")
    pair.refuses("smoke m4 O8 dice:1,1", saying="1 to 3")
    pair.refuses("smoke m4 K6 dice:1,1", saying="line of sight")


@pytest.mark.parametrize(("dice", "turned"), [("1,1", True), ("6,6", False)])
def test_the_turret_turns_only_if_the_mortar_fires_and_the_gun_then_pays(pair, dice, turned):
    pair("put m4 K8 tca:e; start phase:MPh; move pz K3")
    drm = pair("aim m4 pz").answer["drm"]
    pair(f"smoke m4 J7 dice:{dice}")
    assert (pair["m4"].tca != "L7/L8") == turned
    assert pair("aim m4 pz").answer["drm"] == drm + turned * (pair["m4"].tca == "J7/K7")


@pytest.mark.parametrize(("dispenser", "ce", "allowed"), [("sp", 1, 1), ("sp", 0, 0), ("sn", 0, 1), ("sn", 1, 0)])
def test_d13_33_pots_need_open_hatches_and_the_sn_shut_ones(plain, dispenser, ce, allowed):
    plain(f"define odd like:PzKpfwIVH dispensers:{dispenser}7; place odd K2 id:x vca:se" + "; expose x" * ce)
    assert plain("start phase:MPh").ok and plain.send("smoke x dice:1,1").ok == allowed


def test_d13_35_a_crew_throws_grenades_if_it_can_reach_out(pair):
    pair('place "SPW 251/1" O2 id:ht vca:se; button ht; place Blitz O5 id:truck; start phase:MPh')
    pair.refuses("smoke pz grenade dice:1", saying="must be CE")
    pair.refuses("smoke truck grenade dice:1", saying="no MA")
    assert pair("smoke ht grenade dice:2").answer == {"need": 1, "placed": False}
    assert pair("expose pz; smoke pz grenade dice:2").answer == {"need": 2, "placed": True}
    pair.refuses("smoke pz dice:1,1", saying="its one try")
    assert (pair["pz"].mp_spent, smoke_in(pair, "K2")) == (1, 2)
    pair("next")
    assert smoke_in(pair, "K2") == 0


@pytest.mark.parametrize(("enemy", "tries"), [("T-34/85", True), ("T-70", False), ("ZIS-5", False)])
def test_a_watch_makes_smoke_only_against_a_gun_that_could_kill(bare, enemy, tries):
    bare(f"new ground:plain date:7/1944; place Panther K2 id:pz vca:K3/L2; place {enemy} K9 id:foe vca:K8/L8")
    bare("put pz K2 tca:K3/L2; start side:allied phase:MPh; as axis; watch pz smoke; as allied; move foe K8")
    bare("as axis")
    bare.send("pass until:all")
    assert bare.game.find("pz").activity.tried_smoke == tries
