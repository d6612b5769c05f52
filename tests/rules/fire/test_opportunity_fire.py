"""Opportunity Fire (A7.25)."""

import pytest


@pytest.fixture
def post(plain):
    plain("place 5-4-8 K2 id:sq nation:german; place LMG K2 id:lmg holder:sq; place 6-2-8 K6 id:r")
    return plain


@pytest.mark.parametrize("named", ["sq", "lmg", "sq,lmg"])
def test_an_opportunity_firer_neither_fires_nor_moves(post, named):
    post(f"start phase:PFPh; fire {named} opportunity")
    assert post.has("sq", "opportunity")
    assert post.has("lmg", "opportunity")
    post.refuses("aim lmg r", "A7.25")
    post("next")
    post.refuses("move sq K3", "A7.25")
    post("next to:APh; move sq K3")
    assert post["sq"].markers == []


@pytest.mark.parametrize(("order", "fp", "rof"), [("fire sq opportunity; ", 8, True), ("", 5.5, False)])
def test_it_has_its_full_fp_and_rof_but_no_assault_fire(post, order, fp, rof):
    assert post(f"start phase:PFPh; {order}next to:AFPh; aim sq,lmg r").answer["fp"] == fp
    assert post("fire sq,lmg r drm:9 dice:1,5").answer["rof"] == rof


@pytest.mark.parametrize(
    "script", ["mark sq broken; start phase:PFPh", "start phase:MPh", "start phase:PFPh; fire lmg r drm:9 dice:1,5"]
)
def test_it_takes_a_unit_in_good_order_that_has_not_fired(post, script):
    post(script)
    post.refuses("fire sq opportunity", "A7.25")


def test_it_is_not_for_a_vehicle_or_with_a_target(post):
    post("place PzIVH K1 id:pz; start phase:PFPh")
    post.refuses("fire pz opportunity", "A7.25")
    post.refuses("fire sq r opportunity", "A7.25")


@pytest.mark.parametrize(("order", "drm"), [("fire g opportunity; ", 0), ("", 2)])
def test_a_gun_is_spared_case_b_and_may_fire_intensively(plain, order, drm):
    plain('place "5cm PaK 38" K2 id:g vca:K3/L2; place 6-2-8 K6 id:r; start phase:PFPh')
    assert plain(f"{order}next to:AFPh; aim g r").answer["drm"] == drm
    assert plain("fire g r drm:9 dice:1,5").answer["rof"] == bool(order)
    if order:
        plain("fire g r drm:9 dice:5,4")
    assert plain.send("aim g r intensive").ok == bool(order)


@pytest.mark.parametrize(("order", "drm"), [("fire psk opportunity; ", 0), ("", 4)])
def test_c13_8_a_latw_in_a_building_is_spared_both_its_cases(plain, order, drm):
    plain("terrain K2 stone-building; place 4-6-7 K2 id:sq nation:german; place PSK K2 id:psk holder:sq")
    plain('place "T-34 M43" K4 id:t vca:ne; start phase:PFPh')
    assert plain(f"{order}next to:AFPh; aim psk t").answer["drm"] == drm
