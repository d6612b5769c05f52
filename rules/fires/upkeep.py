"""What fire and wind do as phases begin and end."""

from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fires.blazes import remind_of_spreading


def as_phase_ends(play: Play) -> list[Step]:
    """Gives the steps that must roll."""
    if play.game.phase == "AFPh":
        remind_of_spreading(play)
    return []


def as_phase_begins(play: Play) -> list[Step]:
    """Gives the steps that must roll. It is not called for the phase in which play starts."""
    return []
