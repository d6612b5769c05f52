"""What fire and wind do as phases begin and end."""

from rules.blazes.caught import BurnThoseWhoStay, burn_loose_weapons
from rules.blazes.reminders import remind_of_flames, remind_of_spreading
from rules.blazes.spreading import GrowFlames, SpreadFires
from rules.blazes.wind import WindChange
from rules.engine.fires import Fires
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.sight.smoke import blow_away


def as_phase_ends(play: Play) -> list[Step]:
    """Gives the steps that must roll."""
    game = play.game
    if game.phase == "MPh" and game.battle and game.blazes:
        return [BurnThoseWhoStay()]
    if game.phase == "AFPh" and game.battle:
        return [GrowFlames(), SpreadFires()]
    if game.phase == "AFPh":
        remind_of_flames(play)
        remind_of_spreading(play)
    return []


def as_phase_begins(play: Play) -> list[Step]:
    """Gives the steps that must roll. It is not called for the phase in which play starts."""
    game = play.game
    if game.phase == "RPh" and game.fires != (aged := Fires(game.fires.flames)):
        play.set(fires=aged)  # No fire is new any more, and any Gusts are over.
    if not game.battle:
        return []
    burn_loose_weapons(play)
    if game.phase == "AFPh" and game.fires.gusts_toward is not None:
        blow_away(play)
    return [WindChange()] if game.phase == "RPh" else []
