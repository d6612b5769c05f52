"""Light anti-tank weapons (C13)."""

import pytest

SPARE = ",1,2" * 4


@pytest.fixture
def hunt(plain):
    """The German sq is two hexes in front of t34, in July 1944. It is still set-up."""
    plain("place T-34/85 K9 id:t34 vca:K8/L8; place 4-6-7 K7 id:sq nation:german")
    return plain


@pytest.fixture
def house(hunt):
    """The Russian a and b are in a stone building beside sq."""
    hunt("terrain K6 stone-building; place 4-4-7 K6 id:a nation:russian; place 4-4-7 K6 id:b nation:russian")
    return hunt


@pytest.mark.parametrize(("selection", "broken"), [("6,1", ["a"]), ("1,6", ["b"]), ("3,3", ["a", "b"])])
def test_c13_31_a_pf_harms_whom_random_selection_picks(house, selection, broken):
    house(f"start phase:PFPh; fire sq a weapon:pf dice:1,1,3,{selection},4,4,4,4,4,4")
    assert [id for id in "ab" if house.has(id, "broken")] == broken


def test_c13_31_the_firer_may_pick_a_unit_that_mans_a_weapon(house):
    house("place LMG K6 id:lmg holder:b; start phase:PFPh; fire sq b weapon:pf dice:1,1,3,4,4,4,4")
    assert [id for id in "ab" if house.has(id, "broken")] == ["b"]


def test_a_psk_harms_everyone_that_it_hits(house):
    house("place PSK K7 id:psk holder:sq; start phase:PFPh; fire psk a dice:1,3,4,4,4,4,4,4")
    assert [id for id in "ab" if house.has(id, "broken")] == ["a", "b"]


@pytest.mark.parametrize(("ift", "effect"), [("6,5", "2MC"), ("6,6", "none")])
def test_c13_36_a_12_on_the_ift_is_a_dud(house, ift, effect):
    house("remove b; terrain K6 wooden-building; start phase:PFPh")
    assert house(f"fire sq a weapon:pf dice:1,1,1,{ift}{SPARE}").answer["effect"] == effect


