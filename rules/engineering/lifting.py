"""Lifting A-T mines that lie on top of a paved road or a bridge (B28.53)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fortifications.types import AT_MINES
from rules.movement.portage import mf_left
from rules.sight.discovery import step_into_view
from rules.units.counters import Fortification, Infantry
from rules.units.markers import Marker


def cannot_lift(game: Game, party: Sequence[Infantry], mines: Fortification) -> Iterator[Refusal]:
    first, left = party[0], mf_left(game, party)
    yield from game.wrong_phase(f"{first} may lift mines", first.side, ("MPh",), "B28.53")
    if first.location != mines.location:
        yield impossible(f"{first} is not at {mines}.", "B28.53")
    for unit in party:
        did = unit.activity
        if did.move_over or did.minimum_move or unit.has(Marker.PREP_FIRE) or left[unit.serial] < 1 + did.assault:
            yield forbidden(f"Lifting mines takes 1 MF, which {unit} cannot spend.", "B28.53")
        elif did.clearing == mines.serial:
            yield impossible(f"{unit} has lifted {mines} already.", "B28.53")


def lift(play: Play, party: Sequence[Infantry], mines: Fortification) -> None:
    """Spends the MF, as a step of the party's move."""
    stack = min(unit.serial for unit in party)
    for unit in party:
        did = play[unit].activity
        spent = {"mf_spent": did.mf_spent + 1, "mf_here": 1, "off_road": True, "path": did.path or (unit.hex,)}
        step_into_view(play, play.record(unit, clearing=mines.serial, moving=True, stack=stack, **spent))
    party = [play[unit] for unit in party]
    text = f"Lifting {mines} takes 1 MF of {series(party)}. The mines go as this MPh ends, unless fire stops the work."
    play.say([*party, mines], text, "B28.53", outcome=became(party, "clearing", str(mines)))
    play.emit(Walked(party[0]))


def take_lifted_mines_away(play: Play) -> None:
    """Removes the mines that were lifted in this MPh by a unit that was neither pinned nor broken at them."""
    for unit in play.game.every(Infantry, play.game.side):
        mines = play.game.counters.get(unit.activity.clearing or 0)
        if not (mines and mines.type == AT_MINES):
            continue
        if not (unit.hex == mines.hex and unit.has(Marker.PINNED, Marker.BROKEN)):
            play.remove(mines)
            play.say(mines, f"The A-T mines in {mines.hex} are lifted.", "B28.53")
