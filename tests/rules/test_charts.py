"""Every chart, whole, against figures written out here and nowhere else."""

import pytest

from rules.board.terrain import TERRAIN
from rules.damage.tables import column_for
from rules.units.personnel import PERSONNEL

# Each line is a column of the IFT: its firepower, its Vehicle line number, and its results from a Final DR of 0 up.
IFT = """
 1  3 1KIA K/1  1MC  1MC  NMC  PTC
 2  4 2KIA 1KIA K/1  1MC  1MC  NMC  PTC
 4  5 2KIA 1KIA K/2  2MC  1MC  1MC  NMC  PTC
 6  6 3KIA 2KIA 1KIA K/2  2MC  1MC  1MC  NMC PTC
 8  7 3KIA 2KIA 1KIA K/2  2MC  2MC  1MC  1MC NMC PTC
12  8 3KIA 2KIA 1KIA K/3  3MC  2MC  2MC  1MC 1MC NMC PTC
16  9 4KIA 3KIA 2KIA 1KIA K/3  3MC  2MC  2MC 1MC 1MC NMC PTC
20 10 4KIA 3KIA 2KIA 1KIA K/4  4MC  3MC  2MC 2MC 1MC 1MC NMC PTC
24 11 5KIA 4KIA 3KIA 2KIA 1KIA K/4  4MC  3MC 2MC 2MC 1MC 1MC NMC PTC
30 12 6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4  4MC 3MC 2MC 2MC 1MC 1MC NMC PTC
36 13 7KIA 6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC
"""
COLUMNS = {int(fp): (int(line), results) for fp, line, *results in map(str.split, IFT.strip().splitlines())}
RESULTS = {
    **{"b": "burn", "e": "eliminated", "i": "immobilized"},
    **{"s": "shocked", "p": "possible-shock", "t": "stunned", "-": "none"},
}
SPARE = ",6" * 20
BADGER = "define Badger nation:british weight:20 mp:20 size:0 pp:0 cs:5 cs_kind:crew mgs:cmg leaves:own turret:T"


def faces(dr):
    """A DR whose coloured die is never the lower, so that it hits the hull."""
    return f"dice:{dr - dr // 2},{dr // 2}{SPARE}"


def result_of(t, command):
    result = t(command).answer["result"]
    t("undo")
    return result


def results(t, command, rolls):
    """What the command does with each roll, as a letter."""
    letters = {result: letter for letter, result in RESULTS.items()}
    return "".join(letters[result_of(t, f"{command} {faces(dr)}")] for dr in rolls)


@pytest.mark.parametrize("firepower", COLUMNS)
def test_a7_3_the_ift_against_infantry(firepower):
    expected = COLUMNS[firepower][1]
    expected = [expected[0], *expected, *["none"] * (16 - len(expected))]
    assert [column_for(firepower).against_infantry(dr) for dr in range(-1, 17)] == [*expected, expected[-1]]


