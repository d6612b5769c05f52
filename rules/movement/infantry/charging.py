"""A berserk unit's charge (A15.43 to A15.432, A15.46)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, series
from rules.engine.command import Action, Halts, never
from rules.engine.game import Game
from rules.engine.options import LocationPath, Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import became
from rules.morale.berserk import calm_down
from rules.morale.left_out import has_a_player
from rules.movement.charges_due import berserkers, must_charge, stack_to_charge
from rules.movement.infantry.charge_route import ChargeRoute, ChargeStep, ChargingMarch
from rules.movement.infantry.marching import March, goes
from rules.movement.portage import free_load
from rules.sight.enemies import known_enemies
from rules.units.counters import Counter, Infantry, Prisoner
from rules.units.markers import Marker
from rules.units.personnel import MMC, SMC
from rules.units.weapons import portage_of


class Charge(Action, verb="berserk", rules="A15.43 A15.431 A15.432", rolls=True):
    """Make the charge of berserk Infantry, at the nearest Known enemy in sight.

    A `move` to that enemy's hex is the same. I find the cheapest way, turn on any nearer enemy that comes into sight,
    and go as far as 8 MF allow. No other unit moves until then, and `next` makes any charge that is still due.
    Rolls, as they fall due: Residual FP, and the shot that the enemy must take as a MMC comes in.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("The berserk unit, or stack", own=True, rule="A15.43")]
    hex: Annotated[tuple[str, ...], LocationPath("Which of the nearest enemies' hexes", positional=True)] = ()

    suggested_in = ("MPh",)

    @classmethod
    def due(cls, game: Game) -> Self | None:
        """The next charge that must be made in this MPh."""
        return cls(stack) if (stack := stack_to_charge(game)) else None

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        first = next((each for each in there if isinstance(each, Infantry) and must_charge(scope.game, each)), None)
        return stack_to_charge(scope.game, first) if first else there

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Infantry) and must_charge(game, counter):
            stack = stack_to_charge(game, counter)
            yield from [cls(stack, (str(goal),)) for goal in ChargeRoute(game, stack).goals()] or [cls(stack)]

    def movers(self, game: Game) -> Sequence[Infantry]:
        return self.id

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, first = scope.game, self.id[0]
        if not game.battle:
            yield impossible(f"On an own board, {code('move')} a berserk unit yourself.", "A15.43")
        elif wrong_phase := list(game.wrong_phase(f"{first} charges", first.side, ("MPh",), "A15.43")):
            yield from (replace(each, waivable=False) for each in wrong_phase)
        elif idle := next((unit for unit in self.id if not must_charge(game, unit)), None):
            why = "has no charge to make now" if idle.has(Marker.BERSERK) else "is not berserk"
            yield impossible(f"{idle} {why}.", "A15.43")
        elif set(stack := stack_to_charge(game, first)) != set(game.numbered(each.serial for each in self.id)):
            order = code(f"berserk {','.join(map(game.label, stack))}")
            yield impossible(f"The berserk of a Location charge together, but for the wounded: {order}.", "A15.43")
        elif self.hex and (goals := ChargeRoute(game, self.id).goals()) and Location.named(self.hex[-1]) not in goals:
            yield forbidden(f"{first} must charge the nearest enemy in sight, in {series(goals, 'or')}.", "A15.43")
        elif self.hex[1:]:
            yield impossible(f"A charge takes the cheapest way, so name only {self.hex[-1]}.", "A15.431")

    def resolve(self, play: Play) -> None:
        self.go(play, never)

    def go(self, play: Play, halts: Halts) -> Self | None:
        route = ChargeRoute(play.game, self.id)
        goal = Location.named(self.hex[-1]) if self.hex else next(iter(route.goals()), None)
        if not goal:
            play.say(self.id, f"No way leads {series(self.id)} to any enemy in sight.", "A15.45")
        elif not self.id[0].activity.charged:
            self._set_off(play, goal)
        strides = self._affordable(play, route.strides(goal)) if goal else []
        left = self._march(play, strides).go(play, lambda: halts() or self._has_arrived(play)) if strides else ()
        made = strides[: len(strides) - len(left)]
        for unit in self.id:
            play.change(unit, charging=made[-1].goal if made else goal)
        if left and not self._has_arrived(play):
            return replace(self, hex=())
        self._finish(play)
        return None

    def _set_off(self, play: Play, goal: Location) -> None:
        """Has each unit drop every SW of over 1 PP, and any more that it cannot carry free (A15.431)."""
        text = f"Berserk, {goes(self.id, 'charge')} at {goal}."
        play.say(self.id, text, "A15.43", outcome=became(self.id, "charging", str(goal)))
        for unit in self.id:
            weapons = play.game.weapons_of(play.record(unit, charged=True, double_time=0, portaged=0))
            kept = [each for each in weapons if portage_of(each) <= 1][: free_load(play[unit])]
            if dropped := [play.change(each, holder=None) for each in weapons if each not in kept]:
                play.say([unit, *dropped], f"{unit} drops {series(dropped)} in {unit.location}.", "A15.431")

    def _march(self, play: Play, strides: Sequence[ChargeStep]) -> March:
        waypoints = tuple(str(each.end) for each in strides)
        return ChargingMarch(play.game, [play[unit] for unit in self.id], waypoints, strides=strides)

    def _affordable(self, play: Play, strides: Iterator[ChargeStep]) -> list[ChargeStep]:
        """As many of the steps as the stack has MF for. The last is into the obstacle, if not short of it (A4.32)."""
        taken: list[ChargeStep] = []
        for stride in strides:
            if not self._affords(play, [*taken, stride]):
                break
            taken.append(stride)
        while taken and taken[-1].bypass:
            inside = taken.pop()._replace(bypass=())
            taken += [inside] if self._affords(play, [*taken, inside]) else []
        return taken

    def _affords(self, play: Play, strides: Sequence[ChargeStep]) -> bool:
        march = self._march(play, strides)
        return march.spent + sum(march.costs) <= min(march.allotment().values()) or bool(march.minimum_move)

    def _hosts(self, play: Play) -> list[Counter]:
        unit = play[self.id[0]]
        return [each for each in known_enemies(play.game, unit.side) if each.location == unit.location]

    def _has_arrived(self, play: Play) -> bool:
        return bool(self._hosts(play))

    def _finish(self, play: Play) -> None:
        for unit in self.id:
            play.record(unit, move_over=True)
        hosts = self._hosts(play)
        if len(hosts) == 1 and hosts[0].type in SMC and any(unit.type in MMC for unit in self.id):
            text = f"the Infantry OVR of {hosts[0]}, which is a CC at once. I leave that fight for the CCPh."
            play.leave_to_players([*self.id, *hosts], text, "A15.432", "A4.152")


def calm_those_with_no_target(play: Play) -> None:
    """As the MPh ends, calms each berserk unit that is left with nobody to charge (A15.431, A15.46)."""
    game = play.game
    for unit in berserkers(game, game.side) if game.battle else ():
        on_foot = not unit.holder and game.in_hex(unit.hex)
        if on_foot and unit.charging in (None, unit.location) and not ChargeRoute(game, [unit]).nearest(unit.location):
            calm_down(play, unit, "nobody in sight to charge")


def tell_of_massacres(play: Play) -> None:
    """Tells the players of prisoners whom a berserk unit would kill as its fire phase begins (A20.4)."""
    game = play.game
    firing = game.defender if game.phase == "DFPh" else game.side
    for unit in (each for each in berserkers(game, firing) if not each.has(Marker.MELEE)):
        doomed = [each for each in game.at(unit.location, Prisoner) if each.side != unit.side]
        if doomed and has_a_player(play, unit.side):
            how = f"{code('remove')} them, {code('unmark')} it, and give No Quarter and the enemy's higher ELR"
            text = f"berserk {unit} would now Massacre {series(doomed)}. {how} with {code('army')}."
            play.leave_to_players([unit, *doomed], text, "A20.4")
