import pytest


@pytest.fixture
def broken(plain):
    """A tank has driven through the woods in K4, from K3 to L4."""
    plain("terrain K4 woods; place PzIVH K3 id:a vca:K4/L3; place PzIVH K2 id:b vca:K3/L2; place 4-6-7 K2 id:sq")
    reply = plain("place SPW251/1 K3 id:ht vca:K4/L3; start phase:MPh; move a K4,L4 dice:1,2")
    assert "Trail Break now runs through K4, from K3 to L4" in reply.text and "Left to you" not in reply.text
    return plain


def test_b13_421_tracks_follow_a_trail_break_with_no_bog_check(broken):
    assert not broken("move b K3,K4,L4").rolls and broken["b"].hex == "L4"


def test_b13_421_leaving_a_trail_break_takes_a_bog_check(broken):
    assert "leaving the Trail Break" in broken("move b K3,K4,K5 dice:1,2").text
    assert broken.game.trail_breaks["K4"] == (("K3", "L4"), ("K3", "K5"))


@pytest.mark.parametrize("then", ["cost ht K4", "put b J3; cost b K4"])
def test_b13_421_it_serves_only_full_tracks_and_only_by_its_own_hexsides(broken, then):
    assert "Bog Check" in broken(then).text


def test_b13_4211_an_immobile_vehicle_closes_it(broken):
    broken("move b K3,K4; mark b immobilized")
    assert "Bog Check" in broken("cost a K4").text


def test_b13_4212_infantry_is_told_of_the_trail(broken):
    assert "B13.4212" in broken("move sq K3,K4").rules
