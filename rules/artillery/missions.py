"""Carrying a call through: contact, chits, the round's flight, and its Conversion (C1.2 to C1.4)."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.artillery.falling import fall
from rules.artillery.limits import is_unmanned
from rules.artillery.observing import Observation, observer_of
from rules.artillery.radio import Colour, Draws, highest_for_contact, roll_for_contact, take_off
from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.dice import chance_of_at_most
from rules.core.lists import only_if
from rules.core.modifiers import in_brackets
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.engine.blasts import FFE_2, FFE_C, SR, point_of, shell_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.secret_orders import Request
from rules.engine.telling import checked
from rules.setup.gunfire import put_shell
from rules.units.counters import Artillery, Battery
from rules.units.markers import Marker
from rules.units.records import Mission

Result = Literal["no-contact", "no-access", "fired", "spotted", "cancelled", "ready"]
_WAYS = ("up", "up and to the right", "down and to the right", "down", "down and to the left", "up and to the left")


def carry_through(play: Play, battery: Battery, request: Request, chits: Sequence[Colour] = ()) -> None:
    """Does all that the battery does in this phase. The hexes of any FFE are left as steps."""
    play.change(battery, called_when=play.game.clock)
    call = _Call(play, battery, request, Draws(play, battery, chits))
    play.answer |= {"effects": {}}
    play.answer["result"] = call.resolve()
    if spare := chits[call.draws.used :]:
        play.announce(f"Not needed, and ignored: the {series(spare)} chit{'s' if spare[1:] else ''}.", routine=True)


def farthest_error(seen: Observation, shell: Artillery | None, hex: Hex) -> int:
    """How far a round can stray from the hex that is asked for (C1.31, C1.4, C1.732)."""
    most = 3 if seen.is_registered(hex) else 6
    if not (shell and seen.sees_burst(shell)):
        return most
    return min(most, ceil(geometry.distance(point_of(seen.game, shell), seen.game.map.point(hex)) / 3))


def accuracy_of(seen: Observation, shell: Artillery | None, request: Request, hex: Hex) -> tuple[int, str]:
    """The highest dr that lands the round in the hex, and in words what has lowered that."""
    if shell and not seen.sees_burst(shell):  # C1.4
        return 0, " (he has lost sight of the last round)"
    converting = point_of(seen.game, shell) if shell and shell.type == SR and request.ffe else None
    need, drm = seen.accuracy(hex, converting)
    return need, in_brackets(drm)


class _Call:
    def __init__(self, play: Play, battery: Battery, request: Request, draws: Draws) -> None:
        self.play, self.battery, self.request, self.draws = play, battery, request, draws

    @property
    def shell(self) -> Artillery | None:
        return shell_of(self.play.game, self.battery)

    @property
    def seen(self) -> Observation:
        return Observation(self.play.game, self.play[self.battery])

    def resolve(self) -> Result:
        play, battery, began_with = self.play, self.battery, self.shell
        unmanned = is_unmanned(play.game, battery) and (not observer_of(play.game, battery) or self._must_fall)
        if unmanned and not battery.observer:
            play.announce(f"Nobody is fit to call {play.unmark(battery, Marker.CONTACT)}.", "C1.22")
        if (unmanned and not battery.observer) or not roll_for_contact(play, battery):
            if began_with and self._must_fall:
                fall(play, began_with, first=False)
            return "no-contact"
        if (not began_with or began_with.type == FFE_C) and not self.draws.for_access():
            return self._refused()
        self._clear_the_way()
        if self.request.hex and not self._aim(self.request.hex):
            return self._refused()
        if not (shell := self.shell):
            return "cancelled" if began_with else "ready"
        if shell.type == FFE_2:
            fall(play, shell, first=shell.fell_when == play.game.clock)
            return "fired"
        if self.request.ffe:
            return self._convert(shell, self.request.ffe)
        if not self.request.hex:
            play.announce(f"{shell}, the Spotting Round, stays in {shell.hex}.", "C1.331")
        return "spotted"

    @property
    def _must_fall(self) -> bool:
        return bool((shell := self.shell) and shell.type == FFE_2)

    def _refused(self) -> Result:
        """Applies a red chit (C1.21)."""
        take_off(self.play, self.play.unmark(self.battery, Marker.ACCESS), "So", "C1.21")
        return "no-access"

    def _clear_the_way(self) -> None:
        """Cancels what is to be cancelled, and turns a FFE:C into a SR or takes it off (C1.336, C1.337, C1.34)."""
        play, request = self.play, self.request
        if not (shell := self.shell):
            return
        if shell.type == FFE_2 and request.cancel:
            play.unmark(self.battery, Marker.ACCESS)
        if request.cancel:
            take_off(play, self.battery, "As asked,", "C1.35")
        elif shell.type == FFE_C and ((request.hex and request.ffe) or not self.seen.sees_burst(shell)):
            take_off(play, self.battery, "Its last mission is over, so", "C1.343")
        elif shell.type == FFE_C and not request.ffe:
            put_shell(play, self.battery, SR, point_of(play.game, shell))
            play.announce(f"The last mission of {self.battery} is over, and leaves a Spotting Round.", "C1.341")

    def _aim(self, hex: Hex) -> bool:
        """Places the AR, and brings the SR or FFE down on it or near it. Gives False for a red chit."""
        play, shell, seen = self.play, self.shell, self.seen
        play.change(self.battery, asked=hex)
        if seen.needs_extra_chit(play.game.map.point(hex)) and not self.draws.extra(hex):
            return False
        at_once = self.request.ffe if not shell else None  # C1.731
        what = "The fire" if at_once or self._must_fall else "The Spotting Round"
        accurate = self._is_accurate(seen, shell, hex, what)
        point = play.game.map.point(hex) if accurate else self._astray(seen, shell, hex)
        type, mission = (shell.type, shell.mission) if shell else (FFE_2, at_once) if at_once else (SR, "he")
        placed = put_shell(play, self.battery, type, point, mission or "he")
        play.change(placed, on_himself=accurate, fell_when=play.game.clock if at_once else "")
        return True

    def _is_accurate(self, seen: Observation, shell: Artillery | None, hex: Hex, what: str) -> bool:
        play = self.play
        need, why = accuracy_of(seen, shell, self.request, hex)
        man = observer_of(play.game, self.battery)
        why = "" if man and man.hidden else why  # The Hindrances would show his line of sight.
        if not need:
            play.announce(f"{what} is aimed at {hex}, and cannot be accurate{why}.", "C1.4" if shell else "C1.3")
            return False
        roll = play.dice(self.battery)(RollKind.ACCURACY, 1)
        sums = f"{what} is aimed at {hex}, and needs {need}{' or less' if need > 1 else ''}{why}: {roll}."
        landed = f" It lands {bold('on target')}." if roll.total <= need else ""
        outcome = checked(RollKind.ACCURACY, self.battery, roll, need, "passed" if landed else "failed", hex)
        play.announce(sums + landed, "C1.732" if seen.is_registered(hex) else "C1.3", outcome=outcome)
        return roll.total <= need

    def _astray(self, seen: Observation, shell: Artillery | None, hex: Hex) -> Point:
        play, map = self.play, self.play.game.map
        roll = play.dice(self.battery)(RollKind.ERROR, 2)
        way, extent = roll.faces[0] - 1, roll.faces[1]
        far = min(ceil(extent / 2) if seen.is_registered(hex) else extent, farthest_error(seen, shell, hex))
        (x, y), (dx, dy) = map.point(hex), geometry.STEPS[way]
        point = x + far * dx, y + far * dy
        held = f", cut from {extent}" if far < extent else ""
        lands = f"in {bold(there)}" if (there := map.name(point)) else bold("off the map")
        strays = f"it strays {_WAYS[way]} by {far} hex{'es' if far > 1 else ''}{held}"
        text = f"Error {roll.faces[0]}+{extent}: {strays}, and lands {lands}."
        play.announce(text, "C1.31", *only_if(bool(shell and held), "C1.4"))
        return point

    def _convert(self, shell: Artillery, mission: Mission) -> Result:
        play, seen, point = self.play, self.seen, point_of(self.play.game, shell)
        if self.request.hex and not seen.may_convert(shell):
            play.announce(
                "The Observer sees too little there to Fire for Effect, so it stays a Spotting Round.", "C1.332"
            )
            return "spotted"
        if seen.needs_extra_chit(point) and not self.draws.extra("the edge" if shell.hex == OFF else shell.hex):
            return self._refused()
        ffe = put_shell(play, self.battery, FFE_2, point, mission)
        fall(play, play.change(ffe, on_himself=shell.on_himself), first=True)
        return "fired"


def chances_of_a_call(game: Game, battery: Battery, request: Request) -> dict[str, Fraction]:
    """The chances of no contact, of a red chit, and of the round landing where it is asked for or astray."""
    if is_unmanned(game, battery):
        return {"no-contact": Fraction(1)}
    seen, shell, black, red = Observation(game, battery), shell_of(game, battery), battery.black, battery.red
    heard = chance_of_at_most(highest_for_contact(game, battery))
    granted = heard
    if not shell or shell.type == FFE_C:
        granted, black = granted * Fraction(black, black + red), max(black - 1, 0)
    converts = shell and request.ffe and shell.type != FFE_2
    centre = game.map.point(request.hex) if request.hex else point_of(game, shell) if shell and converts else None
    if centre and black + red and seen.needs_extra_chit(centre):
        granted *= Fraction(black, black + red)
    chances = {"no-contact": 1 - heard, "no-access": heard - granted, "obeyed": granted}
    if request.hex:
        afresh = shell and (request.cancel or (shell.type == FFE_C and (request.ffe or not seen.sees_burst(shell))))
        accurate = Fraction(accuracy_of(seen, None if afresh else shell, request, request.hex)[0], 6)
        chances |= {"obeyed": Fraction(), "on-target": granted * accurate, "astray": granted * (1 - accurate)}
    return {name: chance for name, chance in chances.items() if chance}
