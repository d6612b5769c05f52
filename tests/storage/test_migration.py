"""What a released version stored opens whole. The files in tests/frozen were made by that release: never edit them."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.service.desk import Desk
from rules.engine.game import Game
from storage import schema
from storage.faults import StorageFault
from storage.readers.export import read_export
from storage.verify import verify
from tests.support.paths import FROZEN
from tests.support.tables import Table

IN_PLAY = FROZEN / "1.0-in-play"
EXPECTED = json.loads((IN_PLAY / "expected.json").read_text("utf-8"))


@pytest.fixture
def old(db):
    shutil.copy(IN_PLAY / "games.db", db)
    with closing(Desk(db)) as desk:
        yield lambda name: Table(desk, name)


def stored_and_imported(old, name):
    imported = old(f"{name}, imported")
    imported(f'new dice:table; import "{IN_PLAY / name}.json"')
    return old(name), imported


RELEASE_1_KEYS = ("kind", "type", "side", "nation", "hex", "markers", "vca", "tca", "mp_spent", "pp", "holder")


def with_only(keys, counters):
    """The counters with only the keys that a release had. Those that they have gained since must be empty."""
    assert not any(value for counter in counters.values() for key, value in counter.items() if key not in keys)
    return {id: {key: counter[key] for key in keys} for id, counter in counters.items()}


def as_released(state):
    """The state as release 1 gave it."""
    counters = with_only(RELEASE_1_KEYS, state["counters"])
    return {key: state[key] for key in ("turn", "side", "phase")} | {"counters": counters}


def as_in_release_2(state):
    return state | {"counters": with_only((*RELEASE_1_KEYS, "strength"), state["counters"])}


def verified(t):
    t("export again.json")
    return verify(read_export(Path("again.json").read_bytes()))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_seat_sees_the_log_and_the_position_as_before(old, name):
    t = old(name)
    for seat, before in EXPECTED[name].items():
        assert {"log": t(f"as {seat}; log 999").text, "state": as_released(t.last.state)} == before
    assert as_released(stored_and_imported(old, name)[1]("look").state) == EXPECTED[name]["all"]["state"]


@pytest.mark.parametrize("name", EXPECTED)
def test_undo_reaches_back_across_the_migration(old, name):
    t = old(name)
    t("place squad A1 nation:german")
    while t.send("undo").ok:
        pass
    assert t.last.text == "There is nothing to take back."
    assert (t.game.turn, len(t.counters())) == (1, 3 if name == "scenario" else 0)


def test_a_move_and_a_push_go_on(old):
    for t in stored_and_imported(old, "mid-move"):
        assert t.game.find("ht").path[-2:] == ["K5", t("look").state["counters"]["ht"]["hex"]]
        t("tokill ht 1 dice:4,5; move ht K3; next")
        assert ("w" in t, t["sq"].hex, t["ht"].mp_spent) == (False, "K3", 5)


def test_the_clocks_run_out_on_time(old):
    for t in stored_and_imported(old, "clocks"):
        t.pass_player_turns(2, "3,3,3,3")
        assert t.has("su", "low-ammo")
        t.pass_player_turns(1, "3,3,3,3")
        assert (t.has("su", "low-ammo"), t.has("gaz", "ammo-supply")) == (False, False)
        t.pass_player_turns(4)
        assert t.has("gaz", "ammo-supply")


def test_secrets_stay_secret_and_old_and_new_dice_verify_together(old):
    t = old("hidden")
    seal = t("as axis; roll").text.splitlines()[-1].strip("[]")
    assert verified(t)[-1] == seal
    assert not {"ambush", "sniper"} & set(Path("again.json").read_text("utf-8").replace('"', " ").split())
    t("as all")
    assert verified(t)[0].startswith("5 rolls checked")
    assert verify(read_export((IN_PLAY / "hidden.json").read_bytes()))[0].startswith("4 rolls checked")


def test_a_reveal_opens_what_was_done_in_play_before_the_migration(old):
    log = old("hidden")("as allied; unmark ambush hidden; as axis; log 99").text
    assert ("marked bogged" in log, "ma-malfunctioned" in log, "sniper" in log) == (True, False, False)


def test_a_scenario_is_played_out(old):
    volley = "fire anton dice:5,5; fire berta dice:5,5"
    for t in stored_and_imported(old, "scenario"):
        t(f"next to:DFPh; {volley}")
        for path in ("L5,K6", "K5,L4"):
            t(f"next to:MPh; move opel {path}; next to:AFPh; {volley}; next to:DFPh; {volley}")
        assert "Victory" in t("next to:PFPh; fire anton dice:5,5").text


def test_a_request_can_still_be_answered(old):
    assert "Taken back" in old("request")("as allied; agree request:1").text


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()


def test_a_failed_migration_leaves_the_file_as_it_was(db, monkeypatch):
    def convert_and_fail(database):
        convert(database)
        raise sqlite3.OperationalError

    shutil.copy(IN_PLAY / "games.db", db)
    convert, before = schema.version2.convert_database, db.read_bytes()
    monkeypatch.setattr(schema.version2, "convert_database", convert_and_fail)
    with pytest.raises(StorageFault):
        Desk(db)
    assert db.read_bytes() == before


def test_a_killed_migration_leaves_the_games_as_they_were(db):
    shutil.copy(IN_PLAY / "games.db", db)
    before = dump(db)
    script = f"""
