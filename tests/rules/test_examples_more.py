"""Worked examples that draw on several rules, and the later parts of long ones, on typed terrain."""

import pytest

SPARE = "1,2,1,2,1,2,1,2"
IVAN = "nation:russian"


def clear(t, one, other):
    return t(f"los {one} {other}").answer["clear"]


# Chapter A


def test_a4_43_ex_a_squad_that_fires_two_sw_loses_its_own_fp(plain):
    plain("place 5-4-8 K2 id:sq nation:german; place LMG K2 id:mg holder:sq; place PSK K2 id:psk holder:sq")
    plain(f"place T-34/85 K4 id:t vca:K3/L3; place 4-4-7 M2 id:r {IVAN}; place 4-4-7 I2 id:b {IVAN}")
    plain("start phase:PFPh; fire psk t dice:5,4; aim sq b; fire mg r dice:6,5")
    plain.refuses("aim sq b")


def test_a5_132_ex_a_tank_among_cars_is_no_easier_to_hit(plain):
    plain('terrain K10 woods; place PzIVH K10 id:pz vca:K9/L9; place "Kfz 1" K10 id:a; place "Kfz 1" K10 id:b')
    plain('place "45mm PTP obr. 32" K2 id:g vca:K3/L2; start side:allied phase:PFPh')
    assert [plain("aim g pz").answer[each] for each in ("to_hit", "drm")] == [8, 1]
    assert len(plain("fire g pz dice:4,5,3").rolls) == 2  # A 9 misses by 2, and a dr of 3 hits neither car.


@pytest.mark.parametrize(("level", "seen"), [(0, False), (1, False), (2, True)])
def test_a6_2_ex_only_a_target_above_the_woods_is_seen_beyond_them(plain, level, seen):
    plain(f"terrain K5 woods; terrain K8 open level:{level}")
    assert clear(plain, "K2", "K8") == seen


def test_a6_3_ex_a_gully_is_seen_into_along_its_floor(plain):
    plain("terrain K5 gully; terrain K6 gully")
    assert (clear(plain, "K4", "K6"), clear(plain, "M5", "K6")) == (True, False)


@pytest.mark.parametrize(("level", "blind"), [(2, 3), (3, 2), (4, 1)])
def test_a6_42_ex_height_lessens_the_blind_hexes_behind_a_far_obstacle(plain, level, blind):
    plain(f"terrain A1 open level:{level}; terrain M7 stone-building")
    assert [clear(plain, "A1", hex) for hex in ("N7", "O8", "P8", "Q9")] == [far > blind for far in range(1, 5)]


@pytest.mark.parametrize(("wreck", "hindrance"), [("", 3), ("place Panther L4 wreck", 4)])
def test_a6_7_ex_two_hindrances_at_one_range_count_once(plain, wreck, hindrance):
    plain(f"terrain K5 grain; {wreck}")
    plain("; ".join(f"terrain {hex} orchard" for hex in ("J4", "J5", "L4", "L5")))
    assert plain("los I5 M5").answer["hindrance"] == hindrance


@pytest.mark.parametrize(("dice", "truck", "squad"), [("1,2", "burn", "2MC"), ("2,4", "eliminated", "1MC")])
def test_a7_308_ex_lower_rolls_against_a_truck_among_shellholes(plain, dice, truck, squad):
    plain('terrain K5 shellhole; place "Opel 6700" K5 id:truck; place 2-4-7 K5 id:hs nation:german; load hs truck')
    plain(f"place 4-6-7 K5 id:sq nation:german; place 4-4-7 K2 id:r {IVAN}; place 8-0 K2 id:ldr {IVAN}")
    plain("place MMG K2 id:mg holder:r; start side:allied phase:PFPh")
    reply = plain(f"fire r,mg,ldr truck dice:{dice},{SPARE}")
    assert (reply.answer["effect"], squad in reply.text, "hs" in plain) == (truck, True, truck != "burn")


def test_a8_1_ex_entering_a_hex_and_recovering_there_are_two_steps(plain):
    plain(f"place 4-6-7 K2 id:sq nation:german; place LMG K3 id:mg nation:german; place 4-4-7 K6 id:r {IVAN}")
    plain("start phase:MPh; move sq K3; fire r sq dice:5,4,4,4")
    assert plain.has("sq", "pinned")
    plain.refuses("give mg sq dice:1")


