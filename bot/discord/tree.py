"""Slash commands, made from the commands' own declarations."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

import bot.commands.catalog  # noqa: F401 (it declares every command)
from bot.service.visit import terminal_only
from rules.core.refusal import Refused
from rules.engine.command import COMMANDS, Command, Option
from rules.engine.language import named_words
from rules.engine.options import Choice, Text

MAX_FIXED_CHOICES = 25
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
_PACKED = Option("figures", "figures", Text("Its figures, like weight:47 mp:8; /help define lists them"), False)
# Discord sets these fields itself, or derives them from others.
_DISCORDS_OWN = ("id", "application_id", "guild_id", "version", "default_permission", "dm_permission")


def slash_commands(run: Run, complete: Complete) -> list[Slash]:
    return [_slash(command, run, complete) for command in COMMANDS.values() if not terminal_only(command)]


def as_words(command: type[Command], values: Mapping[str, object]) -> dict[str, str]:
    """A slash command's options as words. Discord allows 25 options, so some are typed together into one."""
    words = {name: as_word(value) for name, value in values.items()}
    unpacked = named_words(command, words.pop(_PACKED.name)) if _PACKED.name in words else {}
    if others := [
        name for name in unpacked if name not in command.options() or not command.options()[name].kind.packed
    ]:
        raise Refused(f"{_PACKED.name} takes only figures, like weight:47 mp:8. Give {others[0]} by itself.")
    return words | unpacked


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


def _slash(command: type[Command], run: Run, complete: Complete) -> Slash:
    # An optional file is a path to write to, which only the terminal has.
    options = {o.field: o for o in command.options().values() if o.required or o.kind.typed_as != "file"}
    if any(option.kind.packed for option in options.values()):
        options = {field: option for field, option in options.items() if not option.kind.packed} | {"figures": _PACKED}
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
