"""Getting in and out of vehicles in a battle (D5, D6)."""

import pytest

DOWN = [f"K{row}" for row in range(3, 11)]


@pytest.fixture
def ht(plain):
    """A halftrack of 16 MP, a squad and a leader beside it, and an enemy."""
    plain('place "SPW 251/1" K2 id:ht vca:K3/L2; place 4-6-7 K2 id:sq nation:german')
    plain("place 8-0 K2 id:ldr nation:german; place 4-4-7 G3 id:ivan nation:russian")
    return plain


@pytest.fixture
def pz(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; place 4-4-7 G3 id:ivan nation:russian")
    return plain


@pytest.mark.parametrize(
    ("script", "ids", "spent"),
    [
        ("", "sq", 8),
        ("place HMG K1 holder:sq; place LMG K1 holder:sq", "sq", 16),
        ("place HMG K1 holder:sq; place LMG K1 holder:sq", "sq,ldr", 12),
    ],
)
def test_d6_4_ex_boarding_leaves_a_quarter_for_each_mf(ht, script, ids, spent):
    ht(f"put sq,ldr K1; {script}; start phase:MPh; move {ids} K2; load {ids} ht")
    assert (ht["ht"].mp_spent, ht["sq"].mp_spent, ht["sq"].holder) == (spent, 2, "ht")


def test_d6_4_only_the_slowest_boarder_counts(ht):
    ht("put ldr K4; start phase:MPh; load sq ht")
    assert ht["ht"].mp_spent == 4
    ht("move ldr K2; load ldr ht; move ht K3")
    assert (ht["ht"].mp_spent, ht["sq"].hex, ht["ldr"].hex) == (14, "K3", "K3")


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("start phase:APh", "D6.4"),
        ("start side:allied phase:MPh", "D6.4"),
        ("put sq K3; start phase:MPh; move ht K3; stop ht", "D6.4"),
        ("mark ht motion; start phase:MPh; stop ht", "D6.4"),
        ("put sq,ldr K6; start phase:MPh; move sq,ldr K2", "D6.4"),
        ("put sq K3; start phase:MPh; move sq K2 double", "A4.5"),
        ("put sq K3; start phase:MPh; move sq K2 assault", "A4.61"),
        ("put sq K3; start phase:MPh; move sq K2; move ldr K1", "A4.2"),
        ("start phase:MPh; mark sq pinned", "A4.1"),
        ("start phase:MPh; mark sq prep-fire", "A4.1"),
        ("mark ht abandoned; start phase:MPh", "D5.42"),
    ],
)
def test_d6_4_when_nobody_boards(ht, script, rule):
    ht(script)
    ht.refuses("load sq ht", rule)


@pytest.mark.parametrize(("dice", "holder"), [("3,3", "ht"), ("3,4", None), ("4,4", None)])
def test_d5_43_ex_a_boarder_that_is_pinned_or_broken_stays_outside(ht, dice, holder):
    ht("remove ldr; put ivan K6; start phase:MPh; load sq ht")
    assert ht("aim ivan sq").answer["drm"] == 0  # The halftrack's +1 offsets FFNAM.
    ht(f"fire ivan sq dice:2,4,{dice}")
    assert ht["sq"].holder == holder


def test_d5_43_a_boarder_is_aboard_once_anything_else_moves(ht):
    ht("start phase:MPh; load sq ht; move ht K3")
    ht.refuses("aim ivan sq", "D6.1")


def test_d5_43_ex_a_boarder_is_not_lost_with_the_vehicle(ht):
    ht("start phase:MPh; load sq ht; eliminate ht burn")
    assert ht["sq"].holder is None


@pytest.mark.parametrize(
    ("script", "expected"), [("start phase:MPh; load sq t", -1), ("load sq t; start phase:MPh; unload sq", -2)]
)
def test_d6_5_ffmo_is_only_for_getting_out_of_an_unarmored_vehicle(ht, script, expected):
    ht(f"remove ht; place Blitz K2 id:t; {script}")
    assert ht("aim ivan sq").answer["drm"] == expected


@pytest.mark.parametrize(("mp", "mf"), [(0, 1), (1, 2), (4, 2), (5, 3), (8, 3), (12, 4)])
def test_d6_5_getting_out_costs_by_the_quarter(ht, mp, mf):
    ht(f"load sq,ldr ht; start phase:MPh; spend ht {mp}; unload sq,ldr")
    assert (ht["sq"].mp_spent, ht["ldr"].mp_spent, ht["ht"].mp_spent) == (mf, mf, mp + 4)
    ahead = [ht(f"why move sq,ldr {','.join(DOWN[:far])}").answer["allowed"] for far in range(1, 5)]
    assert sum(ahead) == 4 - mf


