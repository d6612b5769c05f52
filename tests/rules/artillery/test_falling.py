"""What a FFE does (C1.5 to C1.72)."""

import pytest

from rules.artillery.drm import full_firepower

NOTHING = "6,6"


@pytest.fixture
def guns(plain):
    plain("battery 105 nation:german observer:K1 level:2 ammo:both")
    return plain


def falls(t, dice, hex="K6", ffe="he"):
    return t(f"place FFE2 {hex} battery:arty ffe:{ffe}; start phase:PFPh; call arty {f'dice:{dice}' if dice else ''}")


@pytest.mark.parametrize(
    ("calibre", "fp"), [(50, 6), (60, 8), (70, 12), (80, 16), (99, 16), (100, 20), (120, 24), (150, 30), (200, 36)]
)
def test_c_6_a_battery_fires_on_the_column_of_its_calibre(plain, calibre, fp):
    plain(f"battery {calibre} nation:german observer:K1")
    assert full_firepower(plain.game.find("arty")) == plain("aim arty K5").answer["column"] == fp


@pytest.mark.parametrize(("calibre", "drm"), [(249, 0), (250, -1), (300, -2)])
def test_c_7_a_very_heavy_shell_has_a_bonus(plain, calibre, drm):
    assert plain(f"battery {calibre} nation:german observer:K1; aim arty K5").answer["drm"] == drm


@pytest.mark.parametrize(
    ("set_up", "drm"),
    [
        ("place 4-4-7 K6 id:x nation:russian", 0),
        ("terrain K6 open level:3; place 4-4-7 K6 id:x nation:russian", 0),
        ("hexside K6 K7 wall; place 4-4-7 K6 id:x nation:russian", 1),
        ("hexside K6 K7 hedge; place 4-4-7 K6 id:x nation:russian", 0),
        ("terrain K6 woods; place 4-4-7 K6 id:x nation:russian", -1),
        ("terrain K6 woods; place T-70 K6 wreck; place 4-4-7 K6 id:x nation:russian", 0),
        ("terrain K6 woods; place foxhole K6 id:f side:allied; place 4-4-7 K6 id:x nation:russian inside:f", 3),
        ("place pillbox K6 id:f side:allied factors:1+3+5 vca:ne; place 4-4-7 K6 id:x nation:russian inside:f", 5),
        ("terrain K6 wooden-building floors:1; place 4-4-7 K6 id:x nation:russian", 3),
        ("terrain K6 stone-building floors:2 stairwell; place 4-4-7 K6h1 id:x nation:russian", 4),
        ("terrain K6 stone-rubble; hexside K6 K7 wall; place 4-4-7 K6 id:x nation:russian; mark x wall-advantage", 1),
        ("terrain K6 bridge; place 4-4-7 K6 id:x nation:russian", 1),
        ('terrain K6 woods; place "T-34 M43" K6 id:x', 0),
        ("terrain K6 woods; place ZIS-5 K6 id:x", -1),
        ('place "45mm PTP obr. 32" K6 id:x vca:ne', 2),
        ('place "45mm PTP obr. 32" K6 id:x vca:se; unmark x emplaced', 1),
    ],
)
def test_c1_52_the_tem_against_a_ffe(guns, set_up, drm):
    assert guns(f"{set_up}; aim arty x").answer["drm"] == drm


def test_c1_5_each_occupied_hex_has_its_own_dr_by_column_and_row(guns):
    guns("place 4-4-7 L6 id:c nation:russian; place 4-6-7 K7 id:b; place 4-4-7 J5 id:a nation:russian")
    guns("place 4-4-7 K8 id:far nation:russian")
    reply = falls(guns, "6,6,1,2,5,6,1,2,5,5,1,2")
    assert reply.answer["effects"] == {"a": "PTC", "b": "NMC", "c": "1MC"}
    assert guns["arty-ffe"].type == "FFE:C"


def test_c1_5_a_ffe_2_comes_before_any_attack_but_smoke(guns):
    guns('place "PzKpfw IVH" K2 id:pz vca:se; place 4-4-7 K9 id:ivan nation:russian; place FFE2 M6 battery:arty')
    guns("start phase:PFPh")
    guns.refuses("fire pz ivan dice:6,5", "C1.5", saying="call arty")
    assert guns("why fire pz K9 ammo:smoke").answer["allowed"]
    assert not any(each.startswith(("fire", "targets")) for each in guns("hint pz").answer["commands"])
    guns("call arty; fire pz ivan dice:6,5")


