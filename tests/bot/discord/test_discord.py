"""The installed `scrounger run`, as a process, against the stand-in for Discord."""

import asyncio
import re
import signal

import pytest

from bot.discord.markdown import markdown, pages
from bot.discord.throttle import Throttle
from bot.discord.tree import essence
from rules.core.text import bold, code
from rules.engine.command import COMMANDS
from tests.support.fake_discord.limits import tree_problems, usable_names
from tests.support.fake_discord.payloads import CHANNEL, MANAGER_PERMISSIONS
from tests.support.fake_discord.process import until
from tests.support.paths import ROOT
from tests.support.players import Player, labels, outbox, pinged
from tests.support.transcript import exchanges

AXIS, ALLIED, REFEREE, WATCHER = (10**17 + n for n in range(11, 15))
WHOLE_GAME = ROOT / "tests/transcripts/whole-game.txt"


async def test_start_up_and_shut_down(fake, running):
    async with running() as bot:
        assert fake.identify["intents"] == 1 | 1 << 12  # guilds and DMs, and nothing privileged
        assert {name.split()[-1] for name in usable_names(fake.commands[None])} == COMMANDS.keys() - {"as"}
        assert tree_problems(fake.commands[None]) == []
        bot.process.send_signal(signal.SIGTERM)
        assert await bot.process.wait() == 0
    output = "".join(bot.output)
    assert "permissions=274877959168" in output
    assert not re.search("Traceback|WARNING|ERROR|offline-fake-token", output)
    async with running():
        assert fake.syncs == 1
    assert {(*command["contexts"], *command["integration_types"]) for command in fake.commands[None]} == {(0, 1, 0)}
    fake.commands[None][0]["contexts"] = [0, 1, 2]
    async with running():
        assert fake.syncs == 2


@pytest.mark.parametrize("change", [{"description": "Old"}, {"min_value": 0}, {"max_value": 9}, {"required": True}])
def test_the_sync_check_compares_all_that_is_sent(change):
    ours = {"name": "log", "options": [{"name": "count", "description": "New", "required": False}]}
    theirs = {"name": "log", "id": "1", "version": "2", "options": [{"name": "count", "description": "New"}]}
    assert essence([ours]) == essence([theirs])
    theirs["options"][0] |= change
    assert essence([ours]) != essence([theirs])


async def test_outside_a_server_only_the_bots_own_dm_has_a_manager(fake, running):
    async with running():
        for context in (1, 2):
            await Player(fake, AXIS, CHANNEL + context, context=context)("do new; leave")
            assert (await Player(fake, AXIS, CHANNEL + context, context=context)("end")).ephemeral == (context == 2)


async def test_twin_games_look_alike_in_the_form_of_their_messages(fake, running, db):
    """The Allied side has something hidden in both, but only in the first do these commands touch it."""
    hidden = (
        "place M4 K5 id:w wreck hidden; place SU-152 Q7 id:su hidden",
        "place M4 A1 id:w hidden",
    )
    seen = []
    async with running():
        for channel, counters in enumerate(hidden, CHANNEL):
            allied = Player(fake, ALLIED, channel)
            await allied(f"do new dice:table first:allied; seat {AXIS} axis; place ZIS-5 Q8 id:zis")
            await allied(f"do {counters}")
            await allied("start")
            commands = ["blaze K5", "terrain Q7 woods", "next", "next", "move zis Q7", "ift zis 1 dice:5,6"]
            calls = [await allied(command) for command in commands]
            await until(lambda: not outbox(db))
            posts = [post["content"] for post in fake.channel_messages if post["channel_id"] == str(channel)]
            seen.append((posts, [call.ephemeral or (call.content, labels(call.message)) for call in calls]))
    assert seen[0] == seen[1]
    assert "K5" in seen[0][1][0][0]


async def test_it_shards_when_discord_asks(fake, running):
    fake.shards = 2
    async with running():
        await until(lambda: len(fake.identified) == 2, 15)
        assert fake.identified == [[0, 2], [1, 2]]
        assert "DR" in (await Player(fake, AXIS)("roll")).content


