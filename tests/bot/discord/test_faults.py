"""Nothing that was confirmed is lost, and no roll is made twice."""

import asyncio
import itertools
import json
import logging
import random
import re
import signal
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import aiohttp
import pytest

from bot.discord import client
from rules.core.refusal import Refused
from storage.readers.export import read_export
from storage.verify import verify
from tests.support.fake_discord.payloads import CHANNEL
from tests.support.fake_discord.process import until
from tests.support.players import Player, outbox, pinged

ONE, TWO = 10**17 + 11, 10**17 + 12


def public_texts(fake):
    return [message["content"] for message in fake.public_messages()]


async def exported(player):
    (blob,) = (await player("export")).files.values()
    verify(read_export(blob))
    return json.loads(blob)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
async def test_every_roll_reaches_the_channel_once_whenever_the_bot_is_stopped(fake, running, long, stop):
    rng, users = random.Random(1), itertools.count(TWO)

    async def hammer(channel):
        while True:
            context = {"user": next(users), "channel": channel, "wait": False}
            call = await fake.slash("do", ctx=context, command=rng.choice(["roll", "roll", "roll; look"]))
            await call.acked.wait()

    channels = [CHANNEL + n for n in range(3)]
    for life in range(50 if long else 3):
        async with running() as bot:
            for channel in channels if not life else ():
                await Player(fake, ONE, channel)("new")
            posted = len(public_texts(fake))
            hammers = [asyncio.create_task(hammer(channel)) for channel in channels]
            await until(lambda posted=posted: len(public_texts(fake)) > posted + 1, 15)  # A busy machine starts late.
            await asyncio.sleep(rng.uniform(0.01, 0.15))
            bot.process.send_signal(stop)
            await bot.process.wait()
            for task in hammers:
                task.cancel()
            await asyncio.gather(*hammers, return_exceptions=True)

    def shown():
        return sorted(re.findall(r"^(DR .*)\n-# roll .* seal (\w+)", "\n".join(public_texts(fake)), re.M))

    async with running():
        exports = [await exported(Player(fake, ONE, channel)) for channel in channels]
        draws = [draw for export in exports for draw in export["chains"][0]["draws"]]
        await until(lambda: len(shown()) >= len(draws))
    rolled = [(faces, draw["seal"][:32]) for draw in draws for faces in [draw["rolls"][0]["faces"]]]
    assert shown() == sorted((f"DR {a}+{b} = **{a + b}**", seal) for (a, b), seal in rolled)
    assert len(draws) > len(channels)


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


@pytest.mark.parametrize("status", [502, None])
@pytest.mark.parametrize(("path", "command"), [("/interactions/*", "roll"), ("/channels/*", "roll; look")])
async def test_a_message_that_lands_but_seems_to_fail_is_not_repeated(fake, running, db, status, path, command):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        fake.fail_next("POST", path, status, landed=True)
        await player(f"do {command}")
        await until(lambda: not fake.faults and not outbox(db), 15)
    assert sum("roll 1 ·" in text for text in public_texts(fake)) == 1


@pytest.mark.parametrize("clock_offset", [0, -3600, 3600])
async def test_a_command_too_old_to_answer_does_nothing_whatever_the_hosts_clock_says(fake, running, clock_offset):
    player, fake.clock_offset = Player(fake, ONE), clock_offset
    async with running():
        await player("do new; start")
        late = [await fake.slash("next", ctx=player.context | {"age": 60, "wait": False}) for _ in range(2)]
        await until(lambda: all(call.rejected for call in late))
        moved_on = await player("next")
        assert (moved_on.callback["type"], "PFPh" in moved_on.content) == (4, True)
    assert fake.channel_messages == []


async def test_old_commands_do_nothing_after_the_host_has_slept(fake, running):
    player = Player(fake, ONE)
    async with running():
        await player("do new; start")
        fake.clock_offset = 600
        late = [await fake.slash("next", ctx=player.context | {"age": 60, "wait": False}) for _ in range(2)]
        await until(lambda: all(call.rejected for call in late))
        assert "RPh" in (await player("look")).content.splitlines()[0]
        assert (await player("next")).callback["type"] == 4


async def test_a_defer_that_lands_but_loses_its_connection_is_still_filled(fake, running):
    player = Player(fake, ONE)
    async with running():
        await player("new")
        fake.fail_next("POST", "/interactions/*", None, landed=True)
        assert len((await player("export")).files) == 1


@pytest.mark.parametrize("command", ["map", "export"])
async def test_a_file_is_deferred_and_keeps_under_the_limit(fake, running, command):
    player = Player(fake, ONE)
    async with running():
        await player("do new; place Tiger K5; place M4 Z9" + "; roll count:100" * 20)
        call = await player(command)
        assert (call.callback["type"], call.followups, len(call.files)) == (5, [], 1)
        fake.size_limit = 100
        call = await player(command)
        assert not call.files
        assert re.search("too large|over the 100 bytes", call.content)
        fake.size_limit = 10_000
        assert [name[-8:] for name in (await player("export")).files] == [".json.gz"]


async def test_a_message_that_discord_refuses_is_logged_and_the_next_player_is_told(fake, running, db):
    player = Player(fake, ONE)
    async with running() as bot:
        await player("new")
        fake.fail_next("POST", "/interactions/*", 404, 10062)
        for _ in range(2):
            fake.fail_next("POST", "/channels/*", 403, 160005)
        await fake.slash("roll", ctx=player.context | {"wait": False})
        await until(lambda: outbox(db) == [(None,)])
        assert "would not let me post 1 earlier message" in (await player("roll")).content
        assert "would not let me" not in (await player("roll")).content
    assert "refused a message" in "".join(bot.output)


async def test_a_late_autocomplete_logs_no_id(fake, running):
    player = Player(fake, ONE)
    async with running() as bot:
        await player("new")
        await fake.slash("seat", ctx=player.context | {"age": 60, "wait": False}, user=TWO, seat="axis")
        await fake.slash("examine", ctx=player.context | {"age": 60, "wait": False}, focus="id", id=f"<@{TWO}>")
        await until(lambda: "autocomplete" in "".join(bot.output))
    assert not re.search("[0-9]{17}", "".join(bot.output[2:]))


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
    assert (len(export["chains"]), [each["name"] for each in export["position"]["counters"].values()]) == (2, ["t"])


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


def test_a_certificate_failure_is_named(db, monkeypatch):
    async def fail(*_):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    monkeypatch.setattr(client, "_run", fail)
    monkeypatch.setattr(logging.root, "handlers", [])
    with pytest.raises(Refused, match="TLS certificate"):
        client.serve("a-token", db)
