"""Vehicles in a battle."""

import pytest

DRIVES = ("wagon", "motorcycle", "armored-car", "tracked", "halftrack", "truck")
NO, ALL, HALF = None, 40, 20
# This is the Terrain Chart: Infantry, Cavalry, and then the drives in that order.
CHART = {
    "open road orchard": (1, 1, 1, 3, 3, 1, 1, 4),
    "shellhole": (2, 2, 2, 5, 5, 1, 1, 8),
    "brush": (2, 2, 2, 4, 4, 2, 2, 6),
    "grain": (1.5, 1.5, 1.5, 4, 4, 1, 1, 5),
    "woods woods-road": (2, 4, ALL, NO, ALL, HALF, ALL, ALL),
    "wooden-building stone-building": (2, NO, NO, NO, NO, HALF, NO, NO),
    "lumberyard": (2, NO, NO, NO, NO, NO, NO, NO),
    "wooden-rubble stone-rubble": (3, NO, NO, NO, NO, HALF, NO, NO),
    "graveyard": (1, 2, NO, 4, NO, HALF, NO, NO),
    "crag": (2, 4, NO, NO, NO, NO, NO, NO),
    "marsh": (4, 12, NO, NO, NO, NO, NO, NO),
    "gully": (2, 2, ALL, 7, 7, 3, 4, 10),
    "stream": (3, 3, ALL, 7, 7, 3, 4, 10),
    "water bridge one-lane-bridge": (NO,) * 8,
    "sunken-road sunken-lane": (2, 2, NO, NO, NO, NO, NO, NO),
    "elevated-road": (2, 2, NO, 6, NO, 5, 5, NO),
}


@pytest.fixture
def movers(plain):
    plain("place squad K2 id:infantry; place cavalry K2 id:cavalry")
    for drive in DRIVES:
        plain(f"define {drive}-type like:PzKpfwIVH mp:40 drive:{drive}; place {drive}-type K2 id:{drive}")
    return lambda: tuple(plain(f"cost {id} K3").answer["total"] for id in ("infantry", "cavalry", *DRIVES))


def test_the_terrain_charts_costs(plain, movers):
    for kinds, costs in CHART.items():
        for kind in kinds.split():
            plain(f"terrain K3 {kind}")
            assert movers() == costs, kind


@pytest.mark.parametrize(
    ("ground", "costs"),
    [
        ("hexside K2 K3 wall", (2, 2, NO, NO, NO, 2, NO, NO)),
        ("hexside K2 K3 hedge", (2, 2, NO, NO, 6, 2, 3, NO)),
        ("hexside K2 K3 cliff", (NO,) * 8),
        ("terrain K3 woods-road; hexside K2 K3 road", (1,) * 8),
        ("terrain K3 graveyard; hexside K2 K3 road", (1, 1, 2, 2, 2, 2, 2, 2)),
        ("terrain K3 stone-rubble; hexside K2 K3 road", (3, NO, NO, NO, NO, HALF, NO, NO)),
        ("terrain K3 brush level:1", (4, 4, 4, 8, 8, 6, 6, 10)),
        ("terrain K3 open level:1; hexside K2 K3 road", (2, 2, 2, 3, 3, 3, 3, 3)),
        ("terrain K3 open level:2", (4, 4, 4, 11, 11, 9, 9, 12)),
        ("terrain K3 open level:-2", (2, 2, 2, 5, 5, 3, 3, 6)),
        ("terrain K3 open level:1; place Tiger K3 id:w wreck; eliminate w burn", (4, 4, 6, 8, 9, 7, 7, 10)),
        ("terrain K3 grain; date 5/1944", (1.5, 1.5, 1.5, 4, 4, 1, 1, 5)),
        ("terrain K3 grain; date 10/1944", (1, 1, 1, 3, 3, 1, 1, 4)),
    ],
)
def test_the_cost_of_hexsides_levels_and_seasons(plain, movers, ground, costs):
    plain(ground)
    assert movers() == costs


