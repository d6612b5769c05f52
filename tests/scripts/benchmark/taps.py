"""What `crossroads` costs by taps. `python -m tests.scripts.benchmark.taps [GAMES]` prints a table."""

import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.support.fake_discord.harness import FakeDiscord
from tests.support.fake_discord.payloads import CHANNEL, USER
from tests.support.tapping import Tapper


async def one_game(fake, number):
    """Each game has its own player and channel, so that no limit on one user's commands is met."""
    player, before = Tapper(fake, USER + number, CHANNEL + number), len(fake.new_messages())
    await player.open()
    await player.tap("The Crossroads")
    await player.play()
    assert player.is_over
    return player.inputs, player.orders, player.inputs / player.orders, len(fake.new_messages()) - before


async def main(games=10):
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", str(Path(folder, "games.db"))):
            results = [await one_game(fake, number) for number in range(int(games))]
    measures = ("inputs", None), ("moves, shots and pushes", None), ("inputs for each", 3), ("new messages", 40)
    print(f"| In {games} games | Median | Most | Target |\n|---|--:|--:|---|")
    for (what, target), figures in zip(measures, zip(*results, strict=True), strict=True):
        goal = f"≤ {target}{'' if max(figures) <= target else ', missed'}" if target else ""
        print(f"| {what} | {median(figures):.3g} | {max(figures):.3g} | {goal} |")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
