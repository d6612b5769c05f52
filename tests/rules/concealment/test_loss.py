"""Losing a "?" (A12.14, A12.141, A12.2, A12.3)."""

import pytest

from bot.service.reply import narrate
from rules.core.text import plain as as_text

WATCHED = "place 4-6-7 K2 id:g nation:german concealed; place 4-4-7 K9 id:r nation:russian"
GUN = 'terrain K2 woods; place "PaK 40" K2 id:gun vca:K3/L2 hidden'


def channel(t):
    return as_text(narrate(t.reply.public))


@pytest.mark.parametrize(
    ("setting", "order", "keeps"),
    [
        ("terrain K3 woods", "move g K3", False),
        ("terrain K3 woods", "move g K3 assault", True),
        ("terrain K9 woods", "move g K3 assault", False),
        ("terrain K6 grain", "move g K3 assault", True),
        ("place T-70 K3 wreck", "move g K3 assault", True),
        ("terrain K5 woods", "move g K3", True),
        ("mark r broken", "move g K3", True),
        ("mark r hidden", "move g K3", True),
        ("mark r concealed", "move g K3", False),
        ("mark r concealed; mark r quiet", "move g K3", True),
        ("remove r; place dummy K9 side:allied", "move g K3", True),
        ("remove r; place ZIS-5 K9", "move g K3", True),
        ("remove r; place T-70 K9", "move g K3", False),
        ("put r AA3", "move g K3", False),
        ("put r BB3", "move g K3", True),
    ],
)
def test_a12_14_what_a_step_does_to_a_question_mark(plain, setting, order, keeps):
    plain(f"{WATCHED}; {setting}; start phase:MPh; {order}")
    assert plain.has("g", "concealed") == keeps


@pytest.mark.parametrize(("ground", "keeps"), [("woods", True), ("open", False)])
def test_an_advance_keeps_it_only_in_cover(plain, ground, keeps):
    plain(f"{WATCHED}; terrain K3 {ground}; start phase:APh; move g K3")
    assert plain.has("g", "concealed") == keeps


def test_a_dummy_that_runs_in_view_is_removed_and_never_named(plain):
    plain("place dummy K2 id:bluff side:axis; place 4-4-7 K9 nation:russian; start phase:MPh; move bluff K3,K4")
    assert "bluff" not in plain
    assert "K3 hid a dummy" in channel(plain)
    assert "bluff" not in channel(plain)


def test_a12_11_dummies_alone_find_no_mines(plain):
    plain("place mines K3 id:field side:allied factors:6; place dummy K2 id:bluff side:axis")
    plain("start phase:MPh; move bluff K3")
    assert "bluff" not in plain
    assert "mines" not in channel(plain)
    assert plain.has("field", "hidden")


def test_a12_11_a_dummy_can_only_move_and_has_six_mf(plain):
    plain("place dummy A2 id:bluff side:axis; place T-70 A2 id:w wreck; start phase:RPh")
    plain.refuses("scrounge bluff w", "A12.11")
    plain.refuses("place dummy K5 side:axis", "A12.11")
    plain("next to:MPh; move bluff G2")
    plain.refuses("move bluff H2", "A4.11")


@pytest.mark.parametrize(("state", "keeps"), [("broken", True), ("pinned", False)])
def test_a12_14_ex_a_shot_costs_it_only_in_sight_of_good_order(plain, state, keeps):
    plain(f"{WATCHED}; mark r {state}; start phase:PFPh; fire g r dice:6,5")
    assert plain.has("g", "concealed") == keeps
    assert ('The "?" in K2 fires at r: no effect.' in channel(plain)) == keeps
    assert ("4" in channel(plain).replace("A12.14", "")) != keeps


@pytest.mark.parametrize(
    ("order", "keeps"), [("scrounge g w dice:6", False), ("repair lmg dice:3", True), ("give lmg other", False)]
)
def test_a12_141_any_action_costs_it_but_those_that_are_exempt(plain, order, keeps):
    plain(f"{WATCHED}; place Panther K2 id:w wreck; place LMG K2 id:lmg holder:g; mark lmg malfunctioned")
    plain(f"place 4-6-7 K2 id:other nation:german; start phase:RPh; {order}")
    assert (plain.has("g", "concealed"), plain.has("lmg", "concealed")) == (keeps, keeps)


def test_a_dropped_weapon_comes_out_from_under_it(plain):
    plain(f"{WATCHED}; place LMG K2 id:lmg holder:g; start phase:MPh; give lmg")
    assert (plain.has("g", "concealed"), plain.has("lmg", "concealed")) == (True, False)


@pytest.mark.parametrize(("screen", "keeps"), [("woods", True), ("open", False)])
def test_a_concealed_leader_rallies_his_men_and_is_seen_to(plain, screen, keeps):
    plain(f"terrain K5 {screen}; place 4-6-7 K2 id:g nation:german; mark g broken; place 4-4-7 K9 nation:russian")
    plain("place 9-2 K2 id:boss nation:german concealed; start side:allied phase:RPh; rally g dice:4,5")
    assert (plain.has("g", "broken"), plain.has("boss", "concealed")) == (False, keeps)
    assert ("boss" in channel(plain)) != keeps


