"""Small arms and MG."""

import pytest

from rules.units.counters import Weapon
from rules.units.weapons import firearm_of, portage_of, repaired_on

MISS = "dice:6,5"


@pytest.fixture
def post(plain):
    """A German squad with a LMG and an 8-1, and a Russian squad three hexes south. It is still set-up."""
    plain("place 4-6-7 K2 id:sq; place LMG K2 id:lmg holder:sq; place 8-1 K2 id:ldr nation:german")
    plain("place 6-2-8 K5 id:r")
    return plain


@pytest.mark.parametrize(
    ("script", "group", "fp", "drm"),
    [
        ("start phase:PFPh", "sq", 4, 0),
        ("start phase:PFPh", "sq,lmg,ldr", 7, -1),
        ("put r K3; start phase:PFPh", "sq,lmg", 14, 0),
        ("terrain K3 open level:2; put r K3; start phase:PFPh", "sq", 4, 1),
        ("put r K2; start phase:PFPh", "sq", 12, 0),
        ("put r K9; start phase:PFPh", "sq,lmg", 5, 0),
        ("mark sq pinned; mark sq cx; start phase:AFPh", "sq,lmg", 1.75, 1),
        ("terrain K2 marsh; terrain K5 woods; start phase:PFPh", "sq", 2, 1),
        ("give lmg ldr; start phase:PFPh", "lmg", 1.5, 0),
        ("give lmg ldr; place 9-2 K2 id:mate nation:german; start phase:PFPh", "lmg,mate", 3, 0),
        ("place 5-4-8 K2 id:para; start phase:AFPh", "para", 4, 0),
        ("place 4-6-7 K1 id:far; place T-70 K2 wreck; start phase:PFPh", "sq,far", 8, 1),
        ("place MMG K2 id:mmg holder:sq; mark mmg dm; start phase:PFPh", "mmg", 3, 0),
    ],
)
def test_firepower_and_drm(post, script, group, fp, drm):
    answer = post(f"{script}; aim {group} r").answer
    assert (answer["fp"], answer["drm"]) == (fp, drm)


def test_what_a_group_may_not_be(post):
    post("place 4-6-7 K1 id:near; place 4-6-7 M2 id:apart; place MMG K2 id:mmg holder:sq; start phase:PFPh")
    post.refuses("aim sq,apart r", "A7.5")
    post.refuses("aim sq,near,ldr r", "A7.53")
    post.refuses("aim sq,lmg,mmg r", "A7.35")
    post.refuses("aim ldr r", "A7.53")
    post(f"fire lmg r {MISS}")
    post.refuses("aim sq r", "A7.55")


def test_a_leader_directs_only_the_same_firers(post):
    post("place 4-6-7 K2 id:other; place 6-2-8 L5 id:s; start phase:PFPh; fire sq,lmg,ldr r dice:1,6,1,2")
    assert (post["lmg"].markers, post["sq"].markers) == ([], ["prep-fire"])
    post.refuses("aim other,ldr s", "A7.53")
    post.refuses("aim sq s", "A7.1")
    post(f"fire lmg,ldr s {MISS}; next to:AFPh")
    post.refuses("aim lmg r", "A7.1")


@pytest.mark.parametrize(("firer", "column"), [("4-6-7", 2), ("4-3-6 nation:german", 1), ("4-5-7 side:axis", 4)])
def test_cowering(post, firer, column):
    assert post(f"place {firer} L3 id:x; start phase:PFPh; fire x r dice:6,6").answer["column"] == column


def test_a_mg_that_cowers_loses_its_rof(post):
    assert not post("start phase:PFPh; fire sq,lmg r dice:1,1,1,2").answer["rof"]
    assert post.has("lmg", "prep-fire")


def test_the_three_stages_of_first_fire(post):
    post("put r K6; start side:allied phase:MPh; move r K5")
    assert post("aim sq r").answer["drm"] == -2
    post(f"fire sq r {MISS}")
    post.refuses("aim sq r", "A8.3")
    post(f"move r K4; fire sq r {MISS}")
    assert post["sq"].markers == post["lmg"].markers == ["final-fire"]
    post("move r K3")
    post.refuses("aim sq r", "A8.31", saying="lmg")
    assert post("aim sq,lmg r").answer["fp"] == 7
    post(f"fire sq,lmg r {MISS}")
    assert (post.has("sq", "broken"), post.has("lmg", "malfunctioned")) == (True, True)


def test_first_fire_harms_only_the_mover_and_a_wreck_cancels_ffmo(post):
    post("place 6-2-8 K6 id:runner; place T-70 K4 wreck; start side:allied phase:MPh; move runner K5 assault")
    assert post("aim sq runner").answer["drm"] == 1
    post("fire sq runner dice:1,2,6,5")
    assert (post.has("runner", "broken"), post["r"].markers) == (True, [])


