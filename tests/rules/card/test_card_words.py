import pytest
from msgspec.structs import replace

from rules.board.buildings import building_hexes
from rules.board.edges import every_hex
from tests.support.boards import described
from tests.support.cards import card, group, importing, lay

ANYWHERE = '"A0-GG10"'


@pytest.mark.parametrize(
    ("side", "written", "type"),
    [
        ("axis", "81* MTR", "8cm GrW 34"),
        ("axis", "75L AT", "7.5cm PaK 40"),
        ("axis", "PaK 43/41 88LL AT Gun", "8.8cm PaK 43/41"),
        ("axis", "leFH 18", "10.5cm leFH 18"),
        ("axis", "5cm leGrW", "German MTR"),
        ("axis", "SdKfz 234/2", "PSW 234/2"),
        ("axis", "Büssing-NAG 4500", "Buessing-NAG 4500"),
        ("axis", "2S Foxhole", "foxhole"),
        ("axis", "1+3+5 Pillbox", "pillbox"),
        ("allied", "82mm mortar", "82mm BM obr. 37"),
        ("allied", "45LL AT", "45mm PTP obr. 42"),
        ("allied", "T-34/76 M41", "T-34 M41"),
        ("allied", "10-0 Commissar", "leader"),
    ],
)
def test_a_counter_goes_by_the_words_of_a_card(bare, side, written, type):
    lay(bare, card("", group("g", side, written, setup=ANYWHERE)))
    assert [each.type for each in bare.game.counters.values()] == [type]


def test_a_calibre_that_fits_two_guns_is_asked_about(bare):
    bare("new")
    bare.refuses(importing(card("", group("g", "axis", "20L AA", setup=ANYWHERE))), saying="FlaK 38 or 2cm FlaK 30")


def test_an_armor_leader_who_is_listed_by_himself_takes_the_first_afv(bare):
    bare("new")
    bare.refuses(importing(card("", group("g", "axis", "9-1 Armor Leader, Blitz", setup=ANYWHERE))), saying="no AFV")
    bare(importing(card("", group("g", "axis", "9-1 Armor Leader, Blitz, 2 x PzIVH", setup=ANYWHERE))))
    assert (bare["g-afv1"].leader, bare["g-afv2"].leader) == ("9-1", None)


def test_a12_3_a_card_may_let_vehicles_hide(bare):
    lay(bare, card('[terrain]\nwoods = "K4 K6"', group("g", "axis", "2 x PzIVH", setup=ANYWHERE, hip_vehicles=1)))
    bare("put g-afv1 K4 hidden")
    bare.refuses("put g-afv2 K6 hidden", "A12.3")


@pytest.mark.parametrize(
    ("word", "order"),
    [("bore-sighting", "boresight g-gun1 K8"), ("kindling pf", "start phase:PFPh; fire g1 r-afv1 weapon:pf")],
)
def test_a_card_forbids_by_its_own_words(bare, word, order):
    rules = f'defender = "axis"\nspecial_rules = [{{ forbid = "{word}", text = "It is NA." }}]'
    forces = group("g", "axis", "4-6-7, 2-2-8, PaK 40", setup=ANYWHERE), group("r", "allied", "T-70", setup=ANYWHERE)
    lay(bare, card(rules, *forces))('put g1 K5; put "2-2-8, PaK 40" K4; put r-afv1 K6 vca:K5/L5')
    *before, last = order.split("; ")
    bare("; ".join(before) or "look")
    bare.refuses(last, saying="Special rule 1")


def town(bare, *rules):
    written = ", ".join(f'{{ {rule}, text = "So it is." }}' for rule in rules)
    return lay(bare, card(f"special_rules = [{written}]", ground="town")).game


def buildings(game):
    points = {hex: game.map.point(hex) for hex in every_hex(game.map)}
    return {hex: point for hex, point in points.items() if game.terrain_at(hex).roofed}


def test_a_swap_of_material_keeps_each_buildings_shape_and_floors(bare):
    game = town(bare, 'swap = "building", to = "wooden-building"')
    before = replace(game, buildings={})
    assert {game.terrain_at(hex).name for hex in buildings(game)} == {"wooden-building"}
    assert any(before.terrain_at(hex).name == "stone-building" for hex in buildings(game))
    for hex, point in buildings(game).items():
        assert building_hexes(game.ground, hex) == building_hexes(before.ground, hex)
        assert game.ground.upper_floors(point) == before.ground.upper_floors(point)


def test_a_swap_may_bring_every_building_down_to_one_story(bare):
    game = town(bare, 'swap = "building", to = "single-story"')
    assert {game.ground.height(point) for point in buildings(game).values()} == {1}


def test_a_swap_makes_a_factory_of_a_building_in_its_new_material(bare):
    described(bare, 'stone = "K4 K5"')
    bare.refuses("rebuild K8 factory", "B23.1")
    bare("rebuild K4 wooden-building; rebuild K5 factory")
    assert bare.game.terrain_at("K4").name == "wooden-building" and bare.game.buildings["K4"].factory


@pytest.mark.parametrize(("to", "border"), [("hedge", "hedge"), ("none", "")])
def test_a_swap_changes_the_walls_of_an_area(bare, to, border):
    rule = f'special_rules = [{{ swap = "walls", to = "{to}", in = "K4", text = "So it is." }}]'
    game = lay(bare, card(f'walls = "K4-K5 K7-K8"\n{rule}')).game
    sides = [game.ground.hexside(*map(game.map.point, pair)).border for pair in (("K4", "K5"), ("K7", "K8"))]
    assert sides == [border, "wall"]
