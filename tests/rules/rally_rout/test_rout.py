"""The limits of a rout, who Interdicts, and who surrenders."""

import pytest

RUSSIAN = "nation:russian"


@pytest.mark.parametrize(("unit", "far", "too_far"), [("4-4-7", "K3,K4,K5,K6,K7,K8", "K9"), ("8-0", "K3,K4,K5", "K6")])
def test_a_rout_has_6_mf_and_a_wounded_man_3(plain, unit, far, too_far):
    plain(f"place {unit} K2 id:r {RUSSIAN}; mark r broken; mark r dm" + "; mark r wounded" * (unit == "8-0"))
    plain("start phase:RtPh")
    plain.refuses(f"rout r {far},{too_far}", "A10.5", saying="MF")
    assert plain(f"rout r {far}")["state"]["counters"]["r"]["hex"] == far[-2:]


@pytest.mark.parametrize(("woods", "must"), [("K7", True), ("K8", False)])
def test_it_must_make_for_woods_only_within_6_mf(plain, woods, must):
    plain(f"terrain {woods} woods; place 4-4-7 K2 id:r {RUSSIAN}; mark r broken; mark r dm; start phase:RtPh")
    assert plain.send("rout r K1").ok != must


@pytest.mark.parametrize(
    ("enemy", "interdicts"),
    [
        ("place Panther K1 id:g vca:se", True),
        ("place Panther K1 id:g vca:ne", False),
        ("place Panther K1 id:g vca:ne tca:se", True),
        ("place Panther K1 id:g vca:se; mark g stun+1", False),
        ("place Panther K1 id:g vca:se; mark g motion", False),
        ("place Panther K1 id:g vca:se; mark g bmg-disabled; mark g cmg-disabled", False),
        ("place Panther K1 id:g vca:se; mark g bmg-disabled; mark g cmg-disabled; expose g", True),
        ('place "PaK 40" K1 vca:se', True),
        ('place "PaK 40" K1 vca:ne', False),
        ("place 4-4-7 K1 nation:german", True),
        ("place 4-3-6 K1 nation:german", False),
    ],
)
def test_who_interdicts(plain, enemy, interdicts):
    plain(f"terrain K6 woods; {enemy}; place 4-4-7 K4 id:r {RUSSIAN}; mark r broken; mark r dm; start phase:RtPh")
    assert len(plain("rout r K5,K6" + " dice:1,2" * interdicts).rolls) == interdicts


@pytest.mark.parametrize(
    ("dice", "lives", "heat"), [("1,1,1,1", True, True), ("6,5", True, False), ("6,6", False, False)]
)
def test_interdiction_is_a_morale_check_like_any(plain, dice, lives, heat):
    plain(f"terrain K6 woods; place 4-6-7 K1; place 4-4-7 K4 id:r {RUSSIAN}; mark r broken; start phase:RtPh")
    reply = plain(f"rout r dice:{dice}")
    assert ("r" in plain, "A15.1" in reply.rules) == (lives, heat)


@pytest.mark.parametrize(
    ("setting", "surrenders"),
    [
        ("terrain A1 woods", True),
        ("mark g cx", False),
        ("terrain K5 brush", False),
        ("mark g berserk", False),
        ("remove g; place Panther K3 vca:se", False),
        ("put r K4 nation:partisan", False),
    ],
)
def test_a_unit_surrenders_only_to_good_order_infantry_and_with_no_free_way_out(plain, setting, surrenders):
    plain(f"terrain K6 woods; place 4-6-7 K3 id:g; place 4-4-7 K4 id:r {RUSSIAN}; place LMG K4 id:lmg holder:r")
    reply = plain(f"mark r broken; {setting}; start phase:RtPh; next dice:1,2")
    assert ("r" not in plain, "A20.21" in reply.rules, "A20.5" in reply.rules) == (surrenders,) * 3
    assert plain["lmg"].hex == ("K4" if surrenders else "K6")


@pytest.mark.parametrize(("enemy", "surrenders"), [("russian", False), ("british", True)])
def test_the_ss_does_not_surrender_to_russians(plain, enemy, surrenders):
    plain(f'terrain K6 woods; place squad K3 nation:{enemy}; place "SS 6-5-8" K4 id:ss; mark ss broken')
    plain("start phase:RtPh; next dice:1,2")
    assert ("ss" not in plain) == surrenders


def test_a_disrupted_unit_routs_only_if_it_must_and_surrenders_to_an_advance(plain):
    plain(f"terrain K4 woods; place 4-6-7 K2 id:g; place 4-2-6 K4 id:r {RUSSIAN}")
    plain("mark r broken; mark r disrupted; mark r dm; start phase:RtPh")
    plain.refuses("rout r K5", "A19.12")
    plain("next; put g K3")
    assert "r" in plain
    plain("move g K4")
    assert "r" not in plain


def test_a_leader_who_is_lost_for_failure_to_rout_shakes_those_with_him(plain):
    plain(f"place 9-1 K5 id:ldr {RUSSIAN}; place 4-4-7 K5 id:sq {RUSSIAN}; mark ldr broken")
    plain("place 4-6-7 K2; place 4-6-7 H6; place 4-6-7 N6; place 4-6-7 H3; place 4-6-7 N3; place 4-6-7 K8")
    plain("start phase:RtPh; next dice:3,4")
    assert ("ldr" in plain, plain.has("sq", "broken")) == (False, True)


def test_a_crew_that_routs_leaves_its_gun(plain):
    plain('place "PaK 40" K4 id:gun; mark gun-crew broken; mark gun-crew dm')
    assert "leaves gun behind" in plain("start phase:RtPh; rout gun-crew K5").text


@pytest.mark.parametrize(("enemy", "interdicts"), [("K1", True), ("N4", False)])
def test_height_advantage_is_no_cover_from_fire_across_the_slope_that_it_climbs(plain, enemy, interdicts):
    plain(
        f"terrain K5 open level:1; place 4-6-7 {enemy}; place 4-4-7 K4 id:r {RUSSIAN}; mark r broken; start phase:RtPh"
    )
    assert len(plain("rout r K5" + " dice:1,2" * interdicts).rolls) == interdicts


@pytest.mark.parametrize(("hex", "dm"), [("Q5", True), ("R5", False)])
def test_no_gun_forces_a_rout_from_beyond_16_hexes(plain, hex, dm):
    plain(f'place "PaK 40" A5 vca:e; place 4-4-7 {hex} id:r {RUSSIAN}; mark r broken; start phase:AFPh; next')
    assert plain.has("r", "dm") == dm
