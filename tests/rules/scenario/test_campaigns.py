import json
import re
from pathlib import Path

import pytest

from bot.service.desk import Desk
from rules.board.sheet import Sheet
from tests.support.endings import play_out
from tests.support.paths import DOCS
from tests.support.tables import Table

DOCUMENTED = re.search(r"```toml\n(.*?)```", (DOCS / "campaigns.md").read_text("utf-8"), re.S)[1]
AXIS_WINS = "put adler H5"
INTERLUDE = """[[battles]]
title = "The Wood"
ground = "village"
turns = 1
counters = [{ type = "Tiger", id = "cat", hex = "C5" }, { type = "M4", id = "m4", hex = "K6" }]
goals = [{ winner = "allied", when = "m4 in K7", text = "Through." }]

"""
SECOND = '[[battles]]\ntitle = "The Lower Ford"'
THREE = DOCUMENTED.replace(SECOND, INTERLUDE + SECOND)


def with_cover(text):
    """A truck can hide only in Concealment Terrain."""
    for ground, hex in (('ground = "plain"', "L5"), ('ground = "river"', "X6")):
        text = text.replace(ground, f'{ground}\nterrain = {{ orchard = ["{hex}"] }}')
    return text


def begin(t, text=DOCUMENTED):
    Path("campaign.toml").write_text(text, "utf-8")
    return t("new dice:table; import campaign.toml; start")


def test_what_was_found_and_spent_carries_over(bare):
    begin(bare)
    bare("scrounge adler hulk dice:2; mark su low-ammo; mark su no-ap; mark su ma-malfunctioned; mark su bogged")
    ending = bare(AXIS_WINS)
    assert "Battles won: Axis 1, Allied 0" in ending.text
    assert (ending.state["winner"], bare.reply.buttons[0]) == (None, "next")
    opening = bare("next")
    assert "Battle 2 of 2: The Lower Ford" in opening.text
    assert "adler (4-6-7 squad, with lmg1 and lmg2)" in opening.text
    assert (bare.game.clock, bare.game.sheets[""].survey.name) == ("Turn 1, Axis RPh", "The River Crossing")
    assert (bare["lmg1"].holder, bare["lmg1"].hex, bare["lmg1"].markers) == ("adler", "N5", [])
    assert (bare["su"].hex, bare["su"].markers) == ("W6", ["low-ammo", "no-ap"])
    assert bare["truck"].markers == ["ammo-supply", "concealed"]
    assert "hulk" not in bare


@pytest.mark.parametrize(
    ("line", "markers"), [("", []), ('supplies = [{ vehicle = "truck", for = "su" }]', ["ammo-supply"])]
)
def test_a_truck_that_ran_out_stays_empty_unless_the_battle_loads_it(bare, line, markers):
    begin(bare, DOCUMENTED.replace("turns = 2", "turns = 3").replace('hex = "K5"', 'hex = "K5", markers = "ce"') + line)
    bare("mark su low-ammo; replenish su")
    for _ in range(4):
        bare("next to:RPh dice:6,6,3,4,3,4")
    assert bare["truck"].markers == []
    bare(f"{AXIS_WINS}; next")
    assert (bare["truck"].markers, bare["su"].markers) == ([*markers, "concealed"], [])


def test_a_reduced_and_broken_squad_comes_back_reduced_and_rallied(bare):
    begin(bare)
    bare("ift adler 8 dice:1,2,1,2; mark adler broken")
    assert bare["adler"].strength == "2-4-7"
    play_out(bare)
    bare("next")
    assert (bare["adler"].strength, bare["adler"].markers) == ("2-4-7", [])


def test_both_halves_of_a_split_squad_come_back(bare):
    begin(bare)
    bare("mark adler unarmed; scrounge adler hulk dice:1; put adler-a H5; next")
    assert [(bare[id].hex, bare[id].markers) for id in ("adler-a", "adler-b")] == [
        ("N5", ["green"]),
        ("N5", ["unarmed"]),
    ]
    assert (bare["lmg1"].holder, "adler" in bare) == ("adler-a", False)


