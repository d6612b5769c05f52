"""Laying the SR or FFE of a VASL save onto the table, if its battery can be told."""

from collections.abc import Sequence

from rules.core.text import code, some
from rules.engine.blasts import SR, shell_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.setup.gunfire import place_shell, shell_called
from rules.units.counters import Artillery, Battery, Weapon
from rules.units.markers import Marker
from rules.units.weapons import RADIOS, model_of
from storage.readers.vasl.artillery import SavedShell
from storage.readers.vasl.left_out import MOST_NAMED


def lay_artillery(play: Play, saved: Sequence[SavedShell]) -> None:
    game = play.game
    there = {(each.type, each.hex) for each in game.every(Artillery)}
    new = sorted({each for each in saved if (shell_called(each.called), each.hex) not in there})
    if len(new) == 1 and (battery := _only_battery(game)) and not _may_be_smoke(game, new[0]):
        _lay(play, new[0], battery)
    elif new:
        shells = some([f"{shell_called(each.called)} ({each.hex})" for each in new], MOST_NAMED)
        order = code(f"place {new[0].called} {new[0].hex} battery:<id>")
        why = "A save gives neither its side, its calibre nor its mission."
        play.announce(f"Left out offboard artillery: {shells}. {why} Make each {code('battery')}, and then {order}.")


def _only_battery(game: Game) -> Battery | None:
    """The one battery that could have a new counter down. A radio with no battery tells of another."""
    batteries = game.every(Battery)
    served = {each.radio for each in batteries}
    radios = (each for each in game.every(Weapon) if model_of(each) in RADIOS and not each.hidden)
    free = [each for each in batteries if not (each.has(Marker.SPENT) or shell_of(game, each))]
    return free[0] if len(free) == 1 and all(each.serial in served for each in radios) else None


def _may_be_smoke(game: Game, saved: SavedShell) -> bool:
    return saved.called != SR and any(each.hex == saved.hex for each in game.smoke)


def _lay(play: Play, saved: SavedShell, battery: Battery) -> None:
    type = shell_called(saved.called)
    assert type
    place_shell(play, type, saved.hex, battery, None)
    text = f"I take it as the fire of {battery}, for no other battery could have it down."
    order = code(f"place {saved.called} {saved.hex} battery:{battery.name} ffe:…")
    play.announce(text if type == SR else f"{text} If its mission is not HE, say {order}")
