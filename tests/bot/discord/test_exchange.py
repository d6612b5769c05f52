"""Two players through the stand-in for Discord: a battle by taps, kills of the bot, and reminders."""

import sqlite3
from contextlib import closing
from itertools import pairwise

from tests.support.fake_discord.limits import menus
from tests.support.fake_discord.payloads import CHANNEL
from tests.support.fake_discord.process import until
from tests.support.players import Player, labels, outbox, pinged

AXIS, ALLIED = 10**17 + 11, 10**17 + 12
SIDES = {AXIS: "Axis", ALLIED: "Allied"}
SET_UP = "new ground:plain date:7/1944; place PzKpfwIVH K9 id:pz vca:K8/L8; place T-34/85 K1 id:t vca:K2/L1"


async def sit_down(fake, more=""):
    players = {user: Player(fake, user) for user in SIDES}
    await players[AXIS](f"do {SET_UP}; {more} seat {ALLIED} allied; start")
    return players


def mentions(fake):
    return [
        user for message in sorted(fake.public_messages(), key=lambda each: int(each["id"])) for user in pinged(message)
    ]


async def taps(player, message, *wanted):
    for label in wanted:
        message = (await player.press(message, label)).message
    return message


async def test_a_whole_battle_by_taps_takes_three_hand_overs_a_player_turn(fake, running, db):
    """For two turns nobody fires. Then each takes the first shot offered, until one is a wreck or time is up."""
    async with running():
        players = await sit_down(fake)

        async def screen(user):
            return (await players[user]("look")).message

        for attacker, defender, tank, goal in (
            (AXIS, ALLIED, "pz", " K7"),
            (ALLIED, AXIS, "t", " K3"),
            (AXIS, ALLIED, "pz", " M6"),
            (ALLIED, AXIS, "t", " M3"),
        ):
            before = len(mentions(fake))
            mover, watcher = players[attacker], players[defender]
            hints = await taps(mover, await screen(attacker), "next to:MPh", f"hint {tank}")
            far = [option["label"] for menu in menus(hints) for option in menu["options"]]
            prompt = await taps(mover, hints, next(label for label in far if label.endswith(goal)))
            await taps(mover, await screen(attacker), "next")
            handed_back = await taps(watcher, prompt, "pass", "pass all", "next")
            await taps(mover, handed_back, "next to:RPh")
            await until(lambda: not outbox(db))
            assert mentions(fake)[before:] == [defender, attacker, defender]

        user, message = AXIS, await screen(AXIS)
        while "Wrecks:" not in message["content"] and "Turn 6" not in message["content"]:
            if lists := [label for label in labels(message) if label.startswith("targets")]:
                message = await taps(players[user], message, lists[0])
            shots = [label for label in labels(message) if label.startswith("fire") and "weapon" not in label]
            onward = [label for label in labels(message) if label.startswith("next")]
            await taps(players[user], message, (shots or onward[::-1])[0])
            await until(lambda: not outbox(db))
            message = await screen(user := mentions(fake)[-1])
        asked = await players[user]("end")
        assert "the game is over" in (await taps(players[AXIS + ALLIED - user], asked.message, "agree"))["content"]
        await until(lambda: not outbox(db))
        assert all(one != other for one, other in pairwise(mentions(fake)))


async def test_plotting_stales_no_button_of_the_defenders_but_a_double_tap_plots_once(fake, running):
    async with running():
        players = await sit_down(fake, "place Blitz W9 id:b vca:W8/X8;")
        await players[AXIS]("next to:MPh")
        moved = await players[AXIS]("move pz K8,K7,K6")
        await until(lambda: fake.channel_messages)
        assert moved.ephemeral
        prompt, hints = fake.channel_messages[-1], (await players[AXIS]("hint b")).message
        assert "Plotted" in (await players[AXIS].press(hints, "move b W8")).content
        assert "stale" in (await players[AXIS].press(hints, "move b W8")).content
        posts = len(fake.public_messages())
        passed = await players[ALLIED].press(prompt, "pass")
        assert (passed.ephemeral, "moving in K8" in passed.content, len(fake.public_messages())) == (True, True, posts)


async def test_a_wait_a_plot_and_a_watch_survive_a_kill_after_each_command(fake, running):
    script = [(ALLIED, "watch t hexes:W8"), (AXIS, "next to:MPh"), (AXIS, "move pz K8"), (AXIS, "move b W8")]
    async with running():
        players = await sit_down(fake, "place PzKpfwIVH W9 id:b vca:W8/X8;")
    for user, command in script:
        async with running() as bot:
            await players[user](command)
            bot.process.kill()
    async with running():
        await players[ALLIED]("pass all")
        await until(lambda: any("at **b**" in each["content"] for each in fake.channel_messages))


async def test_a_reminder_survives_a_restart_and_goes_out_once(fake, running, db):
    async with running() as bot:
        players = await sit_down(fake)
        await players[ALLIED]("remind 1h")
        assert f"<#{CHANNEL}>" in (await players[AXIS]("games")).content
        bot.process.kill()
    with closing(sqlite3.connect(db)) as database, database:  # An hour passes.
        since = "$.waiting_since.axis"
        database.execute(
            f"UPDATE games SET consent = json_set(consent, '{since}', json_extract(consent, '{since}') - 3600)"
        )
        database.execute("UPDATE games SET reminder_due = reminder_due - 3600")
    fake.fail_next("POST", "/messages$", 502, landed=True)
    for _ in range(2):
        async with running():
            await until(lambda: fake.channel_messages and not outbox(db), 15)
    (reminder,) = fake.channel_messages
    assert (pinged(reminder), "has been waiting for the Axis side" in reminder["content"]) == ([AXIS], True)


async def test_a_shipped_battle_between_two_players_is_fought_to_its_end_with_a_mention_a_hand_over(fake, running, db):
    async with running():
        players = {user: Player(fake, user) for user in SIDES}
        await players[AXIS](f"do new crossroads play:both; seat {ALLIED} allied; start")
        hand_overs, user = [ALLIED], ALLIED
        while "side wins" not in (await players[user]("look")).content:
            if "waiting for you" not in (await players[user]("games")).content:
                hand_overs.append(user := AXIS + ALLIED - user)
            await until(lambda: not outbox(db))
            assert mentions(fake) == hand_overs
            await players[user]("auto")
    assert hand_overs[1:]
