"""Every command, by topic, and `help`, which lists them. Importing this declares them all."""

from collections.abc import Iterable
from types import ModuleType
from typing import Annotated

from bot.commands import (
    answering,
    asking,
    battlefield,
    computer,
    games,
    history,
    importing,
    looking,
    mapping,
    overruling,
    panel,
    plotting,
    rematch,
    reminding,
    rolling,
    rulebook,
    seats,
    situation,
    telling,
    voice,
)
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit, terminal_only
from bot.views.glossary import TERMS, Term, term_called
from rules.ammo import replenishment, supply, transfer
from rules.artillery import asking as observing
from rules.artillery import batteries, calls
from rules.blazes import blazes
from rules.card import put, ready
from rules.core.lines import Line
from rules.core.refusal import Refused, unknown
from rules.core.text import bold, code, marked_up
from rules.crews import abandoning, hatches
from rules.damage import attacks
from rules.engine.command import COMMANDS, Command
from rules.engine.language import Call, find_command, usage
from rules.engine.options import Scope, Text
from rules.engineering import clearance, entrenching
from rules.fire.commands import detonate, smoke, targets, turning
from rules.fire.commands import orders as firing
from rules.fire.firer import handling, repair
from rules.fire.line import bore_sighting
from rules.first_fire import asking as standing_ask
from rules.first_fire import watches
from rules.melee import orders as close_combat
from rules.morale import orders as morale
from rules.move_orders import cost as costs
from rules.move_orders import manhandling, move
from rules.movement.carrying import guarding, hooking, limbering, loading, manning
from rules.movement.infantry import charging
from rules.movement.vehicles import hd_maneuver, motion_attempts, spending, starting
from rules.rally_rout import deployment, rally, rout
from rules.scenario import company, mopping_up
from rules.setup import defining, ground, marking, placing, rebuilding, renaming, weather
from rules.sight import asking as sight
from rules.sight import cover
from rules.snipers import check as sniper_check
from rules.turn import passing, resuming, sequence
from rules.wrecks import pushing, scrounging


class _Verb(Text):
    def read(self, word: str, name: str, scope: Scope) -> type[Command] | Term:
        """A command's verb wins over a term, unless it is typed in the term's own capitals, as CC is."""
        term = term_called(word)
        if term and (word.lower() not in COMMANDS or (word != word.lower() and word == term.name)):
            return term
        try:
            return find_command(word)
        except Refused:
            raise unknown("command or term", word, [*COMMANDS, *(each.name for each in TERMS)]) from None

    def offers(self, scope: Scope) -> Iterable[str]:
        verbs = sorted(verb for verb, command in COMMANDS.items() if not terminal_only(command))
        return [*verbs, *(each.name for each in TERMS)]


class Help(TableCommand, verb="help"):
    """List the commands; or explain one, or a term such as MPh."""

    command: Annotated[type[Command] | Term | None, _Verb("The command or the term to explain")] = None
    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        if isinstance(term := self.command, Term):
            return Reply([term.line], buttons=[f"rule {term.rule}"] if term.rule else [])
        if command := term:
            options = [Line(f"• {bold(name)}: {option.kind.help}") for name, option in command.options().items()]
            return Reply([Line(code(usage(command))), Line(marked_up(command.help()), command.rules), *options])
        verbs = {
            topic: [each.verb for each in commands if visit.visitor.in_terminal or not terminal_only(each)]
            for topic, commands in TOPICS.items()
        }
        return Reply.private(
            "I referee battles of vehicles, Guns and Infantry, down to their wrecks (D10) and Ammo Vehicles (E10), "
            "and I can play either side. I am an unofficial aid: you need the rulebook.",
            *(f"{bold(topic)}: {', '.join(verbs[topic])}" for topic in verbs),
            f"Plain words work too, like {code('attack the tank')}, and {code('help MPh')} explains a term.",
            f"{code('help scrounge')} explains one, {code('hint')} says what you can do now, "
            f"{code('panel')} lets you play by taps, and {code('new tutorial')} teaches the rest.",
        )


def _declared_in(*modules: ModuleType) -> list[type[Command]]:
    return [command for module in modules for command in COMMANDS.values() if command.__module__ == module.__name__]


TOPICS: dict[str, list[type[Command]]] = {
    "The table": _declared_in(panel, games, rematch, company, computer, telling, ready, sequence, rolling),
    "Defensive First Fire": _declared_in(passing, standing_ask, watches, plotting, resuming),
    "Short orders": _declared_in(voice),
    "The ground": _declared_in(battlefield, ground, rebuilding, weather, blazes, sight),
    "Moving": _declared_in(move, charging, spending, starting, motion_attempts, hd_maneuver, costs),
    "Counters": _declared_in(
        placing, put, renaming, defining, marking, hatches, abandoning, loading, manning, guarding
    ),
    "Fighting": _declared_in(firing, smoke, detonate, targets, turning, repair, handling, close_combat, attacks),
    "Morale": _declared_in(morale, sniper_check, rally, rout, deployment, mopping_up),
    "Artillery": _declared_in(batteries, calls, observing),
    "Guns": _declared_in(hooking, limbering, manhandling, bore_sighting),
    "Fortifications": _declared_in(entrenching, clearance),
    "Wrecks (D10)": _declared_in(cover, pushing, scrounging),
    "Ammunition (E10)": _declared_in(supply, replenishment, transfer),
    "Questions": [*_declared_in(looking, situation, mapping, asking), Help, *_declared_in(rulebook)],
    "Playing by chat": _declared_in(seats, reminding, overruling, answering, history, importing),
}
