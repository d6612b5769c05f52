"""Hearing what a player types: a command in the text form, plain words, or the answer to a question back."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from bot.service import asking_back
from bot.service.dispatch import perform
from bot.service.failures import WENT_WRONG, log_failure
from bot.service.honest_game import TOOLS
from bot.service.reply import Reply
from bot.service.short_orders import ShortOrder, in_full, keep_voice, taken_as, voice_of
from bot.service.visit import Visit, writes
from bot.views.compass import read_direction
from bot.views.glossary import term_called
from bot.words.grammar import Match
from bot.words.meaning import is_sure, meanings, with_subject
from bot.words.nouns import Setting, takes_orders
from bot.words.sentences import Sentence, answer, has_only_values, has_small_words, read_sentence
from bot.words.vocabulary import NO, YES
from rules.board.left_out import left_out_in
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.core.text import code, fold, tidy
from rules.engine.command import COMMANDS
from rules.engine.language import MAX_COMMAND, Call, find_command, parse, split_commands
from rules.engine.options import Piece
from rules.scenario.lessons import current_lesson, lesson_units
from rules.turn import hints
from rules.turn.foresight import foreseen
from storage.faults import StorageFault

MOST_CLAUSES = 10
_LAST_STOP = re.compile(r"(?<=\w)[.!?]+\s*$")
_POINTING = ("examine", "aim", "shoot", "los")  # What one of these names is "it" afterwards.


def verb_of(text: str) -> str:
    """The verb of the command that the text begins with, if any."""
    with suppress(Refused):
        return find_command(tidy(text[:MAX_COMMAND]).removeprefix("/").lstrip().partition(" ")[0]).verb
    return ""


def as_typed(visit: Visit, text: str) -> Call | None:
    """The command, if the text is one in the text form and its words fit it."""
    try:
        call = parse(text)
    except Refused:
        return None
    if call.command.wraps:
        inner = call.words["command"]
        if ";" in inner or (not verb_of(inner) and call.command.verb == "ruling"):
            return call
        return call if verb_of(inner) in ("do", "why", "odds", "ruling") or as_typed(visit, inner) else None
    if call.command.verb in ("help", "rule") and _LAST_STOP.search(text):  # These would take the stop for a letter.
        return None
    return call if (call.command.needs_game and not visit.current) or _fits(visit, call) else None


def _fits(visit: Visit, call: Call) -> bool:
    """A counter's id in the wrong place is a mistake in the text form, which has the better refusal for it."""
    scope = foreseen(visit.scope)  # A plotted order may name a counter that an earlier one brings.
    try:
        words = call.command.spelled_out(call.words, scope)
    except Refused:  # A hex stands for counters here, so the text form has the better refusal.
        return True
    for name, word in words.items():
        kind = call.command.options()[name].kind
        if isinstance(kind, Piece) and (named := scope.game.called(word)):
            if call.command.verb in ("fire", "aim") and len(call.words) == 1:
                subject = _setting(visit).subject  # With an enemy alone, that is the target.
                sides = (subject.side,) if subject else hints.commanded(scope)
                return not scope.game.battle or named[0].side in sides
            continue
        try:
            kind.read(word, name, scope)
        except Refused:
            return False
    if call.command.verb == "define" and len(call.words) == 1:  # `define MPh` asks what the term means.
        return not term_called(call.words["name"])
    if call.command.verb == "go" and visit.playing:
        return all(_is_a_way(visit, word) for word in call.words["where"].replace(",", " ").split())
    return True


def _is_a_way(visit: Visit, word: str) -> bool:
    is_a_hex = (word.isalnum() and not word.isalpha() and not word.isdecimal()) or word.lower() == "off"
    return is_a_hex or bool(read_direction(word) or visit.scope.game.called(word))


def hear(visit: Visit, order: Call | str) -> Reply:
    """Carries out a command, or whatever plain words come to. A question back lasts until the seat's next order."""
    if isinstance(order, Call):
        if order.command.verb != "do":
            asking_back.forget(visit)
        return _give(visit, order, points=order.command.verb in _POINTING)
    try:
        return _naming_what_is_left_out(
            visit, order, _as_the_lesson_asks(visit, order) or _in_plain_words(visit, order)
        )
    except Refused as refused:
        return _naming_what_is_left_out(visit, order, Reply.refusing(refused.refusals))
    except StorageFault:
        raise
    except Exception as error:  # Whatever a `do` has rolled before this must still be committed.
        log_failure(error)
        return Reply.private(WENT_WRONG, ok=False)


