"""A unit has one kind of action in a RPh (A3.1)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.leadership import acts_as_commissar, commissars_over
from rules.units.activity import RallyPhaseAction
from rules.units.counters import Infantry
from rules.units.markers import Marker

_DONE: dict[RallyPhaseAction, str] = {
    "rally": "taken part in a rally",
    "repair": "tried a repair",
    "recover": "tried to pick a weapon up",
    "transfer": "handed a weapon over or taken one",
    "scrounge": "scrounged",
    "deploy": "taken part in a Deployment",
    "recombine": "taken part in Recombining",
    "lie-low": "stayed out of sight",
}


def other_action(game: Game, unit: Infantry, wanted: RallyPhaseAction, *rules: str) -> Iterator[Refusal]:
    """Refuses the action if the unit has taken one of another kind in this RPh, or must keep it for a rally."""
    done = "rally" if unit.activity.rally == "tried" else unit.activity.rph_action
    if game.phase == "RPh" and done and done != wanted:
        yield forbidden(f"{unit} has {_DONE[done]}, which is its one action in this RPh.", *rules, "A3", "A3.1")
    elif game.phase == "RPh" and not done and wanted != "rally" and (charges := _charges_of(game, unit)):
        text = f"{unit} is a Commissar, and must give this RPh to rallying {series(charges)}."
        yield forbidden(text, *rules, "A25.222", "A3.1")


def _charges_of(game: Game, man: Infantry) -> list[Infantry]:
    """The broken units that a Commissar has yet to try to rally (A25.222)."""
    if not acts_as_commissar(game, man):
        return []
    broken = (unit for unit in game.at(man.location, Infantry) if unit.has(Marker.BROKEN))
    untried = (unit for unit in broken if unit.activity.rally != "tried" and not unit.has(Marker.MELEE))
    return [unit for unit in untried if man in commissars_over(game, unit)]


def note_action(play: Play, unit: Infantry, action: RallyPhaseAction) -> None:
    """Records the unit's action, if this is a RPh."""
    if play.game.phase == "RPh":
        play.record(unit, rph_action=action)
