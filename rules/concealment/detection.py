"""What happens when a unit moves into a "?" (A12.15, A12.41, A12.42, A10.533, A11.21)."""

from collections.abc import Sequence

from rules.board.layout import Hex
from rules.board.location import Location
from rules.concealment.dummies import remove_dummies
from rules.concealment.review import come_out_of_hiding
from rules.core.modifiers import total
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side, enemy_of
from rules.core.text import bold, series
from rules.engine.drm import gather
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.morale.drm import CHECK_DRM, CheckContext
from rules.morale.dummies import DUMMY_MORALE
from rules.morale.leadership import morale_level
from rules.sight.concealment import Case, lose_concealment
from rules.sight.corners import in_bypass
from rules.sight.lookouts import is_unbroken
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC, SMC
from rules.units.ratings import rating_of


def unknown_units(game: Game, location: Location, side: Side) -> list[Unit]:
    """That side's concealed and hidden units in the Location, with its dummies."""
    units = (each for each in game.stack(location) if isinstance(each, Unit))
    return [unit for unit in units if unit.side == side and unit.hidden]


def detect(play: Play, movers: Sequence[Infantry], location: Location, barring: Sequence[Unit]) -> bool:
    """Finds what is under the "?" in a Location that Infantry tries to enter. Returns whether that turns it back.

    `barring` are the enemies there that would keep the movers out, were they Known.
    """
    unknown = unknown_units(play.game, location, enemy_of(movers[0].side))
    if not unknown:
        return False
    play.tested_a_secret = True
    if all(isinstance(each, Dummy) for each in movers):
        for dummy in movers:
            play.reveal(dummy)
        return True
    if not (real := [each for each in barring if each.hidden and not isinstance(each, Dummy)]):
        remove_dummies(play, [each for each in unknown if isinstance(each, Dummy)], "A12.15")
        return False
    for unit in unknown:
        come_out_of_hiding(play, unit, "A12.15")
    for unit in _selected(play, location, real):
        play.reveal(unit)
    return True


def _selected(play: Play, location: Location, real: Sequence[Unit]) -> list[Unit]:
    """The units that Random Selection shows. Every counter has a dr, so that their number tells nothing."""
    side = real[0].side
    stack = [each for each in play.game.stack(location) if each.concealed and each.side == side]
    if len(stack) == 1:
        return list(real)
    dice = play.dice(real[0], about=())
    rolls = {each.serial: dice(RollKind.RANDOM_SELECTION, 1) for each in stack}
    play.announce(f'Random Selection under the "?" in {location}: {series(rolls.values())}.', "A.9", kind="idle")
    highest = max(rolls[each.serial].total for each in real)
    return [each for each in real if rolls[each.serial].total == highest]


def turn_back(play: Play, movers: Sequence[Infantry], location: Location) -> None:
    """Tells of a stack that `detect` has turned back in the MPh, and takes off its own "?" (A12.15)."""
    movers = [lose_concealment(play, unit, Case.A) for unit in movers]
    if real := [unit for unit in movers if not isinstance(unit, Dummy)]:
        text = f"The enemy holds {location}. {series(real)} cannot go in, and will move no farther."
        play.say(real, text, "A12.15", "A4.14", otherwise=f'The "?" is turned back from {location}.')
    found = [each for each in play.game.at(location, Infantry) if each.side != movers[0].side and not each.hidden]
    if len(found) == 1 and found[0].type in SMC and any(unit.type in MMC for unit in real):
        play.leave_to_players(real, f"an Infantry OVR of {found[0]}, who is the only one to be shown.", "A4.15")


