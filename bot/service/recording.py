"""Resolving a deed and writing it into the journal. Every roll of a game is made, and sealed, here."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.service.dice_sources import BotsDice, CommandsDice
from bot.service.failures import log_failure
from bot.service.reply import Reply, Seal
from bot.service.telling_moves import Telling, telling
from bot.service.visit import NO_POSITION, Visit, who
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.sides import BYSTANDER, Seats
from rules.core.text import code, marked_up, series
from rules.engine.game import Game
from rules.engine.language import Call, read_faces
from rules.engine.play import Play
from rules.scenario.director import decided
from storage.changes import differences
from storage.dice_chain import Chain, Draw, draw_after, hash_of, new_code, new_secret, start_chain
from storage.export import MAX_ROLLS
from storage.journal import Entry, EntryKind, Record, Tally


def enact(
    visit: Visit,
    call: Call,
    deed: Callable[[Play], None],
    kind: EntryKind = "action",
    undoes: int = 0,
    *,
    rehearsed: bool = False,
) -> Reply:
    """Resolves a deed on the whole position, and drafts its entry.

    Until the bot has rolled, a refusal leaves no trace. After that, the rolls are committed whatever happens.
    """
    before = visit.record
    after, chain = (before, None) if kind == "secret" else _with_a_secret(before)
    dice = dice_for(visit, call, after)
    dice.rehearsed = rehearsed
    play = Play(before.game, dice, visit.seats, visit.library, visit.scope.seating)
    news, finished = _resolve(visit, play, dice, deed, kind)
    if not finished and kind != "new":
        kind = "note"
    if chain and kind != "new":
        play.announce("This game was restored from a backup, so its dice start a new chain here.")

    rolls = tuple(play.rolls)
    after, draw = _sealed(after, rolls, dice)
    lines = telling(visit, before, play) if kind in ("action", "end") else Telling(play.lines, [])
    entry = Entry(
        kind,
        _tally(visit, kind, len(rolls), undoes, untold=bool(lines.untold)),
        visit.seat_name,
        str(call),
        before.game.clock,
        () if kind == "secret" else tuple(lines.told),
        rolls,
        tuple(differences(NO_POSITION if kind == "new" else before.game, play.game)),
        chain,
        draw,
        play.revealed,
        undoes,
        play.binding or play.tested_a_secret or _ends_among_secrets(before.game, play.game),
        tuple(lines.untold),
    )
    _save(visit, replace(after, game=play.game), entry)

    reply = _reply_to_its_author(visit, before.game, play, entry, lines.own)
    reply.lines = [*news, *reply.lines]
    reply.ok, reply.answer = finished, play.answer if finished else {}
    if dice.spare:
        reply.add(f"Not needed, and ignored: {series(dice.spare)}.")
    return reply


def _resolve(
    visit: Visit, play: Play, dice: CommandsDice, deed: Callable[[Play], None], kind: EntryKind
) -> tuple[list[Line], bool]:
    """Does the deed, and returns the visitor's news and whether the deed was finished.

    A failure after the bot has rolled takes back everything but the rolls.
    """
    start = play.checkpoint()
    try:
        news = _take_news(play, visit, kind)
        deed(play)
        _take_news(play, visit, kind)  # He hears the latest in this reply.
    except Exception as error:
        if not dice.bot_has_rolled:
            raise
        log_failure(error)
        play.go_back(start)
        _keep_the_rolls(play)
        return [], False
    return news, True


def _sealed(record: Record, rolls: tuple[Roll, ...], dice: CommandsDice) -> tuple[Record, Draw | None]:
    """The record with any rolls sealed into its chain, and the draw that proves them."""
    if not rolls:
        return record, None
    secret = new_secret() if dice.bots else None
    proof = (dice.bots.secret, dice.bots.interaction, hash_of(secret)) if dice.bots and secret else ("", "", "")
    draw = draw_after(record.seal, rolls, record.tally.rolled + 1, *proof)
    return replace(record, secret=secret, seal=draw.seal), draw


def _reply_to_its_author(visit: Visit, before: Game, play: Play, entry: Entry, own: list[Line] | None) -> Reply:
    """The reply that tells of a saved entry. The author reads the lines in `own`, if any, in place of the entry's."""
    reply = Reply(play.lines, discreet=True) if entry.kind == "secret" else told(visit.record, entry, visit.sight)
    if play.binding and not visit.computer_plays:  # Its words could tell the rest of a path, or of a pass.
        reply.discreet = True
    if own is not None:
        reply.lines = replace(entry, lines=tuple(own)).told_to(visit.sight)
        reply.cited = [rule for line in play.lines if line.audience.includes(visit.sight) for rule in line.rules]
    if before.waits_on_a_step and play.game.waits_on_a_step and play.binding and not entry.told_to(BYSTANDER):
        reply.public, reply.unposted = [], True
    return reply