@pytest.mark.parametrize(
    ("firer", "highest"),
    [
        ("place 4-6-7 K8 id:man nation:german", 3),
        ("place 2-4-7 K8 id:man nation:german", 2),
        ("place 8-1 K8 id:man nation:german", 1),
        ("place 4-6-7 K8 id:man nation:german; mark man cx", 2),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_c13_31_the_pf_check(hunt, firer, highest, over):
    reply = hunt(f"{firer}; start phase:PFPh; fire man t34 weapon:pf dice:{highest + over},5,6")
    assert reply.answer["fired"] == (not over)


def test_a_pf_is_harder_to_find_against_infantry(house):
    house("start phase:PFPh")
    assert [house(f"fire sq a weapon:pf dice:{dr},5,6").answer["fired"] for dr in (3, 2)] == [False, True]


@pytest.mark.parametrize(
    ("firer", "dice", "marker"),
    [("4-6-7", "6", "broken"), ("hero", "6,1", "wounded")],
)
def test_c13_31_a_6_is_worse_for_one_who_is_pinned(hunt, firer, dice, marker):
    hunt(f"place {firer} K8 id:man nation:german; start phase:PFPh; mark man pinned")
    hunt(f"fire man t34 weapon:pf dice:{dice}")
    assert hunt.has("man", marker)


@pytest.mark.parametrize(("date", "allowed"), [("12/1943", 1), ("7/1944", 2), ("1/1945", 3)])
def test_c13_31_the_allowance_goes_by_squad_equivalents(bare, date, allowed):
    bare(f"new ground:plain dice:table date:{date}; place T-34/85 K9 id:t34 vca:ne")
    bare("place 4-6-7 K8 id:sq nation:german; place 2-4-7 K8 id:hs nation:german; place 8-0 K8 id:ldr nation:german")
    bare("start phase:PFPh")
    firers = ["sq", "sq", "hs", "ldr"]
    for firer in firers[:allowed]:
        bare(f"fire {firer} t34 weapon:pf dice:1,5,6")
    bare.refuses(f"aim {firers[allowed]} t34 weapon:pf", "C13.31", saying=f"has fired {allowed}")


@pytest.mark.parametrize(
    ("date", "reach"), [("9/1943", 0), ("10/1943", 1), ("5/1944", 1), ("6/1944", 2), ("1/1945", 3)]
)
def test_c13_32_the_range_of_a_pf_grows(bare, date, reach):
    bare(f"new ground:plain date:{date}; place 4-6-7 K2 id:sq nation:german")
    bare("; ".join(f"place T-34/85 K{2 + range} id:t{range} vca:ne" for range in (1, 2, 3, 4)) + "; start phase:PFPh")
    replies = [bare.send(f"aim sq t{range} weapon:pf") for range in (1, 2, 3, 4)]
    assert [reply.answer["to_hit"] for reply in replies if reply.ok] == [8, 6, 4][:reach]


@pytest.mark.parametrize(("dice", "used"), [("4", False), ("3,5,6", True)])
def test_c13_35_a_leader_is_used_only_if_the_pf_is_found(hunt, dice, used):
    hunt("place 9-1 K7 id:ldr nation:german; start phase:PFPh")
    assert hunt("aim sq,ldr t34 weapon:pf").answer["drm"] == -1
    hunt(f"fire sq,ldr t34 weapon:pf dice:{dice}")
    assert hunt.has("ldr", "prep-fire") == used


def test_c13_31_no_pf_after_final_fire(hunt):
    hunt("start side:allied phase:DFPh; mark sq final-fire")
    hunt.refuses("fire sq t34 weapon:pf", "C13.31")


@pytest.mark.parametrize(
    ("holder", "weapon", "helper", "drm"),
    [
        ("9-2", "PSK", "", None),
        ("9-2", "BAZ", "", None),
        ("9-2", "PSK", "8-1", 0),
        ("9-2", "PSK", "hero", -1),
        ("hero", "PSK", "", 0),
        ("2-4-7", "ATR", "9-2", -4),
        ("9-2", "PIAT", "", 0),
        ("9-2", "PIAT", "8-1", -1),
        ("2-4-7", "PSK", "9-2", -2),
    ],
)
def test_c13_45_who_can_work_a_launcher(hunt, holder, weapon, helper, drm):
    hunt(f"place {holder} K8 id:man nation:german; place {weapon} K8 id:w holder:man nation:german")
    hunt(f"{helper and f'place {helper} K8 id:mate nation:german;'} start phase:PFPh")
    reply = hunt.send(f"aim w{helper and ',mate'} t34")
    assert (reply.answer["drm"] if reply.ok else None) == drm, reply.text
    assert reply.ok or "C13.45" in reply.rules


def test_both_smc_have_fired(hunt):
    hunt("place 8-1 K8 id:man nation:german; place 8-0 K8 id:mate nation:german; place PSK K8 id:psk holder:man")
    hunt("start phase:PFPh; fire psk,mate t34 dice:5,6")
    hunt.refuses("fire mate t34 weapon:pf", "A7.35")


@pytest.mark.parametrize(
    ("weapon", "dice", "result"),
    [
        ("PSK", "5,4", "none"),
        ("PSK", "5,5", "disabled"),
        ('"BAZ 44"', "5,5", "none"),
        ('"BAZ 44"', "5,6", "disabled"),
        ("PIAT", "5,4", "none"),
        ("PIAT", "5,5", "malfunction"),
        ("ATR", "6,6", "malfunction"),
    ],
)
def test_c13_47_each_weapon_has_its_own_mishap(hunt, weapon, dice, result):
    hunt(f"place {weapon} K7 id:w holder:sq nation:german; start phase:PFPh")
    assert hunt(f"fire w t34 dice:{dice}").answer["result"] == result


@pytest.mark.parametrize(
    ("weapon", "to_hit", "kill"), [("PSK", 8, 15), ('"BAZ 43"', 8, 2), ("BAZ", 8, 5), ("PIAT", 7, 4), ("ATR", 10, -5)]
)
def test_c13_42_each_weapon_has_its_own_numbers(hunt, weapon, to_hit, kill):
    answer = hunt(f"place {weapon} K7 id:w holder:sq nation:german; start phase:PFPh; aim w t34").answer
    assert (answer["to_hit"], answer["kill"]) == (to_hit, kill)


@pytest.mark.parametrize(("hex", "allowed"), [("W7", True), ("X7", False)])
def test_c13_22_an_atr_reaches_12_hexes(hunt, hex, allowed):
    hunt(f"place ATR K7 id:atr holder:sq; put t34 {hex}; start phase:PFPh")
    assert hunt.send("aim atr t34").ok == allowed


def test_c13_23_an_atr_rolls_to_hit_a_gun(hunt):
    hunt('place ATR K7 id:atr holder:sq; place "45mm PTP obr. 32" K3 id:gun vca:se; start phase:PFPh')
    answer = hunt("aim atr gun").answer
    assert (answer["to_hit"], answer["column"]) == (8, 1)


@pytest.mark.parametrize(
    ("weapon", "levels", "rule"),
    [
        ("PIAT", (1, 0), "C13.61"),
        ("PIAT", (0, 2), ""),
        ("PSK", (1, 0), ""),
        ("PSK", (0, 1), ""),
        ("PSK", (0, 2), "C13.8"),
    ],
)
def test_c13_61_a_steep_shot_into_the_next_hex(hunt, weapon, levels, rule):
    hunt(f"terrain K8 open level:{levels[0]}; terrain K9 open level:{levels[1]}; put sq K8")
    hunt(f"place {weapon} K8 id:w holder:sq nation:german; start phase:PFPh")
    reply = hunt.send("aim w t34")
    assert (reply.ok, rule in reply.rules) == (not rule, bool(rule))


@pytest.mark.parametrize(("weapon", "phase", "drm"), [("PSK", "PFPh", 2), ("PSK", "AFPh", 4), ("PIAT", "PFPh", 0)])
def test_c13_8_backblast_in_a_building(hunt, weapon, phase, drm):
    hunt(f"terrain K7 wooden-building; place {weapon} K7 id:w holder:sq nation:german; start phase:{phase}")
    assert hunt("aim w t34").answer["drm"] == drm


@pytest.mark.parametrize(("terrain", "allowed"), [("woods", True), ("wooden-building", False)])
def test_c13_81_a_pinned_firer_cannot_step_outside(hunt, terrain, allowed):
    hunt(f"terrain K7 {terrain}; start phase:PFPh; mark sq pinned")
    reply = hunt.send("aim sq t34 weapon:pf")
    assert (reply.ok, "Desperation" in reply.text) == (allowed, not allowed)


@pytest.mark.parametrize(
    "option", ["area", "intensive", "supply:none", "depletion:5", "ammo:he", "ammo:wp", "weapon:cmg", "weapon:pf"]
)
def test_c13_1_an_option_that_could_do_nothing_is_refused(hunt, option):
    hunt("place PSK K7 id:psk holder:sq; start phase:PFPh")
    hunt.refuses(f"fire psk t34 {option}")


@pytest.mark.parametrize(
    ("option", "key", "value"), [("tk:20", "kill", 9), ("drm:-1", "drm", -1), ("immobilize", "drm", 5)]
)
def test_the_other_options_have_their_effect(hunt, option, key, value):
    assert hunt(f"place PSK K7 id:psk holder:sq; start phase:PFPh; aim psk t34 {option}").answer[key] == value


def test_tk_is_refused_against_infantry(house):
    house("start phase:PFPh")
    house.refuses("fire sq a weapon:pf tk:9", saying="tk")


def test_c13_46_wp_from_a_baz_is_not_built(bare):
    bare("new ground:plain date:3/1945")
    bare("place 6-6-6 K7 id:sq; place BAZ K7 id:baz holder:sq; start side:allied phase:PFPh")
    bare.refuses("fire baz K9 ammo:wp", "C13.46", saying="I do not handle")


@pytest.mark.parametrize(("ground", "allowed"), [("hexside K8 K9 hedge", False), ("hexside K8 K9 wall", True)])
def test_c8_31_heat_at_infantry_needs_hard_cover(hunt, ground, allowed):
    hunt(f"remove t34; {ground}; place 4-4-7 K9 id:foe nation:russian; start phase:PFPh")
    assert hunt.send("aim sq foe weapon:pf").ok == allowed


@pytest.mark.parametrize(("shot", "fp"), [("psk foe dice:2,2,6,5", 6), ("sq foe weapon:pf dice:1,2,2,6,6", 0)])
def test_c8_31_a_psk_leaves_residual_fp_and_a_pf_none(hunt, shot, fp):
    hunt("terrain K6 wooden-building; place 4-4-7 K5 id:foe nation:russian; place PSK K7 id:psk holder:sq")
    hunt(f"start side:allied phase:MPh; move foe K6; fire {shot}")
    assert hunt.game.residual.get("K6", 0) == fp


def test_c13_34_a_pf_kills_on_31_less_the_armor(hunt):
    assert hunt("start phase:PFPh; aim sq t34 weapon:pf").answer["kill"] == 31 - 11


@pytest.mark.parametrize(("dr", "repaired"), [(2, True), (3, False)])
def test_c13_63_a_piat_is_repaired_on_2(hunt, dr, repaired):
    hunt(f"place PIAT K7 id:piat holder:sq nation:german; mark piat malfunctioned; start; repair piat dice:{dr}")
    assert hunt.has("piat", "malfunctioned") != repaired


@pytest.mark.parametrize(("date", "found"), [("12/1944", False), ("1/1945", True)])
def test_a_pf_is_easier_to_find_in_1945(bare, date, found):
    bare(f"new ground:plain dice:table date:{date}; place T-34/85 K9 id:t34 vca:ne; place 4-6-7 K8 id:sq nation:german")
    assert bare("start phase:PFPh; fire sq t34 weapon:pf dice:4,5,6").answer["fired"] == found


@pytest.mark.parametrize(
    ("squad", "to_hit", "left"), [("4-6-7", "5,6", "squad"), ("4-3-6", "5,5", "squad"), ("4-3-6", "5,6", "half-squad")]
)
def test_c13_36_the_inexperienced_misfire_on_11(hunt, squad, to_hit, left):
    hunt(f"place {squad} K8 id:man nation:german; start phase:PFPh; fire man t34 weapon:pf dice:1,{to_hit}")
    assert hunt["man"].type == left


def test_a_pf_reveals_no_hidden_unit_that_it_spares(house):
    house("remove b; place 4-4-7 K6 id:b nation:russian hidden; start phase:PFPh; as axis")
    reply = house("fire sq a weapon:pf dice:1,1,2,6,1,4,4,4,4")
    assert (house.has("a", "broken"), "b" in house, " b " in reply.text) == (True, False, False)


def test_targets_offers_the_shot_of_two_smc(hunt):
    hunt("place 9-2 K8 id:man nation:german; place 8-0 K8 id:mate nation:german; place PSK K8 id:psk holder:man")
    assert "fire psk,mate t34" in hunt("start phase:PFPh; targets psk").text
