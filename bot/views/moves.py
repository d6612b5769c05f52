"""Moves told in brief: one line for each mover, however often the game paused on its way."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.outcomes import Gait, Moved
from rules.core.text import halves, series
from rules.engine.audiences import with_move_seen

_VERBS: dict[Gait, str] = {"drive": "drive", "advance": "advance", "rout": "rout", "crawl": "crawl"}
_MANNERS: dict[Gait, str] = {
    "assault": " by Assault Movement",
    "double": " at the double",
    "dash": " in a Dash",
    "wave": " in a Human Wave",
}


def with_moves_joined(lines: Sequence[Line]) -> list[Line]:
    """The lines without ledgers and hand-overs, and with each move in one line until a result interrupts it."""
    told: list[Line] = []
    going: dict[frozenset[int], int] = {}  # The mapping gives each mover's place among the lines.
    for line in lines:
        if isinstance(move := line.outcome, Moved):
            movers = frozenset(each.serial for each in move.who)
            place = going.get(movers)
            if place is not None and told[place].audience == line.audience and (whole := _joined(told[place], move)):
                seen = line.seen_as or told[place].seen_as
                told[place] = replace(line, text=_move_in_brief(whole), rules=(), outcome=whole)
                if seen:
                    told[place] = with_move_seen(told[place], replace(seen, path=whole.path))
            else:
                going[movers] = len(told)
                told.append(replace(line, text=_move_in_brief(move), rules=()))
        elif line.kind not in ("ledger", "step") and not (line.kind == "notice" and line in told):
            told.append(line)
            if line.kind not in ("idle", "notice", "toll") and line.audience.public:
                going.clear()
    return told


def _joined(earlier: Line, rest: Moved) -> Moved | None:
    first = earlier.outcome
    assert isinstance(first, Moved)
    same_phase = first.gait == rest.gait or (first.gait, rest.gait) == ("walk", "double")
    if not same_phase or first.path[-1] != rest.path[0] or rest.spent < first.spent:
        return None
    return replace(rest, path=(*first.path, *rest.path[1:]))


def _move_in_brief(move: Moved) -> str:
    return _in_full(move) + in_its_wake(move)


def _in_full(move: Moved) -> str:
    """A move in the rulebook's terms, with every hex and what was spent."""
    origin, *entered = move.path
    facing = f", facing {move.facing}" if move.facing else ""
    tally = _tally(move)
    if not entered and move.ending == "within":
        return f"{doing_it(move, _VERBS.get(move.gait, 'move'))} within {origin}{tally}."
    if not entered:
        doing = {"halted": "stop", "moving": "get under way", "motion": "stay in Motion"}.get(move.ending, "stay")
        doing = doing if move.gait == "drive" else "stay"
        return f"{doing_it(move, doing)} {'off board' if origin == OFF else f'in {origin}'}{facing}{tally}."
    by = f" by {', '.join(entered[:-1])}" if entered[1:] else ""
    ending = {"halted": ", and stops", "motion": ", and stays in Motion"}.get(move.ending, "") * (move.gait == "drive")
    goes, manner = doing_it(move, _VERBS.get(move.gait, "move")), _MANNERS.get(move.gait, "")
    return f"{goes} {way(move)}{by}{manner}{ending}{facing}{tally}."


def in_short(move: Moved, *, spent: bool) -> str:
    """A move by its two ends alone."""
    if not move.path[1:]:
        return _move_in_brief(replace(move, facing="", allotment=move.allotment if spent else 0))
    goes = doing_it(move, _VERBS.get(move.gait, "move"))
    return f"{goes} {way(move)}{_tally(move) if spent else ''}.{in_its_wake(move)}"


def in_its_wake(move: Moved) -> str:
    """A sentence, after a space, on where the rest of a platoon has come to. Any other move has none."""
    others = [f"{who} {'off board' if hex == OFF else f'in {hex}'}" for who, hex in move.followers]
    return f" Behind it {'are' if others[1:] else 'is'} {series(others)}." if others else ""


def _tally(move: Moved) -> str:
    return f": {halves(move.spent)} of {halves(move.allotment)} {move.points} spent" if move.allotment else ""


def doing_it(move: Moved, doing: str) -> str:
    """The movers with a verb, or a phrase that begins with one, in the singular or the plural."""
    verb, space, rest = doing.partition(" ")
    return f"{series(move.who)} {verb}{'' if move.who[1:] else 's'}{space}{rest}"


def way(move: Moved) -> str:
    """Where a move began and ended."""
    origin, end = move.path[0], move.path[-1]
    return f"{'onto the map' if origin == OFF else f'from {origin}'} {'off the map' if end == OFF else f'to {end}'}"
