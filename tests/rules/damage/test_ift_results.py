"""Who may fire on the IFT, whom it strikes, and what each result does (A7.3, A7.4, A7.8, A7.9)."""

import pytest

from tests.support.boards import described

MISS = "drm:9 dice:4,5"


@pytest.fixture
def duel(plain):
    """A squad with 4 FP, and one of morale 7 three hexes south. It is still set-up."""
    plain("place 4-6-7 K2 id:sq nation:german; place 4-4-7 K5 id:r nation:russian")
    return plain


@pytest.mark.parametrize(
    ("dice", "effect", "state"),
    [
        ("3,4,3,4", "PTC", None),
        ("3,4,4,4", "PTC", "pinned"),
        ("2,4,2,4", "NMC", None),
        ("2,4,3,4", "NMC", "pinned"),
        ("2,4,4,4", "NMC", "broken"),
        ("2,3,2,3", "1MC", None),
        ("2,3,2,4", "1MC", "pinned"),
        ("2,3,3,4", "1MC", "broken"),
    ],
)
def test_what_each_lesser_result_does(duel, dice, effect, state):
    assert duel(f"start phase:PFPh; fire sq r dice:{dice}").answer["effect"] == effect
    assert next((each for each in duel["r"].markers if each != "dm"), None) == state


def test_a_kia_kills_so_many_and_breaks_the_rest(duel):
    duel("place 4-4-7 K5 id:s nation:russian; place 4-4-7 K5 id:b nation:russian; mark b broken; start phase:PFPh")
    assert duel("fire sq r drm:-2 dice:1,2,6,2,1").answer["effect"] == "1KIA"
    assert ("r" in duel, duel.has("s", "broken"), duel["b"].type) == (False, True, "half-squad")


@pytest.mark.parametrize("melee", [False, True])
def test_fire_falls_on_friends_only_in_a_melee(duel, melee):
    duel("place 4-6-7 K5 id:mate nation:german" + "; mark mate melee; mark r melee" * melee)
    assert ("mate:" in duel(f"start phase:PFPh; fire sq r {MISS}").text) == melee


def test_a_broken_unit_cannot_fire(duel):
    duel("place LMG K2 id:lmg holder:sq; mark sq broken; start phase:PFPh")
    for firer in ("sq", "lmg"):
        duel.refuses(f"fire {firer} r", "A1.4")


def test_nobody_fires_from_or_at_off_board(duel):
    duel("place 6-2-8 off id:late; place 4-6-7 off id:mate nation:german; start phase:PFPh")
    for order in ("sq late", "mate r"):
        duel.refuses(f"fire {order}", saying="off board")


@pytest.mark.parametrize("cliff", [False, True])
def test_a_cliff_cuts_a_group_in_two(duel, cliff):
    duel("terrain L2 open level:1; place 4-6-7 L2 id:up nation:german" + "; hexside K2 L2 cliff" * cliff)
    duel("start phase:PFPh")
    assert ("A7.5" in duel.send("aim sq,up r").rules) == cliff


def test_fire_markers_come_off_with_their_phases(duel):
    duel(f"start phase:PFPh; fire sq r {MISS}; next to:DFPh; fire r sq {MISS}; mark sq pinned")
    assert (duel["sq"].markers, duel["r"].markers) == (["pinned", "prep-fire"], ["final-fire"])
    duel("next")
    assert (duel["sq"].markers, duel["r"].markers) == (["pinned", "prep-fire"], [])
    duel("next to:CCPh")
    assert duel["sq"].markers == ["pinned"]
    duel("next dice:3,4")
    assert duel["sq"].markers == []


def test_the_drm_for_moving_end_with_the_mph(duel):
    assert duel("start side:allied phase:MPh; move r K4; aim sq r").answer["drm"] == -2
    assert duel("next; aim sq r").answer["drm"] == 0


@pytest.mark.parametrize(
    ("firer", "cowers"),
    [
        ("4-4-7 K2 nation:british", True),
        ("4-5-7 K2 nation:british", False),
        ("4-5-8 K2 nation:british", False),
        ("6-4-8 K2 nation:finnish", False),
        ("hero K2 nation:german", False),
    ],
)
def test_who_never_cowers(duel, firer, cowers):
    duel(f"place {firer} id:x side:axis; start phase:PFPh")
    assert ("A7.9" in duel("fire x r dice:6,6").rules) == cowers


@pytest.mark.parametrize(("script", "fp"), [("", 3), ("; mark ht pinned", 1.5)])
def test_a_pinned_open_top_crew_fires_its_mg_at_half(duel, script, fp):
    assert duel(f'place "SPW 251/1" K2 id:ht vca:se; start phase:PFPh{script}; aim ht r').answer["fp"] == fp


def test_a_guns_crew_has_its_own_firepower_in_final_protective_fire(duel):
    duel('place "PaK 38" M5 id:gun vca:w; put r J4; start side:allied phase:MPh')
    duel(f"move r K5; fire gun r drm:9 dice:6,5; move r L5; fire gun-crew r {MISS}")
    assert duel["gun"].markers == ["emplaced", "final-fire"]
    duel("move r M6")
    assert duel("aim gun-crew r").answer["fp"] == 2
    assert "A8.31" in duel.last.rules


@pytest.mark.parametrize(("wall", "effect"), [(False, "immobilized"), (True, "none")])
def test_an_unlikely_kill_does_not_immobilize_a_truck_that_is_hull_down(duel, wall, effect):
    duel("place ZIS-5 K4 id:truck" + "; hexside K4 K3 wall" * wall)
    assert (
        duel("place 8-0 K2 id:ldr nation:german; start phase:PFPh; fire sq,ldr truck drm:9 dice:1,1,3").answer["effect"]
        == effect
    )


def test_two_terrains_in_a_hex_add_their_tem(bare):
    t = described(bare, 'gullies = ["K3 K4 K5 K6"]\nwoods = "K5"')
    t("place 4-6-7 K4 id:sq nation:german; place 6-2-8 K5 id:r; place 6-2-8 K3 id:s; start phase:PFPh")
    assert [t(f"aim sq {id}").answer["drm"] for id in "rs"] == [1, 0]
