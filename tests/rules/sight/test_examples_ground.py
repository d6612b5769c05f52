"""The worked examples of A6 and chapter B on sight and cover, on terrain of our own, and the edges of their rules."""

import pytest
from PIL import Image

from rules.engine.game import Game
from rules.sight.line import Sight
from storage.readers.boards.canvas import Canvas
from tests.support.archives import painted
from tests.support.boards import described, recoded


def sees(t, one, other):
    answer = t(f"los {one} {other}").answer
    return answer["hindrance"] if answer["clear"] else None


def first_fire_drm(t, firer, start, path):
    """The DRM of a squad's First Fire at a squad that has just gone that way."""
    t(f"place 4-4-7 {firer} id:ivan nation:russian; place 4-6-7 {start} id:sq; start phase:MPh; move sq {path}")
    return t("aim ivan sq").answer["drm"]


@pytest.mark.parametrize(("level", "drm"), [(0, 1), (1, 0)])
def test_a6_7_ex_grain_and_a_hedge_against_a_mover(plain, level, drm):
    plain(f"terrain K2 open level:{level}; terrain K3 grain; hexside K3 K4 hedge")
    assert first_fire_drm(plain, "K2", "K5", "K4") == drm


@pytest.mark.parametrize(("viewer", "beyond", "seen"), [(3, 1, True), (3, 0, False), (4, 0, True)])
def test_a6_43_ex_a_drop_behind_woods_adds_a_blind_hex(plain, viewer, beyond, seen):
    plain(f"terrain K2 open level:{viewer}; terrain K4 woods level:1; terrain K5 open level:1")
    plain(f"terrain K6 open level:{beyond}")
    assert (sees(plain, "K2", "K5"), sees(plain, "K2", "K6") == 0) == (None, seen)


def test_a6_8_ex_gullies_side_by_side_do_not_see_each_other(bare):
    t = described(bare, 'gullies = ["K4 K5 K6", "L3 L4 L5"]')
    assert (sees(t, "K5", "L4"), sees(t, "K5", "K4")) == (None, 0)


@pytest.mark.parametrize(("growth", "result"), [("woods", None), ("brush", 1)])
def test_b19_21_what_grows_on_both_banks_of_a_gully_grows_on_its_floor(bare, growth, result):
    t = described(bare, f'gullies = ["K3 K4 K5 K6 K7 K8"]\n{growth} = "K5"')
    assert (sees(t, "K4", "K6"), sees(t, "K6", "K8"), sees(t, "K4", "K5")) == (result, 0, 0)


def test_b19_21_woods_on_one_bank_leave_the_floor_clear():
    sheet = painted('gullies = ["K3 K4 K5 K6 K7 K8"]\nwoods = "K5"')
    survey = sheet.survey
    image = Image.frombytes("L", (survey.width, survey.height), sheet.pixels)
    canvas = Canvas(survey.columns, survey.rows, image, list(survey.inks))
    felled = [0 if ink.terrain == "woods" else number for number, ink in enumerate(survey.inks)]
    west = image.crop((0, 0, int(canvas.pixel((10, 0))[0]), survey.height))
    image.paste(west.point(felled + [0] * (256 - len(felled))))
    game = Game(sheets={"": canvas.sheet(survey.name, survey.plots, survey.hexsides)})
    assert Sight(game, "K4", "K6").clear


def test_b33_13_fire_along_a_stream_meets_none_of_its_woods(bare):
    t = described(bare, 'streams = ["K3 K4 K5 K6 K7"]\nwoods = "K5"')
    assert sees(t, "K4", "K6") == 0
    assert [t(f"cover K5 {firer}").answer["tem"] for firer in ("K4", "L4")] == [0, 1]


