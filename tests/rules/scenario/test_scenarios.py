import re
from pathlib import Path

import pytest

from rules.scenario.conditions import holds
from storage import shipped
from tests.scripts.seeded_play import LINES, wins
from tests.support.paths import DOCS

HIGH, LOW = "dice:" + "5,6," * 20, "dice:" + "1,2," * 20
DOCUMENTED = re.search(r"```toml\n(.*?)```", (DOCS / "scenarios.md").read_text("utf-8"), re.S)[1]


def outcome(t):
    return t.game.scenario.outcome


def play_out(t, faces):
    while not outcome(t):
        t(f"next to:RPh {faces}")
    return outcome(t)


@pytest.mark.parametrize(("scenario", "line"), LINES)
def test_a_puzzle_is_mostly_won_with_thought_and_mostly_lost_without(desk, scenario, line):
    won = wins(desk, scenario, line, 40)
    assert won >= 28 if line in ("dodges", "richest wreck") else won <= 14


@pytest.mark.parametrize("name", ["tutorial", "battery", "bridge", "pickings"])
def test_every_scripted_order_has_a_unit_to_give_it(name):
    assert all(order.by for order in shipped.scenario(name).scenario.orders)


@pytest.mark.parametrize(
    ("name", "unit", "words"), [("battery", "gunners", "barrage"), ("pickings", "mortar", "Mortar bombs")]
)
def test_the_shelling_stops_with_the_gunners(bare, name, unit, words):
    def two_turns(first):
        bare(f"new {name} dice:table; {first}")
        return "".join(bare(f"next to:RPh {HIGH}").text for _ in range(4))

    assert words in two_turns("look")
    bare("end")
    assert words not in two_turns(f"eliminate {unit}")


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("next to:DFPh; next to:DFPh; next to:DFPh", "KV still closes the bridge"),
        ("mark amb immobilized", "ambulance is gone"),
        ("mark tiger immobilized", "heavy enough"),
        ("eliminate tiger burn", "heavy enough"),
        ("next to:MPh; push tiger kv; next dice:1,1,6,6", "Tiger's wreck closes the bridge"),
        ("next to:MPh; push tiger kv; next dice:1,2,1,1", "Tiger is stuck on the bridge"),
        (f"next to:MPh; push tiger kv; next {HIGH}" + f"; next to:DFPh {HIGH}" * 4, "in neither M5 nor M6"),
    ],
)
def test_the_only_bridge_is_called_as_soon_as_it_is_lost(bare, script, why):
    *before, last = f"new bridge dice:table; {script}".split(";")
    bare(";".join(before))
    assert not outcome(bare)
    assert why in bare(last).text
    assert outcome(bare) == "loss"


def test_the_only_bridge_is_not_called_while_it_can_be_won(bare):
    bare("new bridge dice:table; next to:MPh; next to:MPh; next to:MPh; push tiger kv")
    bare(f"next to:MPh {HIGH}; next to:MPh; move tiger M6; move amb K5,L5,M5")
    assert play_out(bare, HIGH) == "win"


def cross_the_bridge(t, screen):
    t(f"new bridge dice:table; next to:MPh; push tiger kv; next to:RPh {HIGH}; next to:MPh; next to:MPh")
    t(f"move tiger {screen}; next to:RPh {HIGH}; next to:MPh; next to:MPh; move amb K5,L5,M5")
    return play_out(t, "dice:" + "3,3," * 20)


def test_the_only_bridge_is_won_behind_a_screen_and_lost_without(bare):
    assert cross_the_bridge(bare, "M6,N5") == "win"
    bare("end")
    assert cross_the_bridge(bare, "K6") == "loss"


def test_the_only_bridge_needs_the_tiger(bare):
    bare("new bridge dice:table; next to:MPh")
    bare.refuses("push pz4 kv", saying="tiger in K5 could")
    assert play_out(bare, HIGH) == "loss"


@pytest.mark.parametrize(("hexes", "result"), [(("L5", "K4"), "win"), (("K5", "J5"), "loss")])
def test_slim_pickings(bare, hexes, result):
    bare(f"new pickings dice:table; next to:MPh; move scouts {hexes[0]}; move recruits {hexes[1]}")
    bare("next to:RPh; next to:RPh")
    for command in bare("hint").answer["commands"][:2]:
        bare(f"{command} dice:2")
    assert play_out(bare, HIGH) == result


