"""Close Combat by the passengers of an unarmored vehicle (A11.52, D6.72)."""

import pytest


def loaded(t, vehicle="Opel 6700", more=""):
    t(f'place "{vehicle}" K5 id:truck; place 4-6-7 K5 id:sq nation:german; load sq truck')
    t(f"place 4-4-7 K5 id:ivan nation:russian; {more}start side:allied phase:CCPh")
    return t


@pytest.mark.parametrize("vehicle", ["Opel 6700", "SdKfz 7"])
@pytest.mark.parametrize(("dice", "left"), [("1,2", "half-squad"), ("2,2", "squad")])
def test_d6_72_they_attack_infantry_at_plus_2(plain, vehicle, dice, left):
    assert loaded(plain, vehicle)("cc sq ivan").answer["odds"] == "1-1"
    plain.refuses("cc truck ivan", "A11.62")
    assert "+2 from a truck" in plain(f"next dice:{dice},3,4").text
    assert plain.game.called("ivan")[0].type == left


def test_a11_611_they_are_not_attacked_apart_from_their_truck(plain):
    loaded(plain).refuses("cc ivan sq", "A11.62")


def test_a11_62_they_are_halved_in_motion(plain):
    assert loaded(plain, more="mark truck motion; ")("cc sq ivan").answer["odds"] == "1-2"


def test_a11_31_they_attack_before_the_second_attack_on_their_truck(plain):
    loaded(plain, more="place 4-4-7 K5 id:boris nation:russian; ")("cc ivan truck dice:6,5")
    assert plain("cc boris truck").answer["result"] == "declared"


def test_those_in_an_armored_halftrack_attack_only_with_it(plain):
    loaded(plain, "SPW 251/1").refuses("cc sq ivan", "A11.62")


def test_the_bot_makes_the_attack_for_the_other_player_with_no_hand_over(plain):
    assert "+2 from a truck" in loaded(plain)("as allied; next dice:5,6,3,4").text
    assert plain.game.phase == "RPh"


def test_that_attack_never_takes_the_place_of_a_tanks(plain):
    reply = loaded(plain, more="place PzIVH K5 id:pz; ")("as allied; next; as axis; next dice:5,6,3,4")
    assert "pz against ivan" in reply.text
