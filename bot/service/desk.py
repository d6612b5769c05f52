"""The referee's desk, where both fronts hand in commands. Each is committed before it is answered."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bot.service import suggestions
from bot.service.completion import completions
from bot.service.dispatch import perform
from bot.service.everywhere import away_everywhere, in_every_game
from bot.service.failures import WENT_WRONG, log, log_failure
from bot.service.listening import as_typed, hear, verb_of
from bot.service.reply import ButtonMoment, Reply, Visitor
from bot.service.requests import note_waiting
from bot.service.screen import PANEL
from bot.service.visit import Visit, writes
from bot.service.voicing import put_in_voice
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.sides import BYSTANDER
from rules.core.text import code, plural
from rules.engine.command import Command
from rules.engine.language import Call, parse
from rules.turn.foresight import is_plotting
from rules.turn.hints import PASSES
from rules.units.catalogue import Catalogue
from storage import shipped
from storage.draft import Draft
from storage.faults import DamagedGame, Overtaken, StorageFault
from storage.journal import COMPUTER, Record
from storage.readers.vehicles.adoption import with_installed
from storage.store import Head, Store

MAX_CHOICES = 25
STALE = "That button is stale: the game has moved on, so nothing was done."
ATTEMPTS = 3  # Another process can change a game between its being read and written.
_WITHOUT_THE_GAME = ("new", "forget-me", "help", "rule", "as", "quit")  # These commands work beside a damaged one.


class Desk:
    """Takes commands from either front.

    Any thread may hand in a command. No lock is held while the rules work, so no game holds up another.
    """

    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self._library: tuple[Catalogue, Catalogue] = (), ()  # These are the host's types, and the whole made from them.

    def close(self) -> None:
        self.store.close()

    def handle(self, visitor: Visitor, order: str | Call) -> Reply:
        """Carries a command out, and returns the reply. It never raises: whatever goes wrong, the player is told."""
        try:
            call = parse(order) if isinstance(order, str) and visitor.pressed else order
            if away := away_everywhere(call):
                return in_every_game(self.store, visitor, away, self._handle_again_if_overtaken)
            return self._handle_again_if_overtaken(visitor, call)
        except Refused as refused:
            return self.refuse(visitor, refused)
        except StorageFault as fault:
            log.error("%s", fault)
            return self.refuse(visitor, Refused(str(fault)))
        except Exception as error:
            log_failure(error)
            return self.refuse(visitor, Refused(WENT_WRONG))

    def refuse(self, visitor: Visitor, refused: Refused) -> Reply:
        reply = Reply.refusing(refused.refusals)
        reply.seats = visitor.seats or BYSTANDER
        with suppress(StorageFault):
            _dress(self._visit(visitor), reply, None)
        return reply

    def panel(self, visitor: Visitor) -> Reply:
        """The top of the visitor's panel. Nothing is committed, so a question that he has been asked still stands."""
        try:
            visit = self._visit(visitor)
            return _dress(visit, perform(visit, parse(PANEL)), visit.current)
        except StorageFault as fault:
            return Reply.private(str(fault), ok=False)

    def complete(self, visitor: Visitor, command: type[Command], option: str, words: Mapping[str, str]) -> list[str]:
        """Words for the option being typed, the legal ones first."""
        try:
            return list(islice(completions(self._visit(visitor), command, option, words), MAX_CHOICES))
        except StorageFault:
            return []

    def library(self, head: Head | None = None) -> Catalogue:
        installed = self.store.types(head or self.store.head(""))
        if not installed:
            return shipped.vehicle_types()
        made_from, library = self._library
        if made_from is not installed:
            library = with_installed(shipped.vehicle_types(), installed)
            self._library = installed, library
        return library

    def _visit(self, visitor: Visitor, verb: str = "") -> Visit:
        draft = Draft(self.store, visitor.channel, visitor.interaction)
        try:
            record = draft.find()
        except DamagedGame:
            if verb not in _WITHOUT_THE_GAME:
                raise
            record = None
        return Visit(draft, visitor, record, self.library(draft.head))

    def _handle_again_if_overtaken(self, visitor: Visitor, call: str | Call) -> Reply:
        for _ in range(ATTEMPTS - 1):
            with suppress(Overtaken):
                return self._handle(visitor, call)
        return self._handle(visitor, call)

    def _handle(self, visitor: Visitor, order: str | Call) -> Reply:
        verb = verb_of(order) if isinstance(order, str) else order.command.verb
        visit = self._visit(visitor, verb)
        draft, before = visit.draft, visit.current
        call = (as_typed(visit, order) or order) if isinstance(order, str) else order
        if isinstance(call, Call) and not writes(call.command):
            reply = _dress(visit, hear(visit, call), before)
            draft.commit(visitor.now)  # Only the seat's voice can have changed.
            return reply
        if draft.head.repeated:  # The outbox sees to whatever the channel is still owed.
            return Reply.private("That was done already.")
        if _stale(visit, verb):
            stale = Reply.private(STALE, ok=False)
            return _dress(visit, stale, before)
        reply = hear(visit, call)
        if reply.ok or reply.public:
            draft.receipt = visitor.interaction
            if visit.playing and (reply.public or reply.unposted):
                note_waiting(visit)
            _tell_of_refused_posts(draft, reply)
        if visitor.pressed:  # Discord does not show what a button said.
            reply.discreet = False
        if (
            visit.playing
            and not visitor.at_the_panel
            and visit.game.waits_on_a_step
            and ButtonMoment.of(before).version != ButtonMoment.of(visit.current).version
        ):
            _ask_for_first_fire(visit, reply)
        _dress(visit, reply, before)
        if reply.public and visitor.posts_for:
            reply.posts = draft.posts = visitor.posts_for(reply)
        draft.commit(visitor.now)
        return reply


