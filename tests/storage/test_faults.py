import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.service.desk import Desk
from rules.wrecks.scrounging import Scrounge
from storage import schema, store
from tests.support.tables import Table, entries


def scrounger(*arguments, input=""):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], input=input)


def test_every_commit_is_durable(db):
    with closing(Desk(db)) as desk:
        pragmas = [
            desk.store.database.writer.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous")
        ]
        assert pragmas == ["wal", 2]
        assert schema.stored_version(desk.store.database.writer) == schema.VERSION
    assert db.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("fault", "cure", "saying"),
    [
        ("max_page_count=1", "max_page_count=99999", "disk is full"),
        ("query_only=ON", "query_only=OFF", "read-only"),
    ],
)
def test_a_full_or_read_only_database(bare, fault, cure, saying):
    bare("new")
    secret, rolls = bare.record.secret, "do " + "roll; " * 100
    bare.desk.store.database.writer.execute(f"PRAGMA {fault}")
    bare.refuses(rolls, saying=saying)
    bare("look")
    bare.desk.store.database.writer.execute(f"PRAGMA {cure}")
    assert "rolls 1-100 ·" in bare.send(rolls).text
    assert entries(bare)[1].draw.secret == secret


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ("PRAGMA user_version=99", "newer release"),
        (
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('scrounger', 'later')",
            "newer release",
        ),
        ("DROP TABLE _sqlite_migrations", "not a Scrounger database"),
        (None, "corrupt"),
    ],
)
def test_a_database_that_is_not_ours_to_use_is_left_untouched(db, change, saying):
    scrounger("play", "--db", db, input="new")
    if change:
        with closing(sqlite3.connect(db, isolation_level=None)) as other:
            other.execute(change)
    else:
        db.write_bytes(b"rubbish" * 1000)
    before = db.read_bytes()
    result = scrounger("play", "--db", db, input="roll")
    assert (result.exit_code, result.output.count("\n"), db.read_bytes()) == (1, 1, before)
    assert saying in result.output


@pytest.mark.parametrize("damage", ["UPDATE journal SET entry = '{'", "DELETE FROM journal"])
def test_one_damaged_game_stops_no_other(desk, db, damage):
    for name in ("damaged", "sound"):
        Table(desk, name)("new; place Tiger K5 id:t; start")
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        other.execute(f"{damage} WHERE game = 1 AND seq = 2")
    with closing(Desk(db)) as reopened:
        damaged = Table(reopened, "damaged")
        assert "damaged" in damaged.send("next").text
        assert "damaged" in damaged.send("look").text
        Table(reopened, "sound")("next")
        damaged("new")


def test_the_journal_stands_in_for_a_damaged_snapshot(t, db):
    t("place Tiger K5 id:t; " + "put t K6; put t K7; " * 30)
    with closing(sqlite3.connect(db, isolation_level=None)) as other:
        assert other.execute("UPDATE snapshots SET position = '[1'").rowcount == 1
    assert t.desk.store.load(t.record.id) == t.record


def test_an_unexpected_error_changes_nothing_and_logs_no_secret(panther, monkeypatch, caplog):
    panther("start")
    before = panther.record
    monkeypatch.setattr(Scrounge, "_choose", lambda *_: {}["A HIDDEN".lower()])
    reply = panther.terminal.send("scrounge sq pz dice:1")
    assert (reply.ok, reply.lines[0].text[:20], panther.record) == (False, "Something went wrong", before)
    assert "KeyError" in caplog.text
    assert "a hidden" not in caplog.text


def test_two_processes_on_one_table_see_each_other(db):
    with closing(Desk(db)) as one, closing(Desk(db)) as two:
        a, b = Table(one, "shared"), Table(two, "shared")
        a("new; start")
        b("next")
        assert a("next").state["phase"] == "MPh"


def test_idle_games_are_not_held_in_memory(desk):
    tables = [Table(desk) for _ in range(store.GAMES_IN_MEMORY + 2)]
    for t in tables:
        t("new; place Tiger K5 id:t")
    assert len(desk.store._records) == store.GAMES_IN_MEMORY
    assert "K5" in tables[0]("examine t").text


def test_a_backup_replaces_nothing(db):
    scrounger("play", "--db", db, input="new")
    assert "exists already" in scrounger("backup", db, "--db", db).output
    assert "no database" in scrounger("backup", "copy.db", "--db", "missing.db").output
    assert scrounger("backup", "copy.db", "--db", db).output == "1 game backed up to copy.db.\n"


def test_no_token_is_one_line(db, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    result = scrounger("run", "--db", db)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "DISCORD_TOKEN" in result.output


def test_a_database_that_was_read_only_recovers(db):
    scrounger("play", "--db", db, input="new")
    for suffix in ("-shm", "-wal"):
        db.with_name(db.name + suffix).touch(0o400)
    with closing(Desk(db)) as desk:
        assert {file.stat().st_mode & 0o777 for file in db.parent.glob("games.db*")} == {0o600}
        Table(desk, "main")("roll")


def test_several_processes_can_create_one_database(db):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "play", "--db", db, "--table"]
    players = [subprocess.Popen([*command, str(n)], stdin=subprocess.PIPE, stdout=subprocess.PIPE) for n in range(4)]
    assert all(b"A bare table" in player.communicate(b"new")[0] for player in players)


def test_an_old_sqlite_is_named(db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    result = scrounger("play", "--db", db)
    assert (result.exit_code, result.output.count("\n"), "needs 3.37" in result.output) == (1, 1, True)


def test_a_utf_16_env_file_is_named(db, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    Path(".env").write_text("DISCORD_TOKEN=abc", "utf-16")
    result = scrounger("run", "--db", db)
    assert (result.exit_code, result.output.count("\n"), "UTF-16" in result.output) == (1, 1, True)


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_an_export_to_a_full_disk_leaves_the_earlier_file(t, monkeypatch):
    t("export game.json")
    before = {file: file.read_bytes() for file in Path().glob("*game.json*")}
    monkeypatch.setattr(os, "fsync", disk_full)
    t("place Tiger K5")
    t.refuses("export game.json", saying="No space left")
    assert {file: file.read_bytes() for file in Path().glob("*game.json*")} == before


def test_a_killed_backup_leaves_nothing_behind(db):
    scrounger("play", "--db", db, input="new")
    Path("copies").mkdir()
    script = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from bot.cli import main; main()"
    assert subprocess.run([sys.executable, "-c", script, "backup", "copies/a.db", "--db", db]).returncode == -9
    assert list(Path("copies").iterdir()) == []


def test_a_backup_never_holds_the_pending_secret(bare, db):
    bare("new; roll")
    scrounger("backup", "copy.db", "--db", db)
    assert bare.record.secret.encode() not in Path("copy.db").read_bytes()
