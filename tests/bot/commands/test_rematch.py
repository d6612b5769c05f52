import pytest

from storage.journal import COMPUTER
from tests.support.cards import FARM, lay


def decided(t, new="new crossroads practice"):
    t(f"{new}; remove boris; remove grom; remove ivan; remove misha")
    assert t.last.state["winner"] == "axis"
    return t


def test_a_rematch_sets_the_same_battle_out_again_and_ends_the_last(bare):
    first = bare("new crossroads practice").state
    code = decided(bare, "look").record.code
    assert bare("rematch").state == first and bare.record.code != code
    assert bare.desk.store.load(bare.desk.store.games_in(bare.record.channel)[code]).game.ended


def test_with_swap_the_computer_takes_the_other_side(bare):
    assert decided(bare)("rematch swap").state["waiting"] == "axis"
    assert bare.record.seats["allied"] == COMPUTER


def test_two_players_change_sides(bare):
    one, other = bare.user("1"), bare.user("2")
    one("new crossroads play:both; start; remove anton; remove bruno; remove dora; remove stug")
    one("seat 2 axis")
    bare.user("3").refuses("rematch", saying="no seat")
    other("rematch swap")
    assert bare.record.seats == {"axis": "1", "allied": "2"}


@pytest.mark.parametrize("command", ["rematch", "new skirmish"])
def test_neither_follows_a_game_that_is_still_on(bare, command):
    bare("new crossroads")
    bare.refuses(command, saying="A game is on")


def test_after_a_decided_game_new_needs_no_end_but_a_refused_one_leaves_it_on(bare):
    decided(bare).refuses("new crossroads dice:table play:axis")
    assert not bare.game.ended and bare("new salvage").state["winner"] is None


def test_a_battle_that_was_set_up_by_hand_begins_again_as_it_was_placed(plain):
    plain("place 4-6-7 K5 id:sq nation:german; start phase:MPh; move sq K6; end; rematch")
    assert (plain["sq"].hex, plain.last.state["phase"]) == ("K5", "RPh")


def test_a_card_goes_back_to_before_its_set_up(bare):
    assert lay(bare, FARM)("put guard1 R6; end; rematch").state["waiting"] == "axis" and bare["guard1"].hex == "off"


@pytest.mark.parametrize("words", ["new skirmish 12", "skirmish 12", "new skirmish seed 12"])
def test_a_seed_may_be_given_bare_and_a_rematch_gives_it_too(bare, words):
    assert bare(words).answer["seed"] == 12
    assert bare("end; rematch swap").answer["seed"] == 12


def test_a_skirmish_names_the_whole_command_that_gives_it_again(bare):
    first = bare("new skirmish 12 medium play:both")
    assert "`new skirmish seed:12 size:medium` gives again" in first.text
    assert bare("end; new skirmish seed:12 size:medium play:both").state == first.state
