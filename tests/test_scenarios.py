import random
import re
from pathlib import Path

import pytest

from rules.turn.conditions import holds
from tests.random_play import dice, random_command

HIGH, LOW = "dice:" + "5,6," * 20, "dice:" + "1,2," * 20
DOCUMENTED = re.search(
    r"```toml\n(.*?)```", (Path(__file__).parents[1] / "docs/scenarios.md").read_text("utf-8"), re.S
)[1]


def outcome(t):
    return t.game.scenario.outcome


def play_out(t, faces):
    while not outcome(t):
        t(f"next to:RPh {faces}")
    return outcome(t)


@pytest.mark.parametrize("faces", ["1," * 20, "6," * 20, "3,4," * 10])
def test_the_tutorial_by_its_first_button_whatever_the_dice(bare, faces):
    said = bare("new tutorial dice:table").text
    while not outcome(bare):
        said += bare(f"{bare.reply.buttons[0]} dice:{faces}").text
    assert re.findall(r"Step (\d) of 7", said) == list("1234567")
    assert "skip" not in said
    assert bare.reply.buttons[0] == "end"


@pytest.mark.parametrize("seed", range(10))
def test_the_tutorial_copes_with_wandering_off(bare, seed):
    rng = random.Random(seed)
    bare("new tutorial dice:table")
    for _ in range(300):
        if outcome(bare):
            break
        if rng.random() < 0.6:
            bare.send(f"{random_command(rng, bare.last.state['counters'])} {dice(rng)}")
        else:
            bare("look")
            bare(f"{bare.reply.buttons[0]} {dice(rng)}")
    assert outcome(bare) == "win"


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
