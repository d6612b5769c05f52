"""Withdrawing from Melee, or from an Ambush (A11.2, A11.41)."""

from collections.abc import Iterator

from rules.artillery.entering import brave_blast
from rules.board.location import Location
from rules.concealment.detection import detect
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import enemy_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.fortifications.occupancy import wire_under
from rules.melee.ambush import ambush_possible
from rules.melee.forces import fighters, manned_vehicles
from rules.melee.pillboxes import is_besieged
from rules.melee.progress import ambusher_in
from rules.morale.casualties import kill
from rules.movement.costs import ablaze
from rules.movement.infantry.advancing import HARD_GOING
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.obstructed import get_clear_of_mines
from rules.movement.infantry.sheltering import settle, spot_of, steps_to
from rules.rally_rout.excess_portage import drop_the_excess
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker


def enemies_in(game: Game, location: Location, unit: Infantry) -> list[Unit]:
    enemy = enemy_of(unit.side)
    return [
        *(each for each in game.at(location, Infantry) if each.side == enemy),
        *manned_vehicles(game, location, enemy),
    ]


def _known_enemy_in(game: Game, location: Location, unit: Infantry) -> bool:
    return any(not each.hidden for each in enemies_in(game, location, unit))


def cannot_withdraw(game: Game, unit: Infantry, location: Location) -> Iterator[Refusal]:
    may_ambush = ambush_possible(game, unit.location) or ambusher_in(game, unit.location) == unit.side
    if not (unit.has(Marker.MELEE) or may_ambush):
        yield impossible(f"{unit} is not in Melee, and has no chance of an Ambush.", "A11.2")
    yield from cannot_leave_for(game, unit, location)


def cannot_leave_for(game: Game, unit: Infantry, location: Location) -> Iterator[Refusal]:
    if unit.holder:
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}, and leaves only with it.", "A11.71")
    if state := unit.has(Marker.PINNED, Marker.DISRUPTED, Marker.BERSERK):
        yield forbidden(f"{unit} is {state}, so it cannot withdraw.", "A11.2")
    if location not in game.locations_around(unit.location):
        yield impossible(f"{location} is not next to {unit}.", "A11.2")
        return
    if wire := wire_under(game, unit):
        yield forbidden(f"{unit} is on {wire}, and cannot get off it in this phase.", "B26.4")
    if location.pillbox or is_besieged(game, unit):
        yield forbidden("With the enemy outside, nobody withdraws into a pillbox or out of one.", "B30.42", "B30.6")
        return
    if _known_enemy_in(game, location, unit):
        yield impossible(f"The enemy is in {location}.", "A11.2")
    yield from ablaze(game, location)
    if game.barred(unit.hex, location.hex) or (
        game.battle and any(Footstep(game, unit, unit.location, location).refusals())
    ):
        yield forbidden(f"{location} is not Accessible from {unit.location}.", "A11.2")


def ways_to_withdraw(game: Game, unit: Infantry) -> list[Location]:
    """The Locations that the unit may withdraw to: those with the fewest known enemies beside them first, then the best
    cover.
    """

    def danger(location: Location) -> tuple[int, int]:
        beside = sum(_known_enemy_in(game, each, unit) for each in game.locations_around(location))
        return beside, -game.terrain_at(location.hex).tem

    around = game.locations_around(unit.location)
    return sorted((location for location in around if not any(cannot_withdraw(game, unit, location))), key=danger)


def must_withdraw(unit: Infantry) -> bool:
    """Whether the unit must try to withdraw from Melee (A11.16)."""
    return bool(unit.has(Marker.BROKEN) and unit.has(Marker.MELEE))


def declared_withdrawals(game: Game) -> dict[int, Location]:
    return {serial: Location.named(each.withdraw) for each in game.declared if each.withdraw for serial in each.units}


def leaving_melee(game: Game, location: Location) -> dict[int, Location]:
    """Where each unit that withdraws from this Melee is bound, by serial.

    The bot chooses for the broken who have not.
    """
    declared, bound = declared_withdrawals(game), {}
    for unit in (*fighters(game, location, game.side), *fighters(game, location, game.defender)):
        if unit.has(Marker.MELEE) and unit.serial in declared:
            bound[unit.serial] = declared[unit.serial]
        elif must_withdraw(unit) and (ways := ways_to_withdraw(game, unit)):
            contested = {
                bound.get(each.serial) or declared.get(each.serial)
                for each in fighters(game, location, enemy_of(unit.side))
            }
            bound[unit.serial] = min(ways, key=contested.__contains__)
    return bound


def withdraw(play: Play, unit: Infantry, location: Location, rule: str) -> None:
    game, unit = play.game, play[unit]
    if location not in game.locations_around(unit.location) or _known_enemy_in(game, location, unit):
        play.say(unit, f"{unit} can no longer withdraw to {location}, and stays.", rule)
        return
    play.say(unit, f"{unit} withdraws to {location}.", rule)
    drop_the_excess(play, unit, "A11.21")
    step = steps_to(game, [unit], spot_of(game, unit), location)[-1]
    if not _gets_out(play, unit, step):
        return
    before = play[unit]
    trapped = detect(play, [unit], location, enemies_in(game, location, unit))
    enter(play, play.shift(play.unmark(unit, Marker.MELEE), location), location)
    settle(play, unit, step.into)
    step_into_view(play, unit)
    if trapped:
        play.say(unit, f"{unit} has run into an enemy that it did not know of.", "A11.21")
        kill(play, unit, "A11.21")
    elif game.battle and not unit.has(Marker.BROKEN) and Footstep(game, unit, unit.location, location).mf >= HARD_GOING:
        play.say(play.mark(unit, Marker.CX), f"That makes {unit} CX.", "A11.21")
    brave_blast(play, [before])
    if unit in play and not step.by_trench:
        brave_mines(play, [unit], step.origin, "enter")


def _gets_out(play: Play, unit: Infantry, step: Footstep) -> bool:
    """Resolves any mines in the hex that the unit leaves. They stop one that they break or pin (B28.411, B28.412)."""
    unharmed = get_clear_of_mines(play, [unit], step, brave_mines)
    return bool(unharmed) or (unit in play and bool(unit.has(Marker.BROKEN)))
