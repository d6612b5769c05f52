"""Questions about commands, and giving several at once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated

from bot.commands.overruling import inner
from bot.commands.telling import last_result
from bot.panel.labels import label_of
from bot.service import hinting
from bot.service.dispatch import read, refusals_of
from bot.service.listening import as_typed, hear
from bot.service.reply import Reply, lines_of
from bot.service.requests import Awaits
from bot.service.short_orders import in_full
from bot.service.visit import TableCommand, Visit, terminal_only, writes
from rules.artillery.standing import left_for_later, standing
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import sides_of
from rules.core.text import bold, code, plain, plural
from rules.engine.command import Action, Question
from rules.engine.judging import no_odds, objections, odds
from rules.engine.language import Call, parse, split_commands, written
from rules.engine.options import Piece, Text
from rules.scenario.lessons import current_lesson, reminder
from rules.turn.foresight import is_plotting
from rules.units.counters import Battery, Dump, Gun, Unit, Weapon

MAX_COMMANDS, MAX_QUESTIONS, MAX_LINES = 100, 20, 10_000  # These are the limits in one `do`.
CommandText = Annotated[str, Text("The command, as text: scrounge sq pz")]


class Hint(TableCommand, verb="hint"):
    """List what you can do now, and in a battle get my advice, with its reason."""

    id: Annotated[Unit | Dump | Gun | Weapon | Battery | None, Piece("Only this counter's orders", own=True)] = None
    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        advised = hinting.advice(visit, self.id) if visit.playing else None
        best = written(advised.action, visit.scope.game) if advised else ""
        commands = hinting.all_hints(visit, self.id, best)
        if visit.playing and not visit.seats:
            lead = f"You are watching. {code('join')} asks for a seat; meanwhile:"
        elif (held := visit.scope.game.interrupted) and (prompt := held.prompt.heard_by(visit.seats)):
            lead = prompt.text
        elif visit.playing and visit.game.scenario and visit.game.scenario.winner:
            lead = "This battle is decided. You could:"
        elif is_plotting(visit.scope):
            lead = f"The game waits for the {visit.game.defender.title()} side. Meanwhile you could plot:"
        elif commands == ["look"] and (waiting := visit.game.waiting_for):
            lead = f"Nothing for now: the game waits for the {waiting.title()} side."
        else:
            lead = f"{visit.game.clock}. You could:" if visit.playing else "No game is on here. You could:"
        in_words = visit.playing and visit.game.voice == "plain"
        listed = [f"{code(each)}: {label_of(each)}" if in_words else code(each) for each in commands]
        reply = Reply.private(lead, *listed, answer={"commands": commands}, buttons=commands)
        if in_words and visit.seats and not self.id and (lesson := current_lesson(visit.game)):
            reply.lines = [Line(lesson.say), Line(reminder(visit.game, lesson))]
        elif advised:
            reply.lines.insert(0, Line(f"My advice: {code(best)}. {advised.reason}"))
            reply.answer |= {"advice": best, "reason": plain(advised.reason)}
        if isinstance(self.id, Battery) and self.id.side in sides_of(visit.seats):
            texts = [*standing(visit.scope.game, self.id), *left_for_later(visit.scope.game, self.id)]
            reply.lines = [*reply.lines[: bool(advised)], *map(Line, texts)]
        reply.menu = [each for each in hinting.further_choices(visit, self.id) if each not in commands]
        if visit.playing and visit.game.phase == "setup" and visit.seats:
            reply.lines += _how_to_set_up(visit)
        return reply


def _how_to_set_up(visit: Visit) -> list[Line]:
    game = visit.game
    if not game.card.groups:
        return [Line(f"Before you start, add counters like this: {code('place Panther K5 id:pz')}")]
    to_do = any(group.side in sides_of(visit.seats) for group in game.card.yet_to_set_up)
    return [Line(f"{code('auto')} sets the rest up for you.")] if to_do and not game.table_dice else []


class Why(TableCommand, verb="why"):
    """Ask whether a command would be allowed, and every reason why not.

    It rolls nothing, and changes nothing. With no command, it gives the last result with all its sums and rules.
    """

    command: CommandText = ""
    wraps, needs_game, writes = True, False, False

    def run(self, visit: Visit, call: Call) -> Reply:
        if not self.command:
            return last_result(visit)
        asked = inner(self.command)
        try:
            asked = in_full(visit, asked)
            command = read(visit, asked)
            refusals = refusals_of(visit, command, call)
            if isinstance(command, Question):
                command.answer(visit.scope)
        except Refused as refused:
            refusals = refused.refusals
        if refusals:
            return Reply(
                [Line(f"No: {code(str(asked))} would be refused."), *_reasons(refusals)],
                answer={"allowed": False},
            )
        yes = Line(f"Yes: nothing stands in the way of {code(str(asked))}.", asked.command.rules[:1])
        return Reply([yes], answer={"allowed": True}, buttons=[str(asked)])


def _reasons(refusals: Iterable[Refusal]) -> list[Line]:
    return lines_of(impossible(f"It needs {r.whom} to agree.") if isinstance(r, Awaits) else r for r in refusals)


class Odds(TableCommand, verb="odds"):
    """Ask for a command's exact chances.

    For `fire` at a target, of each effect; for the other attacks and `repair`, of each result; for `scrounge`, of
    each number of weapons. It stops there, before checks, survival or explosions.
    """

    command: CommandText
    wraps, writes = True, False

    def run(self, visit: Visit, call: Call) -> Reply:
        asked = in_full(visit, inner(self.command))
        action = read(visit, asked)
        if not isinstance(action, Action):
            raise no_odds(action.verb)
        if refusals := list(objections(action, visit.scope)):
            raise Refused(*refusals)
        chances = sorted(odds(action, visit.scope).items(), key=lambda item: -item[1])
        lines = [Line(f"The odds of {code(str(asked))}:", action.rules[:1])]
        for outcome, chance in chances:
            name = (
                plural(int(outcome), "weapon") if outcome.isdigit() else "no effect" if outcome == "none" else outcome
            )
            lines.append(Line(f"{bold(name)}: {chance} ({float(chance):.1%})"))
        return Reply(
            lines,
            answer={"odds": {outcome: str(chance) for outcome, chance in chances}},
            buttons=[str(asked)],
        )


def _is_a_question(text: str) -> bool:
    """Plain words count as one, for they may be."""
    with suppress(Refused):
        command = parse(text).command
        return not writes(command) and not terminal_only(command)
    return True


class Do(TableCommand, verb="do"):
    """Give commands in plain words or their text form; several, split by a semicolon.

    They run in order, and stop at the first refusal. Those before it stand.
    """

    command: Annotated[str, Text("One command or several: move pz K5; push pz t34")]
    wraps, needs_game = True, False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        texts = split_commands(self.command)
        if not texts:
            yield impossible("There is no command in that.")
        if len(texts) > MAX_COMMANDS:
            yield impossible(f"That is over the limit of {MAX_COMMANDS} commands at once.")
        elif sum(map(_is_a_question, texts)) > MAX_QUESTIONS:
            yield impossible(f"That is over the limit of {MAX_QUESTIONS} questions at once.")

    def run(self, visit: Visit, call: Call) -> Reply:
        texts, reply = split_commands(self.command), Reply()
        for done, text in enumerate(texts):
            try:
                if (step := as_typed(visit, text)) and step.command is Do:
                    raise Refused("do cannot go inside another command.")
                if len(reply.lines) > MAX_LINES:
                    raise Refused(f"This reply is over the limit of {MAX_LINES:,} lines. Give the rest separately.")
                outcome = hear(visit, step or text)
            except Refused as refused:
                outcome = Reply.refusing(refused.refusals)
            if not outcome.ok and done:
                reply.lines.append(Line(f"Stopped at {code(text)}, after {done} of {len(texts)}:"))
            reply.extend(outcome)
            reply.discreet |= not outcome.public  # A private question may name what is hidden.
            if not outcome.ok or outcome.answer.get("unfinished"):
                reply.ok, reply.answer["stopped"] = done > 0 or outcome.ok, text
                reply.discreet = True  # What did not run may be secret.
                break
        return reply
