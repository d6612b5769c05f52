"""Slash commands, made from the commands' own declarations."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from rules.engine.command import COMMANDS, Command, Option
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


def slash_commands(run: Run, complete: Complete) -> list[Slash]:
    return [
        _slash(command, run, complete) for command in COMMANDS.values() if not getattr(command, "terminal_only", False)
    ]


def as_word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, discord.Attachment):
        return value.filename
    return str(value.id if isinstance(value, discord.User | discord.Member) else value)


def essence(commands: Iterable[Mapping[str, Any]]) -> list[Any]:
    """What we set of a command tree, without the ids and defaults that Discord adds or drops."""

    def option(node: Mapping[str, Any]) -> list[Any]:
        choices = [(choice["name"], choice["value"]) for choice in node.get("choices") or ()]
        flags = [bool(node.get(key)) for key in ("required", "autocomplete")]
        return [node["name"], node["description"], node["type"], *flags, choices]

    return sorted([c["name"], c["description"], [option(o) for o in c.get("options") or ()]] for c in commands)


def _slash(command: type[Command], run: Run, complete: Complete) -> Slash:
    # An optional file is a path to write to, which only the terminal has.
    options = {o.field: o for o in command.options().values() if o.required or o.kind.typed_as != "file"}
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