@pytest.mark.parametrize(
    "fate", ["eliminate su dice:1,1", "ruling abandon su reason:test", "mark su immobilized", "put su K5 side:axis"]
)
def test_what_was_lost_stays_lost(bare, fate):
    begin(bare)
    opening = bare(f"place 4-4-7 A1 nation:russian; {fate}; {AXIS_WINS}; next")
    assert "The Allied side goes on without su." in opening.text
    assert set(opening.state["counters"]) == {"adler", "stug", "truck", "volk"}


def test_the_winner_recovers_an_immobilized_vehicle(bare):
    begin(bare)
    bare("mark su immobilized")
    play_out(bare)
    assert bare("next").state["counters"]["su"]["markers"] == []


def test_a_gun_comes_with_its_crew(bare):
    text = DOCUMENTED.replace('"Panther", id = "hulk", hex = "C5", wreck = true', '"PaK 40", id = "pak", hex = "C3"')
    begin(bare, text.replace('type = "StuG IIIG", id = "stug"', 'id = "pak"'))
    bare(f"mark pak no-apcr; {AXIS_WINS}; next")
    assert (bare["pak"].holder, bare["pak"].markers) == ("pak-crew", ["emplaced", "no-apcr"])
    bare(f"undo; undo; remove pak-crew; {AXIS_WINS}; next")
    assert "pak" not in bare
    assert "pak-crew" not in bare


def test_a_veteran_keeps_its_new_name_and_the_goals_follow(bare):
    begin(bare, DOCUMENTED.replace("allied units control P4", "su in P4"))
    bare(f"rename su beast; rename truck stug; mark beast low-ammo; {AXIS_WINS}; next")
    assert bare.has("beast", "low-ammo")
    assert (bare["stug"].side, bare["truck"].side) == ("axis", "allied")
    assert bare("put beast P4").state["winner"] == "allied"


def test_a_survivor_sits_out_a_battle_that_has_no_place_for_it(bare):
    begin(bare, THREE)
    bare(f"scrounge adler hulk dice:1; {AXIS_WINS}; next")
    assert "adler" not in bare
    bare("export all.json; end; new; import all.json; put m4 K7; next")
    assert bare["lmg1"].holder == "adler"


def test_the_last_ending_gives_the_tally_and_breaks_a_tie(bare):
    begin(bare)
    ending = bare(f"{AXIS_WINS}; next; put volk P4")
    assert ending.state["winner"] == "allied"
    assert (
        "wins the campaign. Battles won: Axis 1, Allied 1. The Upper Ford: Axis; The Lower Ford: Allied" in ending.text
    )


def test_the_campaign_goes_to_whoever_won_more_battles(bare):
    begin(bare, THREE)
    play_out(bare)
    bare("next; put m4 K7; next")
    assert play_out(bare).state["winner"] == "allied"
    assert bare.game.scenario.winner == "axis"


def test_between_battles_nothing_is_done_but_next_by_either_side(bare):
    begin(bare)
    bare(AXIS_WINS)
    bare.refuses("mark su low-ammo", saying="This battle is over")
    assert "Battle 2" in bare("as allied; next").text


def test_a_battle_that_is_decided_in_mid_move_waits_for_no_defensive_fire(bare):
    begin(bare)
    bare("put adler G5; as axis; next to:MPh; move adler H5,I5")
    assert (bare["adler"].hex, bare.game.between_battles) == ("H5", True)
    assert "Battle 2" in bare("next").text


def test_undo_goes_back_to_the_last_battle(bare):
    begin(bare)
    bare(f"scrounge adler hulk dice:2; {AXIS_WINS}")
    before = bare.game
    bare("next")
    after = bare.game
    bare("undo")
    assert bare.game == before
    bare("next")
    assert bare.game == after


def test_a_restart_finds_the_later_boards_in_the_database(db, monkeypatch):
    desk = Desk(db)
    t = Table(desk, "kept")
    begin(t, THREE)
    t(f"scrounge adler hulk dice:1; {AXIS_WINS}; next")
    before = t.game
    desk.close()
    monkeypatch.setattr(Sheet, "_alive", {})
    desk = Desk(db)
    t = Table(desk, "kept")
    assert t.game == before
    assert t("put m4 K7; next").state["counters"]["lmg1"]["hex"] == "N5"
    desk.close()


