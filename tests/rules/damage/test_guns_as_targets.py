"""Guns as targets (C11)."""

import pytest

SPARE = ",1,2" * 4
GUN = 'place "45mm PTP obr. 32" K8 id:gun'


@pytest.fixture
def battery(plain):
    """The CE pz hits the emplaced gun on 5 or less, with 12 FP. The gun faces it, and it is still set-up."""
    plain(f"place PzKpfwIVH K2 id:pz vca:K3/L2; expose pz; {GUN} vca:K7/L7")
    return plain


@pytest.mark.parametrize(
    ("selection", "left", "broken"),
    [("1,6", {"gun", "gun-crew"}, "gun-crew"), ("6,1", {"sq"}, "sq"), ("4,4", set(), "")],
)
def test_c11_4_a_kia_destroys_the_gun_only_if_it_is_selected(battery, selection, left, broken):
    battery(f"place 4-4-7 K8 id:sq nation:russian; start phase:PFPh; fire pz K8 dice:3,2,1,1,{selection}")
    assert {id for id in ("gun", "gun-crew", "sq") if id in battery} == left
    assert not broken or battery.has(broken, "broken")


@pytest.mark.parametrize(("check", "markers"), [("3,2", []), ("3,3", ["pinned"])])
def test_c11_4_a_k_that_goes_to_another_is_a_near_miss(battery, check, markers):
    """The gunshield turns the K/3 into a 2MC."""
    battery(f"place 4-4-7 K8 id:sq nation:russian; start phase:PFPh; fire pz K8 dice:3,2,1,2,1,6,{check},1,2")
    assert (battery["gun"].markers, battery["gun-crew"].markers) == (["emplaced"], markers)
    assert battery["sq"].type == "half-squad"


@pytest.mark.parametrize(("ift", "stays"), [("1,1", False), ("1,2", True)])
def test_c11_52_a_k_from_ap_destroys_the_gun(battery, ift, stays):
    battery(f"start phase:PFPh; fire pz gun ammo:ap dice:3,2,{ift}{SPARE}")
    assert ("gun" in battery, "gun-crew" in battery) == (stays, stays)


def test_c11_4_a_critical_hit_destroys_it_whatever_the_effect(battery):
    battery("unmark gun emplaced; start phase:PFPh; fire pz gun dice:1,1,6,6")
    assert "gun" not in battery and "gun-crew" not in battery


@pytest.mark.parametrize(
    ("ift", "markers"), [("1,1", None), ("1,2", ["emplaced", "ma-malfunctioned"]), ("2,2", ["emplaced"])]
)
def test_c11_4_an_unmanned_gun_is_hit_too(battery, ift, markers):
    battery(f"start phase:PFPh; remove gun-crew; fire pz gun dice:3,2,{ift}")
    assert (battery["gun"].markers if "gun" in battery else None) == markers


def test_c11_51_heat_may_be_fired_at_a_gun_in_the_open(battery):
    battery("place 4-6-7 K6 id:sq nation:german; place PSK K6 id:psk holder:sq; start phase:PFPh")
    assert [battery(f"aim psk {target}").answer["column"] for target in ("gun", "K8")] == [12, 12]


@pytest.mark.parametrize(
    ("script", "drm"),
    [
        ("unmark gun emplaced", 2),
        ("unmark gun emplaced; put gun K8 vca:se", 0),
        ("unmark gun emplaced; mark gun-crew broken", 0),
        ("unmark gun emplaced; terrain K8 woods", 2),
        ("terrain K8 stone-building", 3),
        ("put gun K8 vca:se", 2),
        ("place 4-4-7 K8 id:men nation:russian; give gun men; remove gun-crew", 0),
    ],
)
def test_c11_5_the_gunshield_and_the_emplacement_against_small_arms(battery, script, drm):
    battery(f"place 4-6-7 K4 id:sq nation:german; {script}; start phase:PFPh")
    assert battery("aim sq gun").answer["drm"] == drm


@pytest.mark.parametrize(("type", "drm"), [("4-4-7", 1), ("2-3-7", 3)])
def test_c11_2_a_squad_that_takes_over_a_gun_has_no_emplacement(battery, type, drm):
    battery(f"place {type} K8 id:men nation:russian; start phase:RPh; remove gun-crew")
    battery('ruling "give gun men" reason:test dice:1; next')
    assert battery("aim pz gun").answer["drm"] == drm


def test_c11_3_a_gun_that_sets_up_without_its_crew_is_never_emplaced(battery):
    battery("place 2-3-7 K8 id:men nation:russian; give gun men; start phase:PFPh")
    assert (battery["gun"].markers, battery("aim pz gun").answer["drm"]) == ([], 1)


@pytest.mark.parametrize(
    ("hex", "vca", "dice", "gun", "crew"),
    [
        ("K5", "se", "2,2", None, None),
        ("K5", "se", "3,2", ["emplaced", "ma-malfunctioned"], None),
        ("K6", "se", "1,1", ["emplaced", "ma-malfunctioned"], None),
        ("K6", "se", "2,1,3,3", ["emplaced"], ["broken", "dm"]),
    ],
)
def test_a_blast_harms_a_gun_as_a_dc_does(plain, hex, vca, dice, gun, crew):
    plain(f'place "PzA III/IV" A1 id:hummel; dump K5 hummel id:dump; place "PaK 38" {hex} id:gun vca:{vca}; start')
    plain(f"eliminate dump burn dice:{dice}")
    assert [plain[id].markers if id in plain else None for id in ("gun", "gun-crew")] == [gun, crew]


@pytest.mark.parametrize(("vca", "result"), [("ne", "NMC"), ("se", "1MC")])
def test_a_gunshield_counts_against_a_blast_in_front_of_it(plain, vca, result):
    plain(f'place "PzA III/IV" A1 id:hummel; dump K5 hummel id:dump; place "PaK 38" K6 id:gun vca:{vca}')
    reply = plain("unmark gun emplaced; start turn:1; eliminate dump burn dice:4,4,1,2")
    assert reply.answer["blast"]["gun-crew"] == result


def test_c11_52_a_kia_by_small_arms_takes_a_dr_for_the_gun(battery):
    reply = battery("start; ift gun-crew 8 dice:1,1,6")
    assert "gun" in battery and "A9.74" in reply.rules
