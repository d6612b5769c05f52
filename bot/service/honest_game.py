"""Against the computer, the referee's tools are refused until the player says that the game is practice."""

from collections.abc import Iterator

from bot.service.visit import Visit
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action, Command
from rules.engine.language import Call
from rules.fire.commands.orders import Fire
from rules.morale.orders import SetArmy
from rules.setup.defining import Define
from rules.setup.marking import Mark, Unmark
from rules.units.counters import Weapon
from rules.units.markers import Marker
from rules.units.printed import Printed

# These report a result, or change the counters or the ground by hand.
TOOLS = (
    *("place", "put", "remove", "mark", "unmark", "supply", "dump", "battery", "army", "ruling"),
    *("eliminate", "tokill", "ift", "check"),
    *("ground", "terrain", "rebuild", "hexside", "barrier", "blaze", "wind", "date"),
)
# These put the player's own figure, or his word, in the place of a rule.
OWN_FIGURES = ("drm", "mp", "tk", "ccv", "need", "esb", "forced", "ssr")


def for_a_referee(what: str) -> Refusal:
    text = f"Against me, {what} is for a referee. {code('practice')} allows it for the rest of this game"
    return impossible(f"{text}, which then counts only as practice.")


def referees_tools(visit: Visit, command: Command, call: Call) -> Iterator[Refusal]:
    if not visit.is_honest or _is_an_order(visit, command):
        return
    if command.verb in TOOLS or (isinstance(command, Define) and command.printed != Printed()):
        yield for_a_referee(code(command.verb))
    elif isinstance(command, Action) and not command.secret:
        for name, word in call.words.items():
            changes_nothing = word.lower() in (("all",) if name == "mp" else ("0", "no"))
            own = name in OWN_FIGURES or (name == "depletion" and _claims_a_round(command))
            if own and not (command.options()[name].required or changes_nothing):
                yield for_a_referee(f"your own {code(name)}")


def _claims_a_round(command: Command) -> bool:
    """Whether the order is for a mortar that is a SW, whose Depletion Number would rest on the player's word."""
    return isinstance(command, Fire) and any(isinstance(each, Weapon) for each in command.id)


def _is_an_order(visit: Visit, command: Command) -> bool:
    """Whether a `mark` or `unmark` is a player's own choice: of his secrets, Wall Advantage or dismantling."""
    if isinstance(command, SetArmy):  # No Quarter is a captor's choice in play, and a special rule only in set-up.
        return visit.scope.game.phase != "setup" and command == SetArmy(command.side, no_quarter=command.no_quarter)
    if not isinstance(command, Mark | Unmark) or any(each.side not in visit.seats for each in command.counters()):
        return False
    dismantles = isinstance(command.id, Weapon) and command.marker.meant_for(command.id.kind) is Marker.DISMANTLED
    comes_out = isinstance(command, Unmark) and command.marker is Marker.HIDDEN
    return dismantles or comes_out or command.marker in (Marker.CONCEALED, Marker.QUIET, Marker.WALL_ADVANTAGE)
