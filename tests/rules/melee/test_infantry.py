from fractions import Fraction

import pytest

from tests.support.fighting import DUEL, MISS, end_ccph

LEADER = "place 8-1 K5 id:ldr nation:german"
SECOND = "place 4-4-7 K5 id:other nation:russian"


def test_a11_12_the_dead_still_strike_at_full_strength(plain):
    plain(f"{DUEL}; start phase:CCPh")
    end_ccph(plain, "1,3", "2,3")
    assert ("foe" in plain, plain["sq"].strength, plain["sq"].markers) == (False, "2-4-7", ["concealed"])


def test_a11_12_hexes_go_by_column_and_the_attacker_first(plain):
    plain(f"{DUEL}; place 4-6-7 C5 id:a nation:german; place 4-4-7 C5 id:b nation:russian")
    plain("start side:allied phase:CCPh")
    end_ccph(plain, "1,3", MISS, MISS, MISS)
    assert "a" not in plain
    assert (plain["b"].markers, plain["sq"].markers, plain["foe"].markers) == ([], ["melee"], ["melee"])


def test_a11_12_those_left_out_of_a_declaration_do_not_fight(plain):
    plain(f"{DUEL}; {SECOND}; start phase:CCPh; cc sq other")
    assert plain("cc foe sq").answer == {"odds": "1-1", "kill": 5}
    end_ccph(plain, "1,3", "3,3")
    assert ("foe" in plain, "other" in plain, plain["sq"].strength, plain.game.declared) == (True, False, "4-6-7", ())


@pytest.mark.parametrize(
    ("before", "order", "kills_or_reduces"),
    [
        ("look", "cc sq foe", "5/18"),
        ("look", "cc sq foe drm:1", "1/6"),
        ("mark sq pinned", "cc sq foe", "1/6"),
        ("mark foe pinned", "cc sq foe", "5/18"),
        ("mark sq cx", "cc sq foe", "1/6"),
        ("mark foe cx", "cc sq foe", "5/12"),
        ("mark sq ti", "cc sq foe", "1/6"),
        ("mark foe ti", "cc sq foe", "5/12"),
        ("mark foe broken", "cc sq foe", "7/12"),
        ("mark foe unarmed", "cc sq foe", "5/6"),
        (LEADER, "cc sq,ldr foe", "5/12"),
        (LEADER, "cc ldr foe", "1/12"),
        (f"{LEADER}; mark ldr pinned", "cc sq,ldr foe", "5/18"),
        ("place 6+1 K5 id:ldr nation:german", "cc sq,ldr foe", "5/18"),
    ],
)
def test_a11_11_what_changes_the_odds(plain, before, order, kills_or_reduces):
    odds = plain(f"{DUEL}; {before}; start phase:CCPh; odds {order}").answer["odds"]
    assert 1 - Fraction(odds["none"]) == Fraction(kills_or_reduces)


def test_a_5_a_drm_against_the_broken_spares_the_rest(plain):
    plain(f"{DUEL}; {SECOND}; mark other broken; start phase:CCPh")
    end_ccph(plain, "3,3", MISS)
    assert (plain["foe"].strength, plain["other"].strength) == ("4-4-7", "2-3-7")
    assert plain.has("other", "dm", "melee")


def test_a11_11_random_selection_takes_all_that_tie(plain):
    plain(f"{DUEL}; {LEADER}; start side:allied phase:CCPh")
    end_ccph(plain, "1,3", "4,4", "2", MISS)
    assert (plain["sq"].strength, plain.has("ldr", "wounded")) == ("2-4-7", True)


def test_a11_14_a_smc_defends_with_his_mmc_unless_he_attacks_alone(plain):
    plain(f"{DUEL}; {LEADER}; start phase:CCPh")
    plain.refuses("cc foe ldr", "A11.14")
    assert plain("cc foe sq").answer["odds"] == "1-2"
    assert plain("undo; cc ldr foe; cc foe ldr").answer["odds"] == "4-1"


def test_a11_12_what_may_not_be_declared(plain):
    plain(f"{DUEL}; {SECOND}; {LEADER}; place 4-4-7 K6 id:far nation:russian; start phase:APh")
    plain.refuses("cc sq foe", "A3")
    plain("next")
    for order in ("cc sq far", "cc foe other", "cc sq,foe other"):
        plain.refuses(order, "A11.11")
    plain.refuses("cc sq", saying="either")
    plain("cc sq foe; mark other broken")
    plain.refuses("cc sq other", "A11.12")
    plain.refuses("cc ldr foe", "A11.12")
    plain.refuses("cc other sq", "A11.16")


def test_a_second_attack_by_ruling_finds_its_target_dead(plain):
    plain(f"{DUEL}; start phase:CCPh; cc sq foe; ruling cc sq foe reason:test")
    assert end_ccph(plain, "1,2", "1,2", MISS).text.count("is eliminated") == 1


def test_on_an_own_board_only_what_is_declared_is_fought(t):
    t(f"{DUEL}; place 4-6-7 C5 id:a nation:german; place 4-4-7 C5 id:b nation:russian")
    t("place squad C5 id:bare nation:german; start phase:CCPh; cc sq foe")
    t.refuses("cc bare b", saying="no strength")
    end_ccph(t, "2,3")
    assert (t["foe"].strength, t["foe"].markers, t["a"].markers) == ("2-3-7", ["melee"], [])


def test_declaring_reveals_the_attacker(t):
    t("place 4-6-7 K5 id:sq nation:german hidden; place 4-4-7 K5 id:foe nation:russian; start phase:CCPh")
    assert "sq" not in t("as allied; look").state["counters"]
    t("as axis; cc sq foe")
    assert "sq" in t("as allied; look").state["counters"]


def test_a_declaration_survives_one_sides_export(t, tmp_path):
    t(f"place squad A1 nation:russian hidden; {DUEL}; start phase:CCPh; cc sq foe; as axis; export; as all")
    (file,) = tmp_path.glob("*.json*")
    t(f"end; new dice:table; place squad A1 id:x; remove x; place squad A1 id:y; remove y; import {file}")
    end_ccph(t, "1,3")
    assert "foe" not in t


def test_the_hints_offer_all_against_all_and_a_way_out(plain):
    plain(f"{DUEL}; {LEADER}; mark sq melee; start phase:CCPh")
    hints = plain("hint").answer["commands"]
    assert {"cc sq,ldr foe", "cc foe sq,ldr"} <= set(hints)
    assert any(hint.startswith("cc sq withdraw:") for hint in hints)
    assert "cc sq,ldr foe" not in plain("cc sq,ldr foe; hint").answer["commands"]
