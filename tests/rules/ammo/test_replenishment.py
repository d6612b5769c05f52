import pytest

from bot.service.desk import Desk
from tests.support.tables import Table


@pytest.fixture
def low(battery):
    battery("mark su low-ammo")
    return battery


@pytest.mark.parametrize(("b", "turns"), [(8, 1), (9, 1), (10, 2), (11, 3)])
@pytest.mark.parametrize(("phase", "wait"), [("RPh", 0), ("PFPh", 1), ("CCPh", 1)])
def test_e10_3_how_long_it_takes(battery, b, turns, phase, wait):
    t = battery
    t(f"define g like:SU-152 b:{b}; place g K5 id:g; expose g; mark g low-ammo; start phase:{phase}")
    assert t("replenish g").answer == {"turns": turns}
    assert f"turn {turns + wait}'s {'Allied' if wait else 'Axis'} CCPh" in t("look").text
    t.pass_player_turns(2 * turns + wait - 1)
    assert t.has("g", "low-ammo", "ti")
    t.refuses("next to:RPh", saying="Ammunition DR")
    t.pass_player_turns(1, "5,6")
    assert (t["g"].markers, t["truck"].markers) == (["ce"], ["ammo-supply"])


@pytest.mark.parametrize("script", ["unmark su low-ammo", "button su", "put su K4", "mark truck motion", "mark su ti"])
def test_e10_3_what_it_needs(low, script):
    low(f"{script}; start")
    low.refuses("replenish su", "E10.3")


@pytest.mark.parametrize(
    "event",
    [
        "next to:MPh; move su L5",
        "next to:MPh; spend truck 1",
        "next; fire su dice:1,2",
        "next; fire truck weapon:aamg dice:1,2",
        "next to:APh; button su",
        "mark su stunned",
        "mark su pinned",
        "abandon su",
        "next to:CCPh; cc foe su dice:6,6",
        "next to:CCPh; put foe K6; cc foe truck dice:6,6",
        "eliminate truck no-survivors",
        "remove truck",
        "put truck K8",
        "barrier K5 K6",
    ],
)
def test_e10_3_every_interruption(low, event):
    t = low
    t('remove truck; place "M3 ht" K6 id:truck; supply truck su ssr; place squad K5 id:foe nation:german')
    assert "broken off" in t(f"start; replenish su; {event}").text
    assert not [counter for counter in t.counters() if "ti" in counter.markers]
    t.pass_player_turns(4)
    assert t.has("su", "low-ammo")


@pytest.mark.parametrize("event", ["ift truck 8 dice:3,4", "put truck L5", "tokill su 5 dice:5,5"])
def test_e10_3_what_does_not_interrupt(low, event):
    low(f"start; replenish su; {event}")
    assert low.has("su", "ti")


def test_e10_3_a_vehicle_that_drove_up_stops_and_stays_at_work(low):
    low("put truck K7; start phase:MPh; move truck K6; replenish su; next")
    assert (low["truck"].mp_spent, low.has("truck", "ti")) == (6, True)


def test_e10_3_an_interruption_loses_only_the_turn_in_progress(low):
    t = low
    t("start; replenish su")
    t.pass_player_turns(3)
    assert not t("next to:DFPh; fire su dice:1,2").answer["benefit"]
    assert t("next to:RPh; replenish su").answer == {"turns": 1}
    t.pass_player_turns(2, "1,1")
    assert not t.has("su", "low-ammo")
    assert t("mark su low-ammo; replenish su").answer == {"turns": 2}


def test_e10_3_two_at_once(low):
    t = low
    for id in "bc":
        t(f"place SU-152 K7 id:{id}; expose {id}; mark {id} low-ammo")
    t("start; replenish su; replenish b")
    t.refuses("replenish c", "E10.3", "E10.2")
    assert not t("next; fire c dice:1,2").answer["benefit"]
    assert len(t.pass_player_turns(4, "6,6,1,1").rolls) == 2
    assert [t.has(id, "low-ammo") for id in ("su", "b", "c")] == [False, False, True]


