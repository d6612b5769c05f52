"""Snipers, Heat of Battle and prisoners tell the enemy nothing of what is hidden or under a "?"."""

import pytest

from bot.service.reply import narrate
from tests.support.tables import Table

AXIS = """
    new ground:plain dice:table date:7/1944; terrain K7 woods; terrain O7 woods; army axis sniper:7;
    place sniper K5 id:sn side:axis; place 4-6-7 K4 id:sq nation:german; place 4-4-7 Q9 id:known nation:russian
"""
SQUAD = "place 4-4-7 K7 id:secret-a nation:russian concealed"
DUMMY = "place dummy K7 id:secret-a side:allied"
LURKER = "place 10-2 K6 id:secret-b nation:russian hidden"
ELSEWHERE = "place 10-2 A1 id:secret-b nation:russian hidden"
QUESTIONS = ("look", "look K7", "log 99", "stats", "hint", "panel", "odds fire sq K7")


def twins(desk, secrets, then):
    tables = [Table(desk) for _ in secrets]
    for t, secret in zip(tables, secrets, strict=True):
        t(f"{AXIS}; as allied; {secret}; as all; {then}; as axis")
    return tables


def assert_alike(tables, *commands):
    for command in (*commands, *QUESTIONS):
        first, *others = ((t.send(command), narrate(t.reply.public), t.reply.buttons) for t in tables)
        assert all(other == first for other in others), command
        assert "secret-" not in str(first) and (first[0].ok or command in QUESTIONS), command


def allied_order(tables, order):
    """Gives an order for the Allied side, and compares what the channel is told of it."""
    told = {t(f"as allied; {order}") and narrate(t.reply.public) for t in tables}
    assert len(told) == 1 and "secret-" not in told.pop()
    assert_alike(tables, "as axis")


def test_a_sniper_is_placed_alike(desk):
    tables = twins(desk, (f"{SQUAD}; {LURKER}", f"{DUMMY}; {ELSEWHERE}"), "remove sn; start")
    assert_alike(tables, "examine axis-sniper")


def test_a_sniper_passes_over_a_hidden_unit(desk):
    tables = twins(desk, (LURKER, ELSEWHERE), "start side:allied phase:PFPh")
    allied_order(tables, "check known tc dice:3,4,1,4,1")
    assert tables[0].has("known", "broken")


def test_a_sniper_who_picks_the_known_unit_learns_nothing_of_the_rest(desk):
    secrets = f"{SQUAD}; place 2-3-7 K7 id:secret-b nation:russian concealed", f"{DUMMY}; place dummy K7 side:allied"
    tables = twins(desk, secrets, "put known K7; start side:allied phase:PFPh")
    allied_order(tables, "check known tc dice:3,4,2,4,2,6,1")
    assert tables[0].has("known", "pinned")


def test_a_snipers_pin_out_of_sight_names_nobody(desk):
    other = SQUAD.replace("4-4-7", "3-2-8")
    tables = twins(desk, (SQUAD, other), "mark sq broken; start side:allied phase:PFPh")
    allied_order(tables, "check known tc dice:3,4,2,4,2")
    assert "pinned" in tables[0]("log 99").text


@pytest.mark.parametrize("heat", ["1,1", "2,3"])
def test_heat_of_battle_under_a_question_mark_is_private(desk, heat):
    tables = twins(desk, (SQUAD, SQUAD.replace("4-4-7", "5-2-7")), "mark sq broken; start side:allied phase:PFPh")
    allied_order(tables, f"check secret-a dice:1,1,{heat}")


@pytest.mark.parametrize("secrets", [(SQUAD, DUMMY), (LURKER, ELSEWHERE)])
def test_going_berserk_and_charging_go_by_known_enemies_only(desk, secrets):
    tables = twins(desk, secrets, "put known K1; start phase:PFPh")
    assert_alike(tables, "check sq dice:1,1,5,5", "next", "panel sq", "why berserk sq K7", "berserk sq")
    assert tables[0]["sq"].hex == "K3"


@pytest.mark.parametrize("secrets", [(SQUAD, DUMMY), (LURKER.replace("K6", "L6"), ELSEWHERE)])
def test_nobody_surrenders_to_an_unknown_unit(desk, secrets):
    tables = twins(desk, secrets, "put sq K6; start phase:PFPh")
    assert_alike(tables, "check sq dice:1,1,6,6")
    assert tables[0].has("sq", "disrupted")


def test_a_prisoner_names_no_concealed_guard(desk):
    guarded = "{}; as all; place 2-4-7 K7 id:pow nation:german; mark pow prisoner"
    secrets = [guarded.format(each) for each in (SQUAD, SQUAD.replace("4-4-7", "2-3-7"))]
    tables = twins(desk, secrets, "start phase:PFPh")
    assert_alike(tables, "aim sq K7", "fire sq K7 dice:6,5")
