"""Random games under a card, in which AFV are Recalled with passengers, Riders and a Gun in tow."""

import random

from tests.support.cards import card, group, lay
from tests.support.random_games import any_command, any_hint, assert_is_sound_and_stored, give
from tests.support.random_play import HEXES, dice
from tests.support.tables import Table

CARD = card(
    "turns = 20",
    group("hans", "axis", "4-6-7", setup='"A0-H10"'),
    group("ivan", "allied", "4-4-7", setup='"Q0-GG10"'),
)
FIELD = """
    put hans1 G5; put ivan1 Q5; terrain J5 woods; terrain H4 stone-building; place T-70 I6 wreck;
    place PzIVH K5 id:pz vca:e; place 4-6-7 K5 id:riders nation:german; load riders pz rider;
    place SPW251/1 K6 id:ht vca:e; place "PaK 38" K6 id:gun; load gun ht; place 2-4-7 K6 id:hs nation:german;
    load hs ht; mark hs broken; place T-34/85 L5 id:t34 vca:w; mark t34 motion; place 6-2-8 J7 id:smg nation:russian;
    battery 80 nation:russian observer:M1 level:2; place FFEC G8 battery:arty
"""
RECALLED = ("pz", "ht", "t34")
ORDERS = (
    *("move pz off", "move ht off", "move t34 off", "move pz {}", "move ht {}", "move t34 {} overrun", "stop ht"),
    *("unload riders", "unload gun", "unload gun-crew", "unload hs", "load riders pz rider", "move riders {}"),
    *("fire riders smg", "fire smg ht", "fire smg pz", "fire t34 pz", "fire pz t34", "motion pz", "pass", "next"),
)


def next_command(t, rng):
    if rng.random() < 0.7:
        return rng.choice(ORDERS).format(rng.choice(HEXES))
    return any_command(t, rng) if rng.random() < 0.5 else any_hint(t, rng)


def is_under_way(t, id):
    vehicle = t.last.state["counters"].get(id)
    stays = {"exited", "abandoned", "shocked", "uk"}
    return bool(vehicle) and "recalled" in vehicle["markers"] and not stays & set(vehicle["markers"])


def test_recalled_afv_reach_no_dead_end_and_get_off_the_map(desk, long):
    for seed in range(10 if long else 2):
        t, rng = Table(desk), random.Random(seed)
        lay(t, CARD)(FIELD)
        t("; ".join(f"mark {id} recalled; unmark {id} stunned" for id in RECALLED) + "; start phase:PFPh")
        for _ in range(30):
            t(f"as {t.game.waiting_for if seed % 2 else 'all'}")
            give(t, next_command(t, rng), dice(rng))
        t("as all")
        last = t.game.turn + 4
        while t.game.turn < last and any(is_under_way(t, id) for id in RECALLED):
            assert give(t, "next", dice(rng)).ok or give(t, "pass", dice(rng)).ok
        assert not any(is_under_way(t, id) for id in RECALLED)
        assert_is_sound_and_stored(t)
