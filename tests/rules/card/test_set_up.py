import pytest

from tests.support.cards import FARM, card, group, lay

GUARD = 'put "3 x 4-6-7, 9-1, LMG" R6; put 2 x 4-6-7 V4'
RAID = 'put "2 x 4-4-7, 8-0" C5'


@pytest.fixture
def farm(bare):
    return lay(bare, FARM)


def test_a_groups_ids_go_in_the_order_listed(bare):
    counters = "2-2-8, 2 x 4-6-7, 2 x 9-1, 10-2, 2 x LMG, StuG IIIG (L), Blitz, 7.5cm PaK 40, ?"
    state = lay(bare, card("", group("a", "axis", counters, setup='"K5"'))).last.state
    ids = "a1 a2 a3 a-91 a-91b a-102 a-lmg1 a-lmg2 a-afv1 a-truck1 a-gun1 a-dummy1"
    assert list(state["counters"]) == ids.split()
    assert (bare["a-gun1"].holder, bare["a1"].group, bare["a1"].hex) == (None, "a", "off")


def test_a2_9_counters_are_put_by_the_count_and_their_weapons_handed_out(farm):
    farm('put "2 x 4-6-7, LMG, 9-1" R6')
    assert [farm[id].hex for id in ("guard1", "guard2", "guard3", "guard-91")] == ["R6", "R6", "off", "R6"]
    assert farm["guard-lmg1"].holder == "guard1"
    assert "Still to set up in guard: 3 x 4-6-7, 3 x ?" in farm.last.text
    farm.refuses("put 4 x 4-6-7 V4", "A2.9", saying="guard has 3 x 4-6-7")
    farm("put R6 R8")
    assert len(farm.counters(hex="R8")) == 4


def test_a2_9_nobody_sets_up_overstacked_or_outside_his_area(farm):
    farm("put 3 x 4-6-7 R6")
    farm.refuses("put 1 x 4-6-7 R6", "A5.1")
    farm("put guard4 Q5")
    farm.refuses("put guard4 P5", "A2.9", saying="outside")


def test_a2_9_nobody_sets_up_where_he_could_not_enter(bare):
    lay(
        bare,
        card(
            'terrain = { water = "K5", stone-building = "K6" }',
            group("a", "axis", "4-6-7, Blitz, Panther", setup='"K0-K9"'),
        ),
    )
    bare.refuses("put a1 K5", "A2.9", saying="could not enter")
    bare.refuses("put a-truck1 K6", "A2.9", saying="could not enter")
    bare("put a-afv1 K6")
    bare.refuses("put a-truck1 K6")
    bare("put a-truck1 K7")
    bare.refuses("put a-afv1 K7", "A5.1")


def test_a2_9_the_sides_set_up_in_turn(farm):
    farm("as allied")
    farm.refuses(RAID, "A2.9", saying="Axis side")
    farm.refuses("ready", saying="Axis side")
    farm("as axis; put 3 x 4-6-7 R6")
    farm.refuses("ready", saying="guard4")
    assert farm('put "2 x 4-6-7, 9-1, LMG" V4; ready').state["waiting"] == "allied"
    for late in ("put V4 R8", "deploy guard1", "give guard-lmg1 guard5"):
        farm.refuses(late, "A2.9")
    farm(f"as allied; {RAID}")
    farm.refuses("start", "A2.9")
    assert farm("ready; start").state["phase"] == "RPh"
    assert not farm.counters(kind="dummy")


def test_a2_9_the_enemy_sees_nothing_until_ready_and_then_only_each_stacks_top(farm):
    farm(f"as axis; {GUARD}; give guard-lmg1 guard2; as allied")
    for question in ("look", "log", "card guard", "score"):
        assert "R6" not in farm(question).text and not farm.counters(side="axis")
    farm("as axis; ready; as allied; look")
    assert [(each.hex, each.strength) for each in farm.counters(side="axis")] == [("R6", "4-6-7"), ("V4", "4-6-7")]
    farm.refuses("examine guard-91")


