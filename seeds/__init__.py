"""The data that comes with the package: the rules' charts, the vehicle catalogue and the scenarios."""

import csv
import tomllib
from importlib.resources import files
from typing import Any


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files(__name__).joinpath(name).read_text("utf-8").splitlines()))


def chart(name: str) -> list[dict[str, str]]:
    """The rows of one of the charts. The rules read each once, as a constant."""
    return rows(f"charts/{name}.csv")


def document(name: str) -> dict[str, Any]:
    """The contents of one of the TOML files."""
    return tomllib.loads(files(__name__).joinpath(name).read_text("utf-8"))
