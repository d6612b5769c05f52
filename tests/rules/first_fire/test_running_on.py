"""A brisk plot, orders ahead, and what the DEFENDER is asked."""

import pytest

from tests.support.plotting import FIELD, MISSES, clock, plot
from tests.support.tables import Table


@pytest.fixture
def field(plain):
    """A Russian squad looks down column K. It is still set-up."""
    plain(FIELD)
    return plain


# What the DEFENDER is asked


@pytest.mark.parametrize(("ask", "hex"), [(83, "K7"), (84, "K6")])
def test_the_game_stops_at_a_shot_that_comes_up_to_his_figure(field, ask, hex):
    field(f"start phase:MPh; as allied; ask {ask}%; as axis; move a K7,K6")
    assert (field["a"].hex, field.last.state["waiting"]) == (hex, "allied" if ask == 83 else "axis")


def test_he_alone_is_told_once_of_a_shot_that_was_passed_over(plain):
    plain("place T-70 K1 id:t vca:K2/L1; mark t no-he; place Panther K10 id:king vca:K9/L9; start phase:MPh; as axis")
    assert "`ask 0`" not in plain("move king K9").text + plain("look").text + plain("log").text
    assert "`ask 0` stops for every shot" in plain("as allied; watch t hexes:A1").text
    assert "`ask 0`" not in plain("as axis; move king K8; as allied; look").text


def test_ask_is_for_battles(t):
    t.refuses("ask 10", saying="own board")


@pytest.mark.parametrize(("word", "hex"), [("pass", "K6"), ("pass step", "L6")])
def test_pass_goes_to_the_next_shot_and_pass_step_by_one_step(field, word, hex):
    field("terrain L6 stone-building; start phase:MPh; as axis; move a K7,L6,K6; as allied; ask 80")
    assert field(word) and (field["a"].hex, field.last.state["waiting"]) == (hex, "allied")


def test_a_hidden_counter_stops_the_first_step_but_no_later_one_that_it_cannot_see(plain):
    plain("place 4-4-7 A1 nation:russian hidden; place 4-6-7 W8 id:a; start phase:MPh; as axis; move a W7,W6,W5,W4")
    assert plain["a"].hex == "W7"
    assert plain("as allied; pass step") and (plain["a"].hex, *clock(plain)) == ("W6", "MPh", "allied")
    assert plain("pass") and (plain["a"].hex, *clock(plain)) == ("W4", "MPh", "axis")


def test_the_prompt_groups_a_hex_and_leaves_out_shots_below_his_figure(field):
    field("place 4-4-7 K3 id:r2 nation:russian; place 2-3-7 K1 id:far nation:russian; start phase:MPh; as allied")
    text = field("ask 60; as axis; move a K7; as allied; look").text
    assert [line.partition(":")[0] for line in text.splitlines() if "`fire" in line] == ["• K3 `fire r,r2 a`"]
    assert not any("far" in button for button in field.reply.buttons)
    field(f"fire far a {MISSES}")


@pytest.mark.parametrize(("ask", "waiting"), [(5, "allied"), (80, "axis")])
def test_the_dfph_that_the_attacker_begins_goes_by_the_figure(field, ask, waiting):
    assert field(f"start phase:MPh; as allied; ask {ask}; as axis; next") and clock(field) == ("DFPh", waiting)


def test_a_hand_over_names_all_that_he_has_to_do(field):
    field("place LMG K3 id:mg nation:russian; place T-70 A1 id:t; mark t ma-malfunctioned; start; as axis")
    assert "r could pick a weapon up; t could try a repair" in field("next").text


def test_he_is_offered_the_other_sides_rph_as_his_turn_ends(field):
    field("place PzIVH A1 id:pz; mark pz ma-malfunctioned; wind none; start phase:CCPh; as axis")
    assert "In this RPh you could `repair pz" in field("next dice:3,4").text
    assert field("pass; as allied; next") and clock(field) == ("PFPh", "allied")


# The plot runs on


def test_the_rest_of_a_stack_goes_on_past_a_pin(field):
    field(
        "place 4-6-7 K8 id:c; start phase:MPh; as axis; move a,c K7,J7; as allied; fire r a dice:4,5,5,4,1,2; pass all"
    )
    assert (field.has("a", "pinned"), field["a"].hex, field["c"].hex, plot(field)) == (True, "K7", "J7", [])


