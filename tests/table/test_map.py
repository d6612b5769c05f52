import io
from pathlib import Path

from PIL import Image, ImageColor

from bot.views.map.pen import SIDE_COLOURS
from bot.views.map.window import Window


def colours(t, command="map"):
    t(command)
    picture = Image.open(io.BytesIO(Path(t.last.answer["file"]).read_bytes()))
    assert picture.format == "PNG"
    assert picture.width <= 1100
    return {colour for _, colour in picture.getcolors(1 << 20)}


def test_the_map_follows_the_action_or_the_hex_asked_for(t):
    t("place Tiger A1; place Tiger Z9; place Tiger AA9; place M4 off")
    assert {"Z9", "AA9"} <= Window.on(t.game, None).hexes.keys()
    assert "A1" in Window.on(t.game, "B2").hexes
    assert ImageColor.getrgb(SIDE_COLOURS["axis"]) in colours(t, "map afv1")


def test_the_map_crosses_boards_and_copes_with_crowds(bare):
    bare("new boards:2/4!; " + "place squad 2K10; " * 40 + "place M4 4W10 vca:e tca:w")
    assert {"2K10", "4W10"} <= Window.on(bare.game, None).hexes.keys()
    assert ImageColor.getrgb(SIDE_COLOURS["allied"]) in colours(bare)


def test_a_file_that_is_not_a_map_is_left_alone(t):
    Path("scrounger-map.png").write_text("my notes")
    t.refuses("map", saying="left it alone")
    assert Path("scrounger-map.png").read_text() == "my notes"
