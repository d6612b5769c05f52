import pytest

from tests.support.cards import MARCH, card, group, lay


def points(table, side="axis", kind="cvp"):
    return table("score").answer[side][kind]


@pytest.mark.parametrize(
    ("unit", "vp"),
    [
        *(("T-70", 6), ("IS-3", 10), ("ZIS-5", 1)),
        *(("4-4-7", 2), ("2-3-7", 1), ("2-2-8", 2), ("10-3", 4), ("8-1", 2), ("8-0", 1), ("6+1", 1), ("hero", 0)),
    ],
)
def test_a26_21_ex_what_each_unit_is_worth(plain, unit, vp):
    plain(f"place {unit} K5 id:u nation:russian; start phase:PFPh")
    assert plain("score allied unbroken units vp").answer["value"] == (vp if unit != "ZIS-5" else 0)
    plain("eliminate u no-survivors" if unit[0].isupper() else "eliminate u")
    assert (points(plain), points(plain, "allied")) == (vp, 0)


def test_a26_212_a_malfunctioned_ma_scores_nothing_and_is_then_not_counted(plain):
    plain("place T-70 K5 id:u; start phase:PFPh; mark u ma-malfunctioned")
    assert points(plain) == 0
    plain("eliminate u no-survivors")
    assert points(plain) == 5


def test_a26_221_a_crew_scores_only_when_it_is_lost_and_a_wreck_never(plain):
    plain("place T-70 K5 id:u; start phase:PFPh; eliminate u dice:1,1; eliminate u burn")
    assert points(plain) == 4
    plain("eliminate u-crew")
    assert points(plain) == 6


def test_a26_221_a_reduced_squad_scores_1_and_is_half_a_squad_but_no_mmc(plain):
    plain("place 4-4-7 K5 id:u nation:russian; mark u broken; start phase:PFPh; check u dice:5,6")
    lost = [plain(f"score allied lost {who}").answer["value"] for who in ("squads", "mmc", "squads vp", "squads in K6")]
    assert (points(plain), lost) == (1, [0.5, 0, 1, 0])


def test_a_change_of_form_and_a_removal_by_hand_score_nothing(plain):
    plain("place 2-4-7 K5 id:a nation:german; place 2-4-7 K5 id:b nation:german; place 8-0 K5 id:l nation:german")
    plain("start phase:RPh; recombine a,b; remove l")
    assert points(plain, "allied") == 0


def test_a26_222_ex_a_captured_tank_counts_once_and_double_when_time_is_up(bare):
    goal = '{ winner = "axis", at_end = true, when = "axis cvp = 8", text = "Taken." }'
    lay(bare, card(f"turns = 1\ngoals = [{goal}]", group("a", "allied", "T-70", setup='"K5"')), "bot")
    bare("rename a-afv1 u; put u K5; start side:allied phase:CCPh; put u K5 side:axis")
    assert points(bare) == 4
    bare("put u K5 side:allied")
    assert points(bare) == 0
    assert bare("put u K5 side:axis; next").state["winner"] == "axis"


def test_a26_222_a_captured_tank_that_is_eliminated_still_scores_for_its_captor(plain):
    plain("place T-70 K5 id:u; start phase:PFPh; put u K5 side:axis; eliminate u no-survivors")
    assert (points(plain), points(plain, "allied")) == (4, 2)


@pytest.mark.parametrize(
    ("hex", "marker", "scores"),
    [("GG5", "ce", (7, 0)), ("K1", "ce", (0, 7)), ("K1", "recalled", (0, 0)), ("GG5", "recalled", (2, 0))],
)
def test_a26_23_leaving_earns_exit_vp_only_by_the_armys_exit(bare, hex, marker, scores):
    lay(bare, MARCH.replace("elr = 3", 'elr = 3, friendly_edge = "K1 GG5"'))
    bare(f"place SPW251/1 {hex} id:ht; place 4-6-7 {hex} id:sq nation:german; load sq ht; mark ht {marker}")
    bare("start turn:2 side:allied phase:CCPh; next to:MPh dice:3,4,3,4,3,4; ruling move ht off reason:aboard")
    assert bare.has("sq", "exited") and (points(bare, kind="exit_vp"), points(bare, "allied")) == scores


