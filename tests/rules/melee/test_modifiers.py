"""Close Combat by unusual units, and the notices of what is left out of it."""

import pytest

from tests.support.fighting import DUEL, MISS, end_ccph

GERMAN, RUSSIAN = "nation:german", "nation:russian"


@pytest.mark.parametrize(
    ("unit", "drm"),
    [
        ("4-6-7 K4 id:x", 0),
        (f"4-3-6 K4 id:x {GERMAN}", 1),
        ("3-4-7 K4 id:x nation:italian", 1),
        ("4-4-8 K4 id:x nation:italian", 0),
        ("5-4-8 K4 id:x nation:finnish", -1),
        (f"hero K4 id:x {GERMAN}", -1),
    ],
)
@pytest.mark.parametrize("short", [0, 1])
def test_lax_and_stealthy_troops_in_an_ambush(plain, unit, drm, short):
    plain(f"terrain K5 woods; place 4-4-7 K5 {RUSSIAN}; place {unit}; start phase:APh; move x K5; next")
    text = end_ccph(plain, "2", str(5 + drm - short), MISS, MISS).text
    assert ("springs" in text) == (not short)


@pytest.mark.parametrize(("smc", "drm"), [("hero", -1), ("8-0", 0)])
def test_a_hero_takes_one_off_an_attack_on_a_vehicle(plain, smc, drm):
    plain(f"place 4-6-7 K5 id:sq; place {smc} K5 id:x {GERMAN}; place T-34/85 K5 id:t; start phase:CCPh")
    assert plain(f"cc sq,x t dice:{MISS}").answer["drm"] == drm


def test_an_abandoned_afv_counts_as_ce_and_immobile(plain):
    plain("place 4-6-7 K5 id:sq; place T-34/85 K5 id:t; mark t abandoned; start phase:CCPh")
    assert plain(f"cc sq t dice:{MISS}").answer["drm"] == -3


def test_an_unarmed_unit_has_1_fp_and_cannot_attack_a_vehicle(plain):
    plain(f"{DUEL}; place T-70 K5 id:t; mark sq unarmed; start phase:CCPh")
    plain.refuses("cc sq t", "A20.5")
    assert plain("remove t; cc sq foe").answer["odds"] == "1-4"


@pytest.mark.parametrize(("dice", "berserk"), [("2,2", False), (MISS, True)])
def test_a_berserk_unit_calms_down_once_its_enemies_are_dead(plain, dice, berserk):
    plain(f"{DUEL}; mark sq berserk; start phase:CCPh")
    end_ccph(plain, dice, MISS)
    assert plain.has("sq", "berserk") == berserk


def test_an_11_does_not_jam_a_vehicles_mg(plain):
    plain(f"place Panther K5 id:pz; place 4-4-7 K5 {RUSSIAN}; start phase:CCPh")
    end_ccph(plain, MISS)
    assert plain["pz"].markers == []


def test_a_withdrawal_takes_no_drm_and_drops_what_is_over_the_ipc(plain):
    plain(f"{DUEL}; place HMG K5 id:hmg holder:sq; place LMG K5 id:lmg holder:sq; mark sq melee; start phase:CCPh")
    plain.refuses("cc sq withdraw:K4 drm:1", saying="no roll")
    plain("cc sq withdraw:K4")
    end_ccph(plain, MISS)
    assert [plain[id].hex for id in ("sq", "lmg", "hmg")] == ["K4", "K4", "K5"]


@pytest.mark.parametrize(
    ("unit", "date", "rule"),
    [
        ("4-6-7", "1/1944", None),
        ("3-4-7 nation:romanian", "6/1943", None),
        ("3-4-7 nation:romanian", "7/1943", "A25.87"),
    ],
)
def test_an_atmm_is_named_from_its_date(bare, unit, date, rule):
    bare(f"new ground:plain dice:table date:{date}; place {unit} K5 id:sq; place T-70 K5 id:t; start phase:CCPh")
    assert set(bare(f"cc sq t dice:{MISS}").rules) & {"C13.7", "A25.87"} == {rule} - {None}


@pytest.mark.parametrize(
    ("hatch", "told"), [("look", True), ("expose pz", False), ("remove pz; place PzIVH K5", False)]
)
def test_a_close_defence_weapon_is_named_for_a_buttoned_german_tank(plain, hatch, told):
    plain(f"place Panther K5 id:pz; place 4-4-7 K5 {RUSSIAN}; {hatch}; start phase:CCPh")
    assert ("A11.622" in end_ccph(plain, MISS).rules) == told


@pytest.mark.parametrize(("squads", "crowded"), [(3, False), (4, True)])
def test_an_overstacked_side_is_worse_off_both_ways(plain, squads, crowded):
    plain(f"{DUEL}; " + "place 4-6-7 K5; " * (squads - 1) + "start phase:CCPh; cc sq foe")
    text = end_ccph(plain, MISS, MISS).text
    assert ("(+1 overstacked)" in text, "(-1 overstacked target)" in text) == (crowded, crowded)


def test_a_tank_that_fights_with_its_cmg_loses_its_acquisition(plain):
    plain("place Panther K5 id:pz vca:se; place T-70 K9 id:t vca:ne; start phase:PFPh; fire pz t drm:3 dice:6,5")
    plain(f"next to:CCPh; place 4-4-7 K5 {RUSSIAN}")
    assert plain.game.find("pz").acquired
    end_ccph(plain, MISS)
    assert not plain.game.find("pz").acquired


def test_a_vehicle_that_changes_sides_is_left_its_temporary_crew(plain):
    assert "A21.22" in plain("place T-70 K5 id:t; start turn:1; put t K5 side:axis").rules
    assert "A21.22" not in plain("eliminate t dice:6,6").rules


def test_an_ambusher_makes_all_his_attacks_first_even_with_a_vehicle(plain):
    plain(f"terrain K5 woods; place 4-4-7 K5 id:foe {RUSSIAN}; place Panther K4 id:pz; put pz K5")
    plain("place 4-6-7 K4 id:sq; start phase:APh; move sq K5; next; mark foe pinned; mark foe cx")
    text = end_ccph(plain, "1", "6", MISS, MISS, MISS).text
    assert text.index("pz against") < text.index("foe against") > text.index("sq against")


@pytest.mark.parametrize(("dr", "result"), [(1, "burn"), (2, "eliminated"), (3, "immobilized"), (4, "none")])
def test_an_original_2_in_cc_gives_an_unlikely_kill(plain, dr, result):
    plain("place 4-6-7 K5 id:sq; place T-34/85 K5 id:t; start phase:CCPh")
    assert plain(f"cc sq t drm:5 dice:1,1,6,{dr}").answer["result"] == result


def test_nobody_aboard_survives_a_kill_in_cc(plain):
    plain(f"place ZIS-5 K5 id:t; place 2-3-7 K5 id:hs {RUSSIAN}; load hs t; place 4-6-7 K5 id:sq; start phase:CCPh")
    plain.refuses("cc sq hs", saying="aboard")
    reply = plain("cc sq t dice:3,4")
    assert (reply.answer["result"], "hs" in plain, len(reply.rolls)) == ("eliminated", False, 1)
