"""What `crossroads` costs by taps. `python -m tests.scripts.benchmark.taps [GAMES]` prints a table."""

import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.support.fake_discord.harness import FakeDiscord
from tests.support.fake_discord.payloads import CHANNEL, USER
from tests.support.tapping import Tapper, play_a_friend

MEASURES = {"inputs": None, "moves, shots and pushes": None, "inputs for each": 3, "new messages": 40}


async def one_game(fake, number, *, with_a_friend):
    """Each game has its own players and channel, so that the limit on one user's commands is not met."""
    host, guest = (Tapper(fake, USER + 2 * number + seat, CHANNEL + number) for seat in (0, 1))
    before = len(fake.new_messages())
    if with_a_friend:
        await play_a_friend(host, guest, "The Crossroads")
    else:
        await host.open()
        await host.tap("The Crossroads")
        await host.play()
        assert host.is_over
    inputs, orders = host.inputs + guest.inputs, host.orders + guest.orders
    return inputs, orders, inputs / orders, len(fake.new_messages()) - before


async def main(games="10"):
    count = int(games)
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", str(Path(folder, "games.db"))):
            results = [await one_game(fake, number, with_a_friend=number >= count) for number in range(2 * count)]
    print(f"| In {count} games | Median | Most | Target |\n|---|--:|--:|---|")
    for opponent, played in (("against the computer", results[:count]), ("between two players", results[count:])):
        for (what, target), figures in zip(MEASURES.items(), zip(*played, strict=True), strict=True):
            goal = f"≤ {target}{'' if max(figures) <= target else ', missed'}" if target else ""
            print(f"| {opponent}: {what} | {median(figures):.3g} | {max(figures):.3g} | {goal} |")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
