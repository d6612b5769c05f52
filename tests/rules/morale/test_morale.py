"""Results, rally and rout."""

import pytest


@pytest.mark.parametrize(
    ("unit", "dice", "strength", "markers"),
    [
        ("4-6-7", "3,3", "4-6-7", []),
        ("4-6-7", "3,4", "4-6-7", ["pinned"]),
        ("4-6-7", "4,5", "4-6-7", ["broken", "dm"]),
        ("4-6-7", "4,6", "4-4-7", ["broken", "dm"]),
        ("4-6-7", "6,6", "2-3-7", ["broken", "dm"]),
        ("4-3-6 nation:german", "4,5", "4-3-6", ["broken", "disrupted", "dm"]),
        ("8-3-8", "6,5", "8-3-8", ["broken", "dm"]),
        ("2-2-8 nation:german", "6,5", "2-2-8", ["broken", "dm"]),
        ("8-1 nation:german", "6,5", "8-0", ["broken", "dm"]),
        ("hero nation:german", "6,5,4", "1-4-9", ["wounded"]),
    ],
)
def test_a_morale_check_with_elr_2(plain, unit, dice, strength, markers):
    plain(f"army axis elr:2; place {unit} K5 id:x; start turn:1; check x dice:{dice}")
    assert (plain["x"].strength, plain["x"].markers) == (strength, markers)


def test_an_underlined_squad_splits(plain):
    plain("place 8-3-8 K5 id:x; start; check x drm:3 dice:6,5")
    assert [(each.strength, each.markers) for each in plain.counters()] == [("3-3-8", ["broken", "dm"])] * 2


def test_a_pinned_unit_that_a_12_kills(plain):
    plain("place 2-4-7 K5 id:x nation:german; start; mark x pinned; check x dice:6,6")
    assert "x" not in plain


def test_a_leaders_death_tests_those_of_lower_morale(plain):
    plain('place 9-1 K5 id:ldr nation:german; place "SS 6-5-8" K5 id:ss; place 4-6-7 K5 id:sq; start')
    reply = plain("ift ldr,ss,sq 16 dice:1,2,6,2,3,3,4")
    assert ("ldr" in plain, plain["ss"].strength, plain["sq"].strength) == (False, "6-5-8", "2-4-7")
    assert "ignored" not in reply.text


def test_a_leader_who_breaks_may_pin_the_rest(plain):
    plain("place 9-1 K5 id:ldr nation:german; place 4-6-7 K5 id:sq; start turn:1; ift ldr,sq 4 dice:3,3,5,5,1,2,3,4")
    assert (plain["ldr"].markers, plain["sq"].markers) == (["broken", "dm"], ["pinned"])


def test_rules_that_are_left_out_are_named(t):
    t("army allied sniper:2; place 4-6-7 K5 id:x; start phase:PFPh")
    assert {"A14.1", "A15.1"} <= set(t("check x dice:1,1").rules)


def test_bare_infantry_on_an_own_board_only_hears_its_result(t):
    reply = t("place squad K5 id:x; start; ift x 8 dice:2,3")
    assert (reply.answer["result"], len(reply.rolls), t["x"].markers) == ("2MC", 1, [])


@pytest.fixture
def shaken(plain):
    plain("terrain K5 woods; place 8-1 K5 id:ldr nation:german")
    plain("place 4-6-7 K5 id:led; place 4-6-7 C5 id:a; place 4-6-7 C5 id:b; place 2-2-8 C9 id:crew nation:german")
    plain("mark led broken; mark a broken; mark b broken; mark crew broken; start")
    return plain


def test_rally(shaken):
    assert shaken("odds rally led").answer["odds"] == {"rallied": "5/6", "none": "5/36", "reduced": "1/36"}
    shaken("rally a dice:3,3; rally crew dice:4,4; mark led dm; rally led dice:6,6")
    assert [shaken.has(id, "broken") for id in ("a", "crew", "led")] == [False, True, True]
    assert shaken["led"].strength == "2-4-7"
    shaken.refuses("rally b", "A10.63")
    shaken.refuses("rally crew", "A10.6")


def test_upkeep_tries_the_rallies_that_were_not_declined(shaken):
    shaken("rally led skip; mark b dm; mark ldr broken")
    reply = shaken("next dice:1,2,1,2,1,2")
    assert [shaken[id].markers for id in ("ldr", "led", "a", "b", "crew")] == [[], ["broken"], [], ["broken"], []]
    assert len(reply.rolls) == 3


