"""Secret orders stay their author's through `undo`, `rename` and `put`."""

import random
import re

import pytest

from rules.core.sides import SIDES, enemy_of
from rules.core.text import plain
from rules.first_fire.plotted import as_call
from storage.files import MAX_FILE
from storage.readers.export import read_export
from storage.readers.position import check_position
from tests.support.tables import Table


def plot(t, side="axis"):
    return t(f"as {side}; plot").answer["commands"]


def test_an_undo_into_the_other_sides_turn_drops_the_plot_and_tells_only_its_author(plain):
    plain("place 4-6-7 K5 id:sq; place 4-4-7 K9 id:a nation:russian; place 4-4-7 P9 id:b nation:russian")
    plain("start phase:CCPh; as axis; next dice:3,4; as allied; next to:MPh; move a K8; move b P8,P7")
    plain("as referee; undo; undo; undo")
    assert plot(plain) == []
    assert "P7" not in plain("log 99").text + plain("look").text
    assert "void, so they are dropped: `move b P8,P7`" in plain("as allied; look").text
    assert "move b P8,P7" in plain("rename b c").text
    assert "move b P8,P7" not in plain("plot").text


def test_undoing_a_pass_keeps_what_was_plotted_since(battle):
    battle("move pz K8,K7; as allied; pass; as axis; move b W8; as referee; undo")
    assert plot(battle) == ["move pz K8,K7", "move b W8"]


def test_undoing_a_pass_does_not_revive_what_was_cleared(battle):
    battle("move pz K8,K7; move b W8; as allied; pass; as axis; plot clear; as referee; undo")
    assert plot(battle) == []


def test_undoing_the_move_that_began_the_wait_holds_the_later_orders(battle):
    battle("move pz K8,K7; move b W8; as referee; undo")
    assert plot(battle) == ["move b W8"]
    assert "wait for your `resume`" in battle.last.text
    battle("resume; as allied; pass all")
    assert battle["b"].hex == "W8"


def test_an_undo_restores_a_watch_unless_its_author_has_changed_it(battle):
    battle("as all; place 4-4-7 J2 id:sq nation:russian; place 8-1 J2 id:ldr nation:russian; as allied; watch sq,ldr")
    battle("as axis; eliminate ldr; undo")
    assert "sq and ldr watch" in battle("as allied; look").text
    battle("as axis; eliminate ldr; as allied; unwatch sq; as axis; undo")
    assert "watch" not in battle("as allied; look").text


def test_a_watch_of_a_counter_that_an_undo_takes_away_is_void(battle):
    battle("as allied; place 4-4-7 J2 id:sq nation:russian; watch sq")
    assert "watch of sq void" in battle("undo").text
    assert battle.game.secret_orders == {}


def test_a_plotted_shot_keeps_its_target_through_a_rename(battle):
    battle("as all; place ZIS-5 L1 id:truck vca:se; as axis; move pz K8; stop pz; fire pz t dice:3,1,1,2")
    battle("as allied; rename t tank; rename truck t")
    assert plot(battle)[-1] == "fire pz tank dice:3,1,1,2"
    battle("as allied; pass all")
    assert (battle["tank"].kind, battle["t"].kind) == ("wreck", "vehicle")


def test_a_plotted_shot_at_a_hex_is_not_drawn_to_a_counter_that_takes_its_name(battle):
    battle("move pz K8; stop pz; fire pz K5 dice:6,5")
    assert "at K5" in battle("as allied; rename t k5; pass all").text
    assert "at k5" not in battle.last.text


def test_a_watch_outlasts_the_opponents_put_and_not_its_owners(battle):
    battle("as allied; watch t; as axis; put t J1")
    assert "watches on from there" in battle("as allied; look").text
    assert "its watch has ended" in battle("put t K1").text
    assert "watches for" not in battle("look").text


@pytest.mark.parametrize("search", ["put spy P5", "put pz P5", "place 4-6-7 P5", "blaze P5"])
def test_a_search_for_hidden_counters_takes_consent_to_undo(plain, search):
    plain("place PzKpfwIVH K9 id:pz; place 4-6-7 A1 id:spy hidden; terrain P5 woods; start; as axis")
    plain(f"{search}; undo; as allied; place 4-4-7 C9 nation:russian hidden; as axis; {search}")
    assert "asks to take back" in plain.send("undo").text


def test_a_next_that_tests_for_a_watch_takes_consent_to_undo(battle):
    battle("as allied; away; as axis; next")
    assert "asks to take back" in battle.send("undo").text


def test_what_was_undone_in_hiding_is_in_the_log_after_a_reveal(plain):
    plain("place 4-6-7 A1 id:spy hidden; start; as axis; put spy P5; undo; unmark spy hidden")
    assert "spy is now in P5" in plain("as allied; log").text


def test_an_undone_counters_history_does_not_open_with_the_next_to_take_its_serial(plain):
    plain("start; as axis; place 4-6-7 A1 id:ghost hidden; undo; place 4-6-7 B1 id:second hidden; unmark second hidden")
    assert "ghost" not in plain("as allied; log").text