def test_a8_26_ex_a_wall_leaves_nothing_of_four_fp(plain):
    plain(f"hexside K4 K5 wall; place 4-6-7 K2 id:sq nation:german; place 4-4-7 K6 id:r {IVAN}")
    plain("start side:allied phase:MPh; move r K5; fire sq r dice:6,5")
    assert plain.game.residual == {}


def test_a10_2_ex_a_broken_squad_of_equal_morale_takes_no_llmc(plain):
    plain("place 9-1 K5 id:ldr nation:german; place 6-5-8 K5 id:ss nation:german; place 4-6-7 K5 id:sq nation:german")
    plain("start side:allied phase:PFPh; ift ldr,ss,sq 6 dice:1,1,6,1,1,3,4")
    assert ("ldr" in plain, plain["ss"].type, plain["sq"].type) == (False, "squad", "half-squad")


@pytest.mark.parametrize("cover", ["brush", "orchard", "grain"])
def test_a10_531_ex_no_interdiction_where_there_would_be_no_ffmo(plain, cover):
    plain(f"terrain K6 woods; terrain K5 {cover}; place 4-6-7 K2 id:sq nation:german; place 4-4-7 K4 id:r {IVAN}")
    plain("mark r broken; start side:allied phase:RtPh")
    assert (plain("rout r K5,K6").rolls, plain["r"].hex) == ([], "K6")


@pytest.mark.parametrize(("dice", "hex", "type"), [("3,4", "K5", "squad"), ("5,6", "K6", "half-squad")])
def test_a10_8_ex_interdiction_pins_one_squad_and_reduces_another(plain, dice, hex, type):
    plain(f"terrain K6 woods; place 4-4-7 K2 id:r {IVAN}; place 4-6-7 K4 id:sq nation:german; mark sq broken")
    plain(f"start phase:RtPh; rout sq K5,K6 dice:{dice}")
    assert (plain["sq"].hex, plain["sq"].type) == (hex, type)


def test_a10_8_ex_a_broken_squad_leaves_its_hmg_and_a_hero_takes_it_at_once(plain):
    plain(f"terrain K5 woods; terrain K6 woods; place 4-4-7 K5 id:r {IVAN}; place HMG K5 id:mg holder:r")
    plain(f"place hero K5 id:hero {IVAN}; place 4-6-7 K2 id:sq nation:german; mark r broken; mark r dm")
    plain("start side:allied phase:RtPh; rout r K6")
    assert (plain["mg"].hex, plain["mg"].holder) == ("K5", None)
    plain("give mg hero dice:5")
    assert plain["mg"].holder == "hero"


@pytest.mark.parametrize(
    ("attackers", "defenders", "odds"),
    [("6-2-8 6-2-8", "4-6-7", "3-1"), ("4-4-7 3-2-8", "4-6-7", "3-2"), ("6-2-8 5-2-7", "2-4-7", "4-1")],
)
def test_a11_11_ex_odds_round_down(plain, attackers, defenders, odds):
    plain("; ".join(f"place {unit} K2 id:r{n} {IVAN}" for n, unit in enumerate(attackers.split())))
    plain(f"place {defenders} K2 id:sq nation:german; start phase:CCPh")
    assert plain("cc r0,r1 sq").answer["odds"] == odds


def test_a11_34_ex_an_ambush_goes_before_the_turns_of_a_fight_with_a_vehicle(plain):
    plain(f"terrain K5 woods; place 4-4-7 K4 id:a {IVAN}; place 4-6-7 K5 id:sq nation:german")
    plain('place "SPW 251/1" K5 id:ht vca:K4/L4; start side:allied phase:APh; move a K5 dice:1,2; next')
    plain("cc sq a; cc a sq; next dice:6,1,2,1,6,5,3,4")
    assert ("a" in plain, plain["sq"].type) == (False, "squad")


def test_a11_52_ex_a_leader_who_withdraws_under_cover_is_attacked_at_minus_one(plain):
    plain("place 4-6-7 K4 id:sq nation:german; place 8-1 K4 id:ldr nation:german")
    plain(f"place 5-2-7 K4 id:r {IVAN}; mark sq melee; mark ldr melee; mark r melee; start phase:CCPh")
    plain("cc ldr withdraw:K3; cc sq r")
    assert plain("cc r sq,ldr").answer["odds"] == "1-1"
    plain("next dice:6,5,2,4,5,3,4")
    assert ("ldr" in plain, plain["sq"].type, plain.has("sq", "melee")) == (False, "squad", True)


