"""A card's special rules, as its file writes them."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from rules.board.edges import every_hex
from rules.card.gifts import TRAITS
from rules.core.refusal import Refused, read_choice, read_number, unknown
from rules.core.roll_kinds import MORALE_CHECKS, RollKind
from rules.core.sides import SIDES
from rules.core.text import fold, quoted, series
from rules.engine.command import COMMANDS, Action
from rules.engine.game import Game
from rules.engine.scenario import SpecialRule
from rules.scenario.areas import Areas, Words, in_words, words_of
from rules.units.categories import CATEGORIES
from rules.units.markers import Marker, read_marker
from storage.readers.set_up import area_from, table_of
from storage.readers.swaps import Change, changes_of_ground

_ROLLS = {
    "ift": (RollKind.IFT,),
    "to-hit": (RollKind.TO_HIT,),
    "morale": tuple(sorted(MORALE_CHECKS)),
    "rally": (RollKind.RALLY,),
    "cc": (RollKind.CC,),
    "ambush": (RollKind.AMBUSH,),
    "bog": (RollKind.BOG,),
}
_EFFECTS = ("swap", "gives", "crew_morale", "drm", "forbid", "check")
_PAIRS = (("swap", "to"), ("drm", "roll"), ("check", "fail"))
# A card's words for what it forbids. Nobody can Kindle here in any case.
_ORDERS = {"pf": "weapon:pf", "kindle": "kindle", "kindling": "kindle", "bore-sighting": "boresight"}
_NOT_GIVEN = (Marker.HIDDEN, Marker.CONCEALED, Marker.AMMO_SUPPLY)


class WrittenRule(Struct, frozen=True):
    text: str
    who: Words | None = None
    in_: Any = field(default=None, name="in")
    turns: list[int] = []
    swap: Words | None = None
    to: str | None = None
    gives: Words | None = None
    crew_morale: int | None = None
    drm: int | None = None
    roll: Words | None = None
    range: int = 0
    forbid: str | list[str] | None = None
    check: str | None = None
    fail: str | None = None

    def swaps(self, areas: Areas) -> list[Change]:
        """The commands that change the ground as the rule says."""
        if self.swap is None or self.to is None:
            return []
        within = areas.read(area_from(self.in_)) if self.in_ is not None else every_hex(areas.map)
        return changes_of_ground(areas, self.swap, self.to, within)

    def on(self, game: Game, areas: Areas) -> SpecialRule:
        """The rule as it holds on this table."""
        area = frozenset() if self.in_ is None or self.swap else areas.read(area_from(self.in_))
        if self.in_ is not None and not (area or self.swap):
            raise Refused(f"There is no hex in {in_words(area_from(self.in_))}.")
        return SpecialRule(
            self.text,
            **_who(game, words_of(self.who or "")),
            area=area,
            turns=tuple(int(read_number(str(turn), "A turn", 1)) for turn in self.turns),
            drm=int(read_number(str(self.drm or 0), "drm", -99, 99)),
            rolls=tuple(
                kind for word in words_of(self.roll or "") for kind in _ROLLS[read_choice(word, "roll", _ROLLS)]
            ),
            range=int(read_number(str(self.range), "range")),
            gives=tuple(map(_gift, words_of(self.gives or ""))),
            crew_morale=None
            if self.crew_morale is None
            else int(read_number(str(self.crew_morale), "crew_morale", 1, 10)),
            forbid=tuple(
                _forbidden(words_of(list(self.forbid) if isinstance(self.forbid, list) else self.forbid or ""))
            ),
            fail=_failure(self.check, self.fail) if self.check and self.fail else None,
            swapped=self.swap is not None,
        )


def rule_from(value: Any) -> WrittenRule:
    rule = WrittenRule(value) if isinstance(value, str) else table_of(value, WrittenRule)
    for one, other in _PAIRS:
        if (getattr(rule, one) is None) != (getattr(rule, other) is None):
            raise Refused(f"{one} and {other} go together.")
    if len(effects := [key for key in _EFFECTS if getattr(rule, key) is not None]) > 1:
        raise Refused(f"A special rule has one effect, and this has {series(effects)}. Give each a rule of its own.")
    if rule.swap is not None and (rule.who or rule.turns):
        raise Refused("swap changes the ground for everyone and for the whole game, so it takes no who or turns.")
    if rule.range and rule.drm is None:
        raise Refused("range goes with drm and roll.")
    return rule


def _who(game: Game, words: list[str]) -> dict[str, Any]:
    """The fields that say whom a rule is for: a side, a category, and groups or ids."""
    fields: dict[str, Any] = {}
    if words and words[0] in SIDES:
        fields["side"], *words = words
    if len(words) == 1 and words[0] in CATEGORIES and words[0] not in game.card.groups:
        return fields | {"category": words[0]}
    known = [*game.card.groups, *(counter.name for counter in game.counters.values())]
    for word in (each for each in words if each not in known):
        raise unknown("side, category, group or counter called", word, [*SIDES, *CATEGORIES, *known])
    return fields | {"names": tuple(words)}


def _gift(word: str) -> str:
    return next((trait for trait in TRAITS if fold(trait) == fold(word)), None) or _marker(word).value


def _marker(word: str) -> Marker:
    if (marker := read_marker(word)) in _NOT_GIVEN:
        raise Refused(f"A special rule cannot give {marker}. Use a group's hip or ?, or [[supplies]].")
    return marker


def _failure(check: str, fail: str) -> Marker:
    read_choice(check, "check", ["tc"])
    if "infantry" not in (marker := _marker(fail)).bearers:
        raise Refused(f"The {marker} marker does not go on Infantry.")
    return marker


def _forbidden(words: list[str]) -> Iterator[str]:
    """Each order that these words forbid: a command, an option, or a command with one of its options."""
    actions = {verb: each.options() for verb, each in COMMANDS.items() if issubclass(each, Action)}
    options = {name for each in actions.values() for name in each}
    while words:
        word, *words = words
        if word in _ORDERS:
            yield _ORDERS[word]
            continue
        if word not in actions and word.partition(":")[0] not in options:
            raise unknown("command or option", word, [*actions, *options])
        if word in ("next", "pass", "resume"):
            raise Refused(f"The game could not go on without {quoted(word)}.")
        option = words[0].partition(":")[0] if words else ""
        its_own = option in actions.get(word, ()) and option not in actions
        yield f"{word} {words.pop(0)}" if its_own else word
