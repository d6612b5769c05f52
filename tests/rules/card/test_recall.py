import pytest

from rules.board.edges import edges_of
from rules.movement.vehicles.friendly_edges import friendly_edge
from tests.support.cards import ARMIES, card, group, lay

WESTERN = group("pz", "axis", "PzKpfw IVH, SPW 251/1, 4-6-7", turn=1, enter='{ edge = "west" }')
HOLDING = group("ivan", "allied", "4-4-7", setup='"Q0-GG10"')


def recalled(table, hex, id="pz-afv1", then="", armies=ARMIES):
    """The Axis MPh of turn 2, with one of its AFV Recalled in that hex and facing east."""
    lay(table, card("", WESTERN, HOLDING, armies=armies), "bot")
    table(f"start turn:2 side:allied phase:CCPh; put ivan1 GG1; put {id} {hex} vca:e; {then}; mark {id} recalled")
    table("next; next to:PFPh")
    return table


def edges(game, side):
    return {name for name, edge in edges_of(game.map).items() if edge <= friendly_edge(game, side)}


def test_a20_53_a_side_has_the_edges_that_it_entered_by_or_else_set_up_in_front_of(bare):
    game = recalled(bare, "K5").game
    assert (edges(game, "axis"), edges(game, "allied")) == ({"left"}, {"top", "right", "bottom"})


def test_a20_53_an_edge_behind_the_enemy_is_not_friendly_until_a_group_is_due_by_it(bare):
    late = group("late", "axis", "4-6-7", turn=2, enter='"GG5"')
    lay(bare, card("", group("hans", "axis", "4-6-7", setup='"C3-H7"'), late, HOLDING))
    assert edges(bare.game, "axis") == {"left"}
    assert bare("start turn:2") and edges(bare.game, "axis") == {"right"}


def test_a20_53_a_card_may_name_the_edge(bare):
    recalled(bare, "K5", armies=ARMIES.replace("elr = 3", 'elr = 3, friendly_edge = { edge = "north" }'))
    assert edges(bare.game, "axis") == {"top"} and "Friendly Board Edge" in bare("card").text


def test_d5_341_a_recalled_afv_keeps_to_the_shortest_way_off_a_friendly_edge(bare):
    recalled(bare, "E1").refuses("fire pz-afv1 E3", "D5.341")
    bare("next")
    bare.refuses("move pz-afv1 F1", "D5.341", saying="`move pz-afv1 off`")
    bare.refuses("move pz-afv1 D0,off", "D5.341")
    assert "Left to you" not in bare("move pz-afv1 D1").text
    bare("move pz-afv1 off")
    assert bare.has("pz-afv1", "exited") and bare("score").answer["allied"]["cvp"] == 0


@pytest.mark.parametrize("orders", ["next", "move pz-afv1 O5; put pz1 A1; move pz1 B1"])
def test_d5_341_it_uses_the_rest_of_its_mp_before_its_mph_ends(bare, orders):
    recalled(bare, "P5")(f"next; {orders}")
    assert bare["pz-afv1"].mp_spent == 13 and bare["pz-afv1"].hex[0] in "EF"


def test_d5_341_passengers_get_off_first(bare):
    recalled(bare, "C5", "pz-ht1", "put pz1 C5; ruling load pz1 pz-ht1 reason:aboard")("next; next")
    assert bare.has("pz-ht1", "exited") and (bare["pz1"].hex, bare["pz1"].holder) == ("C5", None)


def test_d5_341_the_computer_drives_it_home(bare):
    assert "refused" not in recalled(bare, "H5")("auto").answer and bare.has("pz-afv1", "exited")


def loaded(table, load):
    """The Axis PFPh, with a Recalled halftrack in H5 that was loaded by these orders."""
    lay(table, card("", WESTERN, HOLDING), "bot")("put ivan1 R5; place SPW251/1 H5 id:ht vca:w")
    table(f"{load}; mark ht recalled; unmark ht stunned; start turn:2 phase:PFPh")
    return table


SQUAD = "place 4-6-7 H5 id:sq nation:german; load sq ht"


def test_d5_341_it_does_not_drive_off_with_its_passengers_and_they_do_not_hold_it_by_firing(bare):
    loaded(bare, f"{SQUAD}; place 4-4-7 H8 id:near nation:russian").refuses("fire sq near", "D5.341")
    bare("next")
    bare.refuses("move ht G6", "D5.341", saying="`unload` sq")
    bare("unload sq; move ht G6")


def test_d5_341_one_in_motion_stops_to_unload(bare):
    loaded(bare, f"{SQUAD}; mark ht motion")("next; next")
    assert (bare["sq"].hex, bare["sq"].holder) == ("H5", None) and bare["ht"].hex != "H5"


def test_d5_341_a_crew_that_must_get_off_unhooks_its_gun(bare):
    loaded(bare, 'place "PaK 38" H5 id:gun; load gun ht')("next; next")
    assert (bare["gun"].hex, bare["gun"].tow, bare["gun-crew"].hex) == ("H5", None, "H5") and bare["ht"].hex != "H5"


def test_d5_341_it_waits_for_broken_passengers_to_get_out_in_the_rtph(bare):
    loaded(bare, f"{SQUAD}; place 8-0 H5 id:ldr nation:german; load ldr ht; mark sq broken")("next; next")
    assert (bare["ht"].hex, bare["ldr"].holder, bare["sq"].holder) == ("H5", None, "ht")
    bare("next to:APh")
    assert (bare["sq"].hex, bare["sq"].holder) == ("H5", None)


def test_d5_341_its_crew_leaves_it_only_if_it_is_stuck_and_then_for_good(bare):
    loaded(bare, "place 2-4-7 H5 id:hs nation:german")("next")
    bare.refuses("abandon ht", "D5.341")
    bare("mark ht immobilized; next to:CCPh")
    bare.refuses("load ht-crew ht crew", "D5.341")
    bare("load hs ht crew")
