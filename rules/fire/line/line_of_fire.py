"""The line from a firer to its target: whether it may fire along it, and whom it meets there."""

import copy
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from rules.board.layout import OFF, Hex
from rules.board.shelter import NO_TEM
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.sides import BYSTANDER, enemy_of
from rules.core.text import code, series
from rules.damage.damage import unassailable
from rules.damage.fire_attack import FireAttack, Victim
from rules.engine.game import Game
from rules.engine.placeholders import placeholders
from rules.engine.views import view
from rules.fire.line.mounted import cannot_see_out
from rules.fire.line.pillboxes import kept_in_by_a_pillbox
from rules.fire.line.reaction import has_just_overrun, out_of_step
from rules.fire.line.road_shots import line_to_the_road
from rules.fire.line.terrain_limits import held_back_by_terrain
from rules.movement.allotment import mp_by_now, rolling
from rules.sight.corners import corner_of, crest_of, is_off_centre
from rules.sight.cover import in_front_of_the_crest, tem, tem_against_fire
from rules.sight.line import Sight
from rules.sight.loopholes import below_the_wall
from rules.sight.walls import hull_down
from rules.units.activity import Moment
from rules.units.counters import (
    Counter,
    Gun,
    Infantry,
    Placeholder,
    Prisoner,
    Sniper,
    Target,
    Unit,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    is_moving,
)
from rules.units.markers import Marker
from rules.units.places import Locatable, location_of