def test_a11_52_ex_a_tank_that_starts_frees_a_squad_to_react_at_plus_two(plain):
    plain(f"place PzIVH K5 id:pz vca:K6/L5; place 4-4-7 K5 id:r {IVAN}; mark r melee; start phase:MPh")
    plain("spend pz 1 vca:J5/K6")
    assert "+2 not stopped" in plain("cc r pz dice:1,2,3,4").text


# Chapter B


def test_b_5_ex_brush_hinders_along_a_continuous_slope(plain):
    plain("terrain K2 open level:3; terrain K3 open level:2; terrain K4 brush level:1")
    assert plain("los K2 K5").answer["hindrance"] == 1


@pytest.mark.parametrize(("level", "mf"), [(1, 2), (0, 4)])
def test_b3_4_ex_a_building_on_a_hill_costs_double_from_below(plain, level, mf):
    plain(f"terrain K5 wooden-building level:1; terrain K4 open level:{level}; place 4-6-7 K4 id:sq nation:german")
    assert f"pays {mf} MF" in plain("cost sq K5").text


def test_b6_33_ex_a_hit_on_infantry_on_a_bridge(plain):
    plain(f'terrain M4 bridge; place "8.8cm FlaK 18 o. 36" A4 id:g vca:e; place 4-4-7 M4 id:r {IVAN}; start phase:PFPh')
    assert [plain("aim g r").answer[each] for each in ("to_hit", "drm")] == [7, 1]
    reply = plain("fire g r dice:4,2,1,2")
    assert (reply.answer["column"], "r" in plain, "B6.33" in reply.rules) == (16, False, True)


def test_b9_36_ex_a_tank_behind_a_wall_cannot_use_its_bmg(plain):
    plain("hexside K4 K5 wall; terrain K5 stone-building; place PzIVH K4 id:pz vca:K5/L4")
    plain('place "T-34 M43" K5 id:t vca:K4/L4; start phase:PFPh')
    assert "+3 the stone building" in plain("aim pz t").text
    plain.refuses("aim pz K5 weapon:bmg", "D4.223")


def test_b9_4_ex_a_wall_adds_one_mf_to_a_climb(plain):
    plain("terrain I8 open level:1; hexside H7 I8 wall; place 4-6-7 H7 id:sq nation:german")
    assert "pays 3 MF" in plain("cost sq I8").text


def test_b9_41_ex_a_squad_that_moves_along_a_wall_loses_it_to_the_enemy_beyond(plain):
    plain("hexside H6 I7 wall; hexside H7 I7 wall; place 4-6-7 H7 id:sq nation:german")
    plain("place 7-4-7 I7 id:u nation:american; start phase:MPh; move sq H6")
    assert plain("aim u sq").answer["drm"] == -2


def test_b10_2_ex_from_below_only_the_first_crest_of_each_level_is_seen(plain):
    plain("; ".join(f"terrain K{row} open level:{level}" for row, level in ((4, 1), (5, 1), (6, 2), (7, 2))))
    assert [clear(plain, "K2", f"K{row}") for row in (4, 5, 6, 7)] == [True, False, True, False]


def test_b10_21_ex_hilltops_of_one_level_see_each_other_across_a_dip(plain):
    plain("; ".join(f"terrain K{row} open level:2" for row in (2, 3, 7, 8)))
    assert clear(plain, "K2", "K8")


@pytest.mark.parametrize(("viewer", "crest", "seen"), [(4, 1, True), (4, 3, False)])
def test_b10_23_ex_a_crest_five_hexes_off_hides_a_hex_unless_the_viewer_is_well_above(plain, viewer, crest, seen):
    plain(f"terrain K2 open level:{viewer}; terrain K7 open level:{crest}; terrain K8 open level:{crest - 1}")
    assert clear(plain, "K2", "K8") == seen