def test_d2_11_it_turns_the_shortest_way_and_carries_its_turret(tank):
    assert tank("cost pz K1").answer["total"] == 1
    tank("put pz K2 tca:w; move pz L1")
    assert (tank["pz"].mp_spent, tank["pz"].vca, tank["pz"].tca) == (3, "M1/M2", "K2/L2")
    tank("move pz L2 vca:w")
    assert (tank["pz"].mp_spent, tank["pz"].vca) == (7, "K2/K3")


def test_d2_11_with_no_facing_it_takes_the_one_that_suits_its_path(plain):
    plain("place PzKpfwIVH K2 id:a; place PzKpfwIVH O2 id:b; start phase:MPh; move a K3,L3; stop a; move b O3,N3")
    assert (plain["a"].mp_spent, plain["b"].mp_spent, plain["b"].tca) == (4, 3, plain["b"].vca)


def test_d2_11_turning_in_woods_costs_double_and_a_bog_check_for_each_hexspine(tank):
    assert len(tank("terrain K2 woods; move pz K1 dice:5,5,5,5").rolls) == 2
    assert tank["pz"].mp_spent == 6
    tank("undo; move pz K1 dice:5,5,5,6")
    assert (tank["pz"].hex, tank["pz"].vca, tank["pz"].markers) == ("K2", "L1/L2", ["bogged"])


def test_b6_43_on_a_bridge_a_turn_across_the_parapet_costs_double(tank):
    tank("terrain K2 bridge; hexside K1 K2 road; hexside K2 K3 road; spend pz 1 vca:sw")
    tank.refuses("spend pz 1 vca:w", "D2.11")
    tank.refuses("move pz J2", "B6")


def test_d2_16_roads(tank):
    tank("hexside K2 K3 road; hexside K3 K4 road; place T-70 K4 wreck")
    assert tank("move pz K3").state["counters"]["pz"]["mp_spent"] == 2
    assert tank("expose pz; cost pz K4").answer == {"extra": 2, "blocked": False, "total": 2.5}
    assert tank("move pz K4 road:no").answer["extra"] == 1
    tank.refuses("move pz K5 road", "D2.16")


def test_b13_421_to_leave_a_woods_road_it_first_drives_into_the_trees(tank):
    tank("terrain K3 woods-road; hexside K2 K3 road; move pz K3,K4 dice:3,4")
    assert (tank["pz"].hex, tank["pz"].mp_spent) == ("K4", 1 + 1 + 6.5 + 1)
    tank("undo; move pz K3,K4 dice:4,4; place Blitz K3 id:truck vca:se")
    assert (tank["pz"].hex, tank["pz"].markers) == ("K3", ["bogged"])
    tank.refuses("move truck K4", "B13")


def test_b23_only_a_buttoned_up_tank_rams_a_building(tank):
    tank("terrain K3 stone-building; move pz K3 dice:3,3; undo; expose pz")
    tank.refuses("move pz K3 dice:3,3", "B23")


def test_d2_21_d2_23_reverse(tank):
    tank("move pz K1 reverse")
    assert (tank["pz"].mp_spent, tank["pz"].vca) == (5, "K2/L1")
    assert tank("move pz K2").state["counters"]["pz"]["mp_spent"] == 5 + 2 + 1


def test_d2_24_a_vehicle_in_motion_keeps_its_gear_for_the_next_turn(tank):
    tank("move pz K1 reverse mp:12 motion; next to:RPh dice:3,4; next to:RPh dice:3,4; next to:MPh; move pz K2")
    assert tank["pz"].mp_spent == 3


def test_d2_7_woods_at_all_its_mp_must_be_the_whole_move(tank):
    assert "+1 makes 11" in tank("terrain K3 woods; terrain L3 woods; move pz K3 mp:all dice:5,5").text
    assert (tank["pz"].mp_spent, tank("next").state["counters"]["pz"]["markers"]) == (13, [])
    tank("undo; undo")
    tank.refuses("move pz L2,L3 mp:all dice:1,1", "D2.7")
    tank("place Blitz J2 id:truck vca:w")
    tank.refuses("move truck K3 dice:1,1", "D2.7")


