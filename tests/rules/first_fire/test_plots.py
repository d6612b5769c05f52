"""The ATTACKER's plot."""

import pytest

from storage.files import MAX_FILE
from tests.support.tables import Table


def plot(t):
    return t("as axis; plot").answer["commands"]


def test_orders_join_the_plot_and_questions_do_not(own):
    own("move pz K8,K7")
    assert own("move b W8").answer == {"plotted": True}
    assert (own.reply.public, own["b"].mp_spent) == ([], 0)
    assert own("roll dice:1,2").answer == {"total": 3}
    assert plot(own) == ["move pz K8,K7", "move b W8"]
    assert own("undo") and plot(own) == ["move pz K8,K7"]
    assert own("plot clear; as allied; pass")["state"]["counters"]["pz"]["hex"] == "K9"


def test_a_plotted_order_is_checked_for_its_form_and_doubted_for_the_rest(own):
    own("move pz K8")
    own.refuses("move b Z0Z")
    own.refuses("move nobody W8", saying="nobody")
    own.refuses("move b W8 dice:7")
    assert "looks set to be refused" not in own("move pz K7; abandon b; move b-crew W8").text
    assert "K1 is not next to K7" in own("move pz K1").text
    own("next")
    own.refuses("move b W8", saying="ends at its `next`")


def test_no_order_for_the_other_side_is_plotted_or_run(own):
    own("move pz K8")
    for order in ("fire t pz dice:6,5", "watch t", "move t K2"):
        own.refuses(order, saying="Allied side to do")
    own("place M4 K2 id:late")
    own.refuses("expose late", saying="Allied side to do")


def test_a_plotted_report_names_its_author_and_keeps_its_dice(own):
    assert "ignored" not in own("move pz K8; tokill t 9 dice:4,5").text
    assert "Reported by the Axis side" in own("as allied; pass all").text
    assert own.has("t", "immobilized")


def test_hints_start_from_where_the_plot_will_leave_a_unit(own):
    assert {"move pz K5", "next"} <= set(own("move pz K8,K7,K6; hint pz").answer["commands"])


def test_short_orders_are_plotted_from_there_too(own):
    own("look pz; go north; again; again")
    assert plot(own) == ["move pz K8", "move pz K7", "move pz K6"]


def test_a_plotted_next_ends_the_mph(own):
    own("move pz K8; next; as allied; pass all")
    assert (own.last.state["phase"], own.last.state["waiting"]) == ("DFPh", "allied")


def test_a_plotted_shot_has_its_own_dice_and_tells_the_defender_nothing_more(battle):
    battle("move pz K8; stop pz; fire pz t dice:3,1,1,2,5,5,5")
    reply = battle("as allied; pass all")
    assert (battle.has("t", "burning"), reply.answer, "Not needed" in reply.text) == (True, {}, False)


def test_a_kill_drops_the_movers_orders_and_holds_the_rest(own):
    own("move pz K8,K7; fire pz t dice:3,1,1,2; move b W8; as allied; pass; fire t pz dice:3,2,3,3,6,6")
    assert (own["pz"].kind, own["pz"].hex, own.last.state["waiting"]) == ("wreck", "K8", "axis")
    assert "plot" not in own.last.text
    assert own.reply.buttons[:2] == ["resume", "plot"]
    assert plot(own) == ["move b W8"]
    assert own("resume")["state"]["counters"]["b"]["mp_spent"] == 1


def test_an_immobilized_mover_keeps_its_shot_and_new_orders_go_before_held_ones(own):
    own("move pz K8,K7; fire pz t dice:6,5; move b W8")
    own("as allied; pass; tokill pz 9 dice:4,5")
    assert own.last.state["waiting"] == "allied"
    own("pass")
    assert plot(own) == ["fire pz t dice:6,5", "move b W8"]
    own("move b X8; as allied; pass all")
    assert (own["b"].hex, plot(own)) == ("X8", ["fire pz t dice:6,5", "move b W8"])
    assert "Dropped with the MPh: `fire pz t dice:6,5` and `move b W8`." in own("next").text
    assert own.game.plot.held == ()


