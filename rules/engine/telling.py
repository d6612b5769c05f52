"""Making the outcomes that go with what is said."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.outcomes import Became, CheckOutcome, Fate, Loss, Named, ShotOutcome, State
from rules.core.roll_kinds import RollKind
from rules.engine.play import Play
from rules.units.counters import Counter, Placeholder
from rules.units.places import floor_of

_OF_A_SHOT = (RollKind.TO_HIT, RollKind.DC_POSITION, RollKind.TO_KILL, RollKind.IFT)


def checked(
    kind: RollKind,
    who: Counter | None,
    roll: Roll,
    needs: int,
    result: str,
    what: str = "",
    further: Iterable[Roll] = (),
) -> CheckOutcome:
    faces = tuple(each.faces for each in further)
    return CheckOutcome(kind, who.named if who else None, roll.faces, needs, str(result), what, faces, roll.typed)


def lost(counter: Counter, fate: Fate) -> Loss:
    return Loss(counter.named, str(floor_of(counter)), fate)


def became(who: Counter | Sequence[Counter], state: State, what: str = "") -> Became:
    return Became(tuple(each.named for each in ([who] if isinstance(who, Counter) else who)), state, what)


def with_chances(shot: ShotOutcome, chances: Mapping[str, Fraction]) -> ShotOutcome:
    return replace(shot, chances=tuple((str(result), round(float(each), 4)) for result, each in chances.items()))


def close_shot(play: Play, result: str) -> None:
    """Gives the latest shot its result, and moves into it the rolls against its target, if everyone may know them.

    The lines that held those rolls are then only sums.
    """
    later: list[tuple[int, Line, CheckOutcome]] = []
    for place, line, public in play.said_lately():
        if isinstance(shot := line.outcome, ShotOutcome):
            own = [each for each in reversed(later) if _serial(each[2].who) == _serial(shot.target)]
            for at, told, _ in own:
                play.retell(at, replace(told, kind="sum", outcome=None))
            rolls = tuple(replace(check, who=shot.target) for _, _, check in own)
            play.retell(place, replace(line, outcome=replace(shot, rolls=rolls, result=str(result))))
            return
        if public and isinstance(check := line.outcome, CheckOutcome) and check.kind in _OF_A_SHOT and not check.what:
            later.append((place, line, check))


def _serial(counter: Named | None) -> int | None:
    """The counter's serial. A roll against a "?" is against nobody, as one at a bare hex is."""
    return counter.serial if counter and counter.kind != Placeholder.kind else None
