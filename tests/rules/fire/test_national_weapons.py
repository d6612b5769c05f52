"""Captured MG that their users know, and the PF of Germany's allies (A25.75, A25.76, A25.85)."""

from fractions import Fraction

import pytest

from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.panzerfausts import Panzerfaust


@pytest.mark.parametrize(
    ("user", "maker", "type", "date", "jams"),
    [
        ("finnish", "russian", "LMG", "1/1940", False),
        ("finnish", "russian", "LMG", "12/1939", True),
        ("finnish", "russian", "MMG", "12/1939", False),
        ("finnish", "russian", '".50 HMG"', "1/1940", True),
        ("german", "russian", "MMG", "1/1942", True),
        ("russian", "finnish", "MMG(r)", "1/1942", False),
        ("russian", "finnish", "MMG", "1/1942", True),
    ],
)
def test_finns_and_russians_use_each_others_russian_mg_with_no_penalty(bare, user, maker, type, date, jams):
    bare(f"new ground:plain dice:table date:{date}; place squad K2 id:sq nation:{user}")
    bare(f"place {type} K2 id:mg holder:sq nation:{maker}; place squad K6 id:foe nation:{maker}")
    bare(f"start side:{bare['sq'].side} phase:PFPh; fire mg foe dice:4,6,1,2")
    assert (bare.has("mg", "captured"), bare.has("mg", "malfunctioned")) == (True, jams)


def hunt(bare, unit, nation, date, hex="K8"):
    bare(f"new ground:plain dice:table date:{date}; place T-34/85 K9 id:t vca:K8/L8")
    bare(f"place {unit} {hex} id:x nation:{nation}; start phase:PFPh")
    return bare


@pytest.mark.parametrize(
    ("unit", "nation", "date", "sixths"),
    [
        ("6-4-8", "finnish", "7/1944", 2),
        ("6-4-8", "finnish", "1/1945", 2),
        ("3-4-7", "romanian", "3/1944", 2),
        ("4-4-7", "romanian", "3/1944", 3),
        ("3-3-6", "romanian", "3/1944", 1),
        ("3-4-7", "romanian", "1/1945", 1),
        ("4-4-7", "hungarian", "6/1944", 2),
        ("3-3-6", "hungarian", "1/1945", 1),
    ],
)
def test_the_chance_that_an_ally_has_a_pf(bare, unit, nation, date, sixths):
    game = hunt(bare, unit, nation, date).game
    assert bare("aim x t weapon:pf").ok
    user = game.find("x")
    assert Panzerfaust(LineOfFire(game, user, game.find("t")), user).chance == Fraction(sixths, 6)


@pytest.mark.parametrize(
    ("unit", "nation", "date", "hex", "rule"),
    [
        ("6-4-8", "finnish", "6/1944", "K8", "A25.76"),
        ("4-4-7", "finnish", "7/1944", "K8", "A25.76"),
        ("9-1", "finnish", "7/1944", "K8", "A25.76"),
        ("6-4-8", "finnish", "7/1944", "K7", "A25.76"),
        ("3-4-7", "romanian", "2/1944", "K8", "A25.85"),
        ("3-4-7", "romanian", "5/1944", "K7", "C13.1"),
        ("3-4-7", "romanian", "1/1945", "K6", "A25.85"),
        ("2-2-7", "romanian", "7/1944", "K8", "A25.85"),
        ("3-4-7", "hungarian", "5/1944", "K8", "A25.85"),
        ("3-4-7", "bulgarian", "7/1944", "K8", "C13.31"),
    ],
)
def test_who_of_the_allies_has_no_pf_or_is_too_far(bare, unit, nation, date, hex, rule):
    hunt(bare, unit, nation, date, hex).refuses("fire x t weapon:pf", rule)


@pytest.mark.parametrize(
    ("nation", "date", "shots"),
    [("hungarian", "7/1944", 2), ("romanian", "7/1944", 3), ("romanian", "1/1945", 2), ("finnish", "7/1944", 3)],
)
def test_each_ally_has_its_own_allowance_of_pf(bare, nation, date, shots):
    hunt(bare, "squad", nation, date)(f"place squad K8 id:y nation:{nation}; place 4-6-7 K8 id:german")
    for id in "xxy"[:shots]:
        bare(f"fire {id} t weapon:pf dice:1,5,6")
    bare.refuses("fire y t weapon:pf", "C13.31", saying=f"allow it {shots} PF")
    assert bare("aim german t weapon:pf").ok


@pytest.mark.parametrize(("unit", "told"), [("6-4-8", False), ("4-4-7", True)])
def test_the_finnish_limits_on_a_psk_are_announced(bare, unit, told):
    hunt(bare, unit, "finnish", "7/1944")("place PSK K8 id:psk holder:x")
    assert ("A25.77" in bare("fire psk t dice:4,4,6,5,6,6").rules) == told


@pytest.mark.parametrize(
    ("maker", "type", "user", "captured"),
    [
        ("american", "BAZ", "british", True),
        ("american", "MTR", "anzac", True),
        ("american", "MMG", "british", False),
        ("american", "BAZ", "french", False),
        ("french", "LMG", "british", True),
        ("british", "MTR", "american", False),
    ],
)
def test_a25_35_some_weapons_of_an_ally_are_used_as_captured(bare, maker, type, user, captured):
    bare("new ground:plain dice:table date:7/1944")
    bare(f"place squad K2 id:owner nation:{maker}; place squad K2 id:ally nation:{user}")
    bare(f"place {type} K2 id:lent holder:owner; place {type} K2 id:placed holder:ally nation:{maker}; give lent ally")
    assert (bare.has("lent", "captured"), bare.has("placed", "captured")) == (captured, captured)
    bare("give lent owner")
    assert not bare.has("lent", "captured")
