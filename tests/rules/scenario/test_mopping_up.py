import pytest

HALL = "; ".join(f"terrain K{row} stone-building floors:1" for row in range(3, 7))


@pytest.fixture
def hall(plain):
    plain(f"{HALL}; place 4-6-7 K4 id:sq nation:german; place 4-4-7 K6h1 id:ivan nation:russian; mark ivan broken")
    return plain


def test_a12_153_a_secured_building_is_controlled_and_its_broken_surrender(hall):
    assert not hall("place dummy K5 side:allied; start phase:PFPh; mop sq").rolls
    assert hall.has("sq", "ti") and hall["ivan-prisoner"].holder == "sq" and not hall.counters(type="dummy")
    assert hall("score axis locations K3-K6").answer["value"] == 8 and hall("score axis buildings K3").answer["value"]


@pytest.mark.parametrize(("dr", "left"), [(3, "half-squad"), (4, "squad")])
def test_a12_153_ex_hidden_men_keep_the_building_and_may_cause_casualties(hall, dr, left):
    hall("place 4-4-7 K3 id:r nation:russian hidden; place 9-1 K3 id:ldr nation:russian hidden; start phase:PFPh")
    hall(f"mop sq dice:{dr}")
    assert hall.has("r", "concealed") and hall.has("ivan", "broken") and hall["sq"].type == left


def test_a12_153_every_ground_floor_is_within_two_hexes_or_controlled(hall):
    hall("put sq K3; place 2-4-7 K5 id:hs nation:german; start phase:PFPh")
    hall.refuses("mop sq", "A12.153", saying="K6")
    assert "secured" in hall("mop sq,hs").text


@pytest.mark.parametrize(
    "bar", ["unmark ivan broken", "mark sq pinned", "mark sq prep-fire", "put sq K8", "army axis no-quarter"]
)
def test_a12_153_what_bars_mopping_up(hall, bar):
    hall(f"{bar}; start phase:PFPh")
    hall.refuses("mop sq", "A12.153")


def test_a12_153_a_building_is_mopped_up_once_in_a_player_turn(hall):
    hall("place 4-6-7 K5 id:other nation:german; start phase:PFPh; mop sq")
    hall.refuses("mop other", "A12.153", saying="once")
