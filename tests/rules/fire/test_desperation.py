import pytest


@pytest.fixture
def house(plain):
    plain("terrain K5 stone-building floors:1; place 4-6-7 K5 id:sq nation:german; place PSK K5 id:psk holder:sq")
    plain("place 2-4-7 K5 id:hs nation:german; place T-70 K7 id:t vca:K8/L7")
    return plain


def test_c13_81_desperation_saves_the_two_for_backblast(house):
    house("start phase:PFPh")
    assert house("aim psk t").answer["drm"] == house("aim psk t desperation").answer["drm"] + 2


def test_c13_81_the_colored_die_strikes_all_in_the_location(house):
    reply = house("start phase:PFPh; fire psk t desperation dice:3,6,4,3,4,2")
    assert "1MC" in reply.text and house.has("sq", "broken") and house.has("hs", "pinned")


def test_c13_81_a_colored_five_is_only_a_ptc_and_a_six_nothing(house):
    house("start phase:PFPh; fire psk t desperation dice:5,5,6,4,4,2")
    assert house.has("sq", "pinned") and not house.has("hs", "pinned")
    assert "no effect" in house("undo; fire psk t desperation dice:6,4").text


@pytest.mark.parametrize("confined", ["put sq K5h1", "mark sq pinned"])
def test_c13_81_a_firer_who_cannot_step_outside_needs_desperation(house, confined):
    house(f"{confined}; start phase:PFPh")
    house.refuses("fire psk t", "C13.81", saying="`desperation`")
    assert "colored die" in house("aim psk t desperation").text


@pytest.mark.parametrize("order", ["put sq K6; start phase:PFPh; fire psk t", "start phase:PFPh; fire sq K6"])
def test_c13_81_desperation_is_refused_where_there_is_no_backblast_to_suffer(house, order):
    before, _, last = order.rpartition("; ")
    house(before)
    house.refuses(f"{last} desperation", "C13.81")
