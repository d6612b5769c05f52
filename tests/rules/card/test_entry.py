import pytest

from tests.support.cards import MARCH, card, group, lay


@pytest.fixture
def march(bare):
    lay(bare, MARCH, "bot")("put post1 GG1")
    return bare


def column(table, counters="2 x PzKpfw IVH", **keys):
    keys = {"turn": 2, "enter": '"A4-A6"'} | keys
    return lay(table, card("", group("col", "axis", counters, **keys)), "bot")


def test_a2_5_a_group_is_called_up_with_its_weapons_handed_out_and_concealed(bare):
    reply = column(bare, "4-6-7, 8-0, LMG")("start side:allied phase:CCPh; next")
    assert "col comes on this turn" in reply.text
    assert bare["col-lmg1"].holder == "col1" and bare.has("col1", "concealed")
    assert not bare("give col-lmg1 col-80; give col-lmg1 col1").rolls


def test_a2_5_a_group_comes_in_its_turn_and_by_its_hexes(bare):
    column(bare).refuses("put col-afv1 A5", "A2.5")
    bare("start phase:MPh")
    bare.refuses("move col-afv1 A5", "A2.5", saying="turn 2")
    bare("next to:RPh; next to:RPh; next to:MPh")
    bare.refuses("put col-afv1 A5", "A2.5")
    bare.refuses("move col-afv1 A7", "A2.5", saying="A4, A5 and A6")
    bare("move col-afv1 A6; move col-afv2 A4")


def test_a2_5_with_one_hex_all_follow_the_first(bare):
    column(bare, one_hex="true")("start turn:2 phase:MPh; move col-afv1 A5,B5")
    bare.refuses("move col-afv2 A4", "A2.5")
    bare("move col-afv2 A5")


def test_a2_5_a_vehicle_must_enter_in_the_mph_and_infantry_by_the_aph(march):
    assert march("start; next to:CCPh").state["phase"] == "MPh"
    march.refuses("next", "A2.5", saying="column-afv1")
    assert march("move column-afv1 A5; next to:CCPh").state["phase"] == "APh"
    march.refuses("next", "A2.5", saying="column1")
    assert march("move column1 A4; next").state["phase"] == "CCPh"


def test_a2_5_a_later_group_may_wait_and_may_have_other_hexes_then(bare):
    column(bare, turn=1, later='"GG5"')("start phase:MPh")
    bare.refuses("move col-afv1 GG5")
    bare("next to:RPh; next to:RPh; next to:MPh")
    bare.refuses("move col-afv1 A5")
    bare("move col-afv1 GG5; next")


def test_a2_5_in_a_game_that_is_taken_up_a_later_group_is_put_anywhere_or_enters_by_its_hexes(bare):
    column(bare, turn=1, later='"GG5"')("start turn:2 phase:MPh; put col-afv1 K5")
    bare.refuses("move col-afv2 A5", "A2.5", saying="GG5")
    bare("move col-afv2 GG5")


@pytest.mark.parametrize(
    ("unit", "obstacle", "closed"),
    [
        ("4-6-7", "place 4-4-7 A5 nation:russian", True),
        ("4-6-7", "terrain A5 stone-rubble", False),
        ("Blitz", "terrain A5 stone-rubble", True),
        ("Panther", "terrain A5 woods; blaze A5", True),
        ("Panther", "place 4-4-7 A5 nation:russian", False),
    ],
)
def test_a2_5_a_unit_whose_way_on_is_closed_comes_a_turn_later_within_four_hexes(bare, unit, obstacle, closed):
    id = next(iter(column(bare, unit, turn=1, enter='"A5"').last.state["counters"]))
    assert ("is closed" in bare(f"{obstacle}; start phase:PFPh; next").text) == closed
    if closed:
        bare.refuses(f"move {id} A6", "A2.5", saying="turn 2")
        bare("next to:RPh; next to:RPh; next to:MPh")
        bare.refuses(f"move {id} A10", "A2.5")
        bare(f"move {id} A9")


def test_a_passenger_comes_no_earlier_than_its_own_group(bare):
    lay(
        bare,
        card("", group("a", "axis", "Blitz", turn=1, enter='"A5"'), group("b", "axis", "4-6-7", turn=2, enter='"A5"')),
    )
    bare("load b1 a-truck1; start phase:MPh")
    bare.refuses("move a-truck1 A5", saying="b1 comes on in turn 2")


def test_a3_9_with_half_a_turn_only_the_first_side_has_the_last(march):
    assert march("start turn:2 side:allied phase:CCPh; next; next to:CCPh").state["winner"] is None
    assert (march("next").state["winner"], march.last.state["side"]) == ("allied", "axis")


def test_look_gives_each_group_that_is_off_board_one_line(march):
    assert "Axis, column, due in turn 1: 4-6-7, PzKpfw IVH, LMG." in march("look").text
