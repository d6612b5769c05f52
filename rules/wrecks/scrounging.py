"""D10.5 to D10.52: scrounging."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple, Self

from rules.board.layout import OFF
from rules.core.dates import in_span
from rules.core.dice import Dice, Roll
from rules.core.outcomes import SalvageOutcome
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import UNKNOWN_NATION
from rules.core.text import code, fold, series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.morale.rally_phase import note_action, other_action
from rules.units.counters import Counter, Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.figures import Mortar, calibre
from rules.units.markers import DISABLED, MALFUNCTIONED, MGS, MOUNTS, Marker, Mount
from rules.units.personnel import MMC
from rules.units.ratings import defined, rating_of, rearmed_strength
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import LEAST_RANGE, borrowing

HIGHEST_SUCCESS = 3


class Find(NamedTuple):
    type: str  # The weapon becomes a counter of this type (D10.52).
    mount: Mount | None = None  # A SW that the vehicle only carries has no mount.


def removable(game: Game, vehicle: VehicleOrWreck) -> list[Find]:
    """The weapons that could be taken from the vehicle or wreck if they work, in `salvage` order (D10.51)."""
    figures, finds = vehicle.figures, []
    for name, dates in figures.salvage:
        mount = figures.ma if name == "ma" else next((mount for mount in MOUNTS if mount == name), None)
        if (mount and mount not in figures.weapons) or not in_span(game.month, dates, "D10.51"):
            continue
        if not mount:
            finds.append(Find(name))
        elif mount in MGS:
            finds.append(
                Find("British LMG" if vehicle.nation == "american" else f"{vehicle.nation.title()} LMG", mount)
            )
        elif figures.ordnance:
            finds.append(Find(f"{calibre(figures.ordnance):g}mm mortar", mount))
    return finds


def _as_a_sw(figures: VehicleType) -> Mortar:
    """The figures that a vehicle's mortar keeps when it is taken out."""
    known = figures.known
    smoke = None if known.ammo is None else tuple(each for each in known.ammo if each.type in ("smoke", "wp"))
    ranges = known.min_range or LEAST_RANGE, known.max_range or 0
    return Mortar(figures.ordnance, *ranges, known.rof or 0, known.b or 12, smoke)


def salvage(game: Game, vehicle: VehicleOrWreck) -> list[Find]:
    return [find for find in removable(game, vehicle) if not (find.mount and vehicle.fault(find.mount))]


