"""A battle between two players, told in brief: a shot takes one line, and all its checks another.

Every die is still shown. The sums behind them stay in the journal, for `why` and `log`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from rules.core.lines import Line
from rules.core.outcomes import OVERRUN, Became, CheckOutcome, Loss, Moved, ShotOutcome
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.text import bold, series

_CHECKS = MORALE_CHECKS | TASK_CHECKS | {RollKind.RALLY}
_HARMS = ("broken", "replaced", "disrupted", "stunned", "recalled", "nobody-out")
_RESULTS = {
    "miss": "a miss",
    "hull-down": "a miss, on the hidden hull",
    "hit": "a hit",
    "hull": "a hull hit",
    "turret": "a turret hit",
    "critical": f"a {bold('Critical Hit')}",
    "multiple": bold("two hits"),
    "none": "no effect",
    "burn": bold("burns"),
    "dud": "a dud",
    "possible-shock": "a possible shock",
    "held": "holds",
    "failed": "fails",
    "broken": bold("breaks"),
    "rallied": bold("rallies"),
    "bailed-out": bold("bails out"),
}


def in_brief(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each shot and each run of checks shortened. A line that only one side hears is left as it is."""
    return [
        line for part in _parts(lines) for line in _with_losses_joined(_with_checks_joined(_with_shot_joined(part)))
    ]


def _parts(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Cuts the lines before each shot, move and phase."""
    part: list[Line] = []
    for line in lines:
        if _may_be_shortened(line) and (isinstance(line.outcome, ShotOutcome | Moved) or line.kind == "phase"):
            yield part
            part = []
        part.append(line)
    yield part


def _may_be_shortened(line: Line) -> bool:
    """Whether everyone hears the line, and the line is no answer to a question."""
    return line.audience.public and line.kind != "answer"


def _check_of(line: Line) -> CheckOutcome | None:
    return line.outcome if _may_be_shortened(line) and isinstance(line.outcome, CheckOutcome) else None


def _with_shot_joined(part: list[Line]) -> list[Line]:
    """Puts a shot's rolls on its first line, with what they did to anyone else in the way."""
    if not (part and _may_be_shortened(part[0]) and isinstance(shot := part[0].outcome, ShotOutcome) and shot.rolls):
        return part
    before_any_loss = list(
        takewhile(lambda line: not (_may_be_shortened(line) and isinstance(line.outcome, Loss)), part)
    )
    checks = [(line, check) for line in before_any_loss if (check := _check_of(line))]
    shared = [(line, check) for line, check in checks if _shares_a_roll(check, shot)]
    sums = [line for line in before_any_loss if line.kind == "sum" and _may_be_shortened(line)]
    if any(check.kind is RollKind.IFT for _, check in checks) and all(
        roll.kind is not RollKind.IFT for roll in shot.rolls
    ):
        return part  # Only a sum shows the faces of a DR that fell on someone other than the target.
    rolls = (_roll(roll, [check for _, check in shared if check.kind is roll.kind]) for roll in shot.rolls)
    rules = tuple(dict.fromkeys(line.rules[0] for line in sums if line.rules))
    first = replace(part[0], text=" ".join([_opening(shot), *rolls]), rules=rules or part[0].rules)
    joined = [*sums, *(line for line, _ in shared)]
    return [first, *(line for line in part[1:] if line not in joined)]


def _shares_a_roll(check: CheckOutcome, shot: ShotOutcome) -> bool:
    same = any((check.kind, check.faces) == (roll.kind, roll.faces) for roll in shot.rolls)
    return same and check.who is not None and not check.what


def _opening(shot: ShotOutcome) -> str:
    target = shot.target or shot.hex
    if shot.weapon == OVERRUN:
        return f"{series(shot.who) or 'A lost vehicle'} overruns {target}."
    if not shot.who:
        return f"{shot.weapon or 'Residual FP'} in {shot.hex} falls on {target}."
    return f"{series(shot.who)} fire{'' if shot.who[1:] else 's'} {shot.weapon and f'{shot.weapon} '}at {target}."


def _roll(roll: CheckOutcome, others: list[CheckOutcome]) -> str:
    """One roll of a shot, and its result for the target and for each other counter that it concerns."""
    if roll.kind is RollKind.IFT:
        text = f"{roll.firepower} FP, {_faces(roll)}{f' at {roll.drm:+}' if roll.drm else ''}: {_result(roll)}"
    else:
        text = f"{roll.kind} {_faces(roll)} vs {roll.needs}: {_result(roll)}"
    if others and all(each.result == roll.result for each in others):
        return f"{text}{'' if roll.result in ('none', 'miss') else f', also on {_names(others)}'}."
    by_result = groupby(sorted(others, key=_result), key=_result)
    return "; ".join([text, *(f"{result} on {_names(list(each))}" for result, each in by_result)]) + "."


def _with_checks_joined(part: list[Line]) -> list[Line]:
    """Puts all the checks of one kind on the line of the first."""
    told: list[Line] = []
    places: dict[RollKind, int] = {}
    for line in part:
        if not (check := _check_of(line)) or check.kind not in _CHECKS or not check.who:
            told.append(line)
            if _may_be_shortened(line) and line.kind == "result" and not line.outcome:
                places.clear()  # Any further check may have another cause.
            continue
        result = "stays broken" if check.result == "none" else _result(check)
        text = f"{check.who.name} {_faces(check)} vs {check.needs}, {result}"
        if check.kind in places:
            earlier = told[places[check.kind]]
            told[places[check.kind]] = _joined(earlier, line, f"{earlier.text.removesuffix('.')}; {text}.")
        else:
            places[check.kind] = len(told)
            told.append(replace(line, text=f"{'MC' if check.kind is RollKind.MC else check.kind}: {text}."))
    return told


def _with_losses_joined(part: list[Line]) -> list[Line]:
    """Runs each loss or other harm on from the one before."""
    told: list[Line] = []
    for line in part:
        pair = [*told[-1:], line]
        if told and all(_may_be_shortened(each) and _is_harm(each) for each in pair):
            told[-1] = _joined(told[-1], line, f"{told[-1].text} {line.text}")
        else:
            told.append(line)
    return told


def _is_harm(line: Line) -> bool:
    change = line.outcome
    return isinstance(change, Loss) or (isinstance(change, Became) and change.state in _HARMS)


def _joined(first: Line, second: Line, text: str) -> Line:
    return replace(first, text=text, rules=tuple(dict.fromkeys([*first.rules, *second.rules])))


def _faces(check: CheckOutcome) -> str:
    first, *further = ("+".join(map(str, faces)) for faces in (check.faces, *check.further))
    return f"{first}{' (typed)' if check.typed else ''}{f' (and {series(further)})' if further else ''}"


def _result(check: CheckOutcome) -> str:
    return _RESULTS.get(check.result) or bold(check.result)


def _names(checks: list[CheckOutcome]) -> str:
    return series(each.who.name for each in checks if each.who)
