"""Moving, advancing and routing up stairs, round rowhouse walls and through factories."""

import pytest

from tests.support.boards import described, recoded

STREET = """stone = ["C3 C4", "G3 G4 G5", "K3 K4", "O3 O4 O5", "R3 S3 S4"]
stairwells = "G3 O3"
rowhouses = "K3-K4 S3-S4"
factories = "O3"
"""


@pytest.fixture
def street(bare):
    return described(bare, STREET)


def where(t, id):
    return t[id].hex, t[id].floor


@pytest.mark.parametrize(
    ("start", "end", "mf"),
    [
        ("G3", "G3h1", 1),
        ("G3h2", "G3h1", 1),
        ("G3h1", "G4h1", 2),
        ("C4", "C4h1", 1),
        ("G4", "G4h1", 5),
        ("G3h1", "G2", 2),
    ],
)
def test_b23_4_stairs_cost_1_mf_and_only_a_stairwell_has_them(street, start, end, mf):
    street(f"place 4-6-7 {start} id:sq; place 8-0 {start} id:ldr; start phase:MPh")
    assert street(f"cost sq {end}").answer["total"] == mf
    street(f"move sq,ldr {end}")
    assert (street["sq"].mp_spent, str(street.game.find("ldr").location)) == (mf, end)


def test_a_stack_moves_from_one_floor_and_no_vehicle_climbs(street):
    street("place 4-6-7 G3 id:sq; place 8-0 G3h1 id:ldr; place PzIVH G2 id:pz vca:se; start phase:MPh")
    street.refuses("move sq,ldr G4", "A4.2")
    street.refuses("move pz G3h1", "B23.4")
    street("move G3h1 G3h2")
    assert (where(street, "sq"), where(street, "ldr")) == (("G3", 0), ("G3", 2))


def test_an_enemy_bars_only_its_own_floor(street):
    street("place 4-6-7 G2 id:sq; place 4-4-7 G3h1 nation:russian; start phase:MPh; move sq G3")
    street.refuses("move sq G3h1", "A4.14")


def test_b23_422_an_advance_is_one_hex_or_one_floor_and_cc_is_on_one_floor(street):
    street("place 4-6-7 G3 id:sq; place 4-6-7 G4 id:far; place 4-4-7 G3h1 id:ivan nation:russian; start phase:APh")
    street.refuses("move far G3h1")
    street.refuses("move sq G3h2")
    street("move far G3; move sq G3h1; next")
    street.refuses("cc far ivan")
    assert street("cc sq ivan").ok


def test_a11_2_a_unit_withdraws_by_the_stairs(street):
    street("place 4-6-7 G3h1 id:sq; place 4-4-7 G3h1 id:ivan nation:russian; mark sq melee; mark ivan melee")
    street("start phase:CCPh").ok and street.refuses("cc sq withdraw:G2", "A11.2")
    street("cc sq withdraw:G3h2; next dice:6,5,3,4")
    assert where(street, "sq") == ("G3", 2)


def test_b23_42_each_floor_has_its_own_stacking_limit(street):
    street("place 4-6-7 C3; " * 3 + "place 4-6-7 C3h1 id:sq; place 4-6-7 C4h1 id:other")
    assert [street(f"cost {order}").answer["total"] for order in ("other C3h1", "sq C3")] == [2, 2]
    assert not street("look C3").answer["overstacked"]


def test_a5_1_set_up_may_overstack_with_a_warning(street):
    placed = ["4-6-7 C3"] * 3 + ["4-6-7 C3h1", "4-6-7 C3", "PzIVH C3", "PzIVH C3"]
    assert ["A5.1" in street(f"place {each}").rules for each in placed] == [False] * 4 + [True, False, True]


def test_b23_742_within_a_factory_a_hex_costs_1_mf(street):
    street("place 4-6-7 O6 id:sq; place 4-6-7 O2 id:door; start phase:MPh; move sq O5,O4,O3")
    assert street["sq"].mp_spent == 4


def test_b23_742_a_wide_entrance_that_its_side_controls_costs_1_mf(street):
    street("place 4-6-7 O4 id:sq; place 4-6-7 O2 id:door; start phase:MPh")
    assert street("cost door O3").answer["total"] == 2
    assert street("move sq O3; cost door O3").answer["total"] == 1 and "wide entrance" in street.last.text


def test_b23_743_a_factorys_rubble_is_still_a_part_of_it(street):
    street("terrain O4 stone-rubble; terrain G4 stone-rubble; place 4-6-7 O4 id:a; place 4-6-7 G4 id:b")
    assert [street(f"cost {order}").answer["total"] for order in ("a O5", "b G5")] == [1, 2]
    assert [street(f"cover {ends}").answer["tem"] for ends in ("O5 O4", "G5 G4")] == [1, 3]


def test_b23_71_the_way_to_the_next_rowhouse_is_3_mf_and_only_on_the_ground(street):
    street("place 4-6-7 K3 id:sq; place 4-6-7 K3h1 id:above; place 4-6-7 S3 id:end; start phase:MPh")
    assert street("cost above K4h1").answer["total"] == 5
    street.refuses("move sq K4 bypass:K5", "B23.71", saying="bypass:L3")
    street.refuses("move end S4 bypass:R3", "B23.71", saying="bypass:T3")
    street("move sq K4 bypass:L3")
    assert (street["sq"].hex, street["sq"].mp_spent, street["sq"].bypass) == ("K4", 3, None)


