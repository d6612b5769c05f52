"""Whether the batteries of a position from a file, and their SR and FFE, are such as a game could have."""

from rules.board.layout import OFF
from rules.engine.blasts import FFE_2, FFE_C, SR, shell_of
from rules.engine.game import Game
from rules.units.counters import Artillery, Battery

LARGEST_PILE, LEAST_CALIBRE = 36, 50


def _on_map(game: Game, *hexes: str | None) -> bool:
    return all(hex != OFF and game.map.read(hex) == hex for hex in hexes if hex is not None)


def sound_battery(game: Game, battery: Battery) -> bool:
    pile = min(battery.black, battery.red) >= 0 and battery.black + battery.red <= LARGEST_PILE
    watched = battery.observer[0] if battery.observer else None
    asked = game.orders_of(battery.side).calls.get(battery.serial)
    hexes = _on_map(game, watched, battery.asked, asked.hex if asked else None, *battery.registered)
    secret = not battery.registered or battery.side in game.has_registered
    return pile and hexes and secret and battery.hex == OFF and battery.calibre >= LEAST_CALIBRE


def sound_shell(game: Game, shell: Artillery) -> bool:
    battery = game.counters[shell.battery]
    placed = shell.hex != OFF or bool(shell.beyond and sum(shell.beyond) % 2 and not game.map.name(shell.beyond))
    its_only_one = isinstance(battery, Battery) and battery.side == shell.side and shell_of(game, battery) is shell
    return its_only_one and placed and shell.type in (SR, FFE_2, FFE_C) and _on_map(game, *shell.seen_enemy)
