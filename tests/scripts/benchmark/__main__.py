"""`python -m tests.scripts.benchmark`: the real `scrounger run` beside a bare bot, through the stand-in. Linux only."""

import argparse
import asyncio
import cProfile
import itertools
import pstats
import random
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from bot.discord.messages import public_posts
from bot.service.desk import Desk
from bot.service.reply import Visitor
from rules.engine.command import COMMANDS
from rules.engine.language import Call
from tests.scripts.benchmark.battles import BATTLES, hexes_of, lay_battles
from tests.scripts.benchmark.growth import growth
from tests.scripts.benchmark.maps import maps
from tests.scripts.benchmark.rows import HEADING, row
from tests.scripts.benchmark.stalls import stalls
from tests.support.fake_discord.harness import FakeDiscord
from tests.support.paths import ROOT

GAMES, ROUNDS, IN_FLIGHT = 60, 10, 20
# Each game's own player gives few enough commands to stay under the limit a minute. Anyone may ask questions.
ONLOOKERS = itertools.count(10**6)
STAGES = {
    "finding the game": "_visit",
    "reading, judging and resolving the action, and drafting its entry": "perform",
    "choosing buttons": "_dress",
    "composing the message": "public_posts",
    "the commit, with its flush": "commit",
}


def stock(desk, channel, counters=30, entries=0):
    """A game in the Axis MPh. A third of its counters are wrecks."""
    kinds = ("Tiger {} id:t{}", "squad {} id:s{} nation:german", "Panther {} id:w{} wreck") * 2
    kinds = (*kinds[:3], "SU-152 {} id:t{}", "squad {} id:s{} nation:russian", kinds[2])
    script = [f"place {kinds[n % 6].format(f'{chr(67 + n // 3 % 20)}{2 + n // 60}', n // 3)}" for n in range(counters)]
    script = ["new", *script, "start phase:MPh"]
    script += [f"move s0 C{3 + n % 3}" if n % 5 else "roll" for n in range(entries - len(script))]
    for command in script:
        assert desk.handle(Visitor(str(channel), str(channel)), command).ok, command


def prepare(path):
    with closing(Desk(path)) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")  # only for laying the tables
        for channel in range(1, GAMES + 1):
            stock(desk, channel)
    for name in ("many.db", "sizes.db", "profile.db"):
        shutil.copy(path, path.with_name(name))
    with closing(Desk(path.with_name("many.db"))) as desk:
        database, new = desk.store.database.writer, {"id": "1000 + n", "game": "1000 + n", "channel": "-n"}
        for table, key in (("games", "id"), ("journal", "game")):
            columns = ", ".join(new.get(name, name) for _, name, *_ in database.execute(f"PRAGMA table_info({table})"))
            database.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?) "
                f"INSERT INTO {table} SELECT {columns} FROM copies, {table} WHERE {key} = 1",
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


def nth_action(n):
    """A quarter each: Infantry moves, a vehicle spends MP, a marker, and an attack with the bot's dice."""
    turn = n // GAMES
    return (
        ("move", {"id": "s0", "hex": f"C{3 + turn // 4 % 2}"}),
        ("spend", {"id": "t0", "mp": 0.5}),
        ("unmark" if turn // 4 % 2 else "mark", {"id": "s2", "marker": "pinned"}),
        ("tokill", {"target": "t1", "tk": 0}),
    )[turn % 4]


def action(fake, n):
    verb, options = nth_action(n)
    return timed(fake, verb, 1 + n % GAMES, **options)


def profile(path):
    """Where the desk's time goes, with no Discord. The shares are cProfile's, and the total is taken without it."""

    def play(numbers):
        for n in numbers:
            verb, options = nth_action(n)
            channel, call = str(1 + n % GAMES), Call(COMMANDS[verb], {name: str(v) for name, v in options.items()})
            posts_for = partial(public_posts, channel=channel, interaction=n + 1, token="t" * 200)
            for post in desk.handle(Visitor(channel, channel, interaction=n + 1, posts_for=posts_for), call).posts:
                desk.store.outbox.posted(post)

    profiler = cProfile.Profile()
    with closing(Desk(path)) as desk:
        desk.store.database.take_over_checkpoints()  # The running bot does this too.
        start = time.perf_counter()
        play(range(1800))
        each = (time.perf_counter() - start) / 1.8
        profiler.runcall(play, range(1800, 3600))
    spent = {name: figures[3] for (_, _, name), figures in pstats.Stats(profiler).stats.items()}
    print(f"\n| Part of the desk's {each:.2f} ms | Share |\n|---|--:|")
    for what, function in STAGES.items():
        print(f"| {what} | {spent[function] / spent['handle']:.0%} |")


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
            "tests.scripts.benchmark.baseline:main", str(folder / "bare.db"), env=env | {"PYTHONPATH": str(ROOT)}
        ) as base,
    ):
        senders = (
            lambda n: action(ours, n),
            lambda n: timed(bare, "commit", 1, text="a row"),
            lambda n: timed(bare, "floor", 1, text="a row"),
            lambda n: timed(ours, "examine", 1 + n % GAMES, asks=True, id="t0"),
            lambda n: timed(bare, "reply", 1, text="a reply"),
        )
        times, rates = [[] for _ in senders], ([], [], [])
        for turn in range(ROUNDS):
            for send, taken in zip(senders, times, strict=True):
                taken += [await send(n) for n in range(turn * GAMES, (turn + 1) * GAMES)]
        for turn in range(ROUNDS, 6 * ROUNDS, ROUNDS):
            for send, taken in zip(senders, rates, strict=False):
                taken.append(await throughput(send, range(turn * GAMES, (turn + ROUNDS) * GAMES)))
        row("an action, median (ms)", median(times[0]), median(times[1]), 1.5)
        row("`examine`, median (ms)", median(times[3]), median(times[4]), 3)
        row("actions a second, 20 in flight", median(rates[0]), median(rates[1]), 0.7, at_least=True)
        row("an action, against a bare bot with a thread and buttons (ms)", median(times[0]), median(times[2]))
        row("actions a second, against that bot", median(rates[0]), median(rates[2]))
        row("memory (MiB)", bot.rss_mib(), base.rss_mib(), 2)


