"""The MP that a vehicle has left count as spent in its last hex (C6.16)."""

import pytest


@pytest.fixture
def ambush(plain):
    """`pz` has come into sight of `t34` for 1 MP, and stopped for another."""
    plain("place PzKpfwIVH J2 id:pz vca:se; place PzKpfwIVH W2 id:other vca:se; terrain J4 woods")
    plain("place T-34/85 K9 id:t34 vca:ne; start phase:MPh; as axis; move pz K3; as allied; pass")
    plain("as axis; stop pz; as allied")
    return plain


@pytest.mark.parametrize("order", ["next", "move other W3"])
def test_mp_left_after_a_stop_earn_the_defender_his_shots(ambush, order):
    assert ambush("aim t34 pz").answer["drm"] == 3 + 1
    assert "C6.16" in ambush(f"pass; as axis; {order}").rules
    assert ambush("as allied; aim t34 pz").answer["drm"] == 2 + 1
    assert ambush("fire t34 pz drm:9 dice:1,6; fire t34 pz drm:9 dice:1,6").state["phase"] == "MPh"


def test_a_vehicle_with_no_mp_left_makes_no_further_step(ambush):
    ambush("pass; as axis; spend pz 10; as allied; pass; as axis")
    assert ambush("next").state["phase"] == "DFPh"


def test_mp_left_in_motion_count_too(plain):
    plain("place PzKpfwIVH J2 id:pz vca:se; terrain J4 woods; place T-34/85 K9 id:t34 vca:ne; start phase:MPh")
    plain("move pz K3 mp:2; mark pz motion; as allied")
    assert plain("aim t34 pz").answer["drm"] == 3 + 1
    assert plain("as axis; next; as allied; aim t34 pz").answer["drm"] == 2 + 1
    assert plain.game.phase == "MPh"
