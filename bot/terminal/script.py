"""The terminal front: the same game, from a script, a pipe or a prompt."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import bot.commands.catalog  # noqa: F401 (it declares every command)
from bot.panel.screens import choices_after
from bot.service.desk import Desk
from bot.service.reply import Reply, Visitor, in_parts, narrate
from bot.service.screen import Choice, Screen
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS
from rules.core.text import plain, tidy
from rules.engine.game import Game
from rules.fortifications.occupancy import shelter_of
from rules.fortifications.types import factors_of
from rules.sight.corners import corner_of
from rules.units.counters import (
    Armed,
    Battery,
    Counter,
    Fortification,
    Gun,
    Infantry,
    Placeholder,
    Prisoner,
    Sniper,
    Vehicle,
    Weapon,
    holder_of,
)
from rules.units.places import bypass_side
from rules.units.ratings import rating_of
from storage.files import MAX_FILE
from storage.readers.any_file import Contents, bytes_at, read_file
from storage.saving import replace_file

# Our own files begin like this: a map, an export, and a gzipped export.
_SIGNATURES = {"map": (b"\x89PNG",), "export": (b'{\n "format": "scrounger', b"\x1f\x8b\x08\0\0\0\0\0")}


class Terminal:
    def __init__(self, desk: Desk, table: str) -> None:
        self.desk = desk
        self.visitor = Visitor(f"terminal:{tidy(table)}", "terminal", ALL_SEATS, fetch=_open)

    def send(self, text: str) -> Reply:
        reply = self.desk.handle(self.visitor, text)
        self.visitor = replace(self.visitor, seats=reply.seats)
        for file in reply.files:
            try:
                paths = [_save(name, blob) for name, blob in file.files(MAX_FILE)]
            except Refused as refused:
                reply.lines = [*(reply.lines if reply.public else ()), Line(str(refused))]
                reply.ok = bool(reply.public)  # Whatever `do` did before this still stands.
            else:
                if paths[1:]:
                    reply.lines.append(in_parts(len(paths)))
                reply.lines += [Line(f"Written to {path}.") for path in paths]
                reply.answer["file"] = str(paths[0])
        return reply

    def choices(self, reply: Reply) -> list[Choice]:
        """What the panel offers after that reply."""
        screen = reply.screen or self.desk.panel(self.visitor).screen
        return choices_after(reply, screen or Screen("", [], []))

    def run_script(self, lines: Iterable[str], *, as_json: bool) -> None:
        for line in lines:
            if is_command(line):
                reply = self.send(line.strip())
                if as_json:
                    choices = [{"label": str(each), "command": each.command} for each in self.choices(reply)]
                    click.echo(json.dumps(to_json(reply) | {"choices": choices}))
                else:
                    listed = (f"• {each} [{each.command}]" for each in (reply.screen.choices if reply.screen else ()))
                    click.echo("\n".join([f"> {tidy(line)[:200]}", shown(reply), *listed, ""]))
                if reply.answer.get("quit"):
                    return


def is_command(line: str) -> bool:
    return bool(tidy(line)) and not tidy(line).startswith("#")


def shown(reply: Reply) -> str:
    return "\n".join([plain(narrate(reply.lines)), *(f"[{seal}]" for seal in reply.seals)])


def to_json(reply: Reply) -> dict[str, Any]:
    return {
        "ok": reply.ok,
        "text": shown(reply),
        "rules": reply.rules,
        "rolls": [{"for": roll.purpose, "faces": list(roll.faces)} for roll in reply.rolls],
        "answer": reply.answer,
        "state": _state(reply.game) if reply.game else None,
    }


def _state(game: Game) -> dict[str, Any]:
    counters = {game.label(counter): _as_seen(game, counter) for counter in game.counters.values()}
    return {
        "turn": game.turn,
        "side": game.side,
        "phase": game.phase,
        "waiting": game.waiting_for,
        "winner": game.winner,
        "counters": counters,
    }


def _bypass(game: Game, counter: Counter) -> str | None:
    """The hex across a counter's hexside, or the third hex of the corner by which Infantry leaves a rowhouse."""
    return corner.third if (corner := corner_of(game, counter)) else bypass_side(counter)


def _counter(game: Game, counter: Counter) -> dict[str, Any]:
    vehicle, holder = counter if isinstance(counter, Armed) else None, holder_of(counter)
    rating = rating_of(counter, game.battle) if isinstance(counter, Infantry | Prisoner) else None
    mp = vehicle.activity.mp_spent if vehicle else counter.activity.mf_spent if isinstance(counter, Infantry) else 0

    def facing(hexspine: int | None) -> str | None:
        return None if hexspine is None else game.map.facing(counter.hex, hexspine)

    return {
        "kind": counter.kind,
        "type": counter.type,
        "strength": rating.strength if rating else None,
        "side": counter.side,
        "nation": counter.nation,
        "hex": counter.hex,
        "floor": counter.floor,
        "bypass": _bypass(game, counter),
        "crest": counter.crest,
        "markers": [str(marker) for marker in counter.all_markers],
        "inside": (shelter := shelter_of(game, counter)) and game.label(shelter),
        "factors": _factors(counter),
        "vca": facing(counter.vca) if isinstance(counter, Armed | Fortification) else None,
        "tca": facing(vehicle.tca) if vehicle else None,
        "mp_spent": int(mp) if mp == int(mp) else mp,
        "pp": 0 if not isinstance(counter, Vehicle) else None if counter.figures.lacks("pp") else counter.pp,
        "san": game.army(counter.side).sniper if isinstance(counter, Sniper) else None,
        **({"black": counter.black, "red": counter.red} if isinstance(counter, Battery) else {}),
        "group": counter.group or None,
        "tow": game.label(game.counters[counter.tow]) if isinstance(counter, Gun) and counter.tow else None,
        "leader": counter.leader if isinstance(counter, Vehicle) else None,
        "sighted": counter.sighted.hex if isinstance(counter, Armed | Weapon) and counter.sighted else None,
        "holder": holder and game.label(game.counters[holder]),
    }


def _as_seen(game: Game, counter: Counter) -> dict[str, Any]:
    """The counter's keys. Those of a "?" say no more than the cardboard does."""
    keys = _counter(game, counter)
    if not isinstance(counter, Placeholder):
        return keys
    shown = {key: keys[key] for key in ("kind", "side", "hex", "floor", "markers")}
    return dict.fromkeys(keys) | shown | {"count": counter.count}


def _factors(counter: Counter) -> int | str | None:
    if not isinstance(counter, Fortification) or not counter.factors:
        return None
    return factors_of(counter) if counter.factors[1:] else counter.factors[0]


def _path(name: str) -> Path:
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


def _open(name: str) -> Contents:
    return read_file(_path(name).name, bytes_at(_path(name)))


def _save(name: str, blob: bytes) -> Path:
    """Writes a file. It replaces only an earlier file of the same kind."""
    path = _path(name)
    signatures = next(each for each in _SIGNATURES.values() if blob.startswith(each))
    try:
        if path.exists():
            with path.open("rb") as old:
                if (start := old.read(32)) and not start.startswith(signatures):
                    raise Refused(f"{path} exists, and is not one of my files. I have left it alone.")
        replace_file(path, blob)
    except OSError as error:
        raise Refused(f"I cannot write {path}: {error.strerror}.") from None
    return path
