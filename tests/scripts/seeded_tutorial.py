"""`python -m tests.scripts.seeded_tutorial [PLAYS]`: how often a pupil finishes the tutorial, with seeded dice."""

import random
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bot.service.desk import Desk
from bot.service.failures import WENT_WRONG
from tests.support.random_play import random_command
from tests.support.tables import Table

MOST_INPUTS = 60
WHIMS = (
    *("wait", "next", "end turn", "pass", "pass all", "undo", "yes", "again", "hint", "score", "away", "ask 100"),
    *("attack the tank", "fire howitzer zis", "fire howitzer t34", "fire panther zis", "fire squad t34"),
    *("panther, go north", "panther, go east", "panther, go south", "drive the panther to A1", "abandon panther"),
    *("squad, go east", "squad, go west", "move sergeant E7", "drive opel to G5", "drive howitzer to A5"),
    *("push the wreck", "search the wreck", "reload the howitzer", "rout squad", "rally squad", "move t34 J4"),
)


class Pupil:
    """Types what the game last told him to, or at times whatever comes into his head."""

    def __init__(self, desk, seed, faces="123456"):
        self.table, self.rng, self.faces = Table(desk), random.Random(seed), faces
        self.said = self.table("new tutorial dice:table").text

    @property
    def outcome(self):
        return self.table.game.scenario.outcome

    def type(self, text):
        rolls = text.split()[0] not in ("undo", "yes", "hint", "score", "ask", "look")
        dice = f" dice:{','.join(self.rng.choices(self.faces, k=40))}" if rolls else ""
        answer = self.table.send(text + dice)
        self.said += f"\n> {text}\n{answer.text}"
        assert WENT_WRONG not in answer.text, self.said
        return self.type("resume") if "`resume dice:?`" in answer.text else answer

    def obey(self):
        """Types the words that end the last prompt."""
        prompts = re.findall(r"(?:To go on|next turn)[^:\n]*: `([^`]+)`", self.said)
        self.type(prompts[-1])

    def wander(self):
        if self.rng.random() < 0.8:
            self.type(self.rng.choice(WHIMS))
        else:
            self.table.send("look")
            self.type(random_command(self.rng, self.table.last.state["counters"]))

    def finish(self, whims=0):
        """Plays to the end, with that many whims on the way."""
        obeyed = 0
        while not self.outcome and obeyed < MOST_INPUTS:
            if whims and self.rng.random() < 0.6:
                whims -= 1
                self.wander()
                self.type("look")
            else:
                obeyed += 1
                self.obey()
        return self.outcome


if __name__ == "__main__":
    plays = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder, "games.db"))) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        for whims in (0, 25):
            stuck, skipped = [], 0
            for seed in range(plays):
                pupil = Pupil(desk, seed)
                stuck += [seed] if pupil.finish(whims) != "win" else []
                skipped += "skip that step" in pupil.said
            print(
                f"{whims} whims: {plays - len(stuck)} of {plays} finish, {skipped} with a step skipped. {stuck or ''}"
            )
