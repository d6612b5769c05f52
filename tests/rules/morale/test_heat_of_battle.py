"""Heat of Battle, Fanatics and new leaders (A10.8, A15, A18)."""

import pytest

from tests.support.turns import faces

WATCHED = "place 4-4-7 K1 id:foe nation:russian"


def heat(t, dr, unit="x"):
    return t(f"check {unit} dice:1,1,{faces(dr)}")


@pytest.mark.parametrize(
    ("dr", "hero", "strength", "markers"),
    [
        *((dr, True, "4-6-7", []) for dr in (2, 4)),
        *((dr, True, "4-6-8", []) for dr in (5, 6)),
        *((dr, False, "4-6-8", []) for dr in (7, 8)),
        *((dr, False, "4-6-7", ["berserk"]) for dr in (9, 11)),
        (12, False, "4-6-7", ["broken", "disrupted", "dm"]),
    ],
)
def test_the_heat_of_battle_table(plain, dr, hero, strength, markers):
    plain(f"{WATCHED}; place 4-6-7 K5 id:x; start")
    heat(plain, dr)
    assert ("x-hero" in plain, plain["x"].strength, plain["x"].markers) == (hero, strength, markers)


@pytest.mark.parametrize("unit", ["2-2-8", "hero", "4-6-7; mark x unarmed", "4-6-7; mark x berserk"])
def test_who_is_free_of_heat_of_battle(plain, unit):
    strength, _, marks = unit.partition(";")
    assert len(plain(f"place {strength} K5 id:x nation:german; {marks}; start; check x dice:1,1").rolls) == 1


def test_a_task_check_or_a_self_rally_calls_for_no_heat_of_battle(plain):
    plain("place 4-6-7 K5 id:x; place 8-0 K7 id:ldr; mark ldr broken; start")
    assert len(plain("check x tc dice:1,1").rolls) == len(plain("rally ldr dice:1,1").rolls) == 1


@pytest.mark.parametrize(("dr", "hero"), [(5, True), (6, False)])
def test_a_unit_that_a_leader_rallies_on_a_2_still_counts_as_broken(plain, dr, hero):
    plain(f"place 4-6-7 K5 id:x; place 8-0 K5; mark x broken; start; rally x dice:1,1,{faces(dr)}")
    assert ("x-hero" in plain, plain["x"].strength) == (hero, "4-6-8")


def test_battle_hardening_saves_a_unit_that_has_failed_a_commissar(plain):
    plain("place 4-4-7 K5 id:x nation:russian; place 9-0 K5 nation:russian; mark x broken; start")
    plain("rally x drm:7 dice:1,1,2,3")
    assert (plain["x"].strength, plain["x"].markers) == ("4-5-8", [])


@pytest.mark.parametrize(
    ("unit", "dr", "after", "markers"),
    [
        ("2-4-7 nation:german", 7, "2-4-8", []),
        ("4-6-8 nation:german", 8, "4-6-8", ["fanatic"]),
        ("6+1 nation:german", 8, "7-0", []),
        ("10-3 nation:german", 8, "10-3", ["fanatic"]),
        ("9-1 nation:finnish", 9, "10-0", []),
        ("9-0 nation:russian", 7, "9-0", ["fanatic"]),
        ("4-2-6 nation:russian", 5, "5-2-7", []),
        ("5-6-6 nation:german", 7, "5-6-7", []),
    ],
)
def test_a15_3_ex_battle_hardening(plain, unit, dr, after, markers):
    strength, nation = unit.split()
    plain(f"place {strength} K5 id:x {nation}; mark x pinned; start turn:1")
    heat(plain, dr)
    assert (plain["x"].strength, plain["x"].markers) == (after, markers)


@pytest.mark.parametrize(("friend", "after"), [("4-5-8", "4-4-7"), ("6-2-8", "5-2-7")])
def test_before_1941_conscripts_harden_to_smg_squads_only_beside_others(bare, friend, after):
    bare(f"new ground:plain dice:table date:12/1940; place 4-2-6 K5 id:x; place {friend} A1 nation:russian; start")
    heat(bare, 5)
    assert bare["x"].strength == after


