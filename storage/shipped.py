"""The catalogue and scenarios that come with the package."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.units.vehicle_type import VehicleType
from storage.readers.campaign import CampaignFile, scenario_or_campaign
from storage.readers.scenario import ScenarioFile
from storage.readers.toml_text import read_toml
from storage.readers.vehicles.catalogue_csv import read_vehicles

GENERATED = ("skirmish", "company")  # These are listed with the scenarios, but are drawn from a seed.


@cache
def vehicle_types() -> tuple[VehicleType, ...]:
    names = ("vehicles.csv", "guns.csv")
    return tuple(
        type for name in names for type in read_vehicles(name, files("seeds").joinpath(name).read_bytes()).types
    )


@cache
def scenario_names() -> tuple[str, ...]:
    """The names of the scenarios that come with the package, the tutorial first."""
    names = (file.name.removesuffix(".toml") for file in files("seeds").joinpath("scenarios").iterdir())
    return tuple(sorted(names, key=lambda name: (name != "tutorial", name)))


class Listing(NamedTuple):
    """What a player is told of a scenario before he chooses it."""

    name: str
    title: str
    minutes: str
    difficulty: str
    second_side: str  # In a battle for two, this side moves second.
    about: str


@cache
def listings() -> tuple[Listing, ...]:
    """The scenarios, in the order that suits a newcomer."""
    rows = csv.DictReader(files("seeds").joinpath("scenarios.csv").read_text("utf-8").splitlines())
    return tuple(Listing(**row) for row in rows)


def scenario(name: str) -> ScenarioFile | CampaignFile:
    return scenario_or_campaign(read_toml(files("seeds").joinpath("scenarios", f"{name}.toml").read_bytes()))
