"""Spraying Fire (A7.34, A9.5), and a MG's fixed arc (A9.21)."""

import pytest


@pytest.fixture
def post(plain):
    plain("place 5-4-8 K2 id:sq nation:german; place MMG K2 id:mg holder:sq")
    plain("place 6-2-8 K3 id:a; place 6-2-8 K4 id:b")
    return plain


def test_a9_5_ex_each_hex_has_its_own_fp_and_tem_on_one_dr(post):
    post("terrain L2 wooden-building; put a L2; put b M3; start phase:PFPh")
    first, second = (post(f"aim sq,mg {order}").answer for order in ("a spray:L3", "L3 spray:L2"))
    assert [(each["fp"], each["drm"]) for each in (first, second)] == [(10, 2), (5, 0)]


def test_the_target_checks_first_and_gives_the_answer(post):
    answer = post("start phase:PFPh; fire sq,mg a spray:K4 dice:2,4,1,2,5,4").answer
    assert (answer["column"], answer["effect"]) == (8, "1MC")
    assert (post["a"].markers, post.has("b", "broken")) == ([], True)


def test_a7_34_ex_a_squad_sprays_to_three_hexes_and_halves_again_at_long_range(post):
    post("put a K5; start side:allied phase:PFPh")
    assert post("aim a K3 spray:K2").answer["fp"] == 3
    assert post("aim a K2 spray:K3").answer["fp"] == 1.5
    post.refuses("aim a K2 spray:K1", "A7.34")


@pytest.mark.parametrize(
    ("script", "order", "rule"),
    [
        ("start phase:PFPh", "mg a spray:K5", "A9.5"),
        ("start phase:PFPh", "mg a spray:K3", "A9.5"),
        ("start phase:PFPh", "mg a spray:K2", "A9.5"),
        ("terrain K3 woods; start phase:PFPh", "mg a spray:K4", "A6.1"),
        ("place 2-3-7 K2 id:x nation:german; start phase:PFPh", "x,mg a spray:K4", "A9.52"),
        ("place PzIVH J2 id:pz vca:se; start phase:PFPh", "pz a spray:K4", "A9.5"),
        ("place PzIVH J2 id:pz vca:se; start phase:PFPh", "pz a spray:K4 weapon:cmg", "A9.5"),
    ],
)
def test_who_may_spray_and_where(post, script, order, rule):
    post(script)
    post.refuses(f"aim {order}", rule)


def test_a_mg_that_is_the_ma_sprays(post):
    post('place "SPW 251/1" K1 id:ht vca:se; start phase:PFPh; fire ht a spray:K4 dice:1,2,1,2,6,5')
    assert post.has("b", "broken")


def test_a8_24_first_fire_leaves_residual_fp_in_both_hexes(post):
    post("put a J3; put b A1; start side:allied phase:MPh; move a K3; fire sq,mg a spray:K4 dice:6,5,1,2")
    assert [post(f"look {hex}").answer["residual"] for hex in ("K3", "K4")] == [4, 1]


def test_a9_52_final_fire_after_first_fire_sprays_only_adjacent_hexes(post):
    post("put a J3; start side:allied phase:MPh; move a K3; fire mg a drm:9 dice:4,5; next")
    post.refuses("aim mg a spray:K4", "A8.4")
    post("aim mg a spray:L2")


@pytest.mark.parametrize(("terrain", "free"), [("woods", False), ("stone-rubble", False), ("brush", True)])
def test_a9_21_a_mg_in_cover_keeps_its_arc(post, terrain, free):
    post(f"terrain K2 {terrain}; start phase:PFPh; fire mg a drm:9 dice:1,5")
    assert post.send("aim mg K1").ok == free
    post("aim sq K1")


def test_a9_21_the_next_shot_chooses_between_two_arcs(post):
    post("terrain K2 woods; start phase:PFPh; fire mg a drm:9 dice:1,5; aim mg J2; fire mg L2 drm:9 dice:1,5")
    post.refuses("aim mg J2", "A9.21")


@pytest.mark.parametrize("pinned", [True, False])
def test_a9_21_the_arc_lapses_with_the_phase_unless_the_user_is_pinned(post, pinned):
    post("terrain K2 woods; put a J3; start side:allied phase:MPh; move a K3; fire mg a drm:9 dice:1,5")
    post(f"{'mark sq pinned; ' * pinned}next")
    assert post.send("aim mg K1").ok != pinned


def test_a9_21_on_an_own_board_a_swing_is_announced(t):
    t("terrain K2 woods; place 5-4-8 K2 id:sq nation:german; place MMG K2 id:mg holder:sq; start phase:PFPh")
    assert "A9.21" in t("fire mg K4 dice:1,5; aim mg K1").rules


def test_a9_51_it_never_tries_to_kill(post):
    post('place "M3 ht" K5 id:ht vca:ne; button ht; start phase:PFPh; aim mg ht')
    post.refuses("aim mg ht spray:K4", "A7.307")
    assert post("ruling expose ht reason:test; aim mg ht spray:K4").answer["fp"] == 2.5
