"""The ATMM (C13.7)."""

from fractions import Fraction

import pytest


def close_in(t, unit="4-6-7 nation:german", date="1/1944"):
    t(f"new ground:plain dice:table date:{date}; place {unit} K5 id:sq; place T-34/85 K5 id:t; start phase:CCPh")
    return t


@pytest.mark.parametrize(
    ("unit", "dice", "drm", "pinned"),
    [
        ("4-6-7", "3,6,5", -3, False),
        ("4-6-7", "4,6,5", 0, False),
        ("4-6-7", "6,6,5", 0, True),
        ("4-6-7", "1,6,6", 0, False),
        ("2-4-7", "2,6,5", -3, False),
        ("2-4-7", "3,6,5", 0, False),
        ("2-4-7", "5,6,5", 0, False),
    ],
)
def test_c13_7_an_atmm_check(bare, unit, dice, drm, pinned):
    reply = close_in(bare, f"{unit} nation:german")(f"cc sq t atmm dice:{dice}")
    assert (reply.answer["drm"], bare.has("sq", "pinned"), "pinned" in reply.text) == (drm, pinned, pinned)


def test_c13_7_only_unpinned_germans_have_it_and_only_from_1944(bare):
    close_in(bare, date="12/1943").refuses("cc sq t atmm", "C13.7")
    bare("date 1/1944; mark sq pinned")
    bare.refuses("cc sq t atmm", "C13.7")


def test_an_atmm_is_in_the_odds(bare):
    close_in(bare)
    plain, mined = (Fraction(bare(f"odds cc sq t {word}").answer["odds"]["none"]) for word in ("", "atmm"))
    assert mined < plain


@pytest.mark.parametrize(("dr", "atmm", "pinned"), [(1, True, False), (2, False, False), (6, False, True)])
def test_c13_73_a_smc_checks_for_a_mmc_that_may_not(bare, dr, atmm, pinned):
    close_in(bare)("place 8-0 K5 id:ldr nation:german; mark sq pinned")
    reply = bare(f"cc sq,ldr t atmm dice:{dr},6,5")
    assert ("Check for ldr" in reply.text, reply.answer["drm"] == -3, bare.has("ldr", "pinned")) == (True, atmm, pinned)
