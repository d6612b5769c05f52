"""The line at the top of the panel that says who is ahead."""

import pytest

IN_DOUBT = """depends on what is under the enemy's "?\""""


@pytest.fixture
def hamlet(bare):
    """The objective is K4, L5 and M7. Both sides begin under a "?"."""
    bare("new skirmish seed:12 play:both; start")
    return bare


def test_the_enemys_concealed_truck_does_not_put_the_player_ahead(hamlet):
    text = hamlet("as axis; panel").text
    assert IN_DOUBT in text and "would win" not in text


def test_a_lead_is_told_unless_a_concealed_enemy_could_overturn_it(hamlet):
    text = hamlet("put adler K4; put falke L5; as axis; panel").text
    assert "Objectives held, of 3: you 2, the enemy 0. If time ran out now, you would win." in text
    assert IN_DOUBT in hamlet("as all; put falke T5; put volk L5; as axis; panel").text


def test_ground_that_a_squad_has_left_is_still_counted(hamlet):
    assert "Objectives held, of 3: you 1," in hamlet("put adler K4; put adler T5; as axis; panel").text
