import io
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

from bot.views.map import ground
from bot.views.map.artwork import LOWLAND
from bot.views.map.faces import badges_of, face_of, stack_in
from bot.views.map.hexes import BARRIER
from bot.views.map.key import key_to_counters
from bot.views.map.objectives import objectives_in
from bot.views.map.pen import SIDE_COLOURS, Pen
from bot.views.map.picture import HEADER, draw_map
from bot.views.map.pieces import CounterPainter
from bot.views.map.silhouettes import SILHOUETTES, stencil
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
    assert picture.getpixel((x + (picture.width - window.size[0]) // 2, y + HEADER + 30)) == ImageColor.getrgb(
        SIDE_COLOURS["axis"]
    )


def test_every_terrain_can_be_drawn_in_either_kind_of_game(bare):
    for new in ("new ground:plain date:1/1944", "end; new"):
        bare(new)
        for number, kind in enumerate(TERRAIN):
            bare(f"terrain {'IJKLM'[number % 5]}{3 + number // 5} {kind} level:{number % 3 - 1}")
        bare("hexside K4 K5 wall; hexside K5 K6 road; hexside K6 K7 none; blaze J4")
        assert len(colours(bare, "map K5")) > len(TERRAIN)


@pytest.mark.parametrize(
    ("placed", "silhouette", "strength"),
    [
        ("Panther", "tank", "75LL"),
        ("StuGIIIG", "assault gun", "75L"),
        ("SPW251/1", "halftrack", "AAMG"),
        ("Blitz", "truck", ""),
        ("PaK38", "gun", "50L"),
        ("4-6-7 nation:german", "squad", "4-6-7"),
        ("2-4-7 nation:german", "half-squad", "2-4-7"),
        ("2-2-8 nation:german", "crew", "2-2-8"),
        ("9-1 nation:german", "leader", "9-1"),
        ("LMG nation:german", "mg", "LMG"),
        ("ATR nation:german", "weapon", "ATR"),
    ],
)
def test_a_counter_shows_its_kind_and_strength(t, placed, silhouette, strength):
    t(f"place hex:K5 {placed}")
    (top,) = stack_in(t.game, "K5")
    face = face_of(t.game, top)
    assert (face.silhouette, face.strength) == (silhouette, strength)


def test_no_two_silhouettes_are_alike_at_a_phones_size():
    for one, other in combinations(SILHOUETTES, 2):
        differing = sum(ImageChops.difference(stencil(one, 18), stencil(other, 18)).histogram()[96:])
        assert differing >= 15, (one, other)


def test_the_sides_differ_in_grey():
    dark, light = (ImageColor.getcolor(SIDE_COLOURS[side], "L") for side in ("axis", "allied"))
    assert light - dark > 100


def test_a_stack_has_a_fit_unit_on_top_and_the_gravest_state_comes_first(t):
    t("place M4 K5 id:w wreck; place squad K5 id:a nation:german; place leader K5 id:l; place squad K5 id:b")
    t("mark a broken; mark a melee")
    assert [each.name for each in stack_in(t.game, "K5")] == ["b", "l", "a", "w"]
    assert badges_of(t.game, t.game.find("a")) == ["MELEE", "BRK"]


def test_a_name_that_does_not_fit_is_given_whole_in_the_key(t):
    t("place Tiger K5 id:the-colonels-own-command-tank; place Tiger K6 id:otto")
    window = Window.on(t.game, None)
    painter = CounterPainter(t.game, window, Pen(Image.new("RGB", window.size)))
    assert [bool(painter.name_size(each)) for each in t.game.counters.values()] == [False, True]
    assert [line.partition(":")[0] for line in key_to_counters(t.game, painter)] == ["the-colonels-own-command-tank"]


@pytest.mark.parametrize("side", ["axis", "allied"])
@pytest.mark.parametrize("battle", ["crossroads", "salvage", "barrage"])
def test_the_default_view_holds_ones_own_units_and_the_objective(bare, battle, side):
    bare(f"new {battle}")
    game = bare.game
    wanted = [hex for objective in objectives_in(game, (side,)) for hex in objective.hexes]
    own = {each.hex for each in game.counters.values() if each.side == side and game.stands_alone(each)}
    assert wanted or (battle, side) == ("barrage", "axis")
    assert {*own, *wanted} <= Window.on(game, None, sides=(side,), holding=wanted).hexes.keys()


def test_a_far_enemy_does_not_shrink_the_view(bare):
    bare("new ground:plain; place Tiger B2; place T-70 EE9")
    assert [hex in Window.on(bare.game, None, sides=("axis",)).hexes for hex in ("B2", "EE9")] == [True, False]
    assert {"B2", "EE9"} <= Window.on(bare.game, None).hexes.keys()


def moved(game, **hexes):
    changed = {game.find(name).serial: replace(game.find(name), hex=hex) for name, hex in hexes.items()}
    return replace(game, counters=game.counters | changed)


@pytest.mark.parametrize(
    ("battle", "hexes", "holder"),
    [
        ("crossroads", {}, None),
        ("crossroads", {"anton": "K7"}, "axis"),
        ("crossroads", {"anton": "K7", "boris": "K9"}, None),
        ("crossroads", {"anton": "K7", "boris": "K9", "ivan": "L8"}, "allied"),
        ("salvage", {"adler": "I5", "falke": "H6"}, "axis"),
        ("salvage", {"adler": "I5", "falke": "H6", "volk": "J6"}, None),
    ],
)
def test_an_objective_is_held_as_its_goal_says(bare, battle, hexes, holder):
    bare(f"new {battle}")
    assert [each.holder for each in objectives_in(moved(bare.game, **hexes), ("axis",))] == [holder]


def changed_hexes(game, one, other):
    """The hexes near K5 in whose middles two maps around K5 differ."""
    window, pictures = Window.on(game, "K5"), [Image.open(io.BytesIO(png)) for png in (one, other)]
    difference = ImageChops.difference(
        *(each.crop((0, HEADER, window.size[0], HEADER + window.size[1])) for each in pictures)
    )
    middles = {hex: window.centre(hex) for hex in window.hexes}
    return {hex for hex, (x, y) in middles.items() if difference.crop((x - 30, y - 30, x + 30, y + 30)).getbbox()}


def test_numbers_and_residual_fp_are_drawn_in_their_hexes(bare):
    bare("new ground:plain; place Tiger K5")
    game, blank = bare.game, draw_map(bare.game, "K5")
    numbered = draw_map(game, "K5", numbered={"K4": 1, "L5": 2})
    assert changed_hexes(game, blank, numbered) == {"K4", "L5"}
    assert changed_hexes(game, numbered, draw_map(game, "K5", numbered={"K4": 1, "L5": 3})) == {"L5"}
    assert changed_hexes(game, blank, draw_map(replace(game, residual={"J5": 4}), "K5")) == {"J5"}
    assert "T5" in Window.on(game, "K5", holding=["T5"]).hexes


def png(table, command):
    return Path(table(command).answer["file"]).read_bytes()


def test_the_previous_player_turns_moves_are_marked_and_no_older_ones(bare):
    bare("new ground:plain first:axis; place PzKpfwIVH K3 id:t vca:se; start phase:MPh; move t K7; next to:RPh")
    assert changed_hexes(bare.game, png(bare, "map K5"), draw_map(bare.game, "K5")) >= {"K3", "K4", "K5", "K6"}
    bare("next to:RPh")
    assert png(bare, "map K5") == draw_map(bare.game, "K5")


def test_a_hidden_counter_changes_nothing_in_a_shared_map(bare):
    bare("new ground:plain; place Tiger K5")
    without = png(bare, "map share")
    bare("place T-70 P5 id:h hidden; put h Q5")
    assert png(bare, "map share") == without != png(bare, "map")


def test_the_ground_is_painted_again_only_when_it_changes(bare, monkeypatch):
    bare("new ground:village; place Tiger K5 id:t")
    before, painted, paint = png(bare, "map K5"), [], ground.paint_boards
    monkeypatch.setattr(ground, "paint_boards", lambda *where: painted.append(where) or paint(*where))
    bare("put t K6; map K5; put t K5")
    assert (png(bare, "map K5"), painted) == (before, [])
    bare("terrain K4 water")
    assert "K4" in changed_hexes(bare.game, before, png(bare, "map K5"))


def test_ground_that_was_painted_in_parts_has_no_seams(bare):
    bare("new ground:village")
    ground.KEPT.clear()
    at_once = Image.open(io.BytesIO(draw_map(bare.game, "Q5")))
    ground.KEPT.clear()
    draw_map(bare.game, "O4")
    difference = ImageChops.difference(at_once, Image.open(io.BytesIO(draw_map(bare.game, "Q5")))).convert("L")
    assert sum(difference.histogram()[24:]) < 200
    assert 0 < ground.KEPT.currsize <= ground.MOST_KEPT


def test_a_roadblock_bars_its_hexside_on_the_map(plain):
    plain("hexside K5 K6 road; hexside K5 K4 road")
    assert ImageColor.getrgb(BARRIER) not in colours(plain, "map K5")
    plain("place roadblock K5 across:K6")
    assert ImageColor.getrgb(BARRIER) in colours(plain, "map K5")
