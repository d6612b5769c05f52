from itertools import islice

from rules.board.search import cheapest_ways

ROADS = {"a": {"b": 1, "c": 5, "d": 2}, "b": {"a": 1, "c": 1, "d": 1}, "c": {"e": 1}, "d": {}, "e": {}, "f": {"a": 1}}


def onward(way):
    spent, path = way
    return [(spent + step, path + town) for town, step in ROADS[path[-1]].items()]


def search(*starts, step=onward, **more):
    return cheapest_ways(starts, step, cost=lambda way: way[0], end=lambda way: way[1][-1], **more)


def test_each_end_comes_once_by_its_cheapest_way_and_a_tie_goes_to_the_first_found():
    assert list(search((0, "a"))) == [(0, "a"), (1, "ab"), (2, "ad"), (2, "abc"), (3, "abce")]


def test_several_starts_compete():
    assert (1, "ce") in search((0, "a"), (0, "c"))


def test_a_dearer_way_is_kept_only_if_it_improves_on_the_last():
    ways = list(search((0, "a"), improves=lambda way, kept: len(way[1]) < len(kept[1])))
    assert ways[5:] == [(5, "ac"), (6, "ace")]


def test_no_step_is_judged_until_it_is_needed():
    judged = []
    list(islice(search((0, "a"), step=lambda way: judged.append(way) or onward(way)), 2))
    assert judged == [(0, "a")]
