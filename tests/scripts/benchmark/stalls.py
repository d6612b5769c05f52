"""How long the heaviest commands, at the stated limits, keep another channel waiting. The target is under a second."""

import itertools
import json
import re
import time
from contextlib import closing

import bot.commands.catalog  # noqa: F401 (it declares every command)
from bot.service.desk import Desk
from bot.service.reply import Visitor
from rules.engine.limits import MAX_COUNTERS, MAX_IN_A_HEX, MAX_SUPPLIES
from storage.export import MAX_ROLLS
from storage.readers.any_file import read_file
from tests.scripts.benchmark.battles import board_file
from tests.support.fake_discord.harness import FakeDiscord
from tests.support.saves import board, pixel, vehicle, vsav

HEXES = [f"{column}{row}" for column in "ABCDEFGHIJMNOPQRSTUVWXYZ" for row in range(1, 11)]
TRUCKS = [f"z{n}" for n in range(MAX_SUPPLIES)]
CROWD = [f"place {('Tiger', 'Jeep')[n % 2]} {HEXES[n % 240]}" for n in range(MAX_COUNTERS - MAX_IN_A_HEX - 1)]
DEPOT = [
    "place SU-152 K6 id:su",
    *(command for id in TRUCKS for command in (f"place ZIS-5 K5 id:{id}", f"supply {id} su")),
    *["place Jeep K5"] * (MAX_IN_A_HEX - MAX_SUPPLIES),
]
ORDER = f'[[orders]]\nphase = "PFPh"\nside = "axis"\ncommands = {json.dumps(["wind heavy", "wind none"] * 50)}\n'
SCENARIO = 'title = "Gales"\n' + ORDER * 190
SAVE = vsav(*(vehicle("PzKw VIE", at=pixel(HEXES[n % 240])) for n in range(MAX_COUNTERS)), boards=[board("4")])

QUIET, FULL, UNSTARTED, SCRIPTED, EMPTY, LONG, WORDY, BOARDS, BATTLE = range(1, 10)
TABLES = {
    QUIET: ["new", "place Tiger K5 id:t"],
    FULL: ["new", *DEPOT, *CROWD, "start"],
    UNSTARTED: ["new", *DEPOT, *CROWD],
    SCRIPTED: ["new", "import gales.toml", "start"],
    BOARDS: ["new boards:1/2/3", "import bd01", "import bd02"],
    BATTLE: [
        "new ground:plain",
        "place Blitz A1 id:z",
        *(f"terrain {hex} crag" for hex in ("G4", "G6", "F4", "F5", "H4", "H5")),
        "start phase:MPh",
    ],
    EMPTY: ["new"],
    LONG: ["new", *["do " + "roll;" * 100] * (MAX_ROLLS // 100)],
    WORDY: ["new", *[f'roll note:"{"*_<@1> " * 280}"'] * 999],
}
JOBS = [
    ("`odds ift` on 50 Ammo Vehicles in one hex", FULL, "odds", {"command": f"ift {','.join(TRUCKS)} 36"}),
    ("`tokill` autocomplete, with 2,000 counters", FULL, "tokill", {"focus": "target", "target": ""}),
    ("`map`, with 2,000 counters", FULL, "map", {}),
    ("`do` of 20 `look`, with 2,000 counters", FULL, "do", {"command": "look;" * 20}),
    ("an explosion among 50 supplies and 50 jeeps", FULL, "eliminate", {"id": "z0", "burn": True}),
    ("`do` of 100 `undo`, with 2,000 counters", FULL, "do", {"command": "undo;" * 100}),
    ("`start`, with 2,000 counters", UNSTARTED, "start", {}),
    ("`do` of 100 `next to:RPh`, with 2,000 counters", UNSTARTED, "do", {"command": "next to:RPh;" * 100}),
    ("`do` of 100 `next to:RPh`, under 190 orders of 100 commands", SCRIPTED, "do", {"command": "next to:RPh;" * 100}),
    ("`import` of a save with 2,000 vehicles", EMPTY, "import", {"file": ("big.vsav", SAVE)}),
    ("`import` of a board", BOARDS, "import", {"file": ("bd03", board_file(3))}),
    ("`map whole`, of three boards, with what one hex sees", BOARDS, "map", {"whole": True, "from": "2Q5"}),
    ("`do` of 20 `why move` to a hex with no way in", BATTLE, "do", {"command": "why move z G5;" * 20}),
    ("`export`, after 50,000 rolls", LONG, "export", {}),
    ("`do` of 20 `log 999`, over the longest notes", WORDY, "do", {"command": "log 999;" * 20}),
    ("`stats`, after 50,000 rolls", LONG, "stats", {}),
]


def fetch(name):
    return read_file(name, board_file(int(name[2:])) if name.startswith("bd") else SCENARIO.encode())


def lay_tables(path):
    with closing(Desk(path)) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        for channel, script in TABLES.items():
            visitor = Visitor(str(channel), str(channel), fetch=fetch)
            for command in script:
                reply = desk.handle(visitor, command)
                assert reply.ok, (command, reply.lines)


async def stalls(folder):
    lay_tables(folder / "stalls.db")
    print("\n| Command | It takes (ms) | Another channel's slowest answer (ms) |\n|---|--:|--:|")
    onlookers = itertools.count(10**6)
    async with FakeDiscord() as fake, fake.run_bot("scrounger", "run", "--db", str(folder / "stalls.db")):
        for name, channel, verb, options in JOBS:
            start, waits = time.perf_counter(), []
            slow = await fake.slash(verb, ctx={"channel": channel, "user": channel, "wait": False}, **options)
            while not waits or not slow.callback or (slow.message and slow.message["flags"] & 128):
                roll = await fake.slash("roll", ctx={"channel": QUIET, "user": next(onlookers)})
                await roll.settled()
                waits.append(time.perf_counter() - roll.sent_at)
            assert "focus" in options or not re.search("went wrong|set-up:|at most|at once", slow.text), slow.text
            print(f"| {name} | {(time.perf_counter() - start) * 1000:,.0f} | {max(waits) * 1000:,.0f} |", flush=True)