@pytest.mark.parametrize(
    ("one", "other", "deck", "hindrance"), [(0, 0, 0, 1), (0, 0, 1, 0), (1, -1, 0, 1), (1, 0, 0, 0)]
)
def test_b6_2_ex_a_bridge_hinders_on_its_level_or_with_one_end_below(bare, one, other, deck, hindrance):
    t = described(bare, 'streams = ["K3 K4 K5 K6 K7"]\nroads = ["J4 K5 L5"]\n[level]\n' + f'{deck} = "K5"' * bool(deck))
    t(f"terrain K4 open level:{one}; terrain K6 open level:{other}")
    assert sees(t, "K4", "K6") == hindrance


@pytest.mark.parametrize("terrain", ["shellhole", "bridge"])
@pytest.mark.parametrize(("level", "tem"), [(2, 1), (3, 0)])
def test_b9_33_height_looks_into_shellholes_and_bridges(plain, terrain, level, tem):
    assert plain(f"terrain K5 {terrain}; terrain K3 open level:{level}; cover K5 K3").answer["tem"] == tem


@pytest.mark.parametrize(("level", "firer", "tem"), [(2, "K4", 0), (2, "K3", 1), (1, "K4", 1)])
def test_b9_33_ex_a_hedge_is_overlooked_only_from_higher_than_the_range(bare, level, firer, tem):
    t = described(bare, 'hedges = "K4-K5"')
    assert t(f"terrain {firer} open level:{level}; cover K5 {firer}").answer["tem"] == tem


def test_b9_321_ex_the_first_at_a_wall_fires_with_ffmo_and_keeps_its_cover(plain):
    plain("hexside K4 K5 wall")
    assert first_fire_drm(plain, "K4", "K6", "K5") == -2
    assert plain("next to:AFPh; aim sq ivan").answer["drm"] == 2


def test_b9_321_ex_a_friend_who_comes_later_shares_wall_advantage(plain):
    plain("hexside K4 K5 hedge; hexside L4 K5 hedge; place 4-4-7 K4 id:ivan nation:russian; start phase:PFPh")
    plain("place 4-6-7 K5 id:sq; place 4-4-7 L4 id:boris nation:russian; next to:DFPh")
    assert plain("aim boris sq").answer["drm"] == 0


def test_b9_32_a_broken_unit_or_a_vehicle_in_woods_has_no_wall_advantage(plain):
    plain("hexside K4 K5 wall; place 4-4-7 K4 id:ivan nation:russian; start phase:PFPh; place 4-6-7 K5 id:sq")
    assert plain("aim sq ivan").answer["drm"] == 2
    assert plain("mark ivan broken; aim sq ivan").answer["drm"] == 0
    plain("hexside O4 O5 wall; terrain O4 woods; place T-34/85 O4 id:t vca:se; place 4-6-7 O5 id:b; next to:DFPh")
    assert plain("aim t b weapon:cmg").answer["drm"] == 2


def test_b9_35_ex_a_hedge_gives_nothing_to_a_unit_above_it(plain):
    plain("terrain K5 open level:1; hexside K4 K5 wall; terrain K2 open level:1")
    assert [plain(f"cover {ends}").answer["tem"] for ends in ("K5 K2", "K4 K5")] == [0, 2]


def test_b9_62_a_hillside_wall_shelters_the_higher_hex(bare):
    t = recoded(bare, 'walls = "K4-K5"\nwater = "K4"', {})
    assert [t(f"cover {ends}").answer["tem"] for ends in ("K5 K2", "K4 K5")] == [2, 0]


def test_b9_3_a_gap_in_a_wall_bares_only_a_mover(bare):
    t = described(bare, 'walls = "K4-K5"\nroads = ["K3 K4 K5 K6"]')
    assert t("cover K5 K2").answer["tem"] == 2
    assert first_fire_drm(t, "K2", "K6", "K5") == -2


@pytest.mark.parametrize(("start", "drm"), [("K4", -1), ("L4", 1)])
def test_b10_31_ex_a_climb_into_the_fire_forfeits_height_advantage(plain, start, drm):
    plain("terrain K5 open level:1")
    assert first_fire_drm(plain, "K2", start, "K5 assault") == drm


