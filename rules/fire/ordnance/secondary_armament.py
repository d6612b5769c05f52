"""A shot by a vehicle's secondary armament (D1.34)."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.main_armament import Ordnance
from rules.units.counters import Crewed
from rules.units.markers import Mount


@dataclass(frozen=True)
class SecondaryShot(Ordnance):
    """The `firer` has the figures of its SA in the place of its MA's, so the rules for any gun hold for it."""

    @property
    def weapon(self) -> Mount:
        return "sa"


def secondary_shot(line: LineOfFire, firer: Crewed, order: FireOptions) -> SecondaryShot:
    firer = replace(firer, figures=firer.figures.with_its_sa_as_ma(), shortage=False)
    own_line = LineOfFire(line.game, firer, line.target)
    own_line.at_a_vehicle = line.at_a_vehicle
    return SecondaryShot(own_line, firer, order)
