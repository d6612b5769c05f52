"""A game that was ended by mistake."""

import pytest

from storage.files import MAX_FILE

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


@pytest.fixture
def pair(bare):
    """Two players in mid-game, each with a hidden squad."""
    ann, bob = bare.user("1"), bare.user("2")
    ann(f"new ground:plain date:7/1944; {FIELD}; terrain A1 woods; terrain GG9 woods; seat <@2> allied")
    bob("place 6-2-8 GG9 id:lurker hidden")
    ann("place 5-4-8 A1 id:scout hidden; start turn:1 phase:MPh")
    return ann, bob


def end_by_consent(ann, bob):
    ann.send("end")
    bob("agree")


def test_whoever_consents_is_told_that_the_secrets_were_open(pair):
    ann, bob = pair
    end_by_consent(ann, bob)
    assert "lurker" in ann("look").text
    assert "though its secrets have been open" in ann.send("undo").text
    assert "Its secrets were open meanwhile" in bob("agree").text
    assert "lurker" not in ann("look").state["counters"]
    assert "lurker" not in ann("log 99").text


def test_a_second_request_to_go_on_cannot_take_back_an_action(pair):
    ann, bob = pair
    ann("next")
    end_by_consent(ann, bob)
    ann.send("erase")
    number = ann.send("undo").answer["request"]
    spare = bob.send("undo").answer["request"]
    bob(f"agree request:{number}")
    assert not ann.record.consent.requests
    ann.refuses(f"agree request:{spare}", saying="No such request")


def test_a_manager_opens_nothing_and_cannot_take_the_game_up(bare, pair):
    ann, bob = pair
    manager = bare.user("9", manager=True)
    manager("end")
    manager.refuses("undo", saying="no seat")
    assert "lurker" not in ann("look").text
    assert "secrets" not in ann.send("undo").text
    assert "secrets" not in bob("agree").text


def test_a_rematch_cannot_swap_a_player_into_secrets_that_stayed_shut(bare, pair):
    ann, bob = pair
    bare.user("9", manager=True)("end")
    ann.refuses("rematch swap", saying="stayed shut")
    assert "lurker" not in ann("rematch").state["counters"]
    end_by_consent(ann, bob)
    assert "lurker" in ann("rematch swap").state["counters"]


def test_a_rematch_has_what_was_placed_after_an_end_was_taken_back(bare):
    bare("new; place 4-6-7 K2 id:sq; end; undo; place 6-2-8 K9 id:ivan; start; end")
    assert set(bare("rematch").state["counters"]) == {"sq", "ivan"}


def test_an_ended_game_gives_away_no_roll_that_is_to_come(pair):
    ann, bob = pair
    ann("roll secret")
    end_by_consent(ann, bob)
    pending = ann.record.secret
    shown = ann("proof").text + ann("export").text + ann.reply.files[0].make(MAX_FILE).decode()
    assert ann("proof").answer["secret"] in shown
    assert pending not in shown
    ann.send("undo")
    bob("agree; roll")
    assert bob("proof").answer["secret"] == pending
