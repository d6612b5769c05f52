"""Firing at a "?", moving into one, Searching for one and fighting one."""

import pytest

RUSSIAN = "nation:russian concealed"
SQUAD = "terrain K5 woods; place 4-6-7 K4 id:g nation:german"
TANK = "terrain K5 woods; place PzIVH K1 id:pz vca:K2/L1"


def concealed(t):
    return {id for id, each in t.last.state["counters"].items() if "concealed" in each["markers"]}


def test_a12_13_ex_one_dr_is_a_1mc_on_the_known_squad_and_a_nmc_on_the_concealed(plain):
    plain(f"terrain K6 woods; place 6-2-8 K6 nation:russian; place 4-4-7 K6 id:r {RUSSIAN}")
    reply = plain("place 4-6-7 K1 id:g nation:german concealed; start phase:PFPh; fire g K6 dice:1,3,2,4,2,4")
    assert (reply.answer["effect"], plain["r"].markers, concealed(plain)) == ("1MC", [], set())


def test_first_fire_at_a_question_mark_takes_its_way_of_moving(plain):
    plain(f"place 4-4-7 K1 id:r {RUSSIAN}; mark r quiet; place 4-6-7 K5 id:g nation:german concealed")
    reply = plain("start phase:MPh; move g K4; as allied; aim r K4")
    assert (reply.answer["fp"], reply.answer["drm"]) == (2, -2)


@pytest.mark.parametrize(
    ("under", "faces", "hit"),
    [("T-70", "4,2", "miss"), ("T-70", "3,2,6,5", "hull"), ("SU-152", "4,3,6,5", "hull"), ("4-4-7", "2,1", "miss")],
)
def test_a12_2_the_size_of_a_concealed_vehicle_counts_after_the_roll(plain, under, faces, hit):
    facing = "" if under == "4-4-7" else "vca:K4/L4"
    plain(f"{TANK}; place {under} K5 id:r {facing} {RUSSIAN}; start phase:PFPh; as axis")
    assert plain("aim pz K5 vehicle").answer["drm"] == 4
    assert plain(f"fire pz K5 vehicle dice:{faces}{',6' * 6}").answer["hit"] == hit
    assert ("?K5" in plain) == (hit == "miss")


def test_small_arms_do_nothing_to_a_concealed_tank(plain):
    plain(f"{SQUAD}; place T-70 K5 id:r concealed; start phase:PFPh; as axis")
    assert plain("fire g K5 dice:1,3").answer["effect"] == "none"
    assert "?K5" in plain


def test_the_vehicle_target_type_is_only_for_a_shot_that_must_hit(plain):
    plain(f"{SQUAD}; place PzIVH K1 id:pz vca:se; place 4-4-7 K5 id:r {RUSSIAN}; start phase:PFPh")
    plain.refuses("fire g K5 vehicle", "C3.31")
    plain.refuses("fire pz K5 vehicle area", "C3.31")


def test_no_question_mark_is_acquired(plain):
    plain(f"{TANK}; place 4-4-7 K5 id:r {RUSSIAN}; start phase:PFPh; fire pz K5 dice:5,4")
    assert plain.game.find("pz").acquired is None


@pytest.mark.parametrize(
    ("faces", "shown"), [("6,6,1,2", {"a", "mg"}), ("1,6,6,2", {"b"}), ("3,1,1,3", {"a", "mg", "b"})]
)
def test_a12_15_random_selection_rolls_for_every_counter_and_shows_a_unit(plain, faces, shown):
    plain(f"{SQUAD}; place 4-4-7 K5 id:a {RUSSIAN}; place LMG K5 id:mg holder:a; place dummy K5 id:d side:allied")
    plain(f"place 2-3-7 K5 id:b nation:russian hidden; mark g concealed; start phase:MPh; move g K5 dice:{faces}")
    assert (plain["g"].hex, plain["g"].mp_spent, concealed(plain)) == ("K4", 2, {"a", "mg", "d", "b"} - shown)


