"""Who is kept out of a Fortified Location or a pillbox (B23.922, B30.44)."""

from collections.abc import Iterator

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import fortified, squad_equivalents
from rules.units.counters import Counter, Dummy, Infantry
from rules.units.markers import Marker

_OFF_GUARD = (Marker.PINNED, Marker.BROKEN, Marker.BERSERK, Marker.MELEE, Marker.UNARMED)


def _garrison(game: Game, location: Location, intruder: Infantry) -> list[Infantry]:
    """The enemy's Infantry there that could hold a Fortified Location."""
    enemies = (each for each in game.at(location, Infantry) if each.side != intruder.side and not each.holder)
    return [each for each in enemies if not each.has(*_OFF_GUARD)]


def held_against(game: Game, location: Location, unit: Infantry) -> Iterator[Refusal]:
    """Refuses entry to a Location that is known to be fortified, and to have a squad to hold it."""
    fort = fortified(game, location)
    if not fort or (fort.hidden and fort.side != unit.side):
        return
    seen = [each for each in _garrison(game, location, unit) if not each.hidden]
    if squad_equivalents(seen) >= 1:
        yield forbidden(f"{location} is fortified, and held by {series(seen)}. Pin or break that first.", "B23.922")


def try_the_door(play: Play, unit: Counter, location: Location) -> None:
    """Reveals a Fortified Location to an enemy who tries to come in (B23.911)."""
    if (fort := fortified(play.game, location)) and fort.side != unit.side:
        play.reveal(fort)


def those_who_hold(game: Game, location: Location, unit: Infantry) -> list[Infantry]:
    """The enemies, known or not, who keep even an advance out of a Fortified Location or a pillbox."""
    if location.pillbox:
        return [each for each in game.at(location, Infantry) if each.side != unit.side and not isinstance(each, Dummy)]
    garrison = _garrison(game, location, unit) if fortified(game, location) else []
    return garrison if squad_equivalents(garrison) >= 1 else []
