"""Markers, Level counters and fortifications, by the names and layers that VASL's module gives them."""

from pathlib import Path

import pytest

from storage.readers.vasl.save import read_save
from tests.support.saves import gun, layered, marker, pixel, squad, vehicle, vsav, weapon

K5 = pixel("K5")


def read(*stacks):
    return read_save(vsav(*stacks, boards=["4"]))


@pytest.mark.parametrize(
    ("counter", "on_a_vehicle"),
    [
        (("Prep Fire", "MS/FirePrep|Prep Fire"), "prep-fire"),
        (("Prep Fire", "MS/FireBnd.svg|Bnd. Fire"), "bounding-fire"),
        (("Prep Fire", "MS/FireAdv|Adv. Fire"), "prep-fire"),
        (("First Fire", "MS/First|First Fire"), "first-fire"),
        (("First Fire", "MS/Final|Final Fire", "MS/First|First Fire"), "final-fire"),
        (("Int. Fire", "MS/FireNo|No Fire"), "prep-fire"),
        (("Int. Fire", "MS/FireIntD|Int. Def Fire"), "final-fire"),
        (("Veh First Fire", "MS/FFinal|Veh Final Fire", "MS/FFminiMA|"), "final-fire"),
        (("Shock", "MS/Shock|"), "shocked"),
        (("Shock", "MS/UK|UK"), "uk"),
        (("stun +1", "MS/stun|stun"), "stunned"),
        (("RECALL", "MS/STUNR|STUN"), "recalled stunned"),
        (("Motion", "MS/MotionR|Reverse +"), "motion"),
        (("No Ammo", "MS/NoCannister|No Canister"), "no-canister"),
        (("Ammo", "MS/AmmoB|"), "ammo-supply"),
        (("Wall Advan",), "wall-advantage"),
        (("Limbered",), ""),
    ],
)
def test_a_marker_on_a_vehicle(counter, on_a_vehicle):
    (tank,) = read([vehicle("Tank", at=K5), layered(*counter)]).pieces
    assert sorted(tank.markers) == on_a_vehicle.split()


@pytest.mark.parametrize(
    ("counter", "on_a_leader"),
    [
        (("Prep Fire", "MS/FireOpp|Opp. Fire"), "opportunity"),
        (("Encircled", "UpperEncircled.gif|Upper Level +", "MS/Encirc|"), "encircled"),
        (("Melee / H-t-H", "MS/H2H|H-t-H Melee", "MS/Melee|Melee"), "melee"),
        (("Melee / H-t-H", "MS/CC|CC"), ""),
        (("Human Wave", "MS/HumanWave|+ Melee"), ""),
        (("Heroic", "MS/Heroic|Heroic"), "heroic"),
        (("Heroic", "MS/HeroicB|Wnd Heroic"), "heroic wounded"),
        (("Berserk", "MS/BerserkB|"), "berserk"),
    ],
)
def test_a_marker_on_a_leader(counter, on_a_leader):
    (leader,) = read([squad(at=K5, shows="8-1"), layered(*counter)]).pieces
    assert sorted(leader.markers) == on_a_leader.split()


@pytest.mark.parametrize(("side", "fired"), [("", [True, True]), (" IFP", [True, False]), (" SW", [False, True])])
def test_first_fire_may_be_for_a_squad_or_its_weapon_alone(side, fired):
    (unit,) = read([squad(at=K5), weapon("LMG"), layered("First Fire", f"First Fire{side}")]).pieces
    assert [bool(each.markers) for each in (unit, *unit.holds)] == fired


def test_a_fire_marker_that_says_more_than_ours_is_named():
    (note,) = read([vehicle("Tank", at=K5), layered("Int. Fire", "No Fire")]).notes
    assert "(4K5) come in as plain fire markers" in note


def test_a_turret_counter_gives_the_tca_and_the_hatches():
    (tank,) = read([vehicle("Tank", at=K5, tca=2, ce=False), layered("BU / CE tur", "+ tca5", "CE")]).pieces
    assert (tank.tca, tank.ce, tank.markers) == (4, True, frozenset())


