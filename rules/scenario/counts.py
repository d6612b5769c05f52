"""The figures that a goal compares: places under a side's Control, its points, and its units (A26)."""

from collections.abc import Iterable, Iterator

from rules.board.buildings import building_hexes
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.lines import Line, left_out
from rules.core.refusal import unknown
from rules.core.sides import Side
from rules.core.text import halves, some
from rules.engine.card import Area
from rules.engine.comparison import PLACES, SIGNS, Comparison, Count, Term
from rules.engine.condition import conditions_in
from rules.engine.controllers import building_controller, every_location, hex_controller, location_controller
from rules.engine.game import Game
from rules.engine.score_sheet import Counted
from rules.scenario.areas import area_named
from rules.scenario.forces import is_fit
from rules.scenario.victory_points import (
    Scoring,
    as_a_group,
    counted,
    cvp,
    exit_vp,
    exits,
    losses,
    scoring,
)
from rules.units.categories import CATEGORIES
from rules.units.markers import Marker

_MARKS = {">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}", "=": "{}"}
_WORDS = {"cvp": "Casualty VP", "exit-vp": "Exit VP", "good-order": "Good Order", "mmc": "MMC", "afv": "AFV"}


def compares_well(game: Game, comparison: Comparison) -> bool:
    return SIGNS[comparison.sign](*sums(game, comparison)) != comparison.negated


def sums(game: Game, comparison: Comparison) -> tuple[float, float]:
    if comparison.right == "all":
        return _sum(game, comparison.left), len(controllers(game, comparison.counts[0]))
    return _sum(game, comparison.left), _sum(game, comparison.right)


def _sum(game: Game, terms: Iterable[Term]) -> float:
    return sum(term.number * (value(game, term.count) if term.count else 1) for term in terms)


def value(game: Game, count: Count) -> float:
    if count.measure in PLACES:
        return list(controllers(game, count).values()).count(count.side)
    if count.measure in ("cvp", "exit-vp"):
        return (cvp if count.measure == "cvp" else exit_vp)(game, count.side)
    who, area = key_of(game, count), area_of(game, count)
    found = (each for each in _units(game, count) if who in each.counts_as and (not count.area or each.hex in area))
    return sum(each.vp if count.in_vp else each.counts_as[who] for each in found)


def key_of(game: Game, count: Count) -> str:
    """The key in `counts_as` of the units that a count is of. The side's own group comes before a category."""
    own = [name for name, group in game.card.groups.items() if group.side == count.side]
    if count.who in own:
        return as_a_group(count.who)
    if count.who and count.who not in CATEGORIES:
        raise unknown(f"category or {count.side.title()} group", count.who, [*CATEGORIES, *own])
    return count.who or "units"


def area_of(game: Game, count: Count) -> Area:
    """The hexes that a count names, if any."""
    return area_named(game, count.area) if count.area else frozenset()


def controllers(game: Game, count: Count) -> dict[str, Side | None]:
    """Who Controls each place of a count of places. A building goes by its first hex."""
    hexes = sorted(area_named(game, count.area), key=game.map.point)
    if count.measure == "hexes":
        return {hex: hex_controller(game, hex) for hex in hexes}
    if count.measure == "locations":
        locations = (each for hex in hexes for each in every_location(game, hex))
        return {str(each): location_controller(game, each) for each in locations}
    buildings = dict.fromkeys(building[0] for hex in hexes if (building := building_hexes(game.ground, hex)))
    return {hex: building_controller(game, hex) for hex in buildings}


def places_of(game: Game, count: Count) -> dict[tuple[Hex, ...], Side | None]:
    """Who Controls each hex or building of a count of places, by its hexes."""
    if count.measure == "buildings":
        return {tuple(building_hexes(game.ground, hex)): side for hex, side in controllers(game, count).items()}
    return {(hex,): hex_controller(game, hex) for hex in sorted(area_named(game, count.area), key=game.map.point)}


def _units(game: Game, count: Count) -> Iterable[Counted]:
    if count.measure in ("lost", "exited"):
        return (losses if count.measure == "lost" else exits)(game, count.side)
    return map(counted, on_the_map(game, count))


def on_the_map(game: Game, count: Count) -> Iterator[Scoring]:
    """A side's units on the map that are unbroken, or in Good Order, as the count asks."""
    for each in map(scoring, game.counters.values()):
        if each and each.side == count.side and each.hex != OFF:
            out_of_it = each.has(Marker.BROKEN, Marker.ABANDONED, Marker.PRISONER)
            if not out_of_it and (count.measure != "good-order" or is_fit(game, each)):
                yield each


def figure_of(game: Game, count: Count) -> str:
    """The count and its value, as a sentence."""
    side, where = count.side.title(), f" in {_area_in_words(count.area)}" if count.area else ""
    if count.measure in PLACES:
        places = controllers(game, count)
        held = [place for place, holder in places.items() if holder == count.side]
        what = "Locations" if count.measure == "locations" else count.measure
        return f"{side} {what}{where}: {len(held)} of {len(places)}{f' ({some(held)})' if held else ''}."
    words = (_WORDS.get(word, word) for word in (count.measure, count.who) if word)
    return f"{side} {' '.join(words)}{where}{', in VP' if count.in_vp else ''}: {halves(value(game, count))}."


def what_it_takes(game: Game, comparison: Comparison) -> str:
    """The two sums as they stand, as a sentence."""
    left, right = map(halves, sums(game, comparison))
    mark = _MARKS[comparison.sign].format(right)
    return f"That makes {left}, where it takes {'other than ' if comparison.negated else ''}{mark}."


def fire_in_a_goals_area(game: Game) -> Iterator[Line]:
    """The notice that Control through fire is left out, if a Blaze is in an area whose Control a goal counts."""
    ablaze = {Location.named(name).hex for name in game.blazes}
    texts = (text for goal in game.scenario.goals for text in goal.when) if game.scenario and ablaze else ()
    counts = (count for each in conditions_in(texts) if isinstance(each, Comparison) for count in each.counts)
    areas = (place for count in counts if count.measure in PLACES for place in places_of(game, count))
    if burning := sorted(ablaze.intersection(hex for area in areas for hex in area)):
        yield left_out(f"Control through fire. I count {some(burning)} for whoever last held it.", "A26.16", "A26.161")


def _area_in_words(text: str) -> str:
    return " ".join(word.upper() if word[-1].isdigit() else word for word in text.split())
