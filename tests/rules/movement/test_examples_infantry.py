"""The worked examples of A4 and A5, and both sides of their limits."""

import pytest

from tests.support.marching import reach

SQUAD, HS, LEADER = "4-6-7 K2 id:sq nation:german", "2-4-7 K2 id:sq nation:german", "8-0 K2 id:ldr nation:german"
IVAN = "place 4-4-7 K6 id:ivan nation:russian"
FOUR_PP = "place HMG {0} holder:sq nation:german"
FIVE_PP = "place HMG {0} holder:sq nation:russian"


def drm(t, target="sq"):
    return t(f"aim ivan {target}").answer["drm"]


@pytest.mark.parametrize(
    ("options", "mf", "expected"), [("assault", 1, -1), ("", 1, -2), ("road", 1, -2), ("road:no", 2, 0)]
)
def test_a4_132_ex_a_road_through_woods_gives_no_cover(plain, options, mf, expected):
    plain("terrain K3 woods; " + "; ".join(f"hexside K{row} K{row + 1} road" for row in range(2, 6)))
    plain(f"place {SQUAD}; {IVAN}; start phase:MPh; move sq K3 {options}")
    assert (plain["sq"].mp_spent, drm(plain)) == (mf, expected)


@pytest.mark.parametrize(("level", "mf"), [(0, 4), (1, 2), (2, 2)])
def test_a4_133_ex_uphill_doubles_the_hex(plain, level, mf):
    plain(f"terrain K2 open level:{level}; terrain K3 woods level:1; place {SQUAD}")
    assert plain("cost sq K3").answer["total"] == mf


def test_a4_131_a_wall_adds_to_the_hex(plain):
    plain(f"terrain K3 woods; hexside K2 K3 wall; place {SQUAD}")
    assert plain("cost sq K3").answer["total"] == 3


def test_a4_134_ex_a_laden_squad_climbs_into_woods_by_minimum_move(plain):
    plain(f"terrain K3 woods level:1; place 4-4-7 K2 id:sq nation:russian; {FIVE_PP.format('K2')}; mark sq cx")
    plain("start side:allied phase:MPh; move sq K3; next")
    assert (plain["sq"].mp_spent, plain["sq"].markers) == (4, ["cx", "pinned"])


@pytest.mark.parametrize(
    ("unit", "level", "mf", "markers"),
    [("4-3-6", 1, 6, ["cx", "pinned"]), ("8-0", 1, 12, ["cx", "pinned"]), ("4-3-6", 0, 3, []), ("8-0", 0, 6, [])],
)
def test_a4_134_ex_marsh_uphill_takes_twice_all(plain, unit, level, mf, markers):
    plain(f"terrain K3 marsh level:{level}; place {unit} K2 id:u nation:german; start phase:MPh; move u K3; next")
    assert (plain["u"].mp_spent, plain["u"].markers) == (mf, markers)


def test_a4_134_only_those_who_lack_the_mf_are_pinned(plain):
    plain(f"terrain K3 woods level:1; place {SQUAD}; place 4-3-6 K2 id:raw nation:german; start phase:MPh")
    plain("move sq,raw K3; next")
    assert (plain["sq"].markers, plain["raw"].markers) == ([], ["cx", "pinned"])


def test_a4_14_disrupted_enemies_bar_nothing_and_a_lone_smc_calls_for_an_ovr(plain):
    plain(f"place {SQUAD}; place 8-0 K3 id:boss nation:russian; place 4-4-7 L2 id:ivan nation:russian; start phase:MPh")
    plain.refuses("move sq K3", "A4.15", saying="I do not handle Infantry OVR")
    plain.refuses("move sq L2", "A4.14", saying="only by advancing")
    plain("mark ivan broken; mark ivan disrupted")
    assert plain("why move sq L2").answer["allowed"]


def test_a4_2_the_parts_of_a_split_stack_go_on_until_another_unit_moves(plain):
    plain("; ".join(f"place 4-6-7 K2 id:{id} nation:german" for id in "abc") + f"; {IVAN}; start phase:MPh")
    plain("move a,b K3; move a K4")
    plain.refuses("fire ivan b dice:6,5", "A8.1")
    plain("move b K4")
    plain.refuses("fire ivan a dice:6,5", "A8.1")
    plain.refuses("move a,b K5", "A4.2", saying="apart")
    plain("move a L4; move c K1")
    plain.refuses("move a L5", "A4.2")
    plain.refuses("move b K5", "A4.2")


@pytest.mark.parametrize(("path", "may_leave"), [("K3,K4,K5,K6", True), ("K3,K4,K5,K6,K7", False)])
def test_a4_12_a_leader_stays_with_a_squad_that_has_used_his_bonus(plain, path, may_leave):
    plain(f"place {SQUAD}; place {LEADER}; start phase:MPh; move sq,ldr {path}")
    assert plain("why move ldr L6").answer["allowed"] == may_leave


