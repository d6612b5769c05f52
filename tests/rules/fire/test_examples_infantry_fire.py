"""The rulebook's worked examples of Infantry fire, on typed terrain."""

import pytest

MISS = "dice:6,5"
HOLDS = ",1,2"


def sums(t, command):
    answer = t(command).answer
    return answer["fp"], answer["drm"]


def test_a_9_ex_a_tie_in_random_selection_takes_both(plain):
    plain(
        "place 8-0 K5 id:ldr nation:russian; place 2-2-8 K5 id:crew nation:russian; place 2-3-7 K5 id:hs nation:russian"
    )
    plain("place 4-4-7 K5 id:sq nation:russian; place 2-4-7 K2 id:g nation:german; start phase:PFPh")
    reply = plain(f"fire g K5 dice:1,2,3,1,2,3,1{HOLDS * 3} drm:-1")
    assert reply.answer["effect"] == "K/1"
    assert (plain.has("ldr", "wounded"), plain["sq"].type, plain["hs"].markers) == (True, "half-squad", [])


@pytest.mark.parametrize(
    ("captured", "dice", "result"),
    [
        (False, "4,5", "none"),
        (False, "4,6", "malfunction"),
        (False, "5,6", "malfunction"),
        (False, "6,6", "disabled"),
        (True, "3,4", "none"),
        (True, "3,5", "malfunction"),
        (True, "6,6", "disabled"),
    ],
)
def test_a_11_ex_sustained_fire_lowers_the_b_number(plain, captured, dice, result):
    plain("place 4-6-7 K2 id:sq nation:german; place LMG K2 id:lmg holder:sq; place 6-2-8 K3 id:r")
    plain(f"{'mark lmg captured; ' * captured}mark lmg first-fire; start side:allied phase:DFPh")
    assert plain(f"fire lmg r drm:9 dice:{dice}").answer["result"] == result