def test_d2_15_a_minimum_move_ends_in_motion(tank):
    assert "D2.15" in tank("terrain K1 open level:1; move pz K1 reverse").rules
    assert (tank["pz"].mp_spent, tank("next").state["counters"]["pz"]["markers"]) == (13, ["motion"])
    tank("undo; undo; spend pz 1")
    tank.refuses("move pz K1 reverse", "D2.15")


def test_d2_13_a4_2_stopping_and_one_mover_at_a_time(tank):
    tank("place PzKpfwIVH M2 id:b vca:se; place squad A1 id:sq nation:german; move pz K3; stop pz; move pz K4")
    assert tank["pz"].mp_spent == 5
    assert "pz stops in K4" in tank("move b M3 mp:12 motion").text
    assert tank["pz"].mp_spent == 6
    tank.refuses("move pz K5", "A4.2")
    tank("move sq A2")
    tank.refuses("stop b", "A4.2")
    assert (tank("next").state["counters"]["b"]["markers"], tank["b"].mp_spent) == (["motion"], 13)


def test_d2_12_d3_12_spend_pays_for_turning(tank):
    tank.refuses("spend pz 1 vca:w", "D2.11")
    tank.refuses("spend pz 2 tca:nw", "D3.12")
    assert tank("spend pz 3 tca:nw").state["counters"]["pz"]["mp_spent"] == 3
    assert tank("spend pz 2 vca:w").state["counters"]["pz"]["mp_spent"] == 6
    assert tank("move pz J2").state["counters"]["pz"]["mp_spent"] == 7


def test_d2_3_bypass_goes_along_hexsides(tank):
    tank("terrain K3 woods; terrain L3 stone-building")
    tank.refuses("move pz L2 bypass:K3", "D2.31")
    tank.refuses("move pz K3 bypass:K4", "D2.3")
    assert (tank("move pz K3 bypass:L2").rolls, tank["pz"].mp_spent) == ([], 3)
    tank.refuses("move pz K4", "D2.33")
    assert tank("move pz K3 bypass:L3").state["counters"]["pz"]["mp_spent"] == 6
    assert tank("move pz K4").state["counters"]["pz"]["mp_spent"] == 7


def test_a2_6_leaving_and_coming_on(tank):
    tank("place PzKpfwIVH off id:b")
    tank.refuses("move pz off", "A2.6")
    assert tank("move pz K1,off").state["counters"]["pz"]["mp_spent"] == 5
    tank.refuses("move pz K1", "A4.2")
    tank.refuses("move b K5", "A2.6")
    assert tank("move b K10,K7").state["counters"]["b"]["mp_spent"] == 4


def test_the_way_to_a_far_hex_avoids_bog_and_prefers_roads(tank):
    tank("terrain K3 woods")
    tank.refuses("move pz AA2", saying="no way")
    assert tank("move pz K4").text.startswith("pz moves to K4 by L2, L3.")
    tank("undo; terrain K4 woods")
    tank.refuses("move pz K4", saying="Bog Check")
    tank("terrain K3 open; hexside K2 K3 road; hexside K3 L3 road")
    assert tank("move pz L3").text.startswith("pz moves to L3 by K3.")


def test_the_players_own_figure_allows_any_terrain_and_rolls_nothing(plain):
    plain("place Tiger K2 id:t vca:se; terrain K3 water; terrain K4 woods; place T-70 K4 wreck; start phase:MPh")
    assert "your own figure" in plain("move t K3,K4 mp:5").text
    assert plain["t"].mp_spent == 1 + 5 + 2


def test_d10_42_pushing_pays_for_the_ground_and_needs_a_mobile_pusher(tank):
    tank("place T-70 K1 id:w wreck; terrain K1 brush; terrain L1 marsh")
    tank("push pz w dice:1,1")
    assert (tank["pz"].mp_spent, "w" in tank("next").state["counters"]) == (1 + 2 + 2 + 1 + 6.5, False)
    tank("undo; undo; push pz w dice:6,5")
    assert "w" in tank("next").state["counters"]
    tank("undo; undo; terrain K1 woods")
    tank.refuses("push pz w dice:1,1", "D10.42")


