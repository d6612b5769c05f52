"""Prisoners, Fire Lanes, Residual FP and offboard artillery from a VASL save, in a battle."""

from pathlib import Path

import pytest

from rules.units.counters import Artillery, Prisoner
from tests.support.archives import archive
from tests.support.saves import layered, pixel, squad, track, vsav, weapon

K5 = pixel("K5")
IVAN = squad("ru", pixel("L9"), shows="4-4-7 1sq")
FIRED = layered("First Fire", "First Fire")


@pytest.fixture
def bring(bare):
    Path("bd04").write_bytes(archive("04", ""))
    bare("new boards:4; import bd04")

    def bring(*stacks):
        Path("a.vsav").write_bytes(vsav(*stacks, boards=["04"]))
        return bare("import a.vsav").text

    return bring


def prisoner(size="SQ"):
    return layered("POW / Unarmed", f"Prisoner {size}", f"Unarmed {size}", at=K5)


def lane(hex, fp, picture="FL1"):
    return layered("Firelane", f"MS/{picture}|", f"{fp} FP FL", at=pixel(hex))


def nest(hex, mg="MMG", *markers):
    return [squad("ru", pixel(hex), shows="4-4-7 1sq"), weapon(mg, "ru"), *(markers or [FIRED])]


def shell(side, hex="K5"):
    return layered("OBA", f"+ {side}", "Red +", at=pixel(hex))


def test_a20_5_a_prisoner_comes_in_once_with_the_guard_under_it(bare, bring):
    stacks = IVAN, [squad(at=K5), squad(shows="5-4-8 Esq"), prisoner("HS"), squad(shows="4-4-7 2sq")]
    assert "Left out" not in bring(*stacks) + bring(*stacks)
    (held,) = bare.game.every(Prisoner)
    assert (held.type, held.nation, bare.game.counters[held.holder].strength) == ("half-squad", "russian", "5-4-8")


def test_a20_5_a_saved_prisoner_follows_its_guard_and_is_freed_without_it(bare, bring):
    bring(IVAN, squad(at=K5), prisoner())
    bare("start phase:MPh; move sq1 4K4")
    assert bare["prisoner1"].hex == "4K4"
    bare("eliminate sq1")
    assert (bare["prisoner1"].side, bare["prisoner1"].markers) == ("allied", ["unarmed"])


@pytest.mark.parametrize(
    "stacks",
    [
        [IVAN, prisoner()],
        [[squad(at=K5), prisoner()]],
        [IVAN, squad("br", pixel("A1"), shows="4-5-7 1sq"), [squad(at=K5), prisoner()]],
        [[squad(at=K5), squad("ru", shows="4-4-7 1sq"), prisoner()]],
        [IVAN, [squad(at=K5, concealed=True), prisoner()]],
        [IVAN, [squad(at=K5, over=["Berserk +"]), prisoner()]],
    ],
    ids=["no guard", "no nation", "two nations", "both sides", "concealed", "berserk"],
)
def test_a_prisoner_whose_guard_or_nation_is_in_doubt_is_named(bare, bring, stacks):
    assert "`place squad 4K5 id:pow nation:…`" in bring(*stacks)
    assert not bare.game.every(Prisoner)


def test_a9_22_a_fire_lane_comes_in_once_with_its_mg_and_attacks(bare, bring):
    stacks = track("MPh"), nest("K2"), nest("K8", "LMG"), lane("K6", 2), squad(at=pixel("J4"))
    assert "nobody has moved yet" in bring(*stacks)
    bring(*stacks)
    (laid,) = bare.game.lanes
    assert (laid.mg, laid.fp) == (bare.game.find("mmg1").serial, {"4K3": 4, "4K4": 2, "4K5": 2, "4K6": 2})
    assert laid.mishaps[0] == 11
    assert "The Fire Lane of mmg1" in bare("start; move sq1 4K5").text


@pytest.mark.parametrize(
    "stacks",
    [
        [nest("K2"), nest("K9"), lane("K6", 2)],
        [nest("K2"), lane("K6", 4)],
        [nest("K2"), lane("L6", 2)],
        [nest("K2"), lane("K6", 2), lane("K5", 2)],
        [nest("K6", "MMG", layered("Prep Fire")), lane("K2", 2), lane("K6", 2)],
        [nest("K2", "MMG", FIRED, layered("Pin")), lane("K6", 2)],
        [nest("K2"), lane("K6", 2, "FL1A")],
    ],
    ids=["two MG", "other FP", "off the grain", "two ends", "no First Fire", "pinned", "alternate"],
)
def test_a_fire_lane_that_is_in_doubt_is_named(bare, bring, stacks):
    assert "Left out Fire Lanes (4" in bring(*stacks)
    assert not bare.game.lanes


@pytest.mark.parametrize(
    ("start", "residual", "lanes"),
    [("start", {"4A1": 6}, 1), ("start turn:1", {}, 0), ("start side:allied phase:MPh", {"4A1": 6}, 0)],
)
def test_a8_2_residual_fp_and_lanes_last_only_in_their_mph(bare, bring, start, residual, lanes):
    counters = (layered("Residual FP", f"{fp} FP", at=pixel("A1")) for fp in (6, 2))
    bring(track("MPh"), nest("K2"), lane("K6", 2), *counters)
    bare(start)
    assert (bare.game.residual, len(bare.game.lanes)) == (residual, lanes)


def test_a_lane_goes_with_a_mg_that_is_removed_in_set_up(bare, bring):
    bring(track("MPh"), nest("K2"), lane("K6", 2))
    bare("remove mmg1; start")
    assert not bare.game.lanes


@pytest.mark.parametrize(("side", "type"), [("SR", "SR"), ("FFE:1", "FFE:2"), ("FFE:2", "FFE:2"), ("FFE:C", "FFE:C")])
def test_c1_3_a_sr_or_ffe_comes_in_once_its_battery_is_made(bare, bring, side, type):
    stacks = [squad(at=pixel("A1"), shows="8-1"), weapon("Radio")], shell(side)
    assert f"`place {side.replace(':', '')} 4K5 battery:<id>`" in bring(*stacks)
    bare("battery 105 holder:ldr1")
    assert "Left out" not in bring(*stacks) + bring(*stacks)
    assert [(each.type, each.hex, each.side) for each in bare.game.every(Artillery)] == [(type, "4K5", "axis")]


@pytest.mark.parametrize(
    ("batteries", "others"),
    [
        (2, []),
        (1, [shell("SR", "K7")]),
        (1, [weapon("Radio", "ru", pixel("A1"))]),
        (1, [layered("Smoke", "White \\+3 Smoke", at=K5)]),
    ],
    ids=["two batteries", "two counters", "a spare radio", "smoke"],
)
def test_a_ffe_whose_battery_or_mission_is_in_doubt_is_named(bare, bring, batteries, others):
    for number in range(batteries):
        bare(f"battery 105 id:arty{number} observer:4A1 nation:german")
    assert "Left out offboard artillery: FFE:2 (4K5)" in bring(shell("FFE:2"), *others)
    assert not bare.game.every(Artillery)


def test_on_an_own_board_they_wait_for_the_boards(t):
    Path("a.vsav").write_bytes(vsav(IVAN, [squad(at=K5), prisoner()], nest("K2"), lane("K6", 2), boards=["4"]))
    said = t("import a.vsav").text
    assert "Left out prisoners (4K5). They are for battles" in said
    assert "Fire Lanes (4K6). They are for battles" in said
