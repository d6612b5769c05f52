"""The SR and FFE in a saved game (C1.3). VASL's counters have a colour, but no side, calibre or mission."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from storage.readers.vasl.counters import VaslCounter


class SavedShell(NamedTuple):
    called: str  # This is the word that `place` takes, such as `SR` or `FFE2`.
    hex: Hex = ""


def shell_shown(counter: VaslCounter) -> SavedShell | None:
    if not (found := re.fullmatch(r"\w+ (?:OBA )?(SR|FFE ?:[12C])", counter.in_view_as)):
        return None
    return SavedShell(re.sub("[ :]", "", found[1]))