def test_a_smc_stops_with_his_mmc(field):
    field("place 8-0 K8 id:ldr; start phase:MPh; as axis; move a,ldr K7,J7; move ldr J6; move b M7; as allied")
    field("fire r a dice:4,5,1,2,5,4; pass all")
    assert (field.has("a", "pinned"), field["ldr"].hex, field["b"].hex) == (True, "K7", "M7")
    assert "`move ldr J6`" in field("as axis; look").text


@pytest.mark.parametrize(("woods", "hex"), [("J7", "J7"), ("A1", "H6")])
def test_a_stack_that_falls_short_of_mf_stops_in_the_last_hex_with_a_tem(field, woods, hex):
    path = "K7,J7,I7,H6" if woods == "J7" else "K7,J7,I7,H6,G6,F5"
    field(f"terrain {woods} woods; place 8-0 K8 id:ldr; start phase:MPh; as axis; move a,ldr {path}; as allied")
    field("fire r a dice:4,5,5,4,1,2; pass all")
    assert (field.has("ldr", "pinned"), field["a"].hex) == (True, hex)
    assert "Cut short" in field("as axis; look").text


def test_a_far_move_goes_round_residual_fp(field):
    field(
        f"place 4-6-7 K9 id:c; start phase:MPh; as axis; move a K7; move c K6; as allied; fire r a {MISSES}; pass all"
    )
    assert (field["c"].hex, "K7" in field.game.find("c").path, plot(field)) == ("K6", False, [])


def test_what_is_set_aside_takes_its_units_later_orders_and_is_the_attackers_secret(field):
    field("place 4-6-7 K9 id:c; start phase:MPh; as axis; move a K7; move c K8,K7; move c J6; move b M7; next")
    assert "aside" not in field(f"as allied; fire r a {MISSES}; pass all").text + field("log").text
    assert plot(field) == ["move c K8,K7", "move c J6", "next"]
    assert "K7 now has Residual FP" in field.last.text


def test_the_plot_comes_back_only_once(field):
    field("place 4-6-7 K9 id:c; place 4-6-7 M9 id:d; place 4-4-7 M3 id:s nation:russian; start phase:MPh; as axis")
    field(f"move a K7; move c K8,K7; next; as allied; fire r a {MISSES}; pass all")
    field(f"as axis; move b M7; move d M8,M7 {MISSES}; next; as allied; fire s b {MISSES}; pass all")
    assert (field["c"].hex, field["d"].hex, field.last.state["phase"]) == ("K9", "M7", "DFPh")


def test_a_revealed_enemy_sets_aside_only_the_moves_that_it_can_see(plain):
    plain("place 4-4-7 K3 id:r nation:russian hidden; place 4-6-7 K8 id:a; place 4-6-7 M8 id:b; place 4-6-7 E3 id:c")
    plain("; ".join(f"terrain G{row} woods" for row in range(1, 6)))
    plain(f"start phase:MPh; as axis; move a K7; move b M7; move c D3; next; as allied; fire r a {MISSES}; pass all")
    assert (plain["b"].hex, plain["c"].hex, plot(plain)) == ("M8", "D3", ["move b M7", "next"])


def test_a_move_near_smoke_that_failed_is_set_aside(field):
    field("place StuH42 W9 id:gun vca:nw; place T-70 A1 id:t; mark t ma-malfunctioned; start; as axis; next")
    field("fire gun M6 ammo:smoke dice:6,5; next; move b M7; next; as allied; pass")
    assert (clock(field), field["b"].hex) == (("MPh", "axis"), "M8")
    assert "smoke in M6 has failed" in field("as axis; plot").text


def test_an_order_that_a_roll_could_make_legal_is_only_warned_of(field):
    field("place HMG K8 id:hmg holder:a; place T-70 A1 id:t; mark t ma-malfunctioned; start; as axis; next")
    assert "looks set to be refused" in field("fire hmg r; fire hmg r").text
    field.refuses("move a K7", saying="MPh")


# Editing, and orders ahead


def test_the_plot_is_numbered_and_can_be_edited(field):
    field("place 4-6-7 M8 id:c; start phase:MPh; as axis; move a K7,K6; move b,c M7; move b,c M6; next")
    assert "Under way: `move a K6`\n1. `move b,c M7`\n2. `move b,c M6`\n3. `next`" in field("plot").text
    assert field("plot drop:2; plot drop:c").answer["commands"] == ["move a K6", "move b M7", "next"]
    field.refuses("plot drop:9", saying="from 1 to 2")
    field.refuses("plot drop:a", saying="no order that is yet to start")
    field("as allied")
    field.refuses("plot drop:1", saying="ATTACKER's")