@pytest.mark.parametrize(("name", "markers"), [("Acq", ["emplaced"]), ("non-Empl Gun", []), ("Limbered", ["limbered"])])
def test_a_counter_says_that_a_gun_is_not_emplaced(t, name, markers):
    Path("a.vsav").write_bytes(vsav([gun("75L AT PaK 40", at=K5), marker(name)], boards=["4"]))
    t("import a.vsav")
    assert t["gun1"].markers == markers


def test_a_mortar_may_be_dismantled_by_its_name():
    assert read(weapon("dm 82* MTR", "ru", K5)).pieces[0].markers == {"dismantled"}


@pytest.mark.parametrize(
    ("counter", "floor", "named"),
    [
        (("Building", "+ Level 1"), 1, False),
        (("Building", "+ Ground Level"), 0, False),
        (("Fort Bldg", "+ Level 2"), 2, False),
        (("Steeple", "+ Level 3"), 3, True),
        (("Building", "+ Cellar"), 0, True),
        (("Building", "+ Roof Level"), 0, True),
    ],
)
def test_b23_421_a_level_counter_lifts_what_is_on_it(counter, floor, named):
    save = read([layered(*counter, at=K5), squad()])
    assert (save.pieces[0].floor, bool(save.notes)) == (floor, named)


def test_a_hidden_level_counter_lifts_only_hidden_units():
    save = read([layered("Building", "+ Level 1", at=K5, hidden=True), squad(hidden=True), squad()])
    assert [(each.hidden, each.floor) for each in save.pieces] == [(False, 0), (True, 1)]


@pytest.mark.parametrize(
    ("counter", "expected"),
    [
        (("Foxhole", "3S +", "", ""), ("foxhole", (3,), 0, None)),
        (("Foxhole", "2S +", "+ Sand"), ("foxhole", (2,), 0, None)),
        (("Trench", "ML/Trench|"), ("trench", (), 0, None)),
        (("Wire", "ML/Wire|"), ("wire", (), 0, None)),
        (("3+5 Pillbox", "+ ca4", "2\\++"), ("pillbox", (2, 3, 5), 0, 3)),
        (("Minefield AP", "8 FP Minefield"), ("mines", (8,), 0, None)),
        (("Minefield AT", "3 AT Minefield"), ("at-mines", (3,), 0, None)),
        (("Fort Bldg", "+ Ground Level"), ("fortified", (), 0, None)),
        (("Fort Bldg", "+ Level 1"), ("fortified", (), 1, None)),
        (("Fortified Building", "+ Level 0"), ("fortified", (), 0, None)),
    ],
)
def test_a_fortification(counter, expected):
    save = read(layered(*counter, at=K5))
    assert ([each[:4] for each in save.fortifications], save.notes) == ([expected], ())


def test_mines_that_are_face_down_keep_their_secret():
    real = read(layered("Minefield AP", "Minefield", "8 FP Minefield", at=K5))
    assert real == read(layered("Minefield Dummy", "Minefield", at=K5))
    assert "face down or hidden (4K5)" in real.notes[0]


@pytest.mark.parametrize(
    ("counter", "said"),
    [
        (("Crest", "+ ca2", "Crest"), "`put <id> <hex> crest:`"),
        (("Roadblock", "+ ca4"), "`place roadblock"),
        (("Hull-Down", "1 side +"), "hull-down`"),
        (("2-level Blaze",), "`blaze`"),
        (("No Quarter Declared", "German"), "no-quarter`"),
        (("POW Leader",), "`prisoner`"),
        (("POW / Unarmed", "Unarmed HS"), "`unarmed`"),
        (("OBA", "+ AR", "Red +"), "`battery`"),
        (("1+2+2 Pillbox", "Rubbled +"), "`place`"),
        (("Tetrahedron", "Wire & Tetrahedron"), "do not know: Wire & Tetrahedron"),
    ],
)
def test_a_counter_that_is_left_out_is_named_with_its_hex_and_its_command(t, counter, said):
    Path("a.vsav").write_bytes(vsav(layered(*counter, at=K5), boards=["4"]))
    reply = t("import a.vsav").text
    assert said in reply
    assert "(4K5)" in reply


def test_a_fortification_beside_the_boards_is_named():
    assert "hidden or off board" in read(layered("Wire")).notes[0]
