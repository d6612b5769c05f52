"""Battles on VASL's archives, which are made here from the built-in maps, each in several variants."""

import itertools
from contextlib import closing
from importlib.resources import files
from random import Random

import bot.commands.catalog  # noqa: F401
from bot.service.desk import Desk
from bot.service.reply import Visitor
from storage.readers.boards.archive import read_archive
from tests.support.archives import archive

BATTLES, BOARDS, VEHICLES = 60, 12, 60
COLUMNS = "CDEFGHIJKLMNOPQRSTUVWXYZ"


def board_file(number):
    name = ("village", "river", "ridge")[number % 3]
    description = files("seeds").joinpath("boards", f"{name}.toml").read_text("utf-8").replace('one-lane = "Q8"', "")
    return archive(f"{number:02}", description, picture=True)


def boards_of(channel):
    return [1 + (channel + 4 * row + row) % BOARDS for row in range(3)]


def hexes_of(channel):
    return [f"{board}{column}{row}" for board in boards_of(channel) for column in COLUMNS for row in range(1, 10)]


def lay_battles(path):
    """Each has three of the boards, with 60 tanks on them. Gives a shot that is allowed in each."""
    shots = []
    with closing(Desk(path)) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        desk.store.boards.install([read_archive(board_file(number)).sheet for number in range(1, BOARDS + 1)])
        for channel in range(1, BATTLES + 1):
            hexes = Random(channel).sample(hexes_of(channel), VEHICLES)
            types = itertools.cycle(("PzKpfwIVH", "T-34/85"))
            script = [f"new boards:{'/'.join(map(str, boards_of(channel)))} date:7/1944"]
            script += [f"place {next(types)} {hex} id:t{number} vca:e" for number, hex in enumerate(hexes)]
            for command in (*script, "start phase:PFPh"):
                assert desk.handle(Visitor(str(channel), str(channel)), command).ok, command
            visitor, firers = Visitor(str(channel), str(channel)), (f"t{number}" for number in range(0, VEHICLES, 2))
            best = (desk.handle(visitor, f"targets {firer}").answer["commands"] for firer in firers)
            _, firer, target, *_ = next(filter(None, best))[0].split()
            shots.append((channel, {"id": firer, "target": target}))
    return shots
