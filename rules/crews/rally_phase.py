"""A unit has one kind of action in a RPh (A3.1)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.activity import RallyPhaseAction
from rules.units.counters import Infantry

_DONE: dict[RallyPhaseAction, str] = {
    "rally": "taken part in a rally",
    "repair": "tried a repair",
    "recover": "tried to pick a weapon up",
    "transfer": "handed a weapon over or taken one",
    "scrounge": "scrounged",
    "deploy": "taken part in a Deployment",
    "recombine": "taken part in Recombining",
}


def other_action(game: Game, unit: Infantry, wanted: RallyPhaseAction, *rules: str) -> Iterator[Refusal]:
    """Refuses the action if the unit has taken one of another kind in this RPh."""
    done = "rally" if unit.activity.rally == "tried" else unit.activity.rph_action
    if game.phase == "RPh" and done and done != wanted:
        yield forbidden(f"{unit} has {_DONE[done]}, which is its one action in this RPh.", *rules, "A3", "A3.1")


def note_action(play: Play, unit: Infantry, action: RallyPhaseAction) -> None:
    """Records the unit's action, if this is a RPh."""
    if play.game.phase == "RPh":
        play.record(unit, rph_action=action)
