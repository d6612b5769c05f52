"""Smoke and rubble in VASL's saves."""

from pathlib import Path

import pytest

from tests.support.archives import archive
from tests.support.saves import layered, pixel, squad, vsav

GRENADE = "Smoke grenade \\+2"
COUNTERS = {
    "K1": ("Smoke", "White \\+3 Smoke", GRENADE),
    "K2": ("Smoke", "White \\+2 Smoke "),
    "K3": ("Smoke", "White \\+2 WP", "White \\+3 Smoke"),
    "K4": ("Smoke", "White \\+1 WP", "White \\+2 Smoke "),
    "K5": ("Smoke", "Gray \\+2 Smoke", "White \\+3 Smoke"),
    "K6": ("Rubble", "+ Ground Level", "Stone +"),
    "K7": ("Rubble", "Wood +"),
    "K8": ("Rubble", "+ Level 1", "Stone +"),
    "K9": ("Smoke", GRENADE),
}


@pytest.fixture
def files(bare):
    counters = [squad(at=pixel("A1")), *(layered(*names, at=pixel(hex)) for hex, names in COUNTERS.items())]
    Path("game.vsav").write_bytes(vsav(*counters, boards=["04"]))
    Path("bd04").write_bytes(archive("04", ""))
    return bare


def test_smoke_and_rubble_come_in_once_and_the_rest_is_named(files):
    said = files("new boards:4; import bd04; import game.vsav").text
    assert "upstairs or that I cannot read (4K8)" in said
    assert "that I cannot read (4K5)" in said
    files("import game.vsav")
    looks = [files(f"look 4{hex}").answer for hex in COUNTERS]
    assert [each["smoke"] for each in looks[:5]] == [3, 2, 2, 1, 0]
    assert [each["terrain"] for each in looks[5:8]] == ["stone-rubble", "wooden-rubble", "open"]
    assert len(files.game.smoke) == 5


@pytest.mark.parametrize(("phase", "hindrance"), [("MPh", 2), ("AFPh", 0)])
def test_a24_11_a_grenades_smoke_lasts_only_if_play_starts_in_a_mph(files, phase, hindrance):
    files(f"new boards:4; import bd04; import game.vsav; start phase:{phase}")
    assert files("look 4K9").answer["smoke"] == hindrance


def test_without_the_boards_they_are_left_out_and_named(files):
    assert "Left out smoke and rubble" in files("new; import game.vsav").text
    assert not files.game.smoke
