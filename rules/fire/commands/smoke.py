"""The order to make smoke without firing a round."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Flag, LocationName, Piece, Scope
from rules.engine.play import Play
from rules.fire.commands.orders import Fire
from rules.fire.commands.targets import in_sight
from rules.fire.support_weapons.dispensers import VehicleSmoke, best_screen, dispensers_of
from rules.fire.support_weapons.grenades import exponent_of
from rules.units.counters import Counter, Crewed, Infantry, Unit, Vehicle

NEAR = 4  # Smoke is suggested against an enemy no farther off than this.


class Smoke(Action, verb="smoke", rules="A24.1 A24.3 D13.2 D13.3", rolls=True):
    """Make smoke with a squad's grenades, or with a vehicle's dispenser.

    A squad with a smoke exponent may try once in its MPh, for 1 MF in its own Location or 2 in an ADJACENT one. The
    smoke lasts for that MPh. A vehicle that has not fired may try once in either side's MPh: with a hex it uses its
    smoke mortar, with none its other dispenser, and with `grenade` its crew's grenades. In its own MPh a success
    costs 1 MP. The game never stops for the DEFENDER's try, so `watch <id> smoke` leaves a standing order.
    Rolls: the placement dr or the dispenser's DR; a dr to get a grenade uphill; each NMC for WP.
    """

    id: Annotated[Infantry | Vehicle, Piece("The squad or the vehicle", own=True, rule="A24.1")]
    hex: Annotated[
        Location | None, LocationName("Where the smoke goes; its own Location by default", positional=True)
    ] = None
    wp: Annotated[bool, Flag("A squad throws white phosphorus")] = False
    grenade: Annotated[bool, Flag("A vehicle's crew throws a smoke grenade")] = False
    assault: Annotated[bool, Flag("A squad begins an Assault Move with this step")] = False

    keeps_concealment = True
    suggested_in = ("MPh",)

    @property
    def as_fire(self) -> Fire:
        """The `fire` order that puts smoke in the same place, as a squad's grenades do."""
        return Fire((self.id,), self.hex or self.id.location, ammo="wp" if self.wp else "smoke", assault=self.assault)

    def _by_a_vehicle(self, game: Game) -> VehicleSmoke | None:
        if not isinstance(self.id, Vehicle):
            return None
        return VehicleSmoke(game, self.id, self.hex.hex if self.hex else None, self.grenade)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not (smoke := self._by_a_vehicle(scope.game)):
            yield from self.as_fire.refusals(scope)
        elif self.assault:
            yield impossible("Only Infantry uses Assault Movement.", "A4.61")
        elif self.wp:
            yield impossible(f"A vehicle's own smoke is never WP. For a round, use {code('fire')}.", "D13.31")
        elif self.hex and self.hex != Location(self.hex.hex):
            yield impossible(f"A vehicle's smoke lies on the ground. Name just the hex, {self.hex.hex}.", "D13.32")
        else:
            yield from smoke.refusals()

    def movers(self, game: Game) -> Sequence[Unit]:
        return [self.id] if isinstance(self.id, Vehicle) else self.as_fire.movers(game)

    def resolve(self, play: Play) -> None:
        (self._by_a_vehicle(play.game) or self.as_fire).resolve(play)

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        smoke = self._by_a_vehicle(scope.game)
        return dict(smoke.chances().items()) if smoke else self.as_fire.chances(scope)

    @classmethod
    def screening(cls, smoke: VehicleSmoke) -> Self:
        return cls(smoke.vehicle, Location(smoke.at) if smoke.at else None, grenade=smoke.grenade)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests a dispenser against a gun in sight, and grenades on the open ground before a squad in cover."""
        if game.battle and isinstance(counter, Vehicle) and counter.hex != OFF and dispensers_of(game, counter):
            guns = (each for each in in_sight(game, counter) if isinstance(each, Crewed) and each.figures.known.gun)
            screens = (best_screen(game, counter, gun.hex) for gun in islice(guns, 1))
            yield from map(cls.screening, filter(None, screens))
        if not (game.battle and isinstance(counter, Infantry) and game.terrain_at(counter.hex).tem):
            return
        for enemy in islice(in_sight(game, counter), 1) if exponent_of(game, counter) else ():
            far = game.map.range(counter.hex, enemy.hex)
            nearer = (hex for hex in game.map.around(counter.hex) if 0 < game.map.range(hex, enemy.hex) < far <= NEAR)
            yield from (cls(counter, Location(hex)) for hex in nearer if not game.terrain_at(hex).tem)