@pytest.mark.parametrize(("start", "end", "mf"), [("K4", "K5", 4), ("K5", "K4", 2), ("K5", "K6", 3)])
def test_b10_51_ex_infantry_across_two_levels(plain, start, end, mf):
    plain(f"terrain K5 open level:2; terrain K6 crag; place 4-6-7 {start} id:sq nation:german")
    assert f"pays {mf} MF" in plain(f"cost sq {end}").text


def test_b11_21_ex_the_foot_of_a_cliff_is_seen_only_from_its_edge(plain):
    plain("terrain K3 open level:4; terrain K4 open level:1; hexside K4 K5 cliff")
    assert (clear(plain, "K3", "K5"), clear(plain, "K4", "K5")) == (False, True)


@pytest.mark.parametrize(("ground", "mf"), [("hexside K4 K5 wall", 2), ("hexside K4 K5 wall; terrain K5 woods", 3)])
def test_b_2_ex_a_wall_adds_to_the_cost_of_the_terrain(plain, ground, mf):
    plain(f"{ground}; place 4-6-7 K4 id:sq nation:german")
    assert f"pays {mf} MF" in plain("cost sq K5").text


def test_b_2_ex_a_climb_doubles_the_cost_of_smoke(plain):
    plain("wind none; terrain K5 open level:1; place PzIVH K2 id:pz vca:K3/L2; place 4-6-7 K4 id:sq nation:german")
    plain("start phase:PFPh; fire pz K5 ammo:smoke dice:2,3")
    assert "pays 4 MF" in plain("cost sq K5").text


def test_b2_4_ex_shellholes_cover_a_unit_that_pays_two_mf(plain):
    plain(f"terrain K5 shellhole; place 4-6-7 K6 id:sq nation:german; place 4-4-7 K2 id:r {IVAN}; start phase:MPh")
    plain("move sq K5")
    assert (plain["sq"].mp_spent, plain("aim r sq").answer["drm"]) == (2, 0)


@pytest.mark.parametrize(("road", "mf", "drm"), [("yes", 2, -2), ("no", 4, 1)])
def test_b3_4_ex_a_road_into_a_building_uphill_is_cheaper_and_gives_no_cover(plain, road, mf, drm):
    plain("terrain K5 wooden-building level:1; terrain K4 road; hexside K4 K5 road")
    plain(f"place 4-6-7 K4 id:sq nation:german; place 4-4-7 K2 id:r {IVAN}; start phase:MPh; move sq K5 road:{road}")
    assert (plain["sq"].mp_spent, plain("aim r sq").answer["drm"]) == (mf, drm)


def test_b4_2_ex_a_unit_in_a_sunken_road_sees_its_neighbours_and_along_the_road(plain):
    plain("terrain K4 sunken-road; terrain K5 sunken-road; terrain K6 sunken-road")
    assert [clear(plain, "K4", hex) for hex in ("L4", "K6", "K7", "M5")] == [True, True, True, False]


def test_b5_3_ex_a_rout_up_an_elevated_road_into_the_fire_is_interdicted(plain):
    plain(f"terrain K6 elevated-road; terrain K7 woods; place 4-4-7 K2 id:r {IVAN}; place 4-6-7 K5 id:sq nation:german")
    plain("mark sq broken; start phase:RtPh")
    assert "Interdiction in K6" in plain("rout sq K6,K7 dice:1,2").text


@pytest.mark.parametrize(("month", "level", "drm"), [(7, 0, 2), (7, 1, None), (1, 1, 2)])
def test_b14_21_ex_an_orchard_and_a_wall_from_higher_up(bare, month, level, drm):
    bare(f"new ground:plain dice:table date:{month}/1944; terrain K2 open level:{level}; terrain K3 orchard")
    bare(f"hexside K3 K4 wall; place 4-6-7 K2 id:sq nation:german; place 4-4-7 K5 id:r {IVAN}")
    bare("start side:allied phase:MPh; move r K4")
    if drm is None:
        bare.refuses("aim sq r", "A6.1")
    else:
        assert bare("aim sq r").answer["drm"] == drm


def test_b14_21_ex_from_two_levels_up_only_the_bare_orchard_next_to_the_target_hinders(bare):
    bare("new ground:plain dice:table date:1/1944; terrain K2 open level:2; terrain K3 orchard; terrain K4 orchard")
    bare(f"place 4-6-7 K2 id:sq nation:german; place 4-4-7 K6 id:r {IVAN}; start side:allied phase:MPh; move r K5")
    assert bare("aim sq r").answer["drm"] == 0


