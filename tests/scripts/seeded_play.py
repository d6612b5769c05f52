"""`python -m tests.scripts.seeded_play`: how often each line of play wins a shipped puzzle, with seeded dice."""

import random
import tempfile
from contextlib import closing
from pathlib import Path

from bot.service.desk import Desk
from rules.units.counters import Infantry, Wreck
from rules.units.markers import Marker
from tests.support.tables import Table


class Player:
    """Orders that are refused are passed over, as a person would pass them over."""

    def __init__(self, desk, scenario, seed):
        self.table, self.rng = Table(desk), random.Random(seed)
        self.table(f"new {scenario} dice:table")
        self.game = self.table.reply.game

    @property
    def outcome(self):
        return self.game.scenario.outcome

    def __call__(self, *commands):
        for command in commands:
            if not self.outcome:
                self.table.send(f"{command} dice:{','.join(self.rng.choices('123456', k=40))}")
                self.game = self.table.reply.game


def keep_them_fed(player, stations, fires_in):
    """The truck drives to each of its stations in turn. Each gun fires, or is repaired, whenever it may."""
    volley, repairs = ("fire anton", "fire berta"), ("repair anton", "repair berta")
    while not player.outcome:
        move = f"move opel {stations[(player.game.turn - 1) % len(stations)]}"
        player(*repairs)
        if fires_in == "PFPh":
            player("next to:PFPh", *volley, "next to:MPh", move)
        else:
            player("next to:MPh", move, "next to:AFPh", *volley)
        player("next to:RPh", *repairs, "next to:DFPh", *volley, "next to:RPh")


def slim_pickings(player, choose):
    """Each unit searches where it stands if it can, and otherwise walks to the wreck that `choose` picks."""

    def units():
        return player.game.every(Infantry, "allied")

    def unsearched():
        return [each for each in player.game.every(Wreck) if not each.has(Marker.SCROUNGED, Marker.BURNING)]

    while not player.outcome:
        for unit in units():
            player(*[f"search {wreck.name} id:{unit.name}" for wreck in unsearched() if wreck.hex == unit.hex][:1])
        player("next to:MPh")
        for unit in units():
            taken = {other.hex for other in units() if other.name != unit.name}
            free = [wreck for wreck in unsearched() if wreck.hex not in taken]
            if free and all(wreck.hex != unit.hex for wreck in unsearched()):
                player(f"go {choose(player.game, unit, free).hex} id:{unit.name}")
        player("next to:RPh", "next to:RPh")


def nearest(game, unit, wrecks):
    return min(wrecks, key=lambda wreck: game.map.range(unit.hex, wreck.hex))


def richest(game, unit, wrecks):
    order = ["panther", "carrier", "escort", "command", "rearguard", "pz4", "stug", "spw", "opel", "tractor"]
    return min(wrecks, key=lambda wreck: order.index(wreck.name))


LINES = {
    ("battery", "stands still"): lambda player: keep_them_fed(player, ["K6"], "PFPh"),
    ("battery", "moves once"): lambda player: keep_them_fed(player, ["K5,L4"], "AFPh"),
    ("battery", "hides the truck"): lambda player: keep_them_fed(player, ["K7,K8,K9"], "AFPh"),
    ("battery", "parks among the guns"): lambda player: keep_them_fed(player, ["K5"], "AFPh"),
    ("battery", "dodges"): lambda player: keep_them_fed(player, ["K5,L4", "L5,K6"], "AFPh"),
    ("pickings", "nearest wreck"): lambda player: slim_pickings(player, nearest),
    ("pickings", "richest wreck"): lambda player: slim_pickings(player, richest),
}


def wins(desk, scenario, line, plays):
    won = 0
    for seed in range(plays):
        player = Player(desk, scenario, seed)
        LINES[scenario, line](player)
        won += player.outcome == "win"
    return won


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder, "games.db"))) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        for scenario, line in LINES:
            print(f"{scenario}, {line}: {wins(desk, scenario, line, 200)} of 200")
