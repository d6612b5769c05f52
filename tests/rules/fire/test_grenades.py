"""Smoke and WP grenades (A24.1, A24.3)."""

import pytest


@pytest.fixture
def squad(plain):
    """A German squad whose exponent is 2."""
    plain("place 4-6-8 K5 id:sq nation:german")
    return plain


def smoke(t, hex):
    return t(f"look {hex}").answer["smoke"]


@pytest.mark.parametrize(("order", "hex", "mf"), [("smoke sq", "K5", 1), ("fire sq K6 ammo:smoke", "K6", 2)])
@pytest.mark.parametrize(("dr", "hindrance"), [(2, 2), (3, 0)])
def test_a24_1_a_squad_has_one_try_at_its_exponent(squad, order, hex, mf, dr, hindrance):
    answer = squad(f"start phase:MPh; {order} dice:{dr}").answer
    assert (answer["need"], answer["placed"], squad["sq"].mp_spent) == (2, bool(hindrance), mf)
    assert smoke(squad, hex) == hindrance
    squad.refuses("smoke sq", "A24.1")
    squad("move sq K4")


def test_a24_1_a_6_ends_the_squads_mph(squad):
    squad("start phase:MPh; smoke sq K6 dice:6")
    squad.refuses("move sq K4", "A4.2")


def test_a24_11_the_smoke_goes_as_the_mph_ends(squad):
    squad("start phase:MPh; smoke sq K6 dice:1; next")
    assert smoke(squad, "K6") == 0


def test_grenades_are_a_step_that_the_defender_may_fire_at(squad):
    squad("place 4-4-7 K8 id:ivan nation:russian; start phase:MPh; as axis; smoke sq K4 dice:3")
    assert squad.last.state["waiting"] == "allied"
    assert squad("as allied; aim ivan sq").answer["drm"] == -2


@pytest.mark.parametrize(
    ("more", "order", "rule"),
    [
        ("", "smoke sq K7", "A24.1"),
        ("", "smoke sq K6 wp", "A24.3"),
        ("terrain K6 marsh", "smoke sq K6", "A24.1"),
        ("terrain K6 open level:2", "smoke sq K6", "A24.1"),
        ("wind breeze toward:s", "smoke sq L4", "A24.1"),
        ("wind heavy toward:s", "smoke sq", "A24.11"),
        ("mark sq pinned", "smoke sq", "A4.1"),
        ("mark sq prep-fire", "smoke sq", "A24.1"),
        ("move sq K4,K3,K2", "smoke sq K1", "A24.1"),
        ("terrain K4 woods; move sq K4 assault", "smoke sq K3", "A4.61"),
        ("place 2-4-8 K5 id:hs nation:german", "smoke hs", "A24.1"),
    ],
)
def test_a24_1_where_and_when_no_grenade_may_be_thrown(squad, more, order, rule):
    squad(f"start phase:MPh; {more}")
    squad.refuses(order, rule)


def test_a24_1_a_breeze_allows_the_three_hexes_downwind(squad):
    squad("wind breeze toward:s; start phase:MPh; odds smoke sq L5; odds smoke sq J5")
    assert squad("odds smoke sq K6").answer["odds"] == {"placed": "1/3", "none": "2/3"}


@pytest.mark.parametrize(("dr", "hex"), [(3, "K6"), (4, "K5")])
def test_a24_1_uphill_a_second_dr_may_bring_it_back(squad, dr, hex):
    squad(f"terrain K6 open level:1; start phase:MPh; smoke sq K6 dice:1,{dr}")
    assert smoke(squad, hex) == 2


@pytest.mark.parametrize(
    ("date", "unit", "need"),
    [
        ("7/1944", "6-6-6 nation:american", 2),
        ("1/1944", "4-5-8 nation:british", 1),
        ("12/1943", "4-5-8 nation:british", 0),
        ("7/1944", "4-6-8 nation:german", 0),
    ],
)
def test_a24_3_wp_is_one_harder_and_only_for_some(bare, date, unit, need):
    bare(f"new ground:plain dice:table first:allied date:{date}; place {unit.replace(' ', ' K5 ')} id:sq side:allied")
    bare("start phase:MPh")
    assert bare.send("aim sq K6 ammo:wp").answer.get("need", 0) == need


@pytest.mark.parametrize(("dice", "broken"), [("5,3", False), ("6,1", True)])
def test_a24_31_cover_helps_against_a_wp_grenade_but_for_a_coloured_6(plain, dice, broken):
    plain("terrain K6 wooden-building; place 6-6-6 K5 id:sq nation:american; place 4-6-7 K6 id:foe nation:german")
    plain(f"start side:allied phase:MPh; smoke sq K6 wp dice:2,{dice}")
    assert (plain.has("foe", "broken"), smoke(plain, "K6")) == (broken, 1)


@pytest.mark.parametrize(("order", "drm"), [("smoke sq K6 dice:5", -2), ("smoke sq K6 assault dice:5", -1)])
def test_a4_61_a_squad_may_begin_an_assault_move_with_its_smoke(plain, order, drm):
    plain("place 4-6-8 K5 id:sq nation:german; place 4-4-7 K2 id:ivan nation:russian; start phase:MPh")
    assert plain(f"{order}; aim ivan sq").answer["drm"] == drm
    assert plain("move sq K6; aim ivan sq").answer["drm"] == drm


def test_a4_61_assault_movement_is_declared_first_and_spares_some_mf(plain):
    plain("terrain K6 woods; terrain J5 stone-rubble; place 4-6-8 K5 id:sq nation:german")
    plain("place DC K5 id:dc holder:sq; place 4-6-8 A1 id:other nation:german; start phase:MPh; move other A2")
    plain.refuses("smoke other assault", "A4.61")
    plain.refuses("fire sq K9 assault", "A4.61")
    plain("fire dc K6 assault")
    plain.refuses("move sq K6", "A4.61")
    plain("move sq K4")
    plain.refuses("move sq K3", "A4.61")


@pytest.mark.parametrize(("dr", "hindrance"), [(1, 2), (2, 0), (5, 0)])
def test_a4_51_a_cx_squad_adds_1_to_its_dr_and_only_an_original_6_stops_it(squad, dr, hindrance):
    squad("start phase:MPh; move sq K4 double")
    assert squad("aim sq K4 ammo:smoke").answer["need"] == 1
    squad(f"smoke sq dice:{dr}")
    assert smoke(squad, "K4") == hindrance
    squad("move sq K3")


def test_a4_51_an_exponent_of_1_is_of_no_use_to_a_cx_squad(plain):
    plain("place 4-6-7 K5 id:sq nation:german; start phase:MPh; move sq K4 double")
    plain.refuses("smoke sq", "A4.51")


def test_a24_31_wp_puts_the_broken_under_dm_though_they_pass(plain):
    plain("place 6-6-6 K5 id:sq nation:american; place 4-6-7 K4 id:hans nation:german; mark hans broken")
    plain("start side:allied phase:MPh; smoke sq K4 wp dice:1,2,3")
    assert (plain["hans"].strength, plain["hans"].markers) == ("4-6-7", ["broken", "dm"])
