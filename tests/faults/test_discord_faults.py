"""Nothing that was confirmed is lost, and no roll is made twice."""

import asyncio
import itertools
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from storage.readers.export import read_export
from storage.verify import verify
from tests.chat.players import Player, pinged
from tests.fake_discord.harness import CHANNEL, until

ONE, TWO = 10**17 + 11, 10**17 + 12


async def exported(player):
    (blob,) = (await player("export")).files.values()
    verify(read_export(blob))
    return json.loads(blob)


async def test_sigkill_at_random_moments(fake, running, long):
    rng, sent = random.Random(1), []

    async def hammer(channel):
        while True:
            context = {"user": ONE + len(sent), "channel": channel, "wait": False}
            sent.append(call := await fake.slash("roll", ctx=context, note=f"n{len(sent)}"))
            await call.acked.wait()

    channels = [CHANNEL + n for n in range(3)]
    for life in range(100 if long else 4):
        async with running() as bot:
            for channel in channels if not life else ():
                await Player(fake, ONE, channel)("new")
            for call in sent[-6:]:  # Discord may send the last ones again
                await fake.redeliver(call)
            hammers = [asyncio.create_task(hammer(channel)) for channel in channels]
            await asyncio.sleep(rng.uniform(0.01, 0.15))
            bot.process.kill()
            await bot.process.wait()
            for task in hammers:
                task.cancel()
            await asyncio.gather(*hammers, return_exceptions=True)
    async with running():
        exports = [await exported(Player(fake, TWO, channel)) for channel in channels]
    draws = [draw for export in exports for draw in export["chains"][0]["draws"]]
    faces = {draw["interaction"]: draw["rolls"][0]["faces"] for draw in draws}
    assert len(faces) == len(draws)
    confirmed = [call for call in sent if call.message and not call.ephemeral]
    assert confirmed
    for call in confirmed:
        assert call.content.startswith("DR {}+{} ".format(*faces[call.payload["id"]]))


async def test_two_players_at_once_and_a_double_click(fake, running):
    one, two = Player(fake, ONE), Player(fake, TWO)
    async with running():
        await one(f"do new; seat {TWO} allied; place Tiger K5 id:t")
        kills = await asyncio.gather(one("eliminate t"), two("eliminate t"))
        assert sorted(call.ephemeral for call in kills) == [False, True]
        started = await one("start")
        clicks = await asyncio.gather(*(one.press(started.message, "next") for _ in range(2)))
        assert sorted("stale" in call.content for call in clicks) == [False, True]
        offer = await one("why roll")
        await asyncio.gather(*(one.press(offer.message, "roll") for _ in range(2)))
        export = await exported(one)
    assert (export["position"]["phase"], export["roll_count"]) == ("PFPh", 2)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 50035), (None, 0)])
async def test_a_failed_reply_still_reaches_the_channel(fake, running, status, code):
    player = Player(fake, ONE)
    async with running() as bot:
        await player("new")
        fake.fail_next("POST", "/interactions/*", status, code)
        call = await fake.slash("roll", ctx=player.context | {"wait": False})
        await until(lambda: fake.channel_messages or call.message, 15)
        (draw,) = (await exported(player))["chains"][0]["draws"]
    assert draw["seal"][:32] in (call.message or fake.channel_messages[0])["content"]
    assert call.payload["token"] not in "".join(bot.output)


async def test_dice_that_discord_would_not_take_are_posted_later(fake, running):
    player = Player(fake, ONE)
    async with running() as bot:
        await player(f"do new; seat {TWO} axis")
        fake.fail_next("POST", "/interactions/*", 404, 10062)
        fake.fail_next("POST", "/channels/*", None)
        await fake.slash("do", ctx=player.context | {"wait": False}, command="roll note:late; start")
        await until(lambda: not fake.faults)
        bot.process.kill()
    async with running():
        await until(lambda: fake.channel_messages)
    assert [("late" in message["content"], pinged(message)) for message in fake.channel_messages] == [(True, [TWO])]


async def test_a_slow_command_is_deferred_and_a_locked_database_is_explained(fake, running, db):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        with closing(sqlite3.connect(db, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "Set-up" in (await player("look")).content
            refused = await player("roll")
            assert (refused.ephemeral, "locked" in refused.content) == (True, True)
            slow = await fake.slash("roll", ctx=player.context)  # it returns at the defer
            other.execute("ROLLBACK")
        await slow.settled()
        await until(lambda: fake.channel_messages)
        assert "roll 1 ·" in fake.channel_messages[0]["content"]


@pytest.mark.parametrize("frame", [{"op": 7, "d": None}, None])
async def test_a_gateway_reconnect(fake, running, frame):
    player = Player(fake, ONE)
    async with running():
        rolled = await player("do new; roll")
        await (fake.send(frame) if frame else fake.ws.close(code=4000))
        await until(lambda: fake.resumes, 15)
        await fake.redeliver(rolled)
        await player("roll")
        assert (await exported(player))["roll_count"] == 2


async def test_a_backup_during_play_and_a_restore(fake, running, db):
    player, copy = Player(fake, ONE), db.with_name("copy.db")
    async with running():
        await player("do new; place Tiger K5 id:t; roll")
        command = [sys.executable, "-c", "from bot.cli import main; main()", "backup", copy, "--db", db]
        backup = asyncio.create_task(asyncio.to_thread(subprocess.run, command, check=True))
        for user in itertools.takewhile(lambda _: not backup.done(), itertools.count(TWO)):
            await Player(fake, user)("roll")
        await backup
    async with running(copy):
        rolled = await player("roll")
        assert "restored from a backup" in rolled.content
        export = await exported(player)
    async with running():
        original = await exported(player)
    assert export["chains"][1]["draws"][0]["secret"] not in json.dumps(original)
    assert (len(export["chains"]), list(export["position"]["counters"])) == (2, ["t"])


@pytest.mark.parametrize(
    ("status", "line"),
    [(401, "Discord rejected the token"), (None, "I cannot reach Discord"), (403, "HTTP 403")],
)
async def test_it_cannot_start(fake, running, status, line):
    for _ in range(10):
        fake.fail_next("GET", "/users/@me", status)
    with pytest.raises(RuntimeError) as stopped:
        async with running():
            pass
    (output,) = str(stopped.value).splitlines()[1:]
    assert line in output
