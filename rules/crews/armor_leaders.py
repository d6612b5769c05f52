"""Armor leaders, and the quasi-leader of an Inexperienced crew (D3.4)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from rules.core.modifiers import Cause, Modifier
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.text import quoted, series
from rules.engine.drm import RollContext
from rules.engine.events import Marked, Rolled
from rules.engine.game import Game
from rules.engine.options import Scope, Text
from rules.engine.play import Play
from rules.units.armor_leaders import GRADES, INEXPERIENCED, leadership_of
from rules.units.counters import Counter, Vehicle
from rules.units.markers import Marker

NO_LEADER = "none"
# He has a part in every roll of these kinds that his vehicle makes. A shot or an overrun calls `show_leader` itself.
_ALWAYS_HIS = MORALE_CHECKS | TASK_CHECKS | {RollKind.CC, RollKind.BOG_REMOVAL, RollKind.HD_MANEUVER}


class _Grade(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        if word.lower() not in (*GRADES, NO_LEADER):
            raise Refused(impossible(f"An armor leader is a {series(GRADES, 'or')}, and not {quoted(word)}.", "D3.4"))
        return word.lower()

    def offers(self, scope: Scope) -> Iterable[str]:
        return GRADES


Leader = Annotated[str | None, _Grade("A vehicle's armor leader, like 9-1, or 6+1 for an Inexperienced crew")]


def cannot_be_led(game: Game, counter: Counter, grade: str) -> Iterator[Refusal]:
    if not game.battle and game.phase != "setup":
        yield impossible("Armor leaders are for battles. On an own board, add his DRM to the shot yourself.", "D3.4")
    elif not isinstance(counter, Vehicle) or not counter.figures.has_crew:
        yield impossible(f"Only a vehicle with a crew has an armor leader, and not the {counter.type}.", "D3.4")
    elif grade not in (INEXPERIENCED, NO_LEADER) and not counter.armored:
        yield impossible(f"Only an AFV has an armor leader, and the {counter.type} is unarmored.", "D3.41")


def assign_leader(play: Play, vehicle: Vehicle, grade: str) -> None:
    """Notes the vehicle's leader on its side's own record (D3.41)."""
    play.set(keeps_a_record=play.game.keeps_a_record | {vehicle.side})
    play.change(vehicle, leader=None if grade == NO_LEADER else grade, leader_shown=False)
    what = {NO_LEADER: "no armor leader", INEXPERIENCED: "an Inexperienced crew"}.get(grade, f"a {grade} armor leader")
    play.confide(vehicle.side, f"{play[vehicle]} has {what}. The enemy is not told.", "D3.41")


def leadership(vehicle: Counter | None) -> Iterator[Modifier]:
    """The DRM of the vehicle's armor leader, for a roll that he may modify (D3.44, D3.45)."""
    if isinstance(vehicle, Vehicle) and vehicle.leader:
        raw = vehicle.leader == INEXPERIENCED
        why, rule = ("an Inexperienced crew", "D3.45") if raw else (f"its {vehicle.leader} armor leader", "D3.44")
        yield Modifier(leadership_of(vehicle.leader), why, rule, Cause.ARMOR_LEADER)


def armor_leader(roll: RollContext) -> Iterator[Modifier]:
    return leadership(next(iter(roll.actors), None))


def has_a_secret_leader(counter: Counter) -> bool:
    return isinstance(counter, Vehicle) and bool(counter.leader) and not counter.leader_shown


def show_leader(play: Play, counters: Iterable[Counter], modifiers: Iterable[Modifier] | None = None) -> None:
    """Lets the enemy know of these vehicles' leaders, unless `modifiers` show that none had a part in the roll."""
    for vehicle in filter(has_a_secret_leader, filter(None, map(play.get, counters))):
        if modifiers is None or any(each.cause is Cause.ARMOR_LEADER for each in modifiers):
            play.change(vehicle, leader_shown=True)


def show_leader_by_a_roll(play: Play, event: Rolled) -> None:
    if play.game.keeps_a_record and event.kind in _ALWAYS_HIS:
        show_leader(play, [each for each in event.about[:1] if each.side == event.roll.side and not each.hidden])


def is_lost_by(event: Marked) -> bool:
    """Whether the marker costs the vehicle its leader. A Recall spares an Inexperienced crew's (D5.341)."""
    vehicle = event.counter
    if not isinstance(vehicle, Vehicle) or not vehicle.leader:
        return False
    return event.marker is Marker.ABANDONED or (event.marker is Marker.RECALLED and vehicle.leader != INEXPERIENCED)


def lose_leader(play: Play, event: Marked) -> None:
    """Takes a lost leader off the record. He has been told of as his VP were counted."""
    if is_lost_by(event) and isinstance(vehicle := play.get(event.counter), Vehicle) and vehicle.leader:
        play.change(vehicle, leader=None, leader_shown=False)
