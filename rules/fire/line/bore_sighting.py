"""Bore Sighting: the order in set-up, and the DRM of Case M (C6.4)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.options import HexName, Piece, Scope
from rules.engine.play import Play
from rules.sight.line import Sight
from rules.units.counters import Armed, Counter, Crewed, Infantry, Vehicle, Weapon, carrier_of, holder_of
from rules.units.markers import Marker
from rules.units.records import Sighted
from rules.units.weapons import family_of, firearm_of, model_of, mortar_figures

BORE_SIGHTED, FARTHEST = -2, 16


def ranges_for_sighting(weapon: Counter) -> range:
    """The ranges at which the weapon may be Bore Sighted. There are none if it never may (C6.41, C6.42)."""
    if isinstance(weapon, Crewed) and (known := weapon.figures.known).gun and known.gun[0].isdigit():
        least, most = known.min_range or 1, known.max_range or FARTHEST
    elif isinstance(weapon, Weapon) and (mortar := mortar_figures(weapon)):
        least, most = mortar.min_range, mortar.max_range or FARTHEST
    elif (
        isinstance(weapon, Weapon) and (mg := firearm_of(weapon)) and family_of(model_of(weapon))[-3:] in ("MMG", "HMG")
    ):
        least, most = 1, mg.range
    else:
        return range(0)
    return range(max(least, 1), min(most, FARTHEST) + 1)


def _footing(weapon: Counter) -> str:
    """All that must stay as it was for the weapon to keep its Bore Sighting (C6.43)."""
    vca = weapon.vca if isinstance(weapon, Vehicle) else None
    return f"{weapon.location} {weapon.in_pillbox} {bool(weapon.inside)} {vca}"


def has_sighted(weapons: Sequence[Counter], location: Location) -> bool:
    """Whether each of these has Bore Sighted the Location, and is in the hands that it was then."""
    return bool(weapons) and all(
        isinstance(each, Armed | Weapon)
        and (sighted := each.sighted)
        and Location(sighted.hex) == location
        and (sighted.user, sighted.footing) == (holder_of(each), _footing(each))
        for each in weapons
    )


def keep_bore_sighting(play: Play, event: CounterEvent) -> None:
    """Strikes a Bore Sighted hex from the record of a weapon that has been moved, turned or dismantled (C6.43)."""
    if not play.game.keeps_a_record or event.counter.serial not in play.game.counters:
        return
    for each in (play[event.counter], *play.carried(event.counter)):
        if not (isinstance(each, Armed | Weapon) and each.sighted):
            continue
        if each.sighted.footing != _footing(each) or each.has(Marker.DISMANTLED, Marker.LIMBERED, Marker.CAPTURED):
            play.change(each, sighted=None)
            if play.game.phase == "setup":
                play.confide(each.side, f"{each} is no longer Bore Sighted.", "C6.43")


class BoreSight(Action, verb="boresight", rules="C6.4 C6.41 C6.42"):
    """In set-up, secretly Bore Sight a hex for a Gun, a vehicle's MA, a MMG, a HMG or a mortar.

    It is for the Scenario Defender, or on trust if no scenario names one. The hex must be in the weapon's sight, and
    within its Normal Range and 16 hexes. Its shots there are at -2, unless Acquisition is as good. It is lost when the
    weapon moves, or a vehicle turns its hull.
    """

    id: Annotated[Crewed | Weapon, Piece("The Gun, vehicle or SW", own=True, rule="C6.41")]
    hex: Annotated[Hex, HexName("The hex")]

    keeps_concealment = True

    @property
    def confides(self) -> bool:
        return True

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, weapon = scope.game, self.id
        if not game.battle:
            yield not_built("Bore Sighting on an own board", f"Give the shot {code('drm:-2')}.", "C6.4")
            return
        if game.phase != "setup":
            yield forbidden("A hex is Bore Sighted only in set-up.", "C6.42")
        if game.card.defender not in (None, weapon.side):
            yield forbidden(f"Only the Scenario Defender Bore Sights, and {weapon} is not his.", "C6.41")
        if not (ranges := ranges_for_sighting(weapon)):
            yield impossible(f"{weapon} is no Gun, vehicle with a gun, MMG, HMG or mortar.", "C6.41")
        elif weapon.hex == OFF or not (isinstance(weapon, Vehicle) or weapon.holder):
            yield impossible(f"{weapon} must first be on the map, and manned.", "C6.42")
        elif weapon.has(Marker.DISMANTLED, Marker.LIMBERED, Marker.MOTION) or self._is_carried(game):
            yield impossible(f"{weapon} is not set up to fire.", "C6.43")
        elif (far := game.map.range(weapon.hex, self.hex)) not in ranges:
            yield forbidden(f"{weapon} is sighted at {ranges[0]} to {ranges[-1]} hexes, and that is {far}.", "C6.42")
        elif not any(Sight(game, each, self.hex).clear for each in self._lookouts(game)):
            yield forbidden(f"{weapon} has no line of sight to {self.hex}.", "C6.42")

    def _is_carried(self, game: Game) -> bool:
        """Whether the weapon is in tow, or in the hands of a passenger."""
        bearer = game.counters.get(carrier_of(self.id) or 0)
        return bool(bearer and (isinstance(bearer, Vehicle) or holder_of(bearer)))

    def _lookouts(self, game: Game) -> Iterator[Counter]:
        """The weapon, and for a mortar whoever could spot for it (C9.3)."""
        weapon = self.id
        yield weapon
        if mortar_figures(weapon) if isinstance(weapon, Weapon) else weapon.figures.mortar:
            near = (each for hex in (weapon.hex, *game.map.around(weapon.hex)) for each in game.in_hex(hex, Infantry))
            yield from (each for each in near if each.side == weapon.side and each.kind != "dummy")

    def resolve(self, play: Play) -> None:
        weapon = self.id
        play.set(keeps_a_record=play.game.keeps_a_record | {weapon.side})
        play.change(weapon, sighted=Sighted(self.hex, _footing(weapon), holder_of(weapon)))
        play.confide(weapon.side, f"{weapon} is Bore Sighted on {self.hex}. The enemy is not told.", "C6.42")