def test_d6_5_the_quarter_is_rounded_up(pz):
    pz("place 4-6-7 K2 id:sq nation:german; load sq pz rider; start phase:MPh; unload sq")
    assert pz["pz"].mp_spent == 4


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("start phase:APh", "D6.4"),
        ("start side:allied phase:MPh", "D6.5"),
        ("start phase:MPh; move ht K3", "D6.5"),
        ("start phase:MPh; spend ht 12.5", "D6.5"),
        ("start phase:MPh; move ht K3; move ldr K1", "A4.2"),
        ("start phase:MPh; mark ht stunned", "D5.34"),
        ("mark sq broken; start phase:MPh", "D6.1"),
    ],
)
def test_d6_5_when_nobody_gets_out(ht, script, rule):
    ht(f"load sq ht; {script}")
    ht.refuses("unload sq", rule)


def test_d6_5_a_vehicle_and_those_who_got_out_share_one_mph(ht):
    ht("load sq ht; start phase:MPh; unload sq; move sq K1; move ht K3")
    ht.refuses("move sq J1 double", "A4.5")
    ht("move sq J1; move ht K4; move ldr L2")
    ht.refuses("move sq J2", "A4.2")
    ht.refuses("move ht K5", "A4.2")


def test_d6_5_those_who_leave_a_vehicle_that_prep_fired_stay_in_its_hex(ht):
    ht("load sq ht; start phase:PFPh; fire ht ivan dice:6,5; next; unload sq")
    assert ht["ht"].mp_spent == 0
    ht.refuses("move sq K1", "A4.2")


def test_d6_5_those_who_get_out_among_the_enemy_do_not_advance(ht):
    ht("load sq ht; put ivan K3; start phase:MPh; move ht K3; stop ht; unload sq; next to:APh")
    ht.refuses("move sq K4", "A4.7")


def test_d6_1_a_broken_passenger_gets_out_in_a_rtph(ht):
    ht("load sq ht; mark sq broken; start phase:RtPh; unload sq")
    ht.refuses("rout sq", saying="already")


def test_set_up_and_off_board_cost_nothing(ht):
    ht("load sq ht; unload sq; put ht,ldr off; start phase:PFPh; load ldr ht; unload ldr; next to:MPh")
    assert ht("why move sq K3,K4,K5,K6,K7,K8 double").answer["allowed"]
    assert ht("why move ldr A1,A2,A3,A4,A5,A6").answer["allowed"]


@pytest.mark.parametrize(("weapons", "fits"), [("HMG LMG", True), ("HMG LMG LMG", False)])
def test_d6_1_weapons_take_room(ht, weapons, fits):
    ht("; ".join(f"place {weapon} K2 holder:sq" for weapon in weapons.split()))
    assert ht("why load sq ht").answer["allowed"] == fits


@pytest.mark.parametrize(
    ("date", "vehicle", "unit", "allowed"),
    [
        ("12/1941", '"T-34 M41"', "4-4-7 nation:russian", False),
        ("1/1942", '"T-34 M41"', "4-4-7 nation:russian", True),
        ("12/1942", "PzIVH", "4-6-7 nation:german", False),
        ("1/1943", "PzIVH", "4-6-7 nation:german", True),
        ("1/1943", '"PSW 222"', "2-4-7 nation:german", False),
        ("1/1943", '"PSW 222"', "8-0 nation:german", True),
        ("1/1943", '"Carrier A"', "4-5-7 nation:british", False),
        ("1/1943", '"Carrier A"', "2-4-7 nation:british", True),
    ],
)
def test_d6_2_who_may_ride_on_what(bare, date, vehicle, unit, allowed):
    bare(f"new ground:plain date:{date}; place {vehicle} K2 id:v; place {unit.replace(' ', ' K2 id:u ')}")
    assert bare("why load u v rider").answer["allowed"] == allowed


@pytest.fixture
def riding(pz):
    pz("place 4-6-7 K2 id:sq nation:german; place LMG K2 id:lmg holder:sq; load sq pz rider")
    return pz


