"""Smoke from shells: its Hindrance, its drift, and what the wind does to it (A24)."""

import pytest


def smoke(t):
    return [t(f"look K{row}").answer["smoke"] for row in range(5, 10)]


def shell(t, ammo="smoke", hex="K5"):
    t("place M4A1 K2 id:m4 vca:se; start side:allied phase:PFPh")
    return t(f"fire m4 {hex} ammo:{ammo} dice:1,2")


@pytest.fixture
def late(plain):
    plain("date 12/1944")
    return plain


@pytest.mark.parametrize(
    ("ammo", "fresh", "drifted", "thinned"),
    [("smoke", 3, [3, 2, 2, 2, 0], [2, 2, 2, 0, 0]), ("wp", 2, [2, 1, 1, 0, 0], [1, 1, 0, 0, 0])],
)
def test_a24_61_shell_smoke_drifts_as_far_as_it_is_thick(late, ammo, fresh, drifted, thinned):
    late("wind breeze toward:s")
    shell(late, ammo)
    assert smoke(late) == [fresh, 0, 0, 0, 0]
    late("next to:AFPh")
    assert smoke(late) == drifted
    for expected in (thinned, [0] * 5):
        late("next to:RPh dice:3,4; next to:RPh dice:3,4; next")
        assert smoke(late) == expected


def test_a24_6_heavy_winds_take_smoke_away_for_good(late):
    shell(late)
    late("wind heavy; wind none")
    assert smoke(late) == [0] * 5


def test_a24_62_gusts_thin_smoke_again_in_the_afph(late):
    shell(late)
    late("next to:RPh dice:6,6,1")
    assert smoke(late)[0] == 2
    late("next to:AFPh")
    assert smoke(late)[0] == 0


@pytest.mark.parametrize("script", ["terrain K5 marsh", "terrain K5 water level:0", "wind heavy"])
def test_a24_1_no_smoke_is_laid_in_water_or_heavy_winds(late, script):
    late(f"{script}; place M4A1 K2 id:m4 vca:se; start side:allied phase:PFPh")
    late.refuses("fire m4 K5 ammo:smoke dice:1,2", saying="moke")


@pytest.mark.parametrize(("script", "named"), [("wind none ec:dry", True), ("wind none ec:moderate", False)])
def test_a24_32_wp_may_start_a_fire_only_when_it_is_dry(late, script, named):
    late(f"terrain K5 woods; {script}")
    assert ("A24.32" in shell(late, "wp").rules) == named


def test_a24_6_mud_and_snow_are_applied_only_to_fires(plain):
    assert "Left to you" in plain("wind none ec:mud").text
    assert "Left to you" not in plain("wind none ec:wet").text


@pytest.mark.parametrize(("one", "other", "hindrance"), [(2, 2, 0), (2, 0, 3), (1, 1, 3), (3, 0, 0)])
def test_a24_4_ex_smoke_rises_to_the_second_level_and_not_through_it(late, one, other, hindrance):
    shell(late)
    late(f"terrain K3 open level:{one}; terrain K8 open level:{other}")
    assert late("los K3 K8").answer["hindrance"] == hindrance


def test_a24_4_ex_a_unit_in_smoke_may_be_seen_and_yet_not_see(late):
    shell(late)
    late("place Panther K7 id:w wreck; eliminate w burn")
    assert late("los K9 K5").answer == {"clear": True, "range": 4, "hindrance": 5, "close": False}
    assert not late("los K5 K9").answer["clear"]
    assert "A24.8" in late.last.rules


def test_a24_61_drifting_smoke_does_not_sink_below_its_source(late):
    late("wind breeze toward:s; terrain K5 open level:1; terrain M7 open level:1; terrain I7 open level:1")
    late("terrain K4 open level:1; terrain K9 open level:1; blaze K5; start")
    assert smoke(late) == [3, 0, 0, 0, 0]
    assert [late(f"los {ends}").answer["hindrance"] for ends in ("J7 L6", "I7 M7")] == [0, 2]
