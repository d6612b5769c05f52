"""The seeds, tables and loops of the random games."""

import random

import pytest
from hypothesis import settings

from storage.readers.position import check_position
from tests.support.random_play import BATTLE, dice, random_command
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


def any_command(t, rng):
    """A random command, never as a ruling."""
    return random_command(rng, t.last.state["counters"]).removeprefix("ruling ").removesuffix(" reason:test")


def any_hint(t, rng):
    """One of the hints. If that only lists more commands, it is one of those."""
    hint = rng.choice(t("hint").answer["commands"])
    return rng.choice(t(hint).answer["commands"] or [hint]) if hint.startswith(("targets", "hint")) else hint


def give(t, command, faces):
    """Gives the command with the dice, or else without, since an attack that is only declared takes none."""
    reply = t.send(f"{command} {faces}")
    return reply if reply.ok else t.send(command)


def play_at_random(t, next_command, rng, steps):
    """Yields each command once it has been given. The position must be sound at the end."""
    for _ in range(steps):
        command = next_command(t, rng)
        t.send(f"{command} {dice(rng)}")
        yield command
    check_position(t.game)


def assert_twins_look_alike(twins, next_command, rng, steps, questions):
    """Gives two games the same commands, every third of them a question, and compares the replies."""
    for step in range(steps):
        asked = rng.choice(questions)
        command = f"{next_command(twins[0], rng)} {dice(rng)}" if step % 3 else asked
        assert twins[0].send(command) == twins[1].send(command), command


def assert_is_sound_and_stored(t):
    check_position(t.game)
    assert t.desk.store.load(t.record.id) == t.record