@pytest.mark.parametrize("option", ["reverse", "motion", "esb:1", "drm:1", "mp:all", "vca:ne", "road", "except:sq"])
def test_infantry_refuses_an_option_that_would_do_nothing(plain, option):
    plain(f"place {SQUAD}; start phase:MPh")
    plain.refuses(f"move sq K3 {option}")


@pytest.mark.parametrize("verb", ["move", "cost"])
def test_a4_3_bypass_by_infantry_is_left_to_the_players_on_an_own_board(t, verb):
    t("terrain K3 woods; place 4-6-7 K4 id:sq; start phase:MPh")
    t.refuses(f"{verb} sq K3 bypass:L3", "A4.3", saying="I do not handle Bypass by Infantry")


def test_on_an_own_board_mp_is_refused_for_infantry(t):
    t(f"place {SQUAD}; start phase:MPh")
    t.refuses("move sq K3 mp:2", saying="do not count")


@pytest.mark.parametrize(
    ("script", "ids", "hexes"),
    [("", "sq", 3), ("", "sq,ldr", 6), ("place LMG K1 holder:ldr", "sq,ldr", 5)],
)
def test_a4_42_ex_a_leader_lends_his_pp(plain, script, ids, hexes):
    plain(f"place 4-6-7 K1 id:sq; place 8-0 K1 id:ldr nation:german; {FOUR_PP.format('K1')}; {script}; start phase:MPh")
    assert reach(plain, ids) == hexes


def test_a4_42_only_one_smc_helps_a_unit(plain):
    plain(f"place 4-6-7 K1 id:sq; {FIVE_PP.format('K1')}; place 8-0 K1 id:a nation:german")
    plain("place 8-0 K1 id:b nation:german; start phase:MPh")
    assert reach(plain, "sq,a,b") == 5


@pytest.mark.parametrize(
    ("unit", "load", "ids", "options", "hexes"),
    [
        ("4-6-7", "HMG", "sq", "double", 4),
        ("2-4-7", "HMG LMG", "sq", "", 2),
        ("2-4-7", "HMG LMG", "sq,ldr", "", 5),
        ("2-4-7", "HMG LMG", "sq,ldr", "double except:ldr", 6),
        ("2-4-7", "HMG LMG", "sq,ldr", "double", 5),
    ],
)
def test_a4_52_ex_double_time_under_a_load(plain, unit, load, ids, options, hexes):
    plain(f"place {unit} K1 id:sq nation:german; place 8-0 K1 id:ldr nation:german")
    plain("; ".join(f"place {weapon} K1 holder:sq" for weapon in load.split()) + "; start phase:MPh")
    assert reach(plain, ids, options) == hexes


def test_a4_5_whoever_is_excepted_is_not_cx(plain):
    plain(f"place {SQUAD}; place {LEADER}; start phase:MPh; move sq,ldr K3 double except:ldr")
    assert (plain["sq"].markers, plain["ldr"].markers) == (["cx"], [])


@pytest.mark.parametrize(
    ("ground", "move", "expected"),
    [
        ("terrain K4 woods", "sq K3,K4", 0),
        ("", "sq K3 assault", -1),
        ("hexside K3 K4 hedge", "sq K3 assault", 1),
        ("hexside K3 K4 hedge", "sq K3", 0),
        ("terrain K3 woods level:1", "sq K3", 0),
        ("terrain K3 woods level:1", "sq,ldr K3 assault", 1),
    ],
)
def test_a4_61_ex_assault_movement(plain, ground, move, expected):
    plain(f"{ground}; place {SQUAD}; place {LEADER}; {IVAN}; start phase:MPh; move {move}")
    assert drm(plain) == expected


def test_a4_61_assault_movement_leaves_some_mf_and_is_not_at_the_double(plain):
    plain(f"terrain K3 woods level:1; place {SQUAD}; start phase:MPh")
    plain.refuses("move sq K3 assault", "A4.61")
    plain.refuses("move sq K1 assault double", "A4.61")


def test_a4_61_ex_a_crew_that_abandons_an_afv_is_fired_on_at_0(plain):
    plain(f"place PzIVH K2 id:pz vca:se; {IVAN}; start phase:MPh; abandon pz")
    assert drm(plain, "pz-crew") == 0


@pytest.mark.parametrize(("ids", "markers"), [("sq", ["cx"]), ("sq,ldr", [])])
def test_a4_72_ex_a_laden_advance_into_woods(plain, ids, markers):
    plain(f"terrain K3 woods; place {SQUAD}; place {LEADER}; {FIVE_PP.format('K2')}; start phase:APh; move {ids} K3")
    assert plain["sq"].markers == markers


