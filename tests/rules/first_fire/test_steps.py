"""Where a move waits, and how the DEFENDER lets it go on."""

import pytest


def where(t, id="pz"):
    return t[id].hex, t[id].mp_spent, t.last.state["waiting"]


def test_an_own_board_waits_at_the_start_and_in_each_hex(own):
    own("move pz K8,K7")
    own.refuses("pass", saying="Allied")
    seen = [where(own)] + [own("as allied; pass") and where(own) for _ in range(3)]
    assert seen == [("K9", 1, "allied"), ("K8", 2, "allied"), ("K7", 3, "allied"), ("K7", 3, "axis")]


def test_one_player_never_waits_and_fires_only_at_the_last_to_move(own):
    assert "pz moves to K6 by K8, K7." in own("as all; move pz K8,K7,K6").text
    assert where(own) == ("K6", 4, "axis")
    own("aim t pz; move b W8")
    own.refuses("fire t pz dice:3,4", "A8.1")


def test_nobody_waits_for_an_empty_seat_and_a_wait_ends_with_its_player(players):
    axis, allied = players
    axis("move pz K8,K7; move b W8")
    allied("leave")
    axis("resume")
    assert (where(axis), axis["b"].hex) == (("K7", 3, "axis"), "W8")
    assert axis("next to:APh").state["phase"] == "APh"


def test_pass_to_a_hex_to_the_end_of_the_move_and_through_the_plot(own):
    own("move pz K8,K7,K6,K5; move b W8,W7; as allied")
    assert own("pass K7") and where(own) == ("K7", 3, "allied")
    assert own("pass move") and (*where(own), own["b"].mp_spent) == ("K5", 5, "allied", 0)
    assert own("pass all") and where(own, "b") == ("W7", 3, "axis")


def test_a_pass_to_a_hex_lapses_with_that_units_steps(own):
    own("move pz K8; move pz K7; move b W8,W7; as allied; pass W7")
    assert (own["pz"].hex, where(own, "b")) == ("K7", ("W9", 1, "allied"))


@pytest.mark.parametrize("until", ["move", "K5"])
def test_a_move_that_is_cut_short_waits_in_its_last_hex(t, until):
    t("place PzKpfwIVH K9 id:pz; place squad K7 nation:russian hidden; start phase:MPh; as axis; move pz K8,K7,K6,K5")
    assert t(f"as allied; pass {until}") and where(t)[::2] == ("K7", "allied")
    t.refuses("pass K7", saying="is in K7 now")


def test_no_pass_outlasts_its_command(own):
    own("move pz K8; as allied; pass all; as axis; move pz K7")
    assert where(own) == ("K7", 3, "allied")


def test_a_start_and_its_turns_are_one_step_and_so_are_later_turns(battle):
    battle("move pz J9,J10,K10; as allied")
    seen = [where(battle)[:2]]
    while battle("pass").state["waiting"] == "allied":
        seen.append(where(battle)[:2])
    assert seen == [("K9", 3), ("J9", 4), ("J9", 5), ("J10", 6), ("J10", 8), ("K10", 9)]


@pytest.mark.parametrize(
    "order",
    ["K10 reverse", "K8,K7 mp:5", "K8,K7 tca:sw", "K8,K7 mp:12 motion", "K8,K7,K6 vca:w", "L8 mp:all dice:1,1", "K3"],
)
def test_a_move_by_steps_ends_as_the_same_move_does_at_once(battle, order):
    battle("terrain L8 woods; as all")
    at_once = battle(f"move pz {order}").state["counters"]
    battle(f"undo; as axis; move pz {order}; as allied")
    while battle("pass").state["waiting"] == "allied":
        pass
    assert battle.last.state["counters"] == at_once


