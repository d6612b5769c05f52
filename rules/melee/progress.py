"""How far a Location's Close Combat has got before the CCPh ends (A11.3)."""

from msgspec.structs import replace

from rules.board.location import Location
from rules.core.sides import Side
from rules.engine.fights import FightSoFar
from rules.engine.game import Game
from rules.engine.play import Play


def fight_so_far(game: Game, location: Location) -> FightSoFar | None:
    return next((each for each in game.fights if each.location == str(location)), None)


def ambusher_in(game: Game, location: Location) -> Side | None:
    """The side that has sprung an Ambush there, if the drs have been rolled."""
    fight = fight_so_far(game, location)
    return fight.ambusher if fight else None


def note_fight(play: Play, location: Location, **changes: Side | None) -> None:
    begun = fight_so_far(play.game, location)
    others = (each for each in play.game.fights if each != begun)
    play.set(fights=(*others, replace(begun or FightSoFar(str(location)), **changes)))
