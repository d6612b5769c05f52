"""What a shot does to the "?" of the vehicle or Gun that fires it (A12.14, A12.34)."""

from typing import TypeVar

from rules.concealment.review import come_out_of_hiding
from rules.core.dice import Roll
from rules.engine.play import Play
from rules.sight.concealment import Case, is_emplaced, lose_concealment, nearest_lookout
from rules.sight.lookouts import NEAR
from rules.units.counters import Armed

A = TypeVar("A", bound=Armed)
_SHOWS_NEARBY, _SHOWS_FAR_OFF = 5, 6


def lose_concealment_by_firing(play: Play, firer: A, to_hit: Roll | None) -> A:
    """Applies Case B, or to an Emplaced Gun Case G. Its `to_hit` DR is None if it fires IFE, or within its own hex."""
    game = play.game
    if not (play[firer].hidden and game.battle and is_emplaced(firer)):
        return lose_concealment(play, firer, Case.B)
    if lookout := nearest_lookout(play, play[firer]):
        shows_on = _SHOWS_NEARBY if game.map.range(lookout.hex, firer.hex) <= NEAR else _SHOWS_FAR_OFF
        if not to_hit or to_hit.faces[0] >= shows_on or firer.figures.known.gun_type == "RCL":
            return play.reveal(firer)
        come_out_of_hiding(play, firer, "A12.34")
    return play[firer]
