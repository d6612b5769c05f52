"""The options of `move`."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import read_number
from rules.engine.command import Action
from rules.engine.options import Flag, LocationPath, Number, Pieces, Scope, Text
from rules.move_orders.naming import movers_in_a_hex, with_passengers_apart
from rules.move_orders.searching import (
    SearchedHexes,
)
from rules.movement.costs import Reverse, Road
from rules.movement.infantry.shellholes import Open
from rules.movement.vehicles.driving import OwnMp
from rules.movement.vehicles.hd_maneuver import LowerHexes
from rules.movement.vehicles.starting import OwnDrm
from rules.setup.crests import Crest
from rules.setup.facing import BypassSides, Tca, Vca
from rules.units.counters import Counter, Infantry, Unit, Weapon


class TerrainMp(Text):
    def read(self, word: str, name: str, scope: Scope) -> OwnMp:
        return "all" if word.lower() == "all" else read_number(word, name, whole=False)


class MoveOptions(Action):
    """The options of a move, and how their words are read."""

    id: Annotated[
        tuple[Unit, ...], Pieces("Who moves: a vehicle, Infantry like sq,ldr, or a hex", own=True, rule="D10.2")
    ]
    hex: Annotated[tuple[str, ...], LocationPath("The hex, or a path: K5,K6,L6. K5h1 is upstairs", off=True)]
    mp: Annotated[OwnMp, TerrainMp("Your own total for the terrain, or all")] = None
    road: Road = None
    bypass: BypassSides = ()
    crest: Crest = None
    reverse: Reverse = False
    motion: Annotated[bool, Flag("It will not stop when the MPh ends; in a battle, only if short of MP")] = False
    esb: Annotated[float, Number("Extra MP from an Excessive Speed Breakdown DR that it passed")] = 0
    vca: Vca = None
    tca: Tca = None
    drm: OwnDrm = 0
    assault: Annotated[bool, Flag("Infantry uses Assault Movement")] = False
    double: Annotated[bool, Flag("Infantry uses Double Time")] = False
    open: Open = False
    except_: Annotated[tuple[Infantry, ...], Pieces("With double: those of the stack who do not", rule="A4.52")] = ()
    dash: Annotated[bool, Flag("Infantry Dashes: name the road hex and the hex beyond")] = False
    wave: Annotated[bool, Flag("These Russians make a Human Wave at the enemy in that hex")] = False
    overrun: Annotated[bool, Flag("The vehicle overruns the last hex")] = False
    duel: Annotated[bool, Flag("For the rest of its MPh, the vehicle declares a Gun Duel whenever it may")] = False
    with_: Annotated[
        tuple[Infantry | Weapon, ...], Pieces("Those aboard who join the overrun, and LMG", own=True, rule="D7.11")
    ] = ()
    hull_down: LowerHexes = ()
    search: Annotated[
        tuple[Hex, ...] | None, SearchedHexes("Infantry ends with a Search: the hexes most wanted, or all")
    ] = None

    @property
    def _last_hex(self) -> Hex:
        return Location.named(self.hex[-1]).hex

    @classmethod
    def spelled_out(cls, words: Mapping[str, str], scope: Scope) -> dict[str, str]:
        return with_passengers_apart(super().spelled_out(words, scope), scope)

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        return movers_in_a_hex(scope.game, there)

    @property
    def _stack(self) -> list[Infantry]:
        return [each for each in self.id if isinstance(each, Infantry)]

    @property
    def _side_bypassed(self) -> Hex | None:
        """The one hexside of a vehicle's Bypass."""
        return self.bypass[0] if self.bypass else None

    @property
    def _own_mf(self) -> float | None:
        return self.mp if isinstance(self.mp, int | float) else None
