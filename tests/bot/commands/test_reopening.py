"""A game that was ended by mistake."""

import pytest

FIELD = "place 4-6-7 K2 id:sq nation:german; place 4-4-7 CC9 id:ivan nation:russian"


def test_undo_takes_back_an_end_and_then_goes_on_as_before(plain):
    plain(f"{FIELD}; start phase:MPh; move sq K3")
    before = plain.game
    assert "`undo` takes the game up again" in plain("end").text
    plain("undo")
    assert plain.game == before
    assert plain("undo").state["counters"]["sq"]["hex"] == "K2"
    plain("end; undo; move sq K3")


@pytest.mark.parametrize(("option", "practice"), [("look", False), ("mark ivan hidden", True)])
def test_against_the_computer_it_is_practice_only_if_there_was_a_secret_to_see(bare, option, practice):
    bare(f"new ground:plain play:axis date:7/1944; terrain CC9 woods; {FIELD}; as allied")
    bare(f"{option}; as axis; start phase:MPh")
    bare("end; undo")
    assert (bare.game.ended, bare.game.opened, bare.game.practice) == (False, False, practice)
    assert ("ivan" in bare) != practice


def test_between_two_players_it_takes_both(bare):
    ann, bob, stranger = bare.user("1"), bare.user("2"), bare.user("3")
    ann("new; seat <@2> allied")
    ann.send("end")
    bob("agree")
    assert not stranger.send("undo").ok
    assert not ann.send("undo").ok
    assert bare.game.ended
    bob("agree")
    assert not bare.game.ended