def test_a_player_of_both_sides_needs_no_ready_but_must_set_everything_up(farm):
    farm(RAID)
    farm.refuses("start", "A2.9", saying="guard1")
    assert farm(f"{GUARD}; start").state["phase"] == "RPh"


def test_taking_a_game_up_between_two_players_takes_both(farm):
    farm("as axis")
    assert not farm.send("start turn:2").ok
    assert farm("as allied; agree").state["turn"] == 2
    farm("put raid1 Z5")


def test_a12_3_a_group_hides_no_more_than_its_hip(farm):
    farm.refuses("put 9-1 U1 hidden", "A12.3", saying="only with a hidden MMC")
    farm.refuses("put 1 x 4-6-7 Q5 hidden", saying="not Concealment Terrain")
    farm('put "4-6-7, LMG, 9-1" U1 hidden')
    assert all(farm.has(id, "hidden") for id in ("guard1", "guard-91", "guard-lmg1"))
    farm.refuses("put 1 x 4-6-7 AA2 hidden", "A12.3")
    farm.refuses("put U1 Q5", saying="not Concealment Terrain")
    farm("put U1 Q5 hidden:no; put 1 x 4-6-7 AA2 hidden")


def test_a_side_that_could_have_hidden_a_unit_is_waited_for_as_if_it_had(farm):
    assert farm.game.has_hidden == {"axis"}


def test_a12_34_an_emplaced_gun_and_its_crew_hide_anywhere_with_no_hip(bare):
    lay(bare, card("", group("a", "axis", "4-6-7, 2-2-8, 7.5cm PaK 40", setup='"K0-K9"')))
    bare('put "2-2-8, 7.5cm PaK 40" K5 hidden vca:e')
    assert bare.has("a-gun1", "hidden", "emplaced") and bare["a-gun1"].holder == "a2"


def test_a12_12_a_concealed_stack_spends_one_of_the_groups_dummies(farm):
    farm("put 2 x 4-6-7 R6 concealed")
    assert farm.has("guard2", "concealed") and len(farm.counters(kind="dummy")) == 2
    farm("put 2 x ? V4")
    farm.refuses("put guard2 U1", "A12.12")
    farm("put R6 R6 concealed:no")
    assert [each.hex for each in farm.counters(kind="dummy")] == ["V4", "V4", "off"]


def test_a2_9_a_tenth_of_the_squads_deploy_freely(bare):
    sets_up, enters = (
        group("a", "axis", "11 x 4-6-7", setup='"K5"'),
        group("b", "axis", "2 x 4-6-7", turn=2, enter='"A5"'),
    )
    lay(bare, card("", sets_up, enters, group("c", "allied", "4-4-7", setup='"C5"')))
    assert not bare("deploy a1; deploy a2").rolls and bare["a2-2"].group == "a"
    bare.refuses("deploy a3", "A2.9")
    bare.refuses("deploy c1", "A25")
    bare("start turn:2; deploy b1")
    bare.refuses("deploy b2")


@pytest.mark.parametrize(("face", "first"), [(3, "axis"), (4, "allied")])
def test_a_dr_can_decide_who_moves_first(bare, face, first):
    assert lay(bare, card('first = "roll"'))(f"start dice:{face}").state["side"] == first


def test_a_groups_own_elr_comes_before_its_armys(bare):
    lay(bare, card("", group("a", "axis", "4-6-7", setup='"K5"', elr=1), group("b", "axis", "4-6-7", setup='"K5"')))
    bare("put a1,b1 K5; start phase:PFPh; check a1 dice:4,5; check b1 dice:4,5")
    assert (bare["a1"].strength, bare["b1"].strength) == ("4-4-7", "4-6-7")


def test_a2_9_a_gun_whose_crew_cannot_be_inspected_is_not_called_unmanned(bare):
    guns = group("a", "axis", "2-2-8, 7.5cm PaK 40", setup='"K5"')
    lay(bare, card('sets_up_first = "axis"', guns, group("b", "allied", "4-4-7", setup='"C5"')))
    assert "unmanned" in bare("put a-gun1 K5; look").text
    text = bare("put a1 K5; ready; as allied; look").text
    assert "a-gun1" in text
    assert "unmanned" not in text
