"""Which slash commands are subcommands, and of what. Discord allows 100 commands, and 25 subcommands in each."""

from typing import NamedTuple

from bot.commands.catalog import TOPICS
from rules.engine.command import Command


class CommandGroup(NamedTuple):
    """A group has the verbs that it names, and the commands of its topics that nothing in this file names."""

    name: str
    description: str
    verbs: str = ""
    topics: tuple[str, ...] = ()


GROUPS = (
    CommandGroup(
        "game",
        "Look after a game, its seats and its record.",
        "end erase rematch company refit quit proof voice",
        ("Playing by chat",),
    ),
    CommandGroup(
        "setup",
        "Lay out the ground and the forces.",
        "place put rename define army supply dump battery import",
        ("The ground",),
    ),
    CommandGroup(
        "referee",
        "Report a result, or correct the position by hand.",
        "remove mark unmark eliminate tokill ift check blaze ruling practice",
    ),
    CommandGroup(
        "unit",
        "Give a unit one of the rarer orders.",
        "spend stop motion unbog face repair hunt berserk deploy recombine spike dismantle assemble detonate mop",
        ("Counters", "Fortifications"),
    ),
    CommandGroup("gun", "Tow, limber, push or sight a Gun, or put a tank hull down.", "hulldown", topics=("Guns",)),
    CommandGroup("ammo", "Use an Ammo Vehicle or a dump.", topics=("Ammunition (E10)",)),
    CommandGroup("orders", "Leave standing orders, or go on with a plot.", topics=("Defensive First Fire",)),
    CommandGroup("measure", "Ask for a range, a cost in MP, cover, or a battery's effect.", "range cost cover observe"),
)
# The topics of these commands have groups.
EVERYDAY = ("pass", "los", "seat", "join", "games", "undo", "agree", "decline", "log")


def group_of(command: type[Command]) -> CommandGroup | None:
    if command.verb in EVERYDAY:
        return None
    by_verb = (group for group in GROUPS if command.verb in group.verbs.split())
    by_topic = (group for group in GROUPS if any(command in TOPICS[topic] for topic in group.topics))
    return next(by_verb, None) or next(by_topic, None)


def slash_name(command: type[Command]) -> str:
    """The command's name in Discord, without the slash."""
    group = group_of(command)
    return f"{group.name} {command.verb}" if group else command.verb
