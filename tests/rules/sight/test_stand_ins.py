"""Ground that the bot takes as something else is named just when it could change a result."""

import pytest

from tests.support.boards import described, recoded

HEDGEROW = 'walls = "K4-K5"'
TERRACE = 'stone = ["K4 K5 K6"]'


def told(reply):
    return [line for line in reply.text.splitlines() if "Left to you" in line]


def test_b9_5_bocage_is_named_by_every_command_that_it_bears_on(bare):
    t = recoded(bare, HEDGEROW, {72: 74})
    t("place 4-6-7 K4 id:sq; place 4-4-7 K8 id:ivan nation:russian; place PzKpfwIVH K4 id:pz vca:se")
    t("start phase:PFPh")
    for command in ("los K4 K8", "cover K8 K4", "aim sq K8", "fire sq K8 dice:6,5", "cost sq K5", "cost pz K5"):
        assert "B9.5" in t(command).rules, command
        assert "bocage" in told(t.last)[0]
    for command in ("los K4 K1", "cost sq K3", "cost pz K3", "los K2 K8"):
        assert not told(t(command)), command
    assert "B9.5" in t("undo; next; move sq K5").rules
    assert "B9.5" in t("move pz K5").rules


def test_an_ordinary_wall_needs_no_notice_nor_does_one_that_is_typed_over_bocage(bare):
    assert not told(recoded(bare, HEDGEROW, {})("los K4 K8"))
    bare("end")
    assert not told(recoded(bare, HEDGEROW, {72: 74})("hexside K4 K5 hedge; los K4 K8"))


def test_b23_711_a_rowhouse_wall_is_named_only_for_a_tank_that_drives_through_it(bare):
    t = recoded(bare, TERRACE, {41: 77})
    t("place 4-6-7 K4 id:sq; place PzKpfwIVH K4 id:pz vca:se")
    assert "B23.711" in t("cost pz K5").rules
    assert not any(told(t(command)) for command in ("los K4 K5", "cost sq K5", "cost pz K3"))


def test_b23_742_a_factory_is_named_only_for_a_vehicle(bare):
    t = recoded(bare, TERRACE, {41: 47})
    t("place 4-6-7 K4 id:sq; place PzKpfwIVH K3 id:pz vca:se")
    assert "B23.742" in t("cost pz K4").rules
    assert not any(told(t(command)) for command in ("los K4 K6", "cost sq K5", "cover K5 K4"))


@pytest.mark.parametrize(
    ("code", "rule", "commands"),
    [
        (33, "B20.43", "sq"),
        (12, "B20.8", "sq pz"),
        (69, "B7.3", "cover"),
        (153, "B32", "pz"),
        (1, "B15.6", "sq pz"),
        (119, "B12.7", "los pz"),
        (118, "B14.8", "los cover sq pz"),
        (117, "B14.7", "los cover sq pz"),
        (61, "B13.7", "cover pz"),
        (62, "B13.82", "sq"),
        (175, "B35", "los sq pz"),
        (163, "B34", "los cover sq pz"),
        (213, "B.1", "los cover sq pz"),
    ],
)
def test_other_ground_is_named_only_by_what_it_could_change(bare, code, rule, commands):
    t = recoded(bare, 'brush = "K5"', {25: code})
    t("place 4-6-7 K4 id:sq; place PzKpfwIVH K4 id:pz vca:se")
    asked = {"los": "los K3 K7", "cover": "cover K5 K3", "sq": "cost sq K5", "pz": "cost pz K5"}
    expected = set(commands.split())
    assert {name for name, command in asked.items() if rule in t(command).rules and told(t.last)} == expected
    assert not told(t("terrain K5 brush; cost sq K5"))


@pytest.mark.parametrize(("code", "rule", "unit"), [(116, "B9.7", "4-6-7"), (81, "B29.4", "PzKpfwIVH")])
def test_other_hexsides_are_named_for_a_step_across_them(bare, code, rule, unit):
    assert rule in recoded(bare, HEDGEROW, {72: code})(f"place {unit} K4 id:it; cost it K5").rules