class Scrounge(Action, verb="scrounge", rules="D10.5 D10.51 D10.52", rolls=True):
    """Search a wreck or abandoned vehicle for weapons.

    An Infantry MMC in its hex may try once, in its own RPh. A dr of 1 to 3 is the number of weapons found, and
    from an AFV also rearms one unarmed unit. Whatever the dr, the scrounger is TI for the Player Turn.
    Rolls: the dr; if there is a choice, a dr for each weapon; ties again.
    """

    unit: Annotated[Infantry, Piece("The scrounging MMC", own=True, rule="D10.5")]
    target: Annotated[VehicleOrWreck, Piece("The wreck or abandoned vehicle", rule="D10.5")]
    rearm: Annotated[
        Infantry | None, Piece("The unarmed unit that gets the small arms", own=True, rule="D10.5", discreet=True)
    ] = None

    suggested_in = ("RPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, target, rearm = scope.game, self.unit, self.target, self.rearm
        yield from game.wrong_phase(f"{unit} may scrounge", unit.side, ("RPh",), "D10.5")
        yield from self._unit_may_not(game)
        yield from self._target_gives_nothing()
        if rearm and not (rearm.has(Marker.UNARMED) and rearm.side == unit.side):
            yield impossible(f"Small arms go to an unarmed friendly unit, and {rearm} is not one.", "D10.5")
        elif rearm and rearm.location != unit.location:
            yield forbidden(f"{rearm} is in {rearm.hex}, too far to be handed small arms.", "D10.5")
        target.figures.need("armor")
        if salvage(game, target) and target.nation == UNKNOWN_NATION:
            ask = code(f"put {game.label(target)} {target.hex} nation:…")
            yield impossible(f"What comes out of {target} depends on its nation. Tell me with {ask}", "D10.52")

    def resolve(self, play: Play) -> None:
        unit, target = self.unit, self.target
        there = salvage(play.game, target)
        roll = play.dice(unit, about=[] if self._in_view else [unit, target])(RollKind.SCROUNGING, 1)
        lucky = roll.total <= HIGHEST_SUCCESS
        self._tell_roll(play, roll, found=lucky and bool(there))
        for find in self._choose(play, there, roll.total if lucky else 0):
            self._take(play, find)
        play.mark(unit, Marker.TI)
        note_action(play, unit, "scrounge")
        mounts = [find.mount for find in removable(play.game, target) if find.mount]
        play.unmark(target, *(MALFUNCTIONED[mount] for mount in mounts))
        play.mark(target, Marker.SCROUNGED, *(DISABLED[mount] for mount in mounts))
        tied, picked = f"{unit} is TI until the Player Turn ends, with any finds.", f"{target} is picked clean."
        seen = "" if not self._in_view else picked if unit.hidden else tied
        play.say([unit, target], f"{tied} {picked}", "D10.5", otherwise=seen, kind="ledger")
        recipient = play[self.rearm or unit]
        if lucky and recipient.has(Marker.UNARMED):
            _hand_out_small_arms(play, recipient, target)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        dr = dice(RollKind.SCROUNGING, 1).total
        return str(min(dr, len(salvage(scope.game, self.target))) if dr <= HIGHEST_SUCCESS else 0)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if not isinstance(counter, Infantry) or counter.side != game.side or counter.has(Marker.TI):
            return
        if counter.type in MMC:
            for vehicle in game.at(counter.location, VehicleOrWreck):
                if not isinstance(vehicle, Vehicle) or vehicle.has(Marker.ABANDONED):
                    friends = (unit for unit in game.at(counter.location, Infantry) if unit.side == counter.side)
                    unarmed = next((unit for unit in friends if unit.has(Marker.UNARMED)), None)
                    yield cls(counter, vehicle, None if counter.has(Marker.UNARMED) else unarmed)

    def _unit_may_not(self, game: Game) -> Iterator[Refusal]:
        unit, target = self.unit, self.target
        if unit.type not in MMC:
            yield forbidden(f"{unit} is a {unit.type}; it takes an Infantry squad, half-squad or crew.", "D10.5")
        for marker, state in ((Marker.BROKEN, "broken"), (Marker.BERSERK, "berserk"), (Marker.MELEE, "in Melee")):
            if unit.has(marker):
                yield forbidden(f"{unit} is {state}.", "D10.5")
        yield from busy(game, unit, "D10.5")
        yield from other_action(game, unit, "scrounge", "D10.5")
        if unit.holder:
            yield forbidden(f"{unit} is aboard {game.counters[unit.holder]}, and must get down first.", "D10.5")
        if unit.location != target.location or unit.hex == OFF:
            yield forbidden(f"{unit} is in {unit.location}, and must be with {target} in {target.hex}.", "D10.5")

    def _target_gives_nothing(self) -> Iterator[Refusal]:
        target = self.target
        if isinstance(target, Vehicle) and not target.has(Marker.ABANDONED):
            yield forbidden(f"{target} is manned: it gives up nothing, not even small arms.", "D10.5")
        if target.has(Marker.BURNING):
            yield forbidden(f"{target} is burning.", "D10.5")
        if target.has(Marker.SCROUNGED):
            yield forbidden(f"{target} has been picked over already.", "D10.5")
        if target.has(Marker.DISABLED):
            yield forbidden(f"{target} bears a Disabled counter.", "D10.5", "D6.631")

    @property
    def _in_view(self) -> bool:
        """If either counter can be seen, everyone hears what happens to that one."""
        return not (self.unit.hidden and self.target.hidden)

    def _tell_roll(self, play: Play, roll: Roll, *, found: bool) -> None:
        unit, target, lucky = self.unit, self.target, roll.total <= HIGHEST_SUCCESS
        vehicle = f"the {'abandoned' if isinstance(target, Vehicle) else 'dead'} {target.type}"
        luck = "a find" if found else "but no weapon comes out of it" if lucky else "no luck"
        rules = ("D10.5", "D10.51") if lucky else ("D10.5",)
        seen = f"Something hidden climbs over {vehicle}" if unit.hidden else f"{unit} climbs over something hidden"
        ending = f" in {target.hex}. {roll}: {luck}."
        otherwise = seen + ending if self._in_view else ""
        result = "found" if found else "empty" if lucky else "none"
        check = checked(RollKind.SCROUNGING, unit, roll, HIGHEST_SUCCESS, result, target.type)
        play.say([unit, target], f"{unit} climbs over {vehicle}{ending}", *rules, otherwise=otherwise, outcome=check)

    def _choose(self, play: Play, finds: list[Find], number: int) -> list[Find]:
        """Picks that many finds at random. A tie for the last place is rolled again among the tied."""
        if not 0 < number < len(finds) or len({find.type for find in finds}) == 1:
            return finds[:number]
        both = [self.unit, self.target]
        rolled = [(find, play.dice(self.unit, about=both)(RollKind.WEAPON_SELECTION, 1)) for find in finds]
        play.say(both, f"Which? {series(f'{find.type} {roll}' for find, roll in rolled)}.", "D10.5", "A.9", kind="idle")
        last = sorted(roll.total for _, roll in rolled)[-number]
        sure = [find for find, roll in rolled if roll.total > last]
        return sure + self._choose(play, [find for find, roll in rolled if roll.total == last], number - len(sure))

    def _take(self, play: Play, find: Find) -> None:
        unit, vehicle = self.unit, self.target
        markers, state, rules = {Marker.TI}, "", ["D10.52"]
        if find.mount == "ma":
            markers, state, rules = markers | {Marker.DISMANTLED}, f"{state}, dismantled", [*rules, "A9.8"]
        if (unit.side != vehicle.side) != bool(vehicle.has(Marker.CAPTURED)):  # It goes by who built the weapon.
            markers, state, rules = markers | {Marker.CAPTURED}, f"{state}, captured", [*rules, "A21.11"]
        stem = "lmg" if find.mount in MGS else "mtr" if find.mount else fold(find.type)
        weapon = play.spawn(
            unit,
            Weapon,
            f"{stem}#",
            type=find.type,
            nation=vehicle.nation,
            holder=unit.serial,
            markers=frozenset(markers),
            mortar=_as_a_sw(vehicle.figures) if find.mount == "ma" and play.game.battle else None,
        )
        source = f"The {find.mount.upper()} comes out as" if find.mount else "They find"
        play.say(
            [weapon, unit],
            f"{source} {weapon}: {find.type}{state}.",
            *rules,
            outcome=SalvageOutcome(unit.named, find.type, weapon.name),
        )
        if borrowed := borrowing(weapon):
            play.say(weapon, borrowed)


def _half_squad(game: Game, unit: Infantry, *, rearmed: bool) -> dict[str, Any]:
    """The fields of the HS that the unit becomes. Bare Infantry on an own board stays bare."""
    rating = rating_of(unit, game.battle)
    strength = rating and (rearmed_strength(game.types, unit.nation, rating) if rearmed else rating.reduces_to)
    return {"type": "half-squad", "strength": strength, "printed": defined(game.types, unit.nation, strength)}


def _as_green(unit: Infantry) -> str:
    return f", as a Green or Conscript {unit.strength}" if unit.strength else ", as Green or Conscript"


def _hand_out_small_arms(play: Play, unit: Infantry, vehicle: VehicleOrWreck) -> None:
    if not vehicle.armored:
        play.say([unit, vehicle], f"{unit} stays unarmed: only an AFV carries small arms.", "D10.5")
    elif unit.type != "squad":
        play.unmark(unit, Marker.UNARMED)
        if green := unit.type == "half-squad":  # A crew or a SMC keeps its strength.
            unit = play.change(play.mark(unit, Marker.GREEN), **_half_squad(play.game, unit, rearmed=True))
        source = "" if vehicle.hidden else f" from {vehicle}"
        play.say(
            unit,
            f"Small arms{source} rearm {unit}{_as_green(unit) if green else ''}.",
            "D10.5",
            "A20.552",
            outcome=SalvageOutcome(unit.named, "small arms"),
        )
    else:
        aboard = {"holder": unit.holder, "seat": unit.seat}
        green_half, own_half = (_half_squad(play.game, unit, rearmed=each) | aboard for each in (True, False))
        rearmed = unit.markers - {Marker.UNARMED} | {Marker.GREEN}
        armed = play.spawn(unit, Infantry, f"{unit.name}-a", markers=rearmed, **green_half)
        rest = play.spawn(unit, Infantry, f"{unit.name}-b", markers=unit.markers, **own_half)
        for weapon in play.game.held_by(unit):
            play.change(weapon, holder=armed.serial)
        play.remove(unit, eliminated=False)
        text = f"There are small arms for half of {unit}: {armed} is armed{_as_green(armed)}, and {rest} is not."
        play.say(unit, text, "D10.5", "A20.552")
