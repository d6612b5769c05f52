"""What fire does to dummies (A12.14)."""

from collections.abc import Sequence

from rules.core.roll_kinds import RollKind
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.morale.ift_result import IftResult
from rules.sight.concealment import nearest_lookout
from rules.units.counters import Dummy

DUMMY_MORALE = 7


def strike_dummies(play: Play, dummies: Sequence[Dummy], result: IftResult, *, by_mines: bool = False) -> None:
    """Applies a PTC or worse to a stack of dummies.

    Where a unit could keep its "?", out of the enemy's sight or among mines, the stack takes one check.
    """
    first = dummies[0]
    exposed = result.casualties or not play.game.battle or (not by_mines and nearest_lookout(play, first))
    if exposed or not _passes(play, first, result):
        for dummy in dummies:
            play.reveal(dummy)


def _passes(play: Play, dummy: Dummy, result: IftResult) -> bool:
    """Rolls the stack's check. A pin is as bad as a failure."""
    kind = RollKind.PTC if result is IftResult.PTC else RollKind.MC
    roll = play.dice(dummy)(kind, 2)
    needs = DUMMY_MORALE - result.number - (kind is RollKind.MC)
    passes = roll.total <= needs
    text = f"{kind} for the dummies in {dummy.location}: {roll.modified(result.number)}, against {DUMMY_MORALE}."
    outcome = checked(kind, dummy, roll, needs, "held" if passes else "failed")
    play.say(dummy, f"{text} {'The bluff holds' if passes else 'They are found out'}.", "A12.14", outcome=outcome)
    return passes
