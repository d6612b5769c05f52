"""Special ammunition (C8)."""

import pytest


def test_c8_2_elite_adds_1_and_intensive_fire_nothing(duel):
    duel("place T-34/85 L8 id:guard vca:ne elite; start side:allied phase:PFPh; fire t34 pz dice:6,5")
    assert "Depletion Number 6." in duel("aim guard pz ammo:apcr").text
    assert "Depletion Number 5." in duel("aim t34 pz ammo:apcr intensive").text


@pytest.mark.parametrize(("date", "allowed"), [("4/1942", False), ("5/1942", True)])
def test_c8_3_german_heat_begins_in_may_1942(bare, date, allowed):
    bare(f"new ground:plain date:{date}; define Short like:PzKpfwIVH gun:75* ammo:heat7; place Short K2 id:pz vca:se")
    bare("place T-34/85 K9 id:t34 vca:ne; start phase:PFPh")
    assert bare.send("aim pz t34 ammo:heat").ok == allowed


def test_c8_4_the_effect_of_canister_of_another_calibre_is_announced(plain):
    plain('define Odd like:"M3A1 37mm AT Gun" gun:57L; place Odd K2 id:gun vca:se; start side:allied phase:PFPh')
    reply = plain("fire gun K4 ammo:canister dice:3,3")
    assert "Left to you" in reply.text and "C8.4" in reply.rules


@pytest.fixture
def smoker(plain):
    plain('define Smoker like:PzKpfwIVH ammo:"smoke9 wp9 he7"')
    plain("place Smoker K2 id:pz vca:se; expose pz; place 4-4-7 K6 id:sq nation:russian")
    return plain


@pytest.mark.parametrize(
    ("start", "allowed"),
    [
        ("start phase:PFPh", ["smoke", "wp"]),
        ("start phase:MPh", []),
        ("start phase:AFPh", ["wp"]),
        ("start side:allied phase:DFPh", ["smoke", "wp"]),
        ("start side:allied phase:MPh; move sq K5", ["wp"]),
        ("place 4-6-7 K3 id:friend nation:german; start phase:PFPh; fire friend sq dice:6,5", []),
    ],
)
def test_c8_5_when_smoke_and_wp_may_be_fired(smoker, start, allowed):
    smoker(start)
    assert [ammo for ammo in ("smoke", "wp") if smoker.send(f"aim pz sq ammo:{ammo}").ok] == allowed


def test_wp_in_first_fire_tests_only_those_who_move(smoker):
    smoker("place 4-4-7 K5 id:still nation:russian; start side:allied phase:MPh; move sq K5")
    smoker("fire pz sq ammo:wp dice:2,3,4,4,4,4")
    assert (smoker.has("sq", "broken"), smoker.has("still", "broken")) == (True, False)


@pytest.mark.parametrize(("to_hit", "broken"), [("2,1", False), ("1,1", True)])
def test_a_critical_hit_with_wp_turns_the_tem_against_the_target(smoker, to_hit, broken):
    smoker(f"terrain K6 wooden-building; start phase:PFPh; fire pz sq ammo:wp dice:{to_hit},3,3")
    assert smoker.has("sq", "broken") == broken


@pytest.mark.parametrize(("gun_type", "broken"), [("INF", False), ("MTR", True)])
def test_wp_from_a_mortar_has_air_bursts(plain, gun_type, broken):
    plain(f'define Thrower like:"PaK 38" gun_type:{gun_type} gun:81* ammo:wp9; place Thrower K2 id:gun vca:se')
    plain("terrain K6 woods; place 4-4-7 K6 id:sq nation:russian; start phase:PFPh; fire gun sq ammo:wp dice:2,1,4,3")
    assert plain.has("sq", "broken") == broken


@pytest.mark.parametrize(("dice", "fired", "left"), [("3,3", True, True), ("3,4", True, False), ("4,4", False, False)])
def test_c8_8_limited_he_can_run_out(smoker, dice, fired, left):
    reply = smoker(f"start phase:PFPh; fire pz sq dice:{dice},6,6")
    assert (reply.answer["fired"], not smoker.has("pz", "no-he")) == (fired, left)
