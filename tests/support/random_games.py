"""The seeds and tables of the random games."""

import random

import pytest
from hypothesis import settings

from tests.support.random_play import BATTLE
from tests.support.tables import Table


def random_games(length):
    """Each command comes from a seed of its own, so a failing game can be cut down by leaving seeds out."""
    games = [random.Random(f"{length} {game}") for game in range(settings().max_examples // 10)]
    return pytest.mark.parametrize("seeds", [[game.randrange(2**16) for _ in range(length)] for game in games])


def moves(seeds):
    return map(random.Random, seeds)


def table(desk, script, seeds=(0,)):
    """Half the games are battles, on ground with a little of everything."""
    t = Table(desk)
    t(f"new dice:table date:7/1944; {BATTLE if sum(seeds) % 2 else ''}; {script}")
    return t
