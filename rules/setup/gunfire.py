"""Putting down a battery's SR or FFE, be it by a call or by hand."""

from collections.abc import Iterator

from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, fold
from rules.engine.blasts import FFE_2, FFE_C, SR, shell_of
from rules.engine.play import Play
from rules.units.counters import Artillery, Battery, Weapon
from rules.units.ids import name_after
from rules.units.markers import Marker
from rules.units.records import Mission

SHELL_TYPES = {"SR": SR, "FFE2": FFE_2, "FFEC": FFE_C}


def shell_called(word: str) -> str | None:
    """The type that a player means. A FFE:1 falls and turns at once, so one on the map is a FFE:2."""
    return FFE_2 if fold(word) == "ffe1" else SHELL_TYPES.get(fold(word).upper())


def put_shell(play: Play, battery: Battery, type: str, point: Point, mission: Mission = "he") -> Artillery:
    """Puts the battery's one counter at a point, which may be past the edge of the map."""
    if old := shell_of(play.game, battery):
        play.remove(old, eliminated=False)
    hex, name = play.game.map.name(point), name_after(battery, "sr" if type == SR else "ffe")
    shell = Artillery(
        name=name,
        type=type,
        side=battery.side,
        nation=battery.nation,
        hex=hex or OFF,
        battery=battery.serial,
        mission=mission,
        beyond=None if hex else point,
    )
    return play.add(shell)


def cannot_place_shell(word: str, hex: Hex, battery: Battery | None, mission: Mission | None) -> Iterator[Refusal]:
    type = shell_called(word)
    if not type:
        yield impossible(f"battery and ffe are for a SR, FFE2 or FFEC, and not for a {word}.")
    elif not battery:
        yield impossible(f"Whose is the {type}? Add its battery, like {code('battery:arty')}.", "C1.1")
    elif hex == OFF:
        yield impossible(f"Put the {type} in a hex on the map.", "C1.321")
    elif battery.has(Marker.SPENT):
        yield impossible(f"{battery} has drawn its second red chit, and fires no more.", "C1.21")
    elif mission and type == SR:
        yield impossible("A SR has no mission until it is Converted.", "C1.7")
    elif mission in ("smoke", "wp") and mission not in battery.ammo:
        yield impossible(f"{battery} has no {mission}. Its {code('ammo')} says what it has.", "C1.71")


def place_shell(play: Play, type: str, hex: Hex, battery: Battery, mission: Mission | None) -> None:
    """Takes up a game in which the battery has this counter down."""
    game = play.game
    shell = put_shell(play, battery, type, game.map.point(hex), mission or "he")
    radio = game.counters.get(battery.radio or 0)
    play.mark(play.change(battery, called_by=radio.holder if isinstance(radio, Weapon) else None), Marker.CONTACT)
    (play.unmark if type == FFE_C else play.mark)(battery, Marker.ACCESS)
    has = "contact" if type == FFE_C else "contact and access"
    play.announce(f"{shell}: the {type} of {battery}, in {hex}. The battery has {has}.", "C1.3")