class LineOfFire(FireAttack):
    """An attack that a counter fires, at another counter or at a hex."""

    area_fire: tuple[str, ...] = ()  # Fire on the IFT along the line is halved for each of these reasons (A7.23).
    leaves_residual = True

    def __init__(self, game: Game, firer: Counter, target: Locatable, *, indirect: bool = False) -> None:
        super().__init__(game, location_of(target), firer.side, firer.hex)
        self.at_a_vehicle = isinstance(target, Target)  # Ordnance would use the Vehicle Target Type.
        if isinstance(target, Counter) and target.concealed and target.side != firer.side:
            target = placeholders(game, [target])[0]
        self.firer, self.target, self.indirect, self.origin_floor = firer, target, indirect, firer.floor

    def towards(self, target: Locatable) -> "LineOfFire":
        """The same firer's line to another target."""
        return LineOfFire(self.game, self.firer, target, indirect=self.indirect)

    @cached_property
    def named(self) -> Victim | None:
        """The counter that is fired at. Fire at a "?" is fire at its Location."""
        known = not isinstance(self.target, Placeholder)
        if not (known and isinstance(self.target, Victim)):
            return None
        named = self.game.gun_or_self(self.target)
        crew = self.game.user_of(named) if isinstance(named, Gun) and not named.tow else None
        return crew if crew and self.first_fire and is_moving(crew) else named  # It is at work on the Gun (C10.3).

    @cached_property
    def question_mark(self) -> Placeholder | None:
        """The "?" that the fire falls on. The sums that everyone hears are made against it, and not what it covers."""
        if not self.game.has_concealed or not any(each.concealed for each in self.victims()):
            return None
        stack = [each for each in self.game.stack(self.location) if each.concealed and each.side != self.firer.side]
        return next(iter(placeholders(self.game, stack)), None)

    @property
    def hexes(self) -> list[Hex]:
        """The hexes that the attack falls on."""
        return [self.hex]

    @property
    def aimed_at(self) -> str:
        """The place that the line of sight is traced to."""
        return str(corner_of(self.game, self.mover) or self.location)

    @cached_property
    def sight(self) -> Sight:
        """The line of sight. Fire at a Location goes to a mover's corner, or to whoever can be seen from there."""
        game, named = self.public, self.target if isinstance(self.target, Counter) else None
        direct = Sight(game, self.firer, named or self.location)
        if named and not isinstance(named, Placeholder):
            return direct
        enemies = (
            each for each in game.stack(self.location) if each.side != self.firer.side and game.stands_alone(each)
        )
        aside = [
            Sight(game, self.firer, each)
            for each in enemies
            if is_off_centre(game, each) and (is_moving(each) or not self.first_fire)
        ]
        if self.first_fire:
            return aside[0] if aside else direct
        return next((each for each in (direct, *aside) if each.clear), direct) if aside else direct

    def _is_out_of_sight(self, other: Counter) -> bool:
        """Whether another in the Location is below a wall, or out of sight in another part of the hex (B20.92)."""
        apart = is_off_centre(self.game, other) or is_off_centre(self.game, self.sight.to)
        return below_the_wall(self.game, other, self.firer) is not None or (
            apart and bool(Sight(self.game, self.firer, other).block)
        )

    def behind_the_crest(self, firer: Counter) -> bool:
        """Whether the firer is in Crest status, and the target outside its protected front (B20.94)."""
        return bool(crest_of(self.game, firer)) and not in_front_of_the_crest(self.game, firer, self.hex)

    @property
    def rise(self) -> int:
        """How many levels the target is above the firer. A Crest is one level up, except within its own hex."""
        ground = self.game.ground
        point = self.game.map.point
        here, there = Sight(self.game, self.firer, self.target).floors
        return ground.level(point(self.hex)) + there - ground.level(point(self.firer.hex)) - here

    @cached_property
    def range(self) -> int:
        return self.sight.range

    @property
    def _fires_out(self) -> bool:
        """Whether the target is outside the firer's own Location."""
        return self.location != self.firer.location

    @property
    def bounding_first_fire(self) -> bool:
        return self.game.phase == "MPh" and self.firer.side == self.game.side

    @property
    def reaction_fire(self) -> bool:
        """Whether the shot is at a vehicle that has just overrun the firer (D7.22)."""
        return self.first_fire and not self._fires_out and bool(has_just_overrun(self.game, self.location))

    @property
    def bearing(self) -> Hex:
        """The hex to turn towards. In its own hex a firer turns only to meet a unit that comes in (C5.51)."""
        mover = self.named if self.range == 0 and self.first_fire and not self.reaction_fire else None
        path = mover.path if isinstance(mover, Unit) else ()
        return path[-2] if len(path) > 1 and path[-2] != OFF else self.hex

    def over(self, game: Game) -> Self:
        """The same line, in a position in which more of the target's cover is known."""
        line = copy.copy(self)
        line.game, line.public = game, view(game, BYSTANDER)
        return line

    # Who is there

    def victims(self, *, friends_too: bool = False) -> list[Victim]:
        """Whom fire at the whole hex can harm, the named one first. First Fire harms only those that are moving."""
        game, named = self.game, self.named
        melee = any(unit.has(Marker.MELEE) for unit in game.at(self.location, Infantry))
        others = [
            each
            for each in game.stack(self.location)
            if game.stands_alone(each) or (isinstance(each, Infantry) and self.first_fire and is_moving(each))
            if (self.indirect or not self._is_out_of_sight(each))
            if each.side != self.firer.side or friends_too or (melee and self._shares_the_melee(each))
            if not (named and each.serial == named.serial) and (not self.first_fire or self._moves_with(each, named))
        ]
        return [*filter(None, [named]), *others]

    def _shares_the_melee(self, friend: Counter) -> bool:
        """Whether fire into a Melee strikes the friend too. From within, it strikes only those held there (A11.15)."""
        if self._fires_out:
            return not friend.concealed
        return self.game.battle and bool(friend.has(Marker.MELEE)) and friend.serial != self.firer.serial

    def _moves_with(self, unit: Counter, named: Counter | None) -> bool:
        if isinstance(unit, Infantry) and isinstance(named, Infantry):
            return is_moving(unit)
        return is_moving(unit) and (named is None or in_armored_assault(unit, named))

    def is_unseen(self, victim: Victim | None) -> bool:
        """Whether the victim is unseen.

        With no victim, the answer is for whatever may be hidden in the hex (A12.13). A pillbox is a target
        whoever is in it (B30.7).
        """
        if self.location.pillbox:
            return False
        return (
            victim.hidden if victim else bool(self.question_mark) or enemy_of(self.firer.side) in self.game.has_hidden
        )

    # Cover

    def hull_down(self, victim: Victim) -> bool:
        return isinstance(victim, VehicleOrWreck) and self.range > 0 and hull_down(self.game, victim, self.firer)

    @property
    def hindered(self) -> bool:
        return bool(self.sight.hindrances)

    def tem(self, victim: Victim | None, *, ordnance: bool = True) -> Modifier:
        """The victim's TEM.

        Against ordnance a wall makes a vehicle hull down instead, and the vehicle then takes no TEM (D4.1, D4.2).
        """
        return NO_TEM if victim and ordnance and self.hull_down(victim) else super().tem(victim)

    def _best_cover(self, victim: Victim | None) -> Modifier:
        """A wall, a hedge or Height Advantage may be better than the TEM within the Location."""
        game, origin, sheltered = self._shelters(victim), self.firer, self._sheltered(victim)
        if isinstance(victim, Gun) and victim.has(Marker.EMPLACED):  # Its crew may be hidden from that view.
            return max(tem_against_fire(game, victim, origin), tem_against_fire(game, sheltered or victim, origin))
        if sheltered and sheltered.crest and self.indirect:  # B20.92
            return tem(game, sheltered, origin)
        return tem_against_fire(game, sheltered or self.location, origin)

    # Moving targets

    def mp_in_sight(self, mover: Vehicle, lookout: Locatable) -> float | None:
        """The MP that the mover has spent in unbroken sight of the lookout, or None if that began before this MPh."""
        if self.game.battle:
            for left in reversed(mover.activity.departures):
                if left.hex == OFF or not Sight(self.public, lookout, left.hex).clear:
                    return mp_by_now(mover) - left.mp_spent
        return None

    @cached_property
    def mover(self) -> Unit | None:
        """The unit that is moving in the target hex in First Fire, or the first of the stack."""
        movers = (
            each for each in self.game.stack(self.location) if isinstance(each, Unit) and each.side == self.game.side
        )
        named = [self.named] if isinstance(self.named, Vehicle) and is_moving(self.named) else []
        return next(iter(named or filter(is_moving, movers)), None) if self.first_fire else None

    @property
    def moment(self) -> Moment | None:
        if not (mover := self.mover):
            return None
        if isinstance(mover, Vehicle):
            platoon = mover.activity.platoon  # A platoon is one stack (D14.32).
            return platoon.first if platoon else mover.serial, mp_by_now(mover)
        return mover.serial if mover.activity.stack is None else mover.activity.stack, mover.activity.mf_spent

    @property
    def spent_here(self) -> float:
        """The MP or MF that the mover has spent in this hex."""
        if isinstance(mover := self.mover, Vehicle):
            departures = mover.activity.departures
            return mp_by_now(mover) - (departures[-1].mp_spent if departures else 0)
        return mover.activity.mf_here if mover else 0

    @property
    def at_an_impulse(self) -> bool:
        """Whether the mover is in a Human Wave or a platoon, all of whose hexes are one stack (D14.32)."""
        mover = self.mover
        return bool(mover and (mover.activity.wave if isinstance(mover, Infantry) else mover.activity.platoon))

    def shots_left(self, unit: Infantry, weapon: int) -> int:
        """How many more shots the weapon has at the mover: one for each whole MF or MP spent in the hex, and always one
        (A8.3, A9.2).
        """
        if not (now := self.moment) or not now[1]:  # On an own board nobody counts Infantry's MF.
            return 1
        here = (each for each in unit.activity.volleys if each.at == self.hex or self.at_an_impulse)
        moments = (each.moment for each in here if weapon in each.used)
        taken = sum(moment[0] == now[0] and moment[1] > now[1] - self.spent_here for moment in moments if moment)
        return max(int(self.spent_here), 1) - taken

    # Whether it may fire

    def refusals(self) -> Iterator[Refusal]:
        firer, target = self.firer, self.target
        if not self.sight.clear:
            why = self.sight.explained()[-1]
            yield forbidden(f"{firer} has no line of sight to {self.aimed_at}. {why.text}", "A6.1", *why.rules)
            yield from line_to_the_road(self.game, firer, self.mover) if self.first_fire else ()
        yield from held_back_by_terrain(self.game, firer)
        yield from kept_in_by_a_pillbox(self.game, firer, self.location, self.mover) if firer.in_pillbox else ()
        yield from out_of_step(self.game, firer, self.location) if self.first_fire else ()
        yield from cannot_see_out(self.game, firer, self.location)
        if self._fires_out and (
            foes := [each for each in self.game.stack(firer.location) if self._holds_its_attention(each)]
        ):
            yield forbidden(f"With {series(foes)} in its own hex, {firer} may fire nowhere else.", "A7.212")
        elif self.range and (below := self._vehicles_below()):
            yield forbidden(f"With {series(below)} beneath it, {firer} may not fire out of its hex.", "A7.212")
        if isinstance(target, Sniper):
            yield impossible(f"{target} is no unit. Only a sniper or a Sniper Check can harm him.", "A14.31")
        elif isinstance(target, Prisoner) and target.side != firer.side:
            how = f"{code('remove')} {target}, and give No Quarter and the enemy's higher ELR with {code('army')}."
            yield not_built("a Massacre", how, "A20.4")
        elif isinstance(target, Prisoner):
            yield impossible(f"{target} is a prisoner. Fire at its Guard falls on it too.", "A20.54")
        elif isinstance(target, Weapon):
            yield impossible(f"{target} is a SW. Fire at whoever holds it, or at its hex.")
        elif isinstance(target, Gun) and target.tow:
            yield impossible(f"{target} is in tow, and shares the fate of {self.game.counters[target.tow]}.", "C10.1")
        elif isinstance(target, Infantry) and target.holder and target.aboard:
            yield impossible(f"{target} is aboard {self.game.counters[target.holder]}. Fire at that.", "D6.1")
        elif isinstance(target, Counter):
            yield from unassailable(self.game, target)
            manned = isinstance(target, Vehicle | Infantry) and not target.has(Marker.ABANDONED)
            if target.side == firer.side and (manned or (isinstance(target, Gun) and target.holder)):
                yield Refusal(
                    f"{target} is on the same side as {firer}.", ("A7.4",), waivable=target.location != firer.location
                )
        yield from self._nobody_moves()

    def _nobody_moves(self) -> Iterator[Refusal]:
        if self.first_fire and not any(map(is_moving, [self.named] if self.named else self.victims())):
            yield forbidden(f"First Fire is only at the unit that is moving, which rules out {self.target}.", "A8.1")

    def _vehicles_below(self) -> list[Vehicle]:
        """The enemy vehicles in the hex of a firer upstairs, whose occupants it could hit with TPBF (A7.211)."""
        game, firer = self.game, self.firer
        vehicles = filter(self._holds_its_attention, game.in_hex(firer.hex, Vehicle)) if firer.floor else ()
        return [
            each
            for each in vehicles
            if each.exposed or each.figures.open_top or any(unit.rider for unit in game.passengers(each))
            if Sight(self.public, firer, each).clear
        ]

    def _holds_its_attention(self, other: Counter) -> bool:
        if other.side == self.firer.side or other.hidden or other.has(Marker.UNARMED, Marker.ABANDONED):
            return False
        if isinstance(other, Vehicle):
            return other.armored or bool(other.figures.weapons or self.game.passengers(other))
        return isinstance(other, Infantry) and not other.holder


def is_moving_target(unit: Counter) -> bool:
    """Whether the unit is a moving target: in this Player Turn it has entered a hex or hexside, or been in Motion (C.8,
    D2.41, D8.4).
    """
    if not isinstance(unit, Vehicle):
        return False
    return bool(unit.activity.departures or unit.activity.was_in_motion or unit.has(Marker.MOTION))


def under_way(unit: Counter | None) -> bool:
    return isinstance(unit, Vehicle) and rolling(unit)


def in_armored_assault(*units: Counter) -> bool:
    """Whether these two are an AFV and Infantry that have entered their hex as one stack (D9.31)."""
    escorts = (each.activity.escort for each in units if isinstance(each, Vehicle))
    return any(
        escort and escort.hex == each.hex and each.serial in escort.units for escort in escorts for each in units
    )
