"""Random games among Bypass, Crests and walls."""

import random

import pytest

from rules.units.counters import Infantry
from storage.readers.position import check_position
from tests.support.random_play import dice, random_command, with_any_dice

GROUND = """
    terrain K5 woods; terrain L5 stone-building; terrain J5 gully; terrain J6 gully; terrain K7 wooden-building;
    hexside K5 K6 wall; hexside L5 K6 hedge; place 4-6-7 K4 id:a; place 8-1 K4 id:ldr; place 4-6-7 J4 id:b concealed;
    place PzKpfwIVH L4 id:pz vca:se; place 4-4-7 K6 id:c nation:russian; place 4-4-7 J6 id:d nation:russian crest:K6;
    place 2-3-7 L5 id:e nation:russian concealed; start phase:MPh
"""


def edge_orders(t, rng):
    own = [each.name for each in t.game.every(Infantry, t.game.side)]
    orders = []
    for page in ("bypass", "crest") if own else ():
        t.send(f"panel {rng.choice(own)} show:{page}")
        orders += [each.command for each in t.terminal.choices(t.reply) if each.command.startswith("move ")]
    return orders


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_offered_is_accepted_and_nobody_is_left_in_bypass(plain, seed):
    rng = random.Random(seed)
    plain(GROUND)
    offered = 0
    for _ in range(30):
        if rng.random() < 0.2:
            plain.send(f"{random_command(rng, plain.last.state['counters'])} {dice(rng)}")
            continue
        orders = edge_orders(plain, rng) if rng.random() < 0.7 else []
        offered += bool(orders)
        with_any_dice(plain, rng.choice(orders or plain("hint").answer["commands"]), rng)
        check_position(plain.game)
        assert plain.game.phase == "MPh" or not any(each.bypass for each in plain.counters(kind="infantry"))
    assert offered
