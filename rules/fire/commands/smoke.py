"""The order to make smoke without firing a round."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Self

from rules.board.location import Location
from rules.core.refusal import Refusal
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Flag, LocationName, Piece, Scope
from rules.engine.play import Play
from rules.fire.commands.orders import Fire
from rules.fire.commands.targets import in_sight
from rules.fire.support_weapons.grenades import exponent_of
from rules.units.counters import Counter, Infantry, Unit

NEAR = 4  # Smoke is suggested against an enemy no farther off than this.


class Smoke(Action, verb="smoke", rules="A24.1 A24.3", rolls=True):
    """Throw smoke grenades, as a step of a squad's move.

    A squad with a smoke exponent may try once in its MPh, for 1 MF in its own Location or 2 in an ADJACENT one. The
    smoke lasts for that MPh. Rolls: the placement dr; a dr to get it uphill; each NMC for WP.
    """

    id: Annotated[Infantry, Piece("The squad", own=True, rule="A24.1")]
    hex: Annotated[
        Location | None, LocationName("Where the smoke goes; its own Location by default", positional=True)
    ] = None
    wp: Annotated[bool, Flag("It is white phosphorus")] = False

    keeps_concealment = True
    suggested_in = ("MPh",)

    @property
    def as_fire(self) -> Fire:
        """The `fire` order that does the same."""
        return Fire((self.id,), self.hex or self.id.location, ammo="wp" if self.wp else "smoke")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        return self.as_fire.refusals(scope)

    def movers(self, game: Game) -> Sequence[Unit]:
        return self.as_fire.movers(game)

    def resolve(self, play: Play) -> None:
        self.as_fire.resolve(play)

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        return self.as_fire.chances(scope)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests smoke on the open ground between a squad in cover and an enemy that is near."""
        if not (game.battle and isinstance(counter, Infantry) and game.terrain_at(counter.hex).tem):
            return
        for enemy in islice(in_sight(game, counter), 1) if exponent_of(game, counter) else ():
            far = game.map.range(counter.hex, enemy.hex)
            nearer = (hex for hex in game.map.around(counter.hex) if 0 < game.map.range(hex, enemy.hex) < far <= NEAR)
            yield from (cls(counter, Location(hex)) for hex in nearer if not game.terrain_at(hex).tem)
