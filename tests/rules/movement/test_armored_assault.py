"""Armored Assault (D9.31), and a vehicle in an enemy AFV's hex (D2.6)."""

import pytest


@pytest.fixture
def pair(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; place 4-6-7 K2 id:sq nation:german; place 4-4-7 H6 id:ivan nation:russian")
    return plain


def test_d9_31_the_infantry_has_the_tem_of_the_afv_only_in_one_stack(pair):
    assert pair("start phase:MPh; move sq,pz K3,K4; aim ivan sq").answer["drm"] == 0
    assert (pair["pz"].mp_spent, pair["sq"].mp_spent) == (3, 2)
    assert pair("undo; move pz K3,K4; move sq K3,K4; aim ivan sq").answer["drm"] == -2


def test_d9_31_ex_the_afv_goes_no_farther_than_the_infantry_could(pair):
    pair("start phase:MPh; move pz,sq K3,K4; move pz K5,K6")
    pair.refuses("move pz K7", "D9.31")
    pair("move sq J4 double; move pz K7")
    pair.refuses("move pz K8", "D9.31")


def test_d9_31_a_leader_takes_it_farther(pair):
    pair("place 8-0 K2 id:ldr nation:german; start phase:MPh; move pz,sq,ldr K3; move pz K4,K5,K6,K7,K8")
    pair.refuses("move pz K9", "D9.31")


def test_d9_31_they_must_begin_together_and_the_vehicle_be_armored(pair):
    pair('place "Opel 6700" K2 id:truck vca:K3/L2; place 4-6-7 K3 id:late nation:german; start phase:MPh')
    pair.refuses("move truck,sq K3", "D9.31")
    pair("move pz K3")
    pair.refuses("move pz,late K4", "D9.31")


def test_d9_31_fire_at_the_infantry_strikes_a_ce_crew_too(pair):
    assert "The crew of pz" in pair("expose pz; start phase:MPh; move pz,sq K3; fire ivan sq dice:6,5").text


def test_the_game_waits_at_each_hex_that_they_enter_together(pair):
    pair("start phase:MPh; as axis; move pz,sq K3,K4; as allied")
    assert (pair["pz"].hex, pair["sq"].hex) == ("K3", "K3")
    pair("pass")
    assert (pair["pz"].hex, pair["sq"].hex) == ("K4", "K4")


def test_d2_6_it_enters_an_afvs_hex_only_with_the_mp_to_leave(plain):
    plain('place "SPW 251/1" K2 id:ht vca:K3/L2; place IS-2 K3 id:is vca:K2/L2; place 4-6-7 A1 id:sq nation:german')
    plain("start phase:MPh; spend ht 13")
    plain.refuses("move ht K3", "D2.6")
    plain("undo; spend ht 12; move ht K3")
    plain.refuses("move sq A2", "D2.6")
    assert "move ht K4" in plain("hint").answer["commands"]
    plain("move ht K4; move sq A2")


def test_d2_6_one_that_can_no_longer_leave_stays(plain):
    plain('place "SPW 251/1" K2 id:ht vca:K3/L2; place IS-2 K3 id:is vca:K2/L2; start phase:MPh; move ht K3')
    plain("mark ht immobilized; next")
    assert plain["ht"].hex == "K3"


def test_the_panel_offers_riding_armored_assault_and_getting_out(pair):
    def labels(command):
        return pair(command) and [choice.label for choice in pair.terminal.choices(pair.reply)]

    assert {"Ride on pz", "Armored Assault"} <= set(labels("start phase:MPh; panel sq"))
    assert "Go to K3" in labels("panel sq show:armored")
    assert "Let sq get out" in labels("load sq pz rider; move pz K3; stop pz; panel pz")
