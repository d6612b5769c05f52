"""Gaining a "?" as a Player Turn ends (A12.121, A12.122)."""

from collections.abc import Sequence
from typing import Literal

from rules.board.layout import OFF
from rules.concealment.drm import CONCEALMENT_DRM
from rules.core.modifiers import in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import SIDES
from rules.core.text import some
from rules.engine.drm import RollContext, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.sight.concealment import ANY_RANGE, is_concealment_terrain, leading_counter
from rules.sight.lookouts import NEAR, in_good_order, those_who_see, unbroken_enemies
from rules.units.counters import Counter, Gun, Infantry, Unit, Vehicle
from rules.units.markers import SHAKEN, Marker

HIGHEST_DR = 5
Gain = Literal["never", "by-a-dr", "surely"]


def gives_concealment(game: Game) -> bool:
    """Whether the bot gives units a "?". It does in a battle, but not in one that teaches by lessons."""
    return game.battle and not (game.scenario and game.scenario.lessons)


def could_gain(game: Game, counter: Counter) -> bool:
    """Whether the counter is a Known unit in Good Order, or a Gun that has one to man it (A12.12)."""
    if counter.hidden or leading_counter(game, counter).serial != counter.serial:
        return False
    if isinstance(counter, Vehicle):
        fit = not counter.has(Marker.ABANDONED, Marker.BERSERK, Marker.MELEE, *SHAKEN)
        return fit and not any(each.has(Marker.BROKEN) for each in game.passengers(counter))
    unit = game.user_of(counter) if isinstance(counter, Gun) else counter
    return isinstance(unit, Infantry) and in_good_order(game, unit)


def gain_by_the_table(game: Game, counter: Counter, enemies: Sequence[Unit]) -> Gain:
    """What the Concealment Table gives a unit that could gain a "?" (Cases I, J and K)."""
    covered = is_concealment_terrain(game, counter.location)
    if nearest := next(those_who_see(game, enemies, counter, ANY_RANGE), None):
        far = game.map.range(nearest.hex, counter.hex) > NEAR
        return "by-a-dr" if far and covered and isinstance(counter, Infantry) else "never"
    near = any(game.map.range(each.hex, counter.hex) <= NEAR for each in enemies)
    return "by-a-dr" if near and not covered else "surely"


def gain_concealment(play: Play) -> list[Step]:
    return [GainConcealment()] if gives_concealment(play.game) else []


class GainConcealment(Step, frozen=True):
    """The ATTACKER's units gain what "?" they can, each with its own dr if it needs one."""

    name = "gain-concealment"

    def resolve(self, play: Play) -> None:
        game = play.game
        enemies, gaining = unbroken_enemies(game, game.side), []
        for counter in game.every(Counter, game.side):
            if counter.hex != OFF and could_gain(game, counter):
                gain = gain_by_the_table(game, counter, enemies)
                if gain == "surely" or (gain == "by-a-dr" and _passes_its_dr(play, counter)):
                    gaining.append(counter)
        tell_of_gain(play, gaining, "A12.121")
        for counter in gaining:
            play.conceal(game.holder_or_self(counter))


def _passes_its_dr(play: Play, counter: Counter) -> bool:
    """Rolls the Concealment dr. Beside any "?" its drm are private, for they would tell whether that hides a leader."""
    modifiers = gather(CONCEALMENT_DRM, RollContext(RollKind.CONCEALMENT, play.game, [counter]))
    roll = play.dice(counter)(RollKind.CONCEALMENT, 1)
    passes = roll.total + total(modifiers) <= HIGHEST_DR
    sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}, against {HIGHEST_DR}"
    opening, verdict = f"Concealment for {counter}", f"It {'passes' if passes else 'fails'}."
    beside = [each for each in play.game.stack(counter.location) if each.concealed and each.side == counter.side]
    text, otherwise = f"{opening}: {sums}. {verdict}", f"{opening}: {roll}. {verdict}" if beside else ""
    play.say([counter, *beside], text, "A12.122", otherwise=otherwise, kind="idle")
    return passes


def tell_of_gain(play: Play, counters: Sequence[Counter], rule: str) -> None:
    """Tells everyone which Known units are about to go under a "?"."""
    for side in SIDES:
        if own := [each for each in counters if each.side == side]:
            play.announce(f'{some(own)} {"go" if own[1:] else "goes"} under a "?".', rule)