def test_b23_73_a_marketplace_is_named_only_for_a_line_above_the_ground(bare):
    t = recoded(bare, 'stone = "K5"', {40: 49})
    assert not told(t("los K3 K7"))
    assert "B23.73" in t("terrain K3 open level:1; los K3 K7").rules


def test_b21_13_a_pond_along_a_hexside_is_named(bare):
    t = recoded(bare, HEDGEROW, {72: 8})
    assert "B21.13" in t("place 4-6-7 K4 id:sq; cost sq K5").rules


def test_unknown_ground_is_named_with_its_hexes_and_a_line_that_is_blocked_anyway_needs_no_notice(bare):
    t = recoded(bare, 'brush = "K5"\nwoods = "K7"', {25: 213})
    assert "code 213) as Open Ground, in 4K5" in t.last.text
    assert "code 213" in t("look K5").text
    assert told(t("los K3 K6"))
    assert not told(t("los K3 K9"))


def test_b11_4_b6_4_climbing_and_the_ground_under_a_bridge_are_refused_as_not_built(plain):
    plain("hexside K2 K3 cliff; terrain L2 bridge; place 4-6-7 K2 id:sq; start phase:MPh")
    plain.refuses("move sq K3", "B11.4", saying="do not handle Climbing")
    plain.refuses("move sq L2", "B6.4", saying="do not handle the ground beneath")


def test_what_a_tank_does_to_a_building_is_named(plain):
    plain("terrain L2 wooden-building")
    plain("place PzKpfwIVH K2 id:pz vca:se; start phase:MPh")
    assert "B23.41" in plain("move pz L2 dice:1,2").rules and told(plain.last)
    assert not told(plain("undo; move pz K1"))


def test_b6_431_one_way_traffic_is_named_once_two_vehicles_have_crossed(plain):
    plain("terrain K5 one-lane-bridge; hexside K4 K5 road; hexside K5 K6 road")
    plain("place PzKpfwIVH K4 id:a vca:se; place PzKpfwIVH K6 id:b vca:ne; place PzKpfwIVH K3 id:c vca:se")
    plain("start phase:MPh")
    assert not any(told(plain(move)) for move in ("move a K5,K6,K7", "move b K5,K4,J3"))
    assert "B6.431" in plain("move c K4,K5").rules


def test_b37_a_stand_in_that_bars_a_step_is_not_given_as_the_rule(bare):
    t = recoded(bare, 'brush = "K5"\ngrain = "L4"', {25: 27, 24: 9})
    t("place 4-6-7 K4 id:sq; place PzKpfwIVH K4 id:pz vca:se; start phase:MPh")
    t.refuses("move pz K5", saying="do not handle driving into debris")
    t.refuses("move sq L4", saying="do not handle walking into shallow water")


@pytest.mark.parametrize(("level", "named"), [(2, False), (3, True)])
def test_b9_33_a_lessened_wall_is_named_for_a_hull_down_target(plain, level, named):
    plain(f"terrain K3 open level:{level}; hexside K4 K5 wall; place T-34/85 K5 id:t vca:ne")
    plain("place 4-6-7 K3 id:sq; place PSK K3 id:psk holder:sq; start phase:PFPh")
    assert bool(told(plain("aim psk t"))) == named


def test_b24_12_a_burning_building_buries_those_in_it_and_names_falling_rubble(bare):
    t = described(bare, 'stone = ["K5 K6"]')
    t("place 4-6-7 K5 id:sq; place 4-6-7 K6 id:next-door; blaze K5h1; start phase:CCPh")
    assert "B24.12" in t("next dice:6,6,1").rules
    assert (list(t.last.state["counters"]), t.game.blazes) == (["next-door"], {"K5"})
