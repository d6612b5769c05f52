"""Between two players a battle is told in brief, and every die is still shown."""

import re

import pytest

from rules.core.text import plain
from tests.scripts.benchmark import hand_overs

SQUADS = (
    "end; new ground:plain dice:table; place 4-6-7 K5 id:hans; place 4-6-7 K5 id:fritz; "
    "place 4-4-7 K7 id:ivan nation:russian; place 4-4-7 K7 id:oleg nation:russian; start phase:PFPh"
)
VOLLEY = "fire hans,fritz ivan dice:2,4,1,2,5,4"
TANKS = (
    "end; new ground:plain dice:table date:7/1944; place PzIVH K5 id:pz vca:se; place T-34/85 K9 id:t34 vca:nw; "
    "start phase:PFPh; as axis"
)


def test_a_volley_takes_one_line_and_its_checks_another(t):
    reply = t(f"{SQUADS}; as axis; {VOLLEY}")
    assert reply.text.splitlines() == [
        "hans and fritz fire at ivan. 8 FP, 2+4: 1MC, also on oleg. (A7.3)",
        "MC: ivan 1+2 vs 6, holds; oleg 5+4 vs 6, breaks. (A10.1)",
    ]
    assert "A7.1" in reply.rules


@pytest.mark.parametrize("question", ["why", "log"])
def test_the_sums_are_there_for_the_asking(t, question):
    t(f"{SQUADS}; as axis; {VOLLEY}; as allied")
    assert "Firepower 8: hans 4 and fritz 4" in t(question).text


def test_one_player_with_both_sides_reads_every_sum(t):
    assert "Firepower 8: hans 4 and fritz 4" in t(f"{SQUADS}; {VOLLEY}").text


def test_a_kill_gives_both_its_rolls_and_leaves_the_wreck_its_own_words(t):
    first, *rest = t(f"{TANKS}; fire pz t34 dice:4,2,2,3,6,6").text.splitlines()
    assert re.match(r"pz fires AP at t34\. To Hit 4\+2 vs 9: a hull hit\. To Kill 2\+3 vs \d+: eliminated\.", first)
    assert "D10.1" in "".join(rest)


def test_the_channel_is_shown_every_die_of_a_whole_battle(monkeypatch):
    send, shown = hand_overs.Match.send, []

    def checked_send(match, command):
        answer = send(match, command)
        text = plain(" ".join(line.text for line in match.reply.public))
        for roll in match.reply.rolls:
            shown.append(roll)
            assert "+".join(map(str, roll.faces)) in text, (roll, text)
        return answer

    monkeypatch.setattr(hand_overs.Match, "send", checked_send)
    monkeypatch.setattr(hand_overs, "PLAYER_TURNS", 4)
    hand_overs.play((), seed=0)
    assert {"IFT", "To Hit", "Morale check"} <= {roll.purpose for roll in shown}
