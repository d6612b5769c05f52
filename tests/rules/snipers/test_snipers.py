"""Snipers (A14). A task check of 7 wakes the Allied one, and a Location DR of 4,3 takes him from S2 to S5."""

import pytest

from tests.support.tables import Table

BAIT = "army allied sniper:7; place 4-6-7 A1 id:bait; place sniper S2 id:sn side:allied"
GERMAN = "nation:german"


def snipe(t, setting, dr, more="", to="4,3"):
    t(f"{BAIT}; {setting}; start phase:PFPh")
    reply = t(f"check bait tc dice:3,4,{dr},{to}{',' if more else ''}{more}")
    assert "Not needed" not in reply.text
    return reply


@pytest.mark.parametrize(
    ("unit", "dr", "more", "after"),
    [
        ("4-6-7", 1, "", ("4-6-7", ["broken", "dm"])),
        ("4-6-7", 2, "", ("4-6-7", ["pinned"])),
        ("4-6-7; mark x broken", 1, "", ("2-4-7", ["broken", "dm"])),
        ("4-6-7; mark x broken", 2, "", ("4-6-7", ["broken", "dm"])),
        ("4-6-7; mark x berserk", 1, "", ("2-4-7", ["berserk"])),
        ("4-6-7; mark x berserk", 2, "", ("4-6-7", ["berserk"])),
        ("9-1", 1, "", None),
        ("9-1", 2, "4", ("9-1", ["wounded"])),
        ("9-1", 2, "5", None),
        ("PzIVH; expose x", 1, "", (None, ["recalled", "stun+1", "stunned"])),
        ("PzIVH; expose x", 2, "", (None, ["stun+1", "stunned"])),
        ('"M12 GMC"', 1, "", (None, ["broken", "ce"])),
        ('"M12 GMC"', 2, "", (None, ["ce", "pinned"])),
    ],
)
def test_what_a_snipers_dr_does(plain, unit, dr, more, after):
    type, _, marks = unit.partition(";")
    snipe(plain, f"place {type} S5 id:x {GERMAN}; {marks}", dr, more)
    assert ((plain["x"].strength, plain["x"].markers) if "x" in plain else None) == after


@pytest.mark.parametrize(("direction", "hex"), list(enumerate(["S1", "T1", "T2", "S3", "R2", "R1"], 1)))
def test_a_coloured_1_is_up_the_map_and_the_rest_follow_clockwise(plain, direction, hex):
    ring = "; ".join(f"place 4-6-7 {each}" for each in ("S1", "T1", "T2", "S3", "R2", "R1"))
    snipe(plain, ring, 2, to=f"{direction},1")
    assert plain["sn"].hex == hex


def test_off_the_map_distances_count_from_where_the_hex_would_be(plain):
    snipe(plain, "place 4-6-7 S3; place 4-6-7 V0", 2, to="1,6")
    assert plain["sn"].hex == "V0"


@pytest.mark.parametrize(
    ("setting", "hex"),
    [("look", "S3"), ("terrain S3 woods", "S7"), (f"place 8-0 S7 {GERMAN}; remove b", "S7"), ("mark a hidden", "S7")],
)
def test_of_the_nearest_he_takes_the_least_tem_then_a_leader_then_the_first(plain, setting, hex):
    snipe(plain, f"place 4-6-7 S3 id:a; place 4-6-7 S7 id:b; place 4-6-7 P5; {setting}", 2, "1" * ("8-0" in setting))
    assert plain["sn"].hex == hex


@pytest.mark.parametrize(
    ("setting", "dr", "attacked"),
    [
        ("place PzIVH S5", 1, False),
        ("place Blitz S5", 2, False),
        ("place Blitz S5", 1, True),
        (f"place 2-3-7 S5 id:pow nation:russian; place PzIVH S5; place 4-6-7 S5 {GERMAN}; mark pow prisoner", 2, True),
    ],
)
def test_who_is_no_target(plain, setting, dr, attacked):
    snipe(plain, setting, dr)
    assert plain["sn"].hex == ("S5" if attacked else "A1")


def test_he_takes_an_exposed_crew_before_infantry(plain):
    snipe(plain, "place 4-6-7 S5 id:sq; place PzIVH S5 id:pz; expose pz", 2)
    assert plain.has("pz", "stunned") and plain["sq"].markers == []


def test_in_a_tie_the_best_leader_takes_the_dr_and_the_others_have_their_own(plain):
    stack = f"place 4-6-7 S5 id:a; place 4-6-7 S5 id:b; place 8-0 S5 id:low {GERMAN}; place 9-1 S5 id:high {GERMAN}"
    # The ties, then the drs of a and low, and last the LLMC of low, a and b.
    snipe(plain, stack, 1, "6,1,6,6,2,3,1,2,1,2,1,2")
    assert ("high" in plain, plain["a"].markers, plain["b"].markers, plain["low"].markers) == (
        False,
        ["pinned"],
        [],
        [],
    )


def test_a_concealed_stack_is_one_target_and_dummies_are_removed(plain):
    snipe(plain, "place dummy S5 side:axis; place dummy S5 side:axis; place 4-6-7 S5 id:sq", 2, "1,6")
    assert (plain.counters(kind="dummy"), plain["sq"].markers) == ([], [])


