"""A vehicle's smoke dispensers, and its crew's smoke grenades (D13)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.dates import in_span
from rules.core.dice import Dice, chances_of
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import BYSTANDER
from rules.core.text import code, series
from rules.crews.readiness import busy, unfit
from rules.engine.battlefield import SmokeCounter
from rules.engine.drm import DrmTable, RollContext, gather, special_rules
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.engine.views import view
from rules.fire.line.line_of_fire import under_way
from rules.fire.line.traverse import Traverse
from rules.fire.support_weapons.grenades import place_grenade_smoke
from rules.movement.allotment import bogged_just_now, cannot_spend_mp, mp_left, mp_tally, pay, too_dear
from rules.movement.vehicles.motion_attempts import is_in_sight
from rules.movement.vehicles.turning import in_rough
from rules.sight.concealment import lose_concealment
from rules.sight.line import Sight
from rules.units.counters import Vehicle
from rules.units.figures import Dispenser, DispenserType
from rules.units.markers import FIRE_MARKERS, STUCK, Marker

MORTARS_RANGE = 3
NAMES: dict[DispenserType, str] = {
    "sd": "smoke dischargers",
    "sm": "smoke mortar",
    "sn": "Nahverteidigungswaffe",
    "sp": "smoke pots",
}


def dispensers_of(game: Game, vehicle: Vehicle) -> list[Dispenser]:
    """The dispensers that the vehicle has at the scenario's date (D13.1)."""
    return [each for each in vehicle.figures.known.dispensers or () if in_span(game.month, each.dates, "D13.1")]


@dataclass(frozen=True, kw_only=True)
class UsageContext(RollContext):
    smoke: "VehicleSmoke"


def buttoned_up(usage: UsageContext) -> Iterator[Modifier]:
    if not usage.smoke.vehicle.exposed:
        yield Modifier(+1, "BU", "D13.3")


def mortars_aim(usage: UsageContext) -> Iterator[Modifier]:
    smoke = usage.smoke
    if not smoke.at:
        return
    yield from smoke.case_a
    if under_way(smoke.vehicle) or (smoke.in_own_mph and smoke.vehicle.activity.departures):  # C.8
        yield Modifier(+2, "on the move", "D13.32")
    yield from smoke.sight.hindrances


USAGE_DRM: DrmTable[UsageContext] = (buttoned_up, mortars_aim, special_rules)