def test_b5_3_ex_an_elevated_road_gives_height_advantage_and_no_ffmo(plain):
    plain("terrain K5 elevated-road; terrain K6 elevated-road; hexside K5 K6 road")
    assert first_fire_drm(plain, "K2", "K6", "K5 assault") == 1


def test_b1_17_ex_a_wreck_spoils_ffmo(plain):
    plain("place Panther K5 wreck")
    assert first_fire_drm(plain, "K2", "K6", "K5 assault") == 1


def test_b14_21_ex_two_orchards_against_a_mover(plain):
    plain("terrain K3 orchard; terrain K4 orchard")
    assert first_fire_drm(plain, "K2", "K6", "K5") == 1
    plain("terrain K2 open level:1")
    assert sees(plain, "K2", "K5") is None


@pytest.mark.parametrize(("row", "drm"), [(3, -1), (4, 0), (5, 1)])
def test_b15_3_ex_grain_against_a_mover(plain, row, drm):
    plain("terrain K3 grain; terrain K4 grain; terrain K5 grain")
    assert first_fire_drm(plain, "K2", f"K{row + 1}", f"K{row}") == drm


@pytest.mark.parametrize(("month", "drm"), [(5, -2), (6, -1), (9, -1), (10, -2)])
def test_b15_6_a_bare_field_is_open_ground_for_ffmo(plain, month, drm):
    plain(f"date {month}/1944; terrain K5 grain")
    assert first_fire_drm(plain, "K2", "K6", "K5") == drm


@pytest.mark.parametrize(
    ("terrain", "drm"),
    [
        *(("open", -2), ("sunken-road", -2), ("gully", -2), ("stream", -2)),
        *(("brush", -1), ("orchard", -1), ("marsh", -1)),
        *(("shellhole", 0), ("woods", 0), ("crag", 0), ("graveyard", 0)),
        *(("wooden-building", 1), ("wooden-rubble", 1), ("lumberyard", 1), ("stone-building", 2), ("stone-rubble", 2)),
    ],
)
def test_what_each_terrain_gives_a_mover(plain, terrain, drm):
    plain(f"terrain K5 {terrain}")
    assert first_fire_drm(plain, "K4", "K6", "K5") == drm


def test_b6_31_a_bridge_covers_only_against_fire_off_its_road(plain):
    plain("terrain K5 bridge; hexside K5 K6 road; hexside K4 K5 road")
    assert [plain(f"cover K5 {firer}").answer["tem"] for firer in ("K2", "L4")] == [0, 1]


@pytest.mark.parametrize(
    ("gun", "terrain", "rule"),
    [("PaK 40", "stream", "B20.6"), ("PaK 40", "marsh", "B16.32"), ("mortar", "wooden-building", "B23.423")],
)
def test_some_terrain_keeps_a_gun_from_firing(plain, gun, terrain, rule):
    plain('define mortar like:"PaK 38" gun_type:MTR gun:81*')
    plain(f'place "{gun}" K2 id:g vca:se; start phase:PFPh')
    hex = "K3" if gun == "PaK 40" else "K8"
    plain(f"aim g {hex}; terrain K2 {terrain}")
    plain.refuses(f"aim g {hex}", rule)


def test_b16_31_he_is_halved_in_marsh(plain):
    plain("place SU-152 K2 id:su vca:se; place 4-6-7 K5 id:sq; start side:allied phase:PFPh")
    assert plain("fire su sq dice:1,2,6,5,1,2").answer["column"] == 30
    assert plain("undo; terrain K5 marsh; fire su sq dice:1,2,6,5,1,2").answer["column"] == 12


@pytest.mark.parametrize(("kind", "emplaced"), [("road", True), ("paved-road", False)])
def test_b3_1_a_paved_road_is_told_from_a_dirt_one(plain, kind, emplaced):
    plain(f'hexside K2 K3 {kind}; place "PaK 40" K2 id:g vca:se; place "PaK 40" O2 id:h vca:se; put h K3')
    assert plain.has("g", "emplaced") == plain.has("h", "emplaced") == emplaced


