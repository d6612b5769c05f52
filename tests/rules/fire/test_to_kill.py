"""The To Kill number, and each row of its results (C7)."""

import pytest

from rules.damage.tables import ToKillNumber
from rules.fire.effects.charts import atr_round, gun_round, mg_round
from rules.units.figures import Figures
from rules.units.vehicle_type import VehicleType


def round_of(gun, ammo="ap", nation="german"):
    return gun_round(VehicleType("Test", Figures(nation=nation, gun=gun)), ammo)


@pytest.mark.parametrize(("vca", "facing", "kill"), [("ne", "front", 6), ("e", "side", 11), ("se", "rear", 12)])
def test_c7_21_the_facing_gives_the_armor_and_the_rear_adds_1(duel, vca, facing, kill):
    answer = duel(f"put t34 K9 vca:{vca} tca:{vca}; start phase:PFPh; aim pz t34").answer
    assert (answer["facing"], answer["kill"]) == (facing, kill)


@pytest.mark.parametrize(("dr", "effect"), [("6,5", "burn"), ("6,6", "none")])
def test_c7_23_a_critical_hit_doubles_the_basic_number_and_a_12_is_still_a_dud(duel, dr, effect):
    reply = duel(f"start phase:PFPh; fire pz t34 dice:1,1,{dr}")
    assert "To Kill 23 " in reply.text
    assert reply.answer["effect"] == effect


@pytest.mark.parametrize(
    ("gun", "ammo", "changes"),
    [
        ("20L", "ap", {1: 2, 2: 1, 6: 1, 7: 0, 18: 0, 19: -1, 24: -1, 25: -2, 48: -5, 49: None}),
        ("25LL", "ap", {1: 2}),
        ("37L", "ap", {1: 1, 2: 1, 3: 0, 18: 0, 19: -1, 36: -2, 37: -3, 60: -5, 61: None}),
        ("57L", "ap", {2: 1}),
        ("65*", "ap", {1: 1, 2: 0, 18: 0, 19: -1, 30: -1, 31: -2, 78: -5, 79: None}),
        ("50L", "apcr", {1: 3, 2: 2, 3: 1, 6: 1, 7: 0, 12: 0, 13: -2, 30: -6, 31: None}),
        ("75L", "apcr", {12: 0, 13: -1, 19: -3, 48: -7, 49: None}),
        ("57L", "apds", {1: 1, 2: 0, 24: 0, 25: -1, 48: -4, 49: None}),
        ("75L", "heat", {1: 0, 79: 0}),
        ("75L", "he", {1: 0, 79: 0}),
    ],
)
def test_c7_24_the_change_for_range(gun, ammo, changes):
    assert {range: round_of(gun, ammo).for_range(range) for range in changes} == changes


@pytest.mark.parametrize(("hex", "kill"), [("K3", 7), ("K4", 6)])
def test_the_change_for_range_reaches_the_shot(duel, hex, kill):
    assert duel(f"put t34 {hex}; start phase:PFPh; aim pz t34").answer["kill"] == kill


def test_c7_31_some_nations_have_their_own_number():
    assert [round_of("76L", nation=nation).basic_tk for nation in ("russian", "american")] == [13, 17]
    assert [atr_round(nation).basic_tk for nation in ("russian", "german", "polish")] == [6, 5, 5]


def test_c7_311_the_number_against_no_armor_goes_by_calibre():
    numbers = {"28LL": 7, "37L": 8, "57L": 8, "65*": 9, "84*": 9, "85L": 10, "95": 10, "100L": 11}
    assert {gun: round_of(gun).unarmored_tk for gun in numbers} == numbers
    assert (round_of("50L", "apcr").unarmored_tk, round_of("75L", "heat").unarmored_tk) == (8, 11)


def test_c7_32_a_squeeze_bore_gun_fires_apcr():
    assert (round_of("28LL").basic_tk, round_of("28LL").for_range(13)) == (12, -2)


def test_c7_33_heat_ignores_the_barrel():
    assert [round_of(gun, "heat").basic_tk for gun in ("75*", "75L", "105")] == [13, 13, 15]


