"""Crest status (B20.9)."""

import pytest

RUSSIAN = "nation:russian"


@pytest.fixture
def gully(plain):
    """A gully from J5 by K5 to L4, and a squad on its north bank."""
    plain("terrain J5 gully; terrain K5 gully; terrain L4 gully; place 4-6-7 K4 id:sq")
    return plain


@pytest.fixture
def lined(gully):
    gully("put sq K5 crest:K4")
    return gully


def where(t):
    return t["sq"].hex, t["sq"].crest, t["sq"].mp_spent


@pytest.mark.parametrize(("order", "after"), [("crest:K4", ("K4", 1)), ("", (None, 2)), ("crest:K6", ("K6", 4))])
def test_b20_91_ex_the_near_crest_is_1_mf_less_and_any_other_2_more(gully, order, after):
    assert gully(f"start phase:MPh; cost sq K5 {order}").answer["total"] == after[1]
    gully(f"move sq K5 {order}")
    assert where(gully) == ("K5", *after)


@pytest.mark.parametrize(
    "order", ["move sq K5 crest:L4", "move sq K5 crest:K9", "move sq K3 crest:K4", "place Tiger K5 crest:K4"]
)
def test_b20_9_a_crest_is_on_a_bank_and_for_infantry(gully, order):
    gully("start phase:MPh")
    assert gully.refuses(order).rules[0].startswith("B20.9")


def test_b20_91_an_advance_reaches_the_near_crest_or_climbs_to_any(gully):
    gully("place 4-6-7 K5 id:low; start phase:APh")
    gully.refuses("move sq K5 crest:K6", "B20.91")
    gully("move sq K5 crest:K4; move low K5 crest:K6")
    assert (gully["sq"].crest, gully["low"].crest) == ("K4", "K6")


@pytest.mark.parametrize(("hex", "mf"), [("K4", 2), ("J4", 2), ("K5", 2), ("K6", 4), ("L4", 4)])
def test_b20_93_ex_its_own_bank_is_near_and_all_else_is_by_the_bottom(lined, hex, mf):
    lined(f"start phase:MPh; move sq {hex}")
    assert where(lined) == (hex, None, mf)


@pytest.mark.parametrize(("hex", "cx"), [("K4", False), ("K6", True)])
def test_b20_93_ex_an_advance_to_the_far_bank_is_hard_going(lined, hex, cx):
    lined(f"start phase:APh; move sq {hex}")
    assert (lined.has("sq", "cx"), lined["sq"].crest) == (cx, None)


def test_b20_93_it_does_not_go_from_one_crest_to_another(lined):
    lined("start phase:MPh")
    lined.refuses("move sq K5 crest:K6", "B20.93")


@pytest.mark.parametrize(("firer", "tem"), [("K2", 2), ("G3", 2), ("K8", 0), ("K4", 0)])
def test_b20_92_the_crest_entrenches_against_its_front_unless_the_firer_sees_in(lined, firer, tem):
    assert lined(f"cover sq {firer}").answer == {"tem": tem, "hindrance": 0, "blocked": False}


def test_b20_92_level_fire_from_afar_reaches_only_those_at_the_crest(lined):
    lined(f"place 4-6-7 K5 id:low; place 4-4-7 K2 id:ivan {RUSSIAN}; start side:allied phase:PFPh")
    lined.refuses("fire ivan low", "A6.3")
    lined("fire ivan K5 dice:1,2,6,5")
    assert (lined.has("sq", "broken"), lined["low"].markers) == (True, [])


def test_b20_94_fire_away_from_its_front_is_halved(lined):
    lined(f"place 4-4-7 K2 id:a {RUSSIAN}; place 4-4-7 K8 id:b {RUSSIAN}; start phase:PFPh")
    assert [lined(f"aim sq {target}").answer["fp"] for target in "ab"] == [4, 2]


def test_b20_95_only_a_light_mg_fires_from_the_crest(lined):
    lined(f"place MMG K5 id:mmg holder:sq; place LMG K5 id:lmg holder:sq; place 4-4-7 K2 id:ivan {RUSSIAN}")
    lined("place MTR K5 id:mtr holder:sq; start phase:PFPh; aim lmg ivan")
    lined.refuses("fire mmg ivan", "B20.95")
    lined.refuses("fire mtr ivan", "B20.95")


@pytest.mark.parametrize(("start", "handicapped"), [("K4", False), ("K6", True)])
def test_b20_94_it_fights_badly_unless_the_enemy_came_from_its_front(lined, start, handicapped):
    lined(f"place 4-4-7 {start} id:ivan {RUSSIAN}; start side:allied phase:APh; move ivan K5")
    lined("next; cc ivan sq; cc sq ivan")
    text = lined("next dice:6,5,6,5,3,4").text
    assert ("target at the Crest" in text, "attacker at the Crest" in text) == (handicapped, handicapped)
    assert lined.has("sq", "melee") and lined["sq"].crest is None


def test_a10_53_a_unit_at_the_crest_interdicts(lined):
    lined(f"place 4-4-7 K1 id:ivan {RUSSIAN}; mark ivan broken; start side:allied phase:RtPh")
    assert "Interdict" in lined("rout ivan L1 dice:1,2").text


def test_b20_96_a_broken_unit_leaves_the_crest_in_the_rtph(lined):
    lined("start phase:AFPh; mark sq broken")
    assert lined["sq"].crest == "K4"
    lined("next")
    assert lined["sq"].crest is None
