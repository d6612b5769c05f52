"""What release 3 stored opens whole. The files in tests/frozen/3.0 were made by that release: never edit them.

For each game, expected.json has the state and the end of the log, as that release gave them to each seat.
"""

import json
import shutil
from contextlib import closing

import pytest

from bot.service.desk import Desk
from storage.readers.export import read_export
from storage.verify import verify
from tests.support.paths import FROZEN
from tests.support.self_play import seeded_dice
from tests.support.tables import Table

RELEASE = FROZEN / "3.0"
EXPECTED = json.loads((RELEASE / "expected.json").read_text("utf-8"))


@pytest.fixture
def stored(db):
    shutil.copy(RELEASE / "games.db", db)
    with closing(Desk(db)) as desk, seeded_dice("release 3"):
        yield lambda name: Table(desk, name)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_seat_sees_the_log_and_the_position_as_before(stored, name):
    t = stored(name)
    for seat, before in EXPECTED[name].items():
        assert {"log": t(f"as {seat}; log 40").text, "state": t.last.state} == before


@pytest.mark.parametrize("name", EXPECTED)
def test_each_export_verifies_and_brings_its_counters_back(stored, name):
    path = RELEASE / f"{name}.json"
    assert verify(read_export(path.read_bytes()))
    seat, before = next(iter(EXPECTED[name].items()))
    assert stored(None)(f'new; import "{path}"; as {seat}; look').state["counters"] == before["state"]["counters"]


def test_a_secret_set_up_goes_on(stored):
    assert stored("set-up")("as all; auto; start").state["phase"] == "RPh"


def test_a_card_is_played_to_its_verdict(stored):
    t = stored("card")
    t("as all")
    for _ in range(7):
        if t("auto").state["winner"]:
            break
    assert t.last.state["winner"]


def test_a_company_keeps_its_refit_and_goes_on_to_its_next_battle(stored):
    t = stored("company")
    t.refuses("refit scrounge", saying="done already")
    assert t("refit rest; next").state["winner"] is None


def test_the_card_is_still_read(stored):
    t = stored(None)
    t(f'new; import "{RELEASE / "card.toml"}"')
    assert len(t.counters(group="riders")) == 12