@dataclass(frozen=True)
class VehicleSmoke:
    """One try at smoke: with the smoke mortar `at` a hex, with a `grenade`, or else with the other dispenser."""

    game: Game
    vehicle: Vehicle
    at: Hex | None = None
    grenade: bool = False

    @property
    def hex(self) -> Hex:
        return self.at or self.vehicle.hex

    @property
    def in_own_mph(self) -> bool:
        return self.vehicle.side == self.game.side

    @cached_property
    def dispenser(self) -> Dispenser | None:
        """The dispenser to use. Of several, it is the best that the hatches allow."""
        fitted = (each for each in dispensers_of(self.game, self.vehicle) if (each.type == "sm") == bool(self.at))
        best = max(fitted, key=lambda each: (not self._wrong_hatches(each), each.usage), default=None)
        return None if self.grenade else best

    def _wrong_hatches(self, dispenser: Dispenser) -> bool:
        return dispenser.type == ("sn" if self.vehicle.exposed else "sp")  # D13.33, D13.34

    @cached_property
    def sight(self) -> Sight:
        return Sight(view(self.game, BYSTANDER), self.vehicle, self.hex)

    @cached_property
    def traverse(self) -> Traverse:
        """The turn that brings the smoke mortar to bear. It points where the MA does."""
        return Traverse.towards(self.game, self.vehicle, ["ma"], self.hex)

    @property
    def case_a(self) -> list[Modifier]:
        """The DRM for turning, which the smoke mortar pays in its own MPh too (D13.32)."""
        return Traverse(replace(self.game, phase="DFPh"), self.vehicle, ["ma"], self.traverse.turn).case_a

    @cached_property
    def modifiers(self) -> list[Modifier]:
        context = UsageContext(RollKind.SMOKE_DISPENSER, self.game, [self.vehicle], smoke=self)
        return [] if self.grenade else gather(USAGE_DRM, context)

    @property
    def need(self) -> int:
        """The highest Original DR or dr that makes smoke."""
        if self.dispenser:
            return self.dispenser.usage - total(self.modifiers)
        return 2 if self.vehicle.armored and self.vehicle.exposed else 1  # D13.35

    @property
    def _what(self) -> str:
        return NAMES[self.dispenser.type] if self.dispenser else "smoke grenades"

    def refusals(self) -> Iterator[Refusal]:
        game, vehicle = self.game, self.vehicle
        if not game.battle:
            instead = f"{code('roll')} for it, and add the smoke to each shot with {code('drm:')}."
            yield not_built("a vehicle's smoke on an own board", instead, "D13.2")
        elif OFF in (vehicle.hex, self.hex):
            yield impossible("There is no smoke off board.", "A2.52")
        elif not (self.grenade or self.dispenser):
            yield self._no_such_dispenser()
        else:
            yield from self._not_now()
            yield from self._cannot_use()
            yield from self._cannot_aim() if self.at else ()
            if (terrain := game.terrain_at(self.hex)).name in ("water", "marsh"):
                yield forbidden(f"Smoke cannot be laid in the {terrain} in {self.hex}.", "A24.1")
            if game.wind == "heavy":
                yield forbidden("No smoke stays in Heavy Winds.", "B25.63")

    def _no_such_dispenser(self) -> Refusal:
        vehicle, order = self.vehicle, f"smoke {self.game.label(self.vehicle)}"
        fitted = dict.fromkeys(each.type == "sm" for each in dispensers_of(self.game, vehicle))
        ways = [code(f"{order} <hex>" if mortar else order) for mortar in fitted]
        if vehicle.figures.gun:
            ways.append(code(f"{order} grenade"))
        lacks = "smoke mortar" if self.at else "dispenser for its own hex" if fitted else "smoke dispenser"
        instead = f" Try {series(ways, 'or')}." if ways else ""
        return impossible(f"{vehicle} has no {lacks}.{instead}", "D13.1")

    def _not_now(self) -> Iterator[Refusal]:
        game, vehicle = self.game, self.vehicle
        if early := list(game.wrong_phase(f"{vehicle} makes smoke", None, ("MPh",), "D13.2")):
            yield from early
        elif self.in_own_mph:
            yield from cannot_spend_mp(game, vehicle, "D13.2", (*STUCK, Marker.DUG_IN))
            yield from bogged_just_now(game, vehicle)
            yield from too_dear(vehicle, 1, mp_left(vehicle), "D13.2")
        else:
            yield from unfit(vehicle, "D13.2")
            yield from busy(game, vehicle, "D13.2", work_too=False)
            if not any(is_in_sight(game, vehicle, mover) for mover in game.movers):
                yield forbidden(f"In the enemy's MPh {vehicle} makes smoke only after a step in its sight.", "D13.2")
        if vehicle.activity.tried_smoke:
            yield forbidden(f"{vehicle} has had its one try at smoke in this Player Turn.", "D13.2", "D13.35")
        if vehicle.has(*FIRE_MARKERS) or any(unit.activity.volleys for unit in game.passengers(vehicle)):
            yield forbidden(f"{vehicle}, or someone aboard, has fired in this Player Turn.", "D13.2")

    def _cannot_use(self) -> Iterator[Refusal]:
        vehicle = self.vehicle
        if dispenser := self.dispenser:
            if self._wrong_hatches(dispenser):
                must, rule = ("BU", "D13.34") if vehicle.exposed else ("CE", "D13.33")
                yield forbidden(f"{vehicle} must be {must} to use its {self._what}.", rule)
        elif self.at:
            yield impossible(f"The grenades of {vehicle} reach only its own hex.", "D13.35")
        elif not vehicle.figures.gun:
            yield impossible(f"{vehicle} has no MA, so its crew has no smoke grenades.", "D13.35")
        elif vehicle.sealed:
            yield forbidden(f"{vehicle} must be CE to throw smoke grenades.", "D13.35")

    def _cannot_aim(self) -> Iterator[Refusal]:
        game, vehicle, sight = self.game, self.vehicle, self.sight
        if not 1 <= sight.range <= MORTARS_RANGE:
            yield forbidden(f"A smoke mortar reaches 1 to {MORTARS_RANGE} hexes, and that is {sight.range}.", "D13.32")
        elif not sight.clear:
            yield forbidden(f"{vehicle} has no line of sight to {self.hex}. {sight.explained()[-1].text}", "D13.32")
        if game.terrain_at(vehicle.hex).building and in_rough(game, vehicle):
            yield forbidden(f"{vehicle} cannot fire its smoke mortar from inside a building.", "D13.32")
        vehicle.figures.need("turret")
        if self.traverse.turn.hull and (vehicle.immobile or vehicle.bypass):
            yield forbidden(f"{vehicle} cannot turn its hull to bring its smoke mortar to bear.", "D13.32", "C3.2")

    def _succeeds(self, dice: Dice) -> bool:
        return dice(*self._roll).total <= self.need

    @property
    def _roll(self) -> tuple[RollKind, int]:
        return (RollKind.SMOKE_PLACEMENT, 1) if self.grenade else (RollKind.SMOKE_DISPENSER, 2)

    def chances(self) -> dict[str, Fraction]:
        return chances_of(lambda dice: "placed" if self._succeeds(dice) else "none")

    def resolve(self, play: Play) -> None:
        vehicle, (kind, dice) = play.record(self.vehicle, tried_smoke=True), self._roll
        roll = play.dice(vehicle)(kind, dice)
        placed = roll.total <= self.need
        play.answer |= {"need": self.need, "placed": placed}
        drm = total(self.modifiers)
        sums = f"{roll.modified(drm)}{in_brackets(self.modifiers)}, against {self.need + drm}"
        check = checked(kind, vehicle, roll, self.need, "placed" if placed else "none", "smoke" if self.grenade else "")
        text = f"{vehicle} tries its {self._what}: {sums}.{'' if placed else ' No smoke comes.'}"
        play.say(vehicle, text, "D13.35" if self.grenade else "D13.3", outcome=check)
        if not placed:
            return
        lose_concealment(play, vehicle)
        if self.at:
            self._turn(play)
        self._place(play)
        if self.in_own_mph:
            play.say(vehicle, f"That makes {mp_tally(pay(play, vehicle, 1))}.", "D13.2", kind="ledger")

    def _turn(self, play: Play) -> None:
        """Turns for the smoke mortar. The DEFENDER's other weapons then pay for that turn too (D13.32)."""
        self.traverse.make(play)
        if not self.in_own_mph:
            play.record(self.vehicle, turned_for_smoke=(self.traverse.turn.hull, self.traverse.turn.turret))

    def _place(self, play: Play) -> None:
        if self.grenade:
            place_grenade_smoke(play, self.hex)
            return
        counter = SmokeCounter(self.hex, self.vehicle.side, dispersed=True)
        play.set(smoke=(*play.game.smoke, counter))
        rule = "D13.32" if self.at else "D13.31"
        play.announce(f"{self.hex} fills with Dispersed smoke: Hindrance +{counter.hindrance}.", rule)


def own_screens(game: Game, vehicle: Vehicle, enemy: Hex) -> Iterator[VehicleSmoke]:
    """Each way in which the vehicle might put smoke between itself and an enemy in that hex."""
    yield VehicleSmoke(game, vehicle)
    if any(each.type == "sm" for each in dispensers_of(game, vehicle)):
        crossed = (game.map.name(each.point) for each in Sight(game, vehicle, enemy).line.thread.stretches)
        near = [hex for hex in crossed if hex and 1 <= game.map.range(vehicle.hex, hex) <= MORTARS_RANGE]
        near.sort(key=lambda hex: game.map.range(vehicle.hex, hex))
        yield from (VehicleSmoke(game, vehicle, hex) for hex in near)
    yield VehicleSmoke(game, vehicle, grenade=True)


def best_screen(game: Game, vehicle: Vehicle, enemy: Hex) -> VehicleSmoke | None:
    """The likeliest of those ways that the rules allow now, if any could work."""
    allowed = (each for each in own_screens(game, vehicle, enemy) if not any(each.refusals()))
    odds = [(chance, each) for each in allowed if (chance := each.chances().get("placed"))]
    return max(odds, key=lambda pair: pair[0])[1] if odds else None
