"""Who may use a flamethrower or a DC, on what X#, and how far a thing can be thrown (A22.3, A23.2, A23.6)."""

from collections.abc import Iterator
from functools import cached_property

from rules.board.buildings import is_interior
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fire.firer.usage import lowered_by
from rules.fire.ift.fire_groups import are_adjacent
from rules.fire.line.line_of_fire import LineOfFire
from rules.morale.traits import class_of
from rules.sight.corners import crest_of
from rules.sight.line import Sight
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.personnel import SMC
from rules.units.places import Locatable, location_of
from rules.units.weapons import NEVER, printed_on

UNTRAINED = 2  # Troops that are not elite lower the X# by as much as capture does.


def is_trained(game: Game, user: Infantry) -> bool:
    """Whether the unit counts as elite with a FT or DC, as every SMC and the Finns' 1st Line do (A25.74)."""
    quality = class_of(game, user)
    return user.type in SMC or quality == "elite" or (user.nation, quality) == ("finnish", "1st")


def x_number(game: Game, weapon: Weapon, user: Infantry) -> int:
    """The lowest Original DR that uses the weapon up or makes it a dud, in that unit's hands."""
    printed = printed_on(weapon, game.month).x or NEVER
    return printed - lowered_by(game, weapon, user) - (0 if is_trained(game, user) else UNTRAINED)


def cannot_handle(weapon: Weapon, user: Infantry, rule: str) -> Iterator[Refusal]:
    """Refuses what bars a FT and a DC alike. `rule` is the one that bars a pinned unit."""
    if state := weapon.has(Marker.MALFUNCTIONED, Marker.TI, *FIRE_MARKERS):
        yield forbidden(f"{weapon} is marked {state}.", "A7.1")
    elif user.activity.used_ft_or_dc:
        yield forbidden(f"{user} has used a FT or DC in this Player Turn, and may use only one.", "A22.3")
    if user.has(Marker.PINNED):
        yield forbidden(f"{user} is pinned, so it cannot use {weapon}.", rule)


class _DownTheWall(LineOfFire):
    """A throw from upstairs to the ground floor of the same hex, which the floors between do not block."""

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.public, self.location, self.location)


def line_of_a_throw(game: Game, thrower: Counter, target: Locatable) -> LineOfFire:
    """The line of a DC or a grenade. Outside an Interior hex, it reaches the ground below (A23.6, A24.1)."""
    below = thrower.floor and location_of(target) == Location(thrower.hex)
    outside = below and not is_interior(game.ground, game.map.point(thrower.hex))
    return (_DownTheWall if outside else LineOfFire)(game, thrower, target)


def is_beside_the_pillbox(line: LineOfFire) -> bool:
    """Whether the target is a pillbox in an ADJACENT hex, which a DC reaches from any side (B30.31)."""
    return line.location.pillbox and are_adjacent(line.game, line.firer.location, Location(line.hex))


def is_within_a_throw(line: LineOfFire) -> bool:
    """Whether the target is ADJACENT, or is ground in sight below the firer, in its hex or the next (A23.6, A24.1)."""
    below = line.rise < 0 and line.range <= 1 and not line.location.floor and not line.sight.block
    return below or is_next_door(line)


def is_next_door(line: LineOfFire) -> bool:
    """Whether the target is ADJACENT. Dry ground is so to a marsh, for a DC may be used from one (B16.32)."""
    game, here, there = line.game, line.firer.location, line.location
    if game.terrain_at(here.hex).name == "marsh" and line.range == 1 and not (there.floor or there.pillbox):
        return game.terrain_at(there.hex).name not in ("water", "marsh") and not line.sight.block
    return are_adjacent(game, here, there)


def wet_footing(line: LineOfFire) -> list[str]:
    """The marsh or stream that the user stands in, if any, which makes the attack Area Fire (B16.32, B20.6)."""
    terrain = line.game.terrain_at(line.firer.hex)
    return [f"the {terrain}"] if terrain.name in ("marsh", "stream") and not crest_of(line.game, line.firer) else []