def test_d10_2_a_wreck_closes_a_one_lane_bridge_until_it_is_pushed(tank):
    tank("terrain K3 one-lane-bridge; hexside K2 K3 road; hexside K3 K4 road; place T-70 K3 id:w wreck")
    tank.refuses("move pz K3", "B6.431")
    assert "K3" not in tank("move pz K4").text
    assert tank("undo; push pz w").state["counters"]["pz"]["mp_spent"] == 1 + 1 + 4 + 6.5


def test_infantry_goes_nowhere_that_the_ground_forbids(plain):
    plain("place squad K5 id:sq; terrain K6 water; terrain K4 marsh; hexside K5 L5 cliff; start phase:APh")
    for hex, rule in (("K6", "B21"), ("K4", "B16"), ("L5", "B11")):
        plain.refuses(f"move sq {hex}", rule)


def test_a_hidden_unit_is_revealed_by_its_own_step_in_sight(plain):
    plain("place PzKpfwIVH K2 id:pz vca:se hidden; place T-70 K8 id:t; terrain K5 woods; start phase:MPh; move pz K3")
    assert plain.has("pz", "concealed")
    assert "is revealed" in plain("move pz L3,M4").text
    plain.refuses("mark pz hidden", "A12.14")


def test_the_way_does_not_steer_round_a_hidden_enemy(plain):
    plain("place PzKpfwIVH K2 id:pz vca:se; terrain K3 one-lane-bridge; hexside K2 K3 road; hexside K3 K4 road")
    plain("place T-70 K3 id:t wreck hidden; start phase:MPh; away; as axis")
    assert "stops short" in plain("move pz K4").text
    assert plain["pz"].hex == "K2"


def test_a_hidden_cost_is_forgiven_only_in_its_own_hex(plain):
    plain("place PzKpfwIVH K2 id:a vca:K3/L2; place T-70 K3 id:x hidden; terrain K3 woods; start phase:MPh; away")
    plain("as axis; plot careful; move a K3,K4,K5,K6,K7,K8 dice:1,1")
    assert (plain["a"].hex, plain["a"].mp_spent) == ("K3", 9.5)
    assert "takes 5 MP, and a has 3½ left" in plain("resume").text
    assert plain["a"].hex == "K3"


def test_a_hidden_cost_can_leave_too_little_to_push(plain):
    plain("place PzKpfwIVH K2 id:a vca:K3/L2; place T-70 K3 id:x hidden; place T-70 K3 id:w wreck")
    plain("terrain K3 orchard")
    plain("start phase:MPh; away; as axis; plot careful; spend a 3.5; push a w; resume")
    assert (plain["a"].mp_spent, plain.game.find("a").activity.pushing) == (7.5, ())


def test_mp_all_keeps_the_terrain_and_its_checks(plain):
    plain("place PzKpfwIVH K2 id:a vca:K3/L2; terrain K3 woods; terrain L2 water; start phase:MPh")
    plain.refuses("move a L2 mp:all", saying="cannot enter")
    plain("move a K3,K4 mp:all dice:6,6")
    assert plain["a"].hex == "K3" and plain.has("a", "bogged")


def test_bog_removal_is_the_start_for_a_hex_that_takes_all(plain):
    plain("place Opel6700 K2 id:a vca:K3/L2; terrain K3 woods; mark a bogged; start phase:MPh")
    plain("unbog a dice:1,1; move a K3 dice:1,1")
    assert plain["a"].hex == "K3"


def test_the_way_to_a_far_bypass_is_found(plain):
    plain("place PzKpfwIVH K2 id:a vca:K3/L2; terrain K6 woods; start phase:MPh; move a K6 bypass:L5")
    assert (plain["a"].hex, plain.game.find("a").bypass) == ("K6", "L5")
    assert plain("cost a K7").answer["blocked"]


def test_esb_has_its_limits(plain):
    plain("place PzKpfwIVH K2 id:a vca:K3/L2; place Opel6700 C2 id:b; terrain K3 woods; start phase:MPh")
    plain.refuses("move b C3 esb:1", saying="no tracks")
    plain.refuses("move a L2 esb:4", saying="at most 3")
    plain("move a K3 mp:all dice:1,1")
    plain.refuses("move a K4 esb:3", saying="no further")
