"""The panel before a battle: choosing it, and a card's set-up."""

from storage.journal import COMPUTER
from tests.support.tables import choices, tap


def test_the_places_for_a_stack_are_numbered_on_the_map(bare, monkeypatch):
    drawn = {}
    monkeypatch.setattr("bot.views.map.picture.draw_map", lambda *_, numbered, **__: drawn.update(numbered))
    bare("new market; panel")
    bare.reply.screen.picture()
    places = [each for each in choices(bare) if each.role == "item"]
    assert len(places) == 6
    for place in places:
        location = place.command.split()[2]
        assert place.label == f"{drawn[location.partition('h')[0]]}. Put it in {location}"
        assert ("upstairs" in place.note) == ("h" in location)


def test_a_fortified_location_is_set_up_hidden(bare):
    assert "a Fortified Location" in bare("new market play:axis; panel").text
    tap(bare, "1. Put it in")
    assert bare.game.find("guard-fortified1").hidden


def test_a_level_is_chosen_by_taps(bare):
    bare("panel")
    tap(bare, "An easier opponent", "The Crossroads")
    assert bare.game.level == "easy"


def test_a_skirmish_can_be_offered_to_a_friend(bare):
    bare("panel")
    tap(bare, "Play a friend", "A Skirmish")
    assert bare.game.phase == "setup" and COMPUTER not in bare.record.seats.values()


def test_a_leader_is_listed_after_the_squads(bare):
    bare("new skirmish seed:12 play:axis; panel")
    assert [each.label for each in choices(bare) if each.role == "item"][-1] == "weber"