def test_a_hero_shares_the_fire_and_the_fanaticism_of_his_squad(plain):
    plain(f"{WATCHED}; place 4-6-7 K5 id:x; mark x fanatic; start phase:PFPh; fire x foe dice:6,5")
    heat(plain, 2)
    assert plain["x-hero"].markers == ["fanatic", "prep-fire"]
    plain.refuses("fire x-hero foe", "A7.1")
    heat(plain, 2)
    assert plain["x-hero-2"].type == "hero"


def test_a_heroic_leader_rallies_and_is_wounded_where_another_would_break(plain):
    plain("place 8-1 K5 id:x nation:german; mark x broken; start")
    heat(plain, 3)
    assert (plain["x"].markers, plain["x"].strength) == (["heroic"], "8-1")
    assert plain("check x dice:4,5").answer["passed"]
    plain("check x dice:5,5,1")
    assert plain["x"].markers == ["heroic", "wounded"]


@pytest.mark.parametrize(
    ("unit", "setting", "dr", "result"),
    [
        ("3-4-7 nation:italian", "", 6, "berserk"),
        ("3-4-7 nation:italian", "", 7, "disrupted"),
        ("4-4-7 nation:italian", "", 9, "berserk"),
        ("4-6-7 nation:german", "mark x fanatic", 12, "berserk"),
        ('"SS 4-6-8" nation:german', "mark x broken", 12, "berserk"),
    ],
)
def test_who_loses_heart_and_who_goes_berserk(plain, unit, setting, dr, result):
    strength, _, nation = unit.rpartition(" ")
    plain(f"{WATCHED}; place {strength} K5 id:x {nation}; {setting}; start turn:1")
    heat(plain, dr)
    assert plain.has("x", result)


@pytest.mark.parametrize("setting", ["terrain K3 woods", "mark foe hidden"])
def test_with_no_known_enemy_in_sight_a_unit_hardens_instead(plain, setting):
    plain(f"{WATCHED}; place 4-6-7 K5 id:x; {setting}; start turn:1")
    heat(plain, 9)
    assert (plain["x"].strength, plain["x"].markers) == ("4-6-8", [])


def test_a_berserk_leader_leads_through_the_attack_and_then_calls_on_his_men(plain):
    plain(f"{WATCHED}; place 4-6-7 K5 id:a; place 4-6-7 K5 id:b; place 2-2-8 K5 id:crew nation:german")
    plain("place 9-2 K5 id:x nation:german; start side:allied phase:PFPh")
    # A NMC: an 8 passes only with his help. Then a passes its task check on a 9, and b fails on a 10.
    plain("fire foe K5 dice:2,4,1,1,5,5,4,4,4,4,4,4,4,5,5,5")
    assert [plain[id].markers for id in ("x", "a", "b", "crew")] == [["berserk"], ["berserk"], [], []]


def test_a_fanatic_has_1_more_morale_never_cowers_and_is_never_disrupted(plain):
    plain(f"{WATCHED}; place 4-3-6 K3 id:x nation:german; mark x fanatic; army axis elr:0; start phase:PFPh")
    assert plain("fire x foe drm:5 dice:2,2").answer["column"] == 4
    assert plain("check x dice:3,4").answer["passed"]
    plain("check x dice:5,6")
    assert plain.has("x", "broken") and not plain.has("x", "disrupted")


def test_a_fanatic_takes_no_paatc(plain):
    plain("place T-70 K4 vca:ne; place 4-6-7 K3 id:x; mark x fanatic; start phase:APh")
    assert (plain("move x K4").rolls, plain["x"].hex) == ([], "K4")


@pytest.mark.parametrize(("dr", "grade"), list(enumerate(["8-1", "8-0", "8-0", "7-0", "7-0", "6+1"], 1)))
def test_the_leader_creation_table(plain, dr, grade):
    plain(f"place 4-6-7 K5 id:x; mark x broken; start; rally x dice:1,1,{dr}")
    assert plain["x-leader"].strength == grade