def _naming_what_is_left_out(visit: Visit, text: str, reply: Reply) -> Reply:
    """Replaces the reply to words that came to nothing, if they ask for a rooftop, a sewer or the like."""
    if reply.ok or reply.public or not visit.playing:
        return reply
    words = (word for word in text.replace(",", " ").split() if not visit.scope.game.called(word))
    if not (refusal := left_out_in(" ".join(words))):
        return reply
    asking_back.forget(visit)
    return Reply.refusing([refusal])


def _give(visit: Visit, call: Call, *, points: bool) -> Reply:
    named = [each for word in call.words.values() for each in visit.scope.game.called(word)] if points else []
    lesson = current_lesson(visit.game)
    reply = perform(visit, call)
    if current_lesson(visit.game) != lesson:
        _turn_to_the_lesson(visit)
    if not (reply.ok or reply.public):
        asking_back.follow_up(visit, call, reply)
    if named and visit.playing and visit.seats:
        voice = voice_of(visit)
        own = [option.name for option in call.command.options().values() if getattr(option.kind, "own", False)]
        if others := [each for each in named if each.name not in (call.words.get(name) for name in own)]:
            keep_voice(visit, structs.replace(voice, it=others[-1].serial))
    return reply


def _as_the_lesson_asks(visit: Visit, text: str) -> Reply | None:
    """Takes a lesson's own words. Where they no longer pick out one order that can be given, they mean its command."""
    lesson = current_lesson(visit.game) if visit.playing else None
    words, marker, faces = text.partition(" dice:")
    if not (lesson and lesson.words and fold(words) == fold(lesson.words)):
        return None
    _turn_to_the_lesson(visit)
    with suppress(Refused):
        if (reply := _in_plain_words(visit, text)).ok or reply.public:
            return reply
    asking_back.forget(visit)
    return _carry_out(visit, f"{lesson.command}{marker}{faces}")


def _turn_to_the_lesson(visit: Visit) -> None:
    """Makes the lesson's unit the subject, so that an order which names nobody goes to it."""
    game = visit.scope.game
    if visit.playing and visit.seats and (lesson := current_lesson(game)) and lesson.words:
        for unit in lesson_units(game, lesson)[:1]:
            keep_voice(visit, structs.replace(voice_of(visit), subject=unit.serial))


def _setting(visit: Visit) -> Setting:
    scope = visit.scope
    if not visit.playing:
        return Setting(scope)
    voice, own = voice_of(visit), hints.own_counters(scope)
    subject = next((each for each in own if each.serial == voice.subject), None)
    units = [each for each in own if takes_orders(scope.game, each)]
    if voice.subject is None and len(units) == 1:
        subject = units[0]
    return Setting(scope, subject, scope.game.counters.get(voice.it or 0), bool(voice.subject and not subject))


def _in_plain_words(visit: Visit, text: str) -> Reply:
    if len(text) > MAX_COMMAND or (";" in text and as_typed(visit, (split_commands(text) or [""])[0])):
        return hear(visit, parse(text))
    setting = _setting(visit)
    if (asked := asking_back.pending(visit)) and (left := answer(setting, text, asked)) is not None:
        asking_back.forget(visit)
        if not left:
            return Reply.private("Very well. Nothing was done.")
        return asking_back.ask(visit, left) if left[1:] else _carry_out(visit, left[0])
    sentence = read_sentence(setting, text)
    if not sentence.clauses:
        if (bare := _LAST_STOP.sub("", text)) != text and (call := as_typed(visit, bare)):
            asking_back.forget(visit)
            in_doubt = "?" in text[len(bare) :] and writes(call.command)
            return asking_back.ask(visit, [bare]) if in_doubt else _carry_out(visit, bare)
        if not asked and fold(text) in (*YES, *NO):
            raise Refused(f"No question of mine is open. {code('hint')} says what you can do now.")
        return _unread(visit, setting, text, sentence)
    if len(sentence.clauses) > MOST_CLAUSES:
        raise Refused(f"That is over the limit of {MOST_CLAUSES} orders in a sentence.")
    if _would_be_another_order(setting, text, sentence.clauses[0]):
        return hear(visit, parse(text))
    asking_back.forget(visit)
    reply, addressed = Reply(), None
    for done, clause in enumerate(sentence.clauses):
        setting = _setting(visit)
        if addressed:
            unit = setting.game.counters.get(addressed.serial)
            setting = replace(setting, subject=unit, bereft=not unit)
        is_last = done == len(sentence.clauses) - 1
        try:
            match, outcome = _clause(visit, setting, clause, sentence if is_last else sentence._replace(options=""))
            if "who" in match.slots:
                addressed = with_subject(setting, match).subject
        except Refused as refused:
            if not done and _is_a_slip(setting, text, clause):
                return hear(visit, parse(text))
            outcome = Reply.refusing(refused.refusals)
        if not _add(reply, outcome, is_first=not done):
            if not is_last:
                reply.lines.append(Line("The rest of that sentence was not done."))
            break
    if addressed and visit.playing and visit.seats and voice_of(visit).subject is None:
        keep_voice(visit, structs.replace(voice_of(visit), subject=addressed.serial))
    return reply


