"""The armies, sizes and objectives from which a skirmish is drawn. seeds/skirmish.toml has them."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from rules.core.sides import Side


class ArmyList(Struct, frozen=True):
    nation: str
    people: str
    leaders: list[str]  # This and the next three are names.
    squads: list[str]
    vehicles: list[str]
    trucks_name: str
    squad: str  # This and the rest are types.
    tanks: list[str]
    guns: list[str]
    truck: str
    wrecks: list[str]


class Force(Struct, frozen=True):
    squads: int
    leaders: int
    tanks: int
    lmg: int


class Size(Struct, frozen=True):
    columns: int
    turns: int
    force: Force


class CompanyList(Struct, frozen=True):
    force: Force
    enemies: list[Force]


class ObjectiveList(Struct, frozen=True):
    title: str
    briefing: str
    when: str
    text: str


class Lists(Struct, frozen=True):
    date: str
    places: list[str]
    armies: dict[Side, ArmyList]
    sizes: dict[str, Size]
    company: CompanyList
    objectives: dict[str, ObjectiveList]


@cache
def lists() -> Lists:
    return msgspec.toml.decode(files("seeds").joinpath("skirmish.toml").read_bytes(), type=Lists)
