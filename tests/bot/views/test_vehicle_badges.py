import pytest

from bot.views.map.faces import badges_of


@pytest.mark.parametrize(
    ("script", "badges"),
    [
        ("place T-70 K5 id:v", []),
        ("place T-70 K5 id:v; mark v radioless", ["NO RAD"]),
        ("place T-70 K5 id:v; mark v captured", ["CAPT"]),
        ("place Blitz K5 id:v; place PaK-38 K5 id:gun; load gun v", ["TOW"]),
    ],
)
def test_a_vehicle_shows_what_limits_its_moves(plain, script, badges):
    plain(script)
    assert badges_of(plain.game, plain.game.find("v")) == badges
