"""Boards that an earlier release installed."""

import msgspec
import pytest

from rules.board.sheet import Sheet
from storage.readers.boards.archive import read_archive
from tests.support.archives import archive


@pytest.mark.parametrize("old", [True, False])
def test_a_game_that_takes_an_old_board_is_told_once_what_it_lacks(bare, desk, old):
    sheet = read_archive(archive("04")).sheet
    fields = msgspec.msgpack.decode(sheet.packed)
    desk.store.boards.install([Sheet.unpack(msgspec.msgpack.encode(fields[:-1])) if old else sheet])
    assert ("earlier release" in bare("new boards:4").text) == old
    assert "earlier release" not in bare("ground boards").text
