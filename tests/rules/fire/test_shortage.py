"""Infantry with an Ammunition Shortage (A19.131)."""

import pytest


@pytest.fixture
def foe(plain):
    plain("place 6-2-8 K5 id:r")
    return plain


@pytest.mark.parametrize(
    ("unit", "weapon", "dice", "result"),
    [
        ("", "", "5,6", "none"),
        ("", "", "6,6", "malfunction"),
        ("shortage", "", "4,6", "none"),
        ("shortage", "", "5,6", "malfunction"),
        ("", "shortage", "5,6", "malfunction"),
        ("shortage", "shortage", "4,6", "none"),
        ("shortage", "shortage", "6,6", "disabled"),
    ],
)
def test_a_mg_breaks_one_sooner(foe, unit, weapon, dice, result):
    foe(f"place 4-6-7 K2 id:sq nation:german {unit}; place LMG K2 id:lmg holder:sq {weapon}; start phase:PFPh")
    assert foe(f"fire lmg r dice:{dice}").answer["result"] == result
    assert foe.game.find("sq").strength == "4-6-7"


def test_a_captured_mg_suffers_only_for_its_capture(foe):
    foe("place 4-6-7 K2 id:sq nation:german shortage; place LMG K2 id:lmg holder:sq; mark lmg captured")
    assert foe("start phase:PFPh; fire lmg r dice:4,5").answer["result"] == "none"


@pytest.mark.parametrize(("short", "lost"), [("", False), ("shortage", True)])
def test_a_psk_is_lost_one_sooner(plain, short, lost):
    plain(f"place 4-6-7 K2 id:sq nation:german {short}; place PSK K2 id:psk holder:sq; place T-70 K5 id:t vca:ne")
    plain("start phase:PFPh; fire psk t dice:5,4,6,6")
    assert ("psk" not in plain) == lost


@pytest.mark.parametrize(
    ("was", "dice", "becomes", "broken"),
    [
        ("4-6-7", "5,6", "4-6-7", False),
        ("4-6-7", "6,6", "4-4-7", False),
        ("4-3-6", "6,6", "4-3-6", True),
        ("2-2-8", "6,6", "2-2-8", True),
    ],
)
def test_a_12_replaces_or_breaks_the_firer(foe, was, dice, becomes, broken):
    foe(f"place {was} K3 id:sq nation:german shortage; start phase:PFPh; fire sq r dice:{dice}")
    assert (foe.game.find("sq").strength, foe.has("sq", "broken")) == (becomes, broken)


def test_an_underlined_squad_splits_and_both_halves_stay_short(foe):
    foe("place 8-3-8 K2 id:sq shortage; start phase:PFPh; fire sq r dice:6,6")
    halves = [foe.game.find(id) for id in ("sq", "sq-2")]
    assert [(each.type, each.shortage, set(each.markers)) for each in halves] == [
        ("half-squad", True, {"prep-fire"})
    ] * 2


def test_random_selection_picks_one_of_a_group_and_none_leaves_residual_fp(foe):
    foe("place 4-6-7 K2 id:a nation:german; place 4-6-7 K2 id:b nation:german; put a,b K2 shortage")
    foe("place 8-0 K2 id:ldr nation:german; start side:allied phase:MPh; move r K4; fire a,b,ldr r drm:5 dice:6,6,2,5")
    assert ([foe.game.find(id).strength for id in "ab"], foe.game.residual) == (["4-6-7", "4-4-7"], {})


def test_elite_is_refused_for_infantry(plain):
    plain.refuses("place 4-6-7 K2 nation:german elite", saying="elite is for vehicles")
