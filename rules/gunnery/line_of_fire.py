"""The line from a firer to its target: whether it may fire along it, and whom it meets there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import floor

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.shelter import NO_TEM, height_advantage
from rules.combat.damage import unassailable
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import BYSTANDER
from rules.core.text import halves, series
from rules.crews.harm import need_stun_figures
from rules.engine.game import Game
from rules.engine.views import view
from rules.gunnery.walls import holds_the_wall, hull_down
from rules.movement.allotment import rolling
from rules.movement.trail import path_of
from rules.sight.line import Sight
from rules.units.activity import Shot
from rules.units.counters import Counter, Crewed, Dump, Gun, Hulk, Infantry, Vehicle, Weapon, Wreck
from rules.units.markers import Marker, Mount
from rules.wrecks.cover import tem, tem_against_fire

Victim = Vehicle | Wreck | Dump | Infantry | Gun  # A Gun stands for whoever mans it too.
EMPLACEMENT = Modifier(+2, "its emplacement", "C11.2")


@dataclass(frozen=True)
class LineOfFire:
    game: Game
    firer: Counter
    target: Counter | Hex

    @cached_property
    def public(self) -> Game:
        """Cover and Hindrance go by what both sides can see, for the reply names them."""
        return view(self.game, BYSTANDER)

    @property
    def hex(self) -> Hex:
        return self.target.hex if isinstance(self.target, Counter) else self.target

    @cached_property
    def named(self) -> Victim | None:
        target = self.target
        if isinstance(target, Infantry):
            return self.game.gun_of(target) or target
        return target if isinstance(target, Victim) else None

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.public, self.firer.hex, self.hex)

    @property
    def range(self) -> int:
        return self.sight.range

    @property
    def first_fire(self) -> bool:
        return self.game.phase == "MPh" and self.firer.side == self.game.defender

    @property
    def bounding_first_fire(self) -> bool:
        return self.game.phase == "MPh" and self.firer.side == self.game.side

    @property
    def bearing(self) -> Hex:
        """The hex to turn towards. In its own hex it turns only to meet a unit that comes in (C5.51)."""
        mover = self.named if self.range == 0 and self.first_fire else None
        path = (
            path_of(mover) if isinstance(mover, Vehicle) else mover.activity.path if isinstance(mover, Infantry) else ()
        )
        return path[-2] if len(path) > 1 and path[-2] != OFF else self.hex

    # Who is there

    def victims(self, *, friends_too: bool = False) -> list[Victim]:
        """Whom fire at the whole hex can harm, the named one first. First Fire harms only those that are moving."""
        game, named = self.game, self.named
        melee = any(unit.has(Marker.MELEE) for unit in game.at(self.hex, Infantry)) and self.range > 0
        others = [
            each
            for each in game.stack(self.hex)
            if isinstance(each, Vehicle | Dump | Gun)
            or (isinstance(each, Infantry) and not (each.holder or game.gun_of(each)))
            if each.side != self.firer.side or friends_too or melee
            if not (named and each.serial == named.serial) and (not self.first_fire or self._moves_with(each, named))
        ]
        return [*filter(None, [named]), *others]

    def _moves_with(self, unit: Counter, named: Counter | None) -> bool:
        if isinstance(unit, Infantry) and isinstance(named, Infantry):
            return bool(unit.activity.path) and unit.activity.path == named.activity.path
        return named is None and is_moving(unit)

    def need_figures(self, victim: Victim) -> None:
        """Asks for whatever the worst result would need, before any roll."""
        list(unassailable(self.game, victim, None))
        if isinstance(victim, Vehicle) and victim.figures.has_crew:
            need_stun_figures(victim)

    # Cover

    def hull_down(self, victim: Victim) -> bool:
        return isinstance(victim, Hulk) and self.range > 0 and hull_down(self.game, victim, self.firer)

    def tem(self, victim: Victim | None) -> Modifier:
        """A wall makes a vehicle hull down instead, and it then takes no TEM (D4.2)."""
        game, origin = self.public, self.firer.hex
        if victim and self.hull_down(victim):
            return NO_TEM
        sheltered = (self.game.user_of(victim) if isinstance(victim, Gun) else None) or victim
        if sheltered and holds_the_wall(self.game, self.firer, sheltered):
            height = height_advantage(game.ground, game.map.point(self.hex), game.map.point(origin))
            cover = max(tem(game, sheltered, origin), height, key=lambda each: each.value)
        else:
            cover = tem_against_fire(game, sheltered or self.hex, origin)
        emplaced = victim and victim.has(Marker.EMPLACED)
        return EMPLACEMENT if emplaced and cover.value < EMPLACEMENT.value else cover

    # Moving targets

    def mp_in_sight(self, mover: Vehicle, lookout: Hex) -> float | None:
        """The MP that it has spent in unbroken sight of that hex, or None if that began before this MPh."""
        for stop in reversed(mover.activity.trail) if self.game.battle else ():
            if stop.hex == OFF or not Sight(self.public, lookout, stop.hex).clear:
                return mover.activity.mp_spent - stop.mp_spent
        return None

    def noted_in(self, shot: Shot) -> Shot:
        seen_mp = self.named.activity.mp_spent if self.first_fire and isinstance(self.named, Vehicle) else 0
        return replace(shot, hex=self.firer.hex, at=self.hex, seen_mp=seen_mp, used_up=self._mp_used_up(shot.weapon))

    def _mp_used_up(self, weapon: Mount) -> float:
        """C6.17: the target's MP that this shot uses. Those that brought its DRM down earn no further shots."""
        mover = self.named
        if not (self.first_fire and isinstance(mover, Vehicle)):
            return 0
        did = mover.activity
        entered = _mp_on_entering(mover)
        if earlier := [shot.used_up for shot in self._shots_here(weapon) if shot.used_up > entered]:
            return max(earlier) + 1
        in_sight = self.mp_in_sight(mover, self.firer.hex)
        claimed = 0 if in_sight is None else did.mp_spent - in_sight + (4 if in_sight > 3 else 2 if in_sight > 1 else 0)
        return max(entered + 1, min(claimed, entered + floor(did.mp_spent - entered)))

    def _shots_here(self, weapon: Mount) -> list[Shot]:
        shots = self.firer.activity.shots if isinstance(self.firer, Vehicle | Gun) else ()
        return [shot for shot in shots if (shot.weapon, shot.at) == (weapon, self.hex) and shot.used_up]

    # Whether it may fire

    def refusals(self) -> Iterator[Refusal]:
        firer, target = self.firer, self.target
        if not self.sight.clear:
            why = self.sight.explained()[-1]
            yield forbidden(f"{firer} has no line of sight to {self.hex}. {why.text}", "A6.1", *why.rules)
        if self.range and (foes := [each for each in self.game.stack(firer.hex) if self._holds_its_attention(each)]):
            yield forbidden(f"With {series(foes)} in its own hex, {firer} may fire nowhere else.", "A7.212")
        if isinstance(target, Weapon):
            yield impossible(f"{target} is a SW. Fire at whoever holds it, or at its hex.")
        elif isinstance(target, Infantry) and target.holder:
            yield impossible(f"{target} is aboard {self.game.counters[target.holder]}. Fire at that.", "D6.1")
        elif isinstance(target, Counter):
            yield from unassailable(self.game, target, None)
            manned = isinstance(target, Vehicle | Infantry) and not target.has(Marker.ABANDONED)
            if target.side == firer.side and (manned or (isinstance(target, Gun) and target.holder)):
                yield Refusal(f"{target} is on the same side as {firer}.", ("A7.4",), waivable=target.hex != firer.hex)
        if self.first_fire and not any(map(is_moving, self.victims())):
            yield forbidden(
                f"First Fire is only at the unit that is moving, which rules out {target}.",
                "A8.1",
            )

    def out_of_turn(self, weapon: Mount, intensive: bool = False) -> Iterator[Refusal]:
        """The limits that a weapon's earlier shots put on this target."""
        assert isinstance(self.firer, Crewed)
        firer, mover, shots = self.firer, self.named, self.firer.activity.shots
        if self.first_fire and isinstance(mover, Vehicle) and self._shots_here(weapon):
            entered = _mp_on_entering(mover)
            if self._mp_used_up(weapon) > max(mover.activity.mp_spent, entered + 1):
                spent = halves(mover.activity.mp_spent - entered)
                yield forbidden(
                    f"{mover} has spent {spent} MP in {self.hex}, and {firer} has had its shots for those.", "C6.17"
                )
        first_fired = any(shot.weapon == weapon and shot.phase == "MPh" and not shot.kept_rof for shot in shots)
        if intensive and self.game.phase == "DFPh" and first_fired and self.range > 1:
            yield forbidden(f"After First Fire, {firer} may Intensive Fire in the DFPh only at range 0 or 1.", "A8.41")
        elsewhere = [shot.hex for shot in shots if shot.phase == "MPh" and shot.hex not in (None, firer.hex)]
        if self.bounding_first_fire and elsewhere and all(shot.weapon != weapon for shot in shots):
            yield forbidden(
                f"{firer} fired from {elsewhere[0]}, and its other weapons had to fire from there.", "D3.51"
            )

    def _holds_its_attention(self, other: Counter) -> bool:
        if other.side == self.firer.side or other.hidden or other.has(Marker.BROKEN, Marker.UNARMED, Marker.ABANDONED):
            return False
        if isinstance(other, Vehicle):  # A BU closed-top AFV can be ignored.
            return bool(other.figures.weapons) and (other.exposed or other.figures.armor != "closed")
        return isinstance(other, Infantry) and not other.holder


def is_moving(unit: Counter) -> bool:
    """Whether it is the unit now moving, and has spent something."""
    if isinstance(unit, Vehicle):
        return bool(unit.activity.mp_spent) and not unit.activity.move_over
    return isinstance(unit, Infantry) and bool(unit.activity.path or unit.activity.left)


def is_moving_target(unit: Counter) -> bool:
    """C.8: in this Player Turn it has entered a hex or hexside, or been in Motion."""
    if not isinstance(unit, Vehicle):
        return False
    return bool(unit.activity.trail or unit.activity.was_in_motion or unit.has(Marker.MOTION))


def under_way(unit: Counter | None) -> bool:
    return isinstance(unit, Vehicle) and rolling(unit)


def _mp_on_entering(mover: Vehicle) -> float:
    """What it had spent before it paid for its present hex."""
    return mover.activity.trail[-1].mp_spent if mover.activity.trail else 0
