"""What a hit does."""

import pytest

SPARE = "6,5,6,5,6,5"


@pytest.mark.parametrize(
    ("dice", "effect", "kind", "markers"),
    [
        ("2,1,1,2", "burn", "wreck", ["burning"]),
        ("2,1,2,3,6,6", "eliminated", "wreck", []),
        ("2,1,3,3,4,4", "immobilized", "vehicle", ["immobilized"]),
        ("2,1,3,3,4,5", "immobilized", "vehicle", ["abandoned", "immobilized"]),
        ("1,2,3,3", "shocked", "vehicle", ["shocked"]),
        ("2,1,3,4,4,4", "possible-shock", "vehicle", []),
        ("2,1,3,4,4,5", "possible-shock", "vehicle", ["shocked"]),
        ("2,1,4,4", "none", "vehicle", []),
    ],
)
def test_a_shot_goes_to_its_end(duel, dice, effect, kind, markers):
    reply = duel(f"start phase:PFPh; fire pz t34 dice:{dice}")
    assert (reply.answer["effect"], duel["t34"].kind, duel["t34"].markers) == (effect, kind, markers)
    assert "ignored" not in reply.text


def test_a_stuck_crew_checks_again_under_a_dangerous_hit(duel):
    duel("mark t34 bogged; start phase:PFPh")
    assert len(duel("fire pz t34 ammo:he dice:1,2,4,4").rolls) == 2
    duel("fire pz t34 dice:1,2,4,4,5,4")
    assert duel.has("t34", "abandoned")


@pytest.mark.parametrize(
    ("dice", "markers"),
    [
        ("2,3,3,3", ["ce"]),
        ("2,3,3,4", ["pinned"]),
        ("2,3,4,4", ["stun+1", "stunned"]),
        ("2,3,6,6", ["recalled", "stun+1", "stunned"]),
    ],
)
def test_an_exposed_crew_suffers_the_same_dr(duel, dice, markers):
    duel(f"expose t34; start phase:PFPh; fire pz t34 ammo:he dice:2,1,{dice}")
    assert duel["t34"].markers == markers


def test_a_multiple_hit_keeps_the_better(plain):
    plain("place 2pdr A5 id:gun vca:e; place PzKpfwIVH N5 id:pz vca:w; start side:allied phase:PFPh")
    reply = plain("fire gun pz dice:3,3,1,4,1,2,6,5")
    assert (reply.answer["effect"], len(reply.rolls)) == ("eliminated", 4)


def test_shock_lifts_or_kills_as_rally_phases_end(duel):
    duel("place M4 A1 id:m4; mark t34 shocked; mark m4 shocked; start; next dice:3,6")
    assert duel["t34"].markers == duel["m4"].markers == ["uk"]
    duel("next to:RPh dice:3,4; next dice:3,4")
    assert (duel["t34"].markers, duel["m4"].kind, "m4-crew" in duel) == ([], "wreck", False)


def test_a_new_shock_starts_again(duel):
    duel("mark t34 uk; start phase:PFPh; fire pz t34 dice:1,2,3,3")
    assert duel["t34"].markers == ["shocked"]


def test_on_an_own_board_shock_is_only_a_reminder(t):
    reply = t("place M4 A1 id:m4; mark m4 shocked; start; next")
    assert (reply.rolls, "C7.42" in reply.rules) == ([], True)


def test_a_wreck_can_only_be_set_alight_and_a_dump_blows_up(duel):
    duel("eliminate t34 no-survivors; place SU-152 A1 id:su; dump K6 su id:pile; start phase:PFPh")
    assert duel("fire pz t34 dice:1,2,2,3").answer["effect"] == "none"
    assert duel("fire pz t34 dice:1,2,1,2").answer["effect"] == "burn"
    reply = duel("fire pz pile dice:1,2,1,2,3,3")
    assert ("pile" in duel, reply.rolls[-1]["for"]) == (False, "explosion")


