"""Discord's rate limits, permissions and notifications, and a host that is kept busy."""

import asyncio
import subprocess
import sys

import pytest

from storage.readers.export import read_export
from tests.support.exports import long_notes, unpacked
from tests.support.fake_discord.payloads import CHANNEL
from tests.support.fake_discord.process import until
from tests.support.players import Player, outbox, pinged

ONE, TWO = 10**17 + 11, 10**17 + 12


async def test_posts_go_out_once_and_in_order_after_a_global_limit_that_outlasts_our_patience(fake, running, db):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        fake.limit_globally(12)
        await player("do roll note:first; look")
        await until(lambda: fake.limited)
        assert "roll 2" in (await player("roll")).text + "".join(post["content"] for post in fake.channel_messages)
        await until(lambda: fake.channel_messages and not outbox(db), 30)
        await player("do roll note:second; look")
        await until(lambda: fake.channel_messages[1:])
    assert [("first" in post["content"], "second" in post["content"]) for post in fake.channel_messages] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("barred", [False, True])
async def test_a_hand_over_with_a_long_reply_attached_notifies_the_player(fake, running, db, barred):
    player, fake.barred = Player(fake, ONE), {CHANNEL} if barred else set()
    async with running():
        await player(f"do new; seat {TWO} axis")
        call = await player("do start" + "; roll count:100" * 30)
        await until(lambda: not outbox(db))
    assert [user for message in fake.public_messages() for user in pinged(message)] == [TWO]
    assert "reply.txt" in [*call.files, *(name for post in fake.channel_messages for name in post["files"])]


async def test_a_hand_over_with_a_shared_map_notifies_the_player(fake, running, db):
    player = Player(fake, ONE)
    async with running():
        await player(f"do new; place Tiger K5; seat {TWO} axis")
        await player("do start; map share")
        await until(lambda: not outbox(db))
    assert [user for message in fake.public_messages() for user in pinged(message)] == [TWO]


@pytest.mark.parametrize(("thread", "cure"), [("private", "Mention me"), (False, "View Channel and Send Messages.")])
async def test_where_no_reminder_could_be_posted_the_players_are_told_the_cure(fake, running, thread, cure):
    player, fake.barred = Player(fake, ONE, thread=thread), {CHANNEL}
    async with running():
        for command in ("new", f"seat {TWO} axis", "remind 1d"):
            assert cure in (await player(command)).text
        assert "cannot post" not in (await player("remind off")).text
        fake.barred.clear()
        assert "cannot post" not in (await player("remind 2d")).text
        assert "cannot post" not in (await Player(fake, ONE, CHANNEL + 1, context=1)("new")).text


@pytest.mark.parametrize("posted", [True, False])
async def test_a_slow_public_action_shows_once_to_its_author(fake, running, db, posted):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        if not posted:
            fake.fail_next("POST", "/channels/*", None)
        slow = await player.fake.slash("roll", ctx=player.context | {"age": 1.6})
        await until(lambda: slow.deleted or slow.followups)
        await until(lambda: not outbox(db))
    assert (slow.deleted, "roll 1" in slow.content) == (posted, False)
    assert sum("roll 1" in post["content"] for post in fake.channel_messages) == 1


async def test_a_quick_command_does_not_wait_for_forty_slow_ones(fake, running):
    async with running():
        await Player(fake, ONE)("new")
        battle = "new crossroads play:both; start" + "; auto" * 20
        slow = [
            await fake.slash("do", ctx={"user": TWO + n, "channel": CHANNEL + n, "wait": False}, command=battle)
            for n in range(1, 41)
        ]
        await until(lambda: all(call.message or call.rejected for call in slow), 30)
        await Player(fake, ONE)("roll")
        assert not any(call.rejected for call in slow)
        assert sum(bool(call.message["flags"] & 128) for call in slow) > 32


async def test_a_rejected_sync_names_the_command_and_the_cause(fake, running):
    fake.sync_errors = {"0": {"description": {"_errors": [{"code": "BAD", "message": "Must be 100 or fewer."}]}}}
    with pytest.raises(RuntimeError, match=r"rejected my slash commands.*In command '.*description: Must be 100"):
        async with running():
            pass


async def test_an_export_over_the_channels_limit_comes_in_parts(fake, running):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        await player("do roll" + long_notes(9))
        (whole,) = (await player("export")).files.values()
        fake.size_limit = 1 << 20
        while len(names := list((call := await player("export")).files)) == 1 and "part" not in names[0]:
            fake.size_limit = len(call.files[names[0]]) - 1
        await until(lambda: len(call.files) == 2)
    first, second = call.files.values()
    assert "comes in 2 parts" in call.content
    assert (read_export(first).roll_count, unpacked(second)["log"]) == (10, unpacked(whole)["log"])


async def test_the_bot_overwrites_what_the_host_erases(fake, running, db):
    async with running():
        await Player(fake, ONE)("do new; roll note:a-private-word")
        await until(lambda: not outbox(db))
        erase = [sys.executable, "-c", "from bot.cli import main; main()", "erase", "--channel", str(CHANNEL)]
        await asyncio.to_thread(subprocess.run, [*erase, "--db", db], check=True)
        await until(lambda: not any(b"a-private-word" in file.read_bytes() for file in db.parent.glob("games.db*")), 15)
