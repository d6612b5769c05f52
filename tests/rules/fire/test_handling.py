"""Dismantling, assembling and spiking a weapon (A9.73, A9.8)."""

import pytest


@pytest.fixture
def nest(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place HMG K2 id:hmg holder:sq; place 6-2-8 K6 id:r")
    return plain


@pytest.mark.parametrize("order", ["mark hmg dm", "dismantle hmg"])
def test_a9_8_dismantling_takes_the_weapons_fire(nest, order):
    assert nest(f"start phase:PFPh; {order}").rolls == []
    assert nest.has("hmg", "dm", "prep-fire")
    nest.refuses("aim hmg r")
    nest.refuses("unmark hmg dm", "A9.8")
    assert nest("aim sq r").answer["fp"] == 4
    nest("next")
    nest.refuses("move sq K3")


def test_a9_8_the_defender_assembles_in_the_dfph(nest):
    nest("mark hmg dm; start side:allied phase:PFPh")
    nest.refuses("unmark hmg dm", "A9.8", saying="DFPh")
    nest("next to:DFPh; unmark hmg dm")
    assert nest["hmg"].markers == ["final-fire"]


def test_a9_8_a_weapon_that_has_fired_stays_whole_though_it_kept_its_rof(nest):
    nest("start phase:PFPh; fire hmg r drm:9 dice:1,5")
    nest.refuses("dismantle hmg", "A9.8")


def test_a9_8_a_half_squad_handles_one_weapon(plain):
    plain("place 2-4-7 K2 id:hs nation:german; place HMG K2 id:a holder:hs; place MMG K2 id:b holder:hs")
    plain("start phase:PFPh; dismantle a")
    plain.refuses("dismantle b", "A7.35")


@pytest.mark.parametrize("script", ["mark sq broken", "place LMG K2 id:lmg holder:sq"])
def test_a9_8_it_takes_a_fit_holder_and_a_dismantled_side(nest, script):
    nest(f"{script}; start phase:PFPh")
    nest.refuses(f"dismantle {'lmg' if 'lmg' in nest else 'hmg'}", "A9.8")


def test_on_an_own_board_dismantling_takes_a_ruling(t):
    t("place squad K2 id:sq nation:german; place HMG K2 id:hmg holder:sq; start phase:PFPh")
    t.refuses("mark hmg dm", "A9.8")
    t("ruling mark hmg dm reason:packing")
    assert t.has("hmg", "dm")


def test_a9_73_a_spiked_weapon_is_gone_and_counts_as_used(nest):
    nest("place LMG K2 id:lmg holder:sq; start phase:PFPh; spike hmg; spike lmg malfunction")
    assert "hmg" not in nest
    assert nest.has("lmg", "malfunctioned")
    nest.refuses("aim sq r", "A7.35")


@pytest.mark.parametrize(("hex", "allowed"), [("K3", True), ("K5", False)])
def test_a9_73_after_first_fire_only_with_an_enemy_adjacent(nest, hex, allowed):
    nest(f"start side:allied phase:MPh; move r {hex}; fire hmg r drm:9 dice:4,5; next")
    assert nest.send("spike hmg").ok == allowed


def test_a9_73_a_crew_spikes_a_vehicles_weapons(plain):
    plain("place PzIVH K2 id:pz vca:se; start phase:PFPh; spike pz weapon:bmg malfunction")
    assert plain.has("pz", "bmg-malfunctioned", "prep-fire")
    plain.refuses("spike pz weapon:bmg", "A9.73")
    plain("spike pz")
    assert plain.has("pz", "ma-disabled", "recalled")


def test_a9_73_no_weapon_is_spiked_in_the_mph(nest):
    nest("start phase:MPh")
    nest.refuses("spike hmg", "A9.73")


@pytest.mark.parametrize(
    ("script", "dr", "markers"),
    [("", 3, None), ("", 4, ["malfunctioned"]), ("", 5, []), ("mark lmg malfunctioned; ", 4, None)],
)
def test_a9_74_a_kia_takes_a_dr_for_each_weapon_on_its_column(plain, script, dr, markers):
    plain("place 8-3-8 K4 id:sq nation:german; place 6-2-8 K5 id:r; place LMG K5 id:lmg holder:r")
    plain(f"place LMG K5 id:loose nation:russian; {script}start phase:PFPh; fire sq r dice:1,2,{dr}")
    assert (plain["lmg"].markers if "lmg" in plain else None, plain["loose"].markers) == (markers, [])


def test_a9_74_a_k_destroys_a_weapon_with_an_x_number(plain):
    plain("place 8-3-8 K4 id:sq nation:german; place 6-2-8 K5 id:r; place FT K5 id:ft holder:r")
    plain("start phase:PFPh; ift r 16 dice:1,2,4")
    assert "ft" not in plain


def test_a9_74_small_arms_that_kill_a_crew_may_harm_its_gun(plain):
    plain('place 6-2-8 K3 id:r; place "5cm PaK 38" K4 id:g vca:K5/L4; unmark g emplaced; start side:allied phase:PFPh')
    plain("fire r g drm:-1 dice:1,2,3")
    assert plain.has("g", "ma-malfunctioned")


def test_a9_74_a_mortars_kia_may_destroy_a_weapon_that_nobody_holds(plain):
    plain('place "SPW 251/2" K2 id:ht vca:K3/L2; place 6-2-8 K9 id:r; place LMG K9 id:loose nation:russian')
    plain("start phase:PFPh; fire ht r dice:4,2,1,1,1")
    assert "loose" not in plain
