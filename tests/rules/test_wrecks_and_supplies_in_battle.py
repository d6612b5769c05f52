"""Where D10 and E10 meet capture, Riders, pillboxes, overruns and the rules of driving."""

import pytest

RUSSIAN = "nation:russian"
AT_WORK = (
    "place SU-152 K5 id:su vca:ne; place ZIS-5 K6 id:truck; supply truck su; expose su; mark su low-ammo;"
    "place SU-152 K5 id:other; mark other bogged; start side:allied phase:RPh; replenish su"
)


@pytest.mark.parametrize(("scrounger", "captured"), [("4-6-7", False), (f"4-4-7 {RUSSIAN}", True)])
def test_d10_52_the_mg_of_a_captured_tank_is_still_its_makers(plain, scrounger, captured):
    plain(f"place Panther K5 id:pz; mark pz abandoned; place 2-3-7 K5 id:hs {RUSSIAN}; start side:allied phase:CCPh")
    plain(f"load hs pz crew; next dice:3,4,3,4; eliminate pz no-survivors; place {scrounger} K5 id:sq")
    if captured:
        plain("next to:RPh dice:3,4,3,4")
    plain("scrounge sq pz dice:1")
    assert [("captured" in each.markers) for each in plain.counters(kind="weapon")] == [captured]


@pytest.mark.parametrize("facing", ["ne", "se"])
def test_e10_5_a_pillbox_has_its_nca_whichever_way_it_faces(plain, facing):
    plain(f"dump K5 SU-152 id:pile; place pillbox K6 id:box side:allied vca:{facing} factors:1+3+5")
    reply = plain(f"place 4-4-7 K6 id:sq {RUSSIAN} inside:box; start phase:PFPh; eliminate pile burn dice:5,5")
    assert "sq: 16 FP at +5" in reply.text


def ride(t, hex):
    t(f"dump K5 SU-152 id:pile; place T-34/85 {hex} id:t; place 4-4-7 {hex} id:sq {RUSSIAN}; load sq t rider")
    t("start phase:PFPh")
    return t


@pytest.mark.parametrize(("checks", "holder"), [("1,2", "t"), ("5,4,1,2", None)])
def test_e10_5_the_riders_of_a_buttoned_tank_next_door_are_attacked(plain, checks, holder):
    reply = ride(plain, "K6")(f"eliminate pile burn dice:4,4,{checks}")
    assert (reply.answer["blast"]["sq"], plain["sq"].holder, "D6.24" in reply.rules) == ("1MC", holder, not holder)


def test_e10_5_the_riders_of_a_tank_that_is_lost_only_roll_to_survive(plain):
    reply = ride(plain, "K5")("eliminate pile burn dice:5,4,6,6,1,2")
    assert (plain["t"].kind, plain["sq"].markers, len(reply.rolls)) == ("wreck", [], 3)


@pytest.mark.parametrize(("dice", "markers"), [("1,2", ["burning"]), ("3,4", [])])
def test_d10_1_an_overrun_may_set_an_unarmored_wreck_alight(plain, dice, markers):
    plain('place ZIS-5 K5 id:dead wreck; place "PzKpfw IVH" K4 id:pz vca:se; start phase:MPh')
    plain(f"move pz K5 overrun dice:{dice}")
    assert plain["dead"].markers == markers


def test_d10_1_an_armored_wreck_is_no_more_overrun_than_its_afv(plain):
    plain('place M4 K5 id:dead wreck; place "PzKpfw IVH" K4 id:pz vca:se; start phase:MPh')
    plain.refuses("move pz K5 overrun dice:1,2", "D7.1")


def test_d10_42_an_afv_that_may_not_stay_with_an_enemy_cannot_wait_to_push(plain):
    plain('define Weak like:"PzKpfw VG" gun:20L ammo:none; place Weak K4 id:pz vca:se; place M4 K5 id:dead wreck')
    assert "cannot wait to push" in plain("place IS-3 K5 vca:ne; start phase:MPh; push pz dead").text
    plain.refuses("push pz dead", "D2.6")
    plain("move pz K6; next")
    assert "dead" in plain


def test_e10_3_a_vehicle_at_work_neither_turns_nor_helps_out_of_a_bog(plain):
    plain(f"{AT_WORK}; next")
    plain.refuses("face su vca:e", "E10.3", "A4.8")
    plain("next")
    plain.refuses("unbog other helper:su dice:1,1", "E10.3", "A4.8")
