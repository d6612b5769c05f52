"""Questions back: which of several orders was meant, whether to go on to the MPh, and what could be done instead."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from msgspec import structs

from bot.service import hinting
from bot.service.reply import Reply
from bot.service.short_orders import MOST_OFFERED, Which, in_full, keep_voice, voice_of
from bot.service.visit import Visit
from bot.views.counters import what_it_is
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.lists import only_if
from rules.core.phases import PHASE_NAMES, PHASES, Phase
from rules.core.refusal import Refused
from rules.core.text import code, quoted, series
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.language import Call
from rules.engine.options import Scope
from rules.fire.commands.orders import Fire
from rules.move_orders.move import Move
from rules.opponent.errands import part_of_the_way
from rules.turn.sequence import Next
from rules.units.counters import Counter
from rules.units.places import whereabouts
from rules.wrecks.pushing import Push

MOST_SUGGESTED = 3
_ITS_PHASE: dict[type[Command], Phase] = {Fire: "PFPh", Move: "MPh", Push: "MPh"}


def pending(visit: Visit) -> tuple[str, ...]:
    """The choices that the seat was last given, unless the game has moved on since."""
    if not (visit.playing and visit.seats):
        return ()
    voice = voice_of(visit)
    return voice.asked if voice.asked_at == visit.record.tally.version else ()


def _remember(visit: Visit, choices: Sequence[str]) -> None:
    if visit.playing and visit.seats:
        version = visit.record.tally.version if choices else 0
        keep_voice(visit, structs.replace(voice_of(visit), asked=tuple(choices), asked_at=version))


def forget(visit: Visit) -> None:
    if visit.playing and visit.seats and voice_of(visit).asked:
        _remember(visit, ())


def _button(choice: str) -> str:
    return f"do {choice}" if ";" in choice else choice


def ask(visit: Visit, choices: Sequence[str]) -> Reply:
    """Asks which command was meant, or with only one whether it was."""
    _remember(visit, choices)
    if choices[1:]:
        named = _told_apart(visit.scope.game, choices)
        shown = [*named[:MOST_OFFERED], *only_if(len(named) > MOST_OFFERED, "another")]
        question = f"Which do you mean: {series(shown, 'or')}?"
    else:
        question = f"Do you mean {code(choices[0])}? Say {code('yes')} if so."
    buttons = [_button(each) for each in choices[:MOST_OFFERED]]
    return Reply.private(question, ok=False, buttons=buttons, answer={"choose": list(choices)})


def _told_apart(game: Game, choices: Sequence[str]) -> list[str]:
    """Each choice as the counter in which it differs from the rest, or else whole."""
    parts = [re.split(r"[ ,:;]+", choice) for choice in choices]
    shared = set(parts[0]).intersection(*parts)
    counters = [[each for word in words if word not in shared for each in game.called(word)] for words in parts]
    if any(len(each) != 1 for each in counters) or len({each[0].serial for each in counters}) < len(choices):
        return [code(choice) for choice in choices]
    return [f"{each} ({what_it_is(game, each)} {whereabouts(each)})" for (each,) in counters]


def follow_up(visit: Visit, call: Call, refusal: Reply) -> None:
    """Lets a refused order's own question be answered, and offers the nearest order that would be allowed."""
    if not (visit.playing and visit.seats):
        return
    try:
        full = in_full(visit, call)
    except Which as which:
        again = f"; {call}" if which.commands[0].startswith("look") else ""
        refusal.answer["choose"] = [f"{each}{again}" for each in which.commands]
        _remember(visit, refusal.answer["choose"])
    except Refused:
        return
    else:
        if offer := _nearest_order(visit, full):
            _offer(visit, refusal, *offer)


def _offer(visit: Visit, refusal: Reply, phase: Phase, call: Call, why: str) -> None:
    ended = PHASES[PHASES.index(visit.game.phase) : PHASES.index(phase)]
    phases = series(f"the {PHASE_NAMES[each]} Phase" for each in ended)
    choice = f"next to:{phase}; {call}" if ended else str(call)
    offer = f"Shall I {f'end {phases}, and then ' if ended else ''}{code(str(call))}{why}? Say {code('yes')} if so."
    refusal.lines.append(Line(offer))
    refusal.buttons, refusal.answer["choose"] = [_button(choice)], [choice]
    _remember(visit, [choice])


def _nearest_order(visit: Visit, call: Call) -> tuple[Phase, Call, str] | None:
    """What the ATTACKER could do in place of a refused shot, move or push, with its phase and the reason.

    That is the same order in its own phase. In the plain voice it may also be part of a move that is too far.
    """
    scope, game, phase = visit.scope, visit.scope.game, _ITS_PHASE.get(call.command)
    if not phase or game.phase not in PHASES[: PHASES.index(phase) + 1] or game.side not in scope.seats:
        return None
    is_early = game.phase != phase
    if game.decision or (is_early and not allowed(Next(phase), scope)) or not (is_early or game.voice == "plain"):
        return None
    later = replace(scope, game=structs.replace(game, phase=phase))
    with suppress(Refused):
        action = call.command.read(call.words, later)
        if isinstance(action, Action) and allowed(action, later):
            return (phase, call, "") if is_early else None
        if game.voice == "plain" and isinstance(action, Move) and (shorter := _shortened(later, action)):
            return phase, Call(Move, shorter.words(game)), ", which is on the way"
    return None


def _shortened(scope: Scope, move: Move) -> Move | None:
    game, here, goal = scope.game, move.id[0].hex, move.hex[-1]
    is_bare = move == Move(move.id, (goal,)) and move.id[0].side == game.side
    if (
        not (game.battle and is_bare)
        or OFF in (here, goal)
        or Location.named(goal).floor
        or game.map.range(here, goal) < 2
    ):
        return None
    hex = part_of_the_way(scope, move.id, goal)
    return Move(move.id, (hex,)) if hex and allowed(Move(move.id, (hex,)), scope) else None


def offer_something(visit: Visit, unit: Counter | None, strange: Sequence[str]) -> Reply:
    """The reply to words that could not be read: a few things that can be done now, each of another kind."""
    hints = [*(hinting.all_hints(visit, unit) if unit else []), *hinting.all_hints(visit, None)]
    kinds = {each.partition(" ")[0]: each for each in reversed(hints)} if visit.playing else {}
    varied = [each for each in hints if each in kinds.values()]
    offered = list(islice(dict.fromkeys([*varied, *hints, "look", "help"]), MOST_SUGGESTED))
    cause = f"I don't know the word {quoted(strange[0])}." if strange else "I could not follow that."
    return Reply.private(f"{cause} You could try {series(map(code, offered), 'or')}.", ok=False, buttons=offered)
