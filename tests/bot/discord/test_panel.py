"""The panel, through the stand-in for Discord."""

import json
import re
from unittest.mock import Mock

from bot.discord.mentions import HeldMentions
from storage.outbox import Post
from tests.support.fake_discord.limits import COMPONENTS_V2, attachments_shown, buttons, layout_problems, message_text
from tests.support.fake_discord.payloads import edited, message_json
from tests.support.fake_discord.process import until
from tests.support.players import Player, labels, outbox, pinged
from tests.support.tapping import Tapper, begin_with_a_friend, offered, play_a_friend

ANN, BOB = 10**17 + 11, 10**17 + 12


def channel_text(fake):
    return "\n".join(each["content"] for each in sorted(fake.public_messages(), key=lambda each: int(each["id"])))


async def at_the_crossroads(fake):
    player = Tapper(fake, ANN)
    await player.open()
    await player.tap("The Crossroads")
    return player


async def test_a_newcomer_beats_or_loses_to_the_computer_by_taps_alone(fake, running, db):
    async with running():
        player = await at_the_crossroads(fake)
        await player.play()
        assert player.is_over
        assert len(fake.new_messages()) <= 40
        await player.tap("Clear the table")
        assert "Choose a game" in player.text
        assert not player.panel["attachments"]
        await until(lambda: not outbox(db))
    assert [each for each in fake.new_messages() if each["flags"] & 64] == [player.panel]
    assert not any(map(pinged, fake.public_messages()))
    seals = re.findall(r"seal ([0-9a-f]{32})", channel_text(fake))
    assert len(set(seals)) > 1


async def test_two_newcomers_offer_join_start_and_finish_a_battle_by_taps_alone(fake, running, db):
    async with running():
        await play_a_friend(Tapper(fake, ANN), Tapper(fake, BOB), "The Crossroads")
        # The mention of whoever did not give the last order may still be held back.
        await until(lambda: all(json.loads(post).get("held") for (post,) in outbox(db)))
    offer, request = fake.channel_messages[:2]
    assert labels(offer)[:3] == ["Open my panel", "Play the Axis side", "Play the Allied side"]
    assert pinged(request) == [ANN]
    assert [each for each in fake.channel_messages if pinged(each)] == [request]
    assert "side wins" in channel_text(fake)
    standing = [each for each in fake.new_messages() if each["flags"] & 64 and each["id"] not in fake.deleted]
    assert len(standing) == 2


async def test_a_mention_that_is_held_back_outlasts_a_kill_of_the_bot(fake, running, db):
    async with running() as bot:
        await begin_with_a_friend(Tapper(fake, ANN), Tapper(fake, BOB), "The Crossroads")
        assert [BOB] not in map(pinged, fake.channel_messages)
        bot.process.kill()
    async with running():
        await until(lambda: not outbox(db), 15)
    assert (pinged(fake.channel_messages[-1]), labels(fake.channel_messages[-1])) == ([BOB], ["Open my panel"])


async def test_a_player_with_no_panel_open_is_mentioned_at_once(fake, running):
    async with running():
        await Player(fake, ANN)(f"do new crossroads play:both; seat {BOB} allied")
        ann = Tapper(fake, ANN)
        await ann.open()
        await ann.tap("Start the battle")
    assert pinged(fake.channel_messages[-1]) == [BOB]


async def test_a_held_mention_goes_out_unless_its_player_answers_in_time():
    postman = Mock()
    mentions = HeldMentions(postman, grace=0.01)
    answered, ignored = (Post("1", number, 1, "", pings=(str(user),)) for number, user in enumerate((ANN, BOB)))
    mentions.hold(answered)
    mentions.hold(ignored)
    mentions.drop("1", str(ANN))
    await until(lambda: postman.take_over.called)
    postman.posted.assert_called_once_with(answered)
    postman.take_over.assert_called_once_with(ignored)


async def test_a_panel_works_after_a_kill_of_the_bot(fake, running):
    async with running() as bot:
        player = await at_the_crossroads(fake)
        await player.tap("boris", "Another hex")
        bot.process.kill()
    async with running():
        await player.tap("Go to K3")
        assert "T-34 M43 in K3" in player.text
        assert [each["filename"] for each in player.panel["attachments"]] == attachments_shown(player.panel) != []


async def test_a_command_too_long_for_an_id_is_found_again(fake, running):
    name = "the-first-of-the-tanks"
    async with running():
        await Player(fake, ANN)(f"do new ground:plain; place T-34/85 GG9 id:{name} vca:w; start side:allied")
        player = Tapper(fake, ANN)
        await player.open()
        await player.tap(name, "Another hex")
        far = next(each for each in offered(player.panel) if ":#" in each.id)
        await player.tap(far)
        assert far.label.split()[-1] in channel_text(fake).rpartition("MPh")[2]