def test_e10_3_one_recipient_goes_on_without_the_other(low):
    low("place SU-152 K7 id:b; expose b; mark b low-ammo; start; replenish su; replenish b; mark b shocked")
    assert [low.has(id, "ti") for id in ("su", "b", "truck")] == [True, False, True]


def test_e10_3_a_twelve_empties_the_supply(low):
    t = low
    t("place SU-152 K7 id:b; expose b; mark b low-ammo; start; replenish su; next to:RPh; replenish b")
    t.pass_player_turns(3, "6,6")
    assert (t["truck"].markers, t["truck"].pp, t["b"].markers) == ([], 29, ["ce", "low-ammo"])


def test_e10_31_special_ammunition_is_restored(battery):
    t = battery
    t("mark su no-heat; mark su no-smoke; mark su ma-malfunctioned; start")
    t.refuses("replenish su", "E10.31")
    t("mark su low-ammo; replenish su")
    t.pass_player_turns(4, "1,1")
    assert t["su"].markers == ["ce", "ma-malfunctioned"]


def test_a_clock_survives_a_restart_at_every_phase(low, db):
    low("start; replenish su")
    name = low.terminal.visitor.channel.removeprefix("terminal:")
    for phase in range(32):
        t = Table(Desk(db), name)
        assert t("next dice:1,2").rolls == ([{"for": "Ammunition", "faces": [1, 2]}] if phase == 31 else [])
        t.desk.close()
    assert low("look").state["counters"]["su"]["markers"] == ["ce"]


def test_e10_4_an_immobilized_truck_goes_on_supplying(low):
    t = low
    t("start; ift truck 8 dice:3,4; replenish su")
    assert t["truck"].kind == "vehicle"
    t.pass_player_turns(4, "6,6")
    assert t["truck"].kind == "wreck"


def test_e10_4_offloading(low):
    t = low
    t("start; offload truck")
    t.refuses("replenish su", "E10.4")
    t.pass_player_turns(4)
    t("next to:MPh; move truck K5; next to:RPh")
    assert t("offload truck").answer == {"turns": 2}
    t.pass_player_turns(4)
    assert (t["truck"].markers, t["truck-dump"].hex, t["truck-dump"].side) == ([], "K5", "allied")


def test_e10_4_transfer(battery):
    t = battery
    t("place GAZ-MM K7 id:spare; place GAZ-67B K7 id:tiny; place GAZ-MM K9 id:far; start")
    t.refuses("transfer truck spare", "E10.4")
    t("mark truck bogged")
    t.refuses("transfer truck tiny", "E10.4", "E10.11")
    t.refuses("transfer truck far", "E10.4")
    t("transfer truck spare")
    t.pass_player_turns(7)
    assert t.has("truck", "ammo-supply", "ti")
    assert t.pass_player_turns(1).rolls == []
    assert (t["truck"].markers, t["spare"].markers, t["spare"].pp) == (["bogged"], ["ammo-supply"], 0)


@pytest.mark.parametrize(("marker", "kind"), [("immobilized", "wreck"), ("mired", "vehicle")])
def test_e10_4_only_an_immobilized_source_is_wrecked(battery, marker, kind):
    battery(f'place "M3 ht" A1 id:ht; supply ht su ssr; mark ht {marker}; start; offload ht')
    battery.pass_player_turns(8)
    assert (battery["ht"].kind, "ht-crew" in battery) == (kind, kind == "wreck")


def test_e10_4_no_mp_in_the_turn_of_a_change(battery):
    t = battery
    t("place ZIS-5 A1 id:old; start phase:MPh; place ZIS-5 off id:new; supply new su; move new A5")
    t("ruling supply old su reason:SSR; ruling unmark truck ammo-supply reason:SSR")
    t.refuses("move old A2", "E10.4")
    t.refuses("move truck K7", "E10.4")
    t("next to:MPh; next to:MPh; move old A2")
