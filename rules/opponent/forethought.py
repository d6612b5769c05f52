"""How the levels that plan weigh a Location: by the post that the unit was given, and by a map of the enemy's fire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.board.location import Location
from rules.fire.line.cases import is_open_ground
from rules.melee.forces import attacking_firepower
from rules.opponent.estimates import chance_in_close_combat, expected_harm, guessed_fp, reach_of
from rules.opponent.fieldworks import HAZARD_RISK
from rules.opponent.plan import strength
from rules.opponent.situation import Fighter, Situation
from rules.opponent.standing import (
    IN_THE_OBJECTIVE,
    LATENESS,
    ON_THE_MOVE,
    PULL,
    SHARED,
    STAY_PUT,
    UNSETTLED,
    Outlook,
    Standing,
)
from rules.sight.cover import tem_against_fire
from rules.sight.smoke import smoke_in
from rules.units.counters import Infantry, Placeholder, Unit, Vehicle, Wreck
from rules.units.markers import Marker
from rules.units.personnel import MMC

AT_ITS_POST, DECIDES_IT = 0.8, 1.6  # These are for standing in a post: earlier, and in the side's last Player Turn.
HASTE = 0.4  # A unit that must arrive is drawn on by this much more for each Player Turn.
WITH_HIS_MEN, TO_RALLY_THEM = 0.2, 0.45
OVERWATCH = 0.07  # A gun gains this much for each of a few hexes of the objective that it covers.
GUN_RANGE = 12
IN_VIEW = 0.12  # An Ammo Vehicle loses this much in the enemy's sight, and some of it near him or the objective.
UPSTAIRS = 0.05
ONCE_FIRED = 0.4  # An enemy that has First Fired has this share of its fire left.
WHEN_BEHIND, ON_A_RAID, AT_THE_VERY_END = 0.6, 0.5, 0.2  # The unit's life counts for this share of its worth.
A_MOVE = 8  # No enemy matters that is out of range by more than this.


class Foe(NamedTuple):
    """The enemy's best unit in a Location, standing for all of them."""

    unit: Fighter
    number: float
    reach: float


def outlook_for(situation: Situation, movers: Sequence[Unit]) -> Outlook:
    return Forethought(situation, movers) if situation.skill.plans else Outlook(situation, movers)


