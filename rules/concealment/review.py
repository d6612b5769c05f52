"""What costs a counter its "?" by its state alone, whichever rule brought that about (A12.121)."""

from collections.abc import Callable
from functools import cache, partial

from rules.board.layout import OFF
from rules.core.sides import Side
from rules.engine.command import Action
from rules.engine.events import CounterEvent, Marked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.sight.concealment import Case, is_concealment_terrain, is_emplaced, lose_concealment, nearest_lookout
from rules.sight.lookouts import Lookouts
from rules.units.counters import (
    Counter,
    Dummy,
    Dump,
    Gun,
    Infantry,
    Prisoner,
    Vehicle,
    Weapon,
    Wreck,
    carrier_of,
    holder_of,
)
from rules.units.markers import Marker


def give_away(play: Play, action: Action) -> None:
    """Applies Case C to the units that take an action (A12.141). On an own board a hidden unit is left as it is.

    A unit that uses HIP goes under a "?" before it moves (A12.32).
    """
    game = play.game
    if game.battle and game.phase in ("MPh", "APh"):
        for mover in (each for each in action.movers(game) if each.side == game.side):
            if not isinstance(game.gun_or_self(mover), Gun):  # A crew first leaves its Gun, which stays hidden.
                come_out_of_hiding(play, mover, "A12.32")
    for counter in action.gives_away():
        if counter.concealed or play.game.battle:
            lose_concealment(play, counter, Case.C)


def reveal_the_harmed(play: Play, event: CounterEvent) -> None:
    """Reveals a unit that is Reduced or wounded, or breaks, in or out of anyone's sight (Case F)."""
    unit, harm = play.get(event.counter), getattr(event, "marker", Marker.BROKEN)
    applies = unit and (unit.concealed or play.game.battle) and play.game.phase != "setup"
    if unit and applies and harm in (Marker.BROKEN, Marker.WOUNDED):
        play.reveal(unit)


def give_away_at_work(play: Play, event: Marked) -> None:
    """Applies Case C to a unit that becomes TI, which it does only by setting to some task."""
    if event.marker is Marker.TI and play.game.battle and event.counter in play and not isinstance(event.counter, Dump):
        lose_concealment(play, event.counter)


def review_concealment(play: Play) -> None:
    """Brings each "?" into line with the position."""
    if play.game.has_concealed:
        _cover_prisoners(play)
    if not play.game.hidden or not (play.game.battle or play.game.has_concealed):
        return
    if play.game.has_concealed:
        _keep_loads_with_their_holders(play)
    lookouts = cache(partial(Lookouts, play.game))  # Revealing a counter moves nobody.
    for counter in play.game.hidden:
        if play[counter].hidden and not isinstance(counter, Dummy):
            _review(play, play[counter], lookouts)


def _cover_prisoners(play: Play) -> None:
    for prisoner in play.game.every(Prisoner):
        if (covered := play.game.holder_or_self(prisoner).concealed) != prisoner.covered:
            play.change(prisoner, covered=covered)


def _keep_loads_with_their_holders(play: Play) -> None:
    """A "?" covers all that its unit carries. A vehicle and its passengers share theirs (A12.2)."""
    for load in play.game.counters.values():
        holder = play.game.counters.get(holder_of(load) or 0)
        if not holder or isinstance(load, Prisoner) or holder.knowledge is (load := play[load]).knowledge:
            continue
        if holder.concealed and isinstance(holder, Infantry):
            play.conceal(holder)
        elif holder.concealed or load.concealed:
            play.reveal(holder if holder.hidden else load)


def _review(play: Play, counter: Counter, lookouts: Callable[[Side], Lookouts]) -> None:
    game = play.game
    if counter.concealed and (isinstance(counter, Wreck | Dump) or _lies_loose(counter)):
        play.reveal(counter)  # A12.11
    elif game.phase == "setup" or not game.battle or counter.hex == OFF:
        return
    elif (case := _case_for(game, counter)) and lookouts(counter.side).might_see(counter):
        lose_concealment(play, counter, case)


def _case_for(game: Game, counter: Counter) -> Case | None:
    """The Case of the Concealment Table that the counter's state meets, if any."""
    if counter.has(Marker.BERSERK):
        return Case.E
    if counter.has(Marker.MOTION):
        return Case.B
    return Case.E if _stands_in_the_open(game, counter) and not is_emplaced(counter) else None  # Case H reaches as far.


def _lies_loose(counter: Counter) -> bool:
    return isinstance(counter, Weapon | Gun) and not carrier_of(counter)


def _stands_in_the_open(game: Game, counter: Counter) -> bool:
    return isinstance(counter, Vehicle | Gun) and not is_concealment_terrain(game, counter.location)


def spot_hidden_guns(play: Play, event: CounterEvent | None = None) -> None:
    """Puts a "?" on each hidden Emplaced Gun that an enemy now sees outside Concealment Terrain (A12.34)."""
    game = play.game
    for gun in game.hidden if game.battle and game.phase != "setup" else ():
        in_the_open = gun.uses_hip and is_emplaced(gun) and holder_of(gun) and _stands_in_the_open(game, gun)
        if in_the_open and not (event and event.counter.side == gun.side) and nearest_lookout(play, gun):
            come_out_of_hiding(play, gun, "A12.34")


def come_out_of_hiding(play: Play, counter: Counter, rule: str) -> None:
    """Puts a counter that uses HIP under a "?", with whatever holds it (A12.31)."""
    top = play[counter]
    if not top.uses_hip:
        return
    while holder := holder_of(top):
        top = play.game.counters[holder]
    top = play.conceal(top)
    play.tested_a_secret = True
    play.say(top, f'{top} goes under a "?" in {top.location}.', rule, otherwise=f'A "?" appears in {top.location}.')
