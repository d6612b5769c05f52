"""How a MPh between two players is told: each move once, in brief, and with no sign of where the DEFENDER paused."""

from itertools import islice, takewhile
from typing import NamedTuple

from bot.service.visit import Visit
from bot.views.moves import with_moves_joined
from rules.core.lines import Line, LineKind
from rules.core.outcomes import Moved
from rules.engine.play import Play
from rules.first_fire.waiting import faces_a_defender
from storage.journal import Record

_PART_OF_A_MOVE: tuple[LineKind, ...] = ("ledger", "toll", "step", "notice")
_LOOK_BACK = 30


class Telling(NamedTuple):
    told: list[Line]  # These lines go to the channel and the log, each to its own audience.
    untold: list[Line]  # These moves are kept for the next news, while the DEFENDER thinks.
    own: list[Line] | None = None  # The command's author reads these, if not the same.


def telling(visit: Visit, before: Record, play: Play) -> Telling:
    """Sorts an action's lines, with any moves that earlier passes left untold."""
    game, lines = before.game, play.lines
    earlier = list(visit.draft.entry(before, before.tally.undoable).untold) if before.tally.untold else []
    two_people = faces_a_defender(game, play.seating) and not (visit.computer_plays or visit.is_the_computers)
    passing = game.waits_on_a_step and game.defender in play.present
    if not (two_people and (passing or (game.battle and play.binding))):
        return Telling([*earlier, *lines], [])
    lines = _without_repeats(visit, before, lines)
    everything = with_moves_joined([*earlier, *lines])
    own = with_moves_joined(lines) if game.battle else lines
    if not (passing and play.game.waits_on_a_step):
        return Telling(everything, [], own)
    last_moves = list(takewhile(lambda line: not _is_news(line), reversed(everything)))[::-1]
    # A roll always goes out at once, and so does a line that only one side hears.
    untold = [line for line in last_moves if line.kind != "idle" and (line.audience.public or line.seen_as)]
    return Telling([line for line in everything if not any(line is each for each in untold)], untold, own)


def _is_news(line: Line) -> bool:
    routine = line.kind in (*_PART_OF_A_MOVE, "idle") or isinstance(line.outcome, Moved)
    return (line.audience.public or bool(line.otherwise)) and not routine


def _without_repeats(visit: Visit, before: Record, lines: list[Line]) -> list[Line]:
    """A rule that was left to the players at one step is not said again in that phase."""
    if not any(line.kind == "notice" for line in lines):
        return lines
    latest = islice(visit.draft.newest_first(before), _LOOK_BACK)
    this_phase = takewhile(lambda entry: entry.clock == before.game.clock, latest)
    said = {line.text for entry in this_phase for line in entry.lines if line.kind == "notice" and line.audience.public}
    return [line for line in lines if line.kind != "notice" or line.text not in said]
