"""What each seat may see. Everything shown to a seat is made from its view."""

from collections.abc import Collection, Sequence, Set
from itertools import filterfalse

from msgspec.structs import replace

from rules.core.sides import SIDES, Seats, Side, sides_of
from rules.engine.decisions import Interruption
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.engine.placeholders import placeholders
from rules.engine.secret_set_up import unseen_in_set_up
from rules.units.counters import (
    AnyCounter,
    Armed,
    Battery,
    Counter,
    Fortification,
    Gun,
    Infantry,
    Placeholder,
    Portable,
    Prisoner,
    Vehicle,
    VehicleOrWreck,
    Weapon,
)
from rules.units.serial import Serial


def shows_all(game: Game) -> bool:
    """Whether a card has been played to its end, so that both sides may check the count (A26.15)."""
    return bool(game.card.groups and game.scenario and game.scenario.outcome and not game.later)


def view(game: Game, seats: Seats) -> Game:
    """The position without the enemy's hidden counters and secret orders, and with a placeholder for each "?"."""
    sides = sides_of(seats)
    if game.opened or sides == SIDES or shows_all(game):
        return game
    if not (game.secret_orders or game.has_secrets or game.keeps_a_record or game.card.groups):
        return game
    if sides not in game.views and (seen := _view(game, sides)) is not game:
        game.views[sides] = seen
    return game.views.get(sides, game)


def hides_from(game: Game, seats: Seats) -> bool:
    """Whether any counter or order is kept from these seats, in this battle or in a later one of its campaign."""
    seen = view(game, seats)
    differs = (seen.counters, seen.secret_orders) != (game.counters, game.secret_orders)
    return differs or any(hides_from(battle, seats) for battle in game.later)


def _view(game: Game, sides: tuple[Side, ...]) -> Game:
    seats: Seats = frozenset(sides)
    if game.score.shown or any(each.secret for each in game.score.gone.values()):
        game = replace(game, score=game.score.as_seen_by(sides))
    if any(side not in sides for side in game.secret_orders):
        game = replace(game, secret_orders={side: each for side, each in game.secret_orders.items() if side in sides})
    if not game.keeps_a_record.issubset(sides):
        game = _without_side_records(game, sides)
    if game.phase == "setup" and game.card.groups:
        game = without(game, unseen_in_set_up(game, sides))
    if game.has_secrets.issubset(sides):
        return game
    unseen = {counter.serial for counter in game.hidden if counter.side not in sides}
    unseen |= {each.serial for each in game.every(Prisoner) if each.holder in unseen}
    work = tuple(work for work in game.work if unseen.isdisjoint(work.parties))
    decisions = tuple(each.as_seen_by(seats) if isinstance(each, Interruption) else each for each in game.decisions)
    seen = without(replace(game, work=work, decisions=decisions, counters=_without_secret_figures(game, sides)), unseen)
    if masked := [counter for counter in game.hidden if counter.concealed and counter.side not in sides]:
        masked = [
            _left_outside(each, game, unseen) if each.inside in unseen or each.in_pillbox else each for each in masked
        ]
        stacks = placeholders(game, masked)
        declared = (_masked(each, masked, stacks) for each in game.declared if unseen.isdisjoint(each.units))
        return replace(seen, counters=seen.counters | {each.serial: each for each in stacks}, declared=tuple(declared))
    return seen


def _without_side_records(game: Game, sides: Collection[Side]) -> Game:
    """The position without the enemy's Bore Sighted hexes, and those of his armor leaders that no roll has shown."""
    counters = dict(game.counters)
    for each in (each for each in game.counters.values() if each.side not in sides):
        if isinstance(each, Armed | Weapon) and each.sighted:
            each = counters[each.serial] = replace(each, sighted=None)
        if isinstance(each, Vehicle | Infantry) and each.leader:
            shown = isinstance(each, Vehicle) and each.leader_shown
            counters[each.serial] = each if shown else replace(each, leader=None)
    return replace(game, counters=counters, keeps_a_record=game.keeps_a_record.intersection(sides))


def _masked(attack: Declaration, concealed: Sequence[Counter], stacks: Sequence[Placeholder]) -> Declaration:
    """The declared attack, with a placeholder for those of its targets that are concealed."""
    under = {each.serial: (each.location, each.side) for each in concealed}
    stack_in = {(each.location, each.side): each.serial for each in stacks}
    targets = (stack_in[under[serial]] if serial in under else serial for serial in attack.targets)
    return replace(attack, targets=tuple(dict.fromkeys(targets)))


def _without_secret_figures(game: Game, sides: Collection[Side]) -> dict[Serial, AnyCounter]:
    """The counters, less the enemy's Pre-Registered hexes (C1.73) and his minefields' unshown strengths (B28.1)."""
    secret = (each for each in game.every(Fortification) if each.secret_strength and each.side not in sides)
    counters = game.counters | {each.serial: replace(each, factors=()) for each in secret}
    for battery in (each for each in game.every(Battery) if each.side not in sides):
        counters[battery.serial] = replace(battery, registered=(), registered_by=None, called_by=None)
    return counters


def noting_hidden(game: Game, counter: Counter) -> Game:
    """The position, with the counter's side noted as having hidden a counter of that kind."""
    if isinstance(counter, Fortification):
        return replace(game, has_fortified=game.has_fortified | {counter.side})
    return replace(game, has_hidden=game.has_hidden | {counter.side})


def without(game: Game, gone: Set[Serial]) -> Game:
    """The position without these counters. Nothing that is left is held by one of them, or pushes or draws on one."""
    counters = {serial: _parted_from(counter, gone) for serial, counter in game.counters.items() if serial not in gone}
    for counter in [each for each in counters.values() if each.inside in gone or each.in_pillbox]:
        counters[counter.serial] = _left_outside(counter, game, gone)
    return replace(game, counters=counters)


def _left_outside(counter: AnyCounter, game: Game, gone: Set[Serial]) -> AnyCounter:
    """A counter whose shelter may have gone. Without its shelter, it is still beneath any wire there."""
    left = {each.type: each.serial for each in game.in_hex(counter.hex, Fortification) if each.serial not in gone}
    if counter.in_pillbox and "pillbox" in left:
        return counter
    return replace(counter, in_pillbox=False, inside=None if isinstance(counter, VehicleOrWreck) else left.get("wire"))


def _parted_from(counter: AnyCounter, gone: Set[Serial]) -> AnyCounter:
    if isinstance(counter, VehicleOrWreck) and not gone.isdisjoint(
        counter.activity.pushing + counter.activity.supplies
    ):
        did = counter.activity
        pushing, supplies = (tuple(filterfalse(gone.__contains__, each)) for each in (did.pushing, did.supplies))
        return replace(counter, activity=replace(did, pushing=pushing, supplies=supplies))
    if isinstance(counter, Portable | Gun) and counter.holder in gone:
        counter = replace(counter, holder=None)
    if isinstance(counter, Weapon) and counter.placement and counter.placement.afv in gone:
        counter = replace(counter, placement=replace(counter.placement, afv=None, facings=("front", "front")))
    if isinstance(counter, Gun) and counter.tow in gone:
        counter = replace(counter, tow=None)
    if isinstance(counter, Infantry) and counter.activity.left in gone:
        counter = replace(counter, activity=replace(counter.activity, left=None))
    return counter