# Chapters C and D


def test_c3_331_ex_a_light_mortar_at_woods_and_then_over_grain_at_a_building(plain):
    plain("terrain K8 woods; terrain N3 wooden-building; terrain M3 grain")
    plain("define m50 gun_type:MTR gun:50* nation:german rof:3 size:1 min_range:2 max_range:13 turret:NT b:12")
    plain(f"place m50 K2 id:m vca:K3/L2; place 4-4-7 K8 id:r {IVAN}; place 4-4-7 N3 id:b {IVAN}; start phase:PFPh")
    reply = plain("fire m r dice:1,3,6,5")
    assert (reply.answer["column"], reply.answer["rof"], "-1 Air Bursts" in reply.text) == (2, True, True)
    assert plain("aim m b").answer["drm"] == 1
    assert "+2 the wooden building" in plain("fire m b dice:1,2,6,5").text


def test_d1_63_ex_the_turret_may_have_more_or_less_armor_than_the_hull(plain):
    plain('define odd like:"StuH 42" hull_af:11/3/3 turret_af:14/4/4; place odd K2 id:s vca:K3/L2')
    plain("place T-34/85 K7 id:t vca:K6/L6; start side:allied phase:PFPh")
    text = plain("aim t s").text
    assert ("-11 front armor" in text, "-14 front armor" in text) == (True, True)


@pytest.mark.parametrize(("type", "drm"), [("PzKpfw VG", -1), ("PzIVH", 0), ("Kfz 1", 2)])
def test_d1_7_ex_target_size(plain, type, drm):
    plain(f'place "{type}" K7 id:a vca:K6/L6; place "45mm PTP obr. 32" K2 id:g vca:K3/L2')
    assert plain("start side:allied phase:PFPh; aim g a").answer["drm"] == drm


def test_d3_32_ex_a_tank_that_stops_in_sight_of_a_gun_and_backs_away(plain):
    plain("terrain J3 woods; terrain J4 woods; place T-34/85 I5 id:t vca:J5/J4")
    plain('place "5cm PaK 38" K1 id:g vca:K2/J1; start side:allied phase:MPh; move t J5,K6; stop t')
    assert "+3 in sight for 2 MP" in plain("aim g t").text
    before = plain["t"].mp_spent
    plain("move t J5 reverse")
    assert plain["t"].mp_spent - before == 1 + 4


def test_d4_22_ex_a_tank_that_comes_into_sight_on_a_hill(plain):
    plain("terrain K5 open level:1; terrain K6 open level:1; place PzIVH K6 id:t vca:K5/L5")
    plain('place "57mm PTP obr. 43" K2 id:g vca:K3/L2; start phase:MPh; move t K5')
    assert plain("aim g t").answer["drm"] == 4 + 1


def test_d5_43_ex_a_passenger_that_unloads_under_fire_stays_out(plain):
    plain(f'place "Opel 6700" K2 id:t; place 4-6-7 K2 id:sq nation:german; load sq t; place 4-4-7 K6 id:r {IVAN}')
    plain("start phase:MPh; unload sq")
    assert plain("aim r sq").answer["drm"] == -2
    plain("fire r sq dice:6,3,4,4")
    assert (plain.has("sq", "pinned"), plain["sq"].holder) == (True, None)


def test_d7_22_ex_reaction_fire_after_first_fire_has_a_lower_ccv(plain):
    plain(f"place PzIVH K4 id:pz vca:K5/L4; place 6-2-8 K5 id:r {IVAN}; mark r first-fire; start phase:MPh; move pz K5")
    result = plain("cc r pz drm:-1 dice:1,2,1,2").answer["result"]
    assert (result, plain.has("r", "final-fire")) == ("immobilized", True)


def test_d9_31_ex_a_squad_that_leaves_its_tank_has_no_cover_from_it(plain):
    plain(f"place PzIVH K2 id:pz vca:K3/L2; place 4-6-7 K2 id:sq nation:german; place 4-4-7 N4 id:r {IVAN}")
    plain("start phase:MPh; move pz,sq K3")
    assert plain("aim r sq").answer["drm"] == 0
    plain("move sq L3")
    assert plain("aim r sq").answer["drm"] == -2


