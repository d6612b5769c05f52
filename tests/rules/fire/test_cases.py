"""Each modifier of a To Hit DR, on both sides of its boundary."""

from string import ascii_uppercase

import pytest

MISS = "1,6,6,6"  # It keeps the rate of fire, and any hit is a dud.
COLUMNS = [*ascii_uppercase, *(letter * 2 for letter in "ABCDEFG")]


def aim(t, shot):
    return t(f"aim {shot}").answer


def drm(t, shot):
    return aim(t, shot)["drm"]


def drm_after(t, orders, shot):
    t(orders)
    return drm(t, shot)


@pytest.fixture
def pair(plain):
    """Two CE tanks of size 0, so that a shot between them starts from no DRM. The woods hide J2 from K9."""
    plain("define tank like:PzKpfwIVH size:0; define foe like:PzKpfwIVH size:0 nation:russian; terrain J4 woods")
    plain("place tank K2 id:a vca:se; place foe K9 id:b vca:ne; expose a; expose b")
    return plain


@pytest.fixture
def ivan(pair):
    """A squad in the open, 4 hexes from `a`."""
    pair("remove b; place 4-4-7 K6 id:ivan nation:russian")
    return pair


@pytest.mark.parametrize(
    ("gun", "ammo", "by_range"),
    [
        ("75", "ap", {6: 10, 7: 9, 12: 9, 13: 8, 18: 8, 19: 7, 24: 7, 25: 6}),
        ("75*", "ap", {12: 9, 13: 7}),
        ("75L", "ap", {12: 9, 13: 9, 25: 7}),
        ("75LL", "ap", {12: 9, 13: 9, 24: 8, 25: 8}),
        ("57", "ap", {12: 9, 13: 7, 24: 6, 25: 4}),
        ("58", "ap", {13: 8}),
        ("40", "ap", {12: 9, 13: 6}),
        ("41", "ap", {13: 7}),
        ("75", "apcr", {12: 9, 13: 7, 24: 6, 25: 4}),
        ("75", "apds", {13: 7}),
        ("28LL", "ap", {12: 9, 13: 6}),
        ("28LL", "he", {13: 6}),
        ("75", "smoke", {12: 9, 13: 8}),
    ],
)
def test_the_modified_to_hit_number(plain, gun, ammo, by_range):
    plain(f'define odd like:PzKpfwIVH gun:{gun} ammo:"apcr9 apds9 smoke9"')
    plain("place odd A5 id:a vca:e; place ZIS-5 C5 id:b; start phase:PFPh")
    found = {n: plain(f"put b {COLUMNS[n]}5; aim a b ammo:{ammo}").answer["to_hit"] for n in by_range}
    assert found == by_range


@pytest.mark.parametrize(("turret", "drms"), [("T", [0, 1, 2]), ("ST", [0, 2, 3]), ("NT", [0, 3, 4])])
@pytest.mark.parametrize("terrain", ["open", "woods"])
def test_case_a_by_mount_and_terrain(pair, turret, drms, terrain):
    pair(f"define odd like:tank turret:{turret}; terrain K3 {terrain}; remove a; place odd K3 id:a; expose a")
    pair("start phase:PFPh")
    found = [drm_after(pair, f"put a K3 vca:{vca} tca:{vca}", "a b") for vca in ("se", "e", "ne")]
    assert found == [each * (2 if terrain == "woods" else 1) for each in drms]


@pytest.mark.parametrize(
    ("phase", "terrain", "case_b"), [("PFPh", "woods", 0), ("AFPh", "open", 2), ("AFPh", "wooden-building", 3)]
)
def test_case_b(pair, phase, terrain, case_b):
    pair(f"terrain K2 {terrain}; start phase:{phase}")
    assert drm(pair, "a b") == case_b


@pytest.mark.parametrize(("mp", "case_c"), [(2, 6), (2.5, 5), (3, 5), (3.5, 4)])
def test_cases_c1_and_c2(pair, mp, case_c):
    pair(f"put a J2 vca:se; start phase:MPh; move a K3 mp:{mp}")
    assert drm(pair, "a b") == case_c


def test_case_c_alone_for_a_target_in_sight_from_the_start(pair):
    assert [drm_after(pair, order, "a b") for order in ("start phase:MPh", "move a K3")] == [4, 4]


