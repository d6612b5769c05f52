"""Fires in an export, and on the map."""

import pytest
from msgspec.structs import replace

from bot.views.hexes import figures_of, survey
from bot.views.map.picture import draw_map
from rules.board.location import Location
from rules.core.refusal import Refused
from rules.engine.fires import Fires
from storage.readers.position import check_position
from tests.support.tables import Table
from tests.support.turns import next_turn


@pytest.fixture
def burning(plain):
    plain("terrain K5 woods; blaze K5 flame; start phase:CCPh")
    next_turn(plain, "6,6,1")
    plain("blaze K5 flame; blaze K6")
    return plain


def test_fires_survive_an_export(burning, desk):
    burning("export game.json")
    other = Table(desk)
    other("new; import game.json")
    assert other.game.fires == Fires({"K5": 2}, {"K5": 1}, {"K6": "RPh"}, gusts_toward=0)


@pytest.mark.parametrize(
    "changes",
    [
        {"fires": Fires({"K55": 1})},
        {"fires": Fires({"K5": 0})},
        {"fires": Fires({"K5": 1000})},
        {"fires": Fires({"K6": 1})},
        {"fires": Fires({"K5": 1}, {"K5": 2})},
        {"fires": Fires(new_blazes={"K5": "RPh"})},
        {"fires": Fires(gusts_toward=6)},
        {"residual": {"K55": 2}},
    ],
)
def test_an_export_with_fires_that_could_not_be_is_refused(burning, changes):
    with pytest.raises(Refused):
        check_position(replace(burning.game, **changes))


def test_the_map_shows_a_flame(burning):
    assert draw_map(burning.game, "K5") != draw_map(replace(burning.game, fires=Fires()), "K5")


def test_a8_2_a_hex_shows_its_residual_fp(plain):
    game = replace(plain.game, residual={"K5": 4})
    assert [figures_of(game, Location(hex))["residual"] for hex in ("K5", "K6")] == [4, 0]
    assert survey(game, Location("K5"))[-1].rules == ("A8.2",)
