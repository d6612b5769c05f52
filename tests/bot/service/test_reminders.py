"""`remind` and `games`."""

from dataclasses import replace

import pytest

from bot.discord.messages import public_posts
from bot.service.reminders import remind
from tests.support.tables import Table

HOUR, DAY = 3600, 24 * 3600
AXIS, ALLIED = str(10**17 + 1), str(10**17 + 2)


def at_table(desk, user, channel="7", at=DAY, server="1"):
    t = Table(desk).user(user, at=at)
    t.terminal.visitor = replace(t.terminal.visitor, channel=channel, server=server)
    return t


def reminded(desk, now):
    posts = remind(desk.store, now, lambda reply, record: public_posts(reply, record.channel, now, ""))
    return [user for post in posts for user in post.pings]


@pytest.fixture
def axis(desk):
    axis = at_table(desk, AXIS)
    axis(f"new; seat {ALLIED} allied; start")
    return axis


def test_it_reminds_after_two_days_and_three_times_at_most(desk, axis):
    days = [day for day in range(1, 20) if reminded(desk, day * DAY) == [AXIS]]
    assert days == [3, 5, 7]
    assert len(desk.store.outbox.owed()) == 3
    assert "since 2 days ago" in desk.store.outbox.owed()[0].text
    assert desk.store.due_for_a_reminder(999 * DAY, 9) == []


def test_a_hand_over_starts_it_afresh_and_a_long_stop_gives_one_reminder(desk, axis):
    axis("remind 12h")
    assert reminded(desk, DAY + 12 * HOUR) == [AXIS]
    at_table(desk, AXIS, at=2 * DAY)("next to:DFPh")
    assert [reminded(desk, now) for now in (2 * DAY + 11 * HOUR, 30 * DAY, 30 * DAY + 1)] == [[], [ALLIED], []]


@pytest.mark.parametrize("command", ["remind off", "leave", "forget-me"])
def test_what_calls_it_off(desk, axis, command):
    axis(command)
    assert (reminded(desk, 9 * DAY), desk.store.due_for_a_reminder(9 * DAY, 9)) == ([], [])


def test_nobody_is_reminded_of_a_game_that_is_over_or_his_alone(desk, axis):
    axis.send("end")
    at_table(desk, ALLIED)("agree")
    at_table(desk, AXIS, "8")("new; start")
    assert desk.store.due_for_a_reminder(9 * DAY, 9) == []


def test_an_index_finds_what_is_due(desk):
    plan = desk.store.database.read("EXPLAIN QUERY PLAN SELECT id, channel FROM games WHERE reminder_due <= 5 LIMIT 9")
    assert "USING INDEX games_by_reminder" in plan[0][3]


@pytest.mark.parametrize("word", ["0m", "30s", "soon", "-1d", "999d", "1.5h"])
def test_a_bad_span_is_refused(axis, word):
    axis.refuses(f"remind {word}", saying="from 1m to 365d")


def test_games_lists_mine_in_this_server_those_that_wait_for_me_first(desk, axis):
    at_table(desk, ALLIED, "8")(f"new; seat {AXIS} allied; start")
    at_table(desk, AXIS, "9", server="2")("new; start")
    at_table(desk, AXIS, "10")("new; end")
    at_table(desk, ALLIED, "11")("new")
    asker = at_table(desk, AXIS, "12", at=4 * DAY)
    assert asker("games").answer["games"] == [{"channel": "7", "yours": True}, {"channel": "8", "yours": False}]
    assert (asker.reply.public, "waiting for you since 3 days ago" in asker.last.text) == ([], True)
