"""The last touches to a reply: the game's voice, and the debrief at an ending."""

from bot.service.reply import Reply, Seal
from bot.service.visit import Visit
from bot.views.brief import in_brief
from bot.views.debrief import debrief
from bot.views.glossary import footnotes
from bot.views.plain.telling import in_plain_words
from rules.core.lines import Line
from rules.core.phases import Phase
from rules.core.text import CODE, code, marked_up
from rules.first_fire.waiting import faces_a_defender
from rules.scenario.director import decided
from rules.scenario.lessons import current_lesson, reminder
from storage.journal import Entry, Record, in_hindsight

_PURPOSES: dict[Phase, str] = {
    "RPh": "This is the time for chores: rallying, repairs and scrounging.",
    "PFPh": "A unit that fires now shoots at its best, but may not move in this turn.",
    "MPh": "Move your units, one at a time. The enemy may fire at them as they go.",
    "DFPh": "This is the enemy's last chance to fire in your turn.",
    "AFPh": "A unit that has not fired yet may do so now, at worse odds.",
    "RtPh": "Men whose nerve has broken may now run for woods or a building.",
    "APh": "Men on foot may now move one more hex, even into the enemy's.",
    "CCPh": "Men who share a hex with the enemy now fight hand to hand.",
}


def put_in_voice(visit: Visit, reply: Reply, before: Record | None) -> None:
    """Rewords the reply to a command that found the game as it was `before`. Its rules and rolls stay as they are."""
    if not visit.current:
        return
    game, own = visit.game, visit.players_side
    before = before if before and before.code == visit.record.code else None
    if game.voice == "plain":
        reply.cited, reply.seals = reply.rules, _seals_due(reply, before, visit.record)
        reply.lines, reply.public = in_plain_words(reply.lines, own), in_plain_words(reply.public, own)
        if not (reply.ok or "choose" in reply.answer):
            reply.lines += footnotes(reply.lines)
        elif reply.public and (guide := _guide(visit, before)):
            reply.lines, reply.public = [*reply.lines, guide], [*reply.public, guide]
    elif reply.public and game.battle and faces_a_defender(game, visit.scope.seating) and not own:
        reply.cited, reply.lines, reply.public = reply.rules, in_brief(reply.lines), in_brief(reply.public)
    if visit.is_honest and reply.public and any(line.kind == "notice" and CODE in line.text for line in reply.public):
        reply.add(f"Against me, you may pass that over. To play it by hand, say {code('practice')} first.")
    under_way = visit.playing and game.phase != "setup" and not game.interrupted
    if (lesson := current_lesson(game)) and under_way and visit.seats and not (reply.ok or "choose" in reply.answer):
        reply.lines = [*reply.lines, Line(reminder(game, lesson))]
    if reply.public and before and decided(game) and not decided(before.game):
        lines = debrief(_this_battle(visit), own)
        reply.lines, reply.public = [*_to_the_end(reply.lines), *lines], [*_to_the_end(reply.public), *lines]


def _to_the_end(lines: list[Line]) -> list[Line]:
    """Once a battle is decided, nobody is to be told that it is his go."""
    return [line for line in lines if line.kind not in ("phase-end", "hand-over")]


def _guide(visit: Visit, before: Record | None) -> Line | None:
    """What the phase that has just begun is for. That is told in the player's first turn against the computer."""
    game = visit.game
    is_his = visit.computer_plays and game.side == game.waiting_for == visit.players_side
    is_new = not before or before.game.phase != game.phase
    if is_his and is_new and game.turn == 1 and game.phase in _PURPOSES and not decided(game):
        return Line(marked_up(f"{_PURPOSES[game.phase]} `done` ends this phase, and `end turn` all of them."))
    return None


def _seals_due(reply: Reply, before: Record | None, after: Record) -> list[Seal]:
    """A seal covers every roll before it, so one as each Player Turn begins leaves none uncovered."""
    of_other_games = [seal for seal in reply.seals if seal.game != after.code]
    if not reply.public or after.game.table_dice or not after.seal or (before and _period(before) == _period(after)):
        return of_other_games
    return [*of_other_games, Seal(after.code, 1, after.tally.rolled, after.seal)]


def _period(record: Record) -> object:
    """A reply shows the seal whenever this changes."""
    game = record.game
    return record.chain, game.turn, game.side, len(game.later), decided(game), game.ended


def _this_battle(visit: Visit) -> list[Entry]:
    """The entries that stand, oldest first. A campaign's battle begins with the one that took it from `later`."""
    entries: list[Entry] = []
    for entry, undone in in_hindsight(visit.draft.newest_first(visit.record)):
        if undone or entry.kind == "undo":
            continue
        # The last entry of all empties `later` if it disbands a company.
        if entries and any(change.path[:1] == ("later",) for change in entry.changes):
            break
        entries.append(entry)
    return entries[::-1]
