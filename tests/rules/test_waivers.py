"""A ruling waives a refusal of what is not built, wherever the bot can still carry the order out."""

import pytest

PINNED_INDOORS = "terrain K2 wooden-building; place 4-6-7 K2 id:u nation:german; place T-34/85 K3 id:t vca:ne"


@pytest.mark.parametrize("ground", ["hexside K2 K3 cliff", "terrain K3 bridge"])
def test_a_ruling_lets_infantry_climb_a_cliff_or_go_beneath_a_bridge(plain, ground):
    plain(f"{ground}; place 4-6-7 K2 id:sq; start phase:MPh")
    plain.refuses("move sq K3", saying="do not handle")
    plain('ruling "move sq K3" reason:agreed')
    assert plain["sq"].hex == "K3"


def test_a_ruling_lets_a_passenger_drop_a_weapon(plain):
    plain("place Opel6700 K2 id:v; place 4-6-7 K2 id:sq nation:german; place LMG K2 id:mg holder:sq; load sq v")
    plain("start phase:MPh")
    plain.refuses("give mg", "A4.431", saying="do not handle")
    plain('ruling "give mg" reason:agreed')
    assert plain["mg"].holder is None


def test_a_ruling_lets_a_pf_be_tried(plain):
    plain(f"{PINNED_INDOORS}; mark u pinned; start phase:PFPh")
    plain.refuses("fire u t weapon:pf dice:5", saying="only in Desperation")
    assert len(plain('ruling "fire u t weapon:pf" reason:agreed dice:5').rolls) == 1


def test_no_ruling_waives_what_the_bot_cannot_carry_out(plain):
    plain('place "SPW 251/1" K2 id:ht; place 4-6-7 K2 id:sq nation:german; place DC K2 id:dc holder:sq')
    plain("load sq ht; start phase:PFPh")
    plain.refuses('ruling "fire dc K3" reason:agreed', saying="do not handle a DC that is thrown from a vehicle")