@dataclass(frozen=True)
class Forethought(Outlook):
    """Weighs Locations as places to stand when the Player Turn ends."""

    @cached_property
    def foes(self) -> list[Foe]:
        """The nearest stacks that the unit could come to blows with."""
        situation, game, here = self.situation, self.situation.game, self.unit.hex
        most = (7 if situation.skill.thorough else 5) - 2 * situation.is_large
        stacks = sorted(
            situation.enemy_stacks, key=lambda each: game.map.range(here, each[0].hex) + 4 * (not strength(each[0]))
        )
        foes = (Foe(first, 1 + 0.7 * sum(map(strength, rest)), reach_of(game, first)) for first, *rest in stacks[:most])
        return [each for each in foes if game.map.range(here, each.unit.hex) <= max(each.reach, self._reach) + A_MOVE]

    @cached_property
    def enemies(self) -> list[Fighter]:
        return [each.unit for each in self.foes]

    @cached_property
    def _reach(self) -> float:
        return reach_of(self.situation.game, self.unit)

    @cached_property
    def at_stake(self) -> float:
        situation = self.situation
        outnumbers = min(len(situation.enemies) / len(situation.own), 1) ** 0.5 if situation.is_large else 1
        daring = WHEN_BEHIND if situation.skill.counts and situation.moves_left <= 1 and not situation.ahead else 1
        life = AT_THE_VERY_END if self._is_the_end and situation.objective else ON_A_RAID if self._raids else daring
        return sum(map(situation.value, self.movers)) * SHARED * max(outnumbers, 0.5) * life

    @cached_property
    def _urgency(self) -> float:
        """The first to a post has the better of it. Other errands can wait, and a vehicle's until the end."""
        if self.unit.serial in self.situation.plan:
            return 1 if self.situation.is_large else self.situation.skill.haste
        return 0 if isinstance(self.unit, Vehicle) and self.situation.objective else 0.4

    @cached_property
    def _raids(self) -> bool:
        """Whether the unit's errand is to destroy something, for which it must arrive with time to shoot."""
        situation = self.situation
        return self.errand.must_arrive and not (situation.objective or situation.must_leave(self.unit))

    @cached_property
    def _is_the_end(self) -> bool:
        """Whether the enemy has no Player Turn to come."""
        return not self.situation.enemy_moves_left

    @cached_property
    def _known(self) -> dict[Location, Standing]:
        return {}

    def standing(self, hex: Hex, floor: int = 0) -> Standing:
        if (location := Location(hex, floor)) not in self._known:
            self._known[location] = self._standing(location)
        return self._known[location]

    def _standing(self, location: Location) -> Standing:
        situation, game, there = self.situation, self.situation.game, self._placed(location)
        shots, threats = [], []
        for foe, drm in [] if self._is_the_end else self._in_sight(location, self._reach):
            enemy = foe.unit
            harm = expected_harm(game, there, enemy, drm + tem_against_fire(game, enemy, there).value)
            shots.append((min(harm * self._firers, 1) * situation.prize(enemy), enemy))
            harm = expected_harm(game, enemy, there, drm + tem_against_fire(game, there, enemy).value)
            threats.append((min(harm * foe.number, 0.9), enemy))
        offence, quarry = max(shots, key=lambda each: each[0], default=(0, None))
        danger = 1 - prod(1 - harm for harm, _ in threats) * (1 - self._shelled.get(location.hex, 0))
        threat = max(threats, key=lambda each: each[0], default=(0, None))[1]
        drives = isinstance(there, Vehicle) and location != self.unit.location
        offence *= 0 if situation.must_leave(self.unit) else UNSETTLED if drives and not situation.skill.thorough else 1
        offence += self._overwatch(location)
        safety = -danger * self.at_stake - self._conspicuous(location, seen=bool(threats))
        return Standing(self.progress(location), offence, safety, self._salvage_value(location.hex), quarry, threat)

    @cached_property
    def _firers(self) -> float:
        return max(sum(map(strength, self.movers)) ** 0.8, 1)

    def _in_sight(self, location: Location, own_reach: float = 0) -> list[tuple[Foe, int]]:
        """Each foe with a line of sight there, and its Hindrance. One that is out of range is not traced."""
        game, land, found = self.situation.game, self.situation.land, []
        for foe in self.foes:
            in_range = game.map.range(location.hex, foe.unit.hex) <= max(foe.reach, own_reach)
            if in_range and (hindrance := land.hindrance(location, foe.unit)) is not None:
                found.append((foe, hindrance + smoke_in(game, location.hex) + smoke_in(game, foe.unit.hex)))
        return found

    def _overwatch(self, location: Location) -> float:
        """The worth to a vehicle's gun of seeing the objective, where the enemy is bound to come."""
        situation, map = self.situation, self.situation.game.map
        if not (situation.skill.thorough and isinstance(self.unit, Vehicle) and self._reach) or self._is_the_end:
            return 0
        near = (hex for hex in situation.objective[:3] if map.range(location.hex, hex) <= GUN_RANGE)
        return OVERWATCH * sum(situation.land.hindrance(location, hex) is not None for hex in near)

    def _conspicuous(self, location: Location, *, seen: bool) -> float:
        if not (isinstance(self.unit, Vehicle) and self.unit.supply) or self._is_the_end:
            return 0
        overlooking = self.situation.objective[:3]
        will_be_seen = any(self.situation.land.hindrance(location, hex) is not None for hex in overlooking)
        room = min((self.situation.game.map.range(location.hex, each.hex) for each in self.enemies), default=GUN_RANGE)
        return IN_VIEW * (seen + will_be_seen / 2 + max(1 - room / GUN_RANGE, 0))

    def fire_at(self, location: Location, *, moving: bool = True, hurried: bool = True) -> float:
        """The harm to be expected of Defensive Fire at Infantry there (A4.6)."""
        game, shots = self.situation.game, [0.0]
        if sighted := self._in_sight(location):
            there = self._placed(location)
            wreck = any(not each.has(Marker.BURNING) for each in game.in_hex(location.hex, Wreck))
            cover = max(game.terrain_at(location.hex).tem, wreck)
        for foe, drm in sighted:
            in_the_open = not (drm or cover) and is_open_ground(game, location.hex)
            drm += cover - (hurried + in_the_open) if moving else tem_against_fire(game, there, foe.unit).value
            fired = foe.unit.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE)
            shots.append(expected_harm(game, foe.unit, there, drm) * foe.number * (ONCE_FIRED if fired else 1))
        risk = (max(shots) + sum(shots)) / 2  # The others may keep their fire for somebody else.
        if moving:
            risk += HAZARD_RISK * (location.hex in self._hazards) + 0.04 * min(game.residual_in(location), 8)
        return min(risk, 0.9)

    def _exposure(self, path: Sequence[Hex]) -> float:
        """The First Fire that a vehicle would draw. Each enemy takes its best shot, and may take it at the Start."""
        if not isinstance(self.unit, Vehicle):
            return super()._exposure(path)
        game, best = self.situation.game, dict[int, float]()
        for hex in (self.unit.hex, *path[::-2]):
            there = replace(self.unit, hex=hex, vca=None)
            for foe, drm in self._in_sight(Location(hex)):
                fired = ONCE_FIRED if foe.unit.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE) else 1
                harm = expected_harm(game, foe.unit, there, drm + ON_THE_MOVE) * fired
                best[foe.unit.serial] = max(best.get(foe.unit.serial, 0), harm)
        return 1 - prod(1 - harm for harm in best.values())

    def close_combat(self, location: Location) -> Standing | None:
        """What the stack stands to gain by advancing on the enemy there. A leader does not go in alone."""
        situation, game = self.situation, self.situation.game
        if self.unit.type not in MMC:
            return None
        enemies = [each for each in situation.enemies if each.location == location]
        friends = [each for each in game.at(location, Infantry) if each.side == situation.side]
        ours = sum(attacking_firepower(game, each) for each in (*self.movers, *friends))
        theirs = sum(_firepower_in_close_combat(situation, each) for each in enemies)
        on_foot = any(isinstance(each, Infantry) for each in enemies)
        wins = chance_in_close_combat(ours, theirs) if on_foot else 0.3 * self._firers
        loses = chance_in_close_combat(theirs, ours)
        there, prize = self.progress(location), sum(map(situation.value, enemies))
        progress = there - (1 - wins * (1 - loses)) * self._for_being_in(location)
        return Standing(progress, wins * prize, -loses * self.at_stake / SHARED, quarry=enemies[0])

    def _progress(self, hex: Hex) -> float:
        return self.progress(Location(hex))

    def progress(self, location: Location) -> float:
        situation, errand, hex = self.situation, self.errand, location.hex
        turns = errand.turns_from(hex) + location.floor / errand.pace * (hex not in errand.goals)
        progress = -PULL * turns - self._crowding(location) + situation.fancy(self.unit, location)
        if not errand.goals and location != self.unit.location:
            return progress - STAY_PUT
        if self.unit.type == "leader":
            return progress + self._company_in(location)
        if errand.must_arrive:
            in_hand = max(situation.moves_left - 3 * (self._raids and isinstance(self.unit, Infantry)), 0)
            progress -= HASTE * self._urgency * turns + LATENESS * min(max(turns - 0.6 * in_hand, 0), 2)
        return progress + self._for_being_in(location) - UPSTAIRS * (location.floor > 0 and errand.must_arrive)

    def _for_being_in(self, location: Location) -> float:
        """The worth of standing in the objective: most in the unit's own post, or in one that is there to be taken."""
        situation, hex = self.situation, location.hex
        if not self.errand.must_arrive or hex not in situation.objective or situation.must_leave(self.unit):
            return 0
        if not situation.objectives.places:
            return IN_THE_OBJECTIVE if situation.moves_left else DECIDES_IT
        post = situation.post_at.get(hex, (hex,))
        if location.floor and not post[1:]:  # A26.13
            return 0
        own = {each.serial for each in self.movers}
        guards = (each for hex in post for each in situation.game.in_hex(hex) if each.side == situation.side)
        guarded = any(each.serial not in own and each.type in MMC and strength(each) for each in guards)
        held = situation.objectives.places.get(post) == situation.side
        if held and situation.skill.counts and not (situation.moves_left or self._is_the_end):
            return DECIDES_IT / (2 if guarded else 1)  # Whoever is there may be broken by the enemy's last fire.
        if held and (guarded or self._is_the_end or hex not in self.errand.goals):
            return AT_ITS_POST / 5 * (hex in self.errand.goals and not self._is_the_end)
        return AT_ITS_POST if situation.moves_left else DECIDES_IT

    def _salvage_value(self, hex: Hex) -> float:
        """A unit that has a post to get to does not turn aside for a wreck."""
        on_its_way = self.unit.serial in self.situation.plan and hex not in self.errand.goals
        return 0 if on_its_way and self.errand.must_arrive else super()._salvage_value(hex)

    def _company_in(self, location: Location) -> float:
        there = self.situation.game.at(location, Infantry)
        men = [each for each in there if each.side == self.unit.side and each.serial != self.unit.serial]
        if not men or any(each.type == "leader" and strength(each) for each in men):
            return 0
        return TO_RALLY_THEM if any(each.has(Marker.BROKEN) for each in men) else WITH_HIS_MEN


def _firepower_in_close_combat(situation: Situation, enemy: Fighter) -> float:
    if isinstance(enemy, Placeholder):
        return guessed_fp(enemy)
    if not strength(enemy):
        return 0
    return attacking_firepower(situation.game, enemy) if isinstance(enemy, Infantry) else 2
