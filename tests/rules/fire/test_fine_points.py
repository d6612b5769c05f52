"""Fire where two rules meet: Residual FP and roads, overstacking, heroes at Guns, and broken passengers."""

import pytest

from tests.support.boards import described

GERMAN, RUSSIAN = "nation:german", "nation:russian"
SPARE = ",1,2" * 3
PAK = 'place "5cm PaK 38" K2 id:gun vca:K3/L2'
HALFTRACK = 'place "SPW 251/1" K2 id:ht vca:K3/L2'


def drm(t, order):
    return t(f"aim {order}").answer["drm"]


def test_c5_3_ex_an_aamg_that_is_the_ma_tries_to_kill_at_plus_2_after_moving(plain):
    plain(f"{HALFTRACK}; place T-34/85 K7 id:t34 vca:K8/L7; start phase:MPh; move ht K3")
    plain("stop ht")
    plain.refuses("aim ht t34", "A9.61")
    answer = plain("next to:AFPh; aim ht t34").answer
    assert (answer["to_hit"], answer["drm"]) == (10, 2)


@pytest.mark.parametrize(("marks", "expected"), [("", 0), ("; mark gun-crew cx", 1)])
def test_a4_51_ife_takes_the_drm_of_a_cx_crew(plain, marks, expected):
    plain(f'define flak like:"5cm PaK 38" ife:6; place flak K2 id:gun vca:K3/L2; place 4-4-7 K6 id:r {RUSSIAN}{marks}')
    plain("start phase:PFPh")
    assert drm(plain, "gun r weapon:ife") == expected


def road_under_residual_fp(t, kind, ends):
    """Leaves Residual FP in K5, on a road that runs between those two neighbours."""
    t(f"terrain K5 {kind}; " + "; ".join(f"terrain {end} road; hexside K5 {end} road" for end in ends))
    t(f"place 8-3-8 I5 id:sq {GERMAN}; place 4-4-7 {ends[0]} id:first {RUSSIAN}")


@pytest.mark.parametrize("ends", [("K4", "K6"), ("K6", "K4"), ("L4", "J5"), ("L5", "J4")])
@pytest.mark.parametrize(
    ("kind", "modifiers"),
    [
        ("bridge", "(-1 not Assault Moving, -1 moving in the open)"),
        ("woods-road", "(+1 the woods road, -1 not Assault Moving)"),
        ("shellhole", "(-1 not Assault Moving, -1 moving in the open)"),
    ],
)
def test_a8_2_residual_fp_meets_the_same_tem_whichever_way_the_road_runs(plain, ends, kind, modifiers):
    road_under_residual_fp(plain, kind, ends)
    plain(f"place 4-4-7 {ends[0]} id:r {RUSSIAN}; start side:allied phase:MPh; move first K5")
    plain(f"fire sq first drm:9 dice:6,5{SPARE}; pass")
    assert modifiers in plain(f"move r K5 road dice:6,5{SPARE}").text


@pytest.mark.parametrize("ends", [("K4", "K6"), ("L4", "J5"), ("L5", "J4")])
def test_a8_2_residual_fp_meets_the_woods_round_a_truck_on_the_road(plain, ends):
    road_under_residual_fp(plain, "woods-road", ends)
    plain(f"place ZIS-5 {ends[0]} id:truck vca:se; start side:allied phase:MPh; move first K5")
    plain(f"fire sq first drm:9 dice:6,5{SPARE}; pass")
    assert "+1 the woods" in plain(f"move truck K5 dice:6,5{SPARE}").text


@pytest.mark.parametrize(("squads", "tanks", "expected"), [(3, 1, 0), (4, 1, 1), (3, 2, 1), (5, 3, 4)])
def test_a5_12_every_attacker_pays_for_both_kinds_of_overstacking(plain, squads, tanks, expected):
    plain(f"place 4-4-7 K5 id:r {RUSSIAN}; start phase:PFPh")
    plain("; ".join(f"place 4-6-7 K2 id:s{each} {GERMAN}" for each in range(squads)))
    plain("; ".join(f"place PzIVH K2 id:t{each} vca:K3/L2" for each in range(tanks)))
    assert (drm(plain, "s0 r"), drm(plain, "t0 r weapon:cmg")) == (expected, expected)


@pytest.mark.parametrize("tanks", [1, 2])
def test_a5_12_overstacked_vehicles_hamper_close_combat(plain, tanks):
    plain(f"place 4-6-7 K2 id:sq {GERMAN}; place T-34/85 K2 id:t34 vca:se; start phase:CCPh")
    plain("; ".join(f"place PzIVH K2 id:t{each} vca:K3/L2" for each in range(tanks)))
    assert ("overstacked" in plain(f"cc sq t34 dice:5,4{SPARE}").text) == (tanks > 1)


@pytest.mark.parametrize(("squads", "expected"), [(2, 2), (3, 1)])
def test_a5_131_a_guns_crew_is_a_crowded_target_too(plain, squads, expected):
    plain(f"{PAK}; place 4-4-7 K5 id:r {RUSSIAN}; start side:allied phase:PFPh")
    plain("; ".join([f"place 4-6-7 K2 {GERMAN}"] * squads))
    assert drm(plain, "r gun") == expected