def test_one_dr_serves_the_hit_and_the_ammo_vehicles_benefit(plain):
    plain("place SU-152 K2 id:su vca:se; place ZIS-5 K1 id:zis; supply zis su; expose su")
    plain("place Tiger K6 id:tiger vca:ne; start side:allied phase:PFPh")
    for option, result in (("", "none"), ("supply:none", "low-ammo")):
        answer = plain(f"fire su tiger {option} dice:6,4,6,6").answer
        assert (answer["hit"], answer["result"], plain.has("zis", "prep-fire")) == ("hull", result, not option)
        plain("undo")


def test_a_round_that_is_not_there_turns_and_acquires_nothing(duel):
    duel("put pz K2 vca:e; start phase:PFPh")
    assert not duel("fire pz t34 ammo:apcr dice:3,1").answer["fired"]
    assert (duel["pz"].tca, duel["pz"].markers, duel.game.find("pz").acquired) == ("L1/L2", ["no-apcr"], None)


def test_the_infantry_target_type_hits_each_by_its_own_drm(duel):
    duel("terrain K6 shellhole; place ZIS-5 K6 id:truck; place 6-2-8 K6 id:sq; remove t34; expose pz; start phase:PFPh")
    reply = duel("fire pz sq dice:5,3,3,4")
    assert (reply.answer["hit"], reply.answer["effect"], duel["truck"].kind) == ("miss", "none", "wreck")


def test_a_critical_hit_strikes_one_of_several(duel):
    duel("terrain K6 woods; place 6-2-8 K6 id:a; place 6-2-8 K6 id:b; expose pz; start phase:PFPh")
    reply = duel("fire pz a dice:1,1,5,2,6,5,1,2")
    assert (reply.answer["column"], reply.answer["effect"], "b: 11 on 12 FP" in reply.text) == (24, "1MC", True)


@pytest.mark.parametrize(
    ("type", "dice", "effect"),
    [
        ("A9", "1,1", "burn"),
        ("A9", "1,2", "eliminated"),
        ("A9", "2,3", "immobilized"),
        ("A9", "3,3", "none"),
        ("IS-2", "1,2", "immobilized"),
    ],
)
def test_area_fire_at_an_afv(duel, type, dice, effect):
    duel(f"place {type} K6 id:x; start phase:PFPh")
    assert duel(f"fire pz x area dice:2,1,{dice},3,3").answer["effect"] == effect


def test_area_fire_hits_friends_and_takes_tem(duel):
    duel("terrain K6 woods; place 6-2-8 K6 id:foe; place 4-6-8 K6 id:friend; start phase:PFPh")
    reply = duel("fire pz K6 area dice:2,1,2,2,6,5,6,5")
    assert (reply.answer["effect"], duel.has("foe", "broken"), duel.has("friend", "broken")) == ("1MC", True, True)


@pytest.mark.parametrize(
    ("vca", "ammo", "dice", "effect", "left"),
    [
        ("ne", "he", "2,4,1,2", "1MC", {"gun", "gun-crew"}),
        ("se", "he", "2,4,1,2", "2MC", {"gun", "gun-crew"}),
        ("ne", "he", "1,2", "K/3", {"gun"}),
        ("ne", "he", "1,1", "1KIA", set()),
    ],
)
def test_a_gun_as_the_target(duel, vca, ammo, dice, effect, left):
    duel(f'place "45mm PTP obr. 32" K6 id:gun vca:{vca}; expose pz; start phase:PFPh')
    assert duel("aim pz gun-crew").answer["drm"] == 3
    assert duel(f"fire pz gun ammo:{ammo} dice:2,3,{dice}").answer["effect"] == effect
    assert {id for id in ("gun", "gun-crew") if id in duel} == left
    assert effect != "K/3" or duel.has("gun", "ma-malfunctioned")


