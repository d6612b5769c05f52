"""Wall Advantage (B9.32)."""

import pytest

from storage.version2.position import convert_position

RUSSIAN = "nation:russian"
WA = "wall-advantage"


@pytest.fixture
def wall(plain):
    plain("hexside K4 K5 wall")
    return plain


@pytest.fixture
def house(wall):
    wall("terrain K4 stone-building; place 4-6-7 K4 id:sq")
    return wall


def holders(t):
    return [id for id in t.last.state["counters"] if t.has(id, WA)]


def test_b9_323_the_first_to_set_up_in_the_open_has_it(wall):
    wall(f"place 4-6-7 K4 id:sq; place 4-4-7 K5 id:ivan {RUSSIAN}; place 4-6-7 K4 id:friend; start phase:PFPh")
    assert holders(wall) == ["sq", "friend"]
    assert (wall("aim sq ivan").answer["drm"], wall("cover sq K5").answer["tem"]) == (0, 2)
    wall.refuses(f"unmark sq {WA}", "B9.323")
    wall.refuses(f"mark ivan {WA}", "B9.321")


@pytest.mark.parametrize("cover", ["terrain K4 woods", "place Tiger K4 wreck", "terrain K4 shellhole"])
def test_b9_323_it_is_not_claimed_for_a_unit_with_a_tem_of_its_own(wall, cover):
    wall(f"{cover}; place 4-6-7 K4 id:sq")
    assert holders(wall) == []
    assert wall(f"mark sq {WA}; cover sq K2").answer["tem"] == 0


def test_b9_321_ex_it_has_the_wall_or_the_house_and_the_wall_passes_when_it_lets_go(house):
    house(f"mark sq {WA}; place 4-4-7 K6 id:ivan {RUSSIAN}; place 6-2-8 K3 id:guards {RUSSIAN}")
    assert house("start side:allied phase:MPh; move ivan K5; aim sq ivan").answer["drm"] == -2
    assert [house(order).answer["drm"] for order in ("next to:AFPh; aim ivan sq", "aim guards sq")] == [2, 0]
    assert "ivan now has Wall Advantage" in house(f"unmark sq {WA}").text
    assert (holders(house), house("aim guards sq").answer["drm"]) == (["ivan"], 3)


def test_b9_41_a_mover_loses_it_to_the_enemy_who_was_waiting(wall):
    wall(f"hexside L4 K5 wall; place 4-6-7 K4 id:sq; place 4-4-7 K5 id:ivan {RUSSIAN}; start phase:MPh; move sq L4")
    assert holders(wall) == ["ivan"]


@pytest.mark.parametrize(
    ("start", "allowed"),
    [
        ("side:allied phase:RPh", True),
        ("phase:MPh", True),
        ("phase:APh", True),
        ("phase:PFPh", False),
        ("side:allied phase:MPh", False),
    ],
)
def test_b9_322_it_is_claimed_only_at_certain_times(house, start, allowed):
    assert house(f"start {start}") and house.send(f"mark sq {WA}").ok == allowed


def test_b9_322_it_may_be_claimed_as_the_enemy_loses_it_but_not_when_pinned(house):
    house(f"place 4-4-7 K5 id:ivan {RUSSIAN}; start phase:PFPh; mark ivan broken; mark sq {WA}; mark sq pinned")
    assert holders(house) == ["sq"]
    house.refuses(f"unmark sq {WA}", "B9.322")


@pytest.mark.parametrize(
    "unit",
    [
        "terrain K4 woods; place Tiger K4 id:x",
        "place foxhole K4 id:fox side:axis; place 4-6-7 K4 id:x inside:fox",
        "place Blitz K4 id:x",
        "place 4-6-7 K8 id:x",
    ],
)
def test_b9_32_some_units_cannot_have_it(wall, unit):
    wall(unit)
    assert holders(wall) == []
    wall.refuses(f"mark x {WA}", "B9.32")


@pytest.mark.parametrize(
    ("first", "keeps"), [("4-4-7 K5 hidden", False), ("dummy K5", False), ("4-4-7 K5 concealed", True)]
)
def test_b9_324_a_hidden_unit_or_a_dummy_yields(wall, first, keeps):
    wall(f"place {first} id:x {RUSSIAN}; place 4-6-7 K4 id:sq")
    assert holders(wall) == (["x"] if keeps else ["sq"])


def test_whoever_came_first_in_release_2_has_it():
    counters = {
        "a": {"id": "a", "kind": "infantry"},
        "b": {"id": "b", "kind": "infantry", "serial": 1, "came_after": [0]},
    }
    first, second = map(convert_position({"counters": counters})["counters"].get, "12")
    assert (first["markers"], second) == ([WA], {"name": "b", "kind": "infantry", "serial": 2})


@pytest.mark.parametrize("kinds", [("wreck", "infantry"), ("infantry", "wreck")])
def test_a_wreck_of_release_2_neither_has_it_nor_yields_it(kinds):
    counters = {
        "a": {"id": "a", "kind": kinds[0]},
        "b": {"id": "b", "kind": kinds[1], "serial": 1, "came_after": [0]},
    }
    assert not any(each.get("markers") for each in convert_position({"counters": counters})["counters"].values())