@pytest.mark.parametrize(
    ("phase", "terrain", "case_c3"),
    [("PFPh", "open", 0), ("AFPh", "open", 2), ("PFPh", "stone-building", 2), ("AFPh", "stone-building", 4)],
)
def test_case_c3(pair, phase, terrain, case_c3):
    pair(f"terrain K8 {terrain}; place 4-6-7 K8 id:sq; place PSK K8 id:psk holder:sq; start phase:{phase}")
    assert drm(pair, "psk b") == case_c3


def test_case_d_and_a_cx_crew(pair):
    pair('place "PaK 40" K1 id:gun vca:se; remove a; start phase:PFPh')
    assert [drm_after(pair, f"mark gun-crew {marker}", "gun b") for marker in ("cx", "pinned")] == [1, 3]
    assert not pair(f"fire gun b dice:{MISS}").answer["rof"]


@pytest.mark.parametrize(("terrain", "case_d"), [("open", 0), ("marsh", 2)])
def test_case_d_for_a_latw_in_water(pair, terrain, case_d):
    pair(f"terrain K8 {terrain}; place 4-6-7 K8 id:sq; place PSK K8 id:psk holder:sq; start phase:PFPh")
    assert drm(pair, "psk b") == case_d


@pytest.mark.parametrize(("terrain", "total"), [("open", 2), ("woods", 5)])
def test_case_e(pair, terrain, total):
    pair(f"terrain K2 {terrain}; put b K2; start phase:PFPh")
    assert drm(pair, "a b") == total  # The woods are +1 TEM besides.


@pytest.mark.parametrize(("start", "vca", "case_a"), [("K3", "ne", 0), ("K1", "se", 2)])
def test_case_e_turns_only_to_meet_a_mover(pair, start, vca, case_a):
    pair(f"put b {start} vca:{vca}; start side:allied phase:MPh; move b K2")
    assert drm(pair, "a b") == 2 + 2 + case_a  # It takes Cases E and J besides.


def test_case_f_and_its_breakdown(pair):
    pair("start phase:PFPh; fire a b dice:6,5")
    assert drm(pair, "a b intensive") == 2 - 1
    results = [pair("fire a b intensive dice:6,4").answer["result"]]
    results += [pair(f"undo; fire a b intensive dice:{dice}").answer["result"] for dice in ("6,3,6,6", "6,6")]
    assert results == ["malfunction", "none", "disabled"]


def test_a_gun_marked_no_if(pair):
    pair("define odd like:tank no_if:yes; place odd K3 id:x vca:se; start phase:PFPh; fire x b dice:6,5")
    pair.refuses("aim x b intensive", "C5.63")


def test_case_g_reaches_six_hexes(pair):
    pair("start phase:PFPh")
    pair.refuses("aim a b immobilize", "C5.71")
    pair("put a K3")
    assert drm(pair, "a b immobilize") == 5
    assert drm(pair, "a b immobilize tk:4") == 5
    pair.refuses("aim a b immobilize tk:3", "C5.71")


@pytest.mark.parametrize(("set_up", "case_i"), [("expose a", 0), ("button a", 1)])
def test_case_i(pair, set_up, case_i):
    pair.send(set_up)
    assert drm_after(pair, "start phase:PFPh", "a b") == case_i


@pytest.mark.parametrize(("mp", "case_j"), [(1, 4), (1.5, 3), (3, 3), (3.5, 2)])
def test_cases_j1_and_j2(pair, mp, case_j):
    pair(f"put a J2 vca:se; start phase:MPh; move a K3 mp:{mp}")
    assert drm(pair, "b a") == case_j
    pair("next")
    assert drm(pair, "b a") == 2


def test_case_j_needs_a_new_hex_and_is_plain_for_one_never_out_of_sight(pair):
    assert [drm_after(pair, order, "b a") for order in ("start phase:MPh; spend a 1", "move a K3")] == [0, 2]


@pytest.mark.parametrize(
    ("terrain", "manner", "total"), [("open", "", -2), ("open", "assault", -1), ("brush", "", -1), ("woods", "", 0)]
)
def test_cases_j3_and_j4(ivan, terrain, manner, total):
    ivan(f"terrain K5 {terrain}; start side:allied phase:MPh; move ivan K5 {manner}")
    assert drm(ivan, "a ivan") == total