async def test_the_whole_game_reads_as_in_the_terminal(fake, running):
    player = Player(fake, AXIS)
    async with running():
        for command, expected in exchanges(WHOLE_GAME.read_text("utf-8")):
            call = await player(command)
            said = re.sub(r"\\(.)|\*\*|\nAxis: <@.*", lambda match: match[1] or "", call.content)
            assert said == expected
            assert call.ephemeral == command.startswith(("look", "cover", "move"))  # both moves are refused


async def test_two_players_a_referee_and_a_bystander_across_a_restart(fake, running):
    axis, allied, referee, watcher = (Player(fake, user) for user in (AXIS, ALLIED, REFEREE, WATCHER))
    async with running() as bot:
        await referee("new referee")
        assert pinged((await referee(f"seat {AXIS} axis")).message) == []
        asked = await allied("join allied")
        assert (await watcher.press(asked.message, "agree")).ephemeral
        await referee.press(asked.message, "agree")
        for command in ("place Panther K5 id:pz wreck", "place squad K5 id:sq", "place Tiger K4 id:t"):
            await axis(command)
        await allied("place M4 K9 id:m4")
        hidden = await allied("place SU-152 Q7 id:ambush hidden")
        await until(lambda: fake.channel_messages)
        assert (hidden.ephemeral, fake.channel_messages[0]["content"]) == (True, "The Allied side has acted.")
        assert "ambush" not in [*await axis.choices("examine", "id"), *await watcher.choices("examine", "id")]
        started = await referee("start")
        assert pinged(started.message) == [AXIS]
        bot.process.kill()
    async with running():
        for stranger in (allied, watcher):
            assert (await stranger.press(started.message, "scrounge sq pz")).ephemeral
        scrounged = await axis.press(started.message, "scrounge sq pz")
        assert re.search(r"\n-# roll 1 · seal [0-9a-f]{32}$", scrounged.content)
        assert "stale" in (await axis.press(started.message, "next")).content
        message = scrounged.message
        for label in ("next", "next", "hint", "move t L4"):
            message = (await axis.press(message, label)).message
            assert pinged(message) == ([ALLIED] if label.startswith("move") else [])
        prompt, message = message, (await axis("look")).message
        for label in ("hint t", "push t pz", "next"):
            message = (await axis.press(message, label)).message
        message = (await allied.press(prompt, "pass all")).message
        assert "shoved clear" in message["content"]
        await axis("do put t L4 vca:sw; date 7/1944")
        message = (await allied.press((await allied("look")).message, "targets m4")).message
        assert "m4** fires AP at **t" in (await allied.press(message, "fire m4 t")).content
        asked = await allied("undo")
        assert "Taken back" in (await referee.press(asked.message, "agree")).content
        assert (await watcher("end")).ephemeral
        ended = await Player(fake, WATCHER, permissions=MANAGER_PERMISSIONS)("end")
        await watcher("new")
        assert b"ambush" not in next(iter((await watcher.press(ended.message, "export")).files.values()))
        assert "erased" in (await referee.press(ended.message, "erase")).content


async def test_a_repeated_interaction_acts_once_even_after_a_restart(fake, running):
    player = Player(fake, AXIS)
    async with running() as bot:
        await player("new")
        rolled = await player("roll note:once")
        await fake.redeliver(rolled)
        await player("look")
        bot.process.kill()
    async with running():
        await fake.redeliver(rolled)
        await until(lambda: rolled.rejected)
        assert (await player("log")).content.count("once") == 1
        assert fake.channel_messages == []


async def test_each_channel_and_thread_has_its_own_game(fake, running):
    here, thread = Player(fake, AXIS), Player(fake, AXIS, CHANNEL + 100, thread=True)
    async with running():
        await here("new")
        assert "empty table" in (await thread("look")).content
        assert labels((await thread("new tutorial")).message)[:2] == ["Open my panel", "move panther D4"]
        assert "Set-up" in (await here("look")).content


