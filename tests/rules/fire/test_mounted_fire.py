"""Fire by passengers and Riders (D6)."""

import pytest

SQUAD = "place 4-6-7 K2 id:sq nation:german; place LMG K2 id:lmg holder:sq; place 4-4-7 K6 id:ivan nation:russian"
HALFTRACK = f'place "SPW 251/1" K2 id:v vca:K3/L2; {SQUAD}; load sq v'
TRUCK = f'place "Opel 6700" K2 id:v vca:K3/L2; {SQUAD}; load sq v'
TANK = f"place PzIVH K2 id:v vca:K3/L2; {SQUAD}; load sq v rider"
MISS = "dice:6,5"


@pytest.mark.parametrize(
    ("aboard", "then", "fp"),
    [
        (HALFTRACK, "start phase:PFPh", 4),
        (HALFTRACK, "start phase:AFPh", 2),
        (HALFTRACK, "start phase:MPh", 2),
        (HALFTRACK, "start phase:MPh; move v K3", 1),
        (HALFTRACK, "start phase:MPh; move v K3; stop v", 2),
        (HALFTRACK, "mark v motion; start side:allied phase:DFPh", 2),
        (TRUCK, "start phase:PFPh", 2),
        (TRUCK, "start phase:MPh", 1),
        (TANK, "start side:allied phase:DFPh", 2),
        (TANK, "mark v motion; start side:allied phase:DFPh", 1),
    ],
)
def test_d6_1_d6_22_d6_63_d6_72_what_halves_fire_from_aboard(plain, aboard, then, fp):
    assert plain(f"{aboard}; {then}; aim sq ivan").answer["fp"] == fp


def test_d6_1_a_passenger_fires_only_light_weapons(plain):
    plain(f"{HALFTRACK}; place MMG K2 id:mmg holder:sq; place T-70 K3 id:tank vca:K2/L2; start phase:PFPh")
    assert plain("aim sq,lmg ivan").answer["fp"] == 7
    plain.refuses("aim mmg ivan", "D6.1")
    plain.refuses("aim sq tank weapon:pf", "C13.81", saying="Desperation")


def test_d6_22_a_rider_uses_no_sw(plain):
    plain(f"{TANK}; start phase:PFPh")
    plain.refuses("aim sq,lmg ivan", "D6.22")


@pytest.mark.parametrize("down", ["button v", "mark sq pinned"])
def test_d6_62_a_passenger_must_be_ce_to_fire(plain, down):
    plain(f"{HALFTRACK}; {down}; start phase:PFPh")
    plain.refuses("aim sq ivan", "D6.62")


def test_d6_61_a_bu_passenger_returns_fire_from_above(plain):
    plain(f"{HALFTRACK}; button v; terrain K3 open level:2; put ivan K3; start phase:PFPh")
    assert plain("aim sq ivan").answer["fp"] == 4


def test_d_3_prep_fire_from_aboard_keeps_the_vehicle_and_the_firer_where_they_are(plain):
    plain(f"{HALFTRACK}; start phase:PFPh; fire sq ivan {MISS}; fire v ivan {MISS}; next")
    plain.refuses("move v K3", "D.3")
    plain.refuses("unload sq", "D.3")


def test_d_3_nobody_fires_later_from_a_vehicle_that_has_prep_fired(plain):
    plain(f"{HALFTRACK}; start phase:PFPh; fire v ivan {MISS}; next")
    plain.refuses("aim sq ivan", "D.3")
    plain("next to:AFPh")
    plain.refuses("aim sq ivan", "D.3")


def test_d3_31_fire_from_aboard_in_the_mph_is_the_vehicles_fire_too(plain):
    plain(f"{HALFTRACK}; start phase:MPh; fire sq ivan {MISS}")
    assert plain.has("sq", "bounding-fire")
    plain.refuses("unload sq", "D6.5")
    plain("next to:AFPh")
    plain.refuses("aim v ivan", "D3.31")
    plain.refuses("aim lmg ivan", "D3.31")


