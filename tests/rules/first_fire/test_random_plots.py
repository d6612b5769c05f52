"""Random plots between two seats: edited, held, set aside, given ahead and undone."""

import random

import pytest

from rules.core.phases import PHASES
from rules.core.text import plain
from rules.first_fire.plotted import as_call, own_serials
from storage.files import MAX_FILE
from storage.readers.export import read_export
from storage.readers.position import check_position
from tests.support.self_play import seeded_dice
from tests.support.tables import Table

FIELD = """new ground:plain date:7/1944; wind none; terrain L6 woods; place 4-6-7 K8 id:a; place 8-1 K8 id:ldr;
    place 4-6-7 K9 id:b; place 4-6-7 L8 id:c; place "SPW 251/1" J8 id:ht vca:ne; place 4-6-7 J8 id:p; load p ht;
    place 4-4-7 K3 id:r nation:russian; place 4-4-7 L2 id:s nation:russian; place 4-4-7 J3 id:spy nation:russian hidden;
    start phase:MPh"""


def a_move(rng):
    units = rng.choice(["a", "a,ldr", "b", "c", "ht", "p"])
    return f"move {units} {rng.choice(['K7', 'K6', 'L7', 'L6', 'J7', 'J6', 'K8', 'K8,K7', 'K7,K6', 'L7,L6'])}"


def attackers_order(rng):
    edits = ["hold", "resume", "resume", "undo", f"plot drop:{rng.choice(['1', '2', 'a', 'ldr', 'b'])}"]
    ahead = ["next", "next", "next to:APh", "fire c r"]
    others = ["stop ht", "unload p", f"plot {rng.choice(['careful', 'brisk', 'brisk'])}"]
    return a_move(rng) if rng.random() < 0.5 else rng.choice([*edits, *ahead, *others])


def defenders_order(t, rng):
    shots = [each for each in t("look") and t.reply.buttons if each.startswith("fire")]
    passes = ["pass", "pass step", "pass all"]
    return rng.choice([*shots[:3], *passes, f"ask {rng.choice([0, 5, 70])}"])


def unstarted(game):
    return [order for order in game.orders_of("axis").plot.all_orders if not order.begun]


def assert_is_in_order(game):
    plot = game.orders_of("axis").plot
    assert game.decision or not plot.orders
    for orders in (plot.orders, plot.held):
        places = [(PHASES.index(order.phase), order.verb == "next") for order in orders]
        assert places == sorted(places)


def assert_nothing_is_lost_unsaid(before, after, told):
    for order in unstarted(before):
        kept = any(order.verb == each.verb and own_serials(order) <= own_serials(each) for each in unstarted(after))
        assert kept or plain(str(as_call(order, before))) in told or "more" in told


@pytest.mark.parametrize("seed", [*range(5), 49])
def test_a_plot_stays_in_order_loses_nothing_and_is_its_authors_secret(desk, seed):
    rng, t = random.Random(seed), Table(desk)
    with seeded_dice(seed):
        t(FIELD)
        for _ in range(70):
            before = t.game
            if before.side != "axis" or before.phase == "setup":
                break
            seat = rng.choices(["axis", before.waiting_for, "referee"], [5, 4, 1])[0]
            t(f"as {seat}")
            command = {"axis": attackers_order(rng), "referee": "undo"}.get(seat) or defenders_order(t, rng)
            reply = t.send(command)
            heard = " ".join(line.text for line in t.reply.public) + (reply.text if seat == "allied" else "")
            assert not any(word in heard for word in ("aside", "plot", "`hold`", "Dropped", "Cut short")), heard
            if "request" in reply.answer:
                t("as allied; decline")
            elif seat == "referee" and reply.ok:
                assert_nothing_is_lost_unsaid(before, t.game, reply.text)
            assert_is_in_order(t.game)
            check_position(t.game)
    for seat in ("axis", "allied", "all"):
        t(f"as {seat}; export")
        check_position(read_export(t.reply.files[0].make(MAX_FILE)).position)


@pytest.mark.parametrize("seed", range(6))
def test_the_mph_and_dfph_change_hands_at_most_four_times(desk, seed):
    rng, t, turns = random.Random(seed), Table(desk), ["axis"]
    with seeded_dice(seed):
        t(FIELD)
        while t.game.phase in ("MPh", "DFPh"):
            assert len(turns) <= 5
            t(f"as {turns[-1]}")
            if turns[-1] == "allied":
                t.send(defenders_order(t, rng))
            else:
                for _ in range(8):
                    t.send(a_move(rng))
                assert t.send(rng.choice(["resume", "next"])).ok or t("next")
                if t.game.waits_on_a_step and not any(order.verb == "next" for order in t.game.plot.orders):
                    t("next")
            turns += {t.game.waiting_for} - {turns[-1]}
    assert len(turns) in (3, 5)