@pytest.mark.parametrize(("faces", "keeps"), [("3,3", True), ("4,5", False)])
def test_out_of_sight_only_a_failed_check_costs_it(plain, faces, keeps):
    plain(f"{WATCHED}; terrain K5 woods; start phase:PFPh; check g dice:{faces}")
    assert plain.has("g", "concealed") == keeps


@pytest.mark.parametrize(("faces", "left"), [("3,3", 2), ("3,4", 0)])
def test_dummies_out_of_sight_take_one_check_on_a_morale_of_7(plain, faces, left):
    plain("place dummy K2 id:a side:allied; place dummy K2 id:b side:allied; start phase:PFPh")
    reply = plain(f"ift a,b 4 dice:2,4,{faces}")
    assert (len(reply.rolls), len(plain.counters(kind="dummy"))) == (2, left)


def test_overstacking_in_view_costs_it(plain):
    plain(f"{WATCHED}; terrain K3 woods; {'place 4-6-7 K3 nation:german concealed; ' * 3} start phase:APh; move g K3")
    assert not plain.counters(markers=["concealed"])


@pytest.mark.parametrize(("ground", "keeps"), [("orchard", True), ("open", False)])
def test_a12_2_a_vehicle_keeps_it_in_view_only_in_concealment_terrain(plain, ground, keeps):
    plain(f"terrain A2 {ground}; place T-70 A2 id:t concealed; place 4-6-7 EE2 nation:german; start phase:PFPh")
    assert plain.has("t", "concealed") == keeps


def test_a12_32_a_hidden_unit_goes_under_a_question_mark_to_move(plain):
    plain(f"{WATCHED}; mark g hidden; terrain K5 woods; start phase:MPh; move g K3")
    assert plain["g"].markers == ["concealed"]
    assert 'appears in K2. (A12.32)\nA "?" moves from K2 to K3.' in channel(plain)


@pytest.mark.parametrize(
    ("hex", "coloured", "marker"), [("K9", 4, "concealed"), ("K9", 5, None), ("EE9", 5, "concealed"), ("EE9", 6, None)]
)
def test_a12_34_an_emplaced_gun_is_shown_by_its_coloured_die(plain, hex, coloured, marker):
    plain(f"{GUN}; put gun K2 vca:{'se' if hex == 'K9' else 'e'}; place T-34/85 {hex} id:t vca:w; start phase:PFPh")
    plain(f"fire gun t dice:{coloured},{11 - coloured - (coloured < 5)}")
    assert [each for each in plain["gun"].markers if each in ("concealed", "hidden")] == [marker] * bool(marker)
    assert ("To Hit" in channel(plain) or "PaK" in channel(plain)) != bool(marker)


def test_a_gun_that_turns_to_fire_is_seen(plain):
    plain(f"{GUN}; put gun K2 vca:w; place T-34/85 K9 id:t vca:w; start phase:PFPh; fire gun t dice:4,6")
    assert not plain.has("gun", "concealed")


def test_a_hidden_gun_in_the_open_goes_under_a_question_mark_once_it_is_seen(plain):
    plain('place "PaK 40" K2 id:gun vca:se hidden; terrain K5 woods; place 4-4-7 K6 id:r nation:russian')
    assert "hidden" in plain("start side:allied phase:MPh").state["counters"]["gun"]["markers"]
    plain("move r L6,M6")
    assert plain.has("gun", "concealed")


def test_only_a_unit_in_good_order_is_put_under_one_and_in_play_only_if_unseen(plain):
    plain(f"{WATCHED}; place 4-4-7 off id:late nation:russian; place 4-4-7 K8 id:b nation:russian; mark b broken")
    plain.refuses("place T-70 K5 wreck concealed", "A12.11")
    plain.refuses("place LMG K5 concealed", "A12.11")
    plain.refuses("mark b concealed", "A12.12")
    plain("start phase:RPh; mark late concealed")
    plain.refuses("mark r concealed", "A12.12")


def test_a_look_that_hung_on_a_question_mark_cannot_be_taken_back_alone(plain):
    plain(f"{WATCHED}; remove r; place dummy K9 side:allied; start phase:APh; as axis; move g K3")
    assert plain.game.find("g").concealed
    plain.send("undo")
    assert plain["g"].hex == "K3"


def test_a_foxhole_that_is_dug_unseen_is_in_view_and_does_not_name_its_digger(plain):
    plain(f"{WATCHED}; terrain K5 woods; start phase:PFPh; as axis; entrench g dice:1,2; as allied")
    assert (plain["?K2"].count, plain["foxhole1"].hex) == (1, "K2")


def test_with_one_player_a_foxhole_is_named_for_its_concealed_digger(plain):
    plain(f"{WATCHED}; terrain K5 woods; start phase:PFPh; entrench g dice:1,2")
    assert plain.has("g", "concealed") and plain["g"].inside == "g-foxhole"
    assert not plain.has("g-foxhole", "concealed")


@pytest.mark.parametrize(("crest", "keeps"), [("", True), ("crest:K4", False)])
def test_a_vehicle_in_the_open_is_seen_from_a_crest_but_not_from_the_gully(plain, crest, keeps):
    plain("terrain J5 gully; terrain K5 gully; terrain L4 gully; place PzIVH K1 id:pz concealed")
    plain(f"place 4-4-7 K5 nation:russian {crest}; start phase:PFPh")
    assert plain.has("pz", "concealed") == keeps
