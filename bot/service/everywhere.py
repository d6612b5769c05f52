"""`away everywhere`: one command, given in each of a player's games in a server."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from bot.service.reply import Reply, Visitor
from rules.core.lines import Line
from rules.core.refusal import Refused, read_yes
from rules.core.sides import SIDES, sides_of
from rules.core.text import channel, code
from rules.engine.language import Call, parse
from rules.turn.passing import Away
from storage.journal import Record
from storage.outbox import Post
from storage.store import Store

PAGES_A_GAME = 1000  # The posts of one interaction are told apart by their page numbers.


def away_everywhere(order: str | Call) -> Call | None:
    """The order as a call, if it is `away everywhere`."""
    if isinstance(order, str) and not order.lstrip("/ ").lower().startswith(Away.verb):
        return None
    with suppress(Refused):
        call = parse(order) if isinstance(order, str) else order
        return call if call.command is Away and read_yes(call.words.get("everywhere", "no"), "everywhere") else None
    return None


def in_every_game(store: Store, visitor: Visitor, call: Call, handle: Callable[[Visitor, Call], Reply]) -> Reply:
    """Gives the command here, if he plays here, and then in each other game in which he plays one side."""
    if "side" in call.words or call.dice:
        raise Refused(f"{code('everywhere')} is for your own side, and takes no dice.")
    call = replace(call, words={name: word for name, word in call.words.items() if name != "everywhere"})
    games = [each for each in store.games_of(visitor.user, visitor.server) if _plays(visitor, each)]
    if not games:
        raise Refused("You have no game on here in which you play one side.")
    here = any(each.channel == visitor.channel for each in games)
    reply = handle(visitor, call) if here else Reply()
    for number, record in enumerate((each for each in games if each.channel != visitor.channel), 1):
        posts_for = visitor.posts_for and partial(_posts_for, visitor.posts_for, record.channel, number)
        there = handle(
            replace(visitor, channel=record.channel, interaction=None, pressed=None, posts_for=posts_for), call
        )
        # What is for him alone, such as news of his orders, would otherwise never reach him.
        news = [Line("Done."), *there.asides] if there.ok else there.lines[:1]
        reply.lines = [*reply.lines, *(Line(f"{channel(record.channel)}: {line.text}") for line in news)]
        reply.posts_elsewhere += there.posts
        reply.ok |= there.ok
    return reply


def _plays(visitor: Visitor, record: Record) -> bool:
    if record.game.ended or record.game.winner:
        return False
    if visitor.seats is not None:  # In the terminal, he has the seat that he has taken.
        return len(sides_of(visitor.seats)) == 1
    return sum(record.seats.get(side) == visitor.user for side in SIDES) == 1


def _posts_for(posts_for: Callable[[Reply], list[Post]], channel: str, number: int, reply: Reply) -> list[Post]:
    """The reply as posts to another channel than the interaction's own."""
    return [
        msgspec.structs.replace(post, channel=channel, page=number * PAGES_A_GAME + post.page, token="")
        for post in posts_for(reply)
    ]
