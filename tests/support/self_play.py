"""Whole battles against the computer, with seeded dice."""

import random
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from tests.support.tables import Table

MOST_COMMANDS = 3000


class Outcome(NamedTuple):
    winner: str
    refused: int  # The computer gave this many orders that the rules would not take.
    table: Table


@contextmanager
def seeded_dice(seed):
    """The bot's dice all come from its chain's code and secrets."""
    rng = random.Random(seed)
    with patch("secrets.token_hex", lambda size: rng.randbytes(size).hex()):
        yield


def against_itself(desk, battle, seed):
    return _play(desk, f"new {battle} play:both", seed, lambda t: "auto")


def against_random_hints(desk, battle, computers_side, seed):
    rng = random.Random(seed)

    def any_hint(t):
        """It follows any list that a hint opens."""
        command = "hint"
        while command.startswith(("hint", "targets")):
            command = rng.choice(t(command).answer["commands"] or ["hint"])
        return command

    return _play(desk, f"new {battle} play:{'allied' if computers_side == 'axis' else 'axis'}", seed, any_hint)


def _play(desk, new, seed, choose):
    t, refused = Table(desk), 0
    with seeded_dice(f"{new} {seed}"):
        reply = t(new)
        for _ in range(MOST_COMMANDS):
            refused += reply.answer.get("refused", 0)
            if reply.state["winner"]:
                return Outcome(reply.state["winner"], refused, t)
            reply = t(choose(t))
    raise AssertionError(f"{new} with seed {seed} does not end")
