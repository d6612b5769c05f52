"""The rules that are left to the players are named when they matter, and only then."""

import pytest

from rules.core.sides import ALL_SEATS, Seating
from rules.engine.play import Play
from rules.morale.orders import Check
from rules.turn.reactions import react
from tests.support.turns import faces

DUEL = "place 4-6-7 K2 id:g; place 4-4-7 K5 id:r nation:russian"


@pytest.mark.parametrize("order", ["ift r 1", "fire g r", "check g", "check g ptc", "check g tc", "fire pz t34"])
@pytest.mark.parametrize(("number", "woken"), [(7, 1), (6, 0)])
def test_each_kind_of_roll_wakes_the_sniper_once(plain, order, number, woken):
    plain(f"{DUEL}; terrain K5 stone-building; place Panther A1 id:pz vca:se")
    plain(f"place T-70 GG9 id:t34 vca:ne; army allied sniper:{number}")
    reply = plain(f"start phase:PFPh; {order} drm:5 dice:3,4")
    assert reply.text.count("Left to you: the attack of the Allied sniper") == woken


def test_no_sniper_wakes_in_the_rally_phase_or_for_his_own_sides_roll(plain):
    assert "A14.1" not in plain(f"{DUEL}; army allied sniper:4; start; check g dice:1,3").rules
    assert "A14.1" not in plain("next; check r dice:1,3").rules


@pytest.mark.parametrize(
    ("unit", "dr", "told"),
    [
        ("4-6-7 K5 id:x", 2, True),
        ("4-6-7 K5 id:x", 3, False),
        ("2-2-8 K5 id:x nation:german", 2, False),
        ("4-6-7 K5 id:x; mark x unarmed", 2, False),
        ("4-6-7 K5 id:x; mark x berserk", 2, False),
    ],
)
def test_heat_of_battle_on_an_own_board(t, unit, dr, told):
    assert ("A15.1" in t(f"place {unit}; start; check x dice:{faces(dr)}").rules) == told


@pytest.mark.parametrize(("computer", "sniper"), [("axis", True), ("allied", False)])
def test_nobody_is_asked_to_roll_for_the_computer(plain, computer, sniper):
    plain(f"{DUEL}; army allied sniper:2; start phase:PFPh")
    seating = Seating(one_player=False, computer=frozenset({computer}))
    play = Play(plain.game, lambda *_: ((1, 1), False), ALL_SEATS, None, seating)
    Check((plain.game.find("g"),)).resolve(play)
    react(play)
    asked = {line.rules: line.text.startswith("Left to you") for line in play.lines}
    assert asked["A14.1",] == sniper


@pytest.mark.parametrize(
    "order",
    ["check x dice:5,5", "check x dice:6,6", "check x dice:3,4", "check x ptc dice:5,5", "ift x 8 dice:1,2,1,2"],
)
def test_a_japanese_squad_is_never_broken_pinned_or_reduced(plain, order):
    assert "Japanese rules" in plain("army axis elr:0; place 4-4-7 K5 id:x nation:japanese").text
    reply = plain(f"start turn:1; {order}")
    assert (plain["x"].strength, plain["x"].markers, "G1" in reply.rules) == ("4-4-7", [], True)


def test_a_kia_kills_one_japanese_squad_and_breaks_no_other(plain):
    plain("place 4-4-7 K5 id:a nation:japanese; place 4-4-7 K5 id:b nation:japanese; start turn:1")
    plain("ift a,b 16 dice:1,2,6,1")
    assert ("a" in plain, plain["b"].markers) == (False, [])


@pytest.mark.parametrize(("leader", "dr", "told"), [("9-0", 8, True), ("9-0", 6, False), ("8-0", 8, False)])
def test_a_commissar_is_named_when_a_check_goes_badly(t, leader, dr, told):
    reply = t(f"{DUEL}; place {leader} K5 nation:russian; start; check r dice:{faces(dr)}")
    assert ("A25.221" in reply.rules) == told


@pytest.mark.parametrize(("dr", "told"), [(7, False), (8, True)])
def test_a_commissar_is_named_when_a_rally_fails(t, dr, told):
    reply = t(f"{DUEL}; place 9-0 K5 nation:russian; mark r broken; start; rally r dice:{faces(dr)}")
    assert ("A25.222" in reply.rules) == told


def test_the_rules_are_told_which_side_the_computer_plays(bare, monkeypatch):
    seatings = []
    monkeypatch.setattr(Check, "resolve", lambda self, play: seatings.append(play.seating.computer))
    bare("new crossroads play:axis; practice")
    bare("place 4-6-7 A1 id:x; check x")
    assert seatings[-1] == {"allied"}
