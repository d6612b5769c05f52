"""Snap Shots (A8.15)."""

import pytest


@pytest.fixture
def street(plain):
    """E5 looks straight along the hexside between H4 and H5. It is still set-up."""
    plain("place 4-6-7 E5 id:sq nation:german; place 6-2-8 H4 id:r")
    return plain


def crossing(t, script=""):
    return t(f"{script and script + '; '}start side:allied phase:MPh; move r H5")


def test_a8_15_ex_it_is_area_fire_with_no_tem_and_no_drm_for_moving(street):
    crossing(street, "terrain H5 stone-building")
    figures = (street(f"aim sq r {option}").answer for option in ("", "snap"))
    assert [(each["fp"], each["drm"]) for each in figures] == [(4, 2), (2, 0)]


def test_a8_223_it_leaves_no_residual_fp(street):
    crossing(street)
    assert street("fire sq r snap dice:6,5; look H5").answer["residual"] == 0
    assert street.has("sq", "first-fire")


@pytest.mark.parametrize(("woods", "seen"), [("F5", True), ("G5", False)])
def test_it_needs_the_whole_hexside_but_not_the_hex(street, woods, seen):
    crossing(street, f"terrain {woods} woods")
    street.refuses("aim sq r", "A6.1")
    assert street.send("aim sq r snap").ok == seen


def test_the_hex_entered_can_hide_its_own_hexside(street):
    crossing(street, "terrain H5 woods; put sq H8")
    street.refuses("aim sq r snap", "A6.1")


@pytest.mark.parametrize(
    ("script", "drm"),
    [
        ("hexside G5 H4 wall", 2),
        ("hexside H5 I5 wall", 0),
        ("terrain G5 brush", 1),
        ("terrain H4 open level:1; terrain H5 open level:1", 1),
        ("terrain H5 stone-rubble; put sq H8", 3),
    ],
)
def test_what_it_crosses_on_the_way_counts(street, script, drm):
    crossing(street, script)
    assert street("aim sq r snap").answer["drm"] == drm


def test_a_firer_has_one_for_each_hexside(street):
    crossing(street, "terrain H5 woods; place MMG E5 id:mg holder:sq")
    street("fire mg r snap drm:9 dice:1,5; aim mg r")
    street.refuses("aim mg r snap", "A8.15")


def test_it_is_only_at_a_step_into_a_hex_and_never_by_ordnance(street):
    street("place PzIVH E5 id:pz vca:e; start side:allied phase:MPh")
    street.refuses("aim sq r snap", "A8.15")
    assert street("move r H5; aim pz r snap weapon:mg").answer["fp"] == 4
    street.refuses("aim pz r snap", "A8.15")


def test_the_game_stops_for_it_and_offers_it(street):
    street("terrain F5 woods; start side:allied phase:MPh; as allied; move r H5,H6")
    assert street["r"].hex == "H5"
    assert street("as axis; targets sq").answer["commands"] == ["fire sq r snap"]


@pytest.mark.parametrize(("option", "stops_in"), [("snap", "H5"), ("", "H6")])
def test_a_watch_takes_one_only_if_told(street, option, stops_in):
    street(f"terrain F5 woods; start side:allied phase:MPh; as axis; watch sq hexes:H5 {option}; away")
    street("as allied; move r H5,H6")
    assert street["r"].hex == stops_in


def test_a_concealed_defender_that_sees_the_hexside_stops_the_game_though_it_is_a_dummy(street):
    street("remove sq; terrain E5 brush; place dummy E5 nation:german; terrain F5 woods; start side:allied phase:MPh")
    street("as allied; move r H5,H6")
    assert street["r"].hex == "H5"


def test_it_is_halved_again_at_a_concealed_mover(street):
    street("terrain H4 brush; terrain H5 brush; mark r concealed; start side:allied phase:MPh")
    assert street("as allied; move r H5 assault; as axis; aim sq H5 snap").answer["fp"] == 1