def _would_be_another_order(setting: Setting, text: str, clause: Sequence[Match]) -> bool:
    """Whether a mistake in the text form, such as `put tank K5 K6`, could be carried out as some other command."""
    verb = verb_of(text)
    if not verb or not has_only_values(setting, text):
        return False
    with suppress(Refused):
        read_as = meanings(setting, clause)[0].line.command
        has_its_option = any(f" {name}:" in text for name in COMMANDS[verb].options())
        return read_as.verb != verb and not issubclass(read_as, ShortOrder) and (writes(read_as) or has_its_option)
    return False


def _is_a_slip(setting: Setting, text: str, clause: Sequence[Match]) -> bool:
    """Whether the text is the text form with a mistake in it, for which its own command has the better refusal."""
    verb = verb_of(text)
    if verb and has_only_values(setting, text) and not issubclass(clause[0].line.command, ShortOrder):
        return True
    if not verb or has_small_words(text) or clause[0].line.command.verb != verb:
        return False
    return len(text.split()) > 1 or not clause[0].line.say


def _clause(visit: Visit, setting: Setting, clause: Sequence[Match], sentence: Sentence) -> tuple[Match, Reply]:
    if clause[0].line.command.needs_game and not visit.current:
        visit.need_play()
    if visit.playing and clause[0].line.command.rolls and (refusals := list(visit.unseated())):
        raise Refused(*refusals)
    match, commands = meanings(setting, clause)
    commands = [f"{each} {sentence.options}".strip() for each in commands]
    guessed = sentence.guessed and writes(match.line.command)
    if commands[1:] or guessed or not is_sure(setting, match) or _is_a_tool_on_a_guess(setting, match, commands[0]):
        return match, asking_back.ask(visit, commands)
    return match, _carry_out(visit, commands[0])


def _is_a_tool_on_a_guess(setting: Setting, match: Match, command: str) -> bool:
    """Whether one of the referee's tools would act on a counter that the player has not named by its id."""
    typed = {word for slot in match.slots for word in match.texts(slot)}
    named = (each for word in re.split("[ ,:]", command)[1:] for each in setting.game.called(word))
    return match.line.command.verb in TOOLS and any(fold(each.name) not in typed for each in named)


def _carry_out(visit: Visit, commands: str) -> Reply:
    reply = Reply()
    for done, text in enumerate(split_commands(commands)):
        try:
            outcome = _told(visit, parse(text))
        except Refused as refused:
            outcome = Reply.refusing(refused.refusals)
        if not _add(reply, outcome, is_first=not done):
            break
    return reply


def _told(visit: Visit, call: Call) -> Reply:
    """Gives the command, and says which it was."""
    full = call
    if issubclass(call.command, ShortOrder):
        with suppress(Refused):
            full = in_full(visit, call)
    has_secrets = bool(visit.game.has_secrets.intersection(sides_of(visit.seats)))
    reply, line = _give(visit, call, points=True), taken_as(full)
    if not reply.answer.get("choose"):
        reply.answer["understood"] = [str(full)]
        if reply.public and reply.public == reply.lines and not (has_secrets or reply.discreet):
            reply.public = [line, *reply.public]
        reply.lines = [line, *(each for each in reply.lines if each != line)]
    reply.discreet |= has_secrets or not reply.public  # The words may name what is hidden, or a plotted order.
    return reply


def _add(reply: Reply, outcome: Reply, *, is_first: bool) -> bool:
    """Adds one order's outcome to the reply, and gives whether the next may follow. Those before a refusal stand."""
    understood = [*reply.answer.get("understood", []), *outcome.answer.get("understood", [])]
    reply.extend(outcome)
    if is_first:
        reply.ok, reply.buttons, reply.own_buttons = outcome.ok, outcome.buttons, outcome.own_buttons
    elif not reply.public:
        reply.buttons, reply.own_buttons = outcome.buttons, []
    if understood:
        reply.answer["understood"] = understood
    if reply.ok and not outcome.ok:
        reply.discreet = reply.answer["unfinished"] = True  # What did not run may be secret.
    return reply.ok and not reply.answer.get("unfinished")


def _unread(visit: Visit, setting: Setting, text: str, sentence: Sentence) -> Reply:
    verb = verb_of(text)
    if text.lower().startswith("i "):  # This is the pronoun, for `inventory` takes no words.
        verb = ""
    if verb and (COMMANDS[verb].wraps or sentence.options or not has_small_words(text)):
        return hear(visit, parse(text))
    return asking_back.offer_something(visit, setting.subject, sentence.strange)
