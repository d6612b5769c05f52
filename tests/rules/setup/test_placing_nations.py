"""Placing the Infantry and weapons of every charted nation."""

import pytest

from rules.units.ratings import rating_of


def rating(t, id):
    return rating_of(t.game.find(id), t.game.battle)


@pytest.mark.parametrize(
    ("before", "strength", "nation", "type"),
    [
        ("italian", "3-4-7", "american", "half-squad"),
        ("finnish", "6-4-8", "british", "squad"),
        ("german", "1-3-6", "italian", "half-squad"),
        ("german", "10-1", "finnish", "leader"),
        ("german", '"Green 2-3-8"', "finnish", "half-squad"),
        ("romanian", "3-3-6", "romanian", "squad"),
        ("polish", "4-3-7", "polish", "squad"),
        ("russian", "9-0", "russian", "leader"),
    ],
)
def test_a_strength_with_no_nation(plain, before, strength, nation, type):
    plain(f"place squad K1 nation:{before}; place {strength} K2 id:x")
    assert (plain["x"].nation, plain["x"].type) == (nation, type)


def test_a_strength_that_several_have_is_refused_with_their_names(plain):
    plain.refuses("place 3-3-6 K2", saying="Italian, Axis-Minor and Chinese")
    plain("place squad K1 nation:italian hidden")
    plain.refuses("place 3-3-6 K2", saying="Italian, Axis-Minor and Chinese")
    plain("place squad K3 nation:italian; place squad K4 nation:hungarian")
    plain.refuses("place 3-3-6 K2", saying="Italian and Hungarian")


@pytest.mark.parametrize(
    ("words", "kind", "broken_morale"),
    [
        ("2-2-7 K2 nation:romanian", "crew", 7),
        ("2-2-7 K2 nation:romanian kind:half-squad", "half-squad", 5),
        ("1-2-6 K2 nation:italian", "half-squad", 4),
        ("1-2-6 K2 nation:italian kind:crew", "vehicle-crew", 5),
        ("4-5-7 K2 nation:polish", "squad", 7),
        ("4-5-7 K2 nation:greek", "squad", 6),
    ],
)
def test_the_row_that_a_strength_stands_for(plain, words, kind, broken_morale):
    plain(f"place {words} id:x")
    assert (rating(plain, "x").kind, rating(plain, "x").broken_morale) == (kind, broken_morale)


@pytest.mark.parametrize(
    ("unit", "worse"),
    [
        ("4-4-7 nation:italian", "3-4-6"),
        ("3-4-7 nation:italian", "3-3-6"),
        ("5-3-7 nation:romanian", "3-3-6"),
        ("4-5-7 nation:french", "4-3-7"),
        ("2-4-8 nation:finnish", "Green 2-3-8"),
    ],
)
def test_each_nation_has_its_own_replacements(plain, unit, worse):
    plain(f"place {unit} hex:K2 id:x; army axis elr:1; army allied elr:1; start; check x dice:5,6")
    assert rating(plain, "x").name == worse


def test_defined_figures_come_before_the_charts_and_leave_the_rest(plain):
    plain("place 3-4-7 K2 id:x nation:italian; define 3-4-7 nation:italian broken_morale:7")
    assert (rating(plain, "x").broken_morale, rating(plain, "x").replaced_by) == (7, "3-3-6")


def test_defining_a_half_squad_leaves_the_crew_of_its_strength(plain):
    plain("place 2-2-7 K2 id:x nation:romanian; define 2-2-7 nation:romanian kind:hs broken_morale:6")
    assert (plain["x"].type, rating(plain, "x").broken_morale) == ("crew", 7)


def test_a_finn_is_rearmed_as_a_conscript(plain):
    plain("place Panther K5 id:pz wreck; place 2-4-8 K5 id:x nation:finnish; mark x unarmed; start")
    plain("scrounge x pz dice:1")
    assert plain["x"].strength == "2-2-7"


