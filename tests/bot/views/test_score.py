"""What `score` says, to a side that cannot see all."""


def test_a_concealed_truck_is_not_taken_for_a_lost_one(bare):
    text = bare("new skirmish seed:12; score").text
    assert "only the Germans have shells for tomorrow. You cannot tell." in text
    assert "Who is ahead depends on what you cannot see." in text
    assert "If time ran out now" not in text


def test_with_nothing_unseen_the_score_says_who_is_ahead(bare):
    assert "If time ran out now" in bare("new skirmish seed:12 play:both; start turn:1; as axis; score").text


def test_two_counts_that_are_set_against_each_other_are_given_once(bare):
    text = bare("new skirmish seed:12; score").text
    assert text.count("Allied Casualty VP: 0.") == 1
    assert "That makes" not in text
