"""What follows when a unit goes berserk, and what calms it (A15.4, A15.41, A15.42, A15.46)."""

from collections.abc import Iterable

from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.events import Lost, Marked, Unmarked, WentBerserk
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.morale.checks import roll_against_morale
from rules.morale.drm import CheckContext
from rules.morale.leadership import can_reach_to_lead, leadership_over
from rules.morale.traits import free_of_heat_of_battle, is_commissar
from rules.sight.enemies import enemy_locations_in_sight, known_enemies
from rules.units.counters import Counter, Infantry, Unit
from rules.units.markers import Marker
from rules.units.serial import LastingSerial


def go_berserk(play: Play, event: Marked) -> None:
    """Rallies a unit that goes berserk, takes off any Pin, CX or TI, and notes its target (A15.4, A15.42).

    A Commissar takes those with him along (A25.223).
    """
    unit = play.get(event.counter)
    if event.marker is not Marker.BERSERK or not (isinstance(unit, Infantry) and play.game.battle):
        return
    play.unmark(unit, Marker.BROKEN, Marker.DM, Marker.DISRUPTED, Marker.PINNED, Marker.CX, Marker.TI)
    if play.game.phase != "setup":
        in_sight = enemy_locations_in_sight(play.game, unit.side, unit.location)
        unit = play.change(play.reveal(unit), charging=next(iter(in_sight), None))
    for other in play.game.at(unit.location, Infantry) if is_commissar(unit) else ():
        led = can_reach_to_lead(play.game, unit, other) and leadership_over(unit, other, battle=True) is not None
        if led and not free_of_heat_of_battle(play[other]):
            play.say([unit, other], f"{other} goes berserk with {unit}.", "A25.223", outcome=became(other, "berserk"))
            play.mark(other, Marker.BERSERK)


def forget_the_target(play: Play, event: Unmarked) -> None:
    if event.marker is Marker.BERSERK and isinstance(unit := play.get(event.counter), Infantry):
        play.change(unit, charging=None)


def call_on_his_men(play: Play, event: WentBerserk) -> None:
    play.queue(BerserkChecks(event.counter.serial))


class BerserkChecks(Step, frozen=True):
    """The task checks by which a berserk leader takes those in his Location with him (A15.41)."""

    name = "berserk-checks"
    leader: LastingSerial

    def resolve(self, play: Play) -> None:
        if not isinstance(man := play.game.counters.get(self.leader), Infantry):
            return
        friends = (each for each in play.game.at(man.location, Infantry) if each.side == man.side and each != man)
        for unit in [] if is_commissar(man) else [each for each in friends if not free_of_heat_of_battle(each)]:
            check = roll_against_morale(play, CheckContext(RollKind.TC, play.game, [unit], leaders=[man]))
            if check.over > 0:
                play.say(unit, f"{check.sums} It does not follow {man}.", "A15.41", kind="idle")
            else:
                text = f"{check.sums} It goes {bold('berserk')} with {man}."
                play.say(play.mark(unit, Marker.BERSERK), text, "A15.41", outcome=became(unit, "berserk"))
        play.mark(man, Marker.BERSERK)


def calm_down(play: Play, unit: Infantry, why: str) -> None:
    text = f"With {why}, {unit} is berserk no more."
    play.say(play.unmark(unit, Marker.BERSERK), text, "A15.46", outcome=became(unit, "calmed"))


def calm_the_victors(play: Play, attackers: Iterable[Counter]) -> None:
    """Calms the berserk whose attack has eliminated an enemy, if no Known one is left with them (A15.46)."""
    for unit in (play.get(each) for each in attackers):
        if isinstance(unit, Infantry) and unit.has(Marker.BERSERK) and not _faces_an_enemy(play.game, unit):
            calm_down(play, unit, "no enemy left")


def _faces_an_enemy(game: Game, unit: Infantry) -> bool:
    return any(each.location == unit.location for each in known_enemies(game, unit.side))


def calm_after_advancing_fire(play: Play, event: Lost) -> None:
    """Calms those whose Advancing Fire has eliminated the last Known enemy in their own Location (A15.46)."""
    game, fallen = play.game, event.counter
    if not (game.battle and game.phase == "AFPh" and isinstance(fallen, Unit) and fallen.side != game.side):
        return
    for unit in game.at(fallen.location, Infantry):
        if any((each.phase, each.at) == ("AFPh", unit.hex) for each in unit.activity.volleys):
            calm_the_victors(play, [unit])