def test_a_gun_and_its_crew(duel):
    duel('terrain G2 stone-building; place "PaK 38" K4 id:gun vca:e hidden')
    duel.refuses('place "FlaK 88" G2', "C2.7")
    assert (duel["gun"].markers, duel["gun-crew"].markers) == (["emplaced", "hidden"], ["hidden"])
    duel("start phase:PFPh")
    assert not duel("fire gun t34 dice:3,6,6,6").answer["rof"]  # It turned, so its ROF of 3 was 2.
    assert (duel["gun"].markers, duel["gun-crew"].markers) == (["emplaced", "prep-fire"], ["prep-fire"])
    duel("put gun K5")
    assert (duel["gun-crew"].hex, duel["gun"].holder, duel.has("gun", "emplaced")) == ("K5", "gun-crew", False)
    duel("put gun-crew K4")
    assert (duel["gun"].hex, duel["gun"].holder) == ("K5", None)
    duel("mark gun ma-malfunctioned; put gun-crew K5; next to:RPh dice:3,4")
    duel.refuses("repair gun", "A9.72")
    duel("give gun gun-crew dice:5; next to:RPh dice:3,4; repair gun dice:6")
    assert "gun" not in duel


@pytest.mark.parametrize(
    ("ammo", "side", "phase", "steps"), [("smoke", "allied", "PFPh", [3, 2, 0]), ("wp", "axis", "DFPh", [1, 0, 0])]
)
def test_smoke_thins_and_clears(plain, ammo, side, phase, steps):
    plain(f"place M4 K2 id:m4 vca:se; start side:{side} phase:{phase}; fire m4 K6 ammo:{ammo} dice:1,2")
    seen = []
    for _ in steps:
        seen.append(plain("look K6").answer["smoke"])
        plain("next to:PFPh dice:3,4; next to:PFPh dice:3,4")
    assert seen == steps


def test_wp_tests_everyone_but_a_sealed_tank(plain):
    plain("place M4 K2 id:m4 vca:se; terrain K6 woods; place Tiger K6 id:t; place 4-6-8 K6 id:a; place 4-6-8 K6 id:b")
    reply = plain("start side:allied phase:PFPh; fire m4 K6 ammo:wp dice:1,2,5,4,6,4")
    assert (len(reply.rolls), plain["a"].markers, plain["b"].markers) == (3, ["pinned"], ["broken", "dm"])


@pytest.mark.parametrize(
    ("hex", "script", "fp"),
    [
        ("K6", "start phase:PFPh", 8),
        ("U7", "start phase:PFPh", 6.5),
        ("K3", "start phase:PFPh", 16),
        ("K6", "start phase:AFPh", 4),
        ("K6", "start phase:MPh; move pz K3", 2),
    ],
)
def test_mg_firepower(duel, hex, script, fp):
    assert duel(f"place 6-2-8 {hex} id:sq; {script}; aim pz sq weapon:mg").answer["fp"] == fp


def test_mg_fire_together_and_break_by_random_selection(duel):
    duel("place 6-2-8 K6 id:sq; start phase:PFPh; fire pz sq weapon:cmg dice:6,5")
    duel.refuses("fire pz sq weapon:bmg", "A7.55")
    duel.refuses("fire pz t34 weapon:bmg", "D3.54")
    duel("undo; fire pz sq weapon:bmg,cmg dice:6,6,2,5")
    assert duel["pz"].markers == ["cmg-malfunctioned", "prep-fire"]


def test_a_mg_that_is_the_ma_can_kill_thin_armor(plain):
    plain('place "SPW 251/1" K2 id:ht; place "Carrier A" K4 id:c vca:ne; start phase:PFPh')
    assert plain("aim ht c").answer["kill"] == 5
    answer = plain("fire ht c dice:1,1,2,3").answer
    assert (answer["critical"], answer["effect"], answer["rof"]) == (False, "stunned", True)


def test_ife(plain):
    plain('place "FlaK 38" K2 id:gun vca:se; place 6-2-8 K6 id:sq; start phase:PFPh')
    assert plain("aim gun sq weapon:ife").answer["fp"] == 6
    assert [plain(f"fire gun sq weapon:ife dice:{die},6,1,2").answer["rof"] for die in (2, 3)] == [True, False]


