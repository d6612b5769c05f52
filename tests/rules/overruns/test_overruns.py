"""Making an overrun (D7.1)."""

import pytest

TANK = "place PzIVH K3 id:pz vca:K4/L3"
IVAN = "place 4-4-7 K4 id:ivan nation:russian"
HALFTRACK = 'place "SPW 251/1" K3 id:pz vca:K4/L3; place 4-6-7 K3 id:sq nation:german; place LMG K3 id:lmg holder:sq'
MISS = "dice:6,5,1,2"


def figures(t, order="pz K4"):
    answer = t(f"cost {order} overrun").answer
    return answer["fp"], answer["drm"]


def test_d7_1_it_costs_a_quarter_of_the_mp_and_attacks_the_hex(plain):
    plain(f"{TANK}; {IVAN}; start phase:MPh")
    assert plain("cost pz K4 overrun").answer["total"] == 1 + 4
    assert "1MC" in plain("odds move pz K4 overrun").answer["odds"]
    answer = plain("move pz K4 overrun dice:4,5,3,4").answer
    assert [answer[key] for key in ("fp", "column", "drm", "effect")] == [16, 16, -1, "1MC"]
    assert plain["pz"].mp_spent == 6
    assert plain.has("ivan", "broken")
    assert plain.has("pz", "bounding-fire")
    plain.refuses("fire pz ivan weapon:mg", "C2.24")


@pytest.mark.parametrize(
    ("vehicle", "fp"),
    [
        (TANK, 4 + 12),
        (f"{TANK}; mark pz ma-malfunctioned", 2 + 12),
        (f"{TANK}; mark pz cmg-malfunctioned", 4 + 4.5),
        ('place "SPW 251/1" K3 id:pz vca:K4/L3', 2 + 4.5),
        ('place "SPW 251/1" K3 id:pz vca:K4/L3; button pz', 2),
        ('place "SPW 251/2" K3 id:pz vca:K4/L3', 2 + 4.5),
        ('place "PSW 222" K3 id:pz vca:K4/L3', 2 + 6 + 7.5),
        ('place "Opel 6700" K3 id:pz vca:K4/L3', 1),
    ],
)
def test_d7_11_the_firepower_of_a_vehicle(plain, vehicle, fp):
    plain(f"{vehicle}; {IVAN}; start phase:MPh")
    assert figures(plain)[0] == fp


def test_d7_11_passengers_join_only_if_named(plain):
    plain(f"{HALFTRACK}; load sq pz; {IVAN}; start phase:MPh")
    assert [figures(plain, f"{who} K4")[0] for who in ("pz", "pz,sq", "sq,lmg,pz")] == [6.5, 12.5, 17]
    assert plain(f"move pz,sq,lmg K4 overrun {MISS}").answer["fp"] == 17
    plain("stop pz")
    plain.refuses("unload sq", "D6.5")


def test_d7_11_riders_add_a_quarter_tripled(plain):
    plain(f"{TANK}; place 4-6-7 K3 id:sq nation:german; load sq pz rider; {IVAN}; start phase:MPh")
    assert figures(plain, "pz,sq K4")[0] == 16 + 3


def test_d7_11_a_vehicle_that_bogs_on_the_way_in_overruns_at_half(plain):
    plain(f"terrain K4 woods; {TANK}; {IVAN}; start phase:MPh")
    assert plain("move pz K4 overrun dice:6,5,6,5").answer["fp"] == 8
    assert plain.has("pz", "bogged")


def test_d7_12_an_afv_is_not_overrun_but_a_truck_in_motion_is(plain):
    plain(f"{TANK}; place T-34/85 K4 id:t34 vca:K3/L3; place ZIS-5 L3 id:truck; mark truck motion; start phase:MPh")
    plain.refuses("move pz K4 overrun", "D7.12")
    plain.refuses("move pz J3 overrun", "D7.1")
    assert figures(plain, "pz L3")[1] == 2


def test_d7_13_no_overrun_in_reverse_or_after_other_fire(plain):
    plain(f"{TANK}; {IVAN}; place 4-4-7 K2 id:behind nation:russian; start phase:MPh")
    plain.refuses("move pz K2 overrun reverse", "D7.13")
    plain("fire pz ivan weapon:mg dice:6,5")
    plain.refuses("move pz K4 overrun", "D7.13")


