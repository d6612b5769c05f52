"""How much a table holds. Each limit is far above real use, and counts only what the player can see."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.core.refusal import Refusal, impossible
from rules.engine.game import Game

MAX_COUNTERS = 2000  # A game may have as many types of its own.
MAX_IN_A_HEX = 100
MAX_SUPPLIES = 50


def table_is_full(game: Game, adding: int = 1) -> Iterator[Refusal]:
    if len(game.counters) + adding > MAX_COUNTERS:
        yield impossible(f"A game holds at most {MAX_COUNTERS:,} counters.")


def hex_is_full(game: Game, hex: Hex, adding: int = 1) -> Iterator[Refusal]:
    if len(game.in_hex(hex)) + adding > MAX_IN_A_HEX:
        yield impossible(f"A hex holds at most {MAX_IN_A_HEX} counters, and {hex} would have more.")


def too_many_supplies(game: Game) -> Iterator[Refusal]:
    if len(game.supplies) >= MAX_SUPPLIES:
        yield impossible(f"A game holds at most {MAX_SUPPLIES} Ammo Vehicles and Ammo Dumps.")
