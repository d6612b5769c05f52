import io
from pathlib import Path

from PIL import Image, ImageColor

from bot.views.map.artwork import LOWLAND
from bot.views.map.pen import SIDE_COLOURS
from bot.views.map.picture import HEADER
from bot.views.map.window import Window
from rules.board.terrain import TERRAIN
from tests.support.archives import MAGENTA, archive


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


def pixel_in(t, command, hex, window):
    """The colour a little off the hex's centre, where nothing is written."""
    picture = Image.open(t(command).answer["file"])
    x, y = window.centre(hex)
    return picture.getpixel((x + (picture.width - window.size[0]) // 2 + window.radius / 2, y + HEADER))


def test_a_battle_is_drawn_on_its_boards_pictures_with_typed_terrain_on_top(bare):
    Path("bd04").write_bytes(archive("04", picture=True))
    Path("bd02").write_bytes(archive("02"))
    bare("new boards:2/4!; import bd02; import bd04; terrain 4W9 woods")
    window = Window.on(bare.game, "2K10")
    seen = [pixel_in(bare, "map 2K10", hex, window) for hex in ("2K9", "4W10", "4W9")]
    assert seen[:2] == [ImageColor.getrgb(LOWLAND), MAGENTA]
    assert seen[2][1] > max(seen[2][0], seen[2][2])
    assert len(Window.whole(bare.game).hexes) == 2 * 346 - 16


def test_what_a_counter_cannot_see_is_shaded(bare):
    bare("new ground:plain; terrain K5 woods; place Tiger K3 id:t; place T-70 C3 id:h hidden")
    window = Window.on(bare.game, "K3", far=True)
    open, hidden = (sum(pixel_in(bare, "map from:t", hex, window)) for hex in ("M7", "K7"))
    assert hidden < 0.7 * open
    bare.refuses("map from:h share", saying="hidden")
    bare("end; new")
    bare.refuses("map from:K5", saying="battle")


def test_the_last_move_is_drawn(bare):
    bare("new ground:plain; place PzKpfwIVH K2 id:t vca:se; start phase:MPh; move t K6")
    x, y = (window := Window.on(bare.game, "K4")).centre("K4")
    picture = Image.open(bare("map K4").answer["file"])
    assert picture.getpixel((x + (picture.width - window.size[0]) // 2, y + HEADER + 20)) == ImageColor.getrgb(
        SIDE_COLOURS["axis"]
    )


def test_every_terrain_can_be_drawn_in_either_kind_of_game(bare):
    for new in ("new ground:plain date:1/1944", "end; new"):
        bare(new)
        for number, kind in enumerate(TERRAIN):
            bare(f"terrain {'IJKLM'[number % 5]}{3 + number // 5} {kind} level:{number % 3 - 1}")
        bare("hexside K4 K5 wall; hexside K5 K6 road; hexside K6 K7 none; blaze J4")
        assert len(colours(bare, "map K5")) > len(TERRAIN)
