"""A battery that its player does not call, and one that the bot calls for him."""

import pytest

from storage.files import MAX_FILE
from storage.readers.position import check_position


@pytest.fixture
def radio(plain):
    plain("place 8-0 K1 id:obs nation:german; place 4-4-7 K7 id:ivan nation:russian; battery 105 holder:obs")
    return plain


def test_c1_22_an_uncalled_ffe_falls_and_goes_as_the_next_rph_ends(radio):
    radio("place FFE2 K7 battery:arty; start phase:PFPh; next dice:6,6,1,2")
    assert (radio["arty-ffe"].type, radio["arty"].markers, radio["obs"].markers) == ("FFE:C", ["access"], [])
    radio("next to:RPh dice:3,4")
    assert "arty-ffe" in radio
    radio("next")
    assert ("arty-ffe" in radio, radio["arty"].markers) == (False, [])


def test_c1_22_not_calling_cancels_what_the_observer_cannot_see(radio):
    radio("terrain K2 stone-building floors:2; place FFE2 K7 battery:arty; start phase:PFPh")
    assert radio("next").rolls == []
    assert ("arty-ffe" in radio, radio["arty"].markers) == (False, [])


def test_an_offboard_observer_keeps_contact_but_not_a_ffe_c_that_is_left_uncalled(plain):
    plain("battery 105 nation:german observer:K1 level:2; place FFE2 K7 battery:arty; start phase:PFPh")
    plain("next to:RPh dice:3,4; next")
    assert (plain["arty-ffe"].type, plain["arty"].markers) == ("FFE:C", ["contact"])
    plain("next to:RPh dice:3,4; next")
    assert ("arty-ffe" in plain, plain["arty"].markers) == (False, ["contact"])


@pytest.fixture
def absent(plain):
    """The DEFENDER is a second player, with a battery and nothing that could fire."""
    plain("place 4-6-7 K6 id:fritz; battery 76 nation:russian observer:K1 level:2")
    return plain


def his_dfph_goes_by(t, dice=""):
    reply = t(f"as axis; next to:AFPh {f'dice:{dice}' if dice else ''}")
    assert reply.state["phase"] == "AFPh"
    return reply


def test_the_bot_converts_a_spotting_round_over_an_enemy_and_no_friend(absent):
    absent("place SR K7 battery:arty; start phase:MPh")
    his_dfph_goes_by(absent, "6,6")
    assert absent["arty-ffe"].type == "FFE:2"
    absent("as all; undo; place ZIS-5 K8")
    his_dfph_goes_by(absent)
    assert absent["arty-sr"].hex == "K7"


def test_the_bot_cancels_a_ffe_that_has_only_friends_under_it(absent):
    absent("place ZIS-5 M9; place FFE2 M9 battery:arty; start phase:MPh")
    assert his_dfph_goes_by(absent).rolls == []
    assert "arty-ffe" not in absent


def test_a_call_for_later_is_secret_comes_first_and_can_be_taken_back(absent):
    absent("place SR K7 battery:arty; start phase:MPh; as allied; call arty M7 later")
    assert absent.reply.public == []
    assert "M7" in absent("hint arty").text and "M7" not in absent("as axis; log 99").text
    check_position(absent.game)
    his_dfph_goes_by(absent, "1")
    assert (absent["arty-sr"].hex, absent.game.orders_of("allied").calls) == ("M7", {})
    absent("as allied; call arty K6 later; unwatch arty")
    absent.refuses("unwatch arty")


def test_a_call_for_later_is_offered_as_the_turn_ends(absent):
    assert "`call arty K6 later`" in absent("start side:allied phase:CCPh; as allied; next dice:3,4").text


def test_a_call_can_be_plotted_while_the_rph_waits_for_the_defender(radio):
    radio("place LMG K7 id:mg holder:ivan; mark mg malfunctioned; start; as allied; as axis; next")
    radio("call arty K7 chit:black dice:3,3,1")
    assert "arty-sr" not in radio
    radio("as allied; next")
    assert radio["arty-sr"].hex == "K7"


def test_a_new_blast_on_a_plotted_path_holds_the_plot(absent):
    absent("place 4-4-7 K9 id:ivan nation:russian; place SR K4 battery:arty; start phase:MPh")
    absent("as axis; next to:APh; move fritz K5; as allied; call arty ffe:he; next")
    assert (absent["fritz"].hex, absent.game.phase, len(absent.game.plot.held)) == ("K6", "APh", 1)


def test_the_computer_calls_its_battery_until_it_fires(bare):
    bare("new ground:plain date:7/1944; place 4-4-7 K9 nation:russian; place 4-4-7 K9 nation:russian")
    bare("place 4-6-7 A1; battery 80 nation:german observer:K1 level:2 chits:9/0 registered:K9; start phase:PFPh")
    assert bare("hint").answer["advice"] == "call arty K9 ffe:he"
    assert "refused" not in bare("auto").answer
    assert bare["arty-ffe"].type == "FFE:2"


def test_the_computer_moves_out_from_under_a_ffe_and_never_into_one(plain):
    plain("place 4-4-7 K7 id:ivan nation:russian; battery 105 nation:german observer:K1; place FFE2 K6 battery:arty")
    advice = plain("start side:allied phase:MPh; hint ivan").answer["advice"]
    assert advice.startswith("move") and plain(advice).rolls == []


def test_the_map_shows_the_blast(radio):
    def picture():
        return radio("map around:K7") and radio.reply.files[0].make(MAX_FILE)

    pictures = {picture(), *(radio(f"place {each} K7 battery:arty") and picture() for each in ("SR", "FFE2", "FFEC"))}
    assert len(pictures) == 4


def test_a_story_lists_no_choices_that_have_gone_by(bare):
    bare("new ground:plain; place 4-4-7 K7 id:ivan nation:russian; battery 105 nation:german observer:K1 chits:9/0")
    said = bare("start; auto").text
    assert "Spotting Round is aimed" in said
    assert "call arty" not in said