@pytest.mark.parametrize(
    ("nation", "type", "id", "said"),
    [
        ("italian", "LMG", "lmg1", "2 FP, range 5, ROF 1, B11, 1 PP."),
        ("hungarian", "LMG(g)", "lmg1", "3 FP, range 8, ROF 1, B12, 1 PP."),
        ("partisan", "MMG", "mmg1", "4 FP, range 10, ROF 2, B11, 5 PP."),
        ("french", "mortar", "mtr1", "60mm, range 3 to 42, ROF 3, B12, 5 PP."),
        ("british", '"Airborne MTR"', "mtr1", "51mm, range 2 to 8, ROF 2, B11, 4 PP, smoke 7."),
        ("russian", "radio", "radio1", "contact on 8 or less, B12, 1 PP."),
        ("german", "PSK", "psk1", "12 FP, range 4, X10, 1 PP."),
    ],
)
def test_placing_a_weapon_states_its_figures(plain, nation, type, id, said):
    text = plain(f"place squad K2 id:sq nation:{nation}; place {type} K2 holder:sq").text
    assert said in text and "Russian figures" not in text
    assert plain[id].markers == []


def test_a_weapon_that_its_nation_lacks_is_borrowed_aloud_or_refused(plain):
    assert "Russian figures" in plain('place squad K2 id:sq nation:french; place ".50 HMG" K2 holder:sq').text
    plain.refuses("place LMG(g) K2 holder:sq", saying="nation:axis-minor")


@pytest.mark.parametrize("type", ["Radio", "Phone"])
def test_a_weapon_that_is_only_carried_says_so_and_adds_no_firepower(plain, type):
    assert "`battery`" in plain(f"place 4-6-7 K2 id:sq; place {type} K2 id:w holder:sq").text
    plain("place 6-2-8 K3 id:foe; start phase:PFPh")
    for order in ("fire w foe", "fire sq,w foe", "aim w foe"):
        plain.refuses(order, saying="`call`")
    assert "w " not in plain("targets sq").text


def test_only_a_weapon_with_a_dismantled_side_is_dismantled(plain):
    plain("place MMG K2 id:ours nation:italian; place MMG K3 id:theirs nation:russian; mark ours dm")
    plain.refuses("mark theirs dm", "A9.8")


@pytest.mark.parametrize(("side", "told"), [("allied", True), ("axis", False)])
def test_hungarians_against_romanians_are_announced(plain, side, told):
    plain("place squad K2 nation:hungarian")
    assert ("A25.8" in plain(f"place squad K5 nation:romanian side:{side}").rules) == told


@pytest.mark.parametrize(("nation", "told"), [("romanian", True), ("bulgarian", False)])
def test_the_black_numbers_of_a_german_gun_in_axis_minor_hands_are_announced(plain, nation, told):
    assert ("A25.83" in plain(f'place "PaK 40" K2 nation:{nation}').rules) == told


@pytest.mark.parametrize(("nation", "told"), [("japanese", True), ("italian", False)])
def test_a_scrounged_mg_says_if_its_figures_are_borrowed(plain, nation, told):
    plain(f'place "T-34 M43" K2 id:w wreck nation:{nation}; place 4-6-7 K2 id:sq; start')
    assert ("Russian figures" in plain("scrounge sq w dice:1").text) == told


@pytest.mark.parametrize(
    ("weapon", "nation", "lender"),
    [
        ("PSK", "italian", "German"),
        ("PIAT", "russian", "British"),
        ('"BAZ 44"', "french", "American"),
        ("PSK", "german", None),
        ("BAZ", "american", None),
    ],
)
def test_a_launcher_of_another_nations_make_is_said_to_be_borrowed(plain, weapon, nation, lender):
    text = plain(f"place {weapon} K5 nation:{nation}").text
    assert f"takes the {lender} figures" in text if lender else "takes the" not in text
