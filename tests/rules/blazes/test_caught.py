"""Who must leave a Blaze (B25.4)."""

import pytest


@pytest.mark.parametrize("what", ["Panther K5", "cavalry K5 nation:german"])
def test_b25_4_vehicles_and_cavalry_are_lost_as_their_own_next_mph_ends(plain, what):
    plain(f"place {what} id:axis1; place T-70 K5 id:t; start phase:PFPh; blaze K5; next")
    assert "axis1" in plain
    assert plain("next").rolls == []
    assert ("axis1" in plain, "t" in plain) == (False, True)


def test_b25_4_a_vehicle_that_drives_out_is_safe(plain):
    plain("place PzKpfwIVH K2 id:pz vca:K3/L2; blaze K2; start phase:MPh; move pz K3; next")
    assert (plain["pz"].kind, plain["pz"].hex) == ("vehicle", "K3")


def test_b25_4_one_caught_during_its_mph_has_until_the_next(plain):
    plain("place Panther K5 id:pz; start phase:MPh; blaze K5; next to:RPh dice:3,4; next to:RPh dice:3,4; next to:MPh")
    assert "pz" in plain
    plain("next")
    assert "pz" not in plain


@pytest.mark.parametrize("supply", ["place ZIS-5 K5 id:ammo; supply ammo su", "dump K5 su id:ammo"])
def test_e10_5_a_supply_left_in_a_blaze_explodes(plain, supply):
    plain(f"place SU-152 C3 id:su; {supply}; blaze K5; start side:allied phase:MPh")
    assert "E10.5" in plain("next dice:3,4").rules
    assert "ammo" not in plain


def test_b25_4_a_weapon_burns_once_nobody_holds_it(plain):
    plain("place squad K5 id:sq nation:german; place LMG K5 id:loose nation:german; place LMG K5 id:held holder:sq")
    plain("start; blaze K5")
    assert ("loose" in plain, "held" in plain) == (False, True)
    plain("eliminate sq; next")
    assert "held" not in plain


def test_a_hidden_vehicle_burns_unseen(plain):
    plain("place T-70 K5 id:secret hidden; start side:allied phase:PFPh")
    assert "secret" in plain("blaze K5; next; next").text
    assert plain.game.counters == {}
    assert "K5 is ablaze" in plain("as axis; log").text
    assert "secret" not in plain.last.text
