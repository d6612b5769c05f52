"""Towing, hooking up and limbering Guns (C10.1, C10.2)."""

import pytest

from rules.scenario.victory_points import cvp

GUN = 'place "PaK 38" K3 id:gun vca:K4/L3'
HEAVY = 'place "15cm sIG 33" K3 id:gun vca:K4/L3'
HT = 'place "SPW 251/1" K3 id:ht vca:K4/L3'
IVAN = "place 4-4-7 K6 id:ivan nation:russian"
TOWED = f"{GUN}; {HT}; load gun ht"


@pytest.mark.parametrize(
    ("vehicle", "gun", "refused"),
    [
        ("SPW 250/1", "PaK 38", False),
        ("SPW 250/1", "PaK 40", True),
        ("Kfz 1", "PaK 38", False),
        ("PzIVH", "PaK 36", True),
    ],
)
def test_c10_1_the_t_number_is_no_more_than_the_m_number(plain, vehicle, gun, refused):
    plain(f'place "{vehicle}" K3 id:v; place "{gun}" K3 id:gun')
    assert plain.send("hook gun v").ok != refused


def test_c10_1_a_tow_costs_1_more_and_the_gun_goes_along(plain):
    plain(f"{TOWED}; start phase:MPh")
    assert plain("cost ht K4").answer["total"] == 2
    plain("move ht K4,K5")
    assert (plain["gun"].hex, plain["gun"].holder, plain["ht"].mp_spent) == ("K5", "gun-crew", 5)


@pytest.mark.parametrize(
    ("ground", "order"),
    [("hexside K3 K4 hedge", "K4"), ("terrain K4 woods", "K4 bypass:L3"), ("terrain A1 woods", "K2 reverse")],
)
def test_c10_1_no_hedge_bypass_or_reverse(plain, ground, order):
    plain(f"{ground}; {TOWED}; start phase:MPh")
    plain.refuses(f"move ht {order} dice:1,2", "C10.1")


def test_d8_21_a_tow_bogs_more_easily(plain):
    plain(f"terrain K4 woods; {TOWED}; start phase:MPh")
    assert "+1 towing a Gun" in plain("move ht K4 dice:1,2").text


def test_c10_1_a_gun_in_tow_neither_fires_nor_is_a_target(plain):
    plain(f"{TOWED}; {IVAN}; start phase:DFPh")
    plain.refuses("fire ivan gun dice:3,4", "C10.1")
    plain.refuses("aim gun ivan", "C10.1")


def test_c10_1_a_gun_is_lost_with_its_vehicle_and_scores(plain):
    plain(f"{TOWED}; start phase:MPh; eliminate ht dice:1,2,1,2")
    assert not plain.game.called("gun")
    assert cvp(plain.game, "allied") == 3 + 2


def test_a_gun_or_its_vehicle_may_be_taken_away_by_hand(plain):
    plain(f"{TOWED}; remove ht")
    assert plain["gun"].tow is None
    plain(f"{HT}; hook gun ht; put gun K5")
    assert (plain["ht"].pp, plain["gun-crew"].hex, plain["gun-crew"].holder) == (15, "K5", None)
    plain("put gun K3; hook gun ht; remove gun")
    assert plain["ht"].pp == 15


