"""Who holds a wall or hedge, and hull-down vehicles (B9.32, D4.2)."""

from rules.board.layout import Hex
from rules.board.shelter import border_crossed, hexside_tem
from rules.board.terrain import BORDERS
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Hulk, Unit
from rules.units.markers import Marker


def note_who_came_first(play: Play, event: Entered) -> None:
    """Wall Advantage goes to whoever was at the wall first. In set-up nobody is first, and both keep its cover."""
    game, mover = play.game, play.get(event.counter)
    if not isinstance(mover, Unit) or game.phase == "setup" or not (game.battle or game.hexsides):
        return
    point, first = game.map.point, []
    for other in (other for hex in game.map.around(mover.hex) for other in game.stack(hex)):
        if mover.serial in other.came_after:
            play.change(other, came_after=tuple(serial for serial in other.came_after if serial != mover.serial))
        if isinstance(other, Unit) and other.side != mover.side and not other.hidden:
            first += [other.serial] if hexside_tem(game.ground, point(other.hex), point(mover.hex)).value else []
    if mover.came_after != tuple(first):
        play.change(mover, came_after=tuple(first))


def holds_the_wall(game: Game, firer: Counter, target: Counter) -> bool:
    user = game.holder_or_self(firer)
    return user.serial in target.came_after and game.map.adjacent(firer.hex, target.hex)


def hull_down(game: Game, hulk: Hulk, other: Counter | Hex) -> bool:
    """Whether a wall or its own pit hides its hull from the other."""
    if isinstance(other, Counter) and holds_the_wall(game, other, hulk):
        return bool(hulk.has(Marker.DUG_IN))
    return bool(hulk.has(Marker.DUG_IN)) or behind_a_wall(
        game, hulk.hex, other.hex if isinstance(other, Counter) else other
    )


def behind_a_wall(game: Game, hex: Hex, firer: Hex) -> bool:
    return border_crossed(game.ground, game.map.point(hex), game.map.point(firer)) == BORDERS["wall"]
