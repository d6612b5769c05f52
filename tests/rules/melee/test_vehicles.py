import pytest

from tests.support.fighting import MISS, end_ccph

LEADER = "place 8-1 K5 id:ldr nation:russian"
ESCORT = "place 4-6-7 K5 id:escort nation:german"


@pytest.fixture
def tank(plain):
    plain('place "PzKpfw IVH" K5 id:pz vca:K4/L4; place 4-4-7 K5 id:sq nation:russian')
    return plain


@pytest.mark.parametrize(
    ("before", "units", "ccv", "drm"),
    [
        ("look", "sq", 5, 0),
        (LEADER, "ldr,sq", 6, -1),
        (LEADER, "ldr", 2, 0),
        ("place 4-2-6 K5 id:raw; mark raw pinned", "raw", 3, 0),
        ("mark sq cx", "sq", 5, 1),
        (f"{ESCORT}; place 2-4-7 K5 nation:german; place 9-1 K5 nation:german", "sq", 5, 3),
        (f"{ESCORT}; mark escort pinned", "sq", 5, 0),
        (f"{ESCORT}; mark escort melee; cc escort withdraw:K6", "sq", 5, 0),
    ],
)
def test_a11_5_the_ccv_and_drm_are_worked_out(tank, before, units, ccv, drm):
    reply = tank(f"start phase:CCPh; {before}; cc {units} pz dice:{MISS}")
    assert (f"CCV {ccv}" in reply.text, reply.answer["drm"]) == (True, drm)


def test_a11_5_one_unit_and_one_smc_attack_once(tank):
    tank("place 4-4-7 K5 id:other nation:russian; start phase:CCPh")
    tank.refuses("cc sq,other pz", "A11.5")
    tank(f"cc sq pz dice:{MISS}")
    tank.refuses("cc sq pz", "A11.12")


def test_a11_621_an_original_12_reduces_the_attacker(tank):
    tank("start phase:CCPh; cc sq pz dice:6,6")
    assert tank["sq"].strength == "2-3-7"


@pytest.mark.parametrize(
    ("before", "targets", "sums"),
    [
        ("look", "sq", "5 to 5 is 1-1"),
        ("mark pz motion", "sq", "2½ to 5 is 1-2"),
        ("mark sq pinned; mark sq green", "sq", "5 to 3 is 3-2"),
        (LEADER, "sq,ldr", "5 to 6 is 1-2"),
    ],
)
def test_a11_62_the_cmg_attacks_the_ccv(tank, before, targets, sums):
    assert sums in tank(f"{before}; start phase:CCPh; cc pz {targets}").text


def test_a11_62_a_bmg_never_fights(tank):
    tank("mark pz cmg-malfunctioned; start phase:CCPh")
    tank.refuses("cc pz sq", "A11.62")


def test_a11_62_a_halftrack_fights_only_when_ce_and_with_its_passengers(plain):
    plain('place "SPW 251/1" K5 id:ht; place 4-6-7 K5 id:men nation:german; load men ht; mark ht ce')
    plain("place 4-4-7 K5 id:sq nation:russian")
    assert "7 to 5" in plain("start phase:CCPh; cc ht sq").text
    plain("undo; undo; unmark ht ce; start phase:CCPh")
    plain.refuses("cc ht sq", "A11.62")


def test_a11_31_the_side_without_the_vehicle_strikes_first(tank):
    tank(f"{ESCORT}; start phase:CCPh; cc escort sq; cc pz sq")
    end_ccph(tank, "1,3", "2,3")  # The escort dies before its turn, and the tank takes it.
    assert ("escort" in tank, tank["sq"].strength) == (False, "2-3-7")


@pytest.mark.parametrize(
    ("before", "dice", "held"),
    [("look", [MISS], True), ("mark pz motion", [MISS], False), ("mark pz abandoned", [], False)],
)
def test_a11_7_a_manned_and_stopped_vehicle_holds_infantry(tank, before, dice, held):
    tank(f"{before}; start phase:CCPh")
    end_ccph(tank, *dice)
    assert (tank.has("sq", "melee"), tank.has("pz", "melee")) == (held, False)


@pytest.mark.parametrize("order", ["move pz K4", "eliminate pz no_survivors", "mark pz shocked"])
def test_a11_7_it_lets_go_when_it_leaves_or_is_lost(tank, order):
    tank(f"mark sq melee; start phase:MPh; {order}")
    assert not tank.has("sq", "melee")


def test_a11_4_a_bu_tank_is_ambushed_at_plus_3(tank):
    tank("terrain K5 woods; place 8-0 K6 id:ldr nation:russian; start side:allied phase:APh; move ldr K5; next")
    assert "Allied side springs" in end_ccph(tank, "1", "1", MISS).text


@pytest.fixture
def passing(tank):
    tank("put pz K6 vca:K5/L5; start phase:MPh; move pz K5")
    return tank


def test_d7_21_a_failed_paatc_pins_and_ends_it(passing):
    assert len(passing("cc sq pz dice:4,4").rolls) == 1
    assert passing["sq"].markers == ["pinned"]
    passing.refuses("cc sq pz", "D7.21")


def test_d7_21_it_is_a_shot_at_plus_2_and_takes_one_paatc(passing):
    assert passing(f"cc sq pz dice:3,4,{MISS}").answer["drm"] == 2
    assert passing["sq"].markers == ["first-fire"]
    passing.refuses("cc sq pz", "A8.3")
    assert "CCV 4" in passing(f"spend pz 2 vca:w; cc sq pz dice:{MISS}").text
    assert passing["sq"].markers == ["final-fire"]
    assert passing(f"next to:CCPh; cc sq pz dice:{MISS}").answer["drm"] == 0


def test_d10_1_a_wreck_calls_for_no_paatc_or_ambush(plain):
    plain("terrain K5 woods; place Panther K5 id:pz wreck; place 4-4-7 K5 id:sq nation:russian")
    plain("place 4-4-7 K6 id:other nation:russian; start phase:MPh")
    assert len(plain(f"cc sq pz dice:{MISS}").rolls) == 1
    plain("next to:RPh dice:3,4; next to:APh; move other K5; next")
    end_ccph(plain)
    assert not plain.has("other", "melee")


@pytest.mark.parametrize(("figures", "fp"), [("gun:15", 10), ("gun:20L", 4), ("gun:15 turret:NT", 4)])
def test_a11_62_a_light_ma_in_a_turret_adds_its_ife(plain, figures, fp):
    plain(f"define Tankette like:T-34/85 ife:6 {figures}; place Tankette K5 id:t; place 4-6-7 K5 id:sq")
    assert f"{fp} to 5" in plain("start side:allied phase:CCPh; odds cc t sq; cc t sq; next dice:6,5,3,4").text


@pytest.mark.parametrize(("figures", "told"), [("rear_mg:2", True), ("rof:1", False)])
def test_a11_62_a_rear_mg_is_named_when_infantry_closes_in(plain, figures, told):
    plain(f"define Heavy like:T-34/85 {figures}; place Heavy K5 id:t; place 4-6-7 K5 id:sq; start phase:CCPh")
    assert ("rear MG" in plain("next dice:6,5,6,5,3,4").text) == told
