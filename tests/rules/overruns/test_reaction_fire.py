"""The DEFENDER's fire before and after an overrun (D7.2, C5.64)."""

import pytest

from rules.engine.views import view

TANK = "place PzIVH K3 id:pz vca:K4/L3; mark pz motion"
IVAN = "place 4-4-7 K4 id:ivan nation:russian"
GUN = 'place "57mm PTP obr. 43" K4 id:gun vca:K3/L3'
T34 = "place T-34/85 Q4 id:t34 vca:P3/P4"


def declared(t, defenders, dice="6,5,1,2"):
    """The game, waiting for the DEFENDER as the tank drives in."""
    t(f"{TANK}; {defenders}; start phase:MPh; as axis; move pz K4 overrun dice:{dice}; as allied")
    assert t.game.overrun
    assert t.game.waits_on_a_step
    return t


def test_d7_1_other_fire_comes_first_and_reaction_fire_after(plain):
    declared(plain, f"{IVAN}; {T34}")
    plain.refuses("cc ivan pz", "D7.1")
    plain("aim t34 pz")
    assert plain("pass").rolls
    plain.refuses("aim t34 pz", "D7.2")
    plain("cc ivan pz dice:2,3,5,5; pass")
    assert not plain.game.overrun
    assert plain.game.waiting_for == "axis"


def test_the_referee_cannot_move_on_before_the_overrun_is_rolled(plain):
    declared(plain, f"{IVAN}; {T34}")("as all")
    plain.refuses("move pz K5", "D7.1")
    plain.refuses("next", "D7.1")


def test_the_dice_of_a_waiting_overrun_are_its_sides_secret(plain):
    declared(plain, f"{IVAN}; {T34}")
    assert plain.game.plot.faces == (6, 5, 1, 2)
    assert not view(plain.game, frozenset({"allied"})).plot.faces


def test_d7_11_a_wreck_overruns_at_half_without_a_pass(plain):
    declared(plain, f"{IVAN}; {T34}", "4,5,3,4")("fire t34 pz dice:3,2,4,4,6,6")
    assert plain["pz"].kind == "wreck"
    assert plain.has("ivan", "pinned")
    assert not plain.game.overrun


def test_d7_212_ex_a_squad_marked_final_fire_must_attack_and_checks_morale(plain):
    plain(f"{TANK}; {IVAN}; mark ivan final-fire; start phase:MPh")
    reply = plain("move pz K4 overrun dice:6,5,1,2,2,3,4,3")
    assert reply.answer["fp"] == 16
    assert "CCV 4" in reply.text
    assert plain.has("ivan", "pinned")


def test_d7_212_a_failed_paatc_does_not_excuse_it(plain):
    plain(f"{TANK}; {IVAN}; mark ivan final-fire; start phase:MPh")
    assert "CCV 3" in plain("move pz K4 overrun dice:6,5,1,2,6,5,4,5").text
    assert plain.has("ivan", "broken")


def test_d7_212_nobody_must_attack_an_empty_truck(plain):
    plain(f'place "Opel 6700" K3 id:truck vca:K4/L3; {IVAN}; mark ivan final-fire; start phase:MPh')
    assert len(plain("move truck K4 overrun dice:6,5").rolls) == 1


def test_d7_221_against_a_loaded_truck_the_bot_uses_small_arms(plain):
    plain(f'place "Opel 6700" K3 id:truck vca:K4/L3; place 4-6-7 K3 id:sq nation:german; load sq truck; {IVAN}')
    plain("mark ivan final-fire; start phase:MPh")
    assert "Final Protective Fire" in plain("move truck K4 overrun dice:6,5,5,6").text
    assert plain.has("ivan", "broken")


def test_d7_22_cc_reaction_fire_bars_the_other_kind(plain):
    plain(f"{TANK}; expose pz; {IVAN}; start phase:MPh; move pz K4 overrun dice:6,5,1,2")
    assert plain("aim ivan pz").answer["fp"] == 12
    plain("cc ivan pz dice:2,3,5,5")
    plain.refuses("aim ivan pz", "D7.22")


