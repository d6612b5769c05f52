"""A concealed unit in a Location where others are in Melee (A11.15)."""

import pytest


@pytest.fixture
def melee(plain):
    plain("terrain K6 woods; place 4-6-7 K6 id:sq nation:german; place 4-4-7 K6 id:friend nation:russian")
    plain("mark sq melee; mark friend melee; place 4-4-7 K6 id:ivan nation:russian concealed")
    return plain


def test_a11_15_it_is_held_as_soon_as_it_is_known(melee):
    melee("start side:allied phase:MPh")
    assert not melee.has("ivan", "melee")
    melee("unmark ivan concealed")
    assert melee.has("ivan", "melee")
    melee.refuses("move ivan K7", saying="melee")


def test_a11_15_it_may_walk_out_though_that_shows_it(melee):
    melee("place 4-6-7 K9 nation:german; start side:allied phase:MPh; move ivan K7,L7")
    assert (melee["ivan"].hex, melee["ivan"].markers) == ("L7", [])


def test_a11_15_its_fire_strikes_its_friends_in_the_melee_too(melee):
    melee("start side:allied phase:PFPh; fire ivan sq dice:4,3,2,3,5,4")
    assert [melee.has(unit, "broken") for unit in ("sq", "friend", "ivan")] == [False, True, False]


def test_a11_15_friendly_fire_from_outside_spares_it(melee):
    melee("place 4-4-7 K9 id:far nation:russian; start side:allied phase:PFPh; fire far sq dice:1,2,2,3,5,4")
    assert (melee.has("friend", "broken"), melee["ivan"].markers) == (True, ["concealed"])
