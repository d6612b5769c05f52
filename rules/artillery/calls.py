"""The order that does a battery's whole phase: when it may be given, and what comes of it (C1.2 to C1.5)."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Self, get_args

from rules.artillery.choices import choices
from rules.artillery.falling import MISSIONS
from rules.artillery.limits import cannot_ask_for, cannot_call, objections_to
from rules.artillery.missions import carry_through, chances_of_a_call
from rules.artillery.radio import Colour
from rules.artillery.standing import tell_standing
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, impossible, read_choice
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.language import written
from rules.engine.options import Choice, CounterOrHex, Flag, Piece, Scope, Text
from rules.engine.play import Play
from rules.engine.secret_orders import Request
from rules.engine.steps import Step
from rules.units.counters import Battery, Counter
from rules.units.records import Mission
from rules.units.serial import LastingSerial


class _Aim(CounterOrHex):
    """A hex, or a counter on the map for the hex that it is in."""

    def for_type(self, annotation: object) -> Self:
        return super().for_type(Counter)

    def read(self, word: str, name: str, scope: Scope) -> Hex:
        found = super().read(word, name, scope)
        return found.hex if isinstance(found, Counter) else found

    def offers(self, scope: Scope) -> list[Hex]:
        return [hex for hex in scope.game.stacks if hex != OFF]


class _Chits(Text):
    def read(self, word: str, name: str, scope: Scope) -> tuple[str, ...]:
        return tuple(read_choice(each, "chit", get_args(Colour)) for each in word.replace(",", " ").split() or [word])

    def offers(self, scope: Scope) -> list[str]:
        return ["black", "red", "black,black", "black,red"]


class CallBattery(Action, verb="call", rules="C1.2 C1.21 C1.3 C1.4 C1.5", rolls=True):
    """Call a battery of offboard artillery, and do all that it does in this phase.

    Give it once in each PFPh and DFPh of your side, before any other attack. With a hex it asks for a Spotting Round
    there, or moves the one that is down. With `ffe` it Fires for Effect, which falls now and once more in your next
    such phase. `hint arty` says where a battery stands, and what you may do next. With `later` it is a secret order for
    your next DFPh. Rolls: Radio Contact; each chit; accuracy; error; each hex of the blast, with all that follows.
    """

    id: Annotated[Battery, Piece("The battery", own=True, rule="C1.1")]
    hex: Annotated[Hex | None, _Aim("The hex to aim at", positional=True, discreet=True)] = None
    ffe: Annotated[Mission | None, Choice("Fire for Effect, of this kind", tuple(MISSIONS), noun="mission")] = None
    cancel: Annotated[bool, Flag("Take its Spotting Round or fire off the map")] = False
    later: Annotated[bool, Flag("Keep it for your next DFPh, in case that does not wait for you")] = False
    chit: Annotated[tuple[Colour, ...], _Chits("With table dice: the chits that you drew, like black,red")] = ()

    suggested_in = ("PFPh", "DFPh")
    keeps_concealment = True

    @property
    def secret(self) -> bool:  # type: ignore[override]
        return self.later

    @property
    def request(self) -> Request:
        return Request(self.hex, self.ffe, self.cancel)

    @classmethod
    def of(cls, battery: Battery, request: Request, *, later: bool = False) -> Self:
        return cls(battery, request.hex, request.ffe, request.cancel, later)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.chit and (self.later or not scope.game.table_dice):
            yield impossible(f"{code('chit')} says what you have just drawn at your own table. Here I draw.", "C1.21")
        if self.later:
            yield from cannot_ask_for(self.id, self.request)
        else:
            yield from list(cannot_call(scope.game, self.id)) or objections_to(scope.game, self.id, self.request)

    def refusals_of_dice(self, scope: Scope) -> Iterator[Refusal]:
        if self.later:
            yield impossible("A call for later rolls nothing now, so leave the dice out.")

    def resolve(self, play: Play) -> None:
        battery = play[self.id]
        if not self.later:
            play.then(TellStanding(battery.serial))
            carry_through(play, battery, self.request, self.chit)
            return
        play.change_orders(battery.side, calls=play.game.orders_of(battery.side).calls | {battery.serial: self.request})
        order, back = written(self.of(battery, self.request), play.game), f"unwatch {play.game.label(battery)}"
        text = f"If your next DFPh does not wait for you, I will give {code(order)}, provided that it is legal then."
        play.whisper(battery.side, f"{text} {code(back)} takes that back.", "C1.2")

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        return {} if self.later else dict(chances_of_a_call(scope.game, self.id, self.request).items())

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Battery):
            yield from (cls.of(counter, each.request) for each in choices(game, counter))


class TellStanding(Step, frozen=True):
    name = "tell-standing"
    battery: LastingSerial

    def resolve(self, play: Play) -> None:
        if isinstance(battery := play.game.counters.get(self.battery), Battery):
            tell_standing(play, battery)
