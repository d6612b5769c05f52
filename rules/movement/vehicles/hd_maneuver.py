"""The HD Maneuver: a try at being hull down behind the crest of a hill (D4.22)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from rules.board.layout import Hex
from rules.core.dice import Dice
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, plural, series
from rules.crews.armor_leaders import armor_leader
from rules.engine.command import Action, Halts
from rules.engine.drm import DrmTable, RollContext, gather, special_rules
from rules.engine.game import Game
from rules.engine.options import Path, Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.movement.allotment import cannot_spend_mp, mp_left, mp_tally, pay, stop_cost, too_dear
from rules.setup.facing import Tca, Vca, facing_refusals, facings
from rules.sight.discovery import step_into_view
from rules.sight.hull_down import MOST_HEXSIDES, below_the_crest, best_crest, is_contiguous
from rules.units.counters import Counter, Vehicle
from rules.units.markers import Marker
from rules.units.records import HdCounter

MANEUVER_MP, NO_EFFECT = 2, 4
LowerHexes = Annotated[tuple[Hex, ...], Path("A HD Maneuver: the lower hexes to hide from, the most wanted first")]


def hatches_and_hull(attempt: RollContext) -> Iterator[Modifier]:
    vehicle = attempt.actor
    assert isinstance(vehicle, Vehicle)
    if vehicle.figures.armor == "closed" and (vehicle.figures.known.nation or vehicle.nation) == "russian":
        yield Modifier(+2, "a closed-top Russian AFV")
    if vehicle.armored and not vehicle.exposed:
        yield Modifier(+1, "BU")


def in_set_up(attempt: RollContext) -> Iterator[Modifier]:
    if attempt.game.phase == "setup":
        yield Modifier(-1, "in set-up")


HD_MANEUVER_DRM: DrmTable[RollContext] = (hatches_and_hull, armor_leader, in_set_up, special_rules)


def maneuver_mp(vehicle: Vehicle) -> int:
    """The MP of the attempt, and of the Stop that must follow."""
    return MANEUVER_MP + stop_cost(vehicle)


def no_such_crest(game: Game, vehicle: Vehicle, lower: Sequence[Hex]) -> Iterator[Refusal]:
    """Refuses hexes that the vehicle, standing as it will, could not be HD towards."""
    if not game.battle:
        yield not_built(
            "a HD Maneuver on an own board", f"{code('spend')} its 2 MP, and {code('roll')} the dr.", "D4.22"
        )
    elif not (possible := below_the_crest(game, vehicle)):
        yield impossible(
            f"{vehicle.hex} has no Crest Line of a hill that {vehicle} could hide behind.", "D4.22", "D4.222"
        )
    elif wrong := [hex for hex in lower if hex not in possible]:
        yield impossible(f"No Crest Line hides {vehicle} from {wrong[0]}. Name {series(possible, 'or')}.", "D4.22")
    elif len(set(lower)) < len(lower) or lower[MOST_HEXSIDES:] or not is_contiguous(game, list(lower)):
        yield impossible(f"Name up to {MOST_HEXSIDES} hexes, each next to one that comes before it.", "D4.22")


class HullDown(Action, verb="hulldown", rules="D4.22 D4.221", rolls=True):
    """Try to put a vehicle hull down behind a hill's Crest Line.

    `move`, `spend` and `face` take it as `hull-down:`.
    In its MPh it must just have entered the hex, or turned there. It pays 2 MP and the Stop, and its MPh is over. In
    set-up it has one free try, at -1. A Final dr of 3 keeps the first hex, 2 keeps two, and 1 three. Rolls: that dr.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D4.22")]
    hexes: Annotated[tuple[Hex, ...], Path("The lower hexes to hide from, the most wanted first")]
    vca: Vca = None
    tca: Tca = None

    keeps_concealment = True
    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle, did = scope.game, self.id, self.id.activity
        yield from no_such_crest(game, vehicle, self.hexes)
        yield from facing_refusals(game, vehicle, vehicle.hex, self.vca, self.tca)
        if game.phase == "setup":
            if vehicle.hd_counter:
                yield forbidden(f"{vehicle} has had its one try.", "D4.221")
            if vehicle.has(Marker.MOTION):
                yield impossible(f"{vehicle} is in Motion, so it cannot be hull down.", "D4.221")
            return
        if self.vca or self.tca:
            yield impossible(f"In play it turns by MP: {code('spend')} takes {code('hull-down:')} too.", "D2.11")
        yield from cannot_spend_mp(game, vehicle, "D4.22")
        if not (did.under_way and (did.departures or did.turns)):
            yield forbidden(f"{vehicle} tries that only as it enters the hex, or after it has turned there.", "D4.22")
        yield from too_dear(vehicle, maneuver_mp(vehicle), mp_left(vehicle), "D4.22")

    def movers(self, game: Game) -> Sequence[Vehicle]:
        return [self.id]

    def resolve(self, play: Play) -> None:
        vehicle = play.change(self.id, **facings(play.game, self.id, self.id.hex, self.vca, self.tca))
        modifiers, roll = self._modifiers(play.game), play.dice(vehicle)(RollKind.HD_MANEUVER, 1)
        kept = self._kept(roll.total + total(modifiers))
        result = f"It is {bold('hull down')} towards {series(kept)}." if kept else "It finds no cover."
        text = f"{vehicle} edges up to the crest: {roll.modified(total(modifiers))}{in_brackets(modifiers)}. {result}"
        needs, found = NO_EFFECT - 1 - total(modifiers), "passed" if kept else "failed"
        play.say(
            vehicle, text, "D4.22", outcome=checked(RollKind.HD_MANEUVER, vehicle, roll, needs, found, series(kept))
        )
        if play.game.phase == "MPh":
            pay(play, vehicle, max(min(maneuver_mp(vehicle), mp_left(vehicle)), 0))
            play.record(play.unmark(vehicle, Marker.MOTION), under_way=False, stays_in_motion=False, move_over=True)
            play.say(vehicle, f"It stops, with {mp_tally(play[vehicle])}, and its MPh is over.", "D4.22", kind="ledger")
            step_into_view(play, vehicle)
        play.change(vehicle, hd_counter=HdCounter(vehicle.hex, vehicle.vca, kept))
        (play.mark if kept else play.unmark)(vehicle, Marker.HULL_DOWN)

    def _modifiers(self, game: Game) -> list[Modifier]:
        return gather(HD_MANEUVER_DRM, RollContext(RollKind.HD_MANEUVER, game, [self.id]))

    def _kept(self, final_dr: int) -> tuple[Hex, ...]:
        return self.hexes[: max(NO_EFFECT - final_dr, 0)]

    def outcome(self, scope: Scope, dice: Dice) -> str:
        kept = self._kept(dice(RollKind.HD_MANEUVER, 1).total + total(self._modifiers(scope.game)))
        return plural(len(kept), "hexside") if kept else "none"

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        able = game.battle and isinstance(counter, Vehicle) and counter.activity.under_way and counter.armored
        if able and isinstance(counter, Vehicle) and (lower := best_crest(game, counter)):
            yield cls(counter, lower)


def end_hull_down(play: Play, vehicle: Counter, lower: tuple[Hex, ...], halts: Halts) -> HullDown | None:
    """Ends a move with any HD Maneuver that was ordered. That is a step of its own, so it may be returned instead."""

    def order() -> HullDown | None:
        now = play.get(vehicle)
        able = isinstance(now, Vehicle) and now.activity.under_way and not any(no_such_crest(play.game, now, lower))
        return HullDown(now, lower) if able and isinstance(now, Vehicle) else None

    if not (lower and order()):
        return None
    if halts():
        return order()
    if attempt := order():
        attempt.resolve(play)
    return None
