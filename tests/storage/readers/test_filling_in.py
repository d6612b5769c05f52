"""A second import or install gives a known type the figures that it lacks."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from rules.units.columns import read_type
from tests.support.listings import listing, ordnance
from tests.support.saves import vehicle, vsav

OLD = "name,nation,weight,drive,gun,cs,mp,size\nBadger,italian,20,tracked,75L,5,14,0\n"


@pytest.fixture(autouse=True)
def files(db):
    Path("old.csv").write_text(OLD)
    Path("new.csv").write_bytes(listing({}))
    Path("more.csv").write_bytes(listing({}, {"name": "Vole <i>LT</i>", "piece": "vole"}))


def install(db, file):
    return CliRunner().invoke(main, ["install", file, "--db", str(db)]).output


def test_an_import_during_play_fills_gaps_but_adds_no_type(t):
    t("import old.csv; place Badger K5 id:b; start")
    reply = t("import more.csv")
    assert "missing figures for 1" in reply.text
    assert "left out 1 vehicle type" in reply.text
    assert "†" not in reply.text
    assert list(t.game.types) == ["Badger"]
    for type in (t.game.types["Badger"], t.game.find("b").figures):
        assert (type.weight, type.hull_af) == (20, (6, 4, 4))


def test_an_import_answers_an_action_that_waits_for_a_figure(t):
    Path("old.csv").write_text("name,nation,armor,drive\nBadger,italian,closed,tracked\n")
    t("import old.csv; place Badger K5 id:b hidden; mark b motion; start phase:MPh; next")
    Path("a.vsav").write_bytes(vsav())
    t.refuses("import a.vsav", saying="not finished yet")
    t("import new.csv")
    assert (t.game.interrupted, t.game.phase) == (None, "DFPh")


def test_the_action_that_waited_takes_its_dice_from_the_import(t):
    Path("old.csv").write_text("name,nation,armor,drive\nBadger,italian,closed,tracked\n")
    t("import old.csv; place Badger Q7 id:b hidden nation:british; dump Q7 Wespe id:d; start")
    t("as axis; eliminate d burn dice:6,6; as allied")
    t.refuses("import new.csv", saying="explosion DR")
    assert t("import new.csv dice:6,6,6,6").rolls[0]["faces"] == [6, 6]
    assert "d" not in t


def test_a_counter_under_vasls_name_for_its_type_is_filled_too(t):
    Path("a.vsav").write_bytes(vsav(vehicle("Brock", "it")))
    Path("old.csv").write_text("name,nation,weight,aka\nBadger,italian,20,Brock\n")
    t("import a.vsav; import old.csv; import new.csv")
    (counter,) = t.game.counters.values()
    assert (counter.figures.weight, counter.figures.hull_af) == (20, (6, 4, 4))


def test_a_namesake_of_another_nation_takes_nothing(t):
    Path("old.csv").write_text(OLD.replace("italian", "french"))
    t("import old.csv; place Badger K5 id:b; import new.csv")
    assert t.game.find("b").figures.lacks("hull_af")


def test_a_second_install_reaches_a_running_bot_and_an_import_its_counters(t, db):
    install(db, "old.csv")
    t("place Badger K5 id:early")
    assert "missing figures for 1 type" in install(db, "new.csv")
    t("place Badger K6 id:late; start")
    early, late = (t.game.find(id).figures for id in ("early", "late"))
    assert (early.known.hull_af, late.hull_af, late.weight) == (None, (6, 4, 4), 20)
    t("import new.csv")
    assert t.game.find("early").figures == late
    assert not t.game.types
    assert "missing" not in install(db, "new.csv")


def test_a_reply_counts_gun_types(t):
    Path("guns.csv").write_bytes(ordnance({}, {"name": "Wasp"}))
    assert "2 Gun types came in" in t("import guns.csv").text


@pytest.mark.parametrize(("nation", "mp"), [("american", 36), ("italian", None)])
def test_a_type_that_was_installed_before_it_was_shipped_keeps_its_name_and_figures(bare, nation, mp):
    bare.desk.store.install([read_type("M8", {"nation": nation, "weight": "9", "aka": "M8 AC"})])
    bare('new; place "M8 AC" K5 id:car')
    (car,) = bare.game.called("car")
    assert (car.nation, car.figures.known.weight, car.figures.known.mp) == (nation, 9, mp)