@pytest.mark.parametrize(
    ("dice", "squad", "lmg"),
    [("3,3,3", ["prep-fire"], []), ("3,3,4", ["prep-fire"], ["malfunctioned"]), ("4,4", ["broken", "dm"], None)],
)
def test_d6_21_riders_bail_out_when_the_turret_turns(riding, dice, squad, lmg):
    riding(f"start phase:MPh; spend pz 1 tca:L2/L1 dice:{dice}")
    assert (riding["sq"].holder, riding["sq"].markers) == (None, squad)
    assert (riding["lmg"].markers if "lmg" in riding else None) == lmg
    riding.refuses("move sq K1")


def test_d6_21_riders_stay_on_when_the_hull_turns(riding):
    riding("start phase:MPh; move pz L1")
    assert riding["sq"].holder == "pz"


@pytest.mark.parametrize(("script", "dice", "hex"), [("", "dice:3,3,3", "K3"), ("hexside K3 K4 road", "", "K4")])
def test_d6_21_an_orchard_sweeps_riders_off(riding, script, dice, hex):
    riding(f"terrain K4 orchard; {script}; start phase:MPh; move pz K3,K4 {dice}")
    assert (riding["pz"].hex, riding["sq"].hex) == ("K4", hex)


def test_d6_24_a_pinned_rider_bails_out(riding):
    riding("start phase:MPh; move pz K3; fire ivan pz dice:3,4,4,4,3,3,3")
    assert riding["sq"].holder is None and "Bails Out" in riding.last.text


def test_d6_84_a_carrier_stays_ce(plain):
    plain('place "Carrier A" K2 id:c')
    plain.refuses("button c", "D6.84")


@pytest.mark.parametrize(
    "script",
    [
        "start phase:PFPh",
        "start side:allied phase:MPh",
        "start phase:MPh; move pz K3; stop pz",
        "mark pz motion; start phase:MPh",
        "start phase:PFPh; fire pz K5 weapon:cmg dice:6,5; next",
        "start phase:MPh; mark pz shocked",
    ],
)
def test_d5_41_when_a_crew_may_not_leave(pz, script):
    pz(script)
    pz.refuses("abandon pz", "D5.41")


def test_d5_41_leaving_takes_all_the_mf_but_not_the_advance(pz):
    pz("start phase:MPh; abandon pz")
    pz.refuses("move pz-crew K1", "A4.2")
    assert pz("next to:APh; move pz-crew K1").state["counters"]["pz-crew"]["markers"] == []


def test_d5_1_a_driver_never_leaves(plain):
    plain("place Blitz K2 id:t; start phase:MPh")
    plain.refuses("abandon t", "D5.1")


def test_d6_631_a_halftracks_weapons_are_left_to_the_players(ht):
    assert "D6.631" in ht("load sq ht; start phase:MPh; abandon ht").rules


@pytest.mark.parametrize("script", ["unload sq", "load ldr ht", "abandon ht"])
def test_d5_43_the_game_waits_for_first_fire(ht, script):
    ht(f"load sq ht; start phase:MPh; as axis; {script}")
    assert ht.game.waits_on_a_step


def test_d5_5_a_failed_check_is_reported_as_forced(pz):
    pz("start side:allied phase:PFPh")
    pz.refuses("abandon pz forced", "D5.5")
    assert "abandon pz forced" in pz("mark pz immobilized").text
    pz("abandon pz forced")
    assert pz("aim ivan pz-crew").answer["drm"] == -1
    pz("mark pz-crew pinned")
    assert pz("aim ivan pz-crew").answer["drm"] == 1


def test_d5_6_and_d6_9_survivors_have_no_mf_and_draw_first_fire(ht):
    ht("load sq ht; start phase:MPh; move ht K3; eliminate ht dice:1,2,1,2")
    for id in ("sq", "ht-crew"):
        assert ht(f"aim ivan {id}").answer["drm"] == -1
        ht.refuses(f"move {id} K4", "A4.2")


@pytest.mark.parametrize(("script", "markers"), [("", []), ("move pz K3", ["prep-fire"])])
def test_d5_8_the_crew_of_a_vehicle_that_moved_does_not_fire(pz, script, markers):
    pz(f"start phase:MPh; {script}; eliminate pz dice:1,2")
    assert pz["pz-crew"].markers == markers


def test_d5_311_a_broken_crew_routs_no_farther_than_its_hex(pz):
    pz("put ivan A10; terrain K4 woods; mark pz broken; start phase:RtPh; next")
    assert pz["pz-crew"].hex == "K2"


def test_the_computer_stops_to_let_its_passengers_out(ht):
    ht("load sq,ldr ht; mark ht motion; start phase:MPh")
    for order in ("stop ht", "unload sq,ldr"):
        assert ht("hint ht").answer["advice"] == order
        ht(order)


