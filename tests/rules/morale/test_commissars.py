"""Commissars in a battle (A25.22)."""

import pytest


@pytest.fixture
def post(plain):
    plain("place 9-0 K5 id:com nation:russian")
    return plain


@pytest.mark.parametrize(("state", "breaks"), [("cx", False), ("pinned", True), ("broken", True)])
def test_a_fit_commissar_raises_morale_by_1(post, state, breaks):
    post(f"place 4-4-7 K5 id:sq nation:russian; start; mark com {state}; check sq dice:3,5")
    assert post.has("sq", "broken") == breaks


def test_he_raises_no_morale_past_10_nor_a_partisans_nor_another_commissars(post):
    post("place 10-2 K5 id:a nation:russian; place 3-3-7 K5 id:b nation:partisan; place 9-0 K5 id:c nation:russian")
    post("start")
    for id, morale in (("a", 10), ("b", 7), ("c", 9)):
        assert f"against {morale}" in post(f"check {id} dice:1,2").text


def test_he_shuts_out_another_leaders_drm_and_takes_none(post):
    post("place 10-3 K5 nation:russian; place 4-4-7 K5 id:sq nation:russian; start")
    post("check sq dice:4,5; check com dice:4,6,1,2")
    assert post.has("sq", "broken") and post.has("com", "broken")


def test_he_checks_before_a_leader_of_higher_morale(post):
    text = post("place 10-3 K5 id:ldr nation:russian; start; ift com,ldr 4 dice:1,3,1,2,1,2").text
    assert text.index("for com:") < text.index("for ldr:")


def test_his_rally_ignores_dm(post):
    post("place 4-4-7 K5 id:sq nation:russian; start; mark sq broken; rally sq dice:3,5")
    assert post["sq"].markers == []


@pytest.mark.parametrize(
    ("unit", "becomes"),
    [
        ("4-4-7", "4-2-6"),
        ("4-2-6", "2-2-6"),
        ("2-3-7", "2-2-6"),
        ("2-2-6", None),
        ("2-2-8", None),
        ("8-0", "7-0"),
        ("6+1", None),
    ],
)
def test_a_unit_that_fails_his_rally_is_replaced_reduced_or_eliminated(post, unit, becomes):
    post(f"place {unit} K5 id:x nation:russian; mark x broken; start; rally x dice:5,6")
    assert (post["x"].strength if "x" in post else None) == becomes


def test_a_squad_that_splits_has_had_its_try(plain):
    plain("place 9-0 K5 nation:partisan; place 3-3-7 K5 id:x nation:partisan; mark x broken; start; rally x dice:5,6")
    assert [each.strength for each in plain.counters(type="half-squad")] == ["1-2-7"] * 2
    assert all("broken" in each.markers for each in plain("next dice:1,2") and plain.counters(type="half-squad"))


def test_his_rallies_cannot_be_skipped_and_upkeep_makes_them(post):
    post("place 4-4-7 K5 id:sq nation:russian; place 9-2 K5 nation:russian; mark sq broken; start")
    post.refuses("rally sq skip", "A25.222")
    post("next dice:4,5")
    assert (post["sq"].strength, post.has("sq", "broken")) == ("4-2-6", True)


def test_a_broken_commissar_must_rally_himself_with_no_help(post):
    post("place 10-3 K5 nation:russian; mark com broken; start")
    post.refuses("rally com skip", "A25.221")
    post("rally com dice:4,5")
    assert (post["com"].strength, post.has("com", "broken")) == ("9-0", True)


def test_a_berserk_commissar_takes_all_but_the_immune_with_him(post):
    post("place 4-4-7 K5 id:sq nation:russian; place 2-2-8 K5 id:crew nation:russian; mark sq broken; start turn:1")
    post("mark com berserk")
    assert (post["sq"].markers, post["crew"].markers) == (["berserk"], [])


def test_the_odds_of_his_rally_show_the_price_of_failing(post):
    text = post("place 4-4-7 K5 id:sq nation:russian; mark sq broken; start; odds rally sq").text
    assert "replaced: 1/4" in text and "no effect" not in text