@pytest.mark.parametrize(("dice", "fate"), [("2,4", "immobilized"), ("1,4", "eliminated"), ("1,2", "burn")])
def test_d7_22_ex_a_squad_and_its_leader_street_fight_a_passing_tank(plain, dice, fate):
    plain("terrain K5 road; terrain J5 wooden-building; terrain L4 wooden-building; place PzIVH K4 id:pz vca:K5/L4")
    plain(f"place 4-4-7 J5 id:r {IVAN}; place 8-1 J5 id:ldr {IVAN}; start phase:MPh; move pz K5")
    assert plain(f"cc r,ldr pz dice:1,2,{dice}").answer["result"] == fate


def test_d_8_ex_a_fire_group_at_an_armored_assault_harms_only_the_squad(plain):
    plain('place "SPW 251/1" K2 id:ht vca:K3/L2; place 4-6-8 K2 id:sq nation:german; place Panther K4 wreck')
    plain("place 7-4-7 K6 id:us nation:american; place HMG K6 id:mg holder:us; start phase:MPh; move ht,sq K3")
    answer = plain("aim us,mg sq").answer
    assert (answer["fp"], answer["drm"]) == (13, 1)


def test_c11_3_ex_a_gun_that_has_been_moved_is_not_emplaced(plain):
    plain('place "57mm PTP obr. 43" K9 id:g vca:K8/L8; place PzIVH K2 id:pz vca:K3/L2; expose pz; start phase:PFPh')
    emplaced = plain("aim pz g").answer["drm"]
    assert emplaced - plain("put g K8; aim pz g").answer["drm"] == 2


@pytest.mark.parametrize(("start", "end", "mp"), [("K4", "K5", 10), ("K5", "K4", 6)])
def test_b10_51_ex_smoke_adds_one_mp_to_an_abrupt_change(plain, start, end, mp):
    plain(f"wind none; terrain K4 stream; terrain K5 elevated-road; place PzIVH {start} id:t")
    plain(f"place PzIVH {start} id:gun; start phase:PFPh")
    plain(f"ruling fire gun {end} ammo:smoke drm:-2 dice:2,3 reason:steep")
    assert f"pays {mp} MP" in plain(f"cost t {end}").text


def test_b21_21_ex_a_river_is_seen_into_only_from_its_bank_or_from_above(plain):
    plain("terrain K5 water")
    assert (clear(plain, "K4", "K5"), clear(plain, "K3", "K5")) == (True, False)
    plain("terrain K3 open level:1")
    assert clear(plain, "K3", "K5")


def test_b21_41_ex_from_a_river_up_to_a_wooded_hill(plain):
    plain("terrain K4 water; terrain K5 woods level:1; place 4-6-7 K4 id:sq nation:german")
    assert "pays 6 MF" in plain("cost sq K5").text


def test_a8_41_ex_those_who_have_charged_in_fire_at_half_of_triple(plain):
    plain(f"terrain K5 stone-building; place 4-6-7 K5 id:sq nation:german; place 3-2-8 K5 id:hs {IVAN}")
    plain(f"place 4-4-7 K5 id:r {IVAN}; start side:allied phase:AFPh")
    answer = plain("aim hs,r sq").answer
    assert (answer["fp"], answer["drm"]) == (10.5, 3)


def test_a11_52_ex_a_squad_and_a_hero_attack_at_minus_one(plain):
    plain(f"place 5-4-8 K5 id:sq nation:german; place hero K5 id:hero nation:german; place 6-2-8 K5 id:r {IVAN}")
    assert plain("start phase:CCPh; cc sq,hero r").answer["odds"] == "1-1"
    plain("cc r sq,hero; next dice:2,3,4,4,3,4")  # Without the hero's DRM a 5 would only Reduce it.
    assert "r" not in plain


def test_a11_52_ex_a_broken_crew_in_melee_withdraws_at_minus_four(plain):
    plain(f"place 3-3-8 K5 id:hs nation:german; place 2-2-8 K5 id:crew {IVAN}; mark crew broken; mark crew melee")
    plain("mark hs melee; start phase:CCPh; cc crew withdraw:K6; cc hs crew; next dice:5,4,3,4")
    assert "crew" not in plain
