"""Leaving a Close Combat on an Original 2 or 12 (A11.22).

The choice is made beforehand, so that nobody is waited for in the midst of a fight.
"""

from collections.abc import Iterator, Sequence

from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.withdrawal import cannot_leave_for, enemies_in, withdraw
from rules.morale.left_out import has_a_player
from rules.units.counters import Counter, Infantry, Unit
from rules.units.markers import Marker


def cannot_infiltrate(game: Game, unit: Unit, location: Location) -> Iterator[Refusal]:
    if not game.battle:
        yield impossible(f"On an own board, {code('put')} a unit where it Infiltrates to.", "A11.22")
    elif not isinstance(unit, Infantry) or unit.holder or not enemies_in(game, unit.location, unit):
        yield impossible(f"Only Infantry that is on foot in a CC Infiltrates, and {unit} is not.", "A11.22")
    else:
        yield from cannot_leave_for(game, unit, location)


def infiltrate(play: Play, roll: Roll, attackers: Sequence[Counter], defenders: Sequence[Counter]) -> None:
    """Withdraws those whom the DR lets go, and who have named a hex."""
    if not play.game.battle or play.game.phase != "CCPh":
        return
    lucky = (play.get(each) for each in {2: attackers, 12: defenders}.get(roll.total, ()))
    free = [
        unit
        for unit in lucky
        if isinstance(unit, Infantry) and not unit.has(Marker.PINNED, Marker.BERSERK, Marker.DISRUPTED)
    ]
    for unit in free:
        if name := unit.activity.infiltrates_to:
            withdraw(play, unit, Location.named(name), "A11.22")
    staying = [unit for unit in free if not unit.activity.infiltrates_to and has_a_player(play, unit.side)]
    if staying and enemies_in(play.game, staying[0].location, staying[0]):
        text = f"That Original {roll.total} would let {series(staying)} leave the fight"
        play.say(staying, f"{text}, had a {code('cc')} named a hex with {code('infiltrate:')}.", "A11.22", kind="idle")
