"""Whole battles on the built-in maps, with Infantry, Guns and vehicles, played by the bot's own hints."""

import random

import pytest

from bot.views.rulebook import rulebook
from storage.readers.position import check_position
from tests.support.battles import an_order, lay_battle
from tests.support.random_play import with_any_dice

ORDERS_IN_A_PHASE = 6


def dice(rng):
    return f"dice:{','.join(rng.choices('123456', k=100))}"


@pytest.mark.parametrize("board", ["village", "river", "ridge"])
def test_a_battle_goes_on_with_no_crash_and_no_dead_end(desk, board, long):
    cited = set()
    for seed in range(20 if long else 1):
        rng = random.Random(f"{board}{seed}")
        t = lay_battle(desk, board, rng)
        while t.game.turn <= 3:
            for _ in range(ORDERS_IN_A_PHASE):
                if command := an_order(t, rng):
                    cited |= set(with_any_dice(t, command, rng, dice).rules)
            cited |= set(t(f"next {dice(rng)}").rules)
            check_position(t.game)
            assert desk.store.load(t.record.id) == t.record
    assert cited <= rulebook().keys()
    assert {"C3.3", "A7.3", "A10.1"} <= cited
