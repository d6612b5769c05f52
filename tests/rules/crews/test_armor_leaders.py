"""Armor leaders (D3.4)."""

import pytest

from rules.scenario.victory_points import cvp, worth

IVAN = "place 4-4-7 K5 id:ivan nation:russian"


def tank(grade):
    return f"place PzIVH K3 id:pz vca:K4/L3 leader:{grade}"


@pytest.mark.parametrize(("grade", "drm"), [("none", 0), ("8-1", -1), ("10-2", -2), ("6+1", 1)])
def test_d3_44_he_modifies_the_ma_and_an_overrun_but_no_mg(plain, grade, drm):
    plain(f"{tank(grade)}; expose pz; place 4-4-7 K4 id:near nation:russian; place 4-4-7 K8 id:far nation:russian")
    plain("start phase:PFPh")
    assert plain("aim pz far").answer["drm"] == drm
    assert plain("aim pz far weapon:mg").answer["drm"] == 0
    assert plain("cost pz K4 overrun").answer["drm"] == drm - 1


def test_d3_44_he_directs_a_halftracks_group(plain):
    plain(f'place "SPW 251/1" K3 id:ht leader:9-1; place 4-6-7 K3 id:sq nation:german; load sq ht; {IVAN}')
    plain("start phase:PFPh")
    assert [plain(f"aim {who} ivan").answer["drm"] for who in ("ht", "ht,sq", "sq")] == [-1, -1, 0]


def test_d3_44_he_helps_it_out_of_a_bog(plain):
    plain(f"{tank('9-2')}; mark pz bogged; start phase:MPh; unbog pz dice:6,1")
    assert not plain.has("pz", "bogged")
    assert plain("as allied; look").state["counters"]["pz"]["leader"] == "9-2"


@pytest.mark.parametrize(
    ("grade", "dice", "stays"), [("10-2", "5,5", True), ("none", "5,5", False), ("6+1", "3,4", False)]
)
def test_d3_42_the_crew_has_his_morale(plain, grade, dice, stays):
    plain(f"{tank(grade)}; start phase:PFPh")
    assert ("against 10" in plain(f"check pz tc dice:{dice}").text) == stays


def test_d3_41_he_is_a_secret_until_a_roll_uses_him(plain):
    plain(f"{tank('9-2')}; {IVAN}; start phase:PFPh; as axis; fire pz ivan weapon:mg dice:5,6")
    assert "9-2" not in plain("as allied; log 99; examine pz").text
    assert plain["pz"].leader is None
    plain("as axis; fire pz ivan dice:5,6; as allied; look")
    assert plain["pz"].leader == "9-2"


def test_d3_43_he_goes_with_his_crew(plain):
    plain(f"{tank('9-1')}; place PzIVH K3 id:other; mark other abandoned; abandon pz; load pz-crew other crew")
    assert (plain["pz"].leader, plain["other"].leader) == (None, "9-1")


@pytest.mark.parametrize(("grade", "after", "vp"), [("9-2", None, 3), ("6+1", "6+1", 0)])
def test_d5_341_a_recall_eliminates_him(plain, grade, after, vp):
    plain(f"{tank(grade)}; place PzIVH K4 id:plain; start phase:PFPh")
    assert worth(plain.game.find("pz")) == worth(plain.game.find("plain")) + vp
    plain("mark pz recalled")
    assert (plain["pz"].leader, cvp(plain.game, "allied")) == (after, vp)


def test_only_an_afv_has_one_and_gets_him_in_set_up(plain):
    plain.refuses('place "Opel 6700" K3 leader:9-1', "D3.4")
    plain.refuses("place PzIVH K3 leader:8-0", "D3.4")
    plain("place PzIVH K3 id:pz; put pz K4 leader:8-1; start phase:PFPh")
    assert plain["pz"].leader == "8-1"
    plain.refuses("put pz K4 leader:10-2", "D3.41")


@pytest.mark.parametrize(("fate", "cvp"), [("eliminate pz burn", 8), ("mark pz recalled", 2)])
def test_a26_211_a_secret_leader_is_told_of_as_he_is_scored(plain, fate, cvp):
    plain("place PzIVH K5 id:pz leader:9-1; place T-70 K9; start phase:PFPh")
    plain(fate)
    assert [line for line in plain.reply.public if "9-1 armor leader" in line.text and "2 VP" in line.text]
    assert plain("score").answer["allied"]["cvp"] == cvp
