"""`python -m tests.scripts.agreement FOLDER`: how often our lines of sight and hexes agree with lists of known ones.

FOLDER holds VASL's archives in boards/, and three CSV files. los-vasl.csv and los-rulebook.csv have the columns board,
from, to, blocked (0 or 1) and hindrance. hex-facts-rulebook.csv has board, hex (or a hexside, as K4-K5), terrain and
level. A blank cell is not checked.
"""

import argparse
import csv
from functools import cache
from pathlib import Path

from rules.core.modifiers import total
from rules.engine.game import Game
from rules.sight.line import Sight
from storage.readers.boards.archive import read_archive

OUR_WORDS = {"dirt-road": "road", "paved-road": "road", "two-story": "building", "multi-story": "building"}


@cache
def game_on(folder, board):
    archive = folder / "boards" / f"bd{board.zfill(2) if board.isdigit() else board}"
    return Game(boards=board, sheets={board: read_archive(archive.read_bytes()).sheet})


def rows(folder, name):
    return [(game_on(folder, row["board"]), row) for row in csv.DictReader((folder / name).read_text().splitlines())]


def lines(folder, name):
    """Whether each line agrees on being blocked, and on its Hindrance or None."""
    for game, row in rows(folder, name):
        sight = Sight(game, game.map.read(row["from"]), game.map.read(row["to"]))
        both_clear = sight.clear and row["blocked"] == "0" and row["hindrance"]
        yield (
            sight.clear == (row["blocked"] == "0"),
            total(sight.hindrances) == int(row["hindrance"]) if both_clear else None,
        )


def hex_agrees(game, row):
    points = [game.map.point(name) for name in row["hex"].split("-")]
    if len(points) == 2:
        return game.ground.hexside(*points).border == row["terrain"]
    plot = game.ground.plot(points[0])
    return OUR_WORDS.get(row["terrain"], row["terrain"]) in plot.terrain and row["level"] in ("", str(plot.level))


def report(what, results):
    print(f"| {what} | {sum(results):,} of {len(results):,}, or {sum(results) / len(results):.1%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    vasl = list(lines(folder, "los-vasl.csv"))
    report("blocked or clear, against VASL", [blocked for blocked, _ in vasl])
    report("Hindrance, where both are clear", [hindrance for _, hindrance in vasl if hindrance is not None])
    examples = [blocked and hindrance is not False for blocked, hindrance in lines(folder, "los-rulebook.csv")]
    report("lines of sight in the rulebook's examples", examples)
    facts = rows(folder, "hex-facts-rulebook.csv")
    report("terrain and levels in the rulebook's examples", [hex_agrees(*each) for each in facts])


if __name__ == "__main__":
    main()
