"""One player against the computer, through the stand-in for Discord."""

from pathlib import Path

from tests.support.fake_discord.process import until
from tests.support.players import Player, labels, pinged

PLAYER = 10**17 + 11
DASH = """
title = "The Dash"
ground = "plain"
turns = 2
counters = [
  { type = "4-6-7", nation = "german", id = "sq", hex = "C5" },
  { type = "4-4-7", nation = "russian", id = "ivan", hex = "G5" },
]
goals = [{ winner = "axis", when = "sq in D5", text = "They are across." }]
"""


def test_a_battle_that_is_decided_in_mid_move_waits_for_no_first_fire(bare):
    Path("dash.toml").write_text(DASH)
    bare("new; import dash.toml; start phase:MPh; as axis")
    assert "side wins" in bare("move sq D5").text
    bare("as allied; look")
    assert (bare.game.decision, bare.reply.buttons[0]) == (None, "rematch")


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
        look = await player("look")
        await until(lambda: "clears the table" in look.text)
        last_page = [look.message, *look.followups][-1]  # A long reply has its buttons under its last page.
        assert "the game is over" in (await player.press(last_page, "end")).content
