"""Random games among platoons, dispensers, Motion attempts and Gun Duels."""

import random

from tests.support.random_games import any_command, assert_is_sound_and_stored, give
from tests.support.random_play import HEXES, dice
from tests.support.tables import Table

FIELD = """
    new ground:plain dice:table date:7/1944 first:allied; terrain J5 woods; terrain L6 stone-building; terrain K3 woods;
    place "T-34 M41" K2 id:a vca:se; place T-70 K1 id:b vca:se; place M4 J1 id:c vca:se; mark a radioless;
    mark b radioless; place 4-4-7 K2 id:sq nation:russian; load sq a rider; place PzIVH K7 id:pz vca:nw; expose pz;
    place Panther J7 id:cat vca:e; place "PaK 38" L7 id:gun vca:w; place 4-6-7 L6 id:men; place LMG L6 holder:men
"""
ORDERS = (
    *("move a,b {}", "move a,b,c {} duel", "move b,c {}", "move c {} duel", "move a {} duel", "move pz,cat {} duel"),
    *("stop b", "smoke c {}", "smoke pz", "smoke cat", "smoke pz grenade", "motion pz vca:e", "motion cat,pz"),
    *("fire gun a", "fire pz c", "fire cat b", "fire men c", "fire c pz", "fire a gun", "watch pz", "watch cat smoke"),
    *("watch pz motion need:1", "move pz {} duel", "motion c", "pass", "pass"),
)


def next_command(t, rng):
    if rng.random() < 0.75:
        return rng.choice(ORDERS).format(rng.choice([*HEXES, "L2", "L3", "L4", "J2", "J3"]))
    if rng.random() < 0.5:
        return any_command(t, rng)
    return rng.choice(t("hint").answer["commands"] or ["look"])


def test_no_order_crashes_and_the_position_stays_sound(desk, long):
    for seed in range(10 if long else 1):
        t, rng = Table(desk), random.Random(seed)
        t(f"{FIELD}; start side:allied phase:MPh")
        for _ in range(50):
            t(f"as {t.game.waiting_for if seed % 2 else 'all'}")
            give(t, next_command(t, rng), dice(rng))
        assert_is_sound_and_stored(t)


def test_games_that_differ_only_in_a_hidden_vehicle_look_alike(desk):
    twins, rng = [Table(desk), Table(desk)], random.Random(1)
    for t, secret in zip(twins, ("Tiger", "Blitz"), strict=True):
        t(f"{FIELD}; terrain Z5 woods; terrain Y5 woods; as axis; place {secret} Z5 hidden; as allied")
        t("start side:allied phase:MPh")
    for _ in range(15):
        command, faces = next_command(twins[0], rng), dice(rng)
        assert give(twins[0], command, faces) == give(twins[1], command, faces), command
