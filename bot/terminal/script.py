"""The terminal front: the same game, from a script, a pipe or a prompt."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bot.service.desk import Desk
from bot.service.reply import Attachment, Reply, Visit, narrate
from bot.service.uploads import Upload
from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS
from rules.core.text import plain, tidy
from rules.engine.game import Game
from rules.engine.play import Line
from rules.units.counters import Counter
from storage.readers.any_file import bytes_at, read_file

_SIGNATURE = 16  # bytes: enough to know one of our own maps or exports


class Terminal:
    def __init__(self, desk: Desk, table: str) -> None:
        self.desk = desk
        self.visit = Visit(f"terminal:{tidy(table)}", "terminal", ALL_SEATS, fetch=_open)

    def send(self, text: str) -> Reply:
        reply = self.desk.handle(self.visit, text)
        self.visit = replace(self.visit, seats=reply.seats)
        for file in reply.files:
            try:
                path = _save(file)
            except Refused as refused:
                reply.lines = [*(reply.lines if reply.public else ()), Line(str(refused))]
                reply.ok = bool(reply.public)  # whatever `do` did before this still stands
            else:
                reply.lines.append(Line(f"Written to {path}."))
                reply.answer["file"] = str(path)
        return reply

    def run_script(self, lines: Iterable[str], *, as_json: bool) -> None:
        for line in lines:
            if is_command(line):
                reply = self.send(line.strip())
                click.echo(json.dumps(to_json(reply)) if as_json else f"> {tidy(line)[:200]}\n{shown(reply)}\n")


def is_command(line: str) -> bool:
    return bool(tidy(line)) and not tidy(line).startswith("#")


def shown(reply: Reply) -> str:
    return "\n".join([plain(narrate(reply.lines)), *(f"[{proof}]" for proof in reply.proofs)])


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
    counters = {game.label(counter): _counter(game, counter) for counter in game.counters.values()}
    return {"turn": game.turn, "side": game.side, "phase": game.phase, "counters": counters}


def _counter(game: Game, counter: Counter) -> dict[str, Any]:
    mp = counter.activity.mp_spent
    return {
        "kind": counter.kind,
        "type": counter.type,
        "side": counter.side,
        "nation": counter.nation,
        "hex": counter.hex,
        "markers": counter.all_markers,
        "vca": None if counter.vca is None else game.map.facing(counter.hex, counter.vca),
        "tca": None if counter.tca is None else game.map.facing(counter.hex, counter.tca),
        "mp_spent": int(mp) if mp == int(mp) else mp,
        "pp": counter.pp if counter.kind != "vehicle" or "pp" in counter.figures.given else None,
        "holder": counter.holder and game.label(game.counters[counter.holder]),
    }


def _path(name: str) -> Path:
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


def _open(name: str) -> Upload:
    return Upload(read_file(_path(name).name, bytes_at(_path(name))))


def _save(file: Attachment) -> Path:
    """It replaces only an earlier file of the same kind."""
    path, blob = _path(file.name), file.make()
    try:
        if path.exists():
            with path.open("rb") as old:
                if old.read(_SIGNATURE) not in (b"", blob[:_SIGNATURE]):
                    raise Refused(f"{path} exists, and is not one of my files. I have left it alone.")
        path.write_bytes(blob)
    except OSError as error:
        raise Refused(f"I cannot write {path}: {error.strerror}.") from None
    return path