async def battles(folder):
    shots = lay_battles(folder / "battles.db")
    async with (
        FakeDiscord() as ours,
        FakeDiscord() as bare,
        ours.run_bot("scrounger", "run", "--db", str(folder / "battles.db")) as bot,
        bare.run_bot(
            "tests.scripts.benchmark.baseline:main", str(folder / "bare-battles.db"), env={"PYTHONPATH": str(ROOT)}
        ) as base,
    ):
        chance, lines, replies = random.Random(0), [], []
        for channel in [*range(1, BATTLES + 1)] * ROUNDS:
            one, other = chance.sample(hexes_of(channel), 2)
            lines.append(await timed(ours, "los", channel, asks=True, **{"from": one, "to": other}))
            replies.append(await timed(bare, "reply", 1, text="a reply"))
        row("`los` between any two hexes of three boards (ms)", median(lines), median(replies), 3)
        aims = [await timed(ours, "aim", channel, asks=True, **words) for channel, words in shots * ROUNDS]
        row("`aim` on three boards with 60 vehicles (ms)", median(aims), median(replies), 5)
        for phase in ("PFPh", "MPh"):
            for verb, options, target in (
                ("look", {}, 15),
                ("look", {"id": "t0"}, 15),
                ("hint", {}, 50),
                ("hint", {"id": "t0"}, 50),
            ):
                times = [await timed(ours, verb, channel, **options) for channel, _ in shots]
                what = f"`{' '.join([verb, *('<id>' for _ in options)])}` there, in the {phase} (ms)"
                row(what, median(times), median(replies), target)
            for channel, _ in shots:
                await ours.slash("next", ctx={"channel": channel, "user": channel})
        row("memory, with 60 battles on 12 boards (MiB)", bot.rss_mib(), base.rss_mib(), 2)
        for channel in range(1, BATTLES + 1, 4):
            await (await ours.slash("map", ctx={"channel": channel, "user": channel}, whole=channel == 1)).settled()
        row("the same, after 15 maps (MiB)", bot.rss_mib(), base.rss_mib(), 2)


async def computers_turns(folder):
    """It plays both sides here, so each of these times holds the DEFENDER's thinking too."""
    async with FakeDiscord() as ours, ours.run_bot("scrounger", "run", "--db", str(folder / "alone.db")):
        for channel, battle in enumerate(("crossroads", "salvage", "barrage"), 1):
            context, turns = {"channel": channel, "user": channel}, []

            async def takes(verb, context=context, **options):
                began = time.perf_counter()
                call = await (await ours.slash(verb, ctx=context, **options)).settled()
                return 1000 * (time.perf_counter() - began), call

            await takes("new", scenario=battle, play="both")
            maps = [(await takes("map", whole=True))[0] for _ in range(3)]
            while len(turns) < 10 and "is decided" not in (turn := await takes("auto"))[1].content:
                turns.append(turn[0])
            row(f"a Player Turn of `{battle}`, the slowest (ms), against `map whole`", max(turns), median(maps), 2)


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
        print(HEADING)
        await side_by_side(folder, env)
        if not arguments.slow_disk:
            await battles(folder)
            await computers_turns(folder)
            await sizes(folder)
            await many_games(folder)
            growth(folder)
            profile(folder / "profile.db")
            await stalls(folder)
            maps(folder)


if __name__ == "__main__":
    asyncio.run(main())
