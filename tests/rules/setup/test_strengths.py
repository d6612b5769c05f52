"""Infantry that the chart lacks."""

import pytest

from rules.units.ratings import rating_of
from tests.support.tables import Table


def rating(t, id):
    return rating_of(t.game.find(id), t.game.battle)


def test_a_nation_borrows_no_other_nations_row(t):
    assert "HS 1-3-6" in t("place 3-4-6 K5 id:it nation:swedish").text
    t("place 3-4-6 K6 id:us nation:american; place 3-4-6 K5 id:half nation:swedish kind:half-squad")
    assert [(t[id].type, rating(t, id).broken_morale) for id in ("it", "us", "half")] == [
        ("squad", 6),
        ("half-squad", 7),
        ("half-squad", 5),
    ]


def test_it_is_replaced_and_reduced_by_the_defaults(plain):
    plain("place 3-4-7 K5 id:sq nation:swedish; army allied elr:1; start; check sq dice:5,5")
    assert (plain["sq"].type, plain["sq"].strength) == ("squad", "3-4-6")
    plain("check sq dice:4,3")
    assert (plain["sq"].type, plain["sq"].strength) == ("half-squad", "1-3-6")


def test_defined_figures_serve_earlier_later_and_reduced_units(plain):
    plain("place 3-4-7 K5 id:old nation:italian; define 3-4-7 nation:italian half_squad:2-2-7")
    plain("define 3-4-7 nation:italian broken_morale:5; define 2-2-7 nation:italian kind:hs broken_morale:3")
    plain("place 3-4-7 K6 id:new side:axis")
    assert [(rating(plain, id).broken_morale, rating(plain, id).reduces_to) for id in ("old", "new")] == [
        (5, "2-2-7")
    ] * 2
    plain("mark new broken; start; check new dice:3,3")
    assert (plain["new"].type, rating(plain, "new").broken_morale) == ("half-squad", 3)


def test_defined_figures_survive_an_export(t, desk, db):
    t("define 3-4-7 nation:italian broken_morale:5; place 3-4-7 K5 nation:italian; export")
    other = Table(desk)
    other(f"new; import {next(db.parent.glob('*.json')).name}; place 3-4-7 K6 nation:italian")
    assert [rating(other, id).broken_morale for id in ("sq1", "sq2")] == [5, 5]


def test_figures_for_hidden_units_are_secret(t):
    t("as axis; place 3-4-7 K5 id:sq nation:italian hidden; define 3-4-7 nation:italian broken_morale:5")
    assert rating(t, "sq").broken_morale == 5
    assert not t.game.types
    assert "3-4-7" not in t("as allied; log").text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("place 3-4-9 K5", "nation"),
        ("place 9-1 K5 kind:squad", "cannot be a squad"),
        ("place Panther K5 kind:crew", "kind is for Infantry"),
        ("define 3-4-7 broken_morale:5", "nation"),
        ("define 4-6-7 nation:german broken_morale:5", "in my chart"),
        ("define 3-4-7 nation:italian weight:4", "no weight"),
        ("define 3-4-7 nation:italian replaced_by:9-1", "replaced_by"),
        ("define 1-3-7 nation:italian replaced_by:split", "replaced_by"),
        ("define 1-3-7 nation:italian half_squad:1-2-7", "for a squad"),
        ("define 3-4-7 nation:italian half_squad:few", "like 1-3-7"),
        ("define Badger broken_morale:5", "Only Infantry"),
    ],
)
def test_refusals(t, command, cause):
    t.refuses(command, saying=cause)


@pytest.mark.parametrize(
    ("unit", "armed", "unarmed"),
    [
        ("4-6-7 K5 nation:german", "2-3-6", "2-4-7"),
        ("3-4-7 K5 nation:italian", "1-2-6", "1-3-7"),
        ("3-4-7 K5 nation:swedish side:axis", "1-3-6", "1-3-7"),
        ("4-4-7 K5 nation:finnish", "2-2-5", "2-3-7"),
        ("squad K5 nation:german", None, None),
    ],
)
def test_half_of_a_squad_is_rearmed(t, unit, armed, unarmed):
    t("define 2-2-5 nation:finnish quality:conscript; place Panther K5 id:pz wreck")
    t(f"place {unit} id:sq; mark sq unarmed; start; scrounge sq pz dice:1")
    assert (t["sq-a"].strength, t["sq-b"].strength) == (armed, unarmed)


@pytest.mark.parametrize(("was", "becomes"), [("2-4-8", "2-3-6"), ("2-2-8", "2-2-8")])
def test_a_half_squad_is_rearmed_as_conscripts_but_a_crew_is_not(t, was, becomes):
    t(f"place Panther K5 id:pz wreck; place {was} K5 id:unit nation:german; mark unit unarmed")
    t("start; scrounge unit pz dice:1")
    assert t["unit"].strength == becomes