@pytest.fixture
def open_field(plain):
    """A broken squad in the open, two hexes south of a German one, with woods two hexes behind it."""
    plain("terrain K5 woods; place 4-6-7 K1 id:g; place 4-4-7 K3 id:r nation:russian; mark r broken")
    return plain


@pytest.mark.parametrize(
    ("dice", "hex", "strength"), [("1,2", "K5", "4-4-7"), ("3,4", "K4", "4-4-7"), ("4,4", "K5", "2-3-7")]
)
def test_upkeep_routs_through_interdiction(open_field, dice, hex, strength):
    open_field(f"start phase:AFPh; next; next dice:{dice}")
    assert (open_field["r"].hex, open_field["r"].strength, open_field.has("r", "dm")) == (hex, strength, True)


@pytest.mark.parametrize("shelter", ["place T-70 K3 wreck", "mark g pinned", "mark g cx", "hexside K4 K3 hedge"])
def test_cover_or_a_hampered_enemy_stops_interdiction(open_field, shelter):
    assert open_field(f"{shelter}; mark r dm; start phase:RtPh; rout r").rolls == []
    assert open_field["r"].hex == "K5"


def test_what_a_rout_may_not_do(open_field):
    open_field("place HMG K3 id:hmg holder:r; start phase:RtPh")
    open_field.refuses("rout r K2", "A10.51")
    open_field.refuses("rout r L3,M4", "A10.51", saying="K5")
    open_field.refuses("rout r K4,K5,K6", "A10.51", saying="only through")
    open_field.refuses("move r K4", saying="rout")
    open_field("rout r K4 crawl; next")
    assert (open_field["r"].hex, open_field["hmg"].hex, open_field["hmg"].holder) == ("K4", "K3", None)


def test_a_unit_may_break_in_order_to_rout_but_the_attacker_goes_first(open_field):
    open_field("place 4-6-7 A1 id:safe; start side:allied phase:RtPh")
    open_field.refuses("rout g", "A10.5", saying="ATTACKER")
    open_field("rout r dice:1,2")
    open_field.refuses("rout safe", "A10.41")


def test_a_unit_with_no_way_out_is_lost(open_field):
    open_field("place 4-6-7 K4; place 4-6-7 L2; place 4-6-7 J2; start phase:RtPh; next")
    assert "r" not in open_field


def test_infantry_leaves_a_blaze(plain):
    plain("terrain K5 woods; place 4-6-7 K5 id:free; place 4-6-7 K5 id:pinned; start phase:RtPh; mark pinned pinned")
    plain("blaze K5; next")
    assert (plain["free"].hex != "K5", plain["free"].markers, "pinned" in plain) == (True, [], False)


def test_an_enemy_next_door_gives_dm(open_field):
    open_field("terrain K3 woods; start phase:MPh; move g K2")
    assert open_field.has("r", "dm")


def test_a_broken_leaders_death_is_felt_too(plain):
    plain("place 9-1 K5 id:ldr nation:german; place 4-6-7 K5 id:sq; mark ldr broken; start; check ldr dice:6,6,4,3")
    assert ("ldr" in plain, plain.has("sq", "broken")) == (False, True)


def test_a_leader_who_has_had_his_action_rallies_nobody(shaken):
    shaken("place LMG K5 id:lmg nation:german; give lmg ldr dice:1")
    shaken.refuses("rally led", "A10.63", saying="has had his action")


def test_a_low_crawl_goes_toward_the_goal(open_field):
    open_field("start phase:RtPh")
    open_field.refuses("rout r J3 crawl", "A10.51")


def test_surrender(open_field):
    assert "A20.21" in open_field("put g K2; start phase:RtPh; rout r dice:1,2").rules
    open_field("undo; mark r disrupted; next")
    assert "r" not in open_field


def test_a_kia_puts_a_weapon_at_risk(open_field):
    assert "A9.74" in open_field("place LMG K3 holder:r; start; ift r 36 dice:1,2,6").rules


def test_nobody_stays_hidden_in_close_combat(open_field):
    open_field("place ZIS-5 K1 id:truck hidden; start phase:CCPh")
    assert open_field["truck"].markers == []
