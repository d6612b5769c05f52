"""What the computer would do, as `hint` advises it."""

import pytest

from tests.support.self_play import seeded_dice
from tests.support.tables import Table


@pytest.fixture
def field(bare):
    bare("new ground:plain date:7/1944")
    return bare


def advice(t, id=""):
    return t(f"hint {id}").answer.get("advice")


def destination(command):
    return command.split()[2].split(",")[-1]


def test_it_takes_its_best_shot_and_says_why(field):
    field("place PzKpfwIVH K9 id:pz vca:K8/L8; place IS-2 K3 id:heavy vca:se; place T-70 L5 id:light vca:e")
    reply = field("start phase:PFPh; hint")
    assert reply.answer["advice"].startswith("fire pz light")
    assert reply.answer["commands"][0] == reply.answer["advice"]
    assert "best shot" in reply.answer["reason"]


def test_it_first_fires_at_a_good_target_and_holds_its_fire_at_a_poor_one(field):
    field("terrain K9 woods; place 4-4-7 K2 id:r nation:russian; place 4-6-7 K10 id:sq")
    field("start phase:MPh; as axis; move sq K9; as allied")
    assert advice(field) == "pass"
    field("as all; undo; put sq K4; as axis; move sq K3; as allied")
    assert advice(field) == "fire r sq"


def test_infantry_under_a_machine_gun_makes_for_cover(field):
    field("terrain L6 stone-building; place 4-6-7 K7 id:sq; place 4-4-7 K2 id:r nation:russian; place HMG K2 holder:r")
    field(advice(field("start phase:MPh") and field))
    field("next to:APh")
    field(advice(field) if field["sq"].hex != "L6" else "look")
    assert field["sq"].hex == "L6"


def test_a_tank_that_cannot_pierce_the_front_goes_for_the_flank(field):
    field("place T-34/85 K3 id:t vca:se; place Panther K8 id:cat vca:K7/L7")
    field("mark cat immobilized; mark cat ma-malfunctioned; start side:allied phase:MPh")
    assert any(f"the {facing} of cat" in field("hint").answer["reason"] for facing in ("side", "rear"))


def test_it_pushes_the_wreck_that_closes_its_way(bare):
    assert advice(bare("new crossroads play:both; start side:axis phase:MPh") and bare) == "push anton pz3"


def test_it_gives_up_a_poor_shot_in_order_to_reach_the_objective_in_time(bare):
    bare("new crossroads play:both; put ivan M9 vca:w; place 4-6-7 K10; start turn:5 phase:PFPh")
    assert bare("targets ivan").answer["commands"]
    assert advice(bare, "ivan") is None
    assert destination(advice(bare("next") and bare, "ivan")) in {"K8", "K7", "K9", "J7", "J8", "L7", "L8"}


def test_it_scrounges_rallies_and_picks_a_weapon_up(field):
    field("place Panther K5 id:pz wreck; place 4-6-7 K5 id:sq; place 4-6-7 A1 id:a; mark a broken")
    field("place 4-6-7 C1 id:c; place LMG C1 id:lmg nation:german; start")
    assert [advice(field, id) for id in ("sq", "a", "c")] == ["scrounge sq pz", "rally a", "give lmg c"]


def test_it_keeps_its_guns_supplied(field):
    field("place SU-152 K5 id:su vca:e; place ZIS-5 F5 id:zis vca:e; supply zis su; mark su low-ammo")
    field("start side:allied phase:MPh")
    field(advice(field, "zis"))
    assert field.game.map.range(field["zis"].hex, "K5") == 1
    assert advice(field, "su") == "expose su"
    assert advice(field("expose su") and field, "su") == "replenish su"


def test_a_gun_that_is_low_is_refilled_before_it_goes_on_and_then_keeps_near_its_truck(bare):
    bare("new ground:village play:axis; place 4-6-7 A1; place SU-152 AA8 id:su; place ZIS-5 AA8 id:z")
    with seeded_dice(1):
        bare("mark su low-ammo; as allied; supply z su; as all; away; start; next to:RPh")
        assert (bool(bare.game.find("su").has("ti")), bare.game.find("su").hex) == (True, "AA8")
        bare("next to:RPh; next to:RPh; next to:RPh; next to:RPh")
    assert (bool(bare.game.find("su").has("low-ammo")), bare.game.find("su").hex == "AA8") == (False, False)
    assert bare.game.map.range(bare.game.find("su").hex, bare.game.find("z").hex) <= 3


@pytest.mark.parametrize("type", ["T-34/85", "4-4-7"])
def test_it_brings_reinforcements_on(bare, type):
    bare(f"new ground:plain play:axis; place Blitz K5; place {type} off id:late nation:russian; away; start")
    bare("next to:RPh")
    assert bare.game.find("late").hex != "off"


def test_a_recalled_tank_leaves_and_stays_away(bare):
    bare("new ground:plain play:axis; place 4-6-7 K5; place T-34/85 Q5 id:t vca:ne; mark t recalled; away; start")
    assert [bare("next to:RPh").state["counters"]["t"]["hex"] for _ in range(3)][1:] == ["off", "off"]


def test_it_goes_for_the_objective_of_a_players_own_battle(bare, tmp_path):
    (tmp_path / "race.toml").write_text(
        """title = "Race"\nground = "plain"\nturns = 3\notherwise = "allied"
        counters = [{type = "4-6-7", id = "sq", hex = "A5"}, {type = "4-4-7", nation = "russian", hex = "GG5"}]
        goals = [{winner = "axis", at_end = true, when = "axis units fit in M5", text = "It is taken."}]"""
    )
    bare("new; import race.toml play:allied; away")
    while not bare.last.state["winner"]:
        bare("next")
    assert (bare.last.state["winner"], bare.game.find("sq").hex) == ("axis", "M5")


@pytest.mark.parametrize("secret", ["place Tiger A1 hidden", "place Tiger Q9 vca:nw hidden; watch axis1 hexes:A1"])
def test_it_goes_by_nothing_that_is_hidden_from_it(desk, secret):
    def turn(secret):
        t = Table(desk)
        with seeded_dice(1):
            t("new ground:plain play:axis first:allied practice")
            t("terrain A1 orchard; terrain Q9 orchard; terrain GG1 orchard")
            t("place Blitz C3 id:pz vca:w; place T-34/85 AA8 id:t vca:w")
            t(f"place 4-4-7 Z8 id:r nation:russian; {secret}; start phase:MPh")
        return t("as allied; plot").answer["commands"]

    assert turn(secret) == turn("place Tiger GG1 hidden") != []