def test_d6_9_only_a_broken_passenger_adds_one_and_its_weapon_goes_with_it(ht):
    ht("place LMG K2 id:lmg holder:sq; load sq,ldr ht; mark sq broken; mark ht shocked; start")
    ht("eliminate ht dice:2,3,2,3,2,3")
    assert [id in ht for id in ("ht-crew", "sq", "lmg", "ldr")] == [False, False, False, True]


def test_d5_33_hatches_change_once_in_a_phase_and_not_after_firing(pz):
    pz("start phase:PFPh")
    pz.refuses("expose pz", "D5.33")
    pz("next; expose pz")
    pz.refuses("button pz", "D5.33")
    pz("next to:APh; button pz")
    assert not pz.has("pz", "ce")


@pytest.mark.parametrize(("script", "expected"), [("", 2), ("terrain K2 woods", 2), ("load sq ht", 2)])
def test_d5_31_those_who_are_ce_have_plus_two_and_no_tem_besides(ht, script, expected):
    ht(f"remove ldr; {script}; start side:allied phase:PFPh")
    assert ht("aim ivan ht").answer["drm"] == expected


def test_d5_2_an_open_top_starts_ce_and_a_closed_one_bu(ht):
    ht("place PzIVH K5 id:pz")
    assert (ht.has("ht", "ce"), ht.has("pz", "ce")) == (True, False)


def test_d6_7_a_trucks_passengers_suffer_the_same_dr(ht):
    ht("remove ht; remove ldr; place Blitz K2 id:t; load sq t; start side:allied phase:PFPh; fire ivan t dice:3,4,4,4")
    assert ht.has("sq", "pinned")


def test_d6_84_a_stunned_carriers_crew_can_still_be_hit(pz):
    pz('place "Carrier A" K4 id:c side:axis; start side:allied phase:PFPh; mark c stunned')
    assert pz.has("c", "ce") and pz("aim ivan c").answer["drm"] == 2


def test_d6_82_a_carriers_crew_is_announced(plain):
    assert "D6.82" in plain('place "Carrier A" K2 id:c; start side:allied phase:MPh; abandon c').rules


@pytest.mark.parametrize(("dice", "result"), [("3,3", "eliminated"), ("3,4", "immobilized"), ("4,4", "none")])
def test_d6_71_a_truck_is_immobilized_only_on_the_number(plain, dice, result):
    assert plain(f"place Blitz K2 id:t; start; tokill t 7 dice:{dice}").answer["result"] == result


@pytest.mark.parametrize(
    ("script", "passed"),
    [
        ("load sq ht", True),
        ("load sq ht; mark ht motion", False),
        ("load boss ht", True),
        ("load boss ht; button ht", False),
    ],
)
def test_d6_651_a_leader_helps_across_the_side_of_a_vehicle_at_rest(ht, script, passed):
    ht(f"remove ldr; place 9-1 K2 id:boss nation:german; {script}; start")
    assert ht("check sq tc dice:4,4").answer["passed"] == passed


def test_a_rider_outlives_its_vehicles_removal(riding):
    riding("start phase:MPh; remove pz")
    assert riding("move sq K1").state["counters"]["sq"]["hex"] == "K1"


def test_d5_6_residual_fp_on_survivors_is_announced(pz):
    pz("place 4-6-7 K2 id:sq nation:german; start phase:MPh; move sq K3; fire ivan sq dice:6,5; move pz K3")
    assert "Residual FP in K3 was there before" in pz("eliminate pz dice:1,2").text


def test_d6_21_the_way_to_a_far_hex_keeps_riders_on(riding):
    riding("terrain K4 orchard; start phase:MPh; move pz K5")
    assert (riding["sq"].hex, riding["sq"].holder) == ("K5", "pz")


def test_d6_21_riders_bail_out_before_the_afv_drives_out_of_woods(riding):
    riding("terrain K2 woods; start phase:MPh; move pz K3 dice:3,3,1")
    assert (riding["sq"].hex, riding["sq"].holder, riding["pz"].hex) == ("K2", None, "K3")


def test_d6_24_riders_roll_before_the_bog_check(riding):
    riding("terrain K3 woods; start phase:MPh; move pz K3 dice:3,3,1,6,6")
    assert [roll.purpose for roll in riding.reply.rolls] == ["Morale check", "Bail Out", "Bog Check"]


def test_d6_2_a_tankette_takes_no_riders(plain):
    plain("place T-70 K2 id:tt; place 4-4-7 K2 id:sq nation:russian")
    plain.refuses("load sq tt rider", "D6.2")
