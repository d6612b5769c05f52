"""`python -m tests.benchmark`: the real `scrounger run` beside a bare bot, through the stand-in. Linux only."""

import argparse
import asyncio
import itertools
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from bot.service.desk import Desk
from bot.service.reply import Visit
from tests.fake_discord.harness import FakeDiscord
from tests.readers.saves import board, pixel, vehicle, vsav

GAMES, ROUNDS, IN_FLIGHT = 60, 10, 20
ROOT = Path(__file__).parents[2]
# Each game's own player gives few enough commands to stay under the limit a minute. Anyone may ask questions.
ONLOOKERS = itertools.count(10**6)


def stock(desk, channel, counters=30, entries=0):
    """A game in the Axis MPh. A third of its counters are wrecks."""
    kinds = ("Tiger {} id:t{}", "squad {} id:s{} nation:german", "Panther {} id:w{} wreck") * 2
    kinds = (*kinds[:3], "SU-152 {} id:t{}", "squad {} id:s{} nation:russian", kinds[2])
    script = [f"place {kinds[n % 6].format(f'{chr(67 + n // 3 % 20)}{2 + n // 60}', n // 3)}" for n in range(counters)]
    script = ["new", *script, "start phase:MPh"]
    script += [f"move s0 C{3 + n % 3}" if n % 5 else "roll" for n in range(entries - len(script))]
    for command in script:
        assert desk.handle(Visit(str(channel), str(channel)), command).ok, command


def prepare(path):
    with closing(Desk(path)) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")  # only for laying the tables
        for channel in range(1, GAMES + 1):
            stock(desk, channel)
    shutil.copy(path, path.with_name("many.db"))
    shutil.copy(path, path.with_name("sizes.db"))
    with closing(Desk(path.with_name("many.db"))) as desk:
        for table, columns in (
            ("games", "channel || '-' || n, code, chain, secret"),
            ("entries", "seq, entry"),
        ):
            key = "id" if table == "games" else "game"
            desk.store.database.writer.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "
                f"INSERT INTO {table} SELECT 1000 + n, {columns} FROM copies, {table} WHERE {key} = 1",
                [10_000 - GAMES],
            )
    with closing(Desk(path.with_name("sizes.db"))) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        stock(desk, 100, counters=300)
        for n in range(15):  # 25 past a snapshot, which is the average
            stock(desk, 200 + n, entries=525)
            stock(desk, 300 + n, entries=5025)


async def timed(fake, verb, channel, *, asks=False, **options):
    call = await fake.slash(verb, ctx={"channel": channel, "user": next(ONLOOKERS) if asks else channel}, **options)
    assert "focus" in options or asks or verb in ("look", "hint") or not call.ephemeral, call.content
    return call.latency * 1000


def action(fake, n):
    """A quarter each: Infantry moves, a vehicle spends MP, a marker, and an attack with the bot's dice."""
    channel, turn = 1 + n % GAMES, n // GAMES
    verb, options = (
        ("move", {"id": "s0", "hex": f"C{3 + turn // 4 % 2}"}),
        ("spend", {"id": "t0", "mp": 0.5}),
        ("unmark" if turn // 4 % 2 else "mark", {"id": "s2", "marker": "pinned"}),
        ("tokill", {"target": "t1", "tk": 0}),
    )[turn % 4]
    return timed(fake, verb, channel, **options)


async def throughput(send, numbers):
    async def worker():
        for n in queue:
            await send(n)

    queue, start = iter(numbers), time.perf_counter()
    await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))
    return len(numbers) / (time.perf_counter() - start)


