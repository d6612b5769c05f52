"""Prisoners, their Guards, and No Quarter (A20)."""

import pytest

RUSSIAN, GERMAN = "nation:russian", "nation:german"
TRAPPED = f"place 4-4-7 K3 id:ivan {RUSSIAN}; mark ivan broken"
GUARDED = f"place 4-6-7 K5 id:sq; place 4-4-7 K5 id:pow {RUSSIAN}; mark pow prisoner"


def test_a_stack_surrenders_together_to_the_largest_captor_and_leaves_its_weapons(plain):
    plain(f"place 2-4-7 K2 {GERMAN}; place 4-6-7 L2 id:sq; {TRAPPED}; place LMG K3 id:lmg holder:ivan")
    plain(f"place 8-0 K3 id:ldr {RUSSIAN}; mark ldr broken; start side:allied phase:RtPh; rout ivan")
    prisoner = plain["ivan-prisoner"]
    assert (prisoner.holder, prisoner.hex, prisoner.strength, prisoner.side) == ("sq", "L2", "4-4-7", "allied")
    assert (prisoner.markers, plain["ldr-prisoner"].holder, plain["lmg"].hex) == (["prisoner", "unarmed"], "sq", "K3")


def test_a_guard_holds_five_times_its_size_and_the_rest_go_free_unarmed(plain):
    plain(f"place hero K2 id:hans {GERMAN}; {TRAPPED}; place 2-3-7 K3 id:hs {RUSSIAN}; mark hs broken")
    plain(f"place 8-0 K3 id:ldr {RUSSIAN}; mark ldr broken; start side:allied phase:RtPh; rout ivan")
    assert [plain[f"{id}-prisoner"].holder for id in ("ivan", "hs", "ldr")] == ["hans", "hans", None]
    assert plain["ldr-prisoner"].markers == ["unarmed"]


def test_a_unit_that_loses_heart_surrenders_at_once(plain):
    plain(f"place 4-6-7 K2 id:sq; place 4-4-7 K3 id:ivan {RUSSIAN}; start phase:PFPh; check ivan dice:1,1,4,6")
    assert plain["ivan-prisoner"].holder == "sq"


def test_prisoners_go_with_their_guard_and_take_no_orders(plain):
    plain(f"{GUARDED}; start phase:MPh; move sq K6,K7")
    assert plain["pow"].hex == "K7"
    plain.refuses("move pow K8", saying="a prisoner")
    assert plain("next to:RPh dice:3,4").state["counters"]["sq"]["markers"] == ["concealed"]


@pytest.mark.parametrize(
    ("friend", "holder"), [(f"place 2-4-7 K5 id:hs {GERMAN}; mark hs broken", "hs"), ("look", None)]
)
def test_a_lost_guard_is_relieved_or_its_prisoners_are_free(plain, friend, holder):
    plain(f"{GUARDED}; {friend}; start; eliminate sq")
    assert (plain["pow"].holder, plain.has("pow", "prisoner"), plain.has("pow", "unarmed")) == (
        holder,
        bool(holder),
        True,
    )


def test_a_freed_leader_is_armed(plain):
    plain(f"place 4-6-7 K5 id:sq; place 8-1 K5 id:ldr {RUSSIAN}; mark ldr prisoner; start; eliminate sq")
    assert plain["ldr"].markers == []


def test_give_hands_prisoners_over_or_abandons_them_in_the_captors_rph_or_aph(plain):
    plain(f"{GUARDED}; place 2-4-7 K5 id:hs {GERMAN}; place 4-6-7 K6 id:far; start; give pow hs")
    assert plain["pow"].holder == "hs"
    plain.refuses("give pow far", "A20.5")
    plain("next")
    plain.refuses("give pow sq", "A20.5")
    plain("next to:APh; as allied")
    plain.refuses("give pow")
    plain("as axis; give pow")
    assert (plain["pow"].holder, plain["pow"].markers) == (None, ["unarmed"])


@pytest.mark.parametrize(("guard", "fires"), [("4-6-7", True), ("2-4-7", False)])
def test_a_guard_that_is_smaller_than_its_prisoners_cannot_fire(plain, guard, fires):
    plain(f"place {guard} K5 id:sq {GERMAN}; place 4-4-7 K5 id:pow {RUSSIAN}; mark pow prisoner")
    plain(f"place 4-4-7 K8 id:foe {RUSSIAN}; start phase:PFPh")
    assert plain.send("fire sq foe dice:6,5").ok == fires


def test_under_fire_prisoners_check_last_are_reduced_and_wake_no_sniper(plain):
    plain(f"{GUARDED}; place 4-6-7 K5 id:later; place 4-4-7 K8 id:foe {RUSSIAN}; army axis sniper:7")
    plain("place sniper A1 side:axis; start side:allied phase:PFPh; fire foe K5 dice:2,4,1,2,1,2,3,4")
    assert (plain["pow"].strength, plain["pow"].markers, plain["pow"].holder) == (
        "2-3-7",
        ["prisoner", "unarmed"],
        "sq",
    )


@pytest.mark.parametrize(("selection", "left"), [("6,1", "pow"), ("1,6", "sq")])
def test_a_kia_may_fall_on_the_guard_or_the_prisoners(plain, selection, left):
    plain(f"{GUARDED}; start; ift sq 16 dice:1,2,{selection}")
    assert [id for id in ("sq", "pow") if id in plain] == [left]
    assert plain[left].holder is None


