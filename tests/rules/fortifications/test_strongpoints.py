"""Fortified building Locations (B23.9)."""

import pytest


@pytest.fixture
def keep(plain):
    plain("terrain K5 stone-building; place 4-4-7 K5 id:ivan nation:russian; place 4-6-7 K4 id:sq nation:german")
    return plain


def test_a_fortified_location_is_shut_until_its_squad_is_pinned(keep):
    keep("place fortified K5 side:allied; start phase:APh")
    assert keep("cover ivan K4").answer["tem"] == 4
    keep.refuses("move sq K5", "B23.922")
    keep("mark ivan pinned; move sq K5")
    assert keep["sq"].hex == "K5"


@pytest.mark.parametrize(("dice", "shown"), [("5,6", False), ("2,3,1,2", True)])
def test_a_hidden_fortified_location_shows_only_when_it_changes_a_result(keep, dice, shown):
    keep("place fortified K5 id:fort side:allied hidden; start phase:PFPh; as axis")
    assert keep("aim sq ivan").answer["drm"] == 3
    keep(f"fire sq ivan dice:{dice}")
    assert keep.game.called("fort")[0].hidden != shown


def test_an_advance_finds_a_hidden_fortified_location_shut(keep):
    keep("place fortified K5 id:fort side:allied hidden; start phase:APh; as axis; move sq K5")
    assert (keep["sq"].hex, keep.game.called("fort")[0].hidden) == ("K4", False)


def test_a_building_is_fortified_from_the_ground_up(keep):
    keep("terrain K5 stone-building floors:1")
    keep.refuses("place fortified K5h1 side:allied", "B23.912")


def test_a_big_gun_may_set_up_in_a_fortified_building(keep):
    keep.refuses('place "FlaK 18" K5 vca:se', "C2.7")
    keep('remove ivan; place fortified K5 side:axis; place "FlaK 18" K5 vca:se')


@pytest.mark.parametrize(("fortified", "flame"), [("", True), ("place fortified K5 side:allied", False)])
def test_a_fortified_location_is_slower_to_catch_fire(keep, fortified, flame):
    keep(f"terrain K5 wooden-building; place FT K4 id:ft holder:sq; {fortified}; start phase:PFPh")
    keep("fire ft ivan dice:1,2,3,4")
    assert ("K5" in keep.game.fires.flames) == flame


def test_b23_93_a_light_gun_sets_up_on_a_fortified_floor_and_stays_there(plain):
    plain("terrain K5 stone-building floors:1; place fortified K5; place T-34/85 K1 id:t34 vca:K2/L1")
    plain.refuses('place "PaK 40" K5h1 vca:K4/L4', "B23.423")
    plain('place fortified K5h1; place "PaK 40" K5h1 id:pak vca:K4/L4')
    plain.refuses('place "PaK 43" K5h1 vca:K4/L4', "B23.93")
    assert (plain["pak"].floor, plain["pak-crew"].floor) == (1, 1)
    plain("start phase:PFPh; aim pak t34; next")
    plain.refuses("move pak K4", "B23.93")


def test_b23_93_no_gun_sets_up_upstairs_in_wood(plain):
    plain("terrain K5 wooden-building floors:1; place fortified K5; place fortified K5h1")
    plain.refuses('place "PaK 40" K5h1 vca:K4/L4', "B23.93")