async def side_by_side(folder, env):
    """The two bots take turns, so that the machine's moods fall on both."""
    async with (
        FakeDiscord() as ours,
        FakeDiscord() as bare,
        ours.run_bot("scrounger", "run", "--db", str(folder / "games.db"), env=env) as bot,
        bare.run_bot(
            "tests.benchmark.baseline:main", str(folder / "bare.db"), env=env | {"PYTHONPATH": str(ROOT)}
        ) as base,
    ):
        senders = (
            lambda n: action(ours, n),
            lambda n: timed(bare, "commit", 1, text="a row"),
            lambda n: timed(ours, "examine", 1 + n % GAMES, asks=True, id="t0"),
            lambda n: timed(bare, "reply", 1, text="a reply"),
        )
        times, rates = [[] for _ in senders], ([], [])
        for turn in range(ROUNDS):
            for send, taken in zip(senders, times, strict=True):
                taken += [await send(n) for n in range(turn * GAMES, (turn + 1) * GAMES)]
        for turn in range(ROUNDS, 6 * ROUNDS, ROUNDS):
            for send, taken in zip(senders, rates, strict=False):
                taken.append(await throughput(send, range(turn * GAMES, (turn + ROUNDS) * GAMES)))
        row("an action, median (ms)", median(times[0]), median(times[1]), 1.5)
        row("`examine`, median (ms)", median(times[2]), median(times[3]), 3)
        row("actions a second, 20 in flight", median(rates[0]), median(rates[1]), 0.7, at_least=True)
        row("memory (MiB)", bot.rss_mib(), base.rss_mib(), 2)


async def sizes(folder):
    async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", str(folder / "sizes.db")):
        opened = {200: [], 300: []}
        for n, first in itertools.product(range(15), opened):
            opened[first].append(sum([await timed(fake, "move", first + n, id="s0", hex=f"D{k}") for k in range(5)]))
        row(
            "opening a game and 5 actions: 5,000 entries against 500 (ms)",
            median(opened[300]),
            median(opened[200]),
            1.25,
        )
        for name, verb, options in (
            ("`look`", "look", {}),
            ("`hint`", "hint", {}),
            ("autocomplete", "push", {"focus": "afv", "afv": ""}),
        ):
            big, small = [[await timed(fake, verb, channel, **options) for _ in range(35)] for channel in (100, 1)]
            row(f"{name}: 300 counters against 30 (ms)", median(big), median(small), 10)
        save = vsav(*(vehicle("PzKw VIE", at=pixel(f"K{1 + n % 9}")) for n in range(2000)), boards=[board("4")])
        await fake.slash("new", ctx={"channel": 999, "user": 999})
        for name, verb, channel, options in (
            ("a map is drawn", "map", 100, {}),
            ("a save of 2,000 vehicles is imported", "import", 999, {"file": ("big.vsav", save)}),
        ):
            context = {"channel": channel, "user": 999, "wait": False}
            start, slow, waits = time.perf_counter(), await fake.slash(verb, ctx=context, **options), []
            while not slow.message or slow.message["flags"] & 128:  # not yet answered, or only deferred
                waits.append(await timed(fake, "examine", 2, asks=True, id="t0"))
            job = (time.perf_counter() - start) * 1000
            row(f"another channel's slowest `examine` while {name}, against that job (ms)", max(waits), job)


async def many_games(folder):
    figures = {"many.db": [], "games.db": []}
    for name in list(figures) * 3:
        async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", str(folder / name)) as bot:
            for channel in range(1, GAMES + 1):
                await timed(fake, "examine", channel, asks=True, id="t0")
            figures[name].append((bot.startup * 1000, bot.rss_mib()))
    for index, what in enumerate(("start-up (ms)", "memory (MiB)")):
        row(
            f"{what}: 10,000 games against 60",
            *(median(run[index] for run in runs) for runs in figures.values()),
            1.1,
        )


def row(what, ours, theirs, target=None, *, at_least=False):
    ratio = ours / theirs
    met = target is None or (ratio >= target if at_least else ratio <= target)
    goal = f"{'≥' if at_least else '≤'} {target}{'' if met else ', missed'}" if target else ""
    figures = " | ".join(f"{figure:,.{2 if figure < 40 else 0}f}" for figure in (ours, theirs, ratio))
    print(f"| {what} | {figures} | {goal} |", flush=True)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", help="where the databases go; it should be on the disk that you would host on")
    parser.add_argument("--slow-disk", action="store_true", help="add 4 ms to each fsync of both bots (needs cc)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.folder) as name:
        folder, env = Path(name), {}
        prepare(folder / "games.db")
        if arguments.slow_disk:
            env["LD_PRELOAD"] = str(folder / "slow_disk.so")
            source = Path(__file__).with_name("slow_disk.c")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", env["LD_PRELOAD"], source], check=True)
        print("| Measure | Scrounger | Against | Ratio | Target |\n|---|--:|--:|--:|---|")
        await side_by_side(folder, env)
        if not arguments.slow_disk:
            await sizes(folder)
            await many_games(folder)


if __name__ == "__main__":
    asyncio.run(main())
