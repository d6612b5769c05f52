"""Playing at a prompt, with completion, history, and numbers in place of buttons."""

import shutil
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.service.reply import Reply, narrate
from bot.service.screen import Choice
from bot.terminal.script import Terminal, is_command, shown
from rules.core.refusal import Refused
from rules.core.text import BOLD, CODE, END_BOLD, END_CODE, plain
from rules.engine.command import COMMANDS
from rules.engine.language import unfinished
from rules.engine.options import Flag, matching

_ANSI = str.maketrans({BOLD: "\x1b[1m", END_BOLD: "\x1b[22m", CODE: "\x1b[36m", END_CODE: "\x1b[39m"})


class CommandCompleter(Completer):
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        if " " not in text:
            for verb in matching(COMMANDS, text):
                yield Completion(verb, -len(text), display_meta=COMMANDS[verb].summary())
            return
        with suppress(Refused):
            command, words, name, typed = unfinished(text)
            if name:
                for word in self.terminal.desk.complete(self.terminal.visitor, command, name, words):
                    yield Completion(f'"{word}"' if " " in word and not command.wraps else word, -len(typed))
            else:
                for name in matching(command.options().keys() - words.keys(), typed):
                    option = command.options()[name]
                    word = name if isinstance(option.kind, Flag) else f"{name}:"
                    yield Completion(word, -len(typed), display_meta=option.kind.help)


def play_at_prompt(terminal: Terminal, history: Path) -> None:
    with suppress(OSError):
        history.touch(mode=0o600)
        history.chmod(0o600)  # It holds the commands that placed hidden counters.
    session = PromptSession[str](
        history=FileHistory(history), completer=CommandCompleter(terminal), complete_while_typing=False
    )
    click.echo("Scrounger. Type a command or a number. Tab completes; quit leaves, game saved.\n")
    choices = _show(terminal, terminal.send("look"))
    while True:
        try:
            line = session.prompt("> ").strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.lower() in ("exit", "q"):
            line = "quit"
        if line in choices:
            click.echo(f"> {(line := choices[line])}")
        if line.isdigit():
            click.echo(f"Choose from 1 to {len(choices)}, or type a command.\n")
        elif is_command(line):
            reply = terminal.send(line)
            if reply.answer.get("quit"):
                click.echo(shown(reply))
                return
            choices = _show(terminal, reply)


def _show(terminal: Terminal, reply: Reply) -> dict[str, str]:
    """Prints the reply and its numbered choices, and gives the command for each number."""
    listed = "commands" in reply.answer and reply.puts_choices  # The numbered list stands in for a hint's own.
    lines = [line for line in reply.lines if not (listed and line.text.startswith(CODE))]
    click.echo(plain(_wrapped(narrate(lines)).translate(_ANSI)))
    for seal in reply.seals:
        click.secho(str(seal), dim=True)
    choices = [Choice(each, each) for each in reply.own_buttons or reply.buttons] if listed else terminal.choices(reply)
    rows = []
    for has_a_note, run in groupby(enumerate(choices, 1), lambda each: bool(each[1].note)):
        entries = [f"[{number}] {choice}" for number, choice in run]
        rows += entries if has_a_note else ["  ".join(each.replace(" ", "\u00a0") for each in entries)]
    click.secho(_wrapped("\n".join(rows)) + "\n", fg="yellow")
    return {str(number): choice.command for number, choice in enumerate(choices, 1)}


def _wrapped(text: str) -> str:
    width = shutil.get_terminal_size().columns - 1
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
