"""The Wind Change DR, and Gusts (B25.65 to B25.66)."""

import pytest

from tests.support.turns import end_afph, flames, next_turn


@pytest.mark.parametrize(
    ("wind", "dice", "force", "toward"),
    [
        ("breeze toward:n", "1,2", "breeze", 0),
        ("breeze toward:nw", "1,1,1", "breeze", 0),
        ("heavy toward:n", "1,1,2", "heavy", 2),
        ("breeze toward:n", "1,1,3", "breeze", 5),
        ("breeze toward:n", "1,1,4", "breeze", 4),
        ("none", "1,1,1", "none", None),
        ("none", "1,1,5,4", "breeze", 3),
        ("none", "1,1,6,1", "breeze", 0),
        ("breeze toward:s", "1,1,5", "heavy", 3),
        ("breeze toward:s", "1,1,6", "none", None),
        ("heavy toward:s", "1,1,5", "breeze", 3),
        ("heavy toward:s", "1,1,6", "breeze", 3),
        ("none", "6,6,2", "none", None),
    ],
)
def test_b25_65_the_wind_changes_on_a_2(plain, wind, dice, force, toward):
    assert plain(f"wind {wind}; start").rolls == []
    rolls = next_turn(plain, dice).rolls
    assert ",".join(str(face) for roll in rolls for face in roll["faces"]) == dice
    assert (plain.game.wind, plain.game.wind_toward) == (force, toward)


@pytest.mark.parametrize(("dice", "at_once", "in_the_afph"), [("3,4", 2, 2), ("1,1,1", 0, 0), ("6,6", 0, 0)])
def test_a24_61_a_change_or_gusts_clear_the_drifting_smoke(plain, dice, at_once, in_the_afph):
    plain("wind breeze toward:s; blaze K5; start")
    next_turn(plain, dice)
    assert plain("look K6").answer["smoke"] == at_once
    assert plain("next to:AFPh; look K6").answer["smoke"] == in_the_afph


def test_b25_651_gusts_thin_smoke_counters(plain):
    plain("place M4 K2 id:m vca:K3/L2; start side:allied phase:PFPh; fire m K5 ammo:smoke dice:2,1; next to:CCPh")
    assert plain("look K5").answer["smoke"] == 3
    next_turn(plain, "6,6,1")
    assert plain("look K5").answer["smoke"] == 2


def test_b25_651_gusts_are_told_and_last_one_player_turn(plain):
    plain("start")
    assert "Gusts" in next_turn(plain, "6,6,4").text
    assert "Gusts toward the south" in plain("look").text
    next_turn(plain)
    assert plain.game.fires.gusts_toward is None


@pytest.mark.parametrize(("drs", "farther"), [("5,2", {"C4"}), ("2,5", {"K7"}), ("3,3", {"C4", "K7"})])
def test_b25_651_gusts_spread_every_fire_and_carry_one_farther(plain, drs, farther):
    plain("; ".join(f"terrain {hex} brush" for hex in ("C3", "C4", "K4", "K6", "K7")))
    plain("blaze K5; blaze Q5; place Panther C3 id:w wreck; mark w burning; start phase:CCPh")
    next_turn(plain, "6,6,4")
    end_afph(plain, 2, then=drs)  # The DR is for K4, which is upwind.
    assert flames(plain) == dict.fromkeys({"C3", "K6"} | farther, 1)


def test_b25_66_gusts_bring_down_one_burning_building(plain):
    plain("wind breeze toward:s; terrain C3 wooden-building; terrain K5 stone-building level:1; terrain Q5 woods")
    plain("blaze C3; blaze K5; blaze Q5; start phase:CCPh")
    next_turn(plain, "6,6,2,5")
    assert plain("look C3").answer["terrain"] == "wooden-building"
    assert {"terrain": "stone-rubble", "level": 1, "fire": "blaze"}.items() <= plain("look K5").answer.items()


@pytest.mark.parametrize(("burning", "told"), [("K5", False), ("K5h1", True)])
def test_b25_66_the_floors_below_a_blaze_are_named_as_they_fall_with_it(plain, burning, told):
    plain(f"wind breeze toward:s; terrain K5 stone-building floors:1; blaze {burning}; start phase:CCPh")
    assert ("only K5h1 and the floors above" in plain("next dice:6,6").text) == told
