"""Narrow streets, which are read from a board's picture (B31.1)."""

import pytest

from tests.support.boards import recoded

WALL, ROAD = 72, 65


def village(t, *, street=True):
    return recoded(t, 'stone = ["K4", "K5"]\nwalls = "K4-K5"', {WALL: ROAD} if street else {})


@pytest.mark.parametrize("street", [True, False])
@pytest.mark.parametrize("mover", ["4-6-7", '"PzKpfw IVH" vca:e'])
def test_b31_1_bypass_along_a_narrow_street_is_announced(bare, mover, street):
    village(bare, street=street)(f"place {mover} J4 id:it; start phase:MPh")
    for verb in ("cost", "move"):
        assert ("B31.1" in bare(f"{verb} it K4 bypass:K5").rules) == street


def test_b31_11_a_narrow_street_is_no_road_into_a_building(bare):
    village(bare)("place 4-6-7 K4 id:sq; start phase:MPh")
    assert bare("cost sq K5").answer["total"] == 2


def test_b31_126_no_wreck_is_pushed_out_of_a_narrow_street(bare):
    village(bare)("place Tiger J4 id:t vca:e; place M4 K4 id:dead wreck bypass:K5; start phase:MPh")
    bare.refuses("push t dead", "B31.126")
