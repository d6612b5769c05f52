"""What nation and Inexperience do outside the checks."""

import pytest


@pytest.mark.parametrize(("unit", "mf"), [("4-6-7", 4), ("4-3-6 nation:german", 3)])
def test_the_inexperienced_have_3_mf(plain, unit, mf):
    plain(f"place {unit} K1 id:x; start phase:MPh")
    plain.refuses(f"move x K{mf + 2}", "A4.11")
    assert plain(f"move x K{mf + 1}").ok


@pytest.mark.parametrize(("unit", "jams"), [("4-6-7", False), ("4-3-6 nation:german", True)])
def test_the_inexperienced_jam_a_mg_one_sooner(plain, unit, jams):
    plain(f"place {unit} K1 id:x; place LMG K1 id:mg holder:x; place 4-4-7 K4 id:r nation:russian; start phase:PFPh")
    plain("fire mg r dice:6,5")
    assert plain.has("mg", "malfunctioned") == jams


@pytest.mark.parametrize(
    ("nation", "date", "gun", "vehicle"),
    [
        ("german", "7/1944", "black", "black"),
        ("american", "12/1943", "red", "red"),
        ("american", "1/1944", "black", "black"),
        ("french", "5/1940", "black", "red"),
        *((nation, "7/1944", "red", "red") for nation in ("italian", "finnish", "romanian", "partisan")),
    ],
)
def test_the_colour_of_each_nations_to_hit_numbers(bare, nation, date, gun, vehicle):
    bare(f'new ground:plain date:{date}; place "PaK 40" K1 id:gun vca:se nation:{nation} side:axis')
    bare(f"place Panther K1 id:pz vca:se nation:{nation} side:axis; place T-34/85 K9 id:t vca:ne; start phase:PFPh")
    numbers = [bare(f"aim {id} t").answer["to_hit"] for id in ("gun", "pz")]
    assert [number == 8 for number in numbers] == [colour == "red" for colour in (gun, vehicle)]


@pytest.mark.parametrize(("nation", "column"), [("finnish", 4), ("italian", 2)])
def test_finns_do_not_cower(plain, nation, column):
    plain(f"place 4-4-7 K1 id:x nation:{nation}; place 4-4-7 K4 id:r nation:russian; start phase:PFPh")
    assert plain("fire x r dice:6,6").answer["column"] == column


def test_placing_chinese_troops_says_that_their_rules_are_left_out(plain):
    assert "G18" in plain("place 3-3-7 K1 nation:chinese").rules


def test_placing_cavalry_says_that_its_rules_are_left_out(plain):
    assert "A13.5" in plain("place cavalry K1 nation:russian").rules


def test_a_bare_japanese_leader_is_announced_too(plain):
    assert "G1" in plain("place leader K1 nation:japanese").rules


def test_cavalry_has_12_mf_and_its_own_costs(plain):
    plain("terrain K2 woods; place cavalry K1 id:x nation:german; start phase:MPh")
    assert "4 of 12 MF" in plain("move x K2").text


def test_a_berserk_unit_has_8_mf(plain):
    plain("place 4-6-7 K1 id:x; mark x berserk; start phase:MPh")
    plain.refuses("move x K10", "A4.11")
    assert plain("move x K9").ok
