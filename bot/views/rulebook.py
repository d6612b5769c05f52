"""The table of rules, in our own words. `rule`, docs/coverage.md and docs/rules.md are all made from it."""

from functools import cache
from typing import Literal

import msgspec

import seeds

Status = Literal["enforced", "announced", "by-hand", "absent", "no-ruling"]
MEANINGS: dict[Status, str] = {
    "enforced": "The bot applies it.",
    "announced": "The bot leaves it to you, and says so when it could change a result.",
    "by-hand": "It is a choice that no command offers, so it comes up only if you apply it yourselves.",
    "absent": "It needs a counter, terrain or condition that the bot does not have.",
    "no-ruling": "It is a heading, or only describes or defines.",
}


class Clause(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One row of the table. A rule has several if its clauses differ in status, or are listed one by one."""

    rule: str
    title: str
    status: Status
    text: str
    reading: str
    command: str
    test: str


@cache
def rulebook() -> dict[str, list[Clause]]:
    """Each numbered rule's clauses, in the rulebook's order."""
    rules: dict[str, list[Clause]] = {}
    for clause in msgspec.convert(seeds.rows("rules.csv"), list[Clause]):
        rules.setdefault(clause.rule, []).append(clause)
    return rules
