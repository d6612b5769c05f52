"""What those in a pillbox or an entrenchment cannot see (B9.21, B27.2, B30.2)."""

from rules.board.buildings import level_of
from rules.board.shelter import border_crossed
from rules.board.sightline import Block
from rules.engine.game import Game
from rules.fortifications.occupancy import entrenchment_of
from rules.fortifications.pillboxes import out_of_its_view
from rules.units.counters import Counter, Vehicle
from rules.units.places import Locatable, hex_of, location_of


def shut_in(game: Game, from_: Locatable, to: Locatable) -> Block | None:
    """Whatever a fortification at either end does to block the line. A pillbox itself is seen from all round."""
    if box := out_of_its_view(game, location_of(from_), hex_of(to)):
        return Block(f"{hex_of(to)} is outside the Covered Arc of {box}.", ("B30.2",))
    return below_the_wall(game, from_, to) or below_the_wall(game, to, from_)


def below_the_wall(game: Game, unit: Locatable, other: Locatable) -> Block | None:
    """The wall or hedge of an entrenched unit's hex, if it hides a Location that is not adjacent or higher."""
    if not (isinstance(unit, Counter) and unit.inside and entrenchment_of(game, unit)) or isinstance(unit, Vehicle):
        return None
    ground, here, there = game.ground, unit.location, location_of(other)
    if game.map.range(here.hex, there.hex) < 2 or level_of(ground, there) > level_of(ground, here):
        return None
    border = border_crossed(ground, game.map.point(here.hex), game.map.point(there.hex))
    return border and Block(f"Those who are entrenched in {here.hex} are below its {border}.", ("B9.21", "B27.2"))
