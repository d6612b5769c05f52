"""Rulings where two rules meet: fire phases, Indirect Fire, partial armor, rout, rally and captured weapons."""

import pytest

SPARE = "1,2,1,2,1,2,1,2"
MORTAR = (
    "define m60 gun_type:MTR gun:60* nation:german rof:3 size:1 min_range:1 max_range:45 turret:NT b:12;"
    "place m60 K2 id:m vca:K3/L2"
)


def mortar_at_a_mover(t, ground):
    t(f"wind none; {ground}; {MORTAR}; place 4-4-7 K9 id:r nation:russian; start side:allied phase:MPh; move r K8")


def test_a_15_ex_a_turn_for_first_fire_is_still_owed_in_the_dfph(plain):
    plain("place PzIVH K5 id:pz vca:K4/L4; place 4-4-7 K10 id:r nation:russian; start side:allied phase:MPh")
    plain("move r K9; fire pz r weapon:cmg dice:6,5; next")
    assert plain("aim pz r").answer["drm"] == 2 + 1  # It is BU too.
    plain("fire pz r dice:1,6,6,5")
    assert plain("aim pz r").answer["drm"] == 1 - 1  # The MA has paid, and has acquired its target.


@pytest.mark.parametrize(
    ("ground", "residual"),
    [
        ("terrain K8 open", 2),
        ("hexside K7 K8 hedge", 2),
        ("hexside K7 K8 wall", 1),
        ("hexside K8 L8 wall", 1),
        ("terrain K8 woods", 4),
    ],
)
def test_a8_26_ex_the_residual_fp_of_a_mortar(plain, ground, residual):
    mortar_at_a_mover(plain, ground)
    plain("fire m r dice:4,1,6,5")
    assert plain.game.residual == {"K8": residual}


@pytest.mark.parametrize(
    ("ground", "ffmo"),
    [
        ("terrain K8 open", True),
        ("terrain K8 open level:1; terrain K9 open level:1", True),
        ("hexside K8 L8 hedge", True),
        ("hexside K7 K8 hedge", False),
        ("hexside K8 L8 wall", False),
    ],
)
def test_b9_34_ffmo_against_a_mortar(plain, ground, ffmo):
    mortar_at_a_mover(plain, ground)
    assert plain("aim m r").answer["drm"] == -1 - ffmo


def test_d5_311_a_mortar_gains_nothing_from_its_height_over_an_open_top(bare):
    def chances(level):
        bare(f"new ground:plain dice:table date:7/1944; terrain K2 open level:{level}; {MORTAR}")
        bare('place "M3 ht" K3 id:ht vca:K2/L2; start phase:PFPh')
        return [
            line
            for line in bare(f"ruling fire m ht dice:4,2,3,4,{SPARE} reason:test").text.splitlines()
            if "crew of" in line
        ]

    low = chances(0)
    bare("end")
    assert "+2 CE" in low[0]
    assert chances(3) == low


@pytest.mark.parametrize(("dice", "killed"), [("1,4", True), ("4,1", False)])
def test_d1_22_small_arms_kill_only_where_they_meet_no_armor(plain, dice, killed):
    plain('place "Marder III(t)H" K5 id:m vca:K6/L5; place 4-4-7 K4 id:r nation:russian; start side:allied phase:PFPh')
    reply = plain(f"fire r m dice:{dice},{SPARE}")
    assert (reply.answer["effect"] == "eliminated", "armored hull" in reply.text) == (killed, not killed)


@pytest.mark.parametrize(("dice", "shocked"), [("6,5", True), ("1,2", False)])
def test_c7_41_an_abandoned_afv_checks_for_shock(plain, dice, shocked):
    plain("define foe like:T-70 hull_af:11/11/11 turret_af:11/11/11; place foe K6 id:t vca:K5/L5; mark t abandoned")
    plain("place PzIVH K2 id:pz vca:K3/L2; start phase:PFPh")
    plain(f"fire pz t dice:4,2,3,4,{dice}")  # The Final TK# is 6.
    assert plain.has("t", "shocked") == shocked


@pytest.mark.parametrize("crewless", [False, True])
def test_d6_1_broken_passengers_rout_out_once_the_crew_is_gone(plain, crewless):
    plain('place "SPW 251/1" K2 id:ht; place 4-6-7 K2 id:sq nation:german; load sq ht; mark sq broken')
    plain(f"{'mark ht abandoned; ' * crewless}start phase:RtPh; next")
    assert (plain.game.find("sq").holder is None, plain["sq"].hex) == (crewless, "K2")


