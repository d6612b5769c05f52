"""Counters by their number and type, as a card lists them: `2 x 4-6-7, LMG, 9-1`."""

from collections import Counter as Tally
from collections.abc import Iterable
from contextlib import suppress

from rules.board.layout import OFF
from rules.board.location import Location
from rules.card.forming import members_of, so_many
from rules.core.refusal import Refused, impossible
from rules.core.sides import sides_of
from rules.core.text import code, fold, quoted, series
from rules.engine.card import Group
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.units.catalogue import find_type
from rules.units.counters import Armed, Counter, Dummy, Infantry, Weapon
from rules.units.ratings import rating_of
from rules.units.weapons import SW_CALLED, maker_of, model_of, mortar_called


def listed_as(counter: Counter) -> str:
    """The counter's type as a card lists it."""
    if isinstance(counter, Dummy):
        return "?"
    if isinstance(counter, Infantry) and (rating := rating_of(counter, battle=True)):
        return rating.name
    return counter.type.partition(" ")[2] if isinstance(counter, Weapon) else counter.type


def in_numbers(counters: Iterable[Counter]) -> str:
    return ", ".join(
        f"{number} x {type}" if number > 1 else type for type, number in Tally(map(listed_as, counters)).items()
    )


def _is_of_type(counter: Counter, word: str) -> bool:
    if isinstance(counter, Infantry):  # 6+1 and 6-1 differ, so punctuation counts.
        return word.lower() in (listed_as(counter).lower(), listed_as(counter).rpartition(" ")[2], counter.type)
    if isinstance(counter, Armed):
        with suppress(Refused):
            return bool(find_type(word, [counter.figures]))
        return False
    if isinstance(counter, Weapon):
        model, meant = model_of(counter), mortar_called(word, maker_of(counter)) or SW_CALLED.get(fold(word))
        if meant == model or (meant == "BAZ" and model.startswith("BAZ")):
            return True
    return fold(word) in (fold(listed_as(counter)), fold(counter.type))


def by_name(scope: Scope, text: str, location: Location) -> str:
    """A list of counters, with names in the place of each number and type.

    They are the lowest still off board, in the first group that has all that is listed and may set up there. If no one
    group has, each item is sought by itself.
    """
    game, items = scope.game, [item.strip() for item in text.split(",") if item.strip()]
    groups = _groups_for(scope, location)
    counted = [item for item in items if _is_a_count(game, item)]
    for group in groups:
        with suppress(Refused):
            return _picked(game, items, counted, [group], location)
    return _picked(game, items, counted, groups, location)


def _is_a_count(game: Game, item: str) -> bool:
    type = so_many(item)[1]
    return not game.called(item) and (type != item or any(_is_of_type(each, type) for each in game.counters.values()))


def _groups_for(scope: Scope, location: Location) -> list[Group]:
    """The player's groups that may set up there. Those of the present step come first."""
    card = scope.game.card
    own = (group for group in card.groups.values() if group.side in sides_of(scope.seats))
    able = (group for group in own if location.hex in group.setup or group.name in card.earlier)
    return sorted(able, key=lambda group: len(sides_of(scope.seats)) == 1 and group not in card.setting_up)


def _picked(game: Game, items: list[str], counted: list[str], groups: list[Group], location: Location) -> str:
    left = [
        [each for each in members_of(game, group) if each.hex == OFF and each.name not in items] for group in groups
    ]
    names: list[str] = []
    for item in items:
        if item not in counted:
            names.append(item)
            continue
        number, type = so_many(item)
        found = [
            [each for each in counters if _is_of_type(each, type) and game.label(each) not in names]
            for counters in left
        ]
        enough = next((each for each in found if len(each) >= number), [each for some in found for each in some])
        if not 0 < number <= len(enough):
            raise Refused(impossible(_too_few(item, groups, left, location), "A2.9"))
        names += map(game.label, enough[:number])
    return ",".join(names)


def _too_few(item: str, groups: list[Group], left: list[list[Counter]], location: Location) -> str:
    if not groups:
        return f"None of your groups sets up in {location}. {code('card')} gives their areas."
    has = series(
        f"{group.name} has {in_numbers(counters) or 'nothing'}" for group, counters in zip(groups, left, strict=True)
    )
    return f"You have no {quoted(item)} left to set up in {location}. Off board, {has}."
