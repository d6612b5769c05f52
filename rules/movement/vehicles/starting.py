"""Starting and stopping, and freeing a bogged vehicle."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, halves, series
from rules.crews.armor_leaders import show_leader
from rules.engine.command import Action
from rules.engine.drm import RollContext, gather
from rules.engine.game import Game
from rules.engine.options import Integer, Piece, Scope
from rules.engine.play import Play
from rules.movement.allotment import cannot_spend_mp, driven, mp_left, mp_tally, pay, rolling, stop_cost, too_dear
from rules.movement.drm import BOG_REMOVAL_DRM, best_led
from rules.movement.vehicles.bog import halt
from rules.movement.vehicles.motion import cannot_linger
from rules.movement.vehicles.towing_out import cannot_help, give_help
from rules.movement.vehicles.turning import for_the_turret, turret_too_slow
from rules.setup.facing import Tca, facing_refusals, facings
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Unit, Vehicle
from rules.units.figures import TO_BE_WRECKED
from rules.units.markers import Marker

OwnDrm = Annotated[int, Integer("Your own DRM for Bog, as for mud or snow", -9, 9)]


def idle_drm(game: Game, drm: int, *, own_figure: bool) -> Iterator[Refusal]:
    if drm and (own_figure or not game.battle):
        when = f"when you give your own {code('mp:')}" if game.battle else "on an own board"
        yield impossible(f"{code('drm:')} is for Bog Checks, and I roll none {when}.", "D8.21")


def may_stall(vehicle: Vehicle) -> bool:
    """Whether the vehicle rolls for Mechanical Reliability each time that it starts (D2.51)."""
    return bool(vehicle.crew and vehicle.crew.trained) or (vehicle.armored and vehicle.figures.red_mp)  # A21.22


def read_starting_figures(vehicle: Vehicle) -> None:
    """Asks for whatever the roll for a Start will need, before any roll is made."""
    if may_stall(vehicle) or vehicle.crew:
        vehicle.figures.need(*TO_BE_WRECKED)


def starts(play: Play, vehicle: Vehicle) -> bool:
    """Makes any roll that a Start calls for, and gives whether the engine has stood it."""
    if not amateurs_start(play, vehicle):
        return False
    if not may_stall(vehicle):
        return True
    roll = play.dice(vehicle)(RollKind.MECHANICAL_RELIABILITY, 2)
    result = f"It breaks down, and is {bold('immobilized')}." if roll.total == 12 else "The engine holds."
    play.say(
        vehicle,
        f"{vehicle} has red MP, so it rolls to start: {roll}. {result}",
        "D2.51",
        kind="result" if roll.total == 12 else "idle",
    )
    if roll.total == 12:
        halt(play, vehicle, Marker.IMMOBILIZED)
    return roll.total < 12


def amateurs_start(play: Play, vehicle: Vehicle) -> bool:
    """Rolls for any Infantry to start a vehicle that it has taken over. A 5 ends its MPh, and a 6 bogs it (A21.22)."""
    if not (crew := vehicle.crew) or crew.trained:
        return True
    roll = play.dice(vehicle)(RollKind.TEMPORARY_CREW, 1)
    drm = int(crew.nation in ("russian", "japanese") and bool(vehicle.has(Marker.CAPTURED)))
    final = roll.total + drm
    result = "It starts" if final < 5 else "It will not move in this phase" if final == 5 else f"It is {bold('bogged')}"
    play.say(vehicle, f"The Temporary Crew of {vehicle} tries to start it: {roll.modified(drm)}. {result}.", "A21.22")
    if final > 5:
        halt(play, vehicle, Marker.BOGGED)
    elif final == 5:
        play.record(vehicle, under_way=False, stays_in_motion=False, move_over=True)
    return final < 5


class Halt(Action, verb="stop", rules="D2.13"):
    """Stop a moving vehicle, for 1 MP.

    It may then fire as a stopped vehicle, or pay to start again. Its turret may turn with that MP.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D2.13")]
    tca: Tca = None

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not rolling(self.id):
            yield impossible(f"{self.id} is stopped already.", "D2.13")
            return
        yield from cannot_spend_mp(scope.game, self.id, "D2.13")
        yield from too_dear(self.id, stop_cost(self.id), mp_left(self.id), "D2.13")
        game, vehicle = scope.game, self.id
        yield from cannot_linger(game, vehicle)
        yield from (no_facing := list(facing_refusals(game, vehicle, vehicle.hex, self.tca)))
        if self.tca and game.battle and not no_facing:
            hexspines = for_the_turret(game, vehicle, stop_cost(vehicle))
            yield from turret_too_slow(vehicle, game.map.read_facing(vehicle.hex, self.tca), hexspines)

    def movers(self, game: Game) -> Sequence[Unit]:
        return [self.id]

    def resolve(self, play: Play) -> None:
        play.change(self.id, **facings(play.game, self.id, self.id.hex, None, self.tca))
        vehicle = play.unmark(pay(play, self.id, stop_cost(self.id)), Marker.MOTION)
        vehicle = play.record(vehicle, under_way=False, stays_in_motion=False)
        play.say(
            vehicle,
            f"{vehicle} stops in {vehicle.hex}, with {mp_tally(vehicle)}.",
            "D2.13",
            outcome=driven(play, vehicle),
        )
        step_into_view(play, vehicle)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and counter.side == game.side and isinstance(counter, Vehicle) and rolling(counter):
            yield cls(counter)


