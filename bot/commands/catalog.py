"""Every command, by topic. Importing this declares them all."""

from types import ModuleType

from bot.commands import asking, games, helping, history, importing, looking, overruling, rolling, seats
from rules.ammo import firing, repair, replenishment, supply, transfer
from rules.command import COMMANDS, Command
from rules.table import crews, defining, ground, marking, passengers, placing, sequence
from rules.wrecks import attacks, blazes, cover, entry, movement, pushing, scrounging


def _declared_in(*modules: ModuleType) -> list[type[Command]]:
    return [command for module in modules for command in COMMANDS.values() if command.__module__ == module.__name__]


TOPICS = {
    "The table": _declared_in(games, sequence, rolling, ground),
    "Counters": _declared_in(placing, defining, marking, crews, passengers),
    "Wrecks (D10)": _declared_in(attacks, movement, entry, cover, blazes, pushing, scrounging),
    "Ammunition (E10)": _declared_in(supply, firing, repair, replenishment, transfer),
    "Questions": _declared_in(looking, asking, helping),
    "Playing by chat": _declared_in(seats, overruling, history, importing),
}
