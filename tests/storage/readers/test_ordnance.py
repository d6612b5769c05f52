import pytest

from rules.core.refusal import Refused
from rules.units.columns import write_figures
from storage.readers.vehicles.catalogue_csv import read_vehicles
from tests.support.listings import lined, ordnance


def test_a_plain_row_comes_out_as_it_would_from_our_own_columns() -> None:
    own = b"name,nation,gun_type,gun,turret,rof,size,max_range,bpv,aka,manhandling\n"
    own += b"Hornet,italian,AT,60L,NT,2,1,140,33,itAT60L,9\n"
    read = read_vehicles("x.csv", ordnance({}))
    assert (read.types, read.notes) == (read_vehicles("x.csv", own).types, ())


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"caliber": lined("overline", "75") + "*†"}, {"gun": "75*", "no_ap": "yes", "no_he": ""}),
        ({"caliber": lined("underline", "40") + "L"}, {"gun": "40L", "no_ap": "", "no_he": "yes"}),
        (
            {"caliber": lined("underline", "37"), "special": "NT, HE<sup>1+</sup>†"},
            {"no_he": "yes", "ammo": "he@1941.."},
        ),
        ({"caliber": "†"}, {"gun": None, "no_ap": None}),
        ({"rof_ife": "3 (12)"}, {"rof": "3", "ife": "12"}),
        ({"rof_ife": ""}, {"rof": "", "ife": ""}),
        ({"breakdown": "<i>11</i>†"}, {"b": "11", "circled": "yes"}),
        ({"breakdown": "†"}, {"b": None, "circled": None}),
        ({"range": "2-60"}, {"max_range": "60"}),
        ({"range": "(3)†-70"}, {"max_range": "70"}),
        ({"range": "6-36†", "overrides": "range=3-63"}, {"max_range": "63"}),
        ({"range": ""}, {"max_range": ""}),
        ({"range": "†"}, {"max_range": None}),
        ({"target_size": "-1"}, {"size": "-1"}),
        ({"target_size": ""}, {"size": None}),
        ({"special": "ST, RFNM, no IF"}, {"turret": "ST", "no_if": "yes", "quirks": "RFNM"}),
        ({"special": "T, LF [NT, H6, no IF]"}, {"turret": "T", "no_if": "", "ammo": ""}),
        ({"special": "NT, A5<sup>2</sup>/4<sup>3</sup>, s7, IR"}, {"ammo": "apcr5@1942 apcr4@1943 smoke7"}),
        ({"special": "NT, H6[9]†, S8, H=B12"}, {"ammo": "heat6[9] smoke8", "ma_notes": "H=B12"}),
        (
            {"special": "NT, QSU, no Gunshield†, 4TK DR†"},
            {"no_gunshield": "yes", "qsu": "yes", "ma_notes": "4TK DR"},
        ),
        ({"manhandling": "<b>-2</b>†"}, {"manhandling": "-2", "m_circled": "yes", "qsu": ""}),
        ({"manhandling": "†"}, {"manhandling": None}),
        ({"special": "T, LF [40†, 2 ROF]"}, {"limbered_fire": "yes", "no_movement": ""}),
        ({"special": "NT, RFNM"}, {"limbered_fire": "", "no_movement": "yes"}),
        ({"range": "2-60"}, {"min_range": "2", "max_range": "60"}),
        (
            {"special": "NT, APCR only†", "reverse": "black_th"},
            {"ammo": "", "ma_notes": "APCR only", "black_to_hit": "yes"},
        ),
        ({"special": "NT, HE7<sup>J4E</sup>/7<sup>5</sup>†"}, {"ammo": "he7@6/1944..1944 he7@1945"}),
        ({"special": "NT, s†"}, {"ammo": "smoke?"}),
        ({"special": "NT, C7<sup>CS</sup>†"}, {"ammo": "canister?"}),
        ({"special": ""}, {"turret": None, "ammo": None, "no_if": None}),
    ],
)
def test_cells(cells: dict[str, str], expected: dict[str, str | None]) -> None:
    given = write_figures(read_vehicles("x.csv", ordnance(cells)).types[0].known)
    assert {column: given.get(column) for column in expected} == expected


def test_skipped_rows_are_named() -> None:
    rows = [
        {"name": "Gnat", "target_size": "–"},
        {"name": "Midge", "target_size": "", "special": "5PP, IR"},
        {"name": "Generic AT"},
        {"name": "Wasp\nWasp", "gun_type": "MTR\nINF"},
        {"name": "Bee", "rof_ife": "1 (or 3)"},
        {"name": "Moth", "gun_type": "Rocket"},
        {"name": ""},
    ]
    read = read_vehicles("x.csv", ordnance(*rows, {}))
    assert [type.name for type in read.types] == ["Hornet"]
    assert read.notes == (
        "Skipped SW, which are not Guns: Gnat and Midge.",
        "Skipped generic counters: Generic AT.",
        "Skipped rows with two values in a cell: Wasp and Bee.",
        "Skipped rows with no name, or no type of Gun that I know: Moth and (no name).",
    )


def test_a_repeated_name_is_another_counter_or_a_variant() -> None:
    rows = [{"name": "Hornet (British colored)", "piece": "itAT60b"}, {"caliber": "65", "range": "90"}]
    types = read_vehicles("x.csv", ordnance({}, *rows, {"bpv": "1"}, {"bpv": "2"})).types
    assert [type.name for type in types] == [
        "Hornet",
        "Hornet (65, range 90)",
        "Hornet (variant)",
        "Hornet (variant 3)",
    ]
    assert types[0].known.aka == ("itAT60L", "itAT60b")


def test_daggers_and_gaps_are_reported() -> None:
    rows = [{"breakdown": "11†", "special": "T, LF [40†]", "bpv": ""}, {"name": "Wasp", "special": "NT, H6†"}]
    read = read_vehicles("x.csv", ordnance(*rows))
    assert read.daggers == {"Hornet": ("b",), "Wasp": ("ammo",)}
    assert "Hornet (bpv)" in read.notes[0]


def test_the_files_name_gives_the_nation_or_else_the_pictures_do() -> None:
    assert read_vehicles("french_ordnance.csv", ordnance({})).types[0].nation == "french"
    assert read_vehicles("download.csv", ordnance({})).types[0].nation == "italian"
    with pytest.raises(Refused, match=r"german_ordnance\.csv"):
        read_vehicles("download.csv", ordnance({"piece": "gun"}))
