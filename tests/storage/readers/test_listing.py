import pytest

from rules.core.refusal import Refused
from rules.units.columns import write_figures
from storage.readers.vehicles.catalogue_csv import read_vehicles
from tests.support.listings import lined, listing


def figures(**cells: str) -> dict[str, str]:
    return write_figures(read_vehicles("x.csv", listing(cells)).types[0].known)


def test_a_plain_row() -> None:
    assert figures() == {
        **{"nation": "italian", "weight": "21.5", "mp": "14", "drive": "tracked", "armor": "closed"},
        **{"rear_af": "4", "size": "0", "bpv": "50", "pp": "0", "cs": "5", "cs_kind": "crew", "gun": "75L"},
        **{"restricted": "", "rof": "1", "b": "12", "circled": "", "no_if": "", "mgs": "bmg cmg"},
        **{"salvage": "bmg", "ammo": "", "leaves": "own", "aka": "Badger MT|bdg", "turret": "T"},
        **{"red_mp": "", "ground_pressure": "normal", "gun_type": "", "hull_af": "6/4/4", "turret_af": "6/4/4"},
        **{"no_ap": "", "no_he": "", "ife": "", "multiple_hits": "", "red_to_hit": ""},
        **{"mg_fp": "bmg2 cmg4", "fixed_bmg": "", "rear_mg": ""},
        **{"max_range": "", "min_range": "", "moving_drm": "", "quirks": "", "sa": "", "riders": "14", "tow": ""},
        **dict.fromkeys(("manhandling", "m_circled", "qsu", "limbered_fire", "no_movement"), ""),
    }


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"mp": "<b>12</b><sup>3</sup>†<sup><sup>1</sup></sup>"}, {"mp": "12", "drive": "tracked", "red_mp": "yes"}),
        ({"transport": "9PP†<sup>1</sup>/T8"}, {"pp": "9", "tow": "8"}),
        ({"transport": "33PP/T-4"}, {"tow": "-4"}),
        ({"transport": "T10<sup>4+</sup>"}, {"pp": "0", "tow": "10@1944.."}),
        ({"gp": "L†"}, {"ground_pressure": "low"}),
        ({"gp": "H"}, {"ground_pressure": "high"}),
        ({"mp": "27<sup>3t</sup>", "name": "A <i>AC</i>"}, {"mp": "27", "drive": "truck"}),
        ({"name": "A <i>AC/TD</i>"}, {"drive": "armored-car"}),
        ({"name": "A <i>TDht</i>"}, {"drive": "halftrack"}),
        ({"name": "A <i>HT</i>"}, {"drive": "tracked"}),
        ({"name": "A <i>SC</i>"}, {"drive": "truck"}),
        ({"name": "A <i>SC</i>", "overrides": "nat=it|mt=AC"}, {"drive": "armored-car"}),
        ({"name": "A <i>TDmc</i>", "af": "★"}, {"drive": "motorcycle", "leaves": None}),
        ({"mp": "30<sup>s</sup>"}, {"mp": "30", "drive": None}),
        ({"af": "★", "size": "+1"}, {"armor": "none", "rear_af": "none", "leaves": "own"}),
        ({"af": "★", "size": "+2†"}, {"size": "2", "leaves": None}),
        ({"af": "1", "size": "+2"}, {"rear_af": "1", "leaves": "own"}),
        ({"af": "3/1/★T", "ot": "•"}, {"armor": "open", "rear_af": "none"}),
        ({"af": "11/8", "ta": "-F/-SR"}, {"rear_af": "6"}),
        ({"af": "11/8", "ta": "-F/+SR"}, {"rear_af": "8"}),
        ({"ot": "†"}, {"armor": "closed"}),
        ({"ot": "•†"}, {"armor": "open"}),
        ({"ma": "DC[16]†", "gt": "", "cs": ""}, {"gun": "", "cs": "0", "cs_kind": "passengers"}),
        ({"cs": "<b>4</b>"}, {"cs": "4", "cs_kind": "red"}),
        ({"cs": "<i><b>4</b></i>†"}, {"cs": "4", "cs_kind": "passengers"}),
        ({"transport": "29PP†<sup>2</sup>/T-4"}, {"pp": "29"}),
        ({"transport": "6+8PP"}, {"pp": None}),
        ({"ma": 'B<span style="x">150</span>*', "gt": "1MT-NT"}, {"gun": "150*", "restricted": "yes"}),
        ({"rof_ife": "3 (12)", "intensive_fire": "•"}, {"rof": "3", "no_if": "yes"}),
        ({"breakdown": "<i>10</i>†"}, {"b": "10", "circled": "yes"}),
        ({"breakdown": "<b>X10</b>"}, {"gun": "75L", "b": "12"}),
        ({"breakdown": "<b>X10</b>", "ma": "<b>TF32</b>"}, {"gun": "ft", "b": "10"}),
        (
            {"gt": "BMG", "ma": "1", "rof_ife": "", "intensive_fire": "2", "bmg": "", "cmg": ""},
            {"gun": "bmg", "rof": "1", "turret": "NT", "mg_fp": "bmg2", "b": "12"},
        ),
        ({"cmg": "4 or 6†", "overrides": "nat=it|mgs=2/4"}, {"mg_fp": "bmg2 cmg4"}),
        ({"cmg": "4 or 6†"}, {"mg_fp": None}),
        ({"aamg": "Opt 2 or 4†"}, {"mg_fp": "bmg2 cmg4 aamg2", "quirks": "its AAMG has 2 or 4 FP, and I take 2"}),
        ({"aamg": "Opt 2 or 4†", "overrides": "nat=am|mgs=2/4/2"}, {"mg_fp": "bmg2 cmg4 aamg2"}),
        ({"sa": "B75†"}, {"sa": "B75"}),
        ({"sa": "45L×2†"}, {"sa": "T45L", "quirks": "a third gun, like its SA"}),
        ({"ma": "BATR"}, {"gun": "ATR", "weight": "21.5"}),
        ({"gt": "BMG", "ma": "1", "bmg": ""}, {"gun": None, "mgs": None, "salvage": None, "mp": "14"}),
        ({"bmg": "-<sup>R2</sup>", "cmg": "4×2", "aamg": "Opt 2†"}, {"mgs": "cmg aamg?", "salvage": "aamg"}),
        ({"name": "Badger <i>Tt</i>"}, {"riders": "0"}),
        ({"name": "Badger <i>ht</i>"}, {"riders": "0"}),
        ({"name": "Badger Carrier <i>APC</i>"}, {"riders": "8"}),
        ({"aamg": "†"}, {"mgs": "bmg cmg"}),
        ({"overrides": "nat=it|fixed_bmg"}, {"mgs": "bmg cmg", "salvage": ""}),
        ({"ma": "AAMG", "aamg": "4"}, {"gun": "aamg", "salvage": "bmg"}),
        ({"ma": "AAMG", "aamg": "Opt 4"}, {"gun": "", "rof": "", "salvage": "bmg aamg"}),
        ({"ma": "B81*", "overrides": "nat=it|range=[3-75]"}, {"salvage": "ma bmg"}),
        ({"ma": "B76*", "overrides": "nat=it|range=[50]"}, {"salvage": "bmg"}),
        ({"ma": "B51", "ammunition": "IR"}, {"salvage": "ma bmg", "ammo": ""}),
        ({"ammunition": "H6; AP7", "smoke_depletion": "8; WP6"}, {"ammo": "heat6 ap7 smoke8 wp6"}),
        ({"ammunition": "A4<sup>1</sup>/5<sup>2+</sup>†<sup>1</sup>"}, {"ammo": "apcr4@1941 apcr5@1942.."}),
        (
            {"ammunition": "D6<sup>S4</sup>; C7<sup>P</sup>"},
            {"ammo": "apds6@9/1944..1944 apds?@1945..", "quirks": "canister7 in the Pacific only"},
        ),
        ({"smoke_depletion": "WP7<sup>J4+</sup>"}, {"ammo": "wp7@6/1944.."}),
        ({"af": "8/3", "ta": "-F/+SR"}, {"hull_af": "8/3/3", "turret_af": "6/4/4"}),
        ({"af": "11†", "ta": "+F†"}, {"hull_af": "11/11/11", "turret_af": "14/11/11"}),
        ({"af": "4/1/★", "ta": "-F"}, {"hull_af": "4/1/none", "turret_af": "3/1/none"}),
        ({"af": "3/1/★T", "ta": "-FSR"}, {"hull_af": "3/1/1", "turret_af": "2/0/none"}),
        ({"af": "0/★", "ta": "+F"}, {"hull_af": "0/none/none", "turret_af": "1/none/none"}),
        ({"af": "★"}, {"hull_af": "none/none/none", "turret_af": "none/none/none"}),
        ({"af": "★", "ta": "+F"}, {"turret_af": None}),
        ({"af": "2/2/0"}, {"hull_af": None, "turret_af": None}),
        ({"ta": ".-F/+SR"}, {"hull_af": "6/4/4", "turret_af": None}),
        ({"ta": "†"}, {"turret_af": None}),
        ({"af": "0", "ta": "-F"}, {"turret_af": None}),
        ({"af": "26", "ta": "+F"}, {"turret_af": None}),
        ({"ma": f"B{lined('overline', '105')}"}, {"no_ap": "yes", "no_he": ""}),
        ({"ma": "B81*", "overrides": f"nat=it|ma={lined('overline', '81')}"}, {"no_ap": "yes"}),
        ({"ma": f"T{lined('underline', '57')}L", "ammunition": "HE7"}, {"no_ap": "", "no_he": "yes", "ammo": "he7"}),
        (
            {"ma": f"T{lined('underline', '37')}L", "ammunition": "HE<sup>4+</sup>"},
            {"no_he": "yes", "ammo": "he@1944.."},
        ),
        ({"ma": f"<b>TF{lined('underline', '32')}</b>"}, {"gun": "ft", "no_he": ""}),
        ({"rof_ife": "3 (12)†"}, {"ife": "12"}),
        ({"rof_ife": "2 (4 or 6)"}, {"ife": None}),
        ({"overrides": "nat=it|multi_hits"}, {"multiple_hits": "yes", "fixed_bmg": ""}),
        ({"overrides": "nat=it|fixed_bmg"}, {"multiple_hits": "", "fixed_bmg": "yes"}),
        ({"overrides": "nat=br", "notes": "3†, A†<sup>1</sup>, N"}, {"red_to_hit": "..1943"}),
        ({"overrides": "nat=br", "notes": "3, AA, I"}, {"red_to_hit": ""}),
        ({"bmg": "2<sup>R2</sup>", "cmg": "4<sup>R2</sup>"}, {"rear_mg": "4"}),
        ({"cmg": "4<sup>Opt R2</sup>"}, {"rear_mg": ""}),
        ({"overrides": "nat=ge", "notes": "3, I"}, {"red_to_hit": "yes"}),
        (
            {"bmg": "4×2†", "cmg": "5<sup>R2</sup>", "aamg": "Opt 12†"},
            {"mg_fp": "bmg8 cmg5 aamg12", "quirks": "its BMG is 2 of 4 FP, which I fire as one; a rear MG of 2 FP"},
        ),
        ({"bmg": "", "cmg": "-<sup>R2</sup>", "aamg": "†"}, {"mg_fp": ""}),
        ({"cmg": "4 or 6†"}, {"mgs": "bmg cmg", "mg_fp": None}),
        ({"ammunition": "H6<sup>N3+P</sup>; D4<sup>M4+E</sup>"}, {"ammo": "apds4@3/1944.."}),
        ({"ammunition": "A†"}, {"ammo": "apcr?"}),
        ({"ammunition": "†"}, {"ammo": None}),
        ({"ammunition": "HE9†<sup>1</sup>", "smoke_depletion": "†<sup>1</sup>"}, {"ammo": "smoke? he9"}),
        ({"sa": "B75†"}, {"sa": "B75"}),
        ({"overrides": "nat=it|ma_movt|range=[50]"}, {"moving_drm": "1", "min_range": "", "max_range": "50"}),
        ({"overrides": "nat=it|range=[3-75]"}, {"min_range": "3", "max_range": "75"}),
        ({"overrides": "nat=it|range=[16]TH@above_mgs"}, {"max_range": ""}),
        ({"weight": "†", "mp": "fast", "af": "8-Mar"}, {"weight": None, "mp": None, "rear_af": None}),
    ],
)
def test_cells(cells: dict[str, str], expected: dict[str, str | None]) -> None:
    given = figures(**cells)
    assert {column: given.get(column) for column in expected} == expected


