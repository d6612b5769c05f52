import pytest

from tests.support.fighting import MISS, end_ccph

ROAD = "terrain K5 road; hexside K4 K5 road; hexside K5 K6 road; terrain J5 wooden-building"
STREET = f"{ROAD}; terrain L4 wooden-building; place 4-4-7 J5 id:r nation:russian"
ADVANCE = "place PzIVH K5 id:pz vca:K4/L4; start side:allied phase:APh; move r K5 dice:1,2; next"
DRIVE = "place PzIVH K4 id:pz vca:K5/L4; start phase:MPh; move pz K5"


@pytest.mark.parametrize(("stay", "hex"), [("", "J5"), ("stay", "K5")])
def test_a11_8_street_fighters_have_the_better_of_it_and_go_back(plain, stay, hex):
    assert plain(f"{STREET}; {ADVANCE}; cc r pz {stay} dice:{MISS}").answer["drm"] == -1
    assert "Street Fighting" in end_ccph(plain, MISS).text
    assert (plain["r"].hex, plain.has("r", "melee")) == (hex, bool(stay))


def test_a11_8_they_go_back_from_a_wreck_too(plain):
    plain(f"{STREET}; {ADVANCE}; cc r pz dice:3,2")
    end_ccph(plain)
    assert plain["r"].hex == "J5"


def test_a11_8_two_buildings_on_one_side_make_no_street(plain):
    plain(f"{ROAD}; terrain J4 wooden-building; place 4-4-7 J5 id:r nation:russian; {ADVANCE}")
    plain.refuses("cc r pz stay", "A11.8")
    assert plain(f"cc r pz dice:{MISS}").answer["drm"] == 0


def test_d7_211_reaction_fire_from_a_building_marks_the_unit_and_its_weapons(plain):
    plain(f"{STREET}; place LMG J5 id:lmg holder:r; {DRIVE}")
    assert "cc r pz" in plain("hint r").answer["commands"]
    assert plain(f"cc r pz dice:1,2,{MISS}").answer["drm"] == 1
    assert (plain["r"].hex, plain.has("r", "first-fire"), plain.has("lmg", "first-fire")) == ("J5", True, True)


def test_d7_211_a_weapon_that_has_fired_bars_it(plain):
    plain(f"{STREET}; place ATR J5 id:atr holder:r; {DRIVE}; fire atr pz dice:6,4")
    plain.refuses("cc r pz", "D7.211", saying="has fired")


@pytest.mark.parametrize(("residual", "hex"), [(MISS, "J5"), ("3,2,6,5", "K5")])
def test_d7_211_residual_fp_in_the_street_attacks_them_first(plain, residual, hex):
    plain(f"{STREET}; place 4-4-7 K7 id:mg nation:russian; place 2-4-7 K4 id:bait nation:german")
    plain("place PzIVH K4 id:pz vca:K5/L4; start phase:MPh; move bait K5; fire mg bait dice:6,5; move pz K5")
    plain(f"cc r pz dice:1,2,{residual},{MISS}")
    assert (plain["r"].hex, plain.has("r", "broken")) == (hex, hex == "K5")
    assert ("CC" in [roll.purpose for roll in plain.reply.rolls]) == (hex == "J5")