def test_a2_6_nobody_who_has_left_comes_back(plain):
    plain("place 4-6-7 K1 id:sq nation:german; start phase:MPh; move sq off; next to:APh")
    plain.refuses("move sq K1", "A2.6")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("axis unbroken squads >= 3 x allied unbroken squads", False),
        ("axis unbroken squads + 1 >= 3 x allied unbroken squads", True),
        ("axis unbroken mmc > 2", False),
        ("axis good-order mmc in K5 = 1", True),
        ("axis hexes K5,K6 = all", True),
        ("axis hexes K5-K7 = all", False),
        ("not axis cvp < 1", False),
        ("axis cvp ≥ 1 or a in K5", True),
        ("axis cvp >= 1 or a in K6", False),
    ],
)
def test_a_goal_compares_sums(bare, condition, holds):
    goals = f'turns = 3\ngoals = [{{ winner = "axis", at_end = true, when = "{condition}", text = "Won." }}]'
    lay(bare, card(goals, '[[counters]]\ntype = "4-6-7"\nhex = "K5"\nid = "a"\nnation = "german"'))
    bare("place 4-6-7 K6 nation:german; place 4-4-7 P5 nation:russian; start phase:MPh")
    assert bare("score").answer["goals"] == {"1": holds}


def test_with_only_words_for_its_victory_a_card_names_no_winner(bare):
    reply = lay(bare, card('turns = 1\nvictory = "Hold the kiln."'), "bot")("start side:allied phase:CCPh; next")
    assert "Hold the kiln." in reply.text and reply.state["winner"] is None


def captured(table, hex, by="2-4-7"):
    """The Axis MPh, with a captured KV-1 whose MA has malfunctioned."""
    lay(table, MARCH)(f'place "KV-1 M42" {hex} id:kv vca:e; mark kv abandoned; mark kv ma-malfunctioned')
    table(f"place {by} {hex} id:men nation:german; start turn:2 side:allied phase:CCPh; load men kv crew")
    table("next dice:3,4; next to:MPh")
    return table


@pytest.mark.parametrize(("by", "vp"), [("2-4-7", 1), ("4-6-7", 1), ("2-2-8", 2)])
def test_a26_222_ex_the_hs_in_a_captured_tank_is_worth_1(bare, by, vp):
    captured(bare, "K5", by)("eliminate kv no-survivors")
    assert (points(bare), points(bare, "allied")) == (4, vp)


def test_a26_23_a_captured_tank_earns_exit_vp_with_its_new_crew(bare):
    captured(bare, "GG5")("move kv off dice:2,3,3")
    assert (points(bare), points(bare, kind="exit_vp"), points(bare, "allied")) == (4, 5, 0)


GUARDED = "place 2-4-7 {0} id:guard nation:german; place 4-4-7 {0} id:pow nation:russian; mark pow prisoner"


@pytest.mark.parametrize(
    ("hex", "in_play", "at_the_end"),
    [("GG5", (2, 3, 0), (4, 5)), ("A5", (2, 0, 0), (4, 0)), ("K1", (2, 0, 1), (2, 0))],
    ids=["the exit", "its own edge", "another edge"],
)
def test_a20_53_a_guard_takes_prisoners_off_the_map(bare, hex, in_play, at_the_end):
    lay(bare, MARCH, "bot")(f"{GUARDED.format(hex)}; start turn:3 phase:MPh; move guard off")
    assert bare.has("pow", "exited")
    assert (points(bare), points(bare, kind="exit_vp"), points(bare, "allied")) == in_play
    bare("next to:CCPh; next")
    assert (points(bare), points(bare, kind="exit_vp")) == at_the_end


def test_a26_23_prisoners_who_ride_off_with_their_guard_earn_exit_vp(bare):
    lay(bare, MARCH)(f"{GUARDED.format('GG5')}; place Blitz GG5 id:truck vca:e; start turn:2 phase:MPh")
    bare("load guard truck; move truck off")
    assert points(bare, kind="exit_vp") == 4


@pytest.mark.parametrize(("nation", "side", "vp"), [("russian", "allied", 4), ("german", "axis", 2)])
def test_a26_222_a_prisoner_counts_double_only_if_his_own_side_kills_him(plain, nation, side, vp):
    plain(f"{GUARDED.format('K6')}; battery 105 nation:{nation} observer:K1 level:2; place FFE2 K6 battery:arty")
    plain(f"start side:{side} phase:PFPh; call arty dice:1,2,3,3")
    assert points(plain) == vp


@pytest.mark.parametrize(("fate", "vp"), [("burn", 4), ("dice:2,2,6,6", 4), ("dice:2,2,2,2", 2), ("dice:6,6,2,2", 0)])
def test_d6_9_prisoners_aboard_a_vehicle_share_its_fate(plain, fate, vp):
    plain(f"{GUARDED.format('K5')}; place Blitz K5 id:truck; load guard truck; start phase:PFPh")
    plain(f"eliminate truck {fate}")
    assert points(plain) == vp
