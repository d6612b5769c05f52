"""What is erased is gone from every file."""

import sqlite3
import time
from contextlib import closing

from click.testing import CliRunner

from bot.cli import main
from tests.support.tables import Table

USER = "555666777888999000"


def stored(db):
    return b"".join(file.read_bytes() for file in db.parent.glob("games.db*"))


def erase(db, *options):
    return CliRunner().invoke(main, ["erase", "--db", str(db), *options]).output


def test_forget_me_reaches_notes_and_requests(bare, db):
    one = bare.user("1")
    one(f"new; seat {USER} allied; roll note:<@{USER}>")
    one.refuses(f"seat {USER} referee")
    bare.user(USER)("forget-me")
    assert USER.encode() not in stored(db)
    assert "“someone”" in one("log").text


def test_forget_me_empties_the_wal_once_a_reader_has_finished(bare, db):
    bare.user(USER)("new")
    with closing(sqlite3.connect(db, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        bare.user(USER)("forget-me")
        assert bare.desk.store.database.behind  # The bot goes on trying for as long as this is so.
    assert bare.desk.store.database.catch_up()
    assert USER.encode() not in stored(db)


def test_the_host_erases_by_channel_age_or_user(desk, db):
    for name, days in (("deleted", 0), ("idle", 100), ("live", 0)):
        Table(desk, name).user(USER, at=time.time() - days * 24 * 3600)(f"new; roll note:{name}-note")
    assert erase(db, "--older-than", "90", "--dry-run") == "1 game would be erased.\n"
    assert erase(db, "--older-than", "90") == erase(db, "--channel", "terminal:deleted") == "1 game erased.\n"
    erase(db, "--user", f"<@{USER}>")
    desk.store.database.notice_other_writers()  # The running bot does this every few seconds.
    desk.store.database.catch_up()
    left = stored(db)
    assert [word for word in (USER, "deleted-note", "idle-note", "live-note") if word.encode() in left] == ["live-note"]
    assert Table(desk, "idle").record is None
    assert Table(desk, "live").record.seats == {}
    assert "Give --channel" in erase(db)
    assert "a number" in erase(db, "--user", "somebody")
