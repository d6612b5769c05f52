"""Words that could be taken two ways."""

import pytest

FIELD = """terrain K3 woods; place Panther K5 id:pz vca:K6/L5; place 4-6-7 M5 id:sq nation:german
place T-34/85 K9 id:ivan vca:K8/L8""".replace("\n", "; ")


@pytest.mark.parametrize("subject", ["sq", "pz"])
def test_to_fire_ones_own_unit_is_to_fire_with_it(plain, subject):
    plain(f"{FIELD}; start phase:PFPh; as axis; look {subject}")
    assert plain("fire the panther dice:6,5").answer["understood"][0].startswith("fire pz ivan")


def test_an_enemy_of_that_type_is_the_target_even_so(plain):
    plain(f"{FIELD}; place Panther P5 id:taken nation:russian vca:P4/Q5; start phase:PFPh; as axis; look pz")
    assert plain("fire the panther dice:6,5").answer["understood"][0].startswith("fire pz taken")


def test_a_unit_that_sees_nobody_is_told_so(plain):
    plain(f"{FIELD}; put ivan K1; start phase:PFPh; as axis; look sq")
    assert plain.send("fire the panther").text == "No enemy is in sight of pz."


@pytest.mark.parametrize("words", ["move north x2", "go n x2", "move sq north 2x", "sq north x 2"])
def test_x2_after_a_direction_is_a_number(plain, words):
    plain(f"{FIELD}; start phase:MPh; look sq; {words}")
    assert plain["sq"].hex == "M3"


def test_x2_anywhere_else_is_a_hex(plain):
    plain(f"{FIELD}; put sq X4; start phase:MPh; look sq; move north to x2")
    assert plain["sq"].hex == "X2"
