"""Mopping Up: securing a building without going through it (A12.153)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.buildings import building_hexes, is_rowhouse, locations_of
from rules.board.layout import Hex
from rules.board.location import Location
from rules.concealment.dummies import remove_dummies
from rules.concealment.review import come_out_of_hiding
from rules.concealment.searching import is_a_danger, risk_casualties
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series, some
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.controllers import location_controller
from rules.engine.game import Game
from rules.engine.options import Pieces, Scope
from rules.engine.play import Play
from rules.engineering.labor import cannot_work, not_fresh
from rules.fortifications.types import FORTIFIED
from rules.rally_rout.surrender import give_up
from rules.scenario.control import secure
from rules.units.counters import Counter, Dummy, Fortification, Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import MMC

REACH = 2


class MopUp(Action, verb="mop", rules="A12.153 A12.154", rolls=True):
    """Mop Up the building that your MMC are in, in their PFPh.

    They become TI. Between them they must be within two hexes of each ground floor that their side does not Control.
    Dummies are removed, and the hidden come out under a "?". If no "?" is left, the side Controls the whole building,
    and the broken enemies in it surrender.
    Rolls: the Casualty dr, if an enemy in Good Order or a minefield is there.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("The MMC that Mop Up, like sq1,sq2", own=True, rule="A12.153")]

    suggested_in = ("PFPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, first = scope.game, self.id[0]
        yield from game.wrong_phase(f"{first} may Mop Up", first.side, ("PFPh",), "A12.153")
        yield from (unable := [each for unit in self.id for each in _unable(game, unit)])
        if unable:
            return
        hexes = _building_of(game, first.hex)
        if not _locations(game, hexes)[1:] or any(unit.hex not in hexes or unit.side != first.side for unit in self.id):
            yield impossible("Mopping Up is done from inside one building of several hexes or floors.", "A12.153")
            return
        if game.army(first.side).no_quarter:
            yield forbidden("A side that gives No Quarter does not Mop Up.", "A12.153", "A20.3")
        if holding := [each for each in _enemies(game, hexes, first) if _holds_out(each)]:
            yield forbidden(f"The building still holds {some(holding)}, unbroken and in view.", "A12.153")
        if any(each.activity.mopped_up for hex in hexes for each in game.in_hex(hex, Infantry)):
            yield forbidden("That building has been Mopped Up once in this Player Turn.", "A12.153")
        far = (hex for hex in hexes if all(game.map.range(hex, unit.hex) > REACH for unit in self.id))
        if far_off := [hex for hex in far if location_controller(game, Location(hex)) != first.side]:
            yield forbidden(
                f"That leaves {some(far_off)} more than two hexes off. Name a MMC that is nearer too.", "A12.153"
            )

    def resolve(self, play: Play) -> None:
        game, first = play.game, self.id[0]
        hexes = _building_of(game, first.hex)
        party = [play.record(play.mark(unit, Marker.TI), mopped_up=True) for unit in self.id]
        play.say(party, f"Mopping Up of the building in {some(hexes)} by {series(party)}, now TI.", "A12.153")
        play.tested_a_secret = True
        enemies = _enemies(game, hexes, first)
        remove_dummies(play, [each for each in enemies if isinstance(each, Dummy)], "A12.153")
        lurking = [each for each in enemies if isinstance(each, Unit) and each.hidden and not isinstance(each, Dummy)]
        for unit in lurking:
            if play[unit].uses_hip:
                come_out_of_hiding(play, unit, "A12.153")
        if lurking:
            play.announce('A "?" is left in it, so it is not secured.', "A12.153")
        else:
            _secure(play, hexes, first)
        if any(is_a_danger(game, each) for each in enemies):
            risk_casualties(
                play, [play[unit] for unit in party], [each for each in lurking if isinstance(each, Infantry)]
            )

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Mopping Up is worth a thought where it could take prisoners, or show a "?" to be a dummy."""
        if game.battle and isinstance(counter, Infantry) and counter.type in MMC and counter.side == game.side:
            enemies = _enemies(game, _building_of(game, counter.hex), counter)
            yield from [cls((counter,))] if any(isinstance(each, Infantry) for each in enemies) else ()


def _unable(game: Game, unit: Infantry) -> Iterator[Refusal]:
    yield from cannot_work(game, [unit], "A12.153")
    yield from not_fresh([unit], "A12.153")
    yield from busy(game, unit, "A12.153")
    if state := unit.has(Marker.UNARMED, Marker.OPPORTUNITY):
        yield forbidden(f"{unit} is marked {state}, so it does not Mop Up.", "A12.153")


def _building_of(game: Game, hex: Hex) -> list[Hex]:
    """The hexes that are Mopped Up together. Each hex of a rowhouse goes by itself, and one in a Blaze is left out."""
    hexes = building_hexes(game.ground, hex)
    if hexes and is_rowhouse(game.ground, game.map.point(hex)):
        return [hex]
    return [each for each in hexes if each not in game.blazes]


def _locations(game: Game, hexes: list[Hex]) -> list[Location]:
    return [each for hex in hexes for each in locations_of(game.ground, hex)]


def _enemies(game: Game, hexes: list[Hex], unit: Infantry) -> list[Counter]:
    return [each for hex in hexes for each in game.in_hex(hex) if each.side != unit.side]


def _holds_out(enemy: Counter) -> bool:
    return isinstance(enemy, Unit) and not (enemy.hidden or enemy.has(Marker.BROKEN, Marker.ABANDONED))


def _secure(play: Play, hexes: list[Hex], first: Infantry) -> None:
    play.announce(f"It is secured, and the {first.side.title()} side Controls all of it.", "A12.153")
    for enemy in _enemies(play.game, hexes, first):
        if isinstance(enemy, Fortification) and enemy.type == FORTIFIED:
            play.reveal(enemy)
        elif isinstance(enemy, Infantry) and enemy.has(Marker.BROKEN) and not enemy.holder:
            own = (each for hex in hexes for each in play.game.in_hex(hex, Infantry) if each.side == first.side)
            captors = [each for each in own if not (each.hidden or each.has(Marker.BROKEN, Marker.MELEE))]
            give_up(
                play, enemy, captors or [play[first]], f"{enemy} is broken in a building that is secured", "A12.153"
            )
    secure(play, hexes, first.side)
