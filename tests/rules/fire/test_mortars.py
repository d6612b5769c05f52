"""A mortar's hits are Indirect Fire (C9)."""

import pytest

SPARE = ",1,2" * 4


@pytest.fixture
def mortar(plain):
    """A hit by ht attacks K9 on 8 FP. It is still set-up."""
    plain('place "SPW 251/2" K2 id:ht vca:K3/L2')
    return plain


def effect(t, target, ift, to_hit="3,2"):
    return t(f"start phase:PFPh; fire ht {target} dice:{to_hit},{ift}{SPARE}").answer["effect"]


@pytest.mark.parametrize(
    ("ground", "result"),
    [
        ("terrain K9 open", "NMC"),
        ("hexside K8 K9 wall", "PTC"),
        ("hexside K9 K10 wall", "PTC"),
        ("hexside K8 K9 hedge", "NMC"),
        ("terrain K9 open level:1", "NMC"),
        ("terrain K9 woods", "1MC"),
        ("terrain K9 woods; hexside K9 K10 wall", "NMC"),
        ("terrain K9 wooden-building; hexside K9 K10 wall", "none"),
    ],
)
def test_c9_1_the_tem_against_a_mortar(mortar, ground, result):
    mortar(f"{ground}; place 4-4-7 K9 id:sq nation:russian")
    assert effect(mortar, "sq", "4,4") == result


def test_air_bursts_lessen_an_emplacement(mortar):
    mortar('terrain K9 woods; place "45mm PTP obr. 32" K9 id:gun vca:se')
    assert effect(mortar, "gun", "4,4") == "PTC"


@pytest.mark.parametrize(("vca", "result"), [("ne", "PTC"), ("se", "NMC")])
def test_a_gunshield_is_worth_1_against_a_mortar(mortar, vca, result):
    mortar(f'place "45mm PTP obr. 32" K9 id:gun vca:{vca}; unmark gun emplaced')
    assert effect(mortar, "gun", "4,4") == result


def test_a_critical_hit_keeps_the_air_bursts_and_reverses_a_wall(mortar):
    mortar("terrain K9 woods; hexside K9 K10 wall; place 4-4-7 K9 id:sq nation:russian")
    assert effect(mortar, "sq", "6,6", to_hit="1,1") == "2MC"  # That is 12 - 2 on 30 FP.


@pytest.mark.parametrize(
    ("ground", "ift", "result"),
    [
        ("terrain K9 open", "1,1", "eliminated"),
        ("terrain K9 woods", "1,1", "eliminated"),
        ("hexside K8 K9 wall", "1,1", "immobilized"),
        ("terrain K9 open", "1,3", "shocked"),
        ("terrain K9 open", "3,2", "none"),
    ],
)
def test_c7_345_a_mortar_attacks_a_tank_on_the_ift(mortar, ground, ift, result):
    mortar(f"{ground}; place T-34/85 K9 id:t34 vca:ne")
    assert effect(mortar, "t34", ift) == result


@pytest.mark.parametrize(("terrain", "result"), [("open", "none"), ("woods", "immobilized")])
def test_air_bursts_treat_an_open_top_as_unarmored(mortar, terrain, result):
    mortar(f'terrain K9 {terrain}; place "SPW 251/1" K9 id:foe side:allied vca:ne')
    assert effect(mortar, "foe", "4,3") == result


def test_air_bursts_reach_a_crew_that_is_bu_under_an_open_top(mortar):
    mortar('terrain K9 woods; place "SPW 251/1" K9 id:foe side:allied vca:ne; unmark foe ce; start phase:PFPh')
    reply = mortar("fire ht foe dice:3,2,4,3,1,2,5,5")  # The crew reads 7 + 2 - 1, a NMC, and fails it.
    assert mortar.has("foe", "broken"), reply.text


@pytest.mark.parametrize(("hex", "allowed"), [("K3", False), ("K4", True)])
def test_c9_4_a_mortar_has_a_least_range(mortar, hex, allowed):
    mortar(f"place 4-4-7 {hex} id:sq nation:russian; start phase:PFPh")
    reply = mortar.send("aim ht sq")
    assert (reply.ok, "C9.4" in reply.rules) == (allowed, not allowed)


@pytest.mark.parametrize(
    ("least", "hex", "allowed", "cited"),
    [("6", "K7", False, True), ("6", "K8", True, False), ("none", "K7", True, True)],
)
def test_c9_4_a_least_range_that_is_not_known_is_announced(plain, least, hex, allowed, cited):
    plain(f'define Heavy like:"SPW 251/2" min_range:{least}; place Heavy K2 id:ht vca:se; start phase:PFPh')
    reply = plain.send(f"aim ht {hex}")
    assert (reply.ok, "C9.4" in reply.rules) == (allowed, cited)
