"""The scenario's date, and figures that hold only for some dates."""

import re

from rules.core.refusal import Refused, impossible
from rules.core.text import code, quoted

Month = tuple[int, int]  # The year comes first.
Span = tuple[Month, Month]
EARLIEST, LATEST = (1900, 1), (1999, 12)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_IN_WORDS = re.compile(r"(?:[0-9]{1,2} )?([a-z]{3})[a-z]*\.?(?: [0-9]{1,2})?,? (19[0-9]{2})")  # Like 6 April 1944.


def read_month(word: str) -> Month:
    match = re.fullmatch(r"(0?[1-9]|1[0-2])/(19)?([0-9]{2})", word)
    named = _IN_WORDS.fullmatch(word.lower())
    if named and named[1] in _MONTHS:
        return int(named[2]), _MONTHS.index(named[1]) + 1
    if not match:
        raise Refused(f"{quoted(word)} is no date. Give the month and year, like 7/1943.")
    return 1900 + int(match[3]), int(match[1])


def month_name(month: Month) -> str:
    return f"{month[1]}/{month[0]}"


def read_dated(word: str) -> tuple[str, Span | None]:
    """Splits an entry such as `ATR`, `apcr5@1943`, `wp7@6/1944..` or `ATR@..8/1943` into its name and its dates."""
    name, at, dates = word.partition("@")
    if not at:
        return name, None
    start, dots, end = dates.partition("..")
    if not start and not end:
        raise Refused(f"{quoted(word)} lacks its dates, like @1943 or @6/1944..")
    end = end if dots else start
    return name, (_read_bound(start, 1) if start else EARLIEST, _read_bound(end, 12) if end else LATEST)


def write_dated(name: str, span: Span | None) -> str:
    if span is None:
        return name
    start, end = span
    first = "" if start == EARLIEST and end != LATEST else _write_bound(start, 1)
    last = "" if end == LATEST else _write_bound(end, 12)
    return f"{name}@{first}" if first == last else f"{name}@{first}..{last}"


def in_span(date: Month | None, span: Span | None, rule: str) -> bool:
    if span is None:
        return True
    if date is None:
        raise Refused(impossible(f"That depends on the scenario's date. Tell me with {code('date 7/1943')}.", rule))
    return span[0] <= date <= span[1]


def _read_bound(word: str, usual_month: int) -> Month:
    return (int(word), usual_month) if re.fullmatch(r"19[0-9]{2}", word) else read_month(word)


def _write_bound(month: Month, usual_month: int) -> str:
    return str(month[0]) if month[1] == usual_month else month_name(month)
