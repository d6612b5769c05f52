"""Only the running bot checkpoints, and what another process erases is still overwritten."""

from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.service.desk import Desk
from storage import database
from tests.support.tables import Table


def stored(db):
    return b"".join(file.read_bytes() for file in db.parent.glob("games.db*"))


@pytest.mark.parametrize("command", ["backup copy.db", "install mine.csv", "erase --channel terminal:old", "play"])
def test_no_other_command_checkpoints_beside_the_bot(desk, db, command):
    Path("mine.csv").write_text("name,weight\nBadger,21\n")
    Table(desk, "old")("new; roll")
    before = db.read_bytes()
    assert CliRunner().invoke(main, [*command.split(), "--db", str(db)], input="new\nforget-me").exit_code == 0
    assert db.read_bytes() == before


def test_only_the_bot_checkpoints_as_it_commits(desk, db):
    with closing(Desk(db)) as other:
        limits = [each.store.database.writer.execute("PRAGMA wal_autocheckpoint").fetchone() for each in (desk, other)]
    assert limits == [(1000,), (0,)]


def test_with_no_bot_the_terminal_overwrites_what_it_erases_at_once(db):
    with closing(Desk(db)) as desk:
        player = Table(desk).user("555666777888999000")
        player("new")
        player("forget-me")
        assert b"555666777888999000" not in stored(db)
        Table(desk)("new")


def test_with_no_bot_the_wal_stays_small(db, monkeypatch):
    monkeypatch.setattr(database, "LARGE_WAL", 100_000)
    with closing(Desk(db)) as desk:
        table, sizes = Table(desk), []
        for command in ["new", *["roll"] * 30]:
            table(command)
            sizes += [file.stat().st_size for file in db.parent.glob("*-wal")]
    assert 50_000 < max(sizes) <= 100_000
