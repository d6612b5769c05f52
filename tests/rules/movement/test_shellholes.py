import pytest


@pytest.fixture
def craters(plain):
    plain("terrain K5 shellhole; terrain K6 shellhole; terrain K7 shellhole")
    plain("place 4-6-7 K8 id:sq nation:german; place 4-4-7 K2 id:r nation:russian")
    return plain


@pytest.mark.parametrize(("how", "mf", "drm"), [("", 4, 0), ("open", 2, -2)])
def test_b2_4_shellholes_cost_two_mf_with_their_cover_or_one_without(craters, how, mf, drm):
    assert craters(f"start phase:MPh; cost sq K7 {how}").answer["total"] == mf / 2
    assert "Left to you" not in craters(f"move sq K7,K6 {how}").text
    assert (craters["sq"].mp_spent, craters("aim r sq").answer["drm"]) == (mf, drm)


def test_b2_4_each_order_makes_its_own_choice(craters):
    craters("start phase:MPh")
    craters.refuses("move sq K7,K6,K5", "A4.11", saying="`open`")
    craters("move sq K7,K6 open; move sq K5")
    assert (craters["sq"].mp_spent, craters("aim r sq").answer["drm"]) == (4, 0)


@pytest.mark.parametrize("then", ["mark sq pinned", "next"])
def test_b1_13_a_pin_or_the_end_of_the_mph_puts_the_unit_into_the_shellholes(craters, then):
    assert craters(f"start phase:MPh; move sq K7,K6 open; {then}; aim r sq").answer["drm"] == 1


def test_b2_4_only_infantry_in_its_mph_or_rtph_has_the_choice(craters):
    craters("place PzIVH J7 id:pz; start phase:MPh")
    craters.refuses("move pz K7 open", "B2.4")
    craters("next to:APh")
    craters.refuses("move sq K7 open", "B2.4")


@pytest.mark.parametrize(("how", "rolls"), [("", 0), ("open dice:1,2", 1)])
def test_b2_4_a_rout_over_shellholes_is_interdicted(plain, how, rolls):
    plain("terrain K6 shellhole; terrain K7 woods; place 4-6-7 K5 id:sq nation:german; mark sq broken")
    plain("place 4-4-7 K2 id:r nation:russian; start phase:RtPh")
    assert len(plain(f"rout sq K6,K7 {how}").rolls) == rolls and plain["sq"].hex == "K7"


def test_b2_4_a_rout_goes_farther_over_shellholes(craters):
    craters("terrain K8 shellhole; terrain K9 woods; put sq K4; put r K3; mark sq broken; mark r cx; start phase:RtPh")
    craters.refuses("rout sq K5,K6,K7,K8,K9", "A10.5")
    craters("rout sq K5,K6,K7,K8,K9 open")
    assert craters["sq"].hex == "K9"


@pytest.mark.parametrize(("hex", "accepted"), [("T5", True), ("U5", False)])
def test_open_is_refused_with_no_shellhole_in_reach(plain, hex, accepted):
    plain(f"terrain {hex} shellhole; place 4-6-7 K5 id:sq; start phase:MPh")
    assert plain.send("move sq L5 open").ok == accepted
