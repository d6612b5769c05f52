"""The scenario's date, and figures that hold only for some dates."""

import re
from typing import NamedTuple

from rules.core.refusal import Refused, impossible
from rules.core.text import code, quoted

Month = tuple[int, int]  # year, month


def read_month(word: str) -> Month:
    match = re.fullmatch(r"(0?[1-9]|1[0-2])/(19)?([0-9]{2})", word)
    if not match:
        raise Refused(f"{quoted(word)} is no date. Give the month and year, like 7/1943.")
    return 1900 + int(match[3]), int(match[1])


def month_name(month: Month) -> str:
    return f"{month[1]}/{month[0]}"


class Dated(NamedTuple):
    """An entry such as `ATR`, `apcr5@1943`, `wp7@6/1944..` or `ATR@..8/1943`."""

    name: str
    span: tuple[Month, Month] | None

    @classmethod
    def read(cls, word: str) -> "Dated":
        name, at, dates = word.partition("@")
        if not at:
            return cls(name, None)
        start, dots, end = dates.partition("..")
        if not start and not end:
            raise Refused(f"{quoted(word)} lacks its dates, like @1943 or @6/1944..")
        end = end if dots else start
        return cls(name, (_bound(start or "1900", 1), _bound(end or "1999", 12)))

    def holds(self, date: Month | None, rule: str) -> bool:
        if self.span is None:
            return True
        if date is None:
            ask = f"That depends on the scenario's date. Tell me with {code('date 7/1943')}."
            raise Refused(impossible(ask, rule))
        return self.span[0] <= date <= self.span[1]


def _bound(word: str, month: int) -> Month:
    return (int(word), month) if re.fullmatch(r"19[0-9]{2}", word) else read_month(word)
