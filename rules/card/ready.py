"""Ending a side's step of set-up (A2.9)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.card.forming import members_of
from rules.card.set_up_limits import faults_in_set_up
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import sides_of
from rules.core.text import code, series, some
from rules.engine.card import Group
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.units.counters import Dummy, Fortification


class Ready(Action, verb="ready", rules="A2.9"):
    """Say that your side has finished its step of a card's set-up.

    Until then the enemy sees nothing of it, and until play begins only the top of each stack. It cannot be changed
    afterwards.
    """

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        if game.phase != "setup" or not game.card.setting_up:
            yield impossible(f"Nobody is setting up now. {code('start' if game.phase == 'setup' else 'look')} is next.")
        elif not (groups := _own_step(game, scope.seats)):
            yield impossible(whose_step(game), "A2.9")
        else:
            yield from still_off_board(game, groups)
            yield from faults_in_set_up(game, [each for group in groups for each in members_of(game, group)])

    def resolve(self, play: Play) -> None:
        card, groups = play.game.card, _own_step(play.game, play.seats)
        play.set(card=replace(card, ready=card.ready | {group.side: group.order for group in groups}))
        play.binding = True  # The enemy may now have looked.
        for side in dict.fromkeys(group.side for group in groups):
            names = series(group.name for group in groups if group.side == side)
            play.announce(f"The {side.title()} side has set up {names}.", "A2.9")
        play.announce(whose_step(play.game), kind="hand-over")


def _own_step(game: Game, seats: frozenset[str]) -> list[Group]:
    return [group for group in game.card.setting_up if group.side in sides_of(seats)]


def whose_step(game: Game) -> str:
    """What the set-up now waits for."""
    if not (groups := game.card.setting_up):
        return f"Everyone is set up, and {code('start')} begins play."
    sides = series(dict.fromkeys(f"the {group.side.title()} side" for group in groups))
    how = f"{code('card')} lists them, {code('put')} sets them up, and {code('ready')} ends that"
    return f"It is for {sides} to set up {series(group.name for group in groups)}. {how}."


def still_off_board(game: Game, groups: Iterable[Group]) -> Iterator[Refusal]:
    members = (each for group in groups for each in members_of(game, group))
    if left := [each for each in members if each.hex == OFF and not isinstance(each, Dummy | Fortification)]:
        yield forbidden(f"{some(left)} must still be set up, with {code('put')}.", "A2.9")


def cannot_start(scope: Scope) -> Iterator[Refusal]:
    """Refuses to begin play at its first phase until the set-up is whole."""
    game = scope.game
    if len(sides_of(scope.seats)) == 1 and game.card.setting_up:
        yield forbidden(whose_step(game), "A2.9")
    else:
        yield from still_off_board(game, game.card.yet_to_set_up)