@pytest.mark.parametrize(
    ("ground", "options", "markers"),
    [
        ("terrain K3 stone-rubble; place PzIVH K3 id:w wreck; mark w burning", "", []),
        ("terrain K3 woods level:1; hexside K2 K3 road", "", []),
        ("terrain K3 woods level:1; hexside K2 K3 road", "road:no", ["cx"]),
        ("", "mp:3", []),
        ("", "mp:4", ["cx"]),
    ],
)
def test_a4_72_what_makes_an_advance_hard(plain, ground, options, markers):
    plain(f"place {SQUAD}; {ground}; start phase:APh; move sq K3 {options}")
    assert plain["sq"].markers == markers


def test_a_gun_that_is_left_behind_is_announced(plain):
    plain('place "PaK 40" K5 id:gun vca:K6/L5; start phase:MPh')
    reply = plain("move gun-crew K4")
    assert "gun-crew leaves gun behind" in reply.text and plain["gun"].holder is None


@pytest.fixture
def house(plain):
    """Two squads and a crew are in a building, and more are outside."""
    plain("terrain K3 stone-building; place 4-6-7 K3 id:x nation:german; place 4-6-7 K3 nation:german")
    plain(f"place crew K3 nation:german; place {SQUAD}; place 4-6-7 K2 id:two nation:german; {IVAN}")
    plain("place 2-4-7 K2 id:hs nation:german")
    return plain


def test_a5_11_ex_entering_an_overstacked_hex(house):
    assert [house(f"cost {id} K3").answer["total"] for id in ("hs", "sq")] == [2, 3]
    house("start phase:MPh; move sq K3")
    assert (house["sq"].mp_spent, house("cost hs K3").answer["total"]) == (3, 3)
    house("next to:APh; move two K3")
    assert (house["two"].markers, house("cost hs K3").answer["total"]) == (["cx"], 4)


@pytest.mark.parametrize(
    ("script", "crowded"),
    [
        ("place hs K3 nation:german", False),
        ("place hs K3 nation:german" + "; place 8-0 K3 nation:german" * 4, False),
        ("place hs K3 nation:german" + "; place 8-0 K3 nation:german" * 5, True),
        ('place "PaK 40" K3 vca:se', True),
        ('place "SPW 251/1" K3 id:ht; put sq K3; load sq ht', False),
        ("place PzIVH K3; place PzIVH K3", True),
    ],
)
def test_a5_5_what_counts_towards_stacking(house, script, crowded):
    assert house(f"{script}; look K3").answer["overstacked"] == crowded


@pytest.mark.parametrize(("script", "excess"), [("put hs K3", 0), ("put sq K3", 1), ("put sq,two K3", 2)])
def test_a5_12_and_a5_131_overstacking_hampers_and_exposes(house, script, excess):
    house(f"{script}; start phase:PFPh")
    assert house("aim x ivan").answer["drm"] == excess
    house("next to:DFPh")
    assert drm(house, "x") == 3 - excess


def test_a5_13_the_mover_suffers_for_overstacking(house):
    house("start phase:MPh; move sq K3 assault")
    assert drm(house) == 2


@pytest.mark.parametrize("script", ["mark sq broken", "mark sq pinned", "mark sq ti", "mark sq prep-fire"])
def test_a4_1_who_may_not_move(plain, script):
    plain(f"place {SQUAD}; start phase:MPh; {script}")
    plain.refuses("move sq K3")


def test_a4_8_ex_ti_counts_once_in_close_combat(plain):
    plain("place 4-6-7 K2 id:a nation:german; place 4-6-7 K2 id:b nation:german; place 4-4-7 K2 id:ivan nation:russian")
    plain("start phase:CCPh; mark a ti; mark b ti")
    assert "eliminated: 5/18" in plain("odds cc a,b ivan").text  # At 2:1 with +1, that takes a DR of 5 or less.


@pytest.mark.parametrize(
    ("script", "announced"), [("", False), ("place PzIVH K2 wreck", False), ("place Blitz K2", True)]
)
def test_a5_132_a_near_miss_among_vehicles_is_foretold(plain, script, announced):
    plain(f"place PzIVH K2 id:pz vca:se; {script}; place T-34/85 K9 id:t vca:ne; start side:allied phase:PFPh")
    assert ("A5.132" in plain("aim t pz").rules) == announced


@pytest.mark.parametrize(
    ("script", "mp"), [("", 1), ("place 4-6-7 K4 nation:german", 2), ("place 4-6-7 K4 nation:german hidden", 1)]
)
def test_a5_11_a_vehicle_pays_for_overstacked_infantry(plain, script, mp):
    plain("place 4-6-7 K4 nation:german; " * 3 + f"{script}; place PzIVH K3 id:pz vca:se")
    assert plain("cost pz K4").answer["total"] == mp


def test_a15_431_a_berserk_unit_has_8_mf_and_no_more(plain):
    plain("place 4-6-7 K1 id:sq; mark sq berserk; start phase:MPh")
    assert [reach(plain, "sq", options) for options in ("", "double", "assault")] == [8, 0, 0]
