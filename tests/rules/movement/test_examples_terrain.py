"""The worked examples of chapter B on what the ground costs, on terrain of our own."""

import pytest

from tests.support.boards import described, recoded


def cost(t, unit, start, hex):
    t(f"place {unit} {start} id:it")
    total = t(f"cost it {hex}").answer["total"]
    t("remove it")
    return total


@pytest.mark.parametrize(
    ("script", "mf"),
    [
        pytest.param("terrain K3 open level:1; place Panther K3 id:w wreck; eliminate w burn", 4, id="b_2-smoke"),
        pytest.param("hexside K2 K3 wall", 2, id="b_2-wall"),
        pytest.param("hexside K2 K3 wall; terrain K3 woods", 3, id="b_2-wall-and-woods"),
        pytest.param("terrain K3 wooden-building level:1", 4, id="b3_4-uphill"),
        pytest.param("terrain K3 wooden-building level:1; hexside K2 K3 road", 2, id="b3_4-by-road"),
        pytest.param("hexside K2 K3 hedge; terrain K3 open level:1", 3, id="b9_4"),
        pytest.param("terrain K3 open level:2", 4, id="b10_51-up"),
        pytest.param("terrain K2 open level:2", 2, id="b10_51-down"),
        pytest.param("terrain K2 open level:2; terrain K3 crag", 3, id="b10_51-crag"),
        pytest.param("terrain K2 water; terrain K3 woods level:1", 6, id="b21_41"),
    ],
)
def test_ex_what_infantry_pays(plain, script, mf):
    plain(script)
    assert cost(plain, "4-6-7", "K2", "K3") == mf


def test_b10_51_ex_a_tank_between_a_stream_and_an_elevated_road(plain):
    plain("terrain K2 stream; terrain K3 elevated-road")
    assert (cost(plain, "PzKpfwIVH", "K2", "K3"), cost(plain, "PzKpfwIVH", "K3", "K2")) == (9, 5)


def test_b4_42_ex_a_wreck_on_a_sunken_road(plain):
    plain("terrain K2 sunken-road; terrain K3 sunken-road; hexside K2 K3 road; place Panther K3 wreck")
    assert plain("place PzKpfwIVH K2 id:pz; expose pz; cost pz K3").answer["total"] == 4.5


def test_b19_4_ex_a_step_between_two_gullies_goes_over_the_bank(bare):
    t = described(bare, 'gullies = ["K4 K5 K6", "L3 L4 L5"]\nwoods = "K5"')
    steps = (("K4", "K5"), ("K5", "J4"), ("K5", "L4"), ("L4", "K5"))
    assert [cost(t, "4-6-7", *step) for step in steps] == [4, 2, 4, 6]
    assert [cost(t, "PzKpfwIVH", *step) for step in (("L3", "L4"), ("K4", "L4"), ("K4", "K5"))] == [3, 7, 8.5]


def test_b33_11_a_streams_woods_cost_only_across_its_bank(bare):
    t = described(bare, 'streams = ["K4 K5 K6"]\nbrush = "K5"')
    assert [cost(t, unit, start, "K5") for unit in ("4-6-7", "PzKpfwIVH") for start in ("K4", "L4")] == [3, 5, 3, 5]


@pytest.mark.parametrize(("terrain", "costs"), [("woods", [1, 2, 6.5]), ("brush", [1, 2, 2]), ("crag", [2, 4, None])])
def test_b13_6_a_path_serves_infantry_and_cavalry_in_woods_and_brush(plain, terrain, costs):
    plain(f"terrain K3 {terrain}; hexside K2 K3 path")
    assert [cost(plain, unit, "K2", "K3") for unit in ("4-6-7", "cavalry", "PzKpfwIVH")] == costs
    assert cost(plain, "4-6-7", "K4", "K3") == 2


def test_b13_6_a_boards_path_is_read(bare):
    t = recoded(bare, 'woods = "K3 K4"\nroads = ["K2 K3 K4 K5"]', {65: 70})
    assert [cost(t, "4-6-7", start, "K4") for start in ("K3", "L4")] == [1, 2]


@pytest.mark.parametrize(("terrain", "allowed"), [("orchard", True), ("graveyard", False)])
def test_b18_42_a_graveyards_road_earns_no_bonus(plain, terrain, allowed):
    plain("; ".join(f"hexside K{row} K{row + 1} road" for row in range(2, 7)))
    plain(f"terrain K4 {terrain}; place 4-6-7 K2 id:sq; start phase:MPh")
    assert plain("why move sq K3,K4,K5,K6,K7").answer["allowed"] == allowed


def test_b13_41_wheels_leaving_a_woods_road_is_refused_as_not_built(plain):
    plain("terrain K2 woods-road; hexside K1 K2 road; place Blitz K2 id:t vca:se; start phase:MPh")
    plain.refuses("move t K3", "B13.41", saying="do not handle")


def test_b3_43_rubble_buries_a_road(plain):
    plain("terrain K3 stone-rubble; hexside K2 K3 road")
    assert cost(plain, "4-6-7", "K2", "K3") == 3


@pytest.mark.parametrize(("terrain", "blocked"), [("sunken-road", False), ("sunken-lane", True)])
def test_b4_43_a_wreck_closes_a_sunken_lane(plain, terrain, blocked):
    plain(f"terrain K3 {terrain}; hexside K2 K3 road; place Panther K3 wreck; place PzKpfwIVH K2 id:pz")
    assert plain("cost pz K3").answer["blocked"] == blocked


def test_b13_43_riders_do_not_go_into_woods(plain):
    plain("terrain K3 woods; place T-34/85 K2 id:t vca:se; place 4-4-7 K2 id:sq nation:russian; load sq t rider")
    plain("start side:allied phase:MPh; move t K3 dice:1,2,1,2")
    assert (plain["t"].hex, plain["sq"].hex) == ("K3", "K2")
