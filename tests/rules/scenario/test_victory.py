"""Battles between two sides: their conditions, endings and aims, and the ones that we ship."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.core.sides import SIDES
from rules.engine.views import view
from rules.scenario.conditions import holds
from rules.scenario.objectives import Objectives, objectives_of
from rules.units.counters import Gun, Infantry, Vehicle
from rules.units.personnel import PERSONNEL
from storage.files import MAX_FILE
from tests.support.endings import NEXT_TURN, play_out
from tests.support.self_play import seeded_dice

BATTLE = """
title = "The Mill"
missions.axis = "Go by the left."
missions.allied = "Lie low."
ground = "plain"
turns = 1
counters = [
  { type = "4-6-7", nation = "german", id = "sq", hex = "C5" },
  { type = "PzKpfw IVH", id = "pz", hex = "C6", vca = "e" },
  { type = "4-4-7", nation = "russian", id = "ivan", hex = "K5" },
  { type = "ZIS-5", id = "zis", hex = "K7", vca = "e" },
]
supplies = [{ vehicle = "zis", for = "SU-152" }]
goals = [
  { winner = "axis", when = "not zis has ammo-supply", text = "The shells are gone." },
  { winner = "axis", at_end = true, when = "axis units control H5,H6", text = "The mill is taken." },
]
"""
TO_THE_END = f"{NEXT_TURN}; {NEXT_TURN}"
AMBUSH = 'hex = "K7", hidden = true'


def begin(t, text=BATTLE):
    Path("battle.toml").write_text(text, "utf-8")
    return t(
        "new dice:table; import battle.toml; " + "terrain K7 orchard; terrain K8 orchard; " * (AMBUSH in text) + "start"
    )


def test_a_goal_at_the_end_names_its_winner_with_the_facts_and_the_losses(bare):
    begin(bare)
    assert bare("put sq H5; eliminate pz burn").state["winner"] is None
    ending = bare(TO_THE_END)
    assert ending.state["winner"] == "axis"
    assert "The Axis side wins. The mill is taken." in ending.text
    assert "H5 and H6: 1 (sq in H5). Allied units in Good Order in H5 and H6: none." in ending.text
    assert "Axis losses: 1 of 1 vehicle. Allied losses: none." in ending.text
    assert (ending.state["turn"], ending.rolls) == (1, [])
    assert bare(NEXT_TURN).state["turn"] == 2


def test_a_goal_can_decide_it_at_once_and_undo_takes_that_back(bare):
    begin(bare)
    ending = bare("eliminate zis")
    assert ending.state["winner"] == "axis"
    assert "zis is a wreck in K7" in ending.text
    assert bare("undo").state["winner"] is None


@pytest.mark.parametrize(("line", "winner"), [("", "draw"), ('otherwise = "Allied"', "allied")])
def test_when_time_is_up_and_no_goal_holds(bare, line, winner):
    begin(bare, line + BATTLE)
    ending = bare(f"put sq H5; put ivan H6; {TO_THE_END}")
    assert ending.state["winner"] == winner
    assert "1 (ivan in H6)" in ending.text


def test_a_side_with_nothing_left_that_could_fight_loses(bare):
    begin(bare)
    assert (
        bare("mark sq broken; mark pz ma-disabled; mark pz bmg-disabled; mark pz cmg-disabled").state["winner"] is None
    )
    assert "The Axis side has nothing left" in bare("remove sq").text
    assert bare.game.winner == "allied"


def test_a_truck_is_nothing_to_fight_with(bare):
    begin(bare)
    assert bare("remove ivan").state["winner"] == "axis"


@pytest.mark.parametrize(("deed", "winner"), [("put sq H5", "allied"), (TO_THE_END, "axis")])
def test_a_solitaire_scenario_has_a_winner_too(bare, deed, winner):
    Path("s.toml").write_text(
        'title = "x"\nplayer = "allied"\nturns = 1\ncounters = [{type = "M4", hex = "K5", id = "sq"}]\n'
        'goals = [{text = "There", when = "sq in H5"}]'
    )
    assert bare("new dice:table; import s.toml").state["winner"] is None
    assert bare(deed).state["winner"] == winner


@pytest.mark.parametrize(
    ("deed", "condition"),
    [
        ("place 2-4-7 C7 nation:german; place 2-4-7 C8 nation:german", "axis squads fit 2"),
        ("place 8-1 C7 nation:german", "axis infantry alive more"),
        ("mark ivan broken", "axis squads fit more"),
        ("mark pz shocked", "not axis afv fit"),
        ("next to:MPh; abandon pz", "not axis afv alive"),
        ("put pz off", "not pz fit"),
        ("put zis off", "allied supplies gone"),
        ("put pz H5; put ivan H6", "axis afv control H5,H6"),
        ("put pz H5; put ivan H6; mark ivan broken", "axis units control H5,H6"),
        ("put pz H5; put sq H6", "axis units fit 2 in H5, H6"),
        ("put ivan H5", "allied infantry in H5"),
        ("place LMG C5 holder:sq", "axis infantry hold more"),
        ("place Wespe C7 id:w; mark w low-ammo", "axis guns have low-ammo"),
        ("next; fire pz G6 dice:5,6; eliminate pz burn", "axis guns fired 1"),
        ('place "PaK 40" C8 id:pak vca:e; next; fire pak G8 dice:5,6', "pak fired 1"),
    ],
)
def test_a_condition_comes_to_hold(bare, deed, condition):
    begin(bare)
    assert not holds(bare.game, condition)
    bare(deed)
    assert holds(bare.game, condition)


def test_a_counter_called_axis_does_not_take_the_sides_goals(bare):
    begin(bare)
    assert bare(f"rename ivan axis; put sq H5; {TO_THE_END}").state["winner"] == "axis"


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('winner = "axis", when', 'winner = "axes", when', "Did you mean axis?"),
        ('winner = "axis", when', "when", "In goal 1: give it either a winner"),
        ('winner = "axis", when', 'winner = "axis", result = "loss", when', "In goal 1"),
        ("axis units control", "sq control", "compares the two sides"),
        ("axis units control", "axis tanks control", "one of units, afv"),
        ("H5,H6", "H5,H66", "In goal 2"),
        ("turns = 1", "", "needs turns"),
        ("turns = 1", 'turns = 1\nplayer = "axis"', "Leave out player"),
        ("missions.allied", "missions.allies", "Did you mean allied?"),
    ],
)
def test_a_mistake_in_a_battle_is_named(t, old, new, saying):
    Path("battle.toml").write_text(BATTLE.replace(old, new), "utf-8")
    t.refuses("import battle.toml", saying=saying)


def test_each_side_hears_only_its_own_briefing(bare):
    begin(bare)
    log = bare("as axis; log").text
    assert "Go by the left" in log
    assert "Lie low" not in log
    bare("export")
    assert b"Lie low" not in bare.reply.files[0].make(MAX_FILE)


def test_a_note_does_not_betray_a_hidden_counter(bare):
    notes = """goals = [
      { result = "note", when = "zis in K8", text = "By name." },
      { result = "note", when = "allied supplies in K8", text = "By side." },"""
    begin(bare, BATTLE.replace('hex = "K7"', AMBUSH).replace("goals = [", notes))
    assert "Goal met" not in bare("put zis K8").text
    assert bare("unmark zis hidden").text.count("Goal met") == 2


def test_a_sides_export_keeps_only_the_goals_that_name_nothing_hidden(bare):
    begin(bare, BATTLE.replace('hex = "K7"', AMBUSH))
    bare("as axis; export mine.json")
    assert "zis" not in Path("mine.json").read_text("utf-8")
    assert list(json.loads(Path("mine.json").read_bytes())["position"]["scenario"]["began"]) == ["axis"]
    assert bare(f"as all; end; new dice:table; import mine.json; put sq H5; {TO_THE_END}").state["winner"] == "axis"


def test_aims_come_from_both_sides_goals(bare):
    begin(bare)
    mill = ["H5", "H6"]
    assert aims(bare, "axis") == Objectives(take=mill, takers=["sq", "pz"], deny=mill, destroy=["zis"])
    assert aims(bare, "allied") == Objectives(take=mill, takers=["ivan"], deny=mill, protect=["zis"])


def test_aims_from_a_view_name_nothing_hidden(bare):
    begin(bare, BATTLE.replace('hex = "K7"', AMBUSH).replace("not zis has ammo-supply", "not zis in K7"))
    assert "K7" in aims(bare, "axis").deny
    assert "K7" not in objectives_of(view(bare.game, frozenset({"axis"})), "axis").deny
    assert objectives_of(view(bare.game, frozenset({"allied"})), "allied").take[0] == "K7"


def test_the_aims_of_barrage_are_to_replenish_or_to_prevent_it(bare):
    bare("new barrage dice:table; start")
    battery = ["opel", "blitz", "anton", "berta"]
    assert aims(bare, "axis") == Objectives(protect=battery, replenish=["anton", "berta"])
    assert aims(bare, "allied") == Objectives(destroy=battery)


def test_the_aims_count_the_rounds_that_are_owed(bare, tmp_path):
    (tmp_path / "shoot.toml").write_text(
        """title = "Shoot"\nground = "plain"\nturns = 3
        counters = [{type = "Grille", id = "gun", hex = "K5", vca = "se"}, {type = "ZIS-5", hex = "A1"}]
        goals = [{winner = "axis", at_end = true, when = "gun fired 8", text = "It is fired."}]"""
    )
    bare("new dice:table; import shoot.toml; start phase:PFPh; fire gun K8 dice:4,4,6,6")
    assert aims(bare, "axis") == Objectives(gunners=["gun"], rounds=7)


def test_both_sides_of_salvage_collect_weapons(bare):
    bare("new salvage")
    assert "adler" in aims(bare, "axis").collectors
    assert "volk" in aims(bare, "allied").collectors


@pytest.mark.parametrize(
    ("name", "deed", "winner", "saying"),
    [
        ("crossroads", "put anton J8", "axis", "hold the crossroads"),
        ("crossroads", "put boris L8", "allied", "hold the crossroads"),
        ("crossroads", "eliminate stug burn", "allied", "more tanks left"),
        ("salvage", "put adler I5; place LMG N4 holder:sokol", "axis", "the farm to themselves"),
        ("salvage", "put adler I5; put volk J6; place LMG N4 holder:sokol", "allied", "salvaged more"),
        ("barrage", "eliminate opel; eliminate blitz", "allied", "nothing left to feed it"),
        ("barrage", "look", "allied", "No howitzer is ready"),
    ],
)
def test_the_shipped_battles_end_as_their_briefings_say(bare, name, deed, winner, saying):
    bare(f"new {name} dice:table; start; {deed}")
    assert play_out(bare).state["winner"] == winner
    assert saying in bare.last.text


def test_barrage_is_won_by_replenishing(bare):
    with seeded_dice(1):
        bare("new barrage play:both; put opel DD5; start; replenish anton")
        while not bare.game.scenario.outcome:
            bare("next to:RPh")
    assert bare.last.state["winner"] == "axis"
    assert "racks are full" in bare.last.text


def test_the_bridges_of_crossroads_are_shut_until_their_wrecks_are_pushed(bare):
    bare("new crossroads play:both; start side:axis; next to:MPh")
    bare.refuses("move bruno J8", saying="closed by pz3")
    bare("push anton pz3; next to:RPh; next to:MPh; push boris t34; next to:RPh; next to:MPh")
    assert bare("move anton J7; move bruno J8").state["counters"]["bruno"]["hex"] == "J8"


@pytest.mark.parametrize("name", ["crossroads", "salvage", "barrage", "campaign"])
def test_every_shipped_battle_is_ready_to_be_fought(bare, name):
    bare(f"new {name}")
    for game in (bare.game, *bare.game.later):
        assert game.battle
        assert set(game.scenario.missions) == set(SIDES)
        assert all(each.vca is not None for each in (*game.every(Vehicle), *game.every(Gun)))
        for hex in game.stacks:
            assert sum(PERSONNEL[unit.type].squads for unit in game.in_hex(hex, Infantry)) <= 3
            assert len(game.in_hex(hex, Vehicle)) <= 1


def aims(t, side):
    """The side's aims, with names in the place of serials."""
    found, names = objectives_of(t.game, side), {each.serial: each.name for each in t.game.counters.values()}
    lists = {field: value for field, value in vars(found).items() if isinstance(value, list)}
    return replace(found, **{field: [names.get(each, each) for each in value] for field, value in lists.items()})
