"""Smoke, rubble and Fire Lanes in VASL's saves."""

from pathlib import Path

import pytest

from tests.support.archives import archive
from tests.support.saves import marker, pixel, squad, vsav

COUNTERS = {
    **{"K1": "White +3 Smoke", "K2": "White +2 Smoke", "K3": "White +2 WP", "K4": "White +1 WP"},
    **{"K5": "Gray +2 Smoke", "K6": "Stone Rubble", "K7": "Wood Rubble", "K8": "Fire Lane"},
}


@pytest.fixture
def files(bare):
    counters = [squad(at=pixel("A1")), *(marker(name, pixel(hex)) for hex, name in COUNTERS.items())]
    Path("game.vsav").write_bytes(vsav(*counters, boards=["04"]))
    Path("bd04").write_bytes(archive("04", ""))
    return bare


def test_smoke_and_rubble_come_in_once_and_the_rest_is_named(files):
    said = files("new boards:4; import bd04; import game.vsav").text
    assert "Fire Lanes (4K8)" in said
    assert "that I cannot read (4K5)" in said
    files("import game.vsav")
    looks = [files(f"look 4{hex}").answer for hex in COUNTERS]
    assert [each["smoke"] for each in looks[:5]] == [3, 2, 2, 1, 0]
    assert [each["terrain"] for each in looks[5:7]] == ["stone-rubble", "wooden-rubble"]


def test_without_the_boards_they_are_left_out_and_named(files):
    assert "Left out smoke and rubble" in files("new; import game.vsav").text
    assert not files.game.smoke
