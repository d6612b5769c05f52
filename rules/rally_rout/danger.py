"""What a broken unit fears: the enemies that it can see, and the ground that they sweep (A10.5)."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.sides import BYSTANDER
from rules.engine.game import Game
from rules.engine.views import view
from rules.fire.ift.fire_groups import are_adjacent, armed_enemies
from rules.fire.ift.vehicle_mg import NORMAL_RANGE
from rules.fire.line.cases import is_open_ground
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.sight.line import Sight
from rules.units.counters import Gun, Infantry, Unit, Vehicle, Weapon, holder_of
from rules.units.markers import SHAKEN, Marker
from rules.units.personnel import SMC
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of

FARTHEST = 16  # A10.532


class Danger:
    """It goes by what both sides can see, for a hidden enemy frightens nobody (A10.533)."""

    def __init__(self, game: Game, unit: Infantry) -> None:
        self.game, self.unit = view(game, BYSTANDER), unit
        self.enemies = armed_enemies(self.game, unit)
        self.enemy_hexes = list(dict.fromkeys(each.hex for each in self.enemies))
        self.unbroken = [each for each in self.enemies if not each.has(*SHAKEN, Marker.MELEE)]
        # The search for a rout asks these again and again.
        self.sees, self.is_open, self.interdicted = cache(self._sees), cache(self._is_open), cache(self._interdicted)

    def _sees(self, hex: Hex, other: Hex) -> bool:
        return Sight(self.game, other, hex).clear

    def beside(self, hex: Hex, enemies: list[Unit]) -> list[Unit]:
        """Those in that hex, or ADJACENT to it."""
        around = self.game.map.around(hex)
        return [
            each
            for each in enemies
            if each.hex == hex or (each.hex in around and are_adjacent(self.game, hex, each.hex))
        ]

    def threatening(self, hex: Hex) -> list[Unit]:
        return self.beside(hex, self.unbroken)

    def covering(self, hex: Hex) -> Iterator[Unit]:
        """The unbroken enemies that have it in sight and in Normal Range."""
        near = {other: range for other in self.enemy_hexes if (range := self.game.map.range(hex, other)) <= FARTHEST}
        for enemy in self.unbroken:
            if enemy.hex in near and near[enemy.hex] <= self._reach(enemy) and self.sees(hex, enemy.hex):
                yield enemy

    def _sweepers(self, hex: Hex) -> Iterator[Unit]:
        """A10.531: those that would get FFMO there."""
        there = replace(self.unit, hex=hex, came_after=())
        for enemy in self.covering(hex) if is_open_ground(self.game, hex) else ():
            line = LineOfFire(self.game, enemy, there)
            if not (line.tem(there).value or line.sight.hindrances):
                yield enemy

    def _is_open(self, hex: Hex) -> bool:
        return any(self._sweepers(hex))

    def _interdicted(self, hex: Hex) -> bool:
        """A10.532: not by an enemy whose fire would be halved or hampered."""
        return any(not self._hampered(enemy) for enemy in self._sweepers(hex))

    def _hampered(self, enemy: Unit) -> bool:
        if isinstance(enemy, Vehicle):
            return (
                under_way(enemy)
                or bool(enemy.has(Marker.PINNED, Marker.PAST_STUN))
                or (enemy.figures.known.armor != "none" and not enemy.has(Marker.CE))
            )
        smc = [each for each in self.unbroken if each.hex == enemy.hex and each.type in SMC]
        in_water = self.game.terrain_at(enemy.hex).name in ("marsh", "stream")
        return bool(enemy.has(Marker.CX, Marker.PINNED)) or in_water or (enemy.type == "leader" and len(smc) < 2)

    def _reach(self, enemy: Unit) -> int:
        if isinstance(enemy, Vehicle):
            known = enemy.figures.known
            if (known.gun or "")[:1].isdigit() and not enemy.fault("ma"):
                return FARTHEST
            mgs = (mg.mount for mg in known.mgs or () if not mg.optional and not enemy.fault(mg.mount))
            return max((NORMAL_RANGE[mount] for mount in mgs), default=-1)
        rating = rating_of(enemy, self.game.battle)
        held = [each for each in self.game.stack(enemy.hex) if holder_of(each) == enemy.id]
        firearms = (
            firearm_of(each) for each in held if isinstance(each, Weapon) and not each.has(Marker.MALFUNCTIONED)
        )
        guns = (FARTHEST for each in held if isinstance(each, Gun) and not each.fault("ma"))
        own = rating.range if rating and rating.firepower else -1
        return min(max([own, *guns, *(each.range for each in firearms if each)]), FARTHEST)

    def captors(self) -> list[Unit]:
        """A20.21: the Good Order Infantry to which it might surrender."""
        return [
            each
            for each in self.threatening(self.unit.hex)
            if isinstance(each, Infantry) and not each.has(Marker.BERSERK)
        ]

    def must_rout(self) -> bool:
        hex = self.unit.hex
        return hex in self.game.blazes or bool(self.threatening(hex) or self.is_open(hex))

    def may_break(self) -> bool:
        """A10.41"""
        return bool(self.threatening(self.unit.hex) or any(self.covering(self.unit.hex)))
