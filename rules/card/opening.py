"""What a card asks for as play begins: the dr for the first move, and a special rule's task checks."""

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.lines import EVERYONE, Audience, Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.phases import PHASES
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.engine.play import Play
from rules.engine.scenario import SpecialRule
from rules.engine.special_rules import holds_for, special_rules_of
from rules.morale.casualties import rating
from rules.morale.checks import in_checking_order
from rules.morale.leadership import can_reach_to_lead, leader_drm, morale_level
from rules.units.counters import Dummy, Fortification, Infantry
from rules.units.markers import Marker
from rules.units.ratings import morale_of, rating_of

_AXIS_FIRST = 3  # The Axis side moves first on this dr or less.


def open_play(play: Play) -> None:
    """Does what comes between the set-up and the first RPh."""
    game = play.game
    for spare in (*game.every(Dummy), *game.every(Fortification)):
        if spare.hex == OFF and spare.group and game.card.groups[spare.group].setup:
            play.remove(spare, eliminated=False)
    if game.card.first_by_roll:
        roll = play.roll_freely(RollKind.FIRST_MOVE, 1, None, EVERYONE)
        play.set(first="axis" if roll.total <= _AXIS_FIRST else "allied")
        play.announce(f"The first move: {roll}. The {play.game.first.title()} side has it.", "A3")
    for number, rule in special_rules_of(game):
        if rule.fail:
            _take_task_checks(play, number, rule, rule.fail)


def _take_task_checks(play: Play, number: int, rule: SpecialRule, marker: Marker) -> None:
    """Rolls a rule's checks. The enemy hears only of those who fail."""
    game, passed, failed = play.game, list[Infantry](), list[Infantry]()
    on_the_map = (each for each in game.every(Infantry) if each.hex != OFF and rating_of(each, game.battle))
    for unit in in_checking_order(play, (each for each in on_the_map if holds_for(game, rule, each))):
        own_side, help = Audience(frozenset({unit.side})), _help_from(play, passed, unit)
        roll, morale = play.roll_freely(RollKind.SET_UP_TC, 2, unit.side, own_side), _morale(play, unit)
        passes = roll.total + total(help) <= morale
        sums = f"Task check for {unit}: {roll.modified(total(help))}{in_brackets(help)}, against {morale}."
        play.tell(Line(f"{sums} It {'holds' if passes else 'fails'}.", ("A10.1",), own_side, routine=passes))
        if not passes:
            play.change(unit, markers=unit.markers | {marker})
        (passed if passes else failed).append(play[unit])
    if marker is Marker.BROKEN:
        failed = [play.reveal(unit) for unit in failed]  # A12.14
    if seen := [unit for unit in failed if not unit.hidden]:
        play.announce(f"By special rule {number}, {series(seen)} will begin {marker}.", "A10.1")


def _morale(play: Play, unit: Infantry) -> int:
    return morale_level(play.game, unit, rating(play, unit))


def _help_from(play: Play, passed: list[Infantry], unit: Infantry) -> list[Modifier]:
    """The DRM of the best leader in the unit's Location who has passed. A leader needs a better one (A10.22)."""
    least = morale_of(unit, rating(play, unit)) if unit.type == "leader" else 0
    leaders = (man for man in passed if man.location == unit.location and can_reach_to_lead(play.game, man, unit))
    drms = (leader_drm(man, unit, play.game.battle) for man in leaders if morale_of(man, rating(play, man)) > least)
    return [each for each in min(filter(None, drms), key=total, default=[]) if each.value]


def take_up(play: Play) -> None:
    """Asks nothing more of the groups that were to set up or enter before the point at which play is taken up."""
    game = play.game
    now = game.turn, game.side != game.first, PHASES.index(game.phase)
    groups = game.card.groups.values()
    earlier = {each.name for each in groups if (each.turn, each.side != game.first, PHASES.index("MPh")) < now}
    if earlier:
        play.set(card=replace(game.card, earlier=frozenset(earlier)))