@pytest.fixture
def at_the_corner(street):
    street("place 4-6-7 K3 id:sq; place 4-4-7 M4 id:east nation:russian; place 4-4-7 I4 id:west nation:russian")
    street("start phase:MPh; as axis; move sq K4 bypass:L3; as allied")
    return street


def test_b23_71_the_corner_is_a_step_in_the_open_for_those_who_see_it(at_the_corner):
    t = at_the_corner
    assert (t["sq"].hex, t["sq"].bypass, t["sq"].mp_spent) == ("K3", "L3", 1)
    assert t("aim east sq").answer["drm"] == t("aim east K3").answer["drm"] == -2
    t.refuses("aim west sq", "A6.1", saying="the corner K3/K4/L3")
    assert "from the corner K3/K4/L3 to K4" in t("voice plain; pass").text
    assert (t["sq"].hex, t["sq"].bypass, t["sq"].mp_spent) == ("K4", None, 3)
    assert t("aim east sq").answer["drm"] == 2


def test_assault_movement_goes_on_from_the_corner(street):
    street("place 4-6-7 K3 id:sq; place 4-4-7 M4 id:east nation:russian; start phase:MPh")
    assert street("as axis; move sq K4 bypass:L3 assault; as allied; aim east sq").answer["drm"] == -1
    street("pass")
    assert (street["sq"].hex, street["sq"].mp_spent) == ("K4", 3)


def test_a_large_group_upstairs_is_offered_by_its_floor(street):
    street("place 4-4-7 C3h1 nation:russian; " * 3 + "place 8-1 C3h1 nation:russian; place 4-6-7 C1 id:sq")
    street("; ".join(f"place LMG C3h1 holder:{each.name}" for each in list(street.game.counters.values())[:3]))
    assert "• C3h1 `fire C3h1 sq`" in street("start phase:MPh; as axis; move sq C2").text


def test_b23_71_a_unit_that_breaks_at_the_corner_is_back_in_its_house(at_the_corner):
    t = at_the_corner
    t("fire east sq dice:4,3,5,4")
    assert t.has("sq", "broken") and (t["sq"].hex, t["sq"].bypass) == ("K3", None)


@pytest.mark.parametrize(("enemy", "third"), [("M4", "J3"), ("I4", "L3")])
def test_the_bot_takes_the_corner_that_the_fewest_enemies_see(street, enemy, third):
    street(f"place 4-6-7 K3 id:sq; place 4-4-7 {enemy} nation:russian")
    street("place 4-4-7 M3 nation:russian; place 4-4-7 I3 nation:russian; start phase:MPh; as axis; move sq K4")
    assert street["sq"].bypass == third


def test_a10_51_ex_a_broken_squad_routs_upstairs_from_an_enemy_next_door(street):
    street("place 4-6-7 G2; place 4-4-7 G3 id:a nation:russian; place 4-4-7 G3 id:b nation:russian")
    street("mark a broken; mark a dm; mark b broken; mark b dm; start side:allied phase:RtPh")
    street.refuses("rout b G4h1", "A10.5")
    street("rout a; rout b G3h1,G3h2,G4h2; next")
    assert (where(street, "a"), where(street, "b")) == (("G3", 1), ("G4", 2))


@pytest.mark.parametrize(("enemies", "rolls"), [(["M3"], 0), (["M3", "I3"], 1)])
def test_b23_71_ex_a_rout_is_interdicted_at_the_corner_only_if_both_are_swept(street, enemies, rolls):
    street("place 4-4-7 K4 id:ivan nation:russian; mark ivan broken; mark ivan dm")
    street("; ".join(f"place 4-6-7 {hex.replace('3', '4')}" for hex in enemies) + "; start side:allied phase:RtPh")
    assert len(street("rout ivan K3" + " dice:1,2" * rolls).rolls) == rolls
    assert street["ivan"].hex == "K3"


def test_b23_72_a_split_level_building_is_named(plain):
    plain("terrain K5 stone-building floors:1; terrain K6 stone-building level:1 floors:1")
    plain("terrain K4 stone-building floors:1; place 4-6-7 K5h1 id:sq")
    assert ["B23.72" in plain(f"cost sq {hex}h1").rules for hex in ("K6", "K4")] == [True, False]
    assert ["B23.72" in plain(f"los sq {hex}").rules for hex in ("K6", "K4")] == [True, False]


def test_b23_731_a_marketplaces_upper_floor_is_refused_as_left_out(bare):
    recoded(bare, 'stone = ["K4 K5"]', {41: 49}).refuses("place 4-6-7 K4h1", "B23.731", saying="do not handle")


def test_b23_24_a_third_floor_has_stairs_everywhere_unless_one_is_given(plain):
    assert plain("terrain K5 stone-building floors:3; look K5").answer["stairwell"]
    assert not plain("terrain K6 stone-building floors:3 stairwell; look K5").answer["stairwell"]
    plain.refuses("terrain K7 woods floors:1", "B23.2")
    plain.refuses("terrain K7 stone-building stairwell", saying="floors:2")


def test_plain_words_take_a_unit_upstairs_and_down(street):
    street("place 4-6-7 G3 id:sq; start phase:MPh")
    assert "upstairs G3h1" in street("look sq").text
    street("go upstairs; sq go to g3h2; go downstairs")
    assert (where(street, "sq"), street["sq"].mp_spent) == (("G3", 1), 3)
    street("place 4-6-7 G4h1 id:other; look other; go south")
    assert where(street, "other") == ("G5", 1)
