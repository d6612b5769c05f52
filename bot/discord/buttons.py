"""Buttons. Each carries its command and the moment it was made for, so it needs no memory, and survives a restart."""

import re
from functools import lru_cache
from typing import Any

import discord

from bot.service.reply import Moment

MAX_BUTTONS, IN_A_ROW, MAX_ID, MAX_LABEL = 25, 5, 100, 80
_ID = re.compile(r"([0-9a-f]*:[0-9]+):(.+)")
_QUIET = (
    "look",
    "hint",
    "help",
    "map",
    "stats",
    "export",
    "rule",
    "examine",
    "cover",
    "cost",
    "odds",
    "decline",
)
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


class Buttons(discord.ui.View):
    """Only a payload: presses come through `on_interaction`, and discord.py's own Button objects are slow to make."""

    def __init__(self, commands: list[str], moment: Moment) -> None:
        super().__init__(timeout=None)
        self.stop()  # so that discord.py keeps no copy
        ids = {f"{moment.stamp(command)}:{command}": command for command in commands}
        self._buttons = [_looks(command) | {"custom_id": id} for id, command in ids.items() if len(id) <= MAX_ID]

    def to_components(self) -> list[dict[str, Any]]:
        starts = range(0, min(len(self._buttons), MAX_BUTTONS), IN_A_ROW)
        return [{"type": _ROW, "components": self._buttons[start : start + IN_A_ROW]} for start in starts]


def read_press(custom_id: str) -> tuple[str, str] | None:
    """Its stamp and its command."""
    match = _ID.fullmatch(custom_id)
    return (match[1], match[2]) if match else None


@lru_cache(maxsize=1024)
def _looks(command: str) -> dict[str, Any]:
    label = re.sub(r" (request|game):\S+| (?:id|scenario):", lambda match: "" if match[1] else " ", command)
    verb, styles = command.partition(" ")[0], discord.ButtonStyle
    style = styles.danger if verb in ("end", "erase") else styles.secondary if verb in _QUIET else styles.primary
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": label if len(label) <= MAX_LABEL else f"…{label[1 - MAX_LABEL :]}",
    }
