"""Lines of sight over typed terrain, where each answer can be worked out on paper."""

import pytest


def sees(t, one, other):
    """The Hindrance, or None if it is blocked. It must be the same both ways (A6.5)."""
    there, back = t(f"los {one} {other}").answer, t(f"los {other} {one}").answer
    assert (there["clear"], there["hindrance"]) == (back["clear"], back["hindrance"])
    return there["hindrance"] if there["clear"] else None


@pytest.mark.parametrize(
    ("kinds", "through", "along_one_side", "along_both"),
    [
        ("open road shellhole gully stream water sunken-road sunken-lane", 0, 0, 0),
        ("brush grain marsh", 1, 0, 1),
        ("orchard crag graveyard bridge one-lane-bridge", 1, 1, 1),
        ("woods woods-road wooden-building stone-building lumberyard elevated-road", None, 0, None),
        ("wooden-rubble stone-rubble", None, None, None),
    ],
)
def test_what_each_terrain_does_to_a_level_line(plain, kinds, through, along_one_side, along_both):
    for kind in kinds.split():
        plain(f"terrain L4 open; terrain L5 {kind}")
        assert (sees(plain, "L3", "L7"), sees(plain, "K5", "M5")) == (through, along_one_side), kind
        plain(f"terrain L4 {kind}")
        assert sees(plain, "K5", "M5") == along_both, kind


def test_a6_2_the_reply_names_what_blocks_and_the_ends_never_do(plain):
    reply = plain("terrain K5 woods; los K2 K8")
    assert "woods in K5" in reply.text
    assert (reply.answer["range"], "A6.2" in reply.rules) == (6, True)
    assert sees(plain, "K2", "K5") == sees(plain, "K5", "K5") == 0


def test_b_6_only_terrain_that_fills_its_hex_is_met_at_a_vertex(plain):
    plain("terrain L2 woods")
    assert sees(plain, "K1", "L5") == 0
    plain("terrain L2 crag")
    assert sees(plain, "K1", "L5") == 1


def test_a6_7_hindrances_add_up_and_six_block(plain):
    plain("terrain K3 grain; terrain K4 brush; terrain K5 orchard; terrain K6 brush; terrain K7 grain")
    plain("place Panther K4 wreck")
    assert [sees(plain, "K2", f"K{row}") for row in range(3, 9)] == [0, 1, 3, 4, 5, None]
    assert "B.10" in plain.last.rules


def test_a6_7_a_hindrance_counts_on_one_level_or_a_steady_slope(plain):
    plain("terrain K2 open level:2; terrain K3 brush level:1; terrain K5 grain; place Panther K3 wreck")
    assert sees(plain, "K2", "K4") == 1  # The wreck does not count on a slope.
    assert sees(plain, "K2", "K6") == 0


@pytest.mark.parametrize(
    ("month", "grain", "orchard"), [(3, 0, 2), (4, 0, None), (6, 1, None), (10, 0, None), (11, 0, 2)]
)
def test_the_seasons(plain, month, grain, orchard):
    plain(f"date {month}/1943; terrain C5 grain; terrain K2 open level:1; terrain K4 orchard; terrain K5 orchard")
    assert (sees(plain, "C2", "C8"), sees(plain, "K2", "K7")) == (grain, orchard)


def test_b14_2_from_high_up_only_the_last_bare_orchard_hinders(plain):
    plain("date 1/1943; terrain K2 open level:2; terrain K4 orchard; terrain K5 orchard")
    assert (sees(plain, "K2", "K6"), sees(plain, "K2", "K7")) == (1, 0)


@pytest.mark.parametrize("kind", ["woods-road", "orchard", "bridge"])
def test_a_line_that_keeps_to_the_road_is_clear(plain, kind):
    plain(f"terrain K5 {kind}; hexside K4 K5 road; hexside K5 K6 road")
    assert sees(plain, "K3", "K7") == 0
    assert sees(plain, "J4", "L5") != 0


def test_b9_2_walls(plain):
    plain("hexside K4 K5 wall")
    assert [sees(plain, *ends) for ends in (("K3", "K6"), ("K4", "K8"), ("K1", "K5"))] == [None, 0, 0]
    plain("terrain K3 open level:1")
    assert sees(plain, "K3", "K6") == 0


def test_b9_2_a_wall_along_the_line_from_an_end_blocks_only_where_two_more_meet_it(plain):
    plain("hexside L4 L5 hedge; hexside L4 M5 hedge")
    assert (sees(plain, "K5", "O5"), sees(plain, "I5", "O5")) == (0, None)
    plain("hexside L5 M5 wall")
    assert (sees(plain, "K5", "O5"), sees(plain, "K5", "M5")) == (None, 0)


def test_b10_2_only_the_edge_of_a_plateau_sees_down(plain):
    plain("terrain K3 open level:1; terrain K4 open level:1; terrain K9 open level:1")
    assert [sees(plain, one, "K8") for one in ("K4", "K3", "K1")] == [0, None, None]
    plain("terrain K6 woods")
    assert sees(plain, "K3", "K9") == 0


@pytest.mark.parametrize(("level", "blind"), [(2, 3), (3, 2), (4, 1), (5, 1)])
def test_a6_42_blind_hexes_behind_a_building_twelve_hexes_off(plain, level, blind):
    plain(f"terrain M7 wooden-building; terrain A1 open level:{level}")
    behind = [sees(plain, "A1", hex) for hex in ("N7", "O8", "P8", "Q9")]
    assert behind == [None] * blind + [0] * (4 - blind)


