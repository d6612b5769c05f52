"""The scenario card in words. The game is the reader's view."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.views.roster import ids
from rules.board.layout import OFF
from rules.card.by_the_count import in_numbers
from rules.card.forming import members_of
from rules.core.dates import month_name
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import bold, code, halves, plural, some
from rules.engine.card import Area, Group
from rules.engine.game import Game
from rules.engine.special_rules import special_rules_of
from rules.units.counters import Battery, Counter
from rules.units.markers import Marker

MOST_HEXES = 40  # A larger area is told by its size.


def whole_card(game: Game) -> Iterator[str]:
    scenario, card = game.scenario, game.card
    assert scenario
    turns = f"{halves(scenario.length)} turns" if scenario.length else ""
    yield " · ".join(filter(None, [bold(scenario.title), game.date and month_name(game.date), turns]))
    by_roll = card.first_by_roll and game.phase == "setup"
    yield "A dr decides who moves first." if by_roll else f"The {game.first.title()} side moves first."
    if victory := scenario.victory or " ".join(goal.text for goal in scenario.goals if goal.winner and not card.groups):
        yield f"{bold('Victory.')} {victory}"
    for side in (enemy_of(game.first), game.first):
        army = game.army(side)
        sniper = f"sniper number {army.sniper}" if army.sniper else "no sniper"
        leaves = f" It may leave by {_hexes(game, card.exits[side])}." if side in card.exits else ""
        if side in card.friendly_edges:
            leaves += f" Its Friendly Board Edge is {_hexes(game, card.friendly_edges[side])}."
        yield f"{bold(side.title())}: ELR {army.elr}, {sniper}.{leaves}"
        yield from (f"• {_group(group)}" for group in card.groups.values() if group.side == side)
        yield from (f"• {_battery(battery)}" for battery in game.every(Battery, side))
    for number, rule in special_rules_of(game):
        whose = "" if rule.applied_by_the_bot else f" {bold('This one is yours to apply.')}"
        yield f"{bold(f'Special rule {number}.')} {rule.text}{whose}"
    if card.groups or card.areas:
        example = next(iter(card.areas or card.groups))
        yield f"{code(f'card {example}')} shows one area or group, and {code('score')} how the goals stand."


def _group(group: Group) -> str:
    if group.setup:
        hidden = f" {halves(group.hip)} of its squads may be hidden." if group.hip else ""
        hidden += f" {group.hip_vehicles} of its vehicles may be hidden." if group.hip_vehicles else ""
        how = f"Sets up in {group.where}.{hidden}"
    else:
        when = f"in turn {group.turn}{' or later' if group.later else ''}"
        how = f"Enters {when} by {group.where}{', all by one hex' if group.one_hex else ''}."
    return f"{bold(group.name)}: {group.listed}. {how}{'' if group.elr is None else f' ELR {group.elr}.'}"


def _battery(battery: Battery) -> str:
    caller = f"an Offboard Observer in {battery.observer[0]}" if battery.observer else "a leader with its radio"
    return f"{bold(battery.name)}: {battery.calibre}mm artillery, which is called by {caller}."


def one_group(game: Game, group: Group, sides: Sequence[Side]) -> Iterator[str]:
    yield _group(group)
    yield f"That is {_hexes(game, group.setup or group.enter)}."
    if group.side in sides and (left := yet_to_come_on(game, group)):
        yield f"Off board: {in_numbers(left)}. They are {ids(left)}."


def one_area(game: Game, name: str) -> str:
    return f"{bold(name)} is {_hexes(game, game.card.areas[name])}."


def _hexes(game: Game, area: Area) -> str:
    hexes = sorted(area, key=game.map.point)
    return (
        some(hexes, MOST_HEXES) if len(hexes) <= MOST_HEXES else f"{len(hexes)} hexes, from {hexes[0]} to {hexes[-1]}"
    )


def yet_to_come_on(game: Game, group: Group) -> list[Counter]:
    return [each for each in members_of(game, group) if each.hex == OFF and not each.has(Marker.EXITED)]


def how_many_to_come(game: Game, group: Group, sides: Sequence[Side]) -> int:
    """The group's counters that have yet to come on. The enemy's may be under a "?", so the card answers for those."""
    not_due = (group.turn, group.side != game.first, False) >= (game.turn, game.side != game.first, game.phase != "RPh")
    waiting = group in game.card.yet_to_set_up or bool(group.turn) if game.phase == "setup" else not_due
    return group.size if waiting and group.side not in sides else len(yet_to_come_on(game, group))


def off_board(game: Game, sides: Sequence[Side]) -> Iterator[str]:
    """A line for each group that has counters off board."""
    for group in game.card.groups.values():
        if number := how_many_to_come(game, group, sides):
            when = "to set up" if group.setup else f"due in turn {group.turn}"
            what = in_numbers(yet_to_come_on(game, group)) if group.side in sides else plural(number, "counter")
            yield f"{group.side.title()}, {bold(group.name)}, {when}: {what}."


def card_as_data(game: Game, sides: Sequence[Side]) -> dict[str, Any]:
    scenario, card = game.scenario, game.card
    return {
        "turns": scenario and scenario.length,
        "armies": {side: {"elr": game.army(side).elr, "sniper": game.army(side).sniper} for side in SIDES},
        "special_rules": len(scenario.special_rules) if scenario else 0,
        "areas": {name: len(area) for name, area in card.areas.items()},
        "groups": {name: how_many_to_come(game, group, sides) for name, group in card.groups.items()},
    }