def test_c10_11_ex_a_circled_m_number_takes_two_thirds_and_limbering_first(plain):
    plain(f'{HEAVY}; place "SdKfz 7" K3 id:ht vca:K4/L3; {IVAN}; start phase:PFPh; limber gun')
    plain.refuses("fire gun-crew ivan dice:3,4", "C10.21")
    plain("next; hook gun ht")
    assert plain["ht"].mp_spent == -(-2 * plain.game.find("ht").figures.mp // 3)
    assert plain["ht"].pp == plain.game.find("ht").figures.pp - 8
    assert all(plain.has(each, "ti") for each in ("gun", "gun-crew", "ht"))


def test_c10_2_a_gun_that_is_not_qsu_must_be_limbered(plain):
    plain(f'{HEAVY}; place "SdKfz 7" K3 id:ht; start phase:MPh')
    plain.refuses("hook gun ht", "C10.2")
    plain.refuses("move gun K4 dice:1,1", "C10.2")
    plain.refuses("limber gun", "C10.21")


def test_c10_23_a_qsu_gun_is_never_limbered(plain):
    plain(TOWED)
    assert not plain.has("gun", "limbered")
    plain("unhook gun")
    plain.refuses("limber gun", "C10.23")


def test_c10_12_ex_it_is_unhooked_in_one_turn_and_unlimbered_in_the_next(plain):
    plain(f'{HEAVY}; place "SdKfz 7" K3 id:ht vca:K4/L3; load gun ht; {IVAN}; start phase:MPh')
    plain("unload gun vca:K2/L2; move ht L3")
    assert (plain["gun"].hex, plain["gun"].vca, plain["gun-crew"].holder) == ("K3", "K2/L2", None)
    assert plain.has("gun", "ti") and plain.has("gun-crew", "ti") and not plain.has("ht", "ti")


def test_c10_22_unlimbering_turns_the_gun_and_leaves_it_ti(plain):
    plain(f"{HEAVY}; limber gun; {IVAN}; start side:allied phase:DFPh")
    plain.refuses("aim gun ivan", "C10.21")
    plain("unlimber gun vca:K2/L2")
    assert plain.has("gun", "ti") and not plain.has("gun", "limbered")
    assert plain["gun"].vca == "K2/L2"


def test_c10_24_limbered_fire_is_left_to_the_players(plain):
    plain(f'place "2cm FlaK 38" K3 id:gun vca:K4/L3; limber gun; {IVAN}; start phase:PFPh')
    plain.refuses("fire gun ivan dice:3,4", "C10.24")


def test_c10_26_an_nm_gun_stays_as_it_began(plain):
    plain("define Fixed gun_type:ART gun:150 size:0 manhandling:2 no_movement:yes nation:german; place Fixed K3 id:gun")
    plain("start phase:PFPh")
    plain.refuses("limber gun", "C10.26")


def test_c10_13_ammunition_leaves_less_room(plain):
    plain(f'{GUN}; place "Kfz 1" K3 id:car vca:K4/L3; place LMG K3 holder:gun-crew; load gun car; start phase:MPh')
    assert (plain["car"].pp, plain["gun-crew"].holder) == (5, None)
    plain("move car K4; stop car")
    assert plain["gun"].holder is None
    plain.refuses("unhook gun", "C10.111")


def test_c10_13_a_laden_vehicle_has_no_room_for_the_ammunition(plain):
    plain(f'{GUN}; place "SPW 250/1" K3 id:ht; place 2-4-7 K3 id:hs nation:german; place LMG K3 holder:hs; load hs ht')
    plain.refuses("hook gun ht", "C10.13")


def test_c10_13_one_that_tows_takes_no_supply(plain):
    plain(f'{GUN}; place "SdKfz 7" K3 id:ht; hook gun ht; place "PzA III/IV" A1 id:hummel')
    plain.refuses("supply ht hummel ssr", "C10.13")


@pytest.mark.parametrize(("before", "order", "tow"), [("", "hook gun ht", None), ("hook gun ht;", "unhook gun", "ht")])
def test_d5_43_a_crew_that_is_pinned_at_the_work_fails(plain, before, order, tow):
    plain(f"{GUN}; {HT}; {IVAN}; {before} start phase:MPh; {order}")
    plain("fire ivan gun-crew dice:3,4,6,5")
    assert plain.has("gun-crew", "pinned")
    assert (plain["gun"].tow, plain["gun-crew"].holder) == (tow, None)


def test_d8_1_an_immobilized_truck_is_no_wreck_until_its_gun_is_unhooked(plain):
    plain(f'{GUN}; place "Opel 6700" K3 id:truck; hook gun truck; unload gun-crew; mark truck immobilized')
    plain("start phase:MPh")
    assert plain["truck"].kind == "vehicle"
    plain("unhook gun")
    assert (plain["truck"].kind, plain["gun"].holder) == ("wreck", "gun-crew")
