"""Infantry that the chart lacks: its defaults in words, and the figures that `define` gives in their place."""

from collections.abc import Iterator

from rules.core.lines import Line, left_out
from rules.core.refusal import Refusal, impossible
from rules.core.text import bold, code, one, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Gun, Infantry, Vehicle
from rules.units.figures import Figures
from rules.units.printed import UNIT_KINDS, Printed, suits
from rules.units.ratings import Rating, charted, defined, likely_kind, rated, rating_of, replacement_suits, type_name
from rules.units.vehicle_type import VehicleType

_CLASSES = {"1st": "1st Line", "2nd": "2nd Line"}
_FATES = {"": "never Replaced", "disrupted": "Disrupted past its ELR", "split": "split past its ELR"}
_LEFT_OUT = {
    "japanese": left_out("the Japanese rules. I only report a failed check or a Casualty Reduction.", "G1"),
    "chinese": left_out("the Chinese rules. I play this unit by its figures and traits alone.", "G18"),
}
_FEUD = left_out(
    f"Hungarians against Romanians. Both have {code('army broken:1')} and No Quarter, and go berserk on a 10 or 11.",
    "A25.8",
    "A25.82",
)
_BLACK_NUMBERS = left_out(
    f"the black To Hit numbers of a German or Czech gun. I use the red ones; allow for that with {code('drm:')}.",
    "A25.83",
)
_CAVALRY = left_out(
    f"all that Cavalry does but move. Fire at it is at -2; roll it with {code('ift')}.", "A13.1", "A13.5"
)


def rules_left_out(game: Game, counter: Counter) -> Line | None:
    """The notice of any rules for a new counter's nation or kind that the bot does not play."""
    if isinstance(counter, Vehicle | Gun):
        known = counter.figures.known
        imported = known.nation == "german" or "(g)" in counter.type or "(t)" in counter.type
        entitled = counter.nation in ("romanian", "hungarian", "slovakian") and imported
        return _BLACK_NUMBERS if entitled and known.gun and not known.black_to_hit else None
    if not isinstance(counter, Infantry):
        return None
    if counter.nation in ("hungarian", "romanian"):
        enemies = (each for each in game.every(Infantry) if each.side != counter.side and not each.hidden)
        if any({counter.nation, each.nation} == {"hungarian", "romanian"} for each in enemies):
            return _FEUD
    return _CAVALRY if counter.type == "cavalry" else _LEFT_OUT.get(counter.nation)


def in_words(rating: Rating) -> str:
    facts = [
        f"{_CLASSES.get(rating.quality, rating.quality)} {rating.type}".lstrip()
        if rating.type in ("squad", "half-squad")
        else "Commissar"
        if rating.commissar
        else rating.type,
        f"broken morale {rating.broken_morale}",
        f"HS {rating.reduces_to}" if rating.reduces_to else "",
        _FATES.get(rating.replaced_by, f"Replaced by a {rating.replaced_by}"),
        "Assault Fire" if rating.assault_fire == "yes" else "",
        "underlined morale" if rating.underlined else "",
    ]
    return ", ".join(filter(None, facts))


def guessed_figures(game: Game, unit: Infantry) -> str:
    """The unit's guessed figures in words, or nothing if the chart or the players gave its figures."""
    rating = rating_of(unit, game.battle)
    given = defined(game.types, unit.nation, unit.strength)
    if not rating or _is_charted(unit, rating) or (given and given.kind == unit.type):
        return ""
    taken = f"My chart has no {type_name(unit.nation, rating.name)} {rating.type}, so I take it as: {in_words(rating)}."
    if _is_standard(unit.nation, rating.name):
        return taken
    return f"{taken} {code(f'define {rating.name} nation:{unit.nation} …')} corrects that; see {code('help define')}."


def _is_charted(unit: Infantry, rating: Rating) -> bool:
    return charted(unit.nation, rating.name, unit.type) is not None


def _is_standard(nation: str, strength: str) -> bool:
    row = charted(nation, strength)
    return row is not None and row.standard


def _units(game: Game, nation: str | None, strength: str) -> list[Infantry]:
    return [unit for unit in game.every(Infantry) if (unit.nation, unit.strength) == (nation, strength)]


def all_hidden(game: Game, nation: str | None, strength: str) -> bool:
    """Whether a word about that strength would tell of a hidden counter."""
    units = _units(game, nation, strength)
    return bool(units) and all(unit.hidden for unit in units)


def _with_earlier(game: Game, nation: str, strength: str, printed: Printed) -> Printed:
    """The figures that are given now, on top of those that were given before, or said as a counter was placed."""
    secret = all_hidden(game, nation, strength)
    placed_as = next((each.printed for each in _units(game, nation, strength) if each.hidden == secret), None)
    listed = defined(game.types, nation, strength)
    earlier = (placed_as or listed if secret else listed or placed_as) or Printed()
    row = charted(nation, strength)
    kind = next(kind for kind in UNIT_KINDS if kind == row.type) if row else likely_kind(strength)
    return printed.filled_from(earlier.filled_from(Printed(kind)))


def strength_refusals(game: Game, strength: str, figures: Figures, printed: Printed) -> Iterator[Refusal]:
    if others := [name for name in figures.given if name != "nation"]:
        yield impossible(f"A {strength} is Infantry, which has no {series(others, 'or')}.")
    if not (nation := figures.nation):
        yield impossible(f"Whose is the {strength}? Add its nation, like {code('nation:italian')}.")
        return
    name, kind = type_name(nation, strength), _with_earlier(game, nation, strength, printed).kind or ""
    if _is_standard(nation, strength):
        yield impossible(f"The {name} is in my chart, and its figures are never replaced.")
    elif name in game.types and not game.types[name].infantry:
        yield impossible(f"The name {name} is taken.")
    elif not suits(strength, kind):
        yield impossible(f"A {strength} cannot be {one(kind)}: a leader is like 9-1, and any other unit like 3-4-7.")
    elif printed.half_squad and kind != "squad":
        yield impossible(f"half_squad is for a squad, and the {name} is {one(kind)}.")
    elif printed.replaced_by and (printed.replaced_by == strength or not replacement_suits(printed.replaced_by, kind)):
        yield impossible(f"A {strength} {kind} cannot have {printed.replaced_by} as its replaced_by.")


def _has_a_twin(unit: Infantry, kind: str) -> bool:
    """Whether the chart has the unit, and another of its strength and of that kind, as with some HS and crews."""
    return all(charted(unit.nation, unit.strength or "", type) for type in (unit.type, kind))


def define_strength(play: Play, seen: Game, nation: str, strength: str, given: Printed) -> list[VehicleType]:
    """Defines a strength, whose counters take the figures at once.

    Returns the type for the game to keep, unless that would tell of a hidden counter.
    """
    name, secret = type_name(nation, strength), all_hidden(seen, nation, strength)
    printed = _with_earlier(seen, nation, strength, given)
    units = _units(seen if secret else play.game, nation, strength)
    for unit in units:
        if unit.type == printed.kind or (given.kind and not _has_a_twin(unit, given.kind)):
            play.change(unit, type=printed.kind, printed=printed)
    rating = rated(nation, printed.kind or "", strength, printed)
    assert rating
    play.say(units if secret else [], f"The {bold(name)} is now: {in_words(rating)}.")
    return [] if secret else [VehicleType(name, Figures(nation=nation), printed)]