@pytest.mark.parametrize(("mp", "shots"), [(1, 1), (2, 1), (2.5, 2), (4, 1), (4.5, 2)])
def test_mp_that_bettered_the_first_shot_earn_no_second(pair, mp, shots):
    pair(f"put a J2 vca:se; start phase:MPh; move a K3 mp:{mp}")
    pair(f"fire b a dice:{MISS}" + f"; fire b a dice:{MISS}" * (shots - 1))
    pair.refuses("aim b a", "C6.17")


def test_case_k(ivan):
    ivan("place 4-4-7 L5 nation:russian hidden; start phase:PFPh; as axis")
    assert (drm(ivan, "a K6"), drm(ivan, "a L5"), aim(ivan, "a L5")["column"]) == (0, 2, 12)


@pytest.mark.parametrize(("hex", "case_l"), [("K3", -2), ("K4", -1), ("K5", 0)])
def test_case_l(pair, hex, case_l):
    pair(f"put b {hex}; start phase:PFPh")
    assert (drm(pair, "a b"), drm(pair, "a b area")) == (case_l, 0)
    pair("mark b motion")
    assert drm(pair, "a b") == 2


@pytest.mark.parametrize(("gun", "case_n"), [("15", 0), ("20", -1)])
def test_case_n_takes_20mm(ivan, gun, case_n):
    ivan(f"define odd like:tank gun:{gun}; place odd K3 id:x vca:se; expose x; start phase:PFPh")
    assert ivan(f"fire x ivan drm:5 dice:{MISS}; aim x ivan").answer["drm"] == case_n


def test_a_hidden_unit_is_acquired_only_if_the_shot_gives_it_away(ivan):
    ivan("place 4-4-7 L5 id:shy nation:russian hidden; start phase:PFPh")
    assert ivan("fire a L5 dice:1,6; aim a L5").answer["drm"] == 2
    assert ivan("fire a L5 dice:1,4,5,4,1,2; aim a L5").answer["drm"] == -1


def test_acquisition_serves_against_the_hidden_only_in_area_fire(ivan):
    ivan("place 4-4-7 K6 nation:russian hidden; start phase:PFPh; fire a ivan drm:5 dice:1,6; remove ivan")
    ivan("next to:RPh dice:3,4; next to:DFPh; as axis")
    assert (drm(ivan, "a K6"), drm(ivan, "a K6 area")) == (2, 1)


def test_area_acquisition_stays_on_its_hex(ivan):
    ivan("start phase:PFPh; fire a ivan area dice:6,5; next to:RPh dice:3,4; next to:DFPh; put ivan K7")
    assert (drm(ivan, "a ivan"), drm(ivan, "a K6 area")) == (0, -1)


@pytest.mark.parametrize(("terrain", "acquired"), [("open", False), ("bridge", True)])
def test_an_empty_hex_is_acquired_only_for_a_bridge(pair, terrain, acquired):
    pair(f"terrain K6 {terrain}; start phase:PFPh; fire a K6 dice:{MISS}")
    assert bool(pair.game.find("a").acquired) == acquired


def test_smoke_uses_acquisition_and_loses_it(pair):
    pair("start phase:PFPh; fire a b dice:6,5; next to:RPh dice:3,4; next to:DFPh")
    assert drm(pair, "a b ammo:smoke") == -1
    pair("fire a b ammo:smoke dice:2,3")
    assert not pair.game.find("a").acquired


def test_ife_neither_uses_nor_keeps_acquisition(ivan):
    ivan('place "FlaK 38" K3 id:gun vca:se; start phase:PFPh; fire gun ivan drm:5 dice:1,6')
    assert drm(ivan, "gun ivan weapon:ife") == 0
    assert ivan("fire gun ivan weapon:ife drm:9 dice:1,6; aim gun ivan").answer["drm"] == 0


def test_a_vehicle_loses_acquisition_in_its_own_mph(pair):
    pair("start side:allied phase:DFPh; fire a b dice:6,5; next to:RPh dice:3,4; next to:PFPh")
    assert [drm_after(pair, order, "a b") for order in ("look", "next")] == [-1, 4]