@pytest.mark.parametrize(("crest", "level", "seen"), [("K5", 2, 0), ("K6", 2, None), ("K6", 3, 0)])
def test_b10_23_a_crest_makes_a_blind_hex_from_five_hexes_off(plain, crest, level, seen):
    plain(f"terrain K1 open level:{level}; terrain {crest} open level:1")
    assert sees(plain, "K1", f"K{int(crest[1]) + 1}") == seen


def test_b11_21_the_foot_of_a_cliff_is_seen_only_from_its_edge(plain):
    plain("terrain K3 open level:3; terrain K5 open level:1")
    assert sees(plain, "K3", "K6") == 0
    plain("hexside K5 K6 cliff")
    assert [sees(plain, *ends) for ends in (("K3", "K6"), ("K3", "K7"), ("K5", "K6"))] == [None, 0, 0]


def test_a6_3_depressions(plain):
    assert plain("terrain K5 gully; look K5").answer["level"] == -1
    assert (sees(plain, "K4", "K5"), sees(plain, "K3", "K5")) == (0, None)
    assert "A6.3" in plain.last.rules
    plain("terrain K3 open level:1; terrain K2 open level:1")
    assert (sees(plain, "K3", "K5"), plain("terrain K3 open level:0; los K2 K5").answer["clear"]) == (0, False)
    plain("terrain K6 stream; terrain K7 gully; terrain M5 gully; terrain L4 gully; terrain L5 gully")
    assert [sees(plain, "K5", hex) for hex in ("K7", "K8", "K9", "M5")] == [0, 0, None, None]


def test_b19_51_a_gully_on_a_hillside_is_seen_through_its_mouth(plain):
    plain("terrain K5 gully level:0; terrain K4 open level:1; terrain K6 gully")
    assert (sees(plain, "K5", "K9"), sees(plain, "K5", "K2")) == (0, None)


def test_d9_4_a_wreck_hinders_only_on_the_level_and_in_sight_of_both_ends(plain):
    plain("place Panther L4 wreck")
    assert sees(plain, "I5", "O5") == 1
    plain("terrain J4 woods")
    assert sees(plain, "I5", "O5") == 0
    plain("terrain J4 open; terrain I5 open level:1")
    assert sees(plain, "I5", "O5") == 0


@pytest.mark.parametrize(
    ("wind", "level", "hindrance"), [("none", 3, 2), ("none", 4, 0), ("breeze", 1, 2), ("breeze", 2, 0)]
)
def test_a24_4_smoke_is_four_levels_high_in_still_air_and_otherwise_two(plain, wind, level, hindrance):
    plain(f"wind {wind}; terrain K2 open level:{level}; terrain K8 open level:{level}")
    plain("place Panther K5 id:w wreck; eliminate w burn")
    assert sees(plain, "K2", "K8") == hindrance


def test_a24_61_smoke_drifts_as_the_afph_begins_and_goes_with_its_fire_or_the_wind(plain):
    def smoke():
        return [plain(f"look K{row}").answer["smoke"] for row in range(4, 10)]

    plain("wind breeze toward:s; place Panther K5 id:w wreck; start; eliminate w burn")
    assert smoke() == [0, 2, 0, 0, 0, 0]
    assert "K6 and K7" in plain("next to:AFPh").text
    assert smoke() == [0, 2, 2, 2, 0, 0]
    plain("blaze K5")
    assert (smoke(), plain("look K5").answer["fire"]) == ([0, 3, 2, 2, 2, 0], "blaze")
    plain("blaze K5 out")
    assert smoke() == [0] * 6
    plain("undo; wind breeze toward:n")
    assert smoke() == [0, 3, 0, 0, 0, 0]
    plain.refuses("wind none toward:n")


def test_b25_5_conditions_change_the_dr_that_a_flame_needs(t):
    t("wind none ec:dry; terrain K5 woods; place Panther K5 id:w wreck; eliminate w burn; start; next to:RPh")
    assert "DR of 6 or more" in t("next to:RPh").text


def test_cover_follows_the_line_of_sight_in_a_battle(plain):
    plain("terrain K4 grain; terrain K6 woods; place squad K6 id:sq")
    assert plain("cover sq K2").answer == {"tem": 1, "hindrance": 1, "blocked": False}
    assert plain("cover K8 K2").answer["blocked"]


def test_b9_3_b10_31_a_wall_or_height_gives_tem_if_that_is_the_best(plain):
    def tem(firer):
        return plain(f"cover K5 {firer}").answer["tem"]

    plain("hexside K4 K5 wall; hexside L4 L5 hedge")
    assert [tem(firer) for firer in ("K2", "K8", "O5")] == [2, 0, 1]
    assert tem("K4") == 2
    plain("terrain K3 open level:3; terrain K8 open level:-1")
    assert (tem("K3"), tem("K8")) == (1, 1)
    plain("terrain K5 stone-building")
    assert tem("K4") == 3


def test_on_an_own_board_typed_terrain_hinders_and_nothing_blocks(t):
    t("terrain K4 grain; terrain K5 woods; terrain K6 elevated-road; place Panther K6 wreck")
    assert sees(t, "K2", "K8") == 2
    assert t("cover K8 K2").answer == {"tem": 0, "hindrance": 1, "blocked": False}
    t("place Tiger off id:t")
    t.refuses("los t K2", saying="on the map")


def test_e10_2_a_cliff_or_water_cuts_a_gun_off_from_its_supply(plain):
    plain("place SU-152 K5 id:su; place ZIS-5 K6 id:z; supply z su; expose su; mark su low-ammo; start side:allied")
    plain("replenish su")
    assert "E10.3" in plain("hexside K5 K6 cliff").rules
    assert not plain.has("su", "ti")
    plain("hexside K5 K6 none; terrain K6 bridge")
    plain.refuses("replenish su", saying="not Accessible")
