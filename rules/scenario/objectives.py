"""What a side's goals ask of it, for whoever plays that side."""

from dataclasses import dataclass, field
from typing import TypeVar

from rules.board.layout import OFF, Hex
from rules.core.sides import Side, enemy_of
from rules.engine.comparison import PLACES, Comparison
from rules.engine.condition import Condition, CounterSet, conditions_in
from rules.engine.game import Game
from rules.scenario.conditions import amount, hexes_of
from rules.scenario.counts import area_of, key_of, on_the_map, places_of
from rules.scenario.forces import members
from rules.scenario.victory_points import counted
from rules.units.counters import Counter, Wreck
from rules.units.markers import Marker
from rules.units.serial import Serial

T = TypeVar("T")


@dataclass
class Objectives:
    """What a side's goals ask of it. Each list is in the order of the goals, so what decides first comes first."""

    take: list[Hex] = field(default_factory=list)  # The side wants to be in these hexes.
    to_be_won: list[Hex] = field(default_factory=list)  # The side wants Control of these hexes, and lacks it.
    places: dict[tuple[Hex, ...], Side | None] = field(default_factory=dict)  # Each that counts has its holder.
    takers: list[Serial] = field(default_factory=list)  # These counters count there.
    deny: list[Hex] = field(default_factory=list)  # The side wants the enemy out of these hexes.
    destroy: list[Serial] = field(default_factory=list)
    protect: list[Serial] = field(default_factory=list)
    collectors: list[Serial] = field(default_factory=list)  # The weapons that these counters hold count.
    gunners: list[Serial] = field(default_factory=list)  # The rounds that these counters fire count.
    rounds: float = 0  # The gunners have this many rounds still to fire.
    replenish: list[Serial] = field(default_factory=list)  # These vehicles should not have Low Ammo.


def objectives_of(game: Game, side: Side) -> Objectives:
    """The side's objectives. Given a seat's view, they say nothing of the counters that are hidden from that seat."""
    aims, scenario = Objectives(), game.scenario
    if not scenario:
        return aims
    for goal in scenario.goals:
        if (winner := goal.won_by(scenario.player)) not in (side, enemy_of(side)):
            continue
        for condition in conditions_in(goal.when):
            if isinstance(condition, Comparison):
                _add_counts(aims, game, side, condition, wanted=winner == side)
            else:
                _add(aims, game, side, condition, wanted=(winner == side) != condition.negated)
    return aims


def _add_counts(aims: Objectives, game: Game, side: Side, comparison: Comparison, *, wanted: bool) -> None:
    """Adds the ground and the exits that a comparison asks of the side, which may or may not want it to hold."""
    for count in comparison.counts:
        own = count.side == side
        if own != (comparison.rewards(count) == wanted):
            continue
        hexes = sorted(area_of(game, count), key=game.map.point)
        if count.measure in PLACES:
            places = places_of(game, count) if hexes else {}
            aims.places |= places
            hexes = [hex for place in places for hex in place]
            _extend(
                aims.to_be_won,
                [hex for place, holder in places.items() if holder != side and (own or holder) for hex in place],
            )
            takers = members(game, CounterSet(side=side, category="mmc"))
        else:
            takers = [each for each in on_the_map(game, count) if key_of(game, count) in counted(each).counts_as]
        if count.measure in ("exit-vp", "exited") and own:
            hexes = [OFF]
        if hexes and count.measure != "lost":
            _extend(aims.take if own else aims.deny, hexes)
            _extend(aims.takers, [each.serial for each in takers if own])


def _add(aims: Objectives, game: Game, side: Side, condition: Condition, *, wanted: bool) -> None:
    """Adds what one condition asks of the side.

    `wanted` is whether the side wants the condition to be so, leaving aside its `not`.
    """
    who = condition.who
    is_a_loss = condition.form == "gone" or (condition.form == "has" and condition.marker is not Marker.AMMO_SUPPLY)
    parties = [(who, wanted != is_a_loss)]
    if condition.compares:
        parties.append((who.rivals, not wanted))
    for party, should_thrive in parties:
        live = [counter for counter in members(game, party) if not isinstance(counter, Wreck)]
        if should_thrive and (own := [counter for counter in live if counter.side == side]):
            _help(aims, game, condition, own)
        enemies = [counter for counter in live if counter.side != side]
        if not should_thrive and (enemies or party.side == enemy_of(side)):
            if condition.form in ("in", "fit", "control") and condition.hexes:
                _extend(aims.deny, hexes_of(game, condition))
            else:
                _extend(aims.destroy, [counter.serial for counter in enemies])


def _help(aims: Objectives, game: Game, condition: Condition, own: list[Counter]) -> None:
    serials = [counter.serial for counter in own]
    if condition.form in ("in", "fit", "control") and condition.hexes:
        _extend(aims.take, hexes_of(game, condition))
        _extend(aims.takers, serials)
    elif condition.form == "hold":
        _extend(aims.collectors, serials)
    elif condition.form == "fired":
        _extend(aims.gunners, serials)
        aims.rounds = max(aims.rounds, _rounds_owed(game, condition, own[0].side))
    elif condition.marker is Marker.LOW_AMMO:
        _extend(aims.replenish, serials)
    else:
        _extend(aims.protect, serials)


def _rounds_owed(game: Game, condition: Condition, side: Side) -> float:
    who = condition.who
    if condition.number != "more":
        return (condition.number or 0) - amount(game, condition, who)
    own = who if who.side == side else who.rivals
    return amount(game, condition, own.rivals) + 1 - amount(game, condition, own)


def _extend(listed: list[T], more: list[T]) -> None:
    listed += [each for each in dict.fromkeys(more) if each not in listed]
