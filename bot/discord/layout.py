"""A screen of the panel as a Components V2 message. Each choice's id carries all that a tap needs, even days later."""

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.discord.buttons import IN_A_MENU, IN_A_ROW, MAX_ID, MAX_LABEL, chosen_id, in_lots
from bot.discord.markdown import length, markdown
from bot.service.reply import ButtonMoment
from bot.service.screen import Choice, Screen
from rules.core.text import plain

MAX_COMPONENTS, MAX_TEXT, MAX_IN_AN_OPTION = 40, 4000, 100
IN_A_SECTION, WITH_A_MENU = 3, 2  # A section counts with its text and its button, and a menu with its row.
MAX_NOTE = 200
MAP = "map.png"
_TAP = re.compile(r"p:([0-9a-f]*:[0-9+]+):(?:#([0-9a-f]+) )?(.+)")
_STYLES = {
    "item": discord.ButtonStyle.primary,
    "onward": discord.ButtonStyle.success,
    "link": discord.ButtonStyle.secondary,
}


class Tap(NamedTuple):
    """A choice from a panel. A command too long for an id is known by its digest, and `command` gives its screen."""

    stamp: str
    digest: str | None
    command: str


def read_tap(interaction: discord.Interaction) -> Tap | None:
    match = _TAP.fullmatch(chosen_id(interaction))
    return Tap(match[1], match[2], match[3]) if match else None


def digest_of(command: str) -> str:
    return hashlib.sha256(command.encode()).hexdigest()[:10]


class Layout(ui.LayoutView):
    """From the top: any news, the heading, the map, the text, the items, and then the ways on and the links."""

    def __init__(self, screen: Screen, moment: ButtonMoment, news: str = "", *, has_a_map: bool = False) -> None:
        super().__init__(timeout=None)
        self.stop()  # Taps come through `on_interaction`. Otherwise discord.py would keep a copy.
        self._screen, self._moment = screen, moment
        choices = list({choice.command: choice for choice in screen.choices}.values())
        items = [each for each in choices if each.role == "item"]
        others = [each for each in choices if each.role != "item"]
        foot = list(self._in_full(others[: 3 * IN_A_ROW]))
        room = MAX_COMPONENTS - 4 - sum(map(_size, foot))  # The container, two texts and the map take the four.
        body = list(self._fitted([*items, *others[3 * IN_A_ROW :]], room))
        heading = f"### {markdown(screen.heading)}"
        spent = length(heading) + sum(_text_in(each) for each in (*body, *foot))
        text = _cut(markdown("\n".join(filter(None, [news, *screen.texts]))), MAX_TEXT - spent)
        top: list[ui.Item[Any]] = [ui.TextDisplay(heading)]
        if has_a_map:
            top.append(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{MAP}", description="The map")))
        if text:
            top.append(ui.TextDisplay(text))
        self.add_item(ui.Container(*top, *body, *foot))

    def _fitted(self, choices: Sequence[Choice], room: int) -> Iterator[ui.Item[Any]]:
        """The choices in full if they fit in that many components, and otherwise in menus."""
        if len(choices) <= room and not self._screen.is_a_list:
            full = list(self._in_full(choices))
            if sum(map(_size, full)) <= room:
                yield from full
                return
            # A few too many leave the first ones in full.
            if len(choices) - (shown := (room - WITH_A_MENU) // IN_A_SECTION) < shown:
                yield from self._in_full(choices[:shown])
                choices = choices[shown:]
        menus = math.ceil(len(choices) / IN_A_MENU)
        for number, lot in enumerate(in_lots(choices, math.ceil(len(choices) / menus)) if menus else ()):
            yield ui.ActionRow(self._menu(number, lot))

    def _in_full(self, choices: Sequence[Choice]) -> Iterator[ui.Item[Any]]:
        """A choice with a note has a line to itself. The others share rows."""
        for has_a_note, run in groupby(choices, lambda each: bool(each.note)):
            if has_a_note:
                yield from (
                    ui.Section(_cut(markdown(each.note), MAX_NOTE), accessory=self._button(each)) for each in run
                )
            else:
                yield from (ui.ActionRow(*map(self._button, lot)) for lot in in_lots(list(run), IN_A_ROW))

    def _button(self, choice: Choice) -> ui.Button[Any]:
        gives_up = choice.role == "onward" and choice.note
        style = discord.ButtonStyle.secondary if gives_up else _STYLES[choice.role]
        return ui.Button(style=style, label=_cut(plain(choice.label), MAX_LABEL), custom_id=self._id(choice))

    def _menu(self, number: int, choices: Sequence[Choice]) -> ui.Select[Any]:
        options = [
            discord.SelectOption(
                label=_cut(plain(each.label), MAX_IN_AN_OPTION),
                value=self._id(each),
                description=_cut(plain(each.note), MAX_IN_AN_OPTION) or None,
            )
            for each in choices
        ]
        span = " … ".join(dict.fromkeys([options[0].label, options[-1].label]))
        return ui.Select(custom_id=f"menu{number}", options=options, placeholder=_cut(span, MAX_IN_AN_OPTION))

    def _id(self, choice: Choice) -> str:
        start = f"p:{self._moment.stamp(choice.command)}:"
        whole = start + choice.command
        return whole if len(whole) <= MAX_ID else f"{start}#{digest_of(choice.command)} {self._screen.command}"


def _size(item: ui.Item[Any]) -> int:
    return 1 + len(item.children) if isinstance(item, ui.ActionRow) else IN_A_SECTION


def _text_in(item: ui.Item[Any]) -> int:
    children = item.children if isinstance(item, ui.Section) else []
    return sum(length(each.content) for each in children if isinstance(each, ui.TextDisplay))


def _cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
