"""Checks by each kind of unit, on both sides of each boundary."""

import pytest

from tests.support.turns import faces

GERMAN = "nation:german"


@pytest.mark.parametrize(
    ("marker", "dr", "strength", "markers"),
    [
        ("berserk", 10, "4-6-7", ["berserk"]),
        ("berserk", 11, "2-4-7", ["berserk"]),
        ("unarmed", 5, "4-6-7", ["unarmed"]),
        ("unarmed", 6, "4-6-7", ["pinned", "unarmed"]),
        ("unarmed", 7, "2-4-7", ["unarmed"]),
        ("unarmed", 11, "2-4-7", ["unarmed"]),
        ("broken", 7, "4-6-7", ["broken"]),
        ("broken", 8, "2-4-7", ["broken"]),
        ("broken", 11, "2-4-7", ["broken"]),
    ],
)
def test_a_unit_that_cannot_break_is_reduced_and_never_replaced(plain, marker, dr, strength, markers):
    plain(f"army axis elr:0; place 4-6-7 K5 id:x; mark x {marker}; start turn:1; check x dice:{faces(dr)}")
    assert (plain["x"].strength, plain["x"].markers) == (strength, markers)


@pytest.mark.parametrize("marker", ["berserk", "unarmed", "broken"])
def test_a_12_eliminates_a_squad_that_cannot_break(plain, marker):
    plain(f"place 4-6-7 K5 id:x; mark x {marker}; start; check x dice:6,6")
    assert "x" not in plain


@pytest.mark.parametrize(("dice", "lives"), [("5,5,4", True), ("5,5,5", False), ("6,6,3", True), ("6,6,4", False)])
def test_a_heros_wound_is_worse_after_a_12(plain, dice, lives):
    plain(f"place hero K5 id:x {GERMAN}; start; check x dice:{dice}")
    assert ("x" in plain) == lives


@pytest.mark.parametrize(("dr", "lives"), [(8, True), (9, False)])
def test_a_wounded_hero_who_fails_is_eliminated(plain, dr, lives):
    reply = plain(f"place hero K5 id:x {GERMAN}; mark x wounded; start; check x dice:{faces(dr)}")
    assert ("x" in plain, len(reply.rolls)) == (lives, 1)


def test_a_wounded_hero_has_a_range_of_3(plain):
    plain(f"place hero K2 id:x {GERMAN}; place 4-4-7 K9 id:r nation:russian; place 4-4-7 K8 id:s nation:russian")
    plain("place LMG K2 id:lmg; mark x wounded; start phase:PFPh")
    plain.refuses("aim x r", saying="reaches 6")


@pytest.mark.parametrize(("dr", "lives"), [(3, True), (4, False)])
def test_a_second_wound_is_at_plus_one(plain, dr, lives):
    plain(f"place 8-1 K5 id:x {GERMAN}; mark x wounded; mark x broken; start; check x dice:4,4,{dr}")
    assert ("x" in plain) == lives


def test_a_wounded_leader_is_one_worse_in_morale_and_leadership(plain):
    plain(f"place 9-2 K5 id:ldr {GERMAN}; place 4-6-7 K5 id:sq; mark ldr wounded; start")
    passed = [plain(f"check {id} tc dice:{faces(dr)}").answer["passed"] for id in ("ldr", "sq") for dr in (8, 9)]
    assert passed == [True, False, True, False]


@pytest.mark.parametrize(("hex", "pinned"), [("K5", False), ("K6", True)])
def test_a_man_who_is_wounded_after_more_than_3_mf_is_pinned(plain, hex, pinned):
    plain(f"place hero K2 id:x {GERMAN}; start phase:MPh; move x {hex}; check x dice:5,5,1")
    assert plain.has("x", "pinned") == pinned


@pytest.mark.parametrize(
    ("leader", "best"),
    [
        (f"8-1 K5 id:ldr {GERMAN}", 8),
        (f"6+1 K5 id:ldr {GERMAN}", 6),
        (f"6+1 K5 {GERMAN}; place 8-1 K5 {GERMAN}; place 9-1 K5 {GERMAN}", 8),
        ("9-2 K5 id:ldr nation:italian", 8),
        ("9-2 K5 id:ldr nation:partisan side:axis", 7),
        (f"8-1 K5 id:ldr {GERMAN}; mark ldr pinned", 7),
        (f"8-1 K5 id:ldr {GERMAN}; mark ldr berserk", 7),
        (f"8-1 K5 id:ldr {GERMAN}; mark sq berserk", 10),
        (f"8-1 K6 id:ldr {GERMAN}", 7),
    ],
)
def test_the_leadership_that_a_check_takes(plain, leader, best):
    plain(f"place 4-6-7 K5 id:sq; place {leader}; start")
    assert [plain(f"check sq tc dice:{faces(dr)}").answer["passed"] for dr in (best, best + 1)] == [True, False]


@pytest.mark.parametrize(("nation", "dr", "broken"), [("german", 5, False), ("german", 6, True), ("italian", 6, False)])
def test_the_loss_of_an_allied_leader_is_felt_one_less(plain, nation, dr, broken):
    plain(f"place 9-2 K5 id:ldr nation:{nation}; place 4-6-7 K5 id:sq; mark ldr broken; start")
    plain(f"check ldr dice:6,6,{faces(dr)}")
    assert plain.has("sq", "broken") == broken