@pytest.mark.parametrize("firepower", COLUMNS)
def test_a7_308_the_vehicle_line(t, firepower):
    t("place ZIS-5 K5 id:truck")
    line, (kia, *_) = COLUMNS[firepower]
    below_the_next = min([fp for fp in COLUMNS if fp > firepower], default=99) - 0.5
    for fp in (firepower, below_the_next):
        by_final_dr = [results(t, f"ift truck {fp} drm:{final - 7}", [7]) for final in range(1, 15)]
        assert "".join(by_final_dr) == ("b" * (line // 2)).ljust(line - 1, "e") + "i".ljust(15 - line, "-")
    most = int(kia[0])
    for n in range(most):
        t(f"place ZIS-5 K5 id:t{n}")
    trucks = ",".join(f"t{n}" for n in range(most))
    assert len(t(f"ift {trucks} {firepower} drm:-9 dice:3,3").rolls) == 1
    hit = t(f"undo; ift truck,{trucks} {firepower} drm:-9 dice:3,3,1{SPARE}").answer["results"]
    assert list(hit.values()) == ["none", *["burn"] * most]


@pytest.mark.parametrize(
    ("attack", "from_2_to_12"),
    [
        ("tank 8 weapon:ap", "bbbeeeip---"),
        ("tank 8 weapon:ap turret", "bbbeeesp---"),
        ("tank 7 weapon:heat", "bbeeeip----"),
        ("tank 7 weapon:heat turret", "bbeeesp----"),
        ("tank 8 weapon:he", "bbbeeeii---"),
        ("tank 8 weapon:he turret", "bbbeeess---"),
        ("tank 8 weapon:dc", "bbbeeeii---"),
        ("tank 8 weapon:dc turret", "bbbeeess---"),
        ("tank 8 weapon:mg", "bbbeeet----"),
        ("tank 8 weapon:ft", "bbbbbbe----"),
        ("tank 8 unarmored", "bbbeeei----"),
        ("tank 30", "bbbbbbbbbb-"),
        ("red 8", "bbbbeeip---"),
        ("red 8 weapon:ft", "bbbbbbb----"),
        ("truck 8", "bbbeeei----"),
        ("truck 8 weapon:mg", "bbbeeei----"),
        ("truck 8 weapon:ft", "bbbbbbe----"),
        ("wreck 8", "bbb--------"),
    ],
)
def test_c7_7_the_to_kill_results(t, attack, from_2_to_12):
    t(f"{BADGER} armor:closed; place Badger K5 id:tank; place Badger K6 id:wreck wreck; place ZIS-5 K7 id:truck")
    t(BADGER.replace("Badger", "Ronson").replace("crew", "red") + " armor:closed; place Ronson K8 id:red")
    assert results(t, f"tokill {attack}", range(2, 13)) == from_2_to_12


def test_a7_309_an_unlikely_kill(t):
    t("place ZIS-5 K5 id:truck")
    seen = [result_of(t, f"ift truck 1 drm:9 dice:1,1,{dr}{SPARE}") for dr in range(1, 7)]
    assert seen == ["burn", "eliminated", "immobilized", "none", "none", "none"]


@pytest.mark.parametrize(("rear", "from_2_to_12"), [(6, "bbbbeeeeei-"), (8, "bbbeeeeii--"), (11, "bbeeii-----")])
def test_e10_5_the_explosion_kills_on_17_less_the_rear_armor(t, rear, from_2_to_12):
    t(f"{BADGER} armor:closed rear_af:{rear}; place Badger K5 id:tank; dump K5 SU-152 id:pile")
    seen = ""
    for dr in range(2, 13):
        t(f"eliminate pile burn {faces(dr)}")
        tank = t["tank"]
        seen += "b" if "burning" in tank.markers else "e" if tank.kind == "wreck" else "i" if tank.markers else "-"
        t("undo")
    assert seen == from_2_to_12


TEM = {
    **dict.fromkeys(("open", "brush", "grain", "orchard", "sunken-road", "sunken-lane", "elevated-road"), 0),
    **dict.fromkeys(("shellhole", "woods", "woods-road", "bridge", "one-lane-bridge"), 1),
    **dict.fromkeys(("road", "marsh", "gully", "stream", "water"), 0),
    **{"graveyard": 1, "crag": 1, "wooden-building": 2, "lumberyard": 2, "wooden-rubble": 2},
    **{"stone-building": 3, "stone-rubble": 3},
}
WRECK_COST = {  # These are off the road, and by it.
    **dict.fromkeys(TEM, (1, 2)),
    **dict.fromkeys(("woods", "woods-road"), (2, 4)),
    **dict.fromkeys(("bridge", "one-lane-bridge", "sunken-road", "sunken-lane", "elevated-road"), (4, 4)),
}
BURNS = ("brush", "grain", "orchard", "woods", "woods-road", "wooden-building", "stone-building")
BURNS += ("lumberyard", "wooden-rubble", "stone-rubble")


@pytest.mark.parametrize("terrain", TERRAIN)
def test_the_terrain_chart(t, terrain):
    assert t(f"terrain K5 {terrain}; cover K5 A1").answer["tem"] == TEM[terrain]
    t("place Tiger K4 id:t; place T-70 K5 id:w wreck")
    costs = [t(f"cost t K5 {way}").answer for way in ("", "road")]
    assert tuple(cost["extra"] for cost in costs) == WRECK_COST[terrain]
    assert costs[0]["blocked"] == (terrain in ("one-lane-bridge", "sunken-lane"))
    t("start; eliminate w burn; next to:RPh")
    assert ("B25.14" in t("next to:RPh").rules) == (terrain in BURNS)


@pytest.mark.parametrize(
    ("drive", "open_ground", "road", "reverse"),
    [
        ("tracked", 1, 0.5, 4),
        ("halftrack", 1, 0.5, 4),
        ("armored-car", 3, 0.5, 6),
        ("truck", 4, 0.5, 12),
        ("motorcycle", 3, 0.5, None),
        ("wagon", 1, 1, None),
    ],
)
def test_d2_the_cost_of_open_ground(t, drive, open_ground, road, reverse):
    t(f"{BADGER} armor:none drive:{drive}; place Badger K5 id:v; start side:allied phase:MPh")
    start = 0 if drive == "wagon" else 1
    for way, cost in (("", open_ground), ("road", road), ("reverse", reverse)):
        if cost is None:
            t.refuses(f"move v K6 {way}", "D15.42" if drive == "motorcycle" else "D2.21")
        else:
            assert t(f"move v K6 {way}").state["counters"]["v"]["mp_spent"] == start + cost
            t("undo")


UNITS = {  # These are its CCV, its PP, and how many stack freely.
    **{"squad": (5, 10, 3), "half-squad": (3, 5, 6), "crew": (4, 5, 6)},
    **{"leader": (2, 0, None), "hero": (2, 0, None), "cavalry": (5, 10, 3)},
}


@pytest.mark.parametrize("unit", [unit for unit in PERSONNEL if unit != "dummy"])
def test_the_chart_of_personnel(t, unit):
    ccv, pp, stack = UNITS[unit]
    assert (PERSONNEL[unit].pp, PERSONNEL[unit].squads) == (pp, 3 / stack if stack else 0)
    t(f"place {unit} K5 id:u nation:german; place T-34/85 K5 id:t; start phase:CCPh")
    assert results(t, f"cc u t drm:{ccv - 7}", [6, 7, 8]) in ("ei-", "bi-")


@pytest.mark.parametrize(
    ("target", "then", "drm"),
    [
        ("armor:closed rear_af:4", "look", 0),
        ("armor:closed rear_af:4", "ruling expose t reason:test", -1),
        ("armor:closed rear_af:4", "mark t immobilized", -1),
        ("armor:closed rear_af:4", "mark t cmg-disabled", -1),
        ("armor:closed rear_af:4", "mark t motion", 2),
        ("armor:closed rear_af:4", "mark t ti", -1),
        ("armor:closed rear_af:4", "mark u ti", 1),
        ("armor:closed rear_af:4", "eliminate t no_survivors", -3),
        ("armor:closed rear_af:none", "look", -2),
        ("armor:open", "look", -2),
        ("armor:open", "eliminate t no_survivors", -4),
        ("armor:none", "look", -3),
        ("armor:none", "eliminate t no_survivors", -4),
    ],
)
def test_a11_5_the_cc_modifiers(t, target, then, drm):
    t(f"{BADGER} drive:tracked {target}; place Badger K5 id:t; place squad K5 id:u nation:german; start phase:CCPh")
    assert t(f"{then}; cc u t dice:5,6").answer["drm"] == drm


@pytest.mark.parametrize(
    ("b", "low_ammo", "intensive", "from_7_to_12"),
    [
        ("12", False, False, "-----m"),
        ("11", False, False, "----mm"),
        ("12", False, True, "---mmd"),
        ("11", False, True, "--mmdd"),
        ("9 circled:yes", False, False, "--lllm"),
        ("11 circled:yes", False, False, "----lm"),
        ("9 circled:yes", True, False, "-mdddd"),
        ("11 circled:yes", True, False, "---mdd"),
        ("11 circled:yes", False, True, "--lldd"),
        ("11 circled:yes", True, True, "-mmmdd"),
    ],
)
def test_d3_71_the_breakdown_numbers(t, b, low_ammo, intensive, from_7_to_12):
    t(f"{BADGER} armor:closed gun:75 b:{b}; place Badger K5 id:t; start side:allied phase:PFPh")
    if low_ammo:
        t("mark t low-ammo")
    if intensive:
        t("fire t dice:2,2")
    shots = [result_of(t, f"fire t {'intensive' if intensive else ''} {faces(dr)}") for dr in range(7, 13)]
    assert "".join(shot[0] for shot in shots).replace("n", "-") == from_7_to_12


@pytest.mark.parametrize(
    ("nation", "too_early", "first"),
    [
        ("german", "4/1942", "5/1942"),
        *((nation, "12/1942", "1/1943") for nation in ("american", "british", "russian")),
    ],
)
def test_c8_3_when_each_nation_has_heat(bare, nation, too_early, first):
    gun = f"{BADGER.replace('british', nation)} armor:closed gun:75 ammo:heat6"
    for date, allowed in ((f"date:{too_early}", False), (f"date:{first}", True), ("", True)):
        bare(f"new dice:table {date}; {gun}; place Badger K5 id:t")
        bare(f"start phase:PFPh side:{bare['t'].side}")
        reply = bare.send("fire t ammo:heat dice:1,2")
        assert (reply.ok, "C8.3" in reply.rules) == (allowed, not allowed), reply.text
        bare("end")