def test_a_sides_export_plays_on_without_the_enemys_hidden_set_up(bare):
    text = THREE.replace('hex = "T6"', 'hex = "T6", hidden = true').replace('hex = "L5"', 'hex = "L5", hidden = true')
    begin(bare, with_cover(text).replace('hex = "X6"', 'hex = "X6", hidden = true'))
    bare(f"{AXIS_WINS}; next; as axis; export mine.json; as allied; export theirs.json; as all; end")
    assert not re.search('volk|truck|"T6"|ZIS', Path("mine.json").read_text("utf-8"))
    bare("new; import mine.json; put m4 K7; next")
    assert [each.name for each in bare.game.counters.values()] == ["adler", "stug", "su"]
    bare("end; new; import theirs.json; put m4 K7; next")
    assert bare.has("truck", "hidden", "ammo-supply")


def test_an_ending_names_nothing_hidden_while_the_campaign_goes_on(bare):
    text = DOCUMENTED.replace('hex = "L5"', 'hex = "L5", hidden = true').replace(
        'hex = "X6"', 'hex = "X6", hidden = true'
    )
    begin(
        bare,
        with_cover(text).replace('"axis squads control H5"', '["adler in H5", "truck alive", "allied supplies alive"]'),
    )
    heard = bare(f"as axis; {AXIS_WINS}").text + bare("next").text
    assert "adler is in H5" in heard
    assert not re.search("truck|L5|Allied losses|Ammo Supplies", heard)


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('{ id = "adler"', '{ id = "adlre"', "In battle 2, counter 1: I know no counter in an earlier battle"),
        ('{ id = "adler"', '{ id = "hulk"', "a wreck stays on its field"),
        ('{ id = "adler"', '{ nation = "italian", id = "adler"', "Leave out nation"),
        ('hex = "W6"', 'hex = "W66"', "In battle 2, counter 3"),
        ('"StuG IIIG"', '"StuG IIIX"', "In battle 2, counter 2"),
        ("allied units control P4", "volck in P4", "In battle 2, goal 1"),
        ('ground = "river"', 'ground = "rivre"', "In battle 2, ground"),
        ("turns = 3", "", "In battle 2: A campaign's battle must come to an end"),
        ("turns = 3", 'turns = 3\nplayer = "axis"', "no player"),
        ('title = "Two Fords"', 'title = "Two Fords"\nturns = 4', "below its [[battles]]"),
        ('title = "Two Fords"', "", "A campaign needs a title"),
        (SECOND, INTERLUDE * 7 + SECOND, "from 2 to 8 battles"),
        (DOCUMENTED, 'title = "x"\nbattles = [1, 2]', "battles[0]"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_any_battle_is_named_and_nothing_comes_in(t, old, new, saying):
    Path("campaign.toml").write_text(DOCUMENTED.replace(old, new), "utf-8")
    t.refuses("import campaign.toml", saying=saying)


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: game.pop("campaign"),
        lambda game: game["scenario"].update(outcome="win", winner="allied"),
        lambda game: game["later"][0].pop("scenario"),
        lambda game: game["later"][0].update(phase="MPh"),
        lambda game: game["later"][0].update(later=[{}]),
        lambda game: game["later"][0]["counters"]["1"].update(hex="ZZ99"),
        lambda game: game["later"][0]["scenario"]["goals"][0].update(when=["su is tired"]),
        lambda game: game["campaign"]["resting"][0]["unit"].update(strength="nonsense"),
        lambda game: game["campaign"]["resting"][0]["unit"].update(markers=["motion"]),
    ],
)
def test_a_damaged_campaign_is_refused(bare, damage):
    begin(bare, THREE)
    bare(f"{AXIS_WINS}; next; export all.json; end; new")
    export = json.loads(Path("all.json").read_bytes())
    damage(export["position"])
    Path("all.json").write_text(json.dumps(export))
    bare.refuses("import all.json")


def test_the_shipped_campaign_has_a_place_for_every_survivor(bare):
    bare("new campaign dice:table; start; scrounge falke panther dice:1; mark grom low-ammo")
    for _ in range(2):
        survivors = {each.name for each in bare.game.counters.values() if each.kind != "wreck"}
        assert play_out(bare).state["winner"] is None
        assert survivors < set(bare("next").state["counters"])
    assert (bare.game.holder_or_self(bare.game.find("lmg1")).name, bare.game.find("grom").markers) == (
        "falke",
        {"low-ammo"},
    )
    assert "wins the campaign" in play_out(bare).text