async def test_a_scene_is_private_and_its_buttons_give_orders(fake, running):
    player = Player(fake, AXIS)
    async with running():
        await player("new tutorial")
        scene = await player("look panther")
        assert scene.ephemeral
        assert "D3" in (await player.press(scene.message, "go south panther")).content
        assert (await player.choices("go", "where", where="so"))[0] == "southeast"
        assert "Step 2" in (await player("go south")).content
        assert labels((await player("quit")).message) == ["look", "leave", "end"]


async def test_autocomplete_puts_legal_choices_first(fake, running):
    player = Player(fake, AXIS)
    async with running():
        await player("do new; place squad A1 id:far; place Tiger A9 id:w wreck; place squad K5 id:near")
        await player("do place Panther K5 id:pz wreck; start")
        assert await player.choices("scrounge", "unit") == ["near", "far"]
        assert await player.choices("scrounge", "target", unit="near") == ["pz", "w"]
        assert (await player.choices("place", "type", type="t34"))[:3] == ["T-34 M41", "T-34 M43", "T-34/85"]
        assert (await player.choices("mark", "marker", id="pz", marker="dis"))[0] == "disabled"
        assert (await player.choices("move", "hex", id="near", hex="K6,"))[:2] == ["K6,K5", "K6,L5"]
        assert await player.choices("place", "type", type="panth") == ["Panther"]
        assert (await player.choices("new", "scenario"))[0] == "tutorial"
        assert (await player.choices("do", "command"))[0] == "scrounge near pz"


async def test_long_replies_and_files(fake, running):
    player = Player(fake, AXIS)
    async with running():
        await player("new")
        await player("do " + ";".join(f"place Grille {column}{row}" for column in "CEGIKMO" for row in range(1, 11)))
        paged = await player("look")
        await until(lambda: "Waiting" in paged.text)
        assert [message["flags"] & 64 for message in paged.followups] == [64]
        for columns in ("DFHJLNP", "QRSTUVW", "XYZAB"):
            await player("do " + ";".join(f"place Grille {each}{row}" for each in columns for row in range(1, 11)))
        assert (await player("look")).files["reply.txt"].count(b"sIG 38(t)M") == 260 + 3  # Three are under "Lately".
        assert (await player("map")).files["scrounger-map.png"].startswith(b"\x89PNG")
        defined = await fake.slash("define", ctx=player.context, name="Croc", figures="nation:british weight:47")
        assert "joins" in defined.content
        imported = await fake.slash("import", ctx=player.context, file=("mine.csv", b"name,weight\nBadger,21\n"))
        assert imported.ephemeral
        await until(lambda: any("1 vehicle type came in" in each["content"] for each in fake.public_messages()))
        assert "Absent columns" in imported.content


async def test_the_limit_of_commands_a_minute(fake, running):
    async with running():
        calls = await asyncio.gather(*(Player(fake, AXIS)("range A1 A2") for _ in range(121)))
        assert ["120 commands" in call.content for call in calls].count(True) == 1
        assert "range is" in (await Player(fake, ALLIED)("range A1 A2")).content


def test_the_limit_lifts_after_a_minute():
    throttle = Throttle()
    assert all(throttle.admits(1, n / 10) for n in range(120))
    assert [throttle.admits(1, now) for now in (59, 60, 60.05, 200)] == [False, True, False, True]


def test_users_text_stays_text():
    typed = "# **a** _b_ ||c|| `d` [e](f) <@1> <#2> @everyone\\"
    escaped = "\\# \\*\\*a\\*\\* \\_b\\_ \\|\\|c\\|\\| \\`d\\` \\[e](f) \\<@\u200b1> \\<#2> @\u200beveryone\\\\"
    assert markdown(typed) == escaped
    assert markdown(f"{bold('a_b')} {code('x`y*')}") == "**a\\_b** `xˋy*`"


def test_paging_loses_nothing():
    text = "\n".join(f"line {n} " + "😀" * 40 for n in range(100))
    assert "\n".join(pages(text)) == text
    assert max(len(page.encode("utf-16-le")) for page in pages(text)) <= 4000
