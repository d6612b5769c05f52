"""A vehicle's MG whose mount limits its fire, or lengthens its range."""

import pytest


def facing_east(t, type, *orders):
    t(f'place "{type}" K5 id:v vca:L4/L5')
    t("place 4-4-7 M5 id:ahead nation:russian; place 4-4-7 I5 id:behind nation:russian")
    t("; ".join([*orders, "start phase:PFPh"]))
    return t


def test_a_rear_aamg_does_not_fire_into_the_vca(plain):
    facing_east(plain, "SPW 251/sMG", "mark v ce").refuses("fire v ahead weapon:aamg", saying="VCA")
    assert [plain(f"aim v {at} weapon:mg").answer["fp"] for at in ("ahead", "behind")] == [7, 3]
    assert "Left to you" not in plain("fire v ahead weapon:mg dice:6,5").text


def test_a_stugs_shielded_aamg_turns_with_the_hull(plain):
    facing_east(plain, "StuG IIIG", "mark v ce")
    assert [plain(f"aim v {at} weapon:aamg").answer["drm"] for at in ("ahead", "behind")] == [0, 5]


def test_a_remote_aamg_fires_only_while_bu(plain):
    facing_east(plain, "StuG IIIG (L)")("aim v behind weapon:aamg; end; new ground:plain dice:table")
    facing_east(plain, "StuG IIIG (L)", "mark v ce")
    plain.refuses("fire v behind weapon:aamg", saying="BU")


@pytest.mark.parametrize(("hex", "fp"), [("AA5", 7), ("BB5", 3.5)])
def test_the_cmg_of_a_smg_halftrack_has_a_normal_range_of_16(plain, hex, fp):
    facing_east(plain, "SPW 251/sMG", "mark v ce", f"put ahead {hex}")
    assert plain("aim v ahead weapon:cmg").answer["fp"] == fp
