import json
from pathlib import Path

import pytest

from tests.support.cards import MARCH, card, group, importing, lay


@pytest.mark.parametrize(
    ("nation", "listed", "type"),
    [
        ("american", "60mm MTR", "American MTR"),
        ("british", "51mm mortar", "British MTR"),
        ("german", "50* MTR", "German MTR"),
        ("russian", "37mm MTR", "Russian 37mm MTR"),
        ("american", ".50 cal HMG", "American .50 HMG"),
    ],
)
def test_a_weapon_may_be_listed_as_a_published_card_names_it(bare, nation, listed, type):
    lay(bare, card("", group("men", "allied", listed, nation=f'"{nation}"', setup='"A1"')))
    assert [each.type for each in bare.counters(kind="weapon")] == [type]


def test_a_weapon_may_be_listed_as_dismantled(bare):
    lay(bare, card("", group("men", "axis", "2 x dm MMG, HMG dm, MMG", setup='"A1"')))
    assert [bare.has(f"men-{id}", "dm") for id in ("mmg1", "mmg2", "hmg1", "mmg3")] == [True, True, True, False]
    bare("end; new")
    bare.refuses(importing(card("", group("men", "axis", "dm LMG", setup='"A1"'))), saying="cannot be dismantled")


def test_a2_52_a_weapon_that_has_yet_to_enter_starts_dismantled_at_no_cost(bare):
    lay(bare, card("", group("men", "axis", "4-6-7, HMG", turn=1, enter='"A4"')), "bot")
    bare("start; dismantle men-hmg1; assemble men-hmg1; dismantle men-hmg1; next to:MPh; move men1 A4,B4,C4,D4")
    assert bare.has("men-hmg1", "dm")
    bare.refuses("assemble men-hmg1", "A9.8")


GONE = {"side": "axis", "hex": "A4", "vp": 2, "counts_as": {}, "fate": "eliminated"}
DAMAGE = [
    ("card", "areas", {"hill": ["ZZ99"]}),
    ("card", "exits", {"axis": ["off"]}),
    ("card", "entered_by", {"nobody": "A4"}),
    ("card", "delays", {"2": {"turn": 2, "wider": -4}}),
    ("card", "groups", {}),
    ("card groups column", "name", "other"),
    ("card groups column", "enter", []),
    ("card groups column", "enter", ["ZZ99"]),
    ("card groups column", "order", 1),
    ("card groups post", "elr", 9),
    ("card groups post", "dummies", 5),
    ("scenario", "special_rules", [{"text": "A rule.", "gives": ["wings"]}]),
    ("scenario", "special_rules", [{"text": "A rule.", "forbid": [""]}]),
    ("", "score", {"control": {"by_vehicle": {"ZZ99": "axis"}}}),
    ("", "score", {"shown": {"axis": {"locations": {"ZZ99h1": "axis"}}}}),
    ("", "score", {"gone": {"1": GONE}}),
    ("", "score", {"gone": {"0": GONE | {"vp": -2}}}),
]


def test_an_export_whose_card_or_score_sheet_is_damaged_is_refused(bare):
    lay(bare, MARCH)("put post1 GG1; start; export all.json; as axis; export axis.json; as all; end; new")
    for path, key, value in DAMAGE:
        export = json.loads(Path("all.json").read_bytes())
        table = export["position"]
        for part in path.split():
            table = table[part]
        table[key] = value
        Path("bad.json").write_text(json.dumps(export), "utf-8")
        bare.refuses("import bad.json", saying="altered or damaged")
    assert bare("import all.json; end; new; import axis.json; card").answer["groups"]["column"] == 3


@pytest.mark.parametrize("date", ["April 1944", "6 April 1944", "Apr. 6, 1944"])
def test_a_date_may_be_written_as_a_published_card_has_it(bare, date):
    assert lay(bare, MARCH.replace("7/1944", date)).game.month == (1944, 4)


def test_a26_15_concealed_control_is_declared_once_the_card_is_decided(bare):
    lay(bare, MARCH.replace("2.5", "1").replace("A0-GG10", "GG1"), "bot")
    bare("put post1 GG1; start side:allied phase:CCPh; place 4-6-7 K5 nation:german hidden; as allied")
    assert bare("score axis hexes K5").answer["value"] == 0
    assert bare("as all; next; as allied; score axis hexes K5").answer["value"] == 1


def test_and_joins_a_goals_conditions_but_not_together_with_or(bare):
    lay(bare, MARCH.replace(">= 8", ">= 8 and axis cvp >= 0"))
    assert bare.game.scenario.goals[0].when == ("axis exit-vp >= 8", "axis cvp >= 0")
    bare("end; new")
    bare.refuses(importing(MARCH.replace(">= 8", ">= 8 and axis cvp > 0 or axis cvp = 0")), saying="Write a list")


def test_put_takes_a_type_by_whatever_name_the_card_may_list_it(bare):
    listed = "6-6-6, 60mm MTR, .50 cal HMG, Bazooka"
    men = group("men", "allied", listed.replace("Bazooka", "BAZ 44"), nation='"american"', setup='"A1"')
    lay(bare, card("", men, group("foe", "axis", "PzIVH, Opel Blitz", setup='"K5 K6"')))
    bare(f'put "{listed}" A1; put PzIVH K5; put "Opel Blitz" K6')
    assert not bare.counters(hex="off")