@pytest.mark.parametrize(
    ("target", "helper", "kept"),
    [("b", "", False), ("r", "", True), ("b", "place 4-6-7 L2 id:sq nation:german", True)],
)
def test_c6_5_a_gun_loses_its_acquisition_by_interdicting_another(plain, target, helper, kept):
    plain(f'terrain K7 woods; place "5cm PaK 38" K2 id:g vca:K3/L2; place 4-4-7 K5 id:r nation:russian; {helper}')
    plain(f"place 4-4-7 L5 id:b nation:russian; mark r broken; start phase:PFPh; fire g {target} dice:6,5")
    plain("next to:RtPh; rout r K6,K7 dice:1,2")
    assert bool(plain.game.find("g").acquired) == kept


def test_a18_11_upkeep_gives_the_one_self_rally_to_the_likeliest_unit(plain):
    plain("terrain K8 woods; place 9-1 K2 id:ldr nation:german; place 4-6-7 K2 id:led nation:german")
    plain("place 4-6-7 K5 id:lost nation:german; place 4-6-7 K8 id:hopeful nation:german")
    plain("mark led broken; mark lost broken; mark lost dm; mark hopeful broken; start phase:RPh; next dice:3,4,3,4")
    assert [plain.has(id, "broken") for id in ("hopeful", "led", "lost")] == [False, False, True]


def test_d8_21_drm_is_refused_where_there_is_no_bog_check(plain):
    plain("terrain K4 woods; place PzIVH K2 id:pz vca:K3/L2; start phase:MPh")
    plain.refuses("move pz K3 drm:1", "D8.21", saying="none on that way")
    plain("move pz K3,K4 drm:1 dice:4,3")
    assert plain.has("pz", "bogged")


def test_turret_is_accepted_against_a_truck_and_changes_nothing(t):
    t("place ZIS-5 K5 id:truck")
    reply = t("tokill truck 8 turret dice:4,4")
    assert (reply.answer["result"], "changes nothing" in reply.text) == ("immobilized", True)


def test_the_computer_refuses_a_battle_with_japanese_infantry(bare):
    bare("new ground:plain; place 4-4-7 K2 nation:japanese; place 6-6-6 K9 nation:american; start")
    bare.refuses("auto", saying="Japanese")


def test_a_11_ex_a_lmg_placed_with_an_enemy_is_captured(plain):
    plain("place 6-6-6 K2 id:us nation:american; place LMG K2 id:mg nation:german holder:us")
    plain("place 4-6-7 K6 id:g nation:german; start phase:MPh; move g K5; fire us,mg g dice:6,3,1,3")
    plain("move g K4")
    assert plain.has("mg", "captured")
    plain(f"fire us,mg g dice:5,3,{SPARE}")
    assert plain.has("mg", "malfunctioned")


@pytest.mark.parametrize(
    ("weapon", "captured"), [("LMG", False), ("LMG nation:british", False), ("BAZ", False), ("PSK", True)]
)
def test_a21_1_only_a_weapon_of_the_other_side_is_placed_as_captured(plain, weapon, captured):
    model, _, nation = weapon.partition(" ")
    plain(f"place 6-6-6 K2 id:us nation:american; place {model} K2 id:w holder:us {nation}")
    assert plain.has("w", "captured") == captured


def test_b19_2_a_line_to_a_bridge_says_that_it_is_not_to_the_ground_beneath(plain):
    plain("terrain K4 bridge")
    assert ["beneath" in plain(f"los K2 {hex}").text for hex in ("K4", "K3")] == [True, False]


def test_c6_17_the_refusal_of_a_third_shot_tells_of_the_five_worse_ones(plain):
    plain('terrain K6 open level:1; place "5cm PaK 38" K2 id:g vca:K3/L2; place "T-34 M43" K7 id:t vca:K6/L6')
    plain("start side:allied phase:MPh; move t K6; fire g t dice:1,6,6,6; fire g t dice:1,6,6,6")
    plain.refuses("aim g t", "C6.17", saying="one shot for each")


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("cc sq r capture", "A20.22"),
        ("move sq K3 overrun", "D7.1"),
        ("fire sq K3 kindle", "B25.11"),
        ("fire sq r pfk", "C13.3"),
    ],
)
def test_asking_for_a_rule_that_is_left_out_tells_how_to_play_it(plain, order, rule):
    plain("place 4-6-7 K2 id:sq nation:german; place 4-4-7 K3 id:r nation:russian; start phase:PFPh")
    plain.refuses(order, rule, saying="I do not handle")


def test_d8_21_a_move_that_halts_after_its_bog_check_goes_on_without_its_drm(bare):
    axis, allied = bare.user("1"), bare.user("2")
    axis("new ground:plain dice:table date:7/1944; terrain K3 woods; place PzIVH K2 id:pz vca:K3/L2")
    axis("place T-34/85 N4 id:t vca:M4/M5; seat <@2> allied; start phase:MPh")
    axis("move pz K3,K4 drm:1 dice:1,2")
    halted_in = set()
    while axis.game.waits_on_a_step:
        halted_in.add(axis.game.find("pz").hex)
        allied("pass")
    assert ("K3" in halted_in, axis.game.find("pz").hex) == (True, "K4")
