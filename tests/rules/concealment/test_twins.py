"""Games that differ only in what is under a "?" look alike, until a rule shows the difference."""

import random
import re

import pytest

from bot.service.reply import narrate
from rules.core.text import plain
from rules.engine.command import COMMANDS
from rules.engine.language import written
from rules.engine.options import Scope
from rules.engine.views import view
from rules.opponent.player import Opponent
from storage.files import MAX_FILE
from storage.readers.any_file import read_file
from tests.support.random_play import dice, random_command
from tests.support.tables import Table

AXIS = """
    new ground:plain dice:table date:7/1944; terrain K7 woods; terrain J6 stone-building; terrain L7 woods;
    terrain K4 woods; place 4-6-7 K4 id:sq nation:german; place LMG K4 id:lmg holder:sq;
    place 9-1 K4 id:ldr nation:german; place PzIVH J4 id:pz vca:se; place 4-6-7 L5 id:sq2 nation:german;
    place 4-4-7 Q9 id:known nation:russian; as allied
"""
UNDER_THEM = (
    "place dummy K7 id:secret-a; place dummy K7 id:secret-b; place dummy J6 id:secret-c",
    "place 4-4-7 K7 id:secret-a nation:russian concealed; place LMG K7 id:secret-b holder:secret-a;"
    "mark secret-b malfunctioned; place 10-2 J6 id:secret-c nation:russian concealed",
    'place T-70 J6 id:secret-c vca:nw concealed; place "45mm PTP obr. 32" K7 id:secret-a vca:nw concealed',
)
QUESTIONS = (
    *("look", "look K7", "look J6", "look sq", "examine ?K7", "examine secret-a", "hint", "log 99", "stats"),
    *("inventory", "aim sq,lmg,ldr K7", "aim pz J6", "aim pz J6 vehicle", "aim pz K7 area", "odds fire sq2 J6"),
    *("aim sq2 J6 weapon:pf vehicle", "targets sq", "targets pz", "cost sq2 K6,K7", "cost pz J5,J6", "cover K7 K4"),
    *(
        "los K4 K9",
        "why fire sq secret-a",
        "odds move sq2 K6,K7",
        "panel",
        "panel sq",
        "panel pz",
        "where is the enemy",
    ),
    *("eliminate ?J6", "mark ?K7 broken", "shoot the tank", "what is in K7"),
)
# These are the words in which a rule shows what a "?" covers.
SHOWN = re.compile("is revealed|hid (a|[0-9]+) dumm|better protected|makes that a|its strength|Search|PAATC")


def twins(desk, then):
    tables = [Table(desk) for _ in UNDER_THEM]
    for t, counters in zip(tables, UNDER_THEM, strict=True):
        t(f"{AXIS}; {counters}; as all; {then}; as axis")
    return tables


def seen(t, command):
    reply = t.send(command)
    panel = t.terminal.choices(t.reply) if reply.ok and (t.reply.public or t.reply.screen) else ()
    return reply, narrate(t.reply.public), t.reply.buttons, t.reply.discreet, panel


def assert_alike(tables, command):
    first, *others = (seen(t, command) for t in tables)
    assert all(other == first for other in others), command
    assert "secret-" not in str(first).replace(command.split()[-1], ""), command


def test_every_question_and_refusal_is_alike(desk):
    tables = twins(desk, "start phase:PFPh")
    for question in QUESTIONS:
        assert_alike(tables, question)


def test_completions_pictures_and_exports_are_alike(desk):
    tables = twins(desk, "start phase:PFPh")
    for verb, option, given in (("fire", "target", {"id": "pz"}), ("examine", "id", {}), ("cc", "target", {})):
        offers = [desk.complete(t.terminal.visitor, COMMANDS[verb], option, given | {option: ""}) for t in tables]
        assert offers[0] == offers[1] == offers[2]
    for command in ("map", "export"):
        files = [t(command) and t.reply.files[0].make(MAX_FILE) for t in tables]
        assert len({file.replace(t.record.code.encode(), b"") for t, file in zip(tables, files, strict=True)}) == 1
    assert read_file("game.json", files[0])


def test_fire_with_no_effect_and_every_wait_are_alike(desk):
    tables = twins(desk, "start phase:RPh")
    for order in ("next", "fire pz J6 vehicle dice:6,4", "fire sq,lmg K7 dice:6,4", "next", "move sq2 L6"):
        assert_alike(tables, order)
    assert {t.game.waiting_for for t in tables} == {"allied"}


def test_a_step_under_a_question_mark_is_told_alike(desk):
    tables = twins(desk, "start side:allied phase:MPh")[:2]
    for t, movers in zip(tables, ("secret-a,secret-b", "secret-a"), strict=True):
        t(f"as allied; move {movers} L7 assault")
    channel = [plain(narrate(t.reply.public)) for t in tables]
    assert channel[0] == channel[1]
    assert 'A "?" moves from K7 to L7 by Assault Movement.' in channel[0]
    for command in ("as axis", "look", "aim sq2 L7", "fire sq2 L7 dice:6,5", "pass", "log 99"):
        assert_alike(tables, command)


@pytest.mark.parametrize("phase", ["PFPh", "MPh", "APh"])
def test_the_computer_gives_the_same_order(desk, phase):
    views = [view(t.game, frozenset({"axis"})) for t in twins(desk, f"start phase:{phase}")]
    orders = {written(Opponent("axis").next_order(Scope(game, frozenset({"axis"}))).action, game) for game in views}
    assert len(orders) == 1


def test_random_orders_are_alike_until_a_rule_shows_the_difference(desk, long):
    tables, rng = twins(desk, "start phase:PFPh"), random.Random(1)
    for _ in range(400 if long else 20):
        order = random_command(rng, tables[0].last.state["counters"])
        order = rng.choice(tables[0]("hint").answer["commands"]) if rng.random() < 0.4 else order
        order, before = f"{order} {dice(rng)}", [t.record.tally for t in tables]
        replies = [seen(t, order) for t in tables]
        if any(SHOWN.search(reply[0].text) for reply in replies):
            for t, tally in zip(tables, before, strict=True):
                t("as all; undo; as axis" if t.record.tally != tally else "look")
        else:
            assert replies[0] == replies[1] == replies[2], order
