"""The worked examples of C7 to C13."""

import pytest

SPARE = ",1,2" * 5


def test_c7_24_ex_a_50l_at_the_rear_of_a_heavy_tank_25_hexes_off(plain):
    plain('define Heavy like:"KV-1 M42" hull_af:11/8/8')
    plain('place "PaK 38" A5 id:gun vca:e; place Heavy Z5 id:kv vca:e; start phase:PFPh')
    answer = plain("aim gun kv").answer
    assert (answer["range"], answer["facing"], answer["kill"]) == (25, "rear", 4)


def test_c7_24_ex_a_lmg_above_the_rear_of_a_light_tank(plain):
    plain("define Light like:PzKpfwIVH hull_af:1/1/1; terrain K4 open level:2; place Light K5 id:pz vca:se")
    plain("place 4-4-7 K4 id:sq nation:russian; place LMG K4 id:lmg holder:sq; start side:allied phase:PFPh")
    assert plain("aim lmg pz").answer["kill"] == 6


def test_c7_31_ex_the_russian_76l_is_the_weaker(plain):
    plain('place "KV-1 M42" K2 id:kv vca:se; place PzKpfwIVH K9 id:pz vca:ne; start side:allied phase:PFPh')
    assert plain("aim kv pz").answer["kill"] == 13 - 8


def test_c7_34_ex_he_from_a_76l(plain):
    plain('place "KV-1 M42" K2 id:kv vca:se; place PzKpfwIVH K9 id:pz vca:ne; place "Opel Blitz" L8 id:truck')
    plain("start side:allied phase:PFPh")
    assert [plain(f"aim kv {id} ammo:he").answer["kill"] for id in ("pz", "truck")] == [7 - 8, 12]


@pytest.mark.parametrize(("date", "number"), [("7/1944", 5), ("2/1945", 6)])
def test_c8_91_ex_a_depletion_number_goes_by_the_year(bare, date, number):
    bare(f"new ground:plain date:{date}; place T-34/85 K2 id:t34 vca:se; place PzKpfwIVH K9 id:pz vca:ne")
    assert f"Depletion Number {number}." in bare("start side:allied phase:PFPh; aim t34 pz ammo:apcr").text


def test_c9_5_ex_a_mortars_critical_hit_on_a_tank_beside_a_broken_squad(plain):
    plain('define Mortar like:"45mm PTP obr. 32" gun_type:MTR gun:76* no_ap:yes min_range:3')
    plain("place Mortar A5 id:mtr vca:e; place PzKpfwIVH S5 id:pz vca:w; expose pz")
    plain("place 4-6-7 S5 id:sq nation:german; mark sq broken; start side:allied phase:PFPh")
    assert plain("aim mtr sq drm:2").answer["to_hit"] == 7
    reply = plain(f"fire mtr pz drm:2 dice:1,1,6,1,2,4{SPARE}")
    assert (reply.answer["critical"], reply.answer["column"], reply.answer["effect"]) == (True, 24, "shocked")
    assert "on 6 FP. NMC." in reply.text


@pytest.fixture
def two_guns(plain):
    """Both face the CE pz, from six hexes off, and only dug is Emplaced. A squad is with them."""
    plain("place PzKpfwIVH K2 id:pz vca:K3/L2; expose pz")
    plain("; ".join(f'place "45mm PTP obr. 32" K8 id:{id} vca:K7/L7' for id in ("dug", "open")))
    plain("unmark open emplaced; place 4-4-7 K8 id:sq nation:russian; place 8-3-8 K5 id:foe; start phase:PFPh")
    return plain


def test_c11_2_ex_each_gun_has_its_own_drm(two_guns):
    answers = [two_guns(f"aim pz {id}").answer for id in ("open", "dug")]
    assert [(each["to_hit"], each["drm"]) for each in answers] == [(8, 1), (8, 3)]


def test_c11_2_ex_better_cover_takes_the_place_of_the_emplacement(plain):
    plain("terrain K8 stone-building; place PzKpfwIVH K2 id:pz vca:K3/L2; expose pz")
    plain('place "45mm PTP obr. 32" K8 id:gun vca:K7/L7; start phase:PFPh')
    assert plain("aim pz gun").answer["drm"] == 3 + 1


def test_c11_5_ex_a_gunshield_turns_a_2mc_into_a_1mc(two_guns):
    assert two_guns(f"fire pz dug dice:3,2,3,3{SPARE}").answer["effect"] == "1MC"


def test_c11_5_ex_a_k_is_a_direct_hit_on_one_gun_and_a_near_miss_on_the_other(two_guns):
    reply = two_guns(f"fire pz K8 dice:3,2,1,2,6,1,1{SPARE}")
    assert (two_guns.has("dug", "ma-malfunctioned"), "dug-crew" in two_guns) == (True, False)
    assert two_guns["open"].markers == [] and "gunshield makes it 2MC" in reply.text


def test_c11_5_ex_a_kia_breaks_all_that_it_does_not_select(two_guns):
    two_guns("fire pz K8 dice:3,2,1,1,6,1,1")
    assert "dug" not in two_guns and two_guns.has("open-crew", "broken") and two_guns.has("sq", "broken")


def test_c11_5_ex_small_arms_meet_2_at_either_gun(two_guns):
    two_guns("put foe K6")
    answers = [two_guns(f"aim foe {id}").answer for id in ("open", "dug")]
    assert [(each["column"], each["drm"]) for each in answers] == [(8, 2), (8, 2)]


@pytest.mark.parametrize(("phase", "drm"), [("PFPh", 0), ("AFPh", 2)])
def test_c13_33_ex_a_pf_at_two_hexes(plain, phase, drm):
    plain(f"place T-34/85 K9 id:t34 vca:ne; place 4-6-7 K7 id:sq nation:german; start phase:{phase}")
    answer = plain("aim sq t34 weapon:pf").answer
    assert (answer["to_hit"], answer["drm"]) == (6, drm)
