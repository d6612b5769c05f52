"""The plain voice on wind, Replenishment and explosions."""

import re

import pytest

from rules.core.sides import BYSTANDER
from tests.support.tables import entries

JARGON = re.compile(r"\b(DRM?|dr|TI|FP|PP|DC|\d?N?MC|PTC|Game Turn|Replenish\w*)\b")


@pytest.fixture
def short(battery):
    battery("mark su low-ammo; start; voice plain")
    return battery


def without_jargon(reply):
    assert not JARGON.findall(reply.text)
    return reply.text


@pytest.mark.parametrize(
    ("wind", "dice", "told"),
    [
        ("breeze toward:s", "1,1,5", "The wind changes: heavy winds toward the south."),
        ("none", "1,1,5,4", "The wind changes: mild breeze. The wind blows toward the south."),
        ("breeze toward:s", "6,6", "The wind comes in gusts."),
    ],
)
def test_a_change_of_wind(plain, wind, dice, told):
    plain(f"wind {wind}; start phase:CCPh; voice plain")
    assert told in without_jargon(plain(f"next dice:{dice}"))


def test_a_change_of_direction_in_still_air_is_no_news(plain):
    plain("start phase:CCPh; voice plain")
    reply = plain("next dice:1,1,2")
    assert (len(reply.rolls), "wind" in reply.text.lower()) == (2, False)


def test_the_work_says_how_long_it_takes_and_what_stops_it(short):
    assert "before the Axis side has played turn 2, the work stops" in without_jargon(short("replenish su"))
    assert "broken off" in without_jargon(short("next to:MPh; button su"))


@pytest.mark.parametrize(("dice", "told"), [("5,6", "rolls 11: it has."), ("6,6", "12: it is empty.")])
def test_the_ammunition_dr_is_told_with_its_number(short, dice, told):
    short("replenish su")
    short.pass_player_turns(3)
    text = without_jargon(short(f"next to:RPh dice:{dice}"))
    assert "su is refilled with shells. truck needs 11 or less to have shells left" in text
    assert told in text


def test_an_explosion_is_told_as_an_event(battery):
    battery("place squad K6 id:here; place Blitz J5 id:opel; place Tiger K6 id:tiger; start; voice plain")
    text = without_jargon(battery("eliminate truck burn dice:4,4,6,6"))
    assert "The shells of truck explode, and leave no wreck. The blast rolls 8" in text
    for victim in ("the crew of su: it strikes hard", "here: it strikes hard", "opel: a kill", "tiger: a kill"):
        assert f"The blast reaches {victim}" in text


def test_the_work_of_a_hidden_supply_does_not_name_it(battery):
    battery("remove truck; place ZIS-5 K6 id:ghost hidden; supply ghost su; mark su low-ammo; start; voice plain")
    assert "ghost begins to refill su" in battery("replenish su").text
    battery("next to:MPh; button su")
    for entry in entries(battery):
        assert "ghost" not in repr([*entry.told_to(BYSTANDER), *entry.outcomes_for(BYSTANDER)])