def test_advances_can_be_given_while_the_defender_has_yet_to_rout(field):
    field("put r K7; mark r broken; wind none; start phase:RtPh; as axis; next")
    assert field("move b M7").text.startswith("Plotted for the APh")
    field("next to:RPh dice:3,4")
    field.refuses("move a K9", saying="end of your Player Turn")
    field("as allied; next dice:2,2,2,2,2,2,2,2,2,2")
    assert (field.game.find("b").hex, field.last.state["side"], clock(field)) == ("M7", "allied", ("RPh", "allied"))


def test_a_typed_next_to_goes_on_after_the_dfph(field):
    assert field("start phase:MPh; as axis; next to:APh") and clock(field) == ("DFPh", "allied")
    assert field("as allied; next") and clock(field) == ("APh", "axis")


def test_an_illegal_order_in_a_later_phase_holds_the_plot_there(field):
    field("start phase:MPh; as axis; next to:APh; move a K7; move b M7; as allied; put a W5; next")
    assert (clock(field), field["b"].hex, plot(field)) == (("APh", "axis"), "M8", ["move b M7"])


def test_an_order_for_the_waiting_phase_is_still_done_at_once(field):
    field("start phase:MPh; as axis; next; rename a fritz")
    assert "fritz" in field


def test_hold_is_only_for_a_plot(field):
    field("start phase:MPh; as axis")
    field.refuses("hold", saying="goes in a plot")


# Less to type, and less to read


def test_a_hex_or_a_range_stands_for_units(plain):
    plain("place 4-6-7 K5; place 4-6-7 K5; place 4-6-7 K5; place 4-6-7 K5; mark sq4 pinned; start phase:MPh")
    plain("move K5 K6")
    assert [plain[f"sq{number}"].hex for number in range(1, 5)] == ["K6", "K6", "K6", "K5"]
    plain("move sq1-sq2 K7; place PzIVH A5 id:p1; place PzIVH A5 id:p2")
    assert [plain[f"sq{number}"].hex for number in range(1, 4)] == ["K7", "K7", "K6"]
    plain.refuses("move A5 A6", saying="Which of p1 or p2")
    plain.refuses("move B5 A6", saying="B5 has no counter of yours")


def test_rout_rally_check_and_ift_take_several(plain):
    plain("place 4-6-7 K5; place 4-6-7 K5; place 9-1 K5; terrain K3 woods; start")
    assert len(plain("check sq1-sq2 dice:6,5,6,5").rolls) == 2
    assert len(plain("rally K5 dice:6,5,6,5").rolls) == 2
    assert plain("ift K5 1 dice:6,5").answer["results"].keys() == {"sq1", "sq2", "ldr1"}
    plain("end; new ground:plain dice:table; terrain K3 woods; place 4-6-7 K5; place 4-6-7 K5; place 4-6-7 K5")
    plain("mark sq1 broken; mark sq2 broken; mark sq1 dm; mark sq2 dm; start phase:RtPh; rout K5")
    assert [plain[f"sq{number}"].hex for number in range(1, 4)] == ["K3", "K3", "K5"]


def test_look_counts_the_counters_off_board(field):
    assert "off board: 2 counters" in field("place 4-6-7 off id:tardy; place 4-6-7 off; start; look").text
    assert ("tardy" in field.last.text.partition("Lately")[0], "tardy" in field("look off").text) == (False, True)


def test_neither_the_channel_nor_the_log_shows_where_the_defender_paused(desk):
    seen = []
    for passes in ("pass step; pass step; pass; pass step; pass all", "pass all"):
        t, channel = Table(desk), []
        t(f"new ground:plain dice:table; {FIELD}; start phase:MPh; as axis; move a K7,K6,K5; move b M7,M6,M5; next")
        t("as allied")
        for command in passes.split(";"):
            channel += [t.reply.public] if t(command) and t.reply.public else []
        seen.append((channel, t("as axis; log").text))
    assert seen[0] == seen[1]
    assert "b moves from M8 to M5 by M7, M6" in seen[0][1]


def test_away_everywhere_reaches_each_game_in_which_he_plays_one_side(desk):
    tables = [Table(desk) for _ in range(3)]
    for t in tables[:2]:
        t.user("1")("new; seat 2 allied; start")
    tables[2].user("2")("new")
    assert tables[0].user("2")("away everywhere").text.count("Done.") == 1
    assert [t.game.away for t in tables] == [{"allied"}, {"allied"}, set()]
    tables[2].user("2")("away off everywhere")
    assert not any(t.game.away for t in tables)
