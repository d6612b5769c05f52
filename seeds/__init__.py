"""The data that comes with the package: the rules' charts, the vehicle catalogue and the scenarios."""

import csv
from importlib.resources import files


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files(__name__).joinpath(name).read_text("utf-8").splitlines()))


def chart(name: str) -> list[dict[str, str]]:
    """The rows of one of the charts. The rules read each once, as a constant."""
    return rows(f"charts/{name}.csv")