def _take_news(play: Play, visit: Visit, kind: EntryKind) -> list[Line]:
    """What has become of the visitor's own orders since he last acted. The position then no longer keeps it."""
    texts: list[str] = []
    for side, orders in play.game.secret_orders.items():
        if orders.news and side in visit.seats and kind != "note":
            texts += orders.news
            play.change_orders(side, news=())
    return [Line(marked_up(text), routine=True) for text in texts]


def _ends_among_secrets(before: Game, after: Game) -> bool:
    """Whether the action has decided a scenario, whose ending can name or count hidden counters."""
    return bool(after.has_secrets) and decided(after) and not decided(before)


def reseat(visit: Visit, seats: dict[str, str], news: str) -> None:
    """Changes who sits where.

    The journal gets the news, but no user's id. Nothing asked or agreed from a seat passes to its next holder.
    """
    record = visit.record
    consent = record.consent.without(lambda request: request.seats or request.agreed)
    stayed = {side: since for side, since in consent.waiting_since.items() if seats.get(side) == record.seats.get(side)}
    entry = Entry("note", _tally(visit, "note"), visit.seat_name, "seat", visit.game.clock, (Line(news),))
    _save(visit, replace(record, seats=seats, consent=consent.waiting(stayed)), entry)


def dice_for(visit: Visit, call: Call, record: Record) -> CommandsDice:
    typed = () if call.dice is None else read_faces(call.dice)
    interaction = str(visit.visitor.interaction or "")
    bots = BotsDice(record.secret or "", record.chain, interaction, record.tally.rolled)
    return CommandsDice(typed, None if record.game.table_dice else bots, visit.seats)


def check_room_for_rolls(record: Record) -> None:
    if record.tally.rolled >= MAX_ROLLS:
        way_on = f"To play on, {code('export')} it, and {code('import')} that into a new game."
        raise Refused(f"This game has reached the limit of {MAX_ROLLS:,} rolls. {way_on}")


def told(record: Record, entry: Entry, seats: Seats) -> Reply:
    """An entry as its author and as the channel may hear it."""
    public = entry.told_to(BYSTANDER)
    secret = not entry.lines_for(BYSTANDER)
    if secret:
        deed = "rolled in secret" if entry.secret_from(BYSTANDER) else "acted"
        public.insert(0, Line(f"{who(entry.seat)} has {deed}."))
    reply = Reply(entry.told_to(seats) or list(public), public, discreet=secret, rolls=entry.rolls_for(seats))
    if (proof := entry.draw or entry.chain) and not record.game.table_dice:
        reply.seals = [Seal(record.code, entry.first_roll, entry.tally.rolled, proof.seal)]
    return reply


def _with_a_secret(record: Record) -> tuple[Record, Chain | None]:
    """The record with a secret for its next roll, and any chain that this starts.

    A new game has no secret yet, and nor has one from a backup.
    """
    if record.game.table_dice or record.secret is not None:
        return record, None
    secret = new_secret()
    chain = start_chain(record.seal, new_code() if record.id else record.code, hash_of(secret))
    return replace(record, chain=chain.code, secret=secret, seal=chain.seal), chain


def _keep_the_rolls(play: Play) -> None:
    play.announce("Something went wrong on my side after I had rolled, so the position is as it was. Tell the host.")
    for roll in play.rolls:
        play.tell(Line(f"The {roll.purpose} {roll} stands.", audience=roll.audience))
    play.announce(f"A {code('ruling')} can use those faces, with {code('dice:')}.")


def _tally(visit: Visit, kind: EntryKind, rolls: int = 0, undoes: int = 0, *, untold: bool = False) -> Tally:
    old, seq = visit.record.tally, visit.record.tally.seq + 1
    by_onlookers = old.onlookers_rolled + (0 if visit.backing else rolls)
    if kind in ("note", "secret"):
        return replace(old, seq=seq, rolled=old.rolled + rolls, onlookers_rolled=by_onlookers)
    undoable = seq if kind == "action" else 0
    if undoes:
        earlier = visit.draft.entry(visit.record, undoes - 1).tally
        undoable, untold = earlier.undoable, earlier.untold
    return Tally(seq, old.version + 1, undoable, old.rolled + rolls, by_onlookers, untold)


def _save(visit: Visit, after: Record, entry: Entry) -> None:
    consent = after.consent
    if entry.kind not in ("note", "secret") and (consent.requests or consent.put_to):
        consent = consent.without(lambda request: request.version is not None).heard_from(visit.seats)
    visit.save(replace(after, tally=entry.tally, consent=consent), entry)
