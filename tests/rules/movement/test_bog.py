"""Bog Checks, their removal, and red MP."""

import pytest

LOW, HIGH = "ground_pressure:low", "ground_pressure:high"


@pytest.mark.parametrize(
    ("figures", "ground", "how", "bogs_on", "bogs_in"),
    [
        ("", "terrain K3 woods", "", 8, "K3"),
        (LOW, "terrain K3 woods", "", 9, "K3"),
        (HIGH, "terrain K3 woods", "", 7, "K3"),
        ("", "terrain K3 woods", "drm:1", 7, "K3"),
        ("", "terrain K3 woods", "mp:all", 11, "K3"),
        ("", "terrain K3 woods level:1", "", 7, "K3"),
        ("", "terrain K3 woods level:2", "", 6, "K3"),
        ("drive:halftrack", "terrain K3 woods", "", 10, "K3"),
        ("drive:truck", "terrain K3 woods", "", 9, "K3"),
        ("", "terrain K3 wooden-building", "", 8, "K3"),
        ("", "terrain K3 stone-building", "", 7, "K3"),
        ("", "terrain K3 stone-rubble", "", 8, "K3"),
        ("", "terrain K3 graveyard", "", 8, "K3"),
        ("", "terrain K4 marsh", "", 11, "K3"),
        ("", "terrain K2 stream", "", 11, "K2"),
        ("drive:truck", "terrain K2 gully", "", 9, "K2"),
        ("drive:halftrack", "hexside K2 K3 hedge", "", 10, "K2"),
        ("drive:armored-car", "hexside K2 K3 hedge", "", 10, "K2"),
    ],
)
def test_d8_21_where_and_on_what_it_bogs(plain, figures, ground, how, bogs_on, bogs_in):
    plain(f"define Badger like:PzKpfwIVH mp:40 {figures}; place Badger K2 id:v vca:se; {ground}; start phase:MPh")
    assert how or f"bogs on {bogs_on} or more" in plain("cost v K3").text
    for dr, expected in ((bogs_on - 1, ("K3", [])), (bogs_on, (bogs_in, ["bogged"]))):
        plain(f"move v K3 {how} dice:{dr // 2},{dr - dr // 2}")
        assert (plain["v"].hex, [each for each in plain["v"].markers if each != "wall-advantage"]) == expected
        plain("undo")


@pytest.mark.parametrize(
    "ground",
    [
        "terrain K2 gully",
        "terrain K2 stream; terrain K3 stream",
        "hexside K2 K3 hedge",
        "terrain K4 marsh; hexside K2 K3 road",
        "terrain K4 marsh; terrain K3 open level:1",
        "terrain K2 woods",
    ],
)
def test_a_tank_takes_no_bog_check(tank, ground):
    assert tank(f"{ground}; move pz K3").rolls == []


def test_a_bog_ends_the_move_and_too_few_dice_change_nothing(tank):
    tank("terrain K3 woods")
    tank.refuses("move pz K3,K4", saying="Bog Check")
    assert tank("move pz K3,K4 dice:4,4").state["counters"]["pz"]["mp_spent"] == 7.5
    tank.refuses("move pz K4", "D.7")
    tank.refuses("unbog pz dice:1,1", "D8.3")


@pytest.mark.parametrize(
    ("marker", "dice", "markers", "mp"),
    [
        ("bogged", "4,3", [], 12),
        ("bogged", "4,6", [], 13),
        ("bogged", "5,1", ["mired"], 5),
        ("bogged", "6,1", ["immobilized"], 6),
        ("mired", "3,1", [], 3),
        ("mired", "4,1", ["mired"], 4),
        ("mired", "5,1", ["immobilized"], 5),
        ("bogged", "5,1 drm:-1", [], 5),
    ],
)
def test_d8_3_bog_removal(tank, marker, dice, markers, mp):
    tank(f"mark pz {marker}; unbog pz dice:{dice}")
    assert (tank["pz"].markers, tank["pz"].mp_spent) == (markers, mp)


def test_d8_3_removal_is_the_start_and_costs_double_on_wheels(tank):
    tank.refuses("unbog pz dice:1,1", saying="not bogged")
    assert tank("mark pz bogged; odds unbog pz").answer["odds"] == {
        "freed": "2/3",
        "mired": "1/6",
        "immobilized": "1/6",
    }
    assert tank("unbog pz dice:2,1; move pz K1 reverse").state["counters"]["pz"]["mp_spent"] == 6
    tank("place Blitz M2 id:truck; mark truck bogged; unbog truck dice:2,3")
    assert tank["truck"].mp_spent == 12


def test_d2_51_red_mp_roll_at_each_start(plain):
    plain("place Tiger K2 id:t vca:se; start phase:MPh")
    assert (len(plain("move t K3 dice:6,5").rolls), plain("move t K4").rolls) == (1, [])
    plain("stop t; move t K5 dice:6,6")
    assert (plain["t"].hex, plain["t"].markers, plain["t"].mp_spent) == ("K4", ["immobilized"], 5)


def test_a_missing_figure_is_asked_for_before_any_roll(plain):
    plain("define Badger nation:german mp:12 drive:tracked armor:closed red_mp:yes; place Badger K2 id:b vca:se")
    plain("terrain K3 woods; start phase:MPh")
    plain.refuses("move b K3 dice:1,1,1,1", saying="ground_pressure")
    assert len(plain("define Badger ground_pressure:low; move b K3 dice:1,1,1,1").rolls) == 2


BOGGED_PAIR = "place M4 K5 id:a; mark a bogged; place {} K5 id:b; {}; start side:allied phase:MPh"


@pytest.mark.parametrize(("leader", "dice", "markers"), [("", "5,1", []), ("", "6,1", ["mired"]), ("9-1", "6,1", [])])
def test_d8_3_an_afv_that_helps_takes_1_off_and_leaves_both_ti(plain, leader, dice, markers):
    plain(BOGGED_PAIR.format(f"M4 leader:{leader}" if leader else "M4", "expose b"))
    plain(f"unbog a helper:b dice:{dice}")
    assert (plain["a"].markers, plain["b"].markers, plain["b"].mp_spent) == ([*markers, "ti"], ["ce", "ti"], 13)
    plain.refuses("move a K4")


@pytest.mark.parametrize(
    ("helper", "state", "why"),
    [("M4", "look", "CE"), ("T-34/85", "expose b; mark b motion", "Stopped"), ('"M3 ht"', "expose b", "weighs")],
)
def test_d8_3_who_cannot_help(plain, helper, state, why):
    plain(BOGGED_PAIR.format(helper, state))
    plain.refuses("unbog a helper:b dice:1,1", "D8.3", saying=why)
