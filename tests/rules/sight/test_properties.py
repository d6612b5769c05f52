"""What holds on any ground."""

import itertools
import random

import pytest

from rules.board import geometry
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.legs import legs_to
from rules.movement.vehicles.planning import Plan
from rules.sight.line import Sight


def test_passages_are_the_hexes_that_a_line_touches():
    for end in ((x, y) for x in range(-9, 10) for y in range(-14, 15) if (x + y) % 2 == 0 and (x or y)):
        near = [(x, y) for x in range(-10, 11) for y in range(-16, 17) if (x + y) % 2 == 0]
        near = [
            hex
            for hex in near
            if geometry.distance((0, 0), hex) + geometry.distance(hex, end) <= geometry.distance((0, 0), end) + 2
        ]
        met = {
            frozenset((hex, other))
            for hex in near
            for other in geometry.around(hex)
            if geometry.touches_hexside((0, 0), end, hex, other)
        }
        assert {passage.step for passage in geometry.passages(end)} == set().union(*met), end
        assert {frozenset(side) for side in geometry.hexsides_met(end)} == met, end


@pytest.mark.parametrize("ground", ["village", "river", "ridge"])
def test_a_line_is_the_same_both_ways(bare, ground):
    bare(f"new ground:{ground}")
    game, chance = bare.game, random.Random(ground)
    hexes = [f"{column}{row}" for column, row in itertools.product("GHIJKLMNOPQRSTUVWXYZ", range(1, 11))]
    clear = 0
    for one, other in (chance.sample(hexes, 2) for _ in range(400)):
        there, back = Sight(game, one, other), Sight(game, other, one)
        assert (there.clear, len(there.hindrances)) == (back.clear, len(back.hindrances)), (one, other)
        clear += there.clear
    assert 40 < clear < 300


@pytest.mark.parametrize(
    ("ground", "type", "start"), [("village", "Blitz", "P5"), ("ridge", "Tiger", "Q7"), ("river", "SPW251/1", "R5")]
)
def test_the_way_that_is_found_is_as_cheap_as_any_safe_path(bare, ground, type, start):
    bare(f"new ground:{ground}; place {type} {start} id:v vca:e")
    game, cheapest = bare.game, {}

    def explore(vehicle, spent, depth):
        for hex in game.map.around(vehicle.hex) if depth else ():
            (leg,) = legs_to(game, vehicle, hex, DriveOptions())
            if not (leg.may_bog or any(leg.crossing.refusals())) and spent + leg.mp <= vehicle.figures.mp:
                cheapest[hex] = min(cheapest.get(hex, 99), spent + leg.mp)
                explore(leg.arrived, spent + leg.mp, depth - 1)

    explore(game.find("v"), 0, 4)
    far = {hex: cost for hex, cost in cheapest.items() if game.map.range(start, hex) > 1}
    assert len(far) > 10
    for hex, cost in far.items():
        plan = Plan(game, game.find("v"), (hex,), DriveOptions())
        assert plan.cost <= cost, hex
        assert not any(leg.may_bog for leg in plan.legs)
