"""Boards that are described in TOML: the built-in maps, and those that users write."""

from functools import cache
from importlib.resources import files
from typing import Any

from rules.board.sheet import Sheet
from storage.readers.boards.description import read_description
from storage.readers.toml_text import read_toml


def described_board(data: dict[str, Any]) -> Sheet:
    from storage.readers.boards.painting import paint  # Pillow loads only if there is a board to paint.

    return paint(read_description(data))


@cache
def built_in_map_names() -> tuple[str, ...]:
    return tuple(sorted(file.name.removesuffix(".toml") for file in files("seeds").joinpath("boards").iterdir()))


@cache
def built_in_map(name: str) -> Sheet:
    return described_board(read_toml(files("seeds").joinpath("boards", f"{name}.toml").read_bytes()))
