import pytest


@pytest.mark.parametrize(("dice", "revealed"), [("2,3,4,5,3,3", True), ("2,3,6,5", False)])
def test_an_overrun_of_a_question_mark_is_told_once(plain, dice, revealed):
    plain("place PzIVH K2 id:pz vca:K3/L2; terrain K3 brush; place 4-4-7 K3 id:ivan nation:russian")
    text = plain(f"mark ivan concealed; start phase:MPh; move pz K3 overrun dice:{dice}").text
    assert ("is revealed" in text, "Any Infantry" in text) == (revealed, not revealed)


def test_d7_22_aim_says_that_reaction_fire_strikes_the_rear(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; place 4-4-7 K3 id:ivan nation:russian; place ATR K3 id:atr holder:ivan")
    plain("mark pz motion; start phase:MPh; move pz K3 overrun dice:6,5,2,2")
    reply = plain("aim atr pz")
    assert (reply.answer["kill"], "strikes its rear" in reply.text, "its front" in reply.text) == (6, True, False)