def test_a_15_ex_first_fire_leaves_a_shot_at_the_next_hex(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place 6-2-8 K5 id:r; place 6-2-8 K1 id:near")
    plain(f"start side:allied phase:MPh; move r K4; fire sq r {MISS}; next")
    assert sums(plain, "aim sq near") == (4, 0)
    plain(f"fire sq near {MISS}")
    plain.refuses("aim sq near", "A8.4")


def test_a7_212_ex_a_squad_and_a_halftrack_in_one_hex(plain):
    plain('place "SPW 251/1" K2 id:ht vca:ne; place 4-6-7 K2 id:sq nation:german; load sq ht; button ht')
    plain("place 4-4-7 K2 id:ivan nation:russian; place 4-6-7 K4 id:far nation:german; start side:allied phase:PFPh")
    plain.refuses("aim ivan far", "A7.212")
    assert sums(plain, "aim ivan ht") == (12, 2)
    plain("fire ivan ht dice:3,4,1,2,5,5")
    assert plain.has("sq", "broken")


def test_a7_306_ex_a_group_at_long_range(plain):
    plain("place 4-6-7 K2 id:a nation:german; place 4-6-7 K2 id:b nation:german; place MMG K2 id:mmg holder:a")
    plain("place 9-2 K2 id:ldr nation:german; place 6-2-8 K9 id:r; start phase:PFPh")
    assert sums(plain, "aim a,b,mmg,ldr r") == (9, -2)
    assert plain(f"fire a,b,mmg,ldr r dice:5,3{HOLDS}").answer["effect"] == "1MC"


@pytest.mark.parametrize(
    ("dice", "truck", "squad"),
    [
        (f"3,4{HOLDS * 2}", "immobilized", "NMC"),
        (f"1,2{HOLDS}", "burn", "2MC"),
        (f"2,4{HOLDS * 2}", "eliminated", "1MC"),
    ],
)
def test_a7_308_ex_a_truck_has_no_cover_from_shellholes(plain, dice, truck, squad):
    plain('terrain K5 shellhole; place "Opel Blitz" K5 id:truck; place 2-4-7 K5 id:hs nation:german; load hs truck')
    plain("place 4-6-7 K5 id:sq nation:german; place 4-4-7 K2 id:r nation:russian; place MMG K2 id:mmg holder:r")
    plain("place 8-0 K2 id:ldr nation:russian; start side:allied phase:PFPh")
    reply = plain(f"fire r,mmg,ldr truck dice:{dice}")
    assert reply.answer["effect"] == truck
    assert f"on 8 FP. {squad}." in next(line for line in reply.text.splitlines() if line.startswith("sq:"))


def test_a7_36_ex_assault_fire(plain):
    plain("place 6-6-6 K2 id:gi; place 4-6-7 K6 id:g nation:german; start side:allied phase:AFPh")
    assert sums(plain, "aim gi g") == (4, 0)


def test_a7_36_ex_assault_fire_at_a_hex_with_nobody_in_view(plain):
    plain("place 5-4-8 K2 id:a; place 5-4-8 K2 id:b; place 6-2-8 K3 hidden; start phase:AFPh")
    assert sums(plain, "aim a,b K3") == (8, 0)


@pytest.mark.parametrize(("firer", "column"), [("4-6-7", 2), ("4-3-6", 1)])
def test_a7_371_ex_cowering_from_four_fp(plain, firer, column):
    plain(f"place {firer} K2 id:sq nation:german; place 6-2-8 K5 id:r; start phase:PFPh")
    assert plain("fire sq r dice:5,5").answer["column"] == column


def test_a7_83_ex_a_pinned_mover_is_exposed_again_once_it_breaks(plain):
    plain("; ".join(f"place 2-4-7 {hex} id:{hex.lower()} nation:german" for hex in ("J2", "K2", "L2")))
    plain("place 4-4-7 K6 id:r nation:russian; start side:allied phase:MPh; move r K5; fire k2 r dice:3,4,3,4")
    assert plain.has("r", "pinned")
    assert sums(plain, "aim j2 r") == (2, 0)
    plain("fire j2 r dice:2,3,4,4")
    assert (plain.has("r", "broken"), plain.has("r", "pinned")) == (True, False)
    assert sums(plain, "aim l2 r") == (2, -2)


def test_a8_23_ex_a_mg_that_keeps_its_rof_leaves_nothing(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mmg holder:sq; place 6-2-8 K6 id:r")
    plain(f"start side:allied phase:MPh; move r K5; fire sq,mmg r dice:2,6{HOLDS}")
    assert plain.game.residual == {"K5": 2}


@pytest.mark.parametrize(
    ("ground", "left"),
    [("terrain K5 woods", 2), ("terrain K5 woods; terrain K4 grain", 1), ("hexside K5 K4 wall", None)],
)
def test_a8_26_ex_only_a_drm_from_outside_lessens_residual_fp(plain, ground, left):
    plain(f"{ground}; place 4-6-7 K2 id:sq nation:german; place 6-2-8 K6 id:r")
    plain(f"start side:allied phase:MPh; move r K5; fire sq r {MISS}")
    assert plain.game.residual.get("K5") == left


def test_a8_26_ex_a_hedge_counts_once(plain):
    plain("hexside K5 K4 hedge; place 4-6-7 K2 id:sq nation:german; place 9-2 K2 id:ldr nation:german")
    plain("place 2-3-7 K6 id:a nation:russian; place 5-2-7 K6 id:b; start side:allied phase:MPh; move a K5")
    assert sums(plain, "aim sq,ldr a") == (4, -2)
    plain("fire sq,ldr a dice:1,2")
    assert ("a" in plain, plain.game.residual) == (False, {"K5": 1})
    plain("pass")
    assert "6 (-1 not Assault Moving, -1 moving in the open) on 1 FP" in plain("move b K5 dice:5,3,1,2").text


@pytest.fixture
def house(plain):
    """A squad, a LMG and an 8-1 in a stone building, and an enemy that has come next door."""
    plain("terrain K2 stone-building; place 4-6-7 K2 id:sq nation:german; place LMG K2 id:lmg holder:sq")
    plain("place 8-1 K2 id:ldr nation:german; place 6-2-8 K5 id:r; start side:allied phase:MPh")
    return plain


def test_a8_41_ex_first_fire_at_the_next_hex(house):
    house("move r K4,K3")
    assert sums(house, "aim sq,lmg,ldr r") == (14, -3)
    assert house(f"fire sq,lmg,ldr r dice:2,4{HOLDS}").answer["effect"] == "K/3"


def test_a8_41_ex_a_charge_into_the_hex(house):
    house(f"move r K4,K3; mark r berserk; fire sq,lmg,ldr r dice:2,4{HOLDS}")
    text = house(f"move r K2 dice:3,4{HOLDS}").text
    assert "Firepower 10½" in text and "on 8 FP. NMC" in text
    assert (house.game.residual["K2"], house["lmg"].markers) == (4, ["final-fire"])


def test_a8_41_ex_a_lmg_that_has_fired_is_halved_and_undirected(house):
    house(f"move r K4; fire lmg,ldr r {MISS}; move r K3")
    house.refuses("aim sq,lmg,ldr r", "A7.53")
    assert sums(house, "aim sq,lmg r") == (11, -2)
    house("fire sq,lmg r drm:9 dice:4,5")
    assert house["sq"].markers == house["lmg"].markers == ["final-fire"]


@pytest.mark.parametrize(
    ("dice", "leader", "squad"), [("3,4", None, None), ("3,5", "pinned", "broken"), ("4,5", "broken", "broken")]
)
def test_a8_41_ex_final_protective_fire_is_a_morale_check(house, dice, leader, squad):
    house(
        "put r K6; move r K5; fire sq,lmg,ldr r drm:9 dice:4,5; move r K4; fire sq,lmg,ldr r drm:9 dice:4,5; move r K3"
    )
    house(f"fire sq,lmg,ldr r drm:9 dice:{dice}")
    states = [next((m for m in house[id].markers if m in ("pinned", "broken")), None) for id in ("ldr", "sq")]
    assert states == [leader, squad]


def test_a8_41_ex_a_crew_repeats_with_either_arm_but_ends_with_its_mg(plain):
    plain("place 2-2-8 K2 id:crew nation:german; place LMG K2 id:lmg holder:crew; place 6-2-8 K6 id:r")
    plain("start side:allied phase:MPh; move r K5; fire lmg r drm:9 dice:4,5; move r K4")
    assert [sums(plain, f"aim {arm} r")[0] for arm in ("crew", "lmg")] == [1, 1.5]
    plain.refuses("aim crew,lmg r", "A7.35")
    plain("fire crew r drm:9 dice:4,5; move r K3")
    plain.refuses("aim crew r", "A8.31", saying="in place of its own firepower")
    assert sums(plain, "aim lmg r")[0] == 3


def test_a9_2_ex_a_mg_has_one_shot_for_each_mf(plain):
    plain("terrain K5 stone-building; place 4-4-7 M5 id:r nation:russian; place MMG M5 id:mg holder:r")
    plain("place 4-6-7 K7 id:sq nation:german; start phase:MPh; move sq K6")
    assert sums(plain, "aim mg sq") == (4, -2)
    plain("fire mg sq drm:9 dice:1,6")
    plain.refuses("aim mg sq", "A9.2")
    plain("move sq K5")
    assert sums(plain, "aim mg sq") == (4, 2)
    plain("fire mg sq dice:1,2,5,4")
    assert (plain.has("sq", "broken"), sums(plain, "aim mg sq")) == (True, (4, 2))
    plain("fire mg sq dice:4,5")
    assert plain["mg"].markers == ["first-fire"]
    plain.refuses("aim mg sq", "A9.2")


@pytest.mark.parametrize(
    ("dice", "hmg", "lmg"),
    [("4,6", "malfunctioned", False), ("6,6,5,2", "gone", False), ("6,6,2,5", "fine", True), ("6,6,3,3", "gone", True)],
)
def test_a9_71_ex_two_mg_with_different_b_numbers(plain, dice, hmg, lmg):
    plain("place 4-6-7 K2 id:sq nation:german; place HMG K2 id:hmg holder:sq; place LMG K2 id:lmg holder:sq")
    plain("place 8-0 K2 id:ldr nation:german; place 6-2-8 K3 id:r; mark hmg first-fire; start side:allied phase:DFPh")
    plain(f"fire hmg,lmg,ldr r drm:9 dice:{dice}")
    state = "gone" if "hmg" not in plain else "malfunctioned" if plain.has("hmg", "malfunctioned") else "fine"
    assert (state, plain.has("lmg", "malfunctioned")) == (hmg, lmg)
