"""Plain words typed in the bot's own DM."""

from bot.discord.throttle import PER_MINUTE
from tests.support.fake_discord.payloads import CHANNEL, DM
from tests.support.fake_discord.process import until

SET_UP = "do new ground:plain; place 4-6-7 F5 id:hans nation:german; start phase:MPh"


def heard(fake):
    return "\n".join(message["content"] for message in fake.channel_messages)


async def test_typed_orders_run_in_turn_and_once_even_across_a_restart(fake, running):
    async with running():
        await fake.say(SET_UP)
        first = await fake.say("go to F4")
        await fake.dispatch("MESSAGE_CREATE", first)
        await fake.say("please walk north")
        await fake.say("show me the map")
        await until(lambda: any(message["files"] for message in fake.channel_messages), 20)
        assert heard(fake).count("moves to F4") == heard(fake).count("moves to F3") == 1
    async with running():
        await fake.dispatch("MESSAGE_CREATE", first)
        await fake.say("where am I?")
        await until(lambda: "You are" in heard(fake), 10)
    assert "in F3" in fake.channel_messages[-1]["content"] and heard(fake).count("moves to F4") == 1
    assert {message["channel_id"] for message in fake.channel_messages} == {str(DM)} and not fake.unhandled


async def test_a_reply_whose_connection_is_cut_is_posted_once(fake, running):
    async with running():
        await fake.say(SET_UP)
        await until(lambda: fake.channel_messages, 10)
        fake.fail_next("POST", "/channels/*/messages", None, landed=True)
        await fake.say("n")
        await fake.say("score")
        await until(lambda: "moves to F4" in heard(fake) and "no scenario" in heard(fake), 10)
    assert heard(fake).count("moves to F4") == 1


async def test_it_reads_no_server_and_no_bot_and_keeps_the_limit(fake, running):
    async with running():
        in_server = await fake.say("help MPh", channel=CHANNEL, in_server=True)
        await fake.dispatch("MESSAGE_CREATE", in_server | {"content": "help MPh"})
        await fake.say("help MPh", bot=True)
        for _ in range(PER_MINUTE + 1):
            await fake.say("help DRM")
        await until(lambda: len(fake.channel_messages) > PER_MINUTE, 30)
    assert heard(fake).count("over the limit") == 1 and "Movement" not in heard(fake)
