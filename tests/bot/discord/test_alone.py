"""One player against the computer, through the stand-in for Discord."""

from tests.support.players import Player, labels, pinged

PLAYER = 10**17 + 11


async def test_a_battle_is_played_to_its_end_by_tapping_the_advice(fake, running):
    player = Player(fake, PLAYER)
    async with running():
        await player.press((await player("look")).message, "new crossroads")
        taps = 0
        while "is decided" not in (hints := await player("hint")).content:
            assert hints.content.startswith("My advice")
            if (taps := taps + 1) <= 25:  # Many more would be over the limit of commands in a minute.
                assert (
                    "Something went wrong" not in (await player.press(hints.message, labels(hints.message)[0])).content
                )
            else:
                await player("auto")
        assert not any(map(pinged, fake.public_messages()))
        assert "the game is over" in (await player.press((await player("look")).message, "end")).content
