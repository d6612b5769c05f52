from pathlib import Path

from tests.support.tables import Table

SCENARIO = """
title = "Names"
[[counters]]
type = "Panther"
hex = "K5"
id = "k6"
[[goals]]
text = "It has come."
when = ["k6 in K6", "not late, k6-crew gone"]
[[orders]]
phase = "PFPh"
by = "k6"
commands = ["place Panther C3 id:late", "put k6 k6"]
"""


def test_a_counter_keeps_its_load(t):
    t("place 4-6-7 K5 nation:german; place LMG K5 holder:sq1; rename sq1 Fritz")
    assert ([each.name for each in t.game.counters.values()], t["lmg1"].holder) == (["fritz", "lmg1"], "fritz")
    t.refuses("rename fritz lmg1", saying="already")
    t.refuses("rename fritz a/b", saying="letters")
    t("as allied")
    t.refuses("rename fritz hans")


def test_a_clash_with_a_hidden_counter_does_not_betray_it(desk):
    replies = []
    for name in ("cat", "other"):
        t = Table(desk)
        t(f"new dice:table; place Panther K5 id:pz; place SU-152 K9 id:{name} hidden; as axis")
        replies.append((t("rename pz cat"), t("log").text))
        assert len(t.game.counters) == 2
    assert replies[0] == replies[1]


def test_a_hidden_counter_stays_hidden(t):
    t("place SU-152 K9 id:su hidden; as allied; rename su beast")
    assert [each.name for each in t.game.counters.values()] == ["beast"]
    assert t.game.find("beast").hidden
    assert "beast" not in t("as axis; log").text


def test_a_scenario_follows_the_counter_and_gives_up_the_name(t):
    Path("names.toml").write_text(SCENARIO)
    t("import names.toml; rename k6 late")
    goal, order = t.game.scenario.goals[0], t.game.scenario.orders[0]
    assert goal.when == ("late in K6", "not late-2, late-crew gone")
    assert (order.by, order.commands) == ("late", ("place Panther C3 id:late-2", "put late k6"))


def test_the_tutorial_keeps_its_ids(bare):
    bare("new tutorial")
    own = next(each for each in bare.game.counters.values() if each.side == bare.game.scenario.player)
    bare.refuses(f"rename {own.name} other", saying="lessons")
