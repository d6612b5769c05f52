"""`away everywhere`, through the stand-in for Discord."""

from tests.support.fake_discord.payloads import CHANNEL
from tests.support.fake_discord.process import until
from tests.support.players import Player, outbox, pinged

AXIS, ALLIED = 10**17 + 11, 10**17 + 12
SET_UP = f"""do new ground:plain dice:table; place 4-4-7 K3 id:r nation:russian; place 4-6-7 K8 id:a;
    seat {ALLIED} allied; start phase:MPh""".replace("\n", "")


async def test_each_game_is_told_in_its_own_channel_and_his_news_reaches_him_alone(fake, running, db):
    async with running():
        for channel in (CHANNEL, CHANNEL + 1):
            await Player(fake, AXIS, channel)(SET_UP)
        await Player(fake, ALLIED, CHANNEL + 1)("watch r hexes:A1")
        await Player(fake, AXIS, CHANNEL + 1)("do put r K2; move a K7,K6")
        for typed_in, command, said in ((CHANNEL, "away", "is away"), (CHANNEL + 2, "away off", "is back")):
            known = {each["id"] for each in fake.public_messages()}
            call = await Player(fake, ALLIED, typed_in)(f"{command} everywhere")
            await until(lambda: not outbox(db))
            news = {int(each["channel_id"]): each for each in fake.public_messages() if each["id"] not in known}
            assert news.keys() == {CHANNEL, CHANNEL + 1}
            assert all(said in each["content"] and "watches" not in each["content"] for each in news.values())
            if command == "away":
                assert "K6" in news[CHANNEL + 1]["content"]
                assert pinged(news[CHANNEL + 1]) == [AXIS]
                assert "watches on from there" in call.text