import os, pathlib
from storage import schema, store
convert = schema.version2.convert_database
def convert_and_die(database):
    database.execute("PRAGMA cache_size=1")  # What it changes spills to the disk.
    convert(database)
    os.kill(os.getpid(), {signal.SIGKILL})
schema.version2.convert_database = convert_and_die
store.Store(pathlib.Path({str(db)!r}))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGKILL
    assert dump(db) == before
    with closing(Desk(db)) as desk:
        assert as_released(Table(desk, "clocks")("look").state) == EXPECTED["clocks"]["all"]["state"]


def test_a_field_that_this_release_does_not_know_is_an_error(t):
    t("place Tiger K5 id:t")
    position = json.loads(msgspec.json.encode(t.game))
    for part in (position, position["counters"]["1"], position["counters"]["1"]["figures"]["known"]):
        part["morale"] = 8
        with pytest.raises(msgspec.ValidationError, match="morale"):
            msgspec.json.decode(json.dumps(position), type=Game)
        del part["morale"]


def test_what_release_1_stored_opens_and_plays_on(db):
    """Each release that changes a format adds its own files to tests/frozen, and never edits the others."""
    frozen = FROZEN / "1.0.db"
    shutil.copy(frozen, db)
    state = json.loads(frozen.with_suffix(".state.json").read_text("utf-8"))
    assert verify(read_export(frozen.with_suffix(".json").read_bytes()))
    with closing(Desk(db)) as desk:
        stored, imported = Table(desk, "main"), Table(desk)
        imported(f'new; import "{frozen.with_suffix(".json")}"')
        for t in (stored, imported):
            assert as_released(t("look").state) == state
            t.pass_player_turns(4)
            assert not t.has("su", "low-ammo")
            t("log 999; stats")
            assert verified(t)
        while stored.send("undo").ok:
            pass
        assert (stored.last.text, stored.counters()) == ("There is nothing to take back.", [])
        assert Table(desk)(f'new; import "{frozen.with_suffix(".toml")}"; next to:DFPh').state["phase"] == "DFPh"
        assert "Step 2 of 7" in Table(desk, "tutorial")("scrounge sq t34").text


def test_a_release_1_script_that_says_at_still_opens_and_runs(bare, tmp_path):
    (tmp_path / "old.toml").write_text(
        """title = "Old"\nplayer = "axis"\ncounters = [{type = "Tiger", id = "t", hex = "K5"}]
        orders = [{phase = "DFPh", side = "axis", commands = ["eliminate t at:K5 no-survivors"]}]"""
    )
    assert bare("new; import old.toml; next to:DFPh").state["counters"]["t"]["kind"] == "wreck"


@pytest.fixture
def release_2(db):
    shutil.copy(FROZEN / "2.0.db", db)
    with closing(Desk(db)) as desk:
        yield desk, json.loads((FROZEN / "2.0.state.json").read_text("utf-8"))


def test_release_2s_wait_plot_and_watch_open_and_play_on(release_2):
    desk, states = release_2
    assert verify(read_export((FROZEN / "2.0.json").read_bytes()))
    stored, imported = Table(desk, "main"), Table(desk)
    imported(f'new; import "{FROZEN / "2.0.json"}"')
    for t in (stored, imported):
        assert {seat: as_in_release_2(t(f"as {seat}").state) for seat in states["main"]} == states["main"]
        assert t("as axis; plot").answer["commands"] == ["move pz K7", "move b W8", "next"]
        assert "ambush fires" in t("as allied; pass all").text
        assert verified(t)


def test_release_2s_campaign_opens_and_plays_on(release_2):
    desk, states = release_2
    stored, fresh = Table(desk, "campaign"), Table(desk)
    assert as_in_release_2(stored("look").state) == states["campaign"]
    fresh(f'new; import "{FROZEN / "2.0.toml"}" play:axis')
    for t in (stored, fresh):
        while not t.last.state["winner"]:
            t("auto")
        assert len(t.game.campaign.results) == 2
