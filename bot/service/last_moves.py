"""The position from which the map shows where counters have come from."""

from itertools import islice

from bot.service.visit import Visit
from rules.core.sides import Seats
from rules.engine.game import Game
from rules.engine.views import view
from storage.changes import Change, reverted

MOST_ENTRIES = 500


def before_the_last_moves(visit: Visit, seats: Seats) -> Game | None:
    """Those seats' view of the position as the previous Player Turn began, if it was in the same battle."""
    now = visit.game
    player_turns, changes = {_player_turn(now.clock)}, list[Change]()
    for entry in islice(visit.draft.newest_first(visit.record), MOST_ENTRIES):
        player_turns.add(_player_turn(entry.clock))
        if entry.clock == "Set-up" or len(player_turns) > 2:
            break
        changes += entry.changes
    then = reverted(now, changes, visit.draft.store.boards.find)
    same_battle = (then.boards, then.sheets, len(then.later)) == (now.boards, now.sheets, len(now.later))
    return view(then, seats) if same_battle else None


def _player_turn(clock: str) -> str:
    return clock.rpartition(" ")[0]
