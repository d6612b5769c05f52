"""Random games among fortifications."""

import random
import re

from tests.support.random_games import any_command, any_hint, assert_twins_look_alike, play_at_random
from tests.support.tables import Table

LINE = """
    new ground:plain dice:table date:7/1944;
    terrain K4 road; terrain K5 road; hexside K4 K5 road; terrain L6 stone-building; terrain J7 woods; terrain H3 woods;
    place roadblock K5 id:logs across:K4 side:allied; place fortified L6 side:allied hidden;
    place pillbox J6 id:box side:allied factors:1+3+5 vca:nw; place foxhole K6 id:fox side:allied;
    place trench K7 id:ditch side:allied; place wire J5 id:coil side:allied; place mines L5 side:allied factors:6;
    place at-mines J4 side:allied factors:2; place 4-4-7 J6 id:w nation:russian inside:box; place MMG J6 holder:w;
    place 4-4-7 K6 id:x nation:russian inside:fox; place 4-4-7 L6 id:y nation:russian;
    place 6-2-8 K7 id:z inside:ditch; place 4-6-7 J4 id:a; place 9-1 J4 id:ldr; place DC J4 id:dc holder:a;
    place 4-6-7 K4 id:b; place 5-4-8 L4 id:c; place FT L4 id:ft holder:c; place PzIVH K3 id:pz vca:se; objective K6
"""
SECRETS = ("place mines Q5 side:allied factors:6", "place mines R8 side:allied factors:12")


def next_command(t, rng):
    if rng.random() < 0.6:
        return any_hint(t, rng)
    command = any_command(t, rng)
    return re.sub(r"\b[J-L][4-7]$", lambda hex: rng.choice([hex[0], "box", "fox", "ditch", "coil"]), command)


def test_whoever_is_inside_a_fortification_is_in_its_hex(desk):
    t, rng = Table(desk), random.Random(1)
    t(f"{LINE}; start")
    for command in play_at_random(t, next_command, rng, 40):
        assert all(t[each.inside].hex == each.hex for each in t.counters() if each.inside), command


def test_games_that_differ_only_in_hidden_mines_look_alike(desk):
    twins, rng = [Table(desk), Table(desk)], random.Random(1)
    for t, secret in zip(twins, SECRETS, strict=True):
        t(f"{LINE}; as allied; {secret}; as axis; start")
    assert_twins_look_alike(twins, next_command, rng, 18, ("look Q5", "cost pz Q5", "cover Q5 K4", "look"))