def test_d7_14_it_overruns_again_only_on_entering_a_hex(plain):
    plain(f"{TANK}; {IVAN}; place 4-4-7 K5 id:next nation:russian; start phase:MPh; move pz K4 overrun {MISS}")
    plain.refuses("move pz K4 overrun", "D7.14")
    assert plain(f"move pz K5 overrun {MISS}").answer["fp"] == 16


@pytest.mark.parametrize(
    ("ground", "drm"),
    [
        ("terrain K4 open", -1),
        ("terrain K4 brush", 0),
        ("terrain K4 shellhole", 0),
        ("hexside K3 K4 wall", 1),
        ("hexside K4 K5 wall", -1),
        ("place T-70 K4 id:w wreck", 0),
        ("terrain K4 woods; hexside K3 K4 hedge", 1),
    ],
)
def test_d7_15_the_tem_adds_to_the_minus_1_in_the_open(plain, ground, drm):
    plain(f"{ground}; {TANK}; {IVAN}; start phase:MPh")
    assert figures(plain)[1] == drm


def test_d7_16_a_leader_aboard_directs_only_other_passengers(plain):
    plain(f"{HALFTRACK}; place 9-1 K3 id:ldr nation:german; load sq,ldr pz; {IVAN}; start phase:MPh")
    assert [figures(plain, f"{who} K4")[1] for who in ("pz,ldr", "pz,sq", "pz,sq,ldr")] == [-1, -1, -2]


def test_d7_17_a_12_breaks_a_weapon_by_random_selection(plain):
    plain(f"{TANK}; {IVAN}; start phase:MPh; move pz K4 overrun dice:6,6,1,2,5,1,2")
    assert [marker for marker in plain["pz"].markers if "malf" in marker] == ["ma-malfunctioned"]


def test_d7_17_a_12_immobilizes_a_vehicle_that_used_no_weapon(plain):
    plain(f'place "SPW 251/1" K3 id:pz vca:K4/L3; button pz; {IVAN}; start phase:MPh; move pz K4 overrun dice:6,6')
    assert plain.has("pz", "immobilized")


def test_a9_74_tracks_crush_a_gun_that_nobody_mans(plain):
    plain(f'{TANK}; place "57mm PTP obr. 43" K4 id:gun vca:K3/L3; remove gun-crew; start phase:MPh')
    plain("move pz K4 overrun dice:3,4")
    assert "gun" not in plain


def test_an_own_board_has_no_overrun(t):
    t(f"{TANK}; {IVAN}; start phase:MPh")
    t.refuses("move pz K4 overrun", "D7.1", saying="own board")


def test_d7_11_a_flamethrower_adds_its_whole_fp_and_may_run_dry(plain):
    plain(f"define Flamm like:PzIVH gun:ft; place Flamm K3 id:pz vca:K4/L3; {IVAN}; start phase:MPh")
    assert plain("move pz K4 overrun dice:5,5,1,2").answer["fp"] == 2 + 12 + 24
    assert plain.has("pz", "ma-disabled")


def test_b27_3_a_foxhole_is_plus_4_against_an_overrun(plain):
    plain(f"{TANK}; place foxhole K4 id:hole side:allied; {IVAN} inside:hole; start phase:MPh")
    assert figures(plain)[1] == 4 - 1


def test_a9_74_a_kia_under_tracks_is_minus_1_on_the_dr_for_a_weapon(plain):
    plain(f"{TANK}; {IVAN}; place LMG K4 id:lmg holder:ivan; start phase:MPh; move pz K4 overrun dice:1,2,4")
    assert "lmg" not in plain


def test_d7_1_unknown_enemies_may_be_overrun_once_the_vehicle_is_among_them(plain):
    plain(f"terrain K4 brush; {TANK}; {IVAN}; mark ivan concealed; start phase:MPh; move pz K4 dice:2,2")
    reply = plain("move pz K4 overrun dice:6,5")
    assert (reply.answer["fp"], plain["pz"].mp_spent) == (8, 7)
    assert not any("ivan" in line.text for line in plain.reply.public)


def test_an_overrun_in_plain_words_and_on_the_panel(plain):
    plain(f"{TANK}; {IVAN}; start phase:MPh; panel pz")
    assert "Overrun K4" in [choice.label for choice in plain.terminal.choices(plain.reply)]
    assert plain(f"run over ivan with pz {MISS}").answer["fp"] == 16
