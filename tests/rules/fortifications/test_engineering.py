"""Entrenching (B27.11) and Clearance (B24.7)."""

import pytest


@pytest.mark.parametrize(
    ("unit", "dice", "digs"),
    [
        ("4-6-7 K5 nation:german", "1,4", True),
        ("4-6-7 K5 nation:german", "2,4", False),
        ("4-4-7 K5 nation:russian", "2,4", True),
        ("2-4-7 K5 nation:german", "1,4", False),
    ],
)
def test_a_squad_digs_in_on_5_and_a_russian_on_6(plain, unit, dice, digs):
    plain(f"place {unit} id:sq")
    plain(f"start phase:PFPh side:{plain['sq'].side}; entrench sq dice:{dice}")
    assert (bool(plain["sq"].inside), plain.has("sq", "ti")) == (digs, True)


def test_labor_makes_the_next_try_easier(plain):
    plain("place 4-6-7 K5 id:sq nation:german; place 4-4-7 A1 nation:russian; start phase:PFPh; entrench sq dice:3,4")
    plain("next to:RPh dice:3,4; next to:RPh dice:3,4; next to:PFPh; entrench sq dice:2,4")
    assert plain["sq"].inside == "sq-foxhole"


@pytest.mark.parametrize(("dice", "stays"), [("1,2", False), ("1,3", True)])
def test_wire_is_cleared_from_beneath_as_the_ccph_ends(plain, dice, stays):
    plain("place wire K5 id:coil side:allied; place 4-6-7 K5 id:sq nation:german inside:coil")
    plain("place 4-6-7 K4 id:top nation:german; start phase:MPh; move top K5")
    plain.refuses("clear top coil", "B24.73")
    plain(f"clear sq coil; next to:CCPh; next dice:{dice},3,4")
    assert bool(plain.game.called("coil")) == stays


def test_work_on_a_roadblock_is_hazardous(plain):
    plain("terrain K4 road; terrain K5 road; hexside K4 K5 road; place roadblock K5 id:logs across:K4 side:allied")
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 K1 id:ivan nation:russian")
    plain("start phase:MPh; clear sq logs; next")
    assert plain("aim ivan sq").answer["drm"] == -2


@pytest.mark.parametrize(("dice", "said"), [("1,2", "is gone"), ("3,4", "cannot grow"), ("4,4", "stays")])
def test_a_flame_is_put_out_or_hampered(plain, dice, said):
    plain("terrain K5 woods; place 4-6-7 K5 id:sq nation:german; start phase:MPh; blaze K5 flame")
    assert said in plain(f"clear sq flame dice:{dice}").text
    assert ("K5" in plain.game.fires.flames) == (said != "is gone")


@pytest.mark.parametrize(("dice", "dug"), [("1,3", True), ("2,3", False)])
def test_a4_51_a_cx_squad_digs_at_plus_1(plain, dice, dug):
    plain(f"place 4-6-7 K5 id:sq nation:german; mark sq cx; start phase:PFPh; entrench sq dice:{dice}")
    assert bool(plain["sq"].inside) is dug


def test_a4_51_a_cx_defender_clears_at_plus_1(plain):
    plain("place wire K5 id:wire side:allied; place 4-6-7 K5 id:sq nation:german; mark sq cx")
    plain("start side:allied phase:DFPh; clear sq wire")
    assert "+1 CX" in plain("next to:RPh dice:1,2,3,4").text
    assert plain["wire"].hex == "K5"


def test_a_concealed_squad_digs_with_a_known_leader(plain):
    plain("place 4-6-7 K5 id:sq nation:german concealed; place 8-1 K5 id:ldr nation:german; start phase:PFPh")
    plain("entrench sq,ldr dice:4,2")
    assert plain["sq"].inside == plain["ldr"].inside is not None
