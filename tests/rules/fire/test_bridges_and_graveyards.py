"""Mortars against a bridge (B6.32), and Guns among the graves (B18.43)."""

import pytest

BRIDGE = "terrain K6 bridge; hexside K5 K6 road; hexside K6 K7 road"
MORTAR = "place 4-6-7 K2 id:sq nation:german; place MTR K2 id:mtr holder:sq"


@pytest.mark.parametrize(("ground", "tem"), [(BRIDGE, True), ("hexside K5 K6 road", False)])
def test_b6_32_a_bridge_covers_against_a_mortar_even_along_its_road(plain, ground, tem):
    plain(f"{ground}; {MORTAR}; place 4-4-7 K6 id:ivan nation:russian; start phase:PFPh")
    reply = plain("fire mtr ivan dice:4,1,6,6")
    assert ("+1 the bridge" in reply.text, "Left to you" in reply.text) == (tem, False)


@pytest.mark.parametrize(("ground", "ffmo"), [(BRIDGE, False), ("hexside K6 K7 road", True)])
def test_b6_32_a_bridge_spares_a_mover_ffmo_against_a_mortar(plain, ground, ffmo):
    plain(f"{ground}; {MORTAR}; place 4-4-7 K7 id:ivan nation:russian; start side:allied phase:MPh; move ivan K6")
    assert ("with a DRM of -2" in plain("aim mtr ivan").text) == ffmo


@pytest.mark.parametrize("order", ["move gun K3", "move pz K3"])
@pytest.mark.parametrize("road", [True, False])
def test_b18_43_a_gun_enters_a_graveyard_only_by_its_road(plain, order, road):
    plain('terrain K3 graveyard; define tractor like:PzIVH tow:4; place "5cm PaK 38" K2 id:gun vca:K3/L2')
    plain("place tractor K2 id:pz vca:K3/L2" + "; hexside K2 K3 road" * road + "; hook gun pz" * ("pz" in order))
    plain("start phase:MPh")
    assert ("B18.43" in plain(f"why {order}").rules) != road
