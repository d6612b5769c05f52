"""`python -m tests.scripts.benchmark.growth`: what must not grow dearer as a game goes on, in CPU time at the desk."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from bot.service.desk import Desk
from bot.service.reply import Visitor
from tests.scripts.benchmark.battles import BATTLES, hexes_of, lay_battles
from tests.scripts.benchmark.rows import HEADING, row

REPEATS = 5


def timed(desk, visitor, command):
    began = time.process_time()
    reply = desk.handle(visitor, command)
    assert reply.ok, (command, reply.lines)
    return 1000 * (time.process_time() - began)


def lines_of_sight(path):
    """No line is asked for twice, so neither figure is that of a remembered answer."""
    lay_battles(path)
    chance, before, after = Random(0), [], []
    with closing(Desk(path)) as desk:
        for channel in range(1, BATTLES + 1):
            player = Visitor(str(channel), str(channel))
            lines = (f"los {' '.join(chance.sample(hexes_of(channel), 2))}" for _ in range(2 * REPEATS + 1))
            timed(desk, player, next(lines))
            for turn in range(REPEATS):
                timed(desk, player, "roll")  # Any commit makes the next read of the database dearer.
                before.append(timed(desk, player, next(lines)))
                timed(desk, player, f"{'unmark' if turn % 2 else 'mark'} t0 immobilized")
                after.append(timed(desk, player, next(lines)))
    row("`los` just after a change, against `los` after a roll (ms)", median(after), median(before), 1.1)


def plot(desk, channel, orders):
    """The time taken to plot a move for each of so many squads, out of 100, while the DEFENDER is awaited."""
    attacker, defender = Visitor(channel, "attacker"), Visitor(channel, "defender")
    columns = "CDEFGHIJKLMNOPQRSTUVWXYZ"
    hexes = [(columns[number % len(columns)], 2 + number // len(columns)) for number in range(100)]
    timed(desk, attacker, "new ground:plain")
    desk.handle(defender, "join allied")
    timed(desk, attacker, "agree")
    timed(desk, attacker, "place 4-6-7 AA8 id:scout")
    timed(desk, defender, "place 4-4-7 CC9 id:ivan nation:russian")
    for number, (column, line) in enumerate(hexes):
        timed(desk, attacker, f"place 4-6-7 {column}{line} id:s{number}")
    timed(desk, attacker, "start phase:MPh")
    timed(desk, attacker, "move scout BB8")
    moves = (f"move s{number} {column}{line - 1}" for number, (column, line) in enumerate(hexes[:orders]))
    taken = sum(timed(desk, attacker, move) for move in moves)
    assert len(desk.handle(attacker, "plot").game.plot.orders) == orders
    return taken


def plots(path):
    with closing(Desk(path)) as desk:
        times = [(plot(desk, f"{turn}1", 100), plot(desk, f"{turn}2", 10)) for turn in range(1, REPEATS + 1)]
    row("plotting 100 orders, against 10 (ms)", *map(median, zip(*times, strict=True)), 12)


def growth(folder):
    print(f"\n{HEADING}")
    lines_of_sight(folder / "lines.db")
    plots(folder / "plots.db")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        growth(Path(name))
