"""Every command, by topic. Importing this declares them all."""

from types import ModuleType

from bot.commands import asking, games, helping, history, importing, looking, overruling, rolling, seats
from rules.ammo import replenishment, supply, transfer
from rules.combat import attacks
from rules.crews import harm as crews
from rules.engine.command import COMMANDS, Command
from rules.firing import repair
from rules.firing import shot as firing
from rules.movement import costs as entry
from rules.movement import orders as movement
from rules.movement import passengers
from rules.setup import defining, ground, marking, placing
from rules.turn import sequence
from rules.wrecks import blazes, cover, pushing, scrounging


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