def test_c7_34_he_goes_by_the_calibre_rounded_down():
    numbers = {29: (3, 6), 30: (4, 8), 39: (4, 8), 40: (5, 9), 49: (5, 9), 50: (6, 10), 69: (6, 10), 70: (7, 12)}
    numbers |= {79: (7, 12), 80: (8, 14), 99: (8, 14), 100: (10, 16), 119: (10, 16), 120: (12, 18), 149: (12, 18)}
    numbers |= {150: (16, 20)}
    rounds = {mm: round_of(str(mm), "he") for mm in numbers}
    assert {mm: (each.basic_tk, each.unarmored_tk) for mm, each in rounds.items()} == numbers


def test_c8_31_he_equivalency():
    rounds = [("25LL", "ap"), ("37L", "ap"), ("75L", "apcr"), ("75L", "heat"), ("105", "heat")]
    assert [round_of(*each).fp for each in rounds] == [1, 2, 1, 8, 16]
    assert mg_round(4).unarmored_tk == 5


@pytest.mark.parametrize(
    ("weapon", "turret", "soft", "results"),
    [
        ("ap", False, False, "burn eliminated eliminated immobilized possible-shock none"),
        ("heat", True, False, "burn eliminated eliminated shocked possible-shock none"),
        ("he", False, False, "burn eliminated eliminated immobilized immobilized none"),
        ("dc", True, False, "burn eliminated eliminated shocked shocked none"),
        ("mg", False, False, "burn eliminated eliminated stunned none none"),
        ("ft", False, False, "burn burn burn eliminated none none"),
        ("he", True, True, "burn eliminated eliminated immobilized none none"),
    ],
)
def test_c7_7_each_row_of_the_table(weapon, turret, soft, results):
    blow = ToKillNumber(weapon, 8, turret, soft, red=False)
    assert [blow.result(dr) for dr in (4, 5, 7, 8, 9, 10)] == results.split()


def test_a_red_cs_number_burns_on_one_more():
    assert [ToKillNumber("ap", 8, False, False, red=True).result(dr) for dr in (5, 6)] == ["burn", "eliminated"]


def test_c7_42_an_abandoned_tank_can_be_shocked(duel):
    duel("mark t34 abandoned; start phase:PFPh; fire pz t34 dice:1,2,3,3")
    assert duel.has("t34", "shocked")


@pytest.mark.parametrize(
    ("options", "result"),
    [("", "possible-shock"), ("weapon:he", "immobilized"), ("weapon:he turret", "shocked"), ("unarmored", "none")],
)
def test_each_option_of_tokill_has_its_effect(duel, options, result):
    assert duel(f"start; tokill t34 6 {options} dice:3,4,1,2").answer["result"] == result


@pytest.mark.parametrize(
    "words",
    [
        "t34 6 weapon:mg turret",
        "t34 6 weapon:ft unarmored",
        "truck 6 turret",
        "truck 6 unarmored",
    ],
)
def test_an_option_of_tokill_that_does_nothing_says_so(duel, words):
    duel('place "Opel Blitz" K5 id:truck; start')
    assert "changes nothing" in duel(f"tokill {words} dice:3,4").text


@pytest.mark.parametrize(("options", "result"), [("8", "NMC"), ("7.5", "PTC"), ("8 drm:1", "PTC"), ("8 drm:-1", "1MC")])
def test_each_option_of_ift_has_its_effect(duel, options, result):
    duel("place 4-4-7 K5 id:sq nation:russian; start")
    assert duel(f"ift sq {options} dice:4,4,1,2").answer["result"] == result


def test_aim_at_an_empty_hex_names_each_kind_of_result(duel):
    reply = duel("place 4-6-7 K3 id:sq nation:german; start phase:PFPh; aim sq K4")
    assert all(kind in reply.text for kind in ("KIA", "Casualty Reduction", "morale check", "PTC"))


def test_c7_42_shock_stops_a_tank_and_shuts_its_hatches(duel):
    duel("expose t34; mark t34 motion; start phase:PFPh; fire pz t34 dice:1,2,3,3")
    assert duel["t34"].markers == ["shocked"]