@pytest.mark.parametrize(
    ("gun", "turn", "shots"),
    [("82", "phase:PFPh", 2), ("83", "phase:PFPh", 0), ("83", "side:allied phase:DFPh", 1)],
)
def test_a15_23_a_hero_fires_a_heavy_gun_once_and_only_as_the_defender(plain, gun, turn, shots):
    plain(f'define odd like:"5cm PaK 38" gun:{gun}; place odd K2 id:gun vca:K3/L2; place hero K2 id:h {GERMAN}')
    plain(f"give gun h; place T-34/85 K9 id:t34 vca:K8/L8; start {turn}")
    for _ in range(shots):
        assert plain("fire gun t34 tk:12 drm:9 dice:1,5").answer["rof"]
    if shots < 2:
        plain.refuses("aim gun t34 tk:12", "A15.23")


@pytest.mark.parametrize(("number", "hex", "may"), [(8, "K6", True), (8, "O2", False), (9, "O2", True)])
def test_a15_23_a_hero_turns_only_a_gun_with_a_high_m_number(plain, number, hex, may):
    plain(f'define odd like:"5cm PaK 38" manhandling:{number}; place odd K2 id:gun vca:K3/L2')
    plain(f"place hero K2 id:h {GERMAN}; give gun h; place T-34/85 {hex} id:t34 vca:se; start phase:PFPh")
    reply = plain.send("aim gun t34")
    assert (reply.ok, "A hero turns" in reply.text) == (may, not may)


@pytest.fixture
def closed(plain):
    plain(f"{HALFTRACK}; place 4-6-7 K2 id:sq {GERMAN}; load sq ht; button ht; place 4-4-7 K5 id:r {RUSSIAN}")
    plain('place "45mm PTP obr. 32" K7 id:gun vca:K6/L6; start side:allied phase:PFPh')
    return plain


@pytest.mark.parametrize(
    ("order", "dm"),
    [
        ("r ht dice:6,5", True),
        ("r K2 dice:6,5", True),
        ("r ht drm:1 dice:6,5", True),
        ("r ht drm:2 dice:6,5", False),
        ("gun ht dice:2,3,6,6", True),
        ("gun ht dice:6,5", False),
    ],
)
def test_d6_66_fire_on_a_bu_halftrack_puts_a_broken_passenger_under_dm(closed, order, dm):
    closed.refuses("fire r ht dice:6,5", "A7.307")
    closed("mark sq broken")
    if closed.has("sq", "dm"):
        closed("unmark sq dm")
    closed(f"fire {order}")
    assert closed.has("sq", "dm") == dm


@pytest.mark.parametrize(
    ("figures", "helper", "fires"),
    [
        ("gun:50L", "", False),
        ("gun:50L", "; place 7-0 K2 nation:german", True),
        ("gun:50L", "; place 7-0 K2 id:other nation:german; mark other broken", False),
        ("gun:82* gun_type:MTR min_range:2", "", True),
        ("gun:120* gun_type:MTR min_range:2", "", False),
    ],
)
def test_a21_13_a_lone_leader_fires_no_gun_but_a_small_mortar(plain, figures, helper, fires):
    plain(f'define odd like:"5cm PaK 38" {figures}; place odd K2 id:gun vca:K3/L2; place 8-0 K2 id:ldr {GERMAN}')
    plain(f"give gun ldr; place 4-4-7 K9 id:r {RUSSIAN}{helper}; start phase:PFPh")
    reply = plain.send("aim gun r")
    assert (reply.ok, "alone" in reply.text) == (fires, not fires)


@pytest.mark.parametrize("pictured", [False, True])
@pytest.mark.parametrize(("firer", "expected"), [("K7", -2), ("J4", -2), ("L4", -2), ("J5", 0)])
def test_a4_132_ex_a_road_mover_is_bare_to_whoever_sees_the_hexside_that_it_crossed(bare, pictured, firer, expected):
    described(bare, 'woods = "K5"\nroads = ["K3 K4 K5 K6 K7"]')
    if not pictured:
        bare("terrain K5 woods-road")
    bare(f"place 4-6-7 {firer} id:sq {GERMAN}; place 4-4-7 K4 id:r {RUSSIAN}; start side:allied phase:MPh")
    bare("move r K5 road")
    assert drm(bare, "sq r") == expected


@pytest.mark.parametrize(("firer", "expected"), [("K2", -2), ("L4", -2), ("K6", 2)])
def test_a4_132_ex_a_building_covers_its_road_from_behind(plain, firer, expected):
    plain("terrain K5 stone-building; terrain K4 road; hexside K4 K5 road; hexside K3 K4 road")
    plain(f"place 4-6-7 {firer} id:sq {GERMAN}; place 4-4-7 K4 id:r {RUSSIAN}; start side:allied phase:MPh")
    plain("move r K5 road")
    assert drm(plain, "sq r") == expected


@pytest.mark.parametrize(("road", "named"), [("road", True), ("road:no", False)])
def test_a4_132_a_line_to_the_road_on_the_hexside_alone_is_named(bare, road, named):
    described(bare, 'stone = "I5"\nroads = ["K3 K4 K5 K6 K7"]')
    bare(f"place 4-6-7 F4 id:sq {GERMAN}; place 4-4-7 K4 id:r {RUSSIAN}; start side:allied phase:MPh")
    bare(f"move r K5 {road}")
    assert ("A4.132" in bare.refuses("aim sq r", "A6.1").rules) == named
