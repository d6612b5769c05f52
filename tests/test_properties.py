"""Seeded random games. `--long` plays many more."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.views.rulebook import rulebook
from rules.ammo.benefit import served_by
from rules.engine.command import COMMANDS
from storage.files import MAX_FILE
from storage.readers.position import check_position
from tests.random_play import SET_UP, dice, random_command
from tests.tables import Table


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(150 if metafunc.config.getoption("--long") else 8))


def next_command(t, rng, *, rulings=True):
    """Often a hint, so that games get somewhere."""
    if rng.random() < 0.4:
        return rng.choice(t("hint").answer["commands"])
    command = "undo" if rng.random() < 0.04 else random_command(rng, t.last.state["counters"])
    return command if rulings or not command.startswith("ruling") else "next"


def test_random_play_never_crashes_and_is_stored_whole(t, seed):
    rng = random.Random(seed)
    t(f"{SET_UP}; start")
    for step in range(250):
        before, command = t.game, next_command(t, rng)
        reply = t.send(f"{command} {dice(rng)}")
        assert set(reply.rules) <= rulebook().keys()
        if not reply.ok:
            assert (t.game, reply.rolls) == (before, []), command
        elif step % 5 == 0:
            check_position(t.game)
            reloaded = t.desk.store.load(t.record.id)
            assert reloaded == t.record
            assert list(reloaded.game.counters) == list(t.game.counters)


def test_undo_restores_the_position(t, seed):
    rng = random.Random(seed)
    t(f"{SET_UP}; start")
    positions = []
    for _ in range(80):
        before, command = t.record, next_command(t, rng)
        if command != "undo" and t.send(f"{command} {dice(rng)}") and t.record.tally != before.tally:
            positions.append(before.game)
    for position in reversed(positions):
        t("undo")
        assert t.game == position


def test_the_ammunition_invariants_hold(t, seed):
    rng = random.Random(seed)
    t(f"{SET_UP}; start; replenish su; replenish sig")
    for _ in range(300):
        before, command = t.game, next_command(t, rng, rulings=False)
        if command.startswith("mark") and command.endswith(" ti"):
            continue
        t.send(f"{command} {dice(rng)}")
        game = t.game
        at_work = {id for work in game.work for id in work.parties}
        tied = {c.id for c in game.counters.values() if c.has("ti") and c.kind in ("vehicle", "dump")}
        assert tied == at_work, command
        assert all(len(served_by(game, supply)) <= 2 for supply in game.supplies), command
        assert all(game.counters[work.supply].supply for work in game.work), command
        assert len(game.supplies) <= len(before.supplies) or command.startswith(("supply", "undo")), command


def test_every_hint_is_accepted(t, seed):
    rng = random.Random(seed)
    t(SET_UP)
    for _ in range(25):
        t(f"as {rng.choice(['axis', 'allied', 'all'])}")
        seats, commands = t.terminal.visitor, t("hint").answer["commands"]
        assert 0 < len(commands) <= 25
        for command in commands:
            before = t.record.tally
            t(f"{command} {dice(rng)}")
            if t.record.tally != before:
                t("as all; undo")
                t.terminal.visitor = seats
        t(f"{rng.choice(commands)} {dice(rng)}; as all")
        t.send(f"{random_command(rng, t.last.state['counters'])} {dice(rng)}")


@pytest.mark.parametrize(
    ("phase", "command"),
    [
        ("RPh", "tokill sig 7"),
        ("RPh", "tokill pz 9 weapon:ft"),
        ("RPh", "ift gaz 4 drm:1"),
        ("RPh", "ift pile 2"),
        ("CCPh", "cc foe t"),
        ("PFPh", "fire sig supply:none"),
        ("RPh", "scrounge sq pz"),
    ],
)
def test_odds_agree_with_trying_every_face(t, phase, command):
    t(f"{SET_UP}; start phase:{phase}")
    seen = Counter()
    for faces in product("123456", repeat=3):
        reply = t(f"{command} dice:{','.join(faces)}{',6' * 30}")
        seen[reply.answer.get("result") or str(len(t.counters(kind="weapon")))] += 1
        t("undo")
    assert t(f"odds {command}").answer["odds"] == {result: str(Fraction(n, 216)) for result, n in seen.items()}


HIDDEN = (
    "place SU-152 Q7 id:ambush hidden; place ZIS-5 Q8 id:x hidden; supply x ambush; mark ambush ma-malfunctioned",
    "place squad R2 id:y hidden; place M4 Q5 hidden wreck; dump Q9 SU-152 hidden; place M4 R3 id:su-crew hidden",
)
QUESTIONS = (
    "look",
    "look Q7",
    "log 99",
    "stats",
    "hint",
    "inventory",
    "cover Q9 Q1",
    "cost t Q7",
    "examine ambush",
)


def test_games_that_differ_only_in_hidden_counters_look_alike(desk, seed, tmp_path):
    twins, rng = [Table(desk) for _ in HIDDEN], random.Random(seed)
    for t, hidden in zip(twins, HIDDEN, strict=True):
        t(f"new dice:table date:7/1944; {SET_UP}; as allied; {hidden}; as axis; start")

    def seen(t, command):
        reply = t.send(command)
        return reply, t.reply.public, t.reply.buttons

    for step in range(120):
        command = rng.choice(QUESTIONS) if step % 4 == 0 else next_command(twins[0], rng, rulings=False)
        command = f"{command} {dice(rng)}" if command != "undo" else "look"
        assert seen(twins[0], command) == seen(twins[1], command), command
        if twins[0].last.state["side"] == "allied":
            for t in twins:
                t("as allied; next to:RPh " + dice(random.Random(step)) + "; as axis")
    for verb, option in (
        ("examine", "id"),
        ("move", "hex"),
        ("place", "type"),
        ("tokill", "target"),
        ("do", "command"),
    ):
        offers = [desk.complete(t.terminal.visitor, COMMANDS[verb], option, {option: ""}) for t in twins]
        assert offers[0] == offers[1]
    for command in ("map", "export"):
        files = [t(command) and t.reply.files[0].make(MAX_FILE).replace(t.record.code.encode(), b"") for t in twins]
        assert files[0] == files[1]
