"""Rules that go by Location keep apart the counters on two floors of one hex. No command puts one upstairs."""

import pytest
from msgspec.structs import replace

from rules.board.location import Location
from rules.core.sides import ALL_SEATS
from rules.engine.play import Play
from rules.fire.line.line_of_fire import LineOfFire
from rules.melee.holding import held
from rules.melee.upkeep import Fight, fights
from rules.movement.stacking import excess_squads
from rules.sight.discovery import enter
from rules.turn.reactions import react

GROUND, UPSTAIRS = Location("K5"), Location("K5", 1)


def upstairs(t, *names):
    play = Play(t.game, None, ALL_SEATS, {})
    for name in names:
        play.shift(play.game.find(name), UPSTAIRS)
    return play


@pytest.fixture
def house(plain):
    plain("terrain K5 stone-building; place 4-6-7 K5 id:g nation:german; place 4-4-7 K5 id:r nation:russian")
    return plain


@pytest.mark.parametrize(("above", "fought_on"), [((), [0]), (("r",), []), (("g", "r"), [1])])
def test_close_combat_and_melee_need_one_location(house, above, fought_on):
    play = upstairs(house, *above)
    assert [step.floor for step in fights(play) if isinstance(step, Fight)] == fought_on
    assert held(play.game, play.game.find("g")) == bool(fought_on)


@pytest.mark.parametrize(("above", "excess"), [((), 1), (("g",), 0)])
def test_stacking_is_by_location(house, above, excess):
    house("; ".join(f"place 4-6-7 K5 id:{id} nation:german" for id in "abc"))
    assert excess_squads(upstairs(house, *above).game, GROUND, "axis") == excess


@pytest.mark.parametrize(("above", "struck"), [((), ["r", "r2"]), (("r2",), ["r"])])
def test_fire_strikes_only_the_targets_location(house, above, struck):
    house("place 4-4-7 K5 id:r2 nation:russian; place 4-6-7 K3 id:firer nation:german")
    game = upstairs(house, *above).game
    assert [each.name for each in LineOfFire(game, game.find("firer"), game.find("r")).victims()] == struck


@pytest.mark.parametrize(("above", "hidden"), [((), False), (("r",), True)])
def test_a_hidden_unit_is_found_only_in_its_own_location(house, above, hidden):
    play = upstairs(house, *above)
    lurker = play.game.find("r")
    play.hide(lurker)
    play.game = replace(play.game, phase="MPh")
    enter(play, play.game.find("g"), GROUND)
    react(play)
    assert play[lurker].hidden == hidden


def test_a_weapon_goes_upstairs_with_its_holder(house):
    house("place LMG K5 id:mg holder:g")
    game = upstairs(house, "g").game
    assert (game.find("mg").location, game.locations_in("K5")) == (UPSTAIRS, [GROUND, UPSTAIRS])