def test_c1_54_friends_in_the_blast_have_1_less_morale(guns):
    guns("place 4-6-7 K6 id:own; place 4-4-7 K7 id:foe nation:russian")
    falls(guns, "5,6,3,4,5,6,3,4")
    assert (guns.has("own", "broken"), guns.has("foe", "broken")) == (True, False)


def test_c1_54_an_observer_who_calls_fire_accurately_on_himself_keeps_his_morale(plain):
    plain("place 8-0 K5 id:obs nation:german; battery 105 holder:obs; place SR K8 battery:arty; start phase:PFPh")
    plain("call arty K6 ffe:he dice:3,3,1,5,6,4,4")
    assert plain["obs"].markers == ["pinned", "prep-fire"]


@pytest.mark.parametrize(
    ("dice", "effect"),
    [("1,2,6,5", "eliminated"), ("3,2,2,3", "immobilized"), ("2,3", "shocked"), ("3,3", "none"), ("1,1", "burn")],
)
def test_c1_55_a_ffe_against_a_tank(guns, dice, effect):
    guns('place "T-34 M43" K6 id:t vca:ne')
    assert falls(guns, dice).answer["effects"] == {"t": effect}


def test_d5_311_air_bursts_treat_an_open_top_as_unarmored(guns):
    guns('terrain K6 woods; place "SPW 251/1" K6 id:ht vca:ne')
    assert falls(guns, "2,3").answer["effects"] == {"ht": "burn"}


@pytest.mark.parametrize(("dice", "markers"), [("2,3", ["burning"]), ("3,3", [])])
def test_d10_1_a_ffe_can_only_set_a_wreck_alight(guns, dice, markers):
    guns("place ZIS-5 K6 id:w wreck")
    falls(guns, dice)
    assert guns["w"].markers == markers


def test_e10_5_a_supply_that_a_ffe_burns_explodes_before_the_next_hex(guns):
    guns("place SU-152 C2 id:su; dump K5 su id:pile; place 4-4-7 K7 id:ivan nation:russian")
    rolls = falls(guns, "2,3,6,6,6,6,1,2").rolls
    assert [each["for"] for each in rolls] == ["FFE", "explosion", "FFE", "PTC"]
    assert "pile" not in guns


def test_c1_56_a_question_mark_is_attacked_in_full_and_shows_nothing_if_unharmed(guns):
    guns("terrain K6 stone-rubble; place 4-4-7 K6 id:ivan nation:russian concealed; place 4-6-7 K2")
    guns("place FFE2 K6 battery:arty; start phase:PFPh; as axis")
    reply = guns(f"call arty dice:{NOTHING}")
    assert "ivan" not in reply.text + str(reply.answer) and "20 FP" in reply.text
    guns("as all; undo; call arty dice:4,4,1,2")
    assert guns["ivan"].markers == []


def test_a_hidden_unit_does_not_show_in_which_hexes_are_rolled_for(desk, guns):
    guns("terrain K7 brush; terrain A9 brush; place 4-4-7 A9 id:ivan nation:russian hidden")
    texts = []
    for hex in ("A9", "K7"):
        guns(f"as all; put ivan {hex}; place FFE2 K6 battery:arty ffe:harass; start phase:PFPh; as axis")
        reply = guns(f"call arty dice:{','.join([NOTHING] * 19)}")
        texts.append((reply.text, reply.answer, len(reply.rolls)))
        guns("as all; undo; undo")
    assert texts[0] == texts[1] and texts[0][2] == 19


def test_c1_53_a_critical_hit_goes_to_one_target_by_random_selection(guns):
    guns("terrain K6 stone-rubble; place 4-4-7 K6 id:a nation:russian; place 4-4-7 K6 id:b nation:russian")
    assert falls(guns, "1,1,2,5,1,2,1,2").answer["effects"] == {"a": "4MC", "b": "7KIA"}


def test_c3_75_a_critical_hit_in_harassing_fire_doubles_the_full_firepower(guns):
    guns("place 4-4-7 K8 id:a nation:russian")
    assert guns("aim arty a").answer["column"] == 20
    assert falls(guns, "1,1", ffe="harass").answer["effects"] == {"a": "5KIA"}
    assert guns("aim arty K8").answer["column"] == 6


