"""Random games among upper floors, rowhouses and a factory."""

import random
import re

from rules.board.buildings import locations_of
from tests.support.random_games import any_command, any_hint, assert_twins_look_alike, play_at_random
from tests.support.tables import Table

TOWN = """
    new ground:plain dice:table date:7/1944;
    terrain K4 stone-building floors:2 stairwell; terrain K5 stone-building floors:2;
    terrain J4 stone-building floors:2;
    terrain K7 wooden-building floors:1; terrain L6 wooden-building floors:1; hexside K7 L6 rowhouse;
    terrain H3 factory; terrain H4 factory;
    place 4-6-7 K4 id:a; place 4-6-7 K5h1 id:b; place 9-1 K5h1 id:ldr; place MMG K5h1 id:mg holder:b;
    place 4-6-7 J4h2 id:c; place DC J4h2 id:dc holder:c; place PzIVH J6 id:pz vca:ne; place 5-4-8 H4 id:d;
    place 4-4-7 K4h2 id:w nation:russian; place 6-2-8 K7 id:x; place FT K7 id:ft holder:x;
    place 4-4-7 L6h1 id:y nation:russian; place 4-4-7 H3 id:z nation:russian
"""
LURKERS = ("terrain Q5 stone-building floors:2 stairwell", "place 4-4-7 Q5{} id:lurker nation:russian hidden")


def next_command(t, rng):
    if rng.random() < 0.6:
        return any_hint(t, rng)
    command = any_command(t, rng)
    return re.sub(r"\b[J-L][4-7]\b(?!/)", lambda hex: hex[0] + rng.choice(["", "", "h1", "h2"]), command)


def test_nobody_ends_on_a_floor_that_is_not_there(desk):
    t, rng = Table(desk), random.Random(1)
    t(f"{TOWN}; start")
    for command in play_at_random(t, next_command, rng, 50):
        game = t.game
        floors = (len(locations_of(game.ground, each.hex)) > each.floor for each in game.counters.values())
        assert all(floors), command


def test_games_that_differ_only_in_a_hidden_units_floor_look_alike(desk):
    twins, rng = [Table(desk), Table(desk)], random.Random(0)
    for t, floor in zip(twins, ("", "h2"), strict=True):
        t(f"{TOWN}; {LURKERS[0]}; as allied; {LURKERS[1].format(floor)}; as axis; start")
    questions = ("look Q5", "look Q5h2", "aim b Q5h2", "los c Q5h1", "look b")
    assert_twins_look_alike(twins, next_command, rng, 40, questions)
