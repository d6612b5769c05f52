"""Input past a stated limit is refused at once. The benchmark measures what it costs at the limit."""

import json
from pathlib import Path

from bot.commands import asking, rolling
from rules.engine.limits import MAX_IN_A_HEX, MAX_SUPPLIES
from storage.export import make_export, write_export
from storage.readers.export import read_export
from storage.verify import verify
from tests.support.saves import pixel, vehicle, vsav
from tests.support.tables import entries


def test_the_counters_in_a_hex(t):
    t("place Jeep K5; " * MAX_IN_A_HEX + "place Jeep K4 id:late")
    for command in ("place Jeep K5", "dump K5 SU-152", "put late K5"):
        t.refuses(command, saying="at most 100 counters")
    t("start side:allied phase:MPh")
    t.refuses("ruling move late K5 reason:squeeze", saying="at most 100 counters")


def test_a_save_is_held_to_the_same_limit(t):
    Path("a.vsav").write_bytes(vsav(*[vehicle("PzKw VIE", at=pixel("K5"))] * (MAX_IN_A_HEX + 1), boards=["4"]))
    t.refuses("import a.vsav", saying="at most 100 counters")


def test_the_supplies_in_a_game(t):
    t("dump K5 SU-152; " * MAX_SUPPLIES + "place ZIS-5 A1 id:truck")
    t.refuses("dump K6 SU-152", saying="at most 50")
    t.refuses("supply truck SU-152", saying="at most 50")


def test_the_commands_in_a_do(t):
    t.refuses("do " + "place Jeep K5; " * 101, saying="100 commands")
    t.refuses("do " + "look; " * 21, saying="20 questions")


def test_the_lines_of_a_do(t, monkeypatch):
    monkeypatch.setattr(asking, "MAX_LINES", 2)
    assert t('do "wind heavy; wind none; wind heavy; wind none"').answer["stopped"] == "wind none"
    assert t.game.wind == "heavy"


def test_the_commands_in_an_order(t):
    order = f'[[orders]]\nphase = "RPh"\ncommands = {json.dumps(["wind heavy"] * 101)}'
    Path("mine.toml").write_text(f'title = "Gales"\n{order}')
    t.refuses("import mine.toml", saying="limit of 100 commands")


def test_onlookers_cannot_swamp_the_record(bare, monkeypatch):
    monkeypatch.setattr(rolling, "MAX_ONLOOKERS_ROLLS", 3)
    bare.user("1")("new")
    assert "no part of the game's record" in bare.user("9")("roll; " * 5).text
    bare.user("1")("roll")
    assert bare.record.tally.rolled == 4


def test_an_export_that_is_too_large_is_packed_and_still_verifies(bare):
    bare("new; " + "roll count:100; " * 30)
    export = make_export(bare.record, entries(bare)[::-1], frozenset({"axis", "allied"}))
    packed = write_export(export, 20_000)
    assert len(packed) <= 20_000 < len(write_export(export))
    assert verify(read_export(packed)) == verify(export)
