"""Where a unit ought to be going, and how far that is from each hex."""

from dataclasses import dataclass
from functools import cached_property, partial

from rules.ammo.benefit import supplies_for
from rules.board.layout import OFF, Hex
from rules.engine.options import Scope
from rules.movement.costs import Entering
from rules.movement.portage import load_of
from rules.movement.reach import within_reach
from rules.opponent.fieldworks import tolls_for
from rules.opponent.plan import strength
from rules.opponent.situation import Situation
from rules.units.counters import Infantry, Unit, Vehicle, VehicleOrWreck, Wreck
from rules.units.markers import Marker
from rules.units.serial import Serial
from rules.wrecks.pushing import tons_to_push, tracked_afv

ON_FOOT = 5.5  # This is about how many MF Infantry covers in a Player Turn, with its advance.
FAR, MOST_GOALS = 999, 4
HEAVY_LOAD = 3  # A MMG weighs this many PP.


@dataclass(frozen=True)
class Errand:
    situation: Situation
    unit: Unit
    goals: tuple[Hex, ...]
    why: str  # The reason follows "brings it nearer".
    must_arrive: bool = False  # The battle is decided by who is there at the end.
    near_enough: float = 0  # The unit is content within this many Player Turns of a goal.

    @property
    def pace(self) -> float:
        return max(self.unit.figures.mp - 4, 2) if isinstance(self.unit, Vehicle) else ON_FOOT

    def turns_from(self, hex: Hex) -> float:
        return max(self.distance(hex) / self.pace - self.near_enough, 0)

    def distance(self, hex: Hex) -> float:
        map = self.situation.game.map
        if not self.goals or len(map.boards) > 1:  # On a large map it goes as the crow flies.
            return min((1.5 * map.range(hex, goal) for goal in self._nearest_goals), default=0)
        return self._distances.get(hex, FAR)

    @cached_property
    def _nearest_goals(self) -> list[Hex]:
        return sorted(self.goals, key=partial(self.situation.game.map.range, self.unit.hex))[:MOST_GOALS]

    @cached_property
    def _distances(self) -> dict[Hex, float]:
        return self.situation.land.distances(self.unit, self.goals, self._tolls())

    def _tolls(self) -> dict[Hex, float]:
        """What some hexes cost besides their terrain.

        A closed bridge costs the turn that it takes to clear, if anyone can.
        """
        game, unit, tolls = self.situation.game, self.unit, tolls_for(self.situation.game, self.unit)
        if not isinstance(unit, Vehicle):
            return tolls
        for hex in dict.fromkeys(vehicle.hex for vehicle in game.every(VehicleOrWreck)):
            blockers = Entering(game, unit, hex).blockers
            if stuck := [each for each in blockers if not isinstance(each, Vehicle) or each.immobile]:
                tolls[hex] = self.pace if all(map(self._can_be_pushed, stuck)) else FAR
        return tolls

    def _can_be_pushed(self, vehicle: VehicleOrWreck) -> bool:
        tanks = (each for each in self.situation.own if isinstance(each, Vehicle) and not each.immobile)
        return isinstance(vehicle, Wreck) and any(
            tracked_afv(tank) and tank.figures.weight >= tons_to_push(vehicle) for tank in tanks
        )