def test_under_a_question_mark_he_finds_a_real_unit_and_names_none_that_nobody_sees(plain):
    stack = "place dummy S5 side:axis; place 4-6-7 S5 id:one concealed; place 2-4-7 S5 id:two nation:german concealed"
    snipe(plain, stack, 2, "1,6")
    assert (plain["one"].markers, plain["two"].markers) == (["concealed"], ["concealed", "pinned"])
    log = plain("as allied; log").text
    assert "covers 2 targets" in log and "is pinned" in log and "two" not in log


@pytest.mark.parametrize(("san", "dr", "left"), [(4, 1, (3, [])), (4, 2, (4, ["pinned"])), (2, 1, None)])
def test_sniper_against_sniper(plain, san, dr, left):
    snipe(plain, f"army axis sniper:{san}; place sniper S5 id:rival side:axis", dr)
    assert ((plain["rival"].san, plain["rival"].markers) if "rival" in plain else None) == left


def test_a_pinned_sniper_takes_no_dr(plain):
    assert len(plain(f"{BAIT}; start phase:PFPh; mark sn pinned; check bait tc dice:3,4").rolls) == 1


def test_the_attacks_follow_all_other_rolls_in_the_order_woken(plain):
    plain(
        f"{BAIT}; army axis sniper:5; place sniper A9 side:axis; place 4-4-7 A5 id:r nation:russian; start phase:PFPh"
    )
    reply = plain("check bait,r tc dice:3,4,2,3,5,6")
    assert [roll["for"] for roll in reply.rolls] == ["Task check", "Task check", "sniper", "sniper"]
    assert reply.text.index("Allied sniper") < reply.text.index("Axis sniper")


def test_an_attack_comes_between_two_steps_of_a_move(plain):
    plain(f"{BAIT}; place 4-4-7 A5 id:r nation:russian; place 4-6-7 C1 id:sq; army axis sniper:7")
    plain("place sniper A2 id:own side:axis; start phase:MPh; move bait A2; fire r bait dice:6,5")
    plain("move sq B1,A2,A3 dice:3,4,1,2,2,4,3")
    assert (plain["sq"].hex, plain["r"].markers) == ("A3", ["first-fire", "pinned"])


def test_start_places_a_sniper_near_the_enemy_or_else_in_mid_map(plain):
    plain("army allied sniper:4; army axis sniper:3; place 4-6-7 A1; place 4-6-7 M7; place 4-6-7 GG1 hidden; start")
    assert (plain["allied-sniper"].hex, plain["axis-sniper"].hex) == ("G4", "Q5")


def test_a_game_that_is_taken_up_gets_no_sniper_and_his_attack_is_announced(plain):
    reply = plain("army allied sniper:7; place 4-6-7 A1 id:bait; start phase:PFPh; check bait tc dice:3,4")
    assert (plain.counters(kind="sniper"), "place sniper" in reply.text) == ([], True)


def test_a_side_has_one_sniper_in_plain_view_and_only_in_a_battle(plain):
    plain.refuses("place sniper A1 side:axis hidden", "A14.2")
    plain.refuses("place sniper A1 side:axis concealed")
    plain(BAIT)
    plain.refuses("place sniper A1 side:allied", saying="sn already")


def test_an_own_board_has_no_sniper_counter(t):
    t.refuses("place sniper A1 side:axis", "A14.2")


HUNTERS = f"place 4-6-7 S5 id:victim; place 4-6-7 S5 id:sq; place 2-4-7 S5 id:hs {GERMAN}; place 8-1 S5 id:ldr {GERMAN}"


@pytest.mark.parametrize(("who", "kills_on"), [("ldr", 2), ("hs,ldr", 4), ("sq,hs,ldr", 6)])
def test_a14_4_ex_the_drm_of_a_sniper_check(plain, who, kills_on):
    snipe(plain, HUNTERS, 2, "6,1,1,1")
    assert plain(f"odds hunt {who}").answer["odds"]["killed"] == {2: "1/36", 4: "1/6", 6: "5/12"}[kills_on]
    plain(f"check {who} kind:sniper dice:1,{kills_on}")
    assert (plain["sn"].markers, plain["sn"].san, plain["ldr"].markers) == (["pinned"], 7, ["ti"])


def test_one_sniper_check_follows_each_attack_until_the_phase_ends(plain):
    snipe(plain, HUNTERS, 2, "6,1,1,1")
    plain.refuses("hunt victim dice:1,1", "A14.4")
    assert "hunt sq,hs,ldr" in plain("hint sq").text
    assert plain("hunt sq dice:2,2").state["counters"]["sn"]["san"] == 6
    plain.refuses("hunt hs dice:1,1", "A14.4")
    plain("undo; next")
    plain.refuses("hunt hs dice:1,1", "A14.4")


def test_the_sniper_is_hunted_in_plain_words_and_cannot_be_fired_at(plain):
    snipe(plain, "place 4-6-7 S5 id:victim; place 4-6-7 S5 id:sq", 2, "6,1")
    plain.refuses("fire sq sn", "A14.31")
    assert plain("hunt the sniper with sq dice:2,2").answer["result"] == "killed"


def test_a_question_mark_draws_him_alike_whatever_is_under_it(plain, desk):
    twin = Table(desk)
    twin("new ground:plain dice:table date:7/1944")
    for t, lurker in ((plain, "PzIVH"), (twin, "dummy")):
        snipe(t, f"place {lurker} S6 side:axis concealed; place 4-6-7 S8", 2)
    assert plain["sn"].hex == twin["sn"].hex == "S6"
    assert (plain.counters(hex="S6", side="axis")[0].markers, twin.counters(kind="dummy")) == (["concealed"], [])
