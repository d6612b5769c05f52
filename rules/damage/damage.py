"""What a result does to its target, whatever attack it came from."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules.core.dice import select_at_random
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, series
from rules.crews.harm import immobilize, stun
from rules.damage.tables import VehicleResult, effect_on
from rules.engine.events import Burned
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.crews import check_for_shock, check_immobilization
from rules.units.counters import Counter, Dump, Target, Vehicle, Wreck
from rules.units.figures import TO_BE_WRECKED
from rules.units.markers import Marker
from rules.wrecks.creation import lose_all_aboard, set_alight, wreck

C = TypeVar("C", bound=Counter)


def unassailable(game: Game, target: Counter, *, survival: bool = True) -> Iterator[Refusal]:
    if target.has(Marker.BURNING):
        yield impossible(f"{target} is burning already; only a wreck that is not can be attacked.", "D10.1")
    if isinstance(target, Wreck):
        target.figures.need("armor", "cs_kind")
    elif isinstance(target, Vehicle):
        target.figures.need(*figures_to_kill(game, target, survival=survival))


def figures_to_kill(game: Game, vehicle: Vehicle, *, survival: bool = True) -> tuple[str, ...]:
    """The figures that the worst result would need."""
    if survival and vehicle.figures.lacks("cs"):
        crewless = vehicle.figures.known.cs_kind == "passengers"
        if not crewless or game.passengers(vehicle):
            return (*TO_BE_WRECKED, "cs")
    return TO_BE_WRECKED


def inflict(play: Play, target: Target, result: VehicleResult, *, in_cc: bool = False, checks: bool = False) -> None:
    """Applies a result to its target.

    With `checks` the bot rolls any task check that follows, and otherwise leaves that to the players.
    """
    target = play[target]
    felt = effect_on(target, result)
    if felt in ("burn", "eliminated"):
        destroy(play, target, burn=felt == "burn", survival=not in_cc)
    elif result == "none":
        return
    elif isinstance(target, Wreck):
        play.say(target, f"But {target} is a wreck already, and only fire can change it.", "D10.1")
    elif isinstance(target, Dump):
        play.say(target, f"That does nothing to {target}, a dump.", "E10.6")
    elif result == "immobilized":
        immobilize(play, target, remind=not (in_cc or checks))
        if checks and not target.has(Marker.IMMOBILIZED):
            check_immobilization(play, target)
    elif target.has(Marker.ABANDONED) and not (play.game.battle and result in ("shocked", "possible-shock")):
        # In a battle an abandoned AFV is shocked like any other (C7.41, C7.42).
        play.say(target, f"There is no crew in {target} to feel it.")
    elif result == "shocked":
        play.mark(target, Marker.SHOCKED)
    elif result == "stunned":
        stun(play, target)
    elif checks:
        check_for_shock(play, target)
    else:
        mark = code(f"mark {play.game.label(target)} shocked")
        play.leave_to_players(target, f"the crew of {target} takes a task check. If it fails, {mark}.", "C7.41", "C7.7")


def destroy(play: Play, target: Target, *, burn: bool, survival: bool = True) -> None:
    """Eliminates a vehicle or dump, or sets a wreck alight."""
    target = play[target]
    if isinstance(target, Wreck):
        set_alight(play, target)
    elif target.supply and burn:  # E10.5
        target = play.reveal(target)
        if isinstance(target, Vehicle):
            lose_all_aboard(play, target)
        play.remove(target)
        play.emit(Burned(target))
    elif isinstance(target, Dump):
        play.remove(target)
        play.say(target, f"{target} is destroyed, without exploding.", "E10.6")
    else:
        wreck(play, target, burn=burn, survival=survival)


def select_victims(
    play: Play, targets: Sequence[C], most: int, roller: Counter, *, against: bool, rule: str = "A7.308"
) -> list[C]:
    """The targets that an attack affects, where it can affect only so many. The hidden ones roll in secret.

    If they are too many, each gets a dr, and the highest are chosen, with all that tie with them (A.9).
    """
    selection = select_at_random(targets, lambda each: play.dice(roller, against=against, about=each), most)
    rolled, chosen = selection.rolled, selection.chosen
    if seen := [(each, roll) for each, roll in rolled if not each.hidden]:
        rolls = ", ".join(f"{each} {roll}" for each, roll in seen)
        named = [each for each in chosen if not each.hidden]
        outcome = f"so {series(named)}" if named else f"it spares {series(each for each, _ in seen)}"
        play.announce(f"It can affect {most} of them. Random Selection: {rolls}; {outcome}.", rule, "A.9")
    for each, roll in rolled:
        if each.hidden:
            play.say(each, f"Random Selection: {each} {roll}, {'chosen' if each in chosen else 'spared'}.", "A.9")
    return chosen
