"""The turn, the phase and the weather, from a saved game's scenario window and the counters beside its boards."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from rules.core.phases import PHASES, Phase
from rules.core.sides import SIDES, Side
from rules.core.text import fold
from rules.engine.army import Army
from rules.engine.battlefield import Conditions
from storage.readers.vasl.counters import VaslCounter, whole_number

_WINDS: dict[str, Literal["breeze", "heavy"]] = {"breeze": "breeze", "heavy": "heavy"}
_PHASES: dict[str, Phase] = {phase.lower(): phase for phase in PHASES}


class SavedSituation(NamedTuple):
    first: Side = "axis"
    turn: int = 1
    side: Side = "axis"
    phase: Phase = "RPh"
    wind: Literal["breeze", "heavy"] | None = None
    conditions: Conditions | None = None
    armies: tuple[tuple[Side, Army], ...] = ()


def tells_the_situation(counter: VaslCounter) -> bool:
    """Whether the counter is a phase track, a wind or an EC counter, and shows something that is understood."""
    name = counter.face.name
    still = name == "Wind" and "no wind" in _shown([counter], "Wind")
    return still or bool(_phase([counter]) or _wind([counter]) or _conditions([counter]))


def read_situation(commands: Sequence[str], counters: Sequence[VaslCounter]) -> SavedSituation:
    """Reads the turn, the phase and the weather.

    Players keep the turn in the window or on the phase track, so whichever is further on counts.
    """
    info = next((command for command in commands if command.startswith("INFO\t")), "").split("\t", 8)
    track = _shown(counters, "Phase Track")
    titles = " ".join(counter.face.name for counter in counters).lower()
    firsts = [*re.findall(r"phase track (axis|allied) 1st", titles), *info[1:2]]
    first: Side = "allied" if "allied" in map(fold, firsts) else "axis"
    clocks = [(_number(info, 3, 1, 999) or 1, _side(info[2:3]) or first)]
    if turn := re.search(r"\bturn ([1-9][0-9]{0,2})\b", track):
        clocks.append((int(turn[1]), _side(track.split()) or first))
    if first != _side(info[1:2]) and clocks[0] == (1, "axis"):  # The window is as VASL opens it.
        clocks[0] = 1, first
    number, side = max(clocks, key=lambda clock: (clock[0], clock[1] != first))
    phase = _phase(counters) or "RPh"
    return SavedSituation(first, number, side, phase, _wind(counters), _conditions(counters), tuple(_armies(info)))


def _shown(counters: Sequence[VaslCounter], name: str) -> str:
    """The words on the layers of the first counter of that name."""
    named = (counter for counter in counters if re.match(rf"{name}\b", counter.face.name))
    return next((" ".join(layer.name for layer in counter.layers).lower() for counter in named), "")


def _side(words: Sequence[str]) -> Side | None:
    return next((side for side in SIDES if side in map(fold, words)), None)


def _phase(counters: Sequence[VaslCounter]) -> Phase | None:
    return next((_PHASES[word] for word in _shown(counters, "Phase Track").split() if word in _PHASES), None)


def _wind(counters: Sequence[VaslCounter]) -> Literal["breeze", "heavy"] | None:
    return next((_WINDS[word] for word in _shown(counters, "Wind").split() if word in _WINDS), None)


def _conditions(counters: Sequence[VaslCounter]) -> Conditions | None:
    words = fold(re.sub("[0-9]", "", _shown(counters, "EC")))
    return next((each for each in get_args(Conditions) if fold(each) == words), None)


def _number(info: Sequence[str], field: int, low: int, high: int) -> int | None:
    number = whole_number(info[field]) if len(info) > field else None
    return number if number is not None and low <= number <= high else None


def _armies(info: Sequence[str]) -> Iterator[tuple[Side, Army]]:
    fields: dict[Side, int] = {"axis": 4, "allied": 6}
    for side, field in fields.items():
        elr, sniper = _number(info, field, 0, 5), _number(info, field + 1, 2, 7)
        if elr is not None or sniper:
            yield side, Army(elr=Army().elr if elr is None else elr, sniper=sniper or 0)
