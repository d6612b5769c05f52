"""The phases that are handed to the DEFENDER, and who is told."""

import pytest

from bot.service.reply import narrate
from rules.core.text import plain as unmarked

DAY = 24 * 3600


def clock(t):
    return t.last.state["phase"], t.last.state["waiting"]


def channel(t):
    return unmarked(narrate(t.reply.public))


def test_the_dfph_is_the_defenders_to_end(battle):
    assert battle("next") and clock(battle) == ("DFPh", "allied")
    assert battle("next").answer["plotted"] and clock(battle) == ("DFPh", "allied")
    battle("plot clear")
    assert battle("as referee; next") and clock(battle) == ("AFPh", "axis")


@pytest.mark.parametrize(
    ("set_up", "waits"),
    [("ground plain", False), ("look", True), ("ground plain; place M4 A1 hidden", True)],
)
def test_with_no_shot_in_view_only_an_own_board_or_a_hidden_counter_makes_it_wait(t, set_up, waits):
    t(f"{set_up}; place 4-4-7 K1 nation:russian; place Tiger K3 vca:ne; start phase:MPh; as axis; next to:AFPh")
    assert clock(t) == (("DFPh", "allied") if waits else ("AFPh", "axis"))


CHOICES = {
    "RPh": "place M4 A1 id:m vca:e; mark m ma-malfunctioned",
    "RtPh": "terrain K3 woods; place 4-4-7 K5 id:r nation:russian; place 4-6-7 K6; mark r broken",
    "CCPh": "place 4-4-7 K5 nation:russian; place 4-6-7 K5",
}


@pytest.mark.parametrize("phase", CHOICES)
def test_a_choice_hands_the_phase_over_unless_he_has_passed_or_is_away(bare, phase):
    bare(f"new ground:plain; {CHOICES[phase]}; start phase:{phase}; as allied")
    bare.refuses("next")
    assert bare("as axis; next") and clock(bare) == (phase, "allied")
    assert bare.send("next").answer.get("plotted", False) == (phase != "CCPh")
    assert clock(bare) == (phase, "allied")
    bare("plot clear")
    for word in ("pass", "away"):
        bare(f"as all; undo; as allied; {word}; as axis; next")
        assert bare.last.state["phase"] != phase
        bare("as all; undo")


def test_the_attacker_routs_before_the_rtph_is_handed_over(plain):
    plain(
        "terrain K3 woods; terrain K8 woods; terrain K7 woods; place 4-4-7 K5 id:r nation:russian; place 4-6-7 K6 id:g"
    )
    plain("place 4-4-7 J5 nation:russian; mark r broken; mark r dm; mark g broken; start phase:RtPh; as axis; next")
    assert (plain["g"].hex != "K6", clock(plain)) == (True, ("RtPh", "allied"))
    plain("as allied; rout r dice:1,2,1,2")


def test_next_to_stops_as_the_other_sides_turn_begins_even_if_he_is_away(own):
    for seat in ("axis", "referee"):
        own(f"as allied; away; as {seat}; next to:PFPh")
        assert (own.last.state["side"], *clock(own)) == ("allied", "RPh", "allied")
        own("as all; undo; undo")


def test_a_quiet_player_turn_takes_three_hand_overs_and_three_mentions(players):
    axis, allied = players
    pings = []
    for player, command in (
        *((axis, order) for order in ("move pz K8,K7", "move b W8", "next")),
        *((allied, order) for order in ("pass", "pass move", "pass all", "next")),
        (axis, "next to:RPh"),
    ):
        player(command)
        pings += player.reply.pings
    assert (pings, axis.last.state["side"]) == (["2", "1", "2"], "allied")


def test_the_prompt_gives_the_mover_the_odds_and_the_buttons(players):
    axis, allied = players
    allied("place M4 L1 id:ambush vca:sw hidden")
    axis("move pz K8,K7")
    assert axis.reply.discreet
    assert "pz (PzKpfw IVH) is moving in K9" in channel(axis)
    assert "• K1 `fire t pz`: burns" in channel(axis)
    assert axis.reply.buttons[:4] == ["fire t pz", "pass", "pass until:move", "pass until:all"]
    assert "ambush" not in axis.last.text + channel(axis)
    assert "`fire ambush pz`" in allied("look").text


def test_passes_that_bring_nothing_new_stay_out_of_the_channel(players):
    axis, allied = players
    axis("move pz K8,K7,K6,K5; move b W8")
    for hex in ("K8", "K7", "K6"):
        assert f"is moving in {hex}" in allied("pass").text
        assert allied.reply.public == []
    allied("fire t pz dice:6,5")
    assert channel(allied).startswith("pz drives from K9 to K6 by K8, K7")
    allied("pass; pass")
    assert allied.reply.public == []
    assert "b drives from W9 to W8" in allied("pass all").text + channel(allied)


def test_one_who_comes_back_is_told_what_happened_and_what_is_his_to_do(bare):
    axis = bare.user("1", at=DAY)
    axis("new dice:table date:7/1944; place Tiger K9 id:pz; place Tiger W9 id:b; place M4 K1 id:t; seat 2 allied")
    axis("start phase:MPh; move pz K8,K7; move b W8")
    bare.user("2", at=DAY)("pass K7; tokill pz 9 dice:4,5; pass")
    text = bare.user("1", at=4 * DAY)("look").text
    assert "pz went from K9 to K7 and is immobilized." in text
    assert "Waiting for the Axis side, since 3 days ago." in text
    assert "Your plot is held, with 1 order to go: `resume` runs it," in text
