"""Whether the card of a position from a file, its special rules and its score sheet are such as a game could have."""

from collections.abc import Iterable, Iterator

from rules.board.edges import every_hex
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.card.gifts import TRAITS
from rules.engine.card import Group
from rules.engine.game import Game
from rules.engine.scenario import SpecialRule
from rules.engine.score_sheet import Control, Counted
from rules.engine.special_rules import special_rules_of
from rules.units.markers import Marker

_GIFTS = {*TRAITS, *(marker.value for marker in Marker)}


def faults_of_the_card(game: Game) -> Iterator[str]:
    if not _sound_card(game):
        yield "its card is wrong"
    if not all(name == group.name and _sound_group(game, group) for name, group in game.card.groups.items()):
        yield "one of its groups is wrong"
    if not all(each.group in ("", *game.card.groups) and each.given <= _GIFTS for each in game.counters.values()):
        yield "one of its counters does not fit its card"
    if not all(_sound_rule(game, rule) for _, rule in special_rules_of(game)):
        yield "one of its special rules is wrong"
    if not _sound_score_sheet(game):
        yield "its score sheet is wrong"


def _on_map(game: Game, hexes: Iterable[Hex]) -> bool:
    return all(hex in every_hex(game.map) for hex in hexes)


def _sound_card(game: Game) -> bool:
    card = game.card
    return (
        all(_on_map(game, area) for area in (*card.areas.values(), *card.exits.values(), card.entered_by.values()))
        and {*card.entered_by, *card.earlier} <= card.groups.keys()
        and all(number >= 0 for number in (*card.ready.values(), *card.deployed.values()))
        and all(delay.turn > 0 and delay.wider > 0 for delay in card.delays.values())
    )


def _sound_group(game: Game, group: Group) -> bool:
    sets_up = group.setup and group.order > 0 and not (group.turn or group.enter or group.later)
    enters = group.enter and group.turn > 0 and not (group.setup or group.order)
    return (
        bool(sets_up or enters)
        and group.name.isalpha()
        and _on_map(game, group.setup | group.enter | group.later)
        and group.elr in (None, *range(6))
        and group.hip >= 0
        and 0 <= group.dummies <= group.size
    )


def _sound_rule(game: Game, rule: SpecialRule) -> bool:
    return (
        _on_map(game, rule.area)
        and _GIFTS.issuperset(rule.gives)
        and rule.crew_morale in (None, *range(1, 11))
        and all(order.split() for order in rule.forbid)
        and (not rule.fail or "infantry" in rule.fail.bearers)
    )


def _sound_score_sheet(game: Game) -> bool:
    score = game.score
    return (
        all(_sound_control(game, control) for control in (score.control, *score.shown.values()))
        and score.gone.keys() == set(map(str, range(len(score.gone))))
        and all(_sound_record(game, record) for record in score.gone.values())
    )


def _sound_control(game: Game, control: Control) -> bool:
    under = (Location.named(name).hex for name in control.locations)
    return _on_map(game, (*control.hexes, *control.buildings, *control.by_vehicle, *under))


def _sound_record(game: Game, record: Counted) -> bool:
    return (
        bool(record.fate) and _on_map(game, {record.hex} - {OFF}) and min([record.vp, *record.counts_as.values()]) >= 0
    )
