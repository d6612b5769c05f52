"""How a firer is told to fire."""

from typing import Literal, NamedTuple

from rules.core.modifiers import Modifier, players_own
from rules.engine.game import Game
from rules.engine.views import view
from rules.fire.firer.discharge import Discharge
from rules.units.counters import Crewed, Supply
from rules.units.markers import Ammo, Mount


class Order(NamedTuple):
    ammo: Ammo | None = None
    area: bool = False
    intensive: bool = False
    immobilize: bool = False
    supply: Supply | Literal["none"] | None = None
    drm: int = 0
    depletion: int | None = None
    tk: int | None = None

    @property
    def own_drm(self) -> list[Modifier]:
        return players_own(self.drm)

    def discharge(self, game: Game, firer: Crewed, weapon: Mount, ammo: Ammo | None, rof_lost: int = 0) -> Discharge:
        seen = view(game, frozenset({firer.side}))
        return Discharge(seen, firer, weapon, ammo, self.area, self.intensive, self.supply, self.depletion, rof_lost)