def test_a_battle_waits_only_where_fire_could_do_something(plain):
    plain(
        'place 4-4-7 K1 id:r nation:russian; place "Opel 6700" K10 id:truck vca:K9/L9; place PzKpfwIVH L3 id:cat vca:ne'
    )
    plain("start phase:MPh; as axis; move cat L2")
    assert where(plain, "cat") == ("L2", 2, "axis")
    plain("move truck K9,K8")
    assert where(plain, "truck") == ("K9", 5, "allied")


def test_a_battle_waits_for_reaction_fire(plain):
    plain("place 4-4-7 K7 id:r nation:russian; place PzKpfwIVH K9 id:pz vca:K8/L8; start phase:MPh; as axis")
    assert "`cc r pz`" in plain("move pz K8,K7,K6").text
    assert where(plain)[::2] == ("K7", "allied")


def test_a_shot_that_lacks_a_figure_is_waited_for(plain):
    plain("define Odd nation:german mp:10 drive:tracked armor:closed turret:T red_mp:no; place Odd K9 id:pz vca:K8/L8")
    plain("place T-34/85 K1 id:t vca:K2/L1; start phase:MPh; as axis; move pz K8")
    assert where(plain) == ("K9", 1, "allied")


def test_the_stop_is_a_step_and_unspent_mp_then_count(battle):
    """C6.16, C6.17"""
    battle("move pz K8; move b W8; as allied; pass; fire t pz dice:1,6")
    battle.refuses("fire t pz dice:1,6", "C6.17")
    assert "pz stops in K8" in battle("pass").text
    assert (where(battle), battle["b"].mp_spent) == (("K8", 3, "allied"), 0)
    battle("fire t pz dice:1,6; fire t pz weapon:ma drm:9 dice:1,6; fire t pz drm:9 dice:1,6; pass")
    assert battle["b"].mp_spent == 1
    battle.refuses("fire t pz dice:1,6", "A8.1")


def test_a_vehicle_in_motion_stops_under_fire_even_if_its_mph_is_skipped(plain):
    plain("place T-34/85 K1 id:t vca:K2/L1; place PzKpfwIVH K9 id:pz vca:K8/L8; mark pz motion; start; as axis")
    assert (plain("next to:CCPh").state["phase"], where(plain)) == ("MPh", ("K9", 1, "allied"))
    assert plain("as allied; pass").state["phase"] == "DFPh"


def test_a_push_is_a_step_after_the_hex(own):
    own("place T-70 K8 id:w wreck; push pz w; as allied")
    seen = [where(own)[:2]] + [own("pass") and where(own)[:2] for _ in range(2)]
    assert seen == [("K9", 1), ("K8", 3), ("K8", 9.5)]
    assert own.game.find("pz").activity.pushing == (own.game.find("w").serial,)


def test_residual_fp_meets_a_start_and_the_move_goes_on(plain):
    plain("place 4-4-7 K5 id:r nation:russian; place 4-6-7 K8 id:a; place 4-6-7 K8 id:b; start phase:MPh; as axis")
    plain("plot careful; move a K7; move b K7,J7 dice:6,5; as allied; fire r a dice:6,5")
    assert [roll["for"] for roll in plain("pass all").rolls] == ["Residual FP"]
    assert plain["b"].hex == "J7"


def test_a_hidden_mover_is_not_waited_for(t):
    t("place Tiger K9 id:pz hidden; place M4 K1; start phase:MPh; as axis; move pz K8,K7")
    assert where(t) == ("K7", 3, "axis")


def test_a_ruling_covers_the_whole_path(own):
    own("as referee; ruling mark pz prep-fire reason:test; ruling move pz K8,K7 reason:test; as allied; pass all")
    assert own["pz"].hex == "K7"


def test_a_step_or_a_pass_takes_both_sides_to_undo(own):
    own("move pz K8,K7")
    own.refuses("undo", saying="waits for")
    own("decline; as allied; pass all")
    own.refuses("undo", saying="waits for")
    own("as axis; agree")
    assert (where(own), own("plot").answer["commands"]) == (("K9", 1, "allied"), ["move pz K8,K7"])
