"""Dropping, handing over and picking up weapons in a battle (A4.4)."""

import pytest


@pytest.fixture
def two(plain):
    """Two squads, of which `a` has a MMG, and a leader."""
    plain("place 4-6-7 K2 id:a nation:german; place 4-6-7 K2 id:b nation:german; place 8-0 K2 id:ldr nation:german")
    plain("place MMG K2 id:mmg holder:a; place 4-4-7 K7 id:ivan nation:russian")
    return plain


def allowed(t, command):
    return t(f"why {command}").answer["allowed"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("start", True),
        ("start side:allied", True),
        ("start phase:APh", True),
        ("start side:allied phase:APh", False),
        ("start phase:MPh", False),
        ("start phase:APh; move a,b K3", False),
        ("start; mark a broken", False),
        ("start; mark b broken", False),
        ("start phase:APh; mark a pinned", False),
        ("start phase:APh; mark b pinned", False),
        ("give mmg; start; give mmg a dice:1", False),
        ("give mmg; start; give mmg a dice:1; next to:APh", True),
    ],
)
def test_a4_431_when_a_weapon_changes_hands(two, script, expected):
    assert allowed(two(script) and two, "give mmg b") == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("start", False),
        ("start phase:MPh", True),
        ("start phase:APh", True),
        ("start side:allied phase:MPh", False),
        ("start side:allied phase:CCPh", True),
        ("start phase:MPh; mark a broken", False),
    ],
)
def test_a4_43_when_a_weapon_is_dropped(two, script, expected):
    two(script)
    assert allowed(two, "give mmg") == expected


def test_a4_43_a_weapon_dropped_in_marsh_is_lost(two):
    two("terrain K2 marsh; start phase:MPh; give mmg")
    assert "mmg" not in two


@pytest.mark.parametrize(("phase", "die", "holder"), [("RPh", 5, "ldr"), ("RPh", 6, "a"), ("MPh", 5, "ldr")])
def test_a4_44_a_smc_takes_a_weapon_from_a_broken_friend(two, phase, die, holder):
    two(f"mark a broken; start phase:{phase}; give mmg ldr dice:{die}")
    assert (two["mmg"].holder, two["ldr"].mp_spent) == (holder, 0)


def test_a4_44_one_try_in_the_rph_and_one_in_the_mph(two):
    two("give mmg; start; give mmg b dice:6")
    two.refuses("give mmg b dice:1", "A4.44")
    two("next to:MPh; give mmg b dice:6")
    two.refuses("give mmg b dice:1", "A4.44")


@pytest.mark.parametrize("script", ["put ivan K2", "mark b pinned"])
def test_a4_44_who_picks_nothing_up(two, script):
    two(f"give mmg; start phase:MPh; {script}")
    two.refuses("give mmg b dice:1", "A4.44")


def test_a4_4_a_weapon_is_carried_once_in_a_phase(two):
    two("start phase:MPh; move a K3; give mmg; move b K3; give mmg b dice:1")
    two.refuses("move b K4", "A4.4")
    two("next to:APh; move b K4")
    assert two["mmg"].hex == "K4"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("move a K3; give mmg; move b K3", False),
        ("give mmg; move b K3,K2", True),
    ],
)
def test_a4_41_a_heavy_weapon_fires_only_if_it_has_not_moved(two, script, expected):
    two(f"start phase:MPh; {script}; give mmg b dice:1; next to:AFPh")
    assert allowed(two, "fire mmg ivan") == expected


def test_d6_31_a_passenger_takes_a_weapon_from_a_friend_but_not_from_the_ground(two):
    two('place "SPW 251/1" K2 id:ht; load b ht; place LMG K2 id:lmg nation:german; start')
    two.refuses("give lmg b dice:1", "D6.31")
    two("give mmg b; place MMG K2 id:more holder:a")
    two.refuses("give more b", "D6.1")


def test_a4_2_a_leader_waits_while_his_squad_picks_a_weapon_up(two):
    two("give mmg; start phase:MPh; give mmg b dice:1; move b,ldr K3 assault")
    assert (two["b"].mp_spent, two["ldr"].mp_spent) == (2, 2)


def test_a4_61_picking_up_may_not_take_the_last_mf_of_an_assault_move(two):
    two("terrain K3 stone-rubble; place LMG K3 id:lmg nation:german; start phase:MPh; move b K3 assault")
    two.refuses("give lmg b dice:1", "A4.61")