def test_dummies_stop_nobody(plain):
    reply = plain(f"{SQUAD}; place dummy K5 side:allied; place dummy K5 side:allied; start phase:MPh; move g K5,K6")
    assert (plain["g"].hex, reply.rolls, concealed(plain)) == ("K6", [], set())


def test_a_dummy_finds_nothing_and_is_lost(plain):
    plain(f"terrain K5 woods; place dummy K4 id:d side:axis; place 4-4-7 K5 id:r {RUSSIAN}; start phase:MPh")
    plain("move d K5 assault")
    assert ("d" in plain, concealed(plain)) == (False, {"r"})


@pytest.mark.parametrize(
    ("under", "faces", "left"),
    [
        (["4-4-7", "4-5-8"], "3,4", 2),
        (["4-4-7", "4-5-8"], "3,5", 0),
        (["4-4-7", "9-1"], "3,5", 2),
        (["4-4-7", "9-1"], "4,5", 1),
        (["4-2-6"], "3,3", 0),
        (["dummy"], "3,4", 1),
        (["dummy"], "3,5", 0),
        (["hero"], "6,5", 1),
    ],
)
def test_a12_41_one_paatc_for_all_that_a_vehicle_drives_in_on(plain, under, faces, left):
    plain("place PzIVH K4 id:pz vca:K5/L4; " + "".join(f"place {each} K5 {RUSSIAN}; " for each in under))
    reply = plain(f"start phase:MPh; move pz K5 dice:{faces}")
    assert (len(reply.rolls), len(concealed(plain))) == (1, left)
    assert len(plain.counters(markers=["pinned"])) == (0 if under == ["dummy"] else len(under) - left)


def test_a12_42_bypass_shows_nobody_until_the_vehicle_ends_its_mph_there(plain):
    plain(f"terrain K5 woods; place PzIVH K4 id:pz vca:K5/L4; place 4-4-7 K5 id:r {RUSSIAN}; start phase:MPh")
    assert (plain("move pz K5 bypass:L4").rolls, concealed(plain)) == ([], {"r"})
    plain("next")
    assert not concealed(plain)


@pytest.mark.parametrize(
    ("searchers", "dr", "reach"), [("g", 1, 7), ("g", 4, 4), ("g,boss", 6, 4), ("g,other", 6, 4), ("half", 6, 1)]
)
def test_a12_152_the_search_dr_strikes_hexes_off_the_end(plain, searchers, dr, reach):
    plain(f"{SQUAD}; place 9-2 K4 id:boss nation:german; place 4-6-7 K4 id:other nation:german")
    reply = plain(f"place 2-4-7 K4 id:half nation:german; start phase:MPh; move {searchers} K4 search:L4 dice:{dr}")
    assert reply.answer["searched"] == ["K4", "L4", "J3", "J4", "K3", "K5", "L3"][:reach]
    assert len(plain.counters(markers=["ti"], mp_spent=1)) == len(searchers.split(","))


@pytest.mark.parametrize(("dr", "strength"), [(2, "2-4-7"), (3, "4-6-7")])
def test_a12_154_a_search_shows_what_is_there_and_may_cost_a_casualty(plain, dr, strength):
    plain(f"{SQUAD}; put g K3; terrain L4 woods; place 4-4-7 K5 id:a nation:russian hidden; place dummy L4 side:allied")
    plain(f"start phase:MPh; move g K4 search:K5,L4 dice:5,{dr}")
    assert (plain["g"].strength, plain["g"].mp_spent, concealed(plain)) == (strength, 2, {"a"})


def test_who_may_not_search(plain):
    plain(f"{SQUAD}; terrain K6 woods; place 9-1 K4 id:boss nation:german; start phase:MPh")
    for order in ("boss K4 search:all", "g K3 assault search:all", "g K5,K6 search:all", "g K4 search:K9"):
        plain.refuses(f"move {order}", "A12.152")


