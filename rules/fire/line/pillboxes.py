"""What may fire out of a pillbox, and what can harm those within (B30.113, B30.2)."""

from collections.abc import Iterator

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fortifications.occupancy import fortification_in
from rules.fortifications.pillboxes import within_the_arc
from rules.fortifications.types import PILLBOX
from rules.units.counters import Counter, Gun, Unit, Weapon
from rules.units.weapons import model_of, mortar_figures


def kept_in_by_a_pillbox(game: Game, firer: Counter, target: Location, mover: Unit | None) -> Iterator[Refusal]:
    """Refuses a mortar in a pillbox, and fire at its own hex, unless a mover is crossing a side of its CA."""
    if not firer.in_pillbox or not (box := fortification_in(game, firer.hex, PILLBOX)):
        return
    if (isinstance(firer, Gun) and firer.figures.mortar) or (isinstance(firer, Weapon) and mortar_figures(firer)):
        yield forbidden(f"No mortar can fire from inside {box}.", "B30.2")
    if isinstance(firer, Weapon) and model_of(firer) == "DC":
        if target != Location(box.hex):
            yield forbidden(f"From inside {box}, a DC is thrown only into its own hex.", "B30.31")
        return
    came_from = mover.path[-2] if mover and mover.path[1:] else OFF
    if target.hex == box.hex and (came_from == OFF or not within_the_arc(game, box, came_from)):
        yield forbidden(
            f"From inside {box}, fire at its own hex is only at a unit that comes in by its front.", "B30.2"
        )


def proof_against_small_arms(game: Game, firer: Counter, target: Location) -> Iterator[Refusal]:
    box = fortification_in(game, target.hex, PILLBOX) if target.pillbox else None
    if box and not within_the_arc(game, box, firer.hex):
        yield forbidden(f"Small arms and MG reach into {box} only from within its Covered Arc.", "B30.113")
