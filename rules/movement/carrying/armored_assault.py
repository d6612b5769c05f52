"""Infantry that moves in one stack with an AFV, and how far that AFV may then go (D9.31)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import halves
from rules.engine.command import Halts, never
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.obstacles import Leaving
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.marching import March
from rules.movement.infantry.walking import cannot_go
from rules.movement.movers import could_move
from rules.movement.portage import allotments, conveyed
from rules.movement.vehicles.legs import Leg
from rules.units.activity import Escort
from rules.units.counters import Infantry, Vehicle
from rules.units.places import bypass_side

BYPASS_MF = 1


@dataclass(frozen=True)
class ArmoredAssault:
    afv: Vehicle
    march: March  # The march follows the AFV's path, hex by hex.

    def refusals(self) -> Iterator[Refusal]:
        afv, game = self.afv, self.march.game
        if not afv.armored:
            yield forbidden(f"{afv} is unarmored, and Infantry moves in a stack only with an AFV.", "D9.31", "A4.2")
        yield from (held := [refusal for unit in self.march.stack for refusal in cannot_go(game, unit)])
        apart = [unit for unit in self.march.stack if not self._is_with_it(unit)]
        for unit in apart:
            yield forbidden(f"{unit} has not been with {afv} since their MPh began, so they move apart.", "D9.31")
        if not (held or apart):
            yield from self.march.refusals()

    def _is_with_it(self, unit: Infantry) -> bool:
        afv, escort = self.afv, self.afv.activity.escort
        if (unit.location, unit.hidden) != (afv.location, afv.hidden) or conveyed(unit):
            return False
        if escort:
            return unit.serial in escort.units and escort.hex == afv.hex
        return not (afv.activity.departures or unit.path)

    def in_step(self, play: Play, halts: Halts, leaving: Leaving) -> Halts:
        """The same question for the AFV's drive, asked once the Infantry has entered the new hex too."""

        def halts_together() -> bool:
            self.keep_up(play, leaving)
            return halts()

        return halts_together

    def keep_up(self, play: Play, leaving: Leaving) -> None:
        """Brings the Infantry into the hex that the AFV has just entered, but for any that has been stopped."""
        afv = play.get(self.afv)
        if not isinstance(afv, Vehicle) or not afv.activity.departures:
            return
        there = (play[unit] for unit in self.march.stack if unit in play and play[unit].hex == afv.path[-2])
        behind = (unit for unit in there if unit.hex != afv.hex or bypass_side(unit) not in (None, afv.bypass))
        if not (stack := [unit for unit in behind if could_move(play.game, unit)]):
            return
        double = self.march.double and not any(unit.activity.double_time for unit in stack)
        bypass = (afv.bypass,) if afv.bypass else ()
        march = replace(self.march, game=play.game, stack=stack, waypoints=(afv.hex,), double=double, bypass=bypass)
        march.go(play, never, leaving)
        if stack := [play[unit] for unit in stack if unit in play and play[unit].hex == afv.hex]:
            self._note_escort(play, play[afv], stack)

    def _note_escort(self, play: Play, afv: Vehicle, stack: Sequence[Infantry]) -> None:
        mf = min(allotments(play.game, stack).values())
        escort = afv.activity.escort or Escort(tuple(unit.serial for unit in stack), afv.hex, mf)
        double_time = min(unit.activity.double_time for unit in stack)
        play.record(
            afv, escort=structs.replace(escort, hex=stack[0].hex, mf=min(mf, escort.mf), double_time=double_time)
        )


def _walked_on(game: Game, afv: Vehicle, escort: Escort, origin: Hex, hex: Hex, *, bypass: bool) -> Escort:
    """The escort's account, had it gone with the AFV into one more hex. Ground that bars Infantry costs too much."""
    unit = Infantry(name="Infantry", type="squad", side=afv.side, nation=afv.nation, hex=origin)
    if bypass:
        return structs.replace(escort, mf_spent=escort.mf_spent + BYPASS_MF * (origin != hex), off_road=True)
    step = Footstep(game, unit, Location(origin), Location(hex), None, [unit])
    mf = escort.mf + BYPASS_MF if any(step.refusals()) else step.mf_for(max(int(escort.mf), 1))
    return structs.replace(escort, mf_spent=escort.mf_spent + mf, off_road=escort.off_road or not step.earns_road_bonus)


def count_escorts_mf(play: Play, event: Entered) -> None:
    afv = play.get(event.counter)
    if isinstance(afv, Vehicle) and (escort := afv.activity.escort) and not event.by_hand:
        origin = afv.activity.departures[-1].hex
        play.record(afv, escort=_walked_on(play.game, afv, escort, origin, afv.hex, bypass=bool(afv.bypass)))


def beyond_its_escort(game: Game, afv: Vehicle, legs: Sequence[Leg]) -> Iterator[Refusal]:
    """Refuses a drive that goes farther than the Infantry that set out with the AFV could have gone."""
    if not (escort := afv.activity.escort):
        return
    units = [each for each in game.numbered(escort.units) if isinstance(each, Infantry)]
    double_time = max(escort.double_time, min((unit.activity.double_time for unit in units), default=0))
    for leg in legs:
        crossing = leg.crossing
        escort = _walked_on(game, afv, escort, leg.vehicle.hex, crossing.hex, bypass=bool(crossing.manner.bypass))
        if escort.mf_spent > (limit := escort.mf + double_time + (not escort.off_road)):
            text = f"{afv} set out with Infantry, whose {halves(limit)} MF would not take it as far as {crossing.hex}."
            yield forbidden(text, "D9.31")
            return
