"""Every cell of the gunnery charts, as the rules read it."""

from itertools import pairwise

import pytest

from rules.core.modifiers import total
from rules.fire.effects.charts import atr_round, basic_to_hit, gun_round, mg_round, to_hit_modifications
from rules.units.figures import Figures
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import LAUNCHERS

NA = None
BANDS = [(0, 6), (7, 12), (13, 18), (19, 24), (25, 30), (31, 36), (37, 42), (43, 48), (49, 54), (55, 200)]


def by_band(figure, bands=BANDS):
    """Both ends of each band must agree."""
    assert [figure(low) for low, _ in bands] == [figure(high) for _, high in bands]
    return [figure(low) for low, _ in bands]


def round_of(gun, ammo, nation="french", name="a type"):
    return gun_round(VehicleType(name, Figures(gun=gun, nation=nation)), ammo)


@pytest.mark.parametrize(
    ("target_type", "red", "numbers"),
    [
        ("vehicle", False, [10, 9, 8, 7, 6, 6, 5, 4, 3, 2]),
        ("vehicle", True, [10, 8, 7, 6, 5, 4, 3, 2, 1, 0]),
        ("infantry", False, [8, 7, 6, 5, 4, 3, 2, 1, 0, -1]),
        ("infantry", True, [8, 6, 5, 4, 3, 2, 1, 0, -1, -2]),
        ("area", False, [7, 7, 8, 8, 7, 7, 6, 6, 5, 5]),
    ],
)
def test_basic_to_hit(target_type, red, numbers):
    assert by_band(lambda range: basic_to_hit(target_type, range, red)) == numbers


@pytest.mark.parametrize(
    ("gun", "ammo", "changes"),
    [
        ("58", "ap", [0] * 10),
        ("75*", "he", [0, 0, *[-1] * 8]),
        ("75L", "ap", [0, 0, *[1] * 8]),
        ("75LL", "ap", [0, 0, 1, 1, *[2] * 6]),
        ("75", "apcr", [0, 0, -1, -1, -2, -2, -3, -3, -4, -4]),
        ("75", "apds", [0, 0, -1, -1, -2, -2, -3, -3, -4, -4]),
        ("75", "smoke", [2, 2, *[0] * 8]),
        ("75", "wp", [2, 2, *[0] * 8]),
        ("57", "ap", [0, 0, -1, -1, -2, -2, -3, -3, -4, -4]),
        ("41", "ap", [0, 0, -1, -1, -2, -2, -3, -3, -4, -4]),
        ("40", "ap", [0, 0, -2, -2, -3, -3, -4, -4, -5, -5]),
    ],
)
def test_to_hit_modifications(gun, ammo, changes):
    assert by_band(lambda range: total(to_hit_modifications(gun, ammo, range))) == changes


BASIC_TK = {
    "ap": """12.7=5 15=5 20L=6 20LL=7 25LL=7 37*=7 37=8 37L=9 37LL=11 40=9 40L=10 45L=10 45LL=11 47*=8 47=10 47L=11
        50=11 50L=13 57*=8 57=9 57L=15 57LL=15 65*=9 70*=8 75*=10 75=14 75L=17 75LL=23 76*=9 76=12 76L=17 76LL=23
        77L=19 80L=17 83L=17 84*=12 85L=17 88*=11 88=13 88L=20 88LL=27 90L=21 100L=27 105=14 105L=21 120*=13 120L=27
        122L=25 128L=33 140L=32 150*=17 150=21 150L=28 152*=17 152=21 155=21 155L=28 170L=33 200L=19 28LL=12 40LL=14""",
    "apcr": "28LL=12 37L=10 40LL=14 45L=12 45LL=13 47L=13 50=14 50L=17 57LL=18 75L=20 76L=20 85L=19 88L=23 90L=27",
    "apds": "57L=18 76LL=25",
    "heat": "37L=26 40=26 47=26 57=11 65*=11 70*=12 75L=13 76=13 94=11 95=16 100=14 105=15 114=15 122=17 150*=21",
}


@pytest.mark.parametrize("ammo", BASIC_TK)
def test_basic_to_kill(ammo):
    expected = {gun: int(number) for gun, number in (cell.split("=") for cell in BASIC_TK[ammo].split())}
    assert {gun: round_of(gun, ammo).basic_tk for gun in expected} == expected
    assert round_of("66L", ammo).basic_tk is None


def test_a_nations_or_a_guns_own_row_beats_the_blank_one():
    own = {
        ("76L", "ap", "russian"): 13,
        ("76L", "ap", "japanese"): 13,
        ("76LL", "ap", "russian"): 16,
        ("76LL", "ap", "japanese"): 16,
        ("90L", "ap", "italian"): 20,
        ("76L", "apcr", "american"): 22,
        ("76L", "apcr", "russian"): 14,
        ("76LL", "apcr", "russian"): 18,
        ("75", "ap", "british", "Grant(a)"): 13,
        ("75*", "ap", "japanese", "Year-38 Type Field Gun"): 12,
    }
    assert {key: round_of(*key).basic_tk for key in own} == own
    nations = ("german", "british", "russian", "finnish", "japanese", "polish", "axis-minor")
    assert [atr_round(nation).basic_tk for nation in nations] == [5, 5, 6, 6, 6, 5, 5]
    assert mg_round(3).basic_tk == 4


