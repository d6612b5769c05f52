"""The markers and traits that special rules give, for as long as each rule holds."""

from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.scenario import SpecialRule
from rules.engine.special_rules import holds_for, special_rules_of
from rules.setup.putting import start_short
from rules.units.counters import Armed, Counter, Infantry, Vehicle, Weapon
from rules.units.markers import Marker

_ON_FOOT = ("assault-fire", "no-cower", "inexperienced")
TRAITS = ("shortage", "elite", *_ON_FOOT)
# These say what a unit is. Any other marker says how it begins, and is not given to a counter that comes later.
_LASTING = (*TRAITS, Marker.STEALTHY, Marker.LAX, Marker.FANATIC)


def give_gifts(play: Play) -> None:
    if rules := _giving(play.game):
        for counter in list(play.game.counters.values()):
            _bring_up_to_date(play, counter, rules)


def give_gifts_on_entering(play: Play, event: Entered) -> None:
    if event.counter in play and (rules := _giving(play.game)):
        for counter in (event.counter, *play.carried(event.counter)):
            _bring_up_to_date(play, play[counter], rules)


def _giving(game: Game) -> list[SpecialRule]:
    return [rule for _, rule in special_rules_of(game) if rule.gives or rule.crew_morale]


def _bring_up_to_date(play: Play, counter: Counter, rules: list[SpecialRule]) -> None:
    game = play.game
    holding = [rule for rule in rules if holds_for(game, rule, counter)]
    morale = next((rule.crew_morale for rule in reversed(holding) if rule.crew_morale), None)
    if isinstance(counter, Vehicle) and counter.crew_morale != morale:
        play.change(counter, crew_morale=morale)
    due = {
        gift
        for rule in holding
        for gift in rule.gives
        if gift in (*counter.given, *_LASTING) or game.phase == "setup" or rule.area or rule.turns
    }
    for gift in sorted(counter.given - due):
        _set(play, counter, gift, on=False)
    for gift in sorted(due - counter.given):
        if _may_have(counter, gift) and not _has_of_its_own(counter, gift):
            _set(play, counter, gift, on=True)


def _may_have(counter: Counter, gift: str) -> bool:
    if gift not in TRAITS:
        return counter.kind in Marker(gift).bearers
    return isinstance(
        counter, Infantry if gift in _ON_FOOT else Armed if gift == "elite" else Armed | Infantry | Weapon
    )


def _has_of_its_own(counter: Counter, gift: str) -> bool:
    """Whether the counter has the gift by other means, and so keeps it when the rule lapses."""
    if gift not in TRAITS:
        return bool(counter.has(Marker(gift)))
    return gift not in _ON_FOOT and bool(getattr(counter, gift))


def _set(play: Play, counter: Counter, gift: str, *, on: bool) -> None:
    given = play[counter].given
    play.change(counter, given=given | {gift} if on else given - {gift})
    if gift not in TRAITS:
        (play.mark if on else play.unmark)(counter, Marker(gift))
    elif gift not in _ON_FOOT:
        counter = play.change(counter, **{gift: on})
        if gift == "shortage" and isinstance(counter, Vehicle) and counter.figures.known.circled:
            start_short(play, counter)
