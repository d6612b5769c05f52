"""The traits that the chart of nations gives, as `examine` tells them and as they bear on play."""

import pytest

KEYS = (
    "class",
    "broken_morale",
    "smoke",
    "spraying_fire",
    "cowers",
    "self_rally",
    "deploys",
    "paatc",
    "ambush",
    "heat_of_battle",
)


@pytest.mark.parametrize(
    ("unit", "nation", "traits"),
    [
        ("4-6-7", "german", ("1st", 7, 1, True, True, False, True, 0, 0, 0)),
        ("4-3-6", "german", ("conscript", 5, 0, True, True, False, True, 1, 1, 1)),
        ("4-5-8", "russian", ("elite", 8, 0, False, True, False, False, 0, 0, 1)),
        ("4-5-7", "british", ("1st", 7, 2, False, False, False, True, 0, 0, -1)),
        ("6-4-8", "finnish", ("1st", 8, 0, True, False, True, True, 0, -1, -1)),
        ("4-4-7", "finnish", ("2nd", 7, 0, False, False, True, True, 0, 0, -1)),
        ("4-3-7", "finnish", ("conscript", 6, 0, False, True, False, True, 1, 1, 0)),
        ("4-4-7", "italian", ("elite", 7, 1, False, True, False, True, 0, 0, 2)),
        ("3-4-7", "italian", ("1st", 6, 0, False, True, False, False, 1, 1, 3)),
        ("1-2-6 kind:crew", "italian", (None, 5, 0, False, True, True, False, 1, 1, 3)),
        ("8-1", "italian", ("elite", 8, 0, False, False, True, False, 0, 0, 2)),
        ("4-5-7", "french", ("1st", 6, 0, False, True, False, True, 0, 0, 1)),
        ("4-5-7", "dutch", ("1st", 6, 0, False, True, False, True, 1, 0, 2)),
        ("3-4-7", "hungarian", ("1st", 6, 0, False, True, False, True, 1, 0, 3)),
        ("3-4-7", "romanian", ("1st", 6, 0, False, True, False, True, 0, 0, 3)),
        ("3-3-7", "partisan", (None, 6, 0, False, True, False, True, 0, -1, 1)),
        ("8-1", "partisan", (None, 8, 0, False, False, True, False, 0, -1, 1)),
    ],
)
def test_examine_gives_a_units_traits(plain, unit, nation, traits):
    answer = plain(f"place {unit} hex:K2 id:x nation:{nation}; examine x").answer
    assert tuple(answer[key] for key in KEYS) == traits


def test_examine_tells_traits_in_words(plain):
    text = plain("place 6-4-8 K2 id:x nation:finnish; examine x").text
    assert all(words in text for words in ("never cowers", "may rally itself", "Stealthy", "may look for a PF"))


@pytest.mark.parametrize(("date", "contact"), [("6/1942", 6), ("7/1942", 7), ("7/1943", 8)])
def test_examine_gives_a_weapons_figures_for_the_date(bare, date, contact):
    answer = bare(f"new ground:plain date:{date}; place Radio K2 id:x nation:russian; examine x").answer
    assert (answer["contact"], answer["b"], answer["x"], answer["firepower"]) == (contact, 12, None, None)


@pytest.mark.parametrize(
    ("unit", "markers", "ambush"),
    [
        ("4-6-7", "stealthy", -1),
        ("4-6-7", "lax", 1),
        ("4-6-7", "stealthy lax", 1),
        ("4-6-7", "stealthy broken", 0),
        ("5-3-6", "stealthy", 0),
    ],
)
def test_a_scenario_may_make_troops_stealthy_or_lax(plain, unit, markers, ambush):
    plain(f"place {unit} K2 id:x; place 8-0 K2")
    for marker in markers.split():
        plain(f"mark x {marker}")
    assert plain("examine x").answer["ambush"] == ambush


@pytest.mark.parametrize(("raised", "unit", "rallies"), [(0, "3-4-7", False), (1, "3-4-7", True), (1, "6+1", False)])
def test_a_sides_broken_morale_may_be_raised_for_its_mmc(plain, raised, unit, rallies):
    plain(f"army axis broken:{raised}; place {unit} K2 id:x nation:romanian; place 8-0 K2; mark x broken; start")
    plain("rally x dice:3,4")
    assert plain.has("x", "broken") != rallies


def test_the_notice_of_heat_of_battle_has_the_units_drm(t):
    text = t("place 3-4-7 K2 id:x nation:italian; start; check x dice:1,1").text
    assert "at +3" in text and "surrenders on 10" in text
