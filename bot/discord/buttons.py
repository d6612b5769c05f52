"""Buttons. Each carries its command and the moment it was made for, so it needs no memory, and survives a restart."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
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
    "aim",
    "targets",
    "decline",
)
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


class Buttons(discord.ui.View):
    """Only a payload: presses come through `on_interaction`, and discord.py's own Button objects are slow to make."""

    def __init__(self, ids: Sequence[str]) -> None:
        super().__init__(timeout=None)
        self.stop()  # Otherwise discord.py would keep a copy.
        several = sum(":agree request:" in id for id in ids) > 1
        self._buttons = [_looks(id.split(":", 2)[2], several) | {"custom_id": id} for id in ids]

    def to_components(self) -> list[dict[str, Any]]:
        starts = range(0, len(self._buttons), IN_A_ROW)
        return [{"type": _ROW, "components": self._buttons[start : start + IN_A_ROW]} for start in starts]


def button_ids(commands: list[str], moment: Moment) -> list[str]:
    ids = dict.fromkeys(f"{moment.stamp(command)}:{command}" for command in commands)
    return [id for id in ids if len(id) <= MAX_ID][:MAX_BUTTONS]


def read_press(custom_id: str) -> tuple[str, str] | None:
    """Its stamp and its command."""
    match = _ID.fullmatch(custom_id)
    return (match[1], match[2]) if match else None


@lru_cache(maxsize=1024)
def _looks(command: str, numbered: bool) -> dict[str, Any]:
    label = re.sub(r" (id|scenario):| (request):(\S+)| game:\S+", partial(_shortened, numbered=numbered), command)
    verb, styles = command.partition(" ")[0], discord.ButtonStyle
    style = styles.danger if verb in ("end", "erase") else styles.secondary if verb in _QUIET else styles.primary
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": label if len(label) <= MAX_LABEL else f"…{label[1 - MAX_LABEL :]}",
    }


def _shortened(option: re.Match[str], *, numbered: bool) -> str:
    """A label needs a request's number only where there are several to tell apart."""
    return " " if option[1] else f" {option[3]}" if option[2] and numbered else ""
