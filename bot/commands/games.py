"""Beginning, ending and erasing a game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated

from bot.commands.computer import AtLevel, PlayAs, set_up_for
from bot.commands.history import GameCode
from bot.commands.importing import open_scenario
from bot.panel.lobby import ways_to_join
from bot.service.laying_ground import GROUNDS, lay_ground, offer_installed
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import BOTH_SIDES, needs_both_or_referee
from bot.service.suggestions import ways_to_begin
from bot.service.visit import TableCommand, Visit
from rules.board.layout import lay_out, tidy_layout
from rules.core.dates import Month
from rules.core.lists import only_if
from rules.core.refusal import Refusal, impossible
from rules.core.sides import REFEREE, SIDES, Side
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import Choice, Date, Flag, Integer, OpenChoice, Text
from rules.engine.play import Play
from rules.scenario.company import company_of
from rules.scenario.director import decided, update_scenario
from storage import shipped
from storage.boards import Boards
from storage.dice_chain import new_code
from storage.faults import DamagedGame
from storage.journal import Record
from storage.readers.boards.described import built_in_map_names
from storage.shipped import GENERATED
from storage.skirmishes.battles import company, skirmish
from storage.skirmishes.lists import lists

MOST_SEED = 999_999


class New(TableCommand, verb="new", rules="A3"):
    """Begin a game in this channel or thread.

    You play both sides until you give one away with `seat`, or with `referee` you seat both. With `ground`, or
    with `boards` that are installed or imported, it is a battle. With neither there is one open-ended map.
    In a battle, `play` names your side, and I take the other. In one of my own you play the first side unless you say
    otherwise; `play:both` sets it up for two. A `skirmish` is a new battle each time, and a `company` a run of them.
    """

    scenario: Annotated[str | None, OpenChoice("A scenario to play", (*shipped.scenario_names(), *GENERATED))] = None
    play: PlayAs = None
    level: AtLevel = None
    seed: Annotated[int | None, Integer("For a skirmish or a company: the same seed gives the same", 0, MOST_SEED)] = (
        None
    )
    size: Annotated[str | None, Choice("For a skirmish; small by default", tuple(lists().sizes))] = None
    first: Annotated[Side | None, Choice("The side that moves first; axis by default", SIDES)] = None
    dice: Annotated[str, Choice("Who rolls: the bot, or the players at their table", ("bot", "table"))] = "bot"
    date: Annotated[Month | None, Date("The scenario's month and year, like 7/1943")] = None
    boards: Annotated[str, Text("Like 2/4!: a comma between neighbours, / between rows, ! for turned")] = ""
    ground: Annotated[str | None, Choice("One of my built-in maps; or none, to ignore installed ones", GROUNDS)] = None
    grain: Annotated[str | None, Choice("The hex grain of an open-ended map", ("standard", "alternate"))] = None
    referee: Annotated[bool, Flag("You referee, and seat both sides")] = False
    practice: Annotated[bool, Flag("Against me, allow the referee's tools from the start")] = False
    needs_game = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        yield from still_on(visit)
        if (self.seed is not None and self.scenario not in GENERATED) or (self.size and self.scenario != "skirmish"):
            yield impossible(f"seed is for {code('new skirmish')} or {code('new company')}, and size for a skirmish.")
        if self.scenario and (self.first or self.date or self.boards or self.grain or self.ground):
            yield impossible("A scenario sets its own first side, date and map.")
        if self.ground in built_in_map_names() and (self.boards or self.grain == "alternate"):
            yield impossible(f"{self.ground} is a whole map by itself. Leave out either ground, or boards and grain.")
        if self.referee and self.play in SIDES:
            yield impossible("A referee plays no side. Leave out either referee or play.")
        lay_out(tidy_layout(self.boards), self.grain == "alternate")

    def run(self, visit: Visit, call: Call) -> Reply:
        seats = dict.fromkeys([REFEREE] if self.referee else SIDES, visit.visitor.user)
        begin = partial(self._begin, boards=visit.draft.store.boards)
        reply = begin_anew(
            visit, self._game(), seats, lambda: set_up_for(visit, call, begin, "new", self._play_as, self.level)
        )
        if visit.game.scenario and visit.game.phase == "setup" and not (self.referee or visit.visitor.in_terminal):
            reply.buttons = [*ways_to_join(visit), "start"]
        for warning in visit.visitor.cannot_remind:
            reply.add(warning)
        return reply

    def _play_as(self, game: Game) -> str | None:
        for_one = game.scenario and game.scenario.two_sided and not (self.referee or game.table_dice)
        own = company_of(game)
        return self.play or ((own.side if own else game.first) if for_one else None)

    def _game(self) -> Game:
        first, boards = self.first or "axis", tidy_layout(self.boards)
        return Game(
            first=first,
            table_dice=self.dice == "table",
            date=self.date,
            boards=boards,
            alternate_grain=self.grain == "alternate",
            side=first,
            practice=self.practice,
        )

    def _begin(self, play: Play, boards: Boards) -> None:
        if self.scenario in GENERATED:
            self._generate(play, boards)
            return
        if self.scenario:
            open_scenario(play, shipped.scenario(self.scenario), boards)
            return
        play.announce(f"A bare table, and a quiet one. The {play.game.first.title()} side will move first.", "A3")
        if self.ground and self.ground != "none":
            lay_ground(play, self.ground, boards)
        elif self.boards and not self.ground:
            offer_installed(play, boards)
        role = "You referee" if self.referee else "You play both sides"
        seating = "" if self.play in SIDES else f"{role}; {code('seat')} brings a player in. "
        play.announce(f"{seating}{code('place')} the counters that matter, then {code('start')}.")
        if play.game.table_dice:
            play.announce(f"You roll your own dice, and type them: {code('dice:3,4')}, the coloured one first.")

    def _generate(self, play: Play, boards: Boards) -> None:
        seed = int(new_code(), 16) % (MOST_SEED + 1) if self.seed is None else self.seed
        side: Side = "allied" if self.play == "allied" else "axis"
        file = skirmish(seed, self.size or "small") if self.scenario == "skirmish" else company(seed, side)
        open_scenario(play, file, boards)
        update_scenario(play, seed=seed)
        play.answer["seed"] = seed
        # A company is drawn for its side, and a skirmish for its size.
        size = only_if(self.size not in (None, "small"), f"size:{self.size}")
        own = only_if(self.scenario == "company" and side == "allied", "play:allied")
        again = " ".join([f"new {self.scenario} seed:{seed}", *size, *own])
        play.announce(f"This is {self.scenario} {seed}, which {code(again)} gives again.")


def still_on(visit: Visit) -> Iterator[Refusal]:
    """Refuses to begin a game while one is on. A player need not end one that is decided."""
    if visit.playing and not (decided(visit.game) and not visit.game.later and visit.seats):
        yield impossible(f"A game is on here already. {code('end')} it first, or use another channel or thread.")


def begin_anew(visit: Visit, game: Game, seats: dict[str, str], set_out: Callable[[], Reply]) -> Reply:
    """Sets a new game out, and then ends any decided one that it follows. If that fails, nothing has changed."""
    earlier, unended = visit.current, visit.playing
    if unended:
        visit.save(visit.record)  # The draft keeps games in the order that they are first saved.
    visit.current = Record(visit.visitor.channel, new_code(), game, seats=seats)
    try:
        reply = set_out()
    except Exception:
        visit.current = earlier
        raise
    if unended:
        visit.current, new = earlier, visit.current
        enact(visit, Call(End, {}), _close_decided, "end")
        visit.current = new
    return reply


def _close_decided(play: Play) -> None:
    play.set(ended=True, opened=True)
    play.announce("The game is over, and another has begun.")


def may_close(visit: Visit, what: str) -> Iterator[Refusal]:
    """Refuses a visitor who may not end or erase the game.

    A manager of the channel who has no seat may, and so may the last player left.
    """
    alone = visit.seats and visit.occupied <= visit.seats
    if not (visit.manages or alone):
        yield from needs_both_or_referee(visit, what, lapses=False)


class End(TableCommand, verb="end"):
    """End the game. It stays stored, and `undo` takes it up again.

    The referee or both sides may, and then its secrets are opened. So may the last player left, or a manager of the
    channel who has no seat; but then its secrets stay shut.
    """

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        yield from may_close(visit, "end the game")

    def run(self, visit: Visit, call: Call) -> Reply:
        def close(play: Play) -> None:
            play.set(ended=True, opened=opened)
            play.announce(f"{play.game.clock}: the guns fall silent, and the game is over.")
            gives = "all of it" if opened else "what you may see of it, for its secrets stay shut"
            play.announce(
                f"It stays stored. {code(f'export {game}')} gives {gives}; {code('erase')} deletes it for good."
            )
            if may_be_a_slip:
                play.announce(f"If you meant only to {code('end turn')}, {code('undo')} takes the game up again.")

        game, opened = f"game:{visit.record.code}", REFEREE in visit.backing or visit.backing >= BOTH_SIDES
        may_be_a_slip = bool(visit.seats) and not (visit.granting or decided(visit.game))
        reply = enact(visit, call, close, "end")
        visit.save_consent(visit.record.consent.without(lambda request: True))
        reply.buttons = [
            *only_if(may_be_a_slip, "undo"),
            f"export {game}",
            f"stats {game}",
            f"erase {game}",
            *ways_to_begin(),
        ]
        return reply


class Erase(TableCommand, verb="erase"):
    """Delete an ended game for good: its position, log, dice and seats.

    It takes the same people as `end`. But while one side is empty, a manager must leave it to those still seated.
    """

    game: GameCode = None

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        theirs = visit.earlier(self.game)
        if not theirs.record.game.ended:
            yield impossible(f"That game is still on. {code('end')} it first.")
            return
        if theirs.manages and theirs.occupied and not theirs.occupied >= BOTH_SIDES:
            # The manager may be the player who has just left.
            yield impossible("A side has left that game, so only those who are still seated in it can erase it.")
        later = "Another game has begun since. Only that game's referee, or a manager with no seat in it, can erase it."
        for refusal in may_close(theirs, "erase the game for good"):
            yield refusal if theirs is visit else impossible(later)

    def run(self, visit: Visit, call: Call) -> Reply:
        visit.draft.erase(visit.earlier(self.game).record)
        visit.current = None
        with suppress(DamagedGame):
            visit.current = visit.draft.find()
        return Reply.open("The game is erased.")