@pytest.mark.parametrize(
    ("nation", "ma", "listed", "course"),
    [
        ("ge", "B75L", "A6<sup>2</sup>", "apcr6@1942 apcr5@1943 apcr4@1944"),
        ("ge", "T37L", "A4<sup>1</sup>/5<sup>2</sup>", "apcr4@1941 apcr5@1942 apcr4@1943 apcr3@1944"),
        ("ge", "T75L", "A4<sup>4</sup>", "apcr4@1944"),
        ("ru", "T85L", "A5<sup>3</sup>", "apcr5@1943 apcr6@1944 apcr7@1945"),
        ("am", "T76L", "A4<sup>A4</sup>", "apcr4@8/1944..1944 apcr5@1945"),
        ("ge", "T75LL", "A5<sup>3</sup>", "apcr5@1943 apcr?@1944.."),
        ("it", "T75L", "A5<sup>2</sup>", "apcr5@1942 apcr?@1943.."),
        ("ge", "T75L", "H5<sup>2</sup>", "heat5@1942 heat?@1943.."),
    ],
)
def test_apcr_gets_its_later_years(nation: str, ma: str, listed: str, course: str) -> None:
    assert figures(overrides=f"nat={nation}", ma=ma, ammunition=listed)["ammo"] == course


def test_other_counters_of_a_vehicle_only_add_their_images() -> None:
    read = read_vehicles(
        "x.csv",
        listing(
            {"piece": "bdg|ssbdg@ss", "overrides": "nat=it|multi_hits"},
            {"name": "Badger <i>MT</i> w/ Opt AAMG", "piece": "bdg2", "aamg": "2"},
            {"name": "Generic Tank <i>MT</i>"},
            {"name": "Mole <i>HT</i>", "weight": "", "bpv": ""},
        ),
    )
    (badger,) = read.types
    assert (badger.known.aka, badger.weapons) == (("Badger MT", "bdg", "ssbdg", "bdg2"), ("ma", "bmg", "cmg"))
    assert "Generic Tank and Mole" in read.notes[0]


