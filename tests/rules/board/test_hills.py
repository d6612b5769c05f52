"""Hills whose picture differs from their hexes' levels (B10.1, B10.5)."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from rules.board.sheet import Ink
from rules.engine.game import Game
from rules.sight.line import Sight
from storage.readers.boards.canvas import Canvas
from tests.support.archives import los_data, members, painted, zipped


def canvas_of(survey, pixels, inks):
    return Canvas(survey.columns, survey.rows, Image.frombytes("L", (survey.width, survey.height), pixels).copy(), inks)


@pytest.mark.parametrize(("board", "clear"), [("36", False), ("61", True)])
def test_b10_1_ex_woods_drawn_on_the_slope_stand_on_the_hill_of_an_older_board(board, clear):
    sheet = painted('woods = "K5"\n[level]\n1 = "K2 K5 K8"')
    survey = sheet.survey
    lowered = [replace(ink, level=0) if ink.terrain == "woods" else ink for ink in survey.inks]
    redrawn = canvas_of(survey, sheet.pixels, lowered).sheet(board, survey.plots, survey.hexsides)
    assert Sight(Game(boards=board, sheets={board: redrawn}), f"{board}K2", f"{board}K8").clear == clear


@pytest.mark.parametrize(("width", "mf", "back", "mp"), [(45, 3, 5, 7), (6, 1, 2, 1)])
def test_b10_51_ex_a_dip_along_a_whole_hexside_is_a_level_down_and_up(bare, width, mf, back, mp):
    sheet = painted('brush = "K4"\n[level]\n1 = "K4 K5"')
    survey = sheet.survey
    canvas = canvas_of(survey, sheet.pixels, list(survey.inks))
    x, y = map(int, canvas.pixel((10, 8)))
    canvas.image.paste(survey.inks.index(Ink("open", 0)), (x - width // 2, y - 4, x + width // 2, y + 4))
    data = los_data(canvas.sheet("4", survey.plots, survey.hexsides))
    Path("bd04").write_bytes(zipped(members("04") | {"LOSData": data}))
    bare("new boards:4 dice:table date:7/1944; import bd04; place 4-6-7 4K4 id:a nation:german")
    bare("place 4-6-7 4K5 id:b nation:german")
    assert f"pays {mf} MF" in bare("cost a 4K5").text
    assert f"pays {back} MF" in bare("cost b 4K4").text
    bare("remove a; remove b; place PzIVH 4K4 id:pz vca:4K5/4L4; start phase:MPh; move pz 4K5")
    assert bare.game.find("pz").activity.mp_spent == 1 + mp
