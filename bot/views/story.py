"""A run of orders told as a short story. The log has each of them in full."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.views.moves import in_short, with_moves_joined
from rules.card.ready import whose_step
from rules.core.dice import Roll
from rules.core.lines import Line, LineKind
from rules.core.outcomes import OVERRUN, Became, CheckOutcome, Moved, ShotOutcome
from rules.core.sides import Seats, sides_of
from rules.core.text import bold, code, series
from rules.damage.tables import VERDICTS
from rules.engine.game import Game
from rules.engine.views import view
from rules.first_fire.plotted import in_a_list
from rules.scenario.director import decided
from storage.journal import Entry

_PASSING: tuple[LineKind, ...] = ("phase", "phase-end", "step", "hand-over", "order", "choices")
_RESULTS: dict[str, str] = {**{str(result): words for result, words in VERDICTS.items()}, "dud": "A dud"}
_RESULTS |= {"miss": "A miss", "hull-down": "A miss", "critical": "A Critical Hit", "multiple": "Two hits"}
_RESULTS |= dict.fromkeys(("hit", "hull", "turret"), "A hit")


class Beat(NamedTuple):
    entry: Entry
    before: Game
    after: Game


def story(beats: Sequence[Beat], seats: Seats, player: Seats, *, led: bool) -> list[Line]:
    """What the seats may read of the beats. The channel's story is in the player's words, so that he reads it once.

    With `led`, the first beat is the player's own action, and any dice of that are told in full.
    """
    if not beats:
        return []
    first = beats[0]
    in_full = led and any(isinstance(each, ShotOutcome | CheckOutcome) for each in first.entry.outcomes_for(seats))
    lines = list(_news(first, seats, last=not beats[1:])) if in_full else []
    rest = [line for beat in beats[in_full:] for line in _news(beat, seats, last=beat is beats[-1])]
    lines += (_in_brief(line, player) for line in with_moves_joined(list(_without_sums(rest))))
    return [*lines, *_where_it_stands(beats, seats, told=bool(lines)), *_choices_still_open(beats, seats)]


def _choices_still_open(beats: Sequence[Beat], seats: Seats) -> list[Line]:
    """The last choices that were listed in the phase in which the story ends."""
    in_this_phase = (beat for beat in reversed(beats) if beat.after.clock == beats[-1].after.clock)
    listed = ([line for line in beat.entry.told_to(seats) if line.kind == "choices"] for beat in in_this_phase)
    return next(filter(None, listed), [])


def _without_sums(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines without their sums. A shot whose outcome has no roll keeps its sum, for only that tells the dice."""
    dice_untold = False
    for line in lines:
        if line.kind != "toll" and (line.kind != "sum" or dice_untold):
            yield line
        dice_untold = isinstance(line.outcome, ShotOutcome) and not line.outcome.rolls


def _news(beat: Beat, seats: Seats, *, last: bool) -> Iterator[Line]:
    """An entry's lines, without the passing of phases and steps, but with a heading for a new Player Turn."""
    lines, now = beat.entry.told_to(seats), beat.after
    phases = [line for line in lines if line.kind == "phase"]
    for line in lines:
        if line.kind not in _PASSING:
            yield line
        elif now.side != beat.before.side and not last and phases and line is phases[-1]:
            yield Line(bold(f"Turn {now.turn}, the {now.side.title()} side's."), routine=True)


def _in_brief(line: Line, player: Seats) -> Line:
    """The reader is spared the reckoning of another side's MP."""
    if isinstance(move := line.outcome, Moved):
        return replace(line, text=in_short(move, spent=sides_of(player) == (move.who[0].side,)))
    if isinstance(shot := line.outcome, ShotOutcome) and shot.who and shot.rolls:
        result = shot.rolls[-1].result
        verdict = _RESULTS.get(result) or bold(result)
        fires = f"{series(shot.who)} {'fire' if shot.who[1:] else 'fires'}{f' {shot.weapon}' if shot.weapon else ''} at"
        fires = f"{series(shot.who)} overruns" if shot.weapon == OVERRUN else fires
        return replace(line, text=f"{fires} {shot.target or shot.hex}: {', '.join(map(_dice, shot.rolls))}. {verdict}.")
    if isinstance(change := line.outcome, Became) and change.state == "kept-rof":
        return replace(line, text=f"Keeping its rate of fire: {series(change.who)}.")
    return line


def _dice(check: CheckOutcome) -> str:
    rolls = (Roll(check.kind, faces, typed=check.typed) for faces in (check.faces, *check.further))
    return f"{check.kind} {' and '.join(map(str, rolls))}"


def _where_it_stands(beats: Sequence[Beat], seats: Seats, *, told: bool) -> list[Line]:
    """The lines that say where the game stands.

    A story is never left empty, since the next player's mention goes out with it.
    """
    game = view(beats[-1].after, seats)
    if told and decided(game):
        return []
    lines = [line for line in beats[-1].entry.lines_for(seats) if line.kind in ("phase", "phase-end")]
    if game.plot.held and not game.plot.orders:
        held = in_a_list(game.plot.held, game)
        lines.append(Line(f"Held back until you {code('resume')}: {held}.", routine=True))
    elif game.phase == "setup":
        lines.append(Line(whose_step(game), routine=True, kind="prompt"))
    elif not lines and not (told and game.decision):
        when = "still" if game.clock == beats[0].before.clock else "now"
        lines.append(Line(f"It is {when} the {game.side.title()} {game.phase}.", routine=True, kind="prompt"))
    return lines
