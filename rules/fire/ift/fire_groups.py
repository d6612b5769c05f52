"""Who is in a fire group, and what each adds to it (A7.2, A7.5, A8.3, A8.4, A9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.dates import in_span, read_dated
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, halves
from rules.engine.game import Game
from rules.fire.effects.fire_lanes import held_by_a_lane
from rules.fire.firer.mounted import mounted_halvings
from rules.fire.firer.usage import is_advancing_fire, lowered_by, suffers_capture
from rules.fire.ift.direct import FirepowerShare, for_range
from rules.fire.ift.fixed_arc import out_of_arc
from rules.fire.line.dash import dashers
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.snap_shots import second_snap_shot
from rules.fire.ordnance.latw import is_latw
from rules.fortifications.pillboxes import out_of_its_view
from rules.movement.infantry.rowhouses import between_rowhouses
from rules.sight.line import Sight
from rules.units.counters import Counter, Infantry, Unit, Vehicle, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC, SMC
from rules.units.ratings import Rating, has_own_firepower, rating_of
from rules.units.weapons import NEVER, RADIOS, Firearm, firearm_of, model_of

Repeat = Literal["", "Subsequent First Fire", "Final Protective Fire", "Final Fire"]
UNDIRECTED_RANGE = 16


def are_adjacent(game: Game, one: Location, other: Location) -> bool:
    """Whether two Locations are ADJACENT: Accessible, and in line of sight (A.8).

    A pillbox is ADJACENT to its own hex, and to the two hexes before it (B30.2, B30.6).
    """
    if one.pillbox or other.pillbox:
        blind = out_of_its_view(game, one, other.hex) or out_of_its_view(game, other, one.hex)
        outside = one._replace(pillbox=False), other._replace(pillbox=False)
        return one != other and not blind and (one.hex == other.hex or are_adjacent(game, *outside))
    return one != other and game.accessible(one, other) and not Sight(game, one, other).block


def are_linked(game: Game, one: Location, other: Location) -> bool:
    """Whether two Locations may be next to each other in a fire group (A7.5). Two rowhouses may not (B23.71)."""
    return are_adjacent(game, one, other) and not between_rowhouses(game, one.hex, other.hex)


def strength_of(game: Game, unit: Infantry) -> Rating:
    if not (rating := rating_of(unit, game.battle)):
        text = f"I don't know the strength of {unit}. Place one like {code('4-6-7')}, or resolve it with {code('ift')}."
        raise Refused(impossible(text, "A7.1"))
    return rating


def no_firearm(weapon: Weapon) -> Refusal:
    if weapon.has(Marker.DISMANTLED):
        return impossible(f"{weapon} is dismantled, and must be assembled before it fires.", "A9.8")
    if is_latw(weapon):
        return impossible(f"{weapon} rolls to hit, so it fires by itself and never in a group.", "A7.51")
    if model_of(weapon) in RADIOS:
        return impossible(f"{weapon} does not fire. In a battle, {code('call')} uses it to reach its battery.", "C1.2")
    return not_built(f"fire by a {weapon.type}", f"Roll its attack with {code('ift')}.", "A7.35")


@dataclass(frozen=True)
class Member:
    """A unit's own firepower, or one weapon."""

    line: LineOfFire
    counter: Infantry | Weapon
    user: Infantry
    group: Sequence[Counter]
    helper: Infantry | None = None  # This leader helps another to serve a MG.

    @property
    def game(self) -> Game:
        return self.line.game

    @cached_property
    def firearm(self) -> Firearm | None:
        if isinstance(self.counter, Infantry):
            return None
        if not (firearm := firearm_of(self.counter)):
            raise Refused(no_firearm(self.counter))
        return firearm

    @property
    def normal_range(self) -> int:
        return self.firearm.range if self.firearm else strength_of(self.game, self.user).range

    @property
    def is_a_mg(self) -> bool:
        return isinstance(self.counter, Weapon) and model_of(self.counter) != "ATR"

    @property
    def repeat(self) -> Repeat:
        """The kind of repeated fire that this is, if any.

        A unit that repeats its own fire halves its MG too, whatever their markers.
        """
        if self.counter.side == self.game.side:
            return ""
        with_it = [self.counter, *([self.user] if self.game.phase == "MPh" and self._user_fires else [])]
        if any(each.has(Marker.FINAL_FIRE) for each in with_it):
            return "Final Protective Fire" if self.game.phase == "MPh" else "Final Fire"
        if any(each.has(Marker.FIRST_FIRE) for each in with_it):
            return "Subsequent First Fire" if self.game.phase == "MPh" else "Final Fire"
        return ""

    @property
    def _user_fires(self) -> bool:
        return has_own_firepower(self.user) and any(each.serial == self.user.serial for each in self.group)

    @property
    def alone(self) -> bool:
        """Whether a SMC fires this MG alone. A leader needs another SMC to fire a MG in full (A9.12)."""
        return not has_own_firepower(self.user) and self.is_a_mg and not self.helper

    @property
    def share(self) -> FirepowerShare:
        game, user = self.game, self.user
        halvings = (
            (is_advancing_fire(game, user), "AFPh"),
            (user.has(Marker.PINNED), "pinned"),
            (self.alone, "one man"),
            (self.in_water, str(game.terrain_at(user.hex))),
            (self.line.behind_the_crest(user), "away from its Crest's front"),
            (self.repeat, self.repeat),
            *((True, why) for why in mounted_halvings(game, user)),
        )
        reasons = (*(why for applies, why in halvings if applies), *self.line.area_fire)
        changes = (*for_range(self.line, self.normal_range), *((0.5, why) for why in reasons))
        printed = self.firearm.fp if self.firearm else strength_of(game, user).firepower  # A1.21
        return FirepowerShare(
            str(self.counter),
            printed,
            changes,
            self._has_assault_fire,
            self.needs_direction,
            near_from=user.hex if self.line.range <= self.normal_range else None,
            dashers=dashers(self.line),
        )

    @property
    def needs_direction(self) -> bool:
        """Whether a MG fires so far that a leader must direct it (A9.4)."""
        return self.is_a_mg and self.line.range > UNDIRECTED_RANGE

    @property
    def may_run_short(self) -> bool:
        """Whether this is the own firepower of a MMC with an Ammunition Shortage (A19.131)."""
        return self.counter.type in MMC and self.counter.shortage

    @property
    def in_water(self) -> bool:
        return self.game.terrain_at(self.user.hex).name in ("marsh", "stream") and not self.user.crest

    @property
    def _has_assault_fire(self) -> bool:
        if self.firearm or not is_advancing_fire(self.game, self.user) or self.line.range > self.normal_range:
            return False
        when = "yes" if "assault-fire" in self.user.given else strength_of(self.game, self.user).assault_fire
        return when == "yes" or bool(when and in_span(self.game.month, read_dated(f"@{when}")[1], "A7.36"))

    @property
    def rof(self) -> int:
        if not self.firearm or self.repeat or is_advancing_fire(self.game, self.user) or self.user.has(Marker.PINNED):
            return 0
        return max(self.firearm.rof - suffers_capture(self.game, self.counter, self.user), 0)

    @property
    def mishaps(self) -> tuple[int, int]:
        """The lowest Original DR that malfunctions the weapon, and the lowest that destroys it (A.11)."""
        if not (self.firearm and isinstance(self.counter, Weapon)):
            return NEVER, NEVER
        b, lowered = self.firearm.b, 2 if self.repeat else 0  # A9.3
        lowered += lowered_by(self.game, self.counter, self.user)
        return b - lowered, b if lowered else NEVER

    def refusals(self) -> Iterator[Refusal]:
        counter, game, range = self.counter, self.game, self.line.range
        if state := counter.has(Marker.MALFUNCTIONED, Marker.UNARMED):
            yield forbidden(f"{counter} is {state}.", "A9.7" if self.firearm else "A7.1")
        if isinstance(counter, Weapon) and counter.has(Marker.TI):
            yield forbidden(f"{counter} is TI until the Player Turn ends.", "A4.8")
        if range > (reach := self.normal_range * (1 if self.firearm and not self.is_a_mg else 2)):
            yield forbidden(f"{counter} reaches {reach} hexes, and that is {range}.", "A7.22")
        if (
            self.firearm
            and self.firearm.heavy
            and (self.in_water or (game.phase == "AFPh" and isinstance(counter, Weapon) and counter.portage))
        ):
            yield forbidden(
                f"{counter} is too heavy to fire {'from there' if self.in_water else 'after moving'}.", "A4.41"
            )
        if self.firearm and self.firearm.heavy and self.user.crest:
            yield forbidden(f"{counter} is too heavy to fire from a Crest.", "B20.95")
        if game.battle and isinstance(counter, Weapon):
            yield from out_of_arc(self.line, counter)
        if counter.side == game.side:
            fired = any(counter.serial in each.used for each in self.user.activity.volleys)
            in_the_mph = fired and game.phase == "MPh" and counter.has(Marker.BOUNDING_FIRE)
            if (counter.has(Marker.PREP_FIRE) or in_the_mph) if self.firearm else fired:
                yield forbidden(f"{counter} has fired in this Player Turn.", "A7.1")
        elif self.repeat:
            yield from self._may_not_repeat()
        yield from second_snap_shot(self.line, self.user)
        yield from held_by_a_lane(game, self.user, counter, repeat=bool(self.repeat))
        if self.line.shots_left(self.user, counter.serial) < 1:
            mover = self.line.mover
            spent = f"{halves(self.line.spent_here)} {'MP' if isinstance(mover, Vehicle) else 'MF'}"
            text = f"{mover} has spent {spent} there, and {counter} has had its shots for those."
            yield forbidden(text, "A8.3", "A8.14", "A9.2")

    def _may_not_repeat(self) -> Iterator[Refusal]:
        counter, line, repeat = self.counter, self.line, self.repeat
        rule = {"Subsequent First Fire": "A8.3", "Final Protective Fire": "A8.31", "Final Fire": "A8.4"}[repeat]
        if repeat == "Final Fire" and counter.has(Marker.FINAL_FIRE):
            yield forbidden(f"{counter} is marked Final Fire.", rule)
        elif repeat == "Subsequent First Fire":
            nearest = min(self._ranges_to_enemies(), default=line.range)
            if line.range > min(nearest, self.normal_range):
                limit = (
                    f"its Normal Range, {self.normal_range}"
                    if line.range <= nearest
                    else f"the nearest enemy in sight, at {nearest}"
                )
                yield forbidden(f"In {repeat} {counter} reaches no farther than {limit}.", rule)
        elif line.range > 1 or (
            repeat != "Final Fire" and line.range and not are_adjacent(self.game, counter.location, line.location)
        ):
            yield forbidden(f"{counter} has fired, and in {repeat} reaches only the next hex or its own.", rule)
        if self.firearm and not self.is_a_mg:
            yield forbidden(f"{counter} has fired, and an ATR has no {repeat}.", rule, "A9.3")
        elif self.firearm and self.user.type in SMC and not self.helper:
            yield forbidden(f"{counter} has fired, and one man alone cannot keep up Sustained Fire.", rule, "A9.3")

    def _ranges_to_enemies(self) -> Iterator[int]:
        game, hex = self.line.public, self.user.hex
        nearer = {
            each.location for each in armed_enemies(game, self.user) if game.map.range(hex, each.hex) < self.line.range
        }
        return (game.map.range(hex, other.hex) for other in nearer if Sight(game, self.user, other).clear)


def armed_enemies(game: Game, unit: Counter) -> list[Unit]:
    """The unit's armed enemies that both sides know of, on the map and on their own feet or wheels."""
    return [
        each
        for each in game.counters.values()
        if isinstance(each, Unit) and each.side != unit.side and each.hex != OFF and not each.hidden
        if not each.has(Marker.UNARMED, Marker.ABANDONED)
        if (not each.holder if isinstance(each, Infantry) else each.figures.known.gun or each.figures.known.mgs)
    ]