def test_names() -> None:
    rows = [{}, {"name": "Badger <i>ht</i>"}, {"name": "Mk<sub>2</sub> “<i>SC</i>”†"}]
    rows.append({"name": "Vole <i>ht</i>", "overrides": "nat=it|cap=br"})
    types = read_vehicles("x.csv", listing(*rows)).types
    assert [type.name for type in types] == ["Badger MT", "Badger ht", "Mk2", "Vole (Captured)"]
    assert "Badger" in types[1].names


def test_a_counter_with_a_firing_mode_is_two_sided() -> None:
    read = read_vehicles("x.csv", listing({}, {"name": "Badger <i>MT</i> (Firing mode)", "weight": "", "bpv": ""}))
    assert read.types[0].leaves == "substitute"


def test_daggers_and_gaps_are_reported() -> None:
    read = read_vehicles("x.csv", listing({"mp": "14†", "aamg": "2†<sup>1</sup>", "weight": "†"}))
    assert read.daggers == {"Badger": ("mp", "mgs")}
    assert any("Badger (weight)" in note for note in read.notes)


@pytest.mark.parametrize(
    ("filename", "overrides", "nation"),
    [
        ("download (1).csv", "nat=ja", "japanese"),
        ("german_vehicles.csv", "nat=ax", "axis-minor"),
        ("Allied_Vehicles (2).csv", "", "allied-minor"),
        ("communist_vehicles.csv", "", "communist"),
    ],
)
def test_nation(filename: str, overrides: str, nation: str) -> None:
    assert read_vehicles(filename, listing({"overrides": overrides})).types[0].nation == nation


