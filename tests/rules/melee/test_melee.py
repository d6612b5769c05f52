import pytest

from tests.support.fighting import DUEL, MISS, end_ccph


@pytest.fixture
def locked(plain):
    plain(f"{DUEL}; mark sq melee; mark foe melee")
    return plain


@pytest.mark.parametrize(("dice", "hex", "strength"), [("4,4", "K6", "4-6-7"), ("3,4", "K5", "2-4-7")])
def test_a11_2_a_unit_withdraws_at_minus_2_unless_it_is_reduced(locked, dice, hex, strength):
    locked("start phase:CCPh; cc sq withdraw:K6")
    end_ccph(locked, dice)
    assert (locked["sq"].hex, locked["sq"].strength) == (hex, strength)
    assert locked.has("sq", "melee") == locked.has("foe", "melee") == (hex == "K5")


def test_a11_2_each_friend_that_stays_covers_it(locked):
    locked("place 8-1 K5 id:ldr nation:german; mark ldr melee; start phase:CCPh; cc ldr withdraw:K6")
    end_ccph(locked, MISS, "2,3", "5")
    assert ("ldr" in locked, locked["sq"].strength) == (False, "4-6-7")


def test_a11_2_who_may_not_withdraw_and_where(locked):
    locked("place 4-4-7 K4 nation:russian; terrain J5 water; place 4-6-7 K5 id:new nation:german; start phase:CCPh")
    for order in ("cc sq withdraw:K4", "cc sq withdraw:J5", "cc sq withdraw:K7", "cc new withdraw:K6"):
        locked.refuses(order, "A11.2")
    locked("mark foe pinned; cc sq withdraw:K6")
    locked.refuses("cc foe withdraw:L5", "A11.2")
    locked.refuses("cc sq foe", "A11.2")


def test_a11_21_a_hidden_enemy_is_no_bar_but_is_fatal(locked):
    locked("place 4-4-7 K6 id:lurker nation:russian hidden; start phase:CCPh; as axis; cc sq withdraw:K6; as all")
    end_ccph(locked, MISS)
    assert ("sq" in locked, locked.game.hidden) == (False, [])


def test_a11_16_the_broken_withdraw_unasked_to_the_best_cover(locked):
    locked("terrain L5 woods; mark sq broken; start phase:CCPh")
    end_ccph(locked, "5,5")
    assert (locked["sq"].hex, locked["sq"].markers) == ("L5", ["broken", "dm"])


@pytest.mark.parametrize(("before", "dice"), [("look", "4,5"), ("mark sq disrupted", "4,4")])
def test_a11_16_the_broken_that_cannot_get_out_are_eliminated(locked, before, dice):
    locked(f"mark sq broken; {before}; start phase:CCPh")
    assert "cannot get out" in end_ccph(locked, dice).text
    assert ("sq" in locked, locked["foe"].markers) == (False, [])


@pytest.mark.parametrize("loss", ["eliminate foe", "put foe K6"])
def test_a11_15_melee_ends_with_the_last_enemy(locked, loss):
    locked(f"start phase:PFPh; {loss}")
    assert not locked.has("sq", "melee")


@pytest.fixture
def woods(plain):
    plain("terrain K5 woods; place 4-6-7 K4 id:sq nation:german; place 4-4-7 K5 id:foe nation:russian")
    return plain


ADVANCE = "start phase:APh; move sq K5; next"


def test_a11_4_the_ambusher_strikes_first_at_minus_1_and_is_struck_at_plus_1(woods):
    woods(ADVANCE)
    end_ccph(woods, "4", "1", "3,3", "2,2")  # The HS that is left attacks at 1-2.
    assert (woods["sq"].strength, woods["foe"].strength) == ("2-4-7", "4-4-7")


@pytest.mark.parametrize(
    ("before", "least"),
    [
        ("look", 4),
        ("mark foe cx", 3),
        ("mark foe pinned; mark foe green", 2),
        ("place 9-1 K5 nation:russian", 5),
        ("place ZIS-5 K5", 4),
    ],
)
def test_a11_4_it_takes_a_margin_of_3(woods, before, least):
    woods(f"{before}; {ADVANCE}")
    assert "No Ambush" in end_ccph(woods, "1", str(least - 1), MISS, MISS).text
    woods("undo")
    assert "Axis side springs" in end_ccph(woods, "1", str(least), MISS, MISS).text


@pytest.mark.parametrize("before", ["terrain K5 brush", "place 4-6-7 K5 nation:german; mark foe melee"])
def test_a11_4_none_outside_woods_and_buildings_or_in_a_melee(woods, before):
    woods(f"{before}; {ADVANCE}")
    assert "A11.4" not in end_ccph(woods, MISS, MISS).rules


@pytest.mark.parametrize(
    ("attack", "dice", "hex"),
    [("look", ("1", "4"), "K4"), ("cc sq foe", ("1", "4", MISS, MISS), "K4"), ("look", ("1", "3", MISS, MISS), "K5")],
)
def test_a11_41_only_an_ambusher_withdraws_before_or_after(woods, attack, dice, hex):
    woods(f"{ADVANCE}; cc sq withdraw:K4; {attack}")
    end_ccph(woods, *dice)
    assert (woods["sq"].hex, woods.has("foe", "melee")) == (hex, hex == "K5")
