"""Each modifier of a rally, on both sides of it."""

import pytest

from tests.support.turns import faces

LED = "place 8-0 K5 nation:german"


@pytest.mark.parametrize(
    ("setting", "options", "best"),
    [
        (LED, "", 7),
        (f"{LED}; mark x dm", "", 3),
        (f"{LED}; terrain K5 woods", "", 8),
        (f"{LED}; terrain K5 stone-building", "", 8),
        (f"{LED}; terrain K5 orchard", "", 7),
        ("place 9-2 K5 nation:german", "", 9),
        ("place 6+1 K5 nation:german", "", 6),
        ("terrain K5 brush", "", 6),
        (LED, "drm:2", 5),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_the_dr_that_rallies(plain, setting, options, best, over):
    plain(f"place 4-6-7 K5 id:x; mark x broken; {setting}; start; rally x {options} dice:{faces(best + over)}")
    assert plain.has("x", "broken") == bool(over)


@pytest.mark.parametrize(("dr", "strength"), [(11, "4-6-7"), (12, "2-4-7")])
def test_fate(plain, dr, strength):
    plain(f"place 4-6-7 K5 id:x; mark x broken; start; rally x dice:{faces(dr)}")
    assert plain["x"].strength == strength


@pytest.mark.parametrize("unit", ["4-3-6", "2-2-8"])
@pytest.mark.parametrize(("side", "promoted"), [("axis", True), ("allied", False)])
def test_a_2_rallies_the_attackers_first_mmc_whatever_its_drm(plain, unit, side, promoted):
    plain(f"place {unit} K5 id:x nation:german; mark x broken; mark x dm; start side:{side}")
    reply = plain.send("rally x drm:3 dice:1,1" + ",6" * promoted)
    assert (not plain.has("x", "broken"), reply.ok and "A18.11" in reply.rules) == (promoted, promoted)


def test_a_finn_may_rally_itself_in_the_enemys_phase_and_creates_no_leader(plain):
    plain("place 5-4-8 K5 id:x nation:finnish; place 5-4-8 K7 id:y nation:finnish; mark x broken; mark y broken; start")
    assert "A18.11" not in plain("rally x dice:1,1").rules
    plain("rally y dice:3,4")
    assert plain["y"].markers == []


def test_a_skipped_rally_takes_no_drm(plain):
    plain("place 4-6-7 K5 id:x; mark x broken; start")
    plain.refuses("rally x skip drm:1", saying="no roll")


@pytest.mark.parametrize(("hex", "keeps"), [("K4", True), ("K3", False)])
def test_dm_comes_off_as_the_phase_ends_unless_an_enemy_is_adjacent(plain, hex, keeps):
    plain(f"place 4-6-7 K5 id:x; mark x broken; mark x dm; place 4-4-7 {hex} nation:russian")
    plain("start turn:1; rally x skip; next")
    assert plain.has("x", "dm") == keeps
