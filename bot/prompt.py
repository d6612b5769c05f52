"""Playing at a prompt, with completion, history, and numbers in place of buttons."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from bot.reply import Reply
from bot.terminal import Terminal, is_command, shown
from rules.command import COMMANDS
from rules.language import unfinished
from rules.options import Flag, matching
from rules.refusal import Refused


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
                for word in self.terminal.desk.complete(self.terminal.visit, command, name, words):
                    yield Completion(f'"{word}"' if " " in word and not command.wraps else word, -len(typed))
            else:
                for name in matching(command.options().keys() - words.keys(), typed):
                    option = command.options()[name]
                    word = name if isinstance(option.kind, Flag) else f"{name}:"
                    yield Completion(word, -len(typed), display_meta=option.kind.help)


def play_at_prompt(terminal: Terminal, history: Path) -> None:
    session = PromptSession[str](
        history=FileHistory(history), completer=CommandCompleter(terminal), complete_while_typing=False
    )
    click.echo("Scrounger. Type a command or a number; Tab completes, and quit leaves. The game is saved as you go.\n")
    choices = _show(terminal.send("look"))
    while True:
        try:
            line = session.prompt("> ").strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.lower() in ("quit", "exit", "q"):
            return
        if line in choices:
            click.echo(f"> {(line := choices[line])}")
        if is_command(line):
            choices = _show(terminal.send(line))


def _show(reply: Reply) -> dict[str, str]:
    choices = {str(number): command for number, command in enumerate(reply.buttons, 1)}
    click.echo(shown(reply, colour=True))
    click.echo(
        "  ".join(f"{click.style(f'[{n}]', fg='yellow')}\u00a0{command}" for n, command in choices.items()) + "\n"
    )
    return choices
