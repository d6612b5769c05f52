import json
import re
from pathlib import Path

import pytest

from tests.support.cards import card, group, importing, lay
from tests.support.paths import ROOT

A = group("a", "axis", "4-6-7", setup='"K5"')


@pytest.mark.parametrize(
    ("area", "size"),
    [
        ('"C2-E4"', 9),
        ('"e4 - c2, K5"', 10),
        ('["box", "K5"]', 10),
        ('{ within = 2, of = "K5", except = "K5" }', 18),
        ('{ buildings = "R4" }', 2),
        ('{ terrain = "stone-building", hexes = "Q0-GG10" }', 4),
        ("{ level = 1 }", 8),
        ('{ edge = "north" }', 10),
        ('{ edge = "west" }', 33),
        ('{ edge = "north", terrain = "road" }', 1),
    ],
)
def test_an_area(bare, area, size):
    lay(bare, card('north = "right"', f'[areas]\nit = {area}\nbox = "C2-E4"', ground="village"))
    assert bare("card it").answer["areas"]["it"] == size


def test_a_swap_comes_first_and_keeps_to_its_area(bare):
    rule = 'special_rules = [{ swap = "woods orchard", to = "stone-rubble", in = "A0-P10", text = "Ruins." }]'
    lay(bare, card(rule, '[areas]\nruins = { terrain = "rubble" }', ground="village"))
    assert (bare("card").answer["areas"]["ruins"], bare("look X9").answer["terrain"]) == (16, "woods")


def test_outside_the_playable_area_is_off_the_map(bare):
    lay(bare, card('playable = "A0-P10"', '[areas]\nside = { edge = "east" }'))(
        "place 4-6-7 P5 id:sq nation:german; start phase:MPh"
    )
    bare.refuses("move sq Q5", saying="outside the part of the map")
    assert bare("card").answer["areas"]["side"] == 11 and bare("map whole; move sq off").ok


@pytest.mark.parametrize(
    ("top", "tables", "saying"),
    [
        ("turns = 6.3", "", "like 6.5"),
        ('north = "up"', "", "north"),
        ('playable = "meadow"', "", "In playable: I know no area “meadow”"),
        ("", '[areas]\na = "b"\nb = "a"', "In the area a: The area “a” is described by way of itself"),
        ("", '[areas]\nk5 = "K6"', "could not be a hex"),
        ("", "[areas]\na = { levl = 1 }", "In the area a: I know no key “levl”. Did you mean level?"),
        ("", "[areas]\na = { within = 1 }", "within and of"),
        ("", '[areas]\na = { buildings = "K5" }', "no building in K5"),
        ("", '[areas]\na = "ZZ99"', "no hex or range"),
        ("", "[areas]\na = 1.5", "An area is a text"),
        ("", A + A, "In group 2: Two groups"),
        ("", group("a1", "axis", "4-6-7", setup='"K5"'), "letters"),
        ("", group("a", "axis", "4-6-7"), "either setup, or turn and enter"),
        ("", group("a", "axis", "2 x Pantheress", setup='"K5"'), "In group 1: In “Pantheress”"),
        ("", group("a", "axis", "0 x LMG", setup='"K5"'), "from 1"),
        ("", group("a", "axis", "3000 x LMG", setup='"K5"'), "over the limit"),
        ("", group("a", "axis", "4-6-7", enter='"K5"'), "no hex at the edge"),
        ("turns = 3", group("a", "axis", "4-6-7", enter='"A5"', turn=4), "no turn 4"),
        ("", group("a", "axis", "4-6-7", setup='"K5"', elr=6), "ELR"),
        ("", '[[groups]]\nname = "a"', "In group 1: It needs side and counters"),
        ('special_rules = [{ drm = 1, text = "x" }]', "", "In special rule 1: drm and roll go together"),
        ('special_rules = [{ gives = "cx", forbid = "move", text = "x" }]', "", "one effect"),
        ('special_rules = [{ forbid = "scrunge", text = "x" }]', "", "Did you mean scrounge?"),
        ('special_rules = [{ forbid = "next", text = "x" }]', "", "could not go on"),
        ('special_rules = [{ gives = "cx", who = "b", text = "x" }]', A, "I know no side, category, group or counter"),
        (
            'goals = [{ winner = "axis", when = "axis cvp >= 1 or axis hexes hill > 1", text = "x" }]',
            "",
            "In goal 1: I know no area",
        ),
        ('goals = [{ winner = "axis", when = "axis lost tigers > 1", text = "x" }]', "", "category or Axis group"),
        ('goals = [{ winner = "axis", when = "axis cvp = all", text = "x" }]', "", "“all” follows"),
        ('goals = [{ winner = "axis", when = "1 < axis cvp < 3", text = "x" }]', "", "one sign"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_brings_nothing_in(t, top, tables, saying):
    t.refuses(importing(card(top, tables)), saying=saying)


def test_the_card_in_the_manual_comes_in_and_survives_an_export(bare, desk):
    example = re.search("```toml\n(.*?)```", (ROOT / "docs" / "cards.md").read_text("utf-8"), re.DOTALL)[1]
    lay(bare, example)("put 3 x 4-6-7 R6")
    game = bare.game
    bare("export game.json; end; new dice:table; import game.json")
    assert (bare.game.card, bare.game.scenario) == (game.card, game.scenario)


TEMPLATES = {
    "SCENARIO_NAME": "The <i>Brickyard</i>",
    "SCENARIO_DATE": "1943-08-14",
    **{"PLAYER_1": "british~canadian", "PLAYER_1_ELR": "2", "PLAYER_1_SAN": 5},
    **{"PLAYER_2": "german", "PLAYER_2_ELR": "4", "PLAYER_2_SAN": ""},
    "VICTORY_CONDITIONS": "They need &ge; 3 <b>kilns</b><br>at the end.",
    "SSR": ["Pits are <i>marsh</i>.", ""],
    "TURN_TRACK": {"NTURNS": "6.5", "WIDTH": ""},
}


def templates(**changes):
    Path("saved.json").write_text(json.dumps(TEMPLATES | changes), "utf-8-sig")
    return "import saved.json"


def test_a_vasl_templates_file_gives_the_armies_and_the_cards_text(plain):
    reply = plain(f"place Panther K5; {templates()}; card")
    assert reply.answer["armies"] == {"axis": {"elr": 4, "sniper": 0}, "allied": {"elr": 2, "sniper": 5}}
    assert (reply.answer["turns"], reply.answer["special_rules"], plain.game.date) == (6.5, 1, (1943, 8))
    assert "The Brickyard" in reply.text and "They need ≥ 3 kilns at the end." in reply.text
    assert plain(f"{templates(TURN_TRACK=None)} turns:4; card").answer["turns"] == 4


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"PLAYER_1": "italian"}, "In player 2"),
        ({"PLAYER_1_ELR": "9"}, "The ELR must be"),
        ({"PLAYER_1_SAN": "1"}, "sniper number"),
        ({"SCENARIO_DATE": "soon"}, "In the date"),
        ({"SSR": "one"}, "cannot be read"),
    ],
)
def test_a_bad_vasl_templates_file_changes_nothing(plain, changes, saying):
    plain.refuses(templates(**changes), saying=saying)


def test_the_card_lists_its_batteries_and_a_hint_says_how_it_is_set_up(bare):
    assert "howitzers: 105mm artillery, which is called by an Offboard" in bare("new graveyard; card").text
    assert "N8" not in bare.last.text  # The Pre-Registered hex is a secret.
    assert "`auto` sets the rest up" in bare("hint").text and "place" not in bare.last.text
    assert "`auto`" not in bare("auto; hint").text