def test_d6_5_a_unit_does_not_board_and_fire_in_one_mph(plain):
    plain(f'place "SPW 251/1" K2 id:v vca:K3/L2; {SQUAD}; start phase:MPh; load sq v; move v K3; stop v')
    plain.refuses("aim sq ivan", "D6.5")
    assert plain("next to:AFPh; aim sq ivan").answer["fp"] == 2


def test_d6_64_a_halftrack_joins_its_passengers_infantry_and_other_halftracks(plain):
    plain(f'{HALFTRACK}; place 4-6-7 L2 id:b nation:german; place "SPW 251/1" L2 id:w vca:K3/L3; start phase:PFPh')
    assert [plain(f"aim {who} ivan").answer["fp"] for who in ("v,sq,lmg", "v,b", "sq,b", "v,w")] == [10, 7, 8, 6]
    plain(f"fire v,w ivan {MISS}")
    assert plain.has("v", "prep-fire")
    assert plain.has("w", "prep-fire")
    plain.refuses("aim w,b ivan", "C2.24")


@pytest.mark.parametrize("aboard", [TRUCK, TANK])
def test_d6_64_riders_and_a_trucks_passengers_join_nobody_on_foot(plain, aboard):
    plain(f"{aboard}; place 4-6-7 K2 id:b nation:german; start phase:PFPh")
    plain.refuses("aim sq,b ivan", "D6.64")
    plain(f"fire b ivan {MISS}; fire sq ivan {MISS}")  # Nor need they.


def test_d6_64_riders_fire_with_the_aamg_alone(plain):
    plain("place M4 K2 id:v vca:K3/L2; place 6-6-6 K2 id:sq nation:american; load sq v rider")
    plain("place 4-6-7 K5 id:foe nation:german; expose v; start side:allied phase:PFPh")
    assert plain("aim v,sq foe").answer["fp"] == 3 + 4
    plain.refuses("aim v,sq foe weapon:cmg", "D6.64")


def test_a9_71_one_random_selection_takes_in_the_vehicles_mg_and_the_sw(plain):
    plain(f"{HALFTRACK}; start phase:PFPh; fire v,sq,lmg ivan dice:6,6,5,3")
    assert plain.has("v", "aamg-malfunctioned")
    assert not plain.has("lmg", "malfunctioned")


def test_d6_65_a_leader_aboard_directs_those_outside_only_from_a_halftrack_at_rest(plain):
    plain(f"{HALFTRACK}; place 9-1 K2 id:ldr nation:german; load ldr v; place 4-6-7 K3 id:b nation:german")
    plain("place 4-6-7 K2 id:c nation:german; start phase:PFPh")
    assert plain("aim c,ldr ivan").answer["drm"] == -1
    plain("next; move v K3; next to:AFPh")
    assert plain("aim sq,ldr ivan").answer["drm"] == -1
    plain.refuses("aim b,ldr ivan", "D6.65")


@pytest.mark.parametrize(("hatches", "drm"), [("button", 0), ("expose", 2)])
def test_d6_23_the_drm_is_the_riders_if_only_they_are_exposed(plain, hatches, drm):
    assert plain(f"{TANK}; {hatches} v; start side:allied phase:PFPh; aim ivan v").answer["drm"] == drm


def test_fire_from_aboard_is_left_to_the_players_on_an_own_board(t):
    t(f"{HALFTRACK}; start phase:PFPh")
    t.refuses("fire sq ivan", saying="I do not handle fire by sq from aboard")


def test_b9_3_riders_have_no_tem_from_a_wall(plain):
    assert plain(f"{TANK}; hexside K2 K3 wall; start side:allied phase:PFPh; aim ivan v").answer["drm"] == 0


def test_c5_3_a_passengers_piat_takes_case_c_on_the_move(plain):
    plain('place "M3 ht" K2 id:v vca:K3/L2; place 4-5-7 K2 id:sq nation:british; place PIAT K2 id:piat holder:sq')
    plain("load sq v; place PzIVH K4 id:pz vca:K3/L3; start side:allied phase:PFPh")
    still = plain("aim piat pz").answer["drm"]
    assert plain("next; aim piat pz").answer["drm"] == still + 2
