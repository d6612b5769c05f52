"""Fires in a building of several floors."""

import pytest


@pytest.fixture
def house(plain):
    plain("terrain K5 stone-building floors:2; terrain K6 stone-building floors:2")
    return plain


def fires(t):
    return [t(f"look {each}").answer["fire"] for each in ("K5", "K5h1", "K5h2", "K6", "K6h1", "K6h2")]


def test_b25_6_ex_a_blaze_spreads_upward_and_sideways_but_not_slantwise(house):
    assert len(house("blaze K5; start phase:AFPh; next dice:5,3,5,3").rolls) == 2
    assert fires(house) == ["blaze", "flame", "none", "none", "none", "none"]


def test_b25_61_fire_climbs_at_1_more_and_descends_at_1_less(house):
    house("blaze K5h1; start phase:AFPh; next dice:5,4,5,3,5,4")
    assert fires(house) == ["none", "blaze", "flame", "none", "flame", "none"]


def test_a_blaze_closes_only_its_own_floor(house):
    house(
        "terrain K5 stone-building floors:2 stairwell; blaze K5h1; place 4-6-7 K4 id:sq; place PzIVH K5 id:hulk wreck"
    )
    house("start phase:MPh; move sq K5")
    house.refuses("move sq K5h1", "B25.4")
    assert "hulk" in house and [house(f"look {each}").answer["smoke"] for each in ("K5", "K5h2")] == [0, 3]


def test_b24_6_a_blaze_upstairs_falls_with_the_building(house):
    house("blaze K5h2; blaze K5h1 flame; terrain K5 stone-rubble")
    assert (house.game.blazes, house.game.fires.flames) == ({"K5"}, {})
