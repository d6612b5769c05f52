"""How well the computer plays. `python -m tests.scripts.benchmark.opponent [GAMES [BATTLE ...]]` prints a table."""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from bot.service.desk import Desk
from rules.core.sides import SIDES
from tests.support.self_play import against_itself, against_random_hints

BATTLES = ("crossroads", "salvage", "barrage")


def tally(battle, side, seeds):
    """With no side, the computer plays both."""
    results = Counter()
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder) / "games.db")) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        for seed in seeds:
            outcome = against_random_hints(desk, battle, side, seed) if side else against_itself(desk, battle, seed)
            results.update({outcome.winner: 1, "refused": outcome.refused})
    return results


def main(games=100, *battles):
    halves = [range(start, int(games), 2) for start in (0, 1)]
    print(f"| Of {games} games | Against itself: Axis, Allied, drawn | As Axis against random | As Allied | Refusals |")
    print("|---|--:|--:|--:|--:|")
    with ProcessPoolExecutor() as pool:
        for battle in battles or BATTLES:
            jobs = [[pool.submit(tally, battle, side, seeds) for seeds in halves] for side in (None, *SIDES)]
            itself, axis, allied = (sum((job.result() for job in each), Counter()) for each in jobs)
            shares = ", ".join(str(itself[winner]) for winner in (*SIDES, "draw"))
            refused = (itself + axis + allied)["refused"]
            print(f"| `{battle}` | {shares} | {axis['axis']} | {allied['allied']} | {refused} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