def test_b23_32_one_dr_attacks_every_floor(guns):
    guns("terrain K6 wooden-building floors:1; place 4-4-7 K6 id:low nation:russian")
    guns("place 4-4-7 K6h1 id:high nation:russian")
    assert falls(guns, "5,5,1,2").answer["effects"] == {"low": "none", "high": "PTC"}


def test_b24_11_a_ffe_brings_a_house_down(guns):
    guns("terrain K6 wooden-building; place 4-4-7 K6 id:ivan nation:russian")
    falls(guns, "1,2,1")
    assert ("ivan" in guns, guns("look K6").answer["terrain"]) == (False, "wooden-rubble")


@pytest.mark.parametrize(("calibre", "dice", "terrain"), [(150, "2,3", "shellhole"), (150, "3,3", "brush")])
def test_b2_1_a_heavy_kia_makes_shellholes_and_ends_a_foxhole(plain, calibre, dice, terrain):
    plain(f"battery {calibre} nation:german observer:K1 level:2; terrain K5 brush; place foxhole K5 id:f side:allied")
    falls(plain, f"{NOTHING},{NOTHING},{dice},{','.join([NOTHING] * 4)}")
    assert (plain("look K5").answer["terrain"], "f" in plain) == (terrain, terrain == "brush")


def test_b26_52_a_concentration_clears_wire_and_mines(guns):
    guns("place wire J5 id:w side:allied; place mines J6 id:m side:allied factors:6")
    falls(guns, f"1,2,1,2,{','.join([NOTHING] * 5)}")
    assert "w" not in guns and "m" not in guns


def test_c1_71_smoke_fills_the_blast_but_for_water_and_is_thinner_in_the_dfph(guns):
    guns("terrain K7 water; place 4-4-7 K6 id:ivan nation:russian")
    assert falls(guns, "", ffe="smoke").rolls == []
    assert [guns(f"look {hex}").answer["smoke"] for hex in ("K6", "L5", "K7", "K8")] == [3, 3, 0, 0]
    guns("undo; undo; start side:allied phase:DFPh; call arty")
    assert guns("look K6").answer["smoke"] == 2


def test_c3_76_wp_has_its_dr_and_then_the_checks(guns):
    guns("terrain K6 stone-rubble; place 4-4-7 K6 id:ivan nation:russian")
    assert [each["for"] for each in falls(guns, "3,3,4,5", ffe="wp").rolls] == ["FFE", "WP check"]
    assert not guns.has("ivan", "broken")
    guns("undo; call arty dice:1,1,2,3")
    assert guns.has("ivan", "broken")


@pytest.mark.parametrize(("battery", "hindrance"), [("70", 1), ("60", 0)])
def test_c1_57_a_concentration_hinders_by_1_in_all(plain, battery, hindrance):
    plain(f"battery {battery} nation:german observer:A1; place FFEC K5 battery:arty")
    lines = ("K1 K9", "K1 K4", "K4 K5", "K1 K3")
    assert [plain(f"los {ends}").answer["hindrance"] for ends in lines] == [hindrance] * 3 + [0]


# Entering a blast


@pytest.fixture
def blast(guns):
    guns("place 4-4-7 K8 id:ivan nation:russian; place FFEC K6 battery:arty")
    return guns


@pytest.mark.parametrize(
    ("set_up", "order", "final"),
    [
        ("start side:allied phase:MPh", "move ivan K7", 10),
        ("start side:allied phase:MPh", "move ivan K7 assault", 11),
        ("terrain K7 woods; start side:allied phase:MPh", "move ivan K7", 10),
        ("start side:allied phase:APh", "move ivan K7", 12),
    ],
)
def test_c1_51_whoever_enters_is_attacked_and_nobody_else(blast, set_up, order, final):
    blast(f"place 4-4-7 K7 id:still nation:russian; {set_up}")
    reply = blast(f"{order} dice:6,6,1,2")
    assert f"ivan: {final}" in reply.text and "still" not in reply.text and len(reply.rolls) == 2


