"""The DEFENDER's ways of letting the game go on."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from rules.artillery.uncalled import calls_for_the_absent
from rules.core.refusal import Refusal, impossible
from rules.core.sides import SIDES, Seats, Side, own_side
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, HexName, Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Passing
from rules.first_fire.waiting import faces_a_defender
from rules.first_fire.watch_fire import watches_fire
from rules.turn.sequence import Next


class _Until(HexName):
    def read(self, word: str, name: str, scope: Scope) -> str:
        return word.lower() if word.lower() in ("step", "move", "all") else str(super().read(word, name, scope))

    def offers(self, scope: Scope) -> Iterable[str]:
        game = scope.game
        return ["step", "move", "all", *(hex for mover in game.movers[:1] for hex in game.map.around(mover.hex))]


class Pass(Action, verb="pass", rules="A8.1", rolls=True):
    """As the DEFENDER, let the ATTACKER go on to the next step that is worth asking you about.

    On an own board that is every step. `pass step` goes on by exactly one, `pass K7` until the mover is in that hex,
    `pass move` to the last hex of this move, and `pass all` through all that is plotted. Only you see which you said.
    In any other phase, `pass` says that you have nothing more to do in it. Rolls: none of yours, but for the end of a
    phase.
    """

    until: Annotated[str | None, _Until("How far: step, a hex, move or all")] = None

    can_be_plotted = False

    def orders(self, scope: Scope) -> list[Side]:
        return [] if scope.game.phase == "setup" else [scope.game.defender]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase == "setup":
            yield impossible(f"This is still set-up: {code('start')} ends it.", "A3")
        elif scope.game.passed:
            yield impossible(f"The DEFENDER has passed in this {scope.game.phase} already.", "A3")
        elif there := [mover for mover in scope.game.movers if mover.hex == self.until and scope.game.waits_on_a_step]:
            yield impossible(
                f"{there[0]} is in {self.until} now. {code('pass step')} lets it go on by one step.", "A8.1"
            )

    def resolve(self, play: Play) -> None:
        game, name = play.game, f"The {play.game.defender.title()} side"
        play.binding |= faces_a_defender(game, play.seating)
        if game.waits_on_a_step:
            play.announce(f"{name} passes.", "A8.1", routine=True, kind="step")
            let_go(play, self.until)
        elif game.phase == "MPh":
            play.announce(f"{name} passes, but no step is waiting for it.", "A8.1", routine=True)
        else:
            play.announce(f"{name} has nothing more to do in this {game.phase}.", "A3", routine=True, kind="phase-end")
            play.set(passed=True)
            if game.decision:
                play.then(Next())


def let_go(play: Play, until: str | None) -> None:
    movers = tuple(mover.serial for mover in play.game.movers)
    play.set(decisions=())
    play.change_orders(play.game.defender, passing=Passing(until, movers) if until else None)


class Away(Action, verb="away", rules="A8.1", rolls=True):
    """Tell the game not to wait for you in the enemy's Player Turns.

    It passes all, until you say `away off`. Your `watch` orders still fire, in the DFPh too, and upkeep sees to your
    routs and Close Combat. Rolls: as for `pass`.
    """

    off: Annotated[bool, Flag("You are back")] = False
    everywhere: Annotated[bool, Flag("In all your games in this server")] = False
    side: Annotated[Side | None, Choice("For the referee: which side; the DEFENDER by default", SIDES)] = None

    can_be_plotted = False

    def orders(self, scope: Scope) -> list[Side]:
        return [self._side(scope.game, scope.seats)]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, side = scope.game, self._side(scope.game, scope.seats)
        if self.everywhere:  # The desk gives a plain `away` in each game, so this one is inside another command.
            yield impossible(f"Give {code('away everywhere')} by itself.")
        elif self.off and side not in game.away:
            yield impossible(f"The {side.title()} side is not away.")
        elif not self.off and side in game.away and game.waiting_for != side:
            yield impossible(f"The {side.title()} side is away already. {code('away off')} brings it back.")

    def resolve(self, play: Play) -> None:
        game, side = play.game, self._side(play.game, play.seats)
        if self.off:
            play.set(away=game.away - {side})
            play.announce(f"The {side.title()} side is back, and the game will wait for it again.", "A8.1")
            return
        play.set(away=game.away | {side})
        play.announce(f"The {side.title()} side is away. The enemy's Player Turns will not wait for it.", "A8.1")
        if game.decision and side == game.defender:
            play.binding = True
            if game.waits_on_a_step:
                let_go(play, "all")
            else:
                watches = watches_fire(game, again=True) if game.phase == "DFPh" else ()
                play.then(*calls_for_the_absent(game), *watches, Next())

    def _side(self, game: Game, seats: Seats) -> Side:
        return self.side or own_side(seats, game.defender)
