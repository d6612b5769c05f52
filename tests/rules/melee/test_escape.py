"""Escape and rearming (A20.55, A20.551)."""

import pytest

from tests.support.fighting import MISS

WIND = "3,4"


def guarded(t, guard="4-6-7", state="broken", nation="russian"):
    t(f"place {guard} K5 id:sq nation:german; place squad K5 id:pow nation:{nation} side:allied; mark pow prisoner")
    return t(f"mark sq {state}; start phase:CCPh")


@pytest.mark.parametrize(("ntc", "rises"), [("2,4", True), ("3,4", False)])
def test_a20_55_prisoners_turn_on_a_broken_guard_if_they_pass_a_ntc(plain, ntc, rises):
    guarded(plain)
    plain(f"next dice:{ntc},{f'{MISS},' * rises}{WIND}")
    assert [plain.has("pow", "prisoner"), plain.has("pow", "melee"), plain.has("sq", "melee")] == [
        not rises,
        rises,
        rises,
    ]


@pytest.mark.parametrize(("state", "nation"), [("pinned", "russian"), ("broken", "italian")])
def test_a20_55_a_fit_guard_is_left_alone_and_italians_never_try(plain, state, nation):
    guarded(plain, state=state, nation=nation)
    assert len(plain(f"next dice:{WIND}").rolls) == 1 and plain.has("pow", "prisoner")


def test_a20_55_in_a_melee_prisoners_need_no_ntc_and_attack_first(plain):
    plain("place 9-0 K5 id:foe nation:russian; mark foe melee")
    guarded(plain, state="melee")
    reply = plain(f"next dice:{MISS},{MISS},{MISS},{WIND}")
    assert reply.text.index("pow against sq") < reply.text.index("sq against") < reply.text.index("foe against sq")


@pytest.mark.parametrize(("guard", "strength", "unarmed"), [("4-6-7", "4-2-6", False), ("2-4-7", "4-4-7", True)])
def test_a20_551_the_unarmed_take_the_arms_of_an_enemy_of_their_size(plain, guard, strength, unarmed):
    guarded(plain, guard)
    plain(f"next dice:1,2,2,1,{WIND}")
    assert "sq" not in plain and (plain["pow"].strength, plain.has("pow", "unarmed")) == (strength, unarmed)
    assert plain("score").answer["axis"]["cvp"] == 0
