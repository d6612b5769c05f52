"""The rules in our own words, with our readings. `rule` and docs/rules.md are both made from these."""

from functools import cache
from importlib.resources import files

import msgspec


class Clause(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    reading: str = ""
    command: str = ""
    test: str = ""


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    clauses: tuple[Clause, ...]


@cache
def rulebook() -> dict[str, Rule]:
    return msgspec.toml.decode(files("bot.views").joinpath("rulebook.toml").read_bytes(), type=dict[str, Rule])
