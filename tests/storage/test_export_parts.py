"""An export that is too large for one file comes in parts, and loses nothing."""

import gzip
import json
from pathlib import Path

from bot.terminal import script
from tests.support.exports import long_notes, unpacked
from tests.support.tables import Table


def test_the_parts_hold_the_whole_log_and_the_first_imports(bare, desk, monkeypatch):
    bare("new; place Tiger K5 id:t" + long_notes(40))
    bare("export whole.json")
    whole = unpacked(Path("whole.json").read_bytes())
    limit = len(gzip.compress(json.dumps(whole | {"log": []}).encode())) + 200
    monkeypatch.setattr(script, "MAX_FILE", limit)
    assert "comes in 2 parts" in bare("export game.json").text
    first, second = (Path(f"game-part-{number}-of-2.json").read_bytes() for number in (1, 2))
    assert max(len(first), len(second)) <= limit
    assert unpacked(first) | {"log": unpacked(second)["log"]} == whole

    other = Table(desk)
    other("new")
    other.refuses("import game-part-2-of-2.json", saying="Part 1 has the position")
    other("import game-part-1-of-2.json")
    assert "K5" in other("examine t").text
