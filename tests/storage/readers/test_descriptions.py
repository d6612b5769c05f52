"""Boards that are described in TOML."""

import re
from pathlib import Path

import pytest

from tests.scripts.manual import DOCS

(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", (DOCS / "boards.md").read_text("utf-8"), re.S)


def look(t, hex):
    answer = t(f"look {hex}").answer
    return answer["terrain"], answer["level"]


def test_the_manuals_example_is_laid_as_described(t):
    Path("mill.toml").write_text(EXAMPLE)
    assert "Mill Ridge, of 17 by 10" in t("import mill.toml").text
    assert [look(t, hex) for hex in ("C2", "J3", "I8", "H8", "O5", "B5")] == [
        *[("woods", 0), ("stone-building", 0), ("bridge", 0), ("stream", -1), ("open", 2), ("road", 0)]
    ]
    assert "Road to I9 and the edge" in t("look I10").text
    assert [t(f"los {ends}").answer["clear"] for ends in ("C1 C5", "H2 H6", "K1 K5", "E8 F8")] == [
        False,
        False,
        True,
        True,
    ]


def test_a_scenario_names_a_board_or_describes_one(bare):
    Path("named.toml").write_text('title = "T"\nGround = "Village"\nwalls = "A1-A2"\nec = "dry"')
    Path("inline.toml").write_text('title = "T"\n[ground]\n' + EXAMPLE.replace("[level]", "[ground.level]"))
    bare("new; import named.toml")
    assert look(bare, "P4") == ("stone-building", 0)
    assert (bare.game.hexsides, bare.game.conditions) == ({"A1-A2": "wall"}, "dry")
    bare("end; new; import inline.toml")
    assert look(bare, "O5") == ("open", 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('wood = "K5"', "Did you mean"),
        ('woods = "K11"', "In woods: “K11” is no hex"),
        ("woods = 5", "In woods: write hexes between quotation marks"),
        ('woods = "K5"\nstone = "K5"', "K5 cannot be both woods and stone building"),
        ('grain = "K5"\nstreams = "K5 K6"', "K5 cannot be both stream and grain"),
        ('roads = "K5 K7"', "K7 is not next to K5"),
        ('roads = ["K5", "K6"]', "Write each as one text"),
        ('walls = "K5-K7"', "is no hexside"),
        ('one-lane = "K5"', "K5 is no bridge"),
        ('woods = "K5"\nWoods = "C2"', "twice"),
        ('walls = "K5-K6"\nhedges = [["K6", "K5"]]', "both a wall and a hedge"),
        ('streams = "K5 K6"\ngullies = "K6 K7"', "K6 cannot be both"),
        ('stone = "K5"\nroads = [["K4", "K5"]]', "no road runs through"),
        ('[level]\n1 = "K5"\n-1 = "K5"', "above and below"),
        ('[level]\n1 = "K5"\nwoods = "K5"', "Move it above"),
        ("level = 1", "under the line [level]"),
        ("woods = “K5”", "straight quotation marks"),
        ("columns = 20", "odd"),
        ("rows = 500", "from 2 to 20"),
        ('[level]\nhigh = "K5"', "In level: A level must be"),
        ('woods = "K5', "cannot be read"),
    ],
)
def test_a_mistake_is_refused_with_its_place(t, line, cause):
    Path("board.toml").write_text(f'name = "B"\n{line}')
    t.refuses("import board.toml", saying=cause)


def test_a_board_is_told_from_a_scenario_by_its_keys_whatever_the_files_name(t):
    Path("board.txt").write_text('title = "B"\nwoods = "K5"')
    t.refuses("import board.txt", saying="A board needs a name")
