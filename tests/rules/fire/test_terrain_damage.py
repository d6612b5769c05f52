"""Rubble and Flames from HE and HEAT (B24.11, B25.13)."""

import pytest


def shell(t, terrain, dice, more="", gun="SU-152"):
    t(f"terrain K5 {terrain}; place {gun} K2 id:gun side:allied vca:se")
    t(f"{more}{more and ';'} start side:allied phase:PFPh")
    return t(f"fire gun K5 dice:{dice}")


def ground(t):
    answer = t("look K5").answer
    return answer["terrain"], answer["fire"]


@pytest.mark.parametrize(("dice", "terrain"), [("2", "stone-rubble"), ("3,1,1", "stone-building")])
def test_b24_11_ex_a_3kia_brings_a_stone_building_down_on_a_1_or_2(plain, dice, terrain):
    shell(plain, "stone-building", f"2,2,1,2,{dice}", "place 4-6-7 K5 id:sq nation:german")
    assert "sq" not in plain
    assert ground(plain) == (terrain, "none")


@pytest.mark.parametrize(
    ("terrain", "effect", "rolls"),
    [
        ("wooden-building", "2,3", ["rubble", "Kindling"]),
        ("wooden-building", "3,3", []),
        ("stone-building", "2,3", ["Kindling"]),  # No dr could make rubble of stone on a 1KIA.
        ("woods", "2,3", ["Kindling"]),
        ("open", "1,1", []),
    ],
)
def test_b24_11_b25_13_the_rolls_are_made_only_where_they_could_matter(plain, terrain, effect, rolls):
    more = "".join({"rubble": ",6", "Kindling": ",1,1"}[each] for each in rolls)
    shell(plain, terrain, f"1,3,{effect}{more}")
    assert [roll.purpose for roll in plain.reply.rolls[2:]] == rolls


@pytest.mark.parametrize(
    ("terrain", "ec", "dice", "fire"),
    [
        ("woods", "moderate", "4,5", "flame"),
        ("woods", "moderate", "4,4", "none"),
        ("woods", "dry", "4,4", "flame"),
        ("stone-building", "wet", "4,4", "flame"),
        ("stone-building", "very-dry", "4,3", "none"),
    ],
)
def test_b25_13_a_flame_takes_the_kindling_number_with_the_ec_out_of_doors(plain, terrain, ec, dice, fire):
    shell(plain, terrain, f"1,3,2,3,{dice}", f"wind none ec:{ec}")
    assert ground(plain)[1] == fire


def test_b24_11_he_of_under_70mm_makes_no_rubble(plain):
    shell(plain, "wooden-building", "1,2,1,1,1,1", gun='"PaK 38"')
    assert ground(plain)[0] == "wooden-building"


def test_b24_121_a_collapse_spares_only_a_closed_afv_and_the_wreck_of_an_afv(plain):
    there = (
        "place PzIVH K5 id:pz vca:ne; expose pz; place Blitz K5 id:truck; place Panther K5 id:hulk wreck;"
        'place Blitz K5 id:scrap wreck; place "SPW 251/1" K5 id:ht vca:ne; place 4-6-7 K5 id:sq nation:german;'
        "place LMG K5 id:lmg holder:sq; blaze K5 flame"
    )
    shell(plain, "wooden-building", "1,3,2,3,1,5,4", there)
    left = {id: plain[id].kind for id in ("pz", "truck", "hulk", "scrap", "ht", "sq", "lmg") if id in plain}
    assert left == {"pz": "vehicle", "hulk": "wreck", "ht": "wreck"}
    assert plain.has("pz", "stunned", "bogged")
    assert ground(plain) == ("wooden-rubble", "none")


def test_e10_4_an_ammo_vehicle_that_is_buried_does_not_explode(plain):
    there = 'place "sIG IB" A1 id:sig; place Blitz K5 id:truck; supply truck sig ssr'
    reply = shell(plain, "wooden-building", "2,3,2,3,1", there)
    assert "truck" not in plain
    assert "E10.5" not in reply.rules


def test_b6_33_a_kia_on_a_bridge_is_named(plain):
    assert "B6.33" in shell(plain, "bridge", "2,3,1,1").rules
