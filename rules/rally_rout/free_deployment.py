"""The squads that may Deploy with no leader or roll: a tenth of those that set up, or enter in one turn (A2.9)."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from rules.core.refusal import Refusal, forbidden
from rules.core.text import plural
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.entry import arriving_with
from rules.units.counters import Infantry


def _turn_of(game: Game, unit: Infantry) -> int:
    """The turn in which the unit enters, or 0 if it sets up."""
    return game.card.groups[unit.group].turn if unit.group else 0


def _key(game: Game, squad: Infantry) -> str:
    return f"{squad.side} {_turn_of(game, squad)}"


def no_free_deployment(game: Game, squad: Infantry) -> Iterator[Refusal]:
    done, turn = game.card.deployed.get(_key(game, squad), 0), _turn_of(game, squad)
    squads = done + sum(
        each.type == "squad" and _turn_of(game, each) == turn for each in game.every(Infantry, squad.side)
    )
    if done >= ceil(squads / 10):
        which = f"enter in turn {turn}" if turn else "set up"
        yield forbidden(f"Of the {plural(squads, 'squad')} that {which}, only {done} may Deploy beforehand.", "A2.9")


def deploys_freely(game: Game, squad: Infantry) -> bool:
    beforehand = game.phase == "setup" or bool(arriving_with(game, squad))
    return beforehand and not any(no_free_deployment(game, squad))


def note_free_deployment(play: Play, squad: Infantry) -> None:
    card, key = play.game.card, _key(play.game, squad)
    play.set(card=replace(card, deployed=card.deployed | {key: card.deployed.get(key, 0) + 1}))