class Unbog(Action, verb="unbog", rules="D8.3 D8.31", rolls=True):
    """Try to free a bogged or mired vehicle, as its MPh begins.

    Starting costs the two dice multiplied, and twice that if it has no tracks. A coloured 4 or less frees it, a 5
    mires it, and a 6 immobilizes it. Rolls: the DR; then, in a battle, one for the Start of an AFV with red MP.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D8.3")]
    drm: Annotated[int, Integer("Your own drm for the coloured die", -9, 9)] = 0
    helper: Annotated[
        Vehicle | None, Piece("A CE AFV in its hex that helps, for -1; both are then TI", own=True, rule="D8.3")
    ] = None

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        vehicle = self.id
        if not vehicle.has(Marker.BOGGED, Marker.MIRED):
            yield impossible(f"{vehicle} is not bogged.", "D8.3")
            return
        yield from cannot_spend_mp(scope.game, vehicle, "D8.3", despite=(Marker.BOGGED, Marker.MIRED))
        if vehicle.activity.mp_spent:
            yield forbidden(f"{vehicle} has spent MP already, and may try only as its next MPh begins.", "D8.3")
        if self.helper:
            yield from cannot_help(scope.game, self.helper, vehicle)
        vehicle.figures.need("mp", "drive", *TO_BE_WRECKED)
        if scope.game.battle:
            read_starting_figures(vehicle)

    def movers(self, game: Game) -> Sequence[Unit]:
        return self._vehicles

    def sets_in_motion(self, game: Game) -> bool:
        return not self.helper

    def resolve(self, play: Play) -> None:
        roll = play.dice(self.id)(RollKind.BOG_REMOVAL, 2)
        modifiers = self._modifiers(play.game)
        result, drm = self._result(play.game, roll), total(modifiers)
        mp = roll.faces[0] * roll.faces[1] * (1 if self.id.figures.drive in ("tracked", "halftrack") else 2)
        vehicle = play.unmark(pay(play, self.id, min(mp, mp_left(self.id))), Marker.BOGGED, Marker.MIRED)
        die = f" The coloured die makes {roll.faces[0] + drm}{in_brackets(modifiers)}." if drm else ""
        play.say(
            vehicle,
            f"{vehicle} churns at the ground. Its dice are {series(roll.faces)}, which costs {halves(mp)} MP.{die} "
            f"It is {bold(result)}, with {mp_tally(vehicle)}.",
            "D8.3",
            *(["D8.31"] if "mired" in (result, *self.id.markers) else []),
        )
        if result != "freed":
            halt(play, vehicle, Marker(result))
        elif not self.helper:
            play.record(play.change(vehicle, gear=None), under_way=True, mp_to_start=vehicle.activity.mp_spent)
            if play.game.battle:
                starts(play, vehicle)
        step_into_view(play, vehicle)
        if self.helper:
            show_leader(play, [best_led(self._vehicles)], modifiers)
            give_help(play, self.helper, vehicle)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._result(scope.game, dice(RollKind.BOG_REMOVAL, 2))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.side == game.side and isinstance(counter, Vehicle) and counter.has(Marker.BOGGED, Marker.MIRED):
            yield cls(counter)

    @property
    def _vehicles(self) -> list[Vehicle]:
        return [self.id, *filter(None, [self.helper])]

    def _modifiers(self, game: Game) -> list[Modifier]:
        return gather(BOG_REMOVAL_DRM, RollContext(RollKind.BOG_REMOVAL, game, self._vehicles, own_drm=self.drm))

    def _result(self, game: Game, roll: Roll) -> str:
        coloured = roll.faces[0] + total(self._modifiers(game))
        return "freed" if coloured <= 4 else "mired" if coloured == 5 else "immobilized"
