"""What the levels that plan do, and `easy` does not."""

import pytest

from rules.engine.language import written
from rules.engine.options import Scope
from rules.engine.views import view
from rules.opponent.player import Opponent, advice_for
from rules.opponent.situation import Situation

THREE_HEXES = """title = "Three hexes"\nground = "plain"\nturns = 3\notherwise = "allied"\ndate = "7/1944"
areas = { objective = "K3 K5 K7" }
counters = [{type = "4-4-7", nation = "russian", id = "far", hex = "GG5"}]
goals = [{winner = "axis", at_end = true, when = "axis hexes objective >= 2", text = "They are taken."}]"""


@pytest.fixture
def field(bare):
    bare("new ground:plain date:7/1944")
    return bare


@pytest.fixture
def race(bare, tmp_path):
    (tmp_path / "race.toml").write_text(THREE_HEXES)
    bare("new; import race.toml")
    return bare


def situation(t, level="normal", side="axis"):
    return Situation(Scope(view(t.game, seats := frozenset({side})), seats), side, level)


def order(t, id, level="normal"):
    unit = t.game.find(id)
    advice = advice_for(situation(t, level, unit.side), unit)
    return written(advice.action, t.game) if advice else ""


def test_the_plan_sends_a_squad_to_each_hex(race):
    race("place 4-6-7 G4 id:a; place 4-6-7 G5 id:b; place 4-6-7 G6 id:c; start phase:MPh")
    assert sorted(situation(race).plan.values()) == [("K3",), ("K5",), ("K7",)]
    assert situation(race, "easy").plan == {}


def test_a_squad_double_times_to_arrive_in_the_last_turn(race):
    race("place 4-6-7 D5 id:a; start turn:3 phase:MPh")
    assert "double" not in order(race, "a", "easy")
    assert "double" in order(race, "a")
    race(f"{order(race, 'a')}; next to:APh")
    race(order(race, "a"))
    assert race["a"].hex in ("K3", "K5", "K7")


def test_only_hard_takes_a_hex_with_a_tank_at_the_end(race):
    race("place PzKpfwIVH H5 id:pz vca:e; start turn:3 phase:MPh")
    assert situation(race).plan == {}
    race(order(race, "pz", "hard"))
    assert race["pz"].hex in ("K3", "K5", "K7")


def test_a_defender_skulks_out_of_sight_and_comes_back(race):
    race("terrain K5 wooden-building; place 4-6-7 K5 id:a; put far N5; place HMG N5 holder:far")
    race("start turn:2 phase:MPh")
    away = order(race, "a")
    assert "assault" in away
    race(f"{away}; next to:APh")
    assert order(race, "a") == "move a K5"


def test_squads_side_by_side_join_their_fire_at_a_hard_target(field):
    field("terrain K2 stone-building; place 4-4-7 K2 id:r nation:russian")
    field("place 4-6-7 K6 id:a; place 4-6-7 L6 id:b; start side:allied phase:DFPh")
    assert order(field, "a", "easy") == "fire a r"
    assert order(field, "a") == "fire a,b r"


def test_a_tank_overruns_a_gunless_squad_in_the_open(field):
    field("place PzKpfwIVH K5 id:pz vca:se; place 4-4-7 K7 id:r nation:russian; mark r broken; start phase:MPh")
    assert "overrun" in order(field, "pz")
    assert "overrun" not in order(field, "pz", "easy")


def test_an_ammo_vehicle_keeps_out_of_sight_beside_its_gun(field):
    field("terrain L5 woods; place SU-152 K5 id:su vca:e; place ZIS-5 H5 id:zis vca:e; supply zis su")
    field("place PzKpfwIVH X5 id:pz vca:w; start side:allied phase:MPh")
    field(order(field, "zis"))
    assert field.game.map.range(field["zis"].hex, "K5") == 1
    assert situation(field).land.hindrance(field["zis"].hex, "X5") is None


def test_a_poor_shot_does_not_break_replenishment_off(field):
    field("place SU-152 K5 id:su vca:e; place ZIS-5 J5 id:zis vca:e; supply zis su; mark su low-ammo; mark su ce")
    field("terrain S5 woods; place 4-6-7 S5; start side:allied; replenish su; next")
    assert order(field, "su") == ""
    field("put sq1 M5")
    assert order(field, "su").startswith("fire su")


def test_a_host_moves_in_full_stacks(field):
    field("; ".join(f"place 4-6-7 C{row}" for row in range(2, 8) for _ in range(3)))
    field("place 4-4-7 GG5 nation:russian; start phase:MPh")
    assert order(field, "sq1").startswith("move sq1,sq2,sq3 ")


def test_its_opening_differs_from_game_to_game(race):
    race("place 4-6-7 A5 id:a; start phase:MPh")
    scope = situation(race).scope
    openings = {written(Opponent("axis", "normal", whim).next_order(scope).action, race.game) for whim in range(1, 9)}
    assert len(openings) > 1


@pytest.mark.parametrize(("hex", "buttons_up"), [("Q5", True), ("R5", False)])
def test_a_tank_buttons_up_within_range_of_small_arms(field, hex, buttons_up):
    field(f"place PzKpfwIVH K5 id:pz vca:e; mark pz ce; place 4-4-7 {hex} nation:russian; start phase:APh")
    assert order(field, "pz").startswith("button") == buttons_up


def test_a_squad_throws_smoke_into_the_street_that_it_must_cross(race):
    race("terrain K5 stone-building; terrain H5 stone-building; place 8-3-8 H5 id:a; put far J8")
    race("place HMG J8 holder:far; start turn:3 phase:MPh")
    assert order(race, "a").startswith("smoke a")


def test_a_machine_gun_goes_upstairs_to_see_over_the_grain(field):
    field(
        "terrain K5 stone-building floors:2 stairwell; "
        + "; ".join(f"terrain {hex} grain" for hex in ("K6", "K7", "K8"))
    )
    field("place 4-6-7 K5 id:a; place HMG K5 holder:a; place 4-4-7 K9 nation:russian; start phase:APh")
    assert "K5h" in order(field, "a", "hard")


def test_a_side_that_may_either_leave_or_take_ground_goes_for_the_ground(bare, tmp_path):
    leave = '{winner = "axis", when = "axis exit-vp >= 2", text = "It is through."}'
    (tmp_path / "either.toml").write_text(THREE_HEXES.replace("goals = [", f"goals = [{leave}, "))
    bare("new; import either.toml; place 4-6-7 G5 id:a; start phase:MPh")
    assert not situation(bare).must_leave(bare.game.find("a"))
