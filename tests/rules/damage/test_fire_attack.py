"""An attack with no firer."""

import pytest

from rules.board.location import Location
from rules.damage.fire_attack import FireAttack

K5 = Location("K5")


@pytest.fixture
def woods(plain):
    plain("terrain K5 woods; place 4-6-7 K5 id:g nation:german; place 4-4-7 K5 id:r nation:russian")
    return plain


@pytest.mark.parametrize(("side", "struck"), [("axis", ["r"]), ("allied", ["g"]), (None, ["g", "r"])])
def test_an_attack_strikes_all_but_its_own_side(woods, side, struck):
    assert [each.name for each in FireAttack(woods.game, K5, side).victims()] == struck


@pytest.mark.parametrize("origin", [None, "K4"])
def test_an_attack_with_no_firer_meets_the_tem_of_the_location_and_no_wall(woods, origin):
    woods("hexside K4 K5 wall")
    attack = FireAttack(woods.game, K5, "axis", origin).on_the_ift(woods.game.find("r"), 8)
    assert (attack.fp, attack.drm) == (8, 1)


def test_the_defenders_attack_in_a_mph_strikes_only_the_mover(plain):
    plain("place 4-6-7 K4 id:mover nation:german; place 4-6-7 K5 id:still nation:german; start phase:MPh")
    plain("move mover K5")
    assert [each.name for each in FireAttack(plain.game, K5, "allied").victims()] == ["mover"]
