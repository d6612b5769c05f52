"""Holding an overrun, with its dice, while the DEFENDER has his chance to fire (D7.1)."""

from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.first_fire.holding import update_plot
from rules.overruns.rolling import overrunner


def is_overrun_due(game: Game) -> bool:
    """Whether a declared overrun is rolled now without waiting, for its vehicle has been destroyed (D7.11)."""
    return bool(game.overrun and not game.overrun.rolled and not overrunner(game))


def keep_faces(play: Play) -> None:
    """Keeps the faces that were typed with the move, while its overrun waits for the DEFENDER."""
    if play.game.overrun and (faces := play.swap_faces(())):
        update_plot(play, faces=faces)


class TakeUpFaces(Step, frozen=True):
    """Goes on as the ATTACKER, with the faces that were kept."""

    name = "take-up-faces"

    def resolve(self, play: Play) -> None:
        play.swap_faces(play.game.plot.faces)
        update_plot(play, faces=())
        play.answer = {}  # Its figures are no part of the answer to whoever set it off.
        if not play.seating.one_player:
            play.seats = frozenset({play.game.side})
