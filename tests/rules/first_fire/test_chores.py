import pytest

from tests.support.self_play import seeded_dice


@pytest.fixture
def routing(bare):
    """The Axis RtPh, in which a Russian squad has to rout."""
    bare("new ground:plain date:7/1944; place 4-6-7 K8 id:a; place 4-6-7 M8 id:b")
    bare("place 4-4-7 A1 nation:russian; place LMG K8 id:lmg holder:a")
    bare("place MMG M8 id:mmg nation:german; mark lmg malfunctioned; place 4-4-7 K5 id:r nation:russian; mark r broken")
    return bare


def test_a_turn_that_a_plot_ends_does_not_come_back_for_a_sw(routing):
    with seeded_dice("chores"):
        reply = routing("start phase:RtPh; as axis; next; next to:RPh; as allied; pass")
        assert "a works on lmg" in reply.text and "b goes for mmg" in reply.text
        assert routing("next").state["phase"] == "PFPh"


def test_a_vehicles_repair_is_still_his_own_choice(routing):
    routing("place PzIVH C8 id:pz; mark pz ma-malfunctioned; start phase:RtPh; as axis; next; next to:RPh")
    assert "works on its MA" not in routing("as allied; pass").text
    assert "pz could try a repair" in routing("next").text


def test_a_player_who_ends_his_own_turn_is_left_to_choose(routing):
    reply = routing("remove r; start phase:CCPh; as axis; next")
    assert "In this RPh you could" in reply.text and "works on" not in reply.text
