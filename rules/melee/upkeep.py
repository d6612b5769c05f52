"""Resolving each hex's Close Combat as the CCPh ends."""

from rules.engine.play import Play
from rules.engine.steps import Step


def fights(play: Play) -> list[Step]:
    return []