def test_a_guards_question_mark_covers_its_prisoners(plain):
    plain(f"{GUARDED}; mark sq concealed; start phase:PFPh")
    assert plain.has("pow", "concealed")
    plain("as allied; look")
    assert ("pow" in plain, plain["?K5"].count) == (False, 2)
    plain("as axis; unmark sq concealed; as allied; look")
    assert plain["pow"].markers == ["prisoner", "unarmed"]


def test_no_quarter_rejects_one_stack_and_then_nobody_surrenders(plain):
    plain(f"place 4-6-7 K2; {TRAPPED}; place 2-3-7 K3 id:hs {RUSSIAN}; mark hs broken; place 4-6-7 AA2")
    plain(f"terrain AA5 woods; place 4-4-7 AA3 id:boris {RUSSIAN}; mark boris broken; start side:allied phase:RtPh")
    plain("army axis no-quarter; rout ivan; rout boris AA4 crawl")
    assert [each.hex for each in plain.counters(side="allied")] == ["AA4"]
    plain.refuses("army axis no-quarter:no", "A20.3")


def test_no_quarter_from_set_up_is_in_force_at_once_and_turns_surrender_to_fury(plain):
    plain(f"army axis no-quarter; place 4-6-7 K2; place 4-4-7 K3 id:ivan {RUSSIAN}; start; check ivan dice:1,1,4,6")
    assert plain["ivan"].markers == ["berserk"]


def test_only_the_captor_gives_no_quarter_in_play(plain):
    plain("start; as allied")
    plain.refuses("army axis no-quarter")


def test_snipers_and_prisoners_are_exported_and_drawn(plain):
    plain(f"{GUARDED}; army axis sniper:3; start; export saved.json; map")
    before = plain.game.counters
    plain("end; new; import saved.json")
    assert [(each.name, type(each)) for each in plain.game.counters.values()] == [
        (each.name, type(each)) for each in before.values()
    ]


def test_what_is_not_done_to_a_prisoner(plain):
    plain(f"{GUARDED}; place 4-4-7 K8 id:foe {RUSSIAN}; start phase:PFPh")
    plain.refuses("fire sq pow", "A20.4")
    plain.refuses("mark pow broken", "A20.54")
    plain.refuses("mark foe prisoner", "A20.5")


@pytest.mark.parametrize(("truck", "fits"), [("Blitz", True), ('"SPW 251/1"', False)])
def test_prisoners_need_room_in_a_vehicle(plain, truck, fits):
    assert plain(f"{GUARDED}; place {truck} K5 id:t; start phase:MPh") and plain.send("load sq t").ok == fits


def test_a_guard_deploys_at_any_time_with_no_roll(plain):
    reply = plain(f"{GUARDED}; start side:allied phase:PFPh; deploy sq")
    assert (reply.rolls, len(plain.counters(type="half-squad")), plain["pow"].holder) == ([], 2, "sq")


def test_prisoners_are_let_go_in_plain_words(plain):
    assert not plain(f"{GUARDED}; start; release pow").state["counters"]["pow"]["holder"]


@pytest.mark.parametrize("halves", ["guard,other", "other,guard"])
def test_a1_32_a_guard_recombines_with_no_leader(plain, halves):
    plain("place 2-3-7 K5 id:guard nation:russian; place 2-3-7 K5 id:other nation:russian")
    plain(f"place 4-6-7 K5 id:held nation:german; mark held prisoner; start phase:RPh; recombine {halves}")
    assert plain["held"].holder == halves.partition(",")[0]


def test_plain_words_name_prisoners_commissars_and_the_berserk(plain):
    plain(f"{GUARDED}; place 2-4-7 K5 id:hs {GERMAN}; place 4-4-7 K2 id:mad {RUSSIAN}; mark mad berserk")
    plain(f"place 8-1 K3 {RUSSIAN}; place 9-0 K1 id:boss {RUSSIAN}; place 4-4-7 K4 {RUSSIAN}; start phase:RPh; as axis")
    assert "examine boss" in plain("examine the commissar").text
    assert "examine mad" in plain("examine the berserk squad").text
    assert plain("hand the prisoners to hs") and plain["pow"].holder == "hs"
    assert plain("release the prisoners") and plain["pow"].holder is None


@pytest.mark.parametrize(("hex", "told"), [("K4", 1), ("K6", 0)])
def test_a20_54_a_cc_on_the_unarmed_in_the_mph_is_announced(plain, hex, told):
    plain(f"place 4-6-7 K5 id:sq; place 8-0 K5 id:ldr {GERMAN}; place 4-4-7 K4 id:bare {RUSSIAN}; mark bare unarmed")
    assert plain(f"start phase:MPh; move sq,ldr {hex}").text.count("a CC on unarmed bare") == told


@pytest.mark.parametrize(("guard", "strength", "markers"), [("4-6-7", "4-2-6", []), ("2-4-7", "4-4-7", ["unarmed"])])
def test_a20_551_prisoners_take_the_arms_of_a_guard_of_their_size_that_surrenders(plain, guard, strength, markers):
    plain(f"place {guard} K4 id:guard nation:german; place 4-4-7 K4 id:held nation:russian; mark held prisoner")
    plain("place 4-4-7 L4 id:ivan nation:russian; mark guard broken; start phase:RtPh; rout guard")
    assert (plain["held"].strength, plain["held"].markers, plain["held"].holder) == (strength, markers, None)
