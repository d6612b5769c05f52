"""What a VASL save has stacked on a vehicle, other than Infantry: a Gun in tow, or an Armor Leader."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.archives import archive
from tests.support.saves import gun, marker, pixel, squad, vehicle, vsav

K5 = pixel("K5")
PAK, CREW = gun("50L AT PaK 38", at=K5), squad(at=K5, shows="2-2-8 Icr")


def imported(t, *stacks):
    Path("a.vsav").write_bytes(vsav(*stacks, boards=["4"]))
    return t("import a.vsav").text


def leader(nation="ge", *, hidden=False):
    return replace(marker("9-1 AL", K5, hidden=hidden), image=f"{nation}/{nation}al91")


@pytest.fixture
def battle(bare):
    Path("bd04").write_bytes(archive("04", ""))
    bare("new boards:4 date:7/1944; import bd04")
    return bare


def test_a_gun_on_a_vehicle_is_in_tow_and_its_crew_aboard(battle):
    imported(battle, [vehicle("SPW 251/1", at=K5), CREW, PAK])
    assert (battle["gun1"].tow, battle["crew1"].holder, battle["gun1"].markers) == ("ht1", "ht1", [])


def test_a_gun_under_a_vehicle_is_not(battle):
    imported(battle, [CREW, PAK, vehicle("SPW 251/1", at=K5)])
    assert (battle["gun1"].tow, battle["crew1"].holder) == (None, None)


def test_a_gun_that_its_vehicle_cannot_tow_comes_in_unhooked_with_its_crew(battle):
    assert "has no T#" in imported(battle, [vehicle("PzKw IVH", at=K5), CREW, PAK])
    assert (battle["gun1"].tow, battle["crew1"].holder) == (None, None)


def test_an_own_board_tows_nothing_and_says_so(t):
    assert "load gun1 ht1" in imported(t, [vehicle("SPW 251/1", at=K5), CREW, PAK])


@pytest.mark.parametrize(("nation", "on_top", "grade"), [("ge", True, "9-1"), ("ge", False, None), ("ru", True, None)])
def test_an_armor_leader_leads_the_friendly_afv_under_him(t, nation, on_top, grade):
    stack = [vehicle("PzKw IVH", at=K5), leader(nation)]
    said = imported(t, stack if on_top else stack[::-1])
    t("as allied; look")
    assert (t["afv1"].leader, "Left out Armor Leaders" in said) == (grade, not grade)


def test_a_hidden_armor_leader_is_a_secret(t):
    imported(t, [vehicle("PzKw IVH", at=K5, hidden=True), leader(hidden=True)])
    assert t["axis1"].leader == "9-1"
    assert "9-1" not in t("unmark axis1 hidden; as allied; log 99").text
    assert [each["leader"] for each in t.last.state["counters"].values()] == [None]
