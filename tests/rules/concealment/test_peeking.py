"""Ways in which a nosy opponent might learn what is under a "?", or hidden."""

import pytest

from bot.service.reply import narrate
from rules.core.text import plain as as_text
from rules.engine.views import view
from storage.side_position import one_sides_position
from tests.support.tables import Table

AXIS = frozenset({"axis"})
TANK = "place PzIVH K2 id:pz vca:K3/L2"


def channel(t):
    return as_text(narrate(t.reply.public))


def test_an_enemys_private_roll_that_lacks_table_dice_waits_for_resume(plain):
    plain(f"{TANK}; terrain K5 woods; place T-70 K5 id:lurker hidden; mark lurker shocked; start phase:RPh; away")
    reply = plain("as axis; next")
    assert ("resume dice:" in reply.text, "hidden" in reply.text) == (True, False)
    assert [roll["faces"] for roll in plain("resume dice:1").rolls] == [[1]]
    assert plain.game.phase == "PFPh"


@pytest.mark.parametrize(
    ("mover", "order", "told"),
    [
        ("4-6-7 K3 nation:german", "K4,J4", 'A "?" moves from K3 to J4 by K4.'),
        ("PzIVH K2 vca:sw", "K3,J3", 'A "?" moves from K2 to J3 by K3.'),
    ],
)
def test_the_steps_that_end_in_a_reveal_are_told_by_location(plain, mover, order, told):
    plain(f"terrain K5 woods; place {mover} id:x concealed; place 4-4-7 K8 nation:russian; start phase:MPh; away")
    assert "spent" in plain(f"as axis; move x {order}").text
    for heard in (channel(plain), plain("as allied; log").text):
        assert heard.index(told) < heard.index("is revealed")
        assert "spent" not in heard


@pytest.mark.parametrize("state", ["concealed", "hidden"])
def test_an_unknown_vehicle_with_no_facing_is_not_asked_for_one(plain, state):
    plain(f"{TANK}; terrain K5 woods; place T-70 K5 id:t {state}; start phase:PFPh")
    assert "front armor" in plain("as axis; fire pz K5 vehicle dice:1,3,6,5").text


def test_d2_6_only_a_known_afv_forces_a_vehicle_on(plain):
    plain('terrain K5 brush; place "SPW 251/1" K4 id:ht vca:se; place T-34/85 K5 vca:nw concealed')
    plain("mark allied1 quiet; start phase:MPh; away; as axis; move ht K5 dice:6,5")
    assert plain("stop ht; next").state["phase"] == "DFPh"


ENGINEERS = """
    terrain K5 woods; place 8-3-8 K4 id:sq nation:german; place FT K4 id:ft holder:sq; place DC K4 id:dc holder:sq
"""


@pytest.mark.parametrize(
    ("order", "kind"),
    [("ft K5 vehicle dice:1,2", "wreck"), ("dc K5 vehicle dice:1,2,1,2", "wreck"), ("ft K5 dice:1,2", "vehicle")],
)
def test_a_ft_or_dc_attacks_the_afv_under_a_question_mark_if_so_declared(plain, order, kind):
    plain(f"{ENGINEERS}; place T-70 K5 id:t vca:nw concealed; start phase:PFPh")
    plain(f"as axis; fire {order}{',2,3' * 8}; as all")
    assert (plain["t"].kind, plain.has("t", "concealed")) == (kind, kind == "vehicle")


def test_a_ft_is_aimed_alike_at_a_tank_and_a_dummy(plain):
    plain(f"{ENGINEERS}; terrain L4 woods; place T-70 K5 concealed; place dummy L4 side:allied; start phase:PFPh")
    at_a_tank, at_a_dummy = (plain(f"as axis; aim ft {hex} vehicle") for hex in ("K5", "L4"))
    assert (at_a_tank.answer, at_a_tank.text.replace("K5", "L4")) == (at_a_dummy.answer, at_a_dummy.text)


@pytest.mark.parametrize("other", ["dummy K8 side:allied", "9-1 K8 nation:russian concealed"])
def test_a_concealment_dr_does_not_tell_whether_a_question_mark_hides_a_leader(plain, other):
    plain(f"terrain K5 woods; place 4-6-7 K1 nation:german; place 4-4-7 K8 id:sq nation:russian; place {other}")
    assert "+3 its size" in plain("start side:allied phase:CCPh; as allied; next dice:6,3,3").text
    assert channel(plain).startswith("Concealment for sq: dr 6. It fails. (A12.122)\nWind Change")


def test_a_vehicle_that_moves_unseen_is_like_a_dummy(desk):
    seen = []
    for mover in ("dummy off side:allied", "T-70 off concealed"):
        t = Table(desk)
        t(f"new ground:plain; terrain K5 woods; place 4-6-7 K8 nation:german; place {mover} id:x")
        t("start side:allied phase:MPh; as allied; move x K1,K2")
        assert 'A "?" moves onto the map to K2 by K1.' in channel(t)
        exported = one_sides_position(t.game, AXIS).counters
        t("next")
        seen.append((exported, view(t.game, AXIS).counters))
    assert seen[0] == seen[1]


def test_the_dr_of_an_ambush_from_under_a_question_mark_is_told_once(plain):
    plain("terrain K5 woods; place 4-6-7 K4 id:sq nation:german; place 6-2-8 K5 nation:russian concealed")
    plain("start phase:APh; away; as axis; move sq K5; next; next dice:6,1,1,2,3,3")
    assert (channel(plain).count("1+2"), "sq" in plain, "?K5" in plain) == (1, False, True)


def test_the_plain_voice_tells_of_a_question_mark_that_moves(plain):
    plain("voice plain; place dummy K2 id:x side:axis; start phase:MPh; away; as axis; move x K3")
    assert channel(plain).startswith('A "?" moves from K2 to K3.')