def test_a_listing_of_no_nation_is_refused() -> None:
    with pytest.raises(Refused, match="nation"):
        read_vehicles("x.csv", listing({"overrides": ""}))


def test_a_listing_with_nothing_usable_says_why() -> None:
    read = read_vehicles("x.csv", listing({"weight": "", "bpv": "", "overrides": "nat=sh"}))
    assert not read.types
    assert "weight and BPV: Badger" in read.notes[0]


def test_a_listing_saved_by_a_spreadsheet() -> None:
    resaved = b"\xef\xbb\xbfMy vehicles\r\n" + listing({"weight": "21,5", "mp": "14.0"}, delimiter=";")
    assert read_vehicles("x.csv", resaved) == read_vehicles("x.csv", listing({}))


@pytest.mark.parametrize(
    "own",
    [
        {"mp": "18", "breakdown": "<i>10</i>"},
        {"mp": "14†", "breakdown": "†", "overrides": "nat=it|mb=<i>10</i>|mp=18"},
    ],
)
def test_a_variant_row_is_a_type_of_its_own(own: dict[str, str]) -> None:
    variant = {"name": "Badger <i>MT</i> w/out Trailer", "weight": "19", **own}
    types = read_vehicles("x.csv", listing({}, variant, {"name": "Badger <i>MT</i> w/ Opt AAMG", "aamg": "2"})).types
    assert [(each.name, each.weight, each.mp, each.b, each.circled) for each in types] == [
        ("Badger", 21.5, 14, 12, False),
        ("Badger w/out Trailer", 19, 18, 10, True),
    ]


@pytest.mark.parametrize(
    ("radioless", "discharger", "expected"),
    [
        ("", "", ("", "")),
        ("•", "6†", ("yes", "sd6")),
        ("•†", "6<sup>4+</sup>; sM8†", ("", "sd6@1944.. sm8")),
        ("", "sN7<sup>4</sup>", ("", "sn7@7/1944..")),
        ("", "7; M7†", ("", "sd7")),
        ("", "sP5", ("", "sp5")),
    ],
)
def test_radios_and_smoke_dispensers(radioless, discharger, expected):
    row = f"name,af,ma,weight,radioless,smoke_discharger\nBadger,6,T75,20,{radioless},{discharger}\n"
    read = write_figures(read_vehicles("italian.csv", row.encode()).types[0].known)
    assert (read["radioless"], read["dispensers"]) == expected