def _stale(visit: Visit, verb: str) -> bool:
    pressed, moment = visit.visitor.pressed, _moment(visit)
    if pressed is None or verb == "erase":  # That button names its own game.
        return False
    if verb in ("agree", "decline"):  # These name their request, which may outlast many actions.
        return not pressed.startswith(f"{moment.code}:")
    return pressed != moment.stamp(verb)


def _tell_of_refused_posts(draft: Draft, reply: Reply) -> None:
    if draft.head.refused_posts:
        lost = plural(draft.head.refused_posts, "earlier message")
        reply.add(f"Discord would not let me post {lost} here. {code('log')} has all that happened, dice and all.")
        draft.told_of_refused_posts = True


def _dress(visit: Visit, reply: Reply, before: Record | None) -> Reply:
    """Adds the voice, the state, the buttons and the mentions to a reply."""
    reply.seats, reply.moment = visit.assumed or visit.seats, _moment(visit)
    reply.game = visit.scope.game if visit.playing else None
    awaited = _awaited(visit.current)
    if awaited and reply.public and awaited != _awaited(before):
        reply.pings.append(awaited)
    reply.pings = [user for user in dict.fromkeys(reply.pings) if user not in (visit.visitor.user, COMPUTER)]
    reply.puts_choices = bool(reply.buttons or reply.own_buttons)
    reply.offers_the_panel = visit.playing and not (before and before.code == visit.record.code)
    try:
        put_in_voice(visit, reply, before)
        if visit.visitor.at_the_panel:
            return _without_prompts(reply)
        if not reply.public:
            reply.buttons = reply.buttons or reply.own_buttons or suggestions.buttons(visit, public=False)
        else:
            reply.buttons = reply.buttons or suggestions.buttons(visit, public=True)
            if reply.lines != reply.public or reply.discreet:
                reply.own_buttons = reply.own_buttons or suggestions.buttons(visit, public=False)
    except Exception as error:  # A bug in the wording or a suggestion must not cost the action, or its dice.
        log_failure(error)
    return reply


def _without_prompts(reply: Reply) -> Reply:
    """The panel says what is next. But a mention or a seal needs a line to go out with."""
    public = [line for line in reply.public if line.kind not in ("prompt", "choices")]
    if public or not (reply.pings or reply.seals):
        reply.lines, reply.public = [line for line in reply.lines if line.kind not in ("prompt", "choices")], public
    return reply


def _ask_for_first_fire(visit: Visit, reply: Reply) -> None:
    """Adds the DEFENDER's First Fire prompt to a reply.

    The channel is shown only the shots of units that everyone can see.
    """
    try:
        public, own = (suggestions.first_fire_prompt(visit, public=public).lines for public in (True, False))
    except Exception as error:
        log_failure(error)
        return
    reply.lines = [*reply.lines, *own]
    if is_plotting(visit.scope) and not any(not order.begun for order in visit.scope.game.plot.orders):
        reply.lines.append(
            Line("You need not wait. Your further orders will join your secret plot, and run as he passes.")
        )
    if reply.public and visit.game.defender in visit.seats:  # Where he has paused is his own business.
        reply.buttons = [*PASSES, "look"]
    elif reply.public:
        reply.public = [*reply.public, *public]


def _moment(visit: Visit) -> ButtonMoment:
    scope = visit.scope
    return ButtonMoment.of(visit.current, len(scope.game.plot.orders) if is_plotting(scope) else 0)


def _awaited(record: Record | None) -> str | None:
    return record.seats.get(record.game.waiting_for or "") if record else None
