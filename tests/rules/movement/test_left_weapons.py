"""A SMC's Recovery of a weapon that has just been left (A4.44), and carrying a wounded man (A17.2)."""

import pytest

STACK = (
    "place 2-3-7 K5 id:hs nation:russian; place MMG K5 id:mmg holder:hs; place LMG K5 id:lmg holder:hs;"
    "place 8-0 K5 id:ldr nation:russian; place 4-6-7 K8 id:sq"
)


@pytest.fixture
def fallen(plain):
    plain(f"{STACK}; start phase:PFPh")
    assert "give mmg ldr" in plain("eliminate hs").text
    return plain


@pytest.mark.parametrize(("dr", "holder"), [(5, "ldr"), (6, None)])
def test_a4_44_a_smc_tries_at_once_for_one_weapon_of_a_lost_unit(fallen, dr, holder):
    fallen(f"give mmg ldr dice:{dr}")
    assert fallen["mmg"].holder == holder
    fallen.refuses("give lmg ldr dice:1", "A4.44")


def test_a4_44_the_chance_ends_with_the_player_turn(fallen):
    fallen("next to:RPh dice:3,4,6; next")
    fallen.refuses("give mmg ldr dice:1", "A4.44")


@pytest.mark.parametrize("state", ["mark ldr pinned", "mark ldr broken", "put ldr K6", "put sq K5"])
def test_a4_44_a_smc_who_is_unfit_then_has_no_chance_later(plain, state):
    assert "A4.44" not in plain(f"{STACK}; start phase:PFPh; {state}; eliminate hs").rules
    for order in ("unmark ldr pinned", "unmark ldr broken", "put ldr K5", "put sq K8"):
        plain.send(order)
    plain.refuses("give mmg ldr dice:1", "A4.44")


def test_a4_44_he_tries_for_what_a_routing_unit_cannot_carry(plain):
    plain(f"{STACK}; terrain K4 woods; mark hs broken; mark hs dm; start side:allied phase:RtPh")
    assert "pick up mmg:" in plain("rout hs K4").text
    plain("give mmg ldr dice:1")
    assert (plain["mmg"].holder, plain["lmg"].holder) == ("ldr", "hs")


def test_a4_44_in_his_mph_it_costs_no_mf(plain):
    plain(f"{STACK}; start side:allied phase:MPh; eliminate hs; give lmg ldr dice:1")
    assert (plain["lmg"].holder, plain["ldr"].mp_spent) == ("ldr", 0)


@pytest.mark.parametrize(("goal", "named"), [("K5", True), ("K6", False)])
def test_a17_2_carrying_a_wounded_man_is_named_where_it_would_go_farther(plain, goal, named):
    plain("place 4-6-7 K1 id:sq; place 8-0 K1 id:ldr nation:german; mark ldr wounded; start phase:MPh")
    path = ",".join(f"K{row}" for row in range(2, int(goal[1]) + 1))
    assert ("A17.2" in plain.refuses(f"move sq,ldr {path}", "A4.11").rules) == named


def test_d6_4_a_rider_who_breaks_while_mounting_stays_on_the_ground(plain):
    plain("place 4-6-7 K5 id:sq; place T-34/85 K7 id:t; place 4-4-7 K7 id:r nation:russian")
    reply = plain("start side:allied phase:MPh; load r t rider; fire sq r dice:3,2,6,5")
    assert (plain["r"].holder, plain.has("r", "broken"), "D6.24" in reply.rules) == (None, True, False)
