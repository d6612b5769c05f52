"""Slash commands, made from the commands' own declarations."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.discord.groups import GROUPS, group_of
from bot.service.visit import terminal_only
from rules.core.refusal import Refused
from rules.engine.command import COMMANDS, Command, Option
from rules.engine.language import named_words
from rules.engine.options import Choice, Text
from rules.setup.defining import Define

MAX_FIXED_CHOICES = MAX_OPTIONS = 25
Slash = app_commands.Command[Any, ..., None]
Run = Callable[[discord.Interaction, type[Command], dict[str, Any]], Awaitable[None]]
Complete = Callable[[discord.Interaction, type[Command], str, dict[str, str]], Awaitable[list[str]]]

_TYPES = {
    "text": str,
    "flag": bool,
    "integer": int,
    "number": float,
    "user": discord.User,
    "file": discord.Attachment,
}
_DICE = Option("dice", "dice", Text("With table dice, the faces, the coloured die first: 3,4"), False)
_FIGURES = Option("figures", "figures", Text("Its figures, like weight:47 mp:8; /help define lists them"), False)
_MORE = Option("more", "more", Text("Its rarer options, as name:value or a bare flag; /help lists them"), False)
# Discord sets these fields itself, or derives them from others.
_DISCORDS_OWN = ("id", "application_id", "guild_id", "version", "default_permission", "dm_permission")


def slash_commands(run: Run, complete: Complete) -> list[Slash | app_commands.Group]:
    groups = {group: app_commands.Group(name=group.name, description=group.description) for group in GROUPS}
    alone = []
    for command in (each for each in COMMANDS.values() if not terminal_only(each)):
        slash = _slash(command, run, complete)
        if group := group_of(command):
            groups[group].add_command(slash)
        else:
            alone.append(slash)
    return [*alone, *groups.values()]


def packed_options(command: type[Command]) -> tuple[str, ...]:
    """The options that are typed together into one: those declared `packed`, and the last of any that do not fit."""
    options = _discords_options(command)
    packed = [option.name for option in options if option.kind.packed]
    loose, room = [option.name for option in options if not option.kind.packed], MAX_OPTIONS - command.rolls
    return (*packed, *loose[room - 1 :]) if packed or len(loose) > room else ()


def packing_option(command: type[Command]) -> Option:
    return _FIGURES if issubclass(command, Define) else _MORE


def as_words(command: type[Command], values: Mapping[str, object]) -> dict[str, str]:
    """A slash command's options as words, with those that were typed together taken apart."""
    words, into = {name: as_word(value) for name, value in values.items()}, packing_option(command).name
    if into not in words or not (packed := packed_options(command)):
        return words
    required = [name for name, option in command.options().items() if option.required]
    # With the required options named, no bare word is taken for one of them.
    unpacked = named_words(command, " ".join([*(f"{name}:_" for name in required), words.pop(into)]))
    if others := [name for name in unpacked if name not in (*packed, *required)]:
        raise Refused(f"{into} takes only what has no option of its own. Give {others[0]} by itself.")
    return unpacked | words


def as_word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, discord.Attachment):
        return value.filename
    return str(value.id if isinstance(value, discord.User | discord.Member) else value)


def essence(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """All that we send of a command tree, without what Discord adds, or drops for being empty."""
    return {command["name"]: _without_blanks(command) for command in commands}


def _without_blanks(node: Any) -> Any:
    if isinstance(node, list):
        return [_without_blanks(each) for each in node]
    if not isinstance(node, Mapping):
        return node
    kept = {key: value for key, value in node.items() if key not in _DISCORDS_OWN}
    return {
        key: _without_blanks(value) for key, value in kept.items() if value not in (None, [], {}) and value is not False
    }


def _discords_options(command: type[Command]) -> list[Option]:
    """An optional file is a path to write to, which only the terminal has."""
    return [option for option in command.options().values() if option.required or option.kind.typed_as != "file"]


def _slash(command: type[Command], run: Run, complete: Complete) -> Slash:
    packed = packed_options(command)
    options = {option.field: option for option in _discords_options(command) if option.name not in packed}
    if packed:
        options[packing_option(command).field] = packing_option(command)
    if command.rolls:
        options["dice"] = _DICE

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await run(interaction, command, {options[f].name: v for f, v in values.items() if v is not None})

    parameters = [inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)] + [
        inspect.Parameter(
            field,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=_TYPES[option.kind.typed_as],
            default=inspect.Parameter.empty if option.required else None,
        )
        for field, option in options.items()
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app_commands.describe(**{field: option.kind.help for field, option in options.items()})(callback)
    app_commands.rename(**{field: option.name for field, option in options.items()})(callback)
    slash: Slash = app_commands.command(name=command.verb, description=command.summary())(callback)
    for field, option in options.items():
        if isinstance(option.kind, Choice) and option.kind.fixed and len(option.kind.choices) <= MAX_FIXED_CHOICES:
            app_commands.choices(**{field: _choices(option.kind.choices)})(slash)
        elif option.kind.completes or option.name == "command":
            slash.autocomplete(field)(_completer(command, option.name, complete))
    return slash


def _completer(command: type[Command], name: str, complete: Complete) -> Any:
    async def autocomplete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        words = {key: as_word(value) for key, value in interaction.namespace} | {name: str(typed)}
        return _choices(await complete(interaction, command, name, words))

    return autocomplete


def _choices(words: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=word, value=word) for word in words if len(word) <= 100]
