"""Random games, the same ones on every run. `--long` plays ten times as many."""

import random
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.service.reply import narrate
from bot.views.rulebook import rulebook
from rules.ammo.benefit import served_by
from rules.core.text import plain
from rules.engine.command import COMMANDS
from storage.files import MAX_FILE
from storage.readers.position import check_position
from tests.support.random_games import moves, random_games, table
from tests.support.random_play import SET_UP, dice, random_command, with_any_dice
from tests.support.tables import entries


def next_command(t, rng, *, rulings=True):
    """Often a hint, so that games get somewhere."""
    if rng.random() < 0.4:
        hint = rng.choice(t("hint").answer["commands"])
        return rng.choice(t(hint).answer["commands"] or [hint]) if hint.startswith("targets") else hint
    command = "undo" if rng.random() < 0.04 else random_command(rng, t.last.state["counters"])
    return command if rulings or not command.startswith("ruling") else "next"


@random_games(200)
def test_random_play_never_crashes_and_is_stored_whole(desk, seeds):
    t = table(desk, f"{SET_UP}; start", seeds)
    for step, rng in enumerate(moves(seeds)):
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


@random_games(80)
def test_undo_restores_the_position(desk, seeds):
    t, positions = table(desk, f"{SET_UP}; start", seeds), []
    for rng in moves(seeds):
        before, command = t.record, next_command(t, rng)
        # `undo` passes over secret orders, and an order to "everyone" is several, each with its own `undo`.
        is_secret = getattr(COMMANDS[command.split()[0]], "secret", False)
        if command != "undo" and not is_secret and "everyone" not in command:
            t.send(f"{command} {dice(rng)}")
            positions += [before.game] * (t.record.tally != before.tally)
    for position in reversed(positions):
        t("undo")
        assert t.game == position


@random_games(200)
def test_the_ammunition_invariants_hold(desk, seeds):
    t = table(desk, f"{SET_UP}; start; replenish su; replenish sig", seeds)
    for rng in moves(seeds):
        before, command = t.game, next_command(t, rng, rulings=False)
        if command.startswith("mark") and command.endswith(" ti"):
            continue
        t.send(f"{command} {dice(rng)}")
        game = t.game
        at_work = {id for work in game.work for id in work.parties}
        tied = {c.serial for c in game.counters.values() if c.has("ti") and c.kind in ("vehicle", "dump")}
        assert tied == at_work, command
        assert all(len(served_by(game, supply)) <= 2 for supply in game.supplies), command
        assert all(game.counters[work.supply].supply for work in game.work), command
        assert len(game.supplies) <= len(before.supplies) or command.startswith(("supply", "undo")), command


@random_games(20)
def test_every_hint_is_accepted(desk, seeds):
    t = table(desk, SET_UP, seeds)
    for rng in moves(seeds):
        t(f"as {rng.choice(['axis', 'allied', 'all'])}")
        seats, commands = t.terminal.visitor, t("hint").answer["commands"]
        assert 0 < len(commands) <= 25
        for command in [] if t.game.plot.orders else commands:  # With a plot, `undo` takes back its last order.
            before = t.record.tally
            with_any_dice(t, command, rng)
            if t.record.tally != before:
                t("as all; undo")
                t.terminal.visitor = seats
        with_any_dice(t, rng.choice(commands), rng)
        t("as all")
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
        seen[reply.answer.get("result") or str(len(t.counters(kind="weapon", hex="K5")))] += 1
        t("undo")
    assert t(f"odds {command}").answer["odds"] == {result: str(Fraction(n, 216)) for result, n in seen.items()}


COVER = "terrain Q7 orchard; terrain Q8 orchard; terrain R3 orchard"  # In a battle no vehicle can hide in the open.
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
    "panel t",
    "panel ambush",
)


@random_games(100)
def test_games_that_differ_only_in_hidden_counters_look_alike(desk, seeds):
    twins = [table(desk, f"{SET_UP}; {COVER}; as allied; {hidden}; as axis; start", seeds) for hidden in HIDDEN]

    def seen(t, command):
        reply = t.send(command)
        return reply, narrate(t.reply.public), t.reply.buttons, t.reply.discreet, t.terminal.choices(t.reply)

    for step, rng in enumerate(moves(seeds)):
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


LURKERS = """
    define Nobody nation:russian; define Nemo nation:german; as allied; place Nobody K6 id:lurk-a hidden;
    place SU-152 K7 id:lurk-b hidden; dump L5 SU-152 id:lurk-c hidden; place squad J5 id:lurk-d hidden;
    as axis; place Nemo K7 id:lurk-e hidden; place Blitz K4 id:lurk-f wreck hidden; place squad L5 id:lurk-g hidden
"""
FIGURES = {"armor": "none", "drive": "tracked", "turret": "T"}


@random_games(150)
def test_among_hidden_counters_every_roll_is_kept_and_told_once_and_none_is_named(desk, seeds):
    """Some lack figures, so that an action can be caught short after it has rolled."""
    t = table(desk, f"{SET_UP}; {LURKERS}; as all; start", seeds)
    for rng in moves(seeds):
        if wanted := t.game.interrupted:
            figures = " ".join(f"{figure}:{FIGURES.get(figure, 2)}" for figure in wanted.figures)
            t(f"as {wanted.side}; define {wanted.type} {figures} {dice(rng)}")
            continue
        t(f"as {rng.choice([t.game.side, t.game.side, 'axis', 'allied', 'all'])}")
        before, command = t.record, next_command(t, rng, rulings=False)
        t.send(f"{command} {dice(rng)}")
        if t.record.tally == before.tally or command == "undo":
            continue
        public, rolls = plain(narrate(t.reply.public)), entries(t)[-1].rolls
        sums = (roll for roll in rolls if len(roll.faces) == 2 and not command.startswith("unbog"))  # D8.3 multiplies.
        for (colored, white), times in Counter(roll.faces for roll in sums).items():
            assert public.count(f"{colored}+{white}") == times, command
        in_view = {c.name for game in (before.game, t.game) for c in game.counters.values() if not c.hidden}
        in_view |= set(re.findall(r"(\S+) \(.*\) is revealed", public))
        hidden = {c.name for c in t.game.counters.values() if c.hidden and c.name.startswith("lurk")} - in_view
        assert not hidden.intersection(re.findall(r"[\w-]+", public + " ".join(t.reply.buttons if public else ()))), (
            command
        )
