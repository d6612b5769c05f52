"""Bog Checks for a hull that turns in a fire phase, and what is told of the vehicles that an attack spares."""

from fractions import Fraction

import pytest

PASSED, FAILED, MISS = "1,2", "6,5", "6,5"
BY_HEXSPINES = {1: "M5", 2: "L8", 3: "J8"}


@pytest.fixture
def woods(plain):
    """A StuG in woods, with a tank 1, 2 and 3 hexspines outside its arc."""
    plain("terrain K5 woods; place StuGIIIG K5 id:a vca:K4/L4")
    plain("; ".join(f"place T-34/85 {hex} id:t{turn} vca:ne" for turn, hex in BY_HEXSPINES.items()))
    plain("start phase:PFPh")
    return plain


@pytest.mark.parametrize("hexspines", BY_HEXSPINES)
def test_d8_2_a_hull_that_turns_to_fire_checks_for_each_hexspine(woods, hexspines):
    reply = woods(f"fire a t{hexspines} dice:{','.join([PASSED] * hexspines)},{MISS}")
    assert reply.text.count("Bog Check for") == hexspines
    assert "DR 6+5" in reply.text
    assert not woods.has("a", "bogged")


def test_a_hull_that_bogs_at_the_second_hexspine_does_not_fire(woods):
    assert not woods(f"fire a t2 dice:{PASSED},{FAILED}").answer["fired"]
    assert woods.has("a", "bogged")


def test_no_check_follows_one_that_fails(woods):
    assert woods(f"fire a t3 dice:{FAILED}").text.count("Bog Check for") == 1


def test_turning_without_firing_checks_for_each_hexspine(woods):
    woods(f"face a vca:K6/L5 dice:{PASSED},{FAILED}")
    assert woods.has("a", "bogged")


def test_the_odds_allow_for_each_bog_check(plain):
    plain("terrain K5 woods; place StuGIIIG K5 id:a vca:K4/L4; place ZIS-5 M5 id:one; place ZIS-5 L6 id:two")
    plain("start phase:PFPh")
    one, two = plain("aim a one drm:-6"), plain("aim a two drm:-8")  # The two shots have the same net DRM.
    assert "2 Bog Checks" in two.text
    burns = [Fraction(reply.answer["odds"]["burn"]) for reply in (one, two)]
    assert burns[1] == burns[0] * Fraction(33, 36)


def test_a7_308_a_truck_that_random_selection_spares_is_not_told_as_eliminated(plain):
    plain("; ".join(f"place ZIS-5 K5 id:{id}" for id in "abc") + "; place 2-4-7 K2 id:hs nation:german")
    reply = plain("start phase:PFPh; fire hs K5 dice:1,2,6,5,1")
    assert reply.text.count("Eliminated") == 2
    assert "c: 3 on 2 FP" not in reply.text