def test_c1_51_a_stack_takes_one_dr_in_each_hex_before_any_mines(blast):
    blast("place 9-1 K8 id:boss nation:russian; place mines K7 side:axis factors:6; start side:allied phase:MPh")
    rolls = blast("move ivan,boss K7 dice:6,6,1,2,1,2,6,6").rolls
    assert [each["for"] for each in rolls] == ["FFE", "Morale check", "Morale check", "IFT"]


def test_c1_51_leaving_a_foxhole_in_the_blast_draws_an_attack_and_entering_one_does_not(blast):
    blast("place foxhole K6 id:f side:allied; put ivan K6; start side:allied phase:MPh")
    assert blast("move ivan f").rolls == []
    assert blast("move ivan K6 dice:6,6,1,2").rolls[0]["for"] == "FFE"


def test_c1_51_a_vehicle_is_attacked_in_each_hex(blast):
    blast('place "T-34 M43" K8 id:t vca:ne; start side:allied phase:MPh')
    assert len(blast("move t K7,K6 dice:6,6,6,6").rolls) == 2


def test_c1_51_a_rout_is_attacked_and_keeps_out_if_it_can(blast):
    blast("terrain K7 woods; place 4-6-7 K10 id:foe; mark ivan broken; start side:allied phase:RtPh")
    assert blast("rout ivan K7 dice:6,6,1,2").rolls[0]["for"] == "FFE"
    blast("undo; terrain M7 woods; rout ivan dice:1,2")
    assert blast["ivan"].hex == "M7"


def test_a_far_move_goes_round_a_blast(blast):
    blast("put ivan L7; start side:allied phase:MPh")
    assert "C1.51" in blast("cost ivan L6").rules
    assert blast("move ivan L4").rolls == []
    assert blast["ivan"].hex == "L4"


@pytest.mark.parametrize(
    ("terrain", "start", "rolls"),
    [
        ("stone-building", "side:allied phase:MPh", 1),
        ("stone-building", "phase:RPh", 1),
        ("woods", "side:allied phase:MPh", 0),  # The Air Bursts are the same, and so is the wall.
    ],
)
def test_c1_51_claiming_wall_advantage_draws_an_attack_if_it_gives_up_cover(guns, terrain, start, rolls):
    guns(f"terrain K6 {terrain}; hexside K6 K7 wall; place 4-4-7 K6 id:ivan nation:russian")
    guns(f"place FFEC K6 battery:arty; start {start}")
    assert len(guns("mark ivan wall-advantage dice:6,6").rolls) == rolls
    assert guns["ivan"].markers == ["wall-advantage"]


def test_c1_51_a_crew_that_abandons_its_tank_in_the_blast_is_attacked(blast):
    blast('place "T-34 M43" K6 id:tank vca:ne; start side:allied phase:MPh; abandon tank dice:6,6,6,5')
    assert blast.has("tank-crew", "pinned")


def test_c1_51_each_stack_of_a_human_wave_is_attacked_as_it_enters(guns):
    guns("place 4-6-7 K2 id:fritz; place 8-0 L9 id:boss nation:russian; place FFEC I8 battery:arty")
    for id, hex in zip("abcdef", ["K10", "K10", "J9", "J9", "L9", "L9"], strict=True):
        guns(f"place 4-4-7 {hex} id:{id} nation:russian")
    guns("start side:allied phase:MPh")
    said = guns(f"move a,b,c,d,e,f,boss K2 wave dice:{','.join(['6,6,2,3,2,3'] * 4)}").text
    assert [said.count(f"catches those who move in {hex}") for hex in ("J8", "J7", "K9")] == [1, 1, 0]


def test_c1_51_street_fighters_are_attacked_as_they_cross_and_as_they_go_back(guns):
    guns("terrain K5 road; hexside K4 K5 road; hexside K5 K6 road")
    guns("terrain J5 wooden-building; terrain L4 wooden-building; place 4-4-7 J5 id:ivan nation:russian")
    guns("place FFEC J5 battery:arty; place PzIVH K4 id:pz vca:K5/L4")
    guns("start phase:MPh; move pz K5 dice:6,6")
    said = guns("cc ivan pz dice:1,2,6,6,2,3,5,6,6,6").text
    assert [said.count(f"catches those who move in {hex}") for hex in ("K5", "J5")] == [1, 1]


