"""How often a battle between two seats changes hands, and how much the channel has to read.

`python -m tests.scripts.benchmark.hand_overs [SAVE BOARD...]` plays six Player Turns for each of a few seeds. With no
files it uses a built-in map. A save's forces must be off board: they are lined up on its last two boards. The players
use only typed commands, so the same script measures an earlier release.
"""

import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import bot.commands.catalog  # noqa: F401
from bot.service.desk import Desk
from bot.service.reply import narrate
from bot.terminal.script import Terminal, to_json
from rules.core.text import plain

FAIR = Fraction(1, 4)  # A player takes any shot with this chance of an effect.
PLAYER_TURNS, SEEDS = 6, 3
COLUMNS = "CEGIKMOQSUWY" + "DFHJLNPRTVXZ"
OWN_FORCES = {"axis": ["4-6-7"] * 6 + ["PzIVH"], "allied": ["6-2-8"] * 9 + ["T-34/85"]}


class Match:
    def __init__(self, desk, name):
        self.terminal, self.state, self.reply = Terminal(desk, name), None, None
        self.tally, self.turns, self.seat = Counter(), [], "all"

    def send(self, command):
        before, self.reply = self.state, self.terminal.send(command)
        answer = to_json(self.reply)
        self.state = answer["state"]
        if before and before["phase"] != "setup":
            self.tally["text"] += len(plain(narrate(self.reply.public)))
            self.tally["orders"] += answer["ok"] and command.startswith(("move", "fire"))
            if before["waiting"] != self.state["waiting"]:
                in_the_mph = before["phase"] in ("MPh", "DFPh") or self.state["phase"] in ("MPh", "DFPh")
                self.turns[-1].update(all=1, moving=in_the_mph)
        return answer

    def stacks(self, side):
        """The side's units that can act, by hex. Each vehicle is by itself."""
        stacks = {}
        for name, each in self.state["counters"].items():
            fit = each["side"] == side and each["hex"] != "off" and "broken" not in each["markers"]
            if fit and each["kind"] in ("infantry", "vehicle") and not each["holder"]:
                stacks.setdefault(name if each["kind"] == "vehicle" else each["hex"], []).append(name)
        return list(stacks.values())

    # Set-up

    def set_up(self, files):
        self.send("new" if files else "new ground:village")
        for file in files:
            self.send(f'import "{file}"')
        for side, types in {} if files else OWN_FORCES.items():
            for type in types:
                self.send(f"place {type} off side:{side}")
        boards = self.reply.game.boards.replace("!", "").split("/")[-2:] if files else ("", "")
        for side, board, row in zip(("axis", "allied"), boards, (5, 5) if files else (1, 10), strict=True):
            self.line_up(side, [f"{board}{column}{row}" for column in COLUMNS])
        self.send("start")

    def line_up(self, side, hexes):
        own = {name: each for name, each in self.state["counters"].items() if each["side"] == side}
        squads = [name for name, each in own.items() if each["type"] == "squad"]
        for number, name in enumerate(squads):
            self.send(f"put {name} {hexes[number // 3 % len(hexes)]}")
        leaders = (name for name, each in own.items() if each["type"] == "leader")
        weapons = (name for name, each in own.items() if each["type"].endswith("MG") and not each["markers"])
        for name, squad in (*zip(leaders, squads[::3], strict=False), *zip(weapons, squads[::2], strict=False)):
            self.send(f"put {name} {self.state['counters'][squad]['hex']}")
            self.send(f"give {name} {squad}")
        tanks = (name for name, each in own.items() if each["kind"] == "vehicle" and each["pp"] == 0)
        for name, hex in zip(tanks, hexes[::-1], strict=False):
            self.send(f"put {name} {hex} vca:{'se' if side == 'axis' else 'nw'}")

    # Play

    def play(self):
        while len(self.turns) < PLAYER_TURNS:
            self.turns.append(Counter())
            side, self.done = self.state["side"], set()
            while self.state["side"] == side:
                self.send(f"as {self.state['waiting']}")
                self.attack(side) if self.state["waiting"] == side else self.defend()
            if self.reply.seats == {side}:
                self.mend()
                self.send("pass")

    def attack(self, side):
        phase = self.state["phase"]
        if phase in self.done:
            if not self.send("resume")["ok"]:
                self.send("next")
            return
        self.done.add(phase)
        if phase == "RPh":
            self.mend()
        elif phase in ("PFPh", "AFPh"):
            self.fire_all(side, FAIR * 2 if phase == "PFPh" else FAIR)
        elif phase in ("MPh", "APh"):
            self.move_all(side, 1 if phase == "APh" else 3)
        self.send("next")
        # While the DEFENDER routs, the advances are given ahead, in a release that takes them.
        if phase == "RtPh" == self.state["phase"] and self.move_all(side, 1):
            self.send("next to:RPh")

    def defend(self):
        if self.state["phase"] != "MPh":
            self.fire_all(self.state["waiting"], FAIR) if self.state["phase"] == "DFPh" else self.mend()
            self.send("next")
            return
        self.send("look")
        shots = [each for each in self.reply.buttons if each.startswith("fire")]
        if not any(self.fire(shot, FAIR) for shot in shots[:2]):
            self.send("pass")

    def mend(self):
        for command in self.send("hint")["answer"]["commands"]:
            if command.startswith(("repair", "give")):
                self.send(command)

    def fire_all(self, side, least):
        for stack in self.stacks(side):
            for shot in self.send(f"targets {stack[0]}")["answer"].get("commands", ())[:1]:
                self.fire(shot, least)

    def fire(self, shot, least):
        odds = self.send(f"odds {shot}")["answer"].get("odds")
        return bool(odds) and 1 - Fraction(odds.get("none", 0)) >= least and self.send(shot)["ok"]

    def move_all(self, side, reach):
        """Each stack goes towards the nearest enemy, but not up to it. Gives how many orders were taken."""
        board, counters, taken = self.reply.game.map, self.state["counters"], 0
        enemies = {each["hex"] for each in counters.values() if each["side"] != side and each["hex"] != "off"}
        for stack in self.stacks(side):
            first = counters[stack[0]]
            if "prep-fire" in first["markers"] and self.state["phase"] == "MPh":
                continue
            goal, path = min(sorted(enemies), key=lambda hex: board.range(first["hex"], hex)), [first["hex"]]
            while len(path) <= reach * (2 if first["kind"] == "vehicle" else 1) and board.range(path[-1], goal) > 2:
                path.append(min(board.around(path[-1]), key=lambda hex: board.range(hex, goal)))
            taken += any(self.move(stack, hex) for hex in path[:0:-1])
        return taken

    def move(self, stack, hex):
        reply = self.send(f"move {','.join(stack)} {hex}")
        if "looks set to be refused" in reply["text"]:
            self.tally["orders"] -= 1
            self.send("undo")
            return False
        return reply["ok"]


def play(files, seed):
    rng = random.Random(seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Desk(Path(folder) / "games.db")) as desk,
        patch("secrets.token_hex", lambda size: rng.randbytes(size).hex()),
    ):
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        match = Match(desk, "match")
        match.set_up(files)
        match.play()
        return match


def main(*files):
    turns, tally = [], Counter()
    for seed in range(SEEDS):
        match = play(files, seed)
        turns += match.turns
        tally += match.tally
        print(f"Seed {seed}, hand-overs in each Player Turn: {[turn['all'] for turn in match.turns]}", flush=True)
    print(f"In the MPh and DFPh together, at most: {max(turn['moving'] for turn in turns)}")
    print(f"In a Player Turn, on average: {sum(turn['all'] for turn in turns) / len(turns):.1f}")
    print(f"Public characters for each of {tally['orders']} moves and shots: {tally['text'] / tally['orders']:.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