def test_d7_21_a_failed_paatc_bars_the_other_kind_but_an_earlier_pin_does_not(plain):
    plain(f"{TANK}; expose pz; {IVAN}; place 4-4-7 K4 id:b nation:russian; mark b pinned; start phase:MPh")
    plain("move pz K4 overrun dice:6,5,1,2,1,2; cc ivan pz dice:5,5")
    plain.refuses("aim ivan pz", "D7.21")
    assert plain("aim b pz").answer["fp"] == 6


def test_d7_21_street_fighters_who_are_then_overrun_have_no_other_kind_either(plain):
    plain("terrain J3 wooden-building; terrain L2 wooden-building; hexside K2 K3 road; hexside K3 K4 road")
    plain("place PzIVH K2 id:a vca:K3/L2; place PzIVH I3 id:b vca:J3/J2; place 6-2-8 J3 id:ivan nation:russian")
    plain("start phase:MPh; move a K3; cc ivan a dice:2,3,5,5; move b J3 overrun dice:1,2,6,5")
    plain.refuses("aim ivan b", "D7.21")


def test_d7_21_a_unit_that_has_destroyed_its_vehicle_may_fire_at_the_next(plain):
    plain(f'{TANK}; expose pz; {IVAN}; place "Opel 6700" K5 id:truck vca:K4/L4; start phase:MPh')
    plain("move truck K4; cc ivan truck dice:2,3; move pz K4 overrun dice:6,5,1,2")
    assert plain["truck"].kind == "wreck"
    assert plain("aim ivan pz").answer["fp"] == 6


def test_d7_22_a_gun_turns_for_nothing_and_hits_the_rear(plain):
    plain(f"{TANK}; {GUN}; start phase:MPh; move pz K4 overrun dice:6,5")
    assert plain("aim gun pz").answer["drm"] == 2  # The target is moving.
    assert "rear armor" in plain("fire gun pz dice:5,2,6,6").text
    assert plain["gun"].vca == plain["pz"].vca


@pytest.mark.parametrize(("dice", "fate"), [("3,2,3,4,6,6", "wreck"), ("4,4", "vehicle")])
def test_c5_641_the_to_hit_dr_of_ovr_prevention_is_a_morale_check(plain, dice, fate):
    declared(plain, GUN)
    assert plain("aim gun pz").answer["drm"] == 4
    reply = plain(f"fire gun pz dice:{dice}")
    assert plain["pz"].kind == fate
    assert ("voids" in reply.text) == plain.has("gun-crew", "pinned") == (fate == "vehicle")


def test_c5_64_a_gun_that_has_fired_its_last_has_one_more_shot(plain):
    declared(plain, f"{GUN}; mark gun final-fire")
    assert plain("aim gun pz").answer["drm"] == 6
    plain("fire gun pz dice:4,3")
    plain.refuses("aim gun pz", "C5.64")


def test_d7_23_a_gun_marked_first_fire_must_intensive_fire(plain):
    plain(f"{TANK}; {GUN}; mark gun first-fire; start phase:MPh")
    assert "Intensive Fire" in plain("move pz K4 overrun dice:6,5,4,3").text


def test_d7_23_the_crew_of_a_spent_gun_attacks_by_hand(plain):
    plain(f"{TANK}; {GUN}; mark gun final-fire; start phase:MPh")
    assert "gun-crew closes with pz" in plain("move pz K4 overrun dice:6,5,2,3,3,4").text


@pytest.mark.parametrize(("need", "attacks"), [(3, True), (4, False)])
def test_a_watch_takes_cc_reaction_fire_that_meets_its_need(bare, need, attacks):
    bare(f"new ground:plain date:7/1944; {TANK}; {IVAN}; start phase:MPh; as allied; watch ivan need:{need}; away")
    assert ("PAATC" in bare("as axis; move pz K4").text) == attacks