def test_b3_1_a_boards_paved_road_is_read(bare):
    t = recoded(bare, 'roads = ["K2 K3 K4"]', {65: 66})
    t('place "PaK 40" K3 id:g vca:se; place "PaK 40" L3 id:h vca:se')
    assert (t.has("g", "emplaced"), t.has("h", "emplaced")) == (False, True)


@pytest.mark.parametrize(("firer", "drm"), [("K2", 0), ("M4", 1)])
def test_b13_31_a_vehicle_on_a_woods_road_has_cover_only_through_the_trees(plain, firer, drm):
    plain("terrain K5 woods-road; hexside K4 K5 road; hexside K5 K6 road; place Blitz K5 id:truck vca:se")
    plain(f"place 4-4-7 {firer} id:ivan nation:russian; start side:allied phase:PFPh")
    assert plain("aim ivan truck").answer["drm"] == drm


@pytest.mark.parametrize(("firer", "drm"), [("K4", -2), ("L4", -1)])
def test_b33_13_a_streams_brush_spoils_ffmo_only_across_the_bank(bare, firer, drm):
    t = described(bare, 'streams = ["K3 K4 K5 K6 K7"]\nbrush = "K5"')
    assert first_fire_drm(t, firer, "K6", "K5") == drm


def test_b10_31_height_advantage_does_not_add_to_the_ce_drm(plain):
    plain('place "SPW 251/1" K5 id:ht vca:ne; expose ht; place 4-4-7 K2 id:ivan nation:russian')
    plain("start side:allied phase:PFPh")
    assert plain("aim ivan ht").answer["drm"] == plain("terrain K5 open level:1; aim ivan ht").answer["drm"] == 2


def test_b22_2_a_valley_is_a_hill_turned_over(plain):
    plain("terrain K4 woods level:-1; terrain K5 open level:-1; terrain K6 open level:-1")
    assert (sees(plain, "K3", "K7"), sees(plain, "K3", "K5"), sees(plain, "K7", "K5")) == (0, None, 0)


@pytest.mark.parametrize(("terrain", "fire"), [("lumberyard", "blaze"), ("wooden-building", "flame")])
def test_b23_211_a_lumberyard_burns_with_the_weather(plain, terrain, fire):
    plain(f"wind none ec:very-dry; terrain K5 {terrain}; blaze K5 flame; start phase:AFPh; next dice:3,3")
    assert plain("look K5").answer["fire"] == fire


@pytest.mark.parametrize(
    ("hex", "dice", "fire"),
    [("K4", "3,4", "flame"), ("K4", "3,3", "none"), ("K6", "5,5", "flame"), ("K6", "4,5", "none")],
)
def test_b25_62_ex_fire_spreads_more_readily_to_what_it_touches(plain, hex, dice, fire):
    kind = {"K4": "woods", "K6": "wooden-building"}[hex]
    plain(f"terrain K5 woods; terrain {hex} {kind}; blaze K5; start phase:AFPh; next dice:{dice}")
    assert plain(f"look {hex}").answer["fire"] == fire


@pytest.mark.parametrize(("firer", "drm"), [("K2", -2), ("M4", 0)])
def test_b6_3_a_mover_on_a_bridge_is_in_the_open_only_along_its_road(plain, firer, drm):
    plain("terrain K5 bridge; hexside K5 K6 road; hexside K4 K5 road")
    assert first_fire_drm(plain, firer, "K6", "K5") == drm


def test_b6_5_a_bridge_does_not_burn(plain):
    plain("terrain K5 bridge")
    plain.refuses("blaze K5 flame", saying="Nothing in K5 can burn")


@pytest.mark.parametrize(("firer", "drm"), [("K2", -2), ("M4", -1)])
def test_b14_6_an_orchard_road_bares_a_mover_only_along_it(plain, firer, drm):
    plain("terrain K5 orchard; hexside K5 K6 road; hexside K4 K5 road")
    assert first_fire_drm(plain, firer, "K6", "K5") == drm
