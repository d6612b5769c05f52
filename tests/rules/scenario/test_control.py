import pytest

from tests.support.cards import card, group, lay


def value(table, count):
    return table(f"score {count}").answer["value"]


@pytest.fixture
def house(plain):
    """A building of two hexes, K5 and K6, with one upper floor."""
    plain("terrain K5 stone-building floors:1; terrain K6 stone-building floors:1; place 4-6-7 K4 id:g nation:german")
    return plain


def test_a26_11_a_squad_takes_each_hex_that_it_passes_through_and_keeps_it(plain):
    plain("place 4-6-7 K2 id:sq nation:german; start phase:MPh; move sq K3,K4,K5")
    assert value(plain, "axis hexes K1-K6") == 4


@pytest.mark.parametrize(
    "unit", ["9-1 K2 id:u nation:german", "4-6-7 K2 id:u nation:german; mark u unarmed", "Blitz K2 id:u"]
)
def test_a26_11_only_an_armed_mmc_takes_control(plain, unit):
    plain(f"place {unit}; start phase:MPh")
    assert value(plain, "axis hexes K2") == 0


def test_a26_11_a_broken_squad_takes_control_as_it_rallies(plain):
    plain("place 4-6-7 K2 id:u nation:german; mark u broken; start phase:RPh")
    assert value(plain, "axis hexes K2") == 0
    plain("rally u dice:1,2")
    assert value(plain, "axis hexes K2") == 1


def test_a26_12_ex_a_tank_keeps_its_hex_when_an_enemy_comes_in_but_only_until_it_leaves(plain):
    plain("place 4-4-7 K5 id:r nation:russian; place Panther K4 id:pz; start phase:PFPh; put r P5; put pz K5")
    assert value(plain, "axis hexes K5") == 1
    plain("put r K5")
    assert value(plain, "axis locations K5") == 1
    plain("put r P5; put pz K4")
    assert value(plain, "allied hexes K5") == 1


def test_a26_12_a_tank_takes_its_location_but_no_building_and_no_hex_with_floors(house):
    house("remove g; place Panther K5; start phase:MPh")
    assert [value(house, f"axis {each} K5") for each in ("locations", "hexes", "buildings")] == [1, 0, 0]


def test_a26_14_ex_a_broken_squad_upstairs_denies_the_building_and_its_own_hex(house):
    house("place 4-4-7 K6h1 id:r nation:russian; mark r broken; start phase:MPh; move g K5,K6")
    assert [value(house, f"axis {each} K5,K6") for each in ("locations", "hexes", "buildings")] == [2, 1, 0]
    house("put r P5")
    assert [value(house, f"axis {each} K5,K6") for each in ("locations", "hexes", "buildings")] == [2, 2, 1]


def test_a26_13_a_squad_upstairs_takes_the_building_but_not_its_hex(house):
    house("start phase:PFPh; put g K6h1")
    assert [value(house, f"axis {each} K6") for each in ("locations", "hexes", "buildings")] == [1, 0, 1]


def test_a26_11_a_side_begins_with_what_it_alone_may_set_up_in(bare):
    lay(bare, card("", group("a", "axis", "4-6-7", setup='"K1-K5"'), group("b", "allied", "4-4-7", setup='"K5-K7"')))
    assert [value(bare, f"{side} hexes K1-K9") for side in ("axis", "allied")] == [4, 2]


def test_a26_11_and_with_a_whole_board_on_which_it_alone_sets_up(bare):
    assert value(lay(bare, card("", group("a", "axis", "4-6-7", setup='"K1"'))), "axis hexes P1-P9") == 9


@pytest.mark.parametrize("state", ["hidden", "concealed"])
def test_a26_15_the_enemy_is_shown_control_as_if_the_unseen_were_not_there(house, state):
    house(f"place 4-4-7 K6h1 id:r nation:russian {state}; start phase:MPh; move g K5")
    assert value(house, "allied buildings K5") == 1
    house("as axis")
    assert value(house, "axis buildings K5") == 1
    house("as allied")
    assert value(house, "allied buildings K5") == 1


def test_a26_16_a_blaze_in_a_goals_area_is_announced(bare):
    goal = 'turns = 3\ngoals = [{ winner = "axis", at_end = true, when = "axis hexes K5 >= 1", text = "Won." }]'
    lay(bare, card(goal))("terrain K5 woods; terrain K6 woods; blaze K6")
    assert "A26.16" not in bare("score").rules and "A26.16" in bare("blaze K5; score").rules


def test_a26_131_a_mmc_takes_a_bridge_hex_and_a_tank_only_its_location(plain):
    plain("terrain K5 bridge; terrain K7 bridge; place Panther K5; place 4-6-7 K7 nation:german; start phase:MPh")
    assert (value(plain, "axis hexes K5,K7"), value(plain, "axis locations K5,K7")) == (1, 2)


def test_a26_132_a_pillbox_hex_takes_the_pillbox_too(plain):
    plain("place pillbox K5 id:box side:allied factors:1+3+5 vca:e; place 4-6-7 K4 id:g nation:german")
    plain("start phase:MPh; move g K5")
    assert value(plain, "axis hexes K5") == 0
    plain("move g box")
    assert (value(plain, "axis hexes K5"), value(plain, "axis locations K5")) == (1, 2)


def test_a26_222_a_prisoner_counts_until_he_is_freed(plain):
    plain("place 4-6-7 K5 id:g nation:german; place 4-4-7 K5 id:r nation:russian; start phase:PFPh; mark r prisoner")
    assert (value(plain, "axis cvp"), value(plain, "allied lost squads")) == (2, 1)
    plain("unmark r prisoner")
    assert value(plain, "axis cvp") == 0
