"""A table to play at in tests, through the same path as the terminal."""

import itertools
from dataclasses import replace

from bot.terminal.script import Terminal, to_json
from rules.engine.language import split_commands
from storage.draft import Draft

_names = itertools.count()


class Result(dict):
    __getattr__ = dict.__getitem__


class Table:
    def __init__(self, desk, name=None):
        self.desk, self.terminal = desk, Terminal(desk, name or f"table{next(_names)}")
        self.last = Result(state=None)

    def send(self, command):
        self.reply = self.terminal.send(command)
        self.last = Result(to_json(self.reply))
        assert "went wrong on my side" not in self.last.text, command
        return self.last

    def __call__(self, script):
        """Commands split by `;`, all of which must be accepted. Gives the last reply."""
        for command in split_commands(script):
            assert self.send(command).ok, f"{command}: {self.last.text}"
        return self.last

    def refuses(self, command, *rules, saying=""):
        before = self.game
        reply = self.send(command)
        assert not reply.ok, f"{command}: {reply.text}"
        assert (self.game, reply.rolls) == (before, [])
        assert set(rules) <= set(reply.rules), reply.text
        assert saying in reply.text
        return reply

    def __getitem__(self, id):
        return Result(self.last.state["counters"][id])

    def __contains__(self, id):
        return id in self.last.state["counters"]

    def has(self, id, *markers):
        return set(markers) <= set(self[id].markers)

    def counters(self, **fields):
        every = self.last.state["counters"].values()
        return [Result(counter) for counter in every if fields.items() <= counter.items()]

    @property
    def record(self):
        return Draft(self.desk.store, self.terminal.visitor.channel).find()

    @property
    def game(self):
        return self.record and self.record.game

    def pass_player_turns(self, number, dice=""):
        """The dice go to the last of them."""
        return self("next to:RPh; " * (number - 1) + f"next to:RPh {dice and 'dice:'}{dice}")

    def user(self, id, *, manager=False, at=None):
        """The same table as a Discord user, whom the game's seats bind."""
        other = Table(self.desk)
        other.terminal = _Seated(self.desk, "")
        other.terminal.visitor = replace(
            self.terminal.visitor, user=id, seats=None, manager=manager, fetch=None, sent_at=at
        )
        return other


def choices(t):
    return t.terminal.choices(t.reply)


def choice(t, start):
    return next((each for each in choices(t) if each.label.startswith(start)), None)


def tap(t, *labels):
    for label in labels:
        reply = t.send(choice(t, label).command)
        assert reply.ok, reply.text
        assert "stopped" not in reply.answer
    return t.last


def entries(t):
    """The journal of its game, the oldest first."""
    return list(Draft(t.desk.store, t.record.channel).newest_first(t.record))[::-1]


class _Seated(Terminal):
    def send(self, text):
        return self.desk.handle(self.visitor, text)