@pytest.mark.parametrize(("dr", "created"), [(3, True), (4, False)])
def test_a18_2_ex_conscripts_that_rally_themselves_roll_at_plus_3(plain, dr, created):
    plain(f"place 4-2-6 K5 id:x nation:russian; mark x broken; start side:allied; rally x dice:1,1,{dr}")
    assert ("x-leader" in plain) == created


def test_finns_create_no_leaders(plain):
    assert len(plain("place 6-4-8 K5 id:x nation:finnish; mark x broken; start; rally x dice:1,1").rolls) == 1


@pytest.mark.parametrize(
    ("leader", "order", "fp", "drm"),
    [("8-0", "ldr", 1, -1), ("8-0", "sq,ldr", 5, -1), ("9-2", "sq,ldr", 4, -2), ("9-2", "mmg", 5, 0)],
)
def test_a_heroic_leader_fires_as_a_hero_or_directs(plain, leader, order, fp, drm):
    plain(f"{WATCHED}; place 4-6-7 K5 id:sq; place {leader} K5 id:ldr nation:german; mark ldr heroic")
    answer = plain(f"place MMG K5 id:mmg holder:ldr; start phase:PFPh; aim {order} foe").answer
    assert (answer["fp"], answer["drm"]) == (fp, drm)
    assert "ldr,ldr" not in plain("targets ldr").text


def test_random_selection_says_who_has_heat_of_battle_after_final_protective_fire(plain):
    plain("place 4-6-7 K5 id:a; place 4-6-7 K5 id:b; mark a final-fire; mark b final-fire")
    plain("place 4-4-7 K3 id:foe nation:russian; start side:allied phase:MPh; move foe K4")
    plain("fire a,b foe drm:12 dice:1,1,1,6,1,6,3,4")
    assert (plain["a"].strength, plain["b"].strength) == ("4-6-7", "4-6-8")


def test_a_rout_ends_where_the_heat_of_battle_rallies_the_unit(plain):
    plain("terrain K7 woods; place 4-6-7 K1; place 4-4-7 K4 id:x nation:russian; mark x broken; start phase:RtPh")
    plain("rout x K5,K6,K7 dice:1,1,2,3")
    assert (plain["x"].hex, plain["x"].markers) == ("K5", [])


@pytest.mark.parametrize(("before", "fanatic"), [("look", False), ("mark elite fanatic", True)])
def test_a10_8_a_hero_is_fanatic_only_if_his_squad_already_was(plain, before, fanatic):
    plain(f"place 4-6-8 K5 id:elite nation:german; {before}; start phase:PFPh; check elite dice:1,1,3,3")
    assert (plain.has("elite", "fanatic"), plain.has("elite-hero", "fanatic")) == (True, fanatic)


@pytest.mark.parametrize(
    ("escort", "order", "berserk"),
    [
        ("look", "cc mad pz dice:2,2", False),
        ("look", "cc mad pz dice:2,3", True),
        ("place 2-3-6 K5 id:hs nation:german", "cc mad pz dice:1,2", True),
        ("place 2-3-6 K5 id:hs nation:german", "cc mad hs; next dice:2,2,6,5,3,4", True),
    ],
)
def test_a15_46_a_vehicle_is_an_enemy_that_the_berserk_must_kill(plain, escort, order, berserk):
    plain(f"place 6-2-8 K5 id:mad nation:russian; mark mad berserk; place PzIVH K5 id:pz vca:K4/L4; {escort}")
    plain(f"start side:allied phase:CCPh; {order}")
    assert plain.has("mad", "berserk") == berserk


def test_a15_21_the_hero_of_an_opportunity_firer_is_one_too(plain):
    plain(f"{WATCHED}; place 4-6-7 K5 id:x; start phase:PFPh; fire x opportunity")
    heat(plain, 3)
    assert plain["x-hero"].markers == ["opportunity"]
