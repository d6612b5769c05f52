"""Infantry's MF, its advance, and what fire on the way does to a move."""

import pytest

from tests.support.marching import reach


@pytest.mark.parametrize(
    ("script", "ids", "options", "hexes"),
    [
        ("", "sq", "", 4),
        ("", "ldr", "", 6),
        ("", "sq,ldr", "", 6),
        ("", "sq", "double", 6),
        ("", "sq,ldr", "double", 8),
        ("", "sq", "assault", 1),
        ("mark ldr wounded", "sq,ldr", "", 3),
        ("put ldr K1 nation:italian", "sq,ldr", "", 4),
        ("place 4-3-6 K1 id:raw nation:german", "raw", "", 3),
        ("place HMG K1 holder:sq", "sq", "", 3),
        ("place HMG K1 holder:sq", "sq", "double", 4),
        ("place HMG K1 holder:sq", "sq,ldr", "", 6),
        ("place HMG K1 holder:sq; place LMG K1 holder:ldr", "sq,ldr", "", 5),
        ("place MMG K1 holder:ldr", "ldr", "", 0),
        (";".join(f"hexside K{row} K{row + 1} road" for row in range(1, 9)), "sq", "", 5),
        (";".join(f"hexside K{row} K{row + 1} road" for row in range(1, 4)), "sq", "", 4),
    ],
)
def test_allotments(plain, script, ids, options, hexes):
    plain(f"place 4-6-7 K1 id:sq; place 8-0 K1 id:ldr nation:german; {script}; start phase:MPh")
    assert reach(plain, ids, options) == hexes


@pytest.fixture
def pair(plain):
    plain("place 4-6-7 K1 id:a; place 4-6-7 K1 id:b; start phase:MPh")
    return plain


def test_one_stack_moves_at_a_time(pair):
    pair("move a K2")
    pair.refuses("move a,b K3", "A4.2")
    pair("move b K2")
    pair.refuses("move a K3", "A4.2")


def test_double_time_declared_late_gives_one_and_tires_until_the_next_mph(pair):
    pair("move a K2; move a K3,K4,K5,K6 double")
    pair.refuses("move a K7", "A4.11")
    pair("next to:MPh dice:3,4")
    assert pair.has("a", "cx")
    pair("next to:MPh dice:3,4")
    assert not pair.has("a", "cx")
    pair.refuses("move a K7 double", "A4.5")


def test_a_minimum_move_pins_once_it_is_over(pair):
    pair("terrain K2 stone-rubble level:1; move a K2")
    assert pair["a"].markers == []
    pair("move b L1")
    assert pair["a"].markers == ["cx", "pinned"]


def test_the_way_to_a_far_hex_and_the_edges_of_the_map(pair):
    pair("terrain K2 water; move a K3")
    assert pair["a"].mp_spent == 3
    pair("move b off; place 4-6-7 off id:c")
    pair.refuses("move c K5", "A2.6")
    assert pair("move c C1,C2").state["counters"]["c"]["mp_spent"] == 2


def test_an_enemy_bars_the_hex_and_a_hidden_one_ends_the_move(pair):
    pair("place 6-2-8 L1 id:seen; place 6-2-8 K3 id:unseen hidden; away; as axis")
    pair.refuses("move a L1", "A4.14")
    pair("move a K2,K3,K4")
    assert (pair["a"].hex, pair["unseen"].markers) == ("K2", [])
    pair.refuses("move a J2", "A4.2")


def test_the_advance(plain):
    plain("place 4-6-7 K1 id:a; place 4-6-7 K1 id:b; mark b cx; terrain K2 woods level:1; place M4 L1 id:m4")
    plain("start phase:APh")
    plain.refuses("move a K3", "A4.7")
    plain.refuses("move b K2", "A4.72")
    plain("move a K2; move b L1 dice:4,4")
    assert (plain["a"].markers, plain["b"].hex, plain.has("b", "pinned")) == (["cx"], "K1", True)
    plain.refuses("move a K1", "A4.7")


@pytest.fixture
def swept(plain):
    """K5 holds 4 Residual FP."""
    plain("place 8-3-8 K2 id:g; place 6-2-8 K6 id:a; place 6-2-8 K6 id:b; place ZIS-5 K7 id:truck vca:ne")
    plain("place T-70 K7 id:tank vca:ne; start side:allied phase:MPh; move a K5; fire g a dice:6,5,1,2")
    assert plain.game.residual == {"K5": 4}
    return plain


@pytest.mark.parametrize(("dice", "hex"), [("6,5", "L4"), ("4,4,5,6", "K5")])
def test_residual_fp_can_end_a_move(swept, dice, hex):
    swept(f"move b K5,L4 dice:{dice}")
    assert swept["b"].hex == hex


def test_residual_fp_attacks_a_truck_on_its_way_but_no_sealed_tank(swept):
    assert swept("move tank K6,K5,L4").rolls == []
    swept("move truck K6,K5,K4 dice:1,3")
    assert (swept["truck"].kind, swept["truck"].hex) == ("wreck", "K5")
    swept("next")
    assert swept.game.residual == {}


def test_marsh_takes_the_whole_move(pair):
    pair("terrain K2 marsh; place 8-0 K1 id:ldr nation:german")
    pair.refuses("move a K2,K3 double", "A4.11")
    assert pair("move a,ldr K2").state["counters"]["a"]["mp_spent"] == 6


def test_a_load_is_paid_for_even_if_dropped_and_picking_up_costs_one(pair):
    pair("place HMG K1 id:hmg holder:a; move a K2,K3,K4; give hmg")
    pair.refuses("move a K5", "A4.11")
    pair("move b K2,K3,K4 double; give hmg b dice:5")
    assert (pair["hmg"].holder, pair["b"].mp_spent) == (None, 4)


def test_on_an_own_board_hidden_and_seen_units_move_apart(t):
    t("place 4-6-7 K1 id:a nation:german; place 8-0 K1 id:ldr nation:german hidden; start phase:MPh")
    t.refuses("move a,ldr K2", saying="apart")


def test_a12_32_in_a_battle_a_hidden_unit_goes_with_a_seen_one_under_a_question_mark(pair):
    pair("place 8-0 K1 id:ldr nation:german hidden")
    assert "A12.32" in pair("move a,ldr K2").rules
    assert (pair["a"].hex, pair["ldr"].hex) == ("K2", "K2")


def test_on_an_own_board_residual_fp_stops_a_unit_that_it_breaks(t):
    t("place 4-6-7 K1 id:g; place 6-2-8 K4 id:a; place 6-2-8 K4 id:b; start side:allied phase:MPh")
    t("move a K3; fire g a dice:5,6; move b K3,L3 dice:2,3,6,5")
    assert (t["b"].hex, t.has("b", "broken")) == ("K3", True)
