import pytest

from tests.support.fighting import DUEL, MISS, end_ccph

RUSSIAN = "nation:russian"
TANK = f"place PzIVH K5 id:pz vca:K4/L4; place 4-4-7 K5 id:a {RUSSIAN}; place 4-4-7 K5 id:b {RUSSIAN}"
WOODS = f"terrain K5 woods; {TANK}; put a K6; put b K6; start side:allied phase:APh; move a,b K5 dice:1,2,1,2; next"


def test_a11_31_a_second_attack_waits_for_the_tanks_and_is_dropped_with_its_maker(plain):
    plain(f"{TANK}; start side:allied phase:CCPh; cc a pz dice:{MISS}")
    plain.refuses(f"cc b pz dice:{MISS}", "A11.31")
    assert plain("cc b pz").answer["result"] == "declared"
    plain("cc pz b")
    end_ccph(plain, "2,1")
    assert "b" not in plain


def test_a11_31_a_declared_attack_takes_its_drm_as_it_is_rolled(plain):
    plain(f"{TANK}; place 2-4-7 K5 id:hs nation:german; place 4-4-7 K5 id:c {RUSSIAN}; start side:allied phase:CCPh")
    plain("cc a hs; cc b pz; cc c pz")
    # The escort falls, and the tank misses. A 4 then beats a CCV of 5, so the last attack has no target.
    end_ccph(plain, "2,1", MISS, "3,1")
    assert plain["pz"].kind == "wreck"


def test_a11_31_with_a_vehicle_on_each_side_the_attacker_begins(plain):
    plain(f"{TANK}; place T-34/85 K5; place 4-6-7 K5 id:sq nation:german; start phase:CCPh")
    assert plain("cc a pz").answer["result"] == "declared"


def test_a11_31_nothing_waits_for_an_unarmed_truck(plain):
    plain(f"{TANK}; remove pz; place Blitz K5 id:truck; start side:allied phase:CCPh; cc a truck dice:{MISS}")
    assert plain(f"cc b truck dice:{MISS}").answer["result"] == "none"


def test_a11_32_an_ambusher_rolls_every_attack_at_once_and_may_then_leave(plain):
    assert plain(f"{WOODS}; cc a pz dice:1,1,{MISS}").answer["drm"] == -1
    assert plain("cc b pz dice:3,2").answer["result"] == "eliminated"
    plain("cc b withdraw:K6")
    end_ccph(plain)
    assert plain["b"].hex == "K6"


def test_a11_4_the_drs_stand_and_the_ambushed_wait(plain):
    assert plain(f"{WOODS}; cc a pz dice:6,1,{MISS}").answer["drm"] == 0
    plain.refuses("cc b withdraw:K6", "A11.2")
    end_ccph(plain, MISS)


def test_a11_34_the_ambushed_attack_last_at_plus_1(plain):
    plain(f"{WOODS}; mark a cx; mark b lax")
    assert plain("cc a pz dice:6,1").answer["result"] == "declared"
    assert "+1 Ambushed" in end_ccph(plain, MISS, MISS).text.replace("**", "")


def test_for_a_player_who_is_away_each_mmc_attacks_a_lone_tank(plain):
    plain(f"place 2-3-7 K5 id:hs {RUSSIAN}; {TANK}; remove b; place 8-1 K5 id:ldr {RUSSIAN}; start phase:CCPh")
    plain("as allied; away; as axis")
    text = end_ccph(plain, MISS, MISS, MISS).text
    assert text.index("a and ldr close with") < text.index("pz against") < text.index("hs closes with")


@pytest.mark.parametrize(("dice", "left"), [("1,2,5,6", ["mmg"]), ("2,1", ["lmg", "mmg"])])
def test_a11_13_a_coloured_1_puts_each_weapon_of_the_fallen_at_risk(plain, dice, left):
    plain(f"{DUEL}; place LMG K5 id:lmg holder:foe; place MMG K5 id:mmg holder:foe; start phase:CCPh")
    plain(f"next dice:{dice},{MISS},3,4")
    assert "foe" not in plain and [id for id in ("lmg", "mmg") if id in plain] == left


def test_a11_22_attackers_who_roll_a_2_leave_unharmed_if_they_have_named_a_hex(plain):
    plain(f"{DUEL}; place 4-4-7 K5 id:other {RUSSIAN}; start phase:CCPh; cc sq foe infiltrate:K4")
    plain("next dice:1,1,6,6,6,6,6,6")
    assert (plain["sq"].hex, "foe" in plain, plain.has("other", "melee")) == ("K4", False, False)
    assert [roll.purpose for roll in plain.reply.rolls].count("CC") == 1


@pytest.mark.parametrize(("order", "hex"), [("cc foe infiltrate:K6", "K6"), ("look", "K5")])
def test_a11_22_a_12_lets_the_defenders_go_and_give_up_their_attack(plain, order, hex):
    plain(f"{DUEL}; start phase:CCPh; {order}")
    end_ccph(plain, "6,6", *[MISS] * (hex == "K5"))
    assert plain["foe"].hex == hex
