"""Buttons. Each carries its command and the moment it was made for, so it needs no memory and survives a restart."""

import re

import discord

from bot.reply import Moment

MAX_BUTTONS, MAX_ID, MAX_LABEL = 25, 100, 80
_ID = re.compile(r"([0-9a-f]*):([0-9]+):(.+)")
_QUIET = ("look", "hint", "help", "map", "stats", "export", "rule", "examine", "cover", "odds", "decline")


def view_of(commands: list[str], moment: Moment) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    ids = {f"{moment.code}:{moment.version}:{command}": command for command in commands}
    for id, command in [pair for pair in ids.items() if len(pair[0]) <= MAX_ID][:MAX_BUTTONS]:
        view.add_item(discord.ui.Button(label=_label(command), custom_id=id, style=_style(command)))
    view.stop()  # so that discord.py keeps no copy: presses come through on_interaction
    return view


def read_press(custom_id: str) -> tuple[Moment, str] | None:
    match = _ID.fullmatch(custom_id)
    return (Moment(match[1], int(match[2])), match[3]) if match else None


def _label(command: str) -> str:
    label = re.sub(r" (request|game):\S+| (?:id|scenario):", lambda m: "" if m[1] else " ", command)
    return label if len(label) <= MAX_LABEL else f"…{label[1 - MAX_LABEL :]}"


def _style(command: str) -> discord.ButtonStyle:
    verb = command.partition(" ")[0]
    if verb in ("end", "erase"):
        return discord.ButtonStyle.danger
    return discord.ButtonStyle.secondary if verb in _QUIET else discord.ButtonStyle.primary
