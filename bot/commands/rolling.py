"""Rolls that the players make for rules that the bot leaves to them, and the proof of any roll."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.commands.history import GameCode
from bot.service.dice_sources import BotsDice
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import BOTH_SIDES, THE_REFEREE
from bot.service.visit import TableCommand, Visit
from rules.core.dice import MAX_DICE, Roll
from rules.core.lines import EVERYONE, Audience, Line
from rules.core.refusal import Refused
from rules.core.roll_kinds import RollKind
from rules.core.sides import sides_of
from rules.core.text import bold, code, fold, quoted
from rules.engine.command import Command
from rules.engine.language import Call
from rules.engine.options import Flag, Integer, OpenChoice, Text
from rules.engine.play import Play
from storage.dice_chain import hash_of, new_secret, small_print
from storage.export import exported_draw
from storage.journal import Entry

PURPOSES = ("IFT", "TH", "TK", "MC", "Rally", "CC", "TC", "other")
# Past this many in one game, onlookers' rolls are kept out of its record, which they could swamp.
MAX_ONLOOKERS_ROLLS = 5000

_PURPOSE_CALLED = {fold(purpose): purpose for purpose in PURPOSES}
_CHECK = re.compile(r"[1-9NnPp](MC|mc|TC|tc)")  # These are 1MC, NMC, PTC and the like.
_COMMENT = re.compile(r"#|//|!|,|(?<= )- (?![0-9])")
_DICE = re.compile(r"(?:(?P<count>[0-9]{0,3})[dD](?P<sides>[0-9]+)|(?P<dr>[dD][rR]))?(?P<drm>(?:[-+][0-9]{1,9})*)")


class FreeRoll(TableCommand, verb="roll", rolls=True):
    """Roll a DR in public, or any number of dice.

    It needs no game. You may write `roll 2d6+1`, `roll dr` or `roll IFT +2 at the church`, and in text a bare `DR`
    or `dr`. A secret roll shows only to your side and the referee until the game ends.
    """

    for_: Annotated[str, OpenChoice("What it is for, or the dice: IFT +2, 2d6+1, dr", PURPOSES, greedy=True)] = "other"
    count: Annotated[int, Integer("How many dice; 2 by default", 1, MAX_DICE)] = 2
    drm: Annotated[int, Integer("A modifier to add", -99, 99)] = 0
    note: Annotated[str, Text("A few words to go with it")] = ""
    secret: Annotated[bool, Flag("Keep it from the other side")] = False
    needs_game = False

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        """Reads dice as players write them. Any other words are a note."""
        text, *comment = _COMMENT.split(words.get("for", ""), maxsplit=1)
        found, others = dict[str, str](), []
        for word in re.sub(r" ?([-+]) (?=[0-9])", r" \1", text.replace("−", "-")).replace("+", " +").split():
            if dice := _DICE.fullmatch(word):
                found |= dict(_options_in(dice, found))
            elif re.match(r"[-+*/]|[0-9]*[dD][0-9]", word):
                raise Refused(f"I cannot read {quoted(text)} as dice. Write them like {code('roll 2d6+1')}.")
            else:
                others.append(word)
        if others and (check := _CHECK.fullmatch(others[0])):
            found["for"] = check[1].upper()
        elif others and fold(others[0]) in _PURPOSE_CALLED:
            found["for"] = _PURPOSE_CALLED[fold(others.pop(0))]
        if not found and (others or not comment):
            return cls, words
        if note := " ".join([*others, *comment]).strip():
            found["note"] = " ".join(note.split())
        if twice := found.keys() & words.keys() - {"for"}:
            raise Refused(f"{min(twice)} is given twice.")
        return cls, {name: word for name, word in words.items() if name != "for"} | found

    def run(self, visit: Visit, call: Call) -> Reply:
        swamped = visit.playing and not visit.seats and visit.record.tally.onlookers_rolled >= MAX_ONLOOKERS_ROLLS
        if swamped and visit.game.table_dice:
            raise Refused(
                f"Onlookers have made their {MAX_ONLOOKERS_ROLLS:,} rolls in this game. Roll in another channel."
            )
        if swamped or not visit.playing:
            return self._roll_off_the_record(aside="It is no part of the game's record." if swamped else "")
        sides = sides_of(visit.seats)
        keepers = visit.seats if visit.seats and visit.seats <= BOTH_SIDES else THE_REFEREE
        audience = Audience(keepers) if self.secret else EVERYONE

        def throw(play: Play) -> None:
            side = sides[0] if len(sides) == 1 else None
            roll = play.roll_freely(RollKind.BY_HAND, self.count, side, audience, purpose=self.for_)
            play.tell(Line(self._words(roll), audience=audience))
            play.answer = {"total": roll.total + self.drm}

        reply = enact(visit, call, throw, "note")
        if self.secret and not visit.seats:  # A bystander has no seat to keep it for.
            entry = visit.draft.entries[-1]
            reply.lines, reply.rolls = list(entry.lines), list(entry.rolls)
        return reply

    def _roll_off_the_record(self, aside: str) -> Reply:
        roll = Roll(self.for_, BotsDice(new_secret()).faces(1, self.count))
        reply = (Reply.private if self.secret else Reply.open)(f"{self._words(roll)} {aside}".strip())
        reply.rolls, reply.answer = [roll], {"total": roll.total + self.drm}
        return reply

    def _words(self, roll: Roll) -> str:
        words = ["Secret"] if self.secret else []
        if self.for_ != "other":
            words.append(self.for_)
        words.append(roll.modified(self.drm))
        return " ".join([*words, f"“{self.note}”"] if self.note else words)


def _options_in(dice: re.Match[str], found: dict[str, str]) -> Iterator[tuple[str, str]]:
    if dice["sides"] and dice["sides"] != "6":
        raise Refused(f"I have only six-sided dice, so I cannot roll {quoted(dice[0])}.")
    if (dice["sides"] or dice["dr"]) and "count" in found:
        raise Refused(f"That names the dice twice. Write them like {code('roll 3d6+1')}.")
    if dice["sides"]:
        yield "count", dice["count"] or "1"
    elif dice["dr"]:
        yield "count", "1" if dice["dr"] == "dr" else "2"
    if dice["drm"]:
        yield "drm", str(sum(map(int, [found.get("drm", "0"), *re.findall(r"[-+][0-9]+", dice["drm"])])))


class Proof(TableCommand, verb="proof"):
    """See how a roll follows from the secret that I had promised.

    A reply shows only the seal. `scrounger verify` checks every roll of an export at once.
    """

    roll: Annotated[int | None, Integer("The roll's number; the last by default", 1, 999_999)] = None
    game: GameCode = None
    writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        visit = visit.earlier(self.game)
        record = visit.record
        number = self.roll or record.tally.rolled
        if not 0 < number <= record.tally.rolled:
            raise Refused(f"This game has had {record.tally.rolled or 'no'} rolls so far.")
        earlier = (entry for entry in visit.draft.newest_first(record) if entry.first_roll <= number)
        entry = next(entry for entry in earlier if entry.draw)
        draw = exported_draw(entry, visit.sight)
        seal = small_print(entry.first_roll, entry.tally.rolled, draw.seal)
        if record.game.table_dice:
            return Reply.private("These are table dice, typed by the players, so there is nothing to prove.", seal)
        chain = entry.chain or next(each.chain for each in earlier if each.chain)
        texts = [bold(seal), *_faces(entry, visit)]
        if draw.secret:
            texts += [
                f"Secret {code(draw.secret)}",
                f"Its hash, promised before the roll: {code(hash_of(draw.secret))}",
            ]
        texts += [f"Chain {code(chain.code)}", f"Discord's id for the command: {draw.interaction or 'none'}"]
        answer = {"secret": draw.secret, "chain": chain.code, "id": draw.interaction, "next_hash": draw.next_hash}
        return Reply.private(
            *texts, f"Promised for the next roll: {code(draw.next_hash)}", answer=answer | {"seal": draw.seal}
        )


def _faces(entry: Entry, visit: Visit) -> list[str]:
    if entry.secret_from(visit.sight):
        return ["That roll is secret, so its faces and its secret are withheld for now."]
    return [
        f"{number}. {roll.purpose}: {roll}"
        for number, roll in enumerate(entry.rolls_for(visit.sight), entry.first_roll)
    ]
