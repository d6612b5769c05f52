"""What a listing says of a type has its effect in play."""

from pathlib import Path

import pytest

from tests.support.listings import lined, listing, ordnance


def battle(t, file, place, date="7/1944", side="axis"):
    Path("listing.csv").write_bytes(file)
    t(f"new ground:plain dice:table date:{date}; import listing.csv; {place}")
    t(f"place 4-4-7 K5 id:sq nation:russian; place T-34/85 K6 id:t vca:K5/L5; start side:{side} phase:PFPh")
    return t


BADGER = "place Badger K2 id:b vca:K3/L2"


def test_twin_mg_fire_with_the_firepower_of_both(bare):
    assert "BMG 8" in battle(bare, listing({"bmg": "4×2†"}), BADGER)("aim b sq weapon:bmg").text


@pytest.mark.parametrize(("date", "allowed"), [("12/1943", False), ("1/1944", True)])
def test_he_that_is_unlimited_from_a_date(bare, date, allowed):
    file = listing({"ma": f"T{lined('underline', '57')}L", "ammunition": "HE<sup>4+</sup>"})
    reply = battle(bare, file, BADGER, date).send("aim b sq ammo:he")
    assert (reply.ok, "Depletion" in reply.text) == (allowed, False)


def test_a_number_that_is_left_to_a_note_is_asked_for_only_with_its_round(bare):
    t = battle(bare, listing({"ammunition": "HE9†", "smoke_depletion": "†"}), BADGER)
    t("aim b t")
    assert "Depletion Number 9" in t("aim b sq").text
    t.refuses("aim b K5 ammo:smoke", saying="depletion:")
    assert "Depletion Number 8" in t("aim b K5 ammo:smoke depletion:8").text


def test_ammunition_for_the_pacific_is_not_carried(bare):
    battle(bare, listing({"ammunition": "H7<sup>P</sup>"}), BADGER).refuses("aim b t ammo:heat", saying="no HEAT")


def test_secondary_armament_is_shown(bare):
    assert "B75" in battle(bare, listing({"sa": "B75†"}), BADGER)("examine b").text


@pytest.mark.parametrize(("reverse", "colour"), [("", "red"), ("black_th", "black")])
def test_a_guns_black_to_hit_numbers(bare, reverse, colour):
    t = battle(bare, ordnance({"caliber": "57L", "reverse": reverse}), "place Hornet K2 id:g vca:K3/L2")
    assert f"Vehicle, {colour}" in t("aim g t").text


@pytest.mark.parametrize(
    ("word", "nation", "type"),
    [
        ("Wolverine", "british", "Wolverine(a)"),
        ("Wolverine", "american", "M10 GMC"),
        ("Jeep", "british", "Jeep(a)"),
        ("Jeep", "russian", "Jeep"),
        ("Firefly", "british", "Sherman VC(a)"),
        ("Tiger", "british", "PzKpfw VIE"),
        ("Sherman", "british", "M4"),
    ],
)
def test_the_nation_that_is_given_beats_a_nickname(t, word, nation, type):
    rows = "M10 GMC,american,30\nWolverine(a),british,30\nJeep(a),british,1\n"
    Path("mine.csv").write_text(f"name,nation,weight\n{rows}")
    t(f"import mine.csv; place {word} K5 id:v nation:{nation}")
    assert t["v"].type == type


HORNET = "place Hornet K2 id:g vca:K3/L2"


@pytest.mark.parametrize(("reach", "allowed"), [(3, False), (4, True)])
def test_a_round_with_a_range_of_its_own(bare, reach, allowed):
    t = battle(bare, ordnance({"caliber": "37L", "special": f"NT, H6[{reach}]†"}), HORNET)
    reply = t.send("aim g t ammo:heat")
    assert (reply.ok, "reaches 3 hexes" in reply.text) == (allowed, not allowed)


@pytest.mark.parametrize(("special", "shielded"), [("NT", True), ("NT, no Gunshield†", False)])
def test_a_gun_with_no_gunshield(bare, special, shielded):
    t = battle(bare, ordnance({"special": special}), f"{HORNET}; unmark g emplaced", side="allied")
    assert ("gunshield" in t("aim sq g").text) == shielded


@pytest.mark.parametrize(("special", "told"), [("NT, QSU", False), ("NT, QSU, 4TK DR†", True)])
def test_a_note_that_bears_on_a_shot_is_repeated_with_it(bare, special, told):
    t = battle(bare, ordnance({"caliber": "57L", "special": special}), HORNET)
    for command in ("aim g t", "fire g t dice:6,5"):
        assert ("4TK DR" in t(command).text, "QSU" in t.last.text) == (told, False)


@pytest.mark.parametrize(("overrides", "more"), [("nat=it", 0), ("nat=it|ma_movt", 1)])
def test_a_gun_that_is_slow_to_follow_a_moving_target(bare, overrides, more):
    t = battle(bare, listing({"overrides": overrides}), BADGER)
    still = t("aim b t").answer["drm"]
    assert t("mark t motion; aim b t").answer["drm"] == still + 2 + more


@pytest.mark.parametrize(("type", "told"), [("StuIG 33B", True), ("PzKpfw IVH", False)])
def test_a_note_on_its_mg_is_repeated_with_their_fire(bare, type, told):
    t = battle(bare, listing({}), f'place "{type}" K2 id:v vca:K3/L2; expose v')
    for command in ("aim v sq weapon:bmg", "fire v sq weapon:bmg dice:6,5"):
        assert ("while hull down" in t(command).text) == told


def test_a_listed_mortars_least_range_can_be_given_later(t):
    Path("listing.csv").write_bytes(listing({"name": "Badger MC", "ma": "B81*"}))
    Path("mine.csv").write_text("name,nation,gun_type,gun\nTube,italian,MTR,81*\n")
    t('import listing.csv; import mine.csv; define "Badger MC" min_range:3; define Tube min_range:2')
    assert [t.game.types[name].known.min_range for name in ("Badger MC", "Tube")] == [3, 2]


@pytest.mark.parametrize(
    ("cells", "weapon", "fp", "x"),
    [
        ({"ma": "<b>TF32</b>", "breakdown": "<b>X11</b>"}, "ma", 16, 11),
        ({"ma": f"<b>TF{lined('underline', '30')}</b>", "breakdown": "<b>X12</b>"}, "ft", 30, 12),
        ({"sa": "<b>BF24</b>", "breakdown": "<b>X10</b>"}, "ft", 12, 10),
    ],
)
def test_d1_8_a_listing_gives_a_flamethrowers_figures(bare, cells, weapon, fp, x):
    reply = battle(bare, listing(cells), BADGER)(f"aim b K4 weapon:{weapon}")
    assert (reply.answer["fp"], f"On {x} or more" in reply.text) == (fp, True)


def test_d1_8_a_side_mounted_flamethrower_is_announced(bare):
    assert "not in the bow" in battle(bare, listing({"ma": "<b>SF24</b>"}), BADGER)("aim b K3").text