def meet_the_unknown(play: Play, event: CounterEvent) -> None:
    """Settles the "?" in a Location that an enemy has entered. An advance strips none (A12.14)."""
    game, mover = play.game, play.get(event.counter)
    if not mover or game.phase not in ("MPh", "RtPh"):
        return
    if isinstance(mover, Infantry) and not (mover.holder or in_bypass(game, mover)):  # A12.151
        _reveal_all(play, mover)
        lose_concealment(play, mover, Case.A)
    elif isinstance(mover, Vehicle) and _is_manned(game, mover) and not _keeps_to_one_side(game, mover):
        unknown = unknown_units(game, mover.location, enemy_of(mover.side))
        if any(each.concealed or (isinstance(each, Infantry) and not each.holder) for each in unknown):
            play.queue(FaceTheVehicle(mover.hex, enemy_of(mover.side)))


def _reveal_all(play: Play, intruder: Counter) -> None:
    for unit in unknown_units(play.game, intruder.location, enemy_of(intruder.side)):
        play.tested_a_secret = True
        play.reveal(unit)


def _is_manned(game: Game, vehicle: Vehicle) -> bool:
    return is_unbroken(game, vehicle) or bool(game.passengers(vehicle))


def _keeps_to_one_side(game: Game, vehicle: Vehicle) -> bool:
    """Whether the vehicle is in Bypass, or on a road through woods."""
    return bool(vehicle.bypass) or (game.terrain_at(vehicle.hex).name == "woods-road" and not vehicle.off_road)


def reveal_beside_bypass(play: Play) -> None:
    """Reveals those in an obstacle in whose Bypass an enemy vehicle has ended its MPh (A12.42)."""
    game = play.game
    for vehicle in game.every(Vehicle, game.side) if game.battle and game.hidden else ():
        if vehicle.bypass and _is_manned(game, vehicle):
            _reveal_all(play, vehicle)


class FaceTheVehicle(Step, frozen=True):
    """The one PAATC of the concealed Personnel in a Location that a vehicle has driven into (A12.41).

    It is rolled even if all there are exempt, and only the dice are told, for the rest would show who they are.
    """

    name = "face-the-vehicle"
    hex: Hex
    side: Side

    def resolve(self, play: Play) -> None:
        game = play.game
        if not (unknown := unknown_units(game, Location(self.hex), self.side)):
            return
        units = [each for each in unknown if isinstance(each, Infantry) and _takes_the_paatc(game, each)]
        dummies = [each for each in unknown if isinstance(each, Dummy)]
        roll = play.dice(unknown[0], about=())(RollKind.PAATC, 2)
        fails = bool(units or dummies) and roll.total > _highest_dr(game, units)
        verdict = f"It {bold('fails')}." if fails else "Nothing shows itself."
        play.announce(f"PAATC for whatever is unseen in {self.hex}: {roll}. {verdict}", "A12.41")
        for unit in (*units, *dummies) if fails else ():
            play.reveal(unit)
        vehicles = tuple(each.serial for each in game.movers if isinstance(each, Vehicle))
        for unit in () if fails else units:  # It serves for Reaction Fire too (D7.21).
            play.record(unit, passed_paatc=(*unit.activity.passed_paatc, *vehicles))
        if fails and units:
            pinned = [play.mark(unit, Marker.PINNED) for unit in units]
            play.say(pinned, f"That pins {series(pinned)}.", "A12.41")


def _takes_the_paatc(game: Game, unit: Infantry) -> bool:
    exempt = unit.type not in MMC or unit.holder or unit.has(Marker.BERSERK, Marker.FANATIC)
    return not exempt and bool(rating_of(unit, game.battle))


def _highest_dr(game: Game, units: Sequence[Infantry]) -> int:
    """The highest Original DR that passes: the lowest morale, with the worst DRM that any of the units would take."""
    if not units:
        return DUMMY_MORALE
    ratings = ((unit, rating_of(unit, game.battle)) for unit in units)
    morale = min(morale_level(game, unit, rating) for unit, rating in ratings if rating)
    return morale - max(total(gather(CHECK_DRM, CheckContext(RollKind.PAATC, game, [unit]))) for unit in units)
