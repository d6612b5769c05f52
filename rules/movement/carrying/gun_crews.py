"""Who may hook up, limber or push a Gun (C10.111)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.engine.game import Game
from rules.fortifications.occupancy import shelter_of
from rules.units.counters import Gun, Infantry
from rules.units.markers import FIRE_MARKERS, PINNED_OR_NOT_IN_GOOD_ORDER, Marker
from rules.units.personnel import MMC


def only_in_a_battle(game: Game, what: str) -> Iterator[Refusal]:
    if not game.battle:
        yield not_built(f"{what} on an own board", f"{code('put')} moves a Gun, with its crew.", "C10.1")


def cannot_serve(gun: Gun, crew: Infantry | None) -> Iterator[Refusal]:
    """Refuses a unit that cannot handle the Gun."""
    if not crew:
        yield impossible(f"Nobody mans {gun}. {code('give')} it to a crew first.", "C10.111")
    elif crew.type not in MMC:
        yield forbidden(f"It takes a crew, a HS, a squad or five SMC to handle {gun}, and not {crew} alone.", "C10.111")
    elif state := crew.has(*PINNED_OR_NOT_IN_GOOD_ORDER):
        yield forbidden(f"{crew} is marked {state}, so it cannot handle {gun}.", "C10.111")


def has_fired(counter: Gun | Infantry) -> bool:
    shots = counter.activity.shots if isinstance(counter, Gun) else counter.activity.volleys
    return bool(shots or counter.has(*FIRE_MARKERS, Marker.OPPORTUNITY))


def never_moves(game: Game, gun: Gun) -> Iterator[Refusal]:
    """Refuses to move a Gun that stays where it set up."""
    if gun.figures.known.no_movement:
        yield forbidden(f"{gun} is NM or RFNM, so it stays as it began.", "C10.25", "C10.26")
    if gun.floor:
        yield impossible(f"{gun} cannot be moved from its upper floor.", "B23.93")
    if fort := shelter_of(game, gun):
        yield forbidden(f"{gun} cannot be brought out of {fort}.", "C10.3", "B27.1")
