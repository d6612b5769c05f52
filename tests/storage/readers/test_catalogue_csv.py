import random
from contextlib import suppress
from importlib.resources import files

import pytest

from rules.core.refusal import Refused
from rules.units.columns import BLANKS, write_figures
from storage.files import MAX_FILE
from storage.readers.vehicles.catalogue_csv import read_vehicles
from tests.support.listings import listing, ordnance
from tests.support.saves import vsav

CLEAN = "name,nation,weight,mp,circled,no_if\nBadger,british,21.5,14,yes,\nVole,italian,,30,,\n"
HEADER = "name,nation,weight\n"


def test_blank_cells_are_unknown_unless_blank_has_a_meaning() -> None:
    read = read_vehicles("x.csv", CLEAN.encode())
    blanks = write_figures(BLANKS) | {"mg_fp": ""}
    assert {type.name: write_figures(type.known) for type in read.types} == {
        "Badger": blanks | {"nation": "british", "weight": "21.5", "mp": "14", "circled": "yes"},
        "Vole": blanks | {"nation": "italian", "mp": "30"},
    }
    assert "gun" in read.notes[0]
    assert "armor" in read.notes[1]


def test_the_shipped_catalogue_reads_without_remark() -> None:
    read = read_vehicles("vehicles.csv", (files("seeds") / "vehicles.csv").read_bytes())
    assert not read.notes
    assert next(type for type in read.types if type.name == "PzKpfw VG").weight == 45.5


RELEASED = "name,nation,weight,mp,drive,armor,rear_af,size,bpv,pp,cs,cs_kind,gun,restricted,rof,b,circled,no_if,mgs,"
RELEASED += "salvage,ammo,leaves,red_mp,ground_pressure,turret\n"


def test_a_file_without_the_gunnery_columns_is_told_only_of_those_that_it_needs() -> None:
    tank = read_vehicles("x.csv", f"{RELEASED}Badger,british,21,14,tracked,closed,3,0,50,,5,,75,,1,,,,cmg\n".encode())
    assert tank.notes == (
        "Absent columns, taken as blank: no_ap, no_he and ife.",
        "Absent columns, which I will ask for when a rule needs them: hull_af, turret_af and mg_fp.",
    )
    truck = read_vehicles("x.csv", f"{RELEASED}Vole,british,4,25,truck,none\n".encode())
    assert not truck.notes
    assert truck.types[0].hull_af == truck.types[0].turret_af == ("none", "none", "none")


def test_a_file_of_guns_is_not_told_of_a_vehicles_columns() -> None:
    read = read_vehicles("x.csv", b"name,nation,gun_type,gun,rof,b,circled,no_if,no_ap,no_he,ammo\nA,french,AT,47L\n")
    assert read.notes == (
        "Absent columns, taken as blank: ife and max_range.",
        "Absent columns, which I will ask for when a rule needs them: size, bpv and turret.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip("\n"),
        CLEAN.replace(",", ";").replace("21.5", "21,5"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("name,nation", "NAME,Nation").replace("no_if", "No IF"),
        'Our "best, tanks\n\n' + CLEAN.replace("\nVole", "\n,,,,,\n\nVole"),
        CLEAN.replace("yes,", "TRUE,FALSE").replace("14", "14.0"),
        CLEAN.replace("30,,", "30"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + CLEAN,
    ],
)
def test_files_as_people_save_them(text: str) -> None:
    assert read_vehicles("x.csv", text.encode()) == read_vehicles("x.csv", CLEAN.encode())


def test_strange_columns_and_remarks_are_reported() -> None:
    read = read_vehicles("x.csv", b"name,nation,wieght\nTanks\nBadger,british,20\n")
    assert "“wieght” (weight?)" in read.notes[0]
    assert read.notes[1] == "Skipped lines with no figures: 2."


def test_control_characters_are_taken_out() -> None:
    assert read_vehicles("x.csv", f"{HEADER}\x02Bad\x1bger,british,1\n".encode()).types[0].name == "Bad ger"


REFUSALS = {
    "Line 4: weight must be a number": f"Title\n{HEADER}\nA,british,heavy\n".encode(),
    "Line 2: I know no nation": f"{HEADER}A,martian,1\n".encode(),
    "Line 2: A type's name": f"{HEADER},british,1\n".encode(),
    "Line 2 has more cells": f"{HEADER}A,british,1,5\n".encode(),
    "Line 2 has a quotation mark": f'{HEADER}"A,british,1\nB,british,1\n'.encode(),
    "Line 3 gives the a again": f"{HEADER}A,british,1\na,british,2\n".encode(),
    "Line 3 stops short": f"{HEADER}A,british,1\nB,british".encode(),
    "Line 1 has the column “mp” twice": b"name,mp,MP\nA,1,2\n",
    "Line 2 of that file is not UTF-8": f"{HEADER}Citroën,french,1\n".encode("cp1252"),
    "Line 1 of that file is not UTF-8": CLEAN.encode("utf-16-le"),
    "not UTF-8": vsav(),
    "no types under it": HEADER.encode(),
    "no header line": b"",
    "not of vehicles or Guns": b"name,bpv,piece,overrides\nGun,20,gun,nat=ge\n",
    "2,000 types": (HEADER + "".join(f"T{n},british,1\n" for n in range(2001))).encode(),
    "100,000 lines": (HEADER + "\n" * 100_001).encode(),
    "10 MiB": b" " * (MAX_FILE + 1),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message: str) -> None:
    with pytest.raises(Refused, match=message):
        read_vehicles("x.csv", REFUSALS[message])


@pytest.mark.parametrize(
    "sample",
    [
        CLEAN.encode(),
        listing({}, {"ammunition": "A4<sup>1</sup>"}),
        ordnance({}, {"special": "T, H6[9], A4<sup>1</sup>"}),
    ],
    ids=len,
)
def test_mangled_files_are_read_or_refused(sample: bytes) -> None:
    chance = random.Random(1)
    for _ in range(300):
        mangled = bytearray(sample)
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(mangled))
            mangled[at : at + chance.randint(0, 3)] = chance.choice(',;"\n\r<>/†★|@.-9 ').encode()
        with suppress(Refused):
            read_vehicles("x.csv", bytes(mangled))


@pytest.mark.parametrize("word", ["Total", "TOTALS:", "Grand total", "Subtotal", "Sum", "Average", "Total (2 types)"])
def test_a_line_of_totals_is_no_vehicle(word):
    file = read_vehicles("x.csv", f"nation,name,weight\n,Mean Machine,20\n,{word},20\n{word},,20\n".encode())
    assert [type.name for type in file.types] == ["Mean Machine"]
    assert "Skipped lines of totals: 3 and 4." in file.notes
