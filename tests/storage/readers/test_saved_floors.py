"""Floors and stairwells from VASL's saves and boards, and from boards that an earlier release stored."""

from pathlib import Path

import msgspec
import pytest

from rules.board.sheet import Sheet
from storage.readers.boards.archive import read_archive
from tests.support.archives import archive
from tests.support.saves import layered, pixel, squad, vsav, weapon

HALL = 'stone = ["K4 K5"]\nstairwells = "K4"'


@pytest.fixture
def files(bare):
    at = pixel("K4")
    stack = [
        squad(at=at),
        layered("Building", "ML/Lev2|+ Level 2"),
        squad(at=at, shows="4-6-8 Esq"),
        weapon("LMG", at=at),
    ]
    Path("game.vsav").write_bytes(vsav(stack, boards=["04"]))
    Path("bd04").write_bytes(archive("04", HALL))
    return bare


def floors(t):
    return {each.strength or each.kind: each.floor for each in t.counters()}


def test_b23_421_what_is_stacked_on_a_level_counter_comes_in_upstairs(files):
    assert "Level" not in files("new; import game.vsav").text
    files("import bd04; start")
    assert floors(files) == {"4-6-7": 0, "4-6-8": 2, "weapon": 2}
    assert [files(f"look {hex}").answer["stairwell"] for hex in ("4K4", "4K5")] == [True, False]


def test_on_an_own_board_they_come_down_as_play_starts(files):
    assert "There is no 4K4h2" in files("new; import game.vsav; start").text
    assert set(floors(files).values()) == {0}


def test_a_board_from_an_earlier_release_has_its_floors_and_asks_for_its_stairwells(files):
    survey = read_archive(Path("bd04").read_bytes()).sheet.survey
    plots = {point: msgspec.structs.replace(plot, stairwell=False) for point, plot in survey.plots.items()}
    old = msgspec.structs.replace(survey, plots=plots, edition=0)
    files.desk.store.boards.install([Sheet.unpack(msgspec.msgpack.encode(old))])
    assert "stairwells" in files("new boards:4").text
    files("place 4-6-7 4K4 id:sq; place 4-6-7 4K5h2; start phase:MPh")
    files.refuses("move sq 4K4h1", saying="`import` VASL's file")
    files("import bd04; move sq 4K4h1")
    assert files["sq"].floor == 1