def test_case_o(pair):
    pair("place foe K8 id:c vca:ne; remove b; place tank K1 id:x vca:se; expose x; start phase:PFPh")
    pair("fire a c dice:4,2,4,4,1,2")
    hazardous = pair("aim x c-crew")
    assert "-2 Hazardous Movement [O]" in hazardous.text
    assert pair("next to:AFPh; aim x c-crew").answer["drm"] == hazardous.answer["drm"] + 2 + 2  # It takes Case B now.


@pytest.mark.parametrize(("type", "size"), [('"PaK 40"', 1), ('"PaK 43"', 0), ('"FlaK 88"', -1), ("Kfz1", 2)])
def test_case_p(pair, type, size):
    pair(f"remove a; start side:allied phase:PFPh; place {type} K3 id:x vca:ne")
    assert drm(pair, "b x") == size


def test_cases_q_and_r_count_once(ivan):
    ivan("terrain K6 stone-building; terrain K4 brush; start phase:PFPh")
    assert (drm(ivan, "a ivan"), drm(ivan, "a ivan area")) == (4, 1)
    assert "attacks on 12 FP." in ivan("aim a ivan").text
    assert "attacks on 6 FP (+3 the stone building)." in ivan("aim a ivan area").text


@pytest.mark.parametrize(
    ("terrain", "hex", "manner", "column"),
    [
        ("open", "K3", "", 12),
        ("open", "K6", "area", 6),
        ("marsh", "K6", "", 6),
        ("marsh", "K6", "area", 2),
        ("marsh", "K6", "ammo:ap", 2),
    ],
)
def test_what_halves_a_hit(ivan, terrain, hex, manner, column):
    ivan(f"put ivan {hex}; terrain {hex} {terrain}; start phase:AFPh")
    assert aim(ivan, f"a ivan {manner}")["column"] == column


@pytest.mark.parametrize(
    ("hex", "dice", "critical"),
    [("K6", "1,2", True), ("K6", "1,3", False), ("K9", "1,2", True), ("K9", "1,3", False)],
)
def test_a_critical_hit_on_infantry_is_below_half_the_number(ivan, hex, dice, critical):
    ivan(f"put ivan {hex}; start phase:PFPh")
    assert ivan(f"fire a ivan dice:{dice},6,6,1,2").answer["critical"] == critical


@pytest.mark.parametrize(("dr", "critical"), [(4, True), (5, False)])
def test_an_original_2_on_infantry_earns_a_dr(ivan, dr, critical):
    assert ivan(f"start phase:PFPh; fire a ivan drm:2 dice:1,1,{dr},6,6,1,2").answer["critical"] == critical


@pytest.mark.parametrize(("own_drm", "dice", "critical"), [(6, "1,1", True), (7, "1,1,2", False), (-5, "1,2", False)])
def test_a_critical_hit_on_a_vehicle_is_an_original_2(pair, own_drm, dice, critical):
    assert pair(f"start phase:PFPh; fire a b drm:{own_drm} dice:{dice},6,6").answer["critical"] == critical


def test_a_latws_own_table_has_its_critical_hit_on_an_original_2(ivan):
    ivan("place 4-6-7 K5 id:sq; place PSK K5 id:psk holder:sq; terrain K6 wooden-building; start phase:PFPh")
    assert not ivan("fire psk ivan drm:-5 dice:1,2,6,6,1,2").answer["critical"]
    assert ivan("undo; fire psk ivan dice:1,1,6,6,1,2").answer["critical"]


@pytest.mark.parametrize(
    ("terrain", "manner", "final"), [("open", "", 9), ("open", "assault", 10), ("stone-building", "", 7)]
)
def test_a_critical_hit_reverses_tem_and_keeps_ffmo_and_ffnam(ivan, terrain, manner, final):
    ivan(f"terrain K5 {terrain}; start side:allied phase:MPh; move ivan K5 {manner}")
    assert f"ivan: {final} (" in ivan("fire a ivan drm:-3 dice:1,2,5,6,1,2").text


def test_a_critical_hit_on_an_afv_in_area_fire_has_no_tem(pair):
    pair("terrain K9 woods; unmark b ce; start phase:PFPh")
    assert "b: 11 on 24 FP" in pair("fire a b area dice:1,1,5,6").text


def test_random_selection_places_a_critical_hit(ivan):
    ivan("place 4-4-7 K6 id:boris nation:russian; start phase:PFPh")
    text = ivan("fire a ivan dice:1,2,2,5,6,6,1,2,1,2").text
    assert "ivan: 12 on 12 FP" in text
    assert "boris: 12 on 24 FP" in text


