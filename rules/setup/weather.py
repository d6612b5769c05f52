"""The commands with which players report the wind and the date."""

from collections.abc import Iterator
from typing import Annotated, get_args

from msgspec.structs import replace

from rules.board.geometry import DIRECTIONS
from rules.core.dates import Month, month_name
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, some
from rules.engine.battlefield import Conditions
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Date, Scope
from rules.engine.play import Play

COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
FIRE_DRM: dict[Conditions, int] = dict(zip(get_args(Conditions), (-3, -3, -2, -1, 0, +1, +2), strict=True))  # B25.5


def wind_in_words(game: Game) -> str:
    """The wind in words, or nothing for still air."""
    force = {"none": "", "breeze": "Mild Breeze", "heavy": "Heavy Winds"}[game.wind]
    toward = game.wind_toward
    if game.fires.gusts_toward is not None:
        force, toward = f"{force} with Gusts" if force else "Gusts", game.fires.gusts_toward
    return force if toward is None else f"{force} toward the {COMPASS[toward]}"


def set_wind(play: Play, force: str, toward: int | None) -> None:
    """Sets the wind. Any change clears the drifting smoke (A24.61), and Gusts turn with the wind."""
    was = play.game
    if (force, toward) != (was.wind, was.wind_toward):
        play.set(wind=force, wind_toward=toward, drifting=frozenset())
    if force == "heavy" and was.smoke:
        play.set(smoke=())
        play.announce(f"The smoke clears in {some(sorted({each.hex for each in was.smoke}))}.", "A24.6")
    if toward is not None and was.fires.gusts_toward is not None:
        play.set(fires=replace(was.fires, gusts_toward=toward))


class Wind(Action, verb="wind", rules="B25.63 B25.5 A24.61"):
    """Set the wind, and how dry the ground is.

    Heavy Winds blow a burning wreck's smoke away. A Mild Breeze that has a direction carries it downwind.
    In a battle I roll for a change as each RPh begins.
    """

    force: Annotated[str, Choice("How hard it blows", ("none", "breeze", "heavy"))]
    toward: Annotated[str | None, Choice("Where it blows to; s is down the map", DIRECTIONS)] = None
    ec: Annotated[Conditions | None, Choice("The Environmental Conditions", get_args(Conditions))] = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.force == "none" and self.toward:
            yield impossible("Still air has no direction. Leave out toward, or make it a breeze.", "B25.63")

    def resolve(self, play: Play) -> None:
        was = play.game
        toward = DIRECTIONS.index(self.toward) if self.toward else None if self.force == "none" else was.wind_toward
        set_wind(play, self.force, toward)
        play.set(conditions=self.ec or was.conditions)
        if self.force == "heavy":
            effect = "smoke has no effect, and a burning wreck hinders like any other"
            play.announce(f"{wind_in_words(play.game)}: {effect}.", "D10.3", "B25.63")
        elif self.force == "breeze":
            play.announce(
                "A Mild Breeze blows." if toward is None else f"A Mild Breeze blows toward the {COMPASS[toward]}."
            )
        else:
            play.announce("The air is still.")
        if self.ec:
            play.announce(f"Conditions are {self.ec}: {FIRE_DRM[self.ec]:+} on the DR for a fire to spread.", "B25.5")
        if self.ec in ("mud", "snow"):
            text = f"I apply {self.ec} only to fires. If the weather is {self.ec} too, it changes costs, Bog and smoke."
            play.leave_to_players((), f"{text} Use {code('mp:')} and {code('drm:')}.", "A24.6")
        if self.force == "breeze" and toward is None and was.battle:
            text = f"smoke drifts, and fire follows the wind, only once it has a direction. Add {code('toward:')}."
            play.leave_to_players((), text, "B25.64")


class SetDate(Action, verb="date"):
    """Set the scenario's month and year.

    Special ammunition and some carried weapons depend on it, and so do grain and orchards.
    """

    when: Annotated[Month, Date("Like 7/1943")]

    def resolve(self, play: Play) -> None:
        play.set(date=self.when)
        play.announce(f"It is {month_name(self.when)}.")
