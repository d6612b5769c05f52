"""What throws Riders off, besides fire on the IFT, and how an AFV may come on."""

import pytest

from tests.support.cards import MARCH, lay

RIDING = "place PzIVH {0} id:pz vca:e; place 4-6-7 {0} id:sq nation:german; load sq pz rider"


def test_d6_21_riders_do_not_come_on_through_woods(bare):
    lay(bare, MARCH)("put post1 R1; terrain A5 woods; start; load column1 column-afv1 rider; next to:MPh")
    bare.refuses("move column-afv1 A5 dice:2,2", "D6.21")
    assert "off board" in bare("unload column1").text
    bare("move column-afv1 A5 dice:2,2")


@pytest.mark.parametrize(("terrain", "hex"), [("orchard", "GG5"), ("grain", "off")])
def test_d6_21_riders_bail_out_before_leaving_the_map_through_an_obstacle(plain, terrain, hex):
    plain(f"terrain GG5 {terrain}; {RIDING.format('GG5')}; start phase:MPh; move pz off dice:2,2")
    assert (plain["pz"].hex, plain["sq"].hex) == ("off", hex)


def test_d7_11_riders_who_must_bail_out_add_nothing_to_an_overrun(plain):
    plain(f"terrain L5 woods; {RIDING.format('K5')}; place 4-4-7 L5 nation:russian; start phase:MPh")
    plain.refuses("cost pz,sq L5 overrun", "D6.21")
    plain.refuses("move pz,sq L5 overrun dice:2,2,2,2,6,5", "D6.21")
    assert plain("move pz L5 overrun dice:2,2,2,2,6,5").answer["fp"] == 16


def test_a2_52_an_afv_may_come_on_ce_and_still_button_up_in_that_mph(bare):
    lay(bare, MARCH)("put post1 R1; start; expose column-afv1; next to:MPh; move column-afv1 A5")
    assert bare.has("column-afv1", "ce")
    bare("button column-afv1")
    bare.refuses("expose column-afv1", "D5.33")


@pytest.mark.parametrize(("check", "holder"), [("2,2", "pz"), ("3,4", None), ("5,5", None)])
def test_d6_23_riders_whom_wp_pins_or_breaks_bail_out(plain, check, holder):
    plain(f"{RIDING.format('K5')}; battery 105 nation:russian observer:K1 level:2 ammo:wp")
    plain(f"place FFE2 K5 battery:arty ffe:wp; start side:allied phase:PFPh; call arty dice:3,4,{check},2,2")
    assert plain["sq"].holder == holder


@pytest.mark.parametrize(("check", "holder"), [("2,2", "pz"), ("5,5", None)])
def test_d6_23_so_do_riders_who_fail_any_other_check(plain, check, holder):
    plain(f"{RIDING.format('K5')}; start phase:PFPh; check sq dice:{check},2,2")
    assert plain["sq"].holder == holder


@pytest.mark.parametrize("state", ["shocked", "uk"])
def test_c7_42_riders_get_off_a_shocked_afv_but_passengers_stay_in(plain, state):
    plain(f"{RIDING.format('K5')}; place SPW251/1 K7 id:ht; place 4-6-7 K7 id:men nation:german; load men ht")
    plain(f"mark pz {state}; mark ht {state}; start phase:MPh")
    plain.refuses("unload men", "C7.42")
    plain("unload sq; move sq K4")
    assert (plain["sq"].mp_spent, plain["pz"].mp_spent) == (2, 0)


def test_c7_42_they_may_do_so_in_the_mph_in_which_it_is_shocked(plain):
    plain(f"{RIDING.format('K5')}; start phase:MPh; move pz L5; mark pz shocked; unload sq")
    assert (plain["sq"].holder, plain["sq"].mp_spent) == (None, 2)