async def test_a_stale_tap_does_nothing_and_redraws(fake, running):
    async with running():
        player = await at_the_crossroads(fake)
        await player.tap("boris")
        move = player.choice("1. ")
        await Player(fake, ANN)("next")
        before = channel_text(fake)
        await player.tap(move)
        assert "stale" in player.text
        assert "opening fire" in player.text
        assert "T-34 M43 in P7" in player.text
        assert channel_text(fake) == before


async def test_news_is_added_to_the_last_message_once_and_the_panel_does_not_repeat_it(fake, running, db):
    async with running():
        player = await at_the_crossroads(fake)
        await player.tap("boris", "Push t34")
        messages = len(fake.new_messages())
        fake.fail_next("PATCH", "/channels/*", None, landed=True)
        await player.tap("misha", "Another hex", "Go to S7")
        await until(lambda: not outbox(db), 15)
        assert len(fake.new_messages()) == messages
        lines = [line for line in channel_text(fake).split("\n") if "misha" in line]
        assert len(lines) == len(set(lines)) > 0
        await player.tap("ivan", "1. ")
        assert not any(line in player.text for line in channel_text(fake).split("\n"))


async def test_news_that_a_kill_has_held_up_is_added_once(fake, running, db):
    async with running() as bot:
        player = await at_the_crossroads(fake)
        await player.tap("boris", "Push t34", "grom")
        fake.limit_globally(30)
        await fake.click(player.panel, player.choice("1. ").id, user=ANN)
        await until(lambda: fake.limited, 15)
        bot.process.kill()
    assert "moves from Q8" not in channel_text(fake)
    fake.limit_globally(0)
    async with running():
        await until(lambda: not outbox(db), 15)
    assert (channel_text(fake).count("moves from Q8"), channel_text(fake).count("moves from P7")) == (1, 1)


async def test_news_goes_in_a_new_message_if_the_last_is_deleted_or_another_has_followed_it(fake, running):
    async with running():
        player = await at_the_crossroads(fake)
        await player.tap("boris", "Push t34")
        fake.deleted.add(fake.channel_messages[-1]["id"])
        await player.tap("grom", "1. ")
        assert fake.channel_messages[-1]["id"] not in fake.deleted
        await Player(fake, ANN)("roll")
        await player.tap("ivan", "1. ")
        assert "ivan" in fake.channel_messages[-1]["content"]
        assert "moves from Q8" not in fake.channel_messages[-1]["content"]


async def test_a_discreet_reply_does_not_show_its_author_the_public_lines_again(fake, running):
    async with running():
        ann = Player(fake, ANN)
        await ann("do new; place Tiger K5 id:tiger")
        call = await ann("do roll; examine tiger")
        await until(lambda: fake.channel_messages)
        rolled = fake.channel_messages[-1]["content"].split("\n")[0]
        assert (call.ephemeral, "tiger" in call.text, rolled in call.text) == (True, True, False)


async def test_a_large_force_fits_in_a_panel(fake, running):
    squads = "; ".join(f"place 4-6-7 {row}{n} nation:german" for row in "BCDEFG" for n in range(1, 10))
    async with running():
        await Player(fake, ANN)(f"do new ground:plain; {squads}; start")
        player = Tapper(fake, ANN)
        await player.open()
        assert len([each for each in offered(player.panel) if each.note.endswith("can dig in or move")]) == 54
        assert "Skip my turn…" in [each["label"] for each in buttons(player.panel)]


def test_the_stand_in_holds_a_v2_message_to_discords_limits():
    text = {"type": 10, "content": "x" * 100}
    message = message_json("1", 1, {"flags": COMPONENTS_V2, "components": [text] * 40})
    gallery = {"type": 12, "items": [{"media": {"url": "attachment://map.png"}}]}
    assert not layout_problems(message)
    assert len(layout_problems(edited(message, {"components": [text] * 41}))) == 2
    assert layout_problems(edited(message, {"content": "x", "flags": 0})) == ["content or embeds with the V2 flag"]
    assert layout_problems(message | {"flags": 0})
    with_a_map = edited(message, {"components": [gallery]}, ["map.png"])
    assert not layout_problems(edited(with_a_map, {}))
    assert layout_problems(edited(with_a_map, {"attachments": []}))
    assert not message_text(with_a_map)