@pytest.mark.parametrize(("check", "hex"), [("2,3", "K8"), ("5,5", "K7")])
def test_c1_51_an_advance_is_attacked_as_it_leaves_a_foxhole_in_the_blast(guns, check, hex):
    guns("place foxhole K7 id:fox side:allied; place 4-4-7 K7 id:ivan nation:russian inside:fox")
    guns(f"place FFEC K6 battery:arty; start side:allied phase:APh; move ivan K8 dice:6,6,{check}")
    assert (len(guns.last.rolls), guns["ivan"].hex) == (2, hex)


def test_b30_34_wp_from_a_battery_does_not_reach_into_a_pillbox(guns):
    guns("place pillbox K6 id:box side:allied vca:ne factors:1+3+5")
    guns("place 4-4-7 K6 id:ivan nation:russian inside:box")
    falls(guns, ",".join(["5,6"] * 8), ffe="wp")
    assert guns["ivan"].markers == []
    assert "would not harm" in guns("aim arty ivan").text


@pytest.mark.parametrize(("selection", "lost"), [("6,1,2,5", "b"), ("1,6", "c")])
def test_c3_74_a_critical_hit_picks_its_location_before_its_target(plain, selection, lost):
    plain("battery 60 nation:german observer:K1 level:2; terrain K6 stone-building floors:1")
    for id, where in (("a", "K6"), ("b", "K6"), ("c", "K6h1")):
        plain(f"place 4-4-7 {where} id:{id} nation:russian")
    falls(plain, ",".join(["1,1", selection, *["2,3"] * 6]))
    assert [id for id in "abc" if id not in plain] == [lost]


def test_aim_gives_the_chance_of_each_result(guns):
    assert "KIA 8%, Casualty Reduction 8%, morale check 81%, PTC 3%" in guns("aim arty K5").text


def test_c1_5_aim_is_refused_as_fire_is_while_a_ffe_2_has_yet_to_fall(guns):
    guns("place 4-6-7 K2 id:fritz; place 4-4-7 K4 id:ivan nation:russian; place FFE2 S6 battery:arty; start phase:PFPh")
    assert "call arty" in guns.send("aim fritz ivan").text
    assert not guns.last.ok
    assert guns("call arty; aim fritz ivan").ok


def test_d10_1_aim_gives_a_wreck_no_chance_but_that_of_burning(guns):
    assert guns("place ZIS-5 K6 id:w wreck; aim arty w").answer["odds"] == {"burn": "5/18", "none": "13/18"}


def test_c1_6_aim_tells_the_enemy_nothing_of_a_concealed_observer(plain):
    plain("terrain K1 woods; place 8-0 K1 id:obs nation:german; battery 105 holder:obs; as axis; mark obs concealed")
    reply = plain("start; as allied; aim arty K7")
    assert (reply.answer["accuracy"], "cannot see" in reply.text) == (0, False)


def test_a_rider_in_the_blast_has_nothing_from_his_tank(guns):
    guns('place "T-34 M43" K6 id:tank vca:ne; place 4-4-7 K6 id:ivan nation:russian; load ivan tank rider')
    assert guns("aim arty ivan").answer["drm"] == 0


@pytest.mark.parametrize(
    ("counters", "options", "attacked"),
    [
        ("place T-34/85 K7 id:it", "rider", True),
        ("place ZIS-5 K7 id:it; place Panther K7 wreck", "", True),
        ("place ZIS-5 K7 id:it", "", False),
        ('place "M3 ht" K7 id:it; expose it', "", False),
    ],
)
def test_c1_51_to_mount_draws_an_attack_if_it_gives_up_cover(blast, counters, options, attacked):
    blast(f"put ivan K7; {counters}; start side:allied phase:MPh")
    reply = blast(f"load ivan it {options} dice:6,6,1,2")
    assert ([each["for"] for each in reply.rolls][:1] == ["FFE"], "ivan: 11" in reply.text) == (attacked, attacked)


def test_c1_51_a_question_mark_that_runs_into_the_blast_is_told_with_its_drm_for_moving(plain):
    plain("battery 80 nation:russian observer:K1 level:2; place FFEC K6 battery:arty")
    plain("place 4-6-7 K4 id:sq nation:german; mark sq concealed; start phase:MPh")
    assert 'under the "?" in K5: 10 (' in plain("move sq K5 dice:6,6,2,2").text
