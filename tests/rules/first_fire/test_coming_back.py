"""What is set aside, and how it mixes with holds, edits, orders ahead and `undo`."""

import pytest

from tests.support.plotting import FIELD, MISSES, clock, plot

SHOT = f"as allied; fire r a {MISSES}"


@pytest.fixture
def field(plain):
    """Squad a has stepped into K7, where a shot will leave Residual FP. Squad c stands behind it."""
    plain(f'{FIELD}; place 4-6-7 K9 id:c; place 4-6-7 M8 id:d; place "SPW 251/1" J8 id:ht vca:ne; wind none')
    plain("place 4-4-7 K2 nation:russian; place 4-6-7 J8 id:p; load p ht; start phase:MPh; as axis; move a K7")
    return plain


def test_a_hold_that_brings_back_what_was_set_aside_stops_the_plot_only_once(field):
    field(f"move c K8,K7 {MISSES}; hold; move b M7; next; {SHOT}; pass all")
    assert plot(field) == [f"move c K8,K7 {MISSES}", "move b M7", "next"]
    assert "only the rest" not in field.last.text
    field("resume; as allied; pass all")
    assert (field["c"].hex, field["b"].hex, clock(field)) == ("K7", "M7", ("DFPh", "allied"))


def test_faces_go_to_the_order_that_lacked_them_and_not_to_one_set_aside(field):
    field(f"move c K8,K7; move ht J7; stop ht; fire ht r; next; {SHOT}; pass all")
    assert "lacks dice" in field("as axis; plot").text
    assert "ht fires" in field(f"resume {MISSES}").text
    assert (field["c"].hex, plot(field)[0 if field.game.plot.came_back else -1]) == ("K9", "move c K8,K7")


def test_only_a_move_replaces_what_was_set_aside_and_he_is_told(field):
    field(f"move c K8,K7; next; {SHOT}; pass all; as axis; rename c fritz")
    assert plot(field) == ["move fritz K8,K7", "next"]
    assert "only the rest" in field.last.text
    assert "replaces `move fritz K8,K7`" in field("move fritz L9").text
    assert "replaces" not in " ".join(line.text for line in field.reply.public)


@pytest.mark.parametrize(("order", "hex"), [("move c L9", "L9"), ("resume", "K7")])
def test_he_may_see_to_what_is_set_aside_before_it_comes_back(field, order, hex):
    field(f"move c K8,K7 {MISSES}; move b M7; {SHOT}; pass; as axis; {order}; next; as allied; pass all")
    assert (field["c"].hex, clock(field)) == (hex, ("DFPh", "allied"))


def test_a_resume_that_is_plotted_after_the_next_goes_before_it(field):
    field(f"move c K8,K7; move b M7; next to:RPh dice:3,4; {SHOT}; pass; as axis")
    assert "Plotted: `move c K8,K7`" in field("resume").text
    assert plot(field) == ["move c K8,K7", "next to:RPh dice:3,4"]


def test_a_passengers_orders_are_set_aside_with_its_vehicles(field):
    field(f"move ht K8,K7; stop ht; unload p; next; {SHOT}; pass all")
    assert plot(field) == ["move ht K8,K7", "stop ht", "unload p", "next"]


@pytest.mark.parametrize("first", ["look", "move b M7"])
def test_a_new_next_does_not_pass_by_the_orders_that_were_given_ahead(field, first):
    field(f"move c K8,K7; next to:APh; move d M7; {SHOT}; pass all; as axis; {first}")
    field.refuses("next to:CCPh", saying="holds orders for the APh")
    field("next to:APh")
    field(f"as allied; {'pass all;' * field.game.waits_on_a_step} next")
    assert (field["d"].hex, clock(field)) == ("M7", ("APh", "axis"))


def test_a_next_is_not_dropped_from_under_the_later_orders(field):
    field("next to:APh; move b M7")
    field.refuses("plot drop:1", saying="`move b M7`")
    assert field("plot drop:2; plot drop:1").answer["commands"] == []


def test_an_order_that_has_lost_a_unit_keeps_its_place_through_an_undo(field):
    field("move a K6; move b,d M7; move c J9; next; as allied; pass step; as axis; plot drop:d; as referee; undo")
    assert plot(field) == ["move a K6", "move b M7", "move c J9", "next"]


def test_a_plotted_resume_outlasts_an_undo(field):
    field(f"move c K8,K7; next; {SHOT}; pass all; as axis; move b M7,M6; as allied; pass step; as axis; resume")
    field("as referee; undo")
    assert [order.command for order in field.game.plot.orders] == ["move b M6", "move c K8,K7", "next"]


def test_a_pass_is_named_in_the_request_to_undo_it(field):
    assert "take back “The DEFENDER passes”" in field("move a K6; as allied; pass step").text + field.send("undo").text


def test_a_pass_with_nothing_to_pass_says_so(field):
    assert "no step is waiting" in field("as allied; pass; pass").text


def test_a_dfph_that_went_by_on_his_figure_takes_consent_to_undo(plain):
    plain(f"{FIELD}; start phase:MPh; as allied; ask 99; as axis; next")
    assert "asks to take back" in plain.send("undo").text


def test_all_the_orders_of_a_wrecked_mover_are_dropped_in_one_line(battle):
    battle("move pz K8; stop pz; fire pz t; move b W8; next to:APh; as allied; fire t pz dice:2,3,1,2,6,6; pass all")
    told = "with its unit lost: `move pz K8`, `stop pz` and `fire pz t`."
    assert (told in battle("as axis; plot").text, battle.last.text.count("Dropped")) == (True, 1)


def test_an_order_against_a_unit_that_will_have_surrendered_says_so(plain):
    plain(f"{FIELD}; put r K7; mark r broken; start phase:RtPh; as axis; next; move a K7; next")
    plain.refuses("cc a r", saying="will have left play by then")


def test_a_unit_that_was_lost_while_its_player_was_away_is_placed_where_it_fell(plain):
    plain("place 4-6-7 K2 id:hans; place 6-2-8 K6 id:ivan; start phase:MPh; as axis; move hans K3,K4,K5")
    plain("as allied; pass K5; fire ivan hans dice:1,2; as axis")
    assert "hans is eliminated in K5." in plain("look").text
