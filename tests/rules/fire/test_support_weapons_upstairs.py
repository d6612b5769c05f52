"""Grenades, DC and rubble in a building that has floors."""

import pytest

from storage.readers.position import check_position
from tests.support.boards import described


@pytest.fixture
def tower(bare):
    """A stone building with a stairwell in each hex, and one floor above the ground."""
    t = described(bare, 'stone = ["K5 K6"]')
    t("place 4-6-8 K5 id:sq nation:german; place DC K5 id:dc holder:sq; place 4-4-7 K5h1 id:ivan nation:russian")
    return t


def test_a23_3_a_dc_is_placed_up_the_stairs_and_goes_off_there(tower):
    tower("start phase:MPh; fire dc K5h1")
    assert (tower["dc"].floor, tower["sq"].mp_spent) == (1, 1)
    tower("next to:AFPh; fire dc dice:4,3,5,4")
    assert tower.has("ivan", "broken") and not tower.has("sq", "broken")


def test_a23_6_a_dc_is_thrown_down_the_stairs_but_not_up(tower):
    tower("place DC K5h1 id:his holder:ivan; start phase:PFPh")
    tower.refuses("fire dc ivan", "A23.6")
    tower("next to:DFPh; fire his sq dice:4,4,1,2,6,5")
    assert "his" not in tower


def test_a24_1_smoke_that_is_thrown_upstairs_leaves_the_ground_floor_clear(tower):
    tower("start phase:MPh; smoke sq K5h1 dice:1,1")
    assert [tower(f"look {each}").answer["smoke"] for each in ("K5", "K5h1")] == [0, 2]


def test_b24_12_a_collapse_takes_every_floor_and_names_falling_rubble(tower):
    tower("blaze K5h1 flame; start phase:MPh; fire dc K5h1; next to:AFPh")
    assert "B24.12" in tower("fire dc dice:1,2,1").rules
    assert tower.counters() == []
    check_position(tower.game)
