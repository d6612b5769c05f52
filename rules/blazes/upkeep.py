"""What fire and wind do as phases begin and end."""

from rules.blazes.caught import BurnThoseWhoStay
from rules.blazes.reminders import remind_of_flames, remind_of_spreading
from rules.blazes.spreading import GrowFlames, SpreadFires
from rules.blazes.wind import WindChange
from rules.engine.fires import Fires
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.sight.smoke import blow_away


def age_fires(play: Play) -> None:
    """As a Player Turn begins no fire is new any more, and any Gusts are over."""
    if play.game.fires != (aged := Fires(play.game.fires.flames)):
        play.set(fires=aged)


def roll_for_wind(play: Play) -> list[Step]:
    return [WindChange()] if play.game.battle else []


def burn_those_who_stay(play: Play) -> list[Step]:
    return [BurnThoseWhoStay()] if play.game.battle and play.game.blazes else []


def blow_gusts(play: Play) -> None:
    if play.game.battle and play.game.fires.gusts_toward is not None:
        blow_away(play)


def spread_fires(play: Play) -> list[Step]:
    """Flames grow and Blazes spread. On an own board the players are reminded to roll for them."""
    if play.game.battle:
        return [GrowFlames(), SpreadFires()]
    remind_of_flames(play)
    remind_of_spreading(play)
    return []