def test_undoing_a_turn_names_the_phase_and_not_the_wind(plain):
    plain("place 4-6-7 K5; wind breeze; start phase:CCPh; next dice:3,4")
    assert "Taken back: “Turn 1, Allied RPh" in plain("undo").text


def test_a_hidden_vehicle_is_offered_its_repair_as_its_own_turn_ends(plain):
    plain("terrain K9 woods")
    plain("place PzKpfwIVH K9 id:pz hidden; mark pz ma-malfunctioned; place T-34/85 A1; start phase:CCPh; as axis")
    assert "do it now: `repair pz" in plain("next dice:3,4").text
    assert "repair" not in " ".join(line.text for line in plain.reply.public)


# Each side's plots name only its own column of hexes, and its watches a range that no other order has.
FORCES = """place 4-6-7 K9 id:g1; place 4-6-7 K9 id:g2; place 8-1 K9 id:g3; place 4-4-7 M3 id:r1 nation:russian;
    place 4-4-7 M3 id:r2 nation:russian; place 8-1 M3 id:r3 nation:russian"""
TELLTALES = {"axis": "range:41", "allied": "range:42"}


def any_order(t, rng, side, number):
    own = [id for id, each in t.last.state["counters"].items() if each["side"] == side]
    unit, hex = rng.choice(own), rng.choice(t.game.map.around(t[rng.choice(own)].hex))
    return rng.choice(
        [
            *[f"move {unit} {hex}"] * 5,
            *["pass", "pass all", "next", "next to:MPh", "resume", "undo"] * 2,
            f"watch {','.join(rng.sample(own, rng.randint(1, 2)))} {TELLTALES[side]}",
            f"unwatch {unit}",
            f"rename {unit} n{number}",
            f"put {rng.choice(list(t.last.state['counters']))} {hex}",
            "plot clear",
        ]
    )


def waiting_orders(game, side):
    return [order for order in game.orders_of(side).plot.all_orders if not order.begun]


@pytest.mark.parametrize("seed", range(8))
def test_undo_plots_watches_and_renames_at_random_leak_nothing_and_lose_nothing(desk, seed):
    rng, t = random.Random(seed), Table(desk)
    t(f"new ground:plain dice:table date:7/1944; {FORCES}; start phase:MPh")
    undos = 0
    for number in range(150):
        side, before = rng.choice(SIDES), t.game
        by_the_referee = rng.random() < 0.15 and before.phase != "setup"
        t("as referee" if by_the_referee else f"as {side}")
        command = "undo" if by_the_referee else any_order(t, rng, side, number)
        reply = t.send(command if command.startswith(("undo", "plot")) else f"{command} dice:{'3,4,' * 9}3")
        if "request" in reply.answer:
            t(f"as {enemy_of(side)}; decline")
        elif t.game.phase == "setup":
            t("as all; start phase:MPh")
        elif by_the_referee and reply.ok:
            undos += 1
            assert_nothing_is_lost(before, t.game, reply.text)
        assert_nothing_leaks(t, side)
    assert undos
    for seat in (*SIDES, "all"):
        t(f"as {seat}; export")
        check_position(read_export(t.reply.files[0].make(MAX_FILE)).position)


def assert_nothing_is_lost(before, after, told):
    for side in SIDES:
        for order in waiting_orders(before, side):
            kept = any(
                order.verb == each.verb and order.serials <= each.serials for each in waiting_orders(after, side)
            )
            assert kept or plain(str(as_call(order, before))) in told or "more" in told


def assert_nothing_leaks(t, side):
    game, enemy = t.game, enemy_of(side)
    check_position(game)
    seen = t(f"as {side}; look").text + t("plot").text
    assert TELLTALES[enemy].replace("range:", "within ") not in seen
    enemies = {id for id, each in t.last.state["counters"].items() if each["side"] == enemy}
    assert not enemies.intersection(re.findall(r"`move (\w+)", t.last.text))


def test_a_line_that_names_a_hidden_counter_goes_only_to_its_side(plain):
    plain('place "PaK 38" K5 id:secretgun vca:e hidden; rename secretgun-crew men; place 4-4-7 R5 nation:russian')
    assert "secretgun" in plain("start phase:MPh; as axis; move men L5").text
    assert "men moves" in plain("as allied; log").text
    assert "secretgun" not in plain.last.text


def test_the_attackers_log_does_not_show_where_each_pass_stopped(desk):
    logs = []
    for passes in ("pass; pass; pass", "pass K6"):
        t = Table(desk)
        t("new ground:plain dice:table; place T-34/85 K1 id:t vca:se; place PzIVH K9 id:pz vca:ne; start phase:MPh")
        logs.append(t(f"as axis; move pz K8,K7,K6,K5; as allied; {passes}; fire t pz dice:6,5; as axis; log").text)
    assert logs[0] == logs[1]
    assert "pz drives from K9 to K6 by K8, K7" in logs[0]
