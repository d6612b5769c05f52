"""Who hears a line that is about a hidden or concealed counter, and what the others hear in its place."""

from collections.abc import Container, Iterable, Sequence, Set

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.lines import EVERYONE, Audience, Line
from rules.core.outcomes import CheckOutcome, Moved, Named, Outcome, ShotOutcome
from rules.core.roll_kinds import RollKind
from rules.core.text import UNSEEN_MARKS, bold, series
from rules.engine.game import Game
from rules.units.counters import Counter

OF_A_SHOT = (RollKind.TO_HIT, RollKind.TO_KILL, RollKind.IFT)
_GAITS = {"assault": " by Assault Movement", "double": " at the double"}


def audience_of(about: Iterable[Counter], revealed: Set[int], *, in_set_up: bool) -> Audience:
    """Those who may see every one of these counters. What is done in set-up or under a "?" stays private for good."""
    hidden = [each for each in about if each.hidden and each.serial not in revealed]
    if not hidden:
        return EVERYONE
    for_good = in_set_up or any(each.concealed for each in hidden)
    serials = () if for_good else (each.serial for each in hidden)
    return Audience(frozenset(each.side for each in hidden), frozenset(serials))


def named_in(line: Line, hidden: Iterable[Counter]) -> list[Counter]:
    """Those of the hidden counters that a line for everyone names."""
    marked = line.audience.public and line.text.translate(UNSEEN_MARKS) != line.text
    return [each for each in hidden if str(each) in line.text] if marked else []


def hidden_doers(game: Game, outcome: Outcome | None) -> list[Counter]:
    """The hidden counters that an outcome is about, though its line may not name them."""
    if not (outcome and outcome.who and game.has_secrets):
        return []
    who = [outcome.who] if isinstance(outcome.who, Named) else outcome.who
    return [each for each in game.numbered(named.serial for named in who) if each.hidden]


def tells_of_the_firer(line: Line) -> bool:
    """Whether a line of a shot gives its firepower, its numbers or its DRM."""
    rolled = isinstance(line.outcome, CheckOutcome) and line.outcome.kind in OF_A_SHOT
    return line.audience.public and (rolled or isinstance(line.outcome, ShotOutcome) or line.kind in ("sum", "ledger"))


def a_concealed_stack(counter: Counter) -> str:
    return f'the "?" in {counter.location}'


def by_location(line: Line, unknown: Sequence[Counter]) -> Line:
    """The line with what others hear of a step, a shot or a check under a "?": its Location and its result."""
    if line.otherwise or not unknown:
        return line
    masked = {each.serial: each for each in unknown}

    def called(named: Named) -> str:
        if not (counter := masked.get(named.serial)):
            return str(named)
        return a_concealed_stack(counter) if counter.concealed else "something hidden"

    def shows(named: Named) -> bool:
        return named.serial not in masked or masked[named.serial].concealed

    match line.outcome:
        case Moved(who=who) as move if move.path[1:] and all(map(shows, who)):
            return with_move_seen(line, _as_seen(move, masked))
        case ShotOutcome(who=who, target=target, hex=hex) as shot:
            firers = series(dict.fromkeys(map(called, who))) if who else "Residual FP"
            text = f"{firers} fires at {called(target) if target and shows(target) else hex}: {_effect(shot)}."
        case CheckOutcome(who=who, kind=kind, result=result) if who and kind in OF_A_SHOT:
            # What a shot does to each counter under a "?" would tell how many there are, and of what kind.
            text = "" if who.serial in masked else f"{kind} against {who}: {_verdict(result)}."
        case CheckOutcome(who=who, kind=kind, result=result) if who and shows(who):
            text = f"{kind} for {called(who)}: {_verdict(result)}."
        case _:
            text = ""
    return replace(line, otherwise=text[:1].upper() + text[1:])


def _effect(shot: ShotOutcome) -> str:
    missed = any(each.kind is RollKind.TO_HIT and each.result == "miss" for each in shot.rolls)
    return "a miss" if missed else _verdict(shot.result)


def _verdict(result: str) -> str:
    return "no effect" if result == "none" else bold(result)


def _as_seen(move: Moved, masked: Container[int]) -> Moved:
    """The move without what would show who made it: the names, the MF or MP, and a vehicle's facing."""
    known = (each for each in move.who if each.serial not in masked)
    stack = Named(0, '"?"', move.who[0].side, "concealed", "dummy")
    gait = "walk" if move.gait == "drive" else move.gait
    return Moved((*known, stack), move.path, gait, move.ending if move.ending in ("left", "within") else "halted")


def with_move_seen(line: Line, move: Moved) -> Line:
    """The line, with that move for those who do not know its movers."""
    origin, *entered = move.path
    by = f" by {', '.join(entered[:-1])}" if entered[1:] else ""
    who = series(f"a {each.name}" if each.kind == "concealed" else each for each in move.who)
    ending = "" if move.who[1:] else "s"
    verb = "advance" if move.gait == "advance" else "move"
    start = "onto the map" if origin == OFF else f"from {origin}"
    end = "off the map" if entered[-1] == OFF else f"to {entered[-1]}"
    text = f"{who} {verb}{ending} {start} {end}{by}{_GAITS.get(move.gait, '')}."
    return replace(line, otherwise=text[0].upper() + text[1:], seen_as=move)
