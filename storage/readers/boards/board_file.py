"""A board as it comes from a user's file."""

import re
from dataclasses import dataclass

from rules.board.sheet import Sheet
from storage.files import ZIP


@dataclass(frozen=True)
class BoardFile:
    sheet: Sheet
    notes: tuple[str, ...] = ()
    described: bool = False  # The board is described in TOML, and is a whole map by itself.


def is_archive(name: str, blob: bytes) -> bool:
    """Whether the file is a VASL board archive.

    VASL's archives have no extension, though a browser may add one, or a number.
    """
    named = re.fullmatch(r"bd[\w -]+?( ?\(\d+\)| copy)?(\.zip)?", name.lower())
    return bool(named) or (blob.startswith(ZIP) and (b"BoardMetadata.xml" in blob or b"LOSData" in blob))