@pytest.mark.parametrize(("gun", "twice"), [("14", False), ("15", True), ("40", True), ("41", False)])
def test_multiple_hits_take_15_to_40mm(ivan, gun, twice):
    ivan(f"define odd like:tank gun:{gun}; place odd K3 id:x vca:se; start phase:PFPh")
    assert ("Doubles are two hits" in ivan("aim x ivan").text) == twice


@pytest.mark.parametrize(
    ("type", "weapon", "up", "down"),
    [
        ("tank", "ma", False, False),
        ("tank", "cmg", False, False),
        ("tank", "bmg", False, False),
        ("PSW222", "ma", True, False),
        ("PSW222", "cmg", True, False),
        ('"FlaK 38"', "ife", True, False),
        ("SPW251/1", "aamg", True, True),
        ('"FlaK 38"', "ma", True, False),
        ('"PaK 40"', "ma", False, False),
    ],
)
def test_elevation_is_one_level_for_each_hex(ivan, type, weapon, up, down):
    ivan(f"place {type} K5 id:x vca:se; start phase:PFPh")
    ivan.send("mark x ce")
    for level, allowed in ((1, True), (-1, True), (2, up), (-2, down)):
        ivan(f"terrain K6 open level:{level}")
        reply = ivan.send(f"aim x ivan weapon:{weapon}")
        assert (reply.ok, "C2.6" in reply.rules) == (allowed, not allowed), reply.text


@pytest.mark.parametrize(("level", "rule", "flak"), [(1, "B11.32", True), (-1, "B11.31", False)])
def test_fire_across_a_cliff(ivan, level, rule, flak):
    ivan(f'put a K5; place "FlaK 38" K5 id:gun vca:se; terrain K6 open level:{level}; hexside K5 K6 cliff')
    ivan("start phase:PFPh")
    ivan.refuses("aim a ivan", rule)
    assert ivan.send("aim gun ivan").ok == flak


@pytest.mark.parametrize(("reach", "allowed"), [(7, True), (6, False)])
def test_a_guns_range_limit(pair, reach, allowed):
    pair(f"define odd like:tank max_range:{reach}; remove a; place odd K2 id:a vca:se; start phase:PFPh")
    assert pair.send("aim a b").ok == allowed


@pytest.mark.parametrize(("turret", "allowed"), [("T", True), ("NT", False)])
def test_turning_costs_intensive_fire_only_without_a_turntable(pair, turret, allowed):
    pair(f'define odd like:"PaK 40" rof:0 turret:{turret}; place odd K3 id:gun vca:e; start phase:PFPh')
    pair("fire gun b dice:6,5")
    assert pair.send("aim gun b intensive").ok == allowed


def test_a_gun_with_no_rof_may_turn_for_its_intensive_fire(pair):
    pair('define odd like:"PaK 40" rof:0; place odd K3 id:gun vca:e; start phase:PFPh; fire gun O3 dice:6,5')
    assert drm(pair, "gun b intensive") == 3 + 2


@pytest.mark.parametrize(("gun", "rof"), [("75*", 2), ("76*", 3), ("82*", 3), ("120*", 2)])
def test_a_medium_mortar_turns_at_no_cost_to_its_rof(pair, gun, rof):
    pair(f'define odd like:"PaK 38" gun_type:MTR gun:{gun}; place odd K3 id:gun vca:e; start phase:PFPh')
    assert f"ROF {rof}." in pair("aim gun b").text


@pytest.mark.parametrize(("phase", "allowed"), [("PFPh", True), ("MPh", False)])
def test_a_gun_that_has_moved_does_not_fire(pair, phase, allowed):
    pair(f'place "PaK 40" K3 id:gun vca:se; start phase:{phase}; put gun K4; next to:AFPh')
    reply = pair.send("aim gun b")
    assert (reply.ok, "C2.8" in reply.rules) == (allowed, not allowed)


def test_sustained_fire_with_ife_is_left_to_the_players(ivan):
    ivan('place "FlaK 38" K3 id:gun vca:se; start phase:PFPh; fire gun ivan weapon:ife drm:9 dice:6,5')
    ivan.refuses("fire gun ivan weapon:ife intensive", "C2.29", saying="I do not handle Sustained Fire")
