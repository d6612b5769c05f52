"""Each option of a vehicle's or Gun's shot has its effect, or is refused. A figure is asked for only if needed."""

from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from rules.fire.commands.planning import plan_shot
from rules.fire.line.fire_options import FireOptions
from rules.units.vehicle_type import MissingFigure


@pytest.fixture
def range_day(duel):
    duel('place "FlaK 38" K3 id:gun vca:se; place 4-4-7 K6 id:sq nation:russian; place ZIS-5 L6 id:truck')
    duel("place M4 O5 id:m4 vca:w; start phase:PFPh")
    return duel


@pytest.mark.parametrize("verb", ["fire", "aim"])
@pytest.mark.parametrize(
    ("shot", "option"),
    [
        ("pz sq tk:12", "tk"),
        ("pz truck tk:12", "tk"),
        ("pz t34 area tk:12", "tk"),
        ("pz t34 depletion:5", "depletion"),
        ("pz t34 ammo:smoke depletion:2", "depletion"),
        ("gun sq supply:none", "supply"),
        ("pz sq weapon:cmg tk:12", "tk"),
        ("gun sq weapon:ife depletion:5", "depletion"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(range_day, verb, shot, option):
    range_day.refuses(f"{verb} {shot}", saying=option)


@pytest.mark.parametrize("option", ["tk:12", "drm:1", "immobilize", "depletion:4"])
def test_a_shot_with_no_target_refuses_what_needs_one(t, option):
    t("place PzKpfwIVH K5 id:pz; start phase:PFPh")
    t.refuses(f"fire pz {option} dice:3,4", saying=f"no use for `{option.partition(':')[0]}`")


def test_a_cluster_is_only_for_canister(plain):
    plain('place "M3A1 37mm AT Gun" K2 id:gun vca:se; place 4-6-7 K3 id:sq; start side:allied phase:PFPh')
    plain.refuses("fire gun sq cluster:K4,K5 dice:2,3", "C8.4")


@pytest.mark.parametrize(
    ("unknown", "ammo", "asks"),
    [
        ("ammo", None, False),
        ("ammo", "he", False),
        ("ammo", "smoke", True),
        ("no_he", None, False),
        ("no_he", "he", True),
    ],
)
def test_an_ammunition_figure_is_asked_for_only_by_a_round_that_needs_it(duel, unknown, ammo, asks):
    duel("start phase:PFPh")
    game = duel.game
    pz = replace(game.find("pz"), figures=game.find("pz").figures.updated(**{unknown: None}))
    shot = plan_shot(
        replace(game, counters=game.counters | {pz.serial: pz}), [pz], game.find("t34"), ["ma"], FireOptions(ammo), None
    )
    with pytest.raises(MissingFigure, match=unknown) if asks else nullcontext():
        assert not list(shot.refusals())
        assert shot.explain().data["range"] == 7
