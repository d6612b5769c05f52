"""Gaining a "?" (A12.12, A12.121, A12.122)."""

import pytest

from rules.board.location import Location
from rules.board.terrain import TERRAIN
from rules.sight.concealment import is_concealment_terrain

SCREENED = "terrain K4 woods; place 4-6-7 K1 id:g nation:german"
WIND = "3,4"


@pytest.mark.parametrize(("date", "in_season"), [("7/1944", {"grain"}), ("1/1944", set())])
def test_all_concealment_terrain(plain, date, in_season):
    hexes = dict(zip(TERRAIN, (f"{column}{row}" for column in "ACEGIKMO" for row in (2, 4, 6, 8)), strict=False))
    plain(f"date {date}; " + "; ".join(f"terrain {hex} {name}" for name, hex in hexes.items()))
    found = {name for name, hex in hexes.items() if is_concealment_terrain(plain.game, Location(hex))}
    built = {"wooden-building", "stone-building", "lumberyard", "wooden-rubble", "stone-rubble"}
    assert found == {"brush", "woods", "woods-road", "orchard", "marsh", *built, *in_season}


@pytest.mark.parametrize(
    ("placing", "has"),
    [
        ("place 4-4-7 K7", True),
        ("place 4-4-7 O3", False),
        ("place 4-4-7 AA1", False),
        ("place 4-4-7 BB1", True),
        ("place 4-4-7 off", True),
        ("place T-70 BB1", False),
        ("terrain BB1 woods; place T-70 BB1", True),
        ("place 4-4-7 O3 concealed", False),
        ("terrain O3 woods; place 4-4-7 O3 concealed", True),
    ],
)
def test_a12_12_a_bare_start_gives_what_is_allowed_and_takes_off_the_rest(plain, placing, has):
    reply = plain(f"{SCREENED}; {placing} id:r nation:russian; start")
    assert (plain.has("r", "concealed"), reply.rolls) == (has, [])


def test_a_game_that_is_taken_up_gains_nothing(plain):
    plain(f"{SCREENED}; place 4-4-7 K7 id:r nation:russian; start turn:1")
    assert not plain.has("r", "concealed")


@pytest.mark.parametrize(
    ("placing", "rolls", "has"),
    [
        ("terrain K7 woods; place 4-4-7 K7", 0, True),
        ("place 4-4-7 K7", 1, True),
        ("terrain O3 woods; place 4-4-7 O3", 0, False),
        ("terrain BB1 woods; place 4-4-7 BB1", 1, True),
        ("place 4-4-7 BB1", 0, False),
        ("terrain BB1 woods; place T-70 BB1", 0, False),
        ("terrain AA1 woods; place 4-4-7 EE1", 0, True),
    ],
)
def test_a12_121_the_table_of_gains(plain, placing, rolls, has):
    plain(f"{SCREENED}; {placing} id:r nation:russian; start side:allied phase:CCPh")
    reply = plain(f"next dice:{'1,' * rolls}{WIND}")
    assert (len(reply.rolls), plain.has("r", "concealed")) == (rolls + 1, has)


def test_a12_121_ex_a_dummy_that_sees_a_squad_denies_it_and_the_broken_gain_none(plain):
    plain("terrain K4 woods; terrain K6 woods; place dummy K1 side:axis; place 4-4-7 K4 id:a nation:russian")
    plain("place 4-4-7 K6 id:b nation:russian; place 4-4-7 K6 id:c nation:russian; mark c broken")
    plain(f"start side:allied phase:CCPh; next dice:{WIND}")
    assert [plain.has(id, "concealed") for id in "abc"] == [False, True, False]


def test_a12_122_ex_a_squad_a_hs_and_their_leader_fail_and_a_hero_passes_on_a_6(plain):
    for id, type in zip("abcd", ("4-4-7", "2-3-7", "8-1", "hero"), strict=True):
        plain(f"place {type} K7 id:{id} nation:russian")
    plain(f"{SCREENED}; start side:allied phase:CCPh; next dice:4,5,5,6,{WIND}")
    assert [plain.has(id, "concealed") for id in "abcd"] == [False, False, False, True]


@pytest.mark.parametrize(
    ("placing", "highest"),
    [
        ("place 4-4-7 K7", 2),
        ("place 4-2-6 K7", 1),
        ("place T-70 K7", 1),
        ("terrain K7 shellhole; place 4-4-7 K7", 3),
        ("place T-70 K7 wreck; place 4-4-7 K7", 3),
        ("place T-70 K7 id:w wreck; mark w burning; place 4-4-7 K7", 4),
    ],
)
def test_the_concealment_dr(plain, placing, highest):
    plain(f"{SCREENED}; {placing} id:r nation:russian; start side:allied phase:CCPh")
    for face in (highest + 1, highest):
        plain(f"next dice:{face},{WIND}")
        assert plain.has("r", "concealed") == (face == highest)
        plain("undo")


def test_a_name_that_the_enemy_has_seen_is_not_given_to_another(plain):
    plain(f"{SCREENED}; place 4-4-7 K7 nation:russian; start; place 4-6-7 A1 nation:german")
    assert (plain["sq1"].side, plain["sq2"].side) == ("allied", "axis")
