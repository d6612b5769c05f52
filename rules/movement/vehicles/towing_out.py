"""An AFV that helps another vehicle out of a bog (D8.3)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden, impossible
from rules.crews.readiness import busy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.allotment import cannot_spend_mp, mp_left, pay, rolling
from rules.sight.discovery import step_into_view
from rules.units.counters import Vehicle
from rules.units.markers import Marker


def cannot_help(game: Game, helper: Vehicle, bogged: Vehicle) -> Iterator[Refusal]:
    if helper.serial == bogged.serial or helper.location != bogged.location:
        yield impossible(f"Only another vehicle in {bogged.hex} can help {bogged}.", "D8.3")
        return
    yield from cannot_spend_mp(game, helper, "D8.3")
    for each in (each for each in (helper, bogged) if game.work_of(each)):
        yield from busy(game, each, "D8.3")
    if not (helper.armored and helper.exposed):
        yield forbidden(f"Only an AFV that is CE can help, and {helper} is not one.", "D8.3")
    if rolling(helper) or helper.activity.mp_spent:
        yield forbidden(f"{helper} must be Stopped, and have all its MP to give.", "D8.3")
    if helper.figures.weight < (least := round(0.9 * bogged.figures.weight, 9)):
        yield forbidden(f"{helper} weighs {helper.figures.weight:g} tons, and needs {least:g} to help.", "D8.3")
    helper.figures.need("mp")


def give_help(play: Play, helper: Vehicle, bogged: Vehicle) -> None:
    """Spends all the helper's MP. Whatever the dice have said, neither vehicle does anything more."""
    for each in (pay(play, helper, mp_left(helper)), bogged):
        play.mark(each, Marker.TI)
    text = f"{helper} gives all its MP to help. It and {bogged} stay Stopped, and are TI in this Player Turn."
    play.say([helper, bogged], text, "D8.3")
    step_into_view(play, helper)
