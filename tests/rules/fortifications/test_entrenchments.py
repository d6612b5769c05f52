"""Foxholes and trenches (B27)."""

import pytest


@pytest.fixture
def field(plain):
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 K8 id:ivan nation:russian")
    return plain


def drm(t, words):
    return t(f"aim {words}").answer["drm"]


def test_b27_4_ex_a_foxhole_is_a_step_of_its_own(field):
    field("place foxhole K5 id:fox side:axis; start phase:MPh; move sq K5")
    assert drm(field, "ivan sq") == -2
    field("move sq fox")
    assert (drm(field, "ivan sq"), field["sq"].mp_spent) == (1, 2)
    field("move sq K6")
    assert (field["sq"].inside, field["sq"].mp_spent) == (None, 4)


def test_a_foxhole_holds_only_its_squads(field):
    field("place foxhole K4 id:fox side:axis; place 4-6-7 K4 inside:fox nation:german")
    field("place 8-1 K4 id:ldr nation:german; start phase:MPh")
    field.refuses("move sq fox")
    field("move ldr fox")
    assert field["ldr"].inside == "fox"


def test_an_advance_may_end_in_a_foxhole(field):
    field("place foxhole K5 id:fox side:axis; start phase:APh; move sq K5,fox")
    assert field("cover sq K8").answer["tem"] == 2


def test_a_connecting_trench_costs_1_mf_and_stops_a_truck(field):
    field("terrain K5 woods; place trench K4 id:rear side:axis; place trench K5 id:front side:axis")
    field("put sq K4 inside:rear; place Blitz K3 id:truck vca:K4/L3; start phase:MPh; move sq K5")
    assert (field["sq"].mp_spent, drm(field, "ivan sq")) == (1, 2)
    field.refuses("move truck K4", "B27.55")


def test_a_unit_in_a_foxhole_cannot_see_far_over_a_wall(field):
    field("hexside K4 K5 wall; place foxhole K4 id:fox side:axis; place 4-6-7 K4 id:low nation:german inside:fox")
    field("start phase:PFPh; aim sq ivan")
    field.refuses("fire low ivan", "B9.21")


def test_b27_41_ex_a_rout_goes_from_foxhole_to_foxhole_without_interdiction(field):
    field("terrain K2 woods; place foxhole K4 id:near side:axis; place foxhole K3 id:far side:axis")
    field("put sq K4 inside:near; mark sq broken; mark sq dm; start phase:RtPh")
    assert not field("rout sq K3,far,K2").rolls
    assert (field["sq"].hex, field["sq"].inside) == ("K2", None)


def test_a_hidden_foxhole_shows_when_its_tem_is_claimed(plain):
    plain("terrain K4 woods; place foxhole K4 id:fox side:axis hidden; place 4-6-7 K4 id:sq nation:german inside:fox")
    plain("place 4-4-7 K8 id:ivan nation:russian; start phase:PFPh side:allied; fire ivan sq dice:5,6")
    assert not plain.game.called("fox")[0].hidden


def test_a_vehicle_in_a_trench_is_dug_in_and_a_foxhole_slows_a_truck(field):
    field("place trench S5 id:cut side:axis; place PzIVH S5 id:pz inside:cut; place foxhole K5 side:axis")
    field("place Blitz K4 id:truck vca:K5/L4; start phase:MPh")
    assert field.has("pz", "dug-in")
    assert field("cost truck K5").answer["total"] > field("cost truck L4").answer["total"]


def test_trenches_on_a_slope_and_bunkers_are_left_to_the_players(field):
    field("terrain K5 open level:1; place trench K4 id:low side:axis; place trench K5 side:axis; put sq K4 inside:low")
    field("place pillbox K5 id:box side:axis factors:1+3+5 vca:se; start phase:MPh")
    assert "B27.6" in field("move sq K5").rules
    assert "B30.8" in field("move sq box").rules


def test_each_side_has_its_own_room_in_a_foxhole(field):
    field("place foxhole K5 id:fox side:allied; put ivan K5 inside:fox; start phase:APh; move sq K5,fox")
    assert field["sq"].inside == field["ivan"].inside == "fox"
