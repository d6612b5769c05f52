"""Buttons and menus. Each choice carries its command and the moment it was made for, so it survives a restart."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

import discord

from bot.panel.labels import label_of
from bot.service.reply import ButtonMoment
from bot.service.screen import PANEL

T = TypeVar("T")
ROWS, IN_A_ROW, IN_A_MENU, MAX_ID, MAX_LABEL = 5, 5, 25, 100, 80
MOST_CHOICES = 2 * IN_A_ROW + 3 * IN_A_MENU
_ID = re.compile(r"([0-9a-f]*:[0-9+]+):(.+)")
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
    "plot",
)
_ONWARD = ("next", "pass", "resume", "plot", label_of(PANEL))
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_MENU = discord.ComponentType.string_select.value


class Buttons(discord.ui.View):
    """The payload of a message's buttons.

    Presses come through `on_interaction`, and discord.py's own Button objects are slow to make.
    """

    def __init__(self, ids: Sequence[str]) -> None:
        super().__init__(timeout=None)
        self.stop()  # Otherwise discord.py would keep a copy.
        several = sum(":agree request:" in id for id in ids) > 1
        self._buttons = [_looks(id.split(":", 2)[2], several) | {"custom_id": id} for id in ids]

    def to_components(self) -> list[dict[str, Any]]:
        """The rows of buttons, as Discord takes them.

        Where the buttons would be too many, two rows keep the first and those that move the game on.
        """
        choices, listed = self._buttons, []
        if len(choices) > ROWS * IN_A_ROW:
            ranked = sorted(choices, key=lambda choice: not choice["label"].startswith(_ONWARD))[: 2 * IN_A_ROW]
            listed = [choice for choice in choices if choice not in ranked]
            choices = [choice for choice in choices if choice in ranked]
        rows = [*in_lots(choices, IN_A_ROW), *([_menu(*each)] for each in enumerate(in_lots(listed, IN_A_MENU)))]
        return [{"type": _ROW, "components": row} for row in rows]


def in_lots(choices: Sequence[T], size: int) -> list[list[T]]:
    return [list(choices[start : start + size]) for start in range(0, len(choices), size)]


def _menu(number: int, choices: list[dict[str, Any]]) -> dict[str, Any]:
    options = [{"label": choice["label"], "value": choice["custom_id"]} for choice in choices]
    span = f"{options[0]['label']} … {options[-1]['label']}"
    return {"type": _MENU, "custom_id": f"menu{number}", "options": options, "placeholder": span[:MAX_ID]}


def button_ids(commands: list[str], moment: ButtonMoment) -> list[str]:
    ids = dict.fromkeys(f"{moment.stamp(command)}:{command}" for command in commands)
    return [id for id in ids if len(id) <= MAX_ID][:MOST_CHOICES]


def read_press(interaction: discord.Interaction) -> tuple[str, str] | None:
    """The stamp and the command of the button that was pressed, or of the choice from a menu."""
    match = _ID.fullmatch(chosen_id(interaction))
    return (match[1], match[2]) if match else None


def chosen_id(interaction: discord.Interaction) -> str:
    """The id of the button that was pressed, or the value that was chosen from a menu."""
    data: Any = interaction.data or {}
    return str(next(iter(data.get("values", ())), data.get("custom_id", "")))


@lru_cache(maxsize=1024)
def _looks(command: str, numbered: bool) -> dict[str, Any]:
    label = re.sub(r" (id|scenario|until):| (request):(\S+)| game:\S+", partial(_shortened, numbered=numbered), command)
    verb, styles = command.partition(" ")[0], discord.ButtonStyle
    style = styles.danger if verb in ("end", "erase") else styles.secondary if verb in _QUIET else styles.primary
    if verb in (PANEL, "join"):
        label, style = label_of(command), styles.success
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": label if len(label) <= MAX_LABEL else f"…{label[1 - MAX_LABEL :]}",
    }


def _shortened(option: re.Match[str], *, numbered: bool) -> str:
    """What a button shows for one option. A request is numbered only where there are several."""
    return " " if option[1] else f" {option[3]}" if option[2] and numbered else ""
