import pytest

from rules.units.counters import Wreck
from storage.skirmishes.battles import skirmish


def test_the_same_seed_gives_the_same_battle_and_another_a_different_one(bare):
    first = bare("new skirmish seed:7 play:both")
    assert first.answer["seed"] == 7
    again, other = (bare(f"end; new skirmish seed:{seed} play:both") for seed in (7, 8))
    assert again.state["counters"] == first.state["counters"] != other.state["counters"]


def test_with_no_seed_the_reply_gives_one_that_repeats_the_battle(bare):
    first = bare("new skirmish play:both")
    assert bare(f"end; new skirmish seed:{first.answer['seed']} play:both").state == first.state


@pytest.mark.parametrize(("size", "squads", "vehicles"), [("small", 3, 2), ("medium", 5, 3), ("large", 8, 4)])
def test_each_side_has_the_sizes_force_with_its_gun_beside_its_supply(bare, size, squads, vehicles):
    bare(f"new skirmish size:{size} seed:1 play:both")
    for side, gun, truck in (("axis", "anton", "opel"), ("allied", "grom", "zis")):
        counts = [len(bare.counters(side=side, **kind)) for kind in ({"type": "squad"}, {"kind": "vehicle"})]
        assert counts == [squads, vehicles]
        assert bare.has(truck, "ammo-supply") and bare.game.map.adjacent(bare[gun].hex, bare[truck].hex)
    assert len(bare.game.every(Wreck)) >= 4


def test_the_ground_is_the_same_from_either_end():
    survey = skirmish(3, "small").ground.survey
    terrain = {point: plot.terrain for point, plot in survey.plots.items() if plot.terrain != "open"}
    assert terrain == {(survey.columns - 1 - x, 2 * survey.rows - y): each for (x, y), each in terrain.items()}
    assert {"road", "woods"} < set(terrain.values())


@pytest.mark.parametrize("command", ["new crossroads seed:1", "new size:large", "new company size:large"])
def test_seed_and_size_are_only_for_what_is_drawn(bare, command):
    bare.refuses(command, saying="seed is for")
