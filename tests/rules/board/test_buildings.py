"""Which hexes make one building, what floors it has, and what can be seen in it and from it."""

import pytest

from rules.board.buildings import building_hexes, locations_of
from rules.engine.game import Game
from tests.support.archives import painted
from tests.support.boards import described

STREET = """stone = ["C3 C4", "G3 G4 G5", "K3 K4", "O3 O4 O5", "S3", "S4"]
stairwells = "G3"
rowhouses = "K3-K4"
factories = "O3"
"""


@pytest.fixture
def street(bare):
    return described(bare, STREET)


def test_b23_1_hexes_are_one_building_if_its_picture_crosses_their_hexside():
    ground = Game(sheets={"": painted(STREET)}).ground
    found = [" ".join(building_hexes(ground, hex)) for hex in ("G5", "K3", "S3", "S4", "A1", "off")]
    assert found == ["G3 G4 G5", "K3 K4", "S3", "S4", "", ""]
    assert [str(each) for each in locations_of(ground, "G4")] == ["G4", "G4h1", "G4h2"]


def test_b23_2_the_floors_and_stairs_of_each_kind_of_building(street):
    answers = {hex: street(f"look {hex}").answer for hex in ("S3", "C4", "G3", "G5", "O4")}
    assert {hex: (each["floors"], each["stairwell"]) for hex, each in answers.items()} == {
        "S3": (0, False),
        "C4": (1, True),
        "G3": (2, True),
        "G5": (2, False),
        "O4": (0, False),
    }
    assert street("look G3h2").answer["level"] == 2


def test_b23_42_a_counter_is_placed_only_on_a_floor_that_exists(street):
    street.refuses("place 4-6-7 S3h1", "B23.42", saying="no upper floor")
    street.refuses("place 4-6-7 C3h2", "B23.42", saying="only 1 upper floor")
    street.refuses("place PzKpfwIVH C3h1", "B23.4")
    assert "in G4h2" in street("place 4-6-7 g4H2 id:sq; place LMG G4h2 holder:sq id:mg").text
    street.refuses("place LMG G4 holder:sq", saying="in G4h2")
    assert "In G4h2: sq and mg" in street("look G4").text
    street.refuses("terrain G4h1 woods", saying="takes a whole hex")


@pytest.mark.parametrize(
    ("ends", "clear"),
    [
        ("G3 G3h1", True),
        ("G3 G3h2", False),
        ("G4 G4h1", False),
        ("G3h1 G4h1", True),
        ("G3 G4h1", False),
        ("G3h2 G5h2", False),
        ("G3h2 G2", True),
        ("G4h2 G2", False),
    ],
)
def test_b23_25_within_a_building_only_adjacent_locations_see_each_other(street, ends, clear):
    one, other = ends.split()
    assert [street(f"los {ends}").answer["clear"], street(f"los {other} {one}").answer["clear"]] == [clear, clear]


def test_b23_71_a_rowhouse_wall_blocks_at_every_level(street):
    assert not any(street(f"los {ends}").answer["clear"] for ends in ("K3 K4", "K3h1 K4h1", "K3 K4h1"))
    assert street("los C3h1 C4h1").answer["clear"]
    assert not street("hexside C3 C4 rowhouse; los C3h1 C4h1").answer["clear"]
    assert not street("terrain K3 stone-rubble; los K3 K4").answer["clear"]
    assert street("terrain K4 stone-rubble; los K3 K4").answer["clear"]


def test_b23_74_factory_converts_the_whole_building(street):
    street("place 4-6-7 G5h2 id:sq")
    assert "so sq is in G5" in street("terrain G4 factory").text
    assert [street(f"look {hex}").answer["floors"] for hex in ("G3", "G4", "G5")] == [0, 0, 0]
    assert street("los G3 G5").answer["hindrance"] == 1
