"""The DEFENDER's prompt: who has moved where, and what could fire at it."""

from itertools import groupby
from typing import NamedTuple

from bot.views.counters import what_it_is
from bot.views.plain.chances import chances_in_plain_words, risks_in_plain_words
from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.text import code, halves, series
from rules.engine.game import Game
from rules.engine.language import Call, written
from rules.engine.options import Scope
from rules.fire.commands.orders import Fire
from rules.fire.ordnance.explaining import in_words
from rules.first_fire.chances import first_fire, reaction_fire
from rules.first_fire.waiting import targets_of_first_fire
from rules.movement.allotment import mp_tally, rolling
from rules.scenario.lessons import current_lesson
from rules.sight.corners import corner_of
from rules.turn.hints import PASSES
from rules.units.counters import Infantry, Vehicle
from rules.units.places import floor_of, whereabouts

MOST_TOLD = 4
MOST_IN_A_NAMED_GROUP = 4


class Prompt(NamedTuple):
    lines: list[Line]
    commands: list[str]


def prompt(scope: Scope) -> Prompt:
    """The shots that come up to the DEFENDER's figure. A view that lacks his secret orders goes by the usual one."""
    game, ask = scope.game, scope.game.orders_of(scope.game.defender).ask if scope.game.battle else 0
    shots = first_fire(scope, ask)
    commands = [_order(fire, game) for fire, _ in shots]
    plain = game.voice == "plain"
    words = chances_in_plain_words if plain else in_words
    texts = [
        f"• {floor_of(fire.id[0])} {code(command)}: {words(chances)}{risks_in_plain_words(fire, game)}"
        for command, (fire, chances) in zip(commands[:MOST_TOLD], shots, strict=False)
    ]
    if len(shots) > MOST_TOLD:
        texts.append(f"• and {len(shots) - MOST_TOLD} worse")
    assaults = [written(attack, game) for attack in reaction_fire(scope, ask)]
    texts += [f"• {code(command)}: Reaction Fire" for command in assaults[:2]]
    choice = "may fire, or pass:" if texts else "may pass, or fire with anything that I do not show here."
    if plain and not current_lesson(game):
        does = "waits for a better shot" if texts else "goes on"
        choice = choice if texts else "has no shot that I can show."
        texts.append(f"{code('pass')} {does}, and {code('pass until:all')} lets them all move.")
    lead = Line(f"{progress(game, spent=not plain)} The {game.defender.title()} side {choice}", routine=True)
    return Prompt(
        [lead, *(Line(text, routine=True) for text in texts)],
        [*commands[:MOST_TOLD], *PASSES, *assaults, *commands[MOST_TOLD:]],
    )


def _order(fire: Fire, game: Game) -> str:
    """The order as text. A large group in one hex is named by that hex, which stands for its best group."""
    words, hexes = fire.words(game), {str(floor_of(each)) for each in fire.id}
    if len(fire.id) > MOST_IN_A_NAMED_GROUP and len(hexes) == 1 and not game.called(hex := hexes.pop()):
        words["id"] = hex
    return str(Call(Fire, words))


def progress(game: Game, *, spent: bool = True) -> str:
    """How far the mover has come in this MPh."""
    if not (movers := targets_of_first_fire(game)):
        return ""
    if (hexes := list(dict.fromkeys(mover.hex for mover in movers)))[1:]:
        stacks = (f"{series(mover for mover in movers if mover.hex == hex)} in {hex}" for hex in hexes)
        waving = any(isinstance(mover, Infantry) and mover.activity.wave for mover in movers)
        return f"{'The Human Wave has' if waving else 'On the move are'} {'; '.join(stacks)}."
    first = movers[0]
    path = ["off board" if hex == OFF else hex for hex, _ in groupby(first.path)]
    who = f"{first} ({what_it_is(game, first)}) is" if len(movers) == 1 else f"{series(movers)} are"
    way = f", from {path[0]}{f' by {series(path[1:-1])}' if path[2:] else ''}" if path[1:] else ""
    if isinstance(first, Vehicle):
        tally = f", with {mp_tally(first)}" if spent else ""
        return f"{who} {'moving' if rolling(first) else 'stopped'} in {first.hex}{way}{tally}."
    tally = f", with {halves(first.activity.mf_spent)} MF spent" if spent and first.activity.mf_spent else ""
    return f"{who} {f'at {corner}' if (corner := corner_of(game, first)) else whereabouts(first)}{way}{tally}."