@pytest.mark.parametrize(
    ("rounds", "changes"),
    [
        ([round_of("25LL", "ap"), atr_round(""), mg_round(3)], [2, 1, 1, 0, 0, -1, -2, -3, -4, -5, *[NA] * 6]),
        ([round_of("37", "ap"), round_of("57L", "ap")], [1, 1, 0, 0, 0, -1, -2, -2, -3, -4, -4, -5, *[NA] * 4]),
        ([round_of("65*", "ap")], [1, 0, 0, 0, 0, -1, -1, -2, -2, -3, -3, -4, -4, -5, -5, NA]),
        ([round_of("57LL", "apcr"), round_of("28LL", "ap")], [3, 2, 1, 0, -2, -4, -6, *[NA] * 9]),
        ([round_of("75L", "apcr")], [3, 2, 1, 0, -1, -3, -4, -5, -6, -7, *[NA] * 6]),
        ([round_of("57L", "apds")], [1, 0, 0, 0, 0, 0, -1, -2, -3, -4, *[NA] * 6]),
        ([round_of("75", "heat"), round_of("75", "he")], [0] * 16),
    ],
)
def test_to_kill_by_range(rounds, changes):
    bands = [(0, 1), (2, 2), (3, 6), *((low, low + 5) for low in range(7, 79, 6)), (79, 200)]
    assert [by_band(each.for_range, bands) for each in rounds] == [changes] * len(rounds)


@pytest.mark.parametrize(
    ("ammo", "figure", "numbers"),
    [
        ("he", "basic_tk", [3, 4, 4, 5, 6, 6, 6, 7, 8, 8, 10, 12, 16, 16]),
        ("he", "unarmored_tk", [6, 8, 8, 9, 10, 10, 10, 12, 14, 14, 16, 18, 20, 20]),
        ("he", "fp", [1, 2, 4, 4, 6, 8, 8, 12, 16, 16, 20, 24, 30, 36]),
        ("ap", "unarmored_tk", [7, 7, 8, 8, 8, 8, 9, 9, 9, 10, 11, 11, 11, 11]),
        ("ap", "fp", [1, 1, *[2] * 12]),
        ("apcr", "fp", [1] * 14),
        ("heat", "unarmored_tk", [11] * 14),
        ("heat", "fp", [0, 0, 12, 12, 4, 6, 6, 8, 12, 12, 16, 20, 24, 30]),
    ],
)
def test_by_calibre(ammo, figure, numbers):
    lows = [20, 30, 37, 40, 50, 60, 65, 70, 80, 85, 100, 120, 150, 200, 400]
    bands = [(low, high - 1) for low, high in pairwise(lows)]
    assert by_band(lambda mm: getattr(round_of(str(mm), ammo), figure), bands) == numbers


def test_light_anti_tank_weapons():
    chart = {
        name: (each.since, [each.to_hit(range, (1945, 1)) for range in range(7)], *each[3:])
        for name, each in LAUNCHERS.items()
    }
    assert chart == {
        "PFk": ((1943, 8), [10, 8, NA, NA, NA, NA, NA], 22, 11, 12, 13, 13),
        "PF": ((1943, 10), [10, 8, 6, 4, NA, NA, NA], 31, 11, 16, 13, 13),
        "PSK": ((1943, 9), [11, 9, 8, 7, 4, NA, NA], 26, 11, 12, 10, 13),
        "BAZ 43": ((1942, 11), [11, 9, 8, 7, 4, NA, NA], 13, 11, 8, 10, 13),
        "BAZ 44": ((1944, 1), [11, 9, 8, 7, 4, NA, NA], 16, 11, 8, 11, 13),
        "BAZ 45": ((1945, 1), [11, 10, 9, 8, 6, 4, NA], 16, 11, 8, 11, 13),
        "PIAT": ((1943, 4), [11, 9, 7, 5, NA, NA, NA], 15, 11, 8, 13, 10),
    }
    dates = [(1944, 5), (1944, 6), (1944, 12)]
    assert [[LAUNCHERS["PF"].to_hit(range, date) for range in (2, 3)] for date in dates] == [[NA, NA], [6, NA], [6, NA]]


@pytest.mark.parametrize(
    ("nation", "gun", "vehicle", "afv_crew", "truck_crew"),
    [
        ("american", 8, 8, 7, 6),
        ("british", 9, 9, 8, 7),
        ("german", 9, 9, 8, 7),
        ("russian", 8, 8, 8, 7),
        ("italian", 8, 8, 7, 7),
        ("finnish", 8, 8, 8, 8),
        ("japanese", 9, 9, 8, 7),
        ("french", 9, 8, 8, 7),
        ("chinese", 8, 8, 7, 7),
        ("polish", 8, 8, 8, 7),
        ("romanian", 8, 8, 7, 7),
    ],
)
def test_nations(plain, nation, gun, vehicle, afv_crew, truck_crew):
    plain(f"date 12/1943; define armed like:Jeep cs_kind:crew; place armed A1 id:jeep nation:{nation}")
    plain(f'place "PaK 40" K2 id:gun nation:{nation}; place Tiger K2 id:afv nation:{nation}')
    side = plain["gun"].side
    plain(f"place ZIS-5 K9 id:target wreck; start side:{side} phase:PFPh")
    assert [plain(f"aim {id} target").answer["to_hit"] for id in ("gun", "afv")] == [gun, vehicle]
    for id, morale in (("afv", afv_crew), ("jeep", truck_crew)):
        assert f"against {morale}." in plain(f"check {id} kind:tc dice:1,2").text
    plain("date 1/1944")
    assert plain("aim gun target").answer["to_hit"] == (9 if nation == "american" else gun)
