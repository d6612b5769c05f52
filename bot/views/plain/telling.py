"""A reply's lines in the plain voice."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.views.moves import with_moves_joined
from bot.views.plain.terms import spelled_out
from bot.views.plain.words import Words
from rules.core.lines import LEFT_TO_YOU, Line, LineKind
from rules.core.outcomes import Became, CheckOutcome, Moved, SalvageOutcome, State
from rules.core.phases import PHASE_NAMES, PHASES
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side

_LEFT_OUT: tuple[LineKind, ...] = ("sum", "ledger", "toll", "idle", "step")
_NOT_PLAYED = "Left to you, for I do not play this rule:"
_IN_FULL: dict[str, str] = {phase: f"{PHASE_NAMES[phase]} Phase" for phase in PHASES}
_PHASE = re.compile(rf"(?<=\w )(?:{'|'.join(PHASES)})\b")  # In a command, a phase follows a colon.
_ACTS_OF_THEIR_OWN = (
    RollKind.RALLY,
    RollKind.DEPLOYMENT,
    RollKind.REPAIR,
    RollKind.SHOCK,
    RollKind.SCROUNGING,
    RollKind.PF_CHECK,
    RollKind.MANHANDLING,
    RollKind.HD_MANEUVER,
    RollKind.PAATC,
)

_NEWS_OF_THEIR_OWN: tuple[State, ...] = (
    *("sniped", "charging", "closed-with", "recombined", "wave", "pushing", "buttoned-up", "opened-up"),
    *("replenishing", "shifting-ammo", "broken-off", "replenished", "exploded", "wind", "gusts"),
)


def in_plain_words(lines: Sequence[Line], own: Side | None) -> list[Line]:
    """Each outcome is told afresh. Any other line is kept, without its rule numbers, unless it is only a reckoning."""
    words, told = Words(own), list[Line]()
    for line in _news(lines):
        if line.kind == "notice":
            line = replace(line, text=spelled_out(line.text).replace(LEFT_TO_YOU, _NOT_PLAYED, 1))
        if line.kind == "answer":
            told.append(line)
            continue
        text = words.of(line.outcome) if line.outcome else None
        if text is None:
            told.append(replace(line, text=_with_phases_named(line), rules=(), outcome=None))
        elif text and told and _follows_on(told[-1], line):
            told[-1] = replace(told[-1], text=f"{told[-1].text} {text}")
        elif text:
            told.append(replace(line, text=text, rules=()))
    return told or [replace(line, rules=()) for line in lines]


def _with_phases_named(line: Line) -> str:
    """A phase's heading has its name already."""
    return line.text if line.kind == "phase" else _PHASE.sub(lambda found: _IN_FULL[found[0]], line.text)


def _news(lines: Sequence[Line]) -> Iterator[Line]:
    """Of several phases that pass with nothing in them, only the last is news."""
    kept = with_moves_joined([line for line in lines if line.kind not in _LEFT_OUT])
    for line, following in zip(kept, [*kept[1:], None], strict=False):
        if not (line.kind == "phase" and following and following.kind in ("phase", "phase-end")):
            yield line


def _follows_on(paragraph: Line, line: Line) -> bool:
    """Whether the line belongs in that paragraph: one side's moves go together, and so do a shot and what it did."""
    first, then = paragraph.outcome, line.outcome
    if paragraph.audience != line.audience:
        return False
    if isinstance(first, Moved) and isinstance(then, Moved):
        return first.who[0].side == then.who[0].side
    if first is None or isinstance(first, Moved):
        return False
    return isinstance(then, SalvageOutcome) or (isinstance(then, CheckOutcome | Became) and not _begins_afresh(then))


def _begins_afresh(outcome: CheckOutcome | Became) -> bool:
    if isinstance(outcome, Became):
        return outcome.state in _NEWS_OF_THEIR_OWN
    return outcome.result == "no-round" or outcome.kind in _ACTS_OF_THEIR_OWN