def test_fire_along_a_road_finds_no_cover_in_its_woods(post):
    post("terrain K5 woods-road; hexside K5 K6 road; hexside K5 K4 road; put r K6; place 4-6-7 H5 id:flank")
    post("start side:allied phase:MPh; move r K5")
    assert [post(f"aim {id} r").answer["drm"] for id in ("sq", "flank")] == [-2, 0]


def test_final_fire(post):
    post(f"place 6-2-8 L1 id:near; start side:allied phase:MPh; move r K4; fire sq r {MISS}; next")
    post.refuses("aim sq r", "A8.4")
    assert [post(f"aim {ids} near").answer["fp"] for ids in ("sq", "lmg")] == [4, 6]


def test_a_scrounged_enemy_mg_is_captured(plain):
    plain("place T-34/85 K2 id:w wreck; place 4-6-7 K2 id:sq; place 6-2-8 K5 id:r; start; scrounge sq w dice:1")
    plain("next to:RPh dice:3,4; next to:DFPh")
    for dice, result in (("3,5", "none"), ("4,5", "malfunction"), ("5,6", "disabled")):
        assert plain(f"fire lmg1 r dice:{dice}").answer["result"] == result
        plain("undo")


def test_fire_that_could_have_hurt_gives_a_broken_unit_dm(post):
    post(f"mark r broken; start phase:PFPh; fire sq r drm:5 {MISS}")
    assert not post.has("r", "dm")
    post(f"undo; fire sq r drm:4 {MISS}")
    assert not post.has("r", "dm")
    post(f"undo; fire sq r drm:3 {MISS}")
    assert post.has("r", "dm")


def test_targets_offers_the_whole_hex_with_its_leader(post):
    assert post("start phase:PFPh; targets sq").answer["commands"] == ["fire sq,lmg,ldr r"]


def test_the_weapons_chart():
    chart = """
        german LMG 3 8 1 12 1 1; german MMG 5 12 2 12 3 2; german HMG 7 16 3 12 4 3; german ATR 1 12 0 12 1 1;
        russian LMG 2 6 1 11 1 1; russian MMG 4 10 2 11 5 2; russian HMG 6 12 3 12 5 3; russian .50HMG 8 16 3 12 5 2;
        russian ATR 1 12 0 12 1 1; american LMG 2 6 1 11 1 1; american MMG 4 10 2 12 3 2; american HMG 6 12 3 12 5 3;
        american .50HMG 8 16 3 12 5 2; american ATR 1 12 0 12 1 1; british LMG 2 7 1 12 1 1;
        british MMG 4 12 2 12 4 2; british HMG 6 14 3 12 5 3; british ATR 1 12 0 12 1 1
    """
    for nation, model, *figures in map(str.split, chart.split(";")):
        weapon = Weapon(name="w", type=f"{nation.title()} {model}", side="axis", nation=nation, hex="A1")
        assert [*firearm_of(weapon)[:4], portage_of(weapon), repaired_on(weapon)] == list(map(int, figures)), weapon


def test_first_fire_may_not_name_a_unit_that_stands_still(post):
    post("place 6-2-8 K6 id:runner; start side:allied phase:MPh; move runner K5")
    post.refuses("fire sq r", "A8.1")


def test_a_stack_draws_no_more_shots_for_losing_a_unit(post):
    post("place 3-2-8 K6 id:a; place 6-2-8 K6 id:b; terrain K5 woods; start side:allied phase:MPh; move a,b K5")
    post("fire lmg K5 dice:1,6,1,2; eliminate a; fire lmg K5 dice:1,6,1,2")
    post.refuses("fire lmg K5", "A9.2")


def test_each_leader_serves_one_mg(post):
    post("give lmg ldr; place 9-2 K2 id:boss nation:german; place LMG K2 id:two holder:boss; start phase:PFPh")
    assert post("aim lmg,two,ldr,boss r").answer["fp"] == 3
    answer = post("place 7-0 K2 id:mate nation:german; aim lmg,mate,boss r").answer
    assert (answer["fp"], answer["drm"]) == (3, -2)


def test_a_leader_may_not_turn_from_a_squad_to_its_mg(post):
    post(f"place 6-2-8 L5 id:s; start phase:PFPh; fire sq,ldr r {MISS}")
    post.refuses("aim lmg,ldr s", "A7.53")


def test_a_hidden_leader_steadies_nobody_in_view(plain):
    plain("place 5-3-6 K5 id:gi; place 8-0 K5 nation:american hidden; place 4-6-7 K3 id:g")
    assert plain("start side:allied phase:PFPh; fire gi g dice:5,5").answer["column"] == 1


def test_broken_passengers_keep_their_heads_down_in_an_afv(post):
    post('place "M3 ht" K5 id:ht vca:ne; load r ht; mark r broken; start phase:PFPh')
    assert "r:" not in post("fire sq ht dice:1,2,1,2").text
