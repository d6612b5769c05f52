"""The referee's desk, where both fronts hand in commands. Each is committed before it is answered."""

import logging
import traceback
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bot.commands.catalog import TOPICS  # noqa: F401 (declares every command)
from bot.service import suggestions as offers
from bot.service.dispatch import perform
from bot.service.reply import Moment, Reply, Visit
from bot.service.visit import Sitting, told, writes
from rules.core.refusal import Refused
from rules.core.sides import BYSTANDER
from rules.engine.command import Command
from rules.engine.language import Call, parse
from rules.engine.options import Scope
from rules.engine.play import Line
from rules.engine.views import names_a_secret
from rules.units.catalogue import Catalogue
from storage import shipped
from storage.journal import Entry, Record
from storage.schema import StorageFault
from storage.store import DamagedGame, Store

log = logging.getLogger("scrounger")
MAX_CHOICES = 25
_WITHOUT_THE_GAME = ("new", "forget-me", "help", "rule", "as")  # these work beside a damaged one
_NEVER_STALE = ("agree", "decline", "erase")  # each names what it is for


class Desk:
    """It belongs to the thread that makes it."""

    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self._shipped = shipped.vehicle_types()

    def close(self) -> None:
        self.store.close()

    def handle(self, visit: Visit, order: str | Call) -> Reply:
        """Never raises. Whatever goes wrong, the transaction is rolled back and the player is told."""
        try:
            try:
                call = parse(order) if isinstance(order, str) else order
            except Refused as refused:
                return self.refuse(visit, refused)
            with self.store.transaction(writes=writes(call.command)):
                return self._handle(visit, call)
        except StorageFault as fault:
            log.error("%s", fault)
            return self.refuse(visit, Refused(str(fault)))
        except Exception as error:
            log_failure(error)
            return self.refuse(
                visit, Refused("Something went wrong on my side, and nothing was changed. Tell the host.")
            )

    def refuse(self, visit: Visit, refused: Refused) -> Reply:
        reply = Reply.refusing(refused.refusals)
        reply.seats = visit.seats or BYSTANDER
        try:
            with self.store.transaction(writes=False):
                return self._finish(self._sit(visit), reply, None)
        except StorageFault:
            return reply
        except Exception as error:
            log_failure(error)
            return reply

    def complete(self, visit: Visit, command: type[Command], option: str, words: Mapping[str, str]) -> list[str]:
        """Words for the option being typed, the legal ones first."""
        try:
            with self.store.transaction(writes=False):
                return list(islice(offers.completions(self._sit(visit), command, option, words), MAX_CHOICES))
        except StorageFault:
            return []

    def table_to_set_up(self, visit: Visit) -> Scope | None:
        """The whole position, for an upload to be rehearsed on, if this visitor could import now."""
        with suppress(StorageFault), self.store.transaction(writes=False):
            sitting = self._sit(visit)
            if sitting.playing and sitting.seats and sitting.game.phase == "setup":
                return Scope(sitting.game, sitting.seats, sitting.library)
        return None

    @property
    def library(self) -> Catalogue:
        installed = self.store.types
        return (*self._shipped, *installed) if installed else self._shipped

    def _sit(self, visit: Visit) -> Sitting:
        return Sitting(self.store, visit, self.store.load(visit.table), self.library)

    def _handle(self, visit: Visit, call: Call) -> Reply:
        interaction = visit.interaction if writes(call.command) else None
        if interaction and (entries := self.store.receipt(interaction)) is not None:
            return _repeat(entries)
        try:
            sitting = self._sit(visit)
        except DamagedGame:
            if call.command.verb not in _WITHOUT_THE_GAME:
                raise
            sitting = Sitting(self.store, visit, None, self.library)
        before = sitting.current
        checked = writes(call.command) and call.command.verb not in _NEVER_STALE
        if checked and visit.pressed not in (None, _moment(before).stamp(call.command.verb)):
            reply = Reply.private("That button is stale: the game has moved on, so nothing was done.", ok=False)
        else:
            discreet = names_a_secret(sitting.scope.game, " ".join(call.words.values()))
            reply = perform(sitting, call)
            reply.discreet |= discreet
        if interaction and (reply.ok or reply.public):
            game = sitting.current.id if sitting.current else 0
            self.store.give_receipt(interaction, game, [entry.tally.seq for entry in sitting.entries])
        return self._finish(sitting, reply, before)

    def _finish(self, sitting: Sitting, reply: Reply, before: Record | None) -> Reply:
        reply.seats, reply.moment = sitting.seats, _moment(sitting.current)
        reply.game = sitting.scope.game if sitting.playing else None
        if not reply.public:
            reply.buttons = reply.buttons or reply.own_buttons or offers.buttons(sitting, public=False)
        else:
            reply.buttons = reply.buttons or offers.buttons(sitting, public=True)
            if reply.lines != reply.public:
                reply.own_buttons = reply.own_buttons or offers.buttons(sitting, public=False)
        awaited = _awaited(sitting.current)
        if sitting.entries and awaited not in (_awaited(before), sitting.visit.user):
            reply.ping = awaited
        return reply


def log_failure(error: BaseException) -> None:
    """Logs where it happened, but not its message, which could hold a hidden counter, a secret or a token."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s\n%s", type(error).__name__, where.rstrip())


def _moment(record: Record | None) -> Moment:
    return Moment(record.code, record.tally.version, record.tally.seq) if record else Moment()


def _awaited(record: Record | None) -> str | None:
    return record.seats.get(record.game.waiting_for or "") if record else None


def _repeat(entries: list[Entry]) -> Reply:
    """Discord sent an interaction again. If its first answer was lost, this one stands in."""
    reply = Reply([Line("That was done already.")], repeated=True, discreet=True)
    for entry in entries:
        reply.extend(told(entry, BYSTANDER))
    return reply
