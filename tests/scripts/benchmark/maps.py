"""`python -m tests.scripts.benchmark.maps`: the CPU time of a map after a move, against only encoding that picture."""

import io
import itertools
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean

from PIL import Image

import bot.commands.catalog  # noqa: F401 (it declares every command)
from bot.service.desk import Desk
from bot.service.reply import Visitor
from bot.views.map import ground
from rules.core.sides import SIDES
from rules.engine.language import Call
from rules.opponent.player import Opponent
from storage.readers.boards.archive import read_archive
from tests.scripts.benchmark.battles import VEHICLES, board_file, boards_of, hexes_of

GAMES, MOST_MOVES, MOST_ORDERS, TARGET = 4, 30, 400, 2


def timed_map(desk, visitor):
    """The milliseconds that `map` takes from the command to the PNG, and those that Pillow takes to encode it."""
    start = time.process_time()
    png = desk.handle(visitor, "map").files[0].make(10 << 20)
    drawn = time.process_time() - start
    picture = Image.open(io.BytesIO(png)).copy()
    start = time.process_time()
    picture.save(io.BytesIO(), "PNG")
    return 1000 * drawn, 1000 * (time.process_time() - start)


def moves_in(desk, visitor):
    """Plays the visitor's side as the computer would, and yields after each of its moves."""
    (side,) = desk._visit(visitor).seats
    opponent = Opponent(side)
    for _ in range(MOST_ORDERS):
        scope = desk._visit(visitor).scope
        if scope.game.winner:
            return
        action = opponent.next_order(scope).action
        if desk.handle(visitor, Call(type(action), action.words(scope.game))).ok and action.verb == "move":
            yield


def crowd(desk, visitor):
    """Sets up 60 tanks on three boards that have pictures, and gives moves that are made by hand."""
    desk.store.boards.install([read_archive(board_file(number)).sheet for number in boards_of(1)])
    hexes, types = Random(1).sample(hexes_of(1), VEHICLES + MOST_MOVES), itertools.cycle(("PzKpfwIVH", "T-34/85"))
    script = [f"place {next(types)} {hex} id:t{number} vca:e" for number, hex in enumerate(hexes[:VEHICLES])]
    for command in (f"new boards:{'/'.join(map(str, boards_of(1)))}", *script, "start phase:MPh"):
        assert desk.handle(visitor, command).ok, command
    return (desk.handle(visitor, f"put t{number} {hex}") for number, hex in enumerate(hexes[VEHICLES:]))


def begun(desk, battle, number):
    """A player of a new game against the computer, and his moves."""
    visitor = Visitor(f"{battle}{number}", "1")
    assert desk.handle(visitor, f"new {battle} play:{SIDES[number % 2]}").ok
    return visitor, moves_in(desk, visitor)


def timed_game(desk, visitor, moves):
    """The times of the first map, with no ground kept, and then of one after each move."""
    ground.KEPT.clear()
    return [timed_map(desk, visitor), *(timed_map(desk, visitor) for _ in itertools.islice(moves, MOST_MOVES))]


def report(name, games):
    first, times = mean(game[0][0] for game in games), [each for game in games for each in game[1:]]
    drawn, encoded = map(mean, zip(*times, strict=True))
    over = sum(ours > TARGET * theirs for ours, theirs in times)
    figures = f"{first:.0f} | {drawn:.0f} | {encoded:.0f} | {drawn / encoded:.2f}"
    print(f"| {name} | {figures} | {over} of {len(times)} |", flush=True)


def maps(folder):
    print(f"\n| Game | First map (ms) | After a move (ms) | Encoding (ms) | Ratio | Maps over {TARGET} |")
    print("|---|--:|--:|--:|--:|--:|")
    with closing(Desk(folder / "maps.db")) as desk:
        for battle in ("crossroads", "salvage", "barrage"):
            report(f"`{battle}`", [timed_game(desk, *begun(desk, battle, n)) for n in range(GAMES)])
        visitor = Visitor("crowd", "1")
        report("60 tanks on three boards", [timed_game(desk, visitor, crowd(desk, visitor))])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        maps(Path(name))
