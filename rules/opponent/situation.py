"""How things stand for one side: what it is after, how long it has, and what each counter is worth to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.sides import Side, enemy_of
from rules.engine.command import Action
from rules.engine.game import Game, Level
from rules.engine.options import Scope
from rules.opponent.land import Land, land_of
from rules.opponent.plan import Planner, Post, is_ahead, strength
from rules.opponent.skill import SKILLS, Skill
from rules.scenario.objectives import Objectives, objectives_of
from rules.units.counters import Counter, Dummy, Dump, Gun, Infantry, Placeholder, Unit, Vehicle
from rules.units.markers import OUT_OF_ACTION, Marker
from rules.units.personnel import MMC
from rules.units.serial import Serial

Fighter = Vehicle | Gun | Infantry
LONG_GAME = 8  # A game with no turn limit is played as if it had this many turns left.
SMALL_FORCE = 16  # With more counters than this, the opponent spends less thought on each.
_WORTH_ON_FOOT = {"squad": 0.7, "half-squad": 0.4, "leader": 0.5, "hero": 0.4}


class Advice(NamedTuple):
    action: Action
    reason: str


@dataclass(frozen=True)
class Situation:
    scope: Scope  # This is the side's own view, and nothing else is ever looked at.
    side: Side
    level: Level = "normal"
    whim: int = 0
    earlier: "Situation | None" = None  # The plan is made once in a phase, as things stood then.

    @property
    def game(self) -> Game:
        return self.scope.game

    @property
    def skill(self) -> Skill:
        return SKILLS[self.level]

    @cached_property
    def land(self) -> Land:
        return land_of(self.game)

    @cached_property
    def objectives(self) -> Objectives:
        return objectives_of(self.game, self.side)

    @cached_property
    def objective(self) -> list[Hex]:
        return [hex for hex in dict.fromkeys([*self.objectives.take, *self.objectives.deny]) if hex != OFF]

    @cached_property
    def own(self) -> list[Fighter]:
        return self._fighters(self.side)

    @cached_property
    def enemies(self) -> list[Fighter]:
        return self._fighters(enemy_of(self.side))

    @cached_property
    def enemy_stacks(self) -> list[list[Fighter]]:
        """The enemy's Infantry by Location, the strongest first, and each vehicle or Gun by itself."""
        stacks: dict[object, list[Fighter]] = {}
        for each in sorted(self.enemies, key=lambda each: (-strength(each), -len(self.game.held_by(each)))):
            stacks.setdefault(each.location if isinstance(each, Infantry) else each.serial, []).append(each)
        return list(stacks.values())

    @property
    def is_large(self) -> bool:
        return len(self.own) > SMALL_FORCE

    @cached_property
    def ahead(self) -> bool:
        return self.earlier.ahead if self.earlier else is_ahead(self.game, self.side)

    @cached_property
    def post_at(self) -> dict[Hex, Post]:
        return {hex: post for post in self.objectives.places for hex in post}

    @cached_property
    def plan(self) -> dict[Serial, Post]:
        """The post that each unit is to take or hold. A large force is sent stack by stack."""
        if self.earlier:
            return self.earlier.plan
        if not (self.skill.plans and self.objectives.places):
            return {}
        parties: dict[object, list[Fighter]] = {}
        for each in filter(self._can_take_ground, self.own):
            together = self.is_large and each.type in MMC and each.hex not in self.post_at
            parties.setdefault(each.location if together else each.serial, []).append(each)
        moves, posts = self.moves_left + (self.game.side == self.side), self.objectives.places
        planner = Planner(self.game, self.side, posts, self.enemies, moves, self.enemy_moves_left, self.ahead)
        return planner.orders(list(parties.values()))

    def _can_take_ground(self, unit: Fighter) -> bool:
        if unit.hex == OFF or not strength(unit) or self.must_leave(unit):
            return False
        if isinstance(unit, Vehicle):
            return self.skill.counts and self.moves_left <= 1 and not (unit.immobile or unit.supply)
        return unit.type in MMC

    def fancy(self, unit: Counter, location: Location) -> float:
        """A small liking or dislike for a Location, which differs from game to game and holds for a turn."""
        if not self.whim:
            return 0
        drawn = crc32(f"{location} {unit.name} {self.game.turn}".encode()) * (2 * self.whim + 1) % 1009
        return self.skill.whim * (drawn / 504 - 1)

    @cached_property
    def in_the_mph(self) -> "Situation":
        """The same position, for weighing a move against Prep Fire."""
        return Situation(
            Scope(replace(self.game, phase="MPh"), self.scope.seats),
            self.side,
            self.level,
            self.whim,
            self.earlier or self,
        )

    @property
    def moves_left(self) -> int:
        """How many more Player Turns of its own the side will have, after the present one."""
        return self._moves_left(self.side)

    @property
    def enemy_moves_left(self) -> int:
        return self._moves_left(enemy_of(self.side))

    def _moves_left(self, side: Side) -> int:
        game = self.game
        if not (game.scenario and game.scenario.turns):
            return LONG_GAME
        yet_to_move = game.side == game.first != side
        cut_short = game.scenario.half_turn and side != game.first
        return max(game.scenario.turns - game.turn + yet_to_move - cut_short, 0)

    def must_leave(self, counter: Counter) -> bool:
        """Whether the counter is Recalled (D5.341), or the goals want it off the map.

        A side that could win either by leaving or by taking ground keeps its force together, and goes for the ground.
        """
        objectives = self.objectives
        leaves = OFF in objectives.take and counter.serial in objectives.takers and not objectives.places
        return bool(counter.has(Marker.RECALLED)) or leaves

    def way_out(self, counter: Counter | None) -> list[Hex]:
        """The hexes by which a unit that must leave does so: its army's exit, or else any at the edge."""
        exit = self.game.card.exits.get(self.side)
        recalled = counter and counter.has(Marker.RECALLED)
        return sorted(exit, key=self.game.map.point) if exit and not recalled else self.land.edge

    def nearest_enemies(self, hex: Hex, most: int) -> list[Fighter]:
        return sorted(self.enemies, key=lambda enemy: self.game.map.range(hex, enemy.hex))[:most]

    def value(self, counter: Counter) -> float:
        """What the counter is worth. A tank in working order is worth 1."""
        if isinstance(counter, Dummy):
            value = 0.4 * min(counter.count, 3) if isinstance(counter, Placeholder) else 0
        elif isinstance(counter, Infantry):
            value = _WORTH_ON_FOOT.get(counter.type, 0.25)
        elif isinstance(counter, Vehicle) and not counter.figures.known.gun:
            value = 0.8 if counter.supply else 0.3
        else:
            value = 0.8 if isinstance(counter, Gun | Dump) else 1
        if counter.has(*OUT_OF_ACTION):
            value *= 0.05 if counter.has(Marker.ABANDONED) else 0.4
        decides_it = not self.objective and counter.serial in (*self.objectives.destroy, *self.objectives.protect)
        return value * (2 if decides_it else 1.5 if counter.hex in self.objective and counter.side != self.side else 1)

    def prize(self, target: Counter) -> float:
        """What a shot at the target stands to win. Fire at Infantry falls on all the Infantry in the hex."""
        if not isinstance(target, Infantry):
            return self.value(target)
        return sum(self.value(each) for each in self.game.at(target.location, Infantry) if each.side == target.side)

    def _fighters(self, side: Side) -> list[Fighter]:
        """The side's counters that can fight. A Gun stands for its crew, and a vehicle for its passengers."""
        game = self.game
        return [
            each
            for each in game.every(Counter, side)
            if isinstance(each, Unit | Gun) and not each.has(Marker.ABANDONED)
            if each.kind != "dummy"
            if each.hex != OFF or (side == self.side and not each.has(Marker.EXITED))
            if (each.holder if isinstance(each, Gun) else game.stands_alone(each))
        ]
