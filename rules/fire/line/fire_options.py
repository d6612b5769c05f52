"""How a firer is told to fire."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.views import view
from rules.fire.firer.discharge import Discharge
from rules.units.counters import Crewed, Gun, Infantry, Supply
from rules.units.markers import Ammo, Mount


class FireOptions(NamedTuple):
    ammo: Ammo | None = None
    area: bool = False
    intensive: bool = False
    immobilize: bool = False
    vehicle: bool = False
    supply: Supply | Literal["none"] | None = None
    drm: int = 0
    depletion: int | None = None
    tk: int | None = None
    spotter: Infantry | None = None
    spray: Location | None = None
    snap: bool = False
    lane: Hex | None = None
    residual: bool = False
    assault: bool = False
    cluster: tuple[Hex, ...] = ()
    desperation: bool = False
    hull: bool = False

    def has_no_use_for(self, what: str, *options: str) -> Iterator[Refusal]:
        """Refuses whichever of these options were given. `what` names the shot that they would do nothing for."""
        if given := [code(name) for name in options if getattr(self, name) is not self._field_defaults[name]]:
            yield impossible(f"{what} has no use for {series(given, 'or')}. Leave that out.")

    def has_no_use_but(self, what: str, *options: str) -> Iterator[Refusal]:
        """Refuses every option that was given, but for these."""
        return self.has_no_use_for(what, *(name for name in self._fields if name not in options))

    def discharge(self, game: Game, firer: Crewed, weapon: Mount, ammo: Ammo | None, rof_lost: int = 0) -> Discharge:
        seen = view(game, frozenset({firer.side}))
        return Discharge(seen, firer, weapon, ammo, self.area, self.intensive, self.supply, self.depletion, rof_lost)


def idle_options(discharge: Discharge, order: FireOptions) -> Iterator[Refusal]:
    """Refuses a `depletion` or a `supply:none` that could do nothing for this weapon and round."""
    given = order.depletion
    if given is not None and given != discharge.limit == replace(discharge, depletion=given + 1).limit:
        has = "no Depletion Number" if discharge.limit is None else f"a Depletion Number of {discharge.limit} already"
        yield from order.has_no_use_for(f"That round has {has}, so the shot", "depletion")
    if order.supply == "none" and (isinstance(discharge.firer, Gun) or discharge.weapon != "ma"):
        yield from order.has_no_use_for("No supply serves that weapon, so the shot", "supply")