def errand_of(situation: Situation, unit: Unit) -> Errand:
    game, objectives = situation.game, situation.objectives

    def hexes_of(serials: list[Serial]) -> tuple[Hex, ...]:
        return tuple(
            each.hex
            for each in (*situation.own, *situation.enemies)
            if each.serial in serials and each.serial != unit.serial and each.hex != OFF
        )

    if situation.must_leave(unit):
        return Errand(situation, unit, tuple(situation.way_out(unit)), "the edge of the map", must_arrive=True)
    if isinstance(unit, Vehicle) and unit.supply:
        guns = [each.serial for each in game.every(Vehicle, unit.side) if each.figures.known.gun == unit.supply.gun]
        return Errand(situation, unit, hexes_of(guns), "the gun that it feeds", near_enough=0.1)
    if isinstance(unit, Infantry) and unit.type == "leader":
        men = [
            each for each in situation.own if isinstance(each, Infantry) and each.type != "leader" and each.hex != OFF
        ]
        broken = [each for each in men if each.has(Marker.BROKEN)]
        if situation.skill.plans:
            broken = [each for each in broken if _is_his_to_rally(situation, unit, each)]
        if men and not (situation.moves_left == 0 and unit.serial in objectives.takers):
            return Errand(situation, unit, tuple(each.hex for each in broken or men), "the men who need him")
    if post := situation.plan.get(unit.serial):
        if _gives_covering_fire(situation, unit, post):
            return Errand(situation, unit, post, "the objective, which it covers with fire", near_enough=1)
        return Errand(situation, unit, post, "the objective", must_arrive=True)
    if situation.objective:
        held = {each.hex for each in situation.enemies if not each.has(Marker.BROKEN)}
        wanted = (
            objectives.to_be_won if unit.hex not in situation.objective or not _is_threatened(situation, unit) else []
        )
        goals = wanted or [hex for hex in situation.objective if hex not in held] or situation.objective
        counts = unit.serial in objectives.takers or not objectives.takers
        return Errand(situation, unit, tuple(goals), "the objective", counts, near_enough=0 if counts else 0.6)
    if unit.serial in (*objectives.protect, *objectives.gunners):
        return Errand(situation, unit, (), "")
    if isinstance(unit, Vehicle) and unit.has(Marker.LOW_AMMO) and supplies_for(game, unit):
        return Errand(
            situation, unit, tuple(each.hex for each in supplies_for(game, unit)), "its supply", near_enough=0.3
        )
    if hexes_of(objectives.destroy):
        return Errand(situation, unit, hexes_of(objectives.destroy), "what it must destroy", True, near_enough=0.2)
    if hexes_of(objectives.protect):
        return Errand(situation, unit, hexes_of(objectives.protect), "what it must guard", near_enough=0.8)
    return Errand(situation, unit, tuple(each.hex for each in situation.enemies), "the enemy", near_enough=0.5)


def _is_his_to_rally(situation: Situation, leader: Infantry, broken: Infantry) -> bool:
    """Whether the broken unit is within a move of the leader, with no other leader nearer to it."""
    map = situation.game.map
    others = (each for each in situation.own if each.type == "leader" and each.hex != OFF and strength(each))
    range = map.range(leader.hex, broken.hex)
    return range <= ON_FOOT and all(map.range(each.hex, broken.hex) >= range for each in others)


def _gives_covering_fire(situation: Situation, unit: Unit, post: tuple[Hex, ...]) -> bool:
    """Whether the unit has a heavy weapon, and others are sent against the same enemy with time in hand."""
    game = situation.game
    if situation.moves_left <= 1 or not isinstance(unit, Infantry) or load_of(game, unit) < HEAVY_LOAD:
        return False
    defended = any(each.hex in post for each in situation.enemies) and unit.hex not in post
    return defended and sum(each == post for each in situation.plan.values()) > 1


def _is_threatened(situation: Situation, unit: Unit) -> bool:
    """Whether an enemy could walk into the unit's hex if it left."""
    return any(situation.game.map.range(unit.hex, each.hex) <= ON_FOOT for each in situation.enemies)


def part_of_the_way(scope: Scope, movers: tuple[Unit, ...], goal: Hex) -> Hex | None:
    """The hex nearest to a far goal that the movers can reach in this MPh, if it is nearer than their own."""
    unit = movers[0]
    errand = Errand(Situation(scope, unit.side), unit, (goal,), "")
    ends = (way.path[-1] for way in within_reach(scope.game, movers, spare=1))
    best = min([unit.hex, *ends], key=errand.distance)
    return None if best in (unit.hex, goal) else best