MET = f"place 4-4-7 K5 id:r {RUSSIAN}; start phase:APh; move g K5; next"


@pytest.mark.parametrize(("dr", "markers"), [("2,3", ["concealed"]), ("1,3", ["melee"])])
def test_a11_41_ex_a_concealed_squad_declines_cc_and_is_attacked_at_half_strength(plain, dr, markers):
    assert "strength: 4-4-7" in plain(f'place "SS 6-5-8" K4 id:g nation:german; {MET}').text
    plain(f"next dice:3,3,{dr},3,4")
    assert (plain["r"].markers, plain.has("g", "melee")) == (markers, markers == ["melee"])


def test_at_even_odds_a_concealed_squad_attacks_and_so_is_known(plain):
    reply = plain(f"place 4-6-7 K4 id:g nation:german; {MET}; next dice:3,3,5,5,5,5,3,4")
    assert (reply.text.count("4 to 4 is 1-1"), plain["r"].markers) == (2, ["melee"])


@pytest.mark.parametrize(("faces", "markers"), [("1,3", ["concealed"]), ("5,5,5,5", ["melee"])])
def test_a11_4_an_ambush_that_kills_keeps_its_question_mark(plain, faces, markers):
    plain(f"place 4-6-7 K4 id:g nation:german; {MET}; next dice:6,3,{faces},3,4")
    assert plain["r"].markers == markers


def test_a11_19_the_hidden_go_under_a_question_mark_and_dummies_go(plain):
    plain(f"{SQUAD}; place 4-4-7 K5 id:r nation:russian hidden; place dummy K5 side:allied; start phase:APh; move g K5")
    assert plain.has("r", "hidden")
    plain("next")
    assert concealed(plain) == {"r"}


def test_cc_names_a_question_mark_by_its_location_and_strips_none(plain):
    plain(f"place 4-6-7 K4 id:g nation:german; {MET}; as axis")
    assert plain("cc g K5").answer["odds"] == "1-2"
    plain("as allied; cc r g; as axis")
    assert "?K5" in plain
    assert "r against" not in plain("log").text


@pytest.mark.parametrize(("under", "told"), [("9-1", True), ("4-4-7", False)])
def test_a_lone_smc_who_is_found_could_be_overrun(plain, under, told):
    assert ("A4.15" in plain(f"{SQUAD}; place {under} K5 {RUSSIAN}; start phase:MPh; move g K5").rules) == told


def test_mopping_up_is_no_part_of_a_move(plain):
    plain(f"{SQUAD}; start phase:PFPh")
    plain.refuses("move g K5 mop", "A12.153")


@pytest.mark.parametrize(("afv", "shown"), [("place T-70 K5 concealed", False), ("", True)])
def test_a_concealed_afv_covers_those_who_share_its_question_mark(plain, afv, shown):
    plain(f"terrain K5 brush; place 4-6-7 K1 id:g nation:german; place 4-4-7 K5 id:r {RUSSIAN}; {afv}")
    assert plain("start phase:PFPh; as axis; aim g K5").answer["drm"] == 0
    plain("fire g K5 dice:2,4,1,2")
    assert ("r" in plain) == shown


def test_the_plain_voice_tells_a_shot_at_a_question_mark(plain):
    plain(f"{SQUAD}; place 4-4-7 K5 {RUSSIAN}; voice plain; start phase:PFPh; as axis")
    assert "g fires at ?K5" in plain("fire g K5 dice:6,5").text
    assert "no harm done" in plain.last.text


@pytest.mark.parametrize("where", ["K5", "K5h1"])
def test_a_question_mark_is_fired_at_by_its_name(plain, where):
    plain(f"{SQUAD}; terrain K5 wooden-building floors:1; place 4-4-7 {where} {RUSSIAN}; start phase:PFPh; as axis")
    assert plain(f"aim g ?{where}").answer == plain(f"aim g {where}").answer