def test_the_unharmed_part_of_a_stack_may_go_on(plain):
    plain("place 4-4-7 K3 id:r nation:russian; place 4-6-7 K8 id:a; place 4-6-7 K8 id:b; start phase:MPh; as axis")
    plain("plot careful; move a,b K7,J7; as allied; fire r a dice:4,5,5,4,1,2; pass all")
    assert (plain.has("a", "pinned"), plain["b"].hex, plot(plain)) == (True, "K7", ["move b J7"])
    plain("resume dice:6,5")
    assert (plain["a"].hex, plain["b"].hex) == ("K7", "J7")


@pytest.mark.parametrize("marker", ["pinned", "stunned", "shocked", "bogged", "immobilized", "broken"])
def test_each_kind_of_harm_holds_the_plot(own, marker):
    own(f"move pz K8; move b W8; as allied; mark pz {marker}; pass all")
    assert (own["b"].mp_spent, plot(own)[-1]) == (0, "move b W8")


def test_a_reveal_holds_the_plot(t):
    t("place Tiger K9 id:pz; place M4 A1 id:m hidden; start phase:MPh; as axis; move pz K8,K7")
    t("as allied; unmark m hidden; pass all")
    assert (t["pz"].hex, plot(t)) == ("K9", ["move pz K8,K7"])


def test_an_order_that_has_become_illegal_is_dropped_and_the_rest_held(own):
    own("move pz K8; move b W8; expose pz; as allied; blaze W8; pass all")
    assert "W8" not in own.last.text
    assert plot(own) == ["expose pz"]
    assert "is dropped from your plot" in own("log").text


def test_a_move_goes_as_far_as_its_dice_and_resume_gives_more(battle):
    battle("terrain J6 woods; move pz K8,K7,J6; as allied; pass all")
    assert (battle["pz"].hex, battle.last.state["waiting"], plot(battle)) == ("K7", "axis", ["move pz J6"])
    assert "`move pz J6` lacks dice" in battle("look").text
    battle.refuses("resume dice:1", saying="the Bog Check DR: 1 more face")
    assert (battle.reply.public, battle.reply.buttons[0]) == ([], "resume dice:1,1")
    assert [roll["for"] for roll in battle("resume dice:1,2").rolls] == ["Bog Check"]


def test_the_referee_plots_for_the_attacker_and_fires_for_the_defender(own):
    own("as referee; move pz K8")
    assert own("move b W8").answer == {"plotted": True}
    assert own("fire t pz dice:6,5").rolls
    assert own("pass all")["state"]["counters"]["b"]["hex"] == "W8"


def test_a_plot_has_a_limit(own):
    own("move pz K8;" + "spend b 0;" * 199)
    own.refuses("spend b 0", saying="at most 200")


def test_a_wait_a_plot_and_a_watch_survive_an_export(own, desk):
    own("move pz K8,K7; move b W8,W7; as allied; watch t hexes:W7; as all; export whole.json")
    again = Table(desk)
    again("new dice:table; import whole.json; as allied; pass all")
    assert (again["b"].hex, again.last.state["waiting"]) == ("W7", "allied")
    for seat, theirs, secret in (("axis", b"move b W8", b'"watches"'), ("allied", b'"watches"', b"W8,W7")):
        export = own(f"as {seat}; export {seat}.json") and own.reply.files[0].make(MAX_FILE)
        assert (theirs in export, secret in export) == (True, False)
        Table(desk)(f"new; import {seat}.json")


@pytest.mark.parametrize("wrong", [b"end", b"fly b W8", b"pass"])
def test_an_export_with_a_false_plot_is_refused(own, desk, tmp_path, wrong):
    own("move pz K8; move b W8; as all; export whole.json")
    (tmp_path / "false.json").write_bytes((tmp_path / "whole.json").read_bytes().replace(b"move b W8", wrong))
    again = Table(desk)
    again("new")
    again.refuses("import false.json", saying="plot is wrong")