def test_keep_them_fed_is_won_by_moving_first_and_firing_late(bare):
    volley = "fire anton dice:5,5; fire berta dice:5,5"
    bare("new battery dice:table")
    for path in ("K5,L4", "L5,K6", "K5,L4"):
        bare(f"next to:MPh; move opel {path}; next to:AFPh; {volley}; next to:DFPh; {volley}")
    assert "Victory" in bare("next to:PFPh; fire anton dice:5,5").text


def test_keep_them_fed_is_lost_by_pinning_the_truck(bare):
    bare("new battery dice:table; next; fire anton dice:2,3; next")
    bare.refuses("move opel K5,L4", "E10.21")
    assert "E10.5" in bare(f"next to:DFPh; next to:DFPh {LOW}").rules
    assert play_out(bare, HIGH) == "loss"


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("title ", "Title\u00a0")]
)
def test_the_documented_scenario(t, saved):
    Path("mine.toml").write_bytes(saved(DOCUMENTED).encode())
    assert t("import mine.toml").answer == {"added": 4}
    assert t.has("su", "ce", "low-ammo")
    t(f"replenish su; next to:RPh; next to:RPh {HIGH}; next to:RPh")
    assert "Victory" in t(f"next to:RPh {HIGH}").text


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"ZIS-5"', '"ZIS-55"', "counter 2"),
        ("briefing", "breifing", "Did you mean briefing?"),
        ("turns = 3", "turns = three", "line"),
        ("turns = 3", 'turns = "three"', "turns"),
        ("ift truck", "ift truk", "Did you mean truck?"),
        ("ift truck 4", "end", "cannot carry out end"),
        ("ift truck 4", "mark truck boged", "In order 1"),
        ("ift truck 4", "place Panter K6", "Did you mean Panther"),
        ("ift truck 4", "move truck K99x", "In order 1"),
        ("su has low-ammo", "su is tired", "no condition"),
        ('for = "su"', 'for = "Tiger"', "supply 1"),
    ],
)
def test_a_mistake_in_a_scenario_is_named_and_nothing_comes_in(t, old, new, saying):
    Path("mine.toml").write_text(DOCUMENTED.replace(old, new), "utf-8")
    t.refuses("import mine.toml", saying=saying)


@pytest.mark.parametrize(("name", "first"), [("bridge", "push tiger kv"), ("pickings", "hint id:scouts")])
def test_the_first_button_leads_somewhere(bare, name, first):
    bare(f"new {name}")
    for _ in range(2):
        bare(bare.reply.buttons[0])
    assert bare.reply.buttons[0] == first


def test_any_number_of_nots_in_a_condition(t):
    t("place Tiger K5 id:t")
    assert [holds(t.game, "not " * count + "t alive") for count in (994, 995)] == [True, False]


def test_no_order_outlives_its_unit(bare):
    bare("new bridge dice:table; put amb M5; eliminate gun")
    assert "gun" not in bare("next to:RPh").text + bare("next to:RPh").text
    assert bare["amb"].kind == "vehicle"


def test_an_order_waits_for_a_figure_that_it_needs(t):
    scenario = DOCUMENTED.replace("ift truck 4", "tokill truck 5").replace('"ZIS-5"', '"Lorry"')
    lorry = '[[types]]\nname = "Lorry"\nnation = "russian"\narmor = "none"\npp = 30\nbpv = 9\n'
    Path("mine.toml").write_text(scenario + lorry, "utf-8")
    assert "cs:" in t("import mine.toml; next to:RPh; next").text
    t("define Lorry cs:4 dice:2,2,6,6")
    assert t["truck"].kind == "wreck"


@pytest.mark.parametrize(
    ("type", "placed", "mp"),
    [
        ('name = "PzKpfw IVJ", nation = "german", mp = 9', "PzKpfw IVJ", 9),
        ('name = "Hetzer", like = "Tiger"', "Hetzer", 12),
        ('name = "G-13", aka = "Hetzer", nation = "german", mp = 9', "Hetzer", 9),
        ('name = "Badger", nation = "german", mp = 9', "PzKpfw IVJ", 13),
    ],
)
def test_a_scenarios_own_type_beats_a_built_in_one(t, type, placed, mp):
    counter = f'{{ type = "{placed}", id = "own", hex = "K5" }}'
    Path("mine.toml").write_text(f'title = "Own"\ntypes = [{{ {type} }}]\ncounters = [{counter}]\n', "utf-8")
    assert t("import mine.toml").ok and t.game.find("own").figures.mp == mp
