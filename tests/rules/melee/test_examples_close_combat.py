"""The rulebook's worked examples of Close Combat, on typed terrain."""

import pytest

from tests.support.fighting import MISS, end_ccph

GERMAN, RUSSIAN = "nation:german", "nation:russian"


def squads(nation, strength, *ids, hex="K5"):
    return "; ".join(f"place {strength} {hex} id:{id} {nation}" for id in ids)


@pytest.mark.parametrize(
    ("attack", "odds"), [("a,b,c x,y,z", "1-1"), ("a,b,c x", "3-1"), ("a x", "1-1"), ("a,b x", "2-1"), ("a y,z", "1-2")]
)
def test_a11_12_ex_three_squads_may_divide_their_attacks(plain, attack, odds):
    plain(f"{squads(GERMAN, '4-6-7', *'abc')}; {squads(RUSSIAN, '4-4-7', *'xyz')}; start phase:CCPh")
    assert plain(f"cc {attack}").answer["odds"] == odds


def test_a11_141_ex_a_leader_adds_his_fp_and_his_drm(plain):
    plain(f"place 4-6-7 K5 id:sq; place 8-1 K5 id:ldr {GERMAN}; {squads(RUSSIAN, '4-4-7', *'ab')}; start phase:CCPh")
    assert plain("odds cc sq,ldr a,b").answer["odds"] == {"eliminated": "1/6", "reduced": "1/9", "none": "13/18"}
    assert plain("cc a,b sq,ldr").answer == {"odds": "3-2", "kill": 6}


def test_a11_141_ex_leaders_defend_with_the_squads_that_they_attack_with(plain):
    plain(f"place 5-4-8 K5 id:big; place 4-4-7 K5 id:small {GERMAN}; {squads(RUSSIAN, '6-2-8', *'ab')}")
    plain(f"place 9-2 K5 id:x {GERMAN}; place 8-1 K5 id:y {GERMAN}; place 7-0 K5 id:z {GERMAN}; start phase:CCPh")
    assert [plain(f"cc {attack}").answer["odds"] for attack in ("big,x,z a", "small,y b")] == ["1-1", "1-2"]
    assert plain("cc a,b big").answer["odds"] == "3-2"
    assert plain("undo; cc a,b small").answer["odds"] == "2-1"


def test_a11_4_ex_a_stealthy_squad_and_a_cx_leader_cancel_out(plain):
    plain("terrain K5 woods; place 4-6-7 K5; place 3-3-7 K4 id:sq nation:partisan; place 8-0 K4 id:ldr nation:partisan")
    plain("start side:allied phase:APh; mark ldr cx; move sq,ldr K5; next")
    assert "(+1 CX, -1 Stealthy)" in end_ccph(plain, "3", "3", MISS, MISS).text


def test_a11_52_ex_a_tank_and_a_hero_roll_for_ambush_at_plus_two(plain):
    plain(f"terrain K5 stone-building; place 6-2-8 K5 {RUSSIAN}; place Panther K4 id:pz; put pz K5")
    plain(f"place 5-4-8 K4 id:sq; place hero K4 id:hero {GERMAN}; start phase:APh; move sq,hero K5; next")
    text = end_ccph(plain, "3", "3", "4,4", MISS, MISS).text
    assert ("+2 makes 5" in text, "No Ambush" in text, "-1 hero" in text) == (True, True, True)


def test_a11_52_ex_a_12_jams_the_tanks_cmg(plain):
    plain(f"place Panther K5 id:pz; place 4-4-7 K5 id:sq {RUSSIAN}; start phase:CCPh")
    assert "A11.22" in end_ccph(plain, "6,6").rules
    assert (plain["pz"].markers, plain["sq"].markers) == (["cmg-malfunctioned"], ["melee"])


def test_a11_52_ex_a_pinned_squad_rolls_12_and_is_reduced_by_the_crew(plain):
    plain("place 5-4-8 K5 id:sq; place T-34/85 K5 id:t; expose t; start phase:CCPh; mark sq pinned")
    reply = plain("cc sq t drm:-1 dice:6,6")
    assert (reply.answer["drm"], "CCV 4" in reply.text, plain["sq"].strength) == (-2, True, "2-3-8")
    assert plain("cc t sq").answer["odds"] == "2-1"


def test_a11_52_ex_a_broken_crew_is_ambushed_at_minus_three(plain):
    plain(
        f"terrain K5 stone-building; place 2-2-8 K5 id:crew {RUSSIAN}; mark crew broken; place 3-3-8 K4 id:hs {GERMAN}"
    )
    plain("start phase:APh; move hs K5; next")
    text = end_ccph(plain, "3", "5", MISS).text
    assert ("3-2" in text, "-3 makes 8" in text, plain.has("crew", "melee")) == (True, True, True)


def test_a11_622_ex_squads_immobilize_a_tank_which_then_attacks_them_all(plain):
    plain(f"place Panther K5 id:pz; {squads(RUSSIAN, '4-4-7', *'abc', hex='K4')}; place 8-1 K4 id:ldr {RUSSIAN}")
    plain("start side:allied phase:APh; move a,b,c,ldr K5 dice:4,4,4,4,4,4; next")
    assert plain("cc a,ldr pz dice:3,4").answer["result"] == "immobilized"
    plain("mark a broken; mark c broken; mark ldr broken")
    assert plain("cc b pz").answer == {"result": "declared"}
    assert plain("cc pz a,b,c,ldr").answer["odds"] == "1-4"
    assert "Immobile" in end_ccph(plain, "2,3", "6", "1", "6", "2", "3,4").text
    assert [plain[id].strength for id in "abc"] == ["2-3-7", "4-4-7", "4-4-7"]
    assert plain.has("ldr", "wounded", "melee")