def test_the_panzerfaust(duel):
    duel("place 4-6-8 K7 id:sq; place 2-4-8 L8 id:hs nation:german; terrain L8 wooden-building; start phase:PFPh")
    assert [duel(f"aim {id} t34 weapon:pf").answer["drm"] for id in ("sq", "hs")] == [0, 2]
    assert not duel("fire hs t34 weapon:pf dice:3").answer["fired"]
    duel.refuses("fire hs t34 weapon:pf", "A7.35")
    duel("fire sq t34 weapon:pf dice:3,6,6")
    assert duel["sq"].strength == "2-4-8"


def test_other_light_anti_tank_weapons(duel):
    duel("place 4-6-8 K7 id:sq; place PSK K7 id:psk holder:sq; place 9-2 K7 id:ldr nation:german")
    duel("place ATR K7 id:atr holder:sq; start phase:PFPh")
    assert [duel(f"aim {id} t34").answer["drm"] for id in ("psk", "psk,ldr", "atr")] == [0, -2, -1]
    duel("fire psk,ldr t34 dice:6,4,6,6; fire atr t34 dice:6,6")
    assert ("psk" in duel, duel.has("atr", "malfunctioned"), duel.has("ldr", "prep-fire")) == (False, True, True)
    duel("next")
    duel.refuses("move sq K6", saying="Prep Fire")
    duel("next to:RPh dice:3,4; repair atr dice:1")
    assert duel["atr"].markers == []


def test_fire_at_a_hex_tells_nothing_of_a_hidden_unit_that_it_does_not_affect(desk, duel):
    texts = []
    for hex in ("K6", "A1"):
        duel(f"as all; place 6-2-8 {hex} id:x hidden; start phase:PFPh; as axis")
        texts.append([duel("aim pz K6").text, duel("fire pz K6 dice:2,1,6,6").text])
        duel("as all; undo; undo; undo")
    assert texts[0] == texts[1]
    duel("place 6-2-8 K6 id:x hidden; start phase:PFPh; as axis; fire pz K6 dice:2,1,4,4,6,5")
    assert duel["x"].markers == ["broken", "dm"]


def test_a_hidden_gun_with_no_facing_is_not_asked_about(duel):
    duel('place "45mm PTP obr. 32" K6 id:zis hidden; place 6-2-8 K6 id:sq; start phase:PFPh; as axis')
    assert "zis" not in duel("fire pz sq dice:6,5").text


def test_a_wall_shelters_a_truck_from_every_kind_of_fire(duel):
    duel("place ZIS-5 K5 id:truck; hexside K5 K4 wall; start phase:PFPh")
    assert duel("aim pz truck weapon:mg").answer["drm"] == 2
    assert duel("fire pz truck area dice:4,1").answer["hit"] == "miss"


def test_mg_fire_reaches_a_crew_through_an_unarmored_facing(duel):
    duel('place "M12 GMC" K5 id:gun vca:se; button gun; start phase:PFPh; fire pz gun weapon:mg dice:3,5,5,4')
    assert duel["gun"].markers == ["broken"]


def test_an_exposed_crew_is_no_target_by_its_hex(duel):
    duel("expose t34; start phase:PFPh")
    duel.refuses("fire pz K9", "D5.32")


def test_an_emplacement_shelters_a_crew_from_a_blast(duel):
    duel('place "PaK 40" K5 id:gun; dump K6 SU-152 id:pile; start')
    assert duel("eliminate pile burn dice:3,4,1,2").answer["blast"]["gun-crew"] == "1MC"


def test_a_crew_fires_its_gun_or_a_pf(duel):
    duel('place 4-6-7 A1; place "PaK 40" K7 id:gun vca:se; start phase:PFPh; fire gun t34 dice:6,5,6,6')
    duel.refuses("fire gun-crew t34 weapon:pf", "A7.35")