def test_a_hidden_unit_feels_a_leaders_loss_and_is_revealed_if_it_fails(plain):
    plain(f"place 9-1 K5 id:ldr {GERMAN}; place 4-6-7 K5 id:sq hidden; mark ldr broken; start; check ldr dice:6,6,4,4")
    assert plain["sq"].markers == ["broken", "dm"]


def test_going_berserk_rallies_a_unit(plain):
    plain("place 4-6-7 K5 id:x; start; mark x broken; mark x berserk")
    assert plain["x"].markers == ["berserk"]


@pytest.mark.parametrize(("dr", "strength"), [(10, "4-6-7"), (11, "4-4-7")])
def test_replacement_takes_a_failure_by_more_than_the_elr(plain, dr, strength):
    plain(f"army axis elr:3; place 4-6-7 K5 id:x; start; check x dice:{faces(dr)}")
    assert plain["x"].strength == strength


@pytest.mark.parametrize("unit", ["3-3-7 nation:partisan", "7-4-7", "8-3-8", "6-4-8"])
def test_partisans_and_underlined_morale_ignore_their_sides_elr(plain, unit):
    plain(f"army allied elr:0; army axis elr:0; place {unit} K5 id:x; start; check x dice:6,5")
    assert [each.strength for each in plain.counters()] == [unit[:5]]


@pytest.mark.parametrize(("enemy", "disrupted"), [("russian", False), ("british", True)])
def test_the_ss_is_not_disrupted_by_russians(plain, enemy, disrupted):
    plain(f'place "SS 3-4-8" K5 id:x; place squad A1 nation:{enemy}; start; check x drm:3 dice:6,5')
    assert plain.has("x", "disrupted") == disrupted


def test_a_finnish_leader_is_replaced_by_the_next_finnish_rank(plain):
    plain("army axis elr:0; place 9-1 K5 id:x nation:finnish; start; check x dice:5,5")
    assert plain["x"].strength == "9-0"


@pytest.mark.parametrize(
    ("unit", "best"),
    [
        ("4-6-7", 7),
        (f"4-3-6 {GERMAN}", 5),
        ("3-4-7 nation:italian", 6),
        ("4-4-8 nation:italian", 8),
        ("3-4-7 nation:hungarian", 6),
        ("3-4-7 nation:romanian", 7),
        ("4-5-7 nation:polish side:axis", 6),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_the_paatc_is_harder_for_the_inexperienced_and_some_nations(plain, unit, best, over):
    plain(f"place {unit} K4 id:x; place T-70 K5; start phase:APh; move x K5 dice:{faces(best + over)}")
    assert plain["x"].hex == ("K4" if over else "K5")


@pytest.mark.parametrize(("leader", "best"), [("", 5), ("place 8-0 K4 nation:british;", 6)])
def test_green_troops_are_inexperienced_only_without_a_leader(plain, leader, best):
    plain(f"{leader} place 4-3-6 K4 id:x nation:british; place Panther K5; start side:allied phase:APh")
    plain(f"move x K5 dice:{faces(6)}")
    assert plain["x"].hex == ("K5" if best == 6 else "K4")


def test_a_ptc_for_a_hero_says_why_there_is_none(plain):
    reply = plain(f"place hero K5 id:x {GERMAN}; start; check x ptc")
    assert ("never pinned" in reply.text, reply.rolls) == (True, [])


@pytest.mark.parametrize("kind", ["mc", "ptc", "tc"])
@pytest.mark.parametrize("unit", ["4-6-8", "Panther"])
def test_each_kind_of_check_takes_its_drm(plain, unit, kind):
    plain(f"place {unit} K5 id:x; start")
    passed = [plain(f"check x {kind} drm:{drm} dice:3,4").answer["passed"] for drm in (0, 2)]
    assert passed == [True, False]


def test_no_sniper_has_the_number_1(plain):
    plain.refuses("army axis sniper:1", "A14.1")


@pytest.mark.parametrize(
    ("setting", "helps"),
    [
        ("load sq ht", True),
        ("load sq ht; mark ht motion", False),
        ("load ldr ht; button ht", False),
        ("load ldr ht", True),
    ],
)
def test_leadership_into_and_out_of_a_halftrack(plain, setting, helps):
    plain(f'place "SPW 251/1" K5 id:ht; place 4-6-7 K5 id:sq; place 8-1 K5 id:ldr {GERMAN}; {setting}; start')
    assert plain("check sq tc dice:4,4").answer["passed"] == helps


@pytest.mark.parametrize(("lost", "shaken"), [("com", "ldr"), ("ldr", None)])
def test_a_commissar_outranks_a_leader_of_higher_morale(plain, lost, shaken):
    plain(f"place 9-0 K5 id:com nation:russian; place 10-2 K5 id:ldr nation:russian; mark {lost} broken; start")
    plain(f"check {lost} dice:6,6,6,5")
    assert [each.name for each in plain.game.counters.values() if each.markers] == ([shaken] if shaken else [])


@pytest.mark.parametrize(("hidden", "fp"), [("hidden", 2), ("", 4)])
def test_fire_at_a_hidden_unit_is_halved(plain, hidden, fp):
    plain(f"place 4-6-7 K2 id:sq; place 4-4-7 K5 nation:russian {hidden}; start phase:PFPh")
    assert plain("aim sq K5").answer["fp"] == fp


def test_a_revealed_unit_is_never_hidden_again(plain):
    plain("place 4-6-7 K2 id:sq hidden; start; unmark sq hidden")
    plain.refuses("mark sq hidden", "A12.31")
