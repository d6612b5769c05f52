"""Flames, and fires that spread (B25.14 to B25.64)."""

import pytest

from rules.blazes.fuel import one_building, touching
from tests.support.turns import end_afph, flames, next_turn

WRECK = "place Panther K5 id:w wreck"
WOODS = "terrain K5 woods; terrain K6 woods"
HOUSE = "terrain K5 stone-building; terrain K6 stone-building"
RING = "; ".join(f"terrain {hex} woods" for hex in ("K5", "J4", "J5", "K4", "K6", "L4", "L5"))


@pytest.mark.parametrize(
    ("ground", "needs"),
    [
        (WOODS, 7),
        (f"{WOODS}; wind none ec:wet", 9),
        ("terrain K5 brush; terrain K6 woods", 9),
        ("terrain K6 grain", 8),
        ("terrain K5 wooden-rubble; terrain K6 stone-rubble; wind breeze toward:s ec:dry", 8),
        (f"{WOODS} level:2", 6),
        (f"{WOODS} level:-1", 8),
        (f"{WOODS}; wind breeze toward:s", 5),
        (f"{WOODS}; wind breeze toward:sw", 6),
        (f"{WOODS}; wind breeze toward:ne", 7),
        (f"{WOODS}; wind breeze toward:n", 8),
        (f"{WOODS}; wind breeze", 7),
        (f"{HOUSE}; wind breeze toward:s ec:very-dry", 9),
        (f"{HOUSE}; wind heavy toward:n", 9),
        ("terrain K5 woods; terrain K6 wooden-building; wind breeze toward:s ec:snow", 8),
        (f"{WOODS}; terrain K7 brush; blaze K7", 7),
    ],
)
def test_b25_6_the_dr_that_a_blaze_needs(plain, ground, needs):
    plain(f"{ground}; blaze K5; start")
    for total, expected in ((needs - 1, "none"), (needs, "flame")):
        end_afph(plain, total)
        assert plain("look K6").answer["fire"] == expected
        plain("undo")


def test_b25_14_a_wreck_from_set_up_rolls_in_the_first_afph(plain):
    plain(f"{WOODS}; {WRECK}; eliminate w burn; start")
    end_afph(plain, 7)
    assert flames(plain) == {"K5": 1}


@pytest.mark.parametrize(
    "fire", ["eliminate w burn", 'ruling "mark w burning" reason:shelled', "blaze K5", "blaze K5 flame"]
)
def test_b25_6_no_fire_rolls_in_the_player_turn_in_which_it_appeared(plain, fire):
    plain(f"{WOODS}; {WRECK}; start; {fire}")
    end_afph(plain)
    next_turn(plain)
    end_afph(plain, 5)


def test_b25_14_a_wreck_takes_conditions_but_no_wind(plain):
    plain(f"{WOODS}; wind breeze toward:s ec:dry; {WRECK}; mark w burning; start")
    end_afph(plain, 5)
    assert flames(plain) == {}
    next_turn(plain)
    end_afph(plain, 6)
    assert flames(plain) == {"K5": 1}


def test_b25_62_a_wreck_in_bypass_threatens_both_its_hexes(plain):
    plain(f"terrain K5 woods; terrain K6 brush; {WRECK} bypass:K6; mark w burning; start")
    end_afph(plain, 8, 8)
    assert flames(plain) == {"K6": 1}


def test_b15_6_a_bare_field_does_not_burn(plain):
    plain("terrain K6 grain; terrain K7 grain; blaze K5; blaze K7 flame; date 1/1944; start")
    end_afph(plain)
    assert flames(plain) == {}


def test_b25_151_each_flame_goes_out_burns_on_or_grows(plain):
    plain("wind heavy toward:s ec:moist; terrain K5 woods; terrain K6 woods; terrain B9 woods; terrain AA1 woods")
    plain(f"{WRECK}; mark w burning; " + "; ".join(f"blaze {hex} flame" for hex in ("AA1", "K5", "K5", "K5", "B9")))
    plain("start")
    end_afph(plain, 3, 7, 8, 4)
    assert (flames(plain), plain.game.blazes, "w" in plain) == ({"AA1": 1}, {"K5"}, False)


def test_b25_63_heavy_winds_set_flames_downwind_with_no_roll(plain):
    plain(f"wind heavy toward:ne; {RING}; blaze K5; terrain C3 brush; place Panther C3 id:w wreck; mark w burning")
    plain("start")
    end_afph(plain)
    assert flames(plain) == {"C3": 1, "K4": 1, "L4": 1, "L5": 1}


def test_b25_64_heavy_winds_are_given_a_direction_when_a_blaze_needs_one(plain):
    plain(f"wind heavy; {RING}; blaze K5; start")
    end_afph(plain, then="4")
    assert set(flames(plain)) == {"J5", "K6", "L5"}


def test_b25_62_on_a_board_touching_goes_by_the_picture(bare):
    bare("new ground:village")
    pairs = [("R4", "S4"), ("C2", "C3"), ("H2", "H3"), ("N2", "N3"), ("O7", "P7"), ("N4", "O5"), ("N3", "N4")]
    assert [touching(bare.game, *pair) for pair in pairs] == [True] * 4 + [False] * 3
    assert [pair for pair in pairs if one_building(bare.game, *pair)] == [("R4", "S4")]


def test_a_flame_is_reported_shown_and_put_out_by_hand(plain):
    plain.refuses("blaze K5 flame", saying="Nothing in K5 can burn")
    plain("terrain K5 woods")
    plain.refuses("blaze K5 flame out", saying="no Flame")
    plain("blaze K5 flame; blaze K5 flame")
    assert "2 Flames" in plain("look K5").text
    assert (plain.last.answer["smoke"], plain.last.answer["fire"]) == (0, "flame")
    assert "Flames: K5" in plain("look").text
    plain.refuses("blaze K5 out", saying="blaze K5 flame out")
    plain("blaze K5 flame out")
    assert flames(plain) == {"K5": 1}
    plain("blaze K5")
    assert flames(plain) == {}
    plain.refuses("blaze K5 flame", saying="ablaze already")


def test_an_own_board_gets_reminders_and_no_dice(t):
    t(f"{WOODS}; blaze K6; blaze K5 flame; place Tiger K6 id:pz; start")
    assert "Roll for each Flame in K5" in end_afph(t).text
    assert t("next to:RPh").rolls == []
    assert (flames(t), t["pz"].kind) == ({"K5": 1}, "vehicle")
